"""What the encoder and WordNet know of English candidates. No list of DEOs is read: the leaders are the corpus's."""

import numpy as np
from scipy import sparse

from deoexplore.corpus.vocabulary import Units
from deoexplore.knowledge.catalogue import Resources
from deoexplore.knowledge.entries import Entries
from deoexplore.progress import Progress
from deoexplore.ranking.informed.candidates import Candidates
from deoexplore.ranking.informed.closeness import Leaders, Space, standardised, weighted_by_rarity, whitened, with_zeros
from deoexplore.ranking.informed.word_classes import WordClasses
from deoexplore.ranking.task import Task

# How much each kind of knowledge adds to a score.
CLOSE_IN_MEANING = 0.5
CENTRAL_IN_MEANING = 0.2
CLOSE_IN_TERMS = 0.3
CLOSE_TO_OPPOSITES = -0.15
LINKED = 2.2
OPPOSED = -3.0
NEGATIVE_IN_MEANING = 0.2
POSITIVE_IN_MEANING = -0.4
NEGATED_FORM = 0.4
DEFINED_BY_NEGATION = 0.4

LESSER_LINK = 0.3
"""A tie by a definition or a shared sense counts so much of being a kind of a leader."""
LEADER_NEGATIVITY = 0.5
"""How much a word's negativity, up to one standard deviation, helps it to become a leader."""
MOST_ENCODED = 4000
FIRST_LEADERS = 150
"""So many of the best attested words show WordNet which others are worth encoding."""


class EnglishKnowledge:
    """A word gains by being negative, and by being close to the leaders but not to their opposites.

    An encoder puts *always* beside *never*, and one such leader would bring in *often* and *usually*. Negativity and
    the opposites guard against that.
    """

    trust_in_usage = 1.4

    def __init__(self, task: Task, vocabulary: Units, candidates: Candidates, progress: Progress) -> None:
        resources = task.knowledge.sources
        entries = _entries(candidates, resources, progress)
        self._classes = WordClasses(task.corpus, vocabulary, candidates, entries)
        self._size = len(candidates)
        self._terms = Space(weighted_by_rarity(entries.matrix("terms")), np.arange(self._size), candidates.words)
        broader, synonyms, definers, antonyms = (
            entries.matrix(column, candidates.texts) for column in ("broader", "synonyms", "definers", "antonyms")
        )
        self._links = broader + LESSER_LINK * (synonyms + definers + definers.T)
        self._antonyms = (antonyms + antonyms.T) > 0
        negated, plain = _negated_pairs(candidates.texts, antonyms)

        is_encoded = self._shortlist(candidates, np.append(negated, plain))
        vectors, places = with_zeros(_vectors(candidates.texts[is_encoded], resources, progress), is_encoded)
        self._meanings = Space(vectors, places, candidates.words)
        negation = (vectors[places[negated]] - vectors[places[plain]]).sum(axis=0)
        negativity = standardised((vectors @ negation)[places], ceiling=3)
        self.prior = (
            NEGATIVE_IN_MEANING * negativity
            + POSITIVE_IN_MEANING * np.maximum(-negativity, 0)
            + NEGATED_FORM * np.isin(np.arange(len(candidates)), negated)
            + DEFINED_BY_NEGATION * np.sqrt(entries.matrix("definers", task.well_known).sum(axis=1))
        )
        self.leadership = LEADER_NEGATIVITY * np.minimum(negativity, 1)
        self._names = candidates.lemmas

    def support(self, leaders: Leaders) -> np.ndarray:
        return (
            CLOSE_IN_MEANING * self._meanings.closeness(leaders)
            + CENTRAL_IN_MEANING * self._meanings.centrality(leaders)
            + self._support_in_wordnet(leaders)
        )

    def for_word_class(self, evidence: np.ndarray, known: np.ndarray) -> np.ndarray:
        return self._classes.gain(evidence, known)

    def neighbours(self, leaders: Leaders) -> tuple[np.ndarray, np.ndarray]:
        likeness = self._meanings.likeness(leaders.rows) + self._terms.likeness(leaders.rows)
        return self._names[leaders.rows], likeness

    def _support_in_wordnet(self, leaders: Leaders) -> np.ndarray:
        leading = leaders.over(self._size)
        opposed = self._antonyms @ leading
        opposites = np.flatnonzero((opposed > 0) & (leading == 0))
        return (
            CLOSE_IN_TERMS * self._terms.closeness(leaders)
            + CLOSE_TO_OPPOSITES * self._terms.closeness(Leaders(opposites, opposed[opposites]))
            + LINKED * np.sqrt(self._links @ leading)
            + OPPOSED * np.minimum(opposed, 1)
        )

    def _shortlist(self, candidates: Candidates, pairs: np.ndarray) -> np.ndarray:
        """Whether to encode each candidate. That is slow, so it is done where the corpus or WordNet points."""
        best = np.argsort(-candidates.evidence, kind="stable")[:FIRST_LEADERS]
        promise = candidates.evidence + self._support_in_wordnet(Leaders(best, np.full(len(best), 0.5)))
        promise[pairs] = np.inf
        ordinary = np.flatnonzero(candidates.is_ordinary)
        chosen = ordinary[np.argsort(-promise[ordinary].round(5), kind="stable")[:MOST_ENCODED]]
        return np.isin(np.arange(self._size), chosen)


def _entries(candidates: Candidates, resources: Resources, progress: Progress) -> Entries:
    """A use has its own entry if WordNet lists it, as it does *rule out*, and else its word's."""
    uses = np.flatnonzero(candidates.is_use)
    entries = resources.dictionary().entries([*candidates.lemmas, *candidates.texts[uses]], progress)
    rows, own_rows = np.arange(len(candidates)), len(candidates) + np.arange(len(uses))
    rows[uses] = np.where(entries.is_listed[own_rows], own_rows, uses)
    return entries.take(rows)


def _vectors(texts: np.ndarray, resources: Resources, progress: Progress) -> np.ndarray:
    if not len(texts):
        return np.zeros((0, 1), np.float32)
    return whitened(resources.vectors().of(texts.tolist(), progress))


def _negated_pairs(texts: np.ndarray, antonyms: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The antonyms of which one is made from the other, such as *unable* and *able*, or *useless* and *useful*."""
    words, opposites = antonyms.nonzero()
    pairs = zip(texts[words], texts[opposites], strict=True)
    is_negated = np.array([word.endswith((opposite, "less")) for word, opposite in pairs], bool)
    return words[is_negated], opposites[is_negated]
