"""A look at the start of a corpus: its first sentences, and its language."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from deoexplore.corpus.documents import Document, Piece, one_by_one
from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.sentences import sentences_of
from deoexplore.errors import DeoError
from deoexplore.language.definition import Language
from deoexplore.language.detection import PASSAGE, guess_language

LONGEST_SENTENCE = 60
LANGUAGE_SAMPLE = 20_000
"""How many characters the language is told from."""


@dataclass(frozen=True)
class Preview:
    reading: Reading | None
    """How the first file is read, as far as that could be told."""
    sentences: list[list[str]]
    problem: DeoError | None = None
    """Why there are no sentences. Another format, encoding or column may mend it."""


def first_sentences(documents: Iterable[Document], language: Language, count: int) -> list[list[str]]:
    """The words of the first sentences. A very long sentence is cut short."""
    sentences = (words for document in documents for words in _sentences(document, language))
    return [words[:LONGEST_SENTENCE] + ["…"] * (len(words) > LONGEST_SENTENCE) for words in islice(sentences, count)]


def _sentences(document: Document, language: Language) -> Iterator[list[str]]:
    """Each piece is shortened and cut alone, so that little more is read than is shown."""
    for piece in one_by_one(document.content):
        start = replace(document, content=[piece.lstrip()[:10_000] if isinstance(piece, str) else piece])
        yield from (list(sentence.words) for _, sentence in sentences_of([start], language))


class LanguageSample:
    """Passages from the first documents. They are spread out, so that a title or a foreign preface decides nothing."""

    def __init__(self) -> None:
        self.passages: list[str] = []
        self._size = 0

    @property
    def is_full(self) -> bool:
        return self._size >= LANGUAGE_SAMPLE

    def add(self, piece: Piece) -> None:
        text = piece if isinstance(piece, str) else piece.utf8().decode()
        step = max(PASSAGE, len(text) // 5)
        for start in range(0, len(text), step):
            self.passages.append(text[start : start + PASSAGE])
            self._size += len(self.passages[-1])


def unless_foreign(documents: Iterable[Document]) -> Iterator[Document]:
    """Pass on documents whose language nobody has given, but stop as soon as they are clearly not English."""
    sample = LanguageSample()

    def sampled(content: Iterable[Piece]) -> Iterator[Piece]:
        for piece in content:
            if not sample.is_full:
                sample.add(piece)
                if sample.is_full:
                    _check_english(sample)
            yield piece

    for document in documents:
        yield document if sample.is_full else replace(document, content=sampled(document.content))
    if not sample.is_full:
        _check_english(sample)


def _check_english(sample: LanguageSample) -> None:
    guess = guess_language(sample.passages)
    if guess.is_clear and guess.code != "en":
        problem = f"The text looks like {guess.name}, not English, so nothing was added."
        way_out = f"Give its language as {guess.code}, or as en to read it as English all the same."
        raise DeoError(f"{problem} {way_out}", setting="language")
