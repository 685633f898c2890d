"""How often the environment and licenser of an NPI token are guessed right, and how long guessing takes.

python benchmarks/licensing.py LINES.jsonl CORPUS.jsonl... [--workspace FOLDER] [--method METHOD]

Each line has an `id`, a `corpus` (the stem of one of the files), a `text`, the `start` and `end` of its token in that
text, and the right `environment` and `licenser`. The lines are added to their corpora as documents, and all is ranked.
A seeded third of the lines is scored apart: those must not be read by whoever changes the rules.

A guess is right if it has the environment and, outside questions, the licenser. Free-choice and not-npi count as one.
"""

import argparse
import json
import random
import re
import shutil
import tempfile
import time
from pathlib import Path

import pandas as pd

from deoexplore import Workspace
from deoexplore.licensing.environments import QUESTION, UNLICENSED

SEED = 14


def letters(text):
    return re.sub(r"[\W_]", "", text.lower())


def read_lines(path):
    lines = pd.read_json(path, lines=True, dtype=False)
    numbers = list(range(len(lines)))
    random.Random(SEED).shuffle(numbers)
    is_held_back = lines.index.isin(numbers[: len(lines) // 3])
    return lines.assign(part=["held back" if held else "tuned" for held in is_held_back])


def add_with_lines(workspace, path, lines, scratch):
    """Add a corpus together with its lines, and return its name."""
    name, extra = f"{path.stem}-with-lines", Path(scratch) / f"{path.stem}-lines.jsonl"
    if name not in workspace.corpora:
        extra.write_text("".join(json.dumps({"id": line.id, "text": line.text}) + "\n" for line in lines.itertuples()))
        workspace.corpora.add(name, [path, extra], language="en")
    return name


def guess_for(line, tokens):
    """The row of the token that a line marks, or None if it was missed."""
    corpus = tokens.corpus
    words_before = corpus.language.tokenise(line.text[: line.start])
    position = corpus.document_starts[corpus.document_names.get_loc(line.id)] + len(words_before)
    rows = tokens.rows[tokens.rows["start"] == position]
    return rows.iloc[0] if len(rows) else None


def is_right(line, guess):
    if guess is None:
        return False
    if line.environment in UNLICENSED:
        return guess["environment"] in UNLICENSED
    if guess["environment"] != line.environment:
        return False
    wanted, given = letters(line.licenser), [letters(word) for word in guess["licenser"].split()]
    return line.environment == QUESTION or wanted in given or (given == ["nt"] and wanted.endswith("nt"))


def cpu_seconds(work):
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def compare_speed(folder, name):
    """Time rate's first ranking in a workspace that has just been opened, and then the guesses for its tokens."""
    for stored in Path(folder).glob(f"corpora/{name}-*/*/results"):  # A ranking that was kept would only be read.
        shutil.rmtree(stored)
    workspace = Workspace(folder)
    run, ranking = cpu_seconds(lambda: workspace.run(name, method="rate"))
    tokens, guessing = cpu_seconds(lambda: workspace.licensing.guesses(run))
    print(
        f"{name}: {run.corpus.words:,} words, {len(tokens):,} tokens. CPU seconds: rate {ranking:.2f}, "
        f"guesses {guessing:.2f}, ratio {guessing / ranking:.2f}"
    )


def main(options, scratch):
    folder, every_line, scored = options.workspace or scratch, read_lines(options.lines), []
    for path in options.corpora:
        workspace, lines = Workspace(folder), every_line[every_line["corpus"] == path.stem]
        name = add_with_lines(workspace, path, lines, scratch)
        run = workspace.run(name, method=options.method)
        print(run.description)
        tokens = workspace.licensing.guesses(run)
        scored.append(lines.assign(right=[is_right(line, guess_for(line, tokens)) for line in lines.itertuples()]))
        compare_speed(folder, name)

    results = pd.concat(scored)
    parts = pd.concat([results, results.assign(part="all")])
    print(parts.groupby("part")["right"].agg(["sum", "size", "mean"]).round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--workspace", help="Keep the indexes here, to use them again.")
    parser.add_argument("--method")
    with tempfile.TemporaryDirectory() as temporary:
        main(parser.parse_args(), temporary)
