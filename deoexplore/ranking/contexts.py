"""NPI contexts as the paper has them: the words to the left of an NPI, back to a comma, semicolon or sentence start."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import spread

LONGEST = 250
"""A context has at most this many tokens, so that text without punctuation costs no more than other text."""


@dataclass(frozen=True, eq=False)
class Contexts:
    """The contexts that were kept. Context i runs from `starts[i]` up to its NPI at `npi_starts[i]`."""

    starts: np.ndarray
    npi_starts: np.ndarray
    npi_stops: np.ndarray
    counts: sparse.csr_array
    """How often each context holds each of the corpus's units."""
    discarded: np.ndarray
    """How often each unit occurs in contexts that were discarded."""
    hits: int
    """How many NPIs were found, whether or not their context was kept."""


@lru_cache(maxsize=8)
def extract(corpus: Corpus, npis: tuple[str, ...], well_known: tuple[str, ...], unit: str) -> Contexts:
    """One context for each NPI, less those that are empty or hold a well-known DEO."""
    forms, units = corpus.forms, corpus.units(unit)
    npi_starts, npi_stops = corpus.find_phrases(npis)
    starts = clause_starts(corpus, npi_starts)
    positions, offsets = spread(starts, npi_starts)
    tokens = corpus.column_at("tokens", positions)
    is_word = forms.is_word[forms.of[tokens]]
    counts = sparse.csr_array((is_word.astype(np.int32), units.of[tokens], offsets), (len(starts), len(units)))
    counts.sum_duplicates()
    counts.eliminate_zeros()
    known = corpus.find_phrases(well_known)[0]
    kept = (np.diff(counts.indptr) > 0) & (np.searchsorted(known, starts) == np.searchsorted(known, npi_starts))
    discarded = counts[~kept].sum(axis=0)
    return Contexts(starts[kept], npi_starts[kept], npi_stops[kept], counts[kept], discarded, len(starts))


def clause_starts(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """The first position after the nearest boundary mark, or sentence start, to the left of each position."""
    starts = np.maximum(corpus.sentence_bounds(positions)[0], positions - LONGEST)
    before, offsets = spread(starts, positions)
    is_boundary = corpus.forms.flags(corpus.language.boundaries)[corpus.forms.of]
    marks = np.flatnonzero(is_boundary[corpus.column_at("tokens", before)])
    np.maximum.at(starts, np.searchsorted(offsets, marks, "right") - 1, before[marks] + 1)
    return starts
