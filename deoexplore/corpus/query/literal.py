"""Finding a list of plain words and phrases, such as a language's NPIs."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

import numpy as np

from deoexplore.corpus.shards import Shard, Spans
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.language.definition import Language

T = TypeVar("T")


class Searchable(Protocol):
    """What the search needs of a corpus."""

    language: Language

    def each_shard(self, function: Callable[[Shard], T]) -> Iterator[T]: ...

    def only_selected(self, positions: np.ndarray) -> np.ndarray: ...

    def window(self, positions: np.ndarray, left: int, right: int) -> np.ndarray: ...

    def column_at(self, column: str, positions: np.ndarray) -> np.ndarray: ...


def find(corpus: Searchable, phrases: list[str], units: Units) -> list[Spans]:
    """The spans of each phrase. However many there are, the corpus is scanned once, for the rarest word of each."""
    readings = [forms for phrase in phrases for forms in corpus.language.readings(phrase)]
    numbered = [[units.id(form) or EDGE for form in forms] for forms in readings]
    wanted = [ids for ids in numbered if EDGE not in ids]
    if not wanted:
        return []
    anchors = [int(units.counts[ids].argmin()) for ids in wanted]
    rarest = [ids[anchor] for ids, anchor in zip(wanted, anchors, strict=True)]
    is_anchor = np.isin(units.of, rarest)
    left, right = max(anchors), max(map(len, wanted)) - 1

    def starts_in(shard: Shard) -> list[np.ndarray]:
        hits = corpus.only_selected(shard.start + shard.find(is_anchor))
        around = units.of[corpus.window(hits, left, right) if right else corpus.column_at("tokens", hits)[:, None]]
        hit_units = around[:, left].copy()
        starts = []
        for ids, anchor in zip(wanted, anchors, strict=True):
            rows = np.flatnonzero(hit_units == ids[anchor])
            first = left - anchor
            is_whole = (around[rows, first : first + len(ids)] == ids).all(axis=1)
            starts.append(hits[rows[is_whole]] - anchor)
        return starts

    by_phrase = map(np.concatenate, zip(*corpus.each_shard(starts_in), strict=True))
    return [(starts, starts + len(ids)) for starts, ids in zip(by_phrase, wanted, strict=True)]
