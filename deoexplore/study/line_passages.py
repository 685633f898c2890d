"""Finding the tokens of a corpus whose passage is like that of a line."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
import regex

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.token_ids import NOT_FOUND
from deoexplore.labels.line_judgements import Line, squeezed
from deoexplore.licensing.rules import REACH
from deoexplore.work.cache import cached

WIDTH = REACH + 5
"""A line keeps so many tokens on each side of its NPI, within its document."""
LONG, SHORT = 150, 40
"""So many letters make a passage the same one: where the texts then part, and where one of them ends."""

_NEAR_TOKENS, _NEAR_LETTERS = 3, 8


def sides(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> tuple[pd.Series, pd.Series]:
    """The text before and after each span."""
    documents, edges = corpus.document_of(starts), corpus.document_starts
    first, last = np.maximum(starts - WIDTH, edges[documents]), np.minimum(stops + WIDTH, edges[documents + 1])
    return corpus.text(first, starts), corpus.text(stops, last)


class Match(NamedTuple):
    """A token whose passage is like a line's, and how many letters of the two agree."""

    start: int
    letters: int
    has_same_name: bool


def by_its_passage(corpus: Corpus, line: Line) -> int:
    """A passage that its own corpus repeated may turn up in one of the other places, so it needs the name too."""
    matches = passages_like(corpus, line)
    if line.repeated:
        matches = [match for match in matches if match.has_same_name and match.letters >= LONG]
    most = max((match.letters for match in matches), default=0)
    best = [match.start for match in matches if match.letters == most]
    return best[0] if len(best) == 1 else NOT_FOUND


def passages_like(corpus: Corpus, line: Line, least: int = SHORT, but: int = NOT_FOUND) -> list[Match]:
    """The tokens that could be a line's: their whole sentence agrees with it, and so does enough around that.

    `least` is how many letters must agree where nothing differs, and the token at the position `but` is left out.
    """
    left, right = squeezed(line.left)[::-1], squeezed(line.right)
    spans = [span for span in _with_same_neighbours(corpus, line.npi, left, right) if span[0] != but]
    if not spans:
        return []
    starts, stops = np.array(spans).T
    first, last = corpus.sentence_bounds(starts)
    first, last = np.maximum(first, starts - REACH), np.minimum(last, stops + REACH)
    in_sentence = corpus.text(first, starts), corpus.text(stops, last)
    names = corpus.document_names[corpus.document_of(starts)]

    matches = []
    for start, name, *texts in zip(starts.tolist(), names, *sides(corpus, starts, stops), *in_sentence, strict=True):
        before, after, sentence_before, sentence_after = map(squeezed, texts)
        on_left, is_left_clear = agreeing(before[::-1], left)
        on_right, is_right_clear = agreeing(after, right)
        has_sentence = _covers(left, on_left, sentence_before[::-1]) and _covers(right, on_right, sentence_after)
        letters, has_same_name = on_left + len(line.npi) + on_right, name == line.document
        nothing_differs = is_left_clear and is_right_clear
        if has_sentence and (letters >= LONG or (nothing_differs and (letters >= least or has_same_name))):
            matches.append(Match(start, letters, has_same_name))
    return matches


def _covers(side: str, letters: int, sentence: str) -> bool:
    """Whether a line's side agrees with all of a sentence's. If it agrees no further, its sentence must end too."""
    ends_too = not side[letters : letters + 1].isalnum() or sentence[-1:] in (".", "!", "?")
    return letters > len(sentence) or (letters == len(sentence) and ends_too)


def agreeing(first: str, second: str) -> tuple[int, bool]:
    """How many letters two texts begin with in common, and whether those are all of the shorter one."""
    shorter = min(len(first), len(second))
    if first[:shorter] == second[:shorter]:
        return shorter, True
    return next(at for at in range(shorter) if first[at] != second[at]), False


def _with_same_neighbours(corpus: Corpus, npi: str, left: str, right: str) -> Iterator[tuple[int, int]]:
    """The spans of an NPI whose nearest letters fit a line's. `left` is read backwards, from the NPI."""
    spans = _by_neighbours(corpus, corpus.language.fold(npi))
    lefts, rights = ({side[:length] for length in range(_NEAR_LETTERS + 1)} for side in (left, right))
    for neighbours in product(lefts, rights):
        yield from spans.get(neighbours, ())


@cached
def _by_neighbours(corpus: Corpus, npi: str) -> dict[tuple[str, str], list[tuple[int, int]]]:
    """The spans of an NPI, by the few letters on each side of it in its sentence."""
    is_plain = regex.fullmatch(r"[\w\s'-]+", npi)  # Anything else would be read as a query.
    starts, stops = corpus.find_phrases([npi] if is_plain else [])
    first, last = corpus.sentence_bounds(starts)
    before = corpus.text(np.maximum(first, starts - _NEAR_TOKENS), starts)
    after = corpus.text(stops, np.minimum(last, stops + _NEAR_TOKENS))
    spans: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for start, stop, left, right in zip(starts.tolist(), stops.tolist(), before, after, strict=True):
        neighbours = squeezed(left)[::-1][:_NEAR_LETTERS], squeezed(right)[:_NEAR_LETTERS]
        spans.setdefault(neighbours, []).append((start, stop))
    return spans
