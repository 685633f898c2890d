"""Which tokens had a chance to earn credit. Only those count against a word's rate.

In *I do not doubt it* an NPI after *doubt* would be put down to *not*, and in *Do you doubt it?* to the question. So
the lack of an NPI there says nothing about *doubt*.
"""

from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard, by_shard
from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking.contexts import LONGEST, boundaries
from deoexplore.ranking.rate.landmarks import landmarks
from deoexplore.work.cache import cached

REACH = 20
"""How many tokens a context has at most, on each side."""


@dataclass(frozen=True, eq=False)
class Exposure:
    """The tokens of a corpus that are neither in a question nor within reach of a well-known DEO."""

    corpus: Corpus
    token_counts: np.ndarray
    """How many there are of each token id."""
    blocked: list[np.ndarray]
    """For each shard, a bit for each token, which is set if the token cannot earn credit."""

    def counts(self, units: Units) -> np.ndarray:
        """How many tokens of each unit can earn credit."""
        return np.bincount(units.of, self.token_counts, len(units))

    def at(self, positions: np.ndarray) -> np.ndarray:
        """Whether the token at each position can earn credit."""
        can_earn = np.ones(len(positions), bool)
        for shard, rows in by_shard(self.corpus.shards(), positions):
            is_blocked = np.unpackbits(self.blocked[shard.number]).view(bool)
            can_earn[rows] = ~is_blocked[positions[rows] - shard.start]
        return can_earn


@cached
def exposure_of(corpus: Corpus, well_known: tuple[str, ...]) -> Exposure:
    side = corpus.language.rate.side
    ends_context = boundaries(corpus, corpus.language.rate.boundaries)[corpus.forms.of]
    (known_starts, known_stops), marks, _ = landmarks(corpus, well_known)

    def block(shard: Shard) -> tuple[np.ndarray, np.ndarray]:
        walk = _Walk(shard)
        first, last = np.searchsorted(known_starts, [shard.start, shard.start + shard.size])
        starts, stops = known_starts[first:last] - shard.start, known_stops[first:last] - shard.start
        if side != "right":
            walk.block(stops - 1, +1, REACH - 1, ends_context)
        if side != "left":
            walk.block(starts, -1, REACH - 1, ends_context)
        walk.blocked[starts] = False  # A well-known DEO shares the credit with another.
        first, last = np.searchsorted(marks, [shard.start, shard.start + shard.size])
        walk.block(marks[first:last] - shard.start, -1, LONGEST - 1, np.zeros_like(ends_context))
        lost = np.bincount(np.compress(walk.blocked, walk.tokens), minlength=len(corpus.token_counts))
        return lost, np.packbits(walk.blocked)

    counts, blocked = corpus.token_counts.copy(), []
    for lost, bits in corpus.each_shard(block):
        counts -= lost
        blocked.append(bits)
    return Exposure(corpus, counts, blocked)


class _Walk:
    """Walks from many places in a shard at once, and flags the tokens that it passes as `blocked`."""

    def __init__(self, shard: Shard) -> None:
        self.tokens = shard.tokens
        self.blocked = np.zeros(shard.size, bool)
        self._starts_sentence = np.zeros(shard.size + 1, bool)
        self._starts_sentence[shard.sentences] = True

    def block(self, places: np.ndarray, step: int, most: int, stops_at: np.ndarray) -> None:
        """Go right (+1) or left (-1) for at `most` so many tokens, up to a sentence's edge or a flagged token id."""
        for _ in range(most):
            is_at_edge = self._starts_sentence[places + (step > 0)]
            places = places[~is_at_edge] + step
            places = places[~stops_at[self.tokens[places]]]
            if not len(places):
                break
            self.blocked[places] = True
