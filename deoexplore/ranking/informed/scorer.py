"""The informed method's scores: the corpus's evidence for each candidate, plus what is known of its word.

The best candidates are taken as leaders, the others gain by being like them, and the leaders are chosen again. The
gains of all rounds are averaged, so that the leaders cannot drift far from those that the corpus itself put first.
"""

from typing import Protocol

import numpy as np
import pandas as pd
from scipy import sparse

from deoexplore.ranking import frames
from deoexplore.ranking.informed.candidates import Candidates
from deoexplore.ranking.informed.closeness import Leaders
from deoexplore.ranking.informed.evidence import evidence
from deoexplore.ranking.informed.uses import Uses
from deoexplore.ranking.rate.resemblance import profiles_of
from deoexplore.ranking.rate.scorer import Model, RateScorer, largest_shares

LEADERS = {1200: 12, 2400: 40}
"""How many lead, by the number of candidates. A few pages hold few DEOs, and more leaders would be mere chance."""
ROUNDS = 3
USE_PENALTY = 0.4
"""A word has many uses, and so many chances to meet an NPI by luck."""
WEAK_USE_PENALTY = 2.0
"""A use with evidence under 1, such as *turn down*, has only its meaning to set against all its word's other uses."""
MIN_LIKENESS = 0.07
"""A word is said to be close to a leader only from this likeness up."""


class WordKnowledge(Protocol):
    """General knowledge of the candidates. Each array has a value for each."""

    prior: np.ndarray
    """What is added to the score whatever the leaders are."""
    leadership: np.ndarray
    """What is added to the score only when leaders are chosen."""
    trust_in_usage: float
    """The weight of being used like the leaders in the corpus, beside this knowledge."""

    def support(self, leaders: Leaders) -> np.ndarray:
        """What is added to the score for being like the leaders."""

    def for_word_class(self, evidence: np.ndarray, known: np.ndarray) -> np.ndarray:
        """What is added last, for being of a class that the leaders do little for. It has no part in choosing them."""

    def neighbours(self, leaders: Leaders) -> tuple[np.ndarray, np.ndarray]:
        """The words that explain a gain, and each candidate's likeness to each of them."""


class NoKnowledge:
    """For a corpus so small that no word can be ranked, and so none can lead."""

    trust_in_usage = 0.0

    def __init__(self, size: int) -> None:
        self.prior = self.leadership = np.zeros(size)

    def support(self, leaders: Leaders) -> np.ndarray:
        return self.prior

    def for_word_class(self, evidence: np.ndarray, known: np.ndarray) -> np.ndarray:
        return np.zeros_like(known)

    def neighbours(self, leaders: Leaders) -> tuple[np.ndarray, np.ndarray]:
        return np.empty(0, object), np.empty((len(self.prior), 0))


