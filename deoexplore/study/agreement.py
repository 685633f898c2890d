"""How far annotators agree. An item is a word in one frame that at least two of them have judged.

Only standing judgements count, so a repeated one counts once. A missing judgement is no label, and an adjudication is
no vote. κ comes from statsmodels and α from krippendorff.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import krippendorff
import numpy as np
import pandas as pd
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

from deoexplore.labels.gold import Gold, Vote
from deoexplore.labels.judgements import LABELS, PUBLISHED

Z = 1.959964
"""Standard errors on each side of a 95% interval."""
FEW, MANY = 30, 2000

Tally = Mapping[tuple[int, ...], int]
"""How many items there are of each kind. A kind is a pair of labels, or how often each label was given."""


class Estimate(NamedTuple):
    """A figure and its 95% interval. What is undefined is NaN."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def raw(counts: np.ndarray) -> float:
    """The share of an item's pairs of judgements that agree, Σₖ nₖ(nₖ − 1) / n(n − 1), averaged over items."""
    n = counts.sum(axis=1)
    return float(((counts * (counts - 1)).sum(axis=1) / (n * (n - 1))).mean())


def cohen(pairs: np.ndarray) -> float:
    """Cohen's κ, from a row of two label numbers for each item."""
    size = pairs.max() + 1
    table = np.bincount(pairs[:, 0] * size + pairs[:, 1], minlength=size * size).reshape(size, size)
    return float(cohens_kappa(table, return_results=False)) if pairs.min() < pairs.max() else np.nan


def fleiss(counts: np.ndarray) -> float:
    """Fleiss' κ, from items × labels counts. Every item has the same number of judgements."""
    return float(fleiss_kappa(counts)) if counts.any(axis=0).sum() > 1 else np.nan


def alpha(counts: np.ndarray) -> float:
    """Krippendorff's nominal α, from items × labels counts."""
    if counts.any(axis=0).sum() < 2:
        return np.nan
    return float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))


def estimate(measure: Callable[[np.ndarray], float], tally: Tally, least: float = -1) -> Estimate:
    """A measure with its jackknife interval: SE² = (n − 1)/n · Σᵢ (θ₋ᵢ − θ̄)², where θ₋ᵢ leaves out item i.

    Items of one kind share a θ₋ᵢ, so it is computed once a kind. If θ₋ᵢ never varies there is no interval.
    Past `MANY` items it is computed on m items in the same proportions, and scaled by (m − 1)/(n − 1).
    """
    if not tally:
        return Estimate()
    kinds, weights = np.array(list(tally)), np.array(list(tally.values()))
    value, n = measure(np.repeat(kinds, weights, axis=0)), weights.sum()
    if n < 2 or np.isnan(value):
        return Estimate(value)
    copies = np.ceil(weights * min(MANY / n, 1)).astype(int)
    items = np.repeat(kinds, copies, axis=0)
    without = np.array([measure(np.delete(items, last, axis=0)) for last in copies.cumsum() - 1])
    without *= (len(items) - 1) / (n - 1)
    reach = Z * np.sqrt((n - 1) / n * weights @ (without - weights @ without / n) ** 2)
    return Estimate(value, max(value - reach, least), min(value + reach, 1)) if reach > 1e-9 else Estimate(value)


