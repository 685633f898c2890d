"""The cheapest analysis of some words, by a left-corner chart parser that drops unpromising analyses as it goes.

A word takes part in about a hundred analyses, which is too many for a Python loop. So many stretches of words are
parsed side by side, in arrays: the first word of each, then the second, and so on. A *gap* is the place before or
after a word. The gaps of all the stretches are numbered in one series, and a word has the number of the gap before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deoexplore.semantics.english.derivations import NOTHING, Derivations, Link, links
from deoexplore.semantics.english.grammar import Grammar, Word
from deoexplore.semantics.english.rows import Runs, extended, joined, least_of_each, run_starts, take

PIECE = "Piece"
"""The phrase that the words should make. If they cannot, they make several."""
BEAM = 9.0
"""An analysis is dropped when it costs this much more than the best one of the same words."""
BREAK_COST = 7.0
SKIP_COST = 12.0
DISTANCE_COST = 0.02
"""For each word between the start of a phrase and its next part, so that a modifier prefers the nearest head."""


class _Found(NamedTuple):
    """Words and whole phrases that end at the current gap. Each has a node, which records how it is made."""

    start: np.ndarray
    symbol: np.ndarray
    cost: np.ndarray
    node: np.ndarray


class _Waiting(NamedTuple):
    """Unfinished phrases, with a row for each step that they could take next.

    The first rows are the steps that begin a rule. They wait everywhere, and have no start and no node.
    """

    start: np.ndarray
    target: np.ndarray
    relation: np.ndarray
    cost: np.ndarray
    node: np.ndarray


class _Advanced(NamedTuple):
    """Phrases that have got as far as the current gap, whole or not."""

    start: np.ndarray
    state: np.ndarray
    cell: np.ndarray
    """The place of its start and phrase in the flattened tables `expected` and `least`."""
    cost: np.ndarray
    waited: np.ndarray
    """The row of `_Waiting` whose step was taken."""
    part: np.ndarray
    """The node of what it read."""


def cheapest(grammar: Grammar, stretches: Sequence[Sequence[Word]]) -> list[list[Link]]:
    """Each word's place in the cheapest analysis of its stretch. Memory grows by about 8 KB with each word."""
    chart = _Chart(grammar, stretches)
    for at in range(max(map(len, stretches))):
        chart.read(at)
    found = links(grammar, chart.derivations(), chart.positions)
    return [found[first : first + len(words)] for first, words in zip(chart.first_gaps, stretches, strict=True)]


