"""Counting which common tokens stand near each word. Of a frequent word, only a sample of tokens is looked at."""

from itertools import chain

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import Units

SLOTS = (-1,), (1,), (2, 3, 4, 5)
"""The offsets from the word that are counted together."""
SAMPLE = 1000
"""About this many tokens of each word are looked at, and no more than BUDGET in all."""
BUDGET = 8_000_000
BLOCK = 8000
"""So many sentences are counted at a time, which keeps the work in the processor's cache."""

_OFFSETS = [offset for slot in SLOTS for offset in slot]


def list_neighbours(corpus: Corpus, units: Units, words: np.ndarray, common: np.ndarray) -> list[np.ndarray]:
    """For each slot, a cell for each time that one of the `common` units stands there beside one of the `words`.

    A cell is a place in a table with a row for each word and a column for each common unit, counted row by row.
    Looking to the right stops after a punctuation mark, and at the end of the sentence.
    """
    lister = _Lister(corpus, units, words, common)
    listed = [bytearray() for _ in SLOTS]  # The memory of many small arrays would not go back to the system.
    for block in chain.from_iterable(corpus.each_shard(lister.in_shard)):
        for cells, slot in zip(listed, SLOTS, strict=True):
            for offset in slot:
                cells.extend(block[offset].data)
    return [np.frombuffer(cells, np.int32) for cells in listed]


class _Lister:
    """Lists the cells of the neighbours of a sample of tokens. Each of its arrays has a value for each token id."""

    def __init__(self, corpus: Corpus, units: Units, words: np.ndarray, common: np.ndarray) -> None:
        self._corpus = corpus
        self._per_word = min(SAMPLE, BUDGET / len(words))
        row_of, column_of = np.full((2, len(units)), -1, np.int32)
        row_of[words] = np.arange(len(words))
        column_of[common] = np.arange(len(common))
        self._first_cell = row_of[units.of] * np.int32(len(common))
        self._column = column_of[units.of].astype(np.int16)
        self._is_word = units.is_word[units.of]
        self._count = units.counts[units.of].astype(np.uint32)

    def in_shard(self, shard: Shard) -> list[dict[int, np.ndarray]]:
        """The cells at each offset, for one block of sentences after another."""
        tokens, all_edges = shard.tokens, shard.sentences
        blocks = []
        for first in range(0, len(all_edges) - 1, BLOCK):
            edges = all_edges[first : first + BLOCK + 1]
            block = tokens[edges[0] : edges[-1]]
            places = self._sample(block, edges - edges[0], shard.start + edges[:-1])
            blocks.append(self._cells(block, edges - edges[0], places))
        return blocks

    def _sample(self, tokens: np.ndarray, edges: np.ndarray, sentence_positions: np.ndarray) -> np.ndarray:
        """The places of the sampled tokens. The rarer a word is, the more sentences it is sampled in.

        Each sentence draws a number from its tokens' counts, so neither spelling nor order affects the sample.
        """
        counts = self._count.take(tokens, mode="clip")
        sums = np.add.reduceat(counts, edges[:-1], dtype=np.uint32)
        hashes = sums * np.uint32(2654435761)
        draws = np.maximum((hashes >> 8) / 2**24, 1e-12)
        too_common = np.ceil(self._per_word / draws).clip(max=2**32 - 1).astype(np.uint32)
        if self._corpus.selected is not None:
            documents = self._corpus.document_of(sentence_positions)
            too_common[~self._corpus.selected[documents]] = 0
        return np.flatnonzero(counts < np.repeat(too_common, np.diff(edges)))

    def _cells(self, tokens: np.ndarray, edges: np.ndarray, places: np.ndarray) -> dict[int, np.ndarray]:
        starts_sentence = np.zeros(len(tokens) + 1, bool)
        starts_sentence[edges] = True
        first_cells = self._first_cell.take(tokens.take(places), mode="clip")
        has_row = first_cells >= 0
        is_unbroken = has_row.copy()
        cells = {}
        for offset in _OFFSETS:
            at = places + offset
            if offset < 0:
                is_in_reach = has_row & ~starts_sentence.take(places)
            else:
                is_in_reach = is_unbroken & ~starts_sentence.take(at, mode="clip")
            neighbours = tokens.take(at, mode="clip").astype(np.intp)
            columns = self._column.take(neighbours, mode="clip")
            cells[offset] = np.compress(is_in_reach & (columns >= 0), first_cells + columns)
            if offset > 0:
                is_unbroken = is_in_reach & self._is_word.take(neighbours, mode="clip")
        return cells
