"""Batches: lines that are handed to some annotators, who need neither the run nor the corpus to judge them."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.io.wording import listed
from deoexplore.labels import line_log
from deoexplore.labels.judgements import WITHDRAWN, parse_name
from deoexplore.labels.line_judgements import Line, Reading
from deoexplore.labels.line_store import LineLabels
from deoexplore.labels.names import annotator_names, name_key, register
from deoexplore.labels.times import now

MOST_LINES = 5000


class Batch(NamedTuple):
    """A batch. Each of its annotators gets all of its lines. If they are a random sample, it has their `seed`."""

    name: str
    about: str
    seed: int | None
    annotators: tuple[str, ...]
    time: str


class Batches:
    """`ws.lines.batches`. To make one, call `ws.lines.assign`."""

    def __init__(self, store: LineLabels) -> None:
        self.database = store.database

    def add(
        self,
        name: str,
        annotators: str | Collection[str],
        lines: Sequence[tuple[Line, Reading]],
        about: str,
        seed: int | None,
    ) -> Batch:
        """Keep some lines with their guesses, under a new name."""
        name = parse_name(name, "batch")
        if not annotators:
            raise DeoError("A batch needs an annotator. Name at least one.", setting="annotator")
        with self.database.write() as db:
            if db.table("line_batches").count_where("name = ?", [name]):
                raise DeoError(f"There is already a batch called “{name}”. Choose another name.")
            names = sorted({register(db, one) for one in annotator_names(annotators)})
            db.execute("INSERT INTO line_batches VALUES (?, ?, ?, ?, ?)", [name, about, seed, json.dumps(names), now()])
            line_log.keep_lines(db, [line for line, _ in lines])
            rows = [(name, position, line.key, *guess) for position, (line, guess) in enumerate(lines)]
            db.conn.executemany("INSERT INTO line_batch_lines VALUES (?, ?, ?, ?, ?, ?)", rows)
        return self[name]

    def all(self) -> list[Batch]:
        """Every batch, oldest first."""
        with self.database.read() as db:
            rows = db.execute("SELECT name, about, seed, annotators, time FROM line_batches ORDER BY rowid").fetchall()
        return [Batch(name, about, seed, tuple(json.loads(names)), time) for name, about, seed, names, time in rows]

    def of(self, annotator: str) -> list[Batch]:
        """The batches that were handed to someone."""
        return [batch for batch in self.all() if name_key(annotator) in map(name_key, batch.annotators)]

    def __getitem__(self, name: str) -> Batch:
        batches = {batch.name: batch for batch in self.all()}
        if (name := parse_name(name, "batch")) not in batches:
            raise DeoError(f"There is no batch called “{name}”. The batches: {listed(list(batches))}.")
        return batches[name]

    def guesses(self, batch: Batch) -> dict[str, Reading]:
        """The keys of a batch's lines, in order, each with the guess that it was handed out with."""
        query = "SELECT line, environment, licenser, place FROM line_batch_lines WHERE batch = ? ORDER BY position"
        with self.database.read() as db:
            return {key: Reading(*guess) for key, *guess in db.execute(query, [batch.name])}

    def left(self, batch: Batch, annotator: str) -> int:
        """How many of a batch's lines someone has yet to judge."""
        keys, name = self.guesses(batch), next(one for one in batch.annotators if name_key(one) == name_key(annotator))
        with self.database.read() as db:
            latest = line_log.latest_environments(db, annotator=name, adjudication=False)
        return sum(key not in latest or latest[key][1] == WITHDRAWN for key in keys)

    def table(self) -> pd.DataFrame:
        """A row for each `batch` and `annotator`: how many of its `lines` are `left`, and what they are `about`."""
        rows = [
            (batch.name, name, len(self.guesses(batch)), self.left(batch, name), batch.about)
            for batch in self.all()
            for name in batch.annotators
        ]
        return pd.DataFrame(rows, columns=["batch", "annotator", "lines", "left", "about"])

    def remove(self, name: str) -> None:
        """Take a batch out of its annotators' queues. Their judgements stay."""
        batch = self[name]
        with self.database.write() as db:
            db.execute("DELETE FROM line_batches WHERE name = ?", [batch.name])
