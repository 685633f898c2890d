"""Web pages. A page is a document; its head, scripts, menus and footer are not text."""

import re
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
_UNSEEN = ".//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
_NOTE_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[*†‡↩↑\ufe0e]+)[\]).]?\s*")
_NOTE_LINK = re.compile(r"(?i)#.*(?:note|fn|ftn|edn)")
_META = {
    "author": "author",
    "date": "date",
    "dc.creator": "author",
    "dc.date": "date",
    "article:published_time": "date",
}


def read(file: File, reading: Reading) -> Iterator[Document]:
    page = parse(file, file.read(MAX_BYTES, "split it"))
    fields = [("title", page.findtext(".//title"))]
    for meta in page.iter("meta"):
        if key := _META.get((meta.get("name") or meta.get("property") or "").lower()):
            fields.append((key, meta.get("content")))
    text = text_of_page(page)
    yield Document(
        reading.name, without_licence([text], reading) if licence_header(text) else [text], described(fields)
    )


def parse(file: File, text: str) -> markup.Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True)
    page = etree.fromstring(text.encode(), parser)
    for problem in parser.error_log.filter_from_fatals():
        raise InputError(file.name, f"the page cannot be read to its end ({problem.message})", problem.line)
    return etree.Element("html") if page is None else page


def text_of_page(page: markup.Element) -> str:
    """The paragraphs that a reader sees, with empty lines between them."""
    note_marks = filter(_is_note_mark, page.iter("sup", "a"))
    for element in [*page.iter(*_NOT_TEXT), *page.xpath(_UNSEEN), *note_marks]:
        element.clear(keep_tail=True)
    etree.strip_tags(page, "s")  # In HTML this strikes text out, and is no sentence.
    return "\n\n".join(markup.passages(page))


def _is_note_mark(element: markup.Element) -> bool:
    """Whether it is a number or sign that is raised, or links to a note or back. It would make *any* into *any1*."""
    is_set_apart = element.tag == "sup" or _NOTE_LINK.search(element.get("href", ""))
    return bool(is_set_apart and _NOTE_MARK.fullmatch(markup.text_of(element)))
