"""Tables of judgements, wherever they come from: a sheet, a workbook, one of our JSON exports or a data frame.

Nothing here knows what is judged. Every cell comes out as text, under the column's standard name.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import orjson
import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.io.sheets import column_name
from deoexplore.io.wording import listed
from deoexplore.tables import UserFile, opened, read_tables

Source = UserFile | pd.DataFrame

_OTHER_NAMES = {
    "word": "words",
    "label": "labels judgement judgment",
    "frame": "frames",
    "annotator": "annotators annotator_name annotator_id annotated_by rater raters coder coders judge judges labeller "
    "labeler labelled_by labeled_by judged_by",
    "note": "notes comment comments remark remarks",
    "language": "languages lang language_code",
    "time": "times timestamp datetime",
    "word_class": "word_classes wordclass pos part_of_speech",
    "argument": "arguments downward_argument",
    "example": "examples",
    "adjudication": "adjudications adjudicated",
}
ALIASES = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
"""The standard name for each header that people also write."""

# A spreadsheet writes truth values in its user's language.
_YES = {"true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "adevărat", "waar"}
_NO = {"", "false", "no", "n", "0", "falsch", "faux", "falso", "fals", "onwaar"}


def read_source(
    source: Source, required: Sequence[str], encoding: str | None = None, language: str | None = None
) -> list[pd.DataFrame]:
    """A table for each sheet, as `read_tables` gives them, with the headers that have a standard name renamed."""
    if isinstance(source, pd.DataFrame):
        tables = [as_table(source, "The data frame")]
    elif document := read_json(source, encoding):
        tables = [_json_table(*document)]
    else:
        tables = read_tables(source, required, encoding=encoding, aliases=ALIASES, language=language)
    for table in tables:
        table.columns = _standard_names(table.columns.tolist())
        if len(table) and not set(required).issubset(table):
            raise InputError(
                table.attrs["name"],
                f"it needs the columns {listed(required)}, but has {listed(table.columns.tolist())}",
            )
    return [table if len(table) else table.reindex(columns=list(required)).astype("str") for table in tables]


def read_json(source: UserFile, encoding: str | None = None) -> tuple[Any, str] | None:
    """A file's JSON and its name, or None if it does not begin as JSON does."""
    with opened(source, encoding) as file:
        if not file.head.lstrip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe").startswith((b"{", b"[")):
            return None
        text = "".join(file.lines())
    try:
        return orjson.loads(text), file.name
    except orjson.JSONDecodeError as error:
        if '":' not in text:  # It is a table whose title is in brackets.
            return None
        raise InputError(file.name, f"this JSON is cut off or damaged ({error.msg}). Export it again.") from error


def as_table(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """A data frame as if it had been read from a file, with its rows numbered from 1."""
    table = frame.convert_dtypes().astype("str").fillna("")
    table.columns = pd.Index([column_name(str(column)) for column in table])
    if table.columns.has_duplicates:
        raise InputError(name, f"two columns are named {table.columns[table.columns.duplicated()][0]}; rename one")
    table.index = pd.RangeIndex(1, len(table) + 1)
    table.attrs = {"name": name, "sheet": "", "passed_over": [], "encoding": "utf-8", "accented": []}
    return table


def unused_columns(table: pd.DataFrame, known: Collection[str]) -> list[str]:
    """The columns that are not `known`."""
    return [column for column in table.columns if column not in known]


def left_out(tables: Sequence[pd.DataFrame], known: Collection[str]) -> list[str]:
    """In words: the columns and sheets that were not read."""
    notices = []
    if columns := dict.fromkeys(column for table in tables for column in unused_columns(table, known)):
        notices.append(f"Columns not used: {', '.join(columns)}.")
    if sheets := tables[0].attrs["passed_over"]:
        notices.append(f"Sheets not read, being hidden or without the columns: {', '.join(sheets)}.")
    return notices


def parse_flag(text: str, column: str) -> bool:
    """A cell that says yes or no."""
    answer = text.strip().lower()
    if answer not in _YES | _NO:
        raise DeoError(f"{text[:40]!r} in the column {column} is neither true nor false.")
    return answer in _YES


def _standard_names(headers: list[str]) -> list[str]:
    """If two headers mean the same, the standard one or else the first is used, and the other keeps its name."""
    names: list[str] = []
    for header in headers:
        standard = ALIASES.get(header, header)
        names.append(header if standard in headers or standard in names else standard)
    return names


def _json_table(document: Any, name: str) -> pd.DataFrame:
    """A list of objects has a row for each. A gold list with its provenance has one for each judgement in it."""
    try:
        rows = document if isinstance(document, list) else _judgements_behind(document)
        return as_table(pd.DataFrame([dict(row) for row in rows]), name)
    except (KeyError, TypeError, ValueError) as error:
        problem = "this JSON holds no judgements. Give an export of judgements, or of gold with its provenance."
        raise InputError(name, problem) from error


def _judgements_behind(gold: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [
        {"language": gold["language"], "word": use["word"], "frame": use["frame"], **judgement}
        for use in gold["uses"]
        for judgement in use["judgements"]
    ]
