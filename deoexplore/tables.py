"""Users' tables and word lists: read as spreadsheets save them, and written so that spreadsheets open them safely."""

import codecs
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from deoexplore.errors import DeoError, InputError
from deoexplore.io import word_lists
from deoexplore.io.accents import accented_words, check_undamaged
from deoexplore.io.atomic import check_new, draft_of
from deoexplore.io.cleaning import tidy
from deoexplore.io.decoding import File, NotTextError
from deoexplore.io.sheets import Sheet, column_name, is_workbook, sheets, width
from deoexplore.io.unpacking import open_path

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

UserFile = Path | str | IO[bytes]
"""A path, or an upload."""

_FORMULA = r"^[' \t\r\n]*[=+\-@]"
_NUMBER = r"^[+-][0-9]+(?:\.[0-9]+)?$"
_NEEDS_QUOTES = r'[",;|\t\r\n]|^\pZ|\pZ$'


def read_table(
    source: UserFile,
    required: Sequence[str] = (),
    *,
    headerless: bool = False,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Read CSV, TSV or a workbook, compressed or not. Every cell is a string, and the index is the line number.

    Returns:
        The table, with its column names in lower case and `_` for spaces. Its `attrs` hold the file's `name`, its
        `encoding`, and some `accented` words to check that by.

    Args:
        source: A path, or a file that is open for reading bytes.
        required: The columns that the table must have. The header is the first row that names them all, so a title
            may stand above it. Of a workbook, every visible sheet with such a header is read, one below the other.
        headerless: Allow a table without a header. Its first columns are then the required ones, in order.
        encoding: Such as `cp1252`. By default it is told from the file.

    Example:
        read_table("labels.xlsx", ["word", "label"])
    """
    import pandas as pd

    tables = read_tables(source, required, headerless=headerless, encoding=encoding)
    if len(tables) == 1:
        return tables[0]
    whole = pd.concat(tables).fillna("")
    titles = [table.attrs["sheet"] for table in tables[1:]]
    whole.attrs = tables[0].attrs | {"name": " or ".join([tables[0].attrs["name"], *titles])}
    return whole


def read_tables(
    source: UserFile,
    required: Sequence[str] = (),
    *,
    headerless: bool = False,
    encoding: str | None = None,
    aliases: Mapping[str, str] | None = None,
    language: str | None = None,
) -> "list[pd.DataFrame]":
    """Read as `read_table` does, but give each sheet's table by itself.

    `aliases` has other names for required columns, such as `{"words": "word"}`. The `attrs` of each table also hold
    the title of its `sheet`, and the titles of the sheets that were `passed_over`: hidden, or without the header.
    The `language` of the words helps to tell the encoding.
    """
    hidden: list[str] = []
    with opened(source, encoding, language) as file:
        visible = list(sheets(file, hidden=hidden))
        if not visible:
            raise NotTextError(file.name, "the file is empty" + ", but for hidden sheets" * bool(hidden))
        layouts = {sheet: found for sheet in visible if (found := _headed(sheet, required, aliases or {}))}
        if not layouts:
            wide = [sheet for sheet in visible if width(sheet.top[sheet.first_full()][1]) >= len(required)]
            layouts = {sheet: _without_header(sheet, required, headerless) for sheet in wide or visible}
        tables = {sheet: _frame(sheet, start, names) for sheet, (start, names) in layouts.items()}
    passed_over = [*hidden, *(sheet.title for sheet in visible if sheet not in tables)]
    about: dict[Any, Any] = {"encoding": "utf-8", "accented": []}
    if not is_workbook(file):
        about = {"encoding": file.encoding, "accented": accented_words(file)}
    for sheet, table in tables.items():
        table.attrs = {"name": sheet.name, "sheet": sheet.title, "passed_over": passed_over, **about}
    return list(tables.values())


def read_words(source: UserFile, *, encoding: str | None = None, may_be_empty: bool = False) -> list[str]:
    """Read words or phrases: one a line, all on one line, or a table's column `word`.

    Bullets and numbers before the entries are left out, and `# ` begins a comment line.
    """
    with opened(source, encoding) as file:
        words = [tidy(_unguarded(word)) for word in word_lists.entries(file)]
    if not any(words) and not may_be_empty:
        raise InputError(file.name, "there are no words in it; write one word or phrase a line")
    return list(dict.fromkeys(filter(None, words)))


def to_csv(frame: "pd.DataFrame") -> str:
    """Write a table as CSV, without its index. Text that a spreadsheet would run as a formula gets a `'` in front.

    `read_table` gives back every string as it was, but for line ends, which become `\\n`.

    Args:
        frame: Any data frame.

    Example:
        Path("ranking.csv").write_text(to_csv(run.ranking), encoding="utf-8")
    """
    return csv_bytes(frame).decode()


def csv_bytes(frame: "pd.DataFrame", header: bool = True) -> bytes:
    """What `to_csv` writes, in UTF-8. If any text in the rows needs quotes, all of it has them."""
    import pandas as pd
    import pyarrow as pa
    import pyarrow.csv

    if not isinstance(frame, pd.DataFrame):
        raise DeoError(f"Only a data frame can be written as CSV, not a {type(frame).__name__}.")
    names = [_guarded(pa.array([str(name)], pa.large_string())) for name in frame.columns]
    columns = [_cells(column) for _, column in frame.items()]
    written = pa.BufferOutputStream()
    for part in [names, columns] if header else [columns]:
        first_rows = [cells[:100] for cells in part]  # These nearly always settle it for a large table.
        quoting = "needed" if any(map(_needs_quotes, [*first_rows, *part])) else "none"
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting)
        pyarrow.csv.write_csv(pa.table(part, [""] * len(part)), written, options)
    return written.getvalue().to_pybytes()


def save_csv(frame: "pd.DataFrame", file: Path | str) -> None:
    """Write a table to a new file, marked as UTF-8 so that Excel reads its accents."""
    check_new(path := Path(file))
    with draft_of(path) as draft:
        draft.write_bytes(codecs.BOM_UTF8 + csv_bytes(frame))


def _cells(column: "pd.Series") -> "pa.Array":
    import pyarrow as pa

    if column.dtype.kind in "iuf":
        return pa.array(column, from_pandas=True)
    texts = pa.array(column.astype(str), pa.large_string(), from_pandas=True)
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
    return _guarded(texts)


def _guarded(texts: "pa.LargeStringArray") -> "pa.Array":
    """Only the few cells whose first byte could begin a formula are matched against the pattern."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.compute as pc

    _, offsets, data = texts.buffers()
    if not data or not data.size:
        return texts
    starts = np.frombuffer(offsets, np.int64, len(texts), 8 * texts.offset)
    is_suspect = np.isin(np.frombuffer(data, np.uint8).take(starts, mode="clip"), list(b"' \t\r\n=+-@"))
    suspects = texts.filter(is_suspect)
    is_formula = pc.and_not(pc.match_substring_regex(suspects, _FORMULA), pc.match_substring_regex(suspects, _NUMBER))
    if not is_formula.true_count:
        return texts
    safe = pc.if_else(is_formula, pc.utf8_replace_slice(suspects, 0, 0, "'"), suspects)
    return pc.replace_with_mask(texts, pa.array(is_suspect), safe)


def _needs_quotes(cells: "pa.Array") -> bool:
    import pyarrow as pa
    import pyarrow.compute as pc

    is_text = pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)
    return is_text and bool(pc.any(pc.match_substring_regex(cells, _NEEDS_QUOTES)).as_py())


