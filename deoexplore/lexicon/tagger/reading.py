"""What the tagger learns from: a token and its tag on each line, CoNLL-U, or a corpus of the workspace."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import numpy as np

from deoexplore.corpus.documents import Sentence, one_by_one
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.readers.common import Reading, at_full_stops
from deoexplore.corpus.readers.detection import detect
from deoexplore.corpus.readers.formats import FORMATS
from deoexplore.errors import DeoError, InputError
from deoexplore.io.cleaning import clean
from deoexplore.io.decoding import File
from deoexplore.io.sheets import TOP, Row, column_name, is_workbook, sheets
from deoexplore.lexicon.tagger.model import MAX_TOKENS
from deoexplore.tables import UserFile, opened

TOKEN_COLUMNS = ("token", "word", "form")
TAG_COLUMNS = ("tag", "supertag", "lexical_type", "type", "xpos", "pos", "upos")
_LAYOUT = "write a token, a TAB and its tag on each line, and a blank line after each sentence"


def read_tagged(source: UserFile, encoding: str | None = None) -> list[Sentence]:
    """Tagged sentences, from CoNLL-U or from a table of tokens and tags in which an empty row ends a sentence.

    Args:
        source: A path, or a file that is open for reading bytes.
        encoding: The file's encoding. By default it is told from the file.

    Example:
        sentences = read_tagged("treebank.tsv")
    """
    with opened(source, encoding) as file:
        if detect(file) == "conllu":
            sentences = _conllu(file)
            if untagged := next((n for n, sentence in enumerate(sentences, 1) if not _is_tagged(sentence)), None):
                raise InputError(file.name, f"sentence {untagged} has a token with no tag; tag it, or remove it")
        else:
            sentences = _tagged_rows(file)
    if not sentences:
        raise InputError(file.name, f"there are no tagged tokens; {_LAYOUT}")
    return at_sentence_ends(sentences)


def sample(corpus: Corpus, tokens: int, *, tagged: bool = False) -> list[Sentence]:
    """A corpus's sentences, taken at even steps, up to so many tokens. With `tagged`, only fully tagged ones."""
    if tagged and "tag" not in corpus.columns:
        raise DeoError(f"The corpus {corpus.name!r} has no tags. Choose a tagged corpus, or a file of tokens and tags.")
    starts = corpus.sentence_starts()
    count = int(np.ceil(len(starts) * min(tokens / corpus.info.tokens, 1)))
    spaced = corpus.sentences(starts[np.linspace(0, len(starts) - 1, count, dtype=np.intp)])
    sentences = [sentence for sentence in spaced if not tagged or _is_tagged(sentence)]
    tokens_so_far = np.cumsum([len(one.words) for one in sentences])
    return sentences[: np.searchsorted(tokens_so_far, tokens, "right")]


def _is_tagged(sentence: Sentence) -> bool:
    return all(sentence.tags or [""])


def at_sentence_ends(sentences: list[Sentence]) -> list[Sentence]:
    """A file with no blank lines is cut at its full stops."""
    return list(at_full_stops(sentences[0])) if len(sentences) == 1 else sentences


def _conllu(file: File) -> list[Sentence]:
    documents = FORMATS["conllu"].load()(file, Reading(file.name, "conllu"))
    return [part for document in documents for part in one_by_one(document.content) if isinstance(part, Sentence)]


def split_at_tabs(file: File) -> Iterator[Row]:
    """Here `"` is a token like any other. Only the quotes that a spreadsheet puts round a cell are taken off."""
    for number, line in enumerate(file.lines(), 1):
        cells = [cell.strip() for cell in clean(line).split("\t")]
        if '"' in line:
            cells = [cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")+"', cell) else cell for cell in cells]
        yield number, cells


def _tagged_rows(file: File) -> list[Sentence]:
    if not is_workbook(file) and "\t" in file.sample:
        rows = (row for row in split_at_tabs(file) if any(row[1]))
    else:
        rows = (row for row in next(sheets(file), ()))
    top = list(islice(rows, TOP))
    start, token_at, tag_at, columns = _layout(top)
    words: list[str] = []
    tags: list[str] = []
    starts, previous = [], -1
    for line, cells in chain(top[start:], rows):
        word, tag = (cells[at].strip() if at < len(cells) else "" for at in (token_at, tag_at))
        if not tag and re.match(r"# |#\w.* ", word):
            if previous == line - 1:  # A comment is no gap between sentences.
                previous = line
            continue
        if any(cells[columns:]):
            raise InputError(file.name, "there are more than two columns; head two of them `token` and `tag`", line)
        if not (word and tag):
            raise InputError(file.name, f"the {'tag' if word else 'token'} is missing; {_LAYOUT}", line)
        if len(words) == MAX_TOKENS:
            raise InputError(file.name, f"the limit is {MAX_TOKENS:,} tokens; use the part above this line", line)
        if line > previous + 1:
            starts.append(len(words))
        previous = line
        words.append(word)
        tags.append(tag)
    return [Sentence(words[start:stop], tags=tags[start:stop]) for start, stop in pairwise([*starts, len(words)])]


def _layout(top: list[Row]) -> tuple[int, int, int, int]:
    """The first row of data, the columns of the token and the tag, and how many columns there may be."""
    for at, (_, cells) in enumerate(top):
        names = [column_name(cell) for cell in cells]
        token = [names.index(name) for name in TOKEN_COLUMNS if name in names]
        tag = [names.index(name) for name in TAG_COLUMNS if name in names]
        if token and tag:
            return at + 1, token[0], tag[0], len(names)
    return 0, 0, 1, 2
