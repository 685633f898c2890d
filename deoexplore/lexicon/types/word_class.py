"""The words of one class and their types. Each class is learned by itself, as the class of a new word is given."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.catalogue import Resources
from deoexplore.lexicon import learners
from deoexplore.lexicon.features.spaces import Features, at_hand
from deoexplore.lexicon.types.entries import standard_class

SOURCES = ("majority", "ngrams", "catvar", "words", "tagger", "chunker", "dependency", "wordnet", "combined")

WEIGHTS = dict.fromkeys(["ngrams", "affixes", "catvar", "kinds", "relatives", "definitions"], 1.0)
WEIGHTS |= dict.fromkeys(["words", "tagger", "chunker", "dependency", "frames"], 0.6)
THRESHOLD = 0.35
"""The combined model gives a word its likeliest type, and every other that is at least this likely."""


class WordClass:
    """The entries of a class, and the fold of each lemma to be learned from or predicted."""

    def __init__(
        self, entries: pd.DataFrame, folds: Mapping[str, int], corpus: Corpus | None, resources: Resources
    ) -> None:
        self.name = str(entries["word_class"].iloc[0])
        self.lemmas = pd.Index(sorted(folds))
        self.folds = np.array([folds[lemma] for lemma in self.lemmas])
        columns, self.type_names = pd.factorize(entries["type"], sort=True)
        self.types = np.zeros((len(self.lemmas), len(self.type_names)), bool)
        self.types[self.lemmas.get_indexer(pd.Index(entries["key"])), columns] = True
        self.features = Features([(lemma, standard_class(self.name)) for lemma in self.lemmas], corpus, resources)

    def classify(self, source: str) -> tuple[np.ndarray, np.ndarray]:
        """Which types a source gives each word, from the other folds, and their scores.

        A type needs a majority of the votes. A word that gets none backs off to the class's commonest type.
        """
        default = fallback = learners.class_default(self.types, self.folds)
        if source == "majority":
            scores = np.zeros_like(default)
        elif source == "wordnet":
            scores = learners.neighbour_vote(*self.features.sense_neighbours(), self.types, self.folds)
        elif source == "combined":
            usable = at_hand(self.features.corpus, self.features.resources)
            spaces = [(self.features[name], weight) for name, weight in WEIGHTS.items() if name in usable]
            scores = learners.ridge(learners.combined_kernel(spaces), self.types, self.folds)
            scores = fallback = scores.clip(1e-6, 1) * (default > 0)
        else:
            scores = learners.nearest_neighbours(self.features[source], self.types, self.folds)
        chosen = scores > (THRESHOLD if source == "combined" else 0.5)
        undecided = np.flatnonzero(~chosen.any(axis=1) & default.any(axis=1))
        chosen[undecided, fallback[undecided].argmax(axis=1)] = True
        scores[undecided] = fallback[undecided]
        return chosen, scores

    def entries(self, source: str) -> pd.DataFrame:
        """`key`, `word_class`, `type`, `score` and whether it was already `known`, likeliest first."""
        chosen, scores = self.classify(source)
        is_new = (self.folds == learners.NEW)[:, None]
        rows, columns = np.nonzero(np.where(is_new, chosen, self.types))
        table = pd.DataFrame({"key": self.lemmas[rows], "word_class": self.name, "type": self.type_names[columns]})
        table["score"] = np.where(is_new, scores, 1)[rows, columns]
        table["known"] = ~is_new[rows, 0]
        return table.sort_values("score", ascending=False, kind="stable")

    def tally(self, source: str) -> dict[str, int]:
        """How many entries were predicted, right and gold; and the first two weighted by corpus frequency."""
        chosen, _ = self.classify(source)
        predicted, right = chosen.sum(axis=1), (chosen & self.types).sum(axis=1)
        counts = np.zeros_like(right) if self.features.corpus is None else self.features.usage.counts
        return {
            "predicted": predicted.sum(),
            "right": right.sum(),
            "gold": self.types.sum(),
            "predicted_tokens": predicted @ counts,
            "right_tokens": right @ counts,
        }
