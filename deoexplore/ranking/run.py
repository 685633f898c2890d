"""A run: one corpus ranked by one recipe, with the evidence behind each candidate."""

from functools import cached_property
from importlib import import_module

import numpy as np
import pandas as pd
from scipy import sparse

from deoexplore.corpus.concordance import Lines, concordance
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import spread
from deoexplore.errors import DeoError
from deoexplore.ranking import baseline, contexts
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.scoring import Evidence, Trace, log_curves


class Run:
    """Scores are computed when the run is made; tables and lines when they are asked for."""

    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self.corpus, self.recipe, self.settings = corpus, recipe, recipe.settings
        if self.settings.unit == "lemma" and not corpus.has_lemmas:
            self.settings = self.settings._replace(unit="form")
        language = corpus.language
        self.npis = tuple(language.npis) if recipe.npis is None else recipe.npis
        self.well_known = tuple(language.well_known) if recipe.well_known is None else recipe.well_known
        if not self.npis:
            raise DeoError("The list of NPIs is empty. Give at least one: with --npis FILE, or under Word lists.")
        self.units = corpus.units(self.settings.unit)
        self._contexts = contexts.extract(corpus, self.npis, self.well_known, self.settings.unit)
        self._inside = inside = self._contexts.counts.sum(axis=0)
        self._candidates = ids = np.flatnonzero(
            (inside >= self.settings.min_contexts) & (self.units.counts >= self.settings.min_corpus)
        )
        self._holds = sparse.csr_array(self._contexts.counts[:, ids] > 0, dtype=float)
        scores = baseline.ratio(inside[ids], inside.sum(), self.units.counts[ids], corpus.words)
        self._evidence = Evidence(self._holds[np.diff(self._holds.indptr) > 0], scores)
        method = import_module(f"deoexplore.ranking.{self.settings.method}")
        self._trace: Trace = method.score(self._evidence, self.settings.iterations)

    def __repr__(self) -> str:
        return f"<Run {self.description}>"

    @property
    def description(self) -> str:
        """The corpus and the settings, on one line."""
        options = self.settings._asdict() | {k: v for k, v in self.recipe.given().items() if isinstance(v, tuple)}
        parts = (f"{name}={'|'.join(value) if isinstance(value, tuple) else value}" for name, value in options.items())
        return f"{self.corpus.name}: {', '.join(parts)}"

    @property
    def notices(self) -> list[str]:
        """What the user should know about this run."""
        notices = []
        if self.settings.unit != self.recipe.settings.unit:
            notices.append(f"There is no lemmatiser for {self.corpus.language.name}, so word forms are ranked.")
        if not self._contexts.hits:
            notices.append("None of the NPIs occurs in this corpus. Check its language, or give other NPIs.")
        elif not len(self._candidates):
            notices.append("No word passes the cut-offs. Lower them, or use a larger corpus.")
        return notices

    @property
    def funnel(self) -> dict[str, int]:
        """How the corpus narrows down to the candidates."""
        return {
            "words": self.corpus.words,
            "NPI hits": self._contexts.hits,
            "contexts kept": len(self._contexts.starts),
            "candidates": len(self.ranking),
        }

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """The candidates, best first: `rank`, `word`, `score`, `contexts` and `corpus_count`."""
        return self.ranking_at(self.settings.iterations)

    def ranking_at(self, iteration: int) -> pd.DataFrame:
        order = self._order(iteration)
        ids = self._candidates[order]
        return pd.DataFrame(
            {
                "rank": np.arange(1, len(ids) + 1),
                "word": pd.array(self.units.words[ids], dtype="str"),
                "score": np.exp(self._trace.log_scores[iteration, order]),
                "contexts": self._evidence.sizes[order],
                "corpus_count": self.units.counts[ids],
            }
        )

    def _order(self, iteration: int) -> np.ndarray:
        """By score; at zero, by how long the score lasted; then by baseline score, then alphabetically."""
        logs = self._trace.log_scores[: iteration + 1]
        lasted = np.isfinite(logs).sum(axis=0)
        alphabetical = self.units.alphabetical[self._candidates]
        return np.lexsort((alphabetical, -self._evidence.baseline, -lasted, -logs[-1].round(11)))

    @cached_property
    def curves(self) -> pd.DataFrame:
        """`iteration`, `log_likelihood`, `log_certainty`, and how many `contexts` were counted."""
        rows = [(n, *log_curves(self._evidence, prior)) for n, prior in enumerate(self._trace.log_priors)]
        return pd.DataFrame(rows, columns=["iteration", "log_likelihood", "log_certainty", "contexts"])

    def history(self, word: str) -> pd.DataFrame:
        """A candidate's `score` and `rank` at each `iteration`. It is empty for any other word."""
        rows = [
            (n, np.exp(logs[column]), int(np.flatnonzero(self._order(n) == column)[0]) + 1)
            for column in np.flatnonzero(self._candidates == self._id(word))
            for n, logs in enumerate(self._trace.log_scores)
        ]
        return pd.DataFrame(rows, columns=["iteration", "score", "rank"])

    def lookup(self, word: str) -> str:
        """What this run calls a typed word: its form, or its lemma where lemmas are ranked."""
        word = self.corpus.language.fold(word)
        form = self.corpus.forms.id(word)
        if self.units.id(word) is not None or form is None:
            return word
        tokens = np.flatnonzero(self.corpus.forms.of == form)
        return str(self.units.words[self.units.of[tokens[self.corpus.token_counts[tokens].argmax()]]])

    def _id(self, word: str) -> int:
        return self.units.id(self.lookup(word)) or 0

    def explain(self, word: str) -> str:
        """Say where a word is ranked, or why it is not."""
        word, unit, settings = self.lookup(word), self._id(word), self.settings
        count, inside, discarded = self.units.counts[unit], self._inside[unit], self._contexts.discarded[unit]
        if len(ranks := self.ranking["rank"][self.ranking["word"] == word]):
            return f"“{word}” is ranked {ranks.iloc[0]:,} of {len(self.ranking):,}."
        if word in map(self.corpus.language.fold, self.well_known):
            return f"“{word}” is a well-known DEO, so the contexts that hold it are discarded."
        if not count:
            return f"“{word}” does not occur in this corpus."
        reasons = []
        if count < settings.min_corpus:
            reasons.append(f"its count in the corpus is {count:,}, under the cut-off of {settings.min_corpus:,}")
        if inside < settings.min_contexts:
            reasons.append(f"its count in NPI contexts is {inside:,}, under the cut-off of {settings.min_contexts:,}")
            if discarded:
                reasons[-1] += f" ({discarded:,} more were in contexts discarded for holding a well-known DEO)"
        return f"“{word}” is not ranked: {', and '.join(reasons)}."

    def lines(self, word: str) -> Lines:
        """The contexts that hold a word, aligned on it. The marks are `npi` and `credited`."""
        unit, found = self._id(word), self._contexts
        rows = np.flatnonzero(found.counts[:, [unit]].toarray())
        credited, share = self._credit(rows)
        keyword, winner = self._nearest(rows, np.full(len(rows), unit)), self._nearest(rows, credited)
        marks = {"npi": (found.npi_starts[rows], found.npi_stops[rows]), "credited": (winner, winner + (credited > 0))}
        notes = {"credited": self.units.words[credited], "share": share}
        return Lines(self.corpus, keyword, keyword + 1, marks, notes)

    def other_lines(self, word: str) -> Lines:
        """The occurrences of a word outside its contexts."""
        every = concordance(self.corpus, self.lookup(word), self.settings.unit)
        starts, stops = self._contexts.starts, np.append(self._contexts.npi_starts, -1)
        return every[every.starts >= stops[np.searchsorted(starts, every.starts, "right") - 1]]

    def contexts(self, word: str) -> pd.DataFrame:
        """A word's contexts: `document`, `left`, `npi`, `right`, the `credited` word and its `share` of the scores."""
        lines = self.lines(word)
        (npi_starts, npi_stops), text = lines.marks["npi"], self.corpus.text
        return pd.DataFrame(
            {
                "document": lines.documents(),
                "left": text(contexts.clause_starts(self.corpus, npi_starts), npi_starts),
                "npi": text(npi_starts, npi_stops),
                "right": text(npi_stops, np.minimum(self.corpus.sentence_bounds(npi_starts)[1], npi_stops + 25)),
                **lines.notes,
            }
        )

    def _credit(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The unit with the largest share of each context's scores, and that share; 0 and NaN if all are zero."""
        logs, order = self._trace.log_scores[-1], self._order(self.settings.iterations)
        alive = order[logs[order] > -np.inf]
        holds = self._holds[rows][:, alive].sorted_indices()
        scored = np.diff(holds.indptr) > 0
        evidence = Evidence(holds[scored], logs[alive])
        best = alive[evidence.per_context(np.minimum, evidence.holds.indices)]
        relative = np.exp(logs[alive][evidence.holds.indices] - evidence.per_entry(logs[best]))
        credited, share = np.zeros(len(rows), np.int64), np.full(len(rows), np.nan)
        credited[scored], share[scored] = self._candidates[best], 1 / evidence.per_context(np.add, relative)
        return credited, share

    def _nearest(self, rows: np.ndarray, units: np.ndarray) -> np.ndarray:
        """The position in each context, nearest to its NPI, of the unit given for it."""
        positions, offsets = spread(self._contexts.starts[rows], self._contexts.npi_starts[rows])
        is_unit = self.units.of[self.corpus.column_at("tokens", positions)] == np.repeat(units, np.diff(offsets))
        return np.maximum.reduceat(np.where(is_unit, positions, 0), offsets[:-1])
