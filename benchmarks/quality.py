"""How well and how fast each method ranks: quality.py REFEREE.py CORPUS.jsonl... [--plain PLAIN.py]

The referee is a script that prints "strict AP" for a corpus and some ranking files. It is given the real output of
`deoexplore rank --csv`. With --plain, re-ranking is timed against that script's way from text to rankings.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from deoexplore import Workspace
from deoexplore.ranking.recipe import METHODS

RE_RANKS: dict[str, dict] = {
    "first run of rate": {},
    "first run of certainty": {"method": "certainty"},
    "back to rate, 20 iterations": {"iterations": 20},
    "other cut-offs": {"min_contexts": 5, "min_corpus": 50},
    "other NPIs": {"npis": ["any", "ever"]},
    "with phrases": {"phrases": True},
}


def python(*arguments: object) -> bytes:
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.PIPE).stdout


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def strict_ap(referee: Path, corpus: Path, folder: Path) -> dict[str, float]:
    rankings = [folder / f"{method}.csv" for method in METHODS]
    for path in rankings:
        path.write_bytes(
            python("-m", "deoexplore", "--workspace", folder, "rank", "it", "--method", path.stem, "--csv")
        )
    figures = re.findall(rb"strict AP ([\d.]+)", python(referee, corpus, *rankings))
    return dict(zip(METHODS, map(float, figures), strict=True))


def report_speed(plain: Path, corpus: Path, folder: Path) -> None:
    yardstick, workspace = seconds(partial(python, plain, corpus, folder / "plain")), Workspace(folder)
    print(f"  plain script: {yardstick:.1f} s")
    for name, options in RE_RANKS.items():
        taken = seconds(partial(lambda chosen: workspace.run("it", **chosen).ranking, options))
        print(f"  {name}: {taken:.2f} s, {yardstick / taken:.0f} times faster")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("referee", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--plain", type=Path)
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            python("-m", "deoexplore", "--workspace", folder, "corpus", "add", "it", corpus)
            figures = strict_ap(arguments.referee, corpus, folder)
            print(corpus.name, *(f"{method} {ap:.3f}" for method, ap in figures.items()), sep="  ", flush=True)
            if arguments.plain:
                report_speed(arguments.plain, corpus, folder)


if __name__ == "__main__":
    main()
