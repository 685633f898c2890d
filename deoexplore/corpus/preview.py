"""A look at the start of a corpus, before the wait for all of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.sentences import sentences_of
from deoexplore.errors import DeoError, InputError
from deoexplore.language.definition import Language, load_language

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
    """Each piece is shortened and cut alone, so that little more is read than is shown."""
    for piece in document.content:
        start = replace(document, content=[piece.lstrip()[:10_000] if isinstance(piece, str) else piece])
        yield from (list(sentence.words) for _, sentence in sentences_of([start], language))
