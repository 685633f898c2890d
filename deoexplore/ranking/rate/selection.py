"""Embedded questions. In *I doubt whether anyone came* the credit is due to *doubt*, which selects *whether*."""

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE

MIN_COUNT = 2
MIN_LIFT = 5
"""A word selects questions if a complementiser follows it so many times as often as by chance."""


def _selectors(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """For each token id, whether its lemma selects embedded questions, given the `positions` of a complementiser.

    That is the clearest one. *Whether* shows selection, while *if* mostly opens a condition.
    """
    lemmas = corpus.lemmas
    preceding = lemmas.of[corpus.window(positions, 1, 0)[:, 0]]
    seen = np.bincount(preceding[preceding != EDGE], minlength=len(lemmas))
    expected = lemmas.counts * len(positions) / max(corpus.words, 1)
    selects = (seen >= MIN_COUNT) & (seen >= MIN_LIFT * expected) & lemmas.is_word
    return selects[lemmas.of]


def is_selector(
    corpus: Corpus, rows: np.ndarray, positions: np.ndarray, tokens: np.ndarray, clearest: np.ndarray
) -> np.ndarray:
    """Whether each entry of some contexts selects questions, and has a complementiser next to it in its context."""
    forms = corpus.forms
    is_complementiser = forms.flags(map(corpus.language.fold, corpus.language.rate.complementisers))[forms.of]
    adjoins_next = (np.diff(positions) == 1) & (np.diff(rows) == 0)
    found = np.zeros(len(positions), bool)
    found[:-1] = adjoins_next & _selectors(corpus, clearest)[tokens[:-1]] & is_complementiser[tokens[1:]]
    return found
