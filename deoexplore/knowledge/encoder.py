"""Sentence encoders, which turn a word into a vector so that words of like meaning lie close together."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from deoexplore.errors import InputError

TOKENISER = "tokenizer.json"
MODEL = "model_quantized.onnx"
FILES = (MODEL, TOKENISER)
LONGEST = 32
"""Only so many pieces of a word are read."""


class BaseEncoder:
    """What the encoders share: a folder with a tokeniser and a model, which are read when first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def encode(self, words: Sequence[str]) -> np.ndarray:
        """A row for each word: the mean of the model's vectors for its pieces."""
        raise NotImplementedError

    def check(self) -> None:
        """Refuse files that cannot be run."""
        self.encode(["word"])

    def _pieces(self, words: Sequence[str]) -> list[list[int]]:
        encodings = self._tokeniser.encode_batch(list(words), padding=None)
        return [encoding.ids[:LONGEST] for encoding in encodings]

    @cached_property
    def _tokeniser(self) -> Any:
        from tokenizers import Tokenizer

        try:
            return Tokenizer.from_file(str(self.folder / TOKENISER)).compile()
        except Exception as error:  # The library raises no narrower kind.
            raise self._damaged(TOKENISER) from error

    def _damaged(self, file: str) -> InputError:
        return InputError(self.folder / file, "this is not a sound file of the encoder. Fetch or add a new copy.")


class Encoder(BaseEncoder):
    """all-MiniLM-L6-v2 (Reimers and Gurevych's Sentence Transformers), quantised, on onnxruntime. It knows English."""

    def encode(self, words: Sequence[str]) -> np.ndarray:
        """A row for each word.

        Words go through one at a time. The quantised model scales its numbers by the largest in a batch, so a word's
        vector, and with it a ranking, would otherwise depend on which words had been encoded before.
        """
        session = self._session

        def vector(pieces: list[int]) -> np.ndarray:
            ids = np.array([pieces], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            return session.run(None, inputs)[0][0].mean(axis=0)

        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as threads:
            return np.array(list(threads.map(vector, self._pieces(words))))

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        try:
            return onnxruntime.InferenceSession(self.folder / MODEL, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no common base.
            raise self._damaged(MODEL) from error
