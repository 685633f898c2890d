"""Reading and checking a table of judged lines."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Protocol

import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.labels import line_log
from deoexplore.labels.judgements import WITHDRAWN, check_writable, parse_name, parse_note
from deoexplore.labels.line_exchange import LineImport, Row, is_printed_as
from deoexplore.labels.line_judgements import Line, LineJudgement, Reading, Words, checked_seed
from deoexplore.labels.line_store import COLUMNS, LineLabels
from deoexplore.labels.names import name_key
from deoexplore.labels.rows import reported, steps_in_order
from deoexplore.labels.sources import Source, left_out, parse_flag, read_source
from deoexplore.labels.times import has_day_first, minute_of, parse_time
from deoexplore.progress import Progress, silent

REQUIRED = ["npi", "environment"]
_KNOWN = [*COLUMNS, "document", "source", "step", "undoes"]
_GUESS = "guess"
_NO_KEY = "this row has no `key`, as an export would. Name the corpus that its line is from."
_KEEP_TEXT = "Keep the columns `id`, `left`, `npi` and `right` as they were, and check that it is the right corpus."
_NO_NAME = "No annotator is named. Fill in a column called `annotator`, or name one for the file."
_SEVERAL_NAMES = (
    "this row's source names several annotators, and it is not what they have said here. "
    "Put your own name there, or in a column `annotator`. To move their judgements, import an export of them."
)


class TokenTable(Protocol):
    """What is needed of a corpus to read a table of its tokens, whose rows have no keys."""

    def lines_of_rows(self, rows: Sequence[Line]) -> dict[Line, Line]:
        """The corpus's own line for each row that it has. A row has only an id and some text."""

    def shown_places(self, rows: Mapping[Line, Reading]) -> dict[Line, int]:
        """The place of each row's licenser, if that is still the one that its token has."""

    def counted(self, line: Line) -> tuple[Reading, list[str]] | None:
        """The verdict on a line, and who gave it."""


