"""What `tagger tag` reads, and which model tells uses apart."""

import pytest

from deoexplore.corpus.documents import Sentence
from deoexplore.lexicon.tagger.model import Tagger

SENTENCES = [
    Sentence(["We", "can’t", "go", "."], tags=["pro", "modal_neg", "v", "pt"]),
    Sentence(["We", "can", "go", "."], tags=["pro", "modal", "v", "pt"]),
]
TAGGED = "We\tpro\ncan't\tmodal_neg\ngo\tv\n.\tpt\n\nWe\tpro\ncan\tmodal\ngo\tv\n.\tpt"


@pytest.fixture
def tagger(workspace):
    workspace.taggers.add("first", Tagger.train(SENTENCES * 10))
    return workspace.taggers["first"]


@pytest.mark.parametrize(
    "text",
    [
        "We\ncan't\ngo\n.\n\nWe\ncan\ngo\n.\n",
        "We can't go. We can\ngo.\n",
        "We,x\ncan't,x\ngo,x\n.,x\n,\nWe,x\ncan,x\ngo,x\n.,x\n",
        "Id;Token\n1;We\n2;can't\n3;go\n4;.\n\n1;We\n2;can\n3;go\n4;.\n",
        "id\tword\n1\tWe\n2\tcan't\n3\tgo\n4\t.\n\n1\tWe\n2\tcan\n3\tgo\n4\t.\n",
        'id,text\n1,"We can\'t go."\n2,We can go.\n',
        '{"text": "We can\'t go."}\n{"text": "We can go."}\n',
    ],
)
def test_each_layout_gives_the_same_tags(tagger, cli, tmp_path, text):
    (tmp_path / "input.txt").write_text(text, encoding="utf-8")
    assert cli("tagger", "tag", "first", tmp_path / "input.txt").stdout.strip() == TAGGED


def test_running_text_among_tokens_is_named(tagger, cli, tmp_path):
    (tmp_path / "input.txt").write_text("We\ncan\ngo\nand this is a whole line of text\n")
    assert "line 4: this line is running text" in cli.fails("tagger", "tag", "first", tmp_path / "input.txt")


def test_typed_text_is_cut_as_the_training_data_was(tagger):
    assert tagger.tokenise("We can't go.") == ["We", "can't", "go", "."]
    apart = Tagger.train([Sentence(["We", "ca", "n't"], tags=["pro", "modal", "neg"])] * 10)
    assert apart.tokenise("We can't") == ["We", "ca", "n't"]


def test_a_new_model_does_not_replace_the_one_in_use(tagger, workspace, make_corpus, cli):
    make_corpus("We can't go any further.")
    workspace.taggers.add("second", tagger)
    assert "with the model “first”" in cli("uses", "tiny", "go").stderr
    cli("tagger", "use", "second")
    assert "with the model “second”" in cli("uses", "tiny", "go").stderr
    workspace.taggers.remove("second")
    assert workspace.taggers.in_use("en") == "first"
