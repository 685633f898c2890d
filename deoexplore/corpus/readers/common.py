"""What readers share."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.errors import InputError
from deoexplore.io.decoding import BLOCK, File
from deoexplore.io.sheets import column_name

LONGEST_VALUE = 1000
SENTENCE_ENDS = frozenset([".", "!", "?", "…", "。", "！", "？", "؟", "।"])
_CLOSERS = SENTENCE_ENDS | {"''", "”", "’", "»", ")", "]"}
_YEAR = re.compile(r"(?<!\d)(1\d|20)\d\d(?=\D|$|[01]\d[0-3]\d(?!\d))")
_DATED = re.compile("date|created|published")
_ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,8}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")

key_name = lru_cache(maxsize=4096)(column_name)


@dataclass
class Reading:
    """How one file is read. Its reader fills in what it finds out."""

    name: str
    """The file's path from the folder or archive that was given."""
    format: str
    column: str | None = None
    """The column or key that holds the text."""
    columns: Sequence[str] = ()
    encoding: str = "utf-8"
    accented: Sequence[str] = ()
    left_out: Counter[str] = field(default_factory=Counter)
    """How many parts of each kind were not taken as text, such as `records without text`."""


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def described(fields: Iterable[tuple[str, object]]) -> dict[str, str]:
    """A document's metadata: keys in one spelling, the first value of each, and a `year` if there is a date."""
    metadata: dict[str, str] = {}
    for key, value in fields:
        if isinstance(value, str | int | float) and value == value and (text := str(value)[:LONGEST_VALUE].strip()):
            text = text.removesuffix(".0") if isinstance(value, float) else " ".join(text.split())
            metadata.setdefault(key_name(key), text)
    if "year" not in metadata:
        for key in sorted(filter(_DATED.search, metadata), key=lambda key: (key != "date", "creat" not in key)):
            if year := _YEAR.search(metadata[key]):
                return metadata | {"year": year[0]}
    return metadata


def cut(blocks: Iterable[str], *places: str) -> Iterator[str]:
    """Cut text anew, each block after the last match of the first of the patterns that it has."""
    patterns = [re.compile(f"(?s:.+)(?:{place})") for place in places]
    rest = ""
    for block in blocks:
        if len(rest) > BLOCK // 8 and block:
            end = next((found.end() for pattern in patterns if (found := pattern.match(rest))), len(rest))
            yield rest[:end]
            rest = rest[end:]
        rest += block
    yield rest


def grouped(stream: Iterable[Document | Sentence], first: Document) -> Iterator[Document]:
    """Give each document in a stream the sentences that follow it, without holding them. `first` has any before."""

    def owned() -> Iterator[tuple[int, Document, Sentence]]:
        number, owner = 0, first
        for item in stream:
            if isinstance(item, Document):
                number, owner = number + 1, item
            else:
                yield number, owner, item

    for (_, document), items in groupby(owned(), lambda item: item[:2]):
        document.content = (sentence for _, _, sentence in items)
        yield document


def at_full_stops(tokens: Sentence) -> Iterator[Sentence]:
    """Find the sentences in tokens from a file that marks none."""
    words, start = tokens.words, 0
    for stop in range(1, len(words) + 1):
        if stop == len(words) or (words[stop] not in _CLOSERS and _has_ended(words, start, stop)):
            lemmas, tags, relations = (c and c[start:stop] for c in (tokens.lemmas, tokens.tags, tokens.relations))
            heads = tokens.heads if stop - start == len(words) else None
            yield Sentence(
                words[start:stop], lemmas, tags, heads, relations, tokens.spaces and tokens.spaces[start:stop]
            )
            start = stop


def _has_ended(words: Sequence[str], start: int, stop: int) -> bool:
    while stop > start and words[stop - 1] in _CLOSERS:
        stop -= 1
        if words[stop] in SENTENCE_ENDS:
            return True
    return False


def unescaped(text: str) -> str:
    """Replace entities, but only whole ones: `R&D` and `&copy` stay."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def attributes(tag: str) -> list[tuple[str, str]]:
    """The attributes of a start tag, in a format that is less strict than XML."""
    found = re.findall(r"""([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag)
    return [(key, html.unescape("".join(value))) for key, *value in found]


def unclosed(file: File, element: str, line: int) -> InputError:
    return InputError(file.name, f"this <{element}> is never closed; is the file cut off?", line)
