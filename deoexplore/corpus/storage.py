"""The files of an index.

A corpus is a folder with `corpus.json`, the manifest, and one subfolder named for its build. That holds:

    tokens.arrow, tag.arrow, relation.arrow    what the numbers in those columns stand for; 0 is nothing
    digests.npy                                a hash of each document's text
    N.tokens.npy, N.tag.npy, ...               the columns of shard N, a number per token
    N.sentences.npy, N.documents.arrow         where the shard's sentences and documents start
    lemmas.arrow                               each token's lemma; made on first use, and safe to delete
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import draft_of

FORMAT = 1
MANIFEST = "corpus.json"
CODED_COLUMNS = ("tokens", "tag", "relation")


@dataclass(frozen=True)
class Manifest:
    """What a corpus holds. Reading it opens nothing else."""

    name: str
    language: str
    build: str
    documents: int
    sentences: int
    tokens: int
    words: int
    duplicates: int
    """How many of the documents repeat an earlier one."""
    dropped: int
    """How many duplicates were left out."""
    columns: list[str]
    shards: list[int]
    """The number of tokens in each shard."""

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            if fields.pop("format") > FORMAT:
                raise DeoError(f"A newer DEO Explore indexed the corpus in {folder}. Upgrade to open it.")
            return cls(**fields)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(folder, "this index is damaged. Delete the folder and add the corpus again.") from error

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, **asdict(self)}), encoding="utf-8")


def write_table(path: Path, table: pa.Table) -> None:
    with path.open("wb") as file, pa.ipc.new_file(file, table.schema) as writer:
        writer.write_table(table)


def read_table(path: Path) -> pa.Table:
    return pa.ipc.open_file(present(path).read_bytes()).read_all()


def map_column(path: Path, mode: Literal["r", "r+"] = "r") -> np.ndarray:
    """A shard's file of 32-bit numbers, memory-mapped.

    `np.load` would parse its header with `ast`, which in Python 3.11 can fail when two threads use it at once.
    """
    data = np.asarray(np.memmap(present(path), mode=mode))
    return data[10 + int.from_bytes(data[8:10].tobytes(), "little") :].view(np.int32)


def kept(path: Path, made_from: str, make: Callable[[], pa.Array]) -> pa.Array:
    """An array that is made once and kept in a file. A damaged file, or a full or read-only disk, costs only time."""
    with suppress(OSError, DeoError, pa.ArrowException):
        table = read_table(path)
        if table.schema.metadata == {b"made_from": made_from.encode()}:
            return table["value"].chunk(0)
    array = make()
    with suppress(InputError), draft_of(path) as draft:
        write_table(draft, pa.table({"value": array}, metadata={"made_from": made_from}))
    return array


def present(path: Path) -> Path:
    if not path.exists():
        raise DeoError("This corpus has been removed or changed since it was opened. Open it again, or choose another.")
    return path


def shard_file(folder: Path, shard: int, name: str) -> Path:
    return folder / f"{shard}.{name}.{'arrow' if name == 'documents' else 'npy'}"


def texts_of(spellings: pa.Array) -> pa.Array:
    """Spellings without their lemmas."""
    return pc.list_element(pc.split_pattern(spellings, "\t"), 0)


def is_word(texts: pa.Array) -> np.ndarray:
    """A word is a token with a letter or digit."""
    return pc.match_substring_regex(texts, r"[\pL\pN]").to_numpy(zero_copy_only=False)
