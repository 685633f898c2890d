"""The steps of the informed method: those of `rate`, and then general knowledge of words."""

from dataclasses import replace

from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import Resources, is_english
from deoexplore.progress import Progress
from deoexplore.ranking.informed.candidates import candidates_of
from deoexplore.ranking.informed.english import EnglishKnowledge
from deoexplore.ranking.informed.scorer import InformedScorer
from deoexplore.ranking.informed.uses import find_uses, no_uses
from deoexplore.ranking.procedure import Fit, UnavailableError
from deoexplore.ranking.rate.procedure import Rate
from deoexplore.ranking.rate.scorer import RateScorer
from deoexplore.ranking.task import Knowledge, Task


class Informed(Rate):
    def prepare(self, corpus: Corpus, resources: Resources, progress: Progress, is_named: bool) -> Knowledge:
        if not is_english(corpus.language):
            raise UnavailableError("It knows only English.")
        needed = {"WordNet": "wordnet", "encoder": "encoder"}
        try:
            for name in needed.values():
                resources.obtain(name, progress, insist=is_named)
        except DeoError as error:
            raise UnavailableError(str(error)) from error
        return Knowledge(tuple((title, resources.version(name)) for title, name in needed.items()), resources)

    def finish(self, task: Task, fit: Fit, scorer: RateScorer, progress: Progress) -> Fit:
        contexts = scorer.contexts
        uses = no_uses(contexts) if task.phrases else find_uses(task.corpus, contexts, scorer.rankable)
        candidates = candidates_of(task, contexts, uses)
        knowledge = EnglishKnowledge(candidates, task.well_known, task.knowledge.sources, progress)
        return replace(fit, scorer=InformedScorer(scorer, uses, candidates, knowledge))
