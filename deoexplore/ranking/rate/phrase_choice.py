"""Choosing the phrases that explain NPIs better than their words do, such as *rule out* and *too … to*."""

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking.frames import FARTHEST, frame_name, particles
from deoexplore.ranking.phrases import Phrases
from deoexplore.ranking.rate import groups, weighted
from deoexplore.ranking.rate import scorer as rate
from deoexplore.work.cache import cached

MIN_CONTEXTS = 8
MIN_GAIN = 6.0
"""How much a phrase must add to the log-likelihood."""
MIN_LIFT = 3.0
LOOSE_GAIN = 20.0
"""The gain needed by words that occur together less than MIN_LIFT times as often as by chance."""
OVER_WORDS = 1.3
"""How large its rate must be, shrunk like a word's, against the sum of its words' rates."""
OVER_HEAD = 2.5
"""And against its first word's alone. *Refuse to* is little better than *refuse*, and would only split its evidence."""
DEPTH = 150
"""Its rate must be among those of so many of the best words."""
ITERATIONS = 10


@cached
def find(corpus: Corpus, npis: tuple[str, ...], well_known: tuple[str, ...], unit: str) -> Phrases:
    """A phrase is a word and a particle, adjacent or with a gap. They are chosen by `rate`, whatever the method."""
    grouping = groups.group(corpus, unit, npis, well_known)
    found, units, rankable = weighted.extract(corpus, npis, well_known, unit), grouping.units, grouping.names == ""
    keys = _choose(corpus, found, rankable, *_pairs_in_contexts(found, rankable, particles(corpus, units)))
    first, second = np.divmod(keys // 2, len(units))
    names = np.array(list(map(frame_name, units.words[first], units.words[second], keys % 2)), object)
    heads, tails, numbers = np.concatenate(corpus.map_shards(_Pairs(corpus, units, keys).find), axis=1)
    order = np.lexsort((tails, heads))
    for positions in (heads, tails):  # A token joins one phrase: the first, and of those the shortest.
        order = order[np.sort(np.unique(positions[order], return_index=True)[1])]
    return Phrases(names, heads[order], tails[order], numbers[order])


def _choose(
    corpus: Corpus, found: weighted.WeightedContexts, rankable: np.ndarray, entries: np.ndarray, keys: np.ndarray
) -> np.ndarray:
    """The keys of the pairs that beat their words.

    Beside the words' rates, each pair gets an extra rate δ that maximises the gain Σ v log(1 + δ X / μ) − δ · count.
    """
    keys, pair, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    units, (first, second) = found.vocabulary, np.divmod(keys // 2, len(found.vocabulary))
    chance = units.counts[first] * (units.counts[second] / corpus.words) * np.where(keys % 2, FARTHEST - 1, 1)
    model, rows = rate.Model(found, corpus.words, ITERATIONS), found.rows[entries]
    rates, weights = model.rates(-1), found.weights[rows]
    lift = rate.nearness(found)[entries] / model.intensity(rates)[rows]

    def fit(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        extra = np.full(len(keys), model.base)
        for _ in range(3 * ITERATIONS):
            shares = 1 - 1 / (1 + extra[pair] * lift)
            extra = np.bincount(pair, weights * shares, len(keys)) / np.maximum(counts, 1)
        explained = np.bincount(pair, weights * np.log1p(extra[pair] * lift), len(keys))
        return extra, explained - extra * counts

    # A phrase's count must beat chance, and its gain only falls with its count: most pairs need no counting.
    counts, tried = np.zeros(len(keys)), (sizes >= MIN_CONTEXTS) & (fit(chance)[1] >= MIN_GAIN)
    pairs = _Pairs(corpus, units, keys[tried])
    counts[tried] = sum(corpus.each_shard(lambda shard: np.bincount(pairs.find(shard)[2], minlength=tried.sum())))
    (extra, gain), apart = fit(counts), rates[first] + rates[second]
    together = (apart + extra) * counts / (counts + rate.shrinkage(corpus.words))
    last_of_the_best = np.sort(rates * rankable)[-DEPTH:][0]
    least = np.maximum(OVER_WORDS * apart, OVER_HEAD * rates[first]).clip(last_of_the_best)
    needed = np.where(counts >= MIN_LIFT * chance, MIN_GAIN, LOOSE_GAIN)
    return keys[(counts > chance) & (gain >= needed) & (together >= least)]


def _key(first: np.ndarray, second: np.ndarray, distance: int, size: int) -> np.ndarray:
    """One number for a pair of units, odd if there is a gap between them."""
    return (first.astype(np.int64) * size + second) * 2 + (distance > 1)


def _pairs_in_contexts(
    found: weighted.WeightedContexts, rankable: np.ndarray, is_particle: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The entry of the first word of each pair, and the pair's key."""
    entries, keys = [], []
    firsts = np.flatnonzero(found.competes & rankable[found.units] & ~is_particle[found.units])
    for distance in range(1, FARTHEST + 1):
        at = firsts[firsts + distance < len(found.units)]
        other = at + distance
        joined = (found.rows[at] == found.rows[other]) & (found.positions[other] - found.positions[at] == distance)
        entries.append(at := at[joined & is_particle[found.units[other]]])
        keys.append(_key(found.units[at], found.units[at + distance], distance, len(found.vocabulary)))
    return np.concatenate(entries), np.concatenate(keys)


class _Pairs:
    """Finds some pairs in a corpus. No punctuation mark or sentence end may part the two words of one."""

    def __init__(self, corpus: Corpus, units: Units, keys: np.ndarray) -> None:
        self._corpus, self._is_word = corpus, units.is_word[units.of]
        rows, self._row_of = _renumbered(keys // 2 // len(units), units)
        columns, self._column_of = _renumbered(keys // 2 % len(units), units)
        self._places = np.full((2, rows.max(initial=0) + 1, columns.max(initial=0) + 1), -1, np.int32)
        self._places[keys % 2, rows, columns] = np.arange(len(keys))

    def find(self, shard: Shard) -> np.ndarray:
        """Three rows: the positions of the two words of each occurrence, and its pair's place among the keys."""
        tokens, opens, found = shard.tokens, np.zeros(shard.size + 1, bool), []
        opens[shard.sentences] = True
        is_first = ((self._row_of > 0) & self._is_word).take(tokens, mode="clip")
        at = np.flatnonzero(is_first if self._corpus.selected is None else is_first & self._corpus.is_selected(shard))
        for distance in range(1, FARTHEST + 1):
            at = at[~opens[at + distance] & self._is_word[tokens.take(at + distance, mode="clip")]]
            places = self._places[int(distance > 1)][self._row_of[tokens[at]], self._column_of[tokens[at + distance]]]
            heads = at[places >= 0] + shard.start
            found.append(np.array([heads, heads + distance, places[places >= 0]]))
        return np.concatenate(found, axis=1)


def _renumbered(ids: np.ndarray, units: Units) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct units among `ids` from 1. Gives the number of each of them, and of each token id, or 0."""
    numbers, distinct = np.zeros(len(units), np.intp), np.unique(ids)
    numbers[distinct] = np.arange(1, len(distinct) + 1)
    return numbers[ids], numbers[units.of]
