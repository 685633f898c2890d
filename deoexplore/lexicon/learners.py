"""Learners that score each word for each type.

All take `types`, a words × types matrix of what is known, and `folds`. A word is scored from the words of other folds
only. A word in fold `NEW` is not learned from.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import linalg, sparse

from deoexplore.lexicon.features.similarity import Space

NEW = -1
NEIGHBOURS = 9
NOISE = 0.5
MOST_SEEDS = 10_000
"""Ridge regression learns from a sample of this many words, if there are more."""
_CELLS = 4_000_000

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]


def class_default(types: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """The share of the other folds' words that have each type."""
    shares = np.zeros(types.shape)
    for fold in np.unique(folds):
        training = (folds != fold) & (folds != NEW)
        shares[folds == fold] = types[training].sum(axis=0) / max(training.sum(), 1)
    return shares


def nearest_neighbours(space: Space, types: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """A binary k-NN classifier per type: the share of the k most similar words that have it, weighted by similarity."""
    seeds, shares = np.flatnonzero(folds != NEW), np.zeros(types.shape)
    for rows in _blocks(_scorable(folds), len(seeds)):
        similar = space.between(rows, seeds)
        similar[folds[rows, None] == folds[seeds]] = 0
        nearest = np.empty((len(rows), NEIGHBOURS), int)
        weights = np.empty(nearest.shape)
        for n in range(NEIGHBOURS):
            nearest[:, n] = best = similar.argmax(axis=1)
            weights[:, n] = similar[np.arange(len(rows)), best].clip(0)
            similar[np.arange(len(rows)), best] = 0
        votes = np.einsum("wn,wnt->wt", weights, types[seeds[nearest]])
        shares[rows] = votes / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    return shares


def neighbour_vote(
    owners: np.ndarray, neighbours: sparse.csr_array, types: np.ndarray, folds: np.ndarray
) -> np.ndarray:
    """1 for the type that wins the vote of a sense's neighbours, in any sense of a word. Ties go to the commoner type.

    `neighbours` marks the words near each sense, and `owners` has the word whose sense it is.
    """
    senses, words = neighbours.nonzero()
    may_vote = (folds[words] != folds[owners[senses]]) & (folds[words] != NEW)
    votes = np.zeros((len(owners), types.shape[1]))
    np.add.at(votes, senses[may_vote], types[words[may_vote]])
    tie_breaker = class_default(types, folds)[owners] / 2
    winners = (votes + tie_breaker).argmax(axis=1)
    decided = votes.any(axis=1)
    chosen = np.zeros(types.shape)
    chosen[owners[decided], winners[decided]] = 1
    return chosen


def mean_similarity(spaces: Sequence[tuple[Space, float]], rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The weighted mean, over some spaces, of the similarity of each word in `rows` to each in `columns`."""
    total = sum(weight for _, weight in spaces)
    return np.asarray(sum(space.between(rows, columns) * (weight / total) for space, weight in spaces))


def combined_kernel(spaces: Sequence[tuple[Space, float]]) -> Kernel:
    """(s + s²) / 2, for s the mean similarity. s² rewards being alike in two respects at once."""

    def kernel(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        result = np.empty((len(rows), len(columns)), np.float32)
        for block in _blocks(np.arange(len(rows)), len(columns)):
            mean = mean_similarity(spaces, rows[block], columns)
            result[block] = mean * (0.5 + 0.5 * mean)
        return result

    return kernel


def regularised_inverse(similar: np.ndarray, noise: float | np.ndarray = NOISE) -> np.ndarray:
    """(K + noise·I)⁻¹, which turns the seeds' labels into their weights in kernel ridge regression. K is used up."""
    similar[np.diag_indices_from(similar)] += noise
    return linalg.inv(similar, overwrite_a=True, check_finite=False, assume_a="pos")


def ridge(kernel: Kernel, types: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Kernel ridge regression with a constant term, which estimates the probability of each type.

    One inverse A serves every fold F: a model fitted without F gives y_F − (A_FF)⁻¹ (A y)_F.
    """
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(folds != NEW))
    seeds = np.sort(shuffled[:MOST_SEEDS])
    inverse = regularised_inverse(kernel(seeds, seeds) + 1)
    weights = inverse @ types[seeds].astype(np.float32)

    scorable = _scorable(folds)
    scores = np.zeros(types.shape)
    for rows in _blocks(np.setdiff1d(scorable, seeds), len(seeds)):
        scores[rows] = (kernel(rows, seeds) + 1) @ weights
    for fold in np.unique(folds[np.intersect1d(scorable, seeds)]):
        held_out = np.flatnonzero(folds[seeds] == fold)
        residuals = np.linalg.solve(inverse[np.ix_(held_out, held_out)], weights[held_out])
        scores[seeds[held_out]] = types[seeds[held_out]] - residuals
    return scores


def _scorable(folds: np.ndarray) -> np.ndarray:
    """The words that have another fold to learn from."""
    known_folds = np.unique(folds[folds != NEW])
    return np.flatnonzero((folds == NEW) | (len(known_folds) > 1))


def _blocks(rows: np.ndarray, width: int) -> Iterator[np.ndarray]:
    step = max(1, _CELLS // max(width, 1))
    return (rows[first : first + step] for first in range(0, len(rows), step))
