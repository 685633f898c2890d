"""Rows and JSON objects as documents: one field is the text, `id` is the name, and the rest is metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.common import SENTENCE_ENDS, Reading, at_full_stops, described, key_name, names
from deoexplore.errors import InputError
from deoexplore.io.decoding import NotTextError

Record = tuple[int, dict[str, Any]]
"""A record's line or number, and its fields by `key_name`."""

TEXT_NAMES = names("text texts body content contents fulltext full_text sentence sentences transcript utterance")
LABEL_NAMES = names("""id doc_id docid docno guid title headline author authors speaker name date pubdate year url link
    source file filename genre category language lang country""")
SAMPLE = 20
"""The text's column is told from this many records."""
_NESTED = frozenset([list, dict])
_WORDS_PER_TOKEN = 1.25
"""A column whose list items are longer than this on average holds passages."""
_LONGEST_TOKEN = 6
"""In words."""


def documents(where: str, records: Iterable[Record], reading: Reading, asked: Sequence[str]) -> Iterator[Document]:
    """A document for each record with text in the `asked` columns, or else in the likeliest one.

    `where` names the file or sheet in messages.
    """
    records = iter(records)
    first = list(islice(records, SAMPLE))
    if not first:
        raise NotTextError(where, "there are no records in it")
    sample = [fields for _, fields in first]
    reading.columns = columns_of(sample)
    chosen = _asked_columns(where, asked, reading.columns) or [_likeliest_column(where, sample)]
    reading.column = ", ".join(chosen)
    for name in prose_columns(sample):
        if name not in chosen and any(isinstance(fields.get(name), list) for fields in sample):
            reading.left_out[f"the list {name!r} within records"] += 1
    has_tokens = {name: _has_tokens([fields.get(name) for fields in sample]) for name in chosen}
    return _documents(chain(first, records), has_tokens, reading)


def _documents(records: Iterable[Record], has_tokens: Mapping[str, bool], reading: Reading) -> Iterator[Document]:
    """`has_tokens` has the columns of text. A corpus may have millions of short records, so this loop does little."""
    first_column, *other_columns = has_tokens
    for number, fields in records:
        content = _content(fields.pop(first_column, None), has_tokens[first_column])
        for column in other_columns:
            content += _content(fields.pop(column, None), has_tokens[column])
        if not content:
            reading.left_out["records without text"] += 1
            continue
        metadata = described(fields.items())
        name = metadata.pop("id", "") or metadata.pop("doc_id", "") or f"{reading.name}:{number}"
        yield Document(name, content, metadata)


def flattened(value: Any, prefix: str = "") -> dict[str, Any]:
    """An object's fields. Nested keys are joined by dots, three deep, but those under `meta` count as its own.

    A list of objects, such as the turns of a conversation, gives a list for each of their keys.
    """
    if not isinstance(value, dict):
        return {"text": value}
    fields: dict[str, Any] = {}
    for key, item in value.items():
        name = prefix + key_name(key)
        if type(item) not in _NESTED:
            fields[name] = item
            continue
        if isinstance(item, list) and item and all(isinstance(part, dict) for part in item):
            item = {inner: [part.get(inner) for part in item] for inner in item[0]}
        if not isinstance(item, dict):
            fields[name] = item
        elif name in ("meta", "metadata"):
            fields = {key_name(inner): part for inner, part in item.items()} | fields
        elif name.count(".") < 2:
            fields |= flattened(item, f"{name}.")
    return fields


def all_flattened(values: list[Any]) -> Iterable[dict[str, Any]]:
    """Many objects' fields. Most are flat already, which is much quicker to see of all at once than of each."""
    if set(map(type, values)) == {dict}:
        keys = set(chain.from_iterable(values))
        kinds = set(map(type, chain.from_iterable(map(dict.values, values))))
        if kinds.isdisjoint(_NESTED) and all(key == key_name(key) for key in keys):
            return values
    return map(flattened, values)


def columns_of(records: Sequence[Mapping[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record))


def prose_columns(records: Sequence[Mapping[str, Any]]) -> dict[str, int]:
    """The columns that hold running text, and how much of it."""
    texts = {name: list(filter(None, (_start(row.get(name)) for row in records))) for name in columns_of(records)}
    return {name: sum(map(len, cells)) for name, cells in texts.items() if _is_prose(cells)}


def _content(value: object, has_tokens: bool) -> list[str | Sentence]:
    """A string is running text. A list holds passages, or else tokens, or a list of those for each sentence."""
    if isinstance(value, str):
        return [value] if value and not value.isspace() else []
    if not isinstance(value, list):
        return []
    if has_tokens and (tokens := _tokens(value)):
        is_one_sentence = SENTENCE_ENDS.isdisjoint(tokens[:-1])
        return [Sentence(tokens)] if is_one_sentence else list(at_full_stops(Sentence(tokens)))
    content: list[str | Sentence] = []
    for item in value:
        tokens = _tokens(item) if has_tokens and isinstance(item, list) else []
        content += [Sentence(tokens)] if tokens else _content(item, has_tokens)
    return content


def _tokens(items: list[Any]) -> list[str]:
    """A list as tokens, without blank ones. It has none if it has no text, or holds a list or a whole passage."""
    kinds = set(map(type, items))
    if str not in kinds or not kinds.isdisjoint(_NESTED):
        return []
    texts = items if kinds == {str} else [str(item) for item in items if item is not None]
    tokens = list(filter(None, map(str.strip, texts)))
    has_passage = any(token.count(" ") >= _LONGEST_TOKEN for token in tokens if " " in token)
    return [] if has_passage else tokens


def _has_tokens(values: list[Any]) -> bool:
    """Whether the lists among a column's values hold tokens: nearly all single words, and the odd *New York*."""
    items = [text for value in values if isinstance(value, list) for text in _strings(value) if text.strip()]
    return sum(len(text.split()) for text in items) <= _WORDS_PER_TOKEN * len(items)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, list):
        yield from chain.from_iterable(map(_strings, value))
    elif isinstance(value, str):
        yield value


def _asked_columns(where: str, asked: Sequence[str], columns: Sequence[str]) -> list[str]:
    for name in asked:
        if key_name(name) not in columns:
            raise InputError(where, f"it has no column {name!r}; choose {choices(columns)}", setting="column")
    return list(dict.fromkeys(map(key_name, asked)))


def _likeliest_column(where: str, records: Sequence[Mapping[str, Any]]) -> str:
    """The one column of running text, or the one among several that is named as text is."""
    columns, sizes = columns_of(records), prose_columns(records)
    prose = [name for name in sizes if name not in LABEL_NAMES] or list(sizes)
    largest = max((sizes[name] for name in prose), default=0)
    likely = [name for name in prose if name == "text" or 5 * sizes[name] >= largest]
    named = [name for name in columns if name in TEXT_NAMES]
    named = named or [name for name in columns if name.rpartition(".")[2] in TEXT_NAMES]
    if all(name in LABEL_NAMES for name in likely):
        likely = named or likely
    likely = [name for name in likely if name in named] or named + likely
    if not likely:
        problem = f"no column holds running text; choose {choices(columns)}, or another format"
        raise NotTextError(where, problem, setting="column")
    if len(likely) > 1:
        raise InputError(where, f"the text could be in {choices(likely)}; choose one or more", setting="column")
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


def choices(columns: Sequence[str]) -> str:
    """Such as `'a', 'b' or 'c'`."""
    *others, last = [repr(name) for name in columns[:30]] or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last
