"""Word processors' files: Word and OpenDocument. Heads, comments, hidden and deleted text are left out."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.parsers.expat import ExpatError

from lxml import etree

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import html, markup, xml
from deoexplore.corpus.readers.common import Reading
from deoexplore.io.decoding import File, NotTextError
from deoexplore.io.sheets import check_unpacked_size
from deoexplore.io.unpacking import DAMAGE

_WITHOUT_CONTENTS = "p[style-name^='toc '] => !\np[style-name='table of figures'] => !"
"""For mammoth: a table of contents repeats the headings, with page numbers."""
_WORD_TEXT = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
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
            _without_hidden_text(package, reading),
            style_map=_WITHOUT_CONTENTS,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    return _document(reading, html.text_of_page(html.parse(file, converted.value)))


def _without_hidden_text(package: zipfile.ZipFile, reading: Reading) -> IO[bytes]:
    """A copy of a Word file without its pictures, and without the text that Word hides, which mammoth would show."""
    parts = {name: package.read(name) for name in package.namelist() if name.endswith((".xml", ".rels"))}
    styles = xml.parse(parts.get("word/styles.xml", b"<none/>").decode()).iter("{*}style")
    hiding_styles = {_attribute(style, "styleId") for style in styles if _hides(style)}
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as shown:
        for name, data in parts.items():
            if _WORD_TEXT.fullmatch(name) and (hiding_styles or b"vanish" in data):
                part = xml.parse(data.decode())
                for run in [run for run in part.iter("{*}r") if _is_hidden(run, hiding_styles)]:
                    reading.left_out["pieces of hidden text"] += run.find("{*}t") is not None
                    run[:] = run.findall("{*}fldChar")  # A field's start and end must stay paired.
                shown.writestr(name, etree.tostring(part))
            else:
                shown.writestr(name, data)
    return copy


def _is_hidden(run: markup.Element, hiding_styles: set[str]) -> bool:
    """A run's own formatting counts first, and then its style or its paragraph's."""
    if run.find("{*}rPr/{*}vanish") is not None:
        return _hides(run)
    styles = [*run.findall("{*}rPr/{*}rStyle"), *run.getparent().findall("{*}pPr/{*}pStyle")]
    return any(_attribute(style, "val") in hiding_styles for style in styles)


def _hides(run_or_style: markup.Element) -> bool:
    switch = run_or_style.find("{*}rPr/{*}vanish")
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")


def _attribute(element: markup.Element, name: str) -> str:
    """An attribute in any namespace, since Word has two for the same names."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def read_odt(file: File, reading: Reading) -> Iterator[Document]:
    with opened_package(file) as package:
        content = xml.parse(package.read("content.xml").decode())
    for element in list(content.iter("{*}s", "{*}tab", "{*}line-break", "{*}h")):
        element.tag = {"h": "p", "line-break": "br"}.get(markup.local(element.tag), "space")
    hiding_styles = {
        _attribute(properties.getparent(), "name")
        for properties in content.iter("{*}text-properties")
        if _attribute(properties, "display") == "none"
    }
    hidden = [part for part in content.iter("{*}span", "{*}p") if _attribute(part, "style-name") in hiding_styles]
    reading.left_out["pieces of hidden text"] += len(hidden)
    for element in [*hidden, *content.iter(*(f"{{*}}{name}" for name in _ODT_NOT_TEXT))]:
        element.clear(keep_tail=True)
    return _document(reading, "\n\n".join(markup.passages(content)))


def _document(reading: Reading, text: str) -> Iterator[Document]:
    if text.strip():
        yield Document(reading.name, [text])
