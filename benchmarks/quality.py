"""Strict and wide AP of each method, and the ranks of some textbook DEOs.

python benchmarks/quality.py [--words WORDS.csv] [--papers] [--small] CORPUS.jsonl...

AP is worked out here, apart from the product's own evaluation. For strict AP the gold set is the published DEO lemmas
that a corpus holds at least 20 times. A lemma counts at its best rank; well-known DEOs and words judged "other" are
skipped, and every other word is wrong. Wide AP adds a list with the columns `word` and `label` (deo or other). It is
also given for the half of the DEOs that was set aside while `informed` was tuned. With `--papers`, the paper's methods
are scored too, as published and at their best settings.

`--small` ranks the first 5,000 to 200,000 words of each corpus instead, and prints the means. So little text holds few
DEOs 20 times, so it also counts the DEOs in the top 20, and takes wide AP over every DEO that occurs at all.
"""

import argparse
import csv
import json
import re
import tempfile
import zlib
from collections import Counter
from functools import cache
from itertools import islice, product
from pathlib import Path

import pandas as pd
import simplemma

from deoexplore import Workspace
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.language.definition import load_language

PAPER_METHODS = ("certainty", "distillation", "baseline")
CUT_OFFS = [(2, 10), (3, 20), (5, 50), (10, 150)]
SMALL_SIZES = 5000, 20_000, 50_000, 200_000
CONDITIONALS = {"if", "unless", "lest", "whether"}
RECIPES = {
    "informed": {"method": "informed"},
    "rate": {"method": "rate"},
    "rate, min_corpus=20": {"method": "rate", "min_corpus": 20},
}
TEXTBOOK = """doubt deny refuse fail lack prevent avoid forbid prohibit regret forget rule reluctant unlikely impossible
difficult unable sorry surprise hardly scarcely barely rarely seldom never only too before against until except"""
"""Model-chosen. The conditionals and the well-known DEOs are not here, since they are shown outside the ranking."""


def read_labels(path):
    """The words labelled deo, and those labelled other."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [{row["word"] for row in rows if row["label"] == label} for label in ("deo", "other")]


DEOS, OTHERS = read_labels(ANNOTATIONS / "judgements/en.csv")


@cache
def lemma(word):
    return word if word in DEOS else simplemma.lemmatize(word, "en").lower()


@cache
def lemma_counts(corpus):
    forms, counts = Counter(), Counter()
    with Path(corpus).open(encoding="utf-8") as lines:
        for line in lines:
            forms.update(re.findall(r"[a-z]+(?:-[a-z]+)*", json.loads(line)["text"].lower()))
    for form, count in forms.items():
        counts[lemma(form)] += count
    return counts


class Referee:
    """Call it with words in rank order. By default it gives strict AP."""

    def __init__(self, corpus, deos=DEOS, skipped=None, least=20):
        self.gold = {word for word in deos if lemma_counts(corpus)[word] >= least}
        self.skipped = skipped or {*load_language("en").well_known, *set(map(lemma, OTHERS)) - DEOS}

    def __call__(self, words):
        seen, precisions = set(), []
        for word in map(lemma, words):
            if word not in seen and word not in self.skipped:
                seen.add(word)
                if word in self.gold:
                    precisions.append((len(precisions) + 1) / len(seen))
        return sum(precisions) / len(self.gold) if self.gold else float("nan")

    def in_top(self, words, top=20):
        """How many of the best words are right. Those that are skipped take no place."""
        judged = [word for word in dict.fromkeys(map(lemma, words)) if word not in self.skipped]
        return len(self.gold.intersection(judged[:top]))


def referees(corpus, wide_list, least=20):
    strict = Referee(corpus, least=least)
    if not wide_list:
        return {"strict": strict}
    more_deos, more_others = read_labels(wide_list)
    deos = (DEOS | more_deos) - strict.skipped - CONDITIONALS
    listed = strict.skipped | CONDITIONALS | more_deos | more_others | deos
    set_aside = {word for word in deos if zlib.crc32(word.encode()) % 2}
    return {
        "strict": strict,
        "wide": Referee(corpus, deos, listed - deos, least),
        "wide, half set aside": Referee(corpus, set_aside, listed - set_aside, least),
    }


def tuned_rankings(workspace):
    """The paper's methods with lemmas and each of four cut-offs, given rate's NPIs and its words to leave out."""
    rate = workspace.run("it", method="rate", min_contexts=1, min_corpus=1)
    grouped = set(rate.groups["word"])
    for method, (inside, overall) in product(PAPER_METHODS, CUT_OFFS):
        run = workspace.run("it", method=method, npis=rate.npis, unit="lemma", min_contexts=inside, min_corpus=overall)
        yield [word for word in run.ranking["word"] if word not in grouped]


def report(workspace, path, wide_list, with_papers):
    workspace.corpora.add("it", path)
    measures = referees(path, wide_list)
    recipes = RECIPES | {method: {"method": method} for method in PAPER_METHODS if with_papers}
    print(Path(path).stem)
    for title, options in recipes.items():
        words = workspace.run("it", **options).ranking["word"].tolist()
        print(f"  {title:24}", *(f"{name} {referee(words):.3f}" for name, referee in measures.items()), sep="  ")
    if with_papers:
        rivals = list(tuned_rankings(workspace))
        best = (f"{name} {max(map(referee, rivals)):.3f}" for name, referee in measures.items())
        print(f"  {'the paper’s best':24}", *best, sep="  ")
    ranks = workspace.run("it", method="informed").ranking.set_index("word")["rank"]
    missed = [f"{word} {ranks[word]}" for word in TEXTBOOK.split() if ranks.get(word, 0) > 200]
    print("  textbook DEOs outside informed's top 200:", ", ".join(missed) or "none", flush=True)
    workspace.corpora.remove("it")


def report_small(workspace, paths, wide_list, folder):
    rows = []
    for path, size in product(paths, SMALL_SIZES):
        with Path(path).open(encoding="utf-8") as lines:
            text = "\n\n".join(json.loads(line)["text"] for line in lines)
        words = list(islice(re.finditer(r"\S+", text), size))
        if len(words) < size:
            continue
        part = folder / f"{Path(path).stem}-{size}.jsonl"
        part.write_text(json.dumps({"text": text[: words[-1].end()]}) + "\n", "utf-8")
        workspace.corpora.add(part.stem, part)
        common, every = (referees(part, wide_list, least)["wide"] for least in (20, 1))
        for method in ("rate", "informed"):
            ranked = workspace.run(part.stem, method=method).ranking["word"].tolist()
            rows.append((size, method, every.in_top(ranked), every(ranked), common(ranked)))
    table = pd.DataFrame(rows, columns=["words", "method", "DEOs in the top 20", "AP, every DEO", "wide AP"])
    groups = table.groupby(["words", "method"])
    print(groups.mean().assign(corpora=groups.size()).round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--words")
    parser.add_argument("--papers", action="store_true")
    parser.add_argument("--small", action="store_true")
    arguments = parser.parse_args()
    if arguments.small and not arguments.words:
        parser.error("--small needs --words")
    with tempfile.TemporaryDirectory() as folder:
        if arguments.small:
            report_small(Workspace(Path(folder, "workspace")), arguments.corpora, arguments.words, Path(folder))
        else:
            for corpus in arguments.corpora:
                report(Workspace(folder), corpus, arguments.words, arguments.papers)
