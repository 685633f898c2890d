"""Distillation, and the EM that it is one iteration of: eqs. 8, 16 and 17 of Cheung and Penn (2012)."""

import numpy as np

from deoexplore.ranking.paper.evidence import Evidence, Trace


def score(evidence: Evidence, iterations: int) -> Trace:
    """P'(y) = Σ_p P(y) / Σ_{y' ∈ p} P(y'), over the contexts p that hold y. The score is P'(y) / |N_y|."""
    holds = evidence.holds
    priors = [np.log(evidence.baseline)]
    for _ in range(iterations):
        mass = holds @ np.exp(priors[-1])
        priors.append(priors[-1] + np.log(holds.T @ (1 / mass)))
    scores = np.array(priors)
    scores[1:] -= np.log(evidence.sizes)
    return Trace(scores, np.array(priors))
