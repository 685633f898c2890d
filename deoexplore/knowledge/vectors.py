"""The word vectors that a workspace keeps."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from deoexplore.knowledge.encoder import BaseEncoder
from deoexplore.knowledge.store import WordStore
from deoexplore.progress import Progress, silent


class Vectors:
    """One encoder's vectors. Each word is encoded once."""

    def __init__(self, encoder: BaseEncoder, path: Path) -> None:
        self._encoder = encoder
        self._store = WordStore(path, self._encode, "Encoding words")

    def of(self, words: Sequence[str], progress: Progress = silent) -> np.ndarray:
        """A row for each of one or more words."""
        numbers = self._store.rows(words, progress)["vector"].chunk(0).flatten().to_numpy()
        return numbers.reshape(len(words), -1).astype(np.float32)

    def _encode(self, words: list[str]) -> pa.Table:
        vectors = self._encoder.encode(words).astype(np.float16)
        return pa.table({"vector": pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])})
