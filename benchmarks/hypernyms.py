"""Hypernym classifiers beside Hearst's patterns, their AP on published pair lists, and the time of each step.

    python benchmarks/hypernyms.py CORPUS [PAIRS...]

CORPUS is a parsed corpus of the workspace. PAIRS are tables with the columns word1, word2, label and fold, as in the
Hypernymy Suite; their `test` rows are scored. The classifier for them is trained without any pair whose hyponym is a
word1 of those lists. A pair that the corpus says nothing of scores zero. Times are CPU seconds.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold

from deoexplore import Workspace
from deoexplore.lexicon.hypernyms import examples
from deoexplore.lexicon.hypernyms.evidence import gather
from deoexplore.lexicon.hypernyms.learning import FOLDS, Learner, summarise
from deoexplore.lexicon.hypernyms.nouns import locate, pack, unpack
from deoexplore.tables import read_table


class UnseenHypernyms(Learner):
    """All the pairs of a hypernym share a fold, so that it cannot be learned that *person* is often one."""

    def folds(self):
        hypernyms = unpack(self.evidence.pairs[self.rows])[1]
        return [test for _, test in GroupKFold(FOLDS, shuffle=True, random_state=0).split(self.rows, groups=hypernyms)]


def timed(step, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    print(f"{step}: {time.process_time() - start:.1f} s")
    return result


def detection(evidence, labels, lists, mix):
    held_out = evidence.nouns.numbers([word for table in lists.values() for word in table["word1"]])
    labels = np.where(np.isin(unpack(evidence.pairs)[0], held_out), examples.UNKNOWN, labels)
    rows = examples.sample(labels)
    learner = Learner(evidence, rows, labels[rows] == examples.YES)
    logistic, bayes = learner.fit("logistic"), learner.fit("bayes")
    for name, whole in lists.items():
        table = whole[whole["fold"] == "test"]
        x, y = (evidence.nouns.numbers(table[column].tolist()) for column in ("word1", "word2"))
        in_corpus = (x >= 0) & (y >= 0)
        pairs, truth = pack(x * in_corpus, y * in_corpus), table["label"] == "True"
        at = locate(pairs, evidence.pairs)
        scores = {
            "coordinates": learner.score(logistic, mix, pairs),
            "logistic": learner.score(logistic, 0, pairs),
            "bayes": learner.score(bayes, 0, pairs),
            **{method: np.where(at >= 0, matches[at], 0) for method, matches in evidence.hearst.items()},
        }
        shares = {"linked": (at >= 0).mean(), "scored": (scores["coordinates"] > 0).mean(), "chance": truth.mean()}
        precisions = {method: average_precision_score(truth, score) for method, score in scores.items()}
        yield {"list": name, "pairs": len(table), **shares, **precisions}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("pairs", nargs="*", type=Path)
    parser.add_argument("--share", type=float, default=1, help="use only about this share of the documents")
    parser.add_argument("--unseen", action="store_true", help="keep all the pairs of a hypernym in one fold")
    options, workspace = parser.parse_args(), Workspace()
    corpus = workspace.corpora[options.corpus]
    if options.share < 1:
        corpus.selected = np.arange(corpus.info.documents) % round(1 / options.share) == 0
    timed("vocabulary", lambda: corpus.lemmas)
    evidence = timed("paths", gather, corpus)
    labels = timed("labels", examples.from_wordnet, evidence, workspace.resources.wordnet())
    rows = examples.sample(labels)
    learner = (UnseenHypernyms if options.unseen else Learner)(evidence, rows, labels[rows] == examples.YES)
    timed("coordinate terms", lambda: learner.coordinate)
    folds = timed("ten folds", learner.cross_validate)
    mix = folds.loc[folds["method"] == "coordinates", "mix"].median()
    timed("prediction", lambda: learner.score(learner.fit("logistic"), mix, evidence.pairs))
    print(f"{corpus.words:,} words, {evidence.counts.shape[1]:,} patterns, {len(evidence.pairs):,} linked pairs")
    print(f"{learner.truth.sum():,} of {len(rows):,} sampled pairs are hypernyms; λ = {mix:.2f}")
    scores = summarise(folds).set_index("method")
    print(scores.assign(ratio=scores["f"] / scores["f"]["hearst"]).round(3).to_string())
    if lists := {path.name: read_table(path, ["word1", "word2", "label", "fold"]) for path in options.pairs}:
        print(pd.DataFrame(detection(evidence, labels, lists, mix)).round(3).to_string(index=False))


if __name__ == "__main__":
    main()
