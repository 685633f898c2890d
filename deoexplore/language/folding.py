"""When two spellings are one word, in every language: corpora, word lists, labels and queries all come through here."""

import re
import unicodedata

from deoexplore.io.cleaning import clean

APOSTROPHES = re.compile("[’‘ʼ´`]")
_HYPHENS = re.compile("[\u2010\u2011]")
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def fold(text: str) -> str:
    """Reduce text to what matching sees: lower case, no ligatures, one apostrophe and one hyphen."""
    text = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _lower(clean(text)))
    return _HYPHENS.sub("-", APOSTROPHES.sub("'", text))


def _lower(text: str) -> str:
    """Lower case, in which Turkish İ becomes a plain i. Python would leave its dot as a second character."""
    return text.lower().replace("i\u0307", "i")
