"""How far annotators agree. An item is a word on which at least two of them have a verdict.

Only standing judgements count, so a repeated one counts once. A missing judgement is no label, and an adjudication is
no vote.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import LABELS, PUBLISHED
from deoexplore.labels.names import name_key
from deoexplore.labels.verdicts import Vote
from deoexplore.study.agreement_measures import Estimate, alpha, cohen, estimate, fleiss, raw

FEW = 30
"""With fewer items than this, the intervals are called rough."""

Kinds = Counter[tuple[int, ...]]


class Agreement:
    """Agreement within a gold list: among those named, or else all but the papers; on some words, or all.

    Example:
        >>> found = ws.study.agreement(["Anna", "Ben"])
        >>> found.items, found.estimates["kappa"].value
    """

    def __init__(self, gold: Gold, annotators: Collection[str] = (), words: Collection[str] | None = None) -> None:
        spellings = {name_key(name): name for name in [*annotators, *gold.annotators]}
        self._named = {name_key(name) for name in annotators}
        self._counted = {name for name in gold.annotators if self._counts_as_annotator(name)}
        self._patterns = gold.patterns if words is None else Counter(map(gold.verdicts, set(words)))

        self._counts: Kinds = Counter()
        self._compared: set[str] = set()
        everyone = {spellings[key] for key in self._named}
        for verdicts, times in self._patterns.items():
            given = self._given(verdicts)
            everyone.update(given)
            if len(given) > 1:
                self._compared.update(given)
                labels = list(given.values())
                self._counts[tuple(map(labels.count, range(len(LABELS))))] += times

        self.annotators = sorted(everyone)
        self.items = self._counts.total()
        self.kappa_name = "Cohen's κ" if len(self._compared) <= 2 else "Fleiss' κ"

    def _counts_as_annotator(self, name: str) -> bool:
        return name_key(name) in self._named if self._named else name not in PUBLISHED

    def _given(self, verdicts: tuple[Vote, ...]) -> dict[str, int]:
        """The number of the label that each annotator gave."""
        votes = (vote for vote in verdicts if not vote.adjudication and vote.annotator in self._counted)
        return {vote.annotator: LABELS.index(vote.label) for vote in votes}

    @cached_property
    def _pairs(self) -> dict[tuple[str, str], Kinds]:
        """For each two annotators who share words, how often they gave each pair of labels."""
        pairs: dict[tuple[str, str], Kinds] = defaultdict(Counter)
        for verdicts, times in self._patterns.items():
            given = self._given(verdicts)
            for first, second in combinations(sorted(given), 2):
                pairs[first, second][given[first], given[second]] += times
        return pairs

    @cached_property
    def _equally_judged(self) -> Kinds:
        """The items with the commonest number of judgements, since Fleiss' κ needs one number for all."""
        sizes: Counter[int] = Counter()
        for kind, times in self._counts.items():
            sizes[sum(kind)] += times
        size = max(sizes, key=lambda size: (sizes[size], size), default=0)
        return Counter({kind: times for kind, times in self._counts.items() if sum(kind) == size})

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """`raw_agreement`, `kappa` and `alpha`."""
        if len(self._compared) == 2:
            (tally,) = self._pairs.values()
            kappa = estimate(cohen, tally)
        else:
            kappa = estimate(fleiss, self._equally_judged)
        return {
            "raw_agreement": estimate(raw, self._counts, least=0),
            "kappa": kappa,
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
        rows = []
        for (first, second), tally in sorted(self._pairs.items()):
            items = tally.total()
            agreed = sum(tally[label, label] for label in range(len(LABELS)))
            rows.append((first, second, items, agreed / items, *estimate(cohen, tally)))
        columns = ["first", "second", "items", "raw_agreement", "kappa", "kappa_low", "kappa_high"]
        return pd.DataFrame(rows, columns=columns)

    def confusion(self, first: str | None = None, second: str | None = None) -> pd.DataFrame:
        """Items by one annotator's label (rows) and another's (columns). With no names, summed over all pairs."""
        spellings = {name_key(name): name for name in self.annotators}
        first, second = (name and spellings.get(name_key(name), name) for name in (first, second))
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
        if len(self.annotators) < 2:
            return ["Agreement is undefined: it takes at least two annotators."]
        if not self.items:
            return ["Agreement is undefined: no word has been judged by two of these annotators."]
        if np.isnan(self.estimates["alpha"].value):
            return ["κ and α are undefined: only one label was used, so agreement cannot be told from chance."]

        said = []
        if self._equally_judged.total() < self.items:
            judgements = sum(next(iter(self._equally_judged)))
            said.append(
                "Fleiss' κ needs equally many judgements of each item, so it rests on the "
                f"{self._equally_judged.total():,} items with {judgements}. Raw agreement and α use all {self.items:,}."
            )
        if np.isnan(self.estimates["kappa"].value):
            said.append("κ is undefined: only one label was used on those items.")
        if any(np.isnan(one.low) and not np.isnan(one.value) for one in self.estimates.values()):
            said.append("Where an interval is missing, the items vary too little to estimate it.")
        elif self.items < FEW:
            said.append(f"With fewer than {FEW} items the intervals are rough.")
        return said
