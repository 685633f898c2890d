"""Web pages. A page is a document; its head, scripts, menus and footer are not text."""

from collections.abc import Iterator

from lxml import etree

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import markup
from deoexplore.corpus.readers.common import Reading, described
from deoexplore.corpus.readers.text import licence_header, without_licence
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_BYTES = 200 << 20
_NOT_TEXT = ("head", "title", "nav", "footer", "noscript", "template", "svg", "select", "textarea", "button", "iframe")
_META = {
    "author": "author",
    "date": "date",
    "dc.creator": "author",
    "dc.date": "date",
    "article:published_time": "date",
}


def read(file: File, reading: Reading) -> Iterator[Document]:
    page, problem = _parse(file.read(MAX_BYTES, "split it"))
    if problem:
        raise InputError(file.name, f"the page cannot be read to its end ({problem.message})", problem.line)
    fields = [("title", page.findtext(".//title"))]
    for meta in page.iter("meta"):
        if key := _META.get((meta.get("name") or meta.get("property") or "").lower()):
            fields.append((key, meta.get("content")))
    text = _text(page)
    yield Document(
        reading.name, without_licence([text], reading) if licence_header(text) else [text], described(fields)
    )


def fragment_text(fragment: str) -> str:
    """The text of a piece of HTML, such as a forum post."""
    page, problem = _parse(fragment)
    return fragment if problem else _text(page)


def _parse(text: str) -> "tuple[markup.Element, etree._LogEntry | None]":
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True)
    page = etree.fromstring(text.encode(), parser)
    return etree.Element("html") if page is None else page, next(iter(parser.error_log.filter_from_fatals()), None)


def _text(page: markup.Element) -> str:
    for element in [*page.iter(*_NOT_TEXT), *page.iterfind(".//*[@hidden]")]:
        element.clear(keep_tail=True)
    etree.strip_tags(page, "s")  # In HTML this strikes text out, and is no sentence.
    return "\n\n".join(markup.passages(page))
