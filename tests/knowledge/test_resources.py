import io
import lzma
import shutil
import tarfile
from pathlib import Path

import pytest

from deoexplore import DeoError
from deoexplore.knowledge.wordnet import WordNet

DEBIAN = Path("/usr/share/wordnet")
WEAPONS = {"n rifle": ["n gun small_arm"], "n gun small_arm": ["n weapon"], "n gun gunman": [], "v deny": []}
CLUSTERS = "admission_N%3#admissive_AJ%1#admissible_AJ%1#admissibility_N%1\nable_AJ%1#unable_AJ%1\n"


def test_wordnet_gives_senses_in_order_and_their_relatives(workspace, write_wordnet):
    workspace.resources.add("wordnet", write_wordnet(WEAPONS))
    wordnet = workspace.resources.wordnet()
    firearm, person = wordnet.senses("Gun")
    assert (firearm.words, person.words) == (("gun", "small arm"), ("gun", "gunman"))
    assert wordnet.senses("gun", attested=True) == wordnet.senses("small arm") == [firearm]
    [rifle] = wordnet.hyponyms(firearm)
    assert [sense.words[0] for sense in wordnet.ancestors(rifle)] == ["gun", "weapon"]
    assert wordnet.senses("deny", "verb")[0].frames == (8,)
    assert wordnet.senses("deny", "noun") == wordnet.senses("deny", "Substantiv") == []


@pytest.mark.skipif(not DEBIAN.exists(), reason="needs Debian's wordnet-base")
def test_the_real_wordnet_is_read():
    wordnet = WordNet(DEBIAN)
    wordnet.check()
    assert wordnet.release == "3.0"
    assert wordnet.antonyms(wordnet.senses("able", "adjective")[0], "able") == ["unable"]
    assert [s.words[0] for s in wordnet.ancestors(wordnet.senses("rifle")[0])[:3]] == ["firearm", "gun", "weapon"]
    assert wordnet.senses("deny", "verb")[0].frames == (8, 26)
    assert "ready to hand" in wordnet.senses("handy", "adjective")[0].words


def test_catvar_rules_are_those_of_the_slides(workspace, tmp_path):
    (tmp_path / "clusters.xz").write_bytes(lzma.compress(CLUSTERS.replace("\n", "\r\n").encode()))
    workspace.resources.add("catvar", tmp_path / "clusters.xz")
    catvar = workspace.resources.catvar()
    assert catvar.rules("admission", "noun") == [
        "noun -on$ → adjective +ve$",
        "noun -on$ → adjective +ble$",
        "noun -on$ → noun +bility$",
    ]
    assert catvar.rules("unable", "adjective") == ["adjective -^un → adjective +^"]
    assert catvar.rules("admission", "verb") == []


def test_a_missing_resource_says_how_to_get_it(workspace):
    with pytest.raises(DeoError, match="deoexplore resource fetch wordnet"):
        workspace.resources.wordnet()


def test_a_mistyped_home_folder_is_a_missing_folder(workspace):
    with pytest.raises(DeoError, match="no such file or folder"):
        workspace.resources.add("wordnet", "~Downloads/wordnet")


def test_a_faulty_copy_leaves_the_good_one(cli, workspace, write_wordnet, tmp_path):
    folder = write_wordnet(WEAPONS)
    cli("resource", "add", "wordnet", folder)
    (folder / "data.noun").write_text("cut short")
    assert "not a sound WordNet" in cli.fails("resource", "add", "wordnet", folder)
    assert "no index.noun" in cli.fails("resource", "add", "wordnet", folder / "data.noun")
    assert "CatVar's own file" in cli.fails("resource", "add", "catvar", folder / "data.noun")
    assert workspace.resources.wordnet().senses("rifle")
    assert [bool(row["location"]) for row in cli.rows("resource", "list")] == [True, False, False, False]
    cli("resource", "remove", "wordnet")
    assert not workspace.resources.has("wordnet")


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_is_added(workspace, write_wordnet, tmp_path, kind):
    workspace.resources.add(
        "wordnet", shutil.make_archive(tmp_path / "WNdb", kind, tmp_path, write_wordnet(WEAPONS).name)
    )
    assert workspace.resources.wordnet().senses("rifle")


def test_an_archive_cannot_choose_where_its_files_go(workspace, tmp_path):
    with tarfile.open(tmp_path / "clusters.tar", "w") as archive:
        member = tarfile.TarInfo(str(tmp_path / "catvar21.signed"))
        member.size = len(CLUSTERS)
        archive.addfile(member, io.BytesIO(CLUSTERS.encode()))
    workspace.resources.add("catvar", tmp_path / "clusters.tar")
    assert workspace.resources.catvar().sisters("able", "adjective") == [("unable", "adjective")]
    assert not (tmp_path / "catvar21.signed").exists()


def test_the_version_follows_the_files(workspace, write_wordnet, tmp_path, monkeypatch):
    folder = write_wordnet(WEAPONS)
    monkeypatch.setenv("WNSEARCHDIR", str(folder))
    in_place = workspace.resources.version("wordnet")
    workspace.resources.add("wordnet", folder)
    assert workspace.resources.version("wordnet") == in_place
    (folder / "data.verb").write_bytes((folder / "data.verb").read_bytes().replace(b"a gloss", b"another"))
    workspace.resources.add("wordnet", folder)
    assert workspace.resources.version("wordnet") != in_place
