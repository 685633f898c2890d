"""What the paper's three methods take and give."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse


@dataclass(frozen=True, eq=False)
class CandidateSets:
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


def log_curves(sets: CandidateSets, log_prior: np.ndarray) -> tuple[float, float, int]:
    """Log-likelihood (eq. 11), log-certainty (eq. 19) and the number of contexts that have any mass left.

    The first sums log Σ P over contexts, and the second log(max P / Σ P).
    """
    entries = log_prior[sets.holds.indices]
    best = sets.per_context(np.maximum, entries)
    alive = best > -np.inf
    relative = np.exp(entries - sets.per_entry(np.where(alive, best, 0)))
    log_mass_over_best = np.log(sets.per_context(np.add, relative)[alive])
    total = np.logaddexp.reduce(log_prior)
    likelihood = np.sum(best[alive] + log_mass_over_best - total)
    return float(likelihood), 0.0 - float(log_mass_over_best.sum()), int(alive.sum())
