"""`ws.study`: evaluation and reports, for notebooks, commands and pages alike."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from deoexplore.errors import DeoError, check_type
from deoexplore.labels import exchange
from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.gold import Gold
from deoexplore.labels.gold_files import read_gold
from deoexplore.labels.sources import Source
from deoexplore.labels.store import Labels
from deoexplore.progress import Progress, silent
from deoexplore.ranking.methods import DEFAULT, METHODS
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.run import Run
from deoexplore.study import scores
from deoexplore.study.agreement import Agreement
from deoexplore.study.evaluation import assess, labelled
from deoexplore.study.lexicon import Lexicon, kept_lexicon
from deoexplore.study.snapshot import Snapshot

if TYPE_CHECKING:
    from deoexplore.study.report import Report
    from deoexplore.study.report_subject import Subject

Runs = str | Run | Iterable[Run]
"""A run, several, or the name of a corpus, which stands for its run by each method."""


class Study:
    """Joins runs to labels. Wherever `gold` is left out, it is the workspace's gold list as it is now."""

    def __init__(self, labels: Labels, run: Callable[..., Run]) -> None:
        self.labels, self.frozen, self._run = labels, FrozenGold(labels), run

    def gold(
        self,
        language: str = "en",
        annotators: Collection[str] = (),
        *,
        frozen: str | None = None,
        file: Source | None = None,
    ) -> Gold:
        """The gold list now, from everyone or from some annotators; or a frozen version; or a file's.

        Args:
            language: The code of its language.
            annotators: Whose labels to use. By default everyone's, and the published ones.
            frozen: The name of a frozen version.
            file: A table as `deoexplore gold export` writes it.

        Example:
            ws.study.gold("en", ["A", "B"]).table()
        """
        if sum(map(bool, (annotators, frozen, file is not None))) > 1:
            raise DeoError("Choose one gold list: some annotators’, a frozen version, or a file’s.")
        if file is not None:
            return read_gold(file, self.labels.language(language))
        if frozen:
            return self.frozen[frozen]
        self.labels.check_annotators(annotators)
        return self.labels.gold(language, annotators)

    def read_labels(
        self,
        file: Source,
        annotator: str = "",
        language: str = "en",
        *,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> exchange.Import:
        """Check a table of judgements. The result can `preview()` its changes, and `apply()` them.

        Args:
            file: A path, an upload or a data frame, with the columns `word` and `label`; or one of our exports.
            annotator: Who judged the rows that name nobody.
            language: The language of the rows that name none.
            encoding: Such as `cp1252`. By default it is told from the file.
            progress: Called with each step and the share that is done.

        Example:
            ws.study.read_labels("sheet.xlsx", "Anna").apply()
        """
        return exchange.read_labels(self.labels, file, annotator, language, encoding=encoding, progress=progress)

    def lexicon(
        self, run: str | Run | None = None, gold: Gold | None = None, *, progress: Progress = silent
    ) -> Lexicon:
        """An entry for each gold DEO and frame, with its details and provenance.

        Args:
            run: A run, or the name of a corpus, from which to take counts and the examples that nobody picked.
            gold: The gold list. With neither argument it is the English one.
            progress: Called with each step and the share that is done.

        Example:
            ws.study.lexicon("demo", ws.study.gold(frozen="first")).save("lexicon.tex")
        """
        if isinstance(run, str):
            run = self._run(run, progress=progress)
        gold = self._gold_for([], gold or self.labels.gold()) if run is None else self._gold_for([run], gold)
        return kept_lexicon(self.labels.cache, gold, run, progress)

    def runs(
        self, corpus: str, recipe: Recipe | None = None, *, progress: Progress = silent, **options: Any
    ) -> list[Run]:
        """Rank a corpus by each method, or by the one that is named.

        Args:
            corpus: The name of a corpus.
            recipe: How to rank. What it leaves open is each method's own default.
            progress: Is called with the name of each step and the share that is done.
            **options: Fields of the recipe, such as `unit="lemma"`.

        Example:
            runs = ws.study.runs("demo", unit="lemma", min_contexts=5, min_corpus=50)
        """
        recipe = replace(recipe or Recipe(), **options)
        recipes = [recipe] if recipe.method else [by_method(recipe, method) for method in METHODS]
        return one_for_each_method(self._run(corpus, one, progress=progress) for one in recipes)

    def labelled(self, run: Run | Snapshot, gold: Gold | None = None) -> pd.DataFrame:
        """A run's ranking, with each candidate's `label` in a gold list.

        Args:
            run: What `ws.run` returned.
            gold: A gold list. By default, the workspace's as it is now.

        Example:
            ws.study.labelled(ws.run("demo")).head(20)
        """
        if isinstance(run, Snapshot):
            return run.labelled(gold or self.labels.gold(run.language))
        return labelled(run, self._gold_for([run], gold))

    def evaluate(
        self, runs: Runs, gold: Gold | None = None, *, intervals: bool = False, against: Run | None = None
    ) -> pd.DataFrame:
        """Score runs by average precision (AP). Each gets a row, with the figures that belong beside AP.

        Args:
            runs: A run, several, or the name of a corpus to rank by each method.
            gold: The gold list to score against.
            intervals: Whether to add 95% intervals and chance levels.
            against: A run from which to add each run's paired difference.

        Example:
            ws.study.evaluate("demo", ws.study.gold(frozen="first"), intervals=True)
        """
        rivals = [] if against is None else [against]
        rows = [
            scores.score_table([run], self._gold_for([run, *rivals], gold), intervals=intervals, against=against)
            for run in self._listed(runs)
        ]
        return pd.concat(rows, ignore_index=True)

    def difference(self, first: Run, second: Run, gold: Gold | None = None) -> pd.DataFrame:
        """The first run's AP minus the second's, with a paired 95% interval from `low` to `high`.

        Args:
            first: A run.
            second: Another run, in the same language.
            gold: A gold list. By default, the workspace's as it is now.

        Example:
            ws.study.difference(ws.run("demo"), ws.run("demo", method="certainty"))
        """
        return scores.difference(first, second, self._gold_for([first, second], gold))

    def precision_recall(self, runs: Runs, gold: Gold | None = None) -> pd.DataFrame:
        """Precision and recall at each DEO that a run finds. The arguments are those of `evaluate`.

        Args:
            runs: A run, several, or the name of a corpus.
            gold: A gold list. By default, the workspace's as it is now.

        Example:
            figures.precision_recall_chart(ws.study.precision_recall("demo"))
        """
        curves = [scores.precision_recall([run], self._gold_for([run], gold)) for run in self._listed(runs)]
        return pd.concat(curves, ignore_index=True)

    def unjudged(self, run: Run, gold: Gold | None = None) -> pd.DataFrame:
        """A run's unjudged candidates, led by those whose label would move AP most.

        Args:
            run: What `ws.run` returned.
            gold: A gold list. By default, the workspace's as it is now.

        Example:
            ws.study.unjudged(ws.run("demo")).head(20)
        """
        return assess(run, self._gold_for([run], gold)).unjudged()

    def agreement(
        self,
        annotators: str | Collection[str] = (),
        language: str = "en",
        *,
        frozen: str | None = None,
        words: Collection[str] | None = None,
    ) -> Agreement:
        """How far all annotators, or those named, agree: now or in a frozen version, on all words or some.

        Args:
            annotators: One name or several. By default, everyone.
            language: A language's code.
            frozen: The name of a frozen version, to use in place of what stands now.
            words: The words to count. By default, all.

        Example:
            ws.study.agreement(["Anna", "Ben"]).summary()
        """
        if not frozen:
            self.labels.check_annotators(annotators)
        return Agreement(self.gold(language, frozen=frozen), self.labels.names(annotators), words)

    def methods(self, runs: Runs, gold: Gold | None = None, *, pool: str | None = None) -> list[str]:
        """Paragraphs for a paper's methods section, with the settings really used. The arguments are `report`'s.

        Example:
            print(*ws.study.methods("demo"), sep="\\n\\n")
        """
        from deoexplore.study.report_text import methods

        return methods(self._subject(runs, gold, pool))

    def report(
        self, runs: Runs, gold: Gold | None = None, *, pool: str | None = None, progress: Progress = silent
    ) -> "Report":
        """Write up a study of one corpus.

        Args:
            runs: A run for each of some methods, or the name of a corpus. The others are held against the first.
            gold: The gold list. The report on a frozen one stays the same, whatever is judged or pooled later.
            pool: The name of a pool. The report then describes that pool alone, and the agreement on its words.
            progress: Is called with the name of each step and the share that is done.

        Example:
            ws.study.report("demo", ws.study.gold(frozen="first")).save("report.html")
        """
        from deoexplore.study.report import write_report

        return write_report(self._subject(runs, gold, pool), progress)

    def _subject(self, runs: Runs, gold: Gold | None, pool: str | None) -> "Subject":
        from deoexplore.study.report_subject import Subject

        runs = self._listed(runs)
        return Subject(self.labels, runs, self._gold_for(runs, gold), pool)

    def _listed(self, runs: Runs) -> list[Run]:
        if isinstance(runs, str):
            return self.runs(runs)
        listed = list(runs) if isinstance(runs, Iterable) else [runs]
        if not listed:
            raise DeoError("Give at least one run, or the name of a corpus.")
        return [_checked(run) for run in listed]

    def _gold_for(self, runs: Sequence[Run], gold: Gold | None) -> Gold:
        """The gold list that was given, else the workspace's. It must be in the language of every run."""
        if gold is None:
            gold = self.labels.gold(_checked(runs[0]).corpus.language.code)
        if not isinstance(gold, Gold):
            raise DeoError("Give a gold list as `ws.study.gold(frozen=…)` or `ws.study.gold(file=…)` returns it.")
        for run in map(_checked, runs):
            if gold.language != run.corpus.language.code:
                raise DeoError(
                    f"The gold list is for {gold.language!r}, but {run.corpus.name} is in "
                    f"{run.corpus.language.code!r}. Choose a gold list in the corpus's language."
                )
        return gold


def by_method(recipe: Recipe, method: str) -> Recipe:
    """The same recipe for another method. Iterations that were given for a named method are left behind.

    The default method is left unnamed, so that it can fall back on another if it is unavailable.
    """
    if method == recipe.settings.method:
        return recipe
    iterations = None if recipe.method else recipe.iterations
    return replace(recipe, method=None if method == DEFAULT.name else method, iterations=iterations)


def one_for_each_method(runs: Iterable[Run]) -> list[Run]:
    """Leave out a run whose method is there already, as when one fell back on another. The first keeps its notice."""
    first_runs: dict[str, Run] = {}
    for run in runs:
        first_runs.setdefault(run.settings.method, run)
        if not run.npis:
            break  # Only the default, which comes first, can rank without NPIs. The others are not asked to.
    return list(first_runs.values())


def _checked(run: Run) -> Run:
    if isinstance(run, Snapshot):
        raise DeoError(f"This saved run can be shown and compared, but not made again. {' '.join(run.notices)}")
    check_type(run, Run, "a run, as `ws.run(CORPUS)` returns it")
    return run
