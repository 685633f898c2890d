"""Judgements and gold lists from users' files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from typing import TypeVar

import pandas as pd
from dateutil import parser as dates
from sqlite_utils import Database as Transaction

from deoexplore.errors import DeoError, InputError
from deoexplore.labels.database import now, stamp
from deoexplore.labels.gold import FILE, Gold, Use
from deoexplore.labels.judgements import (
    COLUMNS,
    DISPUTED,
    PUBLISHED,
    Judgement,
    check_writable,
    judgement,
    parse_label,
    parse_use,
    published,
)
from deoexplore.labels.log import append
from deoexplore.labels.names import register
from deoexplore.labels.store import Labels
from deoexplore.language.definition import Language, load_language
from deoexplore.progress import Progress, silent
from deoexplore.tables import UserFile, read_table

NEW, CHANGED, UNCHANGED = "new", "changed", "unchanged"
REQUIRED = ["word", "label"]
_BATCH = 2000
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Import:
    """A file's judgements, all checked and none recorded yet.

    `blank` counts the rows that had no label. The file's `accented` words show whether its `encoding` is right.
    """

    labels: Labels
    judgements: list[Judgement]
    blank: int
    has_notes: bool
    encoding: str
    accented: Sequence[str]

    def preview(self, progress: Progress = silent) -> pd.DataFrame:
        """Each judgement, with its `change` (new, changed or unchanged) and the label that stood `before`."""
        with self.labels.database.read() as db:
            return _table(self._compare(db, progress))

    def apply(self, progress: Progress = silent) -> pd.DataFrame:
        """Record what is new or changed, all or nothing. Returns the table that `preview` would have."""
        time = now()
        with self.labels.database.write() as db:
            compared = self._compare(db, progress)
            rows = _reported(compared, "Saving", progress)
            for one, how, _ in rows:
                if how != UNCHANGED:
                    append(db, replace(one, annotator=register(db, one.annotator), time=one.time or time))
        return _table(compared)

    def summary(self, table: pd.DataFrame) -> str:
        """A preview's counts, in words."""
        counts = ", ".join(f"{(table['change'] == how).sum():,} {how}" for how in (NEW, CHANGED, UNCHANGED))
        skipped = f" Rows skipped for having no label: {self.blank:,}." if self.blank else ""
        names = table["annotator"].unique().tolist()
        who = f", by {', '.join(names[:5])}{' and others' * (len(names) > 5)}" if names else ""
        return f"{counts}{who}.{skipped}"

    def _compare(self, db: Transaction, progress: Progress) -> list[tuple[Judgement, str, str]]:
        query = """SELECT made.label, note FROM standing JOIN judgements AS made USING (id) WHERE
            (standing.language, standing.word, standing.frame, standing.annotator, standing.adjudication)
            = (?, ?, ?, ?, 0)"""
        languages = {one.language for one in self.judgements}
        printed = {_key(one): (one.label, "") for language in languages for one in published(language)}
        compared = []
        for one in _reported(self.judgements, "Comparing", progress):
            label, note = printed.get(_key(one)) or db.conn.execute(query, _key(one)).fetchone() or ("", "")
            if note and not self.has_notes:
                one = replace(one, note=note)
            how = UNCHANGED if (label, note) == (one.label, one.note) else CHANGED if label else NEW
            compared.append((one, how, label))
        return compared


def judgements_in(table: pd.DataFrame, labels: Labels, annotator: str, language: str, progress: Progress) -> Import:
    """Check a table with the columns `word` and `label`. `annotator` and `language` serve where a row has none.

    Rows with no label are skipped. Of rows that judge the same use for the same annotator, the last stands.
    """
    languages = cache(labels.language)

    def parse(code: str, word: str, frame: str, label: str, name: str, note: str, time: str) -> Judgement:
        if not (name or annotator):
            raise DeoError(
                "No annotator is named. Fill in a column `annotator`, or name one for the file (--annotator)."
            )
        one = judgement(languages(code or language), word, frame, label, name or annotator, note)
        if one.annotator in PUBLISHED and replace(one, time=PUBLISHED[one.annotator]) in published(one.language):
            return one
        check_writable(one.annotator)
        return replace(one, time=_parse_time(time)) if time else one

    last = {_key(one): one for _, one in _parse_rows(table, parse, progress)}
    blank = int((table["label"] == "").sum())
    return Import(labels, list(last.values()), blank, "note" in table, table.attrs["encoding"], table.attrs["accented"])


def read_gold(source: UserFile, language: Language) -> Gold:
    """Read a gold list as `gold export` writes it. Rows in other languages are passed over."""
    spelled = cache(lambda code: load_language(code).code)

    def parse(code: str, word: str, frame: str, label: str, *_: str) -> Use | None:
        if code and spelled(code) != language.code:
            return None
        return Use(*parse_use(language, word, frame), DISPUTED if label == DISPUTED else parse_label(label), FILE)

    uses: dict[tuple[str, str], Use] = {}
    table = read_table(source, REQUIRED)
    for line, use in _parse_rows(table, parse):
        if use and (first := uses.setdefault((use.word, use.frame), use)) != use:
            problem = f"{use.word!r} is {use.label} here and {first.label} above. A gold list has one label for a use."
            raise InputError(table.attrs["name"], problem, line)
    if not uses:
        raise InputError(table.attrs["name"], f"no row has a label in the corpus's language, {language.code!r}.")
    return Gold(language.code, uses.values())


def _parse_rows(
    table: pd.DataFrame, parse: Callable[..., _Row], progress: Progress = silent
) -> Iterator[tuple[int, _Row]]:
    """Parse each row that has a label, and put any fault down to its line."""
    rows = table[table["label"] != ""].reindex(columns=COLUMNS[:7], fill_value="")
    for line, cells in zip(rows.index, _reported(rows.to_numpy().tolist(), "Checking", progress), strict=True):
        try:
            yield line, parse(*cells)
        except DeoError as error:
            raise InputError(table.attrs["name"], str(error), line) from error


def _reported(rows: Sequence[_Row], step: str, progress: Progress) -> Iterator[_Row]:
    for done in range(0, len(rows), _BATCH):
        progress(step, done / len(rows))
        yield from rows[done : done + _BATCH]


def _parse_time(text: str) -> str:
    """ISO 8601, or what a spreadsheet made of it, provided that the date is whole and can be read only one way."""
    with suppress(ValueError, OverflowError):
        return stamp(datetime.fromisoformat(text))
    with suppress(ValueError, OverflowError):
        moment = dates.parse(text, default=datetime(2000, 1, 1))  # A missing part shows when the defaults differ.
        if moment == dates.parse(text, default=datetime(2004, 3, 3), dayfirst=not text[:4].isdigit()):
            return stamp(moment)
    raise DeoError(f"The time {text[:40]!r} is unclear. Write it as year-month-day (2024-03-01 14:30), or empty it.")


def _key(one: Judgement) -> tuple[str, str, str, str]:
    return one.language, one.word, one.frame, one.annotator


def _table(compared: list[tuple[Judgement, str, str]]) -> pd.DataFrame:
    rows = [(how, j.language, j.word, j.frame, before, j.label, j.annotator, j.note) for j, how, before in compared]
    columns = ["change", "language", "word", "frame", "before", "label", "annotator", "note"]
    return pd.DataFrame(rows, columns=columns, dtype="str")
