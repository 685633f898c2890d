"""Text with a tag on each word, as word/tag (Brown, Penn) or word_tag (CLAWS, Stanford), perhaps with a lemma too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from deoexplore.corpus.documents import Document, Sentences, TokenTable, rewritten
from deoexplore.corpus.readers import by_column
from deoexplore.corpus.readers.by_column import flags
from deoexplore.corpus.readers.columns import Columns
from deoexplore.corpus.readers.common import SENTENCE_ENDS, Reading
from deoexplore.corpus.readers.penn import as_written
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_NO_TOKEN = re.compile(r"(?m)^\*x\*.*|^# .*|^={5,}|</?s>|(?<![^\s>])(?:[\[\]]|</?[a-z][^<>\n]*>)(?!\S)")
"""Comments, Penn's banners, rules and chunk brackets, and CLAWS's markup."""
_MAY_BE_MARKUP = r"<|^\*x\*|^#$|^====="
_NO_WORD = r"^[\[\]]?$"
"""An item that is a chunk bracket, or the nothing between two spaces."""


@dataclass
class _Layout:
    """What the start of a file shows. A line is a sentence, unless full stops show that the lines are wrapped."""

    mark: str
    cuts: int
    """How many marks each token has: two if it has a lemma."""
    columns: Columns
    is_wrapped: bool
    has_rules: bool
    """Whether lines of `=` divide the text, as in the Penn Treebank. Empty lines then do not."""


def read(file: File, reading: Reading) -> Iterator[Document]:
    yield Document(reading.name, _sentences(file, reading))


def _layout(file: File) -> _Layout:
    sample = _NO_TOKEN.sub(" ", file.sample[: 1 << 15])
    items = sample.split()
    marked = {mark: sum(mark in item for item in items) for mark in "/_"}
    mark = max(marked, key=marked.__getitem__)
    if 3 * marked[mark] <= len(items):
        raise InputError(file.name, "expected word/tag or word_tag; else try the format text", 1, setting="format")
    unlabelled = re.sub(rf"(?m)^(?:[ \t]*[^\s{mark}]+(?!\S))+", "", sample)
    top = [line.split() for line in unlabelled.split("\n") if line.strip()]
    tokens = [token for line in top for token in line]
    cuts = 2 if sum(token.count(mark) > 1 for token in tokens) > 0.9 * len(tokens) else 1
    columns = Columns([token.rsplit(mark, cuts) for token in tokens] if cuts > 1 else [])
    columns.places |= {"words": 0} if cuts > 1 else {"words": 0, "tags": 1}
    return _Layout(mark, cuts, columns, _is_wrapped(top), "\n=====" in file.sample)


def _sentences(file: File, reading: Reading) -> Iterator[Sentences]:
    layout = _layout(file)
    divider = rb"\n(?======)" if layout.has_rules else rb"\n[ \t]*\n" if layout.is_wrapped else rb"\n"
    after_a_full_stop = rb"(?<!\S)[.!?]%b\S+\s" % layout.mark.encode()
    for block in by_column.blocks(file, divider, after_a_full_stop):
        table = _table(block, layout, reading)
        if len(table):
            yield Sentences(table, 0, len(table))


def _table(block: by_column.Block, layout: _Layout, reading: Reading) -> TokenTable:
    items = _Items(block)
    if items.matching(_MAY_BE_MARKUP).any():
        items = _Items(_without_markup(block))
    is_filled = ~items.matching(_NO_WORD)
    is_token = is_filled.take(items.codes)
    if (is_filled & ~items.matching(layout.mark)).any():
        is_token &= ~_are_labels(items, is_token, layout, reading)
    places = np.flatnonzero(is_token)
    tokens = items.codes.take(places)

    columns = layout.columns.of(pc.split_pattern(items.distinct, layout.mark, max_splits=layout.cuts, reverse=True))
    words = pc.if_else(pc.equal(columns["words"], ""), items.distinct, columns["words"])
    columns["words"] = rewritten(words, r"\\|^[-/]", lambda word: as_written([word])[0])
    columns = {role: values.dictionary_encode().take(tokens) for role, values in columns.items() if role != "heads"}

    starts = np.searchsorted(places, items.line_edges[:-1])
    if layout.has_rules or layout.is_wrapped:
        lines = pc.ascii_trim_whitespace(block.lines())
        starts = starts[flags(pc.starts_with(lines, "=====") if layout.has_rules else pc.equal(lines, ""))]
    if layout.is_wrapped:
        starts = np.append(starts, by_column.after_full_stops(columns["words"]))
    return TokenTable(columns, by_column.edges_of(starts, len(tokens)))


class _Items:
    """What stands between the spaces of a block. Few items are distinct, and only those are looked at."""

    def __init__(self, block: by_column.Block) -> None:
        coded = block.split_at(by_column.edges_after(block.values <= ord(" "))).dictionary_encode()
        self.distinct = pc.utf8_slice_codeunits(coded.dictionary, 0, -1)
        self.codes = coded.indices.to_numpy()
        """Which of the distinct items each one is."""
        ends_a_line = flags(pc.ends_with(coded.dictionary, "\n")).take(self.codes)
        self.line_edges = by_column.edges_after(ends_a_line)

    def matching(self, pattern: str) -> np.ndarray:
        """Which of the distinct items match a pattern."""
        return flags(pc.match_substring_regex(self.distinct, pattern))


def _are_labels(items: _Items, is_filled: np.ndarray, layout: _Layout, reading: Reading) -> np.ndarray:
    """What stands before the first tagged word of its line is a label, such as the LOB Corpus's `A01 2`."""
    is_tagged = is_filled & items.matching(layout.mark).take(items.codes)
    tagged_so_far = np.append(0, np.cumsum(is_tagged))
    tagged_before_its_line = np.repeat(tagged_so_far[items.line_edges[:-1]], np.diff(items.line_edges))
    is_label = is_filled & (tagged_so_far[1:] == tagged_before_its_line)
    labelled_lines = np.searchsorted(items.line_edges, np.flatnonzero(is_label), "right")
    reading.left_out["titles and line labels, which have no tags"] += len(np.unique(labelled_lines))
    return is_label


def _without_markup(block: by_column.Block) -> by_column.Block:
    """The block's lines, without the markup that may reach over several items or cling to one."""
    lines = pc.replace_substring_regex(pc.ascii_trim_whitespace(block.lines()), "</?s>", " ")
    bare = rewritten(lines, r"<|^\*x\*|^# |^=====", lambda line: _NO_TOKEN.sub(" ", line))
    return by_column.Block("\n".join([*bare.to_pylist(), ""]).encode(), block.first_line)


def _is_wrapped(lines: list[list[str]]) -> bool:
    """Whether few lines end in a full stop, or few full stops end a line."""
    is_last = [
        not any(after[0].isalnum() for after in line[n + 1 : n + 4])
        for line in lines
        for n, token in enumerate(line)
        if token[0] in SENTENCE_ENDS
    ]
    return bool(is_last) and (3 * sum(is_last) < len(lines) or 2 * sum(is_last) <= len(is_last))
