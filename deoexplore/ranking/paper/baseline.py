"""The baseline of Danescu-Niculescu-Mizil et al. (2009): eq. 7 of Cheung and Penn (2012)."""

import numpy as np

from deoexplore.ranking.paper.candidate_sets import CandidateSets, Trace


def ratio(inside: np.ndarray, inside_total: int, overall: np.ndarray, overall_total: int) -> np.ndarray:
    """S(y) = (count in contexts / words in contexts) / (count in corpus / words in corpus).

    The counts are divided first, so that equal ratios give exactly equal scores.
    """
    return inside / overall * (overall_total / max(inside_total, 1))


def score(sets: CandidateSets, iterations: int) -> Trace:
    """The scores never change."""
    logs = np.tile(np.log(sets.baseline), (iterations + 1, 1))
    return Trace(logs, logs)
