"""How much a word is used like the words with the highest rates. It lends evidence to words that have few contexts.

A word's profile says which common tokens stand just before it, just after it, and two to five tokens after it, as
max(0, log((seen + SMOOTHING) / (expected + SMOOTHING))), scaled to unit length.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.ranking import store
from deoexplore.ranking.arrays import largest
from deoexplore.work.cache import cached


class View(NamedTuple):
    neighbours: int
    """How many of the commonest tokens a profile records."""
    power: int
    """1 asks for a likeness to all the leaders; more, for a close likeness to a few."""
    strength: float


GRAMMAR = View(neighbours=40, power=1, strength=0.15)
MEANING = View(neighbours=2000, power=3, strength=0.22)
SLOTS = (-1,), (1,), (2, 3, 4, 5)
"""The offsets from the word that are counted together."""
SMOOTHING = 2.0
LEADERS = 50
CEILING = 4.0
MIN_COUNT = 10
MIN_WORDS = 200
"""With fewer profiles than this there is nothing to standardise against, and every resemblance is 1."""
MAX_WORDS = 30_000
SAMPLE = 1000
"""About this many tokens of each word are looked at, and no more than BUDGET in all."""
BUDGET = 15_000_000
BLOCK = 4000
"""So many sentences are counted at a time, which keeps the work in the processor's cache."""
_SPARSE_PARTS = ("data", "indices", "indptr")


class Profiles:
    """The profile of each word that has MIN_COUNT tokens, up to the MAX_WORDS commonest, in each view."""

    def __init__(self, corpus: Corpus, unit: str) -> None:
        units = corpus.units(unit)
        self._ids = largest(units.counts * (units.is_word & (units.counts >= MIN_COUNT)), MAX_WORDS)
        self._views: dict[View, sparse.csr_array] = {}
        self._latest: dict[View, dict[int, np.ndarray]] = {}
        if len(self._ids) >= MIN_WORDS:
            arrays = store.kept(corpus, ("profiles", unit), lambda: _profile_arrays(corpus, units, self._ids))
            for view in (GRAMMAR, MEANING):
                parts = tuple(arrays[f"{view.neighbours}.{part}"] for part in _SPARSE_PARTS)
                self._views[view] = sparse.csr_array(parts, (len(self._ids), len(SLOTS) * view.neighbours))

    def resemblance(self, rates: np.ndarray) -> np.ndarray:
        """A factor for each unit: exp Σ strength · z over the views, with z at most CEILING.

        z is the standardised power mean of a word's standardised cosines with the LEADERS of highest rate, each
        weighted by its rate. A leader is not compared with itself.
        """
        factors, rates = np.ones(len(rates)), rates[self._ids]
        leaders = largest(rates.round(12), LEADERS)
        for view in self._views if len(leaders) else ():
            cosines = _standardised(self._cosines(view, leaders.tolist()), leaders)
            if view.power > 1:
                cosines = np.maximum(cosines, 0) ** view.power
            likeness = (cosines @ rates[leaders]) ** (1 / view.power)
            z = (likeness - likeness.mean()) / (likeness.std() or 1)
            factors[self._ids] *= np.exp(view.strength * np.minimum(z, CEILING))
        return factors

    def _cosines(self, view: View, leaders: list[int]) -> np.ndarray:
        """Words × leaders. The latest columns are kept: the next iteration or recipe has mostly the same leaders."""
        profiles, columns = self._views[view], dict(self._latest.get(view, {}))
        if new := [leader for leader in leaders if leader not in columns]:
            columns.update(zip(new, map(np.copy, (profiles @ profiles[new].toarray().T).T), strict=True))
        self._latest[view] = {leader: columns[leader] for leader in leaders}
        return np.column_stack([columns[leader] for leader in leaders])


@cached
def profiles_of(corpus: Corpus, unit: str) -> Profiles:
    return Profiles(corpus, unit)


def _profile_arrays(corpus: Corpus, units: Units, ids: np.ndarray) -> store.Arrays:
    common = largest(units.counts, MEANING.neighbours)
    seen = _count_neighbours(corpus, units, ids, common)
    arrays: dict[str, np.ndarray] = {}
    for view in (GRAMMAR, MEANING):
        profiles = _profiles(seen, largest(units.counts[common], view.neighbours))
        arrays |= {f"{view.neighbours}.{part}": getattr(profiles, part) for part in _SPARSE_PARTS}
    return arrays


def _standardised(cosines: np.ndarray, leaders: np.ndarray) -> np.ndarray:
    """Each column less its mean, over its deviation. A leader's cosine with itself is set to the others' mean."""
    own = leaders, np.arange(len(leaders))
    cosines[own] = (cosines.sum(axis=0) - cosines[own]) / (len(cosines) - 1)
    return (cosines - cosines.mean(axis=0)) / np.maximum(cosines.std(axis=0), 1e-6)


