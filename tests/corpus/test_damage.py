"""A damaged index is named as such, never miscounted, and can be removed."""

import pytest

from deoexplore import DeoError, Workspace
from deoexplore.corpus.documents import Sentence

FILES = [
    "0.tokens.npy",
    "0.sentences.npy",
    "0.tag.npy",
    "0.documents.arrow",
    "tokens.arrow",
    "tag.arrow",
    "digests.npy",
]


def read_everything(corpus):
    return list(corpus.sentences()), corpus.duplicates(), corpus.occurrences("any")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("kept", [slice(0), slice(20), slice(-8), slice(-1)], ids=str)
def test_a_cut_off_file_is_refused(make_corpus, workspace, name, kept):
    tagged = Sentence(["We", "deny", "any", "part"], tags=["PRP", "VBP", "DT", "NN"])
    path = make_corpus([tagged] * 5).folder / name
    path.write_bytes(path.read_bytes()[kept])
    with pytest.raises(DeoError, match="index is damaged"):
        read_everything(Workspace(workspace.folder).corpora["tiny"])


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1', None])
def test_a_corpus_with_a_damaged_manifest_can_be_removed(make_corpus, cli, content):
    manifest = make_corpus("We deny any part.").folder.with_name("corpus.json")
    if content is None:
        manifest.unlink()
    else:
        manifest.write_bytes(content)
    assert "index is damaged" in cli.fails("corpus", "info", "tiny")
    cli("corpus", "remove", "tiny")
    assert make_corpus("We deny any part.").words == 4
