"""From `corpus add` to a ranking by `rate`, on two Dask workers on this machine and without them.

python benchmarks/cluster.py CORPUS.jsonl

Each time is wall time, and the median of three rounds that take the two ways in turn. The cluster is already running.
"""

import sys
import tempfile
from statistics import median

from distributed import LocalCluster
from processes import deoexplore

ROUNDS = 3


def add_and_rank(corpus, *options):
    with tempfile.TemporaryDirectory() as folder:
        add = deoexplore(folder, "corpus", "add", "it", corpus, *options)
        return add, deoexplore(folder, "rank", "it", "--method", "rate", "--csv")


def main(corpus):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        ways = {"threads": [], "two Dask workers": ["--scheduler", cluster.scheduler_address]}
        rounds = [{way: add_and_rank(corpus, *options) for way, options in ways.items()} for _ in range(ROUNDS)]
    if len({rank.output for results in rounds for _, rank in results.values()}) > 1:
        sys.exit("The rankings differ.")
    print("| Indexed by | `corpus add` | with the first `rank` |\n|---|--:|--:|")
    for way in ways:
        adds, ranks = zip(*(results[way] for results in rounds), strict=True)
        totals = [add.seconds + rank.seconds for add, rank in zip(adds, ranks, strict=True)]
        print(f"| {way} | {median(add.seconds for add in adds):.2f} s | {median(totals):.2f} s |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
