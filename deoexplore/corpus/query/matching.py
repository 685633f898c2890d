"""Finding a pattern in a shard, with whole arrays at a time.

A cursor is a place between two tokens. The shard is scanned once, for the rarest step that is required. From each hit
the later steps are followed to every possible end. From those ends all steps are followed back to the starts.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.query.conditions import Attributes, Mixed, Test, test_for
from deoexplore.corpus.query.pattern import Pattern, QueryError
from deoexplore.corpus.shards import Shard, Spans

MOST_WORK = 150_000_000
"""The hits of the rarest token times the greatest length may reach this, or four times the size of the corpus."""

_CURSOR = 32
"""A partial match is one number: its cursor in the bits above these, and its end in these."""
_END = (1 << _CURSOR) - 1


class _Step(NamedTuple):
    test: Test
    least: int
    most: int


class _Sequence(NamedTuple):
    steps: list[_Step]
    anchor: int
    """The place of the rarest step that is required."""


class Matcher:
    """A pattern that has been worked out for one corpus."""

    def __init__(self, pattern: Pattern, corpus: Attributes) -> None:
        conditions = {step.condition for steps in pattern for step in steps}
        tests = {condition: test_for(condition, corpus) for condition in conditions}
        hits = {condition: _expected_hits(test, corpus.vocabulary.counts) for condition, test in tests.items()}
        self._sequences = []
        work = 0.0
        for steps in pattern:
            fewest_hits, anchor = min((hits[step.condition], place) for place, step in enumerate(steps) if step.least)
            if fewest_hits:
                worked_out = [_Step(tests[step.condition], step.least, step.most) for step in steps]
                self._sequences.append(_Sequence(worked_out, anchor))
                work += fewest_hits * sum(step.most for step in steps)
        if work > max(MOST_WORK, 4 * corpus.vocabulary.counts.sum()):
            raise QueryError(
                "The query fits nearly everywhere, and would take too long. "
                "Make one of its tokens more specific, or its gaps shorter."
            )

    def find(self, shard: Shard) -> Spans:
        """The starts and stops of a shard's matches, as positions in the corpus."""
        text = _Text(shard)
        starts, stops = _outermost([text.matches(*sequence) for sequence in self._sequences])
        return starts + shard.start, stops + shard.start


def _expected_hits(test: Test, counts: np.ndarray) -> float:
    """How many tokens pass a test. Tags are not counted in the index, so a test on them is taken to pass a quarter."""
    if isinstance(test, Mixed):
        parts = [_expected_hits(part, counts) for part in test.tests]
        return min(parts) if test.combination.kind == "all" else float(counts.sum() / 2)
    if test.column == "tokens":
        return float(counts[test.flags].sum())
    return float(counts.sum() / 4)


class _Columns(dict[str, np.ndarray]):
    """A shard's columns, each mapped when it is first needed."""

    def __init__(self, shard: Shard) -> None:
        self._shard = shard

    def __missing__(self, name: str) -> np.ndarray:
        self[name] = self._shard.column(name)
        return self[name]


class _Text:
    """Moves cursors through one shard, and never across the edge of a sentence."""

    def __init__(self, shard: Shard) -> None:
        self._columns = _Columns(shard)
        self._is_edge = np.zeros(shard.size + 1, bool)
        self._is_edge[shard.sentences] = True

    def matches(self, steps: Sequence[_Step], anchor: int) -> np.ndarray:
        """The shortest match from each start, in order, each as its start and end in one number."""
        test, least, most = steps[anchor]
        after_hits = np.flatnonzero(test.holds(self._columns, slice(None))) + 1
        later = [_Step(test, least - 1, most - 1), *steps[anchor + 1 :]]
        ends = _follow(after_hits, later, self._forward, _distinct)
        return _follow(ends << _CURSOR | ends, steps[::-1], self._back, _shortest)

    def _forward(self, cursors: np.ndarray, test: Test) -> np.ndarray:
        cursors = cursors[~self._is_edge[cursors]]
        return cursors[test.holds(self._columns, cursors)] + 1

    def _back(self, partial: np.ndarray, test: Test) -> np.ndarray:
        cursors = partial >> _CURSOR
        can_move = ~self._is_edge[cursors] | (cursors == partial & _END)  # A match may end where its sentence does.
        return partial[can_move & test.holds(self._columns, cursors - 1)] - (1 << _CURSOR)


def _follow(
    first: np.ndarray,
    steps: Sequence[_Step],
    move: Callable[[np.ndarray, Test], np.ndarray],
    merge: Callable[[list[np.ndarray]], np.ndarray],
) -> np.ndarray:
    """Where some steps lead. The ways through a gap are merged only after the next step has thinned them out."""
    ways = [first]
    for test, least, most in steps:
        for _ in range(least):
            ways = [move(way, test) for way in ways]
        ways = [merge(ways)]
        for _ in range(most - least):
            ways.append(move(ways[-1], test))
    return merge(ways)


def _distinct(ways: list[np.ndarray]) -> np.ndarray:
    if len(ways) == 1:
        return ways[0]
    cursors = np.sort(np.concatenate(ways), kind="stable")
    return cursors[np.diff(cursors, prepend=-1) > 0]


def _shortest(ways: list[np.ndarray]) -> np.ndarray:
    """Of the partial matches at one cursor, keep that with the earliest end."""
    if len(ways) == 1:
        return ways[0]
    partial = np.sort(np.concatenate(ways), kind="stable")
    return partial[np.diff(partial >> _CURSOR, prepend=-1) > 0]


def _outermost(found: list[np.ndarray]) -> Spans:
    """The starts and stops of the matches that lie within no other."""
    matches = _distinct(found or [np.empty(0, np.int64)])
    starts, stops = matches >> _CURSOR, matches & _END
    if len(found) > 1:
        is_longest_from_start = np.diff(starts, append=_END) > 0
        starts, stops = starts[is_longest_from_start], stops[is_longest_from_start]
    reaches_further = np.diff(np.maximum.accumulate(stops), prepend=0) > 0
    return starts[reaches_further], stops[reaches_further]
