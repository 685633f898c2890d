"""The workspace's judgements: an append-only log, what stands in it, and the gold that follows."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields, replace
from itertools import chain
from operator import attrgetter
from uuid import uuid4

import pandas as pd
from sqlite_utils import Database as Transaction

from deoexplore.errors import DeoError
from deoexplore.io.cleaning import tidy
from deoexplore.labels.database import Database, now
from deoexplore.labels.gold import Gold, Use, decide
from deoexplore.labels.judgements import (
    COLUMNS,
    PUBLISHED,
    Judgement,
    check_writable,
    judgement,
    parse_name,
    published,
)
from deoexplore.language.definition import Language, load_language

_FIELDS = [field.name for field in fields(Judgement)]
_values = attrgetter(*_FIELDS)
_INSERT = (
    f"INSERT INTO judgements ({', '.join(_FIELDS)}, adjudication, undoes) "
    f"VALUES ({', '.join('?' * (len(_FIELDS) + 2))}) ON CONFLICT (token) DO NOTHING"
)
_GOLDS_KEPT = 32

Revision = tuple[int, str]
"""The id and token of the log's last row. The token tells a restored log from the one it replaced."""


class Labels:
    """Judgements of words. They belong to the workspace, and outlive any corpus or run."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._golds: dict[tuple[str, frozenset[str]], tuple[Revision, Gold]] = {}

    def language(self, code: str) -> Language:
        """The language whose spelling rules apply to judged words: the workspace's own file, else the shipped one."""
        return load_language(code, self.database.path.parent / "languages")

    def add(
        self,
        word: str,
        label: str,
        annotator: str,
        *,
        language: str = "en",
        frame: str = "",
        note: str = "",
        run: str = "",
        token: str | None = None,
        adjudication: bool = False,
    ) -> Judgement | None:
        """Record a judgement, which is on disk when this returns. A token seen before records nothing: None.

        An adjudication settles the gold label. It is no vote, and everyone's judgements stay as they are.
        """
        made = judgement(self.language(language), word, frame, label, annotator, note, run=run)
        made = replace(made, token=token or uuid4().hex, time=now())
        with self.database.write() as db:
            return made if append(db, [made], adjudication=adjudication) else None

    def undo(
        self,
        annotator: str,
        *,
        language: str = "en",
        word: str | None = None,
        of: str | None = None,
        token: str | None = None,
        adjudication: bool = False,
    ) -> Judgement | None:
        """Take back an annotator's last judgement, so that whatever it replaced stands again, and return it.

        `word` limits that to one word, and `of` to the judgement with that token. `token` is the undo's own.
        Returns None if there is nothing to undo, or if the token was seen before.
        """
        rules = self.language(language)
        annotator, language, word = parse_name(annotator), rules.code, word and rules.fold(word)
        where, values = _where(annotator=annotator, language=language, word=word, token=of, adjudication=adjudication)
        with self.database.write() as db:
            last = f"SELECT id, {', '.join(_FIELDS)} FROM not_undone WHERE {where} ORDER BY id DESC LIMIT 1"
            if not (row := db.execute(last, values).fetchone()):
                return None
            undone = Judgement(*row[1:])
            undo = (language, undone.word, undone.frame, None, annotator, "", now(), "", token or uuid4().hex)
            return undone if db.execute(_INSERT, (*undo, adjudication, row[0])).rowcount else None

    def standing(
        self,
        language: str | None = None,
        annotators: str | Collection[str] = (),
        *,
        words: Collection[str] | None = None,
        adjudication: bool = False,
    ) -> pd.DataFrame:
        """Each annotator's last judgement of each word and frame, oldest first; or else the adjudications.

        The columns are language, word, frame, label, annotator, note, time. A paper is included only if it is named.
        """
        language, names = language and self.language(language).code, annotator_names(annotators)
        where, values = _where(language=language, annotator=names or None, word=words, adjudication=adjudication)
        query = f"SELECT {', '.join(COLUMNS)} FROM judgements WHERE id IN (SELECT id FROM standing WHERE {where})"
        with self.database.read() as db:
            rows = db.execute(f"{query} ORDER BY id", values).fetchall()
        printed = [] if adjudication or not names else _printed(language or "en", names, words)
        return pd.DataFrame([*map(attrgetter(*COLUMNS), printed), *rows], columns=COLUMNS, dtype="str")

    def history(self, language: str | None = None, word: str | None = None) -> pd.DataFrame:
        """The whole log, or one word's, in order. An undo has no label, and the id of what it `undoes`."""
        rules = self.language(language or "en")
        where, values = _where(language=language and rules.code, word=word and rules.fold(word))
        columns = ["id", *COLUMNS, "run", "adjudication", "undoes"]
        with self.database.read() as db:
            rows = db.execute(f"SELECT {', '.join(columns)} FROM judgements WHERE {where} ORDER BY id", values)
            return pd.DataFrame(rows.fetchall(), columns=columns).astype({"adjudication": bool, "undoes": "Int64"})

    def annotators(self, language: str | None = None) -> list[str]:
        """Everyone who has judged a word in this workspace, by name. The papers are not among them."""
        query = """
            WITH RECURSIVE names(name) AS (
                SELECT min(annotator) FROM judgements
                UNION ALL SELECT (SELECT min(annotator) FROM judgements WHERE annotator > name) FROM names
                WHERE name IS NOT NULL
            ) SELECT name FROM names WHERE EXISTS (SELECT 1 FROM not_undone WHERE annotator = name AND {})
        """  # It hops from name to name along the index, where DISTINCT would read every judgement.
        where, values = _where(language=language)
        with self.database.read() as db:
            return [name for (name,) in db.execute(query.format(where), values)]

    def check_annotators(self, names: str | Collection[str]) -> None:
        """Refuse a name that has judged nothing, which is likely mistyped."""
        if not names:
            return
        known = [*self.annotators(), *PUBLISHED]
        if unknown := sorted(annotator_names(names).difference(known)):
            raise DeoError(f"No annotator is called {unknown[0]!r}. Give --annotator one of: {', '.join(known)}.")

    def revision(self) -> Revision:
        """A value that changes whenever any label does: a key for caches."""
        with self.database.read() as db:
            return _revision(db)

    def gold(self, language: str = "en", annotators: str | Collection[str] = ()) -> Gold:
        """The gold list now, from everyone or from those named (papers included only if named).

        After the first call only the words judged since are read, and with none the same object comes back.
        """
        language, names = self.language(language).code, annotator_names(annotators)
        seen, gold = self._golds.get((language, names), ((0, ""), None))
        with self.database.read() as db:
            revision = _revision(db)
            if gold is None or (seen != revision and _revision(db, seen[0]) != seen):
                gold = Gold(language, _uses(db, language, names))
            elif seen != revision:
                where, values = _where(language=language, annotator=names or None)
                since = f"SELECT word FROM judgements NOT INDEXED WHERE id > ? AND {where}"
                if words := {word for (word,) in db.execute(since, [seen[0], *values])}:
                    gold = gold.replacing(words, _uses(db, language, names, words))
        if len(self._golds) > _GOLDS_KEPT:
            self._golds.clear()
        self._golds[language, names] = revision, gold
        return gold


