"""What a judgement may add to its label, to make an entry of a lexicon."""

import re
from collections.abc import Collection
from typing import NamedTuple

from deoexplore.errors import DeoError
from deoexplore.io.cleaning import tidy

WORD_CLASSES = ("verb", "noun", "adjective", "adverb", "preposition", "conjunction", "determiner")
"""The classes that are offered. Any other, such as *modal*, is kept as it was typed."""
ARGUMENTS = ("subject", "object", "complement")
STRICTNESS = ("strict", "strawson")

_ABBREVIATIONS = {
    "v": "verb",
    "n": "noun",
    "adj": "adjective",
    "adv": "adverb",
    "prep": "preposition",
    "conj": "conjunction",
    "det": "determiner",
    "subj": "subject",
    "obj": "object",
    "comp": "complement",
}


class Details(NamedTuple):
    """The word's class, its downward arguments, whether it is strictly or only Strawson downward, and an example."""

    word_class: str = ""
    argument: str = ""
    strictness: str = ""
    example: str = ""


DETAILS = Details._fields


def parse_word_class(text: str) -> str:
    """A word class in lower case, with a common abbreviation spelled out."""
    name = tidy(text).lower()
    return _ABBREVIATIONS.get(name.removesuffix("."), name)


def parse_argument(text: str | Collection[str]) -> str:
    """One argument or several, always in the same order: *subject, object*."""
    if not isinstance(text, str):
        text = ", ".join(text)
    typed = [word for word in re.findall(r"\w+", text.lower()) if word != "and"]
    given = {_ABBREVIATIONS.get(word, word) for word in typed}
    if not given.issubset(ARGUMENTS):
        raise DeoError(f"{text[:40]!r} is not an argument. Use subject, object or complement, or several of them.")
    return ", ".join(argument for argument in ARGUMENTS if argument in given)


def parse_strictness(text: str) -> str:
    """`strict`, `strawson` or nothing."""
    name = tidy(text).lower()
    if name and name not in STRICTNESS:
        raise DeoError(f"{text[:40]!r} is not a kind of downward entailment. Use strict or Strawson.")
    return name
