"""What the encoder and WordNet know of English candidates. No list of DEOs is read."""

import numpy as np

from deoexplore.knowledge.catalogue import Resources
from deoexplore.knowledge.entries import Entries
from deoexplore.progress import Progress
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.informed import negativity
from deoexplore.ranking.informed.candidates import Candidates
from deoexplore.ranking.informed.closeness import Leaders, Space, standardised, weighted_by_rarity, whitened, with_zeros
from deoexplore.ranking.informed.word_classes import WordClasses
from deoexplore.ranking.task import Task

# How much each kind of knowledge adds to a score.
CLOSE_IN_MEANING = 0.6
CENTRAL_IN_MEANING = 0.25
CLOSE_IN_TERMS = 0.35
CLOSE_TO_OPPOSITES = -0.2
LINKED = 2.6
OPPOSED = -3.5

LESSER_LINK = 0.3
"""A tie by a definition or a shared sense counts so much of being a kind of a leader."""
LEADER_NEGATIVITY = 0.5
"""How much a word's negativity, up to one standard deviation, helps it to become a leader."""
MOST_ENCODED = 4000
"""Encoding is most of a first ranking's time, but with 2,500 words wide AP is about .01 lower."""
FIRST_LEADERS = 150
"""So many of the best attested or most negative words show WordNet which others are worth encoding."""


class EnglishKnowledge:
    """A word gains by being negative, and by being close to the leaders but not to their opposites.

    Closeness is measured in the encoder's space and in the tf-idf of WordNet's terms. A word is also linked to a leader
    by being a kind of it, its synonym, or a word in its definition. All such ties weigh as much as their sense.

    An encoder puts *always* beside *never*, and one such leader would bring in *often* and *usually*. Negativity and
    the opposites guard against that.
    """

    trust_in_usage = 1.4

    def __init__(self, task: Task, contexts: Contexts, candidates: Candidates, progress: Progress) -> None:
        resources = task.knowledge.sources
        entries = _entries(candidates, resources, progress)
        self._classes = WordClasses(task.corpus, contexts.vocabulary, candidates, entries)
        self._size = len(candidates)
        self._terms = Space(weighted_by_rarity(entries.matrix("terms")), np.arange(self._size), candidates.words)
        broader, synonyms, definers, antonyms = (
            entries.matrix(column, candidates.texts) for column in ("broader", "synonyms", "definers", "antonyms")
        )
        self._links = broader + LESSER_LINK * (synonyms + definers + definers.T)
        self._antonyms = (antonyms + antonyms.T) > 0
        self._names = candidates.lemmas

        negated, plain = negativity.negated_pairs(candidates.texts, antonyms)
        reliance = negativity.reliance(len(contexts.starts))
        by_dictionary = negativity.gain_by_negators(candidates.texts, entries, task.corpus.language, reliance)
        by_dictionary += negativity.NEGATED_FORM * np.isin(np.arange(self._size), negated)
        is_encoded = self._shortlist(candidates, by_dictionary, np.append(negated, plain))
        own, verbs, negated_verbs = _vectors(candidates.texts[is_encoded], resources, progress)
        vectors, places = with_zeros(own, is_encoded)
        self._meanings = Space(vectors, places, candidates.words)

        in_meaning = negativity.in_meaning(vectors, vectors[places[negated]], vectors[places[plain]])
        in_meaning = standardised(in_meaning[places], ceiling=3)
        likeness = negativity.like_a_negated_verb(vectors, negated_verbs, verbs)
        likeness[0] = np.median(likeness)  # A word that is not encoded counts as an ordinary one.
        self.prior = by_dictionary + negativity.gain_by_meaning(in_meaning, likeness[places], reliance)
        self.leadership = LEADER_NEGATIVITY * np.minimum(in_meaning, 1)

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

    def _shortlist(self, candidates: Candidates, by_dictionary: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Whether to encode each candidate. That is slow, so it is done where the corpus or WordNet points."""
        promise = candidates.evidence + by_dictionary
        best = np.argsort(-promise.round(5), kind="stable")[:FIRST_LEADERS]
        promise += self._support_in_wordnet(Leaders(best, np.full(len(best), 0.5)))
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


def _vectors(texts: np.ndarray, resources: Resources, progress: Progress) -> list[np.ndarray]:
    """The vectors of some texts, of the verbs that take a clause, and of those verbs negated."""
    verbs = resources.verbs().with_clause
    wanted = [*texts, *verbs, *(f"do not {verb}" for verb in verbs)]
    vectors = whitened(resources.vectors().of(wanted, progress)) if wanted else np.zeros((0, 1), np.float32)
    return np.split(vectors, [len(texts), len(texts) + len(verbs)])
