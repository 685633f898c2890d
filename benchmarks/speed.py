"""Indexing and ranking, beside Polars and the plain script. It needs the `benchmarks` extra.

python benchmarks/speed.py CORPUS.jsonl

Each time is wall time, and the median of three rounds. Every round runs both baselines and the product in turn.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from processes import deoexplore, python

from deoexplore import Workspace

POLARS = r"""
import sys, polars
words = polars.col("text").str.to_lowercase().str.extract_all(r"\w+(?:-\w+)*|[^\w\s]").explode()
polars.scan_ndjson(sys.argv[1]).select(words).group_by("text").len().collect(engine="streaming")
"""
ROUNDS = 3
CHANGES = [
    {"iterations": 30},
    {"min_contexts": 5},
    {"npis": ["any", "ever"]},
    {"phrases": True},
    {"method": "certainty"},
    {"method": "certainty", "iterations": 13},
    {"method": "distillation"},
]


def rerank_times(workspace, name):
    """The seconds that each of the changes takes, in a session that has already ranked by `rate`."""
    times = []
    for options in [{"iterations": 7}, *CHANGES]:  # The first is no stored result, so it loads what a session holds.
        start = time.perf_counter()
        workspace.study.labelled(workspace.run(name, **{"method": "rate"} | options))
        times.append(time.perf_counter() - start)
    return times[1:]


def main(corpus, folder):
    rounds = [
        (
            python(Path(__file__).with_name("plain.py"), corpus).seconds,
            python("-c", POLARS, corpus).seconds,
            deoexplore(folder, "corpus", "add", f"c{n}", corpus).seconds,
            deoexplore(folder, "rank", f"c{n}", "--method", "rate", "--csv").seconds,
        )
        for n in range(ROUNDS)
    ]
    plain, polars, add, rank = map(median, zip(*rounds, strict=True))
    print(f"plain script                {plain:6.2f} s")
    print(f"Polars, tokenise and count  {polars:6.2f} s")
    print(f"corpus add                  {add:6.2f} s  {add / polars:.2f}× Polars' time")
    print(f"corpus add and first rank   {add + rank:6.2f} s  {plain / (add + rank):.1f}× as fast as the plain script")

    sessions = [rerank_times(Workspace(folder), f"c{n}") for n in range(ROUNDS)]
    for options, times in zip(CHANGES, zip(*sessions, strict=True), strict=True):
        print(f"re-rank {options!s:55} {median(times):6.3f} s  {plain / median(times):.0f}× as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], scratch)
