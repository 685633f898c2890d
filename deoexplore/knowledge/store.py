"""What a workspace has worked out about words, kept so that it is done once whichever corpus a word comes from."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from filelock import FileLock
from pyarrow import feather

from deoexplore.errors import InputError
from deoexplore.io.atomic import draft_of, make_folder
from deoexplore.progress import Progress, silent

STEP = 500
"""Progress is reported after so many words."""


class WordStore:
    """A table with a row for each word, in one file. A damaged file, or a full or read-only disk, costs only time."""

    def __init__(self, path: Path, make: Callable[[list[str]], pa.Table], activity: str) -> None:
        self._path, self._make, self._activity = path, make, activity

    def rows(self, words: Sequence[str], progress: Progress = silent) -> pa.Table:
        """A row for each of one or more words. New ones are made and kept, also if the work is then cancelled."""
        wanted, kept = pa.array(words, pa.string()), self._read()
        new = pc.unique(wanted if kept is None else wanted.filter(_are_new(wanted, kept))).to_pylist()
        parts = []
        try:
            for first in range(0, len(new), STEP):
                progress(self._activity, first / len(new))
                some = new[first : first + STEP]
                parts.append(self._make(some).add_column(0, "word", pa.array(some)))
        finally:
            if parts:
                self._add(pa.concat_tables(parts))
        table = pa.concat_tables(parts if kept is None else [kept, *parts])
        return table.take(pc.index_in(wanted, table["word"])).combine_chunks()

    def _read(self) -> pa.Table | None:
        with suppress(OSError, pa.ArrowException):
            return feather.read_table(self._path, memory_map=False)
        return None

    def _add(self, new: pa.Table) -> None:
        """Read the file again under a lock, since another process may have added words meanwhile."""
        with suppress(OSError, InputError):
            make_folder(self._path.parent)
            with FileLock(self._path.with_suffix(".lock")), draft_of(self._path) as draft:
                if (kept := self._read()) is not None:
                    new = pa.concat_tables([kept, new.filter(_are_new(new["word"], kept))])
                feather.write_feather(new.combine_chunks(), draft, compression="uncompressed")


def _are_new(words: pa.Array, kept: pa.Table) -> pa.Array:
    return pc.invert(pc.is_in(words, kept["word"]))
