"""From files, folders, archives and uploads to a stream of documents."""

import io
import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from deoexplore.corpus import archives
from deoexplore.corpus.documents import Document, one_by_one
from deoexplore.corpus.mending import mend
from deoexplore.corpus.mending_tokens import mend_tokens
from deoexplore.corpus.preview import LanguageSample, Preview, first_sentences
from deoexplore.corpus.readers import unread
from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.readers.detection import detect, packaged_format
from deoexplore.corpus.readers.formats import FORMATS, format_named
from deoexplore.corpus.readers.resaved import as_first_saved
from deoexplore.corpus.report import Report
from deoexplore.errors import DeoError, InputError
from deoexplore.io.accents import check_undamaged
from deoexplore.io.decoding import File, NotTextError
from deoexplore.io.encodings import codec
from deoexplore.io.unpacking import BLOCK, as_stream, open_path
from deoexplore.language.definition import Language, load_language
from deoexplore.language.detection import Guess, guess_language
from deoexplore.progress import Progress, silent


@dataclass
class Piped:
    """Bytes that are read once and as they are needed, such as standard input."""

    name: str
    stream: IO[bytes]


Given = str | os.PathLike[str] | io.BytesIO | Piped
"""A path, an upload or a pipe."""


class _Input(NamedTuple):
    name: str
    """The file's name within the corpus."""
    place: str | io.BytesIO | Piped
    """Its path, or the upload. A folder may have so many files that making a `Path` of each would take time."""
    size: int


class Source:
    """Files to be read as one corpus.

    Args:
        paths: Files, folders and archives, or one of these. An upload is a `BytesIO` with a `name`.
        format: Such as `conllu`, for all the files. By default it is told from each file.
        encoding: Such as `cp1252`. By default it is told from each file.
        column: The column, JSON key or tier that holds the text, or a list of several.

    Example:
        Source(["interviews.csv"], column=["question", "answer"]).preview().sentences
    """

    def __init__(
        self,
        paths: Given | Iterable[Given],
        *,
        format: str | None = None,
        encoding: str | None = None,
        column: str | Sequence[str] | None = None,
    ) -> None:
        self.paths = _places(paths)
        self.format = format and format_named(format)
        self.encoding = encoding and codec(encoding)
        self.columns = [column] if isinstance(column, str) and column else list(column or ())
        self.report = Report()
        """What the latest pass over the files has read, mended and skipped."""
        self._language: str | None = None

    @property
    def has_pipe(self) -> bool:
        """Whether any of the files can be read only once."""
        return not all(isinstance(path, io.BytesIO) or _is_on_disk(path) for path in self.paths)

    def documents(self, progress: Progress = silent) -> Iterator[Document]:
        """Read the files in order. Each document's content must be used before the next is asked for."""
        for document in self.documents_for_index(progress):
            yield replace(document, content=one_by_one(document.content))

    def documents_for_index(self, progress: Progress = silent, language: str | None = None) -> Iterator[Document]:
        """As `documents`, but tokenised sentences may come many at a time, which is several times as fast.

        The code of the text's `language` helps to tell the encoding of a file with few accents.
        """
        self.report, self._language = Report(), language
        inputs = [found for path in self.paths for found in self._inputs(path)]
        total, done = sum(size for _, _, size in inputs) or 1, 0
        for name, place, size in inputs:
            where = _printable(place) if isinstance(place, str) else name
            try:
                stream = _open(place)
            except InputError as error:
                self.report.skipped.append(error)
                continue
            with stream:
                meter = _meter(where, stream, size, progress, done, total)
                yield from self._read(name, where, stream, meter, depth=0)
            done += size
        if not self.report.readings:
            raise self.report.nothing_read(", ".join(str(getattr(path, "name", "")) for path in self.paths))

    def preview(self, language: Language | str | None = None, sentences: int = 5) -> Preview:
        """How the first file will be read, and its first `sentences` as a `language`'s rules will tokenise them.

        Args:
            language: The language whose rules tokenise the text. By default, English, unless it clearly is not.
            sentences: How many to show.

        Example:
            Source(["speeches.csv"], column="speech").preview().sentences
        """
        rules = language if isinstance(language, Language) else load_language(language or self.likely_language())
        try:
            first = first_sentences(self.documents_for_index(language=rules.code), rules, sentences)
        except InputError as problem:
            return Preview(self.report.current, [], problem)
        return Preview(next(iter(self.report.readings), None), first)

    def guess_language(self) -> Guess:
        """The language of the first documents, and whether that is clear."""
        sample = LanguageSample()
        with suppress(InputError):  # The preview names the problem.
            for piece in (piece for document in self.documents_for_index() for piece in document.content):
                sample.add(piece)
                if sample.is_full:
                    break
        return guess_language(sample.passages)

    def likely_language(self) -> str:
        """The code of the language in which to preview the files: `en`, unless they are clearly in another."""
        if self.has_pipe:
            return "en"
        guess = self.guess_language()
        return guess.code if guess.is_clear else "en"

    def _inputs(self, path: Path | io.BytesIO | Piped) -> Iterator[_Input]:
        if isinstance(path, Piped):
            yield _Input(path.name, path, 0)
        elif isinstance(path, io.BytesIO):
            yield _Input(getattr(path, "name", "upload"), path, len(path.getvalue()))
        elif not os.path.exists(path):  # noqa: PTH110  (Path.exists raises for a name that is too long.)
            raise InputError(path, "there is no such file or folder; check the path")
        elif not path.is_dir():
            yield _Input(_printable(path.name), str(path), path.stat().st_size)
        elif reason := unread.by_path(f"{path.suffix and 'folder' + path.suffix}/"):
            self._skip(path, reason)
        else:
            prefix = f"{path.name}/" if len(self.paths) > 1 and path.name else ""
            yield from self._walk(path, prefix, set())

    def _walk(self, folder: Path, prefix: str, seen: set[Path]) -> Iterator[_Input]:
        """The files below a folder, in order. Their names begin with `prefix`."""
        if folder.resolve() in seen:
            self._skip(folder, "a link to a folder that is read already")
            return
        seen.add(folder.resolve())
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            self._skip(folder, f"cannot be opened ({error.strerror})")
            return
        for entry in entries:
            path = entry.path
            kind = Path(path) if entry.is_symlink() else entry  # An entry knows its kind, but raises on a loop.
            if reason := unread.by_path(entry.name + "/" * kind.is_dir()):
                self._skip(path, reason)
            elif kind.is_dir():
                yield from self._walk(Path(path), f"{prefix}{entry.name}/", seen)
            elif kind.is_file():
                yield _Input(_printable(prefix + entry.name), path, entry.stat().st_size)
            else:
                self._skip(path, "a broken link, or no ordinary file")

    def _read(
        self, name: str, where: str, stream: IO[bytes], meter: Callable[[int], None], depth: int
    ) -> Iterator[Document]:
        """A file that turns out to hold no text is skipped. One that is damaged stops the import."""
        file = File(where, stream, self.encoding, meter, self._language)
        read_before = len(self.report.readings)
        try:
            packaged = packaged_format(file)
            if packaged or not archives.is_archive(file):
                yield from self._documents(name, file, packaged)
                return
        except NotTextError as error:
            if len(self.report.readings) > read_before:
                raise
            self.report.skipped.append(error)
            return
        for member, data in archives.members(file, depth):
            if (reason := unread.by_path(member)) or data is None:
                self._skip(f"{where}/{member}", reason or "a link")
            else:
                yield from self._read(member, f"{where}/{member}", data, meter, depth + 1)

    def _documents(self, name: str, file: File, packaged: str | None) -> Iterator[Document]:
        """A Word file or a workbook is never read as another format, whichever was asked for."""
        folder = posixpath.normpath(posixpath.dirname(name))
        begun = False
        reading = self.report.current = Reading(name, packaged or detect(file, self.format), self.columns)
        if not packaged:
            check_undamaged(file)
            reading.encoding = file.encoding
        restored = as_first_saved(file, reading, self.format)
        if reading.format == "text" and not self.format and not unread.is_prose(file.sample):
            raise NotTextError(file.name, unread.NO_PROSE, setting="format")
        for document in FORMATS[reading.format].load()(restored, reading):
            if not begun:
                begun = True
                self.report.add(reading, file)
            if folder != ".":
                document.metadata = {"folder": folder, **document.metadata}
            mend(document, reading)
            document.content = mend_tokens(document.content, reading.mended)
            yield document
        if not begun:
            raise NotTextError(file.name, f"no text was found in it, read as {reading.format}", setting="format")

    def _skip(self, file: object, reason: str) -> None:
        self.report.skipped.append(InputError(_printable(str(file)), reason))