def append(db: Transaction, judgements: Iterable[Judgement], *, adjudication: bool = False) -> int:
    """Add checked judgements to the log, within a transaction. Returns how many had a new token."""

    def row(one: Judgement) -> tuple[object, ...]:
        check_writable(one.annotator)
        *values, token = _values(one)
        return *values, token or uuid4().hex, adjudication, None

    return db.conn.executemany(_INSERT, map(row, judgements)).rowcount


def _uses(db: Transaction, language: str, names: frozenset[str], words: Collection[str] | None = None) -> Iterator[Use]:
    """The uses of all words or some, the most recently judged last."""
    where, values = _where(language=language, annotator=names or None, word=words)
    query = f"SELECT word, frame, annotator, label, adjudication FROM standing WHERE {where} ORDER BY id"
    printed = [(one.word, one.frame, one.annotator, one.label, 0) for one in _printed(language, names, words)]
    votes: dict[tuple[str, str], tuple[tuple[str, str, int], ...]] = {}
    for row in chain(printed, db.execute(query, values)):
        votes[row[:2]] = (*votes.pop(row[:2], ()), row[2:])
    return (Use(word, frame, *decide(cast)) for (word, frame), cast in votes.items())


def _printed(language: str, names: frozenset[str], words: Collection[str] | None) -> list[Judgement]:
    chosen = (one for one in published(language) if not names or one.annotator in names)
    return [one for one in chosen if words is None or one.word in words]


def _revision(db: Transaction, at: int = 2**62) -> Revision:
    last = db.execute("SELECT id, token FROM judgements WHERE id <= ? ORDER BY id DESC LIMIT 1", [at]).fetchone()
    return last or (0, "")


def annotator_names(annotators: str | Collection[str]) -> frozenset[str]:
    """One name or several, spelled as they are stored."""
    return frozenset(map(tidy, [annotators] if isinstance(annotators, str) else annotators))


def _where(**columns: object) -> tuple[str, list[object]]:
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
