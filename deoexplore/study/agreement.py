"""How far annotators agree. An item is a word on which at least two of them have a verdict.

Only standing judgements count, so a repeated one counts once. A missing judgement is no label, and an adjudication is
no vote.
"""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.io.wording import counted
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import LABELS, PUBLISHED
from deoexplore.labels.names import name_key
from deoexplore.labels.verdicts import Vote
from deoexplore.study.agreement_measures import Estimate, alpha, cohen, estimate, estimates, fleiss, raw

FEW = 30
"""With fewer items than this, the intervals are called rough."""
_PAIRS_AT_ONCE = 10_000

Kinds = Counter[tuple[int, ...]]


class _Pairs(NamedTuple):
    """Each two annotators who share words, in order of name, with a table of the first's labels by the second's."""

    names: list[tuple[str, str]]
    tables: np.ndarray


class Agreement:
    """Agreement within a gold list: among those named, or else all but the papers; on some words, or all.

    Example:
        found = ws.study.agreement(["Anna", "Ben"])
        found.items, found.estimates["kappa"].value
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
    def _pairs(self) -> _Pairs:
        """One sparse product counts the words on which any annotator's label met any other's."""
        from scipy import sparse

        names = sorted(self._compared)
        places = {name: place for place, name in enumerate(names)}
        rows, columns = [], []
        for row, verdicts in enumerate(self._patterns):
            for name, label in self._given(verdicts).items():
                if name in places:
                    rows.append(row)
                    columns.append(places[name] * len(LABELS) + label)
        shape = len(self._patterns), len(names) * len(LABELS)
        given = sparse.csr_array((np.ones(len(rows), int), (rows, columns)), shape=shape)
        times = np.array(list(self._patterns.values()), int)
        met = sparse.triu(given.T @ given.multiply(times[:, np.newaxis]), k=1)

        firsts, first_labels = np.divmod(met.row.astype(np.int64), len(LABELS))
        seconds, second_labels = np.divmod(met.col.astype(np.int64), len(LABELS))
        numbers, pair_of_cell = np.unique(firsts * len(names) + seconds, return_inverse=True)
        tables = np.zeros((len(numbers), len(LABELS), len(LABELS)), int)
        tables[pair_of_cell, first_labels, second_labels] = met.data
        pairs = [divmod(number, len(names)) for number in numbers.tolist()]
        return _Pairs([(names[first], names[second]) for first, second in pairs], tables)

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
            kappa = estimate(cohen, dict(np.ndenumerate(self._pairs.tables[0])))
        else:
            kappa = estimate(fleiss, self._equally_judged)
        return {
            "raw_agreement": estimate(raw, self._counts, least=0),
            "kappa": kappa,
            "alpha": estimate(alpha, self._counts),
        }

    def summary(self) -> pd.DataFrame:
        """One row: `items`, `raw_agreement`, `kappa` and `alpha`, then each figure's `_low` and `_high`.

        Example:
            ws.study.agreement().summary()
        """
        row = {"items": self.items} | {name: one.value for name, one in self.estimates.items()}
        for name, one in self.estimates.items():
            row |= one.columns(name)
        return pd.DataFrame([row])

    def pairs(self) -> pd.DataFrame:
        """Each pair of annotators who share items: `items`, `raw_agreement`, and Cohen's `kappa` with its interval."""
        names, tables = self._pairs
        table = pd.DataFrame(names, columns=["first", "second"], dtype="str")
        table["items"] = tables.sum(axis=(1, 2))
        table["raw_agreement"] = np.trace(tables, axis1=1, axis2=2) / table["items"]

        kinds = np.array(list(np.ndindex(len(LABELS), len(LABELS))))
        parts = np.array_split(tables.reshape(-1, len(kinds)), len(tables) // _PAIRS_AT_ONCE + 1)
        table[["kappa", "kappa_low", "kappa_high"]] = np.concatenate([estimates(cohen, kinds, part) for part in parts])
        return table

    def confusion(self, first: str | None = None, second: str | None = None) -> pd.DataFrame:
        """Items by one annotator's label (rows) and another's (columns). With no names, summed over all pairs."""
        if (first is None) != (second is None):
            raise DeoError("Name two annotators, or none for the sum over all pairs.")
        spellings = {name_key(name): name for name in self.annotators}
        first, second = (name and spellings.get(name_key(name), name) for name in (first, second))
        names, tables = self._pairs
        if first is None and len(names) == 1:
            first, second = names[0]

        if first is None or second is None:
            table = tables.sum(axis=0)
        elif (first, second) in names:
            table = tables[names.index((first, second))]
        elif (second, first) in names:
            table = tables[names.index((second, first))].T
        else:
            table = np.zeros((len(LABELS), len(LABELS)), int)
        return pd.DataFrame(table, pd.Index(LABELS, name=first or "first"), pd.Index(LABELS, name=second or "second"))

    @cached_property
    def notices(self) -> list[str]:
        """In words: why a figure is undefined, and what it leaves out."""
        if len(self.annotators) < 2:
            return ["Agreement is undefined: it takes labels from at least two annotators."]
        if not self.items:
            return ["Agreement is undefined: no word has been judged by two of these annotators."]
        if np.isnan(self.estimates["alpha"].value):
            return ["κ and α are undefined: only one label was used, so agreement cannot be told from chance."]

        said = []
        if self._equally_judged.total() < self.items:
            judgements = sum(next(iter(self._equally_judged)))
            said.append(
                "Fleiss' κ needs equally many judgements of each item, so it rests on the "
                f"{counted(self._equally_judged.total(), 'item')} with {judgements}. "
                f"Raw agreement and α use all {self.items:,}."
            )
        if np.isnan(self.estimates["kappa"].value):
            said.append("κ is undefined: only one label was used on those items.")
        if any(np.isnan(one.low) and not np.isnan(one.value) for one in self.estimates.values()):
            said.append("Where an interval is missing, the items vary too little to estimate it.")
        elif self.items < FEW:
            said.append(f"With fewer than {FEW} items the intervals are rough.")
        return said
