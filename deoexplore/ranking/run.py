"""A run: one corpus ranked by one recipe, with the evidence behind each candidate."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.errors import DeoError
from deoexplore.ranking import frames, lines, lookup, notices, results
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.evidence import Evidence
from deoexplore.ranking.methods import METHODS, Method
from deoexplore.ranking.procedure import Fit
from deoexplore.ranking.recipe import Recipe, describe
from deoexplore.ranking.task import Settings, Task
from deoexplore.work.cache import Cache


@dataclass(frozen=True, repr=False)
class Run:
    """A ranking, which never changes. Get one from `Workspace.run`.

    Wherever a method takes a `word`, any form of it will do, in any case.

    Example:
        run = ws.run("demo")
        run.ranking.head(20)
        run.contexts("deny")
    """

    task: Task
    recipe: Recipe
    fallback_notice: str
    """Why the default method did not run. It is empty if it did, or if another was asked for."""
    summary: results.Summary = field(compare=False)

    def __repr__(self) -> str:
        return f"<Run {self.description}>"

    # What was ranked, and how

    @property
    def corpus(self) -> Corpus:
        return self.task.corpus

    @property
    def cache(self) -> Cache:
        return self.task.cache

    @property
    def settings(self) -> Settings:
        """The values that were used, with the method's defaults filled in."""
        return self.task.settings

    @property
    def method(self) -> Method:
        return METHODS[self.settings.method]

    @property
    def npis(self) -> tuple[str, ...]:
        """The NPIs that were used, including any that were learned by bootstrapping."""
        return self.task.npis

    @property
    def seeds(self) -> tuple[str, ...]:
        """The NPIs that were not learned by bootstrapping."""
        return self.recipe.npis_in(self.corpus.language, self.method)

    @property
    def learned_npis(self) -> tuple[str, ...]:
        return self.npis[len(self.seeds) :]

    @property
    def well_known(self) -> tuple[str, ...]:
        return self.task.well_known

    @property
    def resources(self) -> dict[str, str]:
        """The version of each resource that the method used, such as WordNet."""
        return dict(self.task.knowledge.versions)

    @property
    def description(self) -> str:
        """The corpus and the settings, on one line."""
        further = {name: value for name, value in self.recipe.given().items() if name not in Settings._fields}
        return f"{self.corpus.name}: {describe(self.settings._asdict() | further)}"

    @property
    def notices(self) -> list[str]:
        """What the user should know about this run."""
        told = [self.fallback_notice] if self.fallback_notice else []
        if self.settings.unit != self.recipe.settings_for(self.method).unit:
            told.append(f"There is no lemmatiser for {self.corpus.language.name}, so word forms are ranked.")
        told += [*self.task.knowledge.notices, *self.summary.notices]
        told += self.corpus.notices
        told += notices.about_lists(self.summary)
        told += notices.about_evidence(self.task, self.summary)
        if self.recipe.bootstrap and not self.learned_npis and len(self.ranking):
            told.append("No NPI was learned: the evidence was too thin. Give more seeds, or more text.")
        return told

    # The ranking. Each table is a copy, so a user who changes one does not change the run.

    @property
    def ranking(self) -> pd.DataFrame:
        """The candidates, best first: `rank`, `word`, `score`, `contexts`, `corpus_count`, and the method's columns."""
        return self.summary.ranking.copy(deep=False)

    def ranking_at(self, iteration: int) -> pd.DataFrame:
        """The ranking as it stood after an `iteration`, from 0 to the run's last.

        Example:
            run.ranking_at(1).head()
        """
        last = self.settings.iterations
        if iteration not in range(last + 1):
            raise DeoError(f"This run has iterations 0 to {last}, not {iteration!r}. For more, give iterations=.")
        if iteration == last:
            return self.ranking
        return results.ranking_at(self.task, int(iteration)).copy(deep=False)

    @property
    def groups(self) -> pd.DataFrame:
        """The words that are scored but not ranked, best first: their `group`, then the ranking's columns."""
        return self.summary.groups.copy(deep=False)

    @property
    def funnel(self) -> dict[str, int]:
        """How the corpus narrows down to the candidates."""
        return {
            "words": self.corpus.words,
            "NPI hits": self.summary.hits,
            "contexts kept": self.summary.contexts,
            "candidates": len(self.summary.ranking),
        }

    @property
    def curves(self) -> pd.DataFrame:
        """`iteration`, `log_likelihood`, `log_certainty`, and how many `contexts` were counted."""
        return results.curves(self.task).copy(deep=False)

    @property
    def usual_frames(self) -> dict[str, str]:
        """The frame that each word mostly has in its contexts, for those that have one."""
        return results.usual_frames(self.task)

    # The large arrays. They are made again if the cache has dropped them.

    @property
    def fit(self) -> Fit:
        return results.fit_of(self.task)

    @property
    def found(self) -> Contexts:
        return self.fit.found

    @property
    def units(self) -> Units:
        return self._evidence.found.vocabulary

    @property
    def _evidence(self) -> Evidence:
        return results.evidence_of(self.task)

    # One word

    def lookup(self, word: str) -> str:
        """What this run calls a typed `word`: its form, or its lemma where lemmas are ranked.

        Example:
            run.lookup("Denied")  # "deny"
        """
        if not isinstance(word, str):
            raise DeoError(f"Give one word as text, such as 'deny', not {word!r}.")
        return lookup.lookup(self.task, self._evidence, word)

    def _id(self, word: str) -> int:
        return self.units.id(self.lookup(word)) or EDGE

    def explain(self, word: str) -> str:
        """Say where a `word` is ranked, or why it is not.

        Example:
            run.explain("largest")
        """
        self.lookup(word)
        return lookup.explain(self.task, self._evidence, self.ranking, word)

    def history(self, word: str) -> pd.DataFrame:
        """The `score` and `rank` of a `word` at each `iteration`. It is empty for a word that is not ranked.

        Example:
            run.history("deny")
        """
        rankings = {iteration: self.ranking_at(iteration) for iteration in range(self.settings.iterations + 1)}
        table = pd.concat(rankings, names=["iteration"])
        rows = table.loc[table["word"] == self.lookup(word), ["score", "rank"]]
        return rows.reset_index("iteration").reset_index(drop=True)

    def contexts(self, word: str) -> pd.DataFrame:
        """The contexts of a `word`: `document`, `left`, `npi`, `right`, the `credited` word and its `share`.

        Example:
            run.contexts("deny").head()
        """
        return lines.context_table(self.corpus, self._evidence, self._id(word))

    def lines(self, word: str) -> Lines:
        """The contexts that hold a `word`, aligned on it. The marks are `npi` and `credited`.

        Example:
            run.lines("deny").table()
        """
        return lines.context_lines(self.corpus, self._evidence, self._id(word))

    def occurrences(self, word: str) -> tuple[Lines, np.ndarray]:
        """Every occurrence of a `word`, and whether each is in a context."""
        return lines.occurrences(self.corpus, self._evidence.found, self._id(word))

    def other_lines(self, word: str) -> Lines:
        """The occurrences of a `word` outside its contexts."""
        every, in_context = self.occurrences(word)
        return every[~in_context]

    def frames(self, word: str) -> pd.DataFrame:
        """Each `frame` of a `word`, with its `particle`, `occurrences`, their `share`, and how many `in_contexts`.

        Example:
            run.frames("refrain")
        """
        every, in_context = self.occurrences(word)
        return frames.frames(self.corpus, self.lookup(word), every.stops - 1, in_context)
