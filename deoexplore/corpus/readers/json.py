"""JSON Lines, as a stream, and JSON. Each object is a document."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import records
from deoexplore.corpus.readers.common import Reading, key_name
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_JSON = 500 << 20
_SPACE = re.compile(r"[\s\ufeff]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_lines(file: File, reading: Reading) -> Iterator[Document]:
    def objects() -> Iterator[records.Record]:
        for number, line in enumerate(file.lines(), 1):
            try:
                values = [orjson.loads(line)]
            except orjson.JSONDecodeError:
                values = list(_values(file, line.rstrip(), number))
            for value in values:
                yield number, _fields(value)

    if re.match(r"\s*(?:\[\s*\{|[\[{] *\n)", file.sample):
        reading.format = "json"
        return read(file, reading)
    return records.documents(file.name, objects(), reading)


def read(file: File, reading: Reading) -> Iterator[Document]:
    values = _values(file, file.read(MAX_JSON, "save it as JSON Lines, which has none"), 1)
    objects = (_fields(item) for value in values for item in _unwrapped(value))
    return records.documents(file.name, enumerate(objects, 1), reading)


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


def _unwrapped(value: Any) -> list[Any]:
    """The records in a list; in columns, as pandas writes; in an object's lists; or in an object, by id."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    texts = [part for key, part in value.items() if key_name(key) in records.TEXT_NAMES]
    if texts and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if texts and all(isinstance(part, dict) and part.keys() == parts[0].keys() for part in parts):
        return [{name: column[row] for name, column in value.items()} for row in parts[0]]
    if value.keys() - {"index"} == {"columns", "data"} and all(isinstance(part, list) for part in parts):
        return [
            dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"] if isinstance(row, list)
        ]
    lists = [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]
    if lists and not any(isinstance(text, str) for text in texts):
        named = [part for part in lists if not records.TEXT_NAMES.isdisjoint(map(key_name, part[0]))]
        alike = [part for part in lists if part[0].keys() == max(lists, key=len)[0].keys()]
        return [record for part in named or alike for record in part]
    if not texts and all(isinstance(part, dict) for part in parts):
        return [{"id": key, **part} for key, part in value.items()]
    if not texts and len(parts) > 10 and all(isinstance(part, str) for part in parts):
        return [{"id": key, "text": part} for key, part in value.items()]
    return [value]


def _fields(value: Any, prefix: str = "") -> dict[str, Any]:
    """Nested keys are joined by dots, three deep. Those under `meta` or `metadata` count as the object's own.

    A list of objects, such as the turns of a conversation, gives a list for each of their keys.
    """
    if not isinstance(value, dict):
        return {"text": value}
    fields: dict[str, Any] = {}
    for key, item in value.items():
        name = prefix + key_name(key)
        if isinstance(item, list) and item and all(isinstance(part, dict) for part in item):
            item = {inner: [part.get(inner) for part in item] for inner in item[0]}
        if not isinstance(item, dict):
            fields[name] = item
        elif name in ("meta", "metadata"):
            fields = {key_name(inner): part for inner, part in item.items()} | fields
        elif name.count(".") < 2:
            fields |= _fields(item, f"{name}.")
    return fields
