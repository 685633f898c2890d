"""Importing judgements: a file is checked whole, its changes can be previewed, and then all are made or none."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import pandas as pd
from sqlite_utils import Database as Transaction

from deoexplore.errors import DeoError
from deoexplore.labels import log
from deoexplore.labels.gold_files import REQUIRED, already_gold, may_be_gold
from deoexplore.labels.judgements import COLUMNS, DISPUTED, WITHDRAWN, Judgement
from deoexplore.labels.merging import CHANGED, IMPORTED, NEW, PASSED_OVER, UNCHANGED, Outcome, outcomes
from deoexplore.labels.names import register
from deoexplore.labels.rows import HISTORY, Key, Row, RowReader, choose, is_history, key_of, reported
from deoexplore.labels.sources import Source, left_out, read_source
from deoexplore.labels.store import Labels
from deoexplore.labels.times import now
from deoexplore.progress import Progress, silent

_FEW = 5
_NOT_GOLD_HERE = (
    "this is a gold list, which does not say who judged. Import an export of the judgements instead, "
    "or name an annotator for the rows that are not gold here yet."
)


@dataclass(frozen=True)
class Import:
    """A file's judgements, all checked and none recorded yet.

    `blank` counts the rows that had no label, and `notices` say what else was not read. The file's `accented` words
    show whether its `encoding` is right.
    """

    labels: Labels
    rows: Sequence[Row]
    passed_over: Sequence[Outcome]
    origin: str
    blank: int
    notices: Sequence[str]
    encoding: str
    accented: Sequence[str]
    lacking: Sequence[Judgement]
    """What an earlier import brought from the file's annotators, and this file no longer has."""

    def preview(self, progress: Progress = silent) -> pd.DataFrame:
        """What `apply` would do: each judgement, its `change`, and the label that stood `before`.

        A change is `new`, `changed`, `unchanged`, `withdrawn` or `passed over`. The last two have a `reason`.

        Args:
            progress: Called with each step and the share that is done.

        Example:
            ws.study.read_labels("labels.csv").preview()
        """
        with self.labels.database.read() as db:
            return self._table(self._outcomes(db, progress))

    def apply(self, progress: Progress = silent) -> pd.DataFrame:
        """Record what is new or changed, all or nothing. Returns the table that `preview` would have.

        Args:
            progress: Called with each step and the share that is done.

        Example:
            ws.study.read_labels("labels.csv").apply()
        """
        time = now()
        with self.labels.database.write() as db:
            found = self._outcomes(db, progress)
            registered = cache(partial(register, db))
            for outcome in reported([one for one in found if one.is_recorded], "Saving", progress):
                made = outcome.judgement
                made = replace(made, annotator=registered(made.annotator), time=made.time or time)
                log.append(db, made, outcome.withdraws)
        return self._table(found)

    def summary(self, table: pd.DataFrame) -> str:
        """The counts in the `table` of a preview, and the notices, in words.

        Example:
            checked = ws.study.read_labels("labels.csv")
            print(checked.summary(checked.preview()))
        """
        counts = table["change"].value_counts()
        told = [NEW, CHANGED, UNCHANGED, *(change for change in (WITHDRAWN, PASSED_OVER) if change in counts)]
        sentence = ", ".join(f"{counts.get(change, 0):,} {change}" for change in told)
        if names := [name for name in table["annotator"].unique() if name]:
            sentence += f", by {_some(names)}"

        sentences = [f"{sentence}."]
        older = table[(table["change"] == PASSED_OVER) & (table["time"] != "")]
        if len(older):
            sentences.append(f"Passed over, as older than another judgement: {_some(older['word'].unique())}.")
        withdrawn = set(table.loc[table["change"] == WITHDRAWN, list(Key._fields)].itertuples(index=False))
        if staying := [f"{one.use} ({one.annotator})" for one in self.lacking if key_of(one) not in withdrawn]:
            sentences.append(
                f"These were imported earlier and still stand, although this file lacks them: {_some(staying)}. "
                "If they have been taken back, withdraw them here too."
            )
        if self.blank:
            sentences.append(f"Rows skipped for having no label: {self.blank:,}.")
        return " ".join([*sentences, *self.notices])

    def _outcomes(self, db: Transaction, progress: Progress) -> list[Outcome]:
        return list(outcomes(db, self.rows, self.origin, progress))

    def _table(self, found: list[Outcome]) -> pd.DataFrame:
        shown = []
        for outcome in [*found, *self.passed_over]:
            shown.append(outcome)
            for old in outcome.withdraws:
                reason = f"the row for {outcome.judgement.use} takes its place"
                shown.append(Outcome(replace(old, label=""), WITHDRAWN, old.label, reason))

        table = pd.DataFrame({name: [getattr(one.judgement, name) for one in shown] for name in COLUMNS})
        table.insert(0, "change", [one.change for one in shown])
        table.insert(4, "before", [one.before for one in shown])
        table["reason"] = [one.reason for one in shown]
        return table.astype(dict.fromkeys(table, "str") | {"adjudication": "bool"})


