"""How much a word is used like the words with the highest rates. It lends evidence to words that have few contexts.

A word's profile says which common tokens stand just before it, just after it, and two to five tokens after it, as
max(0, log((seen + SMOOTHING) / (expected + SMOOTHING))), scaled to unit length.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units


class View(NamedTuple):
    neighbours: int
    """How many of the commonest tokens a profile records."""
    power: int
    """1 asks for a likeness to all the leaders; more, for a close likeness to a few."""
    strength: float


GRAMMAR = View(neighbours=40, power=1, strength=0.15)
MEANING = View(neighbours=2000, power=3, strength=0.22)
SLOTS = {-1: 0, 1: 1, 2: 2, 3: 2, 4: 2, 5: 2}
"""The slot in which each offset from the word is counted."""
SMOOTHING = 2.0
LEADERS = 50
CEILING = 4.0
MIN_COUNT = 10
MIN_WORDS = 200
"""With fewer profiles than this there is nothing to standardise against, and every resemblance is 1."""
SAMPLE = 1000
"""About this many tokens of each word are looked at."""


class Profiles:
    """The profile of each word that has MIN_COUNT tokens, in each view."""

    def __init__(self, corpus: Corpus, units: Units) -> None:
        self._ids = np.flatnonzero(units.is_word & (units.counts >= MIN_COUNT))
        self._views: dict[View, sparse.csr_array] = {}
        if len(self._ids) >= MIN_WORDS:
            common = commonest(units.counts, MEANING.neighbours)
            seen = _count_neighbours(corpus, units, self._ids, common)
            for view in (GRAMMAR, MEANING):
                self._views[view] = _profiles(seen, commonest(units.counts[common], view.neighbours))

    def resemblance(self, rates: np.ndarray) -> np.ndarray:
        """A factor for each unit: exp Σ strength · z over the views, with z at most CEILING.

        z is the standardised power mean of a word's standardised cosines with the LEADERS of highest rate, each
        weighted by its rate. A leader is not compared with itself.
        """
        factors, rates = np.ones(len(rates)), rates[self._ids]
        leaders = np.flatnonzero(rates > np.sort(rates)[-LEADERS - 1 :].min(initial=np.inf) * (1 + 1e-9))
        for view, profiles in self._views.items() if len(leaders) else ():
            cosines = _standardised(profiles @ profiles[leaders].toarray().T, leaders)
            if view.power > 1:
                cosines = np.maximum(cosines, 0)
                cosines = cosines * cosines ** (view.power - 1)
            likeness = (cosines @ rates[leaders]) ** (1 / view.power)
            z = (likeness - likeness.mean()) / (likeness.std() or 1)
            factors[self._ids] *= np.exp(view.strength * np.minimum(z, CEILING))
        return factors


@lru_cache(maxsize=4)
def profiles_of(corpus: Corpus, unit: str) -> Profiles:
    return Profiles(corpus, corpus.units(unit))


def commonest(counts: np.ndarray, how_many: int) -> np.ndarray:
    """The places of the largest counts. Counts that tie for the last place are all left out."""
    return np.flatnonzero(counts > (np.sort(counts)[-how_many - 1] if len(counts) > how_many else 0))


def _standardised(cosines: np.ndarray, leaders: np.ndarray) -> np.ndarray:
    """Each column less its mean, over its deviation. A leader's cosine with itself is set to the others' mean."""
    own = leaders, np.arange(len(leaders))
    cosines[own] = (cosines.sum(axis=0) - cosines[own]) / (len(cosines) - 1)
    return (cosines - cosines.mean(axis=0)) / np.maximum(cosines.std(axis=0), 1e-6)


def _profiles(seen: list[sparse.csr_array], columns: np.ndarray) -> sparse.csr_array:
    slots = []
    for counts in seen:
        slot = counts[:, columns].tocoo()
        expected = slot.sum(axis=1)[slot.row] * slot.sum(axis=0)[slot.col] / max(slot.sum(), 1)
        slot.data = np.maximum(np.log((slot.data + SMOOTHING) / (expected + SMOOTHING)), 0)
        slots.append(slot.tocsr())
    joined = sparse.hstack(slots, format="csr")
    joined.eliminate_zeros()
    joined.data /= np.repeat(np.sqrt(joined.power(2).sum(axis=1)), np.diff(joined.indptr))
    return joined


def _count_neighbours(corpus: Corpus, units: Units, ids: np.ndarray, common: np.ndarray) -> list[sparse.csr_array]:
    """For each slot, words × common tokens. Counting stops at a punctuation mark or the sentence's edge."""
    row_of, column_of = np.full((2, len(units)), -1, np.int32)
    row_of[ids], column_of[common] = np.arange(len(ids)), np.arange(len(common))
    row_of, column_of, is_word = row_of[units.of], column_of[units.of], units.is_word[units.of]
    keys: list[list[np.ndarray]] = [[], [], []]
    for tokens, at, starts, stops in _sample(corpus, units, row_of >= 0):
        cells, going = row_of[tokens[at]] * np.int32(len(common)), np.ones(len(at), bool)
        for offset, slot in SLOTS.items():
            neighbours = tokens.take(at + offset, mode="clip")
            going &= at + offset < stops
            columns = column_of[neighbours]
            keys[slot].append((cells + columns)[going & (columns >= 0) & (at + offset >= starts)])
            going &= is_word[neighbours] | (offset < 0)
    tallies = (np.unique(np.concatenate(found), return_counts=True) for found in keys)
    return [sparse.csr_array((n, np.divmod(cells, len(common))), (len(ids), len(common))) for cells, n in tallies]


def _sample(corpus: Corpus, units: Units, wanted: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
    """Each shard's tokens, the places of those sampled, and the starts and stops of their sentences.

    A sentence draws a number from the counts of its tokens, so neither spelling nor order affects the sample.
    """
    counts = units.counts[units.of].astype(np.uint32)
    chances = (np.minimum(SAMPLE / np.maximum(counts, 1), 1) * wanted).astype(np.float32)
    for shard in corpus.shards():
        tokens, edges = shard.tokens, shard.sentences
        draws = np.add.reduceat(counts.take(tokens), edges[:-1], dtype=np.uint32) * np.uint32(2654435761)
        draws = (draws >> 8).astype(np.float32) / 2**24
        if corpus.selected is not None:
            draws[~corpus.selected[corpus.document_of(edges[:-1] + shard.start)]] = 1
        sentences = np.repeat(np.arange(len(draws), dtype=np.int32), np.diff(edges))
        at = np.flatnonzero(draws.take(sentences) < chances.take(tokens))
        yield tokens, at, edges[sentences[at]], edges[sentences[at] + 1]
