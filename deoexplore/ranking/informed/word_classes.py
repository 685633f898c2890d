"""Two classes of English words whose DEOs are missed if words gain only by being close to the leaders.

The leaders are mostly verbs and adjectives of refusing and lacking. *Only* and *too* are like none of them, and WordNet
has no ties to offer for an adverb or a preposition. *Regret* and *forget* are somewhat like them, but meet few NPIs.
"""

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.knowledge.entries import Entries
from deoexplore.ranking.informed.candidates import Candidates
from deoexplore.ranking.informed.complements import share_before

COMMON = 100e-6
"""A function word makes up at least this share of a corpus."""
CONTENT_CLASSES = ("noun", "verb", "adjective")
MOST_FOR_A_CLAUSE = 3.0


class WordClasses:
    """Which candidates are function words, and how often each takes a clause."""

    def __init__(self, corpus: Corpus, vocabulary: Units, candidates: Candidates, entries: Entries) -> None:
        counts = vocabulary.counts[candidates.units]
        as_content_word = entries.matrix("classes", CONTENT_CLASSES).sum(axis=1)
        self._is_function_word = candidates.is_ordinary & (as_content_word < 0.5) & (counts >= COMMON * corpus.words)
        self._clause_share = share_before(corpus, vocabulary, ("that",))[candidates.units]

    def gain(self, evidence: np.ndarray, known: np.ndarray) -> np.ndarray:
        """A function word's evidence counts twice. What is known of a word counts more if it has a clause to govern."""
        for_clauses = np.sqrt(self._clause_share) * known.clip(0, MOST_FOR_A_CLAUSE)
        return self._is_function_word * evidence + for_clauses
