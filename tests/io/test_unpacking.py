"""Compressed files give the bytes that were packed."""

import bz2
import gzip
import io
import lzma
import random

import pytest

from deoexplore.errors import InputError
from deoexplore.io import unpacking
from deoexplore.io.unpacking import BinaryFile, as_stream, open_path

DATA = random.Random(1).randbytes(100_000)


@pytest.mark.parametrize("head", [1000, len(DATA), 2 * len(DATA)])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_the_content_decides_and_not_the_name(tmp_path, monkeypatch, pack, head):
    monkeypatch.setattr(unpacking, "HEAD", head)
    path, sizes = tmp_path / "a.TXT.gz", []
    path.write_bytes(pack(DATA))
    with open_path(path) as stream:
        file = BinaryFile(path.name, stream, sizes.append)
        assert (file.suffix, file.head, b"".join(file.raw()), sum(sizes)) == (".txt", DATA[:head], DATA, len(DATA))
    with open_path(path) as stream, BinaryFile(path.name, stream).seekable() as whole:
        whole.seek(-10, io.SEEK_END)
        assert whole.read() == DATA[-10:]


@pytest.mark.parametrize("name", ["a", "a.gz", "v1.2/notes", "a."])
def test_a_name_without_an_extension(name):
    assert BinaryFile(name, io.BytesIO()).suffix == ""


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_a_file_that_is_cut_off_is_named(pack):
    with pytest.raises(InputError, match="a: the file is cut off"):
        BinaryFile("a", io.BytesIO(pack(DATA)[:-30]))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: cannot be opened"):
        open_path(tmp_path / "gone")


def test_an_empty_block_does_not_end_a_stream():
    assert list(as_stream([b"on", b"", b"e\ntw", b"o"])) == [b"one\n", b"two"]
