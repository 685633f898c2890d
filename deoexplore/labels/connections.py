"""Connections to SQLite files, whose failures on disk are explained."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from deoexplore.errors import DeoError

PATIENCE = 300
"""Seconds to wait for other writers. SQLite serves them in no order, so one may wait for all the rest."""
_DISK_FAILURES = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class DamagedError(DeoError):
    """A file that SQLite cannot make sense of."""

    def __init__(self, path: object, problem: str) -> None:
        super().__init__(path, problem, advice="A backup is restored by `deoexplore restore FILE`.")

    @property
    def message(self) -> str:
        path, problem = self.args
        return f"{path}: {problem}. Restore a backup, or move the file to start afresh."


class DiskError(DeoError):
    """A disk that is full, or that may not be written to."""


def uri(path: PurePath, options: str) -> str:
    """SQLite's name for an absolute path. It takes no host, so a Windows server's name goes into the path."""
    address = path.as_uri()
    if not address.startswith("file:///"):
        address = address.replace("file://", "file:////", 1)
    return f"{address}?{options}"


@contextmanager
def connect(path: Path, options: str = "mode=rw", alone: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection with no implicit transactions. One that is `alone` keeps its locks until it is closed."""
    try:
        connection = sqlite3.connect(uri(path.resolve(), options), uri=True, timeout=PATIENCE, isolation_level=None)
        with closing(connection):
            if alone:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            # On macOS a plain fsync leaves the data in the drive's own cache. Other systems ignore this.
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA temp_store = MEMORY")
            yield connection
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(path, str(error)) from error
        if code == sqlite3.SQLITE_BUSY:
            raise DeoError(f"{path} is locked by another program. Close that program and try again.") from error
        if code in _DISK_FAILURES:
            raise DiskError(f"{path}: {error}. Check the folder's permissions and the free disk space.") from error
        raise


def in_memory() -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(":memory:", uri=True, isolation_level=None))


def use_wal(connection: sqlite3.Connection) -> None:
    """Switch to write-ahead logging. SQLite's own waiting does not cover two processes switching at once."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
