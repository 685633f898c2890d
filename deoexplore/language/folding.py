"""When two spellings are one word, in every language: corpora, word lists, labels and queries all come through here."""

import re
import unicodedata

from deoexplore.io.cleaning import clean

_APOSTROPHES = "’‘ʼ´`"
APOSTROPHE_MARKS = f"'{_APOSTROPHES}"
APOSTROPHES = re.compile(f"[{_APOSTROPHES}]")
_PLAIN_SPELLINGS = {
    **dict.fromkeys(_APOSTROPHES, "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
    "i\u0307": "i",  # This is the lower case of Turkish İ, whose dot Python leaves as a second character.
}


def fold(text: str) -> str:
    """Reduce text to what matching sees: lower case, no ligatures, one apostrophe and one hyphen."""
    text = clean(text).lower()
    for special, plain in _PLAIN_SPELLINGS.items():
        text = text.replace(special, plain)
    return text
