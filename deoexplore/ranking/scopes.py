"""DEO contexts: the words that an operator may license, which mirror the contexts of NPIs."""

from collections.abc import Iterable

import numpy as np

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.ranking.contexts import LONGEST, boundaries

REACH = 8
"""How many tokens an operator reaches under `rate`."""


def published(corpus: Corpus, operators: Spans) -> tuple[np.ndarray, np.ndarray]:
    """Each token to the right of an operator, up to a comma or semicolon: its occurrence's row, and its position."""
    starts, stops = operators
    ends = np.minimum(corpus.sentence_bounds(starts)[1], stops + LONGEST)
    return _outwards(corpus, (stops, ends), boundaries(corpus), 1)


def after(corpus: Corpus, operators: Spans) -> tuple[np.ndarray, np.ndarray]:
    """The same within REACH, by the language's rules for `rate`. Of several operators, the last has the token."""
    side = corpus.language.rate.side
    rows, positions = _near(corpus, operators, left=side != "left", right=side != "right")
    positions, last = np.unique(positions[::-1], return_index=True)
    return rows[::-1][last], positions


def before(corpus: Corpus, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
    """The other way round: the tokens within REACH of some spans that could license them."""
    rules = corpus.language.rate
    rows, positions = _near(corpus, spans, left=rules.side != "right", right=rules.side != "left")
    kept = (positions < spans[0][rows]) | (positions >= spans[1][rows] + rules.skip)
    return rows[kept], positions[kept]


def overlaps(phrase: str, others: Iterable[str]) -> bool:
    """Whether a phrase is part of one of some others, or holds one."""
    return any(f" {phrase} " in f" {other} " or f" {other} " in f" {phrase} " for other in others)


def _near(corpus: Corpus, spans: Spans, *, left: bool, right: bool) -> tuple[np.ndarray, np.ndarray]:
    (starts, stops), (first, last) = spans, corpus.sentence_bounds(spans[0])
    is_boundary, sides = boundaries(corpus, corpus.language.rate.boundaries), []
    if left:
        sides.append(_outwards(corpus, (np.maximum(first, starts - REACH), starts), is_boundary, -1))
    if right:
        sides.append(_outwards(corpus, (stops, np.minimum(last, stops + REACH)), is_boundary, 1))
    rows, positions = np.concatenate(sides, axis=1)
    return rows, positions


def _outwards(corpus: Corpus, spans: Spans, is_boundary: np.ndarray, step: int) -> tuple[np.ndarray, np.ndarray]:
    """The row and position of each token in some spans that comes before a boundary, going right (1) or left (-1)."""
    positions, offsets = expand_spans(*spans)
    rows = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    passed = np.append(0, np.cumsum(is_boundary[corpus.forms.of][corpus.column_at("tokens", positions)]))
    kept = passed[1:] == passed[offsets[rows]] if step > 0 else passed[:-1] == passed[offsets[rows + 1]]
    return rows[kept], positions[kept]
