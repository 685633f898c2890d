"""Polarity against MED, and scope against *SEM 2012.

    python benchmarks/polarity.py MED.tsv.xz sem2012-dev.txt.xz [--half test|tuning]

MED: the halves share no sentence. A pair is right if every word that differs between its sentences has
the direction of the pair's tag.
*SEM: F1 of the words to the right of each given cue. Affixes, such as *un-*, are not cues here.
"""

import argparse
import csv
import lzma
import re
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from deoexplore import Workspace
from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.parsing import analyse
from deoexplore.corpus.sentences import sentences_of
from deoexplore.semantics.polarity.marking import MODEL, Marker
from deoexplore.semantics.polarity.scopes import DOWN, NONE, UP, Marked, is_word

DIRECTIONS = {"upward_monotone": UP, "downward_monotone": DOWN, "non_monotone": NONE}
Cue = tuple[int, list[int], set[int]]
"""The number of a sentence, the cue's tokens and its scope."""


def read(path: Path) -> str:
    return (lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()).decode()


def med_half(path: Path, half: str) -> list[dict[str, str]]:
    """Pairs that share a sentence, directly or through others, are a group. A checksum puts each group in a half."""
    table = list(csv.DictReader(read(path).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = [[" ".join(re.findall(r"\w+", row[name].lower())) for name in ("sentence1", "sentence2")] for row in table]
    groups = DisjointSet(sentence for pair in pairs for sentence in pair)
    for pair in pairs:
        groups.merge(*pair)
    halves = [("tuning", "test")[zlib.crc32(min(groups.subset(first)).encode()) % 2] for first, _ in pairs]
    return [row for row, own in zip(table, halves, strict=True) if own == half]


def med_pairs(path: Path, half: str, marker: Marker) -> tuple[list[str], list[Sentence]]:
    """Each pair's direction, and the sentences, two by two."""
    table = med_half(path, half)
    directions = [next(DIRECTIONS[tag] for tag in row["genre"].split(":") if tag in DIRECTIONS) for row in table]
    text = "\n".join(row[column] for row in table for column in ("sentence1", "sentence2"))
    document = Document("", [text], sentence_per_line=True)
    return directions, [sentence for _, sentence in sentences_of([document], marker.language)]


def differing(first: Marked, second: Marked) -> list[str]:
    """The polarity of each word that one sentence has and the other lacks."""
    a, b = ([word.lower() for word in one.sentence.words] for one in (first, second))
    edits = [edit[1:] for edit in SequenceMatcher(None, a, b, autojunk=False).get_opcodes() if edit[0] != "equal"]
    return [
        one.polarity[at]
        for i, j, k, m in edits
        for one, span in ((first, range(i, j)), (second, range(k, m)))
        for at in span
        if is_word(one.sentence.words[at])
    ]


def med(directions: list[str], marked: list[Marked]) -> dict[str, float]:
    pairs = pd.DataFrame({"direction": directions, "found": list(map(differing, marked[::2], marked[1::2]))})
    pairs["right"] = [set(found) == {direction} for direction, found in pairs.to_numpy()]
    words = pairs.explode("found").dropna()
    by_pair = pairs.groupby("direction")["right"].mean()
    by_word = (words["found"] == words["direction"]).groupby(words["direction"]).mean()
    return {f"{name} pairs": by_pair[name] for name in (UP, DOWN, NONE)} | {
        f"{name} words": by_word[name] for name in (UP, DOWN)
    }


def sem_cues(path: Path) -> tuple[list[Sentence], list[Cue]]:
    sentences: list[Sentence] = []
    cues = []
    for block in read(path).strip().split("\n\n"):
        columns = list(zip(*(line.split("\t") for line in block.splitlines()), strict=True))
        words = list(columns[3])
        for cue, scope in zip(columns[7::3], columns[8::3], strict=False):
            if tokens := [at for at, word in enumerate(words) if cue[at] == word]:
                cues.append((len(sentences), tokens, {at for at, part in enumerate(scope) if part != "_"}))
        if len(columns) > 8:
            sentences.append(Sentence(words))
    return sentences, cues


def sem(sentences: list[Sentence], cues: list[Cue], rule: Callable[[Sentence, int], set[int]]) -> dict[str, float]:
    """`rule` is given the cue's last word, or each of *neither* and *nor*."""
    right = proposed = wanted = 0
    for number, tokens, scope in cues:
        sentence = sentences[number]
        found = set().union(*(rule(sentence, at) for at in tokens if at + 1 not in tokens))
        counted = {at for at, word in enumerate(sentence.words) if at > tokens[0] and is_word(word)} - set(tokens)
        right += len(found & scope & counted)
        proposed += len(found & counted)
        wanted += len(scope & counted)
    return {"precision": right / proposed, "recall": right / wanted, "F1": 2 * right / (proposed + wanted)}


def to_punctuation(sentence: Sentence, cue: int) -> set[int]:
    return set(takewhile(lambda at: is_word(sentence.words[at]), range(cue + 1, len(sentence.words))))


def both_ways(sentences: list[Sentence]) -> Iterator[tuple[str, list[Sentence]]]:
    yield "built-in grammar", sentences
    yield "spaCy", analyse(sentences, MODEL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("med", type=Path)
    parser.add_argument("sem", type=Path)
    parser.add_argument("--half", choices=["test", "tuning"], default="test")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        language, gold = workspace.languages["en"], workspace.labels.gold("en")
    marker = Marker(language, gold, parse=False)

    directions, sentences = med_pairs(arguments.med, arguments.half, marker)
    print(f"MED, {arguments.half} half:", pd.Series(directions).value_counts().to_dict())
    results = {}
    for basis, analysed in both_ways(sentences):
        start = time.process_time()
        marked = marker.sentences(analysed)
        seconds = time.process_time() - start
        results[basis] = med(directions, marked) | {"CPU s": seconds}
    print(pd.DataFrame(results).T.to_string(float_format="%.3f"))

    sentences, cues = sem_cues(arguments.sem)
    print(f"\n*SEM: {len(cues)} cues")
    scores = {"to the next punctuation mark": sem(sentences, cues, to_punctuation)}
    for basis, analysed in both_ways(sentences):
        scores[basis] = sem(analysed, cues, lambda one, at: set(marker.scopes([one], [range(at, at + 1)])[0].scope))
    print(pd.DataFrame(scores).T.to_string(float_format="%.3f"))


if __name__ == "__main__":
    main()
