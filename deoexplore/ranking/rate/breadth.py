"""How `rate` learns NPIs. An NPI is drawn to all licensers alike, where a collocate is drawn to one or two.

A candidate x, of one to three words, must pass three tests. The second is its score.

    lift(x) = its count after negations / (the count expected there + SMOOTHING)
    breadth(x) = Σ_d log((1 + c(x, d)) / (1 + e(x, d))) / √(SMOOTHING + Σ_d min(e(x, d), ½))
    drift(x) = the highest rate that it could give a word outside the seeds' top TRUSTED, over the seeds' BAR-th rate

c is its count after the licenser d, where neither a negation nor an NPI explains it. e is the count expected given the
token before each place, so that a verb gains nothing from following the *to* of *refuse to* and *unable to*.
"""

from math import ceil

import numpy as np
import pandas as pd
from scipy import sparse

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.ranking import phrases, scopes
from deoexplore.ranking.procedure import Ranked
from deoexplore.ranking.rate import groups
from deoexplore.ranking.rate import scorer as rate
from deoexplore.ranking.rate.ngrams import CUES, LONGEST, Ngrams
from deoexplore.work.cache import cached

SMOOTHING = 2.0
MIN_LIFT = 2.5
PHRASE_GAIN = 2.0
"""How many times the lift of each of its words a phrase must have."""
MIN_BREADTH = 1.5
RISE = 0.8
"""The breadth needed is MIN_BREADTH + RISE · log(NPIs so far): the longer the list, the less one more can add."""
MAX_DRIFT = 0.25
"""For each unit of breadth."""
TRUSTED = 100
BAR = 25
CHANCE = 2.0
"""How many contexts a word may share with a candidate before they count as drift."""
KEPT_AS_DEOS = 200
"""So many of the best candidate DEOs are never learned as NPIs, which would take them out of the ranking."""
TRIED = 60
"""How many of its best candidates a round tests for drift."""
SAMPLE = 3000
"""At most this many occurrences of each licenser are looked at, evenly spaced."""
STAND_INS = 3
BUDGET = 2_000_000
"""Candidates are drawn from at most this many of the tokens after negations, evenly spaced, and counted in all."""
BATCH = 100_000


