"""The rules that cut running text into tokens and sentences. Neither depends on case."""

from collections.abc import Sequence

import regex

_LETTER = r"[\p{L}\p{N}\p{M}\u200c\u200d--ʼ]"
_APOSTROPHE = "['’‘ʼ´`]"
_HYPHEN = r"[\-\u2010\u2011]"
_WORD = rf"(?:[oO]{_APOSTROPHE})?{_LETTER}++(?:(?:{_HYPHEN}|(?<=\d)[.,](?=\d)){_LETTER}++)*"
_STEM = _WORD.replace("++", "+")

PLAIN_MARKS = ",.;:"
PLAIN_CHUNK = f"^[A-Za-zÀ-ÖØ-öø-ɏЀ-ҁ]+[{PLAIN_MARKS}]?$"
"""Matches Latin or Cyrillic text between white space that is one word, or one word and a mark, in any language."""

SENTENCE_END = r"""[.!?…。؟।]['"’”“»«)\]_]*$"""
"""Matches a run of text between white space that may end a sentence."""


def token_pattern(proclitics: Sequence[str], enclitics: Sequence[str]) -> regex.Pattern[str]:
    """Match each token with the space before it, if there is one, and each line break.

    Hyphenated words, numbers such as 1,000, abbreviations such as U.S. and o'clock stay whole. Any other
    apostrophe that begins no enclitic stays with the letters before it: l'eau is l' + eau.
    """
    enclitic = f"{_any_of(enclitics)}(?!{_LETTER})"
    choices = [
        rf"{_any_of(proclitics)}(?={_LETTER})",
        enclitic,
        r"(?:\p{L}\.){2,}",
        rf"{_STEM}(?={enclitic})",
        rf"{_WORD}(?:{_APOSTROPHE}(?={_LETTER}))?",
        r"\.{2,}|-{2,}|\S",
    ]
    return regex.compile(rf"\n| ?+(?:{'|'.join(choices)})", regex.VERSION1)


def abbreviation_pattern(abbreviations: Sequence[str]) -> str:
    """Match text whose last full stop ends no sentence: a listed abbreviation, or an initial other than I."""
    listed = "".join(f"|{regex.escape(word)}" for word in abbreviations)
    return rf"""(?i)(^|[-—(\["“„«».]|^['‘])([^\PLi]{listed})\.$"""


def _any_of(clitics: Sequence[str]) -> str:
    patterns = (
        "".join({"'": _APOSTROPHE, "-": _HYPHEN}.get(letter, regex.escape(letter)) for letter in clitic)
        for clitic in sorted(clitics, key=len, reverse=True)
    )
    return f"(?i-f:{'|'.join(patterns) or '(?!)'})"
