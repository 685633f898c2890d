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


def loss_notice(backup: Path, database: Database) -> str:
    """A sentence that says whose judgements a backup lacks, or "" if it has them all."""
    missing = _missing_from(backup, database)
    if not missing:
        return ""
    shares = listed([f"{count:,} by {annotator}" for annotator, count in missing.most_common()])
    return f"The backup lacks {counted(missing.total(), 'judgement')} of the workspace: {shares}."


def _missing_from(backup: Path, database: Database) -> Counter[str]:
    """For each annotator, how many judgements of words and lines the database has and a backup lacks.

    Corrections count, and what was undone does not. A damaged database has none that can be counted.
    """
    database.check_backup(backup)
    with connect(backup, "mode=ro") as old:
        saved = {log: _tokens(old, log) for log in _LOGS}
    missing: Counter[str] = Counter()
    with suppress(DamagedError), database.read() as db:
        for log, number in _LOGS.items():
            undone = f"SELECT undoes FROM {log} WHERE undoes IS NOT NULL"
            rows = db.execute(f"SELECT token, annotator FROM {log} WHERE undoes IS NULL AND {number} NOT IN ({undone})")
            missing.update(annotator for token, annotator in rows if token not in saved[log])
    return missing


def _tokens(backup: sqlite3.Connection, log: str) -> set[str]:
    """What tells a log's rows apart. The first format has no log of lines."""
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [log]).fetchone():
        return set()
    return {token for (token,) in backup.execute(f"SELECT token FROM {log}")}
