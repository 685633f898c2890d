"""The few lines that an annotator reads before judging a word."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.concordance import Line, Marked
from deoexplore.ranking.run import Run

SHOWN, TOO_FEW = 12, 5
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Ms))(?<!\bMrs)[.!?][\"'”’»)]*(?=\s+[^a-z\s]|\s*$)|[。！？]")


class Excerpts(NamedTuple):
    corpus: str
    lines: list[Line]


def excerpts(run: Run, word: str, *, blind: bool = False) -> Excerpts:
    """A random sample of a word's contexts, the same each time. Where they are few, other occurrences follow.

    Blind lines do not mark the word that took the credit, which would give the scores away.
    """
    contexts = run.lines(word)
    _, once = np.unique(contexts.starts, return_index=True)  # An occurrence before two NPIs is in two contexts.
    contexts = contexts[once].sorted("shuffled")[:SHOWN]
    lines = list(replace(contexts, marks={"npi": contexts.marks["npi"]}) if blind else contexts)
    if len(lines) < TOO_FEW:
        lines += run.other_lines(word).sorted("shuffled")[: SHOWN - len(lines)]
    return Excerpts(run.corpus.name, lines)


def sentence_of(line: Line) -> str:
    """The sentence around a line's word, as far as its passage goes. A pool keeps only text, so punctuation decides."""
    text = "".join(stretch for stretch, _ in line.passage)
    before_word = takewhile(lambda stretch: "match" not in stretch[1], line.passage)
    word_start = sum(len(stretch) for stretch, _ in before_word)
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    start = max((end for end in ends if end <= word_start), default=0)
    stop = min((end for end in ends if end > word_start), default=len(text))
    return " ".join(text[start:stop].split())


def as_text(line: Line) -> str:
    """A line for a spreadsheet's cell, with the word in [[double brackets]] and the NPI in *asterisks*."""

    def written(stretches: Marked) -> str:
        return "".join(
            text.replace(text.strip(), f"*{text.strip()}*") if "npi" in on else text for text, on in stretches
        )

    return f"{written(line.left)} [[{written(line.match).strip()}]]{written(line.right)}".strip()
