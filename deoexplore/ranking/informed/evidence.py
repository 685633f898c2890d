"""What the corpus alone says of a candidate, on a scale to which knowledge can be added."""

import numpy as np

from deoexplore.ranking.rate.scorer import PRIOR_CREDIT

LIFT = 0.8
SIGNIFICANCE = 0.4


def evidence(credit: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """How far a candidate's credit exceeds what its exposure leads one to expect, and how surely. No credit gives 0.

    The first part is the log of the ratio. The second is the log of the Poisson log-likelihood ratio, by which a
    frequent word such as *before* can make up for its low rate.
    """
    log_ratio = np.log((credit + PRIOR_CREDIT) / (expected + PRIOR_CREDIT))
    surprise = np.where(credit > expected, credit * log_ratio - (credit - expected), 0).clip(min=0)
    return LIFT * np.log1p(credit / expected) + SIGNIFICANCE * np.log1p(surprise)