class InformedScorer:
    """Ranks each word by its best candidate: the word itself, or one of its uses."""

    def __init__(self, rate: RateScorer, uses: Uses, candidates: Candidates, knowledge: WordKnowledge) -> None:
        self._rate, self._candidates, self._knowledge = rate, candidates, knowledge
        self._task, self._units = rate.task, rate.contexts.vocabulary
        self._model = Model(uses.contexts, rate.task.corpus.words, rate.task.settings.iterations)
        unit_of = np.append(np.arange(len(self._units)), uses.words)
        self._to_units = sparse.csr_array((np.ones(len(unit_of)), (np.arange(len(unit_of)), unit_of)))

    def scores(self, iteration: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        candidates, model = self._candidates, self._model
        credit = (model.rates(iteration) * model.exposure).round(4)
        shown = evidence(credit, model.base * model.exposure)[candidates.ids]
        shown = np.maximum(shown - USE_PENALTY * candidates.is_use, 0)
        known, resemblance, leaders = self._known(shown)
        rows = self._ranked(shown + known)
        units = candidates.units[rows]
        return units, {
            "score": (shown + known)[rows],
            "credit": (credit @ self._to_units)[units],
            "resemblance": np.exp(resemblance[rows]),
            "use": self._uses(rows),
            "attested": (self._shares(iteration) > 0.5).sum(axis=0)[units],
            "evidence": shown[rows],
            "knowledge": known[rows],
            "close_to": np.where(known > 0, self._close_to(leaders), "")[rows],
        }

    def curve(self, iteration: int) -> tuple[float, float, int]:
        return self._rate.curve(iteration)

    def credit(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return largest_shares(self._shares(-1)[rows])

    def _shares(self, iteration: int) -> sparse.csr_array:
        """Contexts × units: the share of each context that goes to each word, in all its uses."""
        return self._model.shares(self._model.rates(iteration)) @ self._to_units

    def _known(self, shown: np.ndarray) -> tuple[np.ndarray, np.ndarray, Leaders]:
        """What is added to the evidence of each candidate, the resemblance that is part of it, and the last leaders."""
        knowledge, supports, resemblances = self._knowledge, [], []
        known = prior = knowledge.prior - WEAK_USE_PENALTY * (self._candidates.is_use & (shown < 1))
        for _ in range(ROUNDS):
            leaders = self._leaders(shown + known + knowledge.leadership)
            supports.append(knowledge.support(leaders))
            resemblances.append(self._resemblance(leaders))
            resemblance = np.mean(resemblances, axis=0)
            known = prior + np.mean(supports, axis=0) + knowledge.trust_in_usage * resemblance
        return known + knowledge.for_word_class(shown, known), resemblance, leaders

    def _leaders(self, scores: np.ndarray) -> Leaders:
        """The best words, in one form each. A use cannot lead: *see if* would bring in every verb of seeing."""
        candidates = self._candidates
        rows = np.flatnonzero(self._rate.rankable[candidates.units] & ~candidates.is_use)
        rows = rows[np.argsort(-scores[rows].round(5), kind="stable")]
        rows = rows[~pd.Index(candidates.words[rows]).duplicated()]
        rows = rows[: round(np.interp(len(candidates), list(LEADERS), list(LEADERS.values())))]
        return Leaders(rows, (1 + np.arange(len(rows)) / 10) ** -0.5)

    def _resemblance(self, leaders: Leaders) -> np.ndarray:
        """The log of how much each candidate's word is used like the leaders in this corpus."""
        weights = np.zeros(len(self._units))
        weights[self._candidates.units[leaders.rows]] = leaders.weights
        profiles = profiles_of(self._task.corpus, self._task.settings.unit)
        return np.log(profiles.resemblance(weights))[self._candidates.units]

    def _ranked(self, scores: np.ndarray) -> np.ndarray:
        """The best candidate of each word that passes the cut-offs, best first."""
        units = self._candidates.units
        rows = np.lexsort((self._units.alphabetical[units], -scores.round(5)))
        rows = rows[~pd.Index(units[rows]).duplicated()]
        passes = self._task.settings.passes(self._rate.contexts.inside, self._units.counts)
        return rows[passes[units[rows]] & self._candidates.is_ranked[rows]]

    def _uses(self, rows: np.ndarray) -> np.ndarray:
        """The use by which each word was found, or else the frame that it mostly has before an NPI."""
        usual = frames.usual_frames(self._task.corpus, self._rate.contexts)
        words = self._units.words[self._candidates.units[rows]]
        found_by = self._candidates.uses[rows]
        return np.array([use or usual.get(word, "") for use, word in zip(found_by, words, strict=True)], object)

    def _close_to(self, leaders: Leaders) -> np.ndarray:
        """For each candidate, the one or two words that it is most like, such as "refuse, deny"."""
        names, likeness = self._knowledge.neighbours(leaders)
        blocks = np.array_split(likeness, 10)  # Sorting all rows at once takes much memory on a vast corpus.
        nearest = np.concatenate([np.argsort(-block, axis=1)[:, :2].copy() for block in blocks])
        is_close = np.take_along_axis(likeness, nearest, axis=1) >= MIN_LIKENESS
        named = np.where(is_close, names[nearest], "").tolist()
        return np.array([", ".join(filter(None, row)) for row in named], object)
