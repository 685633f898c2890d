"""The certainty heuristic: eqs. 20 to 22 of Cheung and Penn (2012)."""

import numpy as np

from deoexplore.ranking.paper.candidate_sets import CandidateSets, Trace

TIE = 1e-12
"""Scores whose logs are closer than this differ only by rounding."""


def score(sets: CandidateSets, iterations: int) -> Trace:
    """S'(y) = S(y) · Σ_p cred(p, y) / |N_y|, over the contexts p that hold y."""
    logs = [np.log(sets.baseline)]
    for _ in range(iterations):
        with np.errstate(divide="ignore"):
            logs.append(logs[-1] + np.log(_credit(sets, logs[-1]) / sets.sizes))
    return Trace(np.array(logs), np.array(logs))


def _credit(sets: CandidateSets, log_scores: np.ndarray) -> np.ndarray:
    """Σ_p cred(p, y). A context's strongest candidate earns 1 − second / best, and the others nothing."""
    order = np.argsort(log_scores)
    places = np.argsort(order)[sets.holds.indices]
    best = sets.per_context(np.maximum, places)
    second = sets.per_context(np.maximum, np.where(places == sets.per_entry(best), -1, places))
    ascending = np.append(log_scores[order], -np.inf)  # Place -1 is the rival of a context's only candidate.
    won = ascending[best] > ascending[second] + TIE
    credit = -np.expm1(ascending[second[won]] - ascending[best[won]])
    return np.bincount(order[best[won]], credit, len(log_scores))
