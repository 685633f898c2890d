"""Mending running text that has been through a web page, a wrong encoding or a typesetter.

Most text needs none of this, so each step first looks for one telling character, which costs next to nothing.
"""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from html.entities import html5

from deoexplore.corpus.documents import Document, Piece, Sentence, Sentences
from deoexplore.corpus.mending_hyphens import mark_broken_words
from deoexplore.corpus.readers.common import Reading, names
from deoexplore.language.contractions import NEGATED

_FIRST_BYTES = bytes.fromhex("c2 c3 c4 c5 c8 ce cf d0 d1 d7 d8 d9 e2 e3 e4 ef f0")
"""The commonest bytes that begin a letter or mark in UTF-8."""

_ENTITY = re.compile(r"&(?:amp;)*([A-Za-z]\w{1,8};|#\d{1,7};|#[xX][0-9A-Fa-f]{1,6};)")
_ATTRIBUTE = r"""[\w:.-]+\s*=\s*(?:"[^"]{0,2000}"|'[^']{0,2000}'|[^\s"'<>]+)"""
_FLAG = "nowrap|noshade|checked|selected|disabled|hidden|controls|allowfullscreen|async|defer"
_TAG = re.compile(
    rf"<(?P<end>/)?(?P<name>[A-Za-z][\w:-]*)(?P<attributes>(?:\s+(?:{_ATTRIBUTE}|{_FLAG}))*)\s*(?P<empty>/)?>"
)
_HIDDEN = re.compile(r"<(?:!--(?:(?!<!--).)*?-->|(script|style)\b(?:(?!<\1).)*?</\1>|!doctype[^<>]*>)", re.I | re.S)
_INLINE = names("a abbr b big cite code del em font i img ins kbd mark q small span strike strong sub sup tt u wbr")
_BLOCKS = names("""p h div hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd pre blockquote center table thead tbody tr td th
    html head title body section article header footer figure figcaption s""")

_PARTED_ENDING = re.compile(r"'(?: |(?<= '))[tT]\b")
_NEGATED_STEM = re.compile(rf"(?i)\b(?:{NEGATED})n ?$")
_LONGEST_STEM = len("shouldn ")

_HIDDEN_TEXT = re.compile(r"@(?: @){9,}")
"""COCA and its sister corpora put ten @ in the place of words that they withhold."""


def mend(document: Document, reading: Reading) -> Document:
    """Have a document's text mended as it is read, and count what is done in the file's `Reading`."""
    document.content = _pieces(document.content, reading, is_wrapped=not document.sentence_per_line)
    return document


def _pieces(content: Iterable[Piece], reading: Reading, is_wrapped: bool) -> Iterator[Piece]:
    for piece in content:
        if isinstance(piece, str):
            yield _mended(piece, reading, is_wrapped)
        elif reading.encoding.startswith("utf"):
            yield piece
        else:
            yield from _mended_words(piece, reading)


def _mended(text: str, reading: Reading, is_wrapped: bool) -> str:
    """Text without garbled letters, HTML's entities and tags, and, if its lines are wrapped, breaks within words."""
    counts = reading.mended
    if "&" in text:
        text = _without_entities(text, counts)
    if not text.isascii():
        text = _without_garbling(text, counts, reading.encoding)
    if "<" in text:
        text = _without_tags(text, counts)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)  # These are a terminal's colours.
    if "@" in text:
        text, gaps = _HIDDEN_TEXT.subn("\n\n", text)
        counts["gaps of ten @, which end their sentence"] += gaps
    if "'" in text:
        text = _with_whole_negations(text, counts)
    if is_wrapped and "\n" in text:
        text = mark_broken_words(text, counts)
    return text


def _with_whole_negations(text: str, counts: Counter[str]) -> str:
    """Text that Moses or the like has tokenised has *don 't*, in which no rule would see *n't*."""
    parts, done = [], 0
    for ending in _PARTED_ENDING.finditer(text):  # Endings are far quicker to find than stems.
        if stem := _NEGATED_STEM.search(text, max(0, ending.start() - _LONGEST_STEM), ending.start()):
            parts += [text[done : stem.start()], (stem[0] + ending[0]).replace(" ", "")]
            done = ending.end()
            counts["words such as don 't, now don't"] += 1
    return "".join([*parts, text[done:]])


