"""Entailment tests for the top candidates: how many have one, from where, how quickly, and a random sample to read.

    python benchmarks/entailment.py CORPUS... [--top 150] [--size 50] [--seed 0] [--sample FILE]

The sample is drawn from each candidate's best test, which is the one that the label card shows.
entailment_review.tsv is one such sample, from a corpus that the rules were not tuned on, with a model's verdicts.
"""

import argparse
import time
from pathlib import Path

import pandas as pd

from deoexplore import Workspace


def best_tests(workspace: Workspace, name: str, top: int) -> pd.DataFrame:
    rows = []
    for word in workspace.run(name).ranking["word"].head(top):
        start = time.process_time()
        pair = workspace.entailment.pairs(name, word)[0]
        rows.append({"corpus": name, "word": word, "seconds": time.process_time() - start, **pair._asdict()})
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--top", type=int, default=150)
    parser.add_argument("--size", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=Path, help="Write the sample here, and do not print it.")
    options, workspace = parser.parse_args(), Workspace()
    tests = pd.concat([best_tests(workspace, name, options.top) for name in options.corpora], ignore_index=True)
    tests["own_sentence"] = tests["document"] != ""
    tests["corpus_noun"] = (tests["source"] != "template") & ~tests["own_sentence"]
    summary = tests.groupby("corpus").agg(
        with_a_test=("general", "count"),
        own_sentence=("own_sentence", "sum"),
        corpus_noun=("corpus_noun", "sum"),
        median_seconds=("seconds", "median"),
        slowest=("seconds", "max"),
    )
    print(summary.round(2).to_string())
    drawn = tests.sample(min(options.size, len(tests)), random_state=options.seed).itertuples()
    lines = [f"{n}\t{row.corpus}\t{row.word}\t{row.general}\t{row.specific}\n" for n, row in enumerate(drawn, 1)]
    if options.sample:
        options.sample.write_text("".join(lines), encoding="utf-8")
    else:
        print("".join(lines))


if __name__ == "__main__":
    main()
