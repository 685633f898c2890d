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
import zlib
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from deoexplore import Workspace
from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.parsing import analyse
from deoexplore.corpus.sentences import sentences_of
from deoexplore.semantics.polarity.marking import MODEL, Marker
from deoexplore.semantics.polarity.scopes import DOWN, NONE, UNKNOWN, UP, Marked, is_word

DIRECTIONS = {"upward_monotone": UP, "downward_monotone": DOWN, "non_monotone": NONE}
Cue = tuple[int, list[int], set[int]]
"""The number of a sentence, the cue's tokens and its scope."""
Rule = Callable[[list[Sentence], list[range]], Iterator[set[int]]]
"""Gives the scope of a cue in each of some sentences."""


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


def outcome(direction: str, found: list[str]) -> str:
    """A pair is `unknown` if some of its words are, and the rest are right."""
    if set(found) == {direction}:
        return "right"
    return "unknown" if set(found) - {direction} == {UNKNOWN} else "wrong"


def med(directions: list[str], marked: list[Marked]) -> pd.DataFrame:
    """The share of each direction's pairs that are right, unknown and wrong, and that of all pairs."""
    outcomes = list(map(outcome, directions, map(differing, marked[::2], marked[1::2])))
    return pd.crosstab(np.array(directions), np.array(outcomes), margins=True, normalize="index")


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


def sem(sentences: list[Sentence], cues: list[Cue], rule: Rule) -> dict[str, float]:
    """`rule` is given the cue's last word, or each of *neither* and *nor*."""
    places = [(number, at) for number, tokens, _ in cues for at in tokens if at + 1 not in tokens]
    scopes = rule([sentences[number] for number, _ in places], [range(at, at + 1) for _, at in places])
    scope_at = dict(zip(places, scopes, strict=True))
    right = proposed = wanted = 0
    for number, tokens, scope in cues:
        sentence = sentences[number]
        found = set().union(*(scope_at.get((number, at), ()) for at in tokens))
        counted = {at for at, word in enumerate(sentence.words) if at > tokens[0] and is_word(word)} - set(tokens)
        right += len(found & scope & counted)
        proposed += len(found & counted)
        wanted += len(scope & counted)
    return {"precision": right / proposed, "recall": right / wanted, "F1": 2 * right / (proposed + wanted)}


def to_punctuation(sentences: list[Sentence], cues: list[range]) -> Iterator[set[int]]:
    for sentence, cue in zip(sentences, cues, strict=True):
        following = list(takewhile(is_word, sentence.words[cue.stop :]))
        yield set(range(cue.stop, cue.stop + len(following)))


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
    for basis, analysed in both_ways(sentences):
        marked = marker.sentences(analysed)
        shares = med(directions, marked)
        print(f"\n{basis}\n{shares.rename_axis(index=None, columns=None).to_string(float_format='%.3f')}")

    sentences, cues = sem_cues(arguments.sem)
    print(f"\n*SEM: {len(cues)} cues")
    scores = {"to the next punctuation mark": sem(sentences, cues, to_punctuation)}
    for basis, analysed in both_ways(sentences):
        scores[basis] = sem(analysed, cues, lambda *given: (set(one.scope) for one in marker.scopes(*given)))
    print(pd.DataFrame(scores).T.to_string(float_format="%.3f"))


if __name__ == "__main__":
    main()
