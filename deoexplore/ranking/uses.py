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
from deoexplore.ranking.rate.exposure import exposure_of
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
    chances = exposure_of(run.corpus, run.well_known)
    given = np.bincount(use, minlength=len(exposure))
    share_exposed = np.bincount(use, chances.at(positions), len(exposure)) / np.maximum(given, 1)
    of_uses = exposure * share_exposed
    of_words = found.exposure.copy() if isinstance(found, weighted.WeightedContexts) else chances.counts(run.units)
    of_words[unit] = max(of_words[unit] - of_uses.sum(), 0)

    units = found.units.copy()
    units[split] = len(run.units) + use[place[split]]
    counts = np.append(run.units.counts, exposure)
    vocabulary = Units(np.append(run.units.words, [word] * len(exposure)), np.arange(len(counts)), counts)
    unweighted: dict[str, Any] = {"weights": np.ones(len(found.starts)), "competes": np.ones(len(units), bool)}
    parts: dict[str, Any] = {part.name: getattr(found, part.name) for part in fields(found)}
    parts.update(units=units, vocabulary=vocabulary, exposure=np.append(of_words, of_uses))
    contexts = weighted.WeightedContexts(**unweighted | parts)
    model = rate.Model(contexts, run.corpus.words, ITERATIONS)
    rates = model.rates(-2)  # Those that shared out the last credit.
    credit = rate.nearness(contexts) * rates[units] * (model.weights / model.intensity(rates))[found.rows]
    return np.bincount(place[split], credit[split], len(positions))
