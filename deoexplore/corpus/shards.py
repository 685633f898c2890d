"""Reading the arrays of an index. A shard is mapped only while it is in use, so memory does not grow with size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
import pyarrow.compute as pc

from deoexplore.corpus import storage
from deoexplore.corpus.encoding import NO_HEAD

Spans = tuple[np.ndarray, np.ndarray]
"""The starts and the stops of some stretches of text, as positions."""

_in_use: WeakValueDictionary[tuple[Path, int, str], np.ndarray] = WeakValueDictionary()
"""The columns that are mapped just now. Whoever else wants one shares it."""


@dataclass(frozen=True)
class Shard:
    """A stretch of whole sentences. Positions in its arrays count from `start`."""

    folder: Path
    number: int
    start: int
    size: int

    def column(self, name: str) -> np.ndarray:
        """A number per token: `tokens`, `tag`, `head` or `relation`."""
        key = self.folder, self.number, name
        if (mapped := _in_use.get(key)) is not None:
            return mapped
        path = storage.shard_file(*key)
        if name not in ("tokens", "sentences") and not path.exists():
            return np.full(self.size, NO_HEAD if name == "head" else 0, np.int32)
        mapped = _in_use[key] = storage.map_column(path)
        return mapped

    @property
    def tokens(self) -> np.ndarray:
        return self.column("tokens")

    @property
    def sentences(self) -> np.ndarray:
        """Where each sentence starts, and then where the last one ends."""
        return np.append(self.column("sentences"), self.size)

    def sentence_bounds(self, places: np.ndarray) -> np.ndarray:
        """Two rows: the start and the stop of the sentence around each place."""
        edges = self.column("sentences")
        following = np.searchsorted(edges, places.astype(edges.dtype), "right")
        stops = np.where(following < len(edges), edges.take(following, mode="clip"), self.size)
        return np.array([edges[following - 1], stops], np.int64)

    def find(self, wanted: np.ndarray) -> np.ndarray:
        """Where the tokens are whose id is flagged in `wanted`. Arrow looks them up twice as fast as NumPy."""
        is_wanted = pc.take(np.asarray(wanted, bool).view(np.uint8), self.tokens)
        return np.flatnonzero(is_wanted.to_numpy().view(bool))


def by_shard(shards: list[Shard], positions: np.ndarray) -> Iterator[tuple[Shard, np.ndarray | slice]]:
    """Each shard that holds any of the positions, with the index that picks out those that it holds."""
    if not len(positions):
        return
    starts = [shard.start for shard in shards]
    first, last = np.searchsorted(starts, [positions.min(), positions.max()], "right") - 1
    if first == last:
        yield shards[first], slice(None)
        return
    is_sorted = bool((positions[1:] >= positions[:-1]).all())
    order = None if is_sorted else np.argsort(np.searchsorted(starts, positions, "right"), kind="stable")
    edges = [*np.searchsorted(positions, starts, sorter=order), len(positions)]
    for shard, (first, stop) in zip(shards, pairwise(edges), strict=True):
        if first < stop:
            yield shard, slice(first, stop) if order is None else order[first:stop]


def expand_spans(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every position in some spans, end to end, and the offset at which each span begins, then the total."""
    lengths = stops - starts
    offsets = np.append(0, np.cumsum(lengths))
    positions = np.arange(offsets[-1])
    positions += np.repeat(starts - offsets[:-1], lengths)
    return positions, offsets
