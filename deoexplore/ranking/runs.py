"""How a recipe becomes a run. `Workspace.run` is the only caller."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.progress import Progress, silent
from deoexplore.ranking import store
from deoexplore.ranking.bootstrap.rounds import BootstrappedRun, bootstrap
from deoexplore.ranking.methods import DEFAULT, METHODS, Method
from deoexplore.ranking.procedure import UnavailableError
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.results import summary_of
from deoexplore.ranking.run import Run
from deoexplore.ranking.task import Knowledge, Task
from deoexplore.work.cache import cached

if TYPE_CHECKING:
    from deoexplore.knowledge.catalogue import Resources


@dataclass(frozen=True)
class _Choice:
    """The method that will run, and why, if it is not the default."""

    method: Method
    knowledge: Knowledge
    fallback_notice: str = ""
    obstacle: str = ""
    """Why the default cannot run."""


def run_for(corpus: Corpus, recipe: Recipe, resources: "Resources", progress: Progress) -> Run:
    """The run of a recipe on a corpus. It is made only if the cache does not have it."""
    if recipe.where:
        corpus = _part(corpus, recipe.where)
    choice = _choose(corpus, recipe, resources, progress)

    learning = _Choice(METHODS[choice.method.learns_by], Knowledge()) if choice.method.learns_by else choice

    def rank(choice: _Choice, recipe: Recipe, progress: Progress = silent) -> Run:
        task = _task(corpus, recipe, choice)
        return Run(task, recipe, choice.fallback_notice, summary_of(task, progress))

    def make() -> Run:
        if not recipe.bootstrap:
            return rank(choice, recipe, progress)
        learned = bootstrap(corpus, recipe, partial(rank, choice), partial(rank, learning), progress)
        last = learned.runs[-1]
        return BootstrappedRun(last.task, recipe, choice.fallback_notice, last.summary, learned)

    return corpus.cache.get((run_for, corpus, recipe, choice), make)


@cached
def _part(corpus: Corpus, conditions: tuple[str, ...]) -> Corpus:
    """Runs on the same documents get the same object, and so share their work."""
    return corpus.where(*conditions)


def _choose(corpus: Corpus, recipe: Recipe, resources: "Resources", progress: Progress) -> _Choice:
    """A method that is asked for by name runs or refuses, so that a cited recipe always gives the same list."""
    method = METHODS[recipe.method] if recipe.method else DEFAULT
    if method.preparation is None:
        return _Choice(method, Knowledge())
    try:
        return _Choice(method, method.preparation()(corpus, resources, progress, bool(recipe.method)))
    except UnavailableError as error:
        if recipe.method or not method.fallback:
            raise
        notice = f"This ranking is by {method.fallback}, because {method.name} cannot run. {error}"
        fallback = _choose(corpus, replace(recipe, method=method.fallback), resources, progress)
        return replace(fallback, fallback_notice=notice, obstacle=str(error))


@cached
def _has_lemmas(corpus: Corpus) -> bool:
    """The answer is stored, since to ask for it loads the lemmatiser, which a stored run does not need."""
    return bool(store.kept(corpus, ("has lemmas",), lambda: {"answer": np.array([corpus.has_lemmas])})["answer"][0])


def _task(corpus: Corpus, recipe: Recipe, choice: _Choice) -> Task:
    language, settings = corpus.language, recipe.settings_for(choice.method, corpus.words)
    if not _has_lemmas(corpus):
        settings = settings._replace(unit="form")
    npis = recipe.npis_in(language, choice.method)
    if not npis and choice.method.needs_npis:
        advice = f"Give at least one, or let informed rank without them. {choice.obstacle}"
        can_do_without = choice.obstacle and not language.npis
        raise DeoError(f"The list of NPIs is empty. {advice if can_do_without else 'Give at least one.'}")
    well_known = tuple(language.well_known) if recipe.well_known is None else recipe.well_known
    return Task(corpus, settings, npis, well_known, recipe.phrases, choice.knowledge)
