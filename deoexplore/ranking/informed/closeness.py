"""How close words are to a set of leaders, in a space where each word is a vector of length 1."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

CEILING = 5.0
"""No word counts as more than so many standard deviations above the rest, so that one respect cannot decide alone."""
DAMPING = 0.5
"""Whitening adds this share of the mean variance to each direction's, so that it does not magnify noise."""
AT_ONCE = 20
"""The candidates are compared with so many leaders at a time, to save memory."""


class Leaders(NamedTuple):
    """The best candidates so far, with weights that fall from 1."""

    rows: np.ndarray
    weights: np.ndarray

    def over(self, size: int) -> np.ndarray:
        """The weight of every candidate, which is 0 for most."""
        weights = np.zeros(size)
        weights[self.rows] = self.weights
        return weights


def standardised(values: np.ndarray, ceiling: float = CEILING) -> np.ndarray:
    """How many standard deviations each value is above the mean, up to a ceiling."""
    return np.minimum((values - values.mean()) / (values.std() or 1), ceiling)


def unit_length(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def whitened(vectors: np.ndarray) -> np.ndarray:
    """Vectors in which the directions where all words differ, such as word class, no longer hide the finer ones."""
    vectors = unit_length(vectors)
    vectors = unit_length(vectors - vectors.mean(axis=0))
    variances, axes = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    scales = np.sqrt(np.maximum(variances + DAMPING * variances.mean(), 1e-9))
    return unit_length(vectors @ (axes / scales))


def with_zeros(vectors: np.ndarray, is_encoded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The vectors below a row of zeros, and the row of each candidate. All that are not encoded share the zeros."""
    return np.pad(vectors.astype(np.float32), ((1, 0), (0, 0))), np.cumsum(is_encoded) * is_encoded


def weighted_by_rarity(terms: sparse.csr_array) -> sparse.csr_array:
    """Words × terms as tf-idf, with rows of length 1. A term that only one word has is dropped."""
    holders = np.bincount(terms.indices, minlength=terms.shape[1])
    rarity = np.log(terms.shape[0] / np.maximum(holders, 1)) * (holders > 1)
    weighted = terms.sqrt().multiply(rarity.astype(np.float32))
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return sparse.csr_array(weighted.multiply(1 / np.maximum(lengths, 1e-9)[:, None]))


class Space:
    """A vector for each candidate, at its place among the `vectors`.

    `words` numbers the candidates' words, so that a word's forms and uses never compare.
    """

    def __init__(self, vectors: np.ndarray | sparse.csr_array, places: np.ndarray, words: np.ndarray) -> None:
        self._vectors, self._places, self._words = vectors, places, words

    def cosines(self, rows: np.ndarray) -> np.ndarray:
        """Candidates × some of them."""
        cosines = (self._vectors @ self._vectors[self._places[rows]].T)[self._places]
        cosines = cosines if isinstance(cosines, np.ndarray) else cosines.toarray()
        cosines *= self._words[:, None] != self._words[rows]
        return cosines

    def likeness(self, rows: np.ndarray) -> np.ndarray:
        """The cosines squared, so that one near neighbour outweighs many far ones."""
        cosines = self.cosines(rows)
        np.maximum(cosines, 0, out=cosines)
        return np.square(cosines, out=cosines)

    def closeness(self, leaders: Leaders) -> np.ndarray:
        """How close each candidate is to some of the leaders: the root of its weighted likenesses, standardised."""
        total = np.zeros(len(self._words))
        for first in range(0, len(leaders.rows), AT_ONCE):
            some = slice(first, first + AT_ONCE)
            total += self.likeness(leaders.rows[some]) @ leaders.weights[some]
        return standardised(np.sqrt(total))

    def centrality(self, leaders: Leaders) -> np.ndarray:
        """How much each candidate has of what all the leaders share: its weighted cosines, standardised."""
        return standardised(self.cosines(leaders.rows) @ leaders.weights)
