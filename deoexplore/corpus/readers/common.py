"""What readers share."""

import datetime
import html
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import AnyStr, TypeVar

from deoexplore.corpus.documents import Document, Sentence, Sentences
from deoexplore.errors import InputError
from deoexplore.io.decoding import File
from deoexplore.io.sheets import column_name
from deoexplore.io.unpacking import BLOCK
from deoexplore.language.tokeniser import FINAL_MARKS

T = TypeVar("T")

LONGEST_VALUE = 1000
SENTENCE_ENDS = frozenset(FINAL_MARKS)
CLOSERS = SENTENCE_ENDS | {"''", "”", "’", "»", ")", "]", "」", "』", "）"}
_YEAR = re.compile(r"(?<!\d)(1\d|20)\d\d(?=\D|$|[01]\d[0-3]\d(?!\d))")
_DATED = re.compile(r"(?<!candi)(?<!man)(?<!vali)date|created|published|timestamp|^(?:datum|fecha|day)$")
_SERIAL_DATE = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_UNIX_TIME = re.compile(r"1[0-8]\d{8}(?:\d{3})?(?:\.\d+)?")
_ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,8}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")

key_name = lru_cache(maxsize=4096)(column_name)


@dataclass
class Reading:
    """How one file is read. Its reader fills in what it finds out."""

    name: str
    """The file's path from the folder or archive that was given."""
    format: str
    asked: Sequence[str] = ()
    """The columns, keys or tiers that the user has chosen as the text."""
    column: str | None = None
    """Those that the text was taken from, with commas between."""
    columns: Sequence[str] = ()
    """All that there are to choose among."""
    encoding: str = "utf-8"
    accented: Sequence[str] = ()
    left_out: Counter[str] = field(default_factory=Counter)
    """How many parts of each kind were not taken as text, such as `records without text`."""
    mended: Counter[str] = field(default_factory=Counter)
    """How many faults of each kind were mended, such as `HTML entities`."""


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def described(fields: Iterable[tuple[str, object]]) -> dict[str, str]:
    """A document's metadata: keys in one spelling, the first value of each, and a `year` if there is a date.

    Only strings and numbers are metadata.
    """
    metadata: dict[str, str] = {}
    dated = []
    for written_key, value in fields:
        if isinstance(value, str):
            text = " ".join(value[:LONGEST_VALUE].split())
        elif isinstance(value, int):
            text = f"{value}"[:LONGEST_VALUE]
        elif isinstance(value, float) and not math.isnan(value):
            text = f"{value}".removesuffix(".0")
        else:
            continue
        key, is_dated = _key(written_key)
        if text and key not in metadata:
            if is_dated:
                dated.append(key)
                text = _from_serial(text)
            metadata[key] = text
    if dated and "year" not in metadata:
        if len(dated) > 1:
            dated.sort(key=lambda key: (key != "date", "creat" not in key))
        for key in dated:
            if year := _year(metadata[key]):
                metadata["year"] = year
                break
    return metadata


@lru_cache(maxsize=4096)
def _key(written: str) -> tuple[str, bool]:
    """A key's one spelling, and whether it is the name of a date."""
    key = key_name(written)
    return key, bool(_DATED.search(key))


@lru_cache(maxsize=4096)
def _from_serial(value: str) -> str:
    """A date that has lost its format in Excel is a number of days, such as 44259 for 2021-03-04."""
    if not _SERIAL_DATE.fullmatch(value):
        return value
    return (_EXCEL_EPOCH + datetime.timedelta(int(value[:5]))).isoformat()


@lru_cache(maxsize=4096)
def _year(date: str) -> str:
    """The year in a date of any form. Ten digits, or thirteen, are the seconds or milliseconds since 1970."""
    if _UNIX_TIME.fullmatch(date):
        return str(datetime.datetime.fromtimestamp(int(date[:10]), datetime.UTC).year)
    found = _YEAR.search(date)
    return found[0] if found else ""


def cut(blocks: Iterable[AnyStr], *places: AnyStr) -> Iterator[AnyStr]:
    """Cut text anew, each block after the last match of the first of the patterns that it has."""
    rest = places[0][:0]
    for block in blocks:
        if len(rest) > BLOCK // 8 and block:
            found = (_up_to_the_last(place).match(rest) for place in places)
            end = next((match.end() for match in found if match), len(rest))
            yield rest[:end]
            rest = rest[end:]
        rest += block
    yield rest


def _up_to_the_last(place: AnyStr) -> re.Pattern[AnyStr]:
    if isinstance(place, bytes):
        return re.compile(b"(?s:.+)(?:%b)" % place)
    return re.compile(f"(?s:.+)(?:{place})")


def grouped(stream: Iterable[Document | Sentences], first: Document) -> Iterator[Document]:
    """Give each document in a stream the sentences that follow it, without holding them. `first` has any before."""

    def owned() -> Iterator[tuple[int, Document, Sentences]]:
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
        if stop == len(words) or (words[stop] not in CLOSERS and _has_ended(words, start, stop)):
            yield _part(tokens, start, stop)
            start = stop


def _part(tokens: Sentence, start: int, stop: int) -> Sentence:
    """Some of a sentence's words. Heads count from the first word, so only the whole keeps them."""
    if stop - start == len(tokens.words):
        return tokens

    def cut_out(column: Sequence[T] | None) -> Sequence[T] | None:
        return column and column[start:stop]

    return Sentence(
        tokens.words[start:stop],
        lemmas=cut_out(tokens.lemmas),
        tags=cut_out(tokens.tags),
        relations=cut_out(tokens.relations),
        spaces=cut_out(tokens.spaces),
        upos=cut_out(tokens.upos),
    )


def _has_ended(words: Sequence[str], start: int, stop: int) -> bool:
    while stop > start and words[stop - 1] in CLOSERS:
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
