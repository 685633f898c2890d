"""A look at the start of a corpus, before the wait for all of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from deoexplore.corpus.documents import Document
from deoexplore.corpus.encoding import encode_text
from deoexplore.corpus.readers.common import Reading
from deoexplore.errors import DeoError, InputError
from deoexplore.languages import Language, load_language

if TYPE_CHECKING:
    from deoexplore.corpus.sources import Source

LONGEST_SENTENCE = 60


@dataclass(frozen=True)
class Preview:
    reading: Reading | None
    """How the first file is read, as far as that could be told."""
    sentences: list[list[str]]
    problem: DeoError | None = None
    """Why there are no sentences. Another format, encoding or column may mend it."""


def preview(source: "Source", language: Language | None, count: int) -> Preview:
    rules = language or load_language("en")
    documents = source.documents()
    try:
        sentences = list(islice((words for document in documents for words in _sentences(document, rules)), count))
    except InputError as problem:
        return Preview(source.report.current, [], problem)
    shortened = [words[:LONGEST_SENTENCE] + ["…"] * (len(words) > LONGEST_SENTENCE) for words in sentences]
    return Preview(source.report.readings[0], shortened)


def _sentences(document: Document, language: Language) -> Iterator[list[str]]:
    for piece in document.content:
        if not isinstance(piece, str):
            yield list(piece.words)
        elif piece.strip():
            encoded = encode_text([piece.lstrip()[:10_000].encode()], language, document.sentence_per_line)
            tokens = [token.strip() for token in encoded.spellings.take(encoded.tokens).to_pylist()]
            yield from (tokens[start:stop] for start, stop in pairwise([*encoded.sentences, len(tokens)]))
