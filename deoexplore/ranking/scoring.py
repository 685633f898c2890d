"""What a run asks of any method, and what the paper's three take and give."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse


class Scorer(Protocol):
    """A method, fitted to some contexts."""

    def scores(self, iteration: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The units that pass the cut-offs, best first, with their `score` and any further columns."""

    def curve(self, iteration: int) -> tuple[float, float, int]:
        """Log-likelihood, log-certainty, and how many contexts they sum over."""

    def credit(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The unit with the largest share of each of these contexts, and that share; 0 and NaN if none has any."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Contexts as sets of candidates, and the baseline scores that every method starts from."""

    holds: sparse.csr_array
    """1 where a context holds a candidate. No row is empty."""
    baseline: np.ndarray

    @cached_property
    def sizes(self) -> np.ndarray:
        """|N_y|: how many contexts hold each candidate."""
        return np.bincount(self.holds.indices, minlength=len(self.baseline))

    def per_context(self, reduction: np.ufunc, entries: np.ndarray) -> np.ndarray:
        """Reduce a value for each entry of the matrix to one for each context."""
        return reduction.reduceat(entries, self.holds.indptr[:-1])

    def per_entry(self, values: np.ndarray) -> np.ndarray:
        """Repeat each context's value for each of its candidates."""
        return np.repeat(values, np.diff(self.holds.indptr))


@dataclass(frozen=True, eq=False)
class Trace:
    """A row for each iteration, from 0, and a column for each candidate. Logs, so that nothing underflows."""

    log_scores: np.ndarray
    log_priors: np.ndarray
    """log P(Y), up to a constant for each row."""


def log_curves(evidence: Evidence, log_prior: np.ndarray) -> tuple[float, float, int]:
    """Log-likelihood (eq. 11), log-certainty (eq. 19) and the number of contexts that have any mass left.

    The first sums log Σ P over contexts, and the second log(max P / Σ P).
    """
    entries = log_prior[evidence.holds.indices]
    best = evidence.per_context(np.maximum, entries)
    alive = best > -np.inf
    relative = np.exp(entries - evidence.per_entry(np.where(alive, best, 0)))
    spread = np.log(evidence.per_context(np.add, relative)[alive])
    total = np.logaddexp.reduce(log_prior)
    return float(np.sum(best[alive] + spread - total)), 0.0 - float(spread.sum()), int(alive.sum())
