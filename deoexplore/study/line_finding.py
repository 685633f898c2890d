"""Making a line of a token, and finding the token again in a corpus that may have changed.

A line is found by its text, and never by its id alone. First its document is looked for, by a hash of the whole text.
If that has gone or was edited, its passage is looked for. Where there is doubt, a line is not found.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import regex
import xxhash

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.token_ids import NOT_FOUND
from deoexplore.labels.line_judgements import Line, squeezed
from deoexplore.study.line_passages import agreeing, by_its_passage, passages_like, sides
from deoexplore.work.cache import cached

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
    lefts, rights = sides(whole, starts, stops)
    columns = keys_of(whole, starts), whole.token_ids(starts), lefts, whole.text(starts, stops), rights
    lines = [Line(key, id_, whole.language.code, *text) for key, id_, *text in zip(*columns, strict=True)]
    return [
        line._replace(repeated=bool(passages_like(whole, line, but=start)))
        for line, start in zip(lines, starts.tolist(), strict=True)
    ]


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

    found, placed = {}, []
    for line, part in zip(lines, parts, strict=True):
        if not part or part["digest"] not in copies_of:
            found[line.key] = by_its_passage(corpus, line)
        elif (document := _its_copy(corpus, line, part, copies_of[part["digest"]])) != NOT_FOUND:
            start, stop = corpus.document_starts[document : document + 2].tolist()
            placed.append((line, range(start, stop), min(max(start + int(part["number"]) - 1, start), stop - 1)))

    texts = _texts_at(corpus, np.array([position for _, _, position in placed], np.int64))
    for (line, in_document, position), text in zip(placed, texts, strict=True):
        found[line.key] = position if _has_text(line, *text) else _among(corpus, line, in_document)
    return {key: position for key, position in found.items() if position != NOT_FOUND}


def _its_copy(corpus: Corpus, line: Line, key: regex.Match, copies: list[int]) -> int:
    """Among documents with the same text, the name decides. Failing that their order does, unless some have gone."""
    copy, copies_then = int(key["copy"] or 1), int(key["copies"] or 1)
    named = [number for number in copies if corpus.document_names[number] == line.document]
    if len(named) == 1:
        return named[0]
    return copies[copy - 1] if len(copies) >= copies_then >= copy else NOT_FOUND


def _among(corpus: Corpus, line: Line, positions: range) -> int:
    """Find a line in its own document, which has since been cut into tokens in another way."""
    inside = [match.start for match in passages_like(corpus, line, least=0) if match.start in positions]
    return inside[0] if len(inside) == 1 else NOT_FOUND


def starts_of_rows(corpus: Corpus, rows: Sequence[Line]) -> np.ndarray:
    """Where each row of a table of tokens starts, or `NOT_FOUND`. Its id is trusted only if its text is there."""
    starts = corpus.positions_of(row.id for row in rows)
    for number, (row, text) in enumerate(zip(rows, _texts_at(corpus, starts.clip(0)), strict=True)):
        if starts[number] == NOT_FOUND or not _has_text(row, *text):
            starts[number] = by_its_passage(corpus, row)
    return starts


def _texts_at(corpus: Corpus, positions: np.ndarray) -> Iterator[tuple[str, str]]:
    """The text before each position, and from it on."""
    return zip(*sides(corpus, positions, positions), strict=True)


def _has_text(line: Line, before: str, after: str) -> bool:
    """Whether a line has this text around the start of its NPI, as far as both go."""
    before, after = squeezed(before), squeezed(after)
    left, rest = squeezed(line.left), squeezed(line.npi + line.right)
    is_left_clear = agreeing(before[::-1], left[::-1])[1] and bool(before) == bool(left)
    return is_left_clear and bool(line.npi) and after.startswith(squeezed(line.npi)) and agreeing(after, rest)[1]
