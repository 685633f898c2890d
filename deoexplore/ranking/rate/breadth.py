"""How `rate` learns NPIs. An NPI is drawn to all licensers alike, where a collocate is drawn to one or two.

A candidate x, of one to three words, must pass three tests. The second is its score.

    lift(x) = its count after negations / (the count expected there + SMOOTHING)
    breadth(x) = Σ_d log((1 + c(x, d)) / (1 + e(x, d))) / √(SMOOTHING + Σ_d min(e(x, d), ½))
    drift(x) = the highest rate that it could give a word outside the seeds' top TRUSTED, over the seeds' BAR-th rate

c is its count after the licenser d, where neither a negation nor an NPI explains it. e is the count expected given the
token before each place, so that a verb gains nothing from following the *to* of *refuse to* and *unable to*.

Both tests pass more as counts grow, so in a corpus of over STANDARD_WORDS the counts are scaled down to that size.

A DEO is often drawn to negation too (*never fail*, *cannot deny*), so no word that licenses NPIs itself is learned.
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
from deoexplore.ranking.rate.cued_ngrams import CUES, LONGEST, CuedNgrams
from deoexplore.ranking.rate.exposure import exposure_of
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
KEPT_AS_DEOS = 300
"""So many of the best candidate DEOs are never learned as NPIs, which would take them out of the ranking."""
DEO_CREDIT = 2.0
DEO_LIFT = 2.0
"""Nor is a word with that much credit, if it licenses NPIs so many times as often as the average word."""
TRIED = 60
"""How many of its best candidates a round tests for drift."""
SAMPLE = 3000
"""At most this many occurrences of each licenser are looked at, evenly spaced."""
STAND_INS = 3
BUDGET = 2_000_000
"""Candidates are drawn from at most this many of the tokens after negations, evenly spaced, and counted in all."""
BATCH = 100_000
STANDARD_WORDS = 10_000_000


class Negated:
    """What follows negations, which no round changes: the `positions`, and the n-grams with enough lift."""

    def __init__(self, corpus: Corpus, negations: tuple[str, ...]) -> None:
        self.positions = _after_negations(corpus, negations)
        smoothing = SMOOTHING / _scale(corpus)
        step, least = len(self.positions) // BUDGET + 1, ceil(MIN_LIFT * SMOOTHING)
        self.ngrams = ngrams = CuedNgrams(corpus, self.positions[::step], least)
        inside, forms = ngrams.tally(self.positions), len(corpus.forms)
        counts, totals = inside.sum(axis=1), ngrams.counts.sum(axis=1)
        share_negated = counts[:forms].sum() / max(corpus.words, 1)
        lift = counts / (totals * share_negated + smoothing)
        is_word = ngrams.parts[:, 1] == EDGE
        beats_its_words = lift >= PHRASE_GAIN * lift[ngrams.parts].max(axis=1)
        ids = np.flatnonzero((lift >= MIN_LIFT) & (is_word | beats_its_words) & (counts >= least * step))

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


def _after_negations(corpus: Corpus, negations: tuple[str, ...]) -> np.ndarray:
    """The positions that a negation reaches, in order."""
    spans = np.array(corpus.find_phrases(negations))
    batches = np.array_split(spans, spans.shape[1] // BATCH + 1, axis=1)
    positions = np.concatenate([scopes.after(corpus, (starts, stops))[1] for starts, stops in batches])
    positions.sort(kind="stable")
    return positions[np.diff(positions, prepend=-1) > 0]


class BreadthLearner:
    """What all rounds share. `seed` is the run from the seed NPIs alone."""

    def __init__(self, seed: Ranked) -> None:
        self._corpus = seed.task.corpus
        self._negations = _negations(seed)
        self._negated = _negated(self._corpus, self._negations)
        self._drift = Drift(seed, self._negated)

    def candidates(self, run: Ranked, deos: list[str]) -> pd.DataFrame:
        """The candidates that pass, best first."""
        negated, npis = self._negated, run.task.npis
        counts, expected, scales = _counts(run, negated, *self.contexts(run, deos))
        expected *= scales
        gain = np.log((1 + counts * scales) / (1 + expected)).sum(axis=1)
        noise = np.sqrt(SMOOTHING + expected.clip(max=0.5).sum(axis=1))
        table = negated.candidates.copy()
        table.insert(1, "score", gain / noise)
        table.insert(2, "in_contexts", counts.sum(axis=1))

        is_broad = table["score"] >= MIN_BREADTH + RISE * np.log(max(len(npis), 1))
        holds_deo = self._is_deo(run)[negated.ngrams.parts[table.index]].any(axis=1)
        table = table[is_broad & ~holds_deo]
        listed = [self._corpus.language.fold(npi) for npi in npis]
        table = table.loc[[not scopes.overlaps(npi, listed) for npi in table["npi"]]]
        table = table.sort_values(["score", "npi"], ascending=[False, True]).head(TRIED)
        table["drift"] = self._drift.of(table["npi"])
        return table[table["drift"] <= MAX_DRIFT * table["score"]]

    def _is_deo(self, run: Ranked) -> np.ndarray:
        """Whether each form is a negation, or belongs to a word that may well be a DEO."""
        corpus, units, ranking = self._corpus, run.found.vocabulary, run.ranking
        exposure = exposure_of(corpus, run.task.well_known).counts(units)
        average = len(run.found.starts) / max(corpus.words, 1)
        by_chance = average * exposure[units.ids(ranking["word"].tolist())]
        licenses = ranking["credit"] >= np.maximum(DEO_CREDIT, DEO_LIFT * by_chance)
        deos = ranking["word"][licenses | (ranking["rank"] <= KEPT_AS_DEOS)]
        is_deo = np.zeros(len(corpus.forms), bool)
        is_deo[corpus.forms.of[units.flags([*deos, *self._negations])[units.of]]] = True
        return is_deo

    def contexts(self, run: Ranked, deos: list[str]) -> tuple[Spans, np.ndarray]:
        """For each token that follows a licenser, but no negation or NPI: that licenser's span, and its own position.

        The licensers are the DEOs, and the grouped words, such as *if*, that score as highly.
        """
        corpus, units, grouped = self._corpus, run.found.vocabulary, run.groups
        least_score = run.ranking["score"][: len(deos)].min()
        is_strong = (grouped["score"] >= least_score) & (grouped["group"] != groups.NPIS)
        licensers = {*deos, *grouped["word"][is_strong]}.difference(self._negations)
        starts, stops = phrases.spans_of(corpus, units, units.flags(licensers))

        which = units.of[corpus.column_at("tokens", starts)]
        place_among_its_own = pd.Series(which).groupby(which).cumcount().to_numpy()
        is_sampled = place_among_its_own % _step(units.counts[which]) == 0
        starts, stops = starts[is_sampled], stops[is_sampled]

        rows, positions = scopes.after(corpus, (starts, stops))
        left, right = np.minimum(starts[rows], positions + 1), np.maximum(starts[rows], positions + 1)
        npis = run.found.npi_starts
        has_npi_between = np.searchsorted(npis, left) != np.searchsorted(npis, right)
        kept = ~has_npi_between & ~self._negated.holds(positions)
        return (starts[rows[kept]], stops[rows[kept]]), positions[kept]


def _negations(seed: Ranked) -> tuple[str, ...]:
    """The well-known DEOs. Where there are none, those of the seeds' best words that took most credit stand in."""
    listed = tuple(map(seed.task.corpus.language.fold, seed.task.well_known))
    return listed or tuple(seed.ranking.head(BAR).nlargest(STAND_INS, "credit")["word"])