class Negated:
    """What follows negations, which no round changes: the `positions`, and the n-grams with enough lift."""

    def __init__(self, corpus: Corpus, negations: tuple[str, ...]) -> None:
        spans = np.array(corpus.find_phrases(negations))
        batches = np.array_split(spans, spans.shape[1] // BATCH + 1, axis=1)
        self.positions = np.concatenate([scopes.after(corpus, (starts, stops))[1] for starts, stops in batches])
        self.positions.sort(kind="stable")
        self.positions = self.positions[np.diff(self.positions, prepend=-1) > 0]
        step, least = len(self.positions) // BUDGET + 1, ceil(MIN_LIFT * SMOOTHING)
        self.ngrams = ngrams = Ngrams(corpus, self.positions[::step], least)
        inside, forms = ngrams.tally(self.positions), len(corpus.forms)
        counts, totals = inside.sum(axis=1), ngrams.counts.sum(axis=1)
        lift = counts / (totals * counts[:forms].sum() / max(corpus.words, 1) + SMOOTHING)
        stands_alone = (ngrams.parts[:, 1] == EDGE) | (lift >= PHRASE_GAIN * lift[ngrams.parts].max(axis=1))
        ids = np.flatnonzero((lift >= MIN_LIFT) & stands_alone & (counts >= least * step))
        texts = pd.Series(list(map(ngrams.text, ids.tolist())), ids, "str")
        self.candidates = pd.DataFrame({"npi": texts, "corpus_count": totals[ids], "lift": lift[ids]}, ids)
        self.rows = self.candidates.index.get_indexer(pd.RangeIndex(len(ngrams)))
        """The row of each n-gram among the candidates, or -1."""
        outside = ngrams.counts - inside
        self.chances = outside[ids].toarray() / outside[:forms].sum(axis=0).clip(1)
        """How likely each candidate is after each cue, where no negation reaches."""

    def holds(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.positions, positions) < np.searchsorted(self.positions, positions, "right")


_negated = cached(Negated)


class BreadthLearner:
    """What all rounds share. `seed` is the run from the seed NPIs alone."""

    def __init__(self, seed: Ranked) -> None:
        self._negations = _negations(seed)
        self._negated = _negated(seed.task.corpus, self._negations)
        self._drift = Drift(seed, self._negated)

    def candidates(self, run: Ranked, deos: list[str]) -> pd.DataFrame:
        """The candidates that pass, best first."""
        negated = self._negated
        counts, expected = _counts(run, negated, *self.contexts(run, deos))
        table = negated.candidates.copy()
        gain = np.log((1 + counts) / (1 + expected)).sum(axis=1)
        table.insert(1, "score", gain / np.sqrt(SMOOTHING + expected.clip(max=0.5).sum(axis=1)))
        table.insert(2, "in_contexts", counts.sum(axis=1))

        forms, is_deo = run.task.corpus.forms, np.zeros(len(run.task.corpus.forms), bool)
        is_deo[
            forms.of[
                run.found.vocabulary.flags([*run.ranking["word"][:KEPT_AS_DEOS], *self._negations])[
                    run.found.vocabulary.of
                ]
            ]
        ] = True
        passes = table["score"] >= MIN_BREADTH + RISE * np.log(len(run.task.npis))
        table = table[passes & ~is_deo[negated.ngrams.parts[table.index]].any(axis=1)]
        listed = [run.task.corpus.language.fold(npi) for npi in run.task.npis]
        table = table.loc[[not scopes.overlaps(npi, listed) for npi in table["npi"]]]
        table = table.sort_values(["score", "npi"], ascending=[False, True]).head(TRIED)
        table["drift"] = self._drift.of(table["npi"])
        return table[table["drift"] <= MAX_DRIFT * table["score"]]

    def contexts(self, run: Ranked, deos: list[str]) -> tuple[Spans, np.ndarray]:
        """For each token that follows a licenser, but no negation or NPI: that licenser's span, and its own position.

        The licensers are the DEOs, and the grouped words, such as *if*, that score as highly.
        """
        grouped, npis = run.groups, run.found.npi_starts
        strong = (grouped["score"] >= run.ranking["score"][: len(deos)].min()) & (grouped["group"] != groups.NPIS)
        licensers = {*deos, *grouped["word"][strong]}.difference(self._negations)
        starts, stops = phrases.spans_of(run.task.corpus, run.found.vocabulary, run.found.vocabulary.flags(licensers))
        which = run.found.vocabulary.of[run.task.corpus.column_at("tokens", starts)]
        sampled = (
            pd.Series(which).groupby(which).cumcount().to_numpy() % (run.found.vocabulary.counts[which] // SAMPLE + 1)
            == 0
        )
        starts, stops = starts[sampled], stops[sampled]
        rows, positions = scopes.after(run.task.corpus, (starts, stops))
        left, right = np.minimum(starts[rows], positions + 1), np.maximum(starts[rows], positions + 1)
        kept = (np.searchsorted(npis, left) == np.searchsorted(npis, right)) & ~self._negated.holds(positions)
        return (starts[rows[kept]], stops[rows[kept]]), positions[kept]


def _negations(seed: Ranked) -> tuple[str, ...]:
    """The well-known DEOs. Where there are none, those of the seeds' best words that took most credit stand in."""
    listed = tuple(map(seed.task.corpus.language.fold, seed.task.well_known))
    return listed or tuple(seed.ranking.head(BAR).nlargest(STAND_INS, "credit")["word"])


def _counts(run: Ranked, negated: Negated, licensers: Spans, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """c and e, as candidates × licensers."""
    ids, cues = negated.ngrams.at(positions)
    numbers, distinct = pd.factorize(run.found.vocabulary.of[run.task.corpus.column_at("tokens", licensers[0])])

    def per_licenser(rows: np.ndarray, counted: np.ndarray, height: int) -> np.ndarray:
        cells = (rows * len(distinct) + numbers)[counted]
        return np.bincount(cells, minlength=height * len(distinct)).reshape(height, len(distinct))

    rows = negated.rows.take(ids)
    places = per_licenser(cues, ids[0] != EDGE, CUES + 1)
    return per_licenser(rows, rows >= 0, len(negated.candidates)), negated.chances @ places


class Drift:
    """A word is taken to win each context that it stands in, by its nearness, unless a negation is there."""

    def __init__(self, seed: Ranked, negated: Negated) -> None:
        self._corpus, self._unit_of, self._negated = seed.task.corpus, seed.found.vocabulary.of, negated
        exposure, top = (
            seed.found.vocabulary.counts + rate.shrinkage(seed.task.corpus.words),
            seed.ranking.head(TRUSTED),
        )
        rates = top["credit"] / exposure[[seed.found.vocabulary.id(word) for word in top["word"]]]
        is_harmless = seed.found.vocabulary.flags([*top["word"], *seed.groups["word"]]) | ~seed.found.vocabulary.is_word
        self._worth = ~is_harmless / exposure / (rates.nlargest(BAR).min() or np.nan)
        self._known: dict[str, float] = {}

    def of(self, npis: pd.Series) -> np.ndarray:
        """The drift of some candidates, which are indexed by n-gram. It is the same in every round."""
        if len(new := npis[~npis.isin(self._known)]):
            self._known.update(zip(new, self._measure(new), strict=True))
        return np.array([self._known[npi] for npi in npis])

    def _measure(self, npis: pd.Series) -> np.ndarray:
        corpus, ngrams = self._corpus, self._negated.ngrams
        starts = corpus.find_phrases(npis)[0]
        starts = starts[~self._negated.holds(starts)]
        found = npis.index.get_indexer(pd.Index(ngrams.at(starts)[0].ravel())).reshape(LONGEST, -1)
        further, at = np.nonzero(found >= 0)
        which, starts, stops = found[further, at], starts[at], starts[at] + 1 + further
        rows, positions = scopes.before(corpus, (starts, stops))
        nearness = np.exp(-np.maximum(starts[rows] - positions - 1, positions - stops[rows]) / rate.DECAY)
        units = self._unit_of[corpus.column_at("tokens", positions)]
        gains = sparse.csr_array((nearness, (which[rows], units)), (len(npis), len(self._worth)))
        gains.data = (gains.data - CHANCE).clip(0) * self._worth[gains.indices]
        return gains.max(axis=1).toarray()
