"""EPUB 2 and 3. A book is a document: its chapters in the order of its spine, without contents or page numbers."""

import posixpath
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import html, markup, xml
from deoexplore.corpus.readers.common import Reading, described, names
from deoexplore.corpus.readers.markup import Element, local
from deoexplore.corpus.readers.office import opened_package
from deoexplore.corpus.readers.text import licence_header, without_licence
from deoexplore.io.decoding import File, NotTextError

_FIELDS = {"title": "title", "author": "creator", "date": "date", "language": "language"}
_NOT_TEXT = names("""pagebreak noteref backlink toc page-list landmarks doc-pagebreak doc-noteref doc-backlink doc-toc
    pagenum x-ebookmaker-pageno pg-boilerplate""")
"""What `epub:type`, `role` and Project Gutenberg's classes call the parts that are not the book's text."""


def read(file: File, reading: Reading) -> Iterator[Document]:
    with opened_package(file) as book:
        path = _parsed(book, "META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
        package = _parsed(book, path)
        chapters = _chapters(package, posixpath.dirname(path))
        if not _encrypted(book).isdisjoint(chapters):
            raise NotTextError(file.name, "the book is locked (DRM), so its text cannot be read")
        text = "\n\n".join(_text(_parsed(book, chapter)) for chapter in chapters)
    fields = [(key, package.findtext(f"{{*}}metadata//{{*}}{name}")) for key, name in _FIELDS.items()]
    if text.strip():
        content = without_licence([text], reading) if licence_header(text) else [text]
        yield Document(reading.name, content, described(fields))


def _parsed(book: zipfile.ZipFile, path: str) -> Element:
    """Many books' XHTML is not quite well formed, and readers show it all the same."""
    with book.open(path) as member:
        return xml.parse(File(f"{book.filename}/{path}", member).read(html.MAX_BYTES, "split it"), recover=True)


def _chapters(package: Element, folder: str) -> list[str]:
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    contents = {entry.get("href", "") for entry in package.iterfind("{*}guide/{*}reference[@type='toc']")}
    in_order = [items[entry.get("idref")] for entry in package.iterfind("{*}spine/{*}itemref")]
    return [
        posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))
        for item in in_order
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
        and item.get("href") not in contents
    ]


def _encrypted(book: zipfile.ZipFile) -> set[str]:
    """The members that are encrypted. In a book without DRM these are fonts at most."""
    if "META-INF/encryption.xml" not in book.namelist():
        return set()
    references = _parsed(book, "META-INF/encryption.xml").iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _text(page: markup.Element) -> str:
    for element in list(page.iter("*")):
        element.tag = local(element.tag)
        kinds = " ".join(value for key, value in element.items() if local(key) in ("type", "role", "class"))
        if not _NOT_TEXT.isdisjoint(kinds.split()):
            element.clear(keep_tail=True)
    return html.text_of_page(page)
