"""The entries of a word list, as people type one or keep one in a spreadsheet."""

import re

from deoexplore.errors import InputError
from deoexplore.io.decoding import File
from deoexplore.io.sheets import Sheet, column_name, sheets, width

_HEADERS = {"word", "words", "npi", "npis", "deo", "deos", "lemma", "lemmas", "phrase", "phrases", "well_known"}
_BULLETS = "•◦▪▫■□●○‣⁃·∙►▶➢➤✓✔☐\uf0a7\uf0b7\uf0d8"
_MARKER = re.compile(
    rf"""\s*(?:
        [{_BULLETS}]\s*
      | [-–—*+>](?:\s+|$)(?:\[[\ xX]\]\s+)?     # A dash needs its space, since `-n't` is an entry.
      | \(?\d+(?:\.\d+)*(?:[.):]\s*(?!\d)|\s+[-–—]\s+)
      | \[\d+\]\s*
      | \(?(?:[a-zA-Z]|[ivx]+|[IVX]+)[.)](?:\s+|$)
    )""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\d+\s+")


def entries(file: File) -> list[str]:
    """The entries on every visible sheet that heads a column with a name such as `word`, or else on all of them."""
    if not file.head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        return []
    visible = list(sheets(file))
    headers = {sheet: at for sheet in visible if (at := _header(sheet)) is not None}
    if headers:
        return [entry for sheet, at in headers.items() for entry in _unmarked(_column(sheet, at))]
    return [entry for sheet in visible for entry in _unmarked(_listed(sheet))]


def _header(sheet: Sheet) -> int | None:
    """A row such as `word` is a header if it names columns, is the first, or is set off from a title."""
    at = sheet.find(lambda names: not _HEADERS.isdisjoint(names))
    if at is None:
        return None
    line, cells = sheet.top[at]
    if width(cells) > 1:
        is_table = at + 1 < len(sheet.top) or column_name(cells[0]) in _HEADERS
        is_entry = any(cell.isdigit() or _MARKER.fullmatch(cell) for cell in cells)
        return at if is_table and not is_entry else None
    above = [number for number, row in sheet.top[:at] if not row[0].startswith("#")]
    return at if not above or (len(above) <= 3 and above[-1] < line - 1) else None


def _column(sheet: Sheet, header: int) -> list[str]:
    names = sheet.header(header)
    place = next(place for place, name in enumerate(names) if name in _HEADERS)
    return [cells[place] for _, cells in sheet.rows(header + 1, len(names)) if not cells[0].startswith("# ")]


def _listed(sheet: Sheet) -> list[str]:
    """The entries of a list with no header. Numbers and bullets beside them are no entries."""
    rows = {line: list(filter(_is_entry, cells)) for line, cells in sheet if not cells[0].startswith("# ")}
    if len(rows) > 1 and (wide := [line for line, cells in rows.items() if len(cells) > 1]):
        raise InputError(sheet.name, "there are several columns; head the one with the words `word`", wide[0])
    return [cell for cells in rows.values() for cell in cells]


def _is_entry(cell: str) -> bool:
    return bool(re.search(r"[^\d\s.,]", cell)) and not _MARKER.fullmatch(cell)


def _unmarked(listed: list[str]) -> list[str]:
    """Take off bullets and numbering. A number with no mark after it is numbering only if every entry has one."""
    is_numbered = len(listed) > 1 and all(map(_BARE_NUMBER.match, listed)) and not all(map(_MARKER.match, listed))
    marker = _BARE_NUMBER if is_numbered else _MARKER
    return [entry[found.end() :] if (found := marker.match(entry)) else entry for entry in listed]
