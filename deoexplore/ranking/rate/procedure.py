"""The steps of the rate method."""

from dataclasses import replace

import numpy as np

from deoexplore.progress import Progress
from deoexplore.ranking import phrases
from deoexplore.ranking.procedure import Fit, Learner, Procedure, Ranked
from deoexplore.ranking.rate import groups, phrase_choice, weighted
from deoexplore.ranking.rate.breadth import BreadthLearner
from deoexplore.ranking.rate.exposure import exposure_of
from deoexplore.ranking.rate.resemblance import profiles_of
from deoexplore.ranking.rate.scorer import RateScorer
from deoexplore.ranking.task import Task
from deoexplore.work.workers import meanwhile


class Rate(Procedure):
    def fit(self, task: Task, progress: Progress) -> Fit:
        progress("Finding the NPIs", 0)
        corpus, unit = task.corpus, task.settings.unit
        with corpus.held_open(), meanwhile(lambda: profiles_of(corpus, unit)):
            found = weighted.extract(corpus, task.npis, task.well_known, unit)
        if task.phrases:
            found = _with_phrases(task, found)
        of_words = groups.group(corpus, unit, task.npis, task.well_known).names
        of_phrases = np.full(len(found.vocabulary) - len(of_words), "", object)
        names = np.append(of_words, of_phrases)
        progress("Scoring the words", 0.5)
        scorer = RateScorer(task, found, rankable=names == "")
        return self.finish(task, Fit(found, names, scorer), scorer, progress)

    def finish(self, task: Task, fit: Fit, scorer: RateScorer, progress: Progress) -> Fit:
        """A method that builds on this one puts its own scorer and notices into the fit here."""
        return fit

    def learner(self, seed: Ranked) -> Learner:
        return BreadthLearner(seed)


def _with_phrases(task: Task, of_words: weighted.WeightedContexts) -> weighted.WeightedContexts:
    """The contexts with phrases as units. A token in a phrase is no longer part of its own word's exposure."""
    corpus = task.corpus
    chosen = phrase_choice.find(corpus, task.npis, task.well_known, task.settings.unit)
    found = phrases.with_phrases(corpus, of_words, chosen)
    positions = np.append(chosen.heads, chosen.tails)
    can_earn = exposure_of(corpus, task.well_known).at(positions)
    parts = of_words.vocabulary.of[corpus.column_at("tokens", positions)]
    lost = np.bincount(parts, can_earn, len(of_words.vocabulary))
    of_phrases = np.bincount(chosen.numbers, can_earn[: len(chosen.heads)], len(chosen.names))
    return replace(found, exposure=np.append(of_words.exposure - lost, of_phrases))
