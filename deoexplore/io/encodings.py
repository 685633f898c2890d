"""Which encoding a file is in. chardet tells."""

import codecs

from deoexplore.errors import DeoError

ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252 cp1250 iso8859-1 iso8859-2
    iso8859-15 iso8859-16 cp1251 koi8-r iso8859-5 cp1253 iso8859-7 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    cp932 euc-jp gb18030 big5 cp949""".split()  # noqa: SIM905
"""What chardet chooses among. With rarer ones, such as the Mac's, a short file from Windows is often misread."""

_LATIN_ENCODINGS = {
    "cp1250 iso8859-2 iso8859-16": "bs cs hr hu pl ro sk sl sr",
    "cp1254": "az tr",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp1252 iso8859-15": "fi fr",
    "cp1252 iso8859-1": "",
}
"""The encodings of the Latin alphabet, and the languages that were written in them. The last are for any other."""


def _candidates(language: str | None) -> list[str]:
    """The encodings that text in a language may be in.

    A few accents fit several Latin encodings equally well: the bytes of *naïve* also spell *naďve*.
    """
    if language is None:
        return ENCODINGS
    code = language.partition("-")[0]
    own = next(names for names, codes in _LATIN_ENCODINGS.items() if code in codes.split() or not codes)
    others = set(" ".join(_LATIN_ENCODINGS).split()) - set(own.split())
    return [name for name in ENCODINGS if name not in others]


def likeliest_encoding(start: bytes, language: str | None) -> str | None:
    """The encoding of a file that begins so, or None if it is no text. The language is None if it is not known."""
    import chardet

    candidates = ["ascii", *_candidates(language)]
    found = chardet.detect(start, max_bytes=len(start) or 1, compat_names=False, include_encodings=candidates)
    return found["encoding"]


def codec(encoding: str) -> str:
    """Python's own name for the codec that reads an encoding. ASCII is a part of UTF-8, and is read as that."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        problem = f"Unknown encoding {encoding!r}. Try utf-8, utf-16, cp1252 or iso-8859-2."
        raise DeoError(problem, setting="encoding") from None
    name = codecs.lookup(encoding).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name
