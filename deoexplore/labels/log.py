"""The log of judgements, within a transaction: appending to it, and reading what stands in it."""

import json
from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from operator import attrgetter
from uuid import uuid4

from sqlite_utils import Database as Transaction

from deoexplore.labels.judgements import WITHDRAWN, Judgement
from deoexplore.labels.times import now

Revision = tuple[int, str]
"""The id and token of the log's last row. The token tells a restored log from the one it replaced."""

_FIELDS = [field.name for field in fields(Judgement)]
_SELECTED = ", ".join(_FIELDS)
_values = attrgetter(*_FIELDS)
_INSERT = (
    f"INSERT INTO judgements ({_SELECTED}, part_of) VALUES ({'?, ' * len(_FIELDS)}?) ON CONFLICT (token) DO NOTHING"
)


def append(db: Transaction, made: Judgement, withdrawing: Iterable[Judgement] = ()) -> Judgement | None:
    """Add a checked judgement whose annotator is registered, and return it with its time and token.

    Those in `withdrawing` stop standing in the same step, which one undo takes back. If the token was seen before,
    nothing is added, and the result is None.
    """
    if not (made.time and made.token):
        made = replace(made, time=made.time or now(), token=made.token or uuid4().hex)
    added = db.execute(_INSERT, [*_values(made), None])
    if not added.rowcount:
        return None
    for old in withdrawing:
        gone = replace(withdrawal(old), time=made.time, token=uuid4().hex, run=made.run)
        db.execute(_INSERT, [*_values(gone), added.lastrowid])
    return made


def withdrawal(old: Judgement) -> Judgement:
    """The row that leaves an annotator with no judgement of a use."""
    return Judgement(old.language, old.word, old.frame, WITHDRAWN, old.annotator, adjudication=old.adjudication)


def last_step(db: Transaction, **columns: object) -> Judgement | None:
    """The last step that has these values and can be undone."""
    condition, values = where(**columns)
    last = f"SELECT {_SELECTED} FROM steps WHERE {condition} AND part_of IS NULL ORDER BY id DESC LIMIT 1"
    row = db.execute(last, values).fetchone()
    return _judgement(row) if row else None


def undo_last(db: Transaction, undo_token: str | None, **columns: object) -> Judgement | None:
    """Take back the last step that has these values, with the withdrawals that were part of it, and return it."""
    condition, values = where(**columns)
    last = f"SELECT id, {_SELECTED} FROM steps WHERE {condition} AND part_of IS NULL ORDER BY id DESC LIMIT 1"
    found = db.execute(last, values).fetchone()
    if not found:
        return None
    step, *row = found
    undo = """
        INSERT INTO judgements (token, time, language, word, frame, annotator, adjudication, note, run, undoes)
        SELECT ?, ?, language, word, frame, annotator, adjudication, '', '', id FROM judgements WHERE id = ?
        ON CONFLICT (token) DO NOTHING"""
    if not db.execute(undo, [undo_token or uuid4().hex, now(), step]).rowcount:
        return None
    for (part,) in db.execute("SELECT id FROM judgements WHERE part_of = ?", [step]).fetchall():
        db.execute(undo, [uuid4().hex, now(), part])
    return _judgement(row)


def standing(db: Transaction, **columns: object) -> list[Judgement]:
    """The standing judgements and adjudications that have these values, oldest first."""
    return [_judgement(row) for row in standing_rows(db, _FIELDS, **columns)]


def standing_rows(db: Transaction, wanted: Iterable[str], **columns: object) -> list[tuple]:
    """Some columns of the standing judgements and adjudications that have these values, oldest first."""
    condition, values = where(**columns)
    query = f"SELECT {', '.join(wanted)} FROM judgements WHERE id IN (SELECT id FROM standing WHERE {condition})"
    return db.execute(f"{query} ORDER BY id", values).fetchall()


def steps(db: Transaction, language: str, words: Collection[str]) -> list[Judgement]:
    """Every judgement and withdrawal of some words that has not been undone, oldest first."""
    condition, values = where(language=language, word=words)
    rows = db.execute(f"SELECT {_SELECTED} FROM steps WHERE {condition} ORDER BY id", values)
    return [_judgement(row) for row in rows]


def taken_back(db: Transaction, language: str, words: Collection[str]) -> list[Judgement]:
    """The steps on some words that have been undone, and after which their annotator took no other on that use."""
    condition, values = where(language=language, word=words)
    use = "language, word, frame, annotator, adjudication"
    query = f"""
        SELECT {_SELECTED} FROM judgements AS made
        WHERE {condition} AND EXISTS (SELECT 1 FROM judgements WHERE undoes = made.id) AND NOT EXISTS (
            SELECT 1 FROM steps WHERE id > made.id
            AND ({use}) = (made.language, made.word, made.frame, made.annotator, made.adjudication))"""
    return [_judgement(row) for row in db.execute(query, values)]


def revision(db: Transaction, at: int = 2**62) -> Revision:
    """The log's revision now, or when its last row had a given id."""
    last = db.execute("SELECT id, token FROM judgements WHERE id <= ? ORDER BY id DESC LIMIT 1", [at]).fetchone()
    return last or (0, "")


def where(**columns: object) -> tuple[str, list[object]]:
    """SQL and its values for: each column equals its value, or is in its collection. None allows anything."""
    tests = ["1"]
    values: list[object] = []
    for column, value in columns.items():
        if isinstance(value, Collection) and not isinstance(value, str):
            tests.append(f"{column} IN (SELECT value FROM json_each(?))")
            values.append(json.dumps(list(value)))
        elif value is not None:
            tests.append(f"{column} = ?")
            values.append(value)
    return " AND ".join(tests), values


def _judgement(row: Iterable) -> Judgement:
    """SQLite has no truth values, so the last column comes back as a number."""
    *texts, adjudication = row
    return Judgement(*texts, adjudication=bool(adjudication))  # type: ignore[misc]
