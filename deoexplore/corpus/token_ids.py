"""Names for single tokens that stay the same when the same files are added again.

An id such as `1861-Lincoln#412` is a document's name and the token's number in it, counted from 1. Documents that
share a name are counted through as one, so no two tokens have the same id.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

NOT_FOUND = -1
_SEPARATOR = pa.scalar("#", pa.large_string())


class TokenIds:
    """Turns positions into ids and back, given each document's name and where each starts."""

    def __init__(self, names: pd.Index, starts: np.ndarray) -> None:
        self._names = names
        self._name_texts = pa.array(names, pa.large_string())
        self._starts = starts
        self._lengths = np.diff(starts)
        running_totals = pd.Series(self._lengths).groupby(names.to_numpy(), sort=False).cumsum()
        self._earlier = running_totals.to_numpy() - self._lengths
        """How many tokens the earlier documents of the same name hold."""

    def of(self, positions: np.ndarray) -> pd.Index:
        """The id of the token at each position."""
        documents = np.searchsorted(self._starts, positions, "right") - 1
        numbers = positions - self._starts[documents] + self._earlier[documents] + 1
        number_texts = pa.array(numbers).cast(pa.large_string())
        ids = pc.binary_join_element_wise(self._name_texts.take(documents), number_texts, _SEPARATOR)
        return pd.Index(ids.to_pandas(), name="id")

    def positions(self, ids: Iterable[str]) -> np.ndarray:
        """The position of each id, or `NOT_FOUND` if the corpus has no such token."""
        parts = pd.Series(list(ids), dtype="str").str.extract(r"(?s)^(?P<name>.*)#(?P<number>[0-9]{1,12})$")
        wanted = parts.dropna().astype({"number": np.int64}).reset_index(names="row")
        documents = pd.DataFrame(
            {"name": self._names, "start": self._starts[:-1], "earlier": self._earlier, "length": self._lengths}
        )
        pairs = wanted.merge(documents, on="name")
        offsets = pairs["number"] - 1 - pairs["earlier"]
        inside = (offsets >= 0) & (offsets < pairs["length"])
        positions = np.full(len(parts), NOT_FOUND, np.int64)
        positions[pairs["row"][inside]] = (pairs["start"] + offsets)[inside]
        return positions
