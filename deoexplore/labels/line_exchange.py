"""Importing judgements of lines. A file is checked whole, and who wins is decided as it is for words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database as Transaction

from deoexplore.io.wording import listed
from deoexplore.labels import line_log
from deoexplore.labels.judgements import WITHDRAWN
from deoexplore.labels.line_judgements import LineJudgement, Reading
from deoexplore.labels.line_store import LineLabels, table_of
from deoexplore.labels.merging import CHANGED, NEW, PASSED_OVER, UNCHANGED
from deoexplore.labels.rows import reported
from deoexplore.labels.times import is_older, is_same_time
from deoexplore.progress import Progress, silent

Whose = tuple[str, str, bool]
"""What there is one standing judgement for: a line's key, an annotator, and whether it is an adjudication."""


class Row(NamedTuple):
    """A checked row. Unless it `states_note`, the note that is stored stays."""

    judgement: LineJudgement
    states_note: bool
    repeats_verdict: bool = False
    """Whether it is from a table of tokens, and only says what is or was counted."""
    may_be_printed: bool = False
    """Whether it has its name from the `source` of a table of tokens, where that may have been printed long ago."""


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
        keys = {row.judgement.line.key for row in self.rows}
        steps, undone = line_log.steps(db, line=keys), line_log.undone(db, line=keys)
        history: dict[Whose, list[LineJudgement]] = defaultdict(list)
        taken_back: dict[Whose, list[LineJudgement]] = defaultdict(list)  # Only since the last step that stands.
        for number, step in sorted((steps | undone).items()):
            if number in undone:
                taken_back[_whose(step)].append(step)
            else:
                history[_whose(step)].append(step)
                taken_back[_whose(step)].clear()

        newest: dict[Whose, Row] = {}
        for row in self.rows:
            earlier = newest.get(_whose(row.judgement))
            if not earlier or not is_older(row.judgement.time, earlier.judgement.time):
                newest[_whose(row.judgement)] = row

        outcomes = []
        for row in reported(self.rows, "Comparing", progress):
            whose = _whose(row.judgement)
            if newest[whose] is not row:
                outcomes.append(Outcome(row.judgement, PASSED_OVER))
                continue
            outcome = _outcome(row, history[whose])
            if outcome.change != UNCHANGED and _is_given_up(row, history[whose], taken_back[whose]):
                outcome = Outcome(row.judgement, PASSED_OVER, outcome.before)
            outcomes.append(outcome)
        return outcomes


def _outcome(row: Row, history: list[LineJudgement]) -> Outcome:
    """What a row does, given the steps that its annotator has taken on its line."""
    made = row.judgement
    if row.repeats_verdict:
        return Outcome(made, UNCHANGED, str(made.reading))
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


def _is_given_up(row: Row, history: list[LineJudgement], taken_back: list[LineJudgement]) -> bool:
    """Whether a row repeats a step that its annotator has undone or, in a table of tokens, has since replaced.

    Such a table has no times. But someone whose last step came from a sheet may well be changing back in that sheet.
    """
    made = row.judgement
    if made.time:
        return any(_says_the_same(made, step) and is_same_time(made.time, step.time) for step in taken_back)
    replaced = history[:-1] if history and not history[-1].imported else []
    return row.may_be_printed and any(is_printed_as(step, made.reading) for step in [*replaced, *taken_back])


def is_printed_as(step: LineJudgement, printed: Reading) -> bool:
    """Whether a table of tokens would show this reading for a judgement. It does not show the licenser's place."""
    return step.reading.folded()[:2] == printed.folded()[:2]


def _says_the_same(made: LineJudgement, stored: LineJudgement) -> bool:
    return (made.reading.folded(), made.note) == (stored.reading.folded(), stored.note)


def _whose(one: LineJudgement) -> Whose:
    return one.line.key, one.annotator, one.adjudication


def _table(outcomes: list[Outcome]) -> pd.DataFrame:
    table = table_of(one.judgement for one in outcomes)
    table.insert(0, "change", pd.Series([one.change for one in outcomes], dtype="str"))
    table.insert(5, "before", pd.Series([one.before for one in outcomes], dtype="str"))
    return table
