"""Knowledge for any language but English: the published English DEOs, carried across by a multilingual encoder."""

import csv

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.progress import Progress
from deoexplore.ranking import frames
from deoexplore.ranking.informed.candidates import Candidates
from deoexplore.ranking.informed.closeness import Leaders, Space, standardised, whitened, with_zeros
from deoexplore.ranking.informed.complements import share_before
from deoexplore.ranking.task import Task

CLOSE_TO_ENGLISH = 1.0
CLOSE_TO_ONE = 0.5
"""A translation is very close to one English DEO, where a word that is merely negative is a little close to many."""
TAKES_PARTICLE = 5.0
"""The weight of the root of the share of a word's tokens that precede a particle, as in *incapaz de*."""
NOT_IN_DICTIONARY = -2.0
"""The encoder can only guess at an old spelling or a name."""
CLOSE_TO_LEADERS = 0.7
MOST_ENCODED = 30_000
"""Only so many of the commonest words are encoded."""


def published_deos() -> list[str]:
    """The English DEOs that the papers print. They come from the file that is shipped, never from a user's labels."""
    with (ANNOTATIONS / "judgements" / "en.csv").open(encoding="utf-8", newline="") as file:
        return sorted({row["word"] for row in csv.DictReader(file) if row["label"] == "deo"})


class BorrowedKnowledge:
    """A word gains by being close to the English DEOs, and to the leaders of its own language."""

    trust_in_usage = 2.0
    """This encoder guesses at rare words from their spelling, so their usage must bear it out."""

    def __init__(self, task: Task, vocabulary: Units, candidates: Candidates, progress: Progress) -> None:
        english = published_deos()
        is_common = np.arange(len(candidates)) < MOST_ENCODED
        is_encoded = candidates.is_ordinary & (is_common | candidates.is_use)
        texts = [*english, *candidates.texts[is_encoded]]
        vectors = whitened(task.knowledge.sources.vectors("multilingual").of(texts, progress))
        deos = vectors[: len(english)]
        own, places = with_zeros(vectors[len(english) :], is_encoded)

        self._english = np.array(english, object)
        self._to_english = (np.maximum(own @ deos.T, 0) ** 2)[places]
        self._meanings = Space(own, places, candidates.words)
        self.prior = (
            CLOSE_TO_ENGLISH * standardised(np.sqrt(self._to_english.sum(axis=1)), ceiling=8)
            + CLOSE_TO_ONE * standardised(np.sqrt(self._to_english.max(axis=1)), ceiling=8)
            + TAKES_PARTICLE * np.sqrt(_share_before_particles(task.corpus, vocabulary)[candidates.units])
            + NOT_IN_DICTIONARY * _are_unknown(task.corpus, candidates.lemmas)
        )
        self.leadership = np.zeros(len(candidates))

    def support(self, leaders: Leaders) -> np.ndarray:
        return CLOSE_TO_LEADERS * self._meanings.closeness(leaders)

    def for_word_class(self, evidence: np.ndarray, known: np.ndarray) -> np.ndarray:
        return np.zeros_like(known)

    def neighbours(self, leaders: Leaders) -> tuple[np.ndarray, np.ndarray]:
        """The English DEOs explain a gain best, and serve as a gloss."""
        return self._english, self._to_english


def _share_before_particles(corpus: Corpus, vocabulary: Units) -> np.ndarray:
    particles = corpus.forms.words[frames.particles(corpus, corpus.forms)]
    return share_before(corpus, vocabulary, tuple(particles))


def _are_unknown(corpus: Corpus, lemmas: np.ndarray) -> np.ndarray:
    """Whether the lemmatiser's dictionary lacks each word. Without a lemmatiser, none is held to be unknown."""
    if not corpus.language.has_lemmatiser:
        return np.zeros(len(lemmas), bool)
    return np.array([corpus.language.dictionary_lemma(lemma) is None for lemma in lemmas], bool)
