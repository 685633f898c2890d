"""Importing judgements of lines. A file is checked whole, and who wins is decided as it is for words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database as Transaction

from deoexplore.errors import DeoError, InputError
from deoexplore.io.wording import listed
from deoexplore.labels import line_log
from deoexplore.labels.judgements import WITHDRAWN, check_writable, parse_name, parse_note
from deoexplore.labels.line_judgements import Line, LineJudgement, Reading, Words, checked_seed
from deoexplore.labels.line_store import COLUMNS, LineLabels, table_of
from deoexplore.labels.merging import CHANGED, NEW, PASSED_OVER, UNCHANGED
from deoexplore.labels.names import name_key
from deoexplore.labels.rows import reported
from deoexplore.labels.sources import Source, left_out, parse_flag, read_source
from deoexplore.labels.times import has_day_first, is_older, is_same_time, minute_of, parse_time
from deoexplore.progress import Progress, silent

REQUIRED = ["npi", "environment"]
_KNOWN = [*COLUMNS, "document", "source", "step", "undoes"]
_GUESS = "guess"
_NO_KEY = "this row has no `key`, as an export would. Name the corpus that its line is from."
_NO_NAME = "No annotator is named. Fill in a column called `annotator`, or name one for the file."

Whose = tuple[str, str, bool]
"""What there is one standing judgement for: a line's key, an annotator, and whether it is an adjudication."""
FindLine = Callable[[Line], Line]
"""Gives the corpus's own line for a row that has only an id and some text, or raises a `DeoError`."""


class Row(NamedTuple):
    """A checked row. Unless it `states_note`, the note that is stored stays."""

    judgement: LineJudgement
    states_note: bool


class Outcome(NamedTuple):
    """What a row does, and what stood before it."""

    judgement: LineJudgement
    change: str
    before: str = ""
    is_recorded: bool = False


@dataclass(frozen=True)
class LineImport:
    """A file's judgements of lines, all checked and none recorded yet. `notices` say what was not read.

    The file's `accented` words show whether its `encoding` is right.
    """

    store: LineLabels
    rows: Sequence[Row]
    notices: Sequence[str]
    encoding: str
    accented: Sequence[str]

    def preview(self, progress: Progress = silent) -> pd.DataFrame:
        """What `apply` would do: each judgement, its `change`, and what stood `before`."""
        with self.store.database.read() as db:
            return _table(self._outcomes(db, progress))

    def apply(self, progress: Progress = silent) -> pd.DataFrame:
        """Record what is new or changed, all or nothing. Returns the table that `preview` would have."""
        with self.store.database.write() as db:
            found = self._outcomes(db, progress)
            for outcome in reported([one for one in found if one.is_recorded], "Saving", progress):
                line_log.append(db, outcome.judgement)
        return _table(found)

    def summary(self, table: pd.DataFrame) -> str:
        """A preview's counts and the notices, in words."""
        counts = table["change"].value_counts()
        told = [NEW, CHANGED, UNCHANGED, *(change for change in (WITHDRAWN, PASSED_OVER) if change in counts)]
        sentence = ", ".join(f"{counts.get(change, 0):,} {change}" for change in told)
        if PASSED_OVER in counts:
            sentence += " as older than another judgement"
        if len(table):
            sentence += f", by {listed(table['annotator'].unique().tolist())}"
        return " ".join([f"{sentence}.", *self.notices])

    def _outcomes(self, db: Transaction, progress: Progress) -> list[Outcome]:
        history: dict[Whose, list[LineJudgement]] = {}
        for step in line_log.steps(db, line={row.judgement.line.key for row in self.rows}).values():
            history.setdefault(_whose(step), []).append(step)

        newest: dict[Whose, Row] = {}
        for row in self.rows:
            earlier = newest.get(_whose(row.judgement))
            if not earlier or not is_older(row.judgement.time, earlier.judgement.time):
                newest[_whose(row.judgement)] = row

        outcomes = []
        for row in reported(self.rows, "Comparing", progress):
            whose = _whose(row.judgement)
            is_newest = newest[whose] is row
            outcomes.append(_outcome(row, history.get(whose, [])) if is_newest else Outcome(row.judgement, PASSED_OVER))
        return outcomes


def _outcome(row: Row, history: list[LineJudgement]) -> Outcome:
    """What a row does, given the steps that its annotator has taken on its line."""
    made = row.judgement
    if not history:
        return Outcome(made, UNCHANGED) if made.is_withdrawal else Outcome(made, NEW, is_recorded=True)
    *earlier, last = history
    before = "" if last.is_withdrawal else str(last.reading)
    made = replace(made, note=made.note if row.states_note else last.note)
    made = replace(made, seed=last.seed if made.seed is None else made.seed)

    is_newer = made.time > last.time
    if _says_the_same(made, last):
        # A newer time is recorded, so that a row from between the two times cannot replace the judgement later.
        return Outcome(made, UNCHANGED, before, is_recorded=is_newer)
    # A row that ties with the last step may be an unedited export of an earlier one, from the same minute.
    is_old_export = any(_says_the_same(made, step) and is_same_time(made.time, step.time) for step in earlier)
    if is_older(made.time, last.time) or (is_old_export and not is_newer and not last.imported):
        return Outcome(made, PASSED_OVER, before)

    change = WITHDRAWN if made.is_withdrawal else CHANGED if before else NEW
    return Outcome(replace(made, time=made.time and max(made.time, last.time)), change, before, is_recorded=True)


