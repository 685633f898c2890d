"""Text with a tag on each word, as word/tag (Brown, Penn) or word_tag (CLAWS, Stanford), perhaps with a lemma too."""

import re
from collections.abc import Iterator

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.columns import Columns
from deoexplore.corpus.readers.common import SENTENCE_ENDS, Reading, at_full_stops, cut
from deoexplore.corpus.readers.penn import as_written
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_NO_TOKEN = re.compile(r"(?m)^\*x\*.*|^# .*|^={5,}|</?s>|(?<![^\s>])(?:[\[\]]|</?[a-z][^<>\n]*>)(?!\S)")
"""Comments, Penn's banners, rules and chunk brackets, and CLAWS's markup."""


def read(file: File, reading: Reading) -> Iterator[Document]:
    yield Document(reading.name, _sentences(file, reading))


def _sentences(file: File, reading: Reading) -> Iterator[Sentence]:
    """A line is a sentence, unless full stops show that the lines are wrapped."""
    sample = _NO_TOKEN.sub(" ", file.sample[: 1 << 15])
    mark = max("/_", key=lambda mark: sum(mark in token for token in sample.split()))
    if 3 * sum(mark in token for token in sample.split()) <= len(sample.split()):
        raise InputError(file.name, "expected word/tag or word_tag; else try the format text", 1, setting="format")
    label = re.compile(rf"(?m)^(?:[ \t]*[^\s{mark}]+(?!\S))+")
    top = [line.split() for line in label.sub("", sample).split("\n") if line.strip()]
    tokens = [token for line in top for token in line]
    cuts = 2 if sum(token.count(mark) > 1 for token in tokens) > 0.9 * len(tokens) else 1
    columns = Columns([token.rsplit(mark, cuts) for token in tokens])
    columns.places = columns.places | {"words": 0} if cuts > 1 else {"words": 0, "tags": 1}
    wrapped = _is_wrapped(top)
    breaks = r"\n={5,}" if "\n=====" in file.sample else r"\n\s*\n" if wrapped else r"\n"
    for piece in cut(file.blocks(), f"(?={breaks})", rf"(?<!\S)[.!?]{mark}\S+\s", r"\s"):
        escaped = "\\" in piece or "B-" in piece
        for passage in re.split(breaks, piece):
            bare = _NO_TOKEN.sub(" ", passage) if re.search(r"[<=*#\[\]]", passage) else passage
            bare, labels = label.subn("", bare)
            reading.left_out["titles and line labels, which have no tags"] += labels
            if rows := [token.rsplit(mark, cuts) for token in bare.split()]:
                sentence = columns.sentence([row if row[0] else [mark.join(row)] for row in rows])
                sentence.words = as_written(sentence.words) if escaped else sentence.words
                yield from at_full_stops(sentence) if wrapped else [sentence]


def _is_wrapped(lines: list[list[str]]) -> bool:
    """Whether few lines end in a full stop, or few full stops end a line."""
    is_last = [
        not any(after[0].isalnum() for after in line[n + 1 : n + 4])
        for line in lines
        for n, token in enumerate(line)
        if token[0] in SENTENCE_ENDS
    ]
    return bool(is_last) and (3 * sum(is_last) < len(lines) or 2 * sum(is_last) <= len(is_last))
