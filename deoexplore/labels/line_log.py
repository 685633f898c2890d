"""The log of judgements of lines, within a transaction: appending to it, and reading what stands in it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from uuid import uuid4

from sqlite_utils import Database as Transaction

from deoexplore.labels.line_judgements import Line, LineJudgement, Reading
from deoexplore.labels.log import Revision, where
from deoexplore.labels.names import register
from deoexplore.labels.times import now

LATEST = 2**62
"""A step that is later than any in the log."""

_LINE = 'key, id, language, "left", npi, "right", repeated'
_SAID = "environment, licenser, place, annotator, note, time, adjudication, seed, token, imported"
_NOT_UNDONE = """
    environment IS NOT NULL AND step <= ?
    AND NOT EXISTS (SELECT 1 FROM line_judgements AS undo WHERE undo.undoes = made.step AND undo.step <= ?)"""


def keep_lines(db: Transaction, lines: Iterable[Line]) -> None:
    """Store those lines that are new."""
    db.conn.executemany(f"INSERT OR IGNORE INTO lines ({_LINE}) VALUES (?, ?, ?, ?, ?, ?, ?)", lines)


def lines(db: Transaction, keys: Collection[str] | None = None) -> list[Line]:
    """The stored lines, or those with some keys, oldest first."""
    condition, values = where(key=keys)
    return [_line(row) for row in db.execute(f"SELECT {_LINE} FROM lines WHERE {condition} ORDER BY rowid", values)]


def judged_lines(db: Transaction) -> list[Line]:
    """The lines that the log names, in the order in which it first does."""
    query = f"SELECT {_LINE} FROM line_judgements JOIN lines ON key = line GROUP BY key ORDER BY min(step)"
    return [_line(row) for row in db.execute(query)]


def append(db: Transaction, made: LineJudgement) -> LineJudgement | None:
    """Add a checked judgement, and return it as it is stored. If its token was seen before, the result is None."""
    made = replace(made, annotator=register(db, made.annotator), time=made.time or now())
    made = replace(made, token=made.token or uuid4().hex)
    keep_lines(db, [made.line])
    said = [*made.reading, made.annotator, made.note, made.time, made.adjudication, made.seed, made.token]
    insert = f"INSERT INTO line_judgements (line, {_SAID}) VALUES ({'?, ' * 10}?) ON CONFLICT (token) DO NOTHING"
    return made if db.execute(insert, [made.line.key, *said, made.imported]).rowcount else None


def steps(db: Transaction, until: int = LATEST, **columns: object) -> dict[int, LineJudgement]:
    """The judgements and withdrawals that have these values and are not undone, by step, as the log was at a step."""
    condition, values = where(**columns)
    query = f"""
        SELECT step, {_LINE}, {_SAID} FROM line_judgements AS made JOIN lines ON key = line
        WHERE {_NOT_UNDONE} AND {condition} ORDER BY step"""
    return {step: _judgement(row) for step, *row in db.execute(query, [until, until, *values])}


def undone(db: Transaction, **columns: object) -> dict[int, LineJudgement]:
    """The judgements and withdrawals that have these values and have been undone, by step."""
    condition, values = where(**columns)
    query = f"""
        SELECT step, {_LINE}, {_SAID} FROM line_judgements JOIN lines ON key = line
        WHERE step IN (SELECT undoes FROM line_judgements) AND {condition} ORDER BY step"""
    return {step: _judgement(row) for step, *row in db.execute(query, values)}


def last_steps(db: Transaction, until: int = LATEST, **columns: object) -> list[LineJudgement]:
    """Each annotator's last judgement or withdrawal of each line, oldest first. Adjudications are kept apart."""
    last: dict[tuple[str, str, bool], LineJudgement] = {}
    for one in steps(db, until, **columns).values():
        whose = one.line.key, one.annotator, one.adjudication
        last.pop(whose, None)
        last[whose] = one
    return list(last.values())


def latest_environments(db: Transaction, after: int = 0, **columns: object) -> dict[str, tuple[int, str]]:
    """For each line, the last step with these values that came after a given one, and its environment."""
    condition, values = where(**columns)
    query = f"""
        SELECT line, max(step), environment FROM line_judgements AS made
        WHERE {_NOT_UNDONE} AND step > ? AND {condition} GROUP BY line"""
    return {line: (step, name) for line, step, name in db.execute(query, [LATEST, LATEST, after, *values])}


def undo_last(db: Transaction, **columns: object) -> LineJudgement | None:
    """Take back the last step that has these values, and return it."""
    found = steps(db, LATEST, **columns)
    if not found:
        return None
    undo = """
        INSERT INTO line_judgements (token, time, line, annotator, adjudication, undoes)
        SELECT ?, ?, line, annotator, adjudication, step FROM line_judgements WHERE step = ?"""
    db.execute(undo, [uuid4().hex, now(), max(found)])
    return found[max(found)]


def revision(db: Transaction) -> Revision:
    """The step and token of the log's last row."""
    return db.execute("SELECT step, token FROM line_judgements ORDER BY step DESC LIMIT 1").fetchone() or (0, "")


def _line(row: Iterable) -> Line:
    line = Line(*row)
    return line._replace(repeated=bool(line.repeated))


def _judgement(row: list) -> LineJudgement:
    line = _line(row[: len(Line._fields)])
    environment, licenser, place, annotator, note, time, adjudication, seed, token, imported = row[len(line) :]
    reading = Reading(environment, licenser, place)
    return LineJudgement(line, reading, annotator, note, time, bool(adjudication), seed, token, bool(imported))