def _says_the_same(made: LineJudgement, stored: LineJudgement) -> bool:
    return (made.reading.folded(), made.note) == (stored.reading.folded(), stored.note)


def _whose(one: LineJudgement) -> Whose:
    return one.line.key, one.annotator, one.adjudication


def _table(outcomes: list[Outcome]) -> pd.DataFrame:
    table = table_of(one.judgement for one in outcomes)
    table.insert(0, "change", pd.Series([one.change for one in outcomes], dtype="str"))
    table.insert(5, "before", pd.Series([one.before for one in outcomes], dtype="str"))
    return table


def read_lines(
    store: LineLabels,
    source: Source,
    annotator: str | None = "",
    find_line: FindLine | None = None,
    *,
    encoding: str | None = None,
    progress: Progress = silent,
) -> LineImport:
    """Check an export, a history, or a table of tokens in which the checked rows have a name as their `source`."""
    tables = read_source(source, REQUIRED, encoding)
    reader = _RowReader(store, annotator or "", find_line)
    rows, skipped = [], 0
    for table in tables:
        is_judged = table["environment"].str.strip() != ""
        if "undoes" in table and "step" in table:
            table = table[is_judged & ~table["step"].isin(table["undoes"])]
        else:
            if "source" in table and not annotator:
                is_named = table["annotator"] != "" if "annotator" in table else False
                is_judged &= is_named | (table["source"].str.lower() != _GUESS)
            skipped += int((~is_judged).sum())
            table = table[is_judged]
        rows += reader.rows(table, progress)

    notices = left_out(tables, _KNOWN)
    if skipped:
        notices.append(f"Rows skipped for having no environment, or “{_GUESS}” as their source: {skipped:,}.")
    return LineImport(store, rows, notices, tables[0].attrs["encoding"], tables[0].attrs["accented"])


class _RowReader:
    """Checks rows. `annotator` serves where a row names none."""

    def __init__(self, store: LineLabels, annotator: str, find_line: FindLine | None) -> None:
        self._store, self._annotator, self._find_line = store, annotator, find_line
        self._stored = {line.key: line for line in store.lines()}
        self._language = cache(store.labels.language)
        self._spellings: dict[str, str] = {}

    def rows(self, table: pd.DataFrame, progress: Progress) -> list[Row]:
        day_first = has_day_first(set(table.get("time", ())), self._stored_minutes)
        rows = []
        for number, typed in zip(table.index, reported(table.to_dict("records"), "Checking", progress), strict=True):
            try:
                rows.append(self._row({str(name): cell for name, cell in typed.items()}, day_first))
            except DeoError as error:
                raise InputError(table.attrs["name"], str(error), number, setting=error.setting) from error
        return rows

    def _row(self, typed: dict[str, str], day_first: bool | None) -> Row:
        line = self._line(typed)
        made = LineJudgement(
            line,
            self._reading(typed, line),
            self._name(typed),
            note=parse_note(typed.get("note")),
            time=parse_time(typed["time"], day_first) if typed.get("time") else "",
            adjudication=parse_flag(typed.get("adjudication", ""), "adjudication"),
            seed=checked_seed(typed["seed"]) if typed.get("seed") else None,
            imported=True,
        )
        # A row with a time is a whole record. In one without, an empty cell says nothing.
        return Row(made, states_note="note" in typed and bool(made.note or made.time))

    def _line(self, typed: dict[str, str]) -> Line:
        key, language = typed.get("key", ""), self._language(typed.get("language") or "en").code
        if key in self._stored:
            return self._stored[key]
        text = typed.get("left", ""), typed["npi"], typed.get("right", "")
        line = Line(key, typed.get("id", ""), language, *text, parse_flag(typed.get("repeated", ""), "repeated"))
        if key and not ("left" in typed and "right" in typed and line.npi):
            raise DeoError("this line is new here, so it needs its text, in the columns `left`, `npi` and `right`.")
        if key:
            return line
        if not self._find_line:
            raise DeoError(_NO_KEY, setting="corpus")
        return self._find_line(line)

    def _reading(self, typed: dict[str, str], line: Line) -> Reading:
        if typed["environment"].strip().lower() == WITHDRAWN:
            return Reading(WITHDRAWN)
        if "licenser" not in typed:
            raise DeoError("the column `licenser` is missing. Add it, and leave it empty where a token has none.")
        place = typed.get("place") or "0"
        if not place.removeprefix("-").isdecimal() or len(place) > 4:
            raise DeoError(f"{place[:40]!r} is no place. Write -1 for the nearest such word before the NPI.")
        reading = Reading(typed["environment"], typed["licenser"], int(place))
        return Words(line, self._language(line.language)).checked(reading, may_be_part="place" in typed)

    def _name(self, typed: dict[str, str]) -> str:
        """A name as the workspace spells it, or else as the file first does."""
        source = typed.get("source", "")
        name = typed.get("annotator") or self._annotator or (source if source.lower() != _GUESS else "")
        if not name:
            raise DeoError(_NO_NAME, setting="annotator")
        if name_key(name) not in self._spellings:
            check_writable(parse_name(name))
            self._spellings[name_key(name)] = self._store.labels.name(name)
        return self._spellings[name_key(name)]

    def _stored_minutes(self) -> set[str]:
        return set(map(minute_of, self._store.history()["time"]))
