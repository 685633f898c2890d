"""Rich text (RTF), by striprtf. Running heads, footnotes, comments, and hidden or deleted text are left out."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading
from deoexplore.io.decoding import File, NotTextError

MAX_BYTES = 200 << 20

_TOKEN = re.compile(r"(?s)\\(?P<word>[a-z]+)(?P<value>-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+")
_HIDING_WORDS = ("v", "deleted")


def read(file: File, reading: Reading) -> Iterator[Document]:
    """The format is ASCII, and names the code page of its escapes. Each line that striprtf gives is a paragraph."""
    file.given_encoding = file.given_encoding or "latin-1"
    source = file.read(MAX_BYTES, "save it as Word or plain text")
    if not source.rstrip("\0 \n").endswith("}"):
        raise NotTextError(file.name, "the document is cut off; save or copy it again")
    reading.left_out["footnotes of RTF files"] += len(re.findall(r"\\footnote\b", source))
    paragraphs = rtf_to_text("".join(_shown(source)), errors="replace")
    joined_emoji = paragraphs.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if joined_emoji.strip():
        yield Document(reading.name, [re.sub(r"[\n|]+", "\n\n", joined_emoji)])


def _shown(source: str) -> Iterator[str]:
    """The source without hidden and deleted text, which striprtf would show. Formatting lasts to its group's end."""
    is_hidden, outer_groups = False, []
    for token in _TOKEN.finditer(source):
        if token[0] == "{":
            outer_groups.append(is_hidden)
        elif token[0] == "}":
            is_hidden = outer_groups.pop() if outer_groups else False
        elif token["word"] in _HIDING_WORDS:
            is_hidden = token["value"] != "0"
        elif token["word"] == "plain":
            is_hidden = False
        elif is_hidden and token["word"] in (None, "u") and token[0] != "\\*":
            continue
        yield token[0] if token[0].endswith(" ") or not token["word"] else f"{token[0]} "
