"""The spaces in which a run's words are compared. They take seconds to make, so the last are kept with the index."""

from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from joblib import delayed

from deoexplore.corpus.index import Corpus
from deoexplore.errors import InputError
from deoexplore.io.atomic import draft_of
from deoexplore.knowledge.catalogue import RESOURCES, Resources
from deoexplore.lexicon.features.similarity import Space
from deoexplore.lexicon.features.spaces import NEEDS, Features
from deoexplore.progress import Progress
from deoexplore.work.processes import in_parallel

MANY_WORDS = 2000
"""Fewer are described at once, in this process, and are not kept."""
_FILE = "suggestions.npz"
"""It takes about 100 MB for a corpus of 30 million words, and is safe to delete."""


def describe(
    words: pd.DataFrame, names: list[str], corpus: Corpus, resources: Resources, processes: int, progress: Progress
) -> dict[str, Space]:
    """The named spaces of the `word`s. With two `processes` they are made outside this one, which stays responsive."""
    if len(words) < MANY_WORDS:
        return _make(words, names, corpus, resources, 1, progress)
    made_from = [version("deoexplore"), names, resources.state(), words["word"].tolist(), words["lemma"].tolist()]
    path, key = corpus.folder / _FILE, sha256(repr(made_from).encode()).hexdigest()

    def read_or_make() -> dict[str, Space]:
        if not (spaces := _kept(path, key, names)):
            spaces = _make(words, names, corpus, resources, processes, progress)
            _keep(path, key, spaces)
        return spaces

    return corpus.cache.get((describe, path, key), read_or_make)


def _kept(path: Path, key: str, names: list[str]) -> dict[str, Space] | None:
    with suppress(OSError, EOFError, ValueError, KeyError, BadZipFile), path.open("rb") as file, np.load(file) as kept:
        if kept["key"] == key:
            return {name: Space.restore([kept[f"{name}.{n}"] for n in range(Space.PARTS)]) for name in names}
    return None


def _keep(path: Path, key: str, spaces: dict[str, Space]) -> None:
    """A disk that is full or read-only costs only time."""
    arrays = {f"{name}.{n}": part for name, space in spaces.items() for n, part in enumerate(space.parts())}
    with suppress(InputError), draft_of(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, key=key, **arrays)


def _make(
    words: pd.DataFrame, names: list[str], corpus: Corpus, resources: Resources, processes: int, progress: Progress
) -> dict[str, Space]:
    """WordNet and CatVar are asked about lemmas, and the corpus about the words themselves."""
    looked_up = [name for name in names if NEEDS[name] in RESOURCES]
    tasks = [(words["lemma"], looked_up), (words["word"], [name for name in names if name not in looked_up])]
    if processes > 1:  # With nothing loaded, a corpus is light to send.
        corpus = Corpus(corpus.folder.parent, corpus.info, corpus.language, corpus.cache)
    progress("Describing the words", 0)
    calls = (delayed(_spaces)(column.tolist(), some, corpus, resources) for column, some in tasks)
    spaces: dict[str, Space] = {}
    for done, made in enumerate(in_parallel(calls, processes), 1):
        progress("Describing the words", done / len(tasks))
        spaces |= made
    return spaces


def _spaces(words: list[str], names: list[str], corpus: Corpus, resources: Resources) -> dict[str, Space]:
    features = Features([(word, "") for word in words], corpus, resources)
    return {name: features[name] for name in names}
