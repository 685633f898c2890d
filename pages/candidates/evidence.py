"""The tabs of evidence about one word. Only the open tab is computed."""

from typing import Any

import streamlit as st

from deoexplore import charts
from deoexplore.corpus.concordance import Lines
from deoexplore.ranking.informed.grounds import explain_score
from deoexplore.ranking.run import Run
from deoexplore.semantics.polarity.lines import with_scope
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import plain
from pages.candidates.licensing import show_licensed_npis, show_trend
from pages.candidates.uses import show_uses


def show_grounds(run: Run, word: str) -> None:
    if grounds := explain_score(run.ranking, word):
        st.caption(plain(grounds), help="What its lines here, and general knowledge of words, each add to its score.")


def show_evidence(run: Run, word: str) -> None:
    views = {
        "Contexts": _contexts,
        "Elsewhere": _elsewhere,
        "Licenses": show_licensed_npis,
        "Uses": _uses,
        "Spread": show_trend,
        "Iterations": _iterations,
    }
    tabs = st.tabs(list(views), key="tab", on_change="rerun", bind="query-params")
    for tab, view in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                view(run, word)


def _scoped(lines: Lines) -> Lines:
    return with_scope(lines, workspace().labels.gold(lines.corpus.language.code), workspace().taggers)


def _contexts(run: Run, word: str) -> None:
    if lines := run.lines(word):
        browse_lines(lines, "contexts", f"{word}-contexts.csv", _scoped, run=run)
    else:
        st.info("No NPI context holds this word. Its other occurrences are under Elsewhere.")


def _elsewhere(run: Run, word: str) -> None:
    if lines := run.other_lines(word):
        st.caption(f"Occurrences outside NPI contexts: {len(lines):,}")
        browse_lines(lines, "elsewhere", f"{word}-elsewhere.csv", _scoped, run=run)
    else:
        st.info("This word occurs nowhere outside NPI contexts.")


def _uses(run: Run, word: str) -> None:
    frames = run.frames(word).head(4)
    if usual := [f"{frame} ({share:.0%})" for frame, share in zip(frames["frame"], frames["share"], strict=True)]:
        shares = f"Its usual frames, as shares of all its occurrences: {', '.join(usual)}."
        st.caption(plain(f"{shares} These shares keep a particle after a gap apart; the uses below do not."))
    show_uses(run, word)


def _iterations(run: Run, word: str) -> None:
    history = run.history(word)
    if history.empty:
        st.info("Only candidates have scores.")
        return
    st.altair_chart(charts.line_chart(history, "iteration", "score"))
    columns: dict[str, Any] = {name: name.capitalize() for name in history.columns}
    columns["score"] = st.column_config.NumberColumn("Score", format="%.4g")
    st.dataframe(history, hide_index=True, column_config=columns, height="content")
