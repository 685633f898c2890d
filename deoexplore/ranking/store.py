"""Results that are slow to make, kept in files beside the index, so that a later command need not make them again.

A file is named for a hash of all that its contents depend on, so one that is out of date is never found. The files are
only a convenience: a damaged one, or a full or read-only disk, costs nothing but time. They hold data and no code.
"""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pyarrow as pa
import xxhash

from deoexplore.corpus.index import Corpus
from deoexplore.errors import InputError
from deoexplore.io.atomic import draft_of
from deoexplore.language.definition import SHIPPED

FOLDER = "results"
LEAST_TOKENS = 500_000
"""A smaller corpus is ranked again about as fast as its results are read."""
BYTES_PER_TOKEN = 6
LEAST_ROOM = 100_000_000
"""A corpus's results take at most so many bytes for each of its tokens, or this many in all if that is more."""
_CHECKSUM_SIZE = 8

Arrays = Mapping[str, np.ndarray]
"""Flat arrays by name, of numbers or of texts."""


def is_worthwhile(corpus: Corpus) -> bool:
    return corpus.info.tokens >= LEAST_TOKENS


def kept(corpus: Corpus, key: tuple, make: Callable[[], Arrays]) -> Arrays:
    """The arrays that are kept under a key, or else those that `make` gives, which are then kept."""
    if (arrays := read(corpus, key)) is None:
        write(corpus, key, arrays := make())
    return arrays


def read(corpus: Corpus, key: tuple) -> Arrays | None:
    """The arrays under a key, if they are there. The key's `repr` must say all but the corpus that they depend on."""
    if not is_worthwhile(corpus):
        return None
    path = _path(corpus, key)
    try:
        contents = pa.py_buffer(path.read_bytes())
    except OSError:
        return None
    if len(contents) <= _CHECKSUM_SIZE:
        return None
    body, checksum = contents[:-_CHECKSUM_SIZE], contents[-_CHECKSUM_SIZE:]
    if xxhash.xxh3_64_digest(body) != checksum.to_pybytes():
        return None
    with suppress(OSError):
        path.touch()  # The files that were used longest ago are the first to go.
    row = pa.ipc.open_stream(body).read_next_batch()
    return {name: row[name].flatten().to_numpy(zero_copy_only=False) for name in row.schema.names}


def write(corpus: Corpus, key: tuple, arrays: Arrays) -> None:
    if not is_worthwhile(corpus):
        return
    row = pa.record_batch({name: _as_one_cell(array) for name, array in arrays.items()})
    path = _path(corpus, key)
    with suppress(OSError, InputError):
        path.parent.mkdir(exist_ok=True)
        with draft_of(path) as draft:
            with pa.OSFile(str(draft), "wb") as stream, pa.ipc.new_stream(stream, row.schema) as writer:
                writer.write_batch(row)
            with draft.open("r+b") as file:
                file.write(hashlib.file_digest(file, xxhash.xxh3_64).digest())
        _trim(path.parent, max(BYTES_PER_TOKEN * corpus.info.tokens, LEAST_ROOM))


def _as_one_cell(array: np.ndarray) -> pa.Array:
    values = pa.array(array, pa.large_string() if array.dtype == object else None)
    return pa.LargeListArray.from_arrays([0, len(array)], values)


def _trim(folder: Path, room: int) -> None:
    """Delete the files that were used longest ago, until the rest fit."""
    files = {path: path.stat() for path in folder.iterdir()}
    for path in sorted(files, key=lambda path: files[path].st_mtime_ns, reverse=True):
        room -= files[path].st_size
        if room < 0:
            path.unlink(missing_ok=True)


def _path(corpus: Corpus, key: tuple) -> Path:
    """The folder belongs to one build of one corpus, which never changes."""
    documents = None if corpus.selected is None else xxhash.xxh3_128_hexdigest(corpus.selected.tobytes())
    everything = repr((_code(), corpus.language, documents, key))
    return corpus.folder / FOLDER / xxhash.xxh3_128_hexdigest(everything.encode(errors="backslashreplace"))


@cache
def _code() -> str:
    """What changes with any file of the product, even between releases, or with a library that shapes the results."""
    package = Path(__file__).parents[1]
    files = sorted([*package.rglob("*.py"), *SHIPPED.glob("*.toml")])
    stamps = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]
    return repr((stamps, version("simplemma"), np.__version__))
