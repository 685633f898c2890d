"""The figures of an evaluation, for the app, notebooks and the report."""

import altair as alt
import pandas as pd

from deoexplore import charts

TITLES = {"ap": "AP", "ap_lower_bound": "AP, lower bound"}
_SHARE = alt.Scale(domain=[0, 1])
_TICKS = alt.Axis(tickCount=5, labelFlush=True)


def interval_chart(scores: pd.DataFrame, measure: str = "ap") -> alt.LayerChart:
    """Each method's AP as a dot, its interval as a line, and its chance level as a tick.

    Args:
        scores: What `ws.study.evaluate` gives with `intervals=True`.
        measure: `ap` or `ap_lower_bound`.

    Example:
        interval_chart(ws.study.evaluate("demo", intervals=True))
    """
    methods = scores["method"].tolist()
    base = alt.Chart(scores).encode(alt.Y("method:N", title=None, sort=methods))
    colour = charts.colours("method", methods).legend(None)

    def x(column: str) -> alt.X:
        return alt.X(f"{column}:Q", title=TITLES[measure], scale=_SHARE, axis=_TICKS)

    return alt.LayerChart(
        layer=[
            base.mark_rule(strokeWidth=2).encode(x(f"{measure}_low"), alt.X2(f"{measure}_high"), colour),
            base.mark_circle(size=90, opacity=1).encode(x(measure), colour, alt.Tooltip(f"{measure}:Q", format=".3f")),
            base.mark_tick(color=charts.ORANGE, thickness=2, size=16).encode(x(f"{measure}_chance")),
        ],
        height=32 * len(methods) + 70,
    )


def precision_recall_chart(curves: pd.DataFrame, measure: str = "ap") -> alt.Chart:
    """Precision against recall, as steps whose area is the measure.

    Args:
        curves: What `ws.study.precision_recall` gives.
        measure: `ap` or `ap_lower_bound`.

    Example:
        precision_recall_chart(ws.study.precision_recall("demo"))
    """
    y = {"ap": "precision", "ap_lower_bound": "precision_lower_bound"}[measure]
    starts = curves.drop_duplicates("method").assign(recall=0.0)
    points = pd.concat([starts, curves])[["method", "word", "rank", "recall", y]]
    return (
        charts.line_chart(points, "recall", y, "method")
        .properties(height=330)
        .mark_line(interpolate="step-before")
        .encode(
            alt.X("recall:Q", title="Recall", scale=_SHARE, axis=_TICKS),
            alt.Y(f"{y}:Q", title="Precision" if measure == "ap" else "Precision, lower bound", scale=_SHARE),
            tooltip=["method", "word", "rank", alt.Tooltip(f"{y}:Q", format=".3f")],
        )
    )
