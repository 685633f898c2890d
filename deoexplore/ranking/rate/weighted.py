"""The contexts of `rate`: each polarity use of an NPI, the clause around it, and how much it counts."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.licensing.patterns import is_polarity_use, name_npis
from deoexplore.ranking.arrays import distinct_rows
from deoexplore.ranking.contexts import LONGEST, Contexts, boundaries, words_in
from deoexplore.ranking.rate import groups, selection
from deoexplore.ranking.rate.exposure import REACH, exposure_of
from deoexplore.ranking.rate.landmarks import landmarks
from deoexplore.work.cache import cached

SMOOTHING = 10
TEMPER = 0.6
REPEAT = 4
"""Contexts repeat each other if they agree in this many tokens before the NPI, the NPI and the token after."""


@dataclass(frozen=True, eq=False)
class WeightedContexts(Contexts):
    """Contexts with a weight each. Those that hold a well-known DEO are kept."""

    WHY_DISCARDED: ClassVar[str] = "as questions, free choice or other uses that are no NPIs"
    WITH_WELL_KNOWN: ClassVar[str] = "it takes the credit in its contexts, and is not ranked"

    weights: np.ndarray
    competes: np.ndarray
    """Whether each entry can earn credit: only a well-known DEO can if there is one, else only a selector."""
    exposure: np.ndarray
    """How many tokens of each unit, in the whole corpus, stand where they could earn credit."""


@cached
def extract(corpus: Corpus, npis: tuple[str, ...], well_known: tuple[str, ...], unit: str) -> WeightedContexts:
    """One context for each NPI, less questions, free choice, uses that are no NPIs, and those that are empty."""
    # The steps that need no lemmas come first, since another thread may still be finding those.
    rules = corpus.language.rate
    exposure = exposure_of(corpus, well_known)
    npi_starts, npi_stops = corpus.find_phrases(npis)
    hits = len(npi_starts)
    before, after = _neighbours(corpus, (npi_starts, npi_stops))
    starts = npi_starts if rules.side == "right" else npi_starts - _reach(corpus, before)
    stops = npi_starts if rules.side == "left" else npi_stops + _reach(corpus, after)

    rows, positions, tokens = words_in(corpus, starts, stops)
    if rules.side != "left":
        outside_npi = (positions < npi_starts[rows]) | (positions >= npi_stops[rows] + rules.skip)
        rows, positions, tokens = rows[outside_npi], positions[outside_npi], tokens[outside_npi]
    kinds = name_npis(corpus, npi_starts, npi_stops).codes

    grouping = groups.group(corpus, unit, npis, well_known)
    units = grouping.units.of[tokens]
    is_known = (grouping.names == groups.WELL_KNOWN)[units] | _in_phrases(corpus, positions, well_known)
    has_known = np.bincount(rows[is_known], minlength=hits) > 0
    _, question_marks, complementisers = landmarks(corpus, well_known)
    is_selector = selection.is_selector(corpus, rows, positions, tokens, complementisers)
    is_selector &= (grouping.names == "")[units]
    has_selector = np.bincount(rows[is_selector], minlength=hits) > 0
    competes = np.where(has_known[rows], is_known, is_selector | ~has_selector[rows])

    is_use = ~_in_question(corpus, npi_stops - 1, question_marks) & is_polarity_use(corpus, npi_starts, npi_stops)
    weights = np.zeros(hits)
    weights[is_use] = _weights(has_known[is_use], kinds[is_use], before[is_use], after[is_use, 0])

    kept = is_use & (np.bincount(rows, minlength=hits) > 0)
    is_entry = kept[rows]
    renumbered = np.cumsum(kept, dtype=np.int32) - 1
    return WeightedContexts(
        starts=starts[kept],
        stops=stops[kept],
        npi_starts=npi_starts[kept],
        npi_stops=npi_stops[kept],
        rows=renumbered[rows[is_entry]],
        positions=positions[is_entry],
        units=units[is_entry],
        vocabulary=grouping.units,
        discarded=units[~is_entry],
        hits=hits,
        weights=weights[kept],
        competes=competes[is_entry],
        exposure=exposure.counts(grouping.units),
    )


def _neighbours(corpus: Corpus, npis: Spans) -> tuple[np.ndarray, np.ndarray]:
    """The forms before each NPI and those after it, nearest first."""
    starts, stops = npis
    right = 1 if corpus.language.rate.side == "left" else REACH
    before = corpus.window(starts, REACH, 0)[:, -2::-1]
    after = corpus.window(stops - 1, 0, right)[:, 1:]
    return corpus.forms.of[before], corpus.forms.of[after]


def _weights(has_known: np.ndarray, kinds: np.ndarray, before: np.ndarray, following: np.ndarray) -> np.ndarray:
    """Each context's reliability, shared among the contexts that have the same wording."""
    wording = distinct_rows(*before[:, :REPEAT].T, kinds, following)
    return _reliability(has_known, kinds, following) / np.bincount(wording)[wording]


def _reliability(known: np.ndarray, kinds: np.ndarray, following: np.ndarray) -> np.ndarray:
    """(p / mean p)^TEMPER, where p is how often this NPI with this next word has a well-known DEO in its context.

    *Any longer* nearly always has one, and *ever since* hardly ever. The share for an NPI and its next word is
    smoothed towards that for the NPI, and that towards the share for all.
    """
    if not known.any():
        return np.ones(len(known))
    share = np.full(len(known), known.mean())
    for classes in (kinds, distinct_rows(kinds, following)):
        with_known, total = np.bincount(classes, known)[classes], np.bincount(classes)[classes]
        share = (with_known + SMOOTHING * share) / (total + SMOOTHING)
    return (share / share.mean()) ** TEMPER


def _reach(corpus: Corpus, outwards: np.ndarray) -> np.ndarray:
    """How many of the forms on one side of each NPI come before a boundary."""
    is_boundary = boundaries(corpus, corpus.language.rate.boundaries)
    is_boundary[EDGE] = True
    return np.logical_and.accumulate(~is_boundary[outwards], axis=1).sum(axis=1)


def _in_question(corpus: Corpus, positions: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """Whether one of the question `marks` follows in the same sentence."""
    stops = np.minimum(corpus.sentence_bounds(positions)[1], positions + LONGEST)
    return np.searchsorted(marks, positions) < np.searchsorted(marks, stops)


def _in_phrases(corpus: Corpus, positions: np.ndarray, listed: tuple[str, ...]) -> np.ndarray:
    """Whether each position is part of a listed item that has several tokens."""
    phrases = [phrase for phrase in listed if len(corpus.language.tokenise(phrase)) > 1]
    if not phrases:
        return np.zeros(len(positions), bool)
    starts, stops = corpus.find_phrases(phrases)
    return np.searchsorted(starts, positions, "right") > np.searchsorted(np.sort(stops), positions, "right")
