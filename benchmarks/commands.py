"""Time each feature as a command of its own, and as the same work in a Python session that stays open.

python benchmarks/commands.py CORPUS.jsonl [--key year] [--cpu]

The corpus is English. The steps run in this order, so each has only what the earlier ones have stored. The commands
and the session each have a workspace of their own, but share the downloaded resources.
"""

import argparse
import contextlib
import os
import tempfile
import time
from pathlib import Path

from processes import deoexplore

from deoexplore import Workspace
from deoexplore.cli import cli

STEPS = [
    "corpus add it CORPUS",
    "corpus info it",
    "rank it --top 50",
    "rank it --top 50 --min-corpus 11",
    "rank it --top 50 --phrases",
    "rank it --top 50 --method certainty",
    "contexts it deny --top 50",
    "frames it deny",
    "curves it",
    "concordance it refus* --top 50",
    "tokens it --csv",
    "profile it",
    "trend it deny --by KEY",
    "lines sample it",
    "npis it --top 50",
    "bootstrap rounds it --bootstrap 3",
    "label balk deo --annotator A",
    "label balk non-deo --annotator B",
    "suggest it --top 50",
    "uses it deny",
    "entailment it deny",
    "evaluate it",
    "run save first it",
    "run save second it --method rate",
    "compare first second --top 50",
    "pool create pool it --annotator A --annotator B",
    "agreement",
    "gold lexicon it",
    "report it --output REPORT",
]


def in_session(workspace, arguments, clock):
    """The seconds that a command's work takes in this process, whose workspace keeps what it has made."""
    start = clock()
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
        cli.make_context("deoexplore", arguments) as context,
    ):
        context.meta["workspace"] = workspace
        cli.invoke(context)
    return clock() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--key", default="year", help="The metadata key for a trend.")
    parser.add_argument("--cpu", action="store_true", help="Give CPU seconds, for a machine that has other work.")
    options = parser.parse_args()

    print("| Step | As a command | In a session |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        session = Workspace(second)
        for step in STEPS:
            values = {"CORPUS": str(options.corpus.resolve()), "KEY": options.key, "REPORT": f"{first}/report.html"}
            result = deoexplore(first, *[values.get(part, part) for part in step.split()])
            as_command = result.cpu_seconds if options.cpu else result.seconds
            values["REPORT"] = f"{second}/report.html"
            clock = time.process_time if options.cpu else time.perf_counter
            in_python = in_session(session, [values.get(part, part) for part in step.split()], clock)
            print(f"| `{step}` | {as_command:.1f} | {in_python:.2f} |", flush=True)


if __name__ == "__main__":
    main()
