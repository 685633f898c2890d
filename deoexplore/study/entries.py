"""What a corpus shows of one entry of a lexicon: how often it occurs, how often before an NPI, and an example."""

from typing import NamedTuple

import numpy as np

from deoexplore.corpus.concordance import Lines, concordance
from deoexplore.ranking.frames import particle_after, particles
from deoexplore.ranking.run import Run
from deoexplore.work.cache import cached

SHORTEST_EXAMPLE, LONGEST_EXAMPLE = 6, 40
"""In tokens."""


class Attestation(NamedTuple):
    """The word's count, the count in the entry's frame, and how many of those are in an NPI context.

    `frame_count` is None if there is no frame, or if the frame is no word, such as a tag. The other figures are then
    those of the word.
    """

    corpus_count: int
    frame_count: int | None
    in_contexts: int
    documents: int
    example: str
    example_document: str


@cached
def attestation(run: Run, word: str, frame: str) -> Attestation:
    """Count a word in a frame. A lemma's forms count too, if the run ranks lemmas."""
    every, in_context = _occurrences(run, word)
    in_frame = _in_frame(every, frame)
    counted = np.ones(len(every), bool) if in_frame is None else in_frame
    documents = len(np.unique(run.corpus.document_of(every.starts[counted])))
    return Attestation(
        len(every),
        None if in_frame is None else int(in_frame.sum()),
        int((counted & in_context).sum()),
        documents,
        *_example(run, word, every.starts[counted & in_context]),
    )


def _occurrences(run: Run, word: str) -> tuple[Lines, np.ndarray]:
    """A phrase, or a form where lemmas are ranked, is no unit of the run, and is looked up in the corpus."""
    if run.lookup(word) == word and run.units.id(word):
        return run.occurrences(word)
    lines = concordance(run.corpus, word)
    if run.settings.unit == "lemma" and len(as_lemma := concordance(run.corpus, word, "lemma")) > len(lines):
        lines = as_lemma
    return lines, np.isin(lines.starts, run.found.positions)


def _in_frame(lines: Lines, frame: str) -> np.ndarray | None:
    """Whether each occurrence has the frame: as the first particle after it, or else as the very next words."""
    corpus = lines.corpus
    if not frame[:1].isalnum():
        return None
    form = corpus.forms.id(frame)
    if form and particles(corpus, corpus.forms)[form]:
        return particle_after(corpus, lines.stops - 1) == frame
    return np.isin(lines.stops, concordance(corpus, frame).starts)


def _example(run: Run, word: str, starts: np.ndarray) -> tuple[str, str]:
    """Of the sentences in which the run credits an NPI to the word, a short one with the NPI close to it."""
    lines = run.lines(word)
    lines = lines[np.isin(lines.starts, starts) & (lines.notes["credited"] == run.lookup(word))]
    if not len(lines):
        return "", ""
    first, last = run.corpus.sentence_bounds(lines.starts)
    lengths = last - first
    distances = np.abs(lines.marks["npi"][0] - lines.stops)
    is_awkward = (lengths < SHORTEST_EXAMPLE) | (lengths > LONGEST_EXAMPLE)
    best = np.lexsort((lengths + 4 * distances, is_awkward))[:1]

    if lengths[best[0]] > LONGEST_EXAMPLE:
        line = lines[best].table().iloc[0]
        return f"… {line['left']} {line['match']} {line['right']} …", line["document"]
    return run.corpus.text(first[best], last[best])[0], lines[best].documents()[0]
