"""Cues: the tokens that could license an NPI, be they closed-class words or lexical licensers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.language.definition import Language
from deoexplore.licensing.environments import CODES, LEXICAL, NONE
from deoexplore.licensing.patterns import Neighbours, forms_matching
from deoexplore.licensing.rules import Licenser

SURE_SHARE = 0.4
"""This share of the lexical licensers, from the top of their list, are trusted further than the rest."""
SURE_REACH = 15
"""How many tokens may lie between one of those and its NPI."""
UNSURE_REACH = 3
KNOWN_REACH = 6
"""The same for an operator of the language file's `[uses]` that is not among them."""
EARLIER = 8
"""How many tokens before a word its rule's `earlier` form may stand."""
PARTICLE_REACH = 3
"""How many tokens after its verb the particle of a phrase such as *rule out* may stand."""
_WORD_FOR_FRAME = {"object": "", "infinitive": "to"}


@dataclass(frozen=True, eq=False)
class Cues:
    """Cues in the order of the text. Each follows one of the `rules`, whose last three are for lexical licensers."""

    positions: np.ndarray
    """The position of each cue's last token."""
    rule_numbers: np.ndarray
    rules: Sequence[Licenser]

    def values(self, key: str) -> np.ndarray:
        """What each cue's rule says for a key, such as `reach`."""
        return np.array([getattr(rule, key) for rule in self.rules])[self.rule_numbers]

    @property
    def environments(self) -> np.ndarray:
        return np.array([CODES.get(rule.environment, NONE) for rule in self.rules], np.int8)[self.rule_numbers]

    @property
    def is_open_class(self) -> np.ndarray:
        """Whether each cue is one of the lexical licensers, and follows none of the language file's rules."""
        return self.rule_numbers >= len(self.rules) - 3

    @property
    def is_unsure(self) -> np.ndarray:
        """Whether each cue is a lexical licenser from low in their list."""
        return self.rule_numbers == len(self.rules) - 1


def find_cues(
    corpus: Corpus, positions: np.ndarray, tokens: np.ndarray, licensers: Sequence[Licenser], lexical: Sequence[str]
) -> Cues:
    """Find the cues among some positions, given the token id at each.

    The lexical licensers are forms or lemmas, best first. One may be followed by a particle that it needs: `rule out`.
    """
    rule_numbers = _closed_class_rules(corpus, positions, corpus.forms.of[tokens], licensers)
    rules = list(licensers)
    sure = surest(len(lexical))
    known = known_operators(corpus.language)
    for words, reach in ((lexical[:sure], SURE_REACH), (known, KNOWN_REACH), (lexical[sure:], UNSURE_REACH)):
        rule_numbers[(rule_numbers == NONE) & _is_lexical(corpus, positions, tokens, words)] = len(rules)
        rules.append(Licenser(environment=LEXICAL, reach=reach, follows=corpus.language.rate.side != "left"))

    licensing_rules = [number for number, rule in enumerate(rules) if rule.environment in CODES]
    found = np.flatnonzero(rule_numbers != NONE)
    found = found[np.isin(rule_numbers[found], licensing_rules)]
    return Cues(positions[found], rule_numbers[found], rules)


def known_operators(language: Language) -> list[str]:
    """The operators of the language file's `[uses]`, each with any word that its frame needs: `deny`, `fail to`.

    They make up for what the ranking of a small corpus cannot find.
    """
    operators = []
    for word, frames_by_class in language.uses.items():
        for frame in chain.from_iterable(frames_by_class.values()):
            last = frame.split()[-1]
            if last != "subject":
                operators.append(f"{word} {_WORD_FOR_FRAME.get(last, last)}".strip())
    return list(dict.fromkeys(operators))


def surest(licensers: int) -> int:
    """How many of so many lexical licensers are trusted further. In a short list, all are."""
    return max(round(SURE_SHARE * licensers), 10)


def _closed_class_rules(
    corpus: Corpus, positions: np.ndarray, forms: np.ndarray, licensers: Sequence[Licenser]
) -> np.ndarray:
    """For each position, the number of the first rule that it fits, or `NONE`."""
    seen = np.flatnonzero(np.bincount(forms))
    of_rules = [_forms_of_rule(corpus, rule, seen) for rule in licensers]
    is_listed = np.zeros(len(corpus.forms), bool)
    for of_rule in of_rules:
        is_listed[of_rule] = True
    listed = np.flatnonzero(is_listed[forms])
    places = positions[listed]
    rows_of_form = pd.Series(listed).groupby(forms[listed]).indices
    neighbours = Neighbours(corpus, places, places + 1, licensers)

    numbers = np.full(len(listed), NONE, np.int16)
    for number, rule in enumerate(licensers):
        own = [rows_of_form[form] for form in of_rules[number].tolist() if form in rows_of_form]
        rows = np.concatenate([np.empty(0, int), *own])
        rows = neighbours.fitting(rule, rows[numbers[rows] == NONE])
        if rule.earlier:
            earlier = corpus.forms.of[corpus.window(places[rows], EARLIER, 0)[:, :-1]]
            rows = rows[forms_matching(corpus, earlier.ravel(), rule.earlier).reshape(earlier.shape).any(axis=1)]
        numbers[rows] = number
    rule_numbers = np.full(len(positions), NONE, np.int16)
    rule_numbers[listed] = numbers
    return rule_numbers


def _forms_of_rule(corpus: Corpus, rule: Licenser, seen: np.ndarray) -> np.ndarray:
    """Those of the `seen` forms that are one of a rule's words, or match its expression."""
    fits = corpus.forms.flags(rule.words)[seen]
    if rule.form:
        fits |= forms_matching(corpus, seen, rule.form)
    return seen[fits]


def _is_lexical(corpus: Corpus, positions: np.ndarray, tokens: np.ndarray, lexical: Iterable[str]) -> np.ndarray:
    """Whether each position holds a lexical licenser, with its particle if it needs one."""
    words_by_particle: dict[str, list[str]] = {}
    for item in lexical:
        word, *rest = item.split()
        words_by_particle.setdefault(rest[-1] if rest else "", []).append(word)

    every_word = [word for words in words_by_particle.values() for word in words]
    rows = np.flatnonzero(token_flags(corpus, every_word)[tokens])
    following = corpus.forms.of[corpus.window(positions[rows], 0, PARTICLE_REACH)[:, 1:]]
    is_lexical = np.zeros(len(positions), bool)
    for particle, words in words_by_particle.items():
        fits = token_flags(corpus, words)[tokens[rows]]
        if particle:
            fits &= corpus.forms.flags([particle])[following].any(axis=1)
        is_lexical[rows[fits]] = True
    return is_lexical


def token_flags(corpus: Corpus, words: Sequence[str]) -> np.ndarray:
    """For each token id, whether its form or its lemma is one of some folded words."""
    flags = corpus.forms.flags(words)[corpus.forms.of]
    if words and corpus.has_lemmas:
        flags |= corpus.lemmas.flags(words)[corpus.lemmas.of]
    return flags
