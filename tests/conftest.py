import json

import pytest
from click.testing import CliRunner

from deoexplore import Workspace
from deoexplore.cli import cli as main
from deoexplore.corpus.documents import Document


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
