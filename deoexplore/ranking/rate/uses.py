"""How many NPIs each use of a word licenses, when its uses compete for credit as if they were different words.

The run's own credit will not do: it rates *rule* as a whole, so *the rule of law* would drown *rule out*.
"""

from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.ranking.rate import scorer as rate
from deoexplore.ranking.rate import weighted
from deoexplore.ranking.run import Run

ITERATIONS = 10


def licensed(run: Run, word: str, positions: np.ndarray, use: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    """The credit of each of a word's occurrences, from the `rate` model fitted to the run's contexts.

    `use` numbers each occurrence's use, and `exposure` is each use's count. The word keeps those not given.
    """
    found, unit = run.found, run.units.id(word) or EDGE
    place = np.where(found.units == unit, pd.Index(positions).get_indexer(pd.Index(found.positions)), -1)
    split = place >= 0
    if not split.any():
        return np.zeros(len(positions))
    units, counts = found.units.copy(), np.append(run.units.counts, exposure)
    units[split] = len(run.units) + use[place[split]]
    counts[unit] = max(counts[unit] - exposure.sum(), 0)
    vocabulary = Units(np.append(run.units.words, [word] * len(exposure)), np.arange(len(counts)), counts)

    parts: dict[str, Any] = {part.name: getattr(found, part.name) for part in fields(found)}
    parts.update(units=units, vocabulary=vocabulary)
    plain: dict[str, Any] = {"weights": np.ones(len(found.starts)), "competes": np.ones(len(units), bool)}
    contexts = weighted.WeightedContexts(**plain | parts)
    model = rate.Model(contexts, run.corpus.words, ITERATIONS)
    rates = model.rates[-2]  # Those that shared out the last credit.
    credit = rate.nearness(contexts) * rates[units] * (model.weights / model.intensity(rates))[found.rows]
    return np.bincount(place[split], credit[split], len(positions))
