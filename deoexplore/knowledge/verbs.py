"""Two kinds of verb that WordNet marks: those that take a clause, and those of two words."""

from itertools import islice
from typing import NamedTuple

from deoexplore.knowledge.wordnet import WordNet

CLAUSE_FRAMES = {24, 25, 26, 28, 29, 30, 32, 33, 34}
"""The numbers of WordNet's sentence frames that have a clause, an infinitive or a gerund."""
MOST_WITH_CLAUSE = 100


class Verbs(NamedTuple):
    with_clause: list[str]
    """Common verbs that take a clause, an infinitive or a gerund in one of their first two senses."""
    phrasal: list[tuple[str, str]]
    """Each verb of two words, such as *rule out*, as its first word and its second."""


def verbs_of(wordnet: WordNet) -> Verbs:
    """WordNet's files have no counts, so the verbs with most attested senses are taken for the commonest."""
    attested = wordnet.attested_senses("verb")

    def takes_clause(verb: str) -> bool:
        senses = wordnet.senses(verb, "verb", attested=True)[:2]
        return any(CLAUSE_FRAMES.intersection(sense.frames) for sense in senses)

    commonest = sorted(filter(str.isalpha, attested), key=attested.__getitem__, reverse=True)
    with_clause = list(islice(filter(takes_clause, commonest), MOST_WITH_CLAUSE))
    return Verbs(with_clause, [(words[0], words[1]) for words in map(str.split, attested) if len(words) == 2])
