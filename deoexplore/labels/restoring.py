"""What going back to a backup would take away."""

import sqlite3
from collections import Counter
from contextlib import suppress
from pathlib import Path

from deoexplore.io.wording import counted, listed
from deoexplore.labels.connections import DamagedError, connect
from deoexplore.labels.database import Database

_LOGS = {"judgements": "id", "line_judgements": "step"}
"""The tables of judgements, and the column that numbers the rows of each."""
_NAMED = {"gold_versions": "frozen gold", "pools": "pool", "runs": "saved run"}
"""The tables of things that have a name, and what one of them is called."""


def loss_notice(backup: Path, database: Database) -> str:
    """Sentences that say whose judgements a backup lacks, and what else, or "" if it has everything."""
    sentences = []
    if missing := _missing_from(backup, database):
        shares = listed([f"{count:,} by {annotator}" for annotator, count in missing.most_common()])
        sentences.append(f"The backup lacks {counted(missing.total(), 'judgement')} of the workspace: {shares}.")
    if named := _names_missing_from(backup, database):
        sentences.append(f"The backup lacks {listed(named)}.")
    return " ".join(sentences)


def _names_missing_from(backup: Path, database: Database) -> list[str]:
    """The frozen lists, pools and saved runs that the database has and a backup lacks."""
    with connect(backup, "mode=ro") as old:
        saved = {table: _values(old, table, "name") for table in _NAMED}
    missing = []
    with suppress(DamagedError), database.read() as db:
        for table, kind in _NAMED.items():
            names = _values(db.conn, table, "name") - saved[table]
            missing += [f"the {kind} “{name}”" for name in sorted(names)]
    return missing


def _missing_from(backup: Path, database: Database) -> Counter[str]:
    """For each annotator, how many judgements of words and lines the database has and a backup lacks.

    Corrections count, and what was undone does not. A damaged database has none that can be counted.
    """
    database.check_backup(backup)
    with connect(backup, "mode=ro") as old:
        saved = {log: _values(old, log, "token") for log in _LOGS}
    missing: Counter[str] = Counter()
    with suppress(DamagedError), database.read() as db:
        for log, number in _LOGS.items():
            undone = f"SELECT undoes FROM {log} WHERE undoes IS NOT NULL"
            rows = db.execute(f"SELECT token, annotator FROM {log} WHERE undoes IS NULL AND {number} NOT IN ({undone})")
            missing.update(annotator for token, annotator in rows if token not in saved[log])
    return missing


def _values(connection: sqlite3.Connection, table: str, column: str) -> set[str]:
    """What tells a table's rows apart. The first format has no log of lines."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
        return set()
    return {value for (value,) in connection.execute(f"SELECT {column} FROM {table}")}
