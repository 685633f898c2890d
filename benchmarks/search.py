"""Search beside Python's `re` over the same text in memory, for rare and common patterns.

python benchmarks/search.py CORPUS.jsonl

Each time is the best of three. The counts differ a little, because `re` knows neither tokens nor sentences.
"""

import json
import re
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import pandas as pd

from deoexplore import Workspace

QUERIES = {
    "whit": r"\bwhit\b",
    "refus*": r"\brefus\w*",
    "the": r"\bthe\b",
    "of the": r"\bof\s+the\b",
    "the * of": r"\bthe\s+\w+\s+of\b",
    "*ly *ed": r"\b\w*ly\s+\w*ed\b",
    '[lc="not"] []{0,5} [lc="any"]': r"\bnot(?:\W+\w+){0,5}?\W+any\b",
    '[lc="the"] []{0,3} [lc="of"]': r"\bthe(?:\W+\w+){0,3}?\W+of\b",
}


def best_time(work):
    return min(timeit.repeat(work, number=1, repeat=3))


def spans(expression, text):
    return [match.span() for match in re.finditer(expression, text, re.IGNORECASE)]


def main(path, folder):
    workspace = Workspace(folder)
    workspace.corpora.add("corpus", path)
    with Path(path).open(encoding="utf-8") as file:
        text = "\n\n".join(json.loads(line)["text"] for line in file)
    rows = []
    for query, expression in QUERIES.items():
        ours = partial(workspace.search, "corpus", query)
        theirs = partial(spans, expression, text)
        rows.append((query, len(ours()), len(theirs()), best_time(ours), best_time(theirs)))
    table = pd.DataFrame(rows, columns=["query", "matches", "re's matches", "seconds", "re's seconds"])
    table["times as fast"] = table["re's seconds"] / table["seconds"]
    print(table.round(3).to_string(index=False))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], scratch)
