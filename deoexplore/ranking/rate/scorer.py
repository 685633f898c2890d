"""The rate method: each token of a word licenses NPIs at that word's own rate.

Context i has weight v(i), and X(i, w) sums exp(−(d − 1) / DECAY) over the tokens of w at distance d from its NPI.
With N words, base = Σ v / N. A word has n(w) tokens that could earn credit, and exposure(w) = n(w) + SHRINKAGE ·
N^GROWTH. EM starts at λ = base and repeats

    μ(i) = Σ_w X(i, w) λ(w) + BACKGROUND · base
    credit(w) = Σ_i v(i) X(i, w) λ(w) / μ(i)
    λ(w) = credit(w) / exposure(w)

which maximises Σ v log μ − Σ λ · exposure. The score is (credit + PRIOR_CREDIT) / exposure × resemblance.
"""

import numpy as np
from scipy import sparse

from deoexplore.ranking.rate.resemblance import profiles_of
from deoexplore.ranking.rate.weighted import WeightedContexts
from deoexplore.ranking.task import Task

DECAY = 6.0
BACKGROUND = 0.05
SHRINKAGE = 7.0
GROWTH = 0.2
"""A larger corpus has more rare words that meet an NPI by luck, so they are shrunk harder."""
PRIOR_CREDIT = 0.5
"""Each word is given this much credit, so that of two words with none the rarer one ranks higher."""


class Model:
    """The rates at each iteration, from 0."""

    def __init__(self, contexts: WeightedContexts, words: int, iterations: int) -> None:
        self.weights = contexts.weights
        self.x = contexts.matrix(nearness(contexts))
        self.base = (contexts.weights.sum() or 1.0) / max(words, 1)
        self.exposure = contexts.exposure + shrinkage(words)
        self._in_contexts = np.flatnonzero(np.bincount(self.x.indices))
        """Only these units' rates are kept. Most of a large vocabulary is in no context, and its rates fall to 0."""
        rates = np.full(len(self.exposure), self.base)
        self._rates = [rates[self._in_contexts]]
        for _ in range(iterations):
            credit = rates * (self.x.T @ (self.weights / self.intensity(rates)))
            rates = credit / self.exposure
            self._rates.append(rates[self._in_contexts])

    def rates(self, iteration: int) -> np.ndarray:
        """λ for each unit. As in a list, iteration -1 is the last."""
        is_start = iteration % len(self._rates) == 0
        rates = np.full(len(self.exposure), self.base if is_start else 0.0)
        rates[self._in_contexts] = self._rates[iteration]
        return rates

    def intensity(self, rates: np.ndarray) -> np.ndarray:
        """μ: how well each context's words, and the background, explain its NPI."""
        return self.x @ rates + BACKGROUND * self.base

    def shares(self, rates: np.ndarray) -> sparse.csr_array:
        """The share of each context that goes to each word. What is left over goes to the background."""
        shares = self.x.copy()
        factors = rates[shares.indices]
        factors /= np.repeat(self.intensity(rates), np.diff(shares.indptr))
        shares.data *= factors
        return shares


def shrinkage(words: int) -> float:
    """What is added to each word's count, in a corpus of so many words."""
    return SHRINKAGE * max(words, 1) ** GROWTH


def nearness(contexts: WeightedContexts) -> np.ndarray:
    """What each entry adds to X."""
    return np.exp((1 - contexts.distances) / DECAY) * contexts.competes


class RateScorer:
    """Scores every word that passes the cut-offs. Only those that are `rankable` shape the resemblance."""

    def __init__(self, task: Task, contexts: WeightedContexts, rankable: np.ndarray) -> None:
        self.task, self.contexts, self.rankable = task, contexts, rankable
        self.model = Model(contexts, task.corpus.words, task.settings.iterations)

    def columns(self, iteration: int) -> dict[str, np.ndarray]:
        """The `score`, `credit` and `resemblance` of every unit, whether or not it passes the cut-offs."""
        rates, exposure = self.model.rates(iteration), self.model.exposure
        credit = rates * exposure
        profiles = profiles_of(self.task.corpus, self.task.settings.unit)
        resemblance = profiles.resemblance(rates * self.rankable * (iteration > 0))
        score = (credit + PRIOR_CREDIT) / exposure * resemblance
        return {"score": score, "credit": credit, "resemblance": resemblance}

    def scores(self, iteration: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        units, columns = self.contexts.vocabulary, self.columns(iteration)
        ids = np.flatnonzero(self.task.settings.passes(self.contexts.inside, units.counts))
        rounded = np.log(columns["score"][ids]).round(11)
        ids = ids[np.lexsort((units.alphabetical[ids], -rounded))]
        return ids, {name: column[ids] for name, column in columns.items()}

    def curve(self, iteration: int) -> tuple[float, float, int]:
        """The objective, and Σ v log(largest share), where the background has a share too."""
        model, rates = self.model, self.model.rates(iteration)
        intensity = model.intensity(rates)
        strongest = _row_maxima(model.x.data * rates[model.x.indices], model.x.indptr)
        largest = np.maximum(strongest, BACKGROUND * model.base) / intensity
        likelihood = np.sum(model.weights * np.log(intensity)) - np.sum(rates * model.exposure)
        certainty = np.sum(model.weights * np.log(largest))
        return float(likelihood), float(certainty), len(intensity)

    def credit(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return largest_shares(self.model.shares(self.model.rates(-1))[rows])


def largest_shares(shares: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The column with the largest share in each row, the first if several tie, and that share. An empty row gives 0."""
    maxima = _row_maxima(shares.data, shares.indptr)
    rows = np.repeat(np.arange(len(maxima)), np.diff(shares.indptr))
    wins = (shares.data == maxima[rows]) & (shares.data > 0)
    columns = np.where(maxima > 0, shares.shape[1], 0)
    np.minimum.at(columns, rows[wins], shares.indices[wins])
    return columns, maxima


def _row_maxima(values: np.ndarray, row_starts: np.ndarray) -> np.ndarray:
    is_filled = np.diff(row_starts) > 0
    maxima = np.zeros(len(is_filled))
    maxima[is_filled] = np.maximum.reduceat(values, row_starts[:-1][is_filled])
    return maxima
