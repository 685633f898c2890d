"""The contexts of `rate`: each polarity use of an NPI, the clause around it, and how much it counts."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.ranking.contexts import LONGEST, Contexts, boundaries, words_in
from deoexplore.ranking.rate import groups
from deoexplore.work.cache import cached

REACH = 20
"""How many tokens a context has at most, on each side."""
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
    """Whether each entry can earn credit: in a context with a well-known DEO, only that can."""


@cached
def extract(corpus: Corpus, npis: tuple[str, ...], well_known: tuple[str, ...], unit: str) -> WeightedContexts:
    """One context for each NPI, less questions, the language's `not_npis`, and those that are empty."""
    forms, grouping = corpus.forms, groups.group(corpus, unit, npis, well_known)
    npi_starts, npi_stops = corpus.find_phrases(npis)
    hits = len(npi_starts)
    before = forms.of[corpus.window(npi_starts, REACH, 0)[:, -2::-1]]
    looks_right = corpus.language.rate.side != "left"
    after = forms.of[corpus.window(npi_stops - 1, 0, REACH if looks_right else 1)[:, 1:]]
    kinds, names = _kinds(corpus, npi_starts, npi_stops)
    starts = npi_starts - _reach(corpus, before) * (corpus.language.rate.side != "right")
    stops = npi_stops + _reach(corpus, after) if looks_right else npi_starts
    rows, positions, tokens = words_in(corpus, starts, stops)
    outside = (positions < npi_starts[rows]) | (positions >= npi_stops[rows] + corpus.language.rate.skip)
    rows, positions, units = rows[outside], positions[outside], grouping.units.of[tokens[outside]]

    is_use = ~_in_question(corpus, npi_stops - 1) & ~_excepted(corpus, names, kinds, before[:, 0], after[:, 0])
    is_known = (grouping.names == groups.WELL_KNOWN)[units] | _in_phrases(corpus, positions, well_known)
    known = np.bincount(rows, is_known, hits) > 0
    weights = np.zeros(hits)
    weights[is_use] = _reliability(known[is_use], kinds[is_use], after[is_use, 0])
    wording = _classes(*before[is_use, :REPEAT].T, kinds[is_use], after[is_use, 0])
    weights[is_use] /= np.bincount(wording)[wording]
    competes = is_known | ~known[rows]

    kept = is_use & (np.bincount(rows, minlength=hits) > 0)
    entry = kept[rows]
    spans = starts[kept], stops[kept], npi_starts[kept], npi_stops[kept]
    entries = (np.cumsum(kept, dtype=np.int32) - 1)[rows[entry]], positions[entry], units[entry]
    return WeightedContexts(*spans, *entries, grouping.units, units[~entry], hits, weights[kept], competes[entry])


def _reliability(known: np.ndarray, kinds: np.ndarray, following: np.ndarray) -> np.ndarray:
    """(p / mean p)^TEMPER, where p is how often this NPI with this next word has a well-known DEO in its context.

    *Any longer* nearly always has one, and *ever since* hardly ever. The share for an NPI and its next word is
    smoothed towards that for the NPI, and that towards the share for all.
    """
    if not known.any():
        return np.ones(len(known))
    share = np.full(len(known), known.mean())
    for classes in (kinds, _classes(kinds, following)):
        share = (np.bincount(classes, known)[classes] + SMOOTHING * share) / (np.bincount(classes)[classes] + SMOOTHING)
    return (share / share.mean()) ** TEMPER


def _classes(*columns: np.ndarray) -> np.ndarray:
    """Number the distinct rows of some columns of ids."""
    classes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        classes = pd.factorize(classes << 32 | column)[0]
    return classes


def _kinds(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which NPI each hit is, and the text of each."""
    width = int((stops - starts).max(initial=1))
    forms = corpus.forms.of[corpus.window(starts, 0, width - 1)] * (np.arange(width) < (stops - starts)[:, None])
    kinds = _classes(*forms.T)
    examples = forms[np.unique(kinds, return_index=True)[1]]
    return kinds, np.array([" ".join(corpus.forms.words[row[row != EDGE]]) for row in examples], object)


def _reach(corpus: Corpus, outwards: np.ndarray) -> np.ndarray:
    """How many of the forms on one side of each NPI come before a boundary."""
    is_boundary = boundaries(corpus, corpus.language.rate.boundaries)
    is_boundary[EDGE] = True
    return np.logical_and.accumulate(~is_boundary[outwards], axis=1).sum(axis=1)


def _in_question(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """Whether a question mark follows in the same sentence."""
    marks = _question_marks(corpus)
    stops = np.minimum(corpus.sentence_bounds(positions)[1], positions + LONGEST)
    return np.searchsorted(marks, positions) < np.searchsorted(marks, stops)


@cached
def _question_marks(corpus: Corpus) -> np.ndarray:
    return corpus.find(corpus.forms.flags(corpus.language.rate.question_marks)[corpus.forms.of])


def _excepted(corpus: Corpus, npis: np.ndarray, kinds: np.ndarray, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Whether each hit matches one of the language's `not_npis`."""

    def match(forms: np.ndarray, pattern: str) -> np.ndarray:
        which, distinct = pd.factorize(forms)
        return groups.matching(corpus.forms.words[distinct], pattern)[which]

    excepted = np.zeros(len(kinds), bool)
    for use in corpus.language.rate.not_npis:
        excepted |= groups.matching(npis, use.npi)[kinds] & match(before, use.before) & match(after, use.after)
    return excepted


def _in_phrases(corpus: Corpus, positions: np.ndarray, listed: tuple[str, ...]) -> np.ndarray:
    """Whether each position is part of a listed item that has several tokens."""
    phrases = [phrase for phrase in listed if len(corpus.language.tokenise(phrase)) > 1]
    if not phrases:
        return np.zeros(len(positions), bool)
    starts, stops = corpus.find_phrases(phrases)
    return np.searchsorted(starts, positions, "right") > np.searchsorted(np.sort(stops), positions, "right")
