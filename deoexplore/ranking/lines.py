"""The evidence for one candidate, as concordance lines."""

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines, Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.evidence import Evidence
from deoexplore.ranking.phrases import PhraseUnits, spans_of

RIGHT = 25
"""How many tokens after its NPI a context is shown with."""


def context_lines(corpus: Corpus, evidence: Evidence, unit: int) -> Lines:
    """The contexts that hold a unit, aligned on it. The marks are `npi` and `credited`."""
    found = evidence.found
    rows = _rows_with(found, unit)
    credited, share = evidence.credited[rows], evidence.shares[rows]
    starts, stops = _nearest(found, rows, np.full(len(rows), unit))
    marks = {"npi": (found.npi_starts[rows], found.npi_stops[rows]), "credited": _nearest(found, rows, credited)}
    notes = {"npi": corpus.text(*marks["npi"]).to_numpy(), "credited": found.vocabulary.words[credited], "share": share}
    return Lines(corpus, starts, stops, marks, notes)


def context_table(corpus: Corpus, evidence: Evidence, unit: int) -> pd.DataFrame:
    """The same contexts, aligned on their NPIs."""
    lines = context_lines(corpus, evidence, unit)
    starts = evidence.found.starts[_rows_with(evidence.found, unit)]
    npi_starts, npi_stops = lines.marks["npi"]
    _, sentence_stops = corpus.sentence_bounds(npi_starts)
    return pd.DataFrame(
        {
            "document": lines.documents(),
            "left": corpus.text(starts, npi_starts),
            "npi": lines.notes["npi"],
            "right": corpus.text(npi_stops, np.minimum(sentence_stops, npi_stops + RIGHT)),
            **lines.notes,
        }
    )


def occurrences(corpus: Corpus, found: Contexts, unit: int) -> tuple[Lines, np.ndarray]:
    """Every occurrence of a unit, and whether each is in a context."""
    wanted = np.zeros(len(found.vocabulary), bool)
    wanted[unit] = unit != EDGE
    starts, stops = spans_of(corpus, found.vocabulary, wanted)
    in_context = np.isin(starts, found.positions[found.units == unit])
    return Lines(corpus, starts, stops), in_context


def _rows_with(found: Contexts, unit: int) -> np.ndarray:
    """The numbers of the contexts that hold a unit."""
    return np.unique(found.rows[(found.units == unit) & (unit != EDGE)])


def _nearest(found: Contexts, rows: np.ndarray, units: np.ndarray) -> Spans:
    """Where in each context, nearest to its NPI, the unit given for it is. The span is empty for `EDGE`."""
    wanted = np.full(len(found.starts), -1)
    wanted[rows] = np.where(units != EDGE, units, -1)
    entries = np.flatnonzero(found.units == wanted[found.rows])
    nearest_first = entries[np.argsort(found.distances[entries], kind="stable")]
    held, first = np.unique(found.rows[nearest_first], return_index=True)
    positions = found.positions[nearest_first[first]]
    starts, stops = np.zeros((2, len(found.starts)), np.int64)
    starts[held] = positions
    stops[held] = found.vocabulary.stops(positions) if isinstance(found.vocabulary, PhraseUnits) else positions + 1
    return starts[rows], stops[rows]
