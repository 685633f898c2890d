import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, nullcontext
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from deoexplore.errors import DeoError
from deoexplore.labels.connections import uri
from deoexplore.labels.database import SCHEMA, Database
from deoexplore.labels.restoring import loss_notice
from deoexplore.labels.store import Labels

forking = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")


def words(folder, **options):
    return Labels(Database(folder, **options)).standing()["word"].tolist()


def write_labels(folder, annotator, count, confirm=None):
    labels = Labels(Database(folder))
    for n in range(count):
        labels.add(f"w{n}", "deo", annotator)
        if confirm:
            confirm.send(f"w{n}")


@pytest.fixture
def next_schema(tmp_path):
    """The shipped schema, and a file for the version after it."""
    folder = shutil.copytree(SCHEMA, tmp_path / "schema")
    return folder / f"{Database(tmp_path).version + 1}-more.sql"


@forking
def test_eight_processes_on_a_new_workspace_lose_nothing(tmp_path):
    context = multiprocessing.get_context("fork")
    writers = [context.Process(target=write_labels, args=(tmp_path, f"A{n}", 30)) for n in range(8)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert [writer.exitcode for writer in writers] == [0] * 8
    assert Labels(Database(tmp_path)).standing()["annotator"].value_counts().tolist() == [30] * 8


@forking
def test_every_confirmed_label_survives_a_kill(tmp_path):
    context = multiprocessing.get_context("fork")
    confirmations, confirm = context.Pipe(duplex=False)
    writer = context.Process(target=write_labels, args=(tmp_path, "A", 10**6, confirm))
    writer.start()
    confirmed = [confirmations.recv() for _ in range(40)]
    os.kill(writer.pid, signal.SIGKILL)
    writer.join()
    while confirmations.poll():
        confirmed.append(confirmations.recv())
    assert words(tmp_path)[: len(confirmed)] == confirmed


def test_threads_share_a_store_and_one_token_counts_once(tmp_path):
    labels = Labels(Database(tmp_path))
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda n: labels.add(f"w{n // 4}", "deo", "A", token=f"t{n // 4}"), range(40)))
    assert sum(one is not None for one in made) == len(labels.history()) == 10


def test_a_failed_write_leaves_nothing(tmp_path):
    def write_and_fail():
        with Database(tmp_path).write() as db:
            db["scratch"].insert_all({"n": n} for n in range(500))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_and_fail()
    with Database(tmp_path).read() as db:
        assert "scratch" not in db.table_names()


def test_migration_keeps_labels_and_backs_up_first(tmp_path, next_schema):
    write_labels(tmp_path, "A", 2)
    next_schema.write_text("CREATE TABLE more (n);")
    assert words(tmp_path, schema=next_schema.parent) == ["w0", "w1"]
    (backup,) = (tmp_path / "backups").iterdir()
    Database(tmp_path / "older").restore(backup)
    assert words(tmp_path / "older") == ["w0", "w1"]


def test_a_failed_migration_changes_nothing(tmp_path, next_schema):
    write_labels(tmp_path, "A", 1)
    next_schema.write_text("DROP TABLE standing;\nNOT SQL;")
    with pytest.raises(sqlite3.OperationalError):
        words(tmp_path, schema=next_schema.parent)
    assert words(tmp_path) == ["w0"]


def test_a_newer_database_is_refused_untouched(tmp_path, next_schema):
    next_schema.write_text("CREATE TABLE more (n);")
    newer = Database(tmp_path, next_schema.parent)
    Labels(newer).add("deny", "deo", "A")
    before = newer.path.read_bytes()
    with pytest.raises(DeoError, match="newer DEO Explore"):
        write_labels(tmp_path, "A", 1)
    with pytest.raises(DeoError, match="newer DEO Explore"):
        Database(tmp_path / "other").restore(newer.backup())
    assert newer.path.read_bytes() == before


def test_restoring_reaches_an_open_store_and_can_itself_be_undone(tmp_path):
    labels = Labels(Database(tmp_path))
    with labels.database.read():  # An open reader keeps the next label in the write-ahead log.
        labels.add("early", "deo", "A")
        backup = labels.database.backup()
    labels.add("late", "deo", "A")
    assert labels.gold().label("late") == "deo"
    kept = labels.database.restore(backup)
    labels.add("instead", "deo", "A")  # The log is now as long as it was before.
    assert [labels.gold().label(word) for word in ("early", "late", "instead")] == ["deo", "", "deo"]
    labels.database.restore(kept)
    assert words(tmp_path) == ["early", "late"]


def test_a_label_given_during_a_restore_is_not_lost(tmp_path, monkeypatch):
    write_labels(tmp_path, "A", 1)
    database = Database(tmp_path)
    backup, keep = database.backup(), database.backup

    def keep_while_another_labels(*arguments, **options):
        kept = keep(*arguments, **options)
        wait([others.submit(Labels(Database(tmp_path)).add, "late", "deo", "B")], timeout=0.5)
        return kept

    monkeypatch.setattr(database, "backup", keep_while_another_labels)
    with ThreadPoolExecutor() as others:
        database.restore(backup)
    assert sorted(words(tmp_path)) == ["late", "w0"]


def test_what_a_backup_lacks_is_counted_for_each_annotator(tmp_path):
    write_labels(tmp_path, "A", 2)
    database = Database(tmp_path)
    backup = database.backup()
    assert not loss_notice(backup, database)
    Labels(database).add("w0", "other", "A")
    write_labels(tmp_path, "B", 3)
    assert loss_notice(backup, database) == "The backup lacks 4 judgements of the workspace: 3 by B and 1 by A."


