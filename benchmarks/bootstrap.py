"""Whether 11 rounds from *any* are safe and quick: bootstrap.py REFEREE.py CORPUS.jsonl... [--plain PLAIN.py]

The referee is as in quality.py, and is given the real output of `deoexplore rank --csv`. Times are of whole commands.
"""

import argparse
import re
import tempfile
from functools import partial
from pathlib import Path

from quality import python, seconds

from deoexplore.ranking.recipe import METHODS


def measure(referee, corpus, plain, folder):
    command = partial(python, "-m", "deoexplore", "--workspace", folder)
    command("corpus", "add", "it", corpus)
    (folder / "seed.txt").write_text("any\n")
    ways = {"any": ["--npis", folder / "seed.txt"], "11 rounds": ["--bootstrap", 11], "full list": []}
    yardstick = seconds(partial(python, plain, corpus, folder / "plain")) if plain else None
    print(corpus.name, f"(plain script: {yardstick:.1f} s)" if yardstick else "")

    def rank(method, way):
        (folder / f"{way}.csv").write_bytes(command("rank", "it", "--method", method, *ways[way], "--csv"))

    for method in METHODS:
        taken = {way: seconds(partial(rank, method, way)) for way in ways}["11 rounds"]
        verdict = python(referee, corpus, *(folder / f"{way}.csv" for way in ways))
        start, end, full = map(float, re.findall(rb"strict AP ([\d.]+)", verdict))
        speed = f", {taken / yardstick:.2f} of the plain script" if yardstick else ""
        print(
            f"  {method:12}  any {start:.3f}  11 rounds {end:.3f}  full list {full:.3f} ({end / full:.0%})"
            f"  {taken:.1f} s{speed}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("referee", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--plain", type=Path)
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        with tempfile.TemporaryDirectory() as name:
            measure(arguments.referee, corpus, arguments.plain, Path(name))


if __name__ == "__main__":
    main()
