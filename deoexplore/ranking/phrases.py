"""Phrases as candidates, such as *rule out* and *too … to*. `rate.phrase_choice` decides which there are."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.ranking.contexts import Contexts

AnyContexts = TypeVar("AnyContexts", bound=Contexts)


@dataclass(frozen=True, eq=False)
class Phrases:
    """Their names; then for each occurrence, the positions of its two words and the number of its phrase."""

    names: np.ndarray
    heads: np.ndarray
    tails: np.ndarray
    numbers: np.ndarray


@dataclass(frozen=True, eq=False)
class PhraseUnits(Units):
    """Units, and after them phrases. A token in a phrase no longer counts for its own unit."""

    heads: np.ndarray
    """The position of the first word of each occurrence, in order."""
    tails: np.ndarray
    phrases: np.ndarray
    """The unit of each occurrence."""
    parts: np.ndarray
    """The units that those first and second words had."""

    @cached_property
    def counts(self) -> np.ndarray:
        gained, lost = (np.bincount(units, minlength=len(self)) for units in (self.phrases, self.parts))
        return super().counts + gained - lost

    def stops(self, starts: np.ndarray) -> np.ndarray:
        """Where the word or phrase that starts at each position stops."""
        stops, is_head = starts + 1, np.isin(starts, self.heads)
        stops[is_head] = self.tails[np.searchsorted(self.heads, starts[is_head])] + 1
        return stops


def spans_of(corpus: Corpus, units: Units, wanted: np.ndarray) -> Spans:
    """Where the flagged units occur, in order. A word does not count where it is part of a phrase."""
    starts = corpus.find(wanted[units.of])
    if not isinstance(units, PhraseUnits):
        return starts, starts + 1
    alone = starts[~np.isin(starts, np.append(units.heads, units.tails))]
    starts = np.sort(np.append(alone, units.heads[wanted[units.phrases]]))
    return starts, units.stops(starts)


def with_phrases(corpus: Corpus, contexts: AnyContexts, found: Phrases) -> AnyContexts:
    """The same contexts, with each phrase as one unit that stands where its first word does."""
    old, heads, tails = contexts.vocabulary, found.heads, found.tails
    parts = old.of[corpus.column_at("tokens", np.append(heads, tails))]
    words = np.append(old.words, found.names)
    units = PhraseUnits(words, old.of, old.token_counts, heads, tails, len(old) + found.numbers, parts)
    entries = np.where(np.isin(contexts.positions, tails), EDGE, contexts.units)
    is_head = np.isin(contexts.positions, heads)
    entries[is_head] = units.phrases[np.searchsorted(heads, contexts.positions[is_head])]
    return replace(contexts, units=entries, vocabulary=units)