def _is_on_disk(path: Path | Piped) -> bool:
    return isinstance(path, Path) and (os.path.isfile(path) or os.path.isdir(path))  # noqa: PTH112, PTH113


def _open(place: str | io.BytesIO | Piped) -> IO[bytes]:
    if isinstance(place, Piped):
        return as_stream(iter(partial(place.stream.read, BLOCK), b""))
    return open_path(place) if isinstance(place, str) else io.BytesIO(place.getvalue())


def _places(given: object) -> list[Path | io.BytesIO | Piped]:
    if isinstance(given, io.BytesIO | Piped):
        return [given]
    if isinstance(given, str | os.PathLike):
        return [Path(os.path.expanduser(given))]  # noqa: PTH111  (Path.expanduser raises for an unknown user.)
    if isinstance(given, Iterable) and not isinstance(given, bytes | io.IOBase) and not hasattr(given, "columns"):
        return [place for item in given for place in _places(item)]
    raise DeoError(f"Give the paths of files, folders or archives, not a {type(given).__name__}.")


def _meter(name: str, stream: IO[bytes], size: int, progress: Progress, done: int, total: int) -> Callable[[int], None]:
    """To be told of each block that comes out of a file: reports progress in packed bytes, and limits growth."""
    unpacked, has_position = 0, stream.seekable()

    def meter(block: int) -> None:
        nonlocal unpacked
        unpacked += block
        if has_position:
            archives.check_growth(name, size, unpacked)
        progress("Reading", (done + stream.tell()) / total if has_position else 0)

    return meter


def _printable(name: str) -> str:
    """File names need not be valid text."""
    return name.encode(errors="replace").decode()
