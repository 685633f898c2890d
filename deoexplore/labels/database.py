"""The workspace's SQLite file: versioned, durable, and safe to use from any thread or process.

Version N of the schema is reached by running every `schema/N-*.sql` on version N − 1.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import sqlite_utils

from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import check_new, draft_of, make_folder
from deoexplore.labels.upgrade import register_functions

SCHEMA = Path(__file__).with_name("schema")
APPLICATION_ID = int.from_bytes(b"DEOx")
PATIENCE = 300
"""Seconds to wait for other writers. SQLite serves them in no order, so one may wait for all the rest."""


def now() -> str:
    """The time as it is stored: ISO 8601, in UTC."""
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    """A time as it is stored. One without a zone is taken to be in UTC."""
    utc = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    return utc.isoformat(timespec="seconds") + "Z"


class Database:
    """Hands out one transaction at a time, each on a connection of its own, so it can be shared freely."""

    def __init__(self, folder: str | Path, schema: Path = SCHEMA) -> None:
        self.path = Path(folder) / "workspace.db"
        self.backups = Path(folder) / "backups"
        self._scripts = sorted((int(script.name.split("-")[0]), script) for script in schema.glob("*.sql"))
        self.version = self._scripts[-1][0]

    @contextmanager
    def read(self) -> Iterator[sqlite_utils.Database]:
        """A consistent view. It neither waits for writers nor holds them up."""
        with self._open_to_read() as connection:
            connection.execute("BEGIN")
            yield sqlite_utils.Database(connection, execute_plugins=False)

    @contextmanager
    def write(self) -> Iterator[sqlite_utils.Database]:
        """All or nothing, one writer at a time. What was written is on disk when the block ends."""
        if not self._is_writable():
            raise DeoError(f"The workspace {self.path.parent} is read-only. To change it, make a copy and open that.")
        with self._open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield sqlite_utils.Database(connection, execute_plugins=False)
            connection.execute("COMMIT")

    def backup(self, target: str | Path | None = None, *, reason: str = "backup") -> Path:
        """Write a consistent copy, even while others write: to a new file, or by default into `backups/`."""
        with self._open_to_read() as connection:
            return _copy(connection, Path(target) if target else self._backup_path(reason))

    def restore(self, source: str | Path) -> Path:
        """Replace the contents with a backup's, and return the file in which the replaced contents are kept."""
        source = Path(source)
        if not source.is_file():
            raise InputError(source, "no such file. Give a file that `deoexplore backup` wrote.")
        with _connect(source, "ro") as backup:
            if not self._version_of(backup, source) or backup.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise InputError(source, "this backup is empty or damaged. Choose another.")
            kept = self._keep_before_restore()
            with _connect(self.path) as live:
                backup.backup(live)
        return kept

    def _keep_before_restore(self) -> Path:
        try:
            return self.backup(reason="before-restore")
        except DamagedError:
            kept = self._backup_path("damaged")
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{self.path}{suffix}")).exists():
                    part.rename(f"{kept}{suffix}")
            return kept

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with _connect(self.path) as connection:
            version = self._version_of(connection, self.path)
            _use_wal(connection)
            connection.execute("PRAGMA synchronous = FULL")
            if version < self.version:
                self._migrate(connection, back_up=True)
            connection.execute("PRAGMA foreign_keys = ON")
            yield connection

    def _is_writable(self) -> bool:
        """SQLite writes its log beside the file, so the folder counts too."""
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.parent) if path.exists())

    def _open_to_read(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._open() if self._is_writable() else self._open_read_only()

    @contextmanager
    def _open_read_only(self) -> Iterator[sqlite3.Connection]:
        """Changes nothing on disk: a missing or older database is brought up to date in memory."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as memory:
            if self.path.exists():
                # Unless a writer has left its log, SQLite would have to make one, even to read.
                with _connect(self.path, "ro" if Path(f"{self.path}-wal").exists() else "ro&immutable=1") as stored:
                    if self._version_of(stored, self.path) == self.version:
                        yield stored
                        return
                    stored.backup(memory)
            self._migrate(memory, back_up=False)
            yield memory

    def _version_of(self, connection: sqlite3.Connection, path: Path) -> int:
        """The schema version, 0 for a new file. Refuses another program's database, and a newer one."""
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > self.version:
            raise DeoError(
                f"{path} was written by a newer DEO Explore (format {version}; this one reads up to {self.version}). "
                "It was left untouched. Upgrade DEO Explore to open it."
            )
        if tables and owner != APPLICATION_ID:
            raise InputError(path, "this database is not DEO Explore's. Choose another.")
        return int(version)

    def _migrate(self, connection: sqlite3.Connection, back_up: bool) -> None:
        connection.execute("BEGIN IMMEDIATE")
        version = self._version_of(connection, self.path)  # Another process may have got here first.
        if back_up and 0 < version < self.version:
            with _connect(self.path) as before:
                _copy(before, self._backup_path(f"before-format-{self.version}"))
        register_functions(sqlite_utils.Database(connection, execute_plugins=False), self.path.parent / "languages")
        for number, script in self._scripts:
            if number > version:
                for statement in _statements(script):
                    connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {self.version}")
        connection.execute("COMMIT")

    def _backup_path(self, reason: str) -> Path:
        make_folder(self.backups)
        return self.backups / f"{now().replace(':', '')}-{reason}-{uuid4().hex[:4]}.db"


class DamagedError(DeoError):
    """A file that SQLite cannot make sense of."""


@contextmanager
def _connect(path: Path, mode: str = "rwc") -> Iterator[sqlite3.Connection]:
    """A connection with no implicit transactions, whose failures on disk are explained."""
    make_folder(path.parent)
    try:
        uri = f"{path.resolve().as_uri()}?mode={mode}"
        with closing(sqlite3.connect(uri, uri=True, timeout=PATIENCE, isolation_level=None)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(f"{path}: {error}. Give `deoexplore restore` a sound backup.") from error
        if code == sqlite3.SQLITE_BUSY:
            raise DeoError(f"{path} is locked by another program. Close that program and try again.") from error
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise DeoError(f"{path}: {error}. Check the folder's permissions and the free disk space.") from error
        raise


def _copy(connection: sqlite3.Connection, target: Path) -> Path:
    check_new(target)
    with draft_of(target) as draft:
        draft.touch()  # So that a folder that cannot be written is named, and not the workspace.
        connection.execute("VACUUM INTO ?", [str(draft.resolve())])
    return target


def _use_wal(connection: sqlite3.Connection) -> None:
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


def _statements(script: Path) -> Iterator[str]:
    """A script's statements one by one, because `executescript` would end the transaction."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
