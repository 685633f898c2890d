"""The Evaluate page's views of how well the methods do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

import pandas as pd
import streamlit as st

from deoexplore.labels.gold import Gold
from deoexplore.ranking.recipe import METHODS
from deoexplore.ranking.run import Run
from deoexplore.study import figures
from deoexplore.study.evaluation import caveats
from deoexplore.study.intervals import EXPLANATION, verdict
from deoexplore.study.precision import DEPTHS, TIES, TOP
from deoexplore.ui import address
from deoexplore.ui.state import corpus_name, current_recipe, current_run, workspace
from deoexplore.ui.widgets import download, plain

Number = st.column_config.NumberColumn
SCORES = {
    "method": st.column_config.TextColumn("Method"),
    "ap": Number("AP", format="%.3f", help="Average precision. Words that are unjudged or other are skipped."),
    "ap_lower_bound": Number("Lower bound", format="%.3f", help="AP with unjudged words counted as wrong."),
    "judged": Number("Judged", help="How many gold DEOs and non-DEOs the method ranks."),
    "coverage": Number("Coverage", format="percent", step=0.01, help=f"The share of the top {TOP} with a gold label."),
    **{
        f"precision_at_{k}": Number(f"Precision at {k}", format="%.2f", help="Unjudged words count as wrong.")
        for k in DEPTHS
    },
    "recall": Number(
        "Recall",
        format="percent",
        step=0.01,
        help="The share of the corpus's gold DEOs that the method ranks at all. AP cannot be higher.",
    ),
}


def choose_gold(language: str) -> Gold:
    """The gold list to evaluate against: the live one, or a frozen version. The address keeps the choice."""
    versions = workspace().study.frozen.table(language)["name"].tolist()
    if versions:
        address.selectbox(
            "Gold list",
            [None, *reversed(versions)],
            "gold",
            format_func=lambda name: f"Frozen gold: {name}" if name else "Gold list as it is now",
            placeholder="Gold list as it is now",
            label_visibility="collapsed",
            width=240,
        )
    return workspace().study.gold(language, frozen=address.among(versions, "gold", "Gold list"))


def method_runs(methods: Iterable[str] = METHODS, **options: Any) -> list[Run]:
    """The corpus on screen, ranked by each method. While one is bootstrapped, the page shows its progress."""
    return [current_run(replace(current_recipe(method), **options)) for method in methods]


def score_table(scores: pd.DataFrame, **first: str) -> None:
    """The scores, after any columns named with their headings. Percentages are rounded, as a table would cut them."""
    columns = first | SCORES
    shown = scores.round({"coverage": 2, "recall": 2})
    st.dataframe(shown, column_order=list(columns), column_config=columns, hide_index=True, placeholder="–")


def show_scores(runs: Sequence[Run], gold: Gold) -> None:
    scores = workspace().study.evaluate(runs, gold)
    score_table(scores)
    notices = [describe_settings(runs), *(notice for run in runs for notice in run.notices), caveats(runs, scores)]
    st.caption(plain(" ".join(dict.fromkeys(notices))))


def describe_settings(runs: Sequence[Run]) -> str:
    """The units and cut-offs, since each method has defaults of its own."""
    alike = groupby((run.settings for run in runs), attrgetter("unit", "min_contexts", "min_corpus"))
    return " ".join(
        f"{', '.join(one.method for one in group).capitalize()}: {unit}s with cut-offs {contexts} and {corpus}."
        for (unit, contexts, corpus), group in alike
    )


def show_unjudged(gold: Gold) -> None:
    run = current_run()
    table = workspace().study.unjudged(run, gold).head(TOP)
    if table.empty:
        st.info("No candidate is left to judge.", icon=":material/done_all:")
        return

    def judge() -> None:
        st.session_state["evaluate.word"] = table["word"].iloc[st.session_state["evaluate.judge"].row]

    st.caption(f"The unjudged words whose labels would move the AP of {run.settings.method} most.")
    columns: dict[str, Any] = {
        "rank": Number("Rank"),
        "word": st.column_config.TextColumn("Word"),
        "ap_if_deo": Number("AP if a DEO", format="%.3f"),
        "ap_if_not": Number("AP if not", format="%.3f"),
        "judge": st.column_config.ButtonColumn("", on_click=judge, key="evaluate.judge"),
    }
    st.dataframe(table.assign(judge="Judge")[list(columns)], width=640, column_config=columns, hide_index=True)
    if word := st.session_state.pop("evaluate.word", None):
        st.switch_page("pages/candidates/page.py", query_params={"word": word})


def show_intervals(runs: Sequence[Run], gold: Gold) -> None:
    scores = workspace().study.evaluate(runs, gold, intervals=True)
    if scores["gold_deos"].any():
        for column, measure in zip(st.columns(2), figures.TITLES, strict=True):
            column.altair_chart(figures.interval_chart(scores, measure))
    st.caption(f"{EXPLANATION} The orange tick is chance: the mean AP of the same words in random order.")
    download("Scores and intervals", lambda: scores, f"{corpus_name()}-evaluation.csv", type="tertiary")
    st.subheader("Is the difference real?", anchor=False)
    _show_difference({run.settings.method: run for run in runs}, gold)


def _show_difference(methods: Mapping[str, Run], gold: Gold) -> None:
    current, kept = current_run(), st.session_state.setdefault("evaluate.kept", {})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices = st.container(horizontal=True)
        if st.button("Keep this run", help="Keep the sidebar's run, to compare it with other settings or corpora."):
            kept[current.description] = current.corpus.name, current.recipe
    names = [*methods, *(name for name, (corpus, _) in kept.items() if corpus in workspace().corpora)]
    first = choices.selectbox("This run", names, index=names.index(current.settings.method))
    second = choices.selectbox("minus this run", names, index=len(names) - 1)
    pair = [methods.get(name) or workspace().run(*kept[name]) for name in (first, second)]
    for measure, *difference in workspace().study.difference(pair[0], pair[1], gold).to_numpy().tolist():
        st.markdown(f"**{figures.TITLES[measure]}:** {verdict(*difference)}")


def show_precision_recall(runs: Sequence[Run], gold: Gold) -> None:
    curves = workspace().study.precision_recall(runs, gold)
    if curves.empty:
        st.info("No method ranks a gold DEO yet, so there is no curve to draw.", icon=":material/info:")
        return
    for column, measure in zip(st.columns(2), figures.TITLES, strict=True):
        column.altair_chart(figures.precision_recall_chart(curves, measure))
    st.caption(
        "On the left unjudged words are skipped, and on the right they count as wrong. The area under a curve is "
        f"its AP. Recall stops short of 1 where gold DEOs fall under the cut-offs. {TIES}"
    )
    download("Curves", lambda: curves, f"{corpus_name()}-precision-recall.csv", type="tertiary")