def test_a_damaged_workspace_is_set_aside_and_restored(tmp_path):
    write_labels(tmp_path, "A", 1)
    database = Database(tmp_path)
    backup = database.backup()
    database.path.write_bytes(b"ruined" * 1000)
    with pytest.raises(DeoError, match="deoexplore restore"):
        words(tmp_path)
    assert database.restore(backup).read_bytes() == b"ruined" * 1000
    assert words(tmp_path) == ["w0"]


@pytest.mark.parametrize("name", ["missing", "empty", "text", "foreign", "cut"])
def test_only_a_sound_backup_is_restored(tmp_path, name):
    write_labels(tmp_path, "A", 1)
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("word,label\n" * 100)
    (tmp_path / "cut").write_bytes(Database(tmp_path).backup().read_bytes()[:9000])
    with closing(sqlite3.connect(tmp_path / "foreign")) as connection:
        connection.execute("CREATE TABLE theirs (n)")
    with pytest.raises(DeoError, match=name):
        Database(tmp_path).restore(tmp_path / name)
    assert words(tmp_path) == ["w0"]


@pytest.mark.parametrize("state", ["absent", "closed", "in use", "older"])
def test_a_read_only_workspace_is_read_and_backed_up_untouched(tmp_path, monkeypatch, next_schema, state):
    folder, expected = tmp_path / "workspace", [] if state == "absent" else ["w0", "w1"]
    folder.mkdir()
    with Database(folder).read() if state == "in use" else nullcontext():
        write_labels(folder, "A", len(expected))
        if state == "older":
            next_schema.write_text("CREATE TABLE more (n);")
        before = {path: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}
        monkeypatch.setattr(os, "access", lambda path, mode: folder not in (path, path.parent))  # Root ignores modes.
        assert words(folder, schema=next_schema.parent) == expected
        with pytest.raises(DeoError, match="is read-only"):
            write_labels(folder, "A", 1)
        backup = Database(folder, next_schema.parent).backup(tmp_path / "copy.db")
        assert {path: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")} == before
    Database(tmp_path / "other", next_schema.parent).restore(backup)
    assert words(tmp_path / "other", schema=next_schema.parent) == expected


def test_a_backup_overwrites_nothing(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(DeoError, match="exists already"):
        Database(tmp_path).backup(tmp_path / "thesis.txt")
    assert (tmp_path / "thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("size", [0, 1, 9000])
def test_a_cut_off_database_does_not_pass_as_new(tmp_path, size):
    write_labels(tmp_path, "A", 1)
    database = Database(tmp_path)
    backup = database.backup()
    os.truncate(database.path, size)
    for use in (words, lambda folder: write_labels(folder, "A", 1)):
        with pytest.raises(DeoError, match="deoexplore restore"):
            use(tmp_path)
    assert database.path.stat().st_size == size
    database.restore(backup)
    assert words(tmp_path) == ["w0"]


NO_ROOM = """
import resource, signal, sys
from deoexplore import Workspace
from deoexplore.errors import DeoError
ws = Workspace(sys.argv[1])
labels = ws.labels
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
try:
    labels.add("late", "deo", "A")
except DeoError as error:
    print(labels.export()["word"].tolist(), error, file=sys.stderr)
sys.stdout.buffer.write(ws.database.contents())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("after_a_crash", [False, True])
def test_labels_can_be_rescued_when_no_file_can_grow(tmp_path, after_a_crash):
    folder = tmp_path / "workspace"
    with Database(folder).read() if after_a_crash else nullcontext():  # A reader keeps the labels in the log.
        write_labels(folder, "A", 2)
        full = shutil.copytree(folder, tmp_path / "full", ignore=shutil.ignore_patterns("*-shm"))
    rescue = subprocess.run([sys.executable, "-B", "-c", NO_ROOM, full], capture_output=True, check=False)
    assert b"['w0', 'w1']" in rescue.stderr
    assert b"free disk space" in rescue.stderr
    (tmp_path / "rescued.db").write_bytes(rescue.stdout)
    Database(tmp_path / "other").restore(tmp_path / "rescued.db")
    assert words(tmp_path / "other") == ["w0", "w1"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PureWindowsPath(r"\\server\share\my ws\a.db"), "file:////server/share/my%20ws/a.db?mode=ro"),
        (PureWindowsPath(r"C:\ws\a.db"), "file:///C:/ws/a.db?mode=ro"),
        (PurePosixPath("/ws #1?/a.db"), "file:///ws%20%231%3F/a.db?mode=ro"),
    ],
)
def test_a_network_path_names_no_host(path, expected):
    assert uri(path, "mode=ro") == expected


def test_a_write_is_flushed_from_the_drives_own_cache(tmp_path):
    with Database(tmp_path).write() as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_reads_on_a_kept_connection_see_each_write_and_may_be_nested(tmp_path):
    labels = Labels(Database(tmp_path))
    with labels.database.kept_open():
        labels.add("balk", "deo", "A")
        with labels.database.read() as outer:
            assert outer["judgements"].count == 1
            labels.add("shun", "deo", "A")
            assert labels.standing()["word"].tolist() == ["balk", "shun"]
            assert outer["judgements"].count == 1
        assert labels.gold().label("shun") == "deo"
    assert [path.name for path in tmp_path.glob("workspace.db*")] == ["workspace.db"]


def test_a_frozen_list_that_a_backup_lacks_is_named(workspace):
    backup = workspace.labels.database.backup()
    workspace.study.frozen.freeze("submitted")
    assert loss_notice(backup, workspace.labels.database) == "The backup lacks the frozen gold “submitted”."
