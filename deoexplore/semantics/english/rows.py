"""Tables whose columns are arrays, and the few things that the chart parser does with them.

A table is a named tuple of arrays that have one length.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

Table = TypeVar("Table", bound=NamedTuple)


def take(table: Table, rows: np.ndarray) -> Table:
    """The rows with these numbers."""
    return table._make([column[rows] for column in table])


def joined(tables: Sequence[Table]) -> Table:
    """The rows of several tables, in order."""
    return tables[0]._make(map(np.concatenate, zip(*tables, strict=True)))


def extended(table: Table, used: int, more: Table) -> Table:
    """A table with more rows after those that are `used`. It has spare rows at its end, so it is seldom copied."""
    stop = used + len(more[0])
    if len(table[0]) < stop:
        table = table._make([np.resize(column, 2 * stop) for column in table])
    for column, values in zip(table, more, strict=True):
        column[used:stop] = values
    return table


class Runs(NamedTuple):
    """For each key, the run of rows that have it, in a table that is sorted by key."""

    first: np.ndarray
    size: np.ndarray

    @classmethod
    def of(cls, sizes: np.ndarray) -> "Runs":
        """Runs of these sizes, end to end."""
        return cls(sizes.cumsum() - sizes, sizes)

    def rows(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of all rows that have these keys, and for each row the place of its key in `keys`."""
        sizes = self.size[keys]
        places = np.arange(len(keys)).repeat(sizes)
        shifts = self.first[keys] - (sizes.cumsum() - sizes)
        return np.arange(len(places)) + shifts[places], places


def run_starts(keys: np.ndarray) -> np.ndarray:
    """Where each run of equal keys starts."""
    is_new = np.empty(len(keys), bool)
    is_new[:1] = True
    is_new[1:] = keys[1:] != keys[:-1]
    return is_new.nonzero()[0]


def least_of_each(keys: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """For each key, the number of its cheapest row. Of rows that cost the same, it is the first."""
    # Complex numbers sort by their real part and then by the other. This is twice as fast as `lexsort`.
    order = (keys + 1j * costs).argsort(kind="stable")
    return order[run_starts(keys[order])]
