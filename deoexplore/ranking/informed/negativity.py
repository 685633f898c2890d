"""How negative an English word is, from general knowledge alone. This is what a small corpus has to lean on.

Nothing here lists DEOs. It starts from the language file's negators (*not*, *never*, *without*), from WordNet's pairs
such as *able* and *unable*, and from WordNet's verbs that take a clause.
"""

import numpy as np
from scipy import sparse

from deoexplore.knowledge.entries import Entries
from deoexplore.language.definition import Language
from deoexplore.licensing.environments import NEGATION, NEGATIVE
from deoexplore.licensing.rules import complete_rules
from deoexplore.ranking.informed.closeness import standardised

# How much each sign of negativity adds to a score.
NEGATIVE_IN_MEANING = 0.2
POSITIVE_IN_MEANING = -0.4
NEGATED_FORM = 0.4
DEFINED_BY_NEGATOR = 0.4
NEGATOR = 2.0
LIKE_A_NEGATED_VERB = 0.6

RELIANCE = {500: 1.0, 20_000: 0.25}
"""A factor for the last two, by the number of NPI contexts. The more the corpus can tell, the less they count."""


def negators(language: Language) -> list[str]:
    """The words that the language file calls a negation or a negative word wherever they stand."""
    rules = complete_rules(language).licensers
    plain = (rule for rule in rules if not (rule.before or rule.after or rule.earlier))
    return [word for rule in plain if rule.environment in (NEGATION, NEGATIVE) for word in rule.words]


def negated_pairs(texts: np.ndarray, antonyms: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The antonyms of which one is made from the other, such as *unable* and *able*, or *useless* and *useful*."""
    words, opposites = antonyms.nonzero()
    pairs = zip(texts[words], texts[opposites], strict=True)
    is_negated = np.array([word.endswith((opposite, "less")) for word, opposite in pairs], bool)
    return words[is_negated], opposites[is_negated]


def in_meaning(vectors: np.ndarray, negated: np.ndarray, plain: np.ndarray) -> np.ndarray:
    """How far each word lies in the direction from *able* to *unable*, given the vectors of such pairs."""
    return vectors @ (negated - plain).sum(axis=0)


def like_a_negated_verb(vectors: np.ndarray, negated: np.ndarray, plain: np.ndarray) -> np.ndarray:
    """How much closer each word is to *do not allow* than to *allow*, over the vectors of many such pairs.

    Many DEOs say in one word what a negation says with a verb that takes a clause: *forbid*, *doubt*, *refuse*.
    """
    to_negated = np.maximum(vectors @ negated.T, 0) ** 2
    to_plain = np.maximum(vectors @ plain.T, 0) ** 2
    return np.sqrt(np.maximum(to_negated - to_plain, 0).sum(axis=1))


def reliance(contexts: int) -> float:
    """How far a corpus with so many NPI contexts relies on negators, from 1 down."""
    return float(np.interp(np.log1p(contexts), np.log(list(RELIANCE)), list(RELIANCE.values())))


def gain_by_meaning(negativity: np.ndarray, likeness: np.ndarray, reliance: float) -> np.ndarray:
    """What a word gains by its `negativity`, in standard deviations, and by its `likeness` to a negated verb."""
    return (
        NEGATIVE_IN_MEANING * negativity
        + POSITIVE_IN_MEANING * np.maximum(-negativity, 0)
        + LIKE_A_NEGATED_VERB * reliance * standardised(likeness, ceiling=4)
    )


def gain_by_negators(texts: np.ndarray, entries: Entries, language: Language, reliance: float) -> np.ndarray:
    """What a word gains by being defined with a negator, as *lack* is by "be without", or by being one."""
    listed = negators(language)
    is_negator = np.array([text in listed for text in texts])
    in_definitions = entries.matrix("definers", listed).sum(axis=1)
    return DEFINED_BY_NEGATOR * np.sqrt(in_definitions) + NEGATOR * reliance * is_negator
