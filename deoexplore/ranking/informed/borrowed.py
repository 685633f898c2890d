"""Knowledge for any language but English: the published English DEOs, carried across by a multilingual encoder."""

import csv

import numpy as np

from deoexplore.io.paths import ANNOTATIONS
from deoexplore.knowledge.catalogue import Resources
from deoexplore.progress import Progress
from deoexplore.ranking.informed.candidates import Candidates
from deoexplore.ranking.informed.closeness import Leaders, Space, standardised, whitened, with_zeros

CLOSE_TO_ENGLISH = 1.3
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

    def __init__(self, candidates: Candidates, resources: Resources, progress: Progress) -> None:
        english = published_deos()
        is_common = np.arange(len(candidates)) < MOST_ENCODED
        is_encoded = candidates.is_ordinary & (is_common | candidates.is_use)
        texts = [*english, *candidates.texts[is_encoded]]
        vectors = whitened(resources.vectors("multilingual").of(texts, progress))
        deos = vectors[: len(english)]
        own, places = with_zeros(vectors[len(english) :], is_encoded)

        self._english = np.array(english, object)
        self._to_english = (np.maximum(own @ deos.T, 0) ** 2)[places]
        self._meanings = Space(own, places, candidates.words)
        self.prior = CLOSE_TO_ENGLISH * standardised(np.sqrt(self._to_english.sum(axis=1)), ceiling=8)
        self.leadership = np.zeros(len(candidates))

    def support(self, leaders: Leaders) -> np.ndarray:
        return CLOSE_TO_LEADERS * self._meanings.closeness(leaders)

    def for_word_class(self, evidence: np.ndarray, known: np.ndarray) -> np.ndarray:
        return np.zeros_like(known)

    def neighbours(self, leaders: Leaders) -> tuple[np.ndarray, np.ndarray]:
        """The English DEOs explain a gain best, and serve as a gloss."""
        return self._english, self._to_english