def read_lines(
    store: LineLabels,
    source: Source,
    annotator: str | None = "",
    corpus: TokenTable | None = None,
    *,
    encoding: str | None = None,
    progress: Progress = silent,
) -> LineImport:
    """Check an export, a history, or a table of tokens in which the checked rows have a name as their `source`."""
    tables = read_source(source, REQUIRED, encoding)
    reader = _RowReader(store, annotator or "", corpus)
    rows, skipped = [], 0
    for table in tables:
        is_judged = table["environment"].str.strip() != ""
        if "undoes" in table and "step" in table:
            table = steps_in_order(table[is_judged], "step", table["undoes"])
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
    """Checks rows. `annotator` serves where that column is empty, and then `source` does."""

    def __init__(self, store: LineLabels, annotator: str, corpus: TokenTable | None) -> None:
        self._store, self._annotator, self._corpus = store, annotator, corpus
        with store.database.read() as db:
            self._stored = {line.key: line for line in line_log.lines(db)}
            self._known_names = {row["name"] for row in db.table("annotators").rows}
            ever_taken = line_log.steps(db) | line_log.undone(db) if corpus else {}
        self._steps: dict[str, list[LineJudgement]] = defaultdict(list)
        for _, step in sorted(ever_taken.items()):
            self._steps[step.line.key].append(step)
        self._language = cache(store.labels.language)
        self._in_corpus: dict[Line, Line] = {}
        self._places: dict[Line, int] = {}
        self._spellings: dict[str, str] = {}

    def rows(self, table: pd.DataFrame, progress: Progress) -> list[Row]:
        day_first = has_day_first(set(table.get("time", ())), self._stored_minutes)
        records = [{str(name): cell for name, cell in record.items()} for record in table.to_dict("records")]
        if self._corpus:
            self._in_corpus = self._corpus.lines_of_rows([_text_of(cells) for cells in records if not cells.get("key")])
            unplaced = self._without_places(records)
            self._places = self._corpus.shown_places(unplaced) if unplaced else {}
        rows = []
        for number, cells in zip(table.index, reported(records, "Checking", progress), strict=True):
            try:
                row = self._row(cells, self._line(cells), day_first)
                is_named_by_source = self._corpus and not (self._annotator or cells.get("annotator"))
                rows.append(self._as_printed(row, cells) if is_named_by_source else row)
            except DeoError as error:
                raise InputError(table.attrs["name"], str(error), number, setting=error.setting) from error
        return rows

    def _without_places(self, records: list[dict[str, str]]) -> dict[Line, Reading]:
        """The rows of a table of tokens that do not say which occurrence of their licenser is meant."""
        return {
            _text_of(cells): Reading(cells["environment"], cells["licenser"])
            for cells in records
            if cells.get("licenser") and not cells.get("place") and _text_of(cells) in self._in_corpus
        }

    def _as_printed(self, row: Row, typed: dict[str, str]) -> Row:
        """A row of a table of tokens. Its source may be an adjudicator or several names, and may be out of date."""
        assert self._corpus
        made, source = row.judgement, typed["source"]
        printed = Reading(typed["environment"], typed.get("licenser", ""))
        verdict = self._corpus.counted(made.line)
        if verdict and source == ", ".join(verdict[1]) and printed[:2] == verdict[0][:2]:
            return row._replace(repeats_verdict=True)

        steps = self._steps[made.line.key]
        if ", " in source and made.annotator not in self._known_names:
            theirs = [step for step in steps if step.annotator in source.split(", ")]
            # Annotators who agreed on the environment alone are printed with no licenser.
            environments = [replace(step, reading=Reading(step.reading.environment)) for step in theirs]
            if not any(is_printed_as(step, printed) for step in [*theirs, *environments]):
                raise DeoError(_SEVERAL_NAMES)
            return row._replace(repeats_verdict=True)

        own = [step for step in steps if step.annotator == made.annotator]
        if own and not typed.get("adjudication"):
            made = replace(made, adjudication=own[-1].adjudication)
        return row._replace(judgement=made, may_be_printed=True)

    def _row(self, typed: dict[str, str], line: Line, day_first: bool | None) -> Row:
        made = LineJudgement(
            line,
            self._reading(typed, line),
            self._name(typed),
            note=parse_note(typed.get("note")),
            time=parse_time(typed["time"], day_first) if typed.get("time") else "",
            adjudication=parse_flag(typed.get("adjudication", ""), "adjudication"),
            seed=checked_seed(_whole(typed["seed"])) if typed.get("seed") else None,
            imported=True,
        )
        # A row with a time is a whole record. In one without, an empty cell says nothing.
        return Row(made, states_note="note" in typed and bool(made.note or made.time))

    def _line(self, typed: dict[str, str]) -> Line:
        key, text = typed.get("key", ""), _text_of(typed)
        if key in self._stored:
            return self._stored[key]
        if not key and not self._corpus:
            raise DeoError(_NO_KEY, setting="corpus")
        if not key and text not in self._in_corpus:
            raise DeoError(f"the corpus does not have the line {text.id[:80]!r} with this text. {_KEEP_TEXT}")
        if not key:
            return self._in_corpus[text]
        if not ("left" in typed and "right" in typed and text.npi):
            raise DeoError("this line is new here, so it needs its text, in the columns `left`, `npi` and `right`.")
        language = self._language(typed.get("language") or "en").code
        return text._replace(key=key, language=language, repeated=parse_flag(typed.get("repeated", ""), "repeated"))

    def _reading(self, typed: dict[str, str], line: Line) -> Reading:
        if typed["environment"].strip().lower() == WITHDRAWN:
            return Reading(WITHDRAWN)
        if "licenser" not in typed:
            raise DeoError("the column `licenser` is missing. Add it, and leave it empty where a token has none.")
        place = _whole(typed.get("place") or "0")
        if not place.removeprefix("-").isdecimal() or len(place) > 4:
            raise DeoError(f"{place[:40]!r} is no place. Write -1 for the nearest such word before the NPI.")
        reading = Reading(typed["environment"], typed["licenser"], int(place) or self._places.get(_text_of(typed), 0))
        return Words(line, self._language(line.language)).checked(reading)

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


def _text_of(typed: dict[str, str]) -> Line:
    """A row's id and text, as a line that has no key yet."""
    return Line("", typed.get("id", ""), "", typed.get("left", ""), typed["npi"], typed.get("right", ""))


def _whole(cell: str) -> str:
    """A whole number without the point that it gets in a column with empty cells."""
    return re.sub(r"[.,]0+$", "", cell)
