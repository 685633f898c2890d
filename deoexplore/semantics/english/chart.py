"""The cheapest analysis of some words, by a left-corner chart parser that drops unpromising analyses as it goes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from deoexplore.semantics.english.grammar import Grammar, State
from deoexplore.semantics.english.vocabulary import Reading

PIECE = "Piece"
"""The phrase that the words should make. If they cannot, they make several."""
BEAM = 9.0
"""An analysis is dropped when it costs this much more than the best one of the same words."""
BREAK_COST = 7.0
SKIP_COST = 12.0
DISTANCE_COST = 0.02
"""For each word between the start of a phrase and its next part, so that a modifier prefers the nearest head."""


class Word(NamedTuple):
    at: int
    word_class: str


Parts = tuple["Parts | None", str, "Parts | Word"]
"""A phrase: its earlier parts, the relation of its last part, and that part."""
_Unfinished = dict[tuple[State, int], tuple[float, Parts]]
"""For a state and the place where its phrase starts, the least cost so far and the parts that have it."""


@dataclass(slots=True)
class _Column:
    """What is known at the gap before a word."""

    cost: float = 0
    pieces: Parts | None = None
    """The best row of pieces that ends here. `cost` is its cost."""
    waiting: dict[str, list] = field(default_factory=dict)
    """For each symbol, the unfinished phrases that it would continue: start, cost, parts and next steps."""
    expected: dict[str, float] = field(default_factory=dict)
    """For each symbol that could start here, the least cost of the words before it."""


def cheapest(grammar: Grammar, words: Sequence[Mapping[str, Reading]]) -> Parts | None:
    """The pieces that cover the words, each of which is given as its readings. A word that fits none is left out."""
    columns = [_Column()]
    classes = [*(grammar.bits(readings) for readings in words), 0]
    unfinished: _Unfinished = {}
    for at, readings in enumerate(words):
        _expect(grammar, columns, unfinished, classes[at])
        unfinished = _read(grammar, columns, readings, classes[at + 1])
    return columns[-1].pieces


def _expect(grammar: Grammar, columns: list[_Column], unfinished: _Unfinished, classes: int) -> None:
    """Note in the last column what can start there, given the classes of the next word."""
    here, first = len(columns) - 1, grammar.first
    waiting, expected = columns[here].waiting, columns[here].expected
    expected[PIECE] = columns[here].cost + (BREAK_COST if here else 0)
    for (state, start), (cost, parts) in unfinished.items():
        cost += DISTANCE_COST * (here - start)
        so_far = columns[start].expected[state.phrase] + cost
        for symbol, steps in state.steps.items():
            if first[symbol] & classes:
                waiting.setdefault(symbol, []).append((start, cost, parts, steps))
                if so_far < expected.get(symbol, inf):
                    expected[symbol] = so_far
    changed = sorted(expected, key=expected.__getitem__)
    for phrase in changed:
        for symbol, cost, begins_with in grammar.corners.get(phrase, ()):
            if begins_with & classes and expected[phrase] + cost < expected.get(symbol, inf):
                expected[symbol] = expected[phrase] + cost
                changed.append(symbol)


def _read(grammar: Grammar, columns: list[_Column], readings: Mapping[str, Reading], following: int) -> _Unfinished:
    """Read a word: finish every phrase that can end with it, the shortest first, and add the next column."""
    at, last = len(columns) - 1, columns[-1]
    column = _Column(last.cost + SKIP_COST, last.pieces)
    possible = {name: one.cost for name, one in readings.items() if name in last.expected}
    limit = BEAM + min((last.expected[name] + cost for name, cost in possible.items()), default=0)
    order = count()
    agenda: list = sorted((-at, cost, next(order), name, Word(at, name)) for name, cost in possible.items())
    finished: dict[tuple[str, int], float] = {}
    unfinished: _Unfinished = {}
    while agenda:
        negated_start, cost, _, symbol, part = heappop(agenda)
        middle = -negated_start
        if cost > finished.get((symbol, middle), inf):
            continue
        before = columns[middle]
        if symbol == PIECE and before.expected[PIECE] + cost < column.cost:
            column.cost, column.pieces = before.expected[PIECE] + cost, (before.pieces, "root", part)
        begun = middle, 0, None, grammar.begun_by.get(symbol, ())
        for start, earlier_cost, earlier_parts, steps in (*before.waiting.get(symbol, ()), begun):
            expected = columns[start].expected
            for target, relation, step_cost in steps:
                total = earlier_cost + cost + step_cost
                if expected.get(target.phrase, inf) + total > limit:
                    continue
                parts = earlier_parts, relation, part
                if target.first & following and total < unfinished.get((target, start), (inf,))[0]:
                    unfinished[target, start] = total, parts
                if target.is_final and total < finished.get((target.phrase, start), inf):
                    finished[target.phrase, start] = total
                    heappush(agenda, (-start, total, next(order), target.phrase, parts))
    columns.append(column)
    return unfinished
