"""The figures of profiles, trends and NPI candidates, for the app, notebooks and the report."""

import altair as alt
import pandas as pd

from deoexplore import charts
from deoexplore.licensing.environments import ENVIRONMENTS, STRENGTHS, TITLES, UNLICENSED

MOST_LICENSERS = 16
MOST_NPIS = 30
MOST_VALUES = 30
"""Figures show at most so many of the commonest. Tables have them all."""
NO_LICENSER = "(none)"
CELL = "cell"
"""The name of the selection that a click on a heat map makes. It holds the `npi` and the `value`."""
COLOURS = "Blue deepens with the share of an NPI’s licensed tokens. Grey cells are not licensed."
ROW_HEIGHT = 22
_STRENGTH_OF_COLUMN = {TITLES.get(name, name): STRENGTHS[name] for name in ENVIRONMENTS}


def heat_map(profile: pd.DataFrame, chosen: tuple[str, str] | None = None) -> alt.LayerChart:
    """Draw a profile with a row for each NPI. A cell shows its share, and `chosen` names one to outline.

    Blue deepens with a cell's share of its NPI's licensed tokens, so that an NPI with many other uses, such as *yet*,
    still shows where it is at home. Unlicensed cells are grey.

    Args:
        profile: What `ws.profile` gives.
        chosen: The NPI and the column of a cell to outline.

    Example:
        heat_map(ws.profile("demo"))
    """
    by = profile.columns[1]
    cells = _cells(profile, by)
    cells["is_chosen"] = [cell == chosen for cell in zip(cells["npi"], cells["value"], strict=True)]
    columns, rows = _columns(cells, by), cells["row"].unique().tolist()
    cells = cells[cells["column"].isin(columns)]

    column_width = f"width / {max(len(columns), 1)}"
    x = alt.X("column:N", title=None, scale=alt.Scale(domain=columns))
    x = x.axis(
        labelAngle=alt.expr(f"{column_width} > 70 ? 0 : -45"),
        labelAlign=alt.expr(f"{column_width} > 70 ? 'center' : 'right'"),
        ticks=False,
        domain=False,
        labelOverlap=False,
        labelPadding=6,
    )
    y = alt.Y(
        "row:N",
        title=None,
        scale=alt.Scale(domain=rows),
        axis=alt.Axis(ticks=False, domain=False, labelFlush=False, labelOverlap=False),
    )
    base = alt.Chart(cells).encode(x, y, tooltip=_tooltips(by))
    tiles = base.mark_rect(cursor="pointer", strokeWidth=2, cornerRadius=2).encode(
        fill=alt.Fill("colour:N", scale=None),
        fillOpacity=alt.FillOpacity("depth:Q", scale=alt.Scale(domain=[0, 1], range=[0.06, 0.95]), legend=None),
        stroke=alt.when(alt.datum.is_chosen).then(alt.value(charts.ORANGE)).otherwise(alt.value("transparent")),
    )
    number = alt.expr(f"{column_width} > 32 ? datum.percent : replace(datum.percent, '%', '')")
    numbers = base.mark_text(text=number, fontSize=12, color="currentColor", cursor="pointer")
    click = alt.selection_point(CELL, fields=["npi", "value"], toggle=False, clear=False)
    layers = [tiles.add_params(click), numbers]
    if by == "environment":
        layers += _strength_headings(columns, x, column_width)
    return alt.LayerChart(layer=layers, height=ROW_HEIGHT * len(rows) + 90)


def _cells(profile: pd.DataFrame, by: str) -> pd.DataFrame:
    """The profile of the commonest NPIs, with the names and colours to draw."""
    cells = profile[profile["npi"].isin(profile["npi"].unique()[:MOST_NPIS])].rename(columns={by: "value"})
    is_licensed = ~cells["value"].isin([""] if by == "licenser" else [*UNLICENSED, "unlicensed"])
    totals = cells.groupby("npi")["count"].transform("sum")
    licensed_totals = (cells["count"] * is_licensed).groupby(cells["npi"]).transform("sum")
    return cells.assign(
        row=cells["npi"] + totals.map(" ({:,})".format).astype("str"),
        column=cells["value"].replace(TITLES if by == "environment" else {"": NO_LICENSER}),
        colour=is_licensed.map({True: charts.BLUE, False: charts.GREY}),
        depth=(cells["count"] / licensed_totals).where(is_licensed, cells["share"] / 2),
        percent=cells["share"].map(lambda share: "<1%" if share < 0.005 else f"{share:.0%}"),
    )


