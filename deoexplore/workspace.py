"""The front door. Pages, the command line and notebooks all come through it."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import platformdirs

from deoexplore.errors import DeoError
from deoexplore.progress import Progress, silent
from deoexplore.ranking.recipe import ROUNDS, Recipe
from deoexplore.work.cache import Cache

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.corpus.catalogue import Corpora
    from deoexplore.corpus.index import Corpus
    from deoexplore.corpus.search import Matches
    from deoexplore.knowledge.catalogue import Resources
    from deoexplore.labels.database import Database
    from deoexplore.labels.store import Labels
    from deoexplore.language.catalogue import Languages
    from deoexplore.lexicon.hypernyms.store import Hypernyms
    from deoexplore.lexicon.suggestions.queue import Suggestions
    from deoexplore.lexicon.tagger.catalogue import Taggers
    from deoexplore.lexicon.tagger.model import Tagger
    from deoexplore.lexicon.types.learner import TypeLearner
    from deoexplore.lexicon.uses import Uses
    from deoexplore.licensing.catalogue import Licensing
    from deoexplore.ranking.bootstrap.rounds import Bootstrap, BootstrappedRun
    from deoexplore.ranking.npis.candidates import NpiCandidates
    from deoexplore.ranking.run import Run
    from deoexplore.semantics.entailment.catalogue import EntailmentTests
    from deoexplore.semantics.polarity.marking import Marker
    from deoexplore.study.comparison import Comparison
    from deoexplore.study.lines import LineStudy
    from deoexplore.study.pools import Pools
    from deoexplore.study.saved_runs import SavedRuns
    from deoexplore.study.study import Study

VARIABLE = "DEOEXPLORE_WORKSPACE"


class Workspace:
    """A folder that holds a user's corpora and labels.

    Each part is imported when it is first used, so that a command loads only what it needs.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        progress_bar: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(silent),
    ) -> None:
        self._progress_bar = progress_bar
        self.cache = Cache()
        chosen = folder or os.environ.get(VARIABLE) or platformdirs.user_data_dir("deoexplore", appauthor=False)
        self.folder = Path(chosen).expanduser().resolve()
        if self.folder.is_file():
            raise DeoError(f"The workspace {self.folder} is a file. Name a folder.", setting="workspace")

    def __repr__(self) -> str:
        return f"Workspace({str(self.folder)!r})"

    @cached_property
    def corpora(self) -> "Corpora":
        from deoexplore.corpus.catalogue import Corpora

        return Corpora(self.folder / "corpora", self.folder / "languages", self.cache)

    @cached_property
    def database(self) -> "Database":
        from deoexplore.labels.database import Database

        return Database(self.folder)

    @cached_property
    def labels(self) -> "Labels":
        from deoexplore.labels.store import Labels

        return Labels(self.database, self.cache)

    @cached_property
    def study(self) -> "Study":
        from deoexplore.study.study import Study

        return Study(self.labels, self.run)

    @cached_property
    def licensing(self) -> "Licensing":
        return self.lines.licensing()

    @cached_property
    def lines(self) -> "LineStudy":
        from deoexplore.study.lines import LineStudy

        return LineStudy(self.labels, self.corpora, self.run)

    @cached_property
    def resources(self) -> "Resources":
        from deoexplore.knowledge.catalogue import Resources

        return Resources(self.folder / "resources", self.cache)

    @cached_property
    def lexicon(self) -> "TypeLearner":
        from deoexplore.lexicon.types.learner import TypeLearner

        return TypeLearner(self.corpora, self.resources)

    @cached_property
    def suggestions(self) -> "Suggestions":
        from deoexplore.lexicon.suggestions.queue import Suggestions

        return Suggestions(self.labels, self.resources)

    @cached_property
    def pools(self) -> "Pools":
        from deoexplore.study.pools import Pools

        return Pools(self.labels)

    @cached_property
    def taggers(self) -> "Taggers":
        from deoexplore.lexicon.tagger.catalogue import Taggers

        return Taggers(self.folder / "taggers", self.cache)

    @cached_property
    def hypernyms(self) -> "Hypernyms":
        from deoexplore.lexicon.hypernyms.store import Hypernyms

        return Hypernyms(self.corpora, self.resources)

    @cached_property
    def entailment(self) -> "EntailmentTests":
        from deoexplore.semantics.entailment.catalogue import EntailmentTests

        def learned(corpus: str) -> dict[str, list[str]]:
            return self.hypernyms[corpus].surest() if corpus in self.hypernyms else {}

        return EntailmentTests(self.corpora, self.resources, learned, lambda code: self.labels.gold(code))

    @cached_property
    def languages(self) -> "Languages":
        from deoexplore.language.catalogue import Languages

        return Languages(self.folder / "languages")

    @cached_property
    def saved(self) -> "SavedRuns":
        from deoexplore.study.saved_runs import SavedRuns

        return SavedRuns(self.database, self.corpora, self.languages, self.run)

    def run(
        self, corpus: str, recipe: Recipe | None = None, *, progress: Progress | None = None, **options: Any
    ) -> "Run":
        """Rank the DEO candidates of a corpus. Asking again for a recent run costs nothing.

        Args:
            corpus: The name of a corpus.
            recipe: How to rank. By default, by the default method with its own settings.
            progress: Called with each step and the share that is done. It may raise, to cancel.
            **options: Fields of `Recipe`, which override the recipe's.

        Example:
            ws.run("demo", method="certainty", unit="lemma").ranking.head()
        """
        from deoexplore.ranking.runs import run_for

        recipe = _recipe(recipe, options)
        with nullcontext(progress) if progress else self._progress_bar() as report:
            return run_for(self.corpora[corpus], recipe, self.resources, report)

    def bootstrap(
        self, corpus: str, recipe: Recipe | None = None, *, progress: Progress | None = None, **options: Any
    ) -> "Bootstrap":
        """Learn NPIs and DEOs in turn: for 11 rounds, unless `bootstrap=` says how many. The arguments are `run`'s.

        Example:
            ws.bootstrap("demo", npis=["any"], bootstrap=5).learned
        """
        recipe = _recipe(recipe, options)
        run = self.run(corpus, recipe, progress=progress, bootstrap=recipe.bootstrap or ROUNDS)
        return cast("BootstrappedRun", run).bootstrap

    def tokens(
        self,
        corpus: str,
        recipe: Recipe | None = None,
        *,
        npi: str | None = None,
        environment: str | None = None,
        licenser: str | None = None,
        **options: Any,
    ) -> "pd.DataFrame":
        """Every NPI token, or those of one `npi`, `environment` or `licenser`. The other arguments are `run`'s.

        Example:
            ws.tokens("demo", npi="ever", environment="question")
        """
        return self.licensing.tokens(self.run(corpus, recipe, **options)).where(npi, environment, licenser).table()

    def profile(
        self,
        corpus: str,
        recipe: Recipe | None = None,
        *,
        by: str = "environment",
        licensed: bool = False,
        **options: Any,
    ) -> "pd.DataFrame":
        """Count each NPI's tokens `by` environment, licenser or strength; with `licensed`, only the licensed ones.

        The other arguments are `run`'s.

        Example:
            ws.profile("demo", by="licenser")
        """
        from deoexplore.licensing.profile import profile

        tokens = self.licensing.tokens(self.run(corpus, recipe, **options))
        return profile(tokens.licensed() if licensed else tokens, by)

    def trend(
        self, corpus: str, word: str, by: str, recipe: Recipe | None = None, *, bins: int | None = None, **options: Any
    ) -> "pd.DataFrame":
        """How often a word licenses an NPI, `by` a metadata key, in at most `bins` ranges. The rest are `run`'s.

        Example:
            ws.trend("demo", "prevent", by="year")
        """
        return self.licensing.trend(self.run(corpus, recipe, **options), word, by, bins).table

    def npis(self, corpus: str, recipe: Recipe | None = None, **options: Any) -> "pd.DataFrame":
        """Rank words and phrases by how strictly they keep to licensed environments. The arguments are `run`'s.

        Example:
            ws.npis("demo").head(20)
        """
        return self.npi_candidates(self.run(corpus, recipe, **options)).table

    def npi_candidates(self, run: "Run", progress: Progress | None = None) -> "NpiCandidates":
        """The NPI candidates of a `run`, with their lines. `progress` is as for `run`.

        Example:
            ws.npi_candidates(ws.run("demo")).lines("at all").table()
        """
        from deoexplore.ranking.npis.candidates import NpiCandidates

        with nullcontext(progress) if progress else self._progress_bar() as report:
            return NpiCandidates(run, self.licensing.tokens(run), report)

    def compare(self, first: "str | Run", second: "str | Run") -> "Comparison":
        """Which words rose and fell between two runs. A name stands for a saved run.

        Example:
            ws.compare("paper", ws.run("demo")).table(depth=50)
        """
        from deoexplore.study.comparison import Comparison

        return Comparison(*(self.saved.stored(run) if isinstance(run, str) else run for run in (first, second)))

    def parse(self, corpus: str, **options: Any) -> "Corpus":
        """Add tags and dependencies with spaCy. The options are `model`, `overwrite` and `progress`."""
        from deoexplore.corpus.parsing import parse

        return parse(self.corpora, corpus, **options)

    def marker(self, **options: Any) -> "Marker":
        """Marks scope and polarity in English text, by the gold list as it is now. Options: `sources`, `parse`."""
        from deoexplore.semantics.polarity.marking import Marker

        return Marker(self.languages["en"], self.labels.gold("en"), taggers=self.taggers, **options)

    def uses(self, run: "Run", word: str, by: str | None = None, tagger: "Tagger | str | None" = None) -> "Uses":
        """Split a word's occurrences by use, with how often each use licenses an NPI.

        Args:
            run: The run whose corpus and contexts are counted.
            word: A word or phrase.
            by: `supertag`, `tag` or `frame`. By default, the first that the workspace and the corpus allow.
            tagger: A model, or the name of one that the workspace keeps. By default, the one in use.

        Example:
            ws.uses(ws.run("demo"), "rule").table
        """
        from deoexplore.lexicon.uses import Uses

        if tagger is None and by in (None, "supertag"):
            tagger = self.taggers.in_use(run.corpus.language.code)
        if isinstance(tagger, str):
            return Uses(run, word, by, self.taggers[tagger], model_name=tagger)
        return Uses(run, word, by, tagger)

    def search(self, corpus: str, query: str, *, where: str | Sequence[str] = ()) -> "Matches":
        """Find a word, a phrase or a pattern. The result can be sorted, sampled and counted.

        Args:
            corpus: The name of the corpus.
            query: Such as `refus* to`, or `[lemma="rule"] []{0,2} "out"`.
            where: Conditions on the documents to search, such as `year=1990..1999`.

        Example:
            ws.search("demo", "refus* to").frequencies()
        """
        from deoexplore.corpus.search import search

        conditions = [where] if isinstance(where, str) else where
        return search(self.corpora[corpus].where(*conditions), query)

    def concordance(self, corpus: str, word: str, *, where: str | Sequence[str] = ()) -> "pd.DataFrame":
        """The matches of a search as a table: `document`, `left`, `match`, `right` and `id`.

        Args:
            corpus: The name of the corpus.
            word: A word, or any query that `search` takes.
            where: Conditions on the documents to search.

        Example:
            ws.concordance("demo", "lift … finger")
        """
        return self.search(corpus, word, where=where).table()


def _recipe(recipe: Recipe | None, options: dict[str, Any]) -> Recipe:
    if not isinstance(recipe, Recipe | None):
        raise DeoError(f"{recipe!r} is not a Recipe. Give options by name, such as method='certainty'.")
    return (recipe or Recipe()).with_options(**options)
