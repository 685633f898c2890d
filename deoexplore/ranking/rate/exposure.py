"""Which tokens had a chance to earn credit. Only those count against a word's rate.

In *I do not doubt it* an NPI after *doubt* would be put down to *not*, and in *Do you doubt it?* to the question. So
the lack of an NPI there says nothing about *doubt*.
"""

from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard, by_shard, expand_spans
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
        first, last = np.searchsorted(known_starts, [shard.start, shard.start + shard.size])
        starts, stops = known_starts[first:last] - shard.start, known_stops[first:last] - shard.start
        walls = np.concatenate([[-1], shard.find(ends_context), [shard.size]])
        blocked = np.zeros(shard.size, bool)
        if side != "right":
            blocked[_after(shard, stops - 1, REACH - 1, walls)] = True
        if side != "left":
            blocked[_before(shard, starts, REACH - 1, walls)] = True
        blocked[starts] = False  # A well-known DEO shares the credit with another.

        first, last = np.searchsorted(marks, [shard.start, shard.start + shard.size])
        blocked[_before(shard, marks[first:last] - shard.start, LONGEST - 1, walls[[0, -1]])] = True
        lost = np.bincount(np.compress(blocked, shard.tokens), minlength=len(corpus.token_counts))
        return lost, np.packbits(blocked)

    counts, blocked = corpus.token_counts.copy(), []
    for lost, bits in corpus.each_shard(block):
        counts -= lost
        blocked.append(bits)
    return Exposure(corpus, counts, blocked)


def _after(shard: Shard, places: np.ndarray, most: int, walls: np.ndarray) -> np.ndarray:
    """At `most` so many tokens after each place in a shard, up to the next of the `walls` or the sentence's end."""
    _, sentence_stops = shard.sentence_bounds(places)
    next_walls = walls[walls.searchsorted(places, "right")]
    stops = np.minimum.reduce([places + 1 + most, next_walls, sentence_stops])
    return expand_spans(places + 1, stops)[0]


def _before(shard: Shard, places: np.ndarray, most: int, walls: np.ndarray) -> np.ndarray:
    """The same to the left."""
    sentence_starts, _ = shard.sentence_bounds(places)
    last_walls = walls[walls.searchsorted(places) - 1]
    starts = np.maximum.reduce([places - most, last_walls + 1, sentence_starts])
    return expand_spans(starts, places)[0]
