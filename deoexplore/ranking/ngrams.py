"""Numbers for the words of a corpus and for some short runs of them, so that both can be counted alike."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import EDGE, Units

BATCH = 200_000
"""Positions are read so many at a time, to bound the memory."""


class Ngrams:
    """Every unit, under its own id, and then the runs of words that start at `least` or more of some `positions`.

    A run has at most `longest` words, all in one sentence. It holds no punctuation mark, and no unit that is `barred`.
    """

    def __init__(
        self,
        corpus: Corpus,
        units: Units,
        positions: np.ndarray,
        *,
        least: int,
        longest: int,
        barred: np.ndarray | None = None,
    ) -> None:
        self.corpus, self.units, self.longest = corpus, units, longest
        is_allowed = units.is_word if barred is None else units.is_word & ~barred
        self._word_of = np.where(is_allowed[units.of], units.of, EDGE).astype(np.int32)
        self.parts = np.pad(np.arange(len(units))[:, None], [(0, 0), (0, longest - 1)])
        """The units of each n-gram, padded with `EDGE`."""
        self._levels: list[tuple[int, pd.Index]] = []
        """For each length from 2: the id of its first n-gram, and the keys of all."""
        self._goes_on = np.zeros(len(units), bool)
        """Whether each n-gram is the start of a longer one."""

        window = self._words_from(positions)
        ids = window[:, 0]
        for length in range(1, longest):
            goes_on = (ids != EDGE) & (window[:, length] != EDGE)
            window = window[goes_on]
            places, keys = pd.factorize(self._key(ids[goes_on], window[:, length]))
            is_common = np.bincount(places) >= least
            new_ids = len(self) + np.cumsum(is_common) - 1
            ids = np.where(is_common, new_ids, EDGE)[places]
            self._add(keys[is_common], length)

    def __len__(self) -> int:
        return len(self.parts)

    def text(self, ngram: int) -> str:
        parts = self.parts[ngram]
        return " ".join(self.units.words[parts[parts != EDGE]])

    def at(self, positions: np.ndarray) -> np.ndarray:
        """The n-grams that start at some positions: a row for each length, with `EDGE` where there is none."""
        ids = self._words_from(positions).T.copy()
        for length in range(1, self.longest):
            ids[length] = self._extended(ids[length - 1], ids[length], length)
        return ids

    def leading_to(self, is_wanted: np.ndarray) -> "Ngrams":
        """The same n-grams under the same ids, for a quicker search that may miss all but the wanted ones."""
        narrowed, is_needed = copy(self), is_wanted.copy()
        narrowed._goes_on = np.zeros(len(self), bool)
        for first, keys in reversed(self._levels):
            shorter = keys.to_numpy()[is_needed[first : first + len(keys)]] // len(self.units)
            is_needed[shorter] = narrowed._goes_on[shorter] = True
        return narrowed

    def scan(self, shard: Shard) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each length in turn: the places in a shard at which an n-gram starts, and its id."""
        words = self._word_of.take(shard.tokens, mode="clip")
        if self.corpus.selected is not None:
            words *= self.corpus.is_selected(shard)
        continuing = np.append(words, np.int32(EDGE))
        continuing[shard.sentences] = EDGE
        places = np.flatnonzero(words).astype(np.int32)
        ids = words[places]
        yield places, ids
        for length in range(1, self.longest):
            ids = self._extended(ids, continuing.take(places + length), length)
            found = np.flatnonzero(ids)
            places, ids = places[found], ids[found]
            yield places, ids

    def _words_from(self, positions: np.ndarray) -> np.ndarray:
        batches = np.array_split(positions, len(positions) // BATCH + 1)
        return np.concatenate([self._word_of[self.corpus.window(batch, 0, self.longest - 1)] for batch in batches])

    def _key(self, ids: np.ndarray, following: np.ndarray) -> np.ndarray:
        """One number for an n-gram and the word after it."""
        return ids.astype(np.int64) * len(self.units) + following

    def _add(self, keys: np.ndarray, length: int) -> None:
        shorter, last = np.divmod(keys, len(self.units))
        parts = self.parts[shorter]
        parts[:, length] = last
        self._levels.append((len(self), pd.Index(keys)))
        self.parts = np.concatenate([self.parts, parts])
        self._goes_on = np.append(self._goes_on, np.zeros(len(parts), bool))
        self._goes_on[shorter] = True

    def _extended(self, ids: np.ndarray, following: np.ndarray, length: int) -> np.ndarray:
        """The n-gram that each one of so many words makes with the word that follows it, or `EDGE`."""
        first, keys = self._levels[length - 1]
        rows = np.flatnonzero(self._goes_on.take(ids) & (following != EDGE))
        places = keys.get_indexer(pd.Index(self._key(ids[rows], following[rows]), copy=False))
        extended = np.full(len(ids), EDGE, np.int32)
        extended[rows] = np.where(places >= 0, places + first, EDGE)
        return extended
