"""Numbers for the forms of a corpus and for some short runs of them, so that both can be counted alike."""

from threading import Lock

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.ranking.arrays import largest

LONGEST = 3
CUES = 60
"""So many of the commonest forms are told apart as the token before an n-gram. All others are one more cue."""
BLOCK = 50_000
"""Tokens are matched so many at a time, which keeps the work in the processor's cache."""


class Ngrams:
    """Every form, under its own id, and then the runs of words that start at `least` or more of some positions."""

    def __init__(self, corpus: Corpus, positions: np.ndarray, least: int) -> None:
        forms = corpus.forms
        self._corpus, self._size = corpus, len(forms)
        self._word_of = (forms.of * forms.is_word[forms.of]).astype(np.uint32)
        self._levels: list[tuple[int, pd.Index]] = []
        self.parts = np.pad(np.arange(len(forms))[:, None], [(0, 0), (0, LONGEST - 1)])
        """The form ids of each n-gram, padded with `EDGE`."""
        window = self._word_of[corpus.window(positions, 0, LONGEST - 1)]
        ids = window[:, 0]
        for length in range(1, LONGEST):
            whole = (ids != EDGE) & (window[:, length] != EDGE)
            window, keys = window[whole], self._key(ids[whole], window[whole, length])
            places, distinct = pd.factorize(keys)
            common = np.bincount(places) >= least
            ids = ((len(self.parts) + np.cumsum(common) - 1) * common)[places]
            self._levels.append((len(self.parts), pd.Index(distinct[common])))
            longer = self.parts[distinct[common] // self._size]
            longer[:, length] = distinct[common] % self._size
            self.parts = np.concatenate([self.parts, longer])
        cues, common = np.zeros(len(forms), np.uint32), largest(forms.counts, CUES)
        cues[common] = np.arange(1, len(common) + 1)
        self._cue_of = cues[forms.of]
        self._counting = Lock()
        self.counts: sparse.csr_array = sparse.csr_array((len(self), CUES + 1), dtype=np.int64)
        """N-grams × cues, in the corpus."""
        corpus.map_shards(self._count)

    def __len__(self) -> int:
        return len(self.parts)

    def text(self, ngram: int) -> str:
        parts = self.parts[ngram]
        return " ".join(self._corpus.forms.words[parts[parts != EDGE]])

    def at(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The n-grams that start at some positions, as a row for each length with `EDGE` for none; and their cues."""
        tokens = self._corpus.window(positions, 1, LONGEST - 1).T
        return self._match(self._word_of.take(tokens[1:])), self._cue_of.take(tokens[0])

    def tally(self, positions: np.ndarray) -> sparse.csr_array:
        """N-grams × cues, at some positions."""
        blocks = np.array_split(positions, len(positions) // BLOCK + 1)
        return self._tally(np.concatenate([self._cells(*self.at(block)) for block in blocks]))

    def _key(self, ids: np.ndarray, following: np.ndarray) -> np.ndarray:
        return ids.astype(np.int64) * self._size + following

    def _match(self, words: np.ndarray) -> np.ndarray:
        ids = words.copy("C")
        for length, (first, keys) in enumerate(self._levels, 1):
            places = keys.get_indexer(pd.Index(self._key(ids[length - 1], words[length]), copy=False))
            ids[length] = (places + first) * (places >= 0)
        return ids

    def _cells(self, ids: np.ndarray, cues: np.ndarray) -> np.ndarray:
        return np.compress((ids != EDGE).ravel(), ids * np.uint32(CUES + 1) + cues)

    def _tally(self, cells: np.ndarray) -> sparse.csr_array:
        cells, counts = np.unique(cells, return_counts=True)
        return sparse.csr_array((counts, np.divmod(cells, CUES + 1)), (len(self), CUES + 1))

    def _count(self, shard: Shard) -> None:
        tokens, cells = shard.tokens, []
        if self._corpus.selected is not None:
            tokens = tokens * self._corpus.is_selected(shard)
        tokens = np.insert(tokens, np.append(shard.sentences, [shard.size] * LONGEST), EDGE)
        for start in range(0, len(tokens) - LONGEST, BLOCK):
            block = tokens[start : start + BLOCK + LONGEST].astype(np.intp)
            words = sliding_window_view(self._word_of.take(block[1:]), LONGEST).T
            cells.append(self._cells(self._match(words), self._cue_of.take(block[:-LONGEST])))
        counts = self._tally(np.concatenate(cells))
        with self._counting:
            self.counts = self.counts + counts
