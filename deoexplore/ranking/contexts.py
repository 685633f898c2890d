"""NPI contexts, and the paper's reading of them: the words to an NPI's left, back to a comma or semicolon."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.work.cache import cached

if TYPE_CHECKING:
    from scipy import sparse

LONGEST = 250
"""A context has at most this many tokens, so that text without punctuation costs no more than other text."""


@dataclass(frozen=True, eq=False)
class Contexts:
    """The contexts that were kept. Context i runs from `starts[i]` up to `stops[i]`, and has an entry for each word."""

    WHY_DISCARDED: ClassVar[str] = "for holding a well-known DEO"
    WITH_WELL_KNOWN: ClassVar[str] = "the contexts that hold it are discarded"

    starts: np.ndarray
    stops: np.ndarray
    npi_starts: np.ndarray
    npi_stops: np.ndarray
    rows: np.ndarray
    """The context of each entry, in order."""
    positions: np.ndarray
    units: np.ndarray
    """The unit of each entry. The second word of a phrase is `EDGE`."""
    vocabulary: Units
    discarded: np.ndarray
    """The unit of each word in the contexts that were discarded."""
    hits: int
    """How many NPIs were found, whether or not their context was kept."""

    def matrix(self, values: np.ndarray) -> "sparse.csr_array":
        """Contexts × units, from a value for each entry."""
        from scipy import sparse  # Showing a stored run needs no matrix, and SciPy is slow to load.

        shape = len(self.starts), len(self.vocabulary)
        matrix = sparse.csr_array((values * (self.units != EDGE), (self.rows, self.units)), shape)
        matrix.eliminate_zeros()
        return matrix

    @cached_property
    def counts(self) -> "sparse.csr_array":
        """How often each context holds each unit."""
        return self.matrix(np.ones(len(self.units), np.int32))

    @cached_property
    def inside(self) -> np.ndarray:
        """How often each unit occurs in contexts."""
        return np.bincount(self.units[self.units != EDGE], minlength=len(self.vocabulary))

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many contexts hold each unit."""
        return np.bincount(self.counts.indices, minlength=len(self.vocabulary))

    @cached_property
    def distances(self) -> np.ndarray:
        """How many tokens each entry is from its NPI: 1 for a neighbour."""
        before = (self.npi_starts[self.rows] - self.positions).astype(np.int16)
        after = (self.positions - self.npi_stops[self.rows]).astype(np.int16) + 1
        return np.maximum(before, after)


@cached
def extract(corpus: Corpus, npis: tuple[str, ...], well_known: tuple[str, ...], unit: str) -> Contexts:
    """One context for each NPI, less those that are empty or hold a well-known DEO."""
    units = corpus.units(unit)
    npi_starts, npi_stops = corpus.find_phrases(npis)
    hits, starts = len(npi_starts), clause_starts(corpus, npi_starts)
    rows, positions, tokens = words_in(corpus, starts, npi_starts)
    kept = (np.bincount(rows, minlength=hits) > 0) & ~holds_any(corpus, starts, npi_starts, well_known)
    entries, found = kept[rows], units.of[tokens]
    spans = starts[kept], npi_starts[kept], npi_starts[kept], npi_stops[kept]
    rows = (np.cumsum(kept) - 1)[rows[entries]]
    return Contexts(*spans, rows, positions[entries], found[entries], units, found[~entries], hits)


def words_in(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each word in some spans: the number of its span, its position and its token id."""
    positions, _ = expand_spans(starts, stops)
    tokens = corpus.column_at("tokens", positions)
    is_word = corpus.forms.is_word[corpus.forms.of][tokens]
    return (
        np.repeat(np.arange(len(starts), dtype=np.int32), stops - starts)[is_word],
        positions[is_word],
        tokens[is_word],
    )


def holds_any(corpus: Corpus, starts: np.ndarray, stops: np.ndarray, phrases: Sequence[str]) -> np.ndarray:
    """Whether any of these words or phrases starts in each span."""
    found = corpus.find_phrases(phrases)[0]
    return np.searchsorted(found, starts) < np.searchsorted(found, stops)


def boundaries(corpus: Corpus, further: Sequence[str] = ()) -> np.ndarray:
    """Whether each form ends a context: it is one of the language's boundaries, or of some further ones."""
    return corpus.forms.flags(map(corpus.language.fold, [*corpus.language.boundaries, *further]))


def clause_starts(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """The first position after the nearest boundary mark, or sentence start, to the left of each position."""
    starts = np.maximum(corpus.sentence_bounds(positions)[0], positions - LONGEST)
    before, offsets = expand_spans(starts, positions)
    is_boundary = boundaries(corpus)[corpus.forms.of]
    marks = np.flatnonzero(is_boundary[corpus.column_at("tokens", before)])
    np.maximum.at(starts, np.searchsorted(offsets, marks, "right") - 1, before[marks] + 1)
    return starts
