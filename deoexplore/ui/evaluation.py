"""What the pages that score runs share: the choice of gold list, a run for each method, and the table of scores."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

import pandas as pd
import streamlit as st

from deoexplore.labels.gold import Gold
from deoexplore.ranking.methods import METHODS
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import caveats, notices
from deoexplore.study.precision import DEPTHS, TOP
from deoexplore.study.study import one_for_each_method
from deoexplore.ui import address
from deoexplore.ui.state import current_recipe, current_run, workspace
from deoexplore.ui.widgets import plain, show_notices

Number = st.column_config.NumberColumn
SCORES = {
    "method": st.column_config.TextColumn("Method"),
    "ap": Number("AP", format="%.3f", help="Average precision. Words that are unjudged or other are skipped."),
    "ap_lower_bound": Number("Lower bound", format="%.3f", help="AP with unjudged words counted as wrong."),
    "judged": Number("Judged", help="How many gold DEOs and non-DEOs the method ranks."),
    "coverage": Number("Coverage", format="percent", step=0.01, help=f"The share of the top {TOP} with a gold label."),
    **{
        f"precision_at_{k}": Number(f"Precision at {k}", format="%.2f", help=f"The share of the top {k} that are DEOs.")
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
    """The corpus on screen, ranked by each method."""
    return one_for_each_method(current_run(replace(current_recipe(method), **options)) for method in methods)


def score_table(scores: pd.DataFrame, **first: str) -> None:
    """The scores, after any columns named with their headings. Percentages are rounded, as a table would cut them."""
    columns = first | SCORES
    shown = scores.round({"coverage": 2, "recall": 2})
    st.dataframe(
        shown,
        column_order=list(columns),
        column_config=columns,
        hide_index=True,
        placeholder="–",
        row_height=30,
        width="content",
    )


def show_scores(runs: Sequence[Run], gold: Gold) -> None:
    scores = workspace().study.evaluate(runs, gold)
    score_table(scores)
    settings, warning = plain(describe_settings(runs)), plain(caveats(runs, scores))
    st.caption(warning or settings, help=settings if warning else None)
    show_notices(notices(runs))


def describe_settings(runs: Sequence[Run]) -> str:
    """The units and cut-offs, since each method has defaults of its own."""
    alike = groupby((run.settings for run in runs), attrgetter("unit", "min_contexts", "min_corpus"))
    return " ".join(
        f"{', '.join(one.method for one in group).capitalize()}: {unit}s with cut-offs {contexts} and {corpus}."
        for (unit, contexts, corpus), group in alike
    )