class _Chart:
    """All that is known of some stretches, as far as they have been read."""

    def __init__(self, grammar: Grammar, stretches: Sequence[Sequence[Word]]) -> None:
        self.grammar, self.piece = grammar, grammar.numbers[PIECE]
        self.lengths = np.array([len(stretch) for stretch in stretches])
        self.first_gaps = Runs.of(self.lengths + 1).first
        self.stretch_of = np.arange(len(stretches)).repeat(self.lengths + 1)
        gaps = len(self.stretch_of)
        self.positions = np.arange(gaps) - self.first_gaps[self.stretch_of]

        end = grammar.word({})
        symbols, costs, can_start = zip(*(word for stretch in stretches for word in (*stretch, end)), strict=True)
        self.can_start = np.array(can_start)
        self.reading_runs = Runs.of(np.array([len(own) for own in symbols]))
        starts = np.arange(gaps).repeat(self.reading_runs.size)
        self.readings = _Found(starts, np.concatenate(symbols), np.concatenate(costs), np.arange(len(starts)))
        self.node_count = len(starts)
        self.node_steps: list[np.ndarray] = []
        self.node_parts: list[np.ndarray] = []

        steps = grammar.first_steps
        nothing = np.full(len(steps.cost), NOTHING)
        self.waiting = _Waiting(nothing, steps.target, steps.relation, steps.cost, nothing)
        self.waiting_count = len(nothing)
        self.waiting_runs = Runs(*np.zeros((2, (gaps + 1) * len(grammar.symbols)), np.int32))
        """The rows that wait for each symbol. `_key` says where to look."""
        self._index(self._key(NOTHING, steps.symbol), first_row=0)

        self.expected = grammar.corner_costs[np.full(gaps, self.piece)]
        """For each phrase that could start at a gap, the least cost of the words before it."""
        self.least = np.full(self.expected.shape, np.inf)
        """The least cost of each phrase from a gap to the current one."""
        self.costs = np.zeros(gaps)
        """The cost of the best row of pieces that ends at each gap."""
        self.last_piece = np.full(gaps, NOTHING)
        """The node of that row's last piece, unless it skips the last word."""
        self.last_start = np.arange(gaps) - 1

    def read(self, at: int) -> None:
        """Read the word at one position of each stretch, and finish every phrase that can end with it."""
        words = self.first_gaps[self.lengths > at] + at
        advanced = self._advance(take(self.readings, self.reading_runs.rows(words)[0]))
        limits = np.full(len(self.lengths), np.finfo(float).max)
        np.minimum.at(limits, self.stretch_of[advanced.start], BEAM + self._cost_from_the_beginning(advanced))
        limits = limits[self.stretch_of]
        every_found, every_advanced = [], []
        while True:
            is_promising = self._cost_from_the_beginning(advanced) <= limits[advanced.start]
            every_advanced.append(take(advanced, is_promising.nonzero()[0]))
            every_found.append(self._finish(every_advanced[-1]))
            if not len(every_found[-1].node):
                break
            advanced = self._advance(every_found[-1])
        found = joined(every_found)
        self.least[found.start, found.symbol] = np.inf
        self._end_pieces(take(found, found.symbol == self.piece), words + 1)
        self._wait(joined(every_advanced), at + 1)

    def derivations(self) -> Derivations:
        """How every phrase is made, and which pieces cover each stretch."""
        pieces = []
        for first_gap, length in zip(self.first_gaps.tolist(), self.lengths.tolist(), strict=True):
            gap = first_gap + length
            while gap > first_gap:
                pieces.append(self.last_piece.item(gap))
                gap = self.last_start.item(gap)
        steps = np.concatenate(self.node_steps)
        earlier, relation = self.waiting.node[steps], self.waiting.relation[steps]
        parts = np.concatenate(self.node_parts)
        return Derivations(np.array(pieces), self.readings.start, self.readings.symbol, earlier, parts, relation)

    def _key(self, gaps: np.ndarray | int, symbols: np.ndarray) -> np.ndarray:
        return (gaps + 1) * len(self.grammar.symbols) + symbols

    def _index(self, keys: np.ndarray, first_row: int) -> None:
        """Note the sorted keys of the waiting rows from `first_row` on."""
        firsts = run_starts(keys)
        self.waiting_runs.first[keys[firsts]] = first_row + firsts
        self.waiting_runs.size[keys[firsts]] = np.diff(firsts, append=len(keys))

    def _end(self, starts: np.ndarray, at: int) -> np.ndarray:
        """The gap at a position, in the stretch of each of these gaps."""
        return starts - self.positions[starts] + at

    def _cost_from_the_beginning(self, phrases: _Advanced) -> np.ndarray:
        return self.expected.take(phrases.cell) + phrases.cost

    def _advance(self, found: _Found) -> _Advanced:
        """Let what was found continue the phrases that wait for it, and begin others."""
        keys = np.concatenate([self._key(found.start, found.symbol), self._key(NOTHING, found.symbol)])
        rows, parts = self.waiting_runs.rows(keys)
        parts[parts.searchsorted(len(found.node)) :] -= len(found.node)  # Each was looked up twice.
        starts = self.waiting.start[rows]
        starts = np.where(starts == NOTHING, found.start[parts], starts)
        costs = self.waiting.cost[rows] + found.cost[parts]
        states = self.waiting.target[rows]
        cells = starts * len(self.grammar.phrases) + self.grammar.phrase_of[states]
        return _Advanced(starts, states, cells, costs, rows, found.node[parts])

    def _finish(self, advanced: _Advanced) -> _Found:
        """The phrases that are whole, and cheaper than any found so far for the same words."""
        is_better = self.grammar.is_final[advanced.state] & (advanced.cost < self.least.take(advanced.cell))
        rows = is_better.nonzero()[0]
        rows = rows[least_of_each(advanced.cell[rows], advanced.cost[rows])]
        self.least.put(advanced.cell[rows], advanced.cost[rows])
        phrases = self.grammar.phrase_of[advanced.state[rows]]
        return _Found(advanced.start[rows], phrases, advanced.cost[rows], self._new_nodes(advanced, rows))

    def _new_nodes(self, advanced: _Advanced, rows: np.ndarray) -> np.ndarray:
        self.node_steps.append(advanced.waited[rows])
        self.node_parts.append(advanced.part[rows])
        self.node_count += len(rows)
        return np.arange(self.node_count - len(rows), self.node_count)

    def _end_pieces(self, pieces: _Found, gaps: np.ndarray) -> None:
        """End the best row of pieces at each gap, with a piece or by skipping a word. A new piece can start there."""
        self.costs[gaps] = self.costs[gaps - 1] + SKIP_COST
        costs = self.expected[pieces.start, self.piece] + pieces.cost
        ends = self._end(pieces.start, self.positions[gaps[0]])
        best = least_of_each(ends, costs)
        best = best[costs[best] < self.costs[ends[best]]]
        self.costs[ends[best]] = costs[best]
        self.last_piece[ends[best]] = pieces.node[best]
        self.last_start[ends[best]] = pieces.start[best]
        self.expected[gaps] += self.costs[gaps, None] + BREAK_COST

    def _next_steps(self, phrases: _Advanced, at: int) -> tuple[np.ndarray, np.ndarray]:
        """The steps that can start with the word at a position, and the phrase that would take each."""
        steps, owners = self.grammar.later_step_runs.rows(phrases.state)
        gaps = self._end(phrases.start[owners], at)
        fits = self.can_start.take(gaps * len(self.grammar.symbols) + self.grammar.later_steps.symbol[steps]).nonzero()
        return steps[fits], owners[fits]

    def _wait(self, advanced: _Advanced, at: int) -> None:
        """Keep the cheapest way to each state from which the word at a position could go on."""
        _, owners = self._next_steps(advanced, at)
        rows = owners[run_starts(owners)]
        keys = advanced.start[rows] * len(self.grammar.phrase_of) + advanced.state[rows]
        rows = rows[least_of_each(keys, advanced.cost[rows])]
        kept, nodes = take(advanced, rows), self._new_nodes(advanced, rows)
        kept = kept._replace(cost=kept.cost + DISTANCE_COST * (at - self.positions[kept.start]))

        numbers, owners = self._next_steps(kept, at)
        gaps = self._end(kept.start[owners], at)
        keys = self._key(gaps, self.grammar.later_steps.symbol[numbers])
        order = keys.argsort(kind="stable")
        steps, owners = take(self.grammar.later_steps, numbers[order]), owners[order]
        waiting = _Waiting(kept.start[owners], steps.target, steps.relation, kept.cost[owners], nodes[owners])
        self.waiting = extended(self.waiting, self.waiting_count, waiting)
        self._index(keys[order], self.waiting_count)
        self.waiting_count += len(order)
        self._expect(gaps[order], steps.symbol, self._cost_from_the_beginning(kept)[owners])

    def _expect(self, gaps: np.ndarray, symbols: np.ndarray, costs: np.ndarray) -> None:
        """Where a symbol is awaited, so is each phrase that can start it."""
        best = least_of_each(self._key(gaps, symbols), costs)
        best = best[symbols[best] < len(self.grammar.phrases)]
        while len(best):
            firsts = run_starts(gaps[best])  # One symbol of each gap at a time.
            rows, best = best[firsts], np.delete(best, firsts)
            through_symbol = costs[rows, None] + self.grammar.corner_costs[symbols[rows]]
            self.expected[gaps[rows]] = np.minimum(self.expected[gaps[rows]], through_symbol)
