"""Scope in concordance lines."""

from dataclasses import replace

import numpy as np

from deoexplore.corpus.concordance import Lines
from deoexplore.labels.gold import Gold
from deoexplore.semantics.polarity.marking import Marker, trees_near
from deoexplore.semantics.polarity.scopes import Operator, is_word
from deoexplore.semantics.polarity.tags import Taggers


def with_scope(lines: Lines, gold: Gold, taggers: Taggers | None = None) -> Lines:
    """Add the mark `scope`: what the keyword reverses or, if it is unjudged, would reverse.

    A corpus's own trees are used if it has them, and else the built-in grammar's. Lines in a language that has no
    table of operators come back as they are.
    """
    corpus = lines.corpus
    if not corpus.language.operators or not len(lines):
        return lines
    marker = Marker(corpus.language, gold, parse=False, taggers=taggers)
    firsts, _ = corpus.sentence_bounds(lines.starts)
    keywords = list(map(range, (lines.starts - firsts).tolist(), (lines.stops - firsts).tolist()))
    sentences = list(corpus.sentences(lines.starts))
    key = trees_near, corpus, lines.starts.tobytes(), lines.stops.tobytes()
    trees = corpus.cache.get(key, lambda: trees_near(sentences, keywords, corpus.language))
    spans = [
        _stretch(operator, [is_word(word) for word in sentence.words])
        for sentence, operator in zip(sentences, marker.scopes(sentences, keywords, trees), strict=True)
    ]
    starts, stops = np.array(spans).T + firsts
    return replace(lines, marks={**lines.marks, "scope": (starts, stops)})


def _stretch(operator: Operator, words: list[bool]) -> tuple[int, int]:
    """A mark is one stretch: the first unbroken one after the keyword, else the first before it."""
    following = [at for at in operator.scope if at > operator.tokens[0]] or list(operator.scope)
    if not following:
        return 0, 0
    outside = (at for at in range(following[0], len(words)) if words[at] and at not in operator.scope)
    gap = next((at for at in outside if at not in operator.tokens), len(words))
    return following[0], max(at for at in following if at < gap) + 1
