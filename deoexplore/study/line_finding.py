"""Making a line of a token, and finding the token again in a corpus that may have changed.

A line is found by its text, and never by its id alone. First its document is looked for, by a hash of the whole text.
If that has gone or was edited, its passage is looked for. Where there is doubt, a line is not found.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
import regex
import xxhash

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.token_ids import NOT_FOUND
from deoexplore.errors import DeoError
from deoexplore.labels.line_judgements import Line, squeezed
from deoexplore.licensing.rules import REACH
from deoexplore.work.cache import cached

WIDTH = REACH + 5
"""A line keeps so many tokens on each side of its NPI, within its document."""
LONG, SHORT = 150, 40
"""So many letters make a passage the same one: where the texts then part, and where one of them ends."""

_NEAR_TOKENS, _NEAR_LETTERS = 3, 8
_CHUNK = 500
_KEY = regex.compile(r"t(?P<digest>[0-9a-f]{16})-(?P<number>\d{1,12})(-(?P<copy>\d+)of(?P<copies>\d+)-[0-9a-f]{8})?")


@cached
def _documents(corpus: Corpus) -> pd.DataFrame:
    """Each document's `digest`. One whose text is repeated also has which `copy` it is, and a hash of its `name`."""
    digests = pd.Series([f"{digest:016x}" for digest in corpus.digests.tolist()], dtype="str")
    repeated = digests[digests.duplicated(keep=False)]
    same_text = repeated.groupby(repeated)
    copies = "-" + (same_text.cumcount() + 1).astype("str") + "of" + same_text.transform("size").astype("str")
    names = [f"-{xxhash.xxh32_hexdigest(name.encode())}" for name in corpus.document_names[repeated.index]]
    columns = {"digest": digests, "copy": copies, "name": pd.Series(names, repeated.index, dtype="str")}
    return pd.DataFrame(columns).fillna("")


def keys_of(corpus: Corpus, starts: np.ndarray, *, named: bool = True) -> pd.Series:
    """The key that a new line gets at each position. Unless it is `named`, no document's name has a part in it."""
    numbers = corpus.document_of(starts)
    documents = _documents(corpus.whole).iloc[numbers].reset_index(drop=True)
    in_document = pd.Series(starts - corpus.document_starts[numbers] + 1).astype("str")
    return "t" + documents["digest"] + "-" + in_document + documents["copy"] + (documents["name"] if named else "")


