"""Reading the arrays of an index. A shard is mapped only while it is in use, so memory does not grow with size."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from deoexplore.corpus import storage
from deoexplore.corpus.encoding import NO_HEAD

Spans = tuple[np.ndarray, np.ndarray]
"""The starts and the stops of some stretches of text, as positions."""


@dataclass(frozen=True)
class Shard:
    """A stretch of whole sentences. Positions in its arrays count from `start`."""

    folder: Path
    number: int
    start: int
    size: int

    def column(self, name: str) -> np.ndarray:
        """A number per token: `tokens`, `tag`, `head` or `relation`."""
        path = storage.shard_file(self.folder, self.number, name)
        if name in ("tokens", "sentences") or path.exists():
            return storage.map_column(path)
        return np.full(self.size, NO_HEAD if name == "head" else 0, np.int32)

    @property
    def tokens(self) -> np.ndarray:
        return self.column("tokens")

    @property
    def sentences(self) -> np.ndarray:
        """Where each sentence starts, and then where the last one ends."""
        return np.append(self.column("sentences"), self.size)


def by_shard(shards: list[Shard], positions: np.ndarray) -> Iterator[tuple[Shard, np.ndarray]]:
    """Each shard that holds any of the positions, with the indexes of those that it holds."""
    numbers = np.searchsorted([shard.start for shard in shards], positions, "right") - 1
    order = np.argsort(numbers, kind="stable")
    ends = np.cumsum(np.bincount(numbers, minlength=len(shards)))
    for shard, rows in zip(shards, np.split(order, ends[:-1]), strict=True):
        if len(rows):
            yield shard, rows


def holding_all(shards: list[Shard], positions: np.ndarray) -> Shard | None:
    """The one shard that holds all of the positions, if there is such a shard."""
    if not len(positions):
        return None
    first, last = np.searchsorted([shard.start for shard in shards], [positions.min(), positions.max()], "right") - 1
    return shards[first] if first == last else None


def expand_spans(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every position in some spans, end to end, and the offset at which each span begins, then the total."""
    lengths = stops - starts
    offsets = np.append(0, np.cumsum(lengths))
    positions = np.arange(offsets[-1])
    positions += np.repeat(starts - offsets[:-1], lengths)
    return positions, offsets
