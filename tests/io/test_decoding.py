"""Bytes become the text that was saved, whatever the encoding and the line ends."""

import io

import pytest

from deoexplore.corpus.sources import Source
from deoexplore.errors import DeoError, InputError
from deoexplore.io import decoding, unpacking
from deoexplore.io.accents import accented_words, check_undamaged
from deoexplore.io.decoding import File, NotTextError
from deoexplore.io.encodings import codec

TEXT = "Il n’a jamais été à l’école,\nni même à la bibliothèque.\n\nPersonne ne s’en étonne.\n"
WAYS_TO_READ = {
    "blocks": lambda file: "".join(file.blocks()),
    "lines": lambda file: "".join(file.lines()),
    "utf8": lambda file: file.decoded(b"".join(file.utf8()), 1),
}


def file_of(data, encoding=None, language=None):
    return File("a.txt", io.BytesIO(data), encoding, language=language)


@pytest.fixture(params=WAYS_TO_READ)
def text_of(request, monkeypatch):
    """Blocks are so small here that they end within letters and within line ends."""
    monkeypatch.setattr(unpacking, "BLOCK", 7)
    return WAYS_TO_READ[request.param]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_every_way_of_saving_gives_the_same_text(text_of, encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert text_of(file_of(data)) == file_of(data).sample == TEXT


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_may_change_after_the_start(text_of, monkeypatch, line_end):
    monkeypatch.setattr(unpacking, "HEAD", len(TEXT.encode()))
    monkeypatch.setattr(decoding, "BLOCK", 1)
    later = "No.\nNever.\n\n" * 5 + TEXT
    assert text_of(file_of((TEXT + later.replace("\n", line_end)).encode())) == TEXT + later


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("naïve\ndeny\n", "cp1252", "en"),
        ("word,label\nrôle,deo\n", "cp1252", "en"),
        ("He had ½ a mind to refuse.", "cp1252", "en"),
        ("No one came. " * 3000 + "It cost £5.", "cp1252", "en"),
        ("guère\nsans\n", "cp1252", "fr"),
        ("word,label\nfără,deo\n", "cp1250", "ro"),
        ("word,label\nniciodată,deo\n", "iso8859-2", "ro-MD"),
        ("Nigdy nie mówiłem, że to prawda. Żaden człowiek się nie śmiał.", "cp1250", None),
        ("Я никогда не говорил, что это правда. Никто не пришёл.", "cp1251", "en"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_language_tells_the_latin_encodings_apart(text, encoding, language):
    assert file_of(text.encode(encoding), language=language).sample == text


def test_a_byte_that_does_not_fit_is_named_with_its_line(text_of):
    with pytest.raises(InputError, match=r"line 3: this is not valid utf-8"):
        text_of(file_of(b"one\ntwo\ncaf\xe9 au lait\n", "UTF8"))


def test_a_file_that_ends_within_a_letter_is_refused(text_of):
    with pytest.raises(InputError, match="line 2"):
        text_of(file_of("one\ncafé".encode()[:-1], "utf-8"))


def test_a_stray_byte_in_utf8_is_refused_and_a_legacy_file_is_not():
    with pytest.raises(InputError, match=r"line 5.*mixes two encodings"):
        check_undamaged(file_of(TEXT.encode() + b"caf\xe9 noir"))
    check_undamaged(file_of(TEXT.encode("cp1252")))


def test_accented_words_are_found_after_any_amount_of_ascii():
    data = ("No one came. " * 9000 + "£5 for a café, a café!").encode()
    assert accented_words(file_of(data)) == ["café", "£5"]
    assert accented_words(file_of("No one came.".encode("utf-16"))) == []


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b" \r\n", "empty"), (bytes(range(256)) * 9, "binary")])
def test_what_is_no_text_is_named(data, cause):
    with pytest.raises(NotTextError, match=cause):
        _ = file_of(data).sample


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE", 100)
    with pytest.raises(InputError, match="longer than the limit"):
        list(file_of(b"no " * 50).lines())


def test_an_encoding_has_one_name():
    assert [codec(name) for name in ("Latin2", "ASCII", "utf_8_sig")] == ["iso8859-2", "utf-8", "utf-8"]
    with pytest.raises(DeoError, match="Unknown encoding 'rot13'"):
        codec("rot13")


def test_a_preview_with_no_language_reads_an_old_file_in_the_one_that_it_is_in(tmp_path):
    text = "Nigdy nie mówiłem, że to prawda. Żaden człowiek się nie śmiał, bo nikt nie wiedział, co się stało."
    (tmp_path / "a.txt").write_bytes(text.encode("cp1250"))
    assert Source(tmp_path / "a.txt").preview().sentences[0][2] == "mówiłem"
