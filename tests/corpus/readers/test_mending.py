"""Text from the web, from a wrong encoding or from a typesetter gives the words of the clean text."""

import pytest

from deoexplore import DeoError
from deoexplore.corpus.sources import Source


@pytest.fixture
def indexed(workspace, tmp_path):
    """The sentences of a corpus with a file for each text. Its report is `indexed.report`."""

    def sentences(*texts, suffix="txt", **options):
        paths = [tmp_path / f"{number}.{suffix}" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        source = Source(paths)
        corpus = workspace.corpora.add(str(len(workspace.corpora.names())), source, **options)
        sentences.report = "\n".join(source.report.lines())
        return [" ".join(sentence.words) for sentence in corpus.sentences()]

    return sentences


def test_broken_words_are_joined_and_counted(indexed):
    text = "She re-\nfused some- \r\n  thing in Germ-\nany, did-\nn't she? The pre-\nand post-war anti-\nNATO years."
    assert indexed(text) == [
        "She refused something in Germany , did n't she ?",
        "The pre - and post-war anti-NATO years .",
    ]
    assert "words broken at line ends, now joined (5)" in indexed.report


def test_any_file_of_the_corpus_shows_whether_a_hyphen_is_real(indexed):
    broken = "We re-\ncover the well-\nknown zorb-\nlix."
    assert indexed(broken, "They re-cover it, as is wellknown.")[0] == "We re-cover the wellknown zorblix ."
    assert indexed(broken, "A Zorb-lix.")[0] == "We recover the well-known zorb-lix ."


@pytest.mark.parametrize(
    "text",
    [
        "I don&#8217;t want any café &amp; never did.<br /><br />She refused",
        '<div class="a">I don&amp;rsquo;t want <b>any</b> caf&eacute; & never<br>\ndid.</div><!-- any -->She refused',
        "I don’t want any café & never did.\n\nShe refused".encode().decode("cp1252"),
        "I don’t want any café & never did.\n\nShe refused".encode().decode("mac-roman"),
        "I don’t want any café & never\r\r\ndid.\r\r\n\r\r\nShe refused\r\r\n",
    ],
)
def test_text_from_the_web(indexed, text):
    assert indexed(text) == ["I do n’t want any café & never did .", "She refused"]


def test_sound_text_is_left_alone(indexed):
    assert indexed("If x<y we <laughs> get <i>any</i>, but y>x. NÃO, châle at AT&T;") == [
        "If x < y we < laughs > get any , but y > x .",
        "NÃO , châle at AT & T ;",
    ]


def test_a_stray_byte_is_named_and_does_not_garble_the_other_accents(indexed, texts):
    mixed = "Il n’a jamais été à la bibliothèque.\n".encode() * 30 + b"Un caf\xe9 noir."
    with pytest.raises(DeoError, match=r"line 31.*mixes two encodings.*latin-1"):
        indexed(mixed, language="fr")
    assert texts("a.txt", mixed, encoding="latin-1")[0].endswith("été à la bibliothèque. Un café noir.")


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", "Germ-\n\n12\n\n\fany re-\nfused the oﬀer."),
        ("html", '<p>Germ-<br>any<sup>1</sup> re-\nfused<a href="#fn2">[2]</a> the offer.<p style="display: none">Any'),
        ("xml", "<TEI><text><p>Germ-<lb/>any re-\n<pb/><fw>A head</fw>fused the offer.</p></text></TEI>"),
        ("xml", "<TEI><text><s>Germ-<lb/>any re-\nfused the\noffer.</s></text></TEI>"),
    ],
)
def test_words_are_whole_across_the_breaks_and_marks_of_print(indexed, suffix, text):
    assert indexed(text, suffix=suffix) == ["Germany refused the offer ."]
    assert "now joined (2)" in indexed.report


def test_chat_has_a_sentence_a_line_but_wrapped_speech_does_not(indexed):
    assert indexed("the shop was closed\nanyone want lunch\nno? ok\n") == [
        "the shop was closed",
        "anyone want lunch",
        "no ?",
        "ok",
    ]
    assert len(indexed("and then we went down to the shop but they said they had never had\n" * 9)) == 1


FRENCH = "Il n’a jamais été à l’école, ni même à la bibliothèque. Personne ne s’en étonne.\n"


@pytest.mark.parametrize("repeats", [1, 300])
def test_clear_evidence_of_another_language_stops_the_default(indexed, workspace, repeats):
    with pytest.raises(DeoError, match="looks like French"):
        indexed(FRENCH * repeats)
    assert workspace.corpora.manifests() == []


def test_a_given_language_or_unclear_evidence_stops_nothing(indexed):
    assert indexed(FRENCH, language="en")
    assert indexed("Il nie tout.")
    assert indexed(FRENCH, "Nobody has ever been to the library, and it is no wonder.\n" * 9)


def test_a_list_of_paths_is_added(workspace, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"We deny {name}.")
    assert workspace.corpora.add("listed", [tmp_path / "a.txt", str(tmp_path / "b.txt")]).info.documents == 2
    assert workspace.corpora.add("globbed", tmp_path.glob("*.txt")).info.documents == 2
    for wrong in [], 3:
        with pytest.raises(DeoError, match="Give"):
            workspace.corpora.add("none", wrong)


def test_a_chapters_number_and_a_name_after_a_hyphen_stay_apart(indexed):
    assert indexed("-II-\nThe US-\nZorbia pact with GERM-\nANY.") == ["- II - The US-Zorbia pact with GERMANY ."]
