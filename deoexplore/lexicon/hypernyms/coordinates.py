"""Coordinate terms: nouns of one kind, such as *oak* and *elm*, which share their hypernyms."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from deoexplore.lexicon.hypernyms.evidence import Evidence
from deoexplore.lexicon.hypernyms.nouns import pack, unpack

NEIGHBOURS = 20
_FEWEST_CONTEXTS = 5
_MOST_NOUNS = 20_000
_AT_ONCE = 1000
_PAIRS_AT_ONCE = 100_000


def coordinates(evidence: Evidence) -> sparse.csr_array:
    """coord(x, z) for each noun x and its nearest z. Each row sums to 1, or is empty.

    Nearness is the cosine of the nouns' dependency contexts, weighted by positive pointwise mutual information. It is
    doubled for nouns that the corpus conjoins, as in *oaks and elms*.
    """
    context_counts = np.diff(evidence.contexts.indptr)
    shape = (len(context_counts), len(context_counts))
    with_enough = int((context_counts >= _FEWEST_CONTEXTS).sum())
    common = np.argsort(-context_counts, kind="stable")[: min(_MOST_NOUNS, with_enough)]
    if len(common) < 2:
        return sparse.csr_array(shape)
    vectors = normalize(_ppmi(evidence.contexts[common]))
    transposed = vectors.T.tocsr()
    conjoined = _conjoined(evidence, shape)[common][:, common]

    count = min(NEIGHBOURS, len(common) - 1)
    weights, neighbours = [], []
    for first in range(0, len(common), _AT_ONCE):
        rows = slice(first, first + _AT_ONCE)
        cosines = (vectors[rows] @ transposed).toarray()
        nearness = cosines * (1 + conjoined[rows].toarray())
        np.fill_diagonal(nearness[:, first:], 0)
        nearest = np.argpartition(-nearness, count - 1, axis=1)[:, :count]
        weights.append(np.take_along_axis(nearness, nearest, 1).ravel())
        neighbours.append(common[nearest].ravel())
    cells = (np.repeat(common, count), np.concatenate(neighbours))
    return normalize(sparse.csr_array((np.concatenate(weights), cells), shape), "l1")


def _conjoined(evidence: Evidence, shape: tuple[int, int]) -> sparse.csr_array:
    """1 for each two nouns that the corpus conjoins. Their path has no steps."""
    is_conjunction = np.repeat(~evidence.steps.any(axis=1), 2)
    times_conjoined = evidence.counts @ is_conjunction.astype(np.float32)
    x, z = unpack(evidence.pairs[times_conjoined > 0])
    return sparse.csr_array((np.ones(len(x), np.float32), (x, z)), shape)


def _ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """Positive pointwise mutual information, for the contexts that two nouns or more have."""
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / counts.sum()
    weights = np.log(cells.data / expected).clip(0)
    keep = (weights > 0) & (np.bincount(cells.col)[cells.col] > 1)
    return sparse.csr_array((weights[keep], (cells.row[keep], cells.col[keep])), counts.shape)


def support(coordinate: sparse.csr_array, pairs: np.ndarray, known: np.ndarray) -> sparse.csr_array:
    """The matrix that turns hype(z, y), for the `known` pairs, into Σ coord(x, z) · hype(z, y) for each of `pairs`."""
    index, blocks = pd.Index(known), []
    for block in np.array_split(pairs, len(pairs) // _PAIRS_AT_ONCE + 1):
        x, y = unpack(block)
        near = coordinate[x].tocoo()
        at = index.get_indexer(pd.Index(pack(near.col, y[near.row])))
        is_known = at >= 0
        cells = (near.row[is_known], at[is_known])
        blocks.append(sparse.csr_array((near.data[is_known], cells), (len(x), len(known))))
    return sparse.vstack(blocks, format="csr")
