"""A random sample of the entailment tests that the label card shows, to be read; their coverage; and their time.

    python benchmarks/entailment.py CORPUS... [--top 150] [--size 50] [--seed 0] [--skip WORDS]

The sample is drawn from each candidate's best pair. Coverage and CPU seconds are those of the top 150 candidates.
"""

import argparse
import time
from pathlib import Path

import pandas as pd

from deoexplore import Workspace
from deoexplore.study.precision import TOP
from deoexplore.tables import read_words


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--top", type=int, default=TOP, help="sample from this many candidates")
    parser.add_argument("--size", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip", type=Path, help="words to leave out of the sample, having been read before")
    options, workspace, rows = parser.parse_args(), Workspace(), []
    skipped = read_words(options.skip) if options.skip else []
    for name in options.corpora:
        ranked = workspace.run(name).ranking["word"].tolist()
        for word in ranked[:TOP] + [word for word in ranked[TOP : options.top] if word not in skipped]:
            start = time.process_time()
            best = [pair._asdict() for pair in workspace.entailment.pairs(name, word)[:1]]
            rows.append({"corpus": name, "word": word, "seconds": time.process_time() - start, **dict(*best)})
    table = pd.DataFrame(rows)
    summary = {"words": ("word", "size"), "with_pair": ("general", "count"), "median_seconds": ("seconds", "median")}
    print(
        table.groupby("corpus")
        .head(TOP)
        .groupby("corpus")
        .agg(**summary, slowest=("seconds", "max"))
        .round(2)
        .to_string()
    )
    fresh = table[~table["word"].isin(skipped)].dropna()
    for number, row in enumerate(
        fresh.sample(min(options.size, len(fresh)), random_state=options.seed).itertuples(), 1
    ):
        print(f"{number}\t{row.corpus}\t{row.word}\t{row.general}\t{row.specific}\t{row.source}")


if __name__ == "__main__":
    main()
