"""Text to be tagged: a token a line, a table with a column of tokens, CoNLL-U, or running text."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import mean

import regex

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.mending import mend
from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.readers.detection import detect
from deoexplore.corpus.readers.formats import FORMATS
from deoexplore.corpus.readers.records import TEXT_NAMES
from deoexplore.corpus.sentences import sentences_of as cut_into_sentences
from deoexplore.errors import InputError
from deoexplore.io.decoding import File
from deoexplore.io.sheets import Sheet, is_workbook, sheets
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.lexicon.tagger.reading import TOKEN_COLUMNS, at_sentence_ends, split_at_tabs
from deoexplore.tables import UserFile, opened

MOST_WORDS = 5
"""A token may hold so many words, as *in the light of* does. A line with more is running text."""
_CELLS = regex.compile(r'(?:"(?:[^"]|"")+"|[^\s,;"]+)[,;](?!\d{3}\b)\S')
"""Matches a line that starts with a cell and a separator. The comma of 1,000 is none."""


def read_tokens(source: UserFile, tagger: Tagger, encoding: str | None = None) -> list[str]:
    """The tokens of a file, with "" between sentences. Running text is cut as the model's training data was."""
    with opened(source, encoding) as file:
        kind = detect(file)
        if kind in ("conllu", "jsonl", "json", "html", "xml"):
            return _from_corpus_file(file, kind, tagger)
        lines = [line.strip() for line in file.sample.split("\n")[:200] if line.strip()]
        if is_workbook(file) or _is_table(lines):
            sheet = next(sheets(file), None)
            return _from_table(sheet, tagger) if sheet else []
        first_cells = [line.partition("\t")[0].strip() for line in lines]
        if _is_running_text(first_cells):
            return _from_running_text([line.strip() for line in file.lines()], tagger)
        return [_token(file.name, line, cells[0]) for line, cells in split_at_tabs(file)]


def read_text(source: UserFile, tagger: Tagger, encoding: str | None = None) -> list[Sentence]:
    """The sentences of a file that `read_tokens` can read, without tags."""
    return sentences_of(read_tokens(source, tagger, encoding))


def sentences_of(tokens: list[str]) -> list[Sentence]:
    """Cut what `read_tokens` gives into sentences."""
    blanks = [-1, *(line for line, token in enumerate(tokens) if not token), len(tokens)]
    sentences = [Sentence(tokens[start + 1 : stop]) for start, stop in pairwise(blanks) if stop > start + 1]
    return at_sentence_ends(sentences)


def _is_running_text(cells: list[str]) -> bool:
    """Whether half of some lines or cells hold more than one word."""
    return bool(cells) and mean(" " in cell for cell in cells) >= 0.5


def _is_table(lines: list[str]) -> bool:
    """Whether a header names a column of tokens or text, or most lines are cells with commas or semicolons between."""
    headers = ({cell.strip(' "').lower() for cell in regex.split("[,;\t]", line)} for line in lines[:5])
    if any(len(names) > 1 and names & {*TOKEN_COLUMNS, *TEXT_NAMES} and " " not in "".join(names) for names in headers):
        return True
    return bool(lines) and mean(bool(_CELLS.match(line)) for line in lines) > 0.5


def _from_table(sheet: Sheet, tagger: Tagger) -> list[str]:
    """The column that is headed as tokens or as text, or else the first. An empty row ends a sentence."""
    header = sheet.find(lambda names: not {*TOKEN_COLUMNS, *TEXT_NAMES}.isdisjoint(names))
    names = [] if header is None else sheet.header(header)
    name = next((name for name in [*TOKEN_COLUMNS, *sorted(TEXT_NAMES)] if name in names), None)
    column = names.index(name) if name else 0
    rows = list(sheet)[0 if header is None else header + 1 :]
    cells = [(line, row[column].strip() if column < len(row) else "") for line, row in rows]
    if _is_running_text([cell for _, cell in cells]):
        return _from_running_text([part for _, cell in cells for part in (cell, "")], tagger)
    tokens: list[str] = []
    for (previous, _), (line, cell) in pairwise([(cells[0][0], ""), *cells] if cells else []):
        if line > previous + 1:
            tokens.append("")
        tokens.append(_token(sheet.name, line, cell))
    return tokens


def _from_running_text(lines: list[str], tagger: Tagger) -> list[str]:
    """A line ends a sentence, unless the next goes on in lower case, as in text that was wrapped."""
    text = regex.sub(r"\n(?!\p{Ll})", "\n\n", "\n".join(lines))
    return _laid_out([Document("", [text])], tagger)


def _from_corpus_file(file: File, kind: str, tagger: Tagger) -> list[str]:
    reading = Reading(file.name, kind)
    documents = (mend(document, reading) for document in FORMATS[kind].load()(file, reading))
    return _laid_out(documents, tagger, as_given=kind == "conllu")


def _laid_out(documents: Iterable[Document], tagger: Tagger, as_given: bool = False) -> list[str]:
    tokens: list[str] = []
    for _, sentence in cut_into_sentences(documents, tagger.language):
        tokens += sentence.words if as_given else tagger.as_trained(sentence.words)
        tokens.append("")
    return tokens


def _token(file_name: str, line: int, cell: str) -> str:
    if len(cell.split()) > MOST_WORDS:
        problem = "this line is running text, among lines of one token each. Give it a token a line, or remove it."
        raise InputError(file_name, problem, line)
    return cell
