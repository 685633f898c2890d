"""When two spellings are one word, in every language: corpora, word lists, labels and queries all come through here."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_APOSTROPHES = re.compile("[’‘ʼ´`]")
_HYPHENS = re.compile("[\u2010\u2011]")


def clean(text: str) -> str:
    """Compose accents, and drop soft hyphens and other invisible characters. The text looks the same."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def fold(text: str) -> str:
    """Reduce text to what matching sees: lower case, one apostrophe and one hyphen. White space is left alone."""
    return _HYPHENS.sub("-", _APOSTROPHES.sub("'", clean(text).lower()))