def _counts(run: Ranked, negated: Negated, licensers: Spans, positions: np.ndarray) -> tuple[np.ndarray, ...]:
    """c and e, as candidates × licensers, and the factor that brings each licenser's sample to the standard size."""
    ids, cues = negated.ngrams.at(positions), negated.ngrams.cues_at(positions)
    numbers, distinct = pd.factorize(run.found.vocabulary.of[run.task.corpus.column_at("tokens", licensers[0])])

    def per_licenser(rows: np.ndarray, counted: np.ndarray, height: int) -> np.ndarray:
        cells = (rows * len(distinct) + numbers)[counted]
        return np.bincount(cells, minlength=height * len(distinct)).reshape(height, len(distinct))

    rows = negated.rows.take(ids)
    places = per_licenser(cues, ids[0] != EDGE, CUES + 1)
    scales = np.minimum(_scale(run.task.corpus) * _step(run.found.vocabulary.counts[distinct]), 1)
    return per_licenser(rows, rows >= 0, len(negated.candidates)), negated.chances @ places, scales


def _scale(corpus: Corpus) -> float:
    return min(STANDARD_WORDS / max(corpus.words, 1), 1)


def _step(counts: np.ndarray) -> np.ndarray:
    """One in so many occurrences of each licenser is read."""
    return counts // SAMPLE + 1


class Drift:
    """How far up a candidate would push a word that is no DEO, if it were an NPI.

    A word is taken to win each context that it stands in, by its nearness, unless a negation is there.
    """

    def __init__(self, seed: Ranked, negated: Negated) -> None:
        corpus, units, top = seed.task.corpus, seed.found.vocabulary, seed.ranking.head(TRUSTED)
        self._corpus, self._unit_of, self._negated = corpus, units.of, negated
        exposure = units.counts + rate.shrinkage(corpus.words)
        rates = top["credit"] / exposure[[units.id(word) for word in top["word"]]]
        bar = rates.nlargest(BAR).min() or np.nan
        is_watched = units.is_word & ~units.flags([*top["word"], *seed.groups["word"]])
        self._worth = is_watched / exposure / bar
        """What one more context would add to each unit's rate, as a share of the bar."""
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
        found = npis.index.get_indexer(pd.Index(ngrams.at(starts).ravel())).reshape(LONGEST, -1)
        further, at = np.nonzero(found >= 0)
        which, starts, stops = found[further, at], starts[at], starts[at] + 1 + further
        rows, positions = scopes.before(corpus, (starts, stops))
        nearness = np.exp(-np.maximum(starts[rows] - positions - 1, positions - stops[rows]) / rate.DECAY)
        units = self._unit_of[corpus.column_at("tokens", positions)]
        gains = sparse.csr_array((nearness, (which[rows], units)), (len(npis), len(self._worth)))
        gains.data = (gains.data - CHANCE).clip(0) * self._worth[gains.indices]
        return gains.max(axis=1).toarray()
