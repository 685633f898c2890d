"""Text with a tag on each word, as word/tag (Brown, Penn) or word_tag (CLAWS, Stanford), perhaps with a lemma too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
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
_MAY_HOLD_NO_TOKEN = r"<|^\*x\*|^# |^=====|(^|\s)[\[\]](\s|$)"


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
    divider = r"\n(?======)" if layout.has_rules else r"\n[ \t]*\n" if layout.is_wrapped else r"\n"
    for _, lines in by_column.line_blocks(file.blocks(), divider, rf"(?<!\S)[.!?]{layout.mark}\S+\s"):
        table = _table(pc.ascii_trim_whitespace(lines), layout, reading)
        if len(table):
            yield Sentences(table, 0, len(table))


def _table(lines: pa.Array, layout: _Layout, reading: Reading) -> TokenTable:
    bare = rewritten(pc.replace_substring_regex(lines, "</?s>", " "), _MAY_HOLD_NO_TOKEN, _without_markup)
    items = pc.ascii_split_whitespace(bare)
    line_starts = items.offsets.to_numpy()
    coded = items.values.dictionary_encode()
    distinct, codes = coded.dictionary, coded.indices.to_numpy()

    # What stands before the first tagged word of its line is a label, such as the LOB Corpus's `A01 2`.
    tagged_so_far = np.append(0, np.cumsum(flags(pc.match_substring(distinct, layout.mark))[codes]))
    is_filled = flags(pc.not_equal(distinct, ""))[codes]
    is_token = is_filled & (tagged_so_far[1:] > np.repeat(tagged_so_far[line_starts[:-1]], np.diff(line_starts)))
    labelled_lines = np.searchsorted(line_starts, np.flatnonzero(is_filled & ~is_token), "right")
    reading.left_out["titles and line labels, which have no tags"] += len(np.unique(labelled_lines))

    columns = layout.columns.of(pc.split_pattern(distinct, layout.mark, max_splits=layout.cuts, reverse=True))
    words = pc.if_else(pc.equal(columns["words"], ""), distinct, columns["words"])
    columns["words"] = rewritten(words, r"\\|^[-/]", lambda word: as_written([word])[0])
    tokens = codes[is_token]
    columns = {role: values.take(tokens) for role, values in columns.items() if role != "heads"}

    starts = np.append(0, np.cumsum(is_token))[line_starts[:-1]]
    if layout.has_rules or layout.is_wrapped:
        starts = starts[flags(pc.starts_with(lines, "=====") if layout.has_rules else pc.equal(lines, ""))]
    if layout.is_wrapped:
        starts = np.append(starts, by_column.after_full_stops(columns["words"]))
    return TokenTable(columns, by_column.edges_of(starts, len(tokens)))


def _without_markup(line: str) -> str:
    return _NO_TOKEN.sub(" ", line)


def _is_wrapped(lines: list[list[str]]) -> bool:
    """Whether few lines end in a full stop, or few full stops end a line."""
    is_last = [
        not any(after[0].isalnum() for after in line[n + 1 : n + 4])
        for line in lines
        for n, token in enumerate(line)
        if token[0] in SENTENCE_ENDS
    ]
    return bool(is_last) and (3 * sum(is_last) < len(lines) or 2 * sum(is_last) <= len(is_last))
