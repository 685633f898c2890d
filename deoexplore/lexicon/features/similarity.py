"""How alike words are in one respect: the cosine of their tf-idf feature vectors."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
from scipy import sparse

_TRUSTED = 5
"""A word seen this often has half the weight of one seen very often."""


class Space:
    """A vector for each word. Features that many words have are kept dense, which multiplies far faster."""

    PARTS = 7

    def __init__(self, vectors: sparse.csr_array | np.ndarray, counts: np.ndarray | None = None) -> None:
        """With the `counts` of occurrences behind them, vectors are centred, and those of rare words shortened."""
        columns = sparse.csc_array(vectors, dtype=np.float32)
        word_count = columns.shape[0]
        words_with_feature = np.diff(columns.indptr)
        is_common = words_with_feature > word_count / (20 if word_count < 10_000 else 5)
        self._dense = columns[:, is_common].toarray("C")
        self._sparse = columns[:, ~is_common].tocsr()

        # Centring would fill the sparse vectors in. So it is done afterwards, as (a − m)·(b − m) is
        # a·b − shift(a) − shift(b), where shift(a) = a·m − m·m / 2.
        self._shift = np.zeros(word_count, np.float32)
        self._scale = np.zeros(word_count, np.float32)
        if counts is not None and counts.any():
            trust = _trust(counts)
            mean = (trust / trust.sum()) @ columns
            self._shift[:] = columns @ mean - mean @ mean / 2
            squared_length = columns.power(2).sum(axis=1) - 2 * self._shift
            self._scale[:] = np.sqrt(trust / np.maximum(squared_length, 1e-3))

    def parts(self) -> list[np.ndarray]:
        """The arrays from which `restore` makes the space again."""
        rare = self._sparse
        return [self._dense, self._shift, self._scale, rare.data, rare.indices, rare.indptr, np.array(rare.shape)]

    @classmethod
    def restore(cls, parts: Sequence[np.ndarray]) -> "Space":
        space = cls.__new__(cls)
        space._dense, space._shift, space._scale, data, indices, starts, shape = parts
        space._sparse = sparse.csr_array((data, indices, starts), tuple(shape))
        return space

    def between(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The similarity of each word in `rows` to each in `columns`."""
        products = self._dense[rows] @ self._dense[columns].T
        products += (self._sparse[rows] @ self._sparse[columns].T).toarray()
        if self._scale.any():
            products -= self._shift[rows, None] + self._shift[columns]
            products *= self._scale[rows, None] * self._scale[columns]
        return products

    def sums(self, columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """For every word, its similarities to the `columns`, weighted and added up. No matrix of them is made."""
        weights = weights.astype(np.float32)
        is_centred = self._scale.any()
        if is_centred:
            weights *= self._scale[columns]
        sums = self._dense @ (weights @ self._dense[columns]) + self._sparse @ (weights @ self._sparse[columns])
        if is_centred:
            sums = (sums - self._shift * weights.sum() - self._shift[columns] @ weights) * self._scale
        return sums


def bag_vectors(bags: Iterable[list[str]]) -> sparse.csr_array:
    """Vectors from each word's list of features. One that a single word has makes no two alike, and is dropped."""
    lists = pa.array(bags, pa.list_(pa.string()))
    coded = lists.flatten().dictionary_encode()
    features, offsets = coded.indices.to_numpy().copy(), lists.offsets.to_numpy().copy()
    shape = (len(lists), len(coded.dictionary) + 1)  # The spare column is there so that one is always left.
    counts = sparse.csr_array((np.ones(len(coded), np.float32), features, offsets), shape)
    counts.sum_duplicates()
    words_with_feature = np.bincount(counts.indices, minlength=shape[1])
    counts = counts[:, words_with_feature != 1]
    counts.data = 1 + np.log(counts.data)
    return _tf_idf(counts)


def share_vectors(blocks: Sequence[sparse.csr_array]) -> sparse.csr_array:
    """Vectors from corpus templates. Square roots keep the commonest values from drowning the rest."""
    nothing = sparse.csr_array((blocks[0].shape[0], 1), dtype=np.float32)
    return _tf_idf(sparse.csr_array(sparse.hstack([nothing, *blocks], format="csr")).sqrt())


def company_vectors(counts: sparse.csr_array) -> sparse.csr_array:
    """Vectors from co-occurrence counts: max(0, log P(c | w) / P(c)), with P(c) smoothed by the power 0.75."""
    from sklearn.preprocessing import normalize

    cells = counts.tocoo()
    smoothed = counts.sum(axis=0) ** 0.75
    given_word = cells.data / counts.sum(axis=1)[cells.row]
    ratios = given_word / smoothed[cells.col] * smoothed.sum()
    weights = np.log(ratios).clip(0).astype(np.float32)
    return normalize(sparse.csr_array((weights, (cells.row, cells.col)), counts.shape))


def condense(vectors: sparse.csr_array, dimensions: int, counts: np.ndarray | None = None) -> np.ndarray:
    """The main directions of the vectors but the first. Words come close here even if they share no feature."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    left, values, _ = randomized_svd(vectors, dimensions + 1, n_iter=2, random_state=0)
    left[:, 0] = 0
    has_features = np.diff(vectors.indptr) > 0
    weights = has_features * (1 if counts is None else np.sqrt(_trust(counts)))
    return normalize(left * np.sqrt(values)) * weights[:, None]


def scale_vectors(values: np.ndarray, width: float) -> np.ndarray:
    """Vectors from numbers. Their similarity falls off as exp(−d² / 2·width²) with the difference d."""
    centres = np.arange(values.min() - width, values.max() + 2 * width, width / 2)
    distances = (values[:, None] - centres) / width
    vectors = np.exp(-(distances**2)).round(4)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    from sklearn.feature_extraction.text import TfidfTransformer  # Slow to import, and stored spaces do without it.

    return sparse.csr_array(TfidfTransformer().fit_transform(counts))


def _trust(counts: np.ndarray) -> np.ndarray:
    return counts / (counts + _TRUSTED)
