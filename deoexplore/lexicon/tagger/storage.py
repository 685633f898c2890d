"""A model file is a NumPy `.npz` archive of plain arrays, one of which is a JSON header. Loading runs no code."""

import os
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson

from deoexplore.errors import InputError, check_type
from deoexplore.io.atomic import draft_of
from deoexplore.io.unpacking import open_path
from deoexplore.language.definition import load_language
from deoexplore.lexicon.tagger.dictionary import Dictionary
from deoexplore.lexicon.tagger.features import FEATURE_SETS
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.lexicon.tagger.tokens import Words
from deoexplore.lexicon.tagger.training import Numbering

FORMAT = 1
MAX_BYTES = 2 << 30
_HEADER = "deoexplore-tagger"
_SPELLING = ("letters", "variants", "lemmas", "guess_lemmas")
"""The rules of a language that features depend on. They are saved, so that editing its file spoils no model."""


def save(tagger: Tagger, path: str | os.PathLike[str]) -> None:
    """Write a model, whole or not at all.

    Args:
        tagger: A trained model.
        path: A new file, or a model to replace.

    Example:
        storage.save(tagger, "erg.tagger")
    """
    check_type(tagger, Tagger, "a model, as `Tagger.train` or `storage.load` returns it")
    path = Path(path)
    check_target(path)
    dictionary, language = tagger.dictionary, tagger.language
    header = {
        "format": FORMAT,
        "features": tagger.features,
        "language": language.code,
        "spelling": {name: getattr(language, name) for name in _SPELLING},
        "tags": dictionary.tags,
        "words": [dictionary.words.written, dictionary.words.forms, dictionary.words.lexemes],
    }
    arrays: dict[str, Any] = {
        _HEADER: np.frombuffer(orjson.dumps(header), np.uint8),
        "entries": np.array([dictionary.word, dictionary.tag, dictionary.count]),
        "keys": np.concatenate(tagger.numbering.tables),
        "starts": tagger.numbering.starts,
        "weights": tagger.weights,
        "transitions": tagger.transitions,
    }
    with draft_of(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def check_target(path: Path) -> None:
    """A model may replace a model that this version reads, and nothing else."""
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist; make it, or choose another path")
    if path.is_dir() or (path.exists() and path.stat().st_size):
        try:
            load(path)
        except InputError as error:
            problem = "this exists and is not a model that can be replaced; choose another path for the model"
            raise InputError(path, problem) from error


def load(source: str | os.PathLike[str] | IO[bytes]) -> Tagger:
    """Read a model from its `source`: a path, or a file that is open for reading bytes.

    Example:
        tagger = storage.load("erg.tagger")
    """
    if isinstance(source, str | os.PathLike):
        with open_path(Path(source)) as file:
            return load(file)
    name = getattr(source, "name", "The file")
    try:
        if sum(member.file_size for member in zipfile.ZipFile(source).infolist()) > MAX_BYTES:
            raise InputError(name, f"a model holds at most {MAX_BYTES >> 30} GB, and this holds more")
        source.seek(0)
        with np.load(source, allow_pickle=False) as arrays:
            header = orjson.loads(arrays[_HEADER].tobytes())
            if header["format"] > FORMAT:
                raise InputError(name, "a newer DEO Explore made this model; upgrade to use it")
            return _assembled(header, arrays)
    except (ValueError, LookupError, TypeError, AttributeError, EOFError, OSError, zipfile.BadZipFile, zlib.error):
        advice = "Make one with `deoexplore tagger train MODEL FILE`."
        raise InputError(name, "this is not a tagger's model, or it is damaged.", advice=advice) from None


def _assembled(header: dict[str, Any], arrays: Any) -> Tagger:
    """The tagger, if the parts fit together; else a ValueError."""
    dictionary = Dictionary(header["tags"], Words(*header["words"]), *arrays["entries"])
    numbering = Numbering(np.split(arrays["keys"], arrays["starts"][1:-1]))
    weights, transitions, size = arrays["weights"], arrays["transitions"], len(dictionary.tags) + 1
    if header["features"] not in FEATURE_SETS or weights.shape != (len(numbering),) or transitions.shape != (size,) * 2:
        raise ValueError
    language = replace(load_language(header["language"]), **{name: header["spelling"][name] for name in _SPELLING})
    return Tagger(language, header["features"], dictionary, numbering, weights, transitions)
