"""Bootstrapping: learn NPIs and DEOs in turn, see what each round added, veto an NPI, and keep the list."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

import pandas as pd
import streamlit as st

from deoexplore import charts
from deoexplore.ranking.bootstrap.rounds import Bootstrap, BootstrappedRun
from deoexplore.ranking.recipe import MAX_ROUNDS, ROUNDS, Recipe
from deoexplore.study.figures import TITLES
from deoexplore.study.precision import caveat
from deoexplore.ui import state
from deoexplore.ui.candidate_table import word_table
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.widgets import download, plain, show_notices

Number = st.column_config.NumberColumn
LEARNED = {
    "round": Number("Round", width=52),
    "npi": st.column_config.TextColumn("NPI", width=100),
    "score": Number("Score", width=52, format="%.2f", help="How strongly the DEOs point to it"),
    "in_contexts": Number("Contexts", width=66, help="How often it occurs in DEO contexts"),
    "corpus_count": Number("Count", width=56, help="How often it occurs in the corpus"),
    "lift": Number("Lift", width=44, format="%.1f", help="How many times more often than by chance a negation has it"),
}
ROUND_COLUMNS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "round": ("Round", str),
    "new_npis": ("NPIs added", plain),
    "new_deos": ("New among the top DEOs", plain),
    "ap": ("AP", "{:.3f}".format),
    "ap_lower_bound": ("Lower bound", "{:.3f}".format),
    "judged": ("Judged", str),
    "coverage": ("Coverage", "{:.0%}".format),
}
_SEPARATOR = re.compile(r",(?![^{}]*\})")
"""A comma, unless it is part of a pattern such as {0,3}."""


def show_bootstrapping() -> None:
    st.caption(
        "NPIs point to DEOs, and DEOs point back to NPIs. Each round takes the top DEOs, learns up to five NPIs from "
        "the words that follow them, and ranks again. The published methods tend to drift; the others learn an NPI "
        "only if many different DEOs point to it."
    )
    recipe = state.current_recipe()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _controls(recipe)
        st.space("stretch")
        keeping = st.container(horizontal=True, width="content")
    if recipe.veto:
        _show_vetoed(recipe.veto)
    if not recipe.bootstrap:
        return

    run = cast(BootstrappedRun, state.current_run())
    learned = run.bootstrap
    show_notices(run.notices)
    with keeping:
        hint = "Make these NPIs the sidebar's list, which you can edit, and save with the run on the Compare page."
        if st.button("Keep this list", icon=":material/check:", help=hint):
            _change(npis=learned.npis, bootstrap=0, veto=())
            st.switch_page("pages/candidates/page.py")
        download("NPIs", learned.word_list, "npis.csv", run=run)

    evidence, by_round = st.tabs(["Learned NPIs", "Rounds and AP"], key="show", on_change="rerun", bind="query-params")
    if evidence.open and len(learned.learned):
        left, right = evidence.columns([13, 14])
        with left:
            npi = _choose_npi(learned)
        with right:
            _show_evidence(run, npi)
    if by_round.open:
        with by_round:
            _show_rounds(run)


def _change(**options: Any) -> None:
    state.choose(state.corpus_name(), replace(state.current_recipe(), **options))


def _controls(recipe: Recipe) -> None:
    seeds = ", ".join(replace(recipe, bootstrap=ROUNDS).npis_in(state.current_corpus().language))
    typed = st.text_input("Seed NPIs, with commas between", seeds, width=200)
    rounds = st.number_input("Rounds", 1, MAX_ROUNDS, recipe.bootstrap or ROUNDS, width=120)
    if st.button("Run" if recipe.bootstrap else "Start", type="primary", icon=":material/play_arrow:"):
        _change(bootstrap=rounds, npis=recipe.npis if typed == seeds else _SEPARATOR.split(typed))
        st.rerun()


def _show_vetoed(veto: tuple[str, ...]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Vetoed:", width="content")
        for npi in veto:
            others = {"veto": tuple(other for other in veto if other != npi)}
            st.button(plain(npi), f"allow {npi}", "Allow it again", _change, kwargs=others, icon=":material/undo:")


def _choose_npi(learned: Bootstrap) -> str:
    """Draw the learned NPIs, and return the chosen one."""
    npis = learned.learned["npi"].tolist()
    npi = st.query_params["npi"] if st.query_params.get("npi") in npis else npis[0]
    word_table("learned", learned.learned, npi, 600, LEARNED, column="npi")
    return npi


def _show_evidence(run: BootstrappedRun, npi: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(npi), anchor=False, width="stretch")
        hint = "The next candidate takes its place, and the later rounds run again."
        veto = {"veto": (*run.recipe.veto, npi)}
        st.button("Veto this NPI", f"veto {npi}", hint, _change, kwargs=veto, icon=":material/block:")
    lines = run.bootstrap.lines(npi)
    counts = run.corpus.text(lines.starts, lines.stops).str.lower().value_counts()
    commonest = ", ".join(f"{word} {count:,}" for word, count in counts.head(8).items())
    st.caption(plain(f"Learned from these contexts. Licensers: {commonest}{', …' if len(counts) > 8 else '.'}"))
    browse_lines(lines, "learned", f"{npi}-contexts.csv", run=run)


def _show_rounds(run: BootstrappedRun) -> None:
    gold = state.workspace().labels.gold(run.corpus.language.code)
    scores = state.workspace().study.evaluate(run.bootstrap.runs, gold)
    table = run.bootstrap.table(scores)
    if scores["gold_deos"].any():
        for column, (y, title) in zip(st.columns(2), TITLES.items(), strict=True):
            column.altair_chart(charts.line_chart(table, "round", y, title=title).properties(height=200))
    shown = {title: table[name].map(text, na_action="ignore") for name, (title, text) in ROUND_COLUMNS.items()}
    st.table(pd.DataFrame(shown).fillna("–"), hide_index=True)  # Unlike a dataframe, it wraps long lists of words.
    st.caption(caveat(scores))
    download("Rounds", lambda: table, "rounds.csv", run=run, gold=gold, type="tertiary")
