"""The workspace's SQLite file: versioned, durable, and safe to use from any thread or process.

Version N of the schema is reached by running every `schema/N-*.sql` on version N − 1.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import get_ident
from uuid import uuid4

import sqlite_utils
from filelock import FileLock

from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import check_new, draft_of, make_folder, writing_to
from deoexplore.labels.connections import DamagedError, DiskError, connect, in_memory, use_wal
from deoexplore.labels.times import now
from deoexplore.labels.upgrade import register_functions

SCHEMA = Path(__file__).with_name("schema")
APPLICATION_ID = int.from_bytes(b"DEOx")
_SMALLEST_PAGE = 512


class Database:
    """Hands out one transaction at a time, each on a connection of its own, so it can be shared freely."""

    def __init__(self, folder: str | Path, schema: Path = SCHEMA) -> None:
        self.path = Path(folder) / "workspace.db"
        self.backups = Path(folder) / "backups"
        self._write_ahead_log = Path(f"{self.path}-wal")
        self._scripts = sorted((int(script.name.split("-")[0]), script) for script in schema.glob("*.sql"))
        self.version = self._scripts[-1][0]
        self._kept_open: dict[int, sqlite3.Connection] = {}
        """For each thread that is inside `kept_open`, its connection."""

    @contextmanager
    def read(self) -> Iterator[sqlite_utils.Database]:
        """A consistent view. It neither waits for writers nor holds them up."""
        kept = self._kept_open.get(get_ident())
        with nullcontext(kept) if kept and not kept.in_transaction else self._open_to_read() as connection:
            connection.execute("BEGIN")
            try:
                yield sqlite_utils.Database(connection, execute_plugins=False)
            finally:
                connection.rollback()

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Let this thread's reads share one connection, since to open one costs more than most reads do."""
        with self._open_to_read() as connection:
            self._kept_open[get_ident()] = connection
            try:
                yield
            finally:
                self._kept_open.pop(get_ident(), None)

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
        """Write a consistent copy, even while others write, and return its path.

        Args:
            target: A new file. By default the copy goes into the workspace's `backups/`.
            reason: A word for the name of such a file.

        Example:
            ws.database.backup("before-cleanup.db")
        """
        return _save(self.contents(), Path(target) if target else self._backup_path(reason))

    def contents(self) -> bytes:
        """What a backup holds. Making it needs no room on the workspace's disk."""
        with self._open_to_read() as connection:
            return _contents(connection)

    def restore(self, source: str | Path) -> Path:
        """Replace the contents with a backup's, and return the file in which the replaced contents are kept.

        Args:
            source: A file that `backup` wrote.

        Example:
            ws.database.restore("before-cleanup.db")
        """
        source = Path(source)
        self.check_backup(source)
        try:
            return self._replace_with(source)
        except DamagedError:
            kept = self._backup_path("damaged")
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{self.path}{suffix}")).exists():
                    part.rename(f"{kept}{suffix}")
            with connect(source, "mode=ro") as backup, self._open() as live:
                backup.backup(live)
            return kept

    def check_backup(self, source: Path) -> None:
        """Refuse a file that cannot be restored."""
        if not source.is_file():
            raise InputError(source, "no such file.", advice="Give a file that `deoexplore backup` wrote.")
        with suppress(DamagedError), connect(source, "mode=ro") as backup:
            if self._version_of(backup, source) > 0 and backup.execute("PRAGMA quick_check").fetchone() == ("ok",):
                return
        raise InputError(source, "this is no backup, or it is empty or damaged. Choose another.")

    def _replace_with(self, source: Path) -> Path:
        """Keep the old contents once the first page is copied, and writers are shut out, so that none slips between."""
        kept = self._backup_path("before-restore")

        def keep_once(status: int, remaining: int, total: int) -> None:
            if status == sqlite3.SQLITE_OK and not kept.exists():
                self.backup(kept)

        with connect(source, "mode=ro") as backup, self._open() as live:
            backup.backup(live, pages=1, progress=keep_once)
        return kept

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._create()
        self._check_not_empty()
        with connect(self.path) as connection:
            version = self._version_of(connection, self.path)
            use_wal(connection)
            connection.execute("PRAGMA synchronous = FULL")
            if version < self.version:
                self._migrate(connection, back_up=True)
            connection.execute("PRAGMA foreign_keys = ON")
            yield connection

    def _create(self) -> None:
        """Make the file if there is none. It appears whole, so an empty one can only be the result of damage."""
        if self.path.exists():
            return
        make_folder(self.path.parent)
        with writing_to(self.path), FileLock(self.path.with_name(".workspace.db.lock")), in_memory() as new:
            if not self.path.exists():
                self._migrate(new, back_up=False)
                _save(new.serialize(), self.path)

    def _check_not_empty(self) -> None:
        """SQLite would take an empty file for a new database, and delete the log beside it."""
        if self.path.stat().st_size < _SMALLEST_PAGE:
            raise DamagedError(self.path, "the file is empty or cut off, so the labels in it are lost")

    def _is_writable(self) -> bool:
        """SQLite writes its log beside the file, so the folder counts too."""
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.parent) if path.exists())

    @contextmanager
    def _open_to_read(self) -> Iterator[sqlite3.Connection]:
        """Even to read, SQLite makes files beside the database. Where the disk refuses, it must do without them."""
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._open() if self._is_writable() else self._open_untouched())
            except (DiskError, InputError):  # A fault in the file itself comes up again.
                connection = stack.enter_context(self._open_untouched(alone=True))
            yield connection

    @contextmanager
    def _open_untouched(self, alone: bool = False) -> Iterator[sqlite3.Connection]:
        """Changes nothing on disk: a missing or older database is brought up to date in memory.

        A log that a writer left must be read too. To read it `alone` shuts others out, but needs no index on disk.
        """
        with in_memory() as memory:
            if self.path.exists():
                self._check_not_empty()
                has_log = self._write_ahead_log.exists() and self._write_ahead_log.stat().st_size > 0
                options = "mode=ro&immutable=1" if not has_log else "mode=rw" if alone else "mode=ro"
                with connect(self.path, options, alone=alone) as stored:
                    if self._version_of(stored, self.path) == self.version and not alone:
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
            with connect(self.path) as before:
                _save(_contents(before), self._backup_path(f"before-format-{self.version}"))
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


def _contents(connection: sqlite3.Connection) -> bytes:
    """A database as one compact file, with what is in its log. Two connections share the copy by its name."""
    copy = f"file:/{uuid4().hex}?vfs=memdb"
    with closing(sqlite3.connect(copy, uri=True)) as reader:
        connection.execute("VACUUM INTO ?", [copy])
        return reader.serialize()


def _save(contents: bytes, target: Path) -> Path:
    """Write a new file, whole and on disk."""
    check_new(target)
    with draft_of(target) as draft, draft.open("wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    return target


def _statements(script: Path) -> Iterator[str]:
    """A script's statements one by one, because `executescript` would end the transaction."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
