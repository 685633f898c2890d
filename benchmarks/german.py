"""Informed, rate and certainty on German, scored on a lexicon of polarity-shifting verbs: a rough proxy for DEOs.

python benchmarks/german.py CORPUS.jsonl SHIFTERS.csv

The lexicon has the columns `lemma` and `shifter` (yes or no). Only its verbs that the corpus holds 20 times count, each
at the best rank of its forms. Those that a method leaves unranked follow in random order, so all rank the same verbs.
Half of them were set aside while `informed` was tuned. It needs the `multilingual` extra.
"""

import sys
import tempfile
import zlib

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from deoexplore import Workspace
from deoexplore.language.definition import load_language

MIN_OCCURRENCES = 20
GERMAN = load_language("de")
NPIS = [*GERMAN.npis, *GERMAN.rate.npis]
TUNED = {"method": "certainty", "unit": "lemma", "min_contexts": 2, "min_corpus": 20}
RECIPES = {
    "informed": {"method": "informed"},
    "informed, with no NPIs": {"method": "informed", "npis": []},
    "rate": {"method": "rate"},
    "certainty, as published": {"method": "certainty"},
    "certainty, lemmas and low cut-offs": TUNED,
    "the same, with rate's NPIs": TUNED | {"npis": NPIS},
}


def score(run, verbs):
    ranked = [word for word in dict.fromkeys(run.corpus.language.lemmatise(run.ranking["word"])) if word in verbs]
    rest, shuffle = verbs.drop(ranked).to_numpy(), np.random.default_rng(0).permutation
    orders = (np.append(verbs[ranked], shuffle(rest)) for _ in range(100))
    return {
        "verbs ranked": len(ranked),
        "shifters in top 30": int(verbs[ranked[:30]].sum()),
        "AP": np.mean([average_precision_score(order, -np.arange(len(order))) for order in orders]),
    }


def verbs_in(corpus, lexicon):
    verbs, lemmas = pd.read_csv(lexicon).groupby("lemma")["shifter"].agg(lambda rows: "yes" in set(rows)), corpus.lemmas
    return verbs[verbs.index.isin(lemmas.words[lemmas.counts >= MIN_OCCURRENCES])]


def main(text, lexicon, folder):
    workspace = Workspace(folder)
    corpus = workspace.corpora.add("german", text, language="de")
    verbs = verbs_in(corpus, lexicon)
    set_aside = verbs[[zlib.crc32(verb.encode()) % 2 == 1 for verb in verbs.index]]
    runs = {name: workspace.run("german", **options) for name, options in RECIPES.items()}
    for title, some in {"All": verbs, "Set aside": set_aside}.items():
        print(f"{title}: {len(some)} verbs, of which {some.sum()} are shifters: {some.mean():.3f}")
        rows = {name: score(run, some) for name, run in runs.items()}
        print(pd.DataFrame.from_dict(rows, orient="index").round(3).to_string())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(*sys.argv[1:3], scratch)