def _columns(cells: pd.DataFrame, by: str) -> list[str]:
    present = set(cells["column"])
    if by != "licenser":
        order = _STRENGTH_OF_COLUMN if by == "environment" else dict.fromkeys(STRENGTHS.values())
        return [name for name in order if name in present]
    counts = cells[cells["value"] != ""].groupby("column")["count"].sum()
    return counts.nlargest(MOST_LICENSERS).index.tolist() + [NO_LICENSER] * (NO_LICENSER in present)


def _strength_headings(columns: list[str], x: alt.X, column_width: str) -> list[alt.Chart]:
    """A bar over each group of environments, and the group's name."""
    groups = pd.DataFrame({"column": columns, "strength": [_STRENGTH_OF_COLUMN[column] for column in columns]})
    groups = groups.groupby("strength", sort=False)["column"].agg(column="first", last="last").reset_index()
    groups["name"] = groups["strength"].str.replace("anti-", "anti-\n").str.replace(" ", "\n")
    base = alt.Chart(groups).encode(x.bandPosition(0.04))
    bars = base.mark_rule(strokeWidth=2, color=charts.GREY).encode(
        x2=alt.X2("last", bandPosition=0.96), y=alt.value(-4)
    )
    names = base.mark_text(
        align="left",
        lineBreak="\n",
        fontSize=12,
        opacity=alt.expr(f"{column_width} > 45 ? 1 : 0"),
        lineHeight=12,
        color=charts.GREY,
    )
    return [bars, names.encode(text="name:N", y=alt.value(-26))]


def _tooltips(by: str) -> list[alt.Tooltip]:
    shares = {"share": "Share", "low": "95% interval from", "high": "to"}
    return [
        alt.Tooltip("npi:N", title="NPI"),
        alt.Tooltip("column:N", title=by.capitalize()),
        alt.Tooltip("count:Q", title="Tokens", format=","),
        alt.Tooltip("documents:Q", title="Documents", format=","),
        *(alt.Tooltip(f"{name}:Q", title=title, format=".1%") for name, title in shares.items()),
    ]


def trend_chart(trend: pd.DataFrame, key: str = "value") -> alt.LayerChart:
    """Draw the table of a trend: each rate as a dot, and its interval as a line.

    Args:
        trend: What `ws.trend` gives.
        key: The title of the horizontal axis.

    Example:
        trend_chart(ws.trend("demo", "prevent", by="year"), "year")
    """
    shown = trend.nlargest(MOST_VALUES, "occurrences").sort_index() if len(trend) > MOST_VALUES else trend
    x = alt.X("value:N", title=key, sort=shown["value"].tolist(), axis=alt.Axis(labelAngle=-45, labelOverlap=True))
    rates = [alt.Tooltip(f"{name}:Q", format=".1%") for name in ("rate", "low", "high")]
    counts = [alt.Tooltip(name) for name in ("value:N", "occurrences:Q", "licensing:Q", "documents:Q")]
    base = alt.Chart(shown).encode(x, tooltip=counts + rates)

    def y(column: str) -> alt.Y:
        return alt.Y(f"{column}:Q", title="Occurrences that license", axis=alt.Axis(format=".1~%", tickCount=5))

    intervals = base.mark_rule(strokeWidth=2, color=charts.BLUE, opacity=0.45).encode(y("low"), alt.Y2("high"))
    dots = base.mark_circle(size=60, color=charts.BLUE, opacity=1).encode(y("rate"))
    return alt.LayerChart(layer=[intervals, dots], height=300)


def npi_chart(candidates: pd.DataFrame) -> alt.Chart:
    """Draw the best NPI `candidates` in their order, each with the share of its occurrences that are licensed.

    Example:
        npi_chart(ws.npis("demo"))
    """
    shown = candidates.head(MOST_NPIS)
    shown = shown.assign(
        row=shown["phrase"] + shown["count"].map(" ({:,})".format).astype("str"),
        kind=shown["listed"].map({False: "new", True: "listed"}),
    )
    bars = alt.Chart(shown, height=ROW_HEIGHT * len(shown) + 90).mark_bar()
    return bars.encode(
        alt.X("licensed_share:Q", title="Occurrences that are licensed").axis(format="%").scale(domain=[0, 1]),
        alt.Y("row:N", title=None, sort=None).axis(labelOverlap=False, labelLimit=220),
        charts.colours("kind", ["new", "listed"]).legend(orient="top", title=None),
        tooltip=["phrase:N", "count:Q", "documents:Q", alt.Tooltip("licensed_share:Q", format=".1%")],
    )
