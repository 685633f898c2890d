"""From the phrases that the chart parser has chosen to each word's class, head and relation."""

from typing import NamedTuple

import numpy as np

from deoexplore.semantics.english.grammar import Grammar
from deoexplore.semantics.english.rows import joined, take

NOTHING = -1


class Link(NamedTuple):
    """A word's place in an analysis. A word that fits nowhere has no class, and the head of a piece has no head."""

    word_class: str
    head: int
    """A position in the stretch, or `NOTHING`."""
    relation: str


class Derivations(NamedTuple):
    """Numbered nodes. The first are readings of words. Each later one is a phrase, as far as it had been read."""

    pieces: np.ndarray
    """The nodes that cover the stretches. `NOTHING` stands for a word that is skipped."""
    word: np.ndarray
    word_class: np.ndarray
    """These two have a row for each reading, and the next three for each phrase."""
    earlier: np.ndarray
    """The node of the phrase without its last part, or `NOTHING`."""
    part: np.ndarray
    relation: np.ndarray


class _Visited(NamedTuple):
    """Nodes, each with the whole that it belongs to: the nearest node above it that is a piece or a dependent."""

    node: np.ndarray
    whole: np.ndarray


def links(grammar: Grammar, made: Derivations, positions: np.ndarray) -> list[Link]:
    """The link of each word. `positions` says where each word is in its stretch."""
    visited, readings = _walk(made), len(made.word)
    words = take(visited, visited.node < readings)
    head_of = np.full(readings + len(made.part), NOTHING)
    head_of[words.whole] = made.word[words.node]

    phrases = take(visited, visited.node >= readings)
    phrases = take(phrases, made.relation[phrases.node - readings] > 0)
    rows = phrases.node - readings
    dependents = head_of[made.part[rows]]

    classes, heads, relations = np.full((3, len(positions)), NOTHING)
    classes[made.word[words.node]] = made.word_class[words.node]
    heads[dependents] = positions[head_of[phrases.whole]]
    relations[dependents] = made.relation[rows]
    class_names = np.array([*grammar.symbols, ""], object)[classes]
    relation_names = np.array([*grammar.relations, ""], object)[relations]
    return list(map(Link, class_names, heads.tolist(), relation_names))


def _walk(made: Derivations) -> _Visited:
    """Every node under the pieces, level by level."""
    pieces = made.pieces[made.pieces != NOTHING]
    levels = [_Visited(pieces, pieces)]
    while len(levels[-1].node):
        phrases = take(levels[-1], levels[-1].node >= len(made.word))
        rows = phrases.node - len(made.word)
        parts = made.part[rows]
        last_parts = _Visited(parts, np.where(made.relation[rows] > 0, parts, phrases.whole))
        below = joined([_Visited(made.earlier[rows], phrases.whole), last_parts])
        levels.append(take(below, below.node != NOTHING))
    return joined(levels)
