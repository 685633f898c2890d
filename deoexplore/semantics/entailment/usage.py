"""How a corpus uses its nouns. A plural or an article in a test is only ever one that the corpus has."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.language.definition import Language

FEWEST_USES = 2
_REACH = 4
"""How many tokens before a noun its governor may be."""


class Usage(NamedTuple):
    """The uses of a noun, alone or after one modifier, where it ends a phrase."""

    uses: int
    article: str
    """*a* or *an*, if the noun is seen to take one."""
    plural: str
    is_mass: bool
    before: np.ndarray
    """The lemma ids of the words before each use."""


class Usages:
    """One pass over the corpus serves all the nouns that a candidate's tests may need. Names are left out."""

    def __init__(self, corpus: Corpus, nouns: Iterable[str]) -> None:
        self.corpus, forms, lemmas = corpus, corpus.forms, corpus.lemmas
        classes, nouns = corpus.language.word_classes, set(nouns)
        wanted = lemmas.flags(nouns)[lemmas.of] | forms.flags(nouns)[forms.of]
        wanted[wanted] = [word.islower() for word in corpus.vocabulary.written[wanted]]
        window = corpus.window(corpus.find(wanted), _REACH, 1)
        window = window[(forms.flags(enders(corpus.language)) | ~forms.is_word)[forms.of[window[:, -1]]], :-1]
        self._forms, self._lemmas = forms.of[window], lemmas.of[window]
        self._leads_bare = forms.flags([*classes.get("prepositions", ()), "much"]) & ~forms.flags(["to"])

    def modifiers(self, noun: str) -> list[str]:
        """The words that are often just before the noun, commonest first."""
        counts = Counter(self._forms[self._rows(noun), -2].tolist())
        return [self.corpus.forms.words[form] for form, count in counts.most_common(30) if count >= FEWEST_USES]

    def of(self, phrase: str) -> Usage:
        *modifier, noun = phrase.split()
        words, rows = self.corpus.forms.words, self._rows(noun)
        if modifier:
            rows = rows[self._forms[rows, -2] == self.corpus.forms.id(modifier[0])]
        forms, previous = self._forms[rows, -1], self._forms[rows, -2 - len(modifier)]
        is_singular = forms == self.corpus.forms.id(noun)
        articles = Counter(word for word in words[previous[is_singular]] if word in ("a", "an"))
        plurals = Counter(word for word in words[forms[~is_singular]] if not word.endswith(("ed", "ing")))
        bare = int(self._leads_bare[previous[is_singular]].sum())
        is_mass = bare >= FEWEST_USES and bare > 2 * (articles.total() + plurals.total())
        return Usage(len(rows), _usual(articles), _usual(plurals), is_mass, self._lemmas[rows, : -1 - len(modifier)])

    def _rows(self, noun: str) -> np.ndarray:
        lemma, form = self.corpus.lemmas.id(noun), self.corpus.forms.id(noun)
        return np.flatnonzero((self._lemmas[:, -1] == (lemma or -1)) | (self._forms[:, -1] == (form or -1)))


def enders(language: Language) -> list[str]:
    """The words that, like punctuation, show that a noun phrase has reached its head."""
    classes = ("prepositions", "coordinators", "relatives", "openers")
    return [word for name in classes for word in language.word_classes.get(name, ())]


def _usual(counts: Counter[str]) -> str:
    return next((word for word, count in counts.most_common(1) if count >= FEWEST_USES), "")
