"""XML that marks its tokens, as the BNC, ELTeC level 2, ParlaMint, OPUS, TIGER and CoreNLP do."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from deoexplore.corpus.documents import Sentence
from deoexplore.corpus.readers import markup
from deoexplore.corpus.readers.columns import ROLES
from deoexplore.corpus.readers.common import names
from deoexplore.corpus.readers.markup import Element, local

TOKENS = names("w pc c tok token word t wf")
SENTENCES = names("s sentence sent")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_LOOSE = etree.Element("w")
"""Stands for a word that lies between the marked ones."""


def sentences(root: Element, tokens: Sequence[Element]) -> Iterator[Sentence]:
    _gather_attributes(root, tokens)
    _open_contractions(tokens)
    _drop_copies(tokens)
    found = {local(key): key for token in tokens[:1000] for key in token.attrib}
    keys = {role: found[key] for role, known in ROLES.items() for key in reversed(known) if key in found}
    keys |= {key: found[key] for key in ("id", "join", "msd") if key in found}
    for parts in markup.walk(root, SENTENCES.__contains__, TOKENS):
        if (sentence := _sentence(parts, keys)).words:
            yield sentence


def _gather_attributes(root: Element, tokens: Sequence[Element]) -> None:
    """Some formats give a token's annotation in its children, or in links from its head."""
    if any(local(child.tag) in ("word", "form") for child in tokens[0]):
        for token in filter(len, tokens):
            token.attrib.update({local(child.tag): child.text or "" for child in token})
            del token[:]
    if links := root.findall(".//{*}linkGrp[@type='UD-SYN']/{*}link"):
        by_id = {f"#{token.get(_XML_ID)}": token for token in tokens}
        for link in links:
            head, _, dependent = link.get("target", "").partition(" ")
            if dependent in by_id:
                relation = link.get("ana", "").removeprefix("ud-syn:").replace("_", ":")
                by_id[dependent].attrib.update({"head": head, "deprel": relation})


def _open_contractions(tokens: Sequence[Element]) -> None:
    """ParlaMint puts the words of *del*, which are *de* and *el*, inside it. They have the tags, so they are taken."""
    for token in filter(len, tokens):
        inner = [child for child in token if local(child.tag) == "w"]
        if local(token.tag) == "w" and inner and all(word.get("norm") or word.text for word in inner):
            for word in inner:
                word.text, word.tail = word.text or word.get("norm"), " "
            inner[-1].tail = None
            if "join" in token.attrib:
                inner[-1].set("join", token.attrib["join"])
            token.tag, token.text = "seg", None


def _text(token: Element) -> str:
    """A word may hold corrections and line breaks, as running text does."""
    if not len(token):
        return token.text or ""
    parts = [part for part in next(markup.walk(token, _never), []) if isinstance(part, str)]
    written = "".join(part for part in parts if part.strip()).rstrip()
    return re.sub(r"\s*\n\s*", "", written) + " " * markup.text_of(token).endswith(" ")


def _never(name: str) -> bool:
    return False


def _drop_copies(tokens: Sequence[Element]) -> None:
    """FoLiA and the NPS Chat Corpus give the running text beside its tokens."""
    has_words = any(local(token.tag) == "w" for token in tokens)
    for token in tokens:
        if local(token.tag) == "t" and (parent := token.getparent()) is not None:
            if has_words and local(parent.tag) != "w":
                token.clear(keep_tail=True)
            elif local(parent.tag) == "terminals" and parent.getparent() is not None:
                parent.getparent().text = None


def _sentence(parts: list[str | Element], keys: dict[str, str]) -> Sentence:
    """`keys` has the attribute that holds each column."""
    tokens: list[Element] = []
    words: list[str] = []
    spaces = [False]
    for part in parts:
        if isinstance(part, str):
            text, token = part, _LOOSE
        else:
            text, token = _text(part), part
            if "words" in keys and not text.strip():
                text = part.get(keys["words"], "") + " "
        if text[:1].isspace():
            spaces[-1] = True
        if bare := text.strip():
            for word in bare.split() if token is _LOOSE else [bare]:
                tokens.append(token)
                words.append(word)
                spaces.append(True)
            spaces[-1] = text[-1].isspace()
    columns = {role: [token.get(key, "") for token in tokens] for role, key in keys.items()}
    for n, join in enumerate(columns.get("join", ())):
        spaces[n] &= join not in ("left", "both")
        spaces[n + 1] &= join not in ("right", "both")
    heads = None
    if any(columns.get("heads", ())):
        numbers = {name or str(n): n for n, name in enumerate(columns.get("id", [""] * len(words)), 1)}
        heads = [numbers.get(head.removeprefix("#"), 0) for head in columns["heads"]]
    written = spaces[1:] if any(spaces[1:-1]) else None
    classes = columns.get("upos") or [_universal_class(features) for features in columns.get("msd", ())]
    upos = classes if any(classes) else None
    tags = upos if upos and keys.get("tags") == keys.get("msd") else columns.get("tags")
    return Sentence(words, columns.get("lemmas"), tags, heads, columns.get("relations"), written, upos)


def _universal_class(features: str) -> str:
    found = re.search(r"UPosTag=(\w+)", features)
    return found[1] if found else ""
