"""Indexing and ranking, beside Polars and the plain script. It needs the `benchmarks` extra.

python benchmarks/speed.py CORPUS.jsonl
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from processes import deoexplore, python

from deoexplore import Workspace
from deoexplore.ranking.recipe import METHODS

POLARS = r"""
import sys, polars
words = polars.col("text").str.to_lowercase().str.extract_all(r"\w+(?:-\w+)*|[^\w\s]").explode()
polars.scan_ndjson(sys.argv[1]).select(words).group_by("text").len().collect(engine="streaming")
"""
REPEATS = 5


def rerank(workspace, **options):
    start = time.perf_counter()
    workspace.study.labelled(workspace.run("c0", **options))
    return time.perf_counter() - start


def main(corpus, folder):
    plain = python(Path(__file__).with_name("plain.py"), corpus).seconds
    rounds = [
        (
            python("-c", POLARS, corpus).seconds,
            deoexplore(folder, "corpus", "add", f"c{n}", corpus).seconds,
            deoexplore(folder, "rank", f"c{n}", "--csv").seconds,
        )
        for n in range(REPEATS)
    ]
    polars, add, rank = map(median, zip(*rounds, strict=True))
    print(f"plain script                {plain:6.2f} s")
    print(f"Polars, tokenise and count  {polars:6.2f} s")
    print(f"corpus add                  {add:6.2f} s  {add / polars:.2f}× Polars' time")
    print(f"corpus add and first rank   {add + rank:6.2f} s  {plain / (add + rank):.1f}× as fast as the plain script")
    print(f"concordance of 'the', CSV   {deoexplore(folder, 'concordance', 'c0', 'the', '--csv').seconds:6.2f} s")
    print(f"--help                      {deoexplore(folder, '--help').seconds:6.2f} s")

    workspace = Workspace(folder)
    default, *others = METHODS
    rerank(workspace)
    changes = [{"method": method} for method in others]
    changes += [{"method": "certainty", "iterations": 13}, {"method": default, "iterations": 30}]
    changes += [{"min_contexts": 5}, {"npis": ["any", "ever"]}, {"phrases": True}]
    for options in changes:
        seconds = rerank(workspace, **options)
        print(f"re-rank {options!s:45} {seconds:6.3f} s  {plain / seconds:.0f}× as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], scratch)
