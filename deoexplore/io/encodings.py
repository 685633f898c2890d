"""Which encoding a file is in. chardet tells, and the language of the text settles a close call."""

import codecs

from deoexplore.errors import DeoError

ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252 cp1250 iso8859-1 iso8859-2
    iso8859-15 iso8859-16 cp1251 koi8-r iso8859-5 cp1253 iso8859-7 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    cp932 euc-jp gb18030 big5 cp949""".split()  # noqa: SIM905
"""What chardet chooses among. With rarer ones, such as the Mac's, a short file from Windows is often misread."""

_LANGUAGES = {
    "cp1252 iso8859-15": "fr fi",
    "cp1250 iso8859-2 iso8859-16": "bs cs hr hu pl ro sk sl",
    "cp1250 cp1251": "sr",
    "cp1251 koi8-r iso8859-5": "be bg mk ru uk",
    "cp1253 iso8859-7": "el",
    "cp1254": "az tr",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932 euc_jis_2004": "ja",
    "gb18030 big5hkscs": "zh",
    "cp949": "ko",
}
_USUAL = {language: usual.split() for usual, languages in _LANGUAGES.items() for language in languages.split()}
"""The encodings that each language was written in before Unicode. Any other language, such as English, had cp1252."""


def likeliest_encoding(start: bytes, language: str | None) -> str | None:
    """The encoding of a file that begins so, or None if it is no text.

    A few accents fit several encodings about equally well: the bytes of *naïve* also spell *naďve*. So chardet's
    confidence counts double for those that are usual in the language.
    """
    import chardet

    usual = _USUAL.get((language or "en").partition("-")[0], ["cp1252"])
    guesses = chardet.detect_all(
        start,
        ignore_threshold=True,
        max_bytes=len(start) or 1,
        compat_names=False,
        include_encodings=["ascii", *ENCODINGS],
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * (2 if guess["encoding"] in usual else 1))
    return best["encoding"]


def codec(encoding: str) -> str:
    """Python's own name for the codec that reads an encoding. ASCII is a part of UTF-8, and is read as that."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        problem = f"Unknown encoding {encoding!r}. Try utf-8, utf-16, cp1252 or iso-8859-2."
        raise DeoError(problem, setting="encoding") from None
    name = codecs.lookup(encoding).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name
