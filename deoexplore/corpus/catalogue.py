"""The corpora of a workspace. An index is built out of sight, and appears whole or not at all."""

import logging
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import numpy as np
import pandas as pd
import xxhash
from filelock import FileLock

from deoexplore.corpus import demo, indexer
from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.storage import FUSED, MANIFEST, READING_RULES, DamagedIndexError, Manifest
from deoexplore.errors import DeoError, check_type
from deoexplore.io.cleaning import clean
from deoexplore.language.definition import Language, load_language
from deoexplore.progress import Progress, silent
from deoexplore.work.cache import Cache
from deoexplore.work.workers import workers

if TYPE_CHECKING:
    from deoexplore.corpus.sources import Given, Source

LONGEST_NAME = 100


class Corpora:
    """Add, open, list and remove corpora. `demo` is always there, and is indexed when it is first opened."""

    def __init__(self, folder: Path, languages: Path, cache: Cache) -> None:
        self.folder, self._languages, self.cache = folder, languages, cache
        self._open: dict[str, Corpus] = {}
        self._sweep()

    def _language(self, code: str) -> Language:
        return load_language(code, self._languages)

    def __getitem__(self, name: str) -> Corpus:
        self._close_removed()
        folder = self._folder(name)
        if name == demo.NAME and not folder.exists():
            with suppress(_Taken):
                self._build(name, demo.documents(), "en")
        self._check_exists(name)
        info = Manifest.read(folder)
        language, corpus = self._language(info.language), self._open.get(name)
        if corpus is None or corpus.info.build != info.build or corpus.language is not language:
            corpus = self._open[name] = Corpus(folder, info, language, self.cache)
        return corpus

    def _close_removed(self) -> None:
        """Let go of the corpora that any process has removed or replaced, and of all that was made from them."""
        present = {name: corpus for name, corpus in list(self._open.items()) if corpus.exists()}
        if len(present) < len(self._open):
            self._open = present
            self.cache.clear()

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __contains__(self, name: str) -> bool:
        return name == demo.NAME or self._folder(name).exists()

    def manifests(self) -> list[Manifest]:
        """What each indexed corpus holds, in order of name. One that cannot be opened does not hide the others."""
        found = []
        for path in self.folder.glob(f"[!.]*/{MANIFEST}"):
            try:
                found.append(Manifest.read(path.parent))
            except DeoError as error:
                logging.getLogger(__name__).warning(error)
        return sorted(found, key=lambda info: info.name.casefold())

    def names(self) -> list[str]:
        return [demo.NAME, *(info.name for info in self.manifests() if info.name != demo.NAME)]

    def table(self) -> pd.DataFrame:
        """Each indexed corpus's `name` and `language`, and its size.

        Example:
            ws.corpora.table()
        """
        columns = ["name", "language", "documents", "sentences", "tokens", "words", "duplicates"]
        return pd.DataFrame([vars(info) for info in self.manifests()], columns=columns)

    def add(
        self,
        name: str,
        *paths: "Given | Iterable[Given] | Source",
        language: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        column: str | Sequence[str] | None = None,
        dedupe: bool = False,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> Corpus:
        """Index files, folders and archives as a new corpus.

        Args:
            name: What the corpus is to be called.
            paths: Paths, lists of paths, or one `Source` that has been previewed.
            language: A code such as `de`. The default is `en`, but text that is clearly not English is then refused.
            format: Such as `conllu`. By default it is told from each file.
            encoding: Such as `cp1252`. By default it is told from each file.
            column: The column or JSON key that holds the text, or a list of several.
            dedupe: Leave out documents that repeat an earlier one.
            scheduler: The address of a Dask cluster to index on.
            progress: Called with each step and the share that is done.

        Example:
            ws.corpora.add("novels", Path("texts").glob("*.txt"), language="de")
        """
        from deoexplore.corpus.preview import unless_foreign
        from deoexplore.corpus.sources import Source

        if len(paths) == 1 and isinstance(paths[0], Source):
            source = paths[0]
        else:
            source = Source(paths, format=format, encoding=encoding, column=column)  # type: ignore[arg-type]
        if not source.paths:
            raise DeoError("Give at least one file, folder or archive.")
        code = language or "en"
        documents = source.documents_for_index(progress, self._language(code).code)
        if not language:
            documents = unless_foreign(documents)
        return self.index(name, documents, language=code, dedupe=dedupe, scheduler=scheduler, progress=progress)

    def index(
        self,
        name: str,
        documents: Iterable[Document],
        *,
        language: str = "en",
        dedupe: bool = False,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> Corpus:
        """Index documents from anywhere."""
        self.check_name(name)
        self._build(name, documents, language, dedupe, scheduler, progress)
        return self[name]

    def check_name(self, name: str) -> None:
        """Refuse a name that a new corpus cannot have."""
        check_type(name, str, "the new corpus's name first, as text")
        if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
            raise DeoError(f"Give the corpus a name of 1 to {LONGEST_NAME} characters, on one line.")
        if name in self:
            raise _Taken(name)

    def annotate(self, name: str, sentences: Iterable[Sentence], progress: Progress = silent) -> Corpus:
        """Replace each sentence of a corpus with its analysis, which has the same words and more columns."""
        old, analyses = self[name], iter(sentences)
        lengths = np.diff(np.searchsorted(old.sentence_starts(), old.document_starts))
        documents = (
            Document(str(title), islice(analyses, length), row.dropna().to_dict())  # type: ignore[arg-type]
            for (title, row), length in zip(old.documents.iterrows(), lengths, strict=True)
        )
        with self._staging() as (stage, build), workers() as pool:
            info = indexer.write_index(build, old.name, documents, old.language, False, pool, progress)
            if (info.sentences, info.tokens) != (old.info.sentences, old.info.tokens):
                raise DeoError(f"The analysis does not have the sentences and tokens of {name!r}, which is unchanged.")
            (build / READING_RULES).unlink()  # The tokens are still those of the old index.
            for about_tokens in (READING_RULES, FUSED):
                with suppress(FileNotFoundError):
                    shutil.copy(old.folder / about_tokens, build)
            info.write(stage)
            build.rename(old.folder.with_name(build.name))
            (stage / MANIFEST).replace(old.folder.with_name(MANIFEST))
            old.folder.rename(stage / "replaced")
        return self[name]

    def remove(self, name: str) -> None:
        """Delete the index of the corpus of this `name`, even a damaged one. Its labels stay.

        Example:
            ws.corpora.remove("novels")
        """
        if name == demo.NAME and not self._folder(name).exists():
            return
        self._check_exists(name)
        with suppress(DamagedIndexError):
            Manifest.read(self._folder(name))  # A newer version's index is refused.
        with self._staging() as (stage, _):
            self._folder(name).rename(stage / "removed")
        self._close_removed()

    def _check_exists(self, name: str) -> None:
        if not self._folder(name).exists():
            raise DeoError(f"There is no corpus named {name!r}. This workspace has: {', '.join(self.names())}.")

    def _folder(self, name: str) -> Path:
        """Any name is allowed, so the folder has its plain letters and a hash of the whole."""
        check_type(name, str, "the name of a corpus, such as 'demo'")
        name = clean(name).strip()
        return self.folder / f"{re.sub('[^A-Za-z0-9]+', '-', name)[:40]}-{xxhash.xxh32_hexdigest(name.encode())}"

    def _build(
        self,
        name: str,
        documents: Iterable[Document],
        language: str,
        dedupe: bool = False,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> None:
        rules = self._language(language)
        with self._staging() as (stage, build), workers(scheduler) as pool:
            indexer.write_index(build, name.strip(), documents, rules, dedupe, pool, progress).write(stage)
            try:
                stage.rename(self._folder(name))
            except OSError as error:
                raise _Taken(name) if self._folder(name).exists() else error from None

    @contextmanager
    def _staging(self) -> Iterator[tuple[Path, Path]]:
        """A hidden folder with an empty build in it, locked while in use and deleted afterwards."""
        build = uuid4().hex[:12]
        stage = self.folder / f".{build}"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(stage.with_suffix(".lock")):
                (stage / build).mkdir(parents=True)
                yield stage, stage / build
        except OSError as error:
            raise DeoError(
                f"Could not write to {self.folder}: {error.strerror or error}. Nothing was changed."
            ) from error
        finally:
            _discard(stage)

    def _sweep(self) -> None:
        """Delete what killed imports have left. One that still runs holds its lock."""
        for stage in self.folder.glob(f".{'[0-9a-f]' * 12}"):
            with suppress(OSError):
                with FileLock(stage.with_suffix(".lock"), blocking=False):
                    pass
                _discard(stage)


def _discard(stage: Path) -> None:
    shutil.rmtree(stage, ignore_errors=True)
    with suppress(OSError):
        stage.with_suffix(".lock").unlink()


class _Taken(DeoError):
    @property
    def message(self) -> str:
        return f"There is already a corpus named {self.args[0]!r}. Choose another name, or remove that one first."
