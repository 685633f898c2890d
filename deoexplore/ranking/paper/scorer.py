"""What the paper's three methods share: their candidates, their order and their credit."""

from collections.abc import Callable

import numpy as np

from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.paper import baseline
from deoexplore.ranking.paper.candidate_sets import CandidateSets, Trace, log_curves
from deoexplore.ranking.task import Settings

Scoring = Callable[[CandidateSets, int], Trace]
"""Scores some sets of candidates for a number of iterations."""


class PaperScorer:
    """Scores the words that pass the cut-offs in one of the paper's ways."""

    def __init__(self, contexts: Contexts, words: int, settings: Settings, score: Scoring) -> None:
        inside, overall = contexts.inside, contexts.vocabulary.counts
        self._ids = ids = np.flatnonzero(settings.passes(inside, overall))
        self._alphabetical = contexts.vocabulary.alphabetical[ids]
        self._holds = contexts.counts[:, ids].sign().astype(float)
        ratios = baseline.ratio(inside[ids], inside.sum(), overall[ids], words)
        self._sets = CandidateSets(self._holds[np.diff(self._holds.indptr) > 0], ratios)
        self._trace = score(self._sets, settings.iterations)

    def scores(self, iteration: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        order = self._order(self._trace.log_scores[: iteration + 1])
        return self._ids[order], {"score": np.exp(self._trace.log_scores[iteration, order])}

    def curve(self, iteration: int) -> tuple[float, float, int]:
        return log_curves(self._sets, self._trace.log_priors[iteration])

    def credit(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        logs, order = self._trace.log_scores[-1], self._order(self._trace.log_scores)
        alive = order[logs[order] > -np.inf]  # Best first, so a context's first column is its best candidate.
        holds = self._holds[rows][:, alive].sorted_indices()
        is_scored = np.diff(holds.indptr) > 0
        sets = CandidateSets(holds[is_scored], logs[alive])
        best = alive[sets.per_context(np.minimum, sets.holds.indices)]
        entry_logs = logs[alive][sets.holds.indices]
        relative_to_best = np.exp(entry_logs - sets.per_entry(logs[best]))
        credited, share = np.zeros(len(rows), np.int64), np.full(len(rows), np.nan)
        credited[is_scored] = self._ids[best]
        share[is_scored] = 1 / sets.per_context(np.add, relative_to_best)
        return credited, share

    def _order(self, logs: np.ndarray) -> np.ndarray:
        """By the last score; at zero, by how long the score lasted; then by baseline score, then alphabetically."""
        lasted = np.isfinite(logs).sum(axis=0)
        return np.lexsort((self._alphabetical, -self._sets.baseline, -lasted, -logs[-1].round(11)))
