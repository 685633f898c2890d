"""From files, folders, archives and uploads to a stream of documents."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from deoexplore.corpus import archives
from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.readers.formats import FORMATS, detect
from deoexplore.corpus.report import Report
from deoexplore.errors import DeoError, InputError
from deoexplore.io.decoding import File, NotTextError, codec, open_path
from deoexplore.progress import Progress, silent

if TYPE_CHECKING:
    from deoexplore.corpus.preview import Preview
    from deoexplore.language.definition import Language

_BESIDE_A_CORPUS = {
    r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)": "a hidden or system file",
    r"(^|/)(read_?me|licen[cs]e|copying|changelog|citation|metadata|contents|cats)(\.\w+)?$": "notes on the corpus",
    r"\.(dtd|xsd|xslt?|rng|css|js|py|sh|sql|svg|bib|ya?ml|toml)$": "a schema, script or style sheet",
    r"_\d+[KM]-(?!sentences)\w+\.txt$": "one of Leipzig's tables, not its sentences",
}
_NOT_READ = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".pptx")


class Source:
    """Files to be read as one corpus. The format, encoding and column are found for each file, unless given."""

    def __init__(
        self,
        paths: Iterable[str | os.PathLike[str] | io.BytesIO],
        *,
        format: str | None = None,
        encoding: str | None = None,
        column: str | None = None,
    ) -> None:
        self.paths = [path if isinstance(path, io.BytesIO) else Path(os.path.expanduser(path)) for path in paths]  # noqa: PTH111
        self.format = format and {"tsv": "csv", "tei": "xml"}.get(format.lower(), format.lower())
        self.encoding, self.column = encoding and codec(encoding), column
        if self.format and self.format not in FORMATS:
            raise DeoError(f"Unknown format {format!r}. Choose among: {', '.join(FORMATS)}.", setting="format")
        self.report = Report()
        """What the latest pass over the files has read and skipped."""

    def documents(self, progress: Progress = silent) -> Iterator[Document]:
        """Read the files in order. Each document's content must be used before the next is asked for."""
        self.report = Report()
        inputs = [found for path in self.paths for found in self._inputs(path)]
        total, done = sum(size for _, _, size in inputs) or 1, 0
        for name, path, size in inputs:
            where = _printable(str(path)) if isinstance(path, Path) else name
            try:
                stream = open_path(path) if isinstance(path, Path) else io.BytesIO(path.getvalue())
            except InputError as error:
                self.report.skipped.append(error)
                continue
            with stream:
                meter = _meter(where, stream, size, progress, done, total)
                yield from self._read(name, where, stream, meter, depth=0)
            done += size
        if not self.report.readings:
            raise self.report.nothing_read(", ".join(str(getattr(path, "name", "")) for path in self.paths))

    def preview(self, language: "Language | None" = None, sentences: int = 5) -> "Preview":
        """How the first file will be read, and its first sentences as they will be tokenised."""
        from deoexplore.corpus.preview import preview

        return preview(self, language, sentences)

    def _inputs(self, path: Path | io.BytesIO) -> Iterator[tuple[str, Path | io.BytesIO, int]]:
        """Each file's name within the corpus, where it is, and its size."""
        if isinstance(path, io.BytesIO):
            yield getattr(path, "name", "upload"), path, len(path.getvalue())
        elif not os.path.exists(path):  # noqa: PTH110  (Path.exists raises for a name that is too long.)
            raise InputError(path, "there is no such file or folder; check the path")
        elif not path.is_dir():
            yield _printable(path.name), path, path.stat().st_size
        else:
            for found in self._walk(path, set()):
                name = _printable(found.relative_to(path).as_posix())
                yield f"{path.name}/{name}".lstrip("/") if len(self.paths) > 1 else name, found, found.stat().st_size

    def _walk(self, folder: Path, seen: set[Path]) -> Iterator[Path]:
        if folder.resolve() in seen:
            self._skip(folder, "a link to a folder that is read already")
            return
        seen.add(folder.resolve())
        try:
            entries = sorted(folder.iterdir())
        except OSError as error:
            self._skip(folder, f"cannot be opened ({error.strerror})")
            return
        for path in entries:
            if reason := _beside_a_corpus(path.name):
                self._skip(path, reason)
            elif path.is_dir():
                yield from self._walk(path, seen)
            elif path.is_file():
                yield path
            else:
                self._skip(path, "a broken link, or no ordinary file")

    def _read(
        self, name: str, where: str, stream: IO[bytes], meter: Callable[[int], None], depth: int
    ) -> Iterator[Document]:
        """A file that turns out to hold no text is skipped. One that is damaged stops the import."""
        file = File(where, stream, self.encoding, meter)
        if file.suffix in _NOT_READ or file.head.startswith((b"%PDF-", b"{\\rtf")):
            self._skip(where, "PDF and word processors' files are not read; save it as plain text")
        elif archives.is_archive(file):
            for member, data in archives.members(file, depth):
                if (reason := _beside_a_corpus(member)) or data is None:
                    self._skip(f"{where}/{member}", reason or "a link")
                else:
                    yield from self._read(member, f"{where}/{member}", data, meter, depth + 1)
        else:
            yield from self._documents(name, file)

    def _documents(self, name: str, file: File) -> Iterator[Document]:
        folder, begun = str(PurePosixPath(name).parent), False
        try:
            found = detect(file)
            reading = self.report.current = Reading(name, self.format or found, self.column)
            for document in FORMATS[reading.format].load()(file, reading):
                if not begun:
                    self.report.readings.append(reading)
                    reading.encoding, reading.accented, begun = (
                        file.encoding if file.is_decoded else "utf-8",
                        file.accented,
                        True,
                    )
                if folder != ".":
                    document.metadata = {"folder": folder, **document.metadata}
                yield document
        except NotTextError as error:
            if begun:
                raise
            self.report.skipped.append(error)
        else:
            reading.encoding, reading.accented = file.encoding if file.is_decoded else "utf-8", file.accented
            if not begun:
                self._skip(file.name, f"no text was found in it, read as {reading.format}; check --format")

    def _skip(self, file: object, reason: str) -> None:
        self.report.skipped.append(InputError(_printable(str(file)), reason))


def _meter(name: str, stream: IO[bytes], size: int, progress: Progress, done: int, total: int) -> Callable[[int], None]:
    """To be told of each block that comes out of a file: reports progress in packed bytes, and limits growth."""
    unpacked = 0

    def meter(block: int) -> None:
        nonlocal unpacked
        unpacked += block
        if stream.seekable():
            archives.check_growth(name, size, unpacked)
        progress("Reading", (done + stream.tell()) / total if stream.seekable() else 0)

    return meter


def _beside_a_corpus(path: str) -> str | None:
    return next((why for pattern, why in _BESIDE_A_CORPUS.items() if re.search(pattern, path, re.IGNORECASE)), None)


def _printable(name: str) -> str:
    """File names need not be valid text."""
    return name.encode(errors="replace").decode()
