"""JSON Lines, as a stream, and JSON. Each object is a document."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import orjson

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import records
from deoexplore.corpus.readers.common import Reading, key_name
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_JSON = 500 << 20
_BATCH_BYTES = 1 << 16
_SPACE = re.compile(r"[\s\ufeff]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_lines(file: File, reading: Reading) -> Iterator[Document]:
    if re.match(r"\s*(?:\[\s*\{|[\[{] *\n)", file.sample):
        reading.format = "json"
        return read(file, reading)
    return records.documents(file.name, chain.from_iterable(_batches(file)), reading, reading.asked)


def _batches(file: File) -> Iterator[Iterable[records.Record]]:
    """The records, many lines at a time. Usually orjson takes all the lines as they are in the file."""
    stream, first = file.utf8_lines(), 1
    while lines := stream.readlines(_BATCH_BYTES):
        try:
            values = list(map(orjson.loads, lines))
        except orjson.JSONDecodeError:
            yield _one_by_one(file, lines, first)
        else:
            yield enumerate(records.all_flattened(values), first)
        first += len(lines)


def _one_by_one(file: File, lines: list[bytes], first: int) -> Iterator[records.Record]:
    """The few lines that orjson refuses get a more lenient reading."""
    for number, line in enumerate(lines, first):
        try:
            values: Iterable[Any] = [orjson.loads(line)]
        except orjson.JSONDecodeError:
            values = _values(file, file.decoded(line, number).rstrip(), number)
        for value in values:
            yield number, records.flattened(value)


def read(file: File, reading: Reading) -> Iterator[Document]:
    """A file may hold several lists of records. Those with text are read, and the others are reported."""
    lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for value in _values(file, file.read(MAX_JSON, "save it as JSON Lines, which has none"), 1):
        for name, items in _record_lists(value).items():
            lists[name] += map(records.flattened, items)
    chosen = _with_text({name: found[: records.SAMPLE] for name, found in lists.items()}, reading.asked)
    reading.left_out.update(
        {f"the items of the list {name!r}": len(lists[name]) for name in lists if name not in chosen}
    )
    first = 1
    for name, asked in chosen.items():
        yield from records.documents(file.name, enumerate(lists[name], first), reading, asked)
        first += len(lists[name])


def _with_text(samples: dict[str, list[dict[str, Any]]], asked: Sequence[str]) -> dict[str, Sequence[str]]:
    """The lists to read, each with the asked keys that it has.

    These are the lists with an asked key; else those with a key such as `text`; else those with running text.
    """
    keys = {name: records.columns_of(sample) for name, sample in samples.items()}
    everywhere = {key for listed in keys.values() for key in listed}
    if asked and everywhere.issuperset(map(key_name, asked)):
        present = {name: [key for key in asked if key_name(key) in keys[name]] for name in samples}
        return {name: found for name, found in present.items() if found}
    named = [name for name in samples if any(key.rpartition(".")[2] in records.TEXT_NAMES for key in keys[name])]
    prose = [name for name in samples if records.prose_columns(samples[name]).keys() - records.LABEL_NAMES]
    return dict.fromkeys(named or prose or list(samples)[:1], asked)


def _values(file: File, text: str, line: int) -> Iterator[Any]:
    """Read as Python writes, which allows NaN, and half an emoji at the end of a shortened post."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, end = decoder.raw_decode(text, at)
            if re.compile(r"\\u[dD][89a-fA-F]").search(text, at, end):
                value = json.loads(_SURROGATE.sub("", json.dumps(value, ensure_ascii=False)))
        except json.JSONDecodeError as error:
            problem = (
                f"this is not valid JSON, or is cut off ({error.msg.removesuffix(' at')} at character {error.colno})"
            )
            raise InputError(file.name, problem, line + error.lineno - 1) from None
        except (RecursionError, ValueError):
            raise InputError(file.name, "the JSON is nested too deeply, or has too long a number", line) from None
        yield value
        at = end


def _record_lists(value: Any) -> dict[str, list[Any]]:
    """The records in a value, under the name of the list that holds them, if there are lists within an object."""
    if not isinstance(value, dict):
        return {"": value if isinstance(value, list) else [value]}
    parts = list(value.values())
    texts = [part for key, part in value.items() if key_name(key) in records.TEXT_NAMES]
    if rows := _rows_of_columns(value, bool(texts)):
        return {"": rows}
    if any(isinstance(text, str) for text in texts):
        return {"": [value]}
    lists = dict(_lists_within(value))
    is_by_id = all(isinstance(part, dict) for part in parts)
    has_own_text = is_by_id and any(isinstance(item, str) and item.count(" ") > 2 for item in _grandchildren(value))
    if any(isinstance(items[0], dict) for items in lists.values()) and not has_own_text:
        return lists
    if not texts and is_by_id:
        return {"": [{"id": key, **part} for key, part in value.items()]}
    if not texts and len(parts) > 10 and all(isinstance(part, str) for part in parts):
        return {"": [{"id": key, "text": part} for key, part in value.items()]}
    return {"": [value]}


def _rows_of_columns(value: dict[str, Any], names_text: bool) -> list[dict[str, Any]]:
    """The rows of a table that is stored by column, in any of the ways that pandas has."""
    parts = list(value.values())
    if names_text and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        holds_records = any(isinstance(item, dict) for part in parts for item in part[:1])
        return [] if holds_records else [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if names_text and all(isinstance(part, dict) and part.keys() == parts[0].keys() for part in parts):
        return [{name: column[row] for name, column in value.items()} for row in parts[0]]
    if value.keys() - {"index"} == {"columns", "data"} and all(isinstance(part, list) for part in parts):
        names = list(map(str, value["columns"]))
        return [dict(zip(names, row, strict=False)) for row in value["data"] if isinstance(row, list)]
    return []


def _grandchildren(value: dict[str, Any]) -> Iterator[Any]:
    return (item for part in value.values() for item in part.values())


def _lists_within(value: dict[str, Any], path: str = "") -> Iterator[tuple[str, list[Any]]]:
    """The lists of objects, and of sentences, in an object and in the objects within it."""
    for key, part in value.items():
        if isinstance(part, dict) and path.count(".") < 3:
            yield from _lists_within(part, f"{path}{key}.")
        elif isinstance(part, list) and part and (isinstance(part[0], dict) or _holds_sentences(part)):
            yield path + key, part


def _holds_sentences(items: list[Any]) -> bool:
    return bool(records.prose_columns([{"item": item} for item in items[: records.SAMPLE]]))
