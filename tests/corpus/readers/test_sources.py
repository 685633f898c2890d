"""Plain text, encodings, compression, folders and archives."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from deoexplore.corpus import archives
from deoexplore.corpus.sources import Source
from deoexplore.errors import DeoError, InputError
from deoexplore.io.unpacking import BLOCK

TEXT = "Il n’a jamais été à l’école,\nni même à la bibliothèque.\n\nPersonne ne s’en étonne."


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()


def tarred(files, mode="w"):
    with tarfile.open(fileobj=(saved := io.BytesIO()), mode=mode) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return saved.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]),
        *(TEXT.replace("\n", end).encode() for end in ["\r\n", "\r"]),
        *(module.compress(TEXT.encode()) for module in [gzip, bz2, lzma]),
        zipped({"a.txt": TEXT}),
        tarred({"a.txt.gz": gzip.compress(TEXT.encode())}, "w:xz"),
        gzip.compress(zipped({"inner.tar": tarred({"a": TEXT.encode()})})),
    ],
    ids=lambda data: "",
)
def test_every_way_of_saving_gives_the_same_text(read, data):
    assert [document.content for document in read("a", data)] == [[TEXT]]


def test_the_encoding_is_guessed_where_ascii_ends_and_can_be_overridden(read):
    [document] = read("a.txt", b"Plain words.\n" * (BLOCK // 10) + TEXT.encode("cp1252"))
    assert document.content[-1].endswith(TEXT)
    assert "encoding cp1252 (été, à" in read.source.report.lines()[0]
    assert read("a.txt", b"\xe8aj", encoding="latin2")[0].content == ["čaj"]
    with pytest.raises(InputError, match=r"line 3: this is not valid utf-8.*another encoding"):
        read("a.txt", b"one\ntwo\ncaf\xe9 au lait", encoding="UTF8")


@pytest.mark.parametrize("between", [" ", "\r\n", "\n\n"])
def test_a_large_file_comes_in_pieces_of_whole_sentences(read, between):
    sentence = "Mr. Brontë never\r\nsaid anything."
    [document] = read("a.txt", between.join([sentence] * 100_000))
    assert len(document.content) > 2
    assert all(piece.strip().endswith("anything.") and len(piece) < 2 * BLOCK for piece in document.content)
    assert "".join(document.content) == between.join([sentence] * 100_000).replace("\r", "")


def test_a_short_file_from_windows_keeps_its_apostrophe(texts):
    assert texts("a.txt", "She didn’t see any.".encode("cp1252")) == ["She didn’t see any."]


def test_a_word_broken_at_a_soft_hyphen_is_whole(texts):
    assert texts("a.txt", "Not any\u00ad\r\nthing.") == ["Not anything."]


def test_project_gutenbergs_licence_is_not_text(read, texts):
    book = """The Project Gutenberg eBook, for anyone anywhere\n\nTitle: A Tale\n
*** START OF THE PROJECT GUTENBERG EBOOK A\nTALE ***\n\nOnce upon a time.\n
End of Project Gutenberg's A Tale\n\n*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***\nAny licence.\n"""
    assert texts("a.txt", book * 2) == ["Once upon a time."] * 2
    assert texts("a.txt", book.replace(" ", "\u00a0")) == ["Once upon a time."]
    assert read("a.txt", book)[0].metadata == {"title": "A Tale"}


def test_leipzigs_numbers_and_tables_are_not_text(read):
    files = {"x_10K/x_10K-sentences.txt": b'17\t"No. Not ever\n4\tNor I.\n', "x_10K/x_10K-words.txt": b"1\tNo\t1\n"}
    [document] = read("x.tar.gz", tarred(files, "w:gz"))
    assert (document.content, document.sentence_per_line) == (['"No. Not ever\nNor I.\n'], True)


