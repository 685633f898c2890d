"""TEI and other XML. The file is a stream, and one document at a time is in memory. Nothing is fetched."""

import re
from collections import Counter
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import markup, xml_document, xml_tokens
from deoexplore.corpus.readers.common import Reading, cut, names
from deoexplore.corpus.readers.markup import local
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_DOCUMENT = 200 << 20
_DOCUMENTS = names("doc document text article record post entry page")
_PARTS = markup.BLOCKS - _DOCUMENTS - {"item", "row"} | xml_tokens.TOKENS | names("l line chapter turn seg")


def read(file: File, reading: Reading) -> Iterator[Document]:
    record = _record_tag(file.sample)
    parser = _parser(tag=record or "{none}none")
    held = 0
    try:
        for piece in cut(file.blocks(), r"(?=<)", r"\s"):
            parser.feed(_with_characters(piece).encode())
            held += len(piece)
            for _, element in parser.read_events():
                if element.getparent() is not None and not list(element.iterancestors(record)):
                    yield from xml_document.read(element, f"{reading.name}:{element.sourceline}", reading)
                    _release(element)
                    held = 0
            if held > MAX_DOCUMENT:
                raise InputError(file.name, f"an XML document has a limit of {MAX_DOCUMENT >> 20} MB; split it")
        root = parser.close()
    except etree.XMLSyntaxError as error:
        cause = re.split(r",? (?:line \d+, column|\w+ XML_PARSE|see xml)", error.msg)[0].strip()
        problem = f"the XML is malformed, cut off or beyond a limit ({cause}); mend it, or read it as sgml or html"
        raise InputError(file.name, problem, error.lineno, setting="format") from None
    yield from xml_document.read(root, reading.name, reading, is_remainder=record is not None)


def parse(text: str, recover: bool = False) -> markup.Element:
    """A whole document. With `recover`, as much of a malformed one as can be made out."""
    parser = _parser(recover=recover)
    parser.feed(_with_characters(text).encode())
    root = parser.close()
    return etree.Element("empty") if root is None else root


def _release(record: markup.Element) -> None:
    """Free a record's memory. The parser still needs the element itself, so it is the one before that is removed."""
    record.clear(keep_tail=True)
    before = record.getprevious()
    if before is not None and before.tag == record.tag and not (before.tail or "").strip():
        record.getparent().remove(before)


class _Nothing(etree.Resolver):
    """Every external file is empty. With `collect_ids` off, libxml2 asks for the DTD whatever `load_dtd` says."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string(" ", context)


def _parser(**options: Any) -> etree.XMLPullParser:
    parser = etree.XMLPullParser(
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        collect_ids=False,  # Corpora repeat their ids, or begin them with a digit.
        remove_comments=True,
        remove_pis=True,
        **options,
    )
    parser.resolvers.add(_Nothing())
    return parser


def _with_characters(text: str) -> str:
    """Names such as `&eacute;` belong to a DTD that is not fetched. Those that HTML has too are known anyway."""

    def numbered(entity: re.Match[str]) -> str:
        return "".join(f"&#{ord(letter)};" for letter in html5.get(entity[1], "")) or entity[0]

    text = re.sub(r"\A\s+(?=<\?xml )", "", text)
    return re.sub(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)", numbered, text) if "&" in text else text


def _record_tag(sample: str) -> str | None:
    """The element that a file of many documents repeats: it is near the root, and holds nearly all the text."""
    try:
        root = parse(sample[: 1 << 18], recover=True)
    except etree.XMLSyntaxError:
        return None
    if local(root.tag) in xml_document.TEI:
        return None
    if tei := next((element.tag for element in root.iter("*") if local(element.tag) in xml_document.TEI), None):
        return tei
    level = [root]
    for _ in range(3):
        level = [child for parent in level for child in parent.iterchildren("*") if local(parent.tag) not in _PARTS]
        sizes: Counter[str] = Counter()
        for element in level:
            if local(element.tag) not in xml_document.HEADERS:
                sizes[element.tag] += 1 + sum(len(text.strip()) for text in element.itertext())
        for tag, size in sizes.most_common(1):
            alike = [element for element in level if element.tag == tag]
            is_named = local(tag) in _DOCUMENTS and local(root.tag) not in _DOCUMENTS and bool(alike[0].attrib)
            is_record = is_named or (len(alike) > 1 and bool(alike[0].attrib or len(alike[0])))
            if is_record and local(tag) not in _PARTS and 2 * size > sizes.total():
                return tag
    return None
