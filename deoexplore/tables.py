"""Users' tables and word lists: read as spreadsheets save them, and written so that spreadsheets open them safely."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from deoexplore.errors import InputError
from deoexplore.io.atomic import check_new, draft_of
from deoexplore.io.cleaning import tidy
from deoexplore.io.decoding import File, NotTextError, open_path
from deoexplore.io.sheets import Sheet, column_name, sheets, width

if TYPE_CHECKING:
    import pandas as pd

UserFile = Path | str | IO[bytes]
"""A path, or an upload."""

_FORMULA = r"[' \t\r\n]*[=+\-@]"
_NUMBER = r"[+-][0-9]+(?:\.[0-9]+)?"
_WORD_COLUMNS = {"word", "words", "npi", "npis", "deo", "deos", "lemma", "lemmas", "phrase", "phrases", "well_known"}


def read_table(
    source: UserFile,
    required: Sequence[str] = (),
    *,
    headerless: bool = False,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Read CSV, TSV or a workbook, compressed or not. Every cell is a string, and the index is the line number.

    The header is the first row, on any sheet, that names all the `required` columns; its names come back as
    `column_name` spells them. With `headerless` there need be no such row: the first columns are then the required
    ones, in order. `attrs` holds the file's `name`, its `encoding`, and some `accented` words to check that by.
    """
    import pandas as pd

    with opened(source, encoding) as file:
        sheet, start, names = _locate(file, required, headerless)
        rows = {line: [_unguarded(cell) for cell in cells] for line, cells in sheet.rows(start, len(names))}
    frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), dtype="int64", name="line"), names, dtype=str)
    blank = [name for name in names if re.fullmatch(r"column_\d+", name) and frame[name].eq("").all()]
    frame = frame.drop(columns=blank)
    frame.attrs = {"name": file.name, "encoding": file.encoding or "utf-8", "accented": file.accented}
    return frame


def read_words(source: UserFile, *, encoding: str | None = None, may_be_empty: bool = False) -> list[str]:
    """Read words or phrases: one a line, all on one line, or a table's column `word`. `# ` begins a comment line."""
    with opened(source, encoding) as file:
        is_blank = not file.head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
        sheet = Sheet(file.name, []) if is_blank else next(sheets(file), Sheet(file.name, []))
        at = sheet.find(lambda names: not _WORD_COLUMNS.isdisjoint(names))
        if at is not None and _heads_a_list(sheet, at):
            names = sheet.header(at)
            column = next(i for i, name in enumerate(names) if name in _WORD_COLUMNS)
            words = [cells[column] for _, cells in sheet.rows(at + 1, len(names)) if not cells[0].startswith("# ")]
        else:
            words = _listed(sheet)
    words = [tidy(_unguarded(word)) for word in words]
    if not any(words) and not may_be_empty:
        raise InputError(file.name, "there are no words in it; write one word or phrase a line")
    return list(dict.fromkeys(filter(None, words)))


def to_csv(frame: "pd.DataFrame") -> str:
    """Write a table without its index. Text that a spreadsheet would run as a formula gets a `'` in front.

    `read_table` gives back every string as it was, but for line ends, which become `\\n`.
    """
    import pandas as pd
    import pyarrow as pa
    import pyarrow.compute as pc

    header = ",".join(_written(pd.Series(list(frame.columns), dtype=str)))
    columns = [pa.array(_written(column), pa.large_string()) for _, column in frame.items()]
    rows = pc.binary_join_element_wise(*columns, pa.scalar(",", pa.large_string()))
    return "\n".join([header, *rows.to_pylist(), ""])


def save_csv(frame: "pd.DataFrame", file: Path | str) -> None:
    """Write a table to a new file, marked as UTF-8 so that Excel reads its accents."""
    check_new(path := Path(file))
    with draft_of(path) as draft:
        draft.write_text(to_csv(frame), encoding="utf-8-sig", newline="")


