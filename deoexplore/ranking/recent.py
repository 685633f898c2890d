"""The runs that a workspace keeps in memory, so that going back to one costs nothing."""

from threading import Lock

from deoexplore.corpus.index import Corpus
from deoexplore.progress import Progress, silent
from deoexplore.ranking.caches import while_used
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.run import Run

RUNS = 12
CONTEXT_WORDS = 10_000_000
"""Once newer runs hold so many words of contexts, a run keeps only its ranking, unless it is its method's latest."""

_where = while_used(Corpus.where)


def part(corpus: Corpus, recipe: Recipe) -> Corpus:
    """The documents that a recipe uses. Runs on the same ones get the same object, and so share their work."""
    return _where(corpus, *recipe.where) if recipe.where else corpus


class RecentRuns:
    """Call it for a run. Those of a corpus that has been removed are dropped at the next call."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._lock = Lock()

    def __call__(self, corpus: Corpus, recipe: Recipe, progress: Progress = silent) -> Run:
        corpus = part(corpus, recipe)
        run = next((kept for kept in self._runs if (kept.corpus, kept.recipe) == (corpus, recipe)), None)
        run = run or Run(corpus, recipe, progress)
        with self._lock:
            runs = [run, *(kept for kept in self._runs if kept is not run and kept.corpus.exists())]
            self._runs = runs[:RUNS]
            for dropped in runs[RUNS:]:
                dropped.release()  # A page's variables may hold it until the next full garbage collection.
            held, methods = 0, set()
            for kept in self._runs:
                if held >= CONTEXT_WORDS and kept.settings.method in methods:
                    kept.release()
                held += kept.words_held
                methods.add(kept.settings.method)
        return run
