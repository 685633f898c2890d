"""Cut a stream of documents into batches, each of which becomes a shard.

A corpus may have millions of one-line documents, so as little as possible is done for each.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
import xxhash

from deoexplore.corpus.documents import Document, Piece

BATCH_BYTES = 16_000_000
TOKEN_COST = 30
"""A token that is already a Python object takes the memory of many characters."""
PIECE_COST = 60
"""So does each piece, however short."""


@dataclass(slots=True)
class Batch:
    """Numbered pieces of text, sorted by how they are to be tokenised: `text`, `lines` or `tokens`."""

    pieces: dict[str, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))
    names: dict[int, str] = field(default_factory=dict)
    """The name of each document that starts here, under the number of its first piece."""
    metadata: bytearray = field(default_factory=bytearray)
    """A line of JSON for each of those documents."""
    count: int = 0
    size: int = 0


class Batcher:
    """Batches documents, leaving out empty ones, and keeps a hash of each so that duplicates can be found."""

    def __init__(self, documents: Iterable[Document], dedupe: bool) -> None:
        self.documents = self._without_duplicates(documents) if dedupe else documents
        self.digests = array("Q")
        self.dropped = 0

    def __iter__(self) -> Iterator[Batch]:
        batch, digest = Batch(), xxhash.xxh3_64()
        for document in self.documents:
            begun = False
            for piece in document.content:
                if not (text := _utf8(piece)):
                    continue
                if batch.size >= BATCH_BYTES:
                    yield batch
                    batch = Batch()
                if not begun:
                    begun = True
                    batch.names[batch.count] = document.name
                    batch.metadata += orjson.dumps(document.metadata, dict, orjson.OPT_APPEND_NEWLINE)
                if isinstance(piece, str):
                    batch.pieces["lines" if document.sentence_per_line else "text"][batch.count] = text
                    batch.size += PIECE_COST + len(text)
                else:
                    batch.pieces["tokens"][batch.count] = piece
                    batch.size += PIECE_COST + TOKEN_COST * piece.size
                batch.count += 1
                digest.update(text.strip())
            if begun:
                self.digests.append(digest.intdigest())
                digest.reset()
        if batch.count:
            yield batch

    def _without_duplicates(self, documents: Iterable[Document]) -> Iterator[Document]:
        seen = set()
        for document in documents:
            pieces = list(document.content)
            text = b"".join(_utf8(piece).strip() for piece in pieces)
            digest = xxhash.xxh3_64_intdigest(text)
            if digest not in seen:
                seen.add(digest)
                yield replace(document, content=pieces)
            elif text:
                self.dropped += 1


def _utf8(piece: Piece) -> bytes:
    """A piece's text with plain spaces, or nothing if it is blank."""
    if isinstance(piece, str):
        return b"" if piece.isspace() else piece.replace("\u00a0", " ").encode("utf-8", "replace")
    return piece.utf8().strip()
