import json
import os
from collections import defaultdict
from pathlib import Path

import pytest
from click.testing import CliRunner

from deoexplore import Workspace
from deoexplore.cli import cli as main
from deoexplore.corpus.documents import Document, Sentence

SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

# No test, nor any command or server that it starts, fetches anything or finds this machine's resources.
# So the default method goes on with `rate`, unless a test asks for `real_knowledge`.
SHARED_RESOURCES = os.environ.setdefault("DEOEXPLORE_TEST_RESOURCES", os.environ.pop("DEOEXPLORE_RESOURCES", ""))
os.environ.update(DEOEXPLORE_OFFLINE="1", WNSEARCHDIR=os.devnull)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty workspace, which the command line uses too."""
    monkeypatch.setenv("DEOEXPLORE_WORKSPACE", str(tmp_path / "workspace"))
    return Workspace()


@pytest.fixture
def make_corpus(workspace):
    """Index some documents: each a Document, a string, or a list of sentences."""

    def make(*documents, name="tiny", **options):
        wrapped = [
            d if isinstance(d, Document) else Document(f"doc{n}", [d] if isinstance(d, str) else d)
            for n, d in enumerate(documents, 1)
        ]
        return workspace.corpora.index(name, wrapped, **options)

    return make


@pytest.fixture(scope="session")
def demo_workspace(tmp_path_factory):
    """A workspace in which the demo corpus is indexed once for all tests. Read it only."""
    shared = Workspace(tmp_path_factory.mktemp("demo"))
    shared.corpora["demo"]
    return shared


class Cli:
    """`cli("rank", "tiny")` must succeed; `cli.rows(...)` gives its JSON; `cli.fails(...)` gives the message."""

    def invoke(self, *arguments):
        return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)

    def __call__(self, *arguments):
        result = self.invoke(*arguments)
        assert result.exit_code == 0, result.output
        return result

    def rows(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    def fails(self, *arguments):
        result = self.invoke(*arguments)
        assert result.exit_code != 0, result.output
        return result.stderr


@pytest.fixture
def cli(workspace):
    return Cli()


@pytest.fixture
def real_knowledge(monkeypatch):
    """Let a test use Debian's WordNet, and the encoders in the folder that DEOEXPLORE_RESOURCES names."""
    if not (Path(SHARED_RESOURCES, "encoder").is_dir() and Path("/usr/share/wordnet").is_dir()):
        pytest.skip("needs Debian's wordnet-base, and the encoder in $DEOEXPLORE_RESOURCES (see .ci/run)")
    monkeypatch.setenv("DEOEXPLORE_RESOURCES", SHARED_RESOURCES)
    monkeypatch.delenv("WNSEARCHDIR")


@pytest.fixture
def write_wordnet(tmp_path):
    """Write WordNet's files from {"n rifle": ["n gun firearm"]}: each synset's class and words, and its hypernyms."""

    def write(hypernyms):
        names = list(dict.fromkeys([*hypernyms, *(above for each in hypernyms.values() for above in each)]))
        width, folder = 500, tmp_path / "dict"
        offsets = {name: width * [n for n in names if n[0] == name[0]].index(name) for name in names}
        folder.mkdir()
        for code, suffix in SUFFIXES.items():
            lines, senses = [], defaultdict(list)
            for name in (name for name in names if name[0] == code):
                words = name.split()[1:]
                links = [("@", above) for above in hypernyms.get(name, [])]
                links += [("~", below) for below in hypernyms if name in hypernyms[below]]
                fields = [f"{offsets[name]:08} 06 {code} {len(words):02x}", *(f"{word} 0" for word in words)]
                fields += [f"{len(links):03}", *(f"{sign} {offsets[to]:08} {to[0]} 0000" for sign, to in links)]
                fields += ["01 + 08 00"] * (code == "v")
                lines.append(f"{' '.join(fields)} | a gloss".ljust(width - 1) + "\n")
                for word in words:
                    senses[word.lower()].append(f"{offsets[name]:08}")
            index = [f"{word} {code} {len(at)} 0 {len(at)} 1 {' '.join(at)}\n" for word, at in sorted(senses.items())]
            (folder / f"data.{suffix}").write_bytes("".join(lines).encode())
            (folder / f"index.{suffix}").write_bytes("".join(["  1 A licence line\n", *index]).encode())
        return folder

    return write


@pytest.fixture
def parsed():
    """A Sentence from "dogs/NNS/2/nsubj bark/VBP/0/ROOT"."""

    def sentence(text):
        words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
        return Sentence(words, tags=tags, heads=[int(head) for head in heads], relations=relations)

    return sentence
