"""Agreement on a page: the three figures, the confusion matrix, the pairs and the disputes."""

import math
from functools import partial
from heapq import nsmallest

import altair as alt
import pandas as pd
import streamlit as st

from deoexplore.charts import BLUE
from deoexplore.labels.gold import Gold
from deoexplore.study.adjudication import disputes
from deoexplore.study.agreement import Agreement
from deoexplore.study.agreement_measures import Estimate
from deoexplore.study.pools import Pool
from deoexplore.study.titles import title_of
from deoexplore.ui.gold import SHOWN, show_table
from deoexplore.ui.queue_choice import DISPUTES
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download

_BOX_STYLE = "<style>.st-key-estimates > * { min-width: 135px }</style>"


def _figure(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.2f}"


def _interval(estimate: Estimate) -> str:
    return "none" if math.isnan(estimate.low) else f"{estimate.low:.2f} to {estimate.high:.2f}"


def show_figures(found: Agreement) -> None:
    titles = {"raw_agreement": "Raw agreement", "kappa": found.kappa_name, "alpha": "Krippendorff's α"}
    show_estimates(found.items, found.estimates, titles)


def show_estimates(items: int, estimates: dict[str, Estimate], titles: dict[str, str]) -> None:
    """A box for each figure. The boxes wrap, so a phone shows two in a row."""
    figures = [("Items", f"{items:,}", "by two or more")]
    figures += [(titles[name], _figure(one.value), f"95%: {_interval(one)}") for name, one in estimates.items()]
    st.html(_BOX_STYLE)
    row = st.container(horizontal=True, gap="xsmall", key="estimates")
    for title, value, remark in figures:
        box = row.container(border=True, gap=None)
        box.metric(title, value)
        box.caption(remark)


def show_pairs(pairs: pd.DataFrame) -> None:
    rows = [
        (f"{first}, {second}", items, _figure(raw), _figure(kappa[0]), _interval(Estimate(*kappa)))
        for first, second, items, raw, *kappa in pairs.itertuples(index=False)
    ]
    table = pd.DataFrame(rows, columns=["Pair", "Items", "Raw", "Cohen's κ", "95% interval"])
    st.dataframe(table, hide_index=True, width="content")


def confusion_chart(matrix: pd.DataFrame) -> alt.LayerChart:
    """Counts on cells tinted by their size. The tint is translucent, so it suits both themes."""
    matrix = matrix.rename(index=title_of, columns=title_of)
    cells = matrix.rename_axis(index="row", columns="column").melt(value_name="items", ignore_index=False).reset_index()
    order, angle = list(matrix.columns), 0 if len(matrix) <= 3 else -90
    grid = alt.Chart(cells, height=max(250, 130 + 30 * len(matrix))).encode(
        alt.X(
            "column:N",
            sort=order,
            title=str(matrix.columns.name),
            axis=alt.Axis(orient="top", labelAngle=angle, labelOverlap=False, labelFlush=False),
        ),
        alt.Y("row:N", sort=order, title=str(matrix.index.name), axis=alt.Axis(labelFlush=False)),
    )
    tint = alt.Opacity("items:Q", scale=alt.Scale(type="sqrt", range=[0.04, 0.6], zero=True), legend=None)
    counts = grid.transform_filter("datum.items > 0").mark_text(fontSize=15, color="currentColor")
    return grid.mark_rect(color=BLUE).encode(tint) + counts.encode(text="items:Q")


def show_disputes(gold: Gold, pool: Pool | None) -> None:
    """The disputed words of the chosen pool, or of all words."""
    labels = workspace().labels
    disputed = gold.disputed.intersection(pool.words) if pool else gold.disputed
    count = len(disputed)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Disputes", anchor=False, width="stretch")
        if count:
            file_name = f"disputes-{pool.name}.csv" if pool else "disputes.csv"
            sides = partial(disputes, labels, gold.language, disputed)
            download("Disputes", sides, file_name, gold=gold, type="tertiary")
            if st.button(f"Adjudicate {count:,}", "adjudicate", type="primary", icon=":material/gavel:"):
                chosen = {"pool": pool.name} if pool else {}
                st.switch_page("pages/annotate/page.py", query_params={"queue": DISPUTES, **chosen})
    if not count:
        st.caption("None. Every judged word has a majority, or has been adjudicated.")
        return
    st.caption(
        "No verdict has a majority, so these words stay out of the gold list until you decide. "
        "A decision changes nobody's judgement, and so none of the figures above."
        + (f" The first {SHOWN} are shown." if count > SHOWN else "")
    )
    show_table(disputes(labels, gold.language, nsmallest(SHOWN, disputed)))
