"""Strict AP of each method against the published lists, and of the paper's methods at their best settings.

python benchmarks/quality.py CORPUS.jsonl...

Strict AP is worked out here, apart from the product's own evaluation. The gold set is the published DEO lemmas that a
corpus holds at least 20 times. A lemma counts at its best rank; well-known DEOs and words judged "other" are skipped,
and every other word is wrong.
"""

import csv
import json
import re
import sys
import tempfile
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import simplemma

from deoexplore import Workspace
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.language.definition import load_language

PUBLISHED = list(csv.DictReader((ANNOTATIONS / "judgements/en.csv").read_text(encoding="utf-8").splitlines()))
DEOS, OTHERS = ({row["word"] for row in PUBLISHED if row["label"] == label} for label in ("deo", "other"))
PAPER_METHODS = ("certainty", "distillation", "baseline")
CUT_OFFS = [(2, 10), (3, 20), (5, 50), (10, 150)]


@cache
def lemma(word):
    return word if word in DEOS else simplemma.lemmatize(word, "en").lower()


class Referee:
    """Call it with words in rank order."""

    def __init__(self, corpus):
        counts = Counter()
        with Path(corpus).open(encoding="utf-8") as lines:
            for line in lines:
                counts.update(map(lemma, re.findall(r"[a-z]+(?:-[a-z]+)*", json.loads(line)["text"].lower())))
        self.gold = {word for word in DEOS if counts[word] >= 20}
        self.skipped = {*load_language("en").well_known, *set(map(lemma, OTHERS)) - DEOS}

    def __call__(self, words):
        seen, precisions = set(), []
        for word in map(lemma, words):
            if word not in seen and word not in self.skipped:
                seen.add(word)
                if word in self.gold:
                    precisions.append((len(precisions) + 1) / len(seen))
        return sum(precisions) / len(self.gold)


def tuned(workspace, strict_ap):
    """The best of the paper's methods with lemmas, no superlatives, and any of four cut-offs."""
    runs = (
        workspace.run("it", method=method, unit="lemma", min_contexts=inside, min_corpus=overall)
        for method, (inside, overall) in product(PAPER_METHODS, CUT_OFFS)
    )
    superlative = re.compile(".*est|worst|most").fullmatch
    return max(strict_ap(word for word in run.ranking["word"] if not superlative(word)) for run in runs)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            ws, referee = Workspace(folder), Referee(path)
            ws.corpora.add("it", path)
            figures = {name: referee(ws.run("it", method=name).ranking["word"]) for name in ("rate", *PAPER_METHODS)}
            figures["tuned"] = tuned(ws, referee)
            print(Path(path).stem, *(f"{name} {ap:.3f}" for name, ap in figures.items()), sep="  ", flush=True)
