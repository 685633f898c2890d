"""The rules that cut running text into tokens and sentences. Neither depends on case."""

from collections.abc import Sequence

import regex

from deoexplore.language.folding import APOSTROPHE_MARKS

_LETTER = r"[\p{L}\p{N}\p{M}\u200c\u200d--ʼ]"
_APOSTROPHE = f"[{APOSTROPHE_MARKS}]"
_HYPHEN = "[\\-\u2010\u2011]"
_WORD = rf"(?:[oO]{_APOSTROPHE})?{_LETTER}++(?:(?:{_HYPHEN}|(?<=\d)[.,](?=\d)){_LETTER}++)*"
_STEM = _WORD.replace("++", "+")

PLAIN_MARKS = ",.;:!?\"'()[]_*/%&$«»‹›¿¡“”„‘’‚—–…"
_PLAIN_LETTERS = "0-9A-Za-zÀ-ÖØ-öø-įı-ɏЀ-ҁ"
"""Digits, and Latin and Cyrillic letters. İ is left out, since libraries differ on whether it is a capital i."""

FINAL_MARKS = ".!?…。！？؟।॥"
SENTENCE_END = rf"""[{FINAL_MARKS}]['"’”“»«)\]_」』）]*$"""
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


def not_plain_pattern(proclitics: Sequence[str], enclitics: Sequence[str]) -> str:
    """Match the text between white space that needs `token_pattern`. The result is for Arrow's regular expressions.

    All other such text is plain: it has only words and `PLAIN_MARKS`, and each of those is a token.
    """
    letter, other = f"[{_PLAIN_LETTERS}]", f"[^{_PLAIN_LETTERS}]"
    marks = PLAIN_MARKS.replace("[]", r"\[\]")
    signs = [
        "^$",
        rf"[^{_PLAIN_LETTERS}{marks}\-]",
        f"([.,]|{_APOSTROPHE}){letter}",
        f"(^|{other})-|-($|{other})",
        r"\.\.",
        *(f"(?i:{_spellings(clitic)})" for clitic in [*proclitics, *enclitics]),
    ]
    return "|".join(signs)


def abbreviation_pattern(abbreviations: Sequence[str]) -> str:
    """Match text whose last full stop ends no sentence: a listed abbreviation, or an initial other than I."""
    listed = "".join(f"|{regex.escape(word)}" for word in abbreviations)
    return rf"""(?i)(^|[-—(\["“„«».]|^['‘])([^\PLi]{listed})\.$"""


def _any_of(clitics: Sequence[str]) -> str:
    longest_first = sorted(clitics, key=len, reverse=True)
    return f"(?i-f:{'|'.join(map(_spellings, longest_first)) or '(?!)'})"


def _spellings(clitic: str) -> str:
    """Match a clitic with any kind of apostrophe or hyphen."""
    return "".join({"'": _APOSTROPHE, "-": _HYPHEN}.get(letter, regex.escape(letter)) for letter in clitic)
