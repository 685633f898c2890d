"""Which format a file is in: by its signature or first lines, else by its extension, else it is plain text."""

import re
import zipfile

from deoexplore.corpus.readers import unread
from deoexplore.corpus.readers.formats import FORMATS
from deoexplore.io.decoding import BINARY, File, NotTextError
from deoexplore.io.sheets import is_workbook
from deoexplore.io.unpacking import DAMAGE

_SIGNATURES = {b"%PDF-": "pdf", b"PAR1": "parquet", b"{\\rtf": "rtf"}
_MAIN_PARTS = {r"word/document\d*\.xml": "word", r"META-INF/container\.xml": "epub"}
_ODT = b"mimetypeapplication/vnd.oasis.opendocument.text"
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x15), *range(0x16, 0x20)])
"""The control characters that no text has many of. White space is not among them, nor is CHAT's time mark."""
_BY_EXTENSION = {f".{suffix}": name for name, known in FORMATS.items() for suffix in known.extensions.split()}


def packaged_format(file: File) -> str | None:
    """The format of a file that is not text to look at, such as a PDF. One that has no reader is a `NotTextError`."""
    start = file.head[:1024].lstrip()
    for signature, name in _SIGNATURES.items():
        if start.startswith(signature):
            return name
    if is_workbook(file):
        return "excel"
    if file.head.startswith(b"PK\3\4") and (zipped := _zipped_format(file)):
        return zipped
    if file.suffix in unread.BY_SUFFIX and (b"\0" in file.head[:1024] or file.suffix != ".doc"):
        raise NotTextError(file.name, unread.BY_SUFFIX[file.suffix])
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise NotTextError(file.name, "it has a password, or is from an old Word; save it as a plain .docx file")
    return None


def _zipped_format(file: File) -> str | None:
    """Word's and other programs' documents are zip files too, and must not be taken for archives."""
    named = _BY_EXTENSION.get(file.suffix)
    if named in ("word", "epub", "odt"):
        return named
    if file.head.startswith(_ODT, 30):
        return "odt"
    try:
        with file.seekable() as stream, zipfile.ZipFile(stream) as package:
            members = package.namelist()
    except (*DAMAGE, ValueError):
        return None  # The reader of archives names the damage.
    for pattern, name in _MAIN_PARTS.items():
        if any(re.fullmatch(pattern, member) for member in members):
            return name
    for pattern, reason in unread.BY_MEMBER.items():
        if any(re.match(pattern, member) for member in members):
            raise NotTextError(file.name, reason)
    return None


def detect(file: File, asked: str | None = None) -> str:
    """The name of a file's format, unless one was `asked` for. What is not understood is a `NotTextError`."""
    if is_workbook(file):
        return "excel"
    if file.head.removeprefix(b"\xef\xbb\xbf").startswith((b"@UTF8", b"@Begin")) and b"\x15" in file.head:
        file.given_encoding = file.given_encoding or "utf-8"  # CHAT's time marks would have it taken for binary.
    start = file.sample[:4000].encode("latin-1", "replace")
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if controls > 2 + len(start) // 15:
        raise NotTextError(file.name, BINARY, 1)
    if asked:
        return asked
    if reason := unread.by_start(file.name, file.sample):
        raise NotTextError(file.name, reason)
    return format_of_text(file.sample, file.suffix)


def format_of_text(sample: str, suffix: str) -> str:
    """The format of a text that begins so, and whose file has this extension."""
    named = _BY_EXTENSION.get(suffix, "text")
    if FORMATS[named].is_packaged:
        named = "text"
    if FORMATS[named].trusted and suffix != ".conll":  # That may be CoNLL-U too.
        return named
    start = _first_lines(sample)
    return next((name for name, known in FORMATS.items() if known.begins and start and known.fits(start)), named)


def _first_lines(sample: str) -> str:
    """Those of the first lines that are not empty, without the middle of any that is very long."""
    top = filter(None, map(str.rstrip, sample.split("\n", 200)[:200]))
    return "".join(f"{line}\n" if len(line) < 4000 else f"{line[:2000]}{line[-200:]}\n" for line in top)
