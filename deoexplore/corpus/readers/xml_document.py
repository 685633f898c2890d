"""One document of an XML file: its metadata, and its running text or its tokens."""

import re
from collections.abc import Callable, Iterator

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers import markup
from deoexplore.corpus.readers.columns import ROLES
from deoexplore.corpus.readers.common import Reading, at_full_stops, described, names
from deoexplore.corpus.readers.markup import Element, local
from deoexplore.corpus.readers.records import LABEL_NAMES, TEXT_NAMES, without_markup

TEI = names("tei tei.2 bncdoc")
HEADERS = names("teiheader header cesheader meta metadata siteinfo front-matter")
TOKENS = names("w pc c tok token word t wf")
_SENTENCES = names("s sentence sent")
_INLINE = names(
    "hi emph em i b a span name rs persname placename orgname q quote ref foreign term mw seg strong sup sub"
)
_TEI_FIELDS = {
    "title": ["titleStmt/{*}title"],
    "author": ["titleStmt/{*}author"],
    "date": ["creation//{*}date", "bibl[@type='firstEdition']//{*}date", "settingDesc//{*}date", "sourceDesc//{*}date"],
}


def read(root: Element, name: str, reading: Reading, is_remainder: bool = False) -> Iterator[Document]:
    """The document, unless it has no text. It takes nothing from `root` later on, so that can be cleared."""
    is_tei = local(root.tag) in TEI
    fields = [(local(key), value) for key, value in root.attrib.items() if local(key) != "schemalocation"]
    for header in [element for element in root.iterdescendants("*") if local(element.tag) in HEADERS]:
        fields += _tei_fields(header) if local(header.tag) == "teiheader" else _leaves(header)
        header.clear(keep_tail=True)
    tokens = [element for element in root.iterdescendants("*") if local(element.tag) in TOKENS]
    size = len("".join("".join(root.itertext()).split()))
    is_tokenised = bool(tokens) and 2 * sum(len("".join(token.itertext()).strip()) for token in tokens) >= size
    sentences = [element for element in root.iter("*") if local(element.tag) in _SENTENCES]
    is_block = markup.BLOCKS.__contains__ if is_tei else _block_test(root)
    if not is_tei:
        fields += _take_fields(root, is_block, is_remainder)
    content: list[str | Sentence]
    by_line = 2 * sum(len("".join(sentence.itertext())) for sentence in sentences) > size
    if is_tokenised:
        stretches = markup.walk(root, lambda name: name in _SENTENCES, TOKENS)
        found = [sentence for parts in stretches if (sentence := _sentence(parts))]
        content = [part for sentence in found for part in ([sentence] if sentences else at_full_stops(sentence))]
    else:
        text = "\n\n".join(
            passage if is_tei else without_markup(passage) for passage in markup.passages(root, is_block)
        )
        content = [text] if text else []
    if content:
        metadata = described(fields)
        yield Document(metadata.pop("id", name), content, metadata, sentence_per_line=by_line)
    elif not is_remainder:
        reading.left_out["records without text"] += 1


def _tei_fields(header: Element) -> Iterator[tuple[str, str]]:
    """The date is that of the text, not that of its encoding."""
    for key, paths in _TEI_FIELDS.items():
        for path in paths:
            for element in header.iterfind(f".//{{*}}{path}"):
                yield key, element.get("when") or "".join(element.itertext())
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
        if (element.tail or "").strip() or (element.getprevious() is None and (element.getparent().text or "").strip()):  # type: ignore[union-attr]
            inline.add(local(element.tag))
    return lambda name: name not in inline


def _take_fields(root: Element, is_block: Callable[[str], bool], is_remainder: bool) -> list[tuple[str, str]]:
    """Take out the elements that describe a record, such as its author: short ones that stand beside its text."""
    has_text = is_remainder or any(
        local(element.tag) in TEXT_NAMES - _SENTENCES for element in root.iterdescendants("*")
    )
    fields, parents = [], [root]
    for parent in parents:
        tags = [child.tag for child in parent]
        for child in parent.iterchildren("*"):
            name, value = local(child.tag), (child.text or "").strip()
            if name in TEXT_NAMES | TOKENS | _SENTENCES | markup.BLOCKS - {"speaker"} or (child.tail or "").strip():
                continue
            if len(child):
                parents += [child] * (has_text and not value)
            elif (name in LABEL_NAMES and not (parent.text or "").strip()) or (
                is_block(name) and len(value) < 200 and (has_text or " " not in value) and tags.count(child.tag) == 1
            ):
                fields.append((name, value))
                child.text = None
    return fields


def _sentence(parts: list[str | Element]) -> Sentence | None:
    """Token elements, and any words that lie loose between them."""
    tokens: list[dict[str, str]] = []
    spaces: list[bool] = []
    for part in parts:
        if isinstance(part, str):
            text, fields = part, {}
        else:
            fields = {local(key): value for key, value in part.items()}
            text = "".join(part.itertext()) if len(part) else part.text or ""
            if len(part) and (inner := {local(child.tag): child.text or "" for child in part}).keys() & {
                "word",
                "form",
            }:
                fields, text = fields | inner, ""
            text = text or f"{_first(fields, 'words')} "
        if spaces and text[:1].isspace():
            spaces[-1] = tokens[-1].get("join") not in ("right", "both")
        for word in text.split() if isinstance(part, str) else filter(None, [text.strip()]):
            if spaces and fields.get("join") in ("left", "both"):
                spaces[-1] = False
            tokens.append(fields | {"word": word})
            spaces.append(text[-1].isspace() or not text.rstrip().endswith(word))
    if not tokens:
        return None
    keys = set().union(*tokens)
    words, lemmas, tags, heads, relations = (
        next(([token.get(key, "") for token in tokens] for key in known if key in keys), None)
        for known in ROLES.values()
    )
    number = {token.get("id", str(n)): n for n, token in enumerate(tokens, 1)}
    numbers = heads and [number.get(re.sub("^#", "", head), 0) for head in heads]
    return Sentence(words or [], lemmas, tags, numbers or None, relations, spaces if any(spaces[:-1]) else None)


def _first(fields: dict[str, str], role: str) -> str:
    return next((fields[key] for key in ROLES[role] if key in fields), "")
