"""The evidence for one candidate, as concordance lines."""

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines, Spans
from deoexplore.corpus.index import Corpus
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.phrases import PhraseUnits, spans_of
from deoexplore.ranking.scoring import Scorer

RIGHT = 25
"""How many tokens after its NPI a context is shown with."""


class Witness:
    """Finds a unit in the contexts and in the corpus."""

    def __init__(self, corpus: Corpus, contexts: Contexts, scorer: Scorer) -> None:
        self._corpus, self._contexts, self._scorer, self._units = corpus, contexts, scorer, contexts.vocabulary

    def lines(self, unit: int) -> Lines:
        """The contexts that hold a unit, aligned on it. The marks are `npi` and `credited`."""
        found, rows = self._contexts, self._rows(unit)
        credited, share = self._scorer.credit(rows)
        marks = {"npi": (found.npi_starts[rows], found.npi_stops[rows]), "credited": self._nearest(rows, credited)}
        notes = {"credited": self._units.words[credited], "share": share}
        return Lines(self._corpus, *self._nearest(rows, np.full(len(rows), unit)), marks, notes)

    def table(self, unit: int) -> pd.DataFrame:
        lines, text = self.lines(unit), self._corpus.text
        npi_starts, npi_stops = lines.marks["npi"]
        stops = np.minimum(self._corpus.sentence_bounds(npi_starts)[1], npi_stops + RIGHT)
        return pd.DataFrame(
            {
                "document": lines.documents(),
                "left": text(self._contexts.starts[self._rows(unit)], npi_starts),
                "npi": text(npi_starts, npi_stops),
                "right": text(npi_stops, stops),
                **lines.notes,
            }
        )

    def occurrences(self, unit: int) -> tuple[Lines, np.ndarray]:
        """Every occurrence of a unit, and whether each is in a context."""
        spans = spans_of(self._corpus, self._units, (np.arange(len(self._units)) == unit) & (unit > 0))
        return Lines(self._corpus, *spans), np.isin(spans[0], self._contexts.positions[self._contexts.units == unit])

    def _rows(self, unit: int) -> np.ndarray:
        return np.unique(self._contexts.rows[(self._contexts.units == unit) & (unit > 0)])

    def _nearest(self, rows: np.ndarray, units: np.ndarray) -> Spans:
        """Where in each context, nearest to its NPI, the unit given for it is. The span is empty for unit 0."""
        found = self._contexts
        wanted, (starts, stops) = np.full(len(found.starts), -1), np.zeros((2, len(found.starts)), np.int64)
        wanted[rows] = np.where(units > 0, units, -1)
        entries = np.flatnonzero(found.units == wanted[found.rows])
        entries = entries[np.argsort(found.distances[entries], kind="stable")]
        held, first = np.unique(found.rows[entries], return_index=True)
        starts[held] = at = found.positions[entries[first]]
        stops[held] = self._units.stops(at) if isinstance(self._units, PhraseUnits) else at + 1
        return starts[rows], stops[rows]
