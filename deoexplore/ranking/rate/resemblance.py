"""How much a word is used like the words with the highest rates. It lends evidence to words that have few contexts.

A word's profile says which common tokens stand just before it, just after it, and two to five tokens after it, as
max(0, log((seen + SMOOTHING) / (expected + SMOOTHING))), scaled to unit length.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking import store
from deoexplore.ranking.arrays import largest
from deoexplore.ranking.rate.neighbours import SLOTS, list_neighbours
from deoexplore.ranking.tallies import tally
from deoexplore.work.cache import cached
from deoexplore.work.workers import in_threads


class View(NamedTuple):
    neighbours: int
    """How many of the commonest tokens a profile records."""
    power: int
    """1 asks for a likeness to all the leaders; more, for a close likeness to a few."""
    strength: float


GRAMMAR = View(neighbours=40, power=1, strength=0.15)
MEANING = View(neighbours=2000, power=3, strength=0.22)
VIEWS = GRAMMAR, MEANING
SMOOTHING = 2.0
LEADERS = 50
CEILING = 4.0
MIN_COUNT = 10
MIN_WORDS = 200
"""With fewer profiles than this there is nothing to standardise against, and every resemblance is 1."""
MAX_WORDS = 30_000
_SPARSE_PARTS = ("data", "indices", "indptr")


class Profiles:
    """The profile of each word that has MIN_COUNT tokens, up to the MAX_WORDS commonest, in each view."""

    def __init__(self, corpus: Corpus, unit: str) -> None:
        units = corpus.units(unit)
        self._ids = largest(units.counts * (units.is_word & (units.counts >= MIN_COUNT)), MAX_WORDS)
        self._views: dict[View, _Table] = {}
        if len(self._ids) >= MIN_WORDS:
            arrays = store.kept(corpus, ("profiles", unit), lambda: _profile_arrays(corpus, units, self._ids))
            self._views = {view: _Table(arrays, view) for view in VIEWS}

    def resemblance(self, rates: np.ndarray) -> np.ndarray:
        """A factor for each unit: exp Σ strength · z over the views, with z at most CEILING.

        z is the standardised power mean of a word's standardised cosines with the LEADERS of highest rate, each
        weighted by its rate. A leader is not compared with itself.
        """
        factors, rates = np.ones(len(rates)), rates[self._ids]
        leaders = largest(rates.round(12), LEADERS)
        for view, table in self._views.items() if len(leaders) else ():
            likeness = (rates[leaders] @ table.likenesses(leaders.tolist())) ** (1 / view.power)
            z = (likeness - likeness.mean()) / (likeness.std() or 1)
            factors[self._ids] *= np.exp(view.strength * np.minimum(z, CEILING))
        return factors


class _Table:
    """The profiles in one view. Each slot has a matrix of its own, with a row for each word."""

    def __init__(self, arrays: store.Arrays, view: View) -> None:
        self._power = view.power
        self._lengths = arrays[f"{view.neighbours}.lengths"]
        shape = len(self._lengths), view.neighbours
        self._slots = []
        for slot in SLOTS:
            parts = tuple(arrays[f"{view.neighbours}.{slot[0]}.{part}"] for part in _SPARSE_PARTS)
            self._slots.append(sparse.csr_array(parts, shape))
        self._latest: dict[int, np.ndarray] = {}

    def likenesses(self, leaders: list[int]) -> np.ndarray:
        """Leaders × words. The latest rows are kept: the next iteration or recipe has mostly the same leaders."""
        rows = dict(self._latest)
        if new := [leader for leader in leaders if leader not in rows]:
            products = sum(in_threads(lambda slot: slot @ slot[new].toarray().T, self._slots))
            for leader, row in zip(new, np.transpose(products), strict=True):
                rows[leader] = self._likeness(leader, row / (self._lengths * self._lengths[leader]))
        self._latest = {leader: rows[leader] for leader in leaders}
        return np.stack([rows[leader] for leader in leaders])

    def _likeness(self, leader: int, cosines: np.ndarray) -> np.ndarray:
        """A leader's cosines, standardised and raised to the view's power. Its own is set to the others' mean."""
        cosines[leader] = (cosines.sum() - cosines[leader]) / (len(cosines) - 1)
        standardised = (cosines - cosines.mean()) / max(cosines.std(), 1e-6)
        if self._power == 1:
            return standardised
        return np.power(standardised, self._power, out=np.zeros_like(cosines), where=standardised > 0)


@cached
def profiles_of(corpus: Corpus, unit: str) -> Profiles:
    return Profiles(corpus, unit)


def _profile_arrays(corpus: Corpus, units: Units, ids: np.ndarray) -> store.Arrays:
    common = largest(units.counts, MEANING.neighbours)
    commonest = largest(units.counts[common], GRAMMAR.neighbours)
    cells = dict(zip(SLOTS, list_neighbours(corpus, units, ids, common), strict=True))

    def weigh(slot: tuple[int, ...]) -> dict[View, sparse.csr_array]:
        seen = tally(cells.pop(slot), (len(ids), len(common)))
        return {GRAMMAR: _weights(seen[:, commonest]), MEANING: _weights(seen)}

    widest_first = sorted(SLOTS, key=len, reverse=True)
    weights = dict(zip(widest_first, in_threads(weigh, widest_first), strict=True))
    arrays: dict[str, np.ndarray] = {}
    for view in VIEWS:
        arrays[f"{view.neighbours}.lengths"] = _lengths([weights[slot][view] for slot in SLOTS])
        for slot in SLOTS:
            for part in _SPARSE_PARTS:
                arrays[f"{view.neighbours}.{slot[0]}.{part}"] = getattr(weights[slot][view], part)
    return arrays


def _weights(seen: sparse.csr_array) -> sparse.csr_array:
    """One slot of the profiles, from its counts. The steps work in place, since the arrays are large."""
    shares = seen.sum(axis=0) / max(seen.data.sum(), 1)
    ratios = shares.take(seen.indices)
    ratios *= np.repeat(seen.sum(axis=1), np.diff(seen.indptr))
    ratios += SMOOTHING
    np.divide(seen.data + SMOOTHING, ratios, out=ratios)
    kept = np.flatnonzero(ratios > 1)
    row_starts = kept.searchsorted(seen.indptr).astype(np.int32)
    return sparse.csr_array((np.log(ratios.take(kept)), seen.indices.take(kept), row_starts), seen.shape)


def _lengths(slots: list[sparse.csr_array]) -> np.ndarray:
    """The length of each word's profile, or 1 if it is empty."""
    squares = [sparse.csr_array((slot.data**2, slot.indices, slot.indptr), slot.shape) for slot in slots]
    lengths = np.sqrt(sum(square.sum(axis=1) for square in squares))
    return np.where(lengths > 0, lengths, 1)
