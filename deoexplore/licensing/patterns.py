"""Which tokens of an NPI are free-choice, or no NPI at all, to judge by the words beside them.

Nothing here knows any licenser, so a ranking can use it and still see only the corpus.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
import regex

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.licensing.environments import CODES, NONE
from deoexplore.licensing.rules import Pattern, Use, dropped_by_rate, uses_of
from deoexplore.work.cache import cached

CLAUSE = 20
"""How many tokens along its clause a pattern looks."""
_UNTRIED, _MATCHES, _FAILS = range(3)


def is_polarity_use(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Whether each NPI token may point to a licenser: it fits none of `[licensing] uses` and `[rate] not_npis`.

    Args:
        corpus: The corpus, whose language has the patterns.
        starts: Where each token starts, as `Corpus.find_phrases` gives it.
        stops: Where each token stops.

    Example:
        In "It lasts for ever, and nobody ever asks", this gives False for the first *ever* and True for the second:

            is_polarity_use(corpus, *corpus.find_phrases(["ever"]))
    """
    uses = [*uses_of(corpus.language), *dropped_by_rate(corpus.language)]
    return match_uses(corpus, starts, stops, uses) == NONE


def match_uses(corpus: Corpus, starts: np.ndarray, stops: np.ndarray, uses: Sequence[Use]) -> np.ndarray:
    """For each NPI token, the code of the environment of the first use that it fits, or `NONE`."""
    npis = name_npis(corpus, starts, stops)
    neighbours = Neighbours(corpus, starts, stops, uses)
    environments = np.full(len(starts), NONE, np.int8)
    for use in uses:
        is_this_npi = matching(npis.categories.to_numpy(), use.npi)[npis.codes]
        undecided = np.flatnonzero(is_this_npi & (environments == NONE))
        rows = neighbours.fitting(use, undecided)
        if use.unless_earlier:
            earlier = corpus.window(starts[rows], CLAUSE, 0)[:, -2::-1]
            rows = rows[~_clause_has(corpus, earlier, use.unless_earlier)]
        if use.unless_later:
            later = corpus.window(stops[rows] - 1, 0, CLAUSE)[:, 1:]
            rows = rows[~_clause_has(corpus, later, use.unless_later)]
        environments[rows] = CODES[use.environment]
    return environments


def _clause_has(corpus: Corpus, outwards: np.ndarray, expression: str) -> np.ndarray:
    """Whether a form or lemma matches in each row of token ids, which lead away from an NPI, before a boundary."""
    language, forms = corpus.language, corpus.forms.of[outwards]
    is_boundary = corpus.forms.flags(map(language.fold, [*language.boundaries, *language.rate.boundaries]))
    is_boundary[EDGE] = True
    in_clause = np.logical_and.accumulate(~is_boundary[forms], axis=1)

    which, tokens = pd.factorize(outwards[in_clause])
    matches = matching(corpus.forms.words[corpus.forms.of[tokens]], expression)
    matches |= matching(corpus.lemmas.words[corpus.lemmas.of[tokens]], expression)
    found = np.zeros_like(in_clause)
    found[in_clause] = matches[which]
    return found.sum(axis=1) > 0


def name_npis(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> pd.Categorical:
    """Which NPI each token is, folded: *At all* and *at all* are both `at all`."""
    kinds = corpus.wordings(starts, stops)
    _, examples = np.unique(kinds, return_index=True)
    positions, offsets = expand_spans(starts[examples], stops[examples])
    forms = corpus.forms.words[corpus.forms.of[corpus.column_at("tokens", positions)]]
    names = [" ".join(forms[start:stop]) for start, stop in pairwise(offsets)]
    return pd.Categorical(pd.Index(names, dtype="str"))[kinds]


class Neighbours:
    """The forms on each side of some spans, as far as any of some patterns looks."""

    def __init__(self, corpus: Corpus, starts: np.ndarray, stops: np.ndarray, patterns: Sequence[Pattern]) -> None:
        left = max((len(pattern.before) for pattern in patterns), default=0)
        right = max((len(pattern.after) for pattern in patterns), default=0)
        self._corpus = corpus
        self._before = corpus.forms.of[corpus.window(starts, left, 0)[:, :-1]]
        self._after = corpus.forms.of[corpus.window(stops - 1, 0, right)[:, 1:]]

    def fitting(self, pattern: Pattern, rows: np.ndarray) -> np.ndarray:
        """Those of some spans, given by their numbers, that fit a pattern."""
        for distance, expression in enumerate(reversed(pattern.before), start=1):
            rows = rows[forms_matching(self._corpus, self._before[rows, -distance], expression)]
        for distance, expression in enumerate(pattern.after):
            rows = rows[forms_matching(self._corpus, self._after[rows, distance], expression)]
        return rows


def forms_matching(corpus: Corpus, forms: np.ndarray, expression: str) -> np.ndarray:
    """Whether a regular expression matches each of some form ids. Each form of a corpus is tried once at most."""
    verdicts = _verdicts(corpus, expression)
    untried = pd.unique(forms[verdicts[forms] == _UNTRIED])
    verdicts[untried] = np.where(matching(corpus.forms.words[untried], expression), _MATCHES, _FAILS)
    return verdicts[forms] == _MATCHES


@cached
def _verdicts(corpus: Corpus, expression: str) -> np.ndarray:
    """What is known so far of each form. Threads may share it, since a verdict never changes."""
    return np.zeros(len(corpus.forms), np.int8)


def matching(words: np.ndarray, expression: str) -> np.ndarray:
    """Whether a regular expression matches the whole of each word."""
    matches = map(regex.compile(expression).fullmatch, words)
    return np.fromiter(map(bool, matches), bool, len(words))
