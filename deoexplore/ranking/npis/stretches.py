"""The stretches of a corpus in which an NPI would be licensed."""

from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard, expand_spans
from deoexplore.licensing.clauses import environments_in
from deoexplore.licensing.environments import NONE
from deoexplore.progress import Progress


@dataclass(frozen=True, eq=False)
class Stretches:
    """Runs of tokens that have the same environment and licenser, in order. They do not overlap."""

    starts: np.ndarray
    stops: np.ndarray
    environments: np.ndarray
    licensers: np.ndarray
    """The position of each one's licenser."""

    @classmethod
    def of(cls, corpus: Corpus, lexical: tuple[str, ...], progress: Progress) -> "Stretches":
        parts: list[tuple[np.ndarray, ...]] = []
        for part in corpus.each_shard(lambda shard: _in_shard(corpus, shard, lexical)):
            progress("Finding the licensers", len(parts) / len(corpus.shards()))
            parts.append(part)
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def at(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The code of the environment at each position, and the position of its licenser. Both may be `NONE`."""
        environments, licensers = np.full((2, len(positions)), NONE)
        if len(self.starts):
            which = np.searchsorted(self.starts, positions, "right") - 1
            is_inside = (which >= 0) & (positions < self.stops[which])
            environments[is_inside] = self.environments[which[is_inside]]
            licensers[is_inside] = self.licensers[which[is_inside]]
        return environments, licensers

    def in_shard(self, shard: Shard) -> np.ndarray:
        """The code of the environment of each token of a shard, or `NONE`."""
        own = slice(*np.searchsorted(self.starts, [shard.start, shard.start + shard.size]))
        starts, stops = self.starts[own] - shard.start, self.stops[own] - shard.start
        codes = np.full(shard.size, NONE, np.int8)
        codes[expand_spans(starts, stops)[0]] = np.repeat(self.environments[own], stops - starts)
        return codes

    def sample(self, most: int) -> np.ndarray:
        """The positions in evenly spaced stretches, about so many at `most`."""
        step = int((self.stops - self.starts).sum()) // most + 1
        return expand_spans(self.starts[::step], self.stops[::step])[0]


def _in_shard(corpus: Corpus, shard: Shard, lexical: tuple[str, ...]) -> tuple[np.ndarray, ...]:
    environments, licensers = environments_in(corpus, shard, lexical)
    if corpus.selected is not None:
        licensers = np.where(corpus.is_selected(shard), licensers, NONE)
    changes = np.flatnonzero(np.diff(licensers, prepend=NONE, append=NONE))
    is_licensed = licensers[changes[:-1]] != NONE
    starts, stops = changes[:-1][is_licensed], changes[1:][is_licensed]
    return starts + shard.start, stops + shard.start, environments[starts], licensers[starts]
