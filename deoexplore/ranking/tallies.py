"""Counting many pairs of numbers, such as a word and its neighbour, into a sparse table."""

import numpy as np
from scipy import sparse


def tally(cells: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each cell of a table is listed. Cells are numbered row by row.

    The list is sorted in place, which is several times as fast as SciPy's own way, and needs no copy.
    """
    height, width = shape
    cells.sort()
    is_edge = np.ones(len(cells) + 1, bool)
    np.not_equal(cells[1:], cells[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge)
    counts = np.subtract(edges[1:], edges[:-1], dtype=np.int32, casting="unsafe")
    distinct = cells.take(edges[:-1])
    row_starts = distinct.searchsorted(np.arange(height + 1, dtype=cells.dtype) * width)
    distinct %= width
    return sparse.csr_array((counts, distinct.astype(np.int32, copy=False), row_starts.astype(np.int32)), shape)
