"""The supertagger's accuracy with both feature sets, and its speed beside CRFsuite's.

    python benchmarks/tagger.py TRAIN TEST... [--language en] [--crfsuite]

CRFsuite has the published features, full likelihood, L-BFGS and a Gaussian prior. Times are CPU seconds, from lists of
tokens to a model or to tags, so both taggers pay for their features. Tagging takes the best of three runs.
The type scores are for the entries proposed by default, and `all_` for every entry, however unsure.
"""

import argparse
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import regex

from deoexplore.language.definition import load_language
from deoexplore.lexicon.tagger.evaluation import evaluate
from deoexplore.lexicon.tagger.features import FEATURE_SETS
from deoexplore.lexicon.tagger.model import Tagger, gold_tags
from deoexplore.lexicon.tagger.reading import read_tagged
from deoexplore.lexicon.tagger.tokens import CHARACTER_SETS, LONGEST_AFFIX


class CrfSuite:
    def __init__(self, sentences, language, iterations):
        import pycrfsuite

        self.language, self.spelling = language, cache(self._spelling)
        trainer = pycrfsuite.Trainer("lbfgs", {"c2": 0.1, "max_iterations": iterations}, verbose=False)
        for sentence in sentences:
            trainer.append(self.features(sentence.words), sentence.tags)
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(f"{folder}/model")
            self.tagger = pycrfsuite.Tagger()
            self.tagger.open(f"{folder}/model")

    def _spelling(self, word):
        form = self.language.fold(word)
        affixes = [name for n in range(1, LONGEST_AFFIX + 1) for name in (f"p{n}={form[:n]}", f"s{n}={form[-n:]}")]
        sets = [name for name, pattern in CHARACTER_SETS.items() if regex.search(pattern, word)]
        return form, [f"w={form}", f"l={self.language.lemmatise([form])[0]}", *affixes, *sets]

    def features(self, words):
        spelled = [self.spelling(word) for word in words]
        forms = ["", *(form for form, _ in spelled), ""]
        return [
            [*own, f"-1={before}", f"+1={after}", f"-b={before}|{form}", f"+b={form}|{after}"]
            for before, (form, own), after in zip(forms, spelled, forms[2:], strict=False)
        ]

    def tag(self, sentences):
        return [tag for sentence in sentences for tag in self.tagger.tag(self.features(sentence.words))]


def timed(work, *arguments, repeats=1, **options):
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = work(*arguments, **options)
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def ours(features, train, tests, language):
    tagger, training = timed(Tagger.train, train, language, features)
    for name, test in tests.items():
        table, tagging = timed(tagger.tag, test, repeats=3, probability=False)
        crf, unigram = evaluate(tagger, test).loc[:, "accuracy":"f"].to_dict("records")
        unfiltered = evaluate(tagger, test, min_confidence=0).iloc[0]
        speed = {"train_s": training, "tokens_per_s": round(len(table) / tagging)}
        every = {f"all_{name}": unfiltered[name] for name in ("precision", "recall", "f")}
        yield {"test": name, "tagger": features, **crf, **every, **speed}
        yield {"test": name, "tagger": "unigram", **unigram}


def peer(train, tests, language, iterations):
    tagger, training = timed(CrfSuite, train, language, iterations)
    for name, test in tests.items():
        tags, tagging = timed(tagger.tag, test, repeats=3)
        speed = {"train_s": training, "tokens_per_s": round(len(tags) / tagging)}
        yield {"test": name, "tagger": "CRFsuite", "accuracy": np.mean(np.array(tags) == gold_tags(test)), **speed}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("tests", type=Path, nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument("--crfsuite", action="store_true", help="also run CRFsuite, which is slow with many tags")
    parser.add_argument("--iterations", type=int, default=50, help="CRFsuite's")
    options = parser.parse_args()
    train, language = read_tagged(options.train), load_language(options.language)
    tests = {path.name.partition(".")[0]: read_tagged(path) for path in options.tests}
    rows = [row for features in FEATURE_SETS for row in ours(features, train, tests, language)]
    if options.crfsuite:
        rows += peer(train, tests, language, options.iterations)
    table = pd.DataFrame(rows).drop_duplicates(["test", "tagger"]).sort_values(["test", "accuracy"])
    print(table.round(4).to_string(index=False, na_rep=""))


if __name__ == "__main__":
    main()