def read_labels(
    labels: Labels,
    source: Source,
    annotator: str | None = "",
    language: str = "en",
    *,
    encoding: str | None = None,
    progress: Progress = silent,
    origin: str = IMPORTED,
    expected: Collection[str] = (),
    check: Callable[[Judgement], None] | None = None,
) -> Import:
    """Check a table with the columns `word` and `label`.

    Args:
        source: A path, an upload or a data frame.
        annotator, language: These serve where a row has none.
        origin: What is recorded as each judgement's `run`. Rows of an origin other than the default replace all that
            the annotator said of the word in an earlier import of that origin.
        expected: Further columns that are not worth a notice.
        check: Raises a `DeoError` for a judgement that does not belong in the file.
    """
    tables = read_source(source, REQUIRED, encoding, language)
    known = [*COLUMNS, *expected, *(HISTORY if any(map(is_history, tables)) else ())]
    notices = left_out(tables, known)

    reader = RowReader(labels, annotator or "", language)
    rows: list[Row] = []
    in_gold: list[Row] = []
    for table in tables:
        undisputed = table[table["label"] != DISPUTED] if may_be_gold(table) else table
        read = reader.rows(undisputed, progress)
        known_already = already_gold(read, labels)
        for row in read:
            (in_gold if row in known_already else rows).append(row)
    if in_gold:
        notices.append(
            f"This is a gold list, not one person's judgements, so the {len(in_gold):,} rows that repeat a paper or "
            "the workspace's gold are passed over. To import them as someone's own, add a column `annotator`."
        )
    _check(rows, check, is_gold_list=bool(in_gold))

    chosen = choose(rows, tables, known)
    if chosen.repeated:
        lines = _some([str(row.line) for row in chosen.repeated])
        notices.append(f"Rows replaced by a later row for the same use: {len(chosen.repeated):,} (line {lines}).")
    passed_over = [
        *(Outcome(row.judgement, PASSED_OVER, reason="the file has a newer row") for row in chosen.older),
        *(Outcome(replace(row.judgement, annotator=""), PASSED_OVER, reason="it is gold already") for row in in_gold),
    ]
    blank = sum(int((table["label"].str.strip() == "").sum()) for table in tables if not is_history(table))
    about = tables[0].attrs
    lacking = _lacking(labels, chosen.standing)
    return Import(
        labels, chosen.standing, passed_over, origin, blank, notices, about["encoding"], about["accented"], lacking
    )


def _lacking(labels: Labels, rows: Sequence[Row]) -> list[Judgement]:
    """An export does not list what was withdrawn, so all that shows of a withdrawal is that a row is gone."""
    in_file = {key_of(row.judgement) for row in rows}
    exported = {(row.judgement.language, row.judgement.annotator) for row in rows if row.judgement.time}
    with labels.database.read() as db:
        theirs = log.standing(db, annotator={annotator for _, annotator in exported})
    imported = (one for one in theirs if one.run == IMPORTED and (one.language, one.annotator) in exported)
    return [one for one in imported if key_of(one) not in in_file]


def _check(rows: list[Row], check: Callable[[Judgement], None] | None, is_gold_list: bool) -> None:
    for row in rows:
        if not row.judgement.annotator:
            raise row.fault(_NOT_GOLD_HERE if is_gold_list else _nobody_named(row.table), setting="annotator")
        try:
            if check:
                check(row.judgement)
        except DeoError as error:
            raise row.fault(str(error)) from error


def _nobody_named(table: pd.DataFrame) -> str:
    columns = ", ".join(table.columns)
    return (
        f"No annotator is named. The columns are {columns}. Fill in one called `annotator`, or name one for the file."
    )


def _some(items: Collection[str]) -> str:
    """The first few, with a word about the rest."""
    first = ", ".join(list(items)[:_FEW])
    return f"{first} and others" if len(items) > _FEW else first
