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
    sizes = np.diff(evidence.contexts.indptr)
    common = np.argsort(-sizes, kind="stable")[: min(_MOST_NOUNS, int((sizes >= _FEWEST_CONTEXTS).sum()))]
    shape: tuple[int, int] = (len(sizes), len(sizes))
    if len(common) < 2:
        return sparse.csr_array((len(sizes), len(sizes)))
    vectors = normalize(_ppmi(evidence.contexts[common]))
    conjoined = evidence.counts @ np.repeat(~evidence.steps.any(axis=1), 2).astype(np.float32) > 0
    x, z = unpack(evidence.pairs[conjoined])
    bonus = sparse.csr_array((np.ones(len(x), np.float32), (x, z)), shape)[common][:, common]
    count, transposed, cells = min(NEIGHBOURS, len(common) - 1), vectors.T.tocsr(), []
    for first in range(0, len(common), _AT_ONCE):
        rows = slice(first, first + _AT_ONCE)
        near = (vectors[rows] @ transposed).toarray() * (1 + bonus[rows].toarray())
        np.fill_diagonal(near[:, first:], 0)
        nearest = np.argpartition(-near, count - 1, axis=1)[:, :count]
        cells.append((np.take_along_axis(near, nearest, 1).ravel(), common[nearest].ravel()))
    weights, columns = map(np.concatenate, zip(*cells, strict=True))
    return normalize(sparse.csr_array((weights, (np.repeat(common, count), columns)), shape), "l1")


def _ppmi(counts: sparse.csr_array) -> sparse.csr_array:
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
        blocks.append(sparse.csr_array((near.data[at >= 0], (near.row[at >= 0], at[at >= 0])), (len(x), len(known))))
    return sparse.vstack(blocks, format="csr")
