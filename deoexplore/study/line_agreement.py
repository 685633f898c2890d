"""How far annotators agree on lines. An item is a token that two or more of them have judged."""

from collections import Counter
from collections.abc import Collection, Hashable
from itertools import combinations

import numpy as np
import pandas as pd

from deoexplore.labels.line_judgements import Reading
from deoexplore.licensing.environments import CODES, ENVIRONMENTS
from deoexplore.study.agreement import FEW
from deoexplore.study.agreement_measures import Estimate, alpha, cohen, estimate, raw
from deoexplore.study.line_verdicts import JudgedTokens


class LineAgreement:
    """Agreement among those named, or among all. Only standing judgements count, and an adjudication is no vote.

    Example:
        ws.lines.agreement("demo").summary()
    """

    def __init__(self, judged: JudgedTokens, annotators: Collection[str] = ()) -> None:
        self.annotators = sorted(annotators or judged.annotators)
        readings = (
            {
                one.annotator: one.reading.folded()
                for one in said
                if not one.adjudication and one.annotator in self.annotators
            }
            for said in judged.standing.values()
        )
        self._items: list[dict[str, Reading]] = [item for item in readings if len(item) > 1]
        self.items = len(self._items)

        self._pairs: dict[tuple[str, str], Counter[tuple[int, ...]]] = {}
        for item in self._items:
            for first, second in combinations(sorted(item), 2):
                cell = CODES[item[first].environment], CODES[item[second].environment]
                self._pairs.setdefault((first, second), Counter())[cell] += 1

    @property
    def estimates(self) -> dict[str, Estimate]:
        """`raw_agreement`, `kappa` and `alpha` on the environment, and `raw_with_licenser` on the whole reading.

        Cohen's κ is for two annotators. With more, `pairs` has it.
        """
        environments = ([one.environment for one in item.values()] for item in self._items)
        counts = Counter(tuple(map(given.count, ENVIRONMENTS)) for given in environments)
        size = max(map(len, self._items), default=0)
        sides = Counter(_sizes_of_sides(item.values(), size) for item in self._items)
        return {
            "raw_agreement": estimate(raw, counts, least=0),
            "kappa": estimate(cohen, *self._pairs.values()) if len(self._pairs) == 1 else Estimate(),  # type: ignore[arg-type]
            "alpha": estimate(alpha, counts),
            "raw_with_licenser": estimate(raw, sides, least=0),
        }

    def summary(self) -> pd.DataFrame:
        """One row: `items` and each of the `estimates`, then each figure's `_low` and `_high`."""
        estimates = self.estimates
        row = {"items": self.items} | {name: one.value for name, one in estimates.items()}
        for name, one in estimates.items():
            row |= one.columns(name)
        return pd.DataFrame([row])

    def pairs(self) -> pd.DataFrame:
        """Each pair of annotators who share items: `items`, `raw_agreement`, and Cohen's `kappa` with its interval."""
        rows = []
        for (first, second), tally in sorted(self._pairs.items()):
            agreed = sum(tally[code, code] for code in CODES.values())
            rows.append((first, second, tally.total(), agreed / tally.total(), *estimate(cohen, tally)))
        columns = ["first", "second", "items", "raw_agreement", "kappa", "kappa_low", "kappa_high"]
        return pd.DataFrame(rows, columns=columns)

    def confusion(self) -> pd.DataFrame:
        """Items by one annotator's environment (rows) and the other's (columns), summed over pairs in order of name."""
        counts = np.zeros((len(ENVIRONMENTS), len(ENVIRONMENTS)), int)
        for tally in self._pairs.values():
            for cell, times in tally.items():
                counts[cell] += times
        first, second = next(iter(self._pairs)) if len(self._pairs) == 1 else ("first", "second")
        table = pd.DataFrame(counts, pd.Index(ENVIRONMENTS, name=first), pd.Index(ENVIRONMENTS, name=second))
        used = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1))
        return table.take(used).take(used, axis="columns")

    @property
    def notices(self) -> list[str]:
        """In words: why a figure is undefined or rough."""
        if not self.items:
            return ["Agreement is undefined: no line of this corpus has been judged by two of these annotators."]
        said = []
        if np.isnan(self.estimates["alpha"].value):
            said.append("κ and α are undefined: only one environment was given.")
        elif len(self._pairs) > 1:
            said.append("Cohen's κ is for two annotators, so it is given only for each pair.")
        if self.items < FEW:
            said.append(f"With fewer than {FEW} items the intervals are rough.")
        return said


def _sizes_of_sides(readings: Collection[Hashable], length: int) -> tuple[int, ...]:
    """How many annotators gave each of an item's readings, most first, filled up with zeros."""
    sizes = sorted(Counter(readings).values(), reverse=True)
    return (*sizes, *[0] * (length - len(sizes)))
