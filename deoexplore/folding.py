"""When two spellings are one word, in every language: corpora, word lists, labels and queries all come through here."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_APOSTROPHES = re.compile("[’‘ʼ´`]")
_HYPHENS = re.compile("[\u2010\u2011]")
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def clean(text: str) -> str:
    """Compose accents, and drop soft hyphens and other invisible characters. The text looks the same."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def tidy(text: str) -> str:
    """Clean text, with single spaces and none at its ends: how a name is stored and looked up."""
    return " ".join(clean(text).split())


def fold(text: str) -> str:
    """Reduce text to what matching sees: lower case, no ligatures, one apostrophe and one hyphen."""
    text = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), clean(text).lower())
    return _HYPHENS.sub("-", _APOSTROPHES.sub("'", text))
