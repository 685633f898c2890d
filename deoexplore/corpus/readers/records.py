"""Rows and JSON objects as documents: one field is the text, `id` is the name, and the rest is metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.common import Reading, described, key_name, names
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
_SHORT_PHRASE = re.compile(r"\S+(?: +\S+){1,4}(?<![.!?])")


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
    return _documents(chain(first, records), chosen, reading)


def _documents(records: Iterable[Record], text_columns: Sequence[str], reading: Reading) -> Iterator[Document]:
    """A corpus may have millions of short records, so this loop does little."""
    first_column, *other_columns = text_columns
    for number, fields in records:
        content = _content(fields.pop(first_column, None))
        for column in other_columns:
            content += _content(fields.pop(column, None))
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


def _content(value: object) -> list[str | Sentence]:
    """A string is running text. A list holds the tokens of a sentence, or else passages."""
    if isinstance(value, str):
        return [value] if value and not value.isspace() else []
    if not isinstance(value, list) or not value:
        return []
    if all(isinstance(item, str) for item in value):
        tokens = list(filter(None, map(str.strip, value)))
        if _are_tokens(tokens):
            return [Sentence(tokens)]
    return [piece for item in value for piece in _content(item)]


def _are_tokens(items: list[str]) -> bool:
    """Whether most items are single words, and the others are as short as *New York* and end no sentence."""
    spaced = [item for item in items if " " in item]
    return 2 * len(spaced) < len(items) and all(map(_SHORT_PHRASE.fullmatch, spaced))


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
