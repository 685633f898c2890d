"""SGML newswire, such as Gigaword, TREC and Reuters-21578: records one after another, with no root element.

It is not well-formed XML, and to an HTML parser BODY and TITLE mean something else, so patterns read it.
"""

import re
from collections.abc import Iterator

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading, attributes, cut, described, unclosed, unescaped
from deoexplore.errors import InputError
from deoexplore.io.decoding import MAX_LINE, File

_TAG = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|</?[A-Za-z][^<>]*>")
_FIELD = re.compile(r"(?is)<(?!(?:text|body|lp|leadpara|p|unknown)>)(\w+)>([^<]*(?:</?d>[^<]*)*)</\1>")
_HEADER = re.compile(
    r"(?is)<(title|headline|hl|dateline|byline|author|slug|date|docno|docid|dochdr|trailer)>(.*?)</\1>"
)
_DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([01]\d)([0-3]\d)(?!\d)")
_BREAK = re.compile(r"(?i)</?(?:p|turn|post|quote|s|seg|li|h\d|text)(?:\s[^<>]*)?>")


def read(file: File, reading: Reading) -> Iterator[Document]:
    """The text is in TEXT or BODY, whichever is the inner one, and in a lead paragraph. A headline is metadata."""
    for line, tag, record in _records(file):
        if tag.upper().startswith("<REUTERS"):
            marked = _within("body", record)
        else:
            marked = _within("(?:text|lp|leadpara)", record) or _within("body", record) or [record]
        text = "\n\n".join(_plain(_paragraphs(_HEADER.sub("", part))) for part in marked)
        if not re.search(r"\w", text):
            reading.left_out["records without text"] += 1
            continue
        fields = _FIELD.findall(record) if marked != [record] else _HEADER.findall(record)
        fields = [(key, _plain(value.replace("</D><D>", ", "))) for key, value in fields]
        metadata = described([*fields, *attributes(tag)])
        name = next((metadata.pop(key) for key in ("id", "docno", "docid", "newid") if key in metadata), "")
        if "year" not in metadata and (dated := _DATE_IN_NAME.search(name)):
            metadata = described([*metadata.items(), ("date", "-".join(dated.groups()))])
        yield Document(name or f"{reading.name}:{line}", [text], metadata)


def _records(file: File) -> Iterator[tuple[int, str, str]]:
    """The line, start tag and content of each record."""
    first = re.search(r"(?i)<(doc|reuters)[\s>]", file.sample) or re.search(r"<(\w+)", file.sample)
    if not first:
        raise InputError(
            file.name, "expected records such as <DOC>…</DOC>; else try another format", 1, setting="format"
        )
    edges = re.compile(rf"(?i)(</?{first[1]}(?:\s[^>]*)?>)")
    line, start, tag, size, inside = 1, 0, "", 0, list[str]()
    for piece in cut(file.blocks(), r"(?=<)", r"\s"):
        for n, part in enumerate(edges.split(piece)):
            if n % 2 == 0:
                if tag:
                    inside.append(part)
                elif stray := re.search(r"\w", re.sub(r"<[^>]*>", lambda tag: "\n" * tag[0].count("\n"), part)):
                    line += stray.string.count("\n", 0, stray.start())
                    raise InputError(
                        file.name, f"this is outside any <{first[1]}>; check the format", line, setting="format"
                    )
                size += len(part)
            elif part.startswith("</"):
                if tag:
                    yield start, tag, "".join(inside)
                tag = ""
            elif tag:
                raise unclosed(file, first[1], start)
            else:
                start, tag, size, inside = line, part, 0, []
            line += part.count("\n")
        if tag and size > MAX_LINE:
            break
    if tag:
        raise unclosed(file, first[1], start)


def _within(element: str, text: str) -> list[str]:
    return re.findall(rf"(?i)<{element}(?:\s[^<>]*)?>([^<]*(?:<(?!/{element}>)[^<]*)*)", text)


def _paragraphs(text: str) -> str:
    """A paragraph is marked by a tag; failing that, by an indent, unless nearly all lines have one."""
    text, tags = _BREAK.subn("\n\n", text)
    if not tags and len(re.findall(r"\n(?:  |\t)", text)) < 0.75 * (text.strip().count("\n") + 1):
        return re.sub(r"\n(?=  |\t)", "\n\n", text)
    return text


def _plain(text: str) -> str:
    text = text.replace("&hyph;", "-").replace("&blank;", " ")  # TREC's own entities.
    return unescaped(_TAG.sub("", re.sub(r"\n(?:<[^<>]*>)+(?=\n)", "", text)))
