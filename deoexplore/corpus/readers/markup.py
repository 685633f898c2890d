"""The text and tokens of an XML or HTML element, in reading order."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from deoexplore.corpus.readers.common import names

Element: TypeAlias = etree._Element

PARAGRAPHS = names(
    "p s sent head u ab para paragraph sentence li item cell td th dd dt h1 h2 h3 h4 h5 h6 stage speaker"
)
BLOCKS = PARAGRAPHS | names("""text body front back div div0 div1 div2 div3 div4 lg sp list table row tr
    trailer opener closer salute signed dateline byline epigraph argument titlepage titlepart docauthor docimprint
    castitem postscript ul ol dl pre blockquote section article main aside header figure figcaption caption address
    hr form option summary center""")
"""Elements that no sentence runs into or out of."""
_SPACES = names("l line gap pause vocal incident space")
_PRINTED_BREAKS = names("lb cb pb")
_NOT_TEXT = names("""teiheader fw del surplus metamark desc figdesc rdg witdetail listwit index standoff facsimile
    script style rt rp feature edgelabel secedgelabel""")
_BREAK, _LINE = "\u2029", "\u2028"
_AFTER_HYPHEN = re.compile(rf"(?<=\w[-\u2010¬\u00ad])[ \t]*[\n{_LINE}]")


@lru_cache(maxsize=4096)
def local(tag: object) -> str:
    """A tag's or attribute's name in lower case, without its namespace."""
    return re.split("[}:]", tag)[-1].lower() if isinstance(tag, str) else ""


def text_of(element: Element) -> str:
    return etree.tostring(element, method="text", encoding=str, with_tail=False)


def walk(
    root: Element, is_block: Callable[[str], bool], tokens: frozenset[str] = frozenset()
) -> Iterator[list[str | Element]]:
    """The stretches that sentences stay within: their text, and their elements if named in `tokens`.

    A note follows the stretch that it would interrupt.
    """
    parts: list[str | Element] = []
    notes: list[Element] = []
    paragraphs, joined = 0, False
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        name, starts = local(element.tag), event == "start"
        text = element.text if starts else element.tail if element is not root else None
        if name in tokens or name in _NOT_TEXT or (name == "note" and element is not root):
            if starts:
                walker.skip_subtree()
                if name in tokens:
                    parts.append(element)
                elif name == "note":
                    notes.append(element)
                continue
        elif element.get("break") == "no":
            while parts and isinstance(parts[-1], str) and not parts[-1].strip():
                parts.pop()
            if parts and isinstance(parts[-1], str) and not joined:
                parts[-1] = parts[-1].rstrip().removesuffix("-")
            joined = True
        elif name in _PRINTED_BREAKS:
            parts.append("\n" if starts else " ")
        elif name in _SPACES or name == "br":
            parts.append(_LINE if name == "br" and starts else " ")
        elif element is root or name in BLOCKS or (not paragraphs and is_block(name)):
            if name in PARAGRAPHS and element is not root:
                paragraphs += 1 if starts else -1
            if parts:
                yield parts
            for note in notes:
                yield from walk(note, is_block, tokens)
            parts, notes = [], []
        if text and (text := text.lstrip() if joined else text):
            parts.append(text if paragraphs else re.sub(r"\n[^\S\n]*\n", _BREAK, text))
            joined = False


def passages(root: Element, is_block: Callable[[str], bool] = BLOCKS.__contains__) -> Iterator[str]:
    """The paragraphs. Outside of marked ones, an empty line or two `<br>` divide them.

    Only line breaks after a hyphen are kept, so that the word can be joined.
    """
    for parts in walk(root, is_block):
        for passage in re.split(rf"{_BREAK}|{_LINE}\s*{_LINE}", "".join(parts)):
            lines = (" ".join(line.split()) for line in _AFTER_HYPHEN.split(passage))
            if text := "\n".join(filter(None, lines)):
                yield text
