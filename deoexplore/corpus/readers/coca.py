"""COCA, COHA and their sister corpora, as text or as a word, a lemma and a tag a line.

An id such as `@@4000001` starts a document. Paragraph marks, speakers' names and the ten `@` that stand for withheld
words are no words, and each ends a sentence.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import Document, Sentences, TokenTable, rewritten
from deoexplore.corpus.readers import by_column
from deoexplore.corpus.readers.by_column import cell, flags
from deoexplore.corpus.readers.columns import share_alike
from deoexplore.corpus.readers.common import Reading, grouped, unescaped
from deoexplore.corpus.readers.formats import ID_NUMBER
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_ID = re.compile(r"\s*(?:@@|##)(\d+)(?!\S)")
_NUMBER = re.compile(ID_NUMBER)
_HEADER = re.compile(r"(?i)textID\t|-+\t-")
_MARK = re.compile(r"</?[pPhH]>|#|//|@![^\s:]*:?|@\(\S*\)|\*\*\d+;\d+;TOOLONG")
_MARK_IN_TEXT = re.compile(rf" (?:@![^\s:]* ?:|{_MARK.pattern})(?!\S)")
_SPACED_TITLE = re.compile(r" (Mrs?|Ms|Dr|St|Jr|Sen|Rep|Gov|Gen|Prof|Rev) \.")
_FILE_NAME = re.compile(r"(?:^|_)(acad|blog|fic|mag|news|nf|spok|tvm|web)(?:_(\d{4}))?(?![a-z])")


def read(file: File, reading: Reading) -> Iterator[Document]:
    named = _FILE_NAME.search(PurePosixPath(reading.name).name)
    metadata = (
        {key: value for key, value in zip(("genre", "year"), named.groups(), strict=True) if value} if named else {}
    )
    top = list(filter(None, file.sample.split("\n", 20)[:20]))
    is_by_word = 2 * sum("\t" in line and line.count(" ") < 10 for line in top) > len(top)
    documents = _by_word(file, reading) if is_by_word else _running(file, reading)
    for document in documents:
        document.metadata = metadata
        yield document


def _running(file: File, reading: Reading) -> Iterator[Document]:
    def lines() -> Iterator[tuple[str, str]]:
        name = reading.name
        for written in file.lines():
            line = written.replace("\u00a0", " ")
            if found := _ID.match(line):
                name, line = found[1], line[found.end() :]
            if line.strip() and not _HEADER.match(line):
                yield name, _SPACED_TITLE.sub(r" \1.", _MARK_IN_TEXT.sub("\n\n", f" {line.lstrip()}"))

    for name, named in groupby(lines(), itemgetter(0)):
        yield Document(name, map(itemgetter(1), named))


def _by_word(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading), Document(reading.name, ()))


def _items(file: File, reading: Reading) -> Iterator[Document | Sentences]:
    """The columns are the word, its lemma and its tag. Before them may stand the text's id and the word's."""
    id_columns = _id_columns(file.sample)
    _check_order(file, id_columns)
    utf8 = (block.replace(b"\0", b"") for block in file.utf8())
    name = ""
    for block in by_column.blocks(file, rb"[\t\n][.!?]\t.*\n(?=[\w@#<])", utf8=utf8):
        first_line, lines = block.first_line, block.lines()
        is_row = ~flags(pc.match_substring_regex(lines, r"^(\s*$|(?i:textID)\t|--+\t-+\t--)"))
        if first_line == 1:
            is_row[: _title_lines(lines)] = False
        rows = pc.split_pattern(lines.filter(is_row), "\t")
        words, lemmas, tags = (pc.ascii_trim_whitespace(cell(rows, id_columns + place)) for place in range(3))
        is_id = flags(pc.match_substring_regex(words, r"^(@@|##)\d+$"))
        if (is_short := ~is_id & (np.diff(rows.offsets) < 3 + id_columns)).any():
            line = first_line + int(np.flatnonzero(is_row)[is_short.argmax()])
            raise InputError(file.name, "expected a word, a lemma and a tag; is the file cut off?", line)
        is_break = is_id | _are_marks(words, reading)
        is_heading = ~is_break & flags(pc.equal(lemmas, "")) & flags(pc.equal(tags, ""))
        is_filled = flags(pc.not_equal(words, ""))
        reading.left_out["rows with neither a lemma nor a tag"] += int((is_heading & is_filled).sum())
        is_word = ~is_break & ~is_heading & is_filled
        next_words = np.cumsum(is_word) - is_word

        documents = {}
        for row, new_name in _text_ids(cell(rows, 0), is_id, id_columns > 0):
            if new_name != name:
                documents[int(next_words[row])], name = Document(new_name, ()), new_name
        columns = {"words": rewritten(words, "&", unescaped), "lemmas": lemmas, "tags": tags}
        columns = {role: values.filter(is_word) for role, values in columns.items()}
        starts = [next_words[is_break], np.array(list(documents), int), by_column.after_full_stops(columns["words"])]
        edges = by_column.edges_of(np.concatenate(starts), len(columns["words"]))
        yield from by_column.with_documents(TokenTable(columns, edges), documents)


def _title_lines(lines: pa.Array) -> int:
    """How many lines stand above the first id or, if there is none near the top, above the first row."""
    for pattern in rf"^({ID_NUMBER}\t){{0,2}}(@@|##)\d", r"\t":
        is_start = flags(pc.match_substring_regex(lines[:4], pattern))
        if is_start.any():
            return int(is_start.argmax())
    return 0


def _first_rows(sample: str) -> list[list[str]]:
    return [line.split("\t") for line in sample[:5000].split("\n")[:-1] if "\t" in line]


def _id_columns(sample: str) -> int:
    """How many columns stand before the word: none, the text's id, or that and the word's."""
    rows = _first_rows(sample)
    for count in 2, 1:
        with_ids = sum(len(row) >= count + 3 and all(map(_NUMBER.fullmatch, row[:count])) for row in rows)
        if 2 * with_ids > len(rows):
            return count
    return 0


def _check_order(file: File, id_columns: int) -> None:
    """If columns were moved or emptied, the tags would pass for words. Most words begin as their lemmas do."""
    rows = [row[id_columns:] for row in _first_rows(file.sample) if len(row) > id_columns + 1]
    words, lemmas = [row[0].lower() for row in rows], [row[1] for row in rows]
    if len(rows) > 10 and share_alike(words, lemmas) < 0.3:
        problem = "expected a word, its lemma and its tag, in this order; else try the format vertical"
        raise InputError(file.name, problem, setting="format")


def _text_ids(first_cells: pa.Array, is_id: np.ndarray, has_ids: bool) -> Iterator[tuple[int, str]]:
    """The rows at which a text may start, each with its id."""
    if has_ids:
        rows = np.flatnonzero(np.diff(first_cells.dictionary_encode().indices.to_numpy(), prepend=-1))
    else:
        rows = np.flatnonzero(is_id)
    ids = pc.ascii_trim(first_cells.take(rows), "@# ").to_pylist()
    return zip(rows.tolist(), map(_in_digits, ids), strict=True)


def _in_digits(number: str) -> str:
    """An id as it was before a spreadsheet made it `4,000,001` or `4.000001E+06`."""
    if not _NUMBER.fullmatch(number):
        return number
    return f"{float(number):.0f}" if "E" in number else re.sub(r"\.0$|\D", "", number)


def _are_marks(words: pa.Array, reading: Reading) -> np.ndarray:
    """Which words are paragraph marks, speakers' names with their colons, or among the ten `@`."""

    def follows(is_before: np.ndarray) -> np.ndarray:
        return np.append(False, is_before)[:-1]

    is_at = flags(pc.equal(words, "@"))
    is_hidden = is_at & (follows(is_at) | np.append(is_at, False)[1:])
    reading.mended["gaps of ten @, which end their sentence"] += int((is_hidden & ~follows(is_hidden)).sum())
    is_speakers_colon = flags(pc.equal(words, ":")) & follows(flags(pc.starts_with(words, "@!")))
    return is_hidden | is_speakers_colon | flags(pc.match_substring_regex(words, f"^({_MARK.pattern})$"))
