"""The steps that the paper's three methods share. They differ only in how they score."""

from dataclasses import dataclass

import numpy as np

from deoexplore.progress import Progress
from deoexplore.ranking import contexts, phrases
from deoexplore.ranking.paper import ratio
from deoexplore.ranking.paper.scorer import PaperScorer, Scoring
from deoexplore.ranking.procedure import Fit, Learner, Procedure, Ranked
from deoexplore.ranking.rate import phrase_choice
from deoexplore.ranking.task import Task


@dataclass(frozen=True)
class Published(Procedure):
    score: Scoring

    def fit(self, task: Task, progress: Progress) -> Fit:
        progress("Finding the NPIs", 0)
        found = contexts.extract(task.corpus, task.npis, task.well_known, task.settings.unit)
        if task.phrases:
            chosen = phrase_choice.find(task.corpus, task.npis, task.well_known, task.settings.unit)
            found = phrases.with_phrases(task.corpus, found, chosen)
        progress("Scoring the words", 0.5)
        no_groups = np.full(len(found.vocabulary), "", object)
        return Fit(found, no_groups, PaperScorer(found, task.corpus.words, task.settings, self.score))

    def learner(self, seed: Ranked) -> Learner:
        return ratio
