"""Charts of a lexical-type evaluation."""

import altair as alt
import pandas as pd

from deoexplore import charts

MEASURES = {"precision": "Precision", "recall": "Recall", "f": "F", "token_accuracy": "Token accuracy"}


def by_source(table: pd.DataFrame, measure: str = "f") -> alt.FacetChart:
    """A panel for each word class, with a bar for each source.

    Args:
        table: What `ws.lexicon.evaluate` gives with `by_class=True`.
        measure: `precision`, `recall`, `f` or `token_accuracy`.

    Example:
        by_source(ws.lexicon.evaluate("seeds.csv", by_class=True))
    """
    base = alt.Chart(table.dropna(subset=measure), width=150, height=alt.Step(22)).encode(
        alt.X(f"{measure}:Q", title=MEASURES[measure], scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(tickCount=2)),
        alt.Y("features:N", title=None, sort=list(table["features"].unique())),
        tooltip=["features", "word_class", alt.Tooltip(f"{measure}:Q", format=".3f")],
    )
    colour = alt.when(features="majority").then(alt.value(charts.GREY))
    colour = colour.when(features="combined").then(alt.value(charts.VERMILION)).otherwise(alt.value(charts.BLUE))  # type: ignore[assignment]
    figures = base.mark_text(align="right", dx=-3, color="white", fontSize=11).encode(
        text=alt.Text(f"{measure}:Q", format=".2f")
    )
    panels = alt.Facet("word_class:N", title=None, sort=list(table["word_class"].unique()))
    return (base.mark_bar().encode(color=colour) + figures).facet(panels, columns=5)


def by_size(table: pd.DataFrame) -> alt.Chart:
    """F against corpus size, from the `table` that `ws.lexicon.curve` gives.

    Example:
        by_size(ws.lexicon.curve("seeds.csv", "demo"))
    """
    axis = alt.Axis(values=table["tokens"].unique().tolist(), format=".2~s")
    sizes = alt.X("tokens:Q", title="Corpus tokens", scale=alt.Scale(type="log", nice=False), axis=axis)
    return charts.line_chart(table, "tokens", "f", "features").encode(sizes).properties(height=340)
