import sys
from importlib.util import find_spec

import pytest

from deoexplore.corpus import parsing
from deoexplore.corpus.documents import Sentence

needs_model = pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="needs spaCy's en_core_web_sm")


def test_an_analysis_is_carried_over_to_other_tokens():
    spacy = pytest.importorskip("spacy")
    ours = Sentence(["Mrs", ".", "Lee", "cannot", "re-enter"], spaces=[False, True, True, True, False])
    theirs = spacy.tokens.Doc(
        spacy.vocab.Vocab(),
        words=["Mrs.", "Lee", "can", "not", "re", "-", "enter"],
        spaces=[True, True, False, True, False, False, False],
        tags=["NNP", "NNP", "MD", "RB", "AFX", "HYPH", "VB"],
        heads=[1, 6, 6, 6, 6, 6, 6],
        deps=["compound", "nsubj", "aux", "neg", "dep", "punct", "ROOT"],
    )
    assert parsing.align(ours, theirs) == (
        ["NNP", ".", "NNP", "MD", "VB"],
        [3, 1, 5, 5, 0],
        ["compound", "punct", "nsubj", "aux", "ROOT"],
    )


@needs_model
def test_parsing_adds_columns_and_keeps_the_text(cli, workspace, make_corpus):
    before = make_corpus("She doesn’t like dogs. They banned rifles.", "word " * (parsing.LONGEST_SENTENCE + 1))
    words = [sentence.words for sentence in before.sentences()]
    cli("corpus", "parse", "tiny")
    first, second, endless = sentences = list(workspace.corpora["tiny"].sentences())
    assert [sentence.words for sentence in sentences] == words
    assert first.tags == ["PRP", "VBZ", "RB", "VB", "NNS", "."]
    assert (second.heads, second.relations) == ([2, 0, 2, 2], ["nsubj", "ROOT", "dobj", "punct"])
    assert endless.heads is None


@needs_model
def test_what_the_file_gave_is_kept_unless_overwritten(cli, workspace, make_corpus, parsed):
    make_corpus([parsed("Dogs/X/0/root bark/Y/1/dep"), Sentence(["They", "sleep"], tags=["ppss", "vb"])])
    cli("corpus", "parse", "tiny")
    given, tagged = workspace.corpora["tiny"].sentences()
    assert (given.tags, given.heads, tagged.tags, tagged.heads) == (["X", "Y"], [0, 1], ["ppss", "vb"], [2, 0])
    cli("corpus", "parse", "tiny", "--overwrite")
    assert list(workspace.corpora["tiny"].sentences())[1].tags == ["PRP", "VBP"]


@needs_model
def test_a_model_of_another_language_is_refused(cli, make_corpus):
    make_corpus("Niemand kam.", language="de")
    assert "is not for" in cli.fails("corpus", "parse", "tiny", "--model", "en_core_web_sm")


def test_what_is_missing_is_named(cli, make_corpus, monkeypatch):
    pytest.importorskip("spacy")
    make_corpus("Dogs bark.")
    assert "spacy download en_absent" in cli.fails("corpus", "parse", "tiny", "--model", "en_absent")
    monkeypatch.setitem(sys.modules, "spacy", None)
    assert f"{sys.executable} -m pip install spacy" in cli.fails("corpus", "parse", "tiny", "--model", "en_absent")
