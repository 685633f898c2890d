"""Documents as sentences, cut as the indexer cuts them, for work that needs no index."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from deoexplore.corpus.batches import Batcher
from deoexplore.corpus.documents import Document, Sentence, one_by_one
from deoexplore.corpus.encoding import encode_text
from deoexplore.corpus.mending_hyphens import settled
from deoexplore.language.definition import Language


def sentences_of(documents: Iterable[Document], language: Language) -> Iterator[tuple[str, Sentence]]:
    """Each sentence, with its document's name. Those that a file has already tokenised are kept as they are."""
    name = ""
    for batch in Batcher(documents, dedupe=False):
        content: dict[int, Iterable[Any]] = {}
        for kind, pieces in batch.pieces.items():
            texts = list(pieces.values())
            cut = (
                (one_by_one([piece]) for piece in texts) if kind == "tokens" else _cut(texts, language, kind == "lines")
            )
            content.update(zip(pieces, cut, strict=True))
        for piece in range(batch.count):
            name = batch.names.get(piece, name)
            yield from ((name, sentence) for sentence in content[piece])


def _cut(texts: list[bytes], language: Language, sentence_per_line: bool) -> Iterator[Iterable[Sentence]]:
    """The sentences of each piece."""
    encoded = encode_text(texts, language, sentence_per_line)
    counts = np.bincount(encoded.tokens, minlength=len(encoded.spellings))
    spellings = settled(encoded.spellings, counts, language).to_pylist()
    words, spaced = [one.lstrip() for one in spellings], [one.startswith(" ") for one in spellings]
    edges = [*encoded.sentences.tolist(), len(encoded.tokens)]

    def sentence(number: int) -> Sentence:
        tokens = encoded.tokens[edges[number] : edges[number + 1]].tolist()
        return Sentence([words[token] for token in tokens], spaces=[*(spaced[token] for token in tokens[1:]), True])

    for first, last in pairwise(encoded.sentences.searchsorted(encoded.pieces).tolist()):
        yield map(sentence, range(first, last))
