"""Words that a hyphen breaks at the end of a line: *re-fused* is one word, and *well-known* keeps its hyphen.

Only the whole corpus can tell the two apart. So the halves are first joined by `BREAK`, which the tokeniser takes
for a hyphen within a word, and each such token is settled once the vocabulary has been counted.
"""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.language.definition import Language

BREAK = "-\u034f"
"""A hyphen and a combining grapheme joiner, which is invisible."""

_CONTINUATION = r"[ \t]*\n(?:[ \t\f]*(?=\w)|\s{1,80}(?:\d{1,4} *\n\s{1,80})?(?=[a-zß-ÿа-я]))"
"""A line break. If the word clearly goes on, as over the end of a page, empty lines and a page number may follow."""
_SUSPENDED = r"(?:and|or|to|et|ou|en|of|och|og),? \w+-\w|(?:und|oder|bzw|sowie)\b"
"""What follows a hyphen that waits for a later word, as in *pre- and post-war*."""
_BETWEEN_DASHES = re.compile(r"(?<!\S)-(?:\d+|[IVXLC]+)\Z")
"""The number of a chapter or page, as in `-II-`, up to its second dash."""
_BROKEN = {hyphen: re.compile(rf"{hyphen}(?<=\w.){_CONTINUATION}(?!{_SUSPENDED})") for hyphen in "-\u2010¬\u00ad"}


def mark_broken_words(text: str, mended: Counter[str]) -> str:
    """The text with the halves of each broken word side by side. Such words are counted in `mended`."""

    def joined(broken: re.Match[str]) -> str:
        if _BETWEEN_DASHES.search(broken.string, max(broken.start() - 12, 0), broken.start()):
            return broken[0]
        mended["words broken at line ends, now joined"] += 1
        return BREAK if broken[0][0] in "-\u2010" else ""

    for hyphen, pattern in _BROKEN.items():
        if hyphen in text:
            text = pattern.sub(joined, text)
    return text


def settled(spellings: pa.Array, counts: np.ndarray, language: Language) -> pa.Array:
    """A vocabulary in which each broken word is whole or has a plain hyphen. `counts` has each token's frequency."""
    is_broken = pc.match_substring(spellings, BREAK)
    if not pc.any(is_broken).as_py():
        return spellings
    broken = spellings.filter(is_broken).to_pylist()
    wanted = {word.strip().replace(BREAK, join).lower() for word in broken for join in ("", "-")}
    forms = pc.utf8_lower(pc.ascii_ltrim_whitespace(spellings))
    is_wanted = pc.is_in(forms, pa.array(wanted, pa.string()))
    seen: Counter[str] = Counter()
    for form, times in zip(forms.filter(is_wanted).to_pylist(), counts[np.asarray(is_wanted)], strict=True):
        seen[form] += times
    whole = [word.replace(BREAK, "-" if _keeps_hyphen(word.strip(), seen, language) else "") for word in broken]
    return pc.replace_with_mask(spellings, is_broken, pa.array(whole, pa.string()))


def _keeps_hyphen(word: str, seen: Counter[str], language: Language) -> bool:
    """The spelling that the corpus has more often within lines wins. If it has neither, the dictionary decides."""
    joined, hyphenated = word.replace(BREAK, "").lower(), word.replace(BREAK, "-").lower()
    before, _, after = word.partition(BREAK)
    if not after:
        return False
    if seen[joined] or seen[hyphenated]:
        return seen[hyphenated] > seen[joined]
    starts_a_name = after[0].isupper() and not word.isupper()
    if before[-1].isdigit() or after[0].isdigit() or starts_a_name:
        return True
    if not language.has_lemmatiser:
        return False
    from simplemma import is_known

    def known(form: str) -> bool:
        return bool(form) and is_known(form.lower(), language.code.partition("-")[0])

    if known(joined):  # It also lists *wellknown* and *re-fused*, but a short first half is nearly always a prefix.
        return known(hyphenated) and len(before) > 3
    return known(hyphenated) or (known(before.rpartition("-")[2]) and known(after.partition("-")[0]))
