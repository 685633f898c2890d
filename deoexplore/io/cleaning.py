"""Text without the invisible characters that editors and web pages leave in it."""

import re
import unicodedata

from deoexplore.errors import check_type

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def clean(text: str) -> str:
    """Compose accents, and drop soft hyphens and other invisible characters. The text looks the same."""
    check_type(text, str, "one word or name as text")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def tidy(text: str) -> str:
    """Clean text, with single spaces and none at its ends: how a name is stored and looked up."""
    return " ".join(clean(text).split())
