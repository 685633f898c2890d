"""Queries as they are typed into a concordancer: words and phrases, with `*`, `|` and `…`."""

import re

from deoexplore.corpus.query import pattern
from deoexplore.corpus.query.conditions import WORD_LIKE
from deoexplore.corpus.query.pattern import ANY_TOKEN, Comparison, Pattern, QueryError, Step
from deoexplore.language.definition import Language

GAP = 5
"""How many tokens an ellipsis between two words may stand for, as in *lift … finger*."""

_ELLIPSIS = re.compile(r"(?<=[\w*])\s*(?:…|\.\.\.)\s*(?=[\w*])")


def has_marks(query: str) -> bool:
    """Whether a query is more than a word or phrase."""
    return "*" in query or "|" in query or _ELLIPSIS.search(query) is not None


def parse(query: str, language: Language, attribute: str = "lc") -> Pattern:
    """Read a query such as `refus*|declin* to`. A bar between spaces parts whole phrases: `at all | in the least`."""
    if empty := re.search(r"^\s*\||\|\s*(\||$)|\S\|\s|\s\|\S", query):
        problem = "write a|b with no spaces for either word, or with a space on both sides for either phrase."
        raise QueryError(problem, query, query.index("|", empty.start()))
    return pattern.either(_phrase(phrase, language, attribute) for phrase in re.split(r"\s\|\s", query))


def _phrase(phrase: str, language: Language, attribute: str) -> Pattern:
    if not has_marks(phrase):
        return _literal(phrase, language, attribute)
    parts: list[Pattern] = []
    for stretch in _ELLIPSIS.split(phrase):
        if parts:
            parts.append([(Step(ANY_TOKEN, 0, GAP),)])
        for slot in stretch.split():
            parts.append(pattern.either(_word(word, language, attribute) for word in slot.split("|")))
    return pattern.in_sequence(parts)


def _word(word: str, language: Language, attribute: str) -> Pattern:
    if "*" not in word:
        return _literal(word, language, attribute)
    if not word.strip("*"):
        return [(Step(Comparison(attribute, WORD_LIKE)),)]
    word = language.fold(word)
    pieces = [re.escape(piece) for piece in word.split("*")]
    found: Pattern = [(Step(Comparison(attribute, ".*".join(pieces))),)]
    # The corpus has didn't as did and n't, so *n't is two tokens.
    for enclitic in language.enclitics:
        host = word.removesuffix(enclitic)
        if host != word and "*" in host:
            found += pattern.in_sequence([_word(host, language, attribute), _literal(enclitic, language, attribute)])
    return found


def _literal(phrase: str, language: Language, attribute: str) -> Pattern:
    return [
        tuple(Step(Comparison(attribute, re.escape(form))) for form in reading) for reading in language.readings(phrase)
    ]
