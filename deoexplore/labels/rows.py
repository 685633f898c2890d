"""The rows of a table of judgements: checking each, and choosing among those that judge the same use."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.labels.judgements import (
    COLUMNS,
    PUBLISHED,
    REMARKS,
    WITHDRAWN,
    Judgement,
    annotated,
    check_writable,
    parse_label,
    parse_name,
    parse_use,
    published,
)
from deoexplore.labels.names import name_key
from deoexplore.labels.sources import parse_flag, unused_columns
from deoexplore.labels.store import Labels
from deoexplore.labels.times import has_day_first, is_older, minute_of, parse_time
from deoexplore.progress import Progress

HISTORY = ["id", "run", "undoes"]
"""The further columns of `labels history`."""

_BATCH = 2000
_WORDS_IN_A_NAME = 4
_Item = TypeVar("_Item")


class Key(NamedTuple):
    """What an annotator has one standing judgement of."""

    language: str
    word: str
    annotator: str
    adjudication: bool
    frame: str


def key_of(one: Judgement) -> Key:
    return Key(one.language, one.word, one.annotator, one.adjudication, one.frame)


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A checked row, and its place. `given` has the remarks that it states; for the others it keeps what is stored."""

    judgement: Judgement
    given: tuple[str, ...]
    table: pd.DataFrame
    line: int
    names_annotator: bool

    def fault(self, problem: str, setting: str = "") -> InputError:
        return InputError(self.table.attrs["name"], problem, self.line, setting=setting)


class RowReader:
    """Checks rows. `annotator` and `language` serve where a row has none; with no annotator at all it is ""."""

    def __init__(self, labels: Labels, annotator: str, language: str) -> None:
        self._labels, self._annotator, self._language = labels, annotator, language
        self._rules = cache(labels.language)
        self._spelled = cache(self._spell)
        self._spellings: dict[str, str] = {}

    def rows(self, table: pd.DataFrame, progress: Progress) -> list[Row]:
        """Each row that has a label. Of a history, only those that stood at its end."""
        labelled = table[table["label"].str.strip() != ""]
        if is_history(table):
            labelled = steps_in_order(labelled, "id", table["undoes"])
        day_first = has_day_first(set(table.get("time", ())), self._stored_minutes)
        columns = [column for column in COLUMNS if column in table]
        cells = reported(labelled[columns].to_numpy().tolist(), "Checking", progress)

        rows = []
        for line, values in zip(labelled.index, cells, strict=True):
            typed = dict(zip(columns, values, strict=True))
            try:
                made = self._judgement(typed, day_first)
            except DeoError as error:
                raise InputError(table.attrs["name"], str(error), line) from error
            # A row with a time is a whole record. In one without, an empty cell says nothing.
            given = tuple(name for name in REMARKS if name in typed and (typed[name] or made.time))
            rows.append(Row(made, given, table, line, names_annotator=bool(typed.get("annotator"))))
        if is_history(table):
            latest_first: dict[Key, Row] = {}
            for row in reversed(rows):
                latest_first.setdefault(key_of(row.judgement), row)
            return list(latest_first.values())[::-1]
        return rows

    def _judgement(self, typed: dict[str, str], day_first: bool | None) -> Judgement:
        rules = self._rules(typed.get("language") or self._language)
        word, frame = parse_use(rules, typed["word"], typed.get("frame", ""))
        label = WITHDRAWN if typed["label"].strip().lower() == WITHDRAWN else parse_label(typed["label"])
        name = self._spelled(typed.get("annotator") or self._annotator)
        if name in PUBLISHED:
            printed = Judgement(rules.code, word, frame, label, name, time=PUBLISHED[name])
            if printed in published(rules.code):
                return printed
            check_writable(name)
        time = parse_time(typed["time"], day_first) if typed.get("time") else ""
        adjudication = parse_flag(typed.get("adjudication", ""), "adjudication")
        made = Judgement(rules.code, word, frame, label, name, time=time, adjudication=adjudication)
        return annotated(made, None, typed)

    def _stored_minutes(self) -> set[str]:
        with self._labels.database.read() as db:
            return {minute_of(time) for (time,) in db.execute("SELECT DISTINCT time FROM judgements")}

    def _spell(self, name: str) -> str:
        """A name as the workspace spells it, or else as the file first does."""
        if not name:
            return ""
        return self._spellings.setdefault(name_key(name), self._labels.name(parse_name(name)))


class Choice(NamedTuple):
    """The rows that stand; those that lose to a newer row; and those that a later row merely repeats or replaces."""

    standing: list[Row]
    older: list[Row]
    repeated: list[Row]


def choose(rows: Iterable[Row], tables: Sequence[pd.DataFrame], known: Sequence[str]) -> Choice:
    """Keep one row for each annotator and use: the newest, and on a tie the later."""
    standing: dict[Key, Row] = {}
    older: list[Row] = []
    repeated: list[Row] = []
    name_columns = {id(table): _name_columns(table, known) for table in tables}
    for row in rows:
        key = key_of(row.judgement)
        earlier = standing.get(key)
        if earlier and not row.names_annotator:
            _check_one_person(earlier, row, name_columns[id(row.table)])

        if earlier and is_older(row.judgement.time, earlier.judgement.time):
            older.append(row)
            continue
        if earlier:
            losers = older if is_older(earlier.judgement.time, row.judgement.time) else repeated
            losers.append(standing.pop(key))
        standing[key] = row
    return Choice(list(standing.values()), older, repeated)


def is_history(table: pd.DataFrame) -> bool:
    return "id" in table and "undoes" in table


def steps_in_order(steps: pd.DataFrame, number: str, undone: pd.Series) -> pd.DataFrame:
    """The steps of a history that were not undone, by the column that numbers them, however the file was sorted."""
    standing = steps[~steps[number].isin(undone)]
    return standing.sort_values(number, key=lambda cells: pd.to_numeric(cells, errors="coerce"), kind="stable")


def reported(items: Sequence[_Item], step: str, progress: Progress) -> Iterator[_Item]:
    """The items, with progress reported every so many."""
    for done in range(0, len(items), _BATCH):
        progress(step, done / len(items))
        yield from items[done : done + _BATCH]


def _name_columns(table: pd.DataFrame, known: Sequence[str]) -> list[str]:
    """The unused columns that might hold people's names or numbers. A numbering of the rows does not."""
    columns = []
    for column in unused_columns(table, known):
        cells = table[column]
        is_short = cells.str.count(" ").max() < _WORDS_IN_A_NAME
        is_numbering = len(cells) > 2 and cells.is_unique and cells.str.fullmatch(r"[\d.,]+").all()
        if is_short and not is_numbering:
            columns.append(column)
    return columns


def _check_one_person(earlier: Row, later: Row, name_columns: list[str]) -> None:
    """Refuse two rows for one use that name no annotator, if they may well be two people's."""
    use = later.judgement.use
    if earlier.table is not later.table:
        if earlier.judgement.label != later.judgement.label:
            raise later.fault(
                f"{use!r} has another label on the sheet {earlier.table.attrs['sheet']}. "
                "Say whose each row is in a column `annotator`, or remove one."
            )
        return
    for column in name_columns:
        if later.table.at[earlier.line, column] != later.table.at[later.line, column]:
            raise later.fault(
                f"{use!r} is also on line {earlier.line}, with another value in the column {column}. "
                "If that column says who judged, rename it `annotator`. If not, remove it."
            )
