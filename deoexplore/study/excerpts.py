"""The few lines that an annotator reads before judging a word."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.concordance import Line, Marked
from deoexplore.ranking.run import Run

SHOWN, TOO_FEW = 12, 5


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


def as_text(line: Line) -> str:
    """A line for a spreadsheet's cell, with the word in [[double brackets]] and the NPI in *asterisks*."""

    def written(stretches: Marked) -> str:
        return "".join(
            text.replace(text.strip(), f"*{text.strip()}*") if "npi" in on else text for text, on in stretches
        )

    return f"{written(line.left)} [[{written(line.match).strip()}]]{written(line.right)}".strip()