class Agreement:
    """Agreement within a gold list: among those named, or else all but the papers; on some words, or all."""

    def __init__(self, gold: Gold, annotators: Collection[str] = (), words: Collection[str] | None = None) -> None:
        self._named = set(annotators)
        self._words = gold.uses.values() if words is None else [gold.uses.get(word, ()) for word in words]
        patterns = gold.patterns if words is None else Counter(use.votes for uses in self._words for use in uses)
        self._counts: Counter[tuple[int, ...]] = Counter()
        self._pairs: dict[tuple[str, str], Counter[tuple[int, ...]]] = defaultdict(Counter)
        names = set(annotators)
        for votes, times in patterns.items():
            given = self._given(votes)
            names.update(given)
            if len(given) > 1:
                self._counts[tuple(map(list(given.values()).count, range(len(LABELS))))] += times
            for first, second in combinations(sorted(given), 2):
                self._pairs[first, second][given[first], given[second]] += times
        self.annotators = sorted(names)
        self.items = self._counts.total()
        self.kappa_name = "Cohen's κ" if len({name for pair in self._pairs for name in pair}) <= 2 else "Fleiss' κ"

    def _given(self, votes: tuple[Vote, ...]) -> dict[str, int]:
        return {
            who: LABELS.index(label)
            for who, label, adjudication in votes
            if not adjudication and (who in self._named if self._named else who not in PUBLISHED)
        }

    @cached_property
    def _even(self) -> Counter[tuple[int, ...]]:
        """The items with the commonest number of judgements, since Fleiss' κ needs one number for all."""
        sizes: Counter[int] = Counter()
        for kind, times in self._counts.items():
            sizes[sum(kind)] += times
        size = max(sizes, key=lambda size: (sizes[size], size), default=0)
        return Counter({kind: times for kind, times in self._counts.items() if sum(kind) == size})

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """`raw_agreement`, `kappa` and `alpha`."""
        pairs = list(self._pairs.values())
        return {
            "raw_agreement": estimate(raw, self._counts, least=0),
            "kappa": estimate(cohen, pairs[0]) if len(pairs) == 1 else estimate(fleiss, self._even),
            "alpha": estimate(alpha, self._counts),
        }

    def summary(self) -> pd.DataFrame:
        """One row: `items`, `raw_agreement`, `kappa` and `alpha`, then each figure's `_low` and `_high`."""
        row = {"items": self.items} | {name: one.value for name, one in self.estimates.items()}
        for name, one in self.estimates.items():
            row |= one.columns(name)
        return pd.DataFrame([row])

    def pairs(self) -> pd.DataFrame:
        """Each pair of annotators who share items: `items`, `raw_agreement`, and Cohen's `kappa` with its interval."""
        rows = [
            (*pair, n := tally.total(), sum(tally[k, k] for k in range(len(LABELS))) / n, *estimate(cohen, tally))
            for pair, tally in sorted(self._pairs.items())
        ]
        columns = ["first", "second", "items", "raw_agreement", "kappa", "kappa_low", "kappa_high"]
        return pd.DataFrame(rows, columns=columns)

    def confusion(self, first: str | None = None, second: str | None = None) -> pd.DataFrame:
        """Items by one annotator's label (rows) and another's (columns). With no names, summed over all pairs."""
        table = np.zeros((len(LABELS), len(LABELS)), int)
        for pair, tally in self._pairs.items():
            if first is None or {first, second} == set(pair):
                for cell, times in tally.items():
                    table[cell[::-1] if first == pair[1] else cell] += times
        if first is None and len(self._pairs) == 1:
            first, second = next(iter(self._pairs))
        return pd.DataFrame(table, pd.Index(LABELS, name=first or "first"), pd.Index(LABELS, name=second or "second"))

    @cached_property
    def notices(self) -> list[str]:
        """In words: why a figure is undefined, and what it leaves out."""
        said = []
        if len(self.annotators) < 2:
            said.append("Agreement is undefined: it takes at least two annotators.")
        elif not self.items:
            said.append("Agreement is undefined: no word has been judged by two of these annotators in the same frame.")
        elif np.isnan(self.estimates["alpha"].value):
            said.append("κ and α are undefined: only one label was used, so agreement cannot be told from chance.")
        else:
            if (even := self._even.total()) < self.items:
                said.append(
                    f"Fleiss' κ needs equally many judgements of each item, so it rests on the {even:,} items with "
                    f"{sum(next(iter(self._even)))}. Raw agreement and α use all {self.items:,}."
                )
            if np.isnan(self.estimates["kappa"].value):
                said.append("κ is undefined: only one label was used on those items.")
            if any(np.isnan(one.low) and not np.isnan(one.value) for one in self.estimates.values()):
                said.append("Where an interval is missing, the items vary too little to estimate it.")
            elif self.items < FEW:
                said.append(f"With fewer than {FEW} items the intervals are rough.")
        if apart := sum(self._judged_apart([use.votes for use in uses]) for uses in self._words if len(uses) > 1):
            said.append(f"Words not compared, because each annotator gave another frame: {apart:,}.")
        return said

    def _judged_apart(self, votes: list[tuple[Vote, ...]]) -> bool:
        judges = [self._given(cast) for cast in votes]
        return max(map(len, judges)) == 1 and len(set[str]().union(*judges)) > 1


@lru_cache(maxsize=4)
def agreement(gold: Gold, annotators: tuple[str, ...] = (), words: tuple[str, ...] | None = None) -> Agreement:
    """The agreement within a gold list, kept until a label changes."""
    return Agreement(gold, annotators, words)
