import io

import pytest

from deoexplore.corpus.sources import Source


@pytest.fixture
def read():
    """The documents of one file, each with its content as a list. The `Source` is `read.source`."""

    def documents(name, data, **options):
        upload = io.BytesIO(data.encode() if isinstance(data, str) else data)
        upload.name = name
        documents.source, found = Source([upload], **options), []
        for document in documents.source.documents():
            document.content = list(document.content)
            found.append(document)
        return found

    return documents


@pytest.fixture
def texts(read):
    """A file's paragraphs or tokenised sentences, with single spaces."""

    def passages(name, data, **options):
        pieces = [piece for document in read(name, data, **options) for piece in document.content]
        parts = [
            p for piece in pieces for p in (piece.split("\n\n") if isinstance(piece, str) else [" ".join(piece.words)])
        ]
        return [" ".join(part.split()) for part in parts if part.strip()]

    return passages
