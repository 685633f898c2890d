"""Raw agreement, Cohen's and Fleiss' κ and Krippendorff's α, with jackknife intervals.

Items on which the same labels were given are of one kind, and there are few kinds however many items there are. So a
measure takes the `kinds`, a row each, and `weights`: how many items there are of each kind. Given several rows of
weights it gives a figure for each, which is how a whole jackknife takes one call. What is undefined is NaN.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

Z = 1.959964
"""Standard errors on each side of a 95% interval."""
_NEGLIGIBLE = 1e-9

Tally = Mapping[tuple[int, ...], int]
"""How many items there are of each kind. A kind is a pair of labels, or how often each label was given."""
Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Estimate(NamedTuple):
    """A figure and its 95% interval. What is undefined is NaN."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def raw(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The share of an item's pairs of judgements that agree, Σₖ nₖ(nₖ − 1) / n(n − 1), averaged over items."""
    return weights @ _agreeing_share(counts) / weights.sum(axis=-1)


def cohen(pairs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Cohen's κ. A kind is the numbers of the labels that the two annotators gave."""
    shares = weights / weights.sum(axis=-1, keepdims=True)
    one_hot = np.eye(pairs.max() + 1)
    first, second = shares @ one_hot[pairs[:, 0]], shares @ one_hot[pairs[:, 1]]
    observed = shares @ (pairs[:, 0] == pairs[:, 1])
    return _beyond_chance(observed, expected=(first * second).sum(axis=-1))


def fleiss(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Fleiss' κ. A kind is how often each label was given, and every item has the same number of judgements."""
    totals = weights @ counts
    shares = totals / totals.sum(axis=-1, keepdims=True)
    return _beyond_chance(raw(counts, weights), expected=(shares**2).sum(axis=-1))


def alpha(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Krippendorff's nominal α. It weighs an item by its judgements, and chance draws two from all of them."""
    judgements = counts.sum(axis=-1)
    observed = weights @ (judgements * _agreeing_share(counts)) / (weights @ judgements)
    return _beyond_chance(observed, expected=_agreeing_share(weights @ counts))


def estimate(measure: Measure, tally: Tally, least: float = -1) -> Estimate:
    """A measure of some items, with its 95% interval."""
    if not any(tally.values()):
        return Estimate()
    (figures,) = estimates(measure, np.array(list(tally)), np.array([list(tally.values())]), least)
    return Estimate(*figures.tolist())


def estimates(measure: Measure, kinds: np.ndarray, weights: np.ndarray, least: float = -1) -> np.ndarray:
    """For each row of weights, the measure and the two ends of its jackknife interval.

    SE² = (n − 1)/n · Σᵢ (θ₋ᵢ − θ̄)², where θ₋ᵢ leaves out item i. If θ₋ᵢ never varies there is no interval. Otherwise
    it is cut off at `least` and at 1.
    """
    items = weights.sum(axis=1)
    values = measure(kinds, weights)
    with np.errstate(divide="ignore", invalid="ignore"):  # To leave out an only item leaves nothing to measure.
        without_one = measure(kinds, weights[:, np.newaxis] - np.eye(len(kinds)))
    without_one = np.where(weights > 0, without_one, 0)

    means = (weights * without_one).sum(axis=1) / items
    squares = (weights * (without_one - means[:, np.newaxis]) ** 2).sum(axis=1)
    margins = Z * np.sqrt((items - 1) / items * squares)
    margins = np.where(margins > _NEGLIGIBLE, margins, np.nan)
    return np.column_stack([values, np.maximum(values - margins, least), np.minimum(values + margins, 1)])


def _agreeing_share(counts: np.ndarray) -> np.ndarray:
    """Of all pairs among some judgements, the share that have one label."""
    judgements = counts.sum(axis=-1)
    return (counts * (counts - 1)).sum(axis=-1) / (judgements * (judgements - 1))


def _beyond_chance(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """How much of the agreement that chance leaves open was reached. With one label in use, none is open."""
    left_open = np.where(1 - expected > _NEGLIGIBLE, 1 - expected, np.nan)
    return (observed - expected) / left_open
