"""The encoder that puts the words of some fifty languages in one space."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from deoexplore.knowledge.encoder import TOKENISER, BaseEncoder

MODEL = "model.safetensors"
FILES = (MODEL, TOKENISER)
LAYERS = 12
HEADS = 12
WORD_TABLE = "embeddings.word_embeddings.weight"


class MultilingualEncoder(BaseEncoder):
    """paraphrase-multilingual-MiniLM-L12-v2 (Reimers and Gurevych 2020), a BERT model (Devlin et al. 2019).

    It is run with NumPy. PyTorch would be a download of gigabytes for these few matrix products, and Transformers
    cannot be installed beside tokenizers 1.
    """

    def encode(self, words: Sequence[str]) -> np.ndarray:
        """A row for each word. Words with the same number of pieces go through together, so none needs padding."""
        pieces = self._pieces(words)
        lengths = np.array([len(ids) for ids in pieces])
        vectors = np.empty((len(words), self._weights["embeddings.LayerNorm.bias"].size), np.float32)
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            states = self._embed([pieces[row] for row in rows])
            for layer in range(LAYERS):
                states = self._layer(states, f"encoder.layer.{layer}")
            vectors[rows] = states.mean(axis=1)
        return vectors

    def _embed(self, pieces: list[list[int]]) -> np.ndarray:
        """Words × pieces × dimensions. Only the rows that are needed are read from the table, which has 384 MB."""
        table = self._file.get_slice(WORD_TABLE)
        states = np.array([[table[piece : piece + 1][0] for piece in ids] for ids in pieces])
        states += self._weights["embeddings.position_embeddings.weight"][: states.shape[1]]
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._normalise(states, "embeddings.LayerNorm")

    def _layer(self, states: np.ndarray, name: str) -> np.ndarray:
        attended = self._linear(self._attend(states, f"{name}.attention.self"), f"{name}.attention.output.dense")
        states = self._normalise(states + attended, f"{name}.attention.output.LayerNorm")
        widened = _gelu(self._linear(states, f"{name}.intermediate.dense"))
        return self._normalise(states + self._linear(widened, f"{name}.output.dense"), f"{name}.output.LayerNorm")

    def _attend(self, states: np.ndarray, name: str) -> np.ndarray:
        by_head = (*states.shape[:2], HEADS, -1)
        queries, keys, values = (
            self._linear(states, f"{name}.{part}").reshape(by_head).swapaxes(1, 2) for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(2, 3) / keys.shape[-1] ** 0.5
        attention = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attention /= attention.sum(axis=-1, keepdims=True)
        return (attention @ values).swapaxes(1, 2).reshape(states.shape)

    def _linear(self, states: np.ndarray, name: str) -> np.ndarray:
        rows = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        rows += self._weights[f"{name}.bias"]
        return rows.reshape(*states.shape[:2], -1)

    def _normalise(self, states: np.ndarray, name: str) -> np.ndarray:
        standard = (states - states.mean(axis=-1, keepdims=True)) / np.sqrt(states.var(axis=-1, keepdims=True) + 1e-12)
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    @cached_property
    def _file(self) -> Any:
        from safetensors import SafetensorError, safe_open

        try:
            file = safe_open(self.folder / MODEL, "numpy")
            file.get_slice(f"encoder.layer.{LAYERS - 1}.output.dense.weight")
        except SafetensorError as error:
            raise self._damaged(MODEL) from error
        return file

    @cached_property
    def _weights(self) -> dict[str, np.ndarray]:
        names = self._file.keys()
        return {name: self._file.get_tensor(name) for name in names if name != WORD_TABLE}


def _gelu(values: np.ndarray) -> np.ndarray:
    """The activation of Hendrycks and Gimpel (2016), in their form with tanh."""
    return 0.5 * values * (1 + np.tanh(0.7978845608 * values * (1 + 0.044715 * values * values)))
