"""The docs' examples print what the docs show, their links lead somewhere, and nothing is left undocumented.

A page's `console` and `python` blocks run in order, in one workspace. The lines under a `$` command must come in that
order in what it prints, with `…` for what is left out. A comment after a `print` call is checked in the same way.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from deoexplore.cli import cli as main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *DOCS]
SHOW_INFORMED = {"tutorial.md"}
"""These pages show the default method's output, so they need the real encoder. On others it falls back to `rate`."""
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PRINT_COMMENT = re.compile(r"^print\(.*\)  # (.*)", re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    return BLOCK.findall(text_of(page))


def first_missing(shown, printed):
    """The first shown line that is not printed after the ones before it, or None. Spacing does not matter."""
    remaining = (" ".join(line.split()) for line in printed.splitlines())
    for line in shown:
        if line.strip() in ("", "…"):
            continue
        pieces = " ".join(line.split()).split("…")
        pattern = re.compile(".*".join(map(re.escape, pieces)))
        if not any(map(pattern.fullmatch, remaining)):
            return line
    return None


def run_command(line, cli):
    """Run one line of a console block, and return what it puts on the screen: notices first, and then data."""
    program, *arguments = shlex.split(line, comments=True)
    if program != "deoexplore":
        line = line.replace("| deoexplore", f"| {shlex.quote(sys.executable)} -m deoexplore")
        return subprocess.check_output(line, shell=True, encoding="utf-8", stderr=subprocess.STDOUT)
    if ">" not in arguments:
        result = cli(*arguments)
        return result.stderr + result.stdout
    *arguments, _, target = arguments
    result = cli(*arguments)
    Path(target).write_bytes(result.stdout_bytes)
    return result.stderr


@pytest.mark.parametrize(
    ("shown", "missing"),
    [
        (["rank word score", "…", "2   deny …"], None),
        (["… refuse …", "… deny …"], None),
        (["… deny …", "… refuse …"], "… refuse …"),
        (["1 refuse"], "1 refuse"),
        (["1 refuse 9.."], "1 refuse 9.."),
        (["1 refuse 9.5", "1 refuse 9.5"], "1 refuse 9.5"),
    ],
)
def test_shown_lines_must_be_whole_and_in_order(shown, missing):
    assert first_missing(shown, "rank  word    score\n   1  refuse    9.5\n   2  deny      8.1\n") == missing


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples_print_what_is_shown(page, cli, workspace, demo_workspace, tmp_path, monkeypatch, capsys, request):
    if page.name in SHOW_INFORMED:
        request.getfixturevalue("real_knowledge")
    shutil.copytree(demo_workspace.folder / "corpora", workspace.folder / "corpora")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, code in blocks(page):
        if kind == "python":
            exec(code, names)
            printed = capsys.readouterr().out
            assert first_missing(PRINT_COMMENT.findall(code), printed) is None, printed
            continue
        examples = re.split(r"^\$ ", code.replace("\\\n", ""), flags=re.MULTILINE)[1:]
        for example in examples:
            command, *shown = example.splitlines()
            printed = run_command(command, cli)
            assert first_missing(shown, printed) is None, f"$ {command}\n{printed}"


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", text_of(page), flags=re.DOTALL)
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in text_of(README)] == []


def command_names(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in command_names(command))
        else:
            yield name


def test_the_reference_lists_every_command_and_no_other():
    rows = re.findall(r"^\| `([a-z][a-z -]*[a-z])[ `]", text_of(ROOT / "docs/commands.md"), re.MULTILINE)
    assert sorted(rows) == sorted(command_names(main))


def test_the_benchmarks_name_scripts_that_exist():
    scripts = re.findall(r"benchmarks/\w+\.py", text_of(ROOT / "docs/benchmarks.md"))
    assert scripts
    assert [script for script in scripts if not (ROOT / script).exists()] == []
