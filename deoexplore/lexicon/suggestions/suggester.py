"""Which of a corpus's unjudged words are likeliest to be DEOs, and why.

The ranking gives each word a prior probability m. Kernel ridge regression, over the features that lexical types are
learned from and the ranker's scores, learns how the labels y depart from it: p = m + k (K + noise·I)⁻¹ (y − m).
Some unjudged words from all down the ranking join the labels as weak examples with y = m. Without them, a list of
nearly all DEOs would teach that every verb is one.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from deoexplore.knowledge.catalogue import Resources
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import DEO, DISPUTED
from deoexplore.lexicon.features.similarity import Space, scale_vectors
from deoexplore.lexicon.features.spaces import at_hand
from deoexplore.lexicon.learners import mean_similarity, regularised_inverse
from deoexplore.lexicon.suggestions.describing import describe
from deoexplore.lexicon.suggestions.prospects import prospects
from deoexplore.progress import Progress, silent
from deoexplore.ranking.run import Run
from deoexplore.study.queues import standing

LIKENESSES = {
    "close in meaning to": {"relatives": 3.0, "definitions": 2.0, "meaning": 2.0},
    "related in form to": {"family": 2.0},
    "spelled like": {"ngrams": 1.0, "affixes": 1.0},
    "used like": {"words": 1.0, "company": 1.0, "tagger": 0.5, "frames": 0.5},
}
"""The weight of each space, under the words for it in a reason."""
WEIGHTS = {name: weight for group in LIKENESSES.values() for name, weight in group.items()}
WEIGHTS |= {"kinds": 1.0, "catvar": 1.0, "rank": 0.3, "lift": 0.2, "count": 0.5}

NOISE = 0.2
BACKGROUND, BACKGROUND_NOISE = 200, 1.0
MOST_LABELS = 1500
"""With more, a sample is learned from."""
_LEAST_GAIN, _LEAST_SIMILARITY = 0.02, 0.2


class Suggester:
    """The words of one run, described once and then scored for any labels."""

    def __init__(self, run: Run, resources: Resources) -> None:
        self.run, self.resources, self.words = run, resources, prospects(run)
        self._prior = _prior(self.words["place"].to_numpy())
        self._wanted = self.words[self.words["wanted"]].sort_values("place").index.to_numpy()
        self._spaces: dict[str, Space] = {}

    def describe(self, processes: int = 1, progress: Progress = silent) -> None:
        """Do the slow part, if it has not been done. Until there is a label, nothing needs it."""
        if not self._spaces:
            names = [name for name in WEIGHTS if name in at_hand(self.run.corpus, self.resources)]
            described = describe(self.words, names, self.run.corpus, self.resources, processes, progress)
            self._spaces = described | _score_spaces(self.words)

    def table(
        self, gold: Gold, top: int | None = None, processes: int = 1, progress: Progress = silent
    ) -> pd.DataFrame:
        """The unjudged words, likeliest first: `word`, `probability`, `rank` in the run (if any) and `reason`."""
        labels = self._labels(gold)
        examples = self._examples(labels)
        is_judged, is_deo = labels[examples] != "", labels[examples] == DEO
        scores, gains = self._prior, {}
        if len(examples):
            self.describe(processes, progress)
            similar = mean_similarity(self._weighted(WEIGHTS), examples, examples)
            inverse = regularised_inverse(similar, np.where(is_judged, NOISE, BACKGROUND_NOISE))
            weights = inverse @ ((is_deo - self._prior[examples]) * is_judged)
            total = sum(WEIGHTS[name] for name in self._spaces)
            gains = {
                name: space.sums(examples, weights * WEIGHTS[name] / total) for name, space in self._spaces.items()
            }
            scores = self._prior + sum(gains.values())
            # A background word is scored as if it had been left out.
            scores[examples] = self._prior[examples] - weights / inverse.diagonal()
        order = self._wanted[labels[self._wanted] == ""]
        order = order[np.argsort(-scores[order], kind="stable")][:top]
        table = self.words.iloc[order].reset_index(drop=True)
        table["probability"] = scores[order].clip(0.001, 0.999)
        likenesses = self._likenesses(order, examples[is_deo], gains)
        evidence = (table[column].fillna(0).tolist() for column in ("rank", "contexts", "count"))
        table["reason"] = pd.array([*map(_reason, *evidence, likenesses)], "str")
        return table[["word", "probability", "rank", "reason"]]

    def _weighted(self, weights: dict[str, float]) -> list[tuple[Space, float]]:
        return [(self._spaces[name], weight) for name, weight in weights.items() if name in self._spaces]

    def _labels(self, gold: Gold) -> np.ndarray:
        """Each word's label. Only the few words that can have one are looked up."""
        words, lemmas = self.words["word"], self.words["lemma"]
        labels = np.full(len(self.words), "", "U8")
        known = list(gold.labels)
        likely = (words.isin(known) | lemmas.isin(known) | words.str.contains(" ", regex=False)).to_numpy()
        labels[likely] = [*map(gold.label, words[likely].tolist(), lemmas[likely].tolist())]
        return labels

    def _examples(self, labels: np.ndarray) -> np.ndarray:
        """The judged words to learn from and, if there are any, the background."""
        labels = labels[self._wanted]
        judged = np.flatnonzero((labels != "") & (labels != DISPUTED))
        if not len(judged):
            return judged
        draws = np.random.default_rng(0).random(len(labels))
        background = np.unique(np.geomspace(30, len(labels), BACKGROUND).astype(int))
        background = background[(background >= 30) & (background < len(labels))]
        sample = judged[np.argsort(draws[judged])[:MOST_LABELS]]
        return self._wanted[np.append(sample, background[labels[background] == ""])]

    def _likenesses(self, rows: np.ndarray, deos: np.ndarray, gains: dict[str, np.ndarray]) -> Sequence[list[str]]:
        """The two respects in which the labels raised each word most, each with the DEO that it is most like."""
        if not len(deos):
            return [[]] * len(rows)
        names = self.words["word"].iloc[deos].to_numpy()
        raised, phrases = [], []  # For each respect, an item for each word.
        for wording, group in LIKENESSES.items():
            if spaces := self._weighted(group):
                similar = mean_similarity(spaces, rows, deos)
                gain = sum(gains[name][rows] for name in group if name in gains)
                is_like_a_deo = similar.max(axis=1) > _LEAST_SIMILARITY
                raised.append(gain * is_like_a_deo)
                phrases.append(f"{wording} the DEO “" + names[similar.argmax(axis=1)] + "”")
        best_two = np.argsort(-np.array(raised), axis=0)[:2].T.tolist()
        return [
            [phrases[respect][row] for respect in respects if raised[respect][row] > _LEAST_GAIN]
            for row, respects in enumerate(best_two)
        ]


def _prior(places: np.ndarray) -> np.ndarray:
    """How likely a word is to be a DEO by its place alone: about a half at the top, and half of that at place 200."""
    return 0.02 + 0.5 * 200 / (200 + places)


def _reason(rank: int, contexts: int, count: int, likenesses: list[str]) -> str:
    return " · ".join([standing(rank, contexts, count), *likenesses])


def _score_spaces(words: pd.DataFrame) -> dict[str, Space]:
    """How alike the words are to the ranker. Each score is compared on a log scale, within a width of its own."""
    scales = {"rank": (words["place"] + 10, 1.0), "lift": (words["lift"], 0.7), "count": (words["count"] + 1, 1.4)}
    return {name: Space(scale_vectors(np.log(values.to_numpy()), width)) for name, (values, width) in scales.items()}