def _written(column: "pd.Series") -> "pd.Series":
    cells = column.astype(str).fillna("")
    if column.dtype.kind in "biuf":
        return cells
    if (formula := cells.str.match(_FORMULA)).any():
        cells = cells.mask(formula & ~cells.str.fullmatch(_NUMBER), "'" + cells)
    if (quote := cells.str.contains(r'[",;|\t\r\n]') | (cells != cells.str.strip())).any():
        cells = cells.mask(quote, '"' + cells.str.replace('"', '""') + '"')
    return cells


def _unguarded(cell: str) -> str:
    guarded = cell.startswith("'") and re.match(_FORMULA, cell[1:]) and not re.fullmatch(_NUMBER, cell[1:])
    return cell[1:] if guarded else cell


@contextmanager
def opened(source: UserFile, encoding: str | None) -> Iterator[File]:
    """A path or an upload, to be read from its start. A guess at a legacy encoding is logged, with words to check."""
    with ExitStack() as stack:
        stream = stack.enter_context(open_path(Path(source))) if isinstance(source, Path | str) else source
        if stream.seekable():
            stream.seek(0)
        file = File(str(getattr(stream, "name", "The file")), stream, encoding)
        yield file
    if not encoding and file.encoding and not file.encoding.startswith("utf"):
        guess = f"{file.name} was read as {file.encoding} ({', '.join(file.accented)})."
        logging.getLogger(__name__).warning("%s If these words look wrong, save it as UTF-8.", guess)


def _locate(file: File, required: Sequence[str], headerless: bool) -> tuple[Sheet, int, list[str]]:
    """The sheet that holds the table, its first row of data, and the names of its columns."""
    seen = []
    for sheet in sheets(file):
        at = sheet.find(set(required).issubset) if required else sheet.first_full()
        if at is not None:
            line, cells = sheet.top[at]
            if twice := [name for name in required if [column_name(cell) for cell in cells].count(name) > 1]:
                raise InputError(sheet.name, f"two columns are named {twice[0]}; rename or remove one", line)
            return sheet, at + 1, sheet.header(at)
        seen.append(sheet)
    if not seen:
        raise NotTextError(file.name, "the file is empty")
    sheet, start = seen[0], seen[0].first_full()
    line, cells = sheet.top[start]
    if headerless and width(cells) >= len(required):
        start = next(i for i, (_, row) in enumerate(sheet.top) if width(row) >= len(required))
        columns = max(len(row) for _, row in sheet.top[start:])
        return sheet, start, [*required, *(f"column_{i + 1}" for i in range(len(required), columns))]
    found = ", ".join(repr(cell[:30]) for cell in cells[:12] if cell)
    raise InputError(sheet.name, f"it needs the columns {', '.join(required)}, but this row has {found}", line)


def _heads_a_list(sheet: Sheet, at: int) -> bool:
    """Whether a row such as `word` is a header: it names columns, is first, or is set off from a title."""
    line, cells = sheet.top[at]
    above = [number for number, row in sheet.top[:at] if not row[0].startswith("#")]
    if width(cells) > 1:
        is_table = at + 1 < len(sheet.top) or column_name(cells[0]) in _WORD_COLUMNS
        return is_table and not any(cell.isdigit() for cell in cells)
    return not above or (len(above) <= 3 and above[-1] < line - 1)


def _listed(sheet: Sheet) -> list[str]:
    """The entries of a list with no header. Numbers beside them, such as counts, are no entries."""
    rows = [row for row in sheet if not row[1][0].startswith("# ")]
    entries = {line: [cell for cell in cells if re.search(r"[^\d\s.,]", cell)] for line, cells in rows}
    if len(entries) > 1 and (wide := [line for line, cells in entries.items() if len(cells) > 1]):
        raise InputError(sheet.name, "there are several columns; head the one with the words `word`", wide[0])
    return [cell for cells in entries.values() for cell in cells]
