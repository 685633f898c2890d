"""The files of an index.

A corpus is a folder with `corpus.json`, the manifest, and one subfolder named for its build. That holds:

    tokens.arrow, tag.arrow, upos.arrow, ...   what the numbers in those columns stand for; 0 is nothing
    digests.npy                                a hash of each document's text
    reading_rules.txt                          what the language file then said about tokens; older indexes lack it
    fused.arrow                                the words that a treebank has as others, such as du as de le, if any
    N.tokens.npy, N.tag.npy, ...               the columns of shard N, a number per token
    N.sentences.npy, N.documents.arrow         where the shard's sentences and documents start
    forms.arrow, lemmas.arrow                  each token's form and lemma; made on first use, and safe to delete
    results/                                   rankings and their evidence, likewise
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Lock
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import draft_of

FORMAT = 1
MANIFEST = "corpus.json"
READING_RULES = "reading_rules.txt"
FUSED = "fused.arrow"
CODED_COLUMNS = ("tokens", "tag", "upos", "relation")
_locks: dict[Path, Lock] = {}
_NPY_HEADER = re.compile(rb"\x93NUMPY.{4}\{.*?'shape': \((?P<length>\d+),\), \} *\n", re.DOTALL)


class DamagedIndexError(InputError):
    """A file of an index is missing, cut off or not what was written."""

    def __init__(self, file: Path, *_: object) -> None:
        super().__init__(file, "this index is damaged. Remove the corpus and add it again. Your labels will stay.")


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
        except (ValueError, KeyError, TypeError, AttributeError, FileNotFoundError) as error:
            raise DamagedIndexError(folder) from error

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, **asdict(self)}), encoding="utf-8")


def write_table(path: Path, table: pa.Table) -> None:
    with path.open("wb") as file, pa.ipc.new_file(file, table.schema) as writer:
        writer.write_table(table)


def read_table(path: Path) -> pa.Table:
    try:
        return pa.ipc.open_file(_present(path).read_bytes()).read_all()
    except pa.ArrowException as error:
        raise DamagedIndexError(path) from error


def map_column(path: Path, mode: Literal["r", "r+"] = "r", dtype: type = np.int32) -> np.ndarray:
    """A `.npy` file of numbers, memory-mapped. One that is shorter or longer than its header says is refused.

    `np.load` would parse its header with `ast`, which in Python 3.11 can fail when two threads use it at once.
    """
    with _present(path).open("rb") as file:
        header = _NPY_HEADER.match(file.read(256))
    if header is None:
        raise DamagedIndexError(path)
    data = np.asarray(np.memmap(path, mode=mode))[header.end() :]
    if len(data) != int(header["length"]) * np.dtype(dtype).itemsize:
        raise DamagedIndexError(path)
    return data.view(dtype)


def kept(path: Path, made_from: str, make: Callable[[], pa.Array]) -> pa.Array:
    """An array that is made once and kept in a file. A damaged file, or a full or read-only disk, costs only time.

    A thread that wants an array which another is making waits for it.
    """
    with _locks.setdefault(path, Lock()):
        with suppress(OSError, DeoError, pa.ArrowException):
            table = read_table(path)
            if table.schema.metadata == {b"made_from": made_from.encode()}:
                return table["value"].chunk(0)
        array = make()
        with suppress(InputError), draft_of(path) as draft:
            write_table(draft, pa.table({"value": array}, metadata={"made_from": made_from}))
        return array


def _present(path: Path) -> Path:
    if path.exists():
        return path
    if path.parent.exists():
        raise DamagedIndexError(path)
    raise DeoError("This corpus has been removed or changed since it was opened. Open it again, or choose another.")


def shard_file(folder: Path, shard: int, name: str) -> Path:
    return folder / f"{shard}.{name}.{'arrow' if name == 'documents' else 'npy'}"


def texts_of(spellings: pa.Array) -> pa.Array:
    """Spellings without their lemmas."""
    return pc.list_element(pc.split_pattern(spellings, "\t"), 0)


def is_word(texts: pa.Array) -> np.ndarray:
    """A word is a token with a letter or digit."""
    return pc.match_substring_regex(texts, r"[\pL\pN]").to_numpy(zero_copy_only=False)
