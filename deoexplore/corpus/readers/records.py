"""Rows and JSON objects as documents: one field is the text, `id` is the name, and the rest is metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.common import Reading, described, key_name, names, unescaped
from deoexplore.errors import InputError
from deoexplore.io.decoding import NotTextError

Record = tuple[int, dict[str, Any]]
"""A record's line or number, and its fields by `key_name`."""

TEXT_NAMES = names("text texts body content contents fulltext full_text sentence sentences transcript utterance")
LABEL_NAMES = names("""id doc_id docid docno guid title headline author authors speaker name date pubdate year url link
    source file filename genre category language lang country""")
_HTML = re.compile(r"(?i)</(?:p|div|span|a|b|i|u|em|strong|li|h\d|td|pre|code|blockquote|font|su[bp])>|<(?:p|br ?/?)>")


def documents(where: str, records: Iterable[Record], reading: Reading) -> Iterator[Document]:
    """`where` names the file or sheet in messages."""
    records = iter(records)
    first = list(islice(records, 20))
    if not first:
        raise NotTextError(where, "there are no records in it")
    column = reading.column = _text_column(where, [fields for _, fields in first], reading)
    for number, fields in chain(first, records):
        content = _content(fields.pop(column, None))
        if not content:
            reading.left_out["records without text"] += 1
            continue
        metadata = described(fields.items())
        name = metadata.pop("id", None) or metadata.pop("doc_id", None) or f"{reading.name}:{number}"
        yield Document(name, content, metadata)


def without_markup(text: str) -> str:
    """Scraped text often keeps its HTML tags and entities."""
    if "<" in text and _HTML.search(text):
        from deoexplore.corpus.readers.html import fragment_text

        return fragment_text(text)
    return unescaped(text)


def _content(value: object) -> list[str | Sentence]:
    """A string is running text. A list holds passages, or tokens if none has a space."""
    if isinstance(value, str):
        return [without_markup(value)] if value and not value.isspace() else []
    if not isinstance(value, list) or not value:
        return []
    if all(isinstance(item, str) and item and " " not in item for item in value):
        return [Sentence(value)]
    return [piece for item in value for piece in _content(item)]


def _text_column(where: str, records: Sequence[Mapping[str, Any]], reading: Reading) -> str:
    """The column that was asked for; else the one of running text, or the one of those that is named as text is."""
    columns = reading.columns = list(dict.fromkeys(name for record in records for name in record))
    if reading.column:
        if key_name(reading.column) not in columns:
            raise InputError(where, f"it has no column {reading.column!r}; --column can be {_listed(columns)}")
        return key_name(reading.column)
    texts = {name: [text for record in records if (text := _start(record.get(name)))] for name in columns}
    size = {name: sum(map(len, texts[name])) for name in columns}
    prose = [name for name in columns if _is_prose(texts[name])]
    prose = [name for name in prose if name not in LABEL_NAMES] or prose
    likely = [name for name in prose if name == "text" or 5 * size[name] >= max(size[other] for other in prose)]
    named = [name for name in columns if name in TEXT_NAMES]
    named = named or [name for name in columns if name.rpartition(".")[2] in TEXT_NAMES]
    if all(name in LABEL_NAMES for name in likely):
        likely = named or likely
    likely = [name for name in likely if name in named] or named + likely
    if not likely:
        raise NotTextError(where, f"no column holds running text; --column can be {_listed(columns)}, or try --format")
    if len(likely) > 1:
        raise InputError(where, f"the text could be in {_listed(likely)}; choose one with --column")
    return likely[0]


def _start(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_start, value[:200]))[:2000].strip()
    return value[:2000].strip() if isinstance(value, str) else ""


def _is_prose(texts: Sequence[str]) -> bool:
    """Three words on average, where four letters of a script without spaces count as a word."""
    words = sum(len(re.findall(r"(?<!\S)\S*[^\W\d]", text[:200])) for text in texts)
    unspaced = sum(len(re.findall(r"[\u0e00-\u0eff\u3040-\u9fff]", text[:200])) for text in texts)
    return bool(texts) and words + unspaced / 4 >= 3 * len(texts)


def _listed(columns: Sequence[str]) -> str:
    *others, last = [repr(name) for name in columns[:30]] or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last
