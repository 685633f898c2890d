"""The rows of a delimited file or a workbook, as a stream, and where among them the table begins."""

import csv
import datetime
import io
import re
import statistics
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import Literal

from deoexplore.errors import InputError
from deoexplore.io.cleaning import clean
from deoexplore.io.decoding import MAX_LINE, File
from deoexplore.io.unpacking import DAMAGE

Row = tuple[int, list[str]]
"""The number of the line that a row starts on, and its cells."""

TOP = 50
"""The header is looked for in this many rows."""
MAX_UNPACKED = 1 << 30

_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)', re.IGNORECASE)
_FENCE = re.compile(r"```\w*")
"""The lines that Markdown puts round a table that was copied from a chat or a web page."""
_DIALECT_SAMPLE = 1 << 14
_NO_SEPARATOR = "\uffff"

csv.field_size_limit(MAX_LINE)


def column_name(cell: str) -> str:
    """The one spelling of a column's or key's name: `Word class` is `word_class`."""
    return re.sub(r"[\s-]+", "_", clean(cell).strip().lower())


class Sheet:
    """Rows that are not empty. `top` holds the first few, to be looked at before all are read."""

    def __init__(self, name: str, rows: Iterable[Row], title: str = "") -> None:
        """`name` is for messages, and `title` is the sheet's own in its workbook."""
        self.name, self.title = name, title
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
        """The names in a row. A blank one is named by its place, as `column_3`, and a second `note` is `note_2`."""
        names: dict[str, None] = {}
        for place, cell in enumerate(self.top[at][1], 1):
            name = column_name(cell) or f"column_{place}"
            numbered = (f"{name}_{number}" for number in count(2))
            names[next(free for free in chain([name], numbered) if free not in names)] = None
        return list(names)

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


def sheets(file: File, *, one_column: bool = False, hidden: list[str] | None = None) -> Iterator[Sheet]:
    """The visible sheets of a workbook that hold anything, or the one table of a text file.

    With `one_column`, nothing in a text file is a separator. The titles of hidden sheets are added to `hidden`.
    """
    if is_workbook(file):
        found = _workbook(file, [] if hidden is None else hidden)
    else:
        found = iter([Sheet(file.name, _delimited(file, _NO_SEPARATOR if one_column else _separator(file.sample)))])
    return (sheet for sheet in found if sheet.top)


def _separator(sample: str) -> str:
    """The separator that Excel's `sep=` line declares, or else the one that CleverCSV finds."""
    if declared := _DECLARED_SEPARATOR.match(sample):
        return declared[1]
    marks = _header_marks(sample)
    if len(marks) == 1:
        return marks[0]
    from clevercsv import Detector  # It is slow to import, and most files leave nothing to choose.

    lines = [line for line in sample[:_DIALECT_SAMPLE].replace("\0", "").split("\n") if line.strip()][: 4 * TOP]
    dialect = Detector().detect("\n".join(lines), delimiters=marks)
    return dialect.delimiter if dialect and dialect.delimiter else marks[0]


def _header_marks(sample: str) -> list[str]:
    """The marks that could divide the first row. Cells of running text have more commas than a table has columns."""
    for line in islice(re.finditer(r"(?m)^(?!#).*\S.*", sample), 5):
        marks = dict.fromkeys(re.findall(r"[\t|]|[,;](?! |\d{3}\b)", line[0][:200]))
        if recurring := [mark for mark in marks if sample.find(mark, line.end()) > 0]:
            return recurring
        if re.fullmatch(r"\w+(?:[,;] \w+)+", line[0]):  # This is a header that was typed with spaces.
            break
    return list(",;\t|")


def _has_quoted_cells(sample: str) -> bool:
    """Spreadsheets quote cells between tabs too. Scripts do not, and there a `"` must not swallow the next rows."""
    if not re.search(r'(?:^|[\t\n]) *"', sample):
        return False
    try:
        rows = csv.reader(io.StringIO(sample), delimiter="\t", strict=True)
        return not any("\t" in cell and "\n" in cell for cells in rows for cell in cells)
    except csv.Error as error:
        ends_in_a_cell = "end of data" in str(error) and "\t" not in sample[sample.rfind('"') :]
        is_only_the_start = len(sample) > 1 << 17
        return ends_in_a_cell and is_only_the_start


def _delimited(file: File, separator: str) -> Iterator[Row]:
    written: list[str] = []

    def lines() -> Iterator[str]:
        for line in file.lines():
            written.append(line)
            yield line

    def trimmed(cell: str) -> str:
        """White space at the edge of a cell is meant only if it is in quotes."""
        bare = cell.strip()
        return cell if bare != cell and '"{}"'.format(cell.replace('"', '""')) in "".join(written) else bare

    is_quoted = _has_quoted_cells(file.sample) if separator in ("\t", _NO_SEPARATOR) else True
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True, quoting=quoting)
    start = 1
    try:
        for cells in reader:
            is_declaration = start == 1 and _DECLARED_SEPARATOR.match(written[0])
            is_fence = len(cells) == 1 and _FENCE.fullmatch(cells[0])
            if not is_declaration and not is_fence:
                has_no_edge_spaces = cells == list(map(str.strip, cells))
                yield start, cells if has_no_edge_spaces else [trimmed(cell) for cell in cells]
            start = reader.line_num + 1
            written.clear()
    except csv.Error:
        problem = 'a quoted cell is not closed: the file is cut off, or a " inside a cell is not doubled'
        raise InputError(file.name, problem, start) from None


def _workbook(file: File, hidden: list[str]) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with file.seekable() as stream:
            if file.head.startswith(b"PK"):
                check_unpacked_size(file.name, zipfile.ZipFile(stream))
            stream.seek(0)
            book = CalamineWorkbook.from_filelike(stream)
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(about.name)
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
                name = f"{file.name}, sheet {about.name}" if len(book.sheet_names) > 1 else file.name
                yield Sheet(name, ((line, [as_shown(cell) for cell in cells]) for line, cells in rows), about.name)
    except (CalamineError, *DAMAGE) as error:
        raise InputError(file.name, f"the workbook is damaged or locked ({error}); save it again, or as CSV") from None


def check_unpacked_size(name: str, package: zipfile.ZipFile) -> None:
    """Refuse a workbook or other zipped document that is too large to be held in memory."""
    if sum(member.file_size for member in package.filelist) > MAX_UNPACKED:
        raise InputError(name, f"it unpacks to more than {MAX_UNPACKED >> 30} GB; save it as CSV or plain text")


def as_shown(cell: object) -> str:
    """A cell as text. A date is written as in ISO 8601, and a whole number has no decimals."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(cell).replace("\r\n", "\n").strip()
