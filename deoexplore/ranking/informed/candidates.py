"""What the informed method scores: each word that is common enough, and each use that is kept apart from its word."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking.informed.evidence import evidence
from deoexplore.ranking.informed.uses import ITERATIONS, Uses
from deoexplore.ranking.rate.scorer import Model
from deoexplore.ranking.task import Task

RARE_WORD_CREDIT = 1.5
"""A rare word counts as attested with so much credit, which is more than one context usually gives."""
FEWEST = 3000
"""At least so many words are scored, however rare. The words that a small corpus has often are too few to lead."""
NAME_SHARE = 0.8
"""A word is taken for a name if more than this share of its tokens have a capital."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each array has a value for each candidate. Words come first, commonest first, and then uses."""

    ids: np.ndarray
    """Its unit in the contexts that have the uses."""
    units: np.ndarray
    """Its word's unit."""
    lemmas: np.ndarray
    """The lemma under which its word is looked up."""
    words: np.ndarray
    """A number for that lemma."""
    uses: np.ndarray
    """The name of the use, or an empty string."""
    is_ranked: np.ndarray
    """Whether its word is common enough for the ranking. The others can only lead."""
    is_ordinary: np.ndarray
    """Whether it starts with a letter, and is no name."""
    evidence: np.ndarray
    """Its evidence after the usual number of iterations, or 0 if its word is shown outside the ranking."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def is_use(self) -> np.ndarray:
        return self.uses != ""

    @cached_property
    def texts(self) -> np.ndarray:
        """What an encoder or a dictionary is asked: *rule*, *rule out* or *too to*."""
        particles = np.array([f" {use.split()[-1]}" if use else "" for use in self.uses], object)
        return self.lemmas + particles


def candidates_of(task: Task, vocabulary: Units, rankable: np.ndarray, uses: Uses) -> Candidates:
    """The words that are common enough to be ranked and, in a small corpus, some rarer ones.

    The cut-off in contexts is left for later, so that it filters a ranking and does not change it.
    """
    model = Model(uses.contexts, task.corpus.words, ITERATIONS)
    credit = model.rates(-1) * model.exposure
    word_credit = np.bincount(np.append(np.arange(len(vocabulary)), uses.words), credit)
    is_ranked = vocabulary.counts >= _tokens_needed(task.settings.min_corpus, word_credit)
    is_common = vocabulary.is_word & (is_ranked | _are_commonest(vocabulary))
    words = np.flatnonzero(is_common)
    words = words[np.lexsort((vocabulary.alphabetical[words], -vocabulary.counts[words]))]
    kept_uses = np.flatnonzero(is_common[uses.words])
    units = np.append(words, uses.words[kept_uses])
    ids = np.append(words, len(vocabulary) + kept_uses)
    lemmas = _lemmas(task, vocabulary)[units]
    starts_with_letter = np.array([lemma[:1].isalpha() for lemma in lemmas], bool)
    return Candidates(
        ids=ids,
        units=units,
        lemmas=lemmas,
        words=pd.factorize(lemmas)[0],
        uses=np.array([""] * len(words) + [uses.names[use] for use in kept_uses], object),
        is_ranked=is_ranked[units],
        is_ordinary=starts_with_letter & ~_are_names(task.corpus, vocabulary)[units],
        evidence=evidence(credit, model.base * model.exposure)[ids] * rankable[units],
    )


def _tokens_needed(cut_off: int, credit: np.ndarray) -> np.ndarray:
    """A word that is not attested must be twice as common as the cut-off, unless that lets every word in."""
    return np.where((credit >= RARE_WORD_CREDIT) | (cut_off == 1), cut_off, 2 * cut_off)


def _are_commonest(vocabulary: Units) -> np.ndarray:
    """Whether each unit is as common as one of the `FEWEST` commonest words."""
    counts = vocabulary.counts[vocabulary.is_word & (vocabulary.counts > 0)]
    return vocabulary.counts >= np.sort(counts)[-FEWEST:].min(initial=np.iinfo(counts.dtype).max)


def _lemmas(task: Task, vocabulary: Units) -> np.ndarray:
    """For each unit: itself, unless it is a word form, which takes the lemma of its commonest spelling."""
    corpus, lemmas = task.corpus, vocabulary.words.copy()
    if task.settings.unit == "form" and corpus.has_lemmas:
        tokens = np.argsort(corpus.token_counts, kind="stable")
        lemmas[vocabulary.of[tokens]] = corpus.lemmas.words[corpus.lemmas.of[tokens]]
    return lemmas


def _are_names(corpus: Corpus, vocabulary: Units) -> np.ndarray:
    """Capitals tell nothing in a language that gives them to all nouns, or in a text that has little else."""
    has_capital = pc.match_substring_regex(corpus.vocabulary.spaced, r"^ ?\p{Lu}").to_numpy(zero_copy_only=False)
    with_capital = np.bincount(vocabulary.of, corpus.token_counts * has_capital, len(vocabulary))
    if corpus.language.capitalised_nouns or with_capital.sum() > corpus.words / 2:
        return np.zeros(len(vocabulary), bool)
    return with_capital > NAME_SHARE * vocabulary.counts
