"""CSV, TSV and workbooks. Each row is a document."""

import re
from collections.abc import Iterator, Set
from itertools import islice

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import records
from deoexplore.corpus.readers.common import Reading, key_name
from deoexplore.io.decoding import File, NotTextError
from deoexplore.io.sheets import Sheet, is_workbook, sheets, width

_SEPARATOR = re.compile(r'[\t|]|"[,;]\S|^\S+[,;] "|^\d+[,;] |[,;](?![ "”’])(?!(?<=\d,)\d{3}\b)')
"""A mark that is no punctuation of running text."""
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]*$")


def read(file: File, reading: Reading) -> Iterator[Document]:
    """Of a workbook, every visible sheet that names the text's column is read; if none does, those like the longest."""
    wanted = set(map(key_name, reading.asked)) or records.TEXT_NAMES
    hidden: list[str] = []
    one_column = not is_workbook(file) and _is_one_column(file.sample, wanted)
    every = list(sheets(file, one_column=one_column, hidden=hidden))
    reading.left_out["hidden sheets"] += len(hidden)
    if not every:
        raise NotTextError(file.name, "the file is empty" + ", but for hidden sheets" * bool(hidden))
    headers = {sheet: at for sheet in every if (at := _named_header(sheet, wanted)) is not None}
    headers = {sheet: at for sheet, at in headers.items() if at + 1 < len(sheet.top)} or headers
    chosen = list(headers) or _like_the_longest(every)
    reading.left_out.update(f"the sheet {sheet.title!r}" for sheet in every if sheet not in chosen)
    for sheet in chosen:
        at = headers.get(sheet, sheet.first_full())
        if sheet in headers or not (_is_data(sheet.top[at][1]) or _is_like_the_rest(sheet, at)):
            names, start = sheet.header(at), at + 1
        else:
            names, start = [f"column_{n + 1}" for n in range(max(len(cells) for _, cells in sheet.top))], at
        if _has_row_names(sheet, start, len(names)):
            names = ["row", *names]
        reading.left_out["rows above the table"] += at
        rows = _records(sheet, start, names)
        if sheet in headers and _is_split_text(sheet, at):
            rows = _rejoined(sheet, start, names[0], reading)
        yield from records.documents(sheet.name, rows, reading, reading.asked)


def _like_the_longest(every: list[Sheet]) -> list[Sheet]:
    """The sheet with the most text, and those with the same header, or as wide and without one."""

    def shape(sheet: Sheet) -> list[str] | int:
        cells = sheet.top[sheet.first_full()][1]
        return width(cells) if _is_data(cells) else [key_name(cell) for cell in cells if cell]

    longest = max(every, key=lambda sheet: sum(len(cell) for _, row in sheet.top for cell in row))
    return [sheet for sheet in every if shape(sheet) == shape(longest)]


def _is_one_column(sample: str, wanted: Set[str]) -> bool:
    """Whether the commas and semicolons in a file are punctuation, as in `It cost 1,000 dollars, or more.`"""
    lines = list(filter(str.strip, sample[: 1 << 15].split("\n")))[:200]
    top = [[key_name(cell.strip(' "')[:80]) for cell in re.split(r"[,;\t|]", line)] for line in lines[:5]]
    if any(len(names) > 1 and not wanted.isdisjoint(names) for names in top):
        return False
    if any(names[0] in wanted for names in top):
        return not any(re.match(r'"[^"]*"[,;\t]"', line) for line in lines)
    has_header = any(len(names) > 1 and all(name.count("_") < 2 for name in names) for names in top[:2])
    return not has_header and not any(map(_SEPARATOR.search, lines))


def _records(sheet: Sheet, start: int, names: list[str]) -> Iterator[records.Record]:
    return ((line, dict(zip(names, cells, strict=True))) for line, cells in sheet.rows(start, len(names)))


def _is_split_text(sheet: Sheet, header: int) -> bool:
    """Whether a spreadsheet has opened a single column of sentences and cut them at their commas.

    Then only the first column has a name, and sentences end in a later one.
    """
    if width(sheet.top[header][1]) > 1:
        return False
    wide = [cells[: width(cells)] for _, cells in sheet.top[header + 1 :] if width(cells) > 1]
    run_on = sum(bool(_SENTENCE_END.search(cells[-1])) and not _SENTENCE_END.search(cells[0]) for cells in wide)
    return 2 * run_on > len(wide)


def _rejoined(sheet: Sheet, start: int, column: str, reading: Reading) -> Iterator[records.Record]:
    for line, cells in islice(sheet, start, None):
        text, *parts = cells[: width(cells)]
        for part in parts:
            is_within_a_number = text[-1:].isdigit() and re.match(r"\d{3}\b", part)
            text += f",{part}" if is_within_a_number else f", {part.lstrip()}"
        reading.mended["texts that a spreadsheet had cut at their commas"] += bool(parts)
        yield line, {column: text}


def _has_row_names(sheet: Sheet, start: int, columns: int) -> bool:
    """R numbers the rows, and gives that column no place in the header."""
    return all(len(cells) == columns + 1 and cells[0].isdigit() for _, cells in sheet.top[start:])


def _named_header(sheet: Sheet, wanted: Set[str]) -> int | None:
    """A row that names the text's column. A cell that says `text` among the data does not make one."""
    at = sheet.find(lambda names: not wanted.isdisjoint(names))
    if at is None or _is_data(sheet.top[at][1]):
        return None
    if width(sheet.top[at][1]) == 1:  # A title may say just `Sentences`.
        wider = sheet.find(lambda names: width(names) > 1 and not wanted.isdisjoint(names))
        at = wider if wider is not None and wider < at + 4 else at
    as_wide = [cells for _, cells in sheet.top[:at] if width(cells) >= max(3, width(sheet.top[at][1]))]
    return None if len(as_wide) > 1 else at


def _is_like_the_rest(sheet: Sheet, at: int) -> bool:
    """Whether a row holds running text, and beside it only numbered names, and values that recur in their columns."""
    first, below = sheet.top[at][1], [cells for _, cells in sheet.top[at + 1 :]]
    others = [n for n, cell in enumerate(first) if cell.count(" ") < 3]
    return len(others) < len(first) and all(
        re.search(r"\d", first[n]) or any(row[n : n + 1] == [first[n]] for row in below) for n in others
    )


def _is_data(cells: list[str]) -> bool:
    """Whether a row holds a sentence or begins with a number, as no header does."""
    return any(len(cell) > 200 or re.search(r" .* .*[.!]$", cell) for cell in cells) or (
        cells[0].isdigit() and any(cell.count(" ") > 1 for cell in cells)
    )
