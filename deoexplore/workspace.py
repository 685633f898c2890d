"""The front door. Pages, the command line and notebooks all come through it."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import platformdirs

from deoexplore.errors import DeoError, check_type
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

    Args:
        folder: By default `$DEOEXPLORE_WORKSPACE`, or else your user data folder.
        progress_bar: Opens a bar for long work that is given no `progress`. By default nothing is shown.

    Example:
        ws = Workspace("my-study")
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        progress_bar: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(silent),
    ) -> None:
        check_type(folder, str | os.PathLike | None, "the path of a folder")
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
        """Add, open and remove corpora: `ws.corpora.add("novels", "texts/")`, `ws.corpora["demo"]`."""
        from deoexplore.corpus.catalogue import Corpora

        return Corpora(self.folder / "corpora", self.folder / "languages", self.cache)

    @cached_property
    def database(self) -> "Database":
        """The file that holds all judgements, and its backups: `ws.database.backup()`."""
        from deoexplore.labels.database import Database

        return Database(self.folder)

    @cached_property
    def labels(self) -> "Labels":
        """Judgements of words: `ws.labels.add("balk", "deo", "Anna", frame="at")`."""
        from deoexplore.labels.store import Labels

        return Labels(self.database, self.cache)

    @cached_property
    def study(self) -> "Study":
        """Evaluation, agreement and reports, which join runs to labels: `ws.study.evaluate(run)`."""
        from deoexplore.study.study import Study

        return Study(self.labels, self.run)

    @cached_property
    def licensing(self) -> "Licensing":
        """What licenses each NPI token, with corrections: `ws.licensing.of_word(run, "refuse").npis()`."""
        return self.lines.licensing()

    @cached_property
    def lines(self) -> "LineStudy":
        """Judgements of single NPI tokens: `ws.lines.sample(run, size=20)`."""
        from deoexplore.study.lines import LineStudy

        return LineStudy(self.labels, self.corpora, self.run)

    @cached_property
    def resources(self) -> "Resources":
        """WordNet, CatVar and the word encoders: `ws.resources.table()`."""
        from deoexplore.knowledge.catalogue import Resources

        return Resources(self.folder / "resources", self.cache)

    @cached_property
    def lexicon(self) -> "TypeLearner":
        """Learns lexical types from a seed lexicon: `ws.lexicon.predict("seeds.csv", "new-words.csv")`."""
        from deoexplore.lexicon.types.learner import TypeLearner

        return TypeLearner(self.corpora, self.resources)

    @cached_property
    def suggestions(self) -> "Suggestions":
        """The unjudged words that are likeliest to be DEOs: `ws.suggestions.table(run, top=20)`."""
        from deoexplore.lexicon.suggestions.queue import Suggestions

        return Suggestions(self.labels, self.resources)

    @cached_property
    def pools(self) -> "Pools":
        """Words shared out among annotators: `ws.pools.create("round 1", run, ["Anna", "Ben"])`."""
        from deoexplore.study.pools import Pools

        return Pools(self.labels)

    @cached_property
    def taggers(self) -> "Taggers":
        """The supertagging models that are kept by name: `ws.taggers["erg"].tag([["a", "clear", "sky"]])`."""
        from deoexplore.lexicon.tagger.catalogue import Taggers

        return Taggers(self.folder / "taggers", self.cache)

    @cached_property
    def hypernyms(self) -> "Hypernyms":
        """Hypernyms learned from a parsed corpus: `ws.hypernyms.learn("novels").pairs`."""
        from deoexplore.lexicon.hypernyms.store import Hypernyms

        return Hypernyms(self.corpora, self.resources)

    @cached_property
    def entailment(self) -> "EntailmentTests":
        """Sentence pairs that test whether a word is a DEO: `ws.entailment.table("demo", "refuse")`."""
        from deoexplore.semantics.entailment.catalogue import EntailmentTests

        def learned(corpus: str) -> dict[str, list[str]]:
            return self.hypernyms[corpus].surest() if corpus in self.hypernyms else {}

        return EntailmentTests(self.corpora, self.resources, learned, lambda code: self.labels.gold(code))

    @cached_property
    def languages(self) -> "Languages":
        """The built-in languages and your own: `ws.languages.add("nl", ["ooit"])`."""
        from deoexplore.language.catalogue import Languages

        return Languages(self.folder / "languages")

    @cached_property
    def saved(self) -> "SavedRuns":
        """Runs that are kept by name: `ws.saved.add("paper", run)`, `ws.saved["paper"]`."""
        from deoexplore.study.saved_runs import SavedRuns

        return SavedRuns(self.database, self.corpora, self.languages, self.run)

    def run(
        self, corpus: "str | Run", recipe: Recipe | None = None, *, progress: Progress | None = None, **options: Any
    ) -> "Run":
        """Rank the DEO candidates of a corpus. Asking again for a recent run costs nothing.

        Args:
            corpus: The name of a corpus. Or a run, which stands for its corpus and its recipe.
            recipe: How to rank. By default, by the default method with its own settings.
            progress: Called with each step and the share that is done. It may raise, to cancel.
            **options: Fields of `Recipe`, which override the recipe's.

        Example:
            ws.run("demo", method="certainty", unit="lemma").ranking.head()
        """
        from deoexplore.ranking.runs import run_for

        corpus, recipe = _asked_for(corpus, recipe, options)
        with self._reporting(progress) as report:
            return run_for(self.corpora[corpus], recipe, self.resources, report)

    def bootstrap(
        self, corpus: "str | Run", recipe: Recipe | None = None, *, progress: Progress | None = None, **options: Any
    ) -> "Bootstrap":
        """Learn NPIs and DEOs in turn: for 11 rounds, unless `bootstrap=` says how many.

        Args:
            corpus: The name of a corpus, or a run of it.
            recipe, progress, **options: As for `run`.

        Example:
            ws.bootstrap("demo", npis=["any"], bootstrap=5).learned
        """
        corpus, recipe = _asked_for(corpus, recipe, options)
        run = self.run(corpus, recipe, progress=progress, bootstrap=recipe.bootstrap or ROUNDS)
        return cast("BootstrappedRun", run).bootstrap

    def tokens(
        self,
        corpus: "str | Run",
        recipe: Recipe | None = None,
        *,
        npi: str | None = None,
        environment: str | None = None,
        licenser: str | None = None,
        **options: Any,
    ) -> "pd.DataFrame":
        """Every NPI token, with its environment and its licenser.

        Args:
            corpus: The name of a corpus, or a run of it.
            npi, environment, licenser: Keep only the tokens that have this one.
            recipe, **options: As for `run`.

        Example:
            ws.tokens("demo", npi="ever", environment="question")
        """
        for wanted in npi, environment, licenser:
            check_type(wanted, str | None, "one NPI, environment or licenser as text")
        return self.licensing.tokens(self.run(corpus, recipe, **options)).where(npi, environment, licenser).table()

    def profile(
        self,
        corpus: "str | Run",
        recipe: Recipe | None = None,
        *,
        by: str = "environment",
        licensed: bool = False,
        **options: Any,
    ) -> "pd.DataFrame":
        """Count each NPI's tokens by what licenses them.

        Args:
            corpus: The name of a corpus, or a run of it.
            by: `environment`, `licenser` or `strength`.
            licensed: Whether to count only the tokens that are licensed.
            recipe, **options: As for `run`.

        Example:
            ws.profile("demo", by="licenser")
        """
        from deoexplore.licensing.profile import profile

        tokens = self.licensing.tokens(self.run(corpus, recipe, **options))
        return profile(tokens.licensed() if licensed else tokens, by)

    def trend(
        self,
        corpus: "str | Run",
        word: str,
        by: str,
        recipe: Recipe | None = None,
        *,
        bins: int | None = None,
        **options: Any,
    ) -> "pd.DataFrame":
        """How often a word licenses an NPI, over time or in groups of documents.

        Args:
            corpus: The name of a corpus, or a run of it.
            word: A word or phrase.
            by: A metadata key, such as `year`.
            bins: The most ranges into which numbers or dates are put.
            recipe, **options: As for `run`.

        Example:
            ws.trend("demo", "prevent", by="year")
        """
        return self.licensing.trend(self.run(corpus, recipe, **options), word, by, bins).table

    def npis(self, corpus: "str | Run", recipe: Recipe | None = None, **options: Any) -> "pd.DataFrame":
        """Rank words and phrases by how strictly they keep to licensed environments.

        Args:
            corpus: The name of a corpus, or a run of it.
            recipe, **options: As for `run`.

        Example:
            ws.npis("demo").head(20)
        """
        return self.npi_candidates(self.run(corpus, recipe, **options)).table

    def npi_candidates(self, run: "str | Run", progress: Progress | None = None) -> "NpiCandidates":
        """The table that `npis` gives, with each candidate's lines.

        Args:
            run: A run, or the name of a corpus.
            progress: As for `run`.

        Example:
            ws.npi_candidates(ws.run("demo")).lines("at all").table()
        """
        from deoexplore.ranking.npis.candidates import NpiCandidates

        run = self._as_run(run)
        with self._reporting(progress) as report:
            return NpiCandidates(run, self.licensing.tokens(run), report)

    def compare(self, first: "str | Run", second: "str | Run") -> "Comparison":
        """Which words rose and fell between two runs.

        Args:
            first, second: Each a run, or the name of a saved run.

        Example:
            ws.compare("paper", ws.run("demo")).table(depth=50)
        """
        from deoexplore.study.comparison import Comparison

        return Comparison(*(self.saved.stored(run) if isinstance(run, str) else run for run in (first, second)))

    def parse(self, corpus: str, **options: Any) -> "Corpus":
        """Add tags and dependencies to a corpus, with spaCy.

        Args:
            corpus: The name of a corpus.
            **options: The name of a spaCy `model`; `overwrite`, to replace the tags that it has; and `progress`.

        Example:
            ws.parse("novels", model="en_core_web_sm")
        """
        from deoexplore.corpus.parsing import parse

        return parse(self.corpora, corpus, **options)

    def marker(self, **options: Any) -> "Marker":
        """Make a marker of scope and polarity in English text. It goes by the gold list as it is now.

        Args:
            **options: The `sources` of its operators, by default all; and `parse=False`, to do without spaCy.

        Example:
            ws.marker().mark("She didn't deny singing.")
        """
        from deoexplore.semantics.polarity.marking import Marker

        return Marker(self.languages["en"], self.labels.gold("en"), taggers=self.taggers, **options)

    def uses(self, run: "str | Run", word: str, by: str | None = None, tagger: "Tagger | str | None" = None) -> "Uses":
        """Split a word's occurrences by use, with how often each use licenses an NPI.

        Args:
            run: The run whose contexts are counted, or the name of a corpus.
            word: A word or phrase.
            by: `supertag`, `tag` or `frame`. By default, the first that the workspace and the corpus allow.
            tagger: A model, or the name of one that the workspace keeps. By default, the one in use.

        Example:
            ws.uses(ws.run("demo"), "rule").table
        """
        from deoexplore.lexicon.uses import Uses

        run = self._as_run(run)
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

        check_type(query, str, "the query as one string, such as 'any|ever'")
        conditions = Recipe().with_options(where=where).where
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

    def _as_run(self, run: "str | Run") -> "Run":
        from deoexplore.ranking.run import Run

        return run if isinstance(run, Run) else self.run(run)

    def _reporting(self, progress: Progress | None) -> AbstractContextManager[Progress]:
        if progress and not callable(progress):
            raise DeoError("Give `progress` as a function, which is called with each step and the share that is done.")
        return nullcontext(progress) if progress else self._progress_bar()


def _asked_for(corpus: "str | Run", recipe: Recipe | None, options: dict[str, Any]) -> tuple[str, Recipe]:
    """The name of the corpus and the whole recipe, from the arguments of `Workspace.run`."""
    from deoexplore.ranking.run import Run

    if not isinstance(recipe, Recipe | None):
        raise DeoError(f"{recipe!r} is not a Recipe. Give options by name, such as method='certainty'.")
    if isinstance(corpus, Run):
        return corpus.corpus.name, (recipe or corpus.recipe).with_options(**options)
    return corpus, (recipe or Recipe()).with_options(**options)
