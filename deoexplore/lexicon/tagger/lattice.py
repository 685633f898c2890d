"""The tags that each token may have, and the paths through them: Viterbi and forward-backward."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deoexplore.corpus.shards import expand_spans
from deoexplore.lexicon.tagger.tokens import Tokens

Reduction = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Takes values and the offsets that cut them into groups, and gives one value a group."""


def group_max(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return np.maximum.reduceat(values, offsets[:-1])


def group_argmax(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    best = np.flatnonzero(values == np.repeat(group_max(values, offsets), np.diff(offsets)))
    return best[np.searchsorted(best, offsets[:-1])]


def group_logsumexp(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    most = group_max(values, offsets)
    relative = np.exp(values - np.repeat(most, np.diff(offsets)))
    return most + np.log(np.add.reduceat(relative, offsets[:-1]))


def group_log_softmax(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return values - np.repeat(group_logsumexp(values, offsets), np.diff(offsets))


@dataclass(frozen=True)
class Lattice:
    """A cell is one tag for one token. Cells are in the order of their tokens, and every token has at least one.

    A path's score is the sum of its cells' `scores` and of `transitions[tag, next tag]`. The last row and column of
    `transitions` stand for the edge of the sentence. All sentences advance together, one position a step.
    """

    tokens: Tokens
    token: np.ndarray
    tag: np.ndarray

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each token's cells start, and then where the last token's end."""
        return np.append(0, np.cumsum(np.bincount(self.token)))

    def cells(self, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The cells of some tokens, and the offsets that group them by token."""
        return expand_spans(self.offsets[tokens], self.offsets[tokens + 1])

    def viterbi(self, scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
        """Each token's cell on the best path through its sentence."""
        onward = self._sweep(scores, transitions.T, self.tokens.after, 1, group_max)
        best = np.empty(len(self.tokens), np.intp)
        for step, tokens in enumerate(_steps(self.tokens.before)):
            cells, offsets = self.cells(tokens)
            previous = self.tag[best[self.token[cells] - 1]] if step else -1
            best[tokens] = cells[group_argmax(onward[cells] + transitions[previous, self.tag[cells]], offsets)]
        return best

    def marginals(self, scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
        """Each cell's probability: the share of exp(score) that the paths through it have."""
        scores = scores.astype(np.float64)
        forward = self._sweep(scores, transitions, self.tokens.before, -1, group_logsumexp)
        backward = self._sweep(scores, transitions.T, self.tokens.after, 1, group_logsumexp)
        return np.exp(group_log_softmax(forward + backward - scores, self.offsets))

    def _sweep(
        self, scores: np.ndarray, transitions: np.ndarray, distance: np.ndarray, back: int, reduce: Reduction
    ) -> np.ndarray:
        """For each cell, reduce the scores of all paths to it from the edge that `distance` is measured from."""
        totals = scores.astype(np.float64)
        for step, tokens in enumerate(_steps(distance)):
            cells, _ = self.cells(tokens)
            if step:
                sources, offsets = self.cells(self.token[cells] + back)
                moves = transitions[self.tag[sources], np.repeat(self.tag[cells], np.diff(offsets))]
                totals[cells] += reduce(totals[sources] + moves, offsets)
            else:
                totals[cells] += transitions[-1, self.tag[cells]]
        return totals


def _steps(distance: np.ndarray) -> Iterator[np.ndarray]:
    """The tokens at distance 0, then those at 1, and so on."""
    nearest_first = np.argsort(distance, kind="stable")
    ends = np.cumsum(np.bincount(distance))
    return iter(np.split(nearest_first, ends[:-1]))
