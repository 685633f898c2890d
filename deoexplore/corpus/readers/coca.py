"""COCA, COHA and their sister corpora, as text or as a word, a lemma and a tag a line.

An id such as `@@4000001` starts a document. Paragraph marks, speakers' names and the ten `@` that stand for withheld
words are no words, and each ends a sentence.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.common import Reading, at_full_stops, grouped, unescaped
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_ID = re.compile(r"\s*(?:@@|##)(\d+)(?!\S)")
_HEADER = re.compile(r"(?i)textID\t|-+\t-")
_MARK = re.compile(r"</?[pPhH]>|#|//|@![^\s:]*:?|@\(\S*\)|\*\*\d+;\d+;TOOLONG")
_MARK_IN_TEXT = re.compile(rf" (?:@![^\s:]* ?:|{_MARK.pattern})(?!\S)")
_SPACED_TITLE = re.compile(r" (Mrs?|Ms|Dr|St|Jr|Sen|Rep|Gov|Gen|Prof|Rev) \.")
_FILE_NAME = re.compile(r"(?:^|_)(acad|blog|fic|mag|news|nf|spok|tvm|web)(?:_(\d{4}))?(?![a-z])")
_LONGEST_STRETCH = 100_000


def read(file: File, reading: Reading) -> Iterator[Document]:
    named = _FILE_NAME.search(PurePosixPath(reading.name).name)
    metadata = (
        {key: value for key, value in zip(("genre", "year"), named.groups(), strict=True) if value} if named else {}
    )
    top = file.sample.split("\n", 20)[:20]
    is_by_word = 2 * sum(line.count("\t") >= 2 for line in top) > sum(map(bool, top))
    documents = _by_word(file, reading) if is_by_word else _running(file, reading)
    for document in documents:
        document.metadata = metadata
        yield document


def _running(file: File, reading: Reading) -> Iterator[Document]:
    def lines() -> Iterator[tuple[str, str]]:
        name = reading.name
        for line in file.lines():
            if found := _ID.match(line):
                name, line = found[1], line[found.end() :]
            if line.strip() and not _HEADER.match(line):
                yield name, _SPACED_TITLE.sub(r" \1.", _MARK_IN_TEXT.sub("\n\n", f" {line.lstrip()}"))

    for name, named in groupby(lines(), itemgetter(0)):
        yield Document(name, map(itemgetter(1), named))


def _by_word(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading), Document(reading.name, ()))


def _items(file: File, reading: Reading) -> Iterator[Document | Sentence]:
    """The last three columns are the word, its lemma and its tag. A first one, if there are more, is the text's id."""
    rows: list[list[str]] = []
    name = ""
    for number, line in enumerate(file.lines(), 1):
        cells = line.rstrip("\n").replace("\0", "").split("\t")
        if not line.strip() or (number < 4 and _HEADER.match(line)):
            continue
        has_ids = len(cells) > 3 and cells[0].isdigit() and cells[1].isdigit()
        word, lemma, tag = (*cells[2 * has_ids :], "", "")[:3]
        marked = _ID.match(word)
        if not marked and len(cells) < 3:
            raise InputError(file.name, "expected a word, a lemma and a tag; is the file cut off?", number)
        new_name = marked[1] if marked else cells[0] if has_ids else name
        if new_name != name or len(rows) > _LONGEST_STRETCH:
            yield from _sentences(rows, reading)
            rows = []
        if new_name != name:
            yield Document(name := new_name, ())
        if not marked and word.strip():
            rows.append([word, lemma, tag.strip()])
    yield from _sentences(rows, reading)


def _sentences(rows: Iterable[list[str]], reading: Reading) -> Iterator[Sentence]:
    stretch: list[list[str]] = []
    after_speaker = False
    for is_at_sign, alike in groupby(rows, lambda row: row[0] == "@"):
        run = list(alike)
        if is_at_sign and len(run) > 2:
            reading.mended["gaps of ten @, which end their sentence"] += 1
            run = [["<p>"]]
        for row in run:
            if _MARK.fullmatch(row[0]):
                yield from _cut(stretch)
                stretch = []
            elif not (after_speaker and row[0] == ":"):
                stretch.append(row)
            after_speaker = row[0].startswith("@!")
    yield from _cut(stretch)


def _cut(stretch: list[list[str]]) -> Iterator[Sentence]:
    if stretch:
        words, lemmas, tags = zip(*stretch, strict=True)
        yield from at_full_stops(Sentence(list(map(unescaped, words)), lemmas, tags))