def lines_at(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> list[Line]:
    """A new line for each span."""
    whole = corpus.whole
    lefts, rights = _sides(whole, starts, stops)
    columns = keys_of(whole, starts), whole.token_ids(starts), lefts, whole.text(starts, stops), rights
    lines = [Line(key, id_, whole.language.code, *text) for key, id_, *text in zip(*columns, strict=True)]
    return [
        line._replace(repeated=any(match.start != start for match in _passages_like(whole, line)))
        for line, start in zip(lines, starts, strict=True)
    ]


def _sides(corpus: Corpus, starts: np.ndarray, stops: np.ndarray) -> tuple[pd.Series, pd.Series]:
    """The text before and after each span."""
    documents, edges = corpus.document_of(starts), corpus.document_starts
    first, last = np.maximum(starts - WIDTH, edges[documents]), np.minimum(stops + WIDTH, edges[documents + 1])
    return corpus.text(first, starts), corpus.text(stops, last)


def locate(corpus: Corpus, lines: Sequence[Line]) -> dict[str, int]:
    """The position of each line that the corpus has, by its key. Lines should come oldest first."""
    found: dict[str, int] = {}
    # New lines are only ever added at the end, so all but the last chunk are still in the cache.
    for first in range(0, len(lines), _CHUNK):
        found |= _locate(corpus.whole, tuple(lines[first : first + _CHUNK]))
    return found


@cached
def _locate(corpus: Corpus, lines: tuple[Line, ...]) -> dict[str, int]:
    parts = [_KEY.fullmatch(line.key) for line in lines]
    documents = _documents(corpus)
    wanted = documents[documents["digest"].isin([part["digest"] for part in parts if part])]
    copies_of = {digest: numbers.tolist() for digest, numbers in wanted.groupby("digest").groups.items()}

    found = {}
    for line, part in zip(lines, parts, strict=True):
        if part and part["digest"] in copies_of:
            position = _in_its_document(corpus, line, part, copies_of[part["digest"]])
        else:
            position = _by_its_passage(corpus, line)
        if position != NOT_FOUND:
            found[line.key] = position
    return found


def _in_its_document(corpus: Corpus, line: Line, key: regex.Match, copies: list[int]) -> int:
    """Among documents with the same text, the name decides. Failing that their order does, unless some have gone."""
    copy, copies_then = int(key["copy"] or 1), int(key["copies"] or 1)
    named = [number for number in copies if corpus.document_names[number] == line.document]
    if len(named) == 1:
        document = named[0]
    elif len(copies) >= copies_then >= copy:
        document = copies[copy - 1]
    else:
        return NOT_FOUND

    start, stop = corpus.document_starts[document : document + 2].tolist()
    position = start + int(key["number"]) - 1
    if start <= position < stop and _is_at(corpus, line, position):
        return position
    # The text is the same, but it has been cut into tokens in another way.
    inside = [match.start for match in _passages_like(corpus, line, least=0) if start <= match.start < stop]
    return inside[0] if len(inside) == 1 else NOT_FOUND


def span_of_row(corpus: Corpus, row: Line) -> tuple[int, int]:
    """The start and stop of a row from a table of tokens: where its id points, if its text is there."""
    start = int(corpus.positions_of([row.id])[0])
    if start == NOT_FOUND or not _is_at(corpus, row, start):
        start = _by_its_passage(corpus, row)
    if start == NOT_FOUND:
        raise DeoError(
            f"{corpus.name} does not have the line {row.id!r} with this text. Keep the columns `id`, `left`, `npi` and "
            "`right` as they were, and check that this is the right corpus."
        )
    return start, start + len(corpus.language.tokenise(row.npi))


def _is_at(corpus: Corpus, line: Line, position: int) -> bool:
    """Whether the corpus has a line's text at a position, as far as both go."""
    document = int(corpus.document_of(np.array([position]))[0])
    start, stop = corpus.document_starts[document : document + 2].tolist()
    edges = np.array([max(position - WIDTH, start), position, min(position + WIDTH, stop)])
    before, after = map(squeezed, corpus.text(edges[:-1], edges[1:]))
    left, rest = squeezed(line.left), squeezed(line.npi + line.right)
    is_left_clear = _agreeing(before[::-1], left[::-1])[1] and bool(before) == bool(left)
    return is_left_clear and after.startswith(squeezed(line.npi)) and _agreeing(after, rest)[1]


class _Match(NamedTuple):
    """A token whose passage is like a line's, and how many letters of the two agree."""

    start: int
    letters: int
    has_same_name: bool


def _by_its_passage(corpus: Corpus, line: Line) -> int:
    """A passage that its own corpus repeated may turn up in one of the other places, so it needs the name too."""
    matches = _passages_like(corpus, line)
    if line.repeated:
        matches = [match for match in matches if match.has_same_name and match.letters >= LONG]
    most = max((match.letters for match in matches), default=0)
    best = [match.start for match in matches if match.letters == most]
    return best[0] if len(best) == 1 else NOT_FOUND


def _passages_like(corpus: Corpus, line: Line, least: int = SHORT) -> list[_Match]:
    """The tokens that could be a line's: their whole sentence agrees with it, and so does enough around that."""
    left, right = squeezed(line.left)[::-1], squeezed(line.right)
    spans = list(_with_same_neighbours(corpus, line.npi, left, right))
    if not spans:
        return []
    starts, stops = np.array(spans).T
    first, last = corpus.sentence_bounds(starts)
    first, last = np.maximum(first, starts - REACH), np.minimum(last, stops + REACH)
    in_sentence = corpus.text(first, starts), corpus.text(stops, last)
    names = corpus.document_names[corpus.document_of(starts)]

    matches = []
    for start, name, *texts in zip(starts.tolist(), names, *_sides(corpus, starts, stops), *in_sentence, strict=True):
        before, after, sentence_before, sentence_after = map(squeezed, texts)
        on_left, is_left_clear = _agreeing(before[::-1], left)
        on_right, is_right_clear = _agreeing(after, right)
        has_sentence = _covers(left, on_left, sentence_before[::-1]) and _covers(right, on_right, sentence_after)
        letters, has_same_name = on_left + len(line.npi) + on_right, name == line.document
        nothing_differs = is_left_clear and is_right_clear
        if has_sentence and (letters >= LONG or (nothing_differs and (letters >= least or has_same_name))):
            matches.append(_Match(start, letters, has_same_name))
    return matches


def _covers(side: str, agreeing: int, sentence: str) -> bool:
    """Whether a line's side agrees with all of a sentence's. If it agrees no further, its sentence must end too."""
    ends_too = not side[agreeing : agreeing + 1].isalnum() or sentence[-1:] in (".", "!", "?")
    return agreeing > len(sentence) or (agreeing == len(sentence) and ends_too)


def _agreeing(first: str, second: str) -> tuple[int, bool]:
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
