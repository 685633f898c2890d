"""The steps of the informed method: those of `rate`, and then general knowledge of words."""

from dataclasses import replace

from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import is_english
from deoexplore.progress import Progress
from deoexplore.ranking.informed import borrowed
from deoexplore.ranking.informed.candidates import candidates_of
from deoexplore.ranking.informed.english import EnglishKnowledge
from deoexplore.ranking.informed.scorer import InformedScorer, NoKnowledge, WordKnowledge
from deoexplore.ranking.informed.uses import find_uses, no_uses
from deoexplore.ranking.procedure import Fit
from deoexplore.ranking.rate.procedure import Rate
from deoexplore.ranking.rate.scorer import RateScorer
from deoexplore.ranking.task import Task


class Informed(Rate):
    def fit(self, task: Task, progress: Progress) -> Fit:
        if not task.npis and is_english(task.corpus.language):
            raise DeoError("The list of NPIs is empty. Give at least one.")
        return super().fit(task, progress)

    def finish(self, task: Task, fit: Fit, scorer: RateScorer, progress: Progress) -> Fit:
        contexts = scorer.contexts
        uses = no_uses(contexts)
        if not task.phrases:
            uses = find_uses(task.corpus, contexts, scorer.rankable, _phrasal_verbs(task))
        candidates = candidates_of(task, contexts.vocabulary, scorer.rankable, uses)
        knowledge: WordKnowledge
        if not scorer.rankable[candidates.units].any():
            knowledge = NoKnowledge(len(candidates))
        elif is_english(task.corpus.language):
            knowledge = EnglishKnowledge(task, contexts, candidates, progress)
        else:
            knowledge = borrowed.BorrowedKnowledge(task, contexts.vocabulary, candidates, progress)
        notices = [] if task.npis else ["There are no NPIs, so this ranking rests on the words’ meanings alone."]
        return replace(fit, scorer=InformedScorer(scorer, uses, candidates, knowledge), notices=notices)


def _phrasal_verbs(task: Task) -> list[tuple[str, str]]:
    return task.knowledge.sources.verbs().phrasal if is_english(task.corpus.language) else []
