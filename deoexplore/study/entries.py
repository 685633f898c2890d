"""What a corpus shows of one entry of a lexicon: how often it occurs, how often before an NPI, and an example."""

from contextlib import AbstractContextManager
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.concordance import Lines, concordance
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.query.pattern import QueryError
from deoexplore.ranking.frames import particle_after, particles
from deoexplore.ranking.run import Run
from deoexplore.work.cache import cached

SHORTEST_EXAMPLE, LONGEST_EXAMPLE = 6, 40
"""In tokens."""
_COST_OF_DISTANCE = 4
"""In choosing an example, a token between the word and its NPI counts as this many tokens of length."""


class Attestation(NamedTuple):
    """The word's count, the count in the entry's frame, and how many of those are in an NPI context.

    `frame_count` is None if there is no frame, or if the corpus does not spell it out, as with *NP from V-ing*. The
    other figures are then those of the word.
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
        *_example(run, word, every[counted] if frame else _in_listed_frames(every, word)),
    )


def expecting_words(run: Run, words: list[str]) -> AbstractContextManager[None]:
    """Spare `attestation` a pass over the corpus for each of these words."""
    return run.corpus.expecting(run.units.flags(words)[run.units.of])


def lines_of(corpus: Corpus, judged: str, unit: str = "form") -> Lines:
    """The occurrences of a judged word, phrase or frame. A notation such as *[+wh]* is no faulty query: it has none."""
    try:
        return concordance(corpus, judged, unit)
    except QueryError:
        return Lines(corpus, *corpus.find_phrases([]))


def _occurrences(run: Run, word: str) -> tuple[Lines, np.ndarray]:
    """A phrase, or a form where lemmas are ranked, is no unit of the run, and is looked up in the corpus."""
    if run.lookup(word) == word and run.units.id(word):
        return run.occurrences(word)
    lines = lines_of(run.corpus, word)
    if run.settings.unit == "lemma" and len(as_lemma := lines_of(run.corpus, word, "lemma")) > len(lines):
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
    is_followed = np.isin(lines.stops, lines_of(corpus, frame).starts)
    return is_followed if is_followed.any() else None  # A frame such as "object" names a kind of phrase.


def _in_listed_frames(lines: Lines, word: str) -> Lines:
    """The lines in which the word has a frame that its language's `[uses]` lists, or all of them if none has.

    So the example for *clear* is like *steer clear of it*, and not like *let me be clear*.
    """
    language = lines.corpus.language
    frames = {frame for listed in language.uses.get(word, {}).values() for frame in listed}
    if not frames <= set(language.particles):  # A frame such as "object" cannot be told from the next word.
        return lines
    next_forms = lines.corpus.forms.of[lines.corpus.window(lines.stops - 1, 0, 1)[:, 1]]
    in_frames = np.isin(lines.corpus.forms.words[next_forms], list(frames))
    return lines[in_frames] if in_frames.any() else lines


def _example(run: Run, word: str, lines: Lines) -> tuple[str, str]:
    """A short sentence from these lines, and its document. If the run credits NPIs to the word, one is close to it."""
    if not len(lines):
        return "", ""
    distances = np.zeros(len(lines), int)
    contexts = run.lines(word)
    credited = contexts[np.isin(contexts.starts, lines.starts) & (contexts.notes["credited"] == run.lookup(word))]
    if len(credited):
        lines, distances = credited, np.abs(credited.marks["npi"][0] - credited.stops)

    first, last = run.corpus.sentence_bounds(lines.starts)
    lengths = last - first
    is_awkward = (lengths < SHORTEST_EXAMPLE) | (lengths > LONGEST_EXAMPLE)
    best = np.lexsort((lengths + _COST_OF_DISTANCE * distances, is_awkward))[:1]
    return _sentence(lines[best]), lines[best].documents()[0]


def _sentence(line: Lines) -> str:
    """The sentence of one line. A long one is cut down to the part around the word."""
    start, stop = first, last = line.corpus.sentence_bounds(line.starts)
    if last[0] - first[0] > LONGEST_EXAMPLE:
        start = np.maximum(first, line.starts - LONGEST_EXAMPLE // 4)
        stop = np.minimum(last, line.stops + LONGEST_EXAMPLE // 2)
    before = "… " if start[0] > first[0] else ""
    after = " …" if stop[0] < last[0] else ""
    return before + line.corpus.text(start, stop)[0] + after
