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
from deoexplore.ui.gold import SHOWN, show_table
from deoexplore.ui.queue_choice import DISPUTES
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download


def _figure(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.2f}"


def _interval(estimate: Estimate) -> str:
    return "none" if math.isnan(estimate.low) else f"{estimate.low:.2f} to {estimate.high:.2f}"


def show_figures(found: Agreement) -> None:
    titles = {"raw_agreement": "Raw agreement", "kappa": found.kappa_name, "alpha": "Krippendorff's α"}
    show_estimates(found.items, found.estimates, titles)


def show_estimates(items: int, estimates: dict[str, Estimate], titles: dict[str, str]) -> None:
    first, *rest = (column.container(border=True, gap=None) for column in st.columns(1 + len(estimates)))
    first.metric("Items", f"{items:,}")
    first.caption("judged by two or more")
    for box, (name, estimate) in zip(rest, estimates.items(), strict=True):
        box.metric(titles[name], _figure(estimate.value))
        box.caption(f"95% interval: {_interval(estimate)}")


def show_pairs(pairs: pd.DataFrame) -> None:
    rows = [
        (first, second, items, _figure(raw), _figure(kappa[0]), _interval(Estimate(*kappa)))
        for first, second, items, raw, *kappa in pairs.itertuples(index=False)
    ]
    columns = ["First", "Second", "Items", "Raw", "Cohen's κ", "95% interval"]
    st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True)


def confusion_chart(matrix: pd.DataFrame) -> alt.LayerChart:
    """Counts on cells tinted by their size. The tint is translucent, so it suits both themes."""
    cells = matrix.rename_axis(index="row", columns="column").melt(value_name="items", ignore_index=False).reset_index()
    order, angle = list(matrix.columns), 0 if len(matrix) <= 4 else -40
    grid = alt.Chart(cells, height=max(250, 80 + 32 * len(matrix))).encode(
        alt.X(
            "column:N",
            sort=order,
            title=str(matrix.columns.name),
            axis=alt.Axis(orient="top", labelAngle=angle, labelOverlap=False),
        ),
        alt.Y("row:N", sort=order, title=str(matrix.index.name)),
    )
    tint = alt.Opacity("items:Q", scale=alt.Scale(type="sqrt", range=[0.04, 0.6], zero=True), legend=None)
    ink = "#e6e4df" if st.context.theme.type == "dark" else "#22262b"
    return grid.mark_rect(color=BLUE).encode(tint) + grid.mark_text(fontSize=16, color=ink).encode(text="items:Q")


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
