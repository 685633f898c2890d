"""Files that are left out, and why: those that lie beside a corpus, and those whose format is not understood."""

import re

import regex

NO_PROSE = "it is mostly numbers, code or markup of an unknown kind; if it is text all the same, give its format"

_SAVE_AS = "which is not read; export it as Word, PDF or plain text"
_APPLE = f"a document of Apple's Pages, Keynote or Numbers, {_SAVE_AS}"
_BY_PATH = {
    r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)": "a hidden or system file",
    r"(^|/)(read_?me|licen[cs]e|changelog|(?-i:COPYING|CITATION|CONTENTS))(\.\w+)?$": "notes on the corpus",
    r"(^|/)metadata(\.(?!txt)\w+)?$": "notes on the corpus",
    r"\.(dtd|xsd|xslt?|rng|css|js|py|sh|sql|svg|bib|ya?ml|toml|pfsx|cff)$": "a schema, script or style sheet",
    r"_\d+[KM]-(?!sentences)\w+\.txt$": "one of Leipzig's tables, not its sentences",
    r"\.(pages|key|numbers|rtfd)/": _APPLE,
    r"\.epub/": "an e-book that has been unpacked; give the EPUB file",
}
_PATHS = {re.compile(pattern, re.IGNORECASE): reason for pattern, reason in _BY_PATH.items()}

BY_SUFFIX = {
    **dict.fromkeys([".pages", ".numbers"], _APPLE),
    **dict.fromkeys([".doc", ".wps", ".wpd", ".fodt"], f"an old or rare word processor's file, {_SAVE_AS}"),
    **dict.fromkeys([".ppt", ".pptx", ".odp"], f"a presentation, {_SAVE_AS}"),
    **dict.fromkeys([".mobi", ".azw", ".azw3", ".djvu"], "an e-book that is not read; convert it to EPUB"),
}
BY_MEMBER = {
    r"Index/.*\.iwa|Index\.zip|QuickLook/(Thumbnail|Preview)\.|buildVersionHistory\.plist": _APPLE,
    r"\[Content_Types\]\.xml|mimetype$": f"a presentation or other office file, {_SAVE_AS}",
}
"""What a zip file holds if it is one document, and no archive."""

_BY_START = {
    "NEGRA's export format": r"(?:%%.*\n|\n)*#(?:FORMAT \d|BOT [A-Z]+|BOS \d)",
    "LaTeX": r"(?:\s*%.*\n)*\s*\\(?:documentclass|documentstyle|(?:sub)*section|chapter|begin)\b",
    "Toolbox's interlinear format": r"\s*\\(?:_sh |(?:id|ref) .*\n\s*\\\w+)",
    "e-mail with its headers": r"From \S+ .*\d{4}\n[\w-]+: |(?=(?:.+\n){0,60}?(?i:MIME-Version): )[\w-]+: ",
    "a web archive (WARC)": r"WARC/\d",
    "PostScript": r"%!PS",
    "a Jupyter notebook": r'\s*\{\s*"cells"\s*:\s*\[\s*\{\s*"(?:cell_type|attachments)"',
    "a bibliography": r"\s*(?:TY  - |@(?i:article|book|inproceedings)\{)",
    "brat's annotations": r"T\d+\t\S+ \d+ \d+",
    "AMR graphs": r"(?:#.*\n|\n)*# ::(?:id|snt) ",
    "a Praat object other than a TextGrid": r'File type = "ooTextFile.*\n(?!.*TextGrid)',
    "an XML format that mixes text with translations or settings": r"\s*(?:<[?!][^>]*>\s*){0,9}"
    r"<(?:tmx|xliff|plist|basic-transcription|w:wordDocument|pkg:package|office:document|sl:document)[\s>]",
}
_STARTS = re.compile("|".join(f"({pattern})" for pattern in _BY_START.values()))
_CATEGORIES = re.compile(r"(?:\S*[\d/]\S*(?: [a-z_-]+)+\n){3,}")

_NO_EVIDENCE = re.compile(r"</?\w[^<>]*>|&#?\w+;|(?:https?://|www\.)\S+|[@#]\w+")
_CODE = regex.compile(r"[\\{}=|]|\w[_(\[<>:;/]+\w.*[_:;/)\]]|[\p{Co}\ufffd]|[A-Za-z]\d+[A-Za-z]+\d")


def by_path(path: str) -> str | None:
    """Why a file in a folder or archive is no part of the corpus. The path of a folder ends in a slash."""
    return next((reason for pattern, reason in _PATHS.items() if pattern.search(path)), None)


def by_start(name: str, sample: str) -> str | None:
    """Why a text file is not read, if it begins as a format does that has no reader."""
    if name.lower().endswith("cats.txt") and _CATEGORIES.match(sample):
        return "a list of the corpus's categories, not text"
    if found := _STARTS.match(sample[:5000]):
        return f"it is {list(_BY_START)[(found.lastindex or 1) - 1]}, which is not read; convert it to plain text"
    return None


def is_prose(sample: str) -> bool:
    """Whether text is mostly words, and not numbers, code or the markup of some unknown format."""
    first = sample[:1000].split()
    if 5 * sum(map(str.isalpha, first)) > 3 * len(first):
        return True
    tokens = _NO_EVIDENCE.sub(" ", sample[:3000]).split()
    others = [token for token in tokens if not token.isalpha()]
    if len(tokens) < 20 or 2 * len(others) < len(tokens):
        return True
    numbers = sum(bool(re.fullmatch(r"[\W\d]*\d[\W\d]*", token)) for token in others)
    code = sum(bool(_CODE.search(token[:200])) for token in others)
    return numbers < 0.9 * len(tokens) and code < 0.3 * (len(tokens) - numbers)
