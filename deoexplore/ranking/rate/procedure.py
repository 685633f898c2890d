"""The steps of the rate method."""

import numpy as np

from deoexplore.progress import Progress
from deoexplore.ranking import phrases
from deoexplore.ranking.bootstrap.breadth import BreadthLearner
from deoexplore.ranking.procedure import Fit, Learner, Procedure, Ranked
from deoexplore.ranking.rate import groups, weighted
from deoexplore.ranking.rate.scorer import RateScorer
from deoexplore.ranking.task import Task


class Rate(Procedure):
    def fit(self, task: Task, progress: Progress) -> Fit:
        progress("Finding the NPIs", 0)
        corpus, unit = task.corpus, task.settings.unit
        found = weighted.extract(corpus, task.npis, task.well_known, unit)
        if task.phrases:
            found = phrases.with_phrases(task, found)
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
