"""Formats with tabs, such as COCA, Leipzig's and CoNLL-U, after a spreadsheet has saved them again.

A spreadsheet puts quotes round some cells or all, and may put commas or semicolons between them. None of that is text,
so such a file is turned back into bare cells with tabs between.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.readers.detection import format_of_text
from deoexplore.io.decoding import File
from deoexplore.io.unpacking import as_stream

_TABBED_FORMATS = "coca", "conllu", "leipzig", "vertical"
_QUOTED_CELL = r'"(?:[^"\t\n]|"")*"'
_PROSE = re.compile(r"\d{1,3}(?:,\d{3})+ |[^\d\"].*\w[.!?。！？]$")
"""A line that begins with an amount, such as *2,500 people*, or a whole sentence with no id before it."""
_SAMPLE = 1 << 17
_LINES_AT_A_TIME = 10_000


def as_first_saved(file: File, reading: Reading, asked: str | None) -> File:
    """The file itself, unless it is in a format with tabs and has been through a spreadsheet.

    In that case the `reading` gets the format that then shows, if none was `asked` for.
    """
    may_be_tabbed = reading.format in _TABBED_FORMATS or (reading.format in ("text", "tagged") and not asked)
    separator = _separator(file.sample) if may_be_tabbed else None
    if not separator:
        return file
    start = "".join(_with_tabs(line, separator) for line in file.sample.split("\n", 200)[:200])
    found = asked or format_of_text(start, file.suffix)
    if found not in _TABBED_FORMATS:
        return file
    reading.format = found
    reading.mended["files saved by a spreadsheet, whose quotes and separators are no text"] += 1
    return File(file.name, as_stream(_blocks(file, separator)), "utf-8")


def _separator(sample: str) -> str | None:
    """The mark between the cells, if the text is written as only a spreadsheet would write it."""
    top = sample[:_SAMPLE].rpartition("\n")[0] if len(sample) > _SAMPLE else sample
    if "\t" not in top:
        rows = list(filter(None, top.split("\n", 20)[:20]))[1:]  # The first may be a title.
        for mark in ",;":
            if _divides(mark, rows) and _has_sound_quotes(top, mark):
                return mark
    has_cells = "\t" in top or top.startswith(('"@@', '"##'))  # COCA's running text is a single column.
    return "\t" if has_cells and '"' in top and _has_sound_quotes(top, "\t") else None


def _divides(mark: str, rows: list[str]) -> bool:
    """Whether a mark cuts all rows into as many cells, and is not just their punctuation."""
    if not rows or not all(mark in row and not row.partition(mark)[2].startswith(" ") for row in rows):
        return False
    if all(map(_PROSE.match, rows)):
        return False
    return len({len(_cells(row, mark)) for row in rows}) == 1


def _has_sound_quotes(text: str, separator: str) -> bool:
    """Whether each quotation mark stands at the edge of a cell, or is doubled within one."""
    return '"' not in re.sub(rf"(?<![^\n{separator}]){_QUOTED_CELL}(?![^\n{separator}])", "", text)


def _blocks(file: File, separator: str) -> Iterator[bytes]:
    lines = file.lines()
    while some := list(islice(lines, _LINES_AT_A_TIME)):
        yield "".join(_with_tabs(line, separator) for line in some).encode()


def _with_tabs(line: str, separator: str) -> str:
    return "\t".join(_cells(line.rstrip("\n"), separator)) + "\n"


def _cells(line: str, separator: str) -> list[str]:
    """Each line is taken by itself, so that a stray quotation mark cannot swallow the next ones."""
    return next(csv.reader([line], delimiter=separator), [])
