"""One document of an XML file: its metadata, and its running text or its tokens."""

from collections import Counter
from collections.abc import Callable, Iterator

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.mending_hyphens import mark_broken_words
from deoexplore.corpus.readers import markup, xml_tokens
from deoexplore.corpus.readers.common import Reading, at_full_stops, described, names
from deoexplore.corpus.readers.markup import Element, local, text_of
from deoexplore.corpus.readers.records import LABEL_NAMES, TEXT_NAMES
from deoexplore.corpus.readers.xml_readings import choose_readings
from deoexplore.corpus.readers.xml_tokens import SENTENCES, TOKENS

TEI = names("tei tei.2 bncdoc")
HEADERS = names("teiheader header cesheader meta metadata siteinfo front-matter")
_INLINE = names(
    "hi emph em i b a span name rs persname placename orgname q quote ref foreign term mw seg strong sup sub"
)
_NO_FIELDS = TEXT_NAMES | TOKENS | SENTENCES | markup.BLOCKS - {"speaker", "dateline", "byline"}
_TEI_FIELDS = {
    "title": ["titleStmt/{*}title"],
    "author": ["titleStmt/{*}author"],
    "date": ["creation//{*}date", "bibl[@type='firstEdition']//{*}date", "settingDesc//{*}date", "sourceDesc//{*}date"],
}


def read(root: Element, name: str, reading: Reading, is_remainder: bool = False) -> Iterator[Document]:
    """The document, unless it has no text. It takes nothing from `root` later on, so that can be cleared."""
    choose_readings(root)
    is_tei, tags = local(root.tag) in TEI, {element.tag for element in root.iterdescendants("*")}

    def find(wanted: frozenset[str]) -> list[Element]:
        found = [tag for tag in tags if local(tag) in wanted]
        return list(root.iterdescendants(*found)) if found else []

    fields = [(local(key), value) for key, value in root.items() if local(key) != "schemalocation"]
    for header in find(HEADERS):
        fields += _tei_fields(header) if local(header.tag) == "teiheader" else _leaves(header)
        header.clear(keep_tail=True)
    is_block = markup.BLOCKS.__contains__ if is_tei else _block_test(root)
    if not is_tei:
        fields += _take_fields(root, is_block, has_text=is_remainder or bool(find(TEXT_NAMES - SENTENCES)))
    tokens, sentences, text = find(TOKENS), find(SENTENCES), text_of(root)
    by_line = 2 * sum(len(text_of(sentence)) for sentence in sentences) > len(text.strip())
    content: list[str] | list[Sentence]
    if tokens and 2 * len(tokens) >= len(text.split()):
        content = list(xml_tokens.sentences(root, tokens))
        content = content if sentences else [part for stretch in content for part in at_full_stops(stretch)]
    else:
        content = list(markup.passages(root, is_block))
        content = [_unbroken(passage, reading) for passage in content] if by_line else content
    if content:
        metadata = described(fields)
        yield Document(metadata.pop("id", name), content, metadata, sentence_per_line=by_line)
    elif not is_remainder:
        reading.left_out["records without text"] += 1


def _unbroken(sentence: str, reading: Reading) -> str:
    """A marked sentence on one line."""
    return mark_broken_words(sentence, reading.mended).replace("\n", " ")


def _tei_fields(header: Element) -> Iterator[tuple[str, str]]:
    """The date is that of the text, not that of its encoding."""
    for key, paths in _TEI_FIELDS.items():
        for path in paths:
            for element in header.iterfind(f".//{{*}}{path}"):
                yield key, element.get("when") or text_of(element)
    yield from (("date", creation.get("date", "")) for creation in header.iterfind(".//{*}creation"))


def _leaves(header: Element) -> Iterator[tuple[str, str]]:
    yield from ((local(key), value) for key, value in header.attrib.items())
    for element in header.iter("*"):
        if not len(element):
            yield element.get("name") or local(element.tag), element.get("content") or element.text or ""


def _block_test(root: Element) -> Callable[[str], bool]:
    """In a vocabulary that we do not know, an element is a block unless it is found in the midst of text."""
    inline = set(_INLINE)
    for element in root.iterdescendants("*"):
        if (element.tail or "").strip() or (element.getprevious() is None and (element.getparent().text or "").strip()):
            inline.add(local(element.tag))
    return lambda name: name not in inline


def _take_fields(root: Element, is_block: Callable[[str], bool], has_text: bool) -> list[tuple[str, str]]:
    """Take out the elements that describe a record, such as its author: short ones that stand beside its text."""
    fields, parents = [], [root]
    for parent in parents:
        tags = Counter(child.tag for child in parent)
        for child in parent.iterchildren("*"):
            name, value = local(child.tag), (child.text or "").strip()
            if name in _NO_FIELDS or (child.tail or "").strip():
                continue
            if len(child):
                if has_text and not value:
                    parents.append(child)
                continue
            is_named_as_label = name in LABEL_NAMES and not (parent.text or "").strip()
            is_short = len(value) < 200 and (has_text or " " not in value)
            if is_named_as_label or (is_short and is_block(name) and tags[child.tag] == 1):
                fields.append((name, value))
                child.text = None
    return fields
