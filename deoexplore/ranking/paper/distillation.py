"""Distillation, and the EM that it is one iteration of: eqs. 8, 16 and 17 of Cheung and Penn (2012)."""

import numpy as np

from deoexplore.ranking.paper.candidate_sets import CandidateSets, Trace


def score(sets: CandidateSets, iterations: int) -> Trace:
    """P'(y) = Σ_p P(y) / Σ_{y' ∈ p} P(y'), over the contexts p that hold y. The score is P'(y) / |N_y|."""
    holds = sets.holds
    priors = [np.log(sets.baseline)]
    for _ in range(iterations):
        mass = holds @ np.exp(priors[-1])
        priors.append(priors[-1] + np.log(holds.T @ (1 / mass)))
    scores = np.array(priors)
    scores[1:] -= np.log(sets.sizes)
    return Trace(scores, np.array(priors))
