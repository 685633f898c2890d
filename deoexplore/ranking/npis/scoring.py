"""How strictly a word or phrase keeps to licensed environments, and to many of them rather than to one licenser.

    strictness = (negated + CHANCE · m) / (negated + unlicensed + m),    m = PRIOR / cohesion^COHESION_POWER
    breadth    = (others + ½) / (others + unlicensed + 2½)
    score      = strictness · breadth^BREADTH_POWER · LONGER^(content words − 1)

Questions, conditions and comparisons count neither for nor against strictness, since they have formulas of their own
(*how do you do*). `others` counts the licensed occurrences that are not owed to the commonest licenser.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from deoexplore.licensing.environments import CODES, ENVIRONMENTS, LEXICAL, NEGATION, NEGATIVE, NONE, WEAK

MIN_NEGATED = 4
CHANCE = 0.2
"""About this share of all tokens is licensed."""
PRIOR = 4.0
COHESION_POWER = 0.35
"""Among the many loose combinations of words some look strict by luck, so those need more evidence than an idiom."""
BREADTH_POWER = 0.3
LONGER = 0.9
ONE_LICENSER = 0.6
"""A collocate owes more than this share of its licensing to one licenser other than sentence negation: *no doubt*."""
ADJACENT = 0.9
"""A collocate of sentence negation stands beside it in over this share of its licensed uses: *not only*."""

_NEGATED = np.isin(np.arange(len(ENVIRONMENTS) + 1), [CODES[name] for name in (NEGATION, NEGATIVE, WEAK, LEXICAL)])
"""For each code, and last for `NONE`."""
_BY_WORD = np.isin(np.arange(len(ENVIRONMENTS) + 1), [CODES[name] for name in (NEGATIVE, WEAK, LEXICAL)])
"""In these environments each word counts as a licenser of its own."""

Count = TypeVar("Count", int, np.ndarray)


class Uses(NamedTuple):
    """Some occurrences of one candidate."""

    environments: np.ndarray
    """The code of each one's environment, or `NONE` if it is unlicensed."""
    licensers: np.ndarray
    """The unit of each one's licenser."""
    is_adjacent: np.ndarray
    """Whether each stands right beside its licenser."""


def is_negated(environments: np.ndarray) -> np.ndarray:
    """Whether each environment is that of a negation, a negative or weak quantifier, or a lexical licenser."""
    return _NEGATED[environments]


def shrunk_share(negated: Count, unlicensed: Count, prior: float) -> np.ndarray:
    return np.asarray((negated + CHANCE * prior) / (negated + unlicensed + prior))


def score(uses: Uses, cohesion: float, content_words: int) -> float:
    """`cohesion` is the share of its rarest word's occurrences that the candidate has."""
    negated, unlicensed = int(is_negated(uses.environments).sum()), int((uses.environments == NONE).sum())
    strictness = shrunk_share(negated, unlicensed, PRIOR / cohesion**COHESION_POWER)
    counts = np.bincount(_licenser_kinds(uses), minlength=1)
    others = counts.sum() - counts.max()
    breadth = (others + 0.5) / (others + unlicensed + 2.5)
    return float(strictness * breadth**BREADTH_POWER * LONGER ** max(content_words - 1, 0))


def is_collocate(uses: Uses) -> bool:
    """Whether a candidate belongs to one licenser, and not to licensers in general."""
    counts = np.bincount(_licenser_kinds(uses), minlength=1)
    if counts.argmax() != CODES[NEGATION]:
        return bool(counts.max() > ONE_LICENSER * counts.sum())
    adjacent = np.sum(uses.is_adjacent & (uses.environments == CODES[NEGATION]))
    return bool(adjacent > ADJACENT * counts.sum())


def _licenser_kinds(uses: Uses) -> np.ndarray:
    """A number for the licenser of each licensed use. All negations are one licenser, as are all questions."""
    kinds = np.where(_BY_WORD[uses.environments], len(ENVIRONMENTS) + uses.licensers, uses.environments)
    return kinds[uses.environments != NONE]
