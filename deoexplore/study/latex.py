"""A report's tables as LaTeX that fits the width of an article's page."""

import textwrap
from collections.abc import Iterable

import pandas as pd

LINE, GAP = 80, 2
"""About how many characters of small type fit on a line, and in the gap between two columns."""
ROWS_ON_A_PAGE = 45
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[*"}  # At the start of a row, these would belong to the line break before it.
    | {"~": r"\textasciitilde ", "^": r"\textasciicircum ", "\\": r"\textbackslash "}
)


def latex_table(table: pd.DataFrame) -> str:
    """A table in small type. If it is too wide its headings wrap, and then its widest columns of text."""
    is_number = {name: pd.api.types.is_numeric_dtype(column) for name, column in table.items()}
    cells = table.map(_text)
    widths = {name: max(map(len, column), default=0) for name, column in cells.items()}
    headings = {name: [str(name)] for name in table}
    if not _fits(max(width, len(str(name))) for name, width in widths.items()):
        headings = {name: _wrapped(str(name), width) for name, width in widths.items()}

    widths = {name: max(width, *map(len, headings[name])) for name, width in widths.items()}
    widest = _widest_that_fits(list(widths.values()))
    cells = cells.map(escaped)
    for name, width in widths.items():
        if width > widest and not is_number[name]:
            box = rf"\parbox[t]{{{widest / LINE:.2f}\linewidth}}{{\raggedright "
            cells[name] = box + cells[name].astype("str") + r"\strut}"

    sides = {name: "r" if is_number[name] else "l" for name in table}
    cells.columns = pd.Index([_stacked(headings[name], sides[name]) for name in table])
    is_long = len(table) > ROWS_ON_A_PAGE
    body = cells.style.hide().to_latex(
        column_format="".join(sides.values()), environment="longtable" if is_long else None, hrules=True
    )
    packages = "booktabs,longtable" if is_long else "booktabs"
    start = "" if is_long else r"\noindent"
    return f"% Needs \\usepackage{{{packages}}}.\n{start}{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n{body}}}\n"


def escaped(text: str) -> str:
    """Text as LaTeX prints it."""
    return text.translate(_ESCAPES)


def _text(value: object) -> str:
    if pd.isna(value):
        return "--"
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _wrapped(heading: str, width: int) -> list[str]:
    return textwrap.wrap(heading, max(width, 1), break_long_words=False) or [""]


def _stacked(lines: list[str], side: str) -> str:
    if len(lines) == 1:
        return escaped(lines[0])
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r"\\".join(map(escaped, lines)) + r"\end{tabular}"


def _widest_that_fits(widths: list[int]) -> int:
    """The most characters that any one column may have, if all of them are to fit on the line."""
    return next((most for most in range(LINE, 0, -1) if _fits(min(width, most) for width in widths)), 1)


def _fits(widths: Iterable[int]) -> bool:
    return sum(width + GAP for width in widths) <= LINE
