"""Concordance lines: occurrences of a keyword, with the text around them and other words marked in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from deoexplore.corpus.index import MOST_THREADS, Corpus
from deoexplore.corpus.shards import Spans
from deoexplore.errors import DeoError
from deoexplore.work.workers import workers

Marked = list[tuple[str, tuple[str, ...]]]
"""Stretches of text, each with the names of the marks on it."""

WIDTH = 12
PASSAGE = 70


class Line(NamedTuple):
    document: str
    left: Marked
    match: Marked
    right: Marked
    passage: Marked


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines are positions until they are shown, so millions of them cost little."""

    corpus: Corpus
    starts: np.ndarray
    stops: np.ndarray
    marks: Mapping[str, Spans] = field(default_factory=dict)
    """Other words to mark, such as `npi`. An empty span marks nothing."""
    notes: Mapping[str, np.ndarray] = field(default_factory=dict)
    """Further columns, such as `credited`."""

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | np.ndarray) -> Self:
        marks = {name: (starts[rows], stops[rows]) for name, (starts, stops) in self.marks.items()}
        notes = {name: values[rows] for name, values in self.notes.items()}
        return replace(self, starts=self.starts[rows], stops=self.stops[rows], marks=marks, notes=notes)

    def sorted(self, order: str, seed: int = 0) -> Self:
        """The same lines in another order.

        Args:
            order: `corpus`, `match` or `shuffled`; or by the two words to the `left` or to the `right`.
            seed: The same seed gives the same shuffle.

        Example:
            run.lines("deny").sorted("right").table()
        """
        if order == "shuffled":
            return self[np.random.default_rng(seed).permutation(len(self))]
        if order == "corpus":
            return self[np.argsort(self.starts, kind="stable")]
        if order == "match":
            matches = self.corpus.text(self.starts, self.stops).str.lower()
            return self[matches.argsort(kind="stable").to_numpy()]
        if order == "left":
            far, near = self.corpus.window(self.starts, 2, 0)[:, :2].T
        elif order == "right":
            near, far = self.corpus.window(self.stops - 1, 0, 2)[:, 1:].T
        else:
            raise DeoError(f"Lines can be sorted by corpus, match, left, right or shuffled, not by {order!r}.")
        places = self.corpus.forms.alphabetical[self.corpus.forms.of].astype(np.int64)
        return self[np.argsort(places[near] * len(places) + places[far], kind="stable")]

    def table(self) -> pd.DataFrame:
        """The columns `document`, `left`, `match` and `right`, then any notes.

        Example:
            run.lines("deny").table()
        """
        before, after = self._reach(WIDTH)
        text = self.corpus.text
        return pd.DataFrame(
            {
                "document": self.documents(),
                "left": text(before, self.starts),
                "match": text(self.starts, self.stops),
                "right": text(self.stops, after),
                **self.notes,
            }
        )

    def tables(self, rows: int = 50_000) -> Iterator[pd.DataFrame]:
        """The table in parts, at least one, so that millions of lines can be written in little memory.

        The next parts are made on the other cores while one is being used.
        """
        parts = ((self[first : first + rows],) for first in range(0, max(len(self), 1), rows))
        with workers(most=MOST_THREADS) as pool:
            yield from pool.map(type(self).table, parts)

    def documents(self) -> pd.Index:
        return self.corpus.document_names[self.corpus.document_of(self.starts)]

    def __iter__(self) -> Iterator[Line]:
        """Each line cut up for display. The keyword has the mark `match`."""
        before, after = self._reach(WIDTH)
        first, last = self._reach(PASSAGE)
        for row, document in enumerate(self.documents()):
            at = np.arange(first[row], last[row])
            texts = self.corpus.vocabulary.spaced.take(self.corpus.column_at("tokens", at)).to_pylist()
            spans = {"match": (self.starts, self.stops), **self.marks}
            bounds = [(name, int(starts[row]), int(stops[row])) for name, (starts, stops) in spans.items()]
            names = [tuple(name for name, start, stop in bounds if start <= p < stop) for p in at.tolist()]
            tokens = list(zip(texts, names, strict=True))
            a, b, c, d = (edge[row] - first[row] for edge in (before, self.starts, self.stops, after))
            yield Line(document, _join(tokens[a:b]), _join(tokens[b:c]), _join(tokens[c:d]), _join(tokens))

    def _reach(self, width: int) -> Spans:
        """From `width` tokens before the keyword to as many after, and past every mark, within the document."""
        starts, stops = self.starts - width, self.stops + width
        for begin, end in self.marks.values():
            starts = np.where(begin < end, np.minimum(starts, begin - width // 4), starts)
            stops = np.where(begin < end, np.maximum(stops, end + width // 4), stops)
        documents, edges = self.corpus.document_of(self.starts), self.corpus.document_starts
        return np.maximum(starts, edges[documents]), np.minimum(stops, edges[documents + 1])


def _join(tokens: Marked) -> Marked:
    return [("".join(text for text, _ in run), names) for names, run in groupby(tokens, key=lambda token: token[1])]


def concordance(corpus: Corpus, word: str, unit: str = "form") -> Lines:
    """Every occurrence of a word or phrase."""
    return Lines(corpus, *corpus.find_phrases([word], unit))
