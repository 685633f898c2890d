"""Ten-fold cross-validation on character n-grams, against TiMBL on the same folds.

    python benchmarks/lexical_types.py LEXICON [--corpus NAME]

TiMBL gets less to do: only the commonest n-grams, and one classifier for a word class rather than one for each type.
Both sides are timed as whole processes, in CPU seconds, but writing TiMBL's input is not counted.
With a corpus of the workspace, it instead scores the combined model on the folds that its settings were not chosen on.
"""

import argparse
import json
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from deoexplore import Workspace
from deoexplore.lexicon.features.descriptions import ngrams
from deoexplore.lexicon.learners import NEIGHBOURS
from deoexplore.lexicon.types.entries import read_lexicon
from deoexplore.lexicon.types.learner import FOLDS, assign_folds
from deoexplore.lexicon.types.word_class import WordClass

TUNING_FOLDS = 3


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ours(path, folder):
    command = [sys.executable, "-m", "deoexplore", "--workspace", folder, "lexicon", "evaluate", path]
    printed = subprocess.run([*command, "--features", "ngrams", "--json"], capture_output=True, check=True).stdout
    return json.loads(printed)[0]["f"]


def timbl(path, folder, features):
    lexicon, right, predicted = read_lexicon(path), 0, 0
    folds = assign_folds(lexicon)
    train, test, output = (folder / name for name in ("train", "test", "output"))
    for name, entries in lexicon.groupby("word_class"):
        types = entries.groupby("key")["type"].agg(sorted).to_dict()
        grams = {key: set(ngrams((key, name))) for key in types}
        counts = Counter(gram for key in types for gram in sorted(grams[key]))
        numbers = {gram: n for n, (gram, _) in enumerate(counts.most_common(features), 1)}
        rows = {key: "".join(f"{n}," for n in sorted(numbers[g] for g in grams[key] if g in numbers)) for key in types}
        for fold in range(FOLDS):
            held = [key for key in types if folds[key] == fold]
            train.write_text("".join(f"{rows[k]}{t}\n" for k in types if folds[k] != fold for t in types[k]))
            test.write_text("".join(f"{rows[key]}{types[key][0]}\n" for key in held))
            options = ["-F", "Binary", "-N", str(features), "-k", str(NEIGHBOURS), "+v", "s"]
            subprocess.run(["timbl", "-f", train, "-t", test, "-o", output, *options], capture_output=True, check=True)
            answers = [line.rpartition(",")[2].strip() for line in output.read_text().splitlines()]
            right += sum(answer in types[key] for key, answer in zip(held, answers, strict=True))
            predicted += len(held)
    return 2 * right / (predicted + len(lexicon))


def untuned_f(path, corpus):
    workspace, lexicon, right, entries = Workspace(), read_lexicon(path), 0, 0
    folds = assign_folds(lexicon)
    for _, own in lexicon.groupby("word_class"):
        words = WordClass(own, {key: folds[key] for key in own["key"]}, workspace.corpora[corpus], workspace.resources)
        chosen, gold = (types[words.folds >= TUNING_FOLDS] for types in (words.classify("combined")[0], words.types))
        right, entries = right + (chosen & gold).sum(), entries + chosen.sum() + gold.sum()
    return 2 * right / entries


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("--ngrams", type=int, default=500, help="how many n-grams TiMBL gets")
    parser.add_argument("--corpus")
    arguments = parser.parse_args()
    if arguments.corpus:
        f = untuned_f(arguments.lexicon, arguments.corpus)
        print(f"Combined, on the last {FOLDS - TUNING_FOLDS} folds: F {f:.3f}")
        return
    with TemporaryDirectory() as folder:
        start = children_cpu()
        f = ours(arguments.lexicon, folder)
        own = children_cpu() - start
        print(f"DEO Explore: F {f:.3f}, {own:.1f} CPU s", flush=True)
        f = timbl(arguments.lexicon, Path(folder), arguments.ngrams)
        peer = children_cpu() - start - own
        print(f"TiMBL: F {f:.3f}, {peer:.1f} CPU s, {peer / own:.1f} times as long")


if __name__ == "__main__":
    main()
