"""Cut a stream of documents into batches, each of which becomes a shard."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson
import xxhash

from deoexplore.corpus.documents import Document, Piece, Sentence, Sentences

BATCH_BYTES = 16_000_000
TOKEN_COST = 30
"""A token that is already a Python object takes the memory of many characters."""


@dataclass
class Batch:
    """Numbered pieces of text, sorted by how they are to be tokenised: `text`, `lines` or `tokens`."""

    pieces: dict[str, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))
    documents: list[tuple[str, bytes, int]] = field(default_factory=list)
    """The name, metadata and first piece of each document that starts here."""
    count: int = 0
    size: int = 0

    def add(self, piece: bytes | Sentence | Sentences, sentence_per_line: bool) -> None:
        if isinstance(piece, bytes):
            kind, size = "lines" if sentence_per_line else "text", len(piece)
        else:
            kind, size = "tokens", TOKEN_COST * piece.size
        self.pieces[kind][self.count] = piece
        self.count += 1
        self.size += size + 2 * TOKEN_COST


class Batcher:
    """Batches documents, leaving out empty ones, and keeps a hash of each so that duplicates can be found."""

    def __init__(self, documents: Iterable[Document], dedupe: bool) -> None:
        self.documents, self.dedupe = documents, dedupe
        self.digests = array("Q")
        self.dropped = 0

    def __iter__(self) -> Iterator[Batch]:
        batch, seen = Batch(), set()
        for document in self.documents:
            digest, begun = xxhash.xxh3_64(), False
            pieces: Iterable[bytes | Sentence | Sentences] = _hashed(document.content, digest)
            if self.dedupe and (pieces := list(pieces)):
                if digest.intdigest() in seen:
                    self.dropped += 1
                    continue
                seen.add(digest.intdigest())
            for piece in pieces:
                if batch.size >= BATCH_BYTES:
                    yield batch
                    batch = Batch()
                if not begun:
                    batch.documents.append((document.name, _stored_metadata(document), batch.count))
                    begun = True
                batch.add(piece, document.sentence_per_line)
            if begun:
                self.digests.append(digest.intdigest())
        if batch.count:
            yield batch


def _stored_metadata(document: Document) -> bytes:
    """A document's metadata as JSON. It is copied, because what orjson returns keeps a buffer of 4 KB alive."""
    return bytes(memoryview(orjson.dumps(dict(document.metadata))))


def _hashed(content: Iterable[Piece], digest: xxhash.xxh3_64) -> Iterator[bytes | Sentence | Sentences]:
    """The pieces that are not blank, each added to the hash on its way. Text becomes UTF-8 with plain spaces."""
    for piece in content:
        if isinstance(piece, str):
            if piece and not piece.isspace():
                data = piece.replace("\u00a0", " ").encode(errors="replace")
                digest.update(data.strip())
                yield data
        elif words := piece.utf8().strip():
            digest.update(words)
            yield piece
