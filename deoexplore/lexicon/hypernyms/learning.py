"""The classifiers, and their ten-fold comparison with Hearst's patterns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from threadpoolctl import threadpool_limits

from deoexplore.lexicon.hypernyms.coordinates import coordinates, support
from deoexplore.lexicon.hypernyms.evidence import Evidence
from deoexplore.lexicon.hypernyms.nouns import locate
from deoexplore.lexicon.measures import measures
from deoexplore.progress import Progress, silent

FOLDS = 10
_MIXES = np.linspace(0, 0.9, 10)


@dataclass(frozen=True)
class Classifier:
    """hype(x, y) = σ(weights · features + bias). Naive Bayes has this form too."""

    weights: np.ndarray
    bias: float

    def __call__(self, features: sparse.csr_array) -> np.ndarray:
        return expit(features @ self.weights + self.bias)

    @classmethod
    def fit(cls, method: str, features: sparse.csr_array, truth: np.ndarray) -> "Classifier":
        if method != "bayes":
            with threadpool_limits(1):  # NumPy's and SciPy's thread pools take turns here, and starve each other.
                model = LogisticRegression(C=0.5, tol=1e-5, max_iter=1000).fit(features, truth)
            return cls(model.coef_[0], model.intercept_[0])
        # Smoothing that is equal for both classes would make every rare pattern a sign of the smaller one.
        odds = truth.sum() / (~truth).sum()
        bayes = MultinomialNB(alpha=1).fit(features, truth, sample_weight=np.where(truth, 1, odds))
        return cls(np.diff(bayes.feature_log_prob_, axis=0)[0], np.log(odds))


def best_threshold(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The highest F that `scores >= threshold` reaches, and that threshold. A score of zero is never a yes."""
    order = np.argsort(-scores)
    ranked = scores[order]
    right = np.cumsum(truth[order])
    predicted = np.arange(1, len(ranked) + 1)
    f = 2 * right / (predicted + truth.sum())
    ties_with_next = ranked == np.append(ranked[1:], np.nan)
    f[ties_with_next | (ranked <= 0)] = -1
    if f.max() <= 0:
        return 0.0, 1.0
    return float(f.max()), float(ranked[f.argmax()])


class Learner:
    """Learns from the sampled `rows` of the evidence, of which `truth` tells the hypernyms.

    A feature is log₂(1 + count) of a pattern. The method `coordinates` extends logistic regression:

        hype'(x, y) = (1 − λ) · hype(x, y) + λ · Σ coord(x, z) · hype(z, y)
    """

    def __init__(self, evidence: Evidence, rows: np.ndarray, truth: np.ndarray) -> None:
        self.evidence, self.rows, self.truth = evidence, rows, truth
        self.features = evidence.counts.astype(np.float64)
        self.features.data = np.log2(1 + self.features.data)

    @cached_property
    def coordinate(self) -> sparse.csr_array:
        return coordinates(self.evidence)

    def folds(self) -> list[np.ndarray]:
        return [test for _, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(self.rows, self.truth)]

    def cross_validate(self, progress: Progress = silent) -> pd.DataFrame:
        """A row per method and fold. Eight folds train, the ninth sets λ and the threshold, the tenth is scored."""
        progress("Finding coordinate terms", 0)
        supports = support(self.coordinate, self.evidence.pairs[self.rows], self.evidence.pairs)
        folds, results = self.folds(), []
        for number, test in enumerate(folds):
            progress("Cross-validating", number / FOLDS)
            tune = folds[number - 1]
            for method, mix, scores, tuning in self._scores_by_method(test, tune, supports):
                threshold = best_threshold(scores[tuning], self.truth[tuning])[1]
                said, true = scores[test] >= threshold, self.truth[test]
                results.append((method, number, mix, threshold, (said & true).sum(), said.sum(), true.sum()))
        return pd.DataFrame(results, columns=["method", "fold", "mix", "threshold", "right", "predicted", "gold"])

    def _scores_by_method(
        self, test: np.ndarray, tune: np.ndarray, supports: sparse.csr_array
    ) -> Iterator[tuple[str, float, np.ndarray, np.ndarray]]:
        """Each method, its λ, its score for every sampled pair, and the pairs that its threshold may be set on."""
        others = np.delete(np.arange(len(self.rows)), test)
        train = np.delete(np.arange(len(self.rows)), np.append(test, tune))
        features, truth = self.features[self.rows[train]], self.truth[train]
        everywhere = Classifier.fit("logistic", features, truth)(self.features)
        own, borrowed = everywhere[self.rows], supports @ everywhere
        mix = max(_MIXES, key=lambda mix: best_threshold(_mixed(own[tune], borrowed[tune], mix), self.truth[tune])[0])
        yield "coordinates", mix, _mixed(own, borrowed, mix), tune
        yield "logistic", 0, own, tune
        yield "bayes", 0, Classifier.fit("bayes", features, truth)(self.features)[self.rows], tune
        for name, matches in self.evidence.hearst.items():
            yield name, 0, matches[self.rows], others
        yield "every pair", 0, np.ones(len(self.rows)), others

    def fit(self, method: str) -> Classifier:
        return Classifier.fit(method, self.features[self.rows], self.truth)

    def score(self, classifier: Classifier, mix: float, pairs: np.ndarray) -> np.ndarray:
        """hype' of any packed pairs. One that the corpus never links has only its coordinate terms to go on."""
        everywhere, at = classifier(self.features), locate(pairs, self.evidence.pairs)
        own = np.where(at >= 0, everywhere[at], 0)
        return _mixed(own, support(self.coordinate, pairs, self.evidence.pairs) @ everywhere, mix) if mix else own


def _mixed(own: np.ndarray, borrowed: np.ndarray, mix: float) -> np.ndarray:
    return (1 - mix) * own + mix * borrowed


def summarise(folds: pd.DataFrame) -> pd.DataFrame:
    """Precision, recall and F of each method, with counts pooled over the folds, and how F varies between folds."""
    by_method = folds.assign(f=measures(folds)["f"]).groupby("method", sort=False)
    return measures(by_method.sum()).fillna({"precision": 0}).assign(f_sd=by_method["f"].std()).reset_index()
