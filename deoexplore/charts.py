"""Altair charts for pages, notebooks and the report.

The colours follow Okabe and Ito's palette, which colour-blind readers can tell apart.
"""

from collections.abc import Sequence
from itertools import cycle

import altair as alt
import pandas as pd

BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, GREY = (
    "#1f83c3",
    "#d55e00",
    "#009e73",
    "#e69f00",
    "#cc79a7",
    "#56b4e9",
    "#8a8a8a",
)
PALETTE = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, GREY]
DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 4], [12, 4], [1, 4]]
METHOD_STYLES = {"informed": 0, "rate": 1, "certainty": 0, "distillation": 1, "baseline": 2}
METHOD_COLOURS = {"informed": PURPLE, "rate": BLUE, "certainty": GREEN, "distillation": VERMILION, "baseline": GREY}


def colours(field: str, names: Sequence[str]) -> alt.Color:
    """A colour for each name, with the legend on top. A method has the same colour in every chart."""
    spare = cycle([colour for colour in PALETTE if colour not in map(METHOD_COLOURS.get, names)])
    scale = alt.Scale(domain=list(names), range=[METHOD_COLOURS.get(name) or next(spare) for name in names])
    return alt.Color(f"{field}:N", scale=scale, legend=alt.Legend(orient="top", title=None, symbolType="stroke"))


def with_narrow_legend(chart: alt.Chart) -> alt.Chart:
    """The chart with its legend in rows of three, since a phone or half a laptop cuts off a longer row."""
    return chart.configure_legend(columns=3)


def line_chart(table: pd.DataFrame, x: str, y: str, series: str | None = None, title: str | None = None) -> alt.Chart:
    """`y` against whole-numbered `x`, with a line for each `series`. Lines differ in dash as well as in colour.

    Args:
        table: A data frame.
        x: The column for the horizontal axis.
        y: The column for the vertical axis.
        series: A column that tells the lines apart.
        title: The title of the vertical axis.

    Example:
        line_chart(run.curves, "iteration", "log_likelihood")
    """
    chart = alt.Chart(table, height=300).mark_line(point=alt.OverlayMarkDef(size=28, color=BLUE), color=BLUE)
    chart = chart.encode(
        alt.X(f"{x}:Q", title=_words(x), axis=alt.Axis(tickMinStep=1, format="d"), scale=alt.Scale(nice=False)),
        alt.Y(f"{y}:Q", title=title or _words(y), scale=alt.Scale(zero=False)),
        tooltip=[*([series] if series else []), x, alt.Tooltip(f"{y}:Q", format=",.5~r")],
    )
    if series is None:
        return chart
    names = list(table[series].unique())
    dashes = [DASHES[METHOD_STYLES.get(name, n % len(DASHES))] for n, name in enumerate(names)]
    return chart.encode(
        colours(series, names),
        alt.StrokeDash(f"{series}:N", scale=alt.Scale(domain=names, range=dashes), legend=None),
    )


def bar_chart(table: pd.DataFrame, x: str, y: str, title: str | None = None, x_title: str | None = None) -> alt.Chart:
    """A bar of height `y` for each `x`, in the table's order.

    Args:
        table: A data frame.
        x: The column that names the bars.
        y: The column of their heights.
        title: The title of the vertical axis.
        x_title: The title of the horizontal axis.

    Example:
        bar_chart(run.ranking.head(10), "word", "score")
    """
    return (
        alt.Chart(table, height=240)
        .mark_bar(color=BLUE)
        .encode(
            alt.X(f"{x}:O", title=_words(x_title or x), sort=None, axis=alt.Axis(labelOverlap=True)),
            alt.Y(f"{y}:Q", title=title or _words(y)),
            tooltip=list(table.columns),
        )
    )


def _words(column: str) -> str:
    return column.replace("log_", "log-").replace("_", " ").capitalize()
