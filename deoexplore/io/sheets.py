"""The rows of a delimited file or a workbook, as a stream, and where among them the table begins."""

import csv
import datetime
import io
import re
import statistics
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from deoexplore.errors import InputError
from deoexplore.io.cleaning import clean
from deoexplore.io.decoding import DAMAGE, MAX_LINE, File

Row = tuple[int, list[str]]
"""The number of the line that a row starts on, and its cells."""

TOP = 50
"""The header is looked for in this many rows."""
MAX_WORKBOOK = 1 << 30

csv.field_size_limit(MAX_LINE)


def column_name(cell: str) -> str:
    """The one spelling of a column's or key's name: `Word class` is `word_class`."""
    return re.sub(r"[\s-]+", "_", clean(cell).strip().lower())


class Sheet:
    """Rows that are not empty. `top` holds the first few, to be looked at before all are read."""

    def __init__(self, name: str, rows: Iterable[Row], separator: str = "") -> None:
        self.name, self.separator = name, separator
        self._rest = (row for row in rows if any(row[1]))
        self.top = list(islice(self._rest, TOP))

    def __iter__(self) -> Iterator[Row]:
        return chain(self.top, self._rest)

    def find(self, fits: Callable[[list[str]], bool]) -> int | None:
        """The first of the top rows whose cells, taken as column names, fit."""
        return next((i for i, (_, cells) in enumerate(self.top) if fits([column_name(c[:80]) for c in cells])), None)

    def first_full(self) -> int:
        """The first of the top rows that is as wide as most: titles above it are narrower."""
        widths = [width(cells) for _, cells in self.top]
        return next(i for i, filled in enumerate(widths) if filled >= statistics.median_high(widths))

    def header(self, at: int) -> list[str]:
        """The names in a row. Blank and repeated ones are named by their place."""
        first: dict[str, int] = {"": -1}
        names = enumerate(map(column_name, self.top[at][1]))
        return [name if first.setdefault(name, i) == i else f"column_{i + 1}" for i, name in names]

    def rows(self, start: int, columns: int) -> Iterator[Row]:
        """The rows from one of the top rows on, each with a cell for every column."""
        for line, cells in islice(self, start, None):
            if len(cells) != columns:
                if any(cells[columns:]):
                    problem = f"{width(cells)} cells in a table of {columns} columns"
                    raise InputError(self.name, f"{problem}; put quotes round text that holds the separator", line)
                cells = (cells + [""] * columns)[:columns]
            yield line, cells


def width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1]), 0)


def is_workbook(file: File) -> bool:
    """Whether the file is from Excel or LibreOffice Calc, whatever its name."""
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):
        return file.suffix == ".xls" or "Workbook".encode("utf-16-le") in file.head
    return file.head.startswith(b"PK\3\4") and (
        file.suffix in (".xlsx", ".xlsm", ".xlsb", ".ods")
        or (
            bool(re.search(rb"(?s)PK\x03\x04.{26}(xl/|mimetypeapplication/vnd.oasis.opendocument.spread)", file.head))
            and file.suffix != ".zip"
        )
    )


def sheets(file: File) -> Iterator[Sheet]:
    """The sheets of a workbook that hold anything, or the one table of a text file."""
    if is_workbook(file):
        yield from (sheet for sheet in _workbook(file) if sheet.top)
    elif (sheet := Sheet(file.name, _delimited(file, mark := _separator(file.sample)), mark)).top:
        yield sheet


def _separator(sample: str) -> str:
    """The separator that a `sep=` line declares, or else the one that gives the rows the most even width."""
    if declared := re.match(r'"?sep=(.)', sample, re.IGNORECASE):
        return declared[1]

    def regularity(mark: str) -> tuple[float, bool]:
        widths: list[int] = []
        with suppress(csv.Error):
            rows = csv.reader(
                io.StringIO(sample), delimiter=mark, skipinitialspace=True, quoting=_quoting(sample, mark)
            )
            widths.extend(len(cells) for cells in islice(filter(None, rows), 4 * TOP))
        usual = statistics.mode([size for size in widths if size > 1] or [0])
        return widths.count(usual) / max(len(widths), 1), mark == "\t" and usual > 1

    return max(",;\t|", key=regularity)


def _quoting(sample: str, mark: str) -> Any:
    """Spreadsheets quote cells between tabs too. Scripts do not, and there a `"` must not swallow the next rows."""
    if mark != "\t":
        return csv.QUOTE_MINIMAL
    if not re.search(r'(?:^|[\t\n]) *"', sample):
        return csv.QUOTE_NONE
    try:
        for cells in csv.reader(io.StringIO(sample), delimiter=mark, strict=True):
            if any("\t" in cell and "\n" in cell for cell in cells):
                return csv.QUOTE_NONE
    except csv.Error as error:
        cut_in_a_cell = "end of data" in str(error) and "\t" not in sample[sample.rfind('"') :]
        return csv.QUOTE_MINIMAL if cut_in_a_cell and len(sample) > 1 << 17 else csv.QUOTE_NONE
    return csv.QUOTE_MINIMAL


def _delimited(file: File, mark: str) -> Iterator[Row]:
    written: list[str] = []

    def lines() -> Iterator[str]:
        for line in file.lines():
            written.append(line)
            yield line

    def trimmed(cell: str) -> str:
        """White space at the edge of a cell is meant only if it is in quotes."""
        bare = cell.strip()
        return cell if bare != cell and '"{}"'.format(cell.replace('"', '""')) in "".join(written) else bare

    reader = csv.reader(
        lines(), delimiter=mark, skipinitialspace=True, strict=True, quoting=_quoting(file.sample, mark)
    )
    start = 1
    try:
        for cells in reader:
            if start > 1 or not re.match(r'"?sep=', written[0], re.IGNORECASE):
                yield start, [trimmed(cell) for cell in cells]
            start = reader.line_num + 1
            written.clear()
    except csv.Error:
        problem = 'a quoted cell is not closed: the file is cut off, or a " inside a cell is not doubled'
        raise InputError(file.name, problem, start) from None


def _workbook(file: File) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.seekable() as stream:
            if (
                file.head.startswith(b"PK")
                and sum(m.file_size for m in zipfile.ZipFile(stream).filelist) > MAX_WORKBOOK
            ):
                raise InputError(file.name, f"it unpacks to more than {MAX_WORKBOOK >> 30} GB; save it as CSV")
            stream.seek(0)
            book = CalamineWorkbook.from_filelike(stream)
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            rows = enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
            name = f"{file.name}, sheet {title}" if len(book.sheet_names) > 1 else file.name
            yield Sheet(name, ((line, [_as_shown(cell) for cell in cells]) for line, cells in rows))
    except (CalamineError, *DAMAGE) as error:
        raise InputError(file.name, f"the workbook is damaged or locked ({error}); save it again, or as CSV") from None


def _as_shown(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(cell).replace("\r\n", "\n").strip()
