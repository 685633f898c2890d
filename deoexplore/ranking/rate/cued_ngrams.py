"""Counting short runs of forms by their cue, which is the token before them."""

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.ranking.arrays import largest
from deoexplore.ranking.ngrams import BATCH, Ngrams

LONGEST = 3
CUES = 60
"""So many of the commonest forms are told apart as cues. All others are one more cue."""


class CuedNgrams(Ngrams):
    """N-grams of forms, with their `counts` in the corpus as n-grams × cues."""

    def __init__(self, corpus: Corpus, positions: np.ndarray, least: int) -> None:
        forms = corpus.forms
        super().__init__(corpus, forms, positions, least=least, longest=LONGEST)
        cues, common = np.zeros(len(forms), np.int32), largest(forms.counts, CUES)
        cues[common] = np.arange(1, len(common) + 1)
        self._cue_of = cues[forms.of]
        self.counts = self._tally(np.zeros(0, int), np.zeros(0, int))
        for shard in corpus.shards():
            self._count(shard)

    def cues_at(self, positions: np.ndarray) -> np.ndarray:
        return self._cue_of[self.corpus.window(positions, 1, 0)[:, 0]]

    def tally(self, positions: np.ndarray) -> sparse.csr_array:
        """N-grams × cues, at some positions."""
        total = self._tally(np.zeros(0, int), np.zeros(0, int))
        for batch in np.array_split(positions, len(positions) // BATCH + 1):
            ids, cues = self.at(batch).ravel(), np.tile(self.cues_at(batch), LONGEST)
            total = total + self._tally(ids[ids != EDGE], cues[ids != EDGE])
        return total

    def _count(self, shard: Shard) -> None:
        cues = np.roll(self._cue_of.take(shard.tokens, mode="clip"), 1)
        cues[shard.sentences[:-1]] = 0
        for places, ids in self.scan(shard):
            self.counts = self.counts + self._tally(ids, cues[places])

    def _tally(self, ids: np.ndarray, cues: np.ndarray) -> sparse.csr_array:
        cells, counts = np.unique(ids * np.int32(CUES + 1) + cues, return_counts=True)
        return sparse.csr_array((counts, np.divmod(cells, CUES + 1)), (len(self), CUES + 1))
