"""The list in docs/python.md, the docstrings and the other pages agree."""

import ast
import inspect
import re
import textwrap
from pathlib import Path
from pkgutil import resolve_name

import pytest

from deoexplore import DeoError, Workspace
from deoexplore.lexicon.tagger.model import Tagger

ROOT = Path(__file__).parents[1]
ROWS = re.findall(r"^\| (.*) \| (.*) \| `(deoexplore.*)` \|$", (ROOT / "docs/python.md").read_text("utf-8"), re.M)
LISTED = [(reached.strip("`"), home, name) for reached, names, home in ROWS for name in re.findall(r"`(\w+)", names)]
FUNCTIONS = [f"{home}.{name}" for _, names, home in ROWS for name in re.findall(r"`(\w+)\(\)`", names)]
MANUAL = "\n".join(
    page.read_text("utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if page.name != "architecture.md"
)
RELEASED_IMPORTS = """
from deoexplore import Workspace, Recipe, DeoError, charts
from deoexplore.corpus.documents import Sentence
from deoexplore.corpus.sources import Source
from deoexplore.lexicon.tagger import storage
from deoexplore.lexicon.tagger.evaluation import evaluate, new_entries
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.lexicon.tagger.reading import read_tagged
from deoexplore.lexicon.types import charts
from deoexplore.study import figures
from deoexplore.study.adjudication import disputes
from deoexplore.tables import read_table, to_csv
"""


def section(function, heading):
    found = re.search(rf"^{heading}:\n((?:    .*\n?)+)", inspect.getdoc(function) or "", re.M)
    return textwrap.dedent(found[1]) if found else ""


def signature_without_self(function):
    signature = inspect.signature(function)
    return signature.replace(parameters=[one for one in signature.parameters.values() if one.name != "self"])


def test_every_listed_name_exists():
    def exists(home, name):
        owner = resolve_name(home)
        if hasattr(owner, name) or name in getattr(owner, "__dataclass_fields__", ()):
            return True
        return re.search(rf"self\.{name}\b.* = ", inspect.getsource(owner))

    assert len(LISTED) > 100
    assert [(home, name) for _, home, name in LISTED if not exists(home, name)] == []


def test_all_of_the_workspace_is_listed_and_described():
    public = {name for name in vars(Workspace) if not name.startswith("_")}
    assert public == {name for reached, _, name in LISTED if reached == "ws"}
    assert [name for name in public if not getattr(Workspace, name).__doc__] == []


@pytest.mark.parametrize("path", FUNCTIONS)
def test_a_docstring_has_the_arguments_and_an_example_that_fits_them(path):
    function = resolve_name(path)
    signature = signature_without_self(function)
    arguments = set(signature.parameters)
    headings = re.findall(r"^(\S[\w, *]*):", section(function, "Args"), re.M)
    described = set(re.findall(r"\w+", " ".join(headings)))
    if len(arguments) == 1:  # A sole argument may be named in the text.
        described |= arguments & set(re.findall(r"`(\w+)`", function.__doc__))
    if path != "deoexplore.Recipe":  # Each of its fields has its own description.
        assert described == arguments

    example = ast.parse(section(function, "Example"))
    name = path.rpartition(".")[2]
    calls = [node for node in ast.walk(example) if isinstance(node, ast.Call)]
    own_calls = [call for call in calls if ast.unparse(call.func).rpartition(".")[2] == name]
    assert own_calls, "The example must call the function."
    signature.bind(*own_calls[0].args, **{keyword.arg: keyword.value for keyword in own_calls[0].keywords})


@pytest.mark.parametrize("text", [MANUAL, RELEASED_IMPORTS], ids=["manual", "version 0.1"])
def test_what_the_docs_import_is_listed(text):
    imports = re.findall(r"^from (deoexplore\S*) import (.*)", text, re.M)
    imported = {f"{module}.{name}" for module, names in imports for name in names.split(", ")}
    listed = {path for _, home, name in LISTED for path in (home, f"{home}.{name}")}
    assert imported - listed == set()


def test_what_the_docs_call_is_listed():
    used = {("ws", name) for name in re.findall(r"\bws\.(\w+)", MANUAL)}
    used |= set(re.findall(r"\b(ws\.\w+)\.(\w+)\(", MANUAL))
    used |= {("run", name) for name in re.findall(r"[ (`*]run\.(\w+)", MANUAL)}
    assert used - {(reached, name) for reached, _, name in LISTED} == set()


@pytest.fixture
def names(workspace, make_corpus):
    """What the natural calls below may use."""
    make_corpus("They deny any part in it. We doubt that she ever sang. " * 12)
    run = workspace.run("tiny", method="certainty", min_contexts=1, min_corpus=1)
    return {"ws": workspace, "run": run, "Path": Path, "Workspace": Workspace, "Tagger": Tagger}


def test_a_run_stands_for_its_corpus_and_recipe(names):
    ws, run = names["ws"], names["run"]
    assert ws.tokens(run).equals(ws.tokens("tiny", run.recipe))
    assert ws.run(run, unit="lemma").recipe == run.recipe.with_options(unit="lemma")
    assert ws.uses("tiny", "deny").table["occurrences"].tolist() == [12]
    assert "deny" in ws.pools.create("first", run, "Anna", with_judged=True).words


def test_what_holds_things_by_name_can_be_listed(names):
    ws = names["ws"]
    ws.saved.add("paper", names["run"])
    parts = ws.corpora, ws.saved, ws.pools, ws.taggers, ws.hypernyms
    assert [list(part) for part in parts] == [["demo", "tiny"], ["paper"], [], [], []]
    assert "de" in ws.languages
    assert "erg" not in ws.taggers


def test_arguments_of_the_wrong_kind_are_refused_with_advice(names):
    calls = """
        Workspace(3)
        ws.run(Path("texts"))
        ws.run("tiny", progress=True)
        ws.corpora.add(Path("texts"), "mine")
        ws.search("tiny", ["any", "ever"])
        ws.search("tiny", "any").sample(0.1)
        ws.tokens(run, npi=["any", "ever"])
        ws.labels.add("deny", True, "Anna")
        ws.labels.add(["deny", "doubt"], "deo", "Anna")
        ws.labels.gold(None)
        ws.languages.add("nl", Path("npis.txt"))
        ws.pools.create("first", "tiny", "Anna")
        ws.saved.add(run, "paper")
        ws.compare(run, run).table("5")
        ws.suggestions.table("tiny")
        ws.licensing.of_word("tiny", "deny")
        ws.taggers.add("erg", "erg.tagger")
        Tagger.train("treebank.tsv")
    """
    for call in calls.strip().splitlines():
        with pytest.raises(DeoError, match=r"^Give "):
            eval(call.strip(), names)
