"""Word processors' files: Word, OpenDocument and rich text. Running heads, comments and deleted text are left out."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers.expat import ExpatError

from lxml import etree

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import html, markup, xml
from deoexplore.corpus.readers.common import Reading
from deoexplore.io.decoding import DAMAGE, File, NotTextError
from deoexplore.io.sheets import check_unpacked_size

MAX_BYTES = 200 << 20

_WITHOUT_CONTENTS = "p[style-name^='toc '] => !\np[style-name='table of figures'] => !"
"""For mammoth: a table of contents repeats the headings, with page numbers."""
_NOTE_LINKS = "//a[starts-with(@href, '#footnote-') or starts-with(@href, '#endnote-')]"
_ODT_NOT_TEXT = ("annotation", "tracked-changes", "note-citation", "table-of-content", "title", "desc", "binary-data")


@contextmanager
def opened_package(file: File) -> Iterator[zipfile.ZipFile]:
    """A document that is a zip file of XML. Damage that is met while it is open is named."""
    try:
        with file.seekable() as stream, zipfile.ZipFile(stream) as package:
            check_unpacked_size(file.name, package)
            yield package
    except (*DAMAGE, LookupError, ValueError, RuntimeError, ExpatError, etree.XMLSyntaxError) as error:
        raise NotTextError(file.name, f"the document is cut off or damaged ({error}); save or copy it again") from None


def read_word(file: File, reading: Reading) -> Iterator[Document]:
    """mammoth makes a web page of the document, with tracked changes accepted and the notes at its end."""
    import mammoth

    with opened_package(file) as package:
        converted = mammoth.convert_to_html(
            package.fp, style_map=_WITHOUT_CONTENTS, include_embedded_style_map=False, convert_image=lambda image: []
        )
    page = html.parse(file, converted.value)
    for link in page.xpath(_NOTE_LINKS):
        link.clear(keep_tail=True)
    return _document(reading, html.text_of_page(page))


def read_odt(file: File, reading: Reading) -> Iterator[Document]:
    with opened_package(file) as package:
        content = xml.parse(package.read("content.xml").decode())
    for element in list(content.iter("{*}s", "{*}tab", "{*}line-break", "{*}h")):
        element.tag = {"h": "p", "line-break": "br"}.get(markup.local(element.tag), "space")
    for element in list(content.iter(*(f"{{*}}{name}" for name in _ODT_NOT_TEXT))):
        element.clear(keep_tail=True)
    return _document(reading, "\n\n".join(markup.passages(content)))


def read_rtf(file: File, reading: Reading) -> Iterator[Document]:
    """The format is ASCII, and names the code page of its escapes. Each line that striprtf gives is a paragraph."""
    from striprtf.striprtf import rtf_to_text

    file.given_encoding = file.given_encoding or "latin-1"
    source = file.read(MAX_BYTES, "save it as Word or plain text")
    if not source.rstrip("\0 \n").endswith("}"):
        raise NotTextError(file.name, "the document is cut off; save or copy it again")
    paragraphs = rtf_to_text(source, errors="replace")
    joined_emoji = paragraphs.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _document(reading, re.sub(r"[\n|]+", "\n\n", joined_emoji))


def _document(reading: Reading, text: str) -> Iterator[Document]:
    if text.strip():
        yield Document(reading.name, [text])
