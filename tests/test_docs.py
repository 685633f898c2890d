"""The docs' examples print what the docs show, their links lead somewhere, and nothing is left undocumented.

A page's `console` and `python` blocks run in order, in one workspace. The lines under a `$` command must be a stretch
of what it prints, with `…` for whatever is left out within a line or between lines. In Python, what is printed is shown
in a comment after the `print` call, or in comments directly below it.
"""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import click
import pytest

from deoexplore.cli import cli as main
from deoexplore.labels.judgements import LABELS

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *DOCS]
SHOW_INFORMED = {"tutorial.md", "informed.md"}
"""These pages show the default method's output, so they need the real encoder. On others it falls back to `rate`."""
BLOCK = re.compile(r"^ *```(console|python)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
PRINT_CALL = re.compile(r"^ *print\(.*?\)(  # .*)?((?:\n *# .*)*)$", re.MULTILINE)
GAP = "…"


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    """Each example's kind and code. One in a list is indented."""
    return [(kind, textwrap.dedent(code)) for kind, code in BLOCK.findall(text_of(page))]


def tidied(lines):
    """The lines that are not blank, with one space between words."""
    return [" ".join(line.split()) for line in lines if line.strip()]


def first_missing(shown, printed):
    """The first shown line that is not printed where the ones before it say it should be, or None."""
    printed = tidied(printed.splitlines())
    places = range(len(printed))  # Notices may come first, so the stretch can start anywhere.
    for line in tidied(shown):
        if line == GAP:
            places = range(min(places, default=len(printed)), len(printed))
            continue
        pattern = re.compile(".*".join(map(re.escape, line.split(GAP))))
        places = [at + 1 for at in places if at < len(printed) and pattern.fullmatch(printed[at])]
        if not places:
            return line
    return None


def shown_in_python(code):
    """The output that the comments show, with a gap after that of each `print` call."""
    shown = []
    for beside, below in PRINT_CALL.findall(code):
        shown += [comment.strip().removeprefix("#") for comment in (beside + below).splitlines()]
        shown.append(GAP)
    return shown


def commands_in(code):
    """Each command of a console block, with the lines that are shown under it."""
    examples = re.split(r"^\$ ", code.replace("\\\n", ""), flags=re.MULTILINE)[1:]
    return [(command, shown) for command, *shown in map(str.splitlines, examples)]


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
        (["rank word score", "2 deny …"], "2 deny …"),
        (["2 deny 8.1", "…", "3 …"], "3 …"),
        (["1 refuse"], "1 refuse"),
        (["1 refuse 9.."], "1 refuse 9.."),
        (["1 refuse 9.5", "1 refuse 9.5"], "1 refuse 9.5"),
    ],
)
def test_shown_lines_must_be_whole_and_in_order_with_gaps_marked(shown, missing):
    assert first_missing(shown, "rank  word    score\n   1  refuse    9.5\n   2  deny      8.1\n") == missing


def test_python_output_is_shown_beside_or_below_a_print_call():
    code = "# Count.\nx = 1  # One.\nprint(f(x))  # 1 (one)\nfor row in rows:\n    print(row)\n    # a\n    # b\n"
    assert tidied(shown_in_python(code)) == ["1 (one)", GAP, "a", "b", GAP]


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
            assert first_missing(shown_in_python(code), printed) is None, printed
            continue
        for command, shown in commands_in(code):
            printed = run_command(command, cli)
            assert first_missing(shown, printed) is None, f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_page_with_examples_shows_what_one_prints(page):
    shown = []
    for kind, code in blocks(page):
        if kind == "python":
            shown += shown_in_python(code)
        else:
            shown += [line for _, lines in commands_in(code) for line in lines]
    assert set(tidied(shown)) - {GAP}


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
    """An item names its commands before its colon, each with its arguments in capitals. Columns follow the colon."""
    items = re.findall(r"^- (`[^:\n]*)", text_of(ROOT / "docs/commands.md"), re.MULTILINE)
    quoted = re.findall(r"`(.*?)`", "\n".join(items))
    named = {re.split(r" [A-Z\[]", words)[0] for words in quoted if not words.startswith("--")}
    assert named - {"demo", *LABELS} == set(command_names(main))


def test_the_benchmarks_name_scripts_that_exist():
    scripts = re.findall(r"benchmarks/\w+\.py", text_of(ROOT / "docs/benchmarks.md"))
    assert scripts
    assert [script for script in scripts if not (ROOT / script).exists()] == []