def _profiles(seen: list[sparse.csr_array], columns: np.ndarray) -> sparse.csr_array:
    slots = []
    for counts in seen:
        slot = counts[:, columns] if len(columns) < counts.shape[1] else sparse.csr_array(counts)
        shares = slot.sum(axis=0) / max(slot.data.sum(), 1)
        expected = np.repeat(slot.sum(axis=1), np.diff(slot.indptr)) * shares[slot.indices]
        slot.data = np.maximum(np.log((slot.data + SMOOTHING) / (expected + SMOOTHING)), 0)
        slots.append(slot)
    joined = sparse.hstack(slots, format="csr")
    slots.clear()
    joined.eliminate_zeros()
    squares = sparse.csr_array((joined.data**2, joined.indices, joined.indptr), joined.shape)
    joined.data /= np.repeat(np.sqrt(squares.sum(axis=1)), np.diff(joined.indptr))
    return joined


def _count_neighbours(corpus: Corpus, units: Units, ids: np.ndarray, common: np.ndarray) -> list[sparse.csr_array]:
    """For each slot, words × common tokens. Counting stops at a punctuation mark or the sentence's end."""
    counter = _NeighbourCounter(corpus, units, ids, common)
    listed = {slot: bytearray() for slot in SLOTS}  # The memory of many small arrays would not go back to the system.
    for block in chain.from_iterable(corpus.each_shard(counter.in_shard)):
        for slot in SLOTS:
            for offset in slot:
                listed[slot] += block[offset].data
    shape = len(ids), len(common)
    return [_tally(np.frombuffer(listed.pop(slot), np.int32), shape) for slot in SLOTS]


class _NeighbourCounter:
    """Lists the cell of each neighbour of a sample of tokens. A cell's number says its word and its common token."""

    def __init__(self, corpus: Corpus, units: Units, ids: np.ndarray, common: np.ndarray) -> None:
        self._corpus = corpus
        row_of, column_of = np.full((2, len(units)), -1, np.int32)
        row_of[ids], column_of[common] = np.arange(len(ids)), np.arange(len(common))
        # The arrays below have a value for each token id.
        self._first_cell = row_of[units.of] * np.int32(len(common))
        self._column = column_of[units.of]
        self._is_word = units.is_word[units.of]
        self._count = units.counts[units.of].astype(np.uint32)
        per_word = min(SAMPLE, BUDGET / len(ids))
        chance = np.minimum(per_word / np.maximum(self._count, 1), 1)
        self._chance = np.where(self._first_cell >= 0, chance, 0).astype(np.float32)

    def in_shard(self, shard: Shard) -> list[dict[int, np.ndarray]]:
        """The cells at each offset, for one block of sentences after another."""
        tokens, edges, blocks = shard.tokens, shard.sentences, []
        for first in range(0, len(edges) - 1, BLOCK):
            own = edges[first : first + BLOCK + 1]
            block = tokens[own[0] : own[-1]].astype(np.intp)
            draws = self._draws(block, own - own[0], shard.start + own[:-1])
            blocks.append(self._cells(block, own - own[0], draws))
        return blocks

    def _draws(self, tokens: np.ndarray, edges: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """Each sentence draws a number from its tokens' counts, so neither spelling nor order affects the sample."""
        sums = np.add.reduceat(self._count.take(tokens, mode="clip"), edges[:-1], dtype=np.uint32)
        hashes = sums * np.uint32(2654435761)
        draws = (hashes >> 8).astype(np.float32) / 2**24
        if self._corpus.selected is not None:
            draws[~self._corpus.selected[self._corpus.document_of(positions)]] = 1
        return draws

    def _cells(self, tokens: np.ndarray, edges: np.ndarray, draws: np.ndarray) -> dict[int, np.ndarray]:
        tokens = np.insert(tokens, edges, EDGE)
        is_sampled = np.repeat(draws, np.diff(edges) + 1) < self._chance.take(tokens[:-1], mode="clip")
        places = np.flatnonzero(is_sampled)
        first_cells = self._first_cell.take(tokens.take(places), mode="clip")
        is_unbroken, cells = np.ones(len(places), bool), {}
        for offset in (offset for slot in SLOTS for offset in slot):
            neighbours = tokens.take(places + offset, mode="clip")
            columns = self._column.take(neighbours, mode="clip")
            cells[offset] = np.compress(is_unbroken & (columns >= 0), first_cells + columns)
            if offset > 0:
                is_unbroken &= self._is_word.take(neighbours, mode="clip")
        return cells


def _tally(cells: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each cell is listed. The list is sorted in place, since `np.unique` would copy it."""
    cells.sort()
    is_first = np.ones(len(cells), bool)
    is_first[1:] = cells[1:] != cells[:-1]
    counts = np.diff(np.flatnonzero(is_first), append=len(cells))
    cells = cells[is_first]
    rows = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=np.int32) * shape[1]).astype(np.int32)
    return sparse.csr_array((counts.astype(np.int32), cells % shape[1], rows), shape)
