"""The vectors that a workspace keeps, so that each word is encoded once, whichever corpus it comes from."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from filelock import FileLock
from pyarrow import feather

from deoexplore.errors import InputError
from deoexplore.io.atomic import draft_of, make_folder
from deoexplore.knowledge.encoder import BaseEncoder
from deoexplore.progress import Progress, silent

STEP = 500
"""Progress is reported after so many words."""


class Vectors:
    """One encoder's vectors, in one file. A damaged file, or a full or read-only disk, costs only time."""

    def __init__(self, encoder: BaseEncoder, path: Path) -> None:
        self._encoder, self._path = encoder, path

    def of(self, words: Sequence[str], progress: Progress = silent) -> np.ndarray:
        """A row for each word. Those that are new are encoded and kept, also if the work is then cancelled."""
        kept = self._read()
        known = set(kept["word"].to_pylist()) if kept else set()
        new = [word for word in dict.fromkeys(words) if word not in known]
        parts = []
        try:
            for first in range(0, len(new), STEP):
                progress("Encoding words", first / len(new))
                parts.append(self._encode(new[first : first + STEP]))
        finally:
            if parts:
                self._add(pa.concat_tables(parts))
        table = pa.concat_tables([kept, *parts] if kept else parts)
        rows = pd.Index(table["word"].to_pylist()).get_indexer(pd.Index(words))
        vectors = table["vector"].take(rows).combine_chunks().flatten().to_numpy()
        return vectors.reshape(len(words), -1).astype(np.float32)

    def _encode(self, words: list[str]) -> pa.Table:
        vectors = self._encoder.encode(words).astype(np.float16)
        return pa.table({"word": words, "vector": pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])})

    def _read(self) -> pa.Table | None:
        with suppress(OSError, pa.ArrowException):
            return feather.read_table(self._path, ["word", "vector"], memory_map=False)
        return None

    def _add(self, new: pa.Table) -> None:
        """Read the file again under a lock, since another process may have added words meanwhile."""
        with suppress(OSError, InputError):
            make_folder(self._path.parent)
            with FileLock(self._path.with_suffix(".lock")), draft_of(self._path) as draft:
                if kept := self._read():
                    is_new = ~pd.Index(new["word"].to_pylist()).isin(kept["word"].to_pylist())
                    new = pa.concat_tables([kept, new.filter(is_new)])
                feather.write_feather(new, draft, compression="uncompressed")
