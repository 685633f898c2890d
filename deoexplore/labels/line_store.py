"""Giving and taking back judgements of lines, and reading what stands. Nothing here needs a corpus."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.io.wording import listed
from deoexplore.labels import line_log
from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.judgements import WITHDRAWN, parse_name, parse_note
from deoexplore.labels.line_judgements import Line, LineJudgement, Reading, Words
from deoexplore.labels.names import spelled
from deoexplore.labels.store import Labels

COLUMNS = [
    *("id", "left", "npi", "right", "environment", "licenser", "place", "annotator", "note", "time", "adjudication"),
    *("seed", "language", "key", "repeated"),
]
"""The columns of an export."""
_TYPES = dict.fromkeys(COLUMNS, "str") | {"place": "int64", "seed": "Int64", "adjudication": "bool", "repeated": "bool"}


class LineLabels:
    """Judgements of lines. Like those of words, they belong to the workspace, and each is on disk once it is made."""

    def __init__(self, labels: Labels) -> None:
        self.labels, self.database = labels, labels.database

    def words(self, line: Line) -> Words:
        """A line, cut into words as its language cuts them."""
        return Words(line, self.labels.language(line.language))

    def add(self, made: LineJudgement, note: str | None = None) -> LineJudgement | None:
        """Record a checked judgement in place of the annotator's earlier one, whose note stays unless one is given.

        Returns None, and records nothing, if the judgement's token was seen before.
        """
        with self.database.write() as db:
            whose = {"annotator": spelled(db, parse_name(made.annotator)), "adjudication": made.adjudication}
            for earlier in line_log.last_steps(db, line_log.LATEST, line=made.line.key, **whose):
                made = replace(made, note=earlier.note, seed=earlier.seed if made.seed is None else made.seed)
            return line_log.append(db, made if note is None else replace(made, note=parse_note(note)))

    def withdraw(self, judgement: LineJudgement) -> None:
        """Take a judgement away. No earlier one takes its place."""
        gone = LineJudgement(judgement.line, Reading(WITHDRAWN), judgement.annotator)
        with self.database.write() as db:
            line_log.append(db, replace(gone, adjudication=judgement.adjudication))

    def undo(self, annotator: str, *, of: str | None = None) -> LineJudgement | None:
        """Take back an annotator's last step, or the one with the token `of`, and return it; None if there is none."""
        with self.database.write() as db:
            return line_log.undo_last(db, annotator=spelled(db, parse_name(annotator)), token=of)

    def judged_lines(self) -> list[Line]:
        """Every line that was ever judged, in the order of their first judgements."""
        with self.database.read() as db:
            return line_log.judged_lines(db)

    def last_steps(self, frozen: str | None = None) -> list[LineJudgement]:
        """Each annotator's last judgement or withdrawal of each line: now, or when a gold list was frozen."""
        until = self._step_at(frozen) if frozen else line_log.LATEST
        with self.database.read() as db:
            return line_log.last_steps(db, until)

    def _step_at(self, frozen: str) -> int:
        """A version that was frozen before lines could be judged has no row."""
        version = FrozenGold(self.labels)[frozen].version
        with self.database.read() as db:
            row = db.execute("SELECT step FROM frozen_lines WHERE version = ?", [version]).fetchone()
        return int(row[0]) if row else 0

    def export(self, annotators: str | Collection[str] = ()) -> pd.DataFrame:
        """The standing judgements and adjudications of everyone, or of those named, oldest first."""
        standing = [one for one in self.last_steps() if not one.is_withdrawal]
        names = self.checked_names(annotators, {one.annotator for one in standing})
        return table_of(one for one in standing if not names or one.annotator in names)

    def checked_names(self, annotators: str | Collection[str], known: Collection[str]) -> frozenset[str]:
        """Some names as the workspace spells them. One that has judged no line is likely mistyped, and is refused."""
        names = self.labels.names(annotators)
        if unknown := names.difference(known):
            raise DeoError(f"{min(unknown)} has judged no such line. Those who have: {listed(sorted(known))}.")
        return names

    def history(self) -> pd.DataFrame:
        """The whole log, in order. An undo has no environment, and the `step` that it `undoes`."""
        columns = ["step", *COLUMNS, "undoes"]
        selected = ", ".join(f'"{name}"' for name in columns)
        with self.database.read() as db:
            rows = db.execute(f"SELECT {selected} FROM line_judgements JOIN lines ON key = line ORDER BY step")
            return pd.DataFrame(rows.fetchall(), columns=columns).astype(_TYPES | {"undoes": "Int64"})

    def revision(self) -> line_log.Revision:
        """A value that changes whenever any judgement of a line does: a key for caches."""
        with self.database.read() as db:
            return line_log.revision(db)


def table_of(judgements: Iterable[LineJudgement]) -> pd.DataFrame:
    """Some judgements in the columns of an export."""
    rows = []
    for one in judgements:
        who = {name: getattr(one, name) for name in ("annotator", "note", "time", "adjudication", "seed")}
        rows.append(one.line._asdict() | one.reading._asdict() | who)
    return pd.DataFrame(rows, columns=COLUMNS).astype(_TYPES)
