"""A file's accented letters, which show whether it is being read in the right encoding."""

import re
import string
from itertools import filterfalse, islice

from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_SEARCHED = 1 << 15
"""How many characters are searched for accented words, from the first of them on."""
_MOST_SHOWN = 8


def accented_words(file: File) -> list[str]:
    """Some of the first words that are not ASCII, for a user to look at."""
    if file.head.isascii():
        return []
    text = file.head.decode(file.encoding, "ignore").removeprefix("\ufeff")
    try:
        text.encode("ascii")
    except UnicodeEncodeError as first:
        word_start = max(text.rfind(" ", 0, first.start), text.rfind("\n", 0, first.start), 0)
        words = re.split(r'[\s<>",;|]', text[word_start : word_start + _SEARCHED])
        accented = islice(filterfalse(str.isascii, words), 100)
        distinct = dict.fromkeys(word.strip(string.punctuation)[:30] for word in accented)
        return sorted(distinct, key=lambda word: not word.isalpha())[:_MOST_SHOWN]
    return []


def check_undamaged(file: File) -> None:
    """Refuse UTF-8 with a stray byte in it. That rules UTF-8 out, and any other encoding garbles all the accents."""
    if file.given_encoding or file.encoding.startswith("utf"):
        return
    text = file.head.decode("utf-8", "replace")
    strays = text.count("\ufffd")
    sound_letters = len(text) - len(text.encode("ascii", "ignore")) - strays
    if 0 < strays <= sound_letters:
        line = 1 + text.count("\n", 0, text.index("\ufffd"))
        problem = "this is not UTF-8, as the rest is: the file is damaged here, or mixes two encodings"
        way_out = "retype the line, or give the encoding latin-1 and check the accents"
        raise InputError(file.name, f"{problem}; {way_out}", line, setting="encoding")
