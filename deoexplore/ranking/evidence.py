"""What a run needs in order to show and explain one word: its contexts and their credit, without the method's model."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.phrases import PhraseUnits
from deoexplore.ranking.procedure import Fit
from deoexplore.ranking.store import Arrays

_CONTEXT_ARRAYS = [part.name for part in fields(Contexts) if part.name not in ("vocabulary", "hits")]


@dataclass(frozen=True, eq=False)
class Evidence:
    found: Contexts
    groups: np.ndarray
    """For each unit, the group in which it is shown apart from the ranking, or an empty string."""
    credited: np.ndarray
    """For each context, the unit with the largest share of it, or `EDGE`."""
    shares: np.ndarray
    why_discarded: str
    with_well_known: str

    @classmethod
    def of(cls, fit: Fit) -> "Evidence":
        found = fit.found
        credited, shares = fit.scorer.credit(np.arange(len(found.starts)))
        return cls(found, fit.groups, credited, shares, found.WHY_DISCARDED, found.WITH_WELL_KNOWN)

    def arrays(self) -> Arrays:
        found, units = self.found, self.found.vocabulary
        return {
            **{name: getattr(found, name) for name in _CONTEXT_ARRAYS},
            **{f"units.{part.name}": getattr(units, part.name) for part in fields(units)},
            "hits": np.array([found.hits]),
            "groups": self.groups,
            "credited": self.credited,
            "shares": self.shares,
            "wording": np.array([self.why_discarded, self.with_well_known], object),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Evidence":
        kind = PhraseUnits if "units.phrases" in arrays else Units
        units = kind(**{part.name: arrays[f"units.{part.name}"] for part in fields(kind)})
        parts: dict[str, Any] = {name: arrays[name] for name in _CONTEXT_ARRAYS}
        found = Contexts(vocabulary=units, hits=int(arrays["hits"][0]), **parts)
        return cls(found, arrays["groups"], arrays["credited"], arrays["shares"], *arrays["wording"])
