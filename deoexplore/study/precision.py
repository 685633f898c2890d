"""Average precision, and what follows from it, on a list of words that gold has been laid against."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from deoexplore.labels.gold import Match
from deoexplore.labels.judgements import DEO, LABELS, NON_DEO, OTHER

TOP = 150
"""How far down a ranking the papers judged, and so how far `coverage` looks."""
DEPTHS = (10, 50, TOP)
TIES = (
    "Words with equal scores are ordered by baseline score, then alphabetically, and AP is taken on that order. "
    "Words that certainty drives to zero are ordered first by how long they lasted."
)


@dataclass(frozen=True, eq=False)
class Assessment:
    """A ranking as AP sees it.

    `items` holds, best first, the gold DEOs and non-DEOs at their best ranks and the words with no gold label.
    Words that are `other` or well known, and later forms of an item, are gone. `deos` is G.
    `deo_ranks` has the rank of every candidate that is labelled a DEO, with nothing left out.
    """

    items: np.ndarray
    ranks: np.ndarray
    labels: np.ndarray
    deos: Collection[str]
    coverage: float
    deo_ranks: np.ndarray

    @classmethod
    def of(
        cls, words: Sequence[str], matches: Sequence[Match | None], deos: Collection[str], well_known: Collection[str]
    ) -> "Assessment":
        """From ranked words, the gold item that covers each, and G."""
        items, labels = np.array(list(words), object), np.full(len(words), "", object)
        is_kept = np.array([word not in well_known for word in words], bool)
        judged = [(place, match) for place, match in enumerate(matches) if match]
        seen: set[Match] = set()
        for place, match in judged:
            labels[place] = match.label
            if match.label in LABELS and is_kept[place]:
                items[place] = match.item
                is_kept[place] = match.label != OTHER and match.item not in well_known and match not in seen
                seen.add(match)
        covered = [match is not None and match.label in LABELS for match in matches[:TOP]]
        coverage = sum(covered) / max(len(covered), 1)
        deo_ranks = np.array([place + 1 for place, match in judged if match.label == DEO], int)
        return cls(items[is_kept], np.flatnonzero(is_kept) + 1, labels[is_kept], deos, coverage, deo_ranks)

    @cached_property
    def is_deo(self) -> np.ndarray:
        return self.labels == DEO

    @cached_property
    def is_judged(self) -> np.ndarray:
        return self.is_deo | (self.labels == NON_DEO)

    def hits(self, *, lower_bound: bool = False) -> np.ndarray:
        """Whether each item is a DEO. Unjudged words are skipped, or for the lower bound are misses."""
        return self.is_deo if lower_bound else self.is_deo[self.is_judged]

    def ap(self, *, lower_bound: bool = False) -> float:
        """Equation 24: AP = Σₖ precision(first k) · [item k is a DEO] / |G|. It is undefined (NaN) if G is empty."""
        hits = self.hits(lower_bound=lower_bound)
        return self._per_deo(_precisions(hits)[hits].sum())

    def chance(self, *, lower_bound: bool = False) -> float:
        """The mean AP over all orders of these n items, r of them DEOs: r/|G| · (r − 1 + Hₙ(n − r)/n) / (n − 1)."""
        hits = self.hits(lower_bound=lower_bound)
        n, r = len(hits), int(hits.sum())
        harmonic = (1 / np.arange(1, n + 1)).sum()
        return self._per_deo(r * (r - 1 + harmonic * (n - r) / n) / (n - 1) if n > 1 else r)

    def precision_at(self, k: int) -> float:
        """The share of DEOs among the candidates ranked 1 to k. Any other word counts as wrong."""
        return float((self.deo_ranks <= k).sum() / k)

    def summary(self) -> dict[str, float]:
        """AP with the figures that must always stand beside it."""
        return {
            "ap": self.ap(),
            "ap_lower_bound": self.ap(lower_bound=True),
            "judged": int(self.is_judged.sum()),
            "coverage": self.coverage,
            **{f"precision_at_{k}": self.precision_at(k) for k in DEPTHS},
            "recall": self._per_deo(self.is_deo.sum()),
            "gold_deos": len(self.deos),
        }

    def precision_recall(self, *, lower_bound: bool = False) -> pd.DataFrame:
        """Recall and precision at each DEO found. The area under their steps is AP."""
        hits = self.hits(lower_bound=lower_bound)
        return pd.DataFrame(
            {
                "rank": self.ranks[self.is_deo],
                "word": pd.array(self.items[self.is_deo], dtype="str"),
                "recall": np.arange(1, hits.sum() + 1) / max(len(self.deos), 1),
                "precision": _precisions(hits)[hits],
            }
        )

    def unjudged(self) -> pd.DataFrame:
        """What AP would be if one unjudged word were a DEO, or were not; the largest `swing` between the two first.

        Either way it pushes the DEOs below it down one place. As a DEO it also adds a hit above them, and joins G.
        """
        found, place = self.is_deo.cumsum(), self.is_judged.cumsum()
        precisions = self.is_deo * found / place.clip(1)
        above = precisions.cumsum()

        def below(new_hits: int) -> np.ndarray:
            """The sum of the precisions at the DEOs below each word, once it has pushed them down."""
            pushed_down = self.is_deo * (found + new_hits) / (place + 1)
            return np.flip(np.flip(pushed_down).cumsum())

        table = pd.DataFrame({"rank": self.ranks, "word": pd.array(self.items, dtype="str")})
        table["ap_if_deo"] = (above + (found + 1) / (place + 1) + below(1)) / (len(self.deos) + 1)
        table["ap_if_not"] = (above + below(0)) / max(len(self.deos), 1)
        table["swing"] = (table["ap_if_deo"] - table["ap_if_not"]).abs()
        return table[self.labels == ""].sort_values(["swing", "rank"], ascending=[False, True], ignore_index=True)

    def _per_deo(self, total: float) -> float:
        return float(total / len(self.deos)) if self.deos else np.nan


def caveat(summaries: pd.DataFrame) -> str:
    """What a reader of these figures must be told, if anything."""
    if not summaries["gold_deos"].any():
        return "No gold DEO occurs in this corpus, so AP is undefined. Label some candidates first."
    if summaries["coverage"].min() < 0.5:
        return f"Under half of the top {TOP} is judged, so AP flatters. Compare methods by the lower bound."
    return ""


def _precisions(hits: np.ndarray) -> np.ndarray:
    return hits.cumsum() / np.arange(1, len(hits) + 1)