@pytest.mark.parametrize(
    "text",
    [
        "(A (very) odd) start.",
        "[1] A note.\n[2] Another.",
        "A:\tI never said so\nB:\tYou did say so\n",
        "The text, however, is plain.",
        "and/or is a word.",
        "# A heading\n\nWords.",
        "(see (for example)) the note\nthat follows\nbelow.",
        "Chapter\tOne\n\tIt was a dark night,\n\tand nobody ever came.",
        "<laughs> Not at all.",
        "{braces} are fine.",
        "1984\nwas a year.",
        "1\tThe start\n2\tThe end\n" + "A line of the book.\n" * 9,
    ],
)
def test_prose_is_not_taken_for_another_format(read, text):
    assert read("a.txt", text)[0].content == [text]


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.txt", "A title\n" + "17\tNot at all.\n" * 9, "leipzig"),
        ("a.txt", "No\tDT\nan odd line of many words\n" + "way\tNN\n" * 9, "vertical"),
        ("a.txt", '{"text": "' + "Not at all. " * 9000 + '"}\n{"text": "No."}', "jsonl"),
        ("a.txt", "17\tNot\u00a0at\u00a0all.\n" * 9, "leipzig"),
        ("a.html", "<div><p>Not at all.<br></div>", "html"),
    ],
    ids=lambda value: value[:8],
)
def test_odd_lines_do_not_hide_a_format(read, name, data, expected):
    read(name, data)
    assert read.source.report.readings[0].format == expected


def test_naming_an_encoding_does_not_make_a_picture_text(read):
    with pytest.raises(InputError, match="binary"):
        read("a.png", bytes(range(256)), encoding="latin1")


def test_a_folder_is_read_in_order_and_what_is_skipped_is_listed(tmp_path):
    files = {
        "b.txt": b"Two.",
        "a/1.txt": b"One.",
        "README": b"No.",
        ".hidden": b"No.",
        "c.txt": b"\n",
        "d.pdf": b"%PDF-",
    }
    for name, data in (files | {"e.png": b"\x89PNG\r\n\x1a\n" + bytes(99)}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "loop").symlink_to(tmp_path)
    source, shares = Source([tmp_path]), []
    found = [(d.name, d.metadata, list(d.content)) for d in source.documents(lambda step, done: shares.append(done))]
    assert found == [("a/1.txt", {"folder": "a"}, ["One."]), ("b.txt", {}, ["Two."])]
    skipped = {error.file.rpartition("/")[2] for error in source.report.skipped}
    assert skipped == {"README", ".hidden", "c.txt", "d.pdf", "e.png", "loop"}
    assert (shares, shares[-1]) == (sorted(shares), 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "a: the file is empty"),
        (bytes(range(256)) * 9, "a, line 1: the file is binary"),
        (b"Plain words.\n" * 400_000 + b"caf\xe9 noir", "a, line 400001: this is not valid utf-8"),
        (lzma.compress(TEXT.encode())[:-30], "cut off"),
        (zipped({"a.txt": TEXT})[:-30], "cut off"),
        (tarred({"a.txt": b"One.", "b.txt": b"Two."})[:1024], "cut off"),
        (zipped({"in/b.jsonl": '{"text": "One"}\n{'}), "a/in/b.jsonl, line 2"),
        (zipped({"b": zipped({"c": zipped({"d": zipped({"e": TEXT})})})}), "at most 3 deep"),
        (zipped({"b.txt": "", "c.txt": ""}), "no file with text was found"),
    ],
    ids=lambda data: "",
)
def test_bad_files_are_named(read, data, message):
    with pytest.raises(InputError, match=message):
        read("a", data)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.txt": data})])
def test_what_grows_beyond_the_limit_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(archives, "ALWAYS_ALLOWED", BLOCK)
    with pytest.raises(InputError, match="200 times its size"):
        read("a", pack(b"ha " * BLOCK))


@pytest.mark.parametrize("option", ["format", "encoding"])
def test_an_unknown_option_is_named(option):
    with pytest.raises(DeoError, match=f"Unknown {option} 'rot13'"):
        Source([], **{option: "rot13"})


def test_the_language_helps_to_tell_the_encoding(workspace, tmp_path):
    (tmp_path / "a.csv").write_bytes("id;year;text\nA1;1990;fără niciodată\n".encode("cp1250"))
    [sentence] = workspace.corpora.add("ro", tmp_path / "a.csv", language="ro").sentences()
    assert sentence.words == ["fără", "niciodată"]
    assert Source(tmp_path / "a.csv").preview("ro").sentences == [["fără", "niciodată"]]


def test_a_chat_with_speakers_may_have_full_stops(texts):
    lines = ["Ann: I doubt it", "Bo: Any news. None here.", "Ann: Not yet", "Bo: Fine."]
    assert texts("a.txt", "\n".join(lines)) == lines
