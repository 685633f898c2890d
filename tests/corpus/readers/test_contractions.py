"""A file that has "don't" as one token gives the results of one that has "do" and "n't"."""

import json

import pytest

from deoexplore.corpus.documents import Sentence

SENTENCES = ["We don't have any money .", "It rained .", "He CAN’T say he didn't ever come ."]
SPLIT = ["We do n't have any money .", "It rained .", "He CA N’T say he did n't ever come ."]


def tagged(sentences):
    return "".join(" ".join(f"{word}/nn" for word in sentence.split()) + "\n" for sentence in sentences)


def vertical(sentences):
    return "".join("<s>\n" + "".join(f"{word}\tNN\n" for word in one.split()) + "</s>\n" for one in sentences)


def tei(sentences):
    body = "".join("<s>" + " ".join(f"<w>{word}</w>" for word in one.split()) + "</s>" for one in sentences)
    return f"<TEI><text><body><p>{body}</p></body></text></TEI>"


def token_lists(sentences):
    return "".join(json.dumps({"tokens": sentence.split()}) + "\n" for sentence in sentences)


@pytest.mark.parametrize(
    ("name", "written"), [("a.pos", tagged), ("a.vrt", vertical), ("a.xml", tei), ("a.jsonl", token_lists)]
)
def test_a_whole_contraction_is_a_negation_in_every_format(workspace, cli, tmp_path, name, written):
    path = tmp_path / name
    path.write_text(written(SENTENCES), encoding="utf-8")
    assert "now do and n't (3)" in cli("corpus", "add", "it", path).stderr
    assert [" ".join(sentence.words) for sentence in workspace.corpora["it"].sentences()] == SPLIT
    assert workspace.tokens("it", method="rate")["environment"].tolist() == ["negation", "negation"]
    assert workspace.concordance("it", "don't")["match"].tolist() == ["don't"]
    assert "any↓ money↓" in cli("mark", path, "--to", "arrows", "--no-parse").stdout


@pytest.mark.parametrize("written", [tagged, vertical, token_lists])
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("We do nt have any .", "We do n't have any ."),
        ("We don 't have any .", "We do n't have any ."),
        ("We don &apos;t have any .", "We do n't have any ."),
        ("We don´t have any .", "We do n´t have any ."),
        ("We shouldn't've had any .", "We should n't 've had any ."),
        ("Nobody's seen anyone's old dog .", "Nobody 's seen anyone 's old dog ."),
        ("We -LRB- all -RRB- came .", "We ( all ) came ."),
        ("Dan 't Hooft ran Windows nt on John's .", "Dan 't Hooft ran Windows nt on John's ."),
    ],
)
def test_the_tokens_of_other_tools_hide_no_negation(workspace, tmp_path, written, given, expected):
    path = tmp_path / {tagged: "a.pos", vertical: "a.vrt", token_lists: "a.jsonl"}[written]
    path.write_text(written([given, "It rained ."]), encoding="utf-8")
    sentences = workspace.corpora.add("it", path).sentences()
    assert [" ".join(sentence.words) for sentence in sentences] == [expected, "It rained ."]


@pytest.mark.parametrize("negation", ["don 't", "don ' t", "don' t", "don &apos;t", "DON 'T"])
def test_a_negation_that_running_text_has_in_parts_is_a_negation(workspace, cli, tmp_path, negation):
    path = tmp_path / "a.txt"
    path.write_text(f"We {negation} have any money .")
    assert "now don't (1)" in cli("corpus", "add", "it", path).stderr
    assert workspace.tokens("it", method="rate")["environment"].tolist() == ["negation"]


def test_only_a_negation_is_joined_in_running_text(texts):
    given = "I shouldn 't say that in London 't was fun , and won ' t ."
    assert texts("a.txt", given) == ["I shouldn't say that in London 't was fun , and won't ."]


def test_a_tree_stays_whole_around_the_new_tokens(workspace, tmp_path):
    rows = [
        "1 I I PRON PRP _ 3 nsubj _ _",
        "2 don't don't AUX VBP _ 3 aux _ _",
        "3 think think VERB VB _ 0 root _ _",
        "4 he he PRON PRP _ 5 nsubj _ _",
        "5 hasn't have VERB VBZ _ 3 ccomp _ SpaceAfter=No",
        "6 . . PUNCT . _ 3 punct _ _",
    ]
    path = tmp_path / "a.conllu"
    path.write_text(2 * ("\n".join(rows).replace(" ", "\t") + "\n\n"))
    expected = Sentence(
        words=["I", "do", "n't", "think", "he", "has", "n't", "."],
        lemmas=["I", "", "", "think", "he", "", "", "."],
        tags=["PRP", "VBP", "VBP", "VB", "PRP", "VBZ", "VBZ", "."],
        upos=["PRON", "AUX", "AUX", "VERB", "PRON", "VERB", "VERB", "PUNCT"],
        heads=[4, 4, 4, 0, 6, 4, 6, 4],
        relations=["nsubj", "aux", "advmod", "root", "nsubj", "ccomp", "advmod", "punct"],
        spaces=[True, False, True, True, True, False, False, True],
    )
    assert list(workspace.corpora.add("it", path).sentences()) == [expected, expected]