def _unguarded(cell: str) -> str:
    is_guarded = cell.startswith("'") and re.match(_FORMULA, cell[1:]) and not re.fullmatch(_NUMBER, cell[1:])
    return cell[1:] if is_guarded else cell


@contextmanager
def opened(source: UserFile, encoding: str | None, language: str | None = None) -> Iterator[File]:
    """A path or an upload, to be read from its start. A guess at a legacy encoding is logged, with words to check."""
    with ExitStack() as stack:
        stream = stack.enter_context(open_path(Path(source))) if isinstance(source, Path | str) else source
        if not hasattr(stream, "read") or isinstance(stream.read(0), str):
            raise DeoError(f"Give a path, or a file that is open for reading bytes, not a {type(source).__name__}.")
        if stream.seekable():
            stream.seek(0)
        file = File(str(getattr(stream, "name", "The file")), stream, encoding, language=language)
        yield file
    if not encoding and not is_workbook(file) and not file.head.isascii() and not file.encoding.startswith("utf"):
        _check_legacy_encoding(file)


def _check_legacy_encoding(file: File) -> None:
    """A table is not mended as running text is, so one with garbled letters is refused."""
    from ftfy.badness import is_bad

    check_undamaged(file)
    accented = accented_words(file)
    shown = ", ".join(accented)
    if is_bad(" ".join(accented)):
        problem = f"its accents come out garbled ({shown}), as when a file mixes two encodings"
        raise InputError(file.name, f"{problem}; save it again as UTF-8", setting="encoding")
    if accented:
        note = "%s was read as %s (%s). If these words look wrong, save it as UTF-8."
        logging.getLogger(__name__).warning(note, file.name, file.encoding, shown)


def _headed(sheet: Sheet, required: Sequence[str], aliases: Mapping[str, str]) -> tuple[int, list[str]] | None:
    """A sheet's first row of data and the names of its columns, if it has a header with the required ones."""

    def renamed(names: list[str]) -> list[str]:
        meant = [aliases.get(name, name) for name in names]
        return [new if new in required and new not in names else old for old, new in zip(names, meant, strict=True)]

    at = sheet.find(lambda names: set(required) <= set(renamed(names))) if required else sheet.first_full()
    if at is None:
        return None
    line, cells = sheet.top[at]
    names = renamed([column_name(cell) for cell in cells])
    if twice := [name for name in required if names.count(name) > 1]:
        raise InputError(sheet.name, f"two columns are named {twice[0]}; rename or remove one", line)
    return at + 1, renamed(sheet.header(at))


def _without_header(sheet: Sheet, required: Sequence[str], is_allowed: bool) -> tuple[int, list[str]]:
    line, cells = sheet.top[sheet.first_full()]
    if not is_allowed or width(cells) < len(required):
        found = ", ".join(repr(cell[:30]) for cell in cells[:12] if cell)
        raise InputError(sheet.name, f"it needs the columns {', '.join(required)}, but this row has {found}", line)
    start = next(at for at, (_, row) in enumerate(sheet.top) if width(row) >= len(required))
    columns = max(len(row) for _, row in sheet.top[start:])
    return start, [*required, *(f"column_{place + 1}" for place in range(len(required), columns))]


def _frame(sheet: Sheet, start: int, names: list[str]) -> "pd.DataFrame":
    """The rows from `start` on, without the columns that have neither a name nor a value."""
    import pandas as pd

    rows = {line: [_unguarded(cell) for cell in cells] for line, cells in sheet.rows(start, len(names))}
    frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), dtype="int64", name="line"), names, dtype=str)
    blank = [name for name in names if re.fullmatch(r"column_\d+", name) and frame[name].eq("").all()]
    return frame.drop(columns=blank)
