"""`ws.study`: evaluation and reports, for notebooks, commands and pages alike."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels import exchange
from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.gold import Gold
from deoexplore.labels.store import Labels, annotator_names
from deoexplore.progress import Progress, silent
from deoexplore.ranking.recipe import METHODS, Recipe
from deoexplore.ranking.run import Run
from deoexplore.study import intervals as bootstrap
from deoexplore.study.evaluation import assess, evaluate, labelled
from deoexplore.tables import UserFile, read_table

if TYPE_CHECKING:
    from deoexplore.study.agreement import Agreement
    from deoexplore.study.report import Report


class Study:
    """Joins runs to labels. Wherever `gold` is left out, it is the workspace's gold list as it is now."""

    def __init__(self, labels: Labels, run: Callable[[str, Recipe], Run]) -> None:
        self.labels, self.frozen, self._run = labels, FrozenGold(labels), run

    def gold(
        self,
        language: str = "en",
        annotators: Collection[str] = (),
        *,
        frozen: str | None = None,
        file: UserFile | None = None,
    ) -> Gold:
        """The gold list now, from everyone or from some annotators; or a frozen version; or a file's."""
        if sum(map(bool, (annotators, frozen, file))) > 1:
            raise DeoError("Choose one gold list: give only one of --annotator, --frozen and --gold.")
        if file:
            return exchange.read_gold(file, self.labels.language(language))
        if frozen:
            return self.frozen[frozen]
        self.labels.check_annotators(annotators)
        return self.labels.gold(language, annotators)

    def read_labels(
        self,
        file: UserFile,
        annotator: str = "",
        language: str = "en",
        *,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> exchange.Import:
        """Check a file of judgements. The result can `preview()` its changes, and `apply()` them."""
        table = read_table(file, exchange.REQUIRED, encoding=encoding)
        return exchange.judgements_in(table, self.labels, annotator, language, progress)

    def runs(self, corpus: str, recipe: Recipe | None = None, **options: Any) -> list[Run]:
        """A run for each method, unless the recipe names one. What the recipe leaves open is each method's default."""
        recipe = replace(recipe or Recipe(), **options)
        return [self._run(corpus, replace(recipe, method=m)) for m in METHODS if recipe.method in (None, m)]

    def labelled(self, run: Run, gold: Gold | None = None) -> pd.DataFrame:
        """A run's ranking, with each candidate's label."""
        return labelled(run, self._gold_for(run, gold))

    def evaluate(
        self,
        runs: str | Run | Sequence[Run],
        gold: Gold | None = None,
        *,
        intervals: bool = False,
        against: Run | None = None,
    ) -> pd.DataFrame:
        """A row for each run, or for each method on the corpus named: AP and the figures that belong beside it.

        `intervals` adds 95% intervals and chance levels, and `against` the paired difference from another run.
        """
        rows = []
        for run in self._listed(runs):
            its_gold = self._gold_for(run, gold)
            row = evaluate(run, its_gold)
            if intervals:
                row |= bootstrap.interval(assess(run, its_gold))
            if against:
                for measure, difference, low, high in self.difference(run, against, its_gold).to_numpy().tolist():
                    name = f"{measure}_difference"
                    row |= {name: difference, f"{name}_low": low, f"{name}_high": high}
            rows.append(row)
        return pd.DataFrame(rows)

    def difference(self, first: Run, second: Run, gold: Gold | None = None) -> pd.DataFrame:
        """The first run's AP minus the second's, with a paired 95% interval."""
        gold = self._gold_for(second, self._gold_for(first, gold))
        return bootstrap.difference(assess(first, gold), assess(second, gold))

    def precision_recall(self, runs: str | Run | Sequence[Run], gold: Gold | None = None) -> pd.DataFrame:
        """Each run's precision and recall at each DEO that it finds, and precision with unjudged words as wrong."""
        curves = []
        for run in self._listed(runs):
            assessment = assess(run, self._gold_for(run, gold))
            curve = assessment.precision_recall()
            curve.insert(0, "method", run.settings.method)
            curves.append(
                curve.assign(precision_lower_bound=assessment.precision_recall(lower_bound=True)["precision"])
            )
        return pd.concat(curves, ignore_index=True)

    def unjudged(self, run: Run, gold: Gold | None = None) -> pd.DataFrame:
        """The unjudged candidates, those whose label would move AP most first."""
        return assess(run, self._gold_for(run, gold)).unjudged()

    def agreement(
        self,
        annotators: str | Collection[str] = (),
        language: str = "en",
        *,
        frozen: str | None = None,
        words: Collection[str] | None = None,
    ) -> "Agreement":
        """How far all annotators, or those named, agree: now or in a frozen version, on all words or some."""
        from deoexplore.study.agreement import agreement

        if not frozen:
            self.labels.check_annotators(annotators)
        names = tuple(sorted(annotator_names(annotators)))
        return agreement(self.gold(language, frozen=frozen), names, None if words is None else tuple(words))

    def methods(self, runs: str | Run | Sequence[Run], gold: Gold | None = None) -> list[str]:
        """Paragraphs for a paper's methods section, with the settings that were really used."""
        from deoexplore.study.pools import Pools
        from deoexplore.study.report_text import methods

        runs, pools = self._listed(runs), Pools(self.labels)
        return methods(runs, self._gold_for(runs[0], gold), [pools[name] for name in pools.names()])

    def report(
        self, runs: str | Run | Sequence[Run], gold: Gold | None = None, *, progress: Progress = silent
    ) -> "Report":
        """A report on one corpus, with a run for each of some methods. `.save("report.html")` writes it."""
        from deoexplore.study.report import write_report

        runs = self._listed(runs)
        return write_report(self, runs, self._gold_for(runs[0], gold), progress)

    def _listed(self, runs: str | Run | Sequence[Run]) -> Sequence[Run]:
        if isinstance(runs, str):
            return self.runs(runs)
        if not runs:
            raise DeoError("Give at least one run, or the name of a corpus.")
        return [runs] if isinstance(runs, Run) else runs

    def _gold_for(self, run: Run, gold: Gold | None) -> Gold:
        language = run.corpus.language.code
        if gold and gold.language != language:
            raise DeoError(
                f"The gold list is for {gold.language!r}, but {run.corpus.name} is in {language!r}. "
                "Choose a gold list in the corpus's language."
            )
        return gold or self.labels.gold(language)
