"""A run: one corpus ranked by one recipe, with the evidence behind each candidate."""

from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.errors import DeoError
from deoexplore.progress import Progress, silent
from deoexplore.ranking import frames
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.fit import Fit
from deoexplore.ranking.recipe import Recipe, describe

FEW_CONTEXTS = 100
TOP = 20
"""A ranking is thin if most of so many best words have only one or two contexts."""
RARE = 20_000
"""With less than one NPI in so many words, more text would not help."""


class Run:
    """Scores are computed when the run is made; tables and lines when they are asked for."""

    def __init__(self, corpus: Corpus, recipe: Recipe, progress: Progress = silent) -> None:
        self.corpus, self.recipe, self.settings = corpus, recipe, recipe.settings
        if self.settings.unit == "lemma" and not corpus.has_lemmas:
            self.settings = self.settings._replace(unit="form")
        language = corpus.language
        self.npis = recipe.npis_in(language)
        if recipe.bootstrap:
            from deoexplore.ranking.bootstrap.rounds import Bootstrap

            self.bootstrap = Bootstrap(corpus, recipe, progress)
            self.npis = self.bootstrap.npis
        self.well_known = tuple(language.well_known) if recipe.well_known is None else recipe.well_known
        if not self.npis:
            raise DeoError("The list of NPIs is empty. Give at least one: with --npis FILE, or under Word lists.")
        self._fitted: Fit | None = None
        self._hits, self._kept = self.found.hits, len(self.found.starts)
        self._tables: dict[int, pd.DataFrame] = {}

    @property
    def _fit(self) -> Fit:
        fit = self._fitted or Fit(self.corpus, self.settings, self.npis, self.well_known, self.recipe.phrases)
        self._fitted = fit
        return fit

    def release(self) -> None:
        """Keep the ranking, and free the memory of the contexts. They are found again if they are asked for."""
        self._table(self.settings.iterations)
        self._fitted = None

    @property
    def words_held(self) -> int:
        """How many words of contexts are in memory."""
        return len(fit.found.units) if (fit := self._fitted) else 0

    @property
    def found(self) -> Contexts:
        return self._fit.found

    @property
    def units(self) -> Units:
        return self.found.vocabulary

    def __repr__(self) -> str:
        return f"<Run {self.description}>"

    @property
    def description(self) -> str:
        """The corpus and the settings, on one line."""
        further = {name: value for name, value in self.recipe.given().items() if name not in self.settings._fields}
        return f"{self.corpus.name}: {describe(self.settings._asdict() | further)}"

    @property
    def notices(self) -> list[str]:
        """What the user should know about this run."""
        if self.recipe.bootstrap:
            return self.bootstrap.notices
        notices, advice = [], "Give more NPIs, or use a larger corpus."
        if self.settings.unit != self.recipe.settings.unit:
            notices.append(f"There is no lemmatiser for {self.corpus.language.name}, so word forms are ranked.")
        if self._hits and self._absent_npis:
            named = ", ".join(f"“{npi}”" for npi in self._absent_npis)
            notices.append(f"Some NPIs that you gave do not occur, such as {named}. Check how they are written.")
        if self._hits * RARE < self.corpus.words:
            advice = f"Check that the corpus is in {self.corpus.language.name}, or give more NPIs."
        if not self._hits:
            notices.append("None of the NPIs occurs in this corpus. Check its language, or give other NPIs.")
        elif self.ranking.empty:
            notices.append("No word passes the cut-offs. Lower them, or use a larger corpus.")
        elif self._kept < FEW_CONTEXTS:
            notices.append(f"There are too few NPI contexts ({self._kept}) for this ranking to be trusted. {advice}")
        elif self.ranking["contexts"].head(TOP).median() <= 2:
            notices.append(f"Most of the top words rest on one or two contexts, and may be chance. {advice}")
        return notices

    @cached_property
    def _absent_npis(self) -> list[str]:
        """The first few of the user's own NPIs that the corpus lacks. Only those without a context are searched for."""
        corpus, language = self.corpus, self.corpus.language
        shipped = language.npis_for("rate")
        if not (own := [npi for npi in self.npis if npi not in shipped]):
            return []
        seen = set(language.fold_all(corpus.text(self.found.npi_starts, self.found.npi_stops).unique().tolist()))
        absent = (npi for npi in own if language.fold(npi) not in seen and not len(corpus.occurrences(npi)))
        return list(islice(absent, 3))

    @property
    def funnel(self) -> dict[str, int]:
        """How the corpus narrows down to the candidates."""
        return {
            "words": self.corpus.words,
            "NPI hits": self._hits,
            "contexts kept": self._kept,
            "candidates": len(self.ranking),
        }

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """The candidates, best first: `rank`, `word`, `score`, `contexts` and `corpus_count`."""
        return self.ranking_at(self.settings.iterations)

    def ranking_at(self, iteration: int) -> pd.DataFrame:
        table = self._table(iteration)
        table = table[table["group"] == ""].drop(columns="group").reset_index(drop=True)
        table.insert(0, "rank", np.arange(1, len(table) + 1))
        return table

    @cached_property
    def groups(self) -> pd.DataFrame:
        """The words that `rate` scores but does not rank, best first: their `group`, then the ranking's columns."""
        table = self._table(self.settings.iterations)
        return table[table["group"] != ""].reset_index(drop=True)

    def _table(self, iteration: int) -> pd.DataFrame:
        if iteration not in self._tables:
            ids, columns = self._fit.scorer.scores(iteration)
            texts = {"group": self._fit.groups[ids], "word": self.units.words[ids]}
            counts = {"contexts": self.found.sizes[ids], "corpus_count": self.units.counts[ids]}
            table = pd.DataFrame(texts | {"score": columns["score"]} | counts | columns)
            self._tables[iteration] = table.astype(dict.fromkeys(texts, "str"))
        return self._tables[iteration]

    @cached_property
    def curves(self) -> pd.DataFrame:
        """`iteration`, `log_likelihood`, `log_certainty`, and how many `contexts` were counted."""
        rows = [(n, *self._fit.scorer.curve(n)) for n in range(self.settings.iterations + 1)]
        return pd.DataFrame(rows, columns=["iteration", "log_likelihood", "log_certainty", "contexts"])

    def history(self, word: str) -> pd.DataFrame:
        """A candidate's `score` and `rank` at each `iteration`. It is empty for any other word."""
        tables = pd.concat({n: self.ranking_at(n) for n in range(self.settings.iterations + 1)}, names=["iteration"])
        rows = tables.loc[tables["word"] == self.lookup(word), ["score", "rank"]]
        return rows.reset_index("iteration").reset_index(drop=True)

    def lookup(self, word: str) -> str:
        """What this run calls a typed word: its form, or its lemma where lemmas are ranked."""
        word = self.corpus.language.fold(word.replace("...", "…").replace("…", " … "))
        form = self.corpus.forms.id(word)
        if form is None and " " in word:
            return " ".join(map(self.lookup, word.split()))
        if form is None or self.units.counts[self.units.id(word) or 0] > 0:
            return word
        tokens = np.flatnonzero(self.corpus.forms.of == form)
        return str(self.units.words[self.units.of[tokens[self.corpus.token_counts[tokens].argmax()]]])

    def _id(self, word: str) -> int:
        return self.units.id(self.lookup(word)) or 0

    def explain(self, word: str) -> str:
        """Say where a word is ranked, or why it is not."""
        word, unit, settings = self.lookup(word), self._id(word), self.settings
        count, inside, is_rate = self.units.counts[unit], self.found.inside[unit], settings.method == "rate"
        if len(ranks := self.ranking["rank"][self.ranking["word"] == word]):
            return f"“{word}” is ranked {ranks.iloc[0]:,} of {len(self.ranking):,}."
        if group := self._fit.groups[unit]:
            return f"“{word}” is not ranked: it competes for credit, but is grouped with the {group}."
        if not is_rate and word in map(self.corpus.language.fold, self.well_known):
            return f"“{word}” is a well-known DEO, so the contexts that hold it are discarded."
        if not unit and " " in word:
            advice = "it explains NPIs no better than its words do" if self.recipe.phrases else "phrases are off"
            return f"“{word}” is not a candidate: {advice}."
        if not count:
            return f"“{word}” does not occur in this corpus."
        reasons = []
        if count < settings.min_corpus:
            reasons.append(f"its count in the corpus is {count:,}, under the cut-off of {settings.min_corpus:,}")
        if inside < settings.min_contexts:
            reasons.append(f"its count in NPI contexts is {inside:,}, under the cut-off of {settings.min_contexts:,}")
            if discarded := np.sum(self.found.discarded == unit):
                cause = "as questions or free choice" if is_rate else "for holding a well-known DEO"
                reasons[-1] += f" ({discarded:,} more were in contexts discarded {cause})"
        return f"“{word}” is not ranked: {', and '.join(reasons)}."

    def lines(self, word: str) -> Lines:
        """The contexts that hold a word, aligned on it. The marks are `npi` and `credited`."""
        return self._fit.witness.lines(self._id(word))

    def occurrences(self, word: str) -> tuple[Lines, np.ndarray]:
        """Every occurrence of a word, and whether each is in a context."""
        return self._fit.witness.occurrences(self._id(word))

    def other_lines(self, word: str) -> Lines:
        """The occurrences of a word outside its contexts."""
        every, in_context = self.occurrences(word)
        return every[~in_context]

    def contexts(self, word: str) -> pd.DataFrame:
        """A word's contexts: `document`, `left`, `npi`, `right`, the `credited` word and its `share` of the scores."""
        return self._fit.witness.table(self._id(word))

    def frames(self, word: str) -> pd.DataFrame:
        """A word's `frame`s in the corpus: the `particle`, `occurrences`, their `share`, and how many `in_contexts`."""
        every, in_context = self.occurrences(word)
        return frames.frames(self.corpus, self.lookup(word), every.stops - 1, in_context)

    @cached_property
    def usual_frames(self) -> dict[str, str]:
        """The frame that each word mostly has in its contexts, for those that have one."""
        return frames.usual_frames(self.corpus, self.found)