def _without_entities(text: str, counts: Counter[str]) -> str:
    """Only whole entities are replaced: `R&D` and `&copy` stay. Scrapers often escape twice, as in `&amp;#39;`."""

    def character(entity: re.Match[str]) -> str:
        if entity[1][0] != "#" and entity[1] not in html5:
            return entity[0].replace("&amp;", "&")
        counts["HTML entities"] += 1
        return html.unescape(f"&{entity[1]}")

    return _ENTITY.sub(character, text)


@cache
def _signs_of_garbling(encoding: str) -> dict[str, str]:
    """How UTF-8 begins when it has been read in a common legacy encoding or in this one: a pattern for each letter."""
    signs = {"‚": "‚Ä", "√": "√[^ -~]", "в": "вЂ", "Ă": "Ă[©®˘Ľ¤¶ˇł]"}
    pages = ["cp1252", "latin-1", *([] if encoding.startswith("utf") else [encoding])]
    second = {letter for page in pages for letter in bytes(range(0x80, 0xC0)).decode(page, "ignore")}
    for first in "".join(_FIRST_BYTES.decode(page, "ignore") for page in pages):
        lost_space = " " if first in "ÂÃ" else ""  # The second half of à is a no-break space, which is gone by now.
        signs[first] = f"{re.escape(first)}[{re.escape(''.join(sorted(second)))}{lost_space}]"
    return signs


def _signs_in(text: str, encoding: str) -> list[re.Pattern[str]]:
    patterns = (re.compile(sign) for first, sign in _signs_of_garbling(encoding).items() if first in text)
    return [pattern for pattern in patterns if pattern.search(text)]


def _without_garbling(text: str, counts: Counter[str], encoding: str) -> str:
    """ftfy is slow, so it gets only the lines that may be garbled, as `donâ€™t` is."""
    if any(ligature in text for ligature in "ﬁﬂﬀﬃﬄ"):
        from ftfy.fixes import fix_latin_ligatures

        text = fix_latin_ligatures(text)
    signs = _signs_in(text, encoding)
    if not signs:
        return text
    from ftfy import fix_encoding

    lines = text.split("\n")
    for number, line in enumerate(lines):
        if not line.isascii() and any(sign.search(line) for sign in signs):
            lines[number] = fix_encoding(line)
            counts["lines with garbled letters, such as â€™ for ’"] += lines[number] != line
    return "\n".join(lines)


def _mended_words(piece: Sentence | Sentences, reading: Reading) -> Iterator[Sentence | Sentences]:
    """A file that mixes UTF-8 with a legacy encoding can be read only in the latter, which garbles the rest."""

    def whole(words: Sequence[str], counts: Counter[str]) -> list[str]:
        return _without_garbling("\n".join(words), counts, reading.encoding).split("\n")

    text = piece.utf8().decode()
    if text.isascii() or not _signs_in(text, reading.encoding):
        yield piece
        return
    for sentence in piece.each() if isinstance(piece, Sentences) else [piece]:
        words, lemmas = whole(sentence.words, reading.mended), sentence.lemmas and whole(sentence.lemmas, Counter())
        yield replace(sentence, words=words, lemmas=lemmas) if len(words) == len(sentence.words) else sentence


def _without_tags(text: str, counts: Counter[str]) -> str:
    """Only what is well formed is a tag, so `x<y … y>x` loses no word. Nor is `<laughs>` one, unless it is closed."""
    closed = {name.lower() for name in re.findall(r"</([\w:-]+)>", text)}

    def replacement(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        stands_alone = text[tag.start() - 1 : tag.start()] in ("", "\n") and text.startswith("\n", tag.end())
        if name == "br":
            new = "\n"
        elif name in _INLINE:
            new = ""
        elif name in _BLOCKS:
            new = "\n\n"
        elif name in closed or tag["attributes"] or tag["empty"]:
            new = "\n\n" if stands_alone else " "
        else:
            return tag[0]
        counts["HTML tags"] += 1
        return new

    text, hidden = _HIDDEN.subn(" ", text)
    counts["HTML tags"] += hidden
    text = re.sub(r"(?i)(<br ?/?>) *\n", r"\1", text)  # Together these are one line break, and no empty line.
    return _TAG.sub(replacement, text).strip()
