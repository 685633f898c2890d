"""The steps of the informed method: those of `rate`, and then general knowledge of words."""

from dataclasses import replace

import xxhash

from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.knowledge import multilingual
from deoexplore.knowledge.catalogue import Resources, is_english, is_installed
from deoexplore.language.definition import Language
from deoexplore.progress import Progress
from deoexplore.ranking.informed import borrowed
from deoexplore.ranking.informed.candidates import candidates_of
from deoexplore.ranking.informed.english import EnglishKnowledge
from deoexplore.ranking.informed.scorer import InformedScorer, NoKnowledge, WordKnowledge
from deoexplore.ranking.informed.uses import find_uses, no_uses
from deoexplore.ranking.procedure import Fit, UnavailableError
from deoexplore.ranking.rate.procedure import Rate
from deoexplore.ranking.rate.resemblance import profiles_of
from deoexplore.ranking.rate.scorer import RateScorer
from deoexplore.ranking.task import Knowledge, Task

_TITLES = {"wordnet": "WordNet", "encoder": "encoder", "multilingual": "multilingual encoder"}


def resources_for(language: Language) -> tuple[str, ...]:
    """The names of the resources that a language needs. There are none for a language that no encoder knows."""
    if is_english(language):
        return "wordnet", "encoder"
    return ("multilingual",) if language.code.partition("-")[0] in multilingual.LANGUAGES else ()


class Informed(Rate):
    def prepare(self, corpus: Corpus, resources: Resources, progress: Progress, is_named: bool) -> Knowledge:
        names = resources_for(corpus.language)
        if not names:
            raise UnavailableError(f"No word encoder knows {corpus.language.name}.")
        if not all(map(is_installed, names)):
            raise UnavailableError(
                f"In {corpus.language.name} it needs the multilingual extra, which carries the English DEOs across. "
                'To install it, run this in DEO Explore’s folder: pip install ".[multilingual]"'
            )
        try:
            for name in names:
                resources.obtain(name, progress, insist=is_named)
        except DeoError as error:
            raise UnavailableError(str(error)) from error
        versions = [(_TITLES[name], resources.version(name)) for name in names]
        if not is_english(corpus.language):
            deos = borrowed.published_deos()
            checksum = xxhash.xxh32_hexdigest(" ".join(deos).encode())
            versions.append(("published English DEOs", f"{len(deos)} words ({checksum})"))
        return Knowledge(tuple(versions), resources)

    def fit(self, task: Task, progress: Progress) -> Fit:
        if not task.npis and is_english(task.corpus.language):
            raise DeoError("The list of NPIs is empty. Give at least one.")
        return super().fit(task, progress)

    def finish(self, task: Task, fit: Fit, scorer: RateScorer, progress: Progress) -> Fit:
        contexts, resources = scorer.contexts, task.knowledge.sources
        profiles_of(task.corpus, task.settings.unit)  # Making these takes most memory, so it is done before the rest.
        uses = no_uses(contexts) if task.phrases else find_uses(task.corpus, contexts, scorer.rankable)
        candidates = candidates_of(task, contexts.vocabulary, scorer.rankable, uses)
        knowledge: WordKnowledge
        if not scorer.rankable[candidates.units].any():
            knowledge = NoKnowledge(len(candidates))
        elif is_english(task.corpus.language):
            knowledge = EnglishKnowledge(candidates, task.well_known, resources, progress)
        else:
            knowledge = borrowed.BorrowedKnowledge(candidates, resources, progress)
        notices = [] if task.npis else ["There are no NPIs, so this ranking rests on the words’ meanings alone."]
        return replace(fit, scorer=InformedScorer(scorer, uses, candidates, knowledge), notices=notices)
