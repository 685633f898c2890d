"""Fetching, from a server on loopback that can also fail, stall and send the wrong bytes."""

import hashlib
import os
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from deoexplore import DeoError, Workspace
from deoexplore.knowledge import fetching
from deoexplore.knowledge.fetching import Download, UnavailableError
from deoexplore.knowledge.published import RESOURCES


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        server, content = self.server, self.server.content
        server.requests.append(self)
        if self.path == "/gone":
            return self.send_error(404)
        if server.behaviour == "fails":
            return self.send_error(503)
        if server.behaviour == "is silent":
            return server.closing.wait()
        self.send_response(200)
        if server.behaviour != "never ends":
            self.send_header("Content-Length", len(content))
        self.end_headers()
        with suppress(OSError):
            if server.behaviour == "trickles":
                while not server.closing.wait(0.05):
                    self.wfile.write(b".")
            while server.behaviour == "never ends":
                self.wfile.write(content)
            self.wfile.write({"lies": content[::-1], "breaks off": content[:9]}.get(server.behaviour, content))
        return None

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(write_wordnet, tmp_path, monkeypatch):
    """Stands in for every publisher, and has a small WordNet."""
    folder = write_wordnet({"n rifle": ["n gun"]})
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.content = Path(shutil.make_archive(tmp_path / "WNdb", "gztar", tmp_path, folder.name)).read_bytes()
    server.behaviour, server.requests, server.closing = "works", [], threading.Event()
    url = f"http://127.0.0.1:{server.server_port}/WNdb.tar.gz"
    file = Download(url, len(server.content), hashlib.sha256(server.content).hexdigest())
    for name, resource in RESOURCES.items():
        monkeypatch.setitem(RESOURCES, name, replace(resource, downloads=(file,), spare=()))
    monkeypatch.delenv("DEOEXPLORE_OFFLINE")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


def test_a_fetch_says_what_and_from_where_and_sends_nothing_else(cli, workspace, server):
    said = cli("resource", "fetch", "wordnet").stderr
    assert f"WordNet 3.0, 0 MB, from 127.0.0.1:{server.server_port}" in said
    assert workspace.resources.wordnet().senses("rifle")
    [request] = server.requests
    assert request.path == "/WNdb.tar.gz"
    assert set(request.headers) <= {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection"}


@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        ("fails", "answered with error 503"),
        ("is silent", "stopped answering"),
        ("trickles", "stopped answering"),
        ("lies", "did not send the expected file"),
        ("never ends", "did not send the expected file"),
        ("breaks off", "the connection to 127.0.0.1:.* failed"),
    ],
)
def test_a_failure_is_explained_leaves_nothing_and_is_not_waited_for_again(
    workspace, server, monkeypatch, behaviour, reason
):
    server.behaviour = behaviour
    if reason == "stopped answering":
        monkeypatch.setattr(fetching, "PATIENCE", 0.8)
    for _ in range(2):
        with pytest.raises(UnavailableError, match=reason):
            Workspace().resources.obtain("wordnet")
    assert len(server.requests) == 1
    assert not any(path.is_dir() for path in workspace.resources.folder.iterdir())


def test_a_failure_is_tried_again_on_request_or_a_day_later(workspace, server):
    resources, server.behaviour = workspace.resources, "fails"
    for each in (resources, resources, Workspace().resources):
        with pytest.raises(UnavailableError, match="resource add wordnet PATH"):
            each.obtain("wordnet", insist=True)
    assert len(server.requests) == 2
    server.behaviour = "works"
    os.utime(resources.folder / ".wordnet.failed", (0, 0))
    resources.obtain("wordnet")
    assert resources.has("wordnet")


def test_the_default_ranks_by_rate_after_a_failure_and_the_named_method_refuses(cli, make_corpus, server):
    make_corpus("They deny any part in it. " * 20)
    server.behaviour = "lies"
    for _ in range(2):
        result = cli("rank", "tiny", "--csv")
        assert "by rate, because informed cannot run. WordNet could not be fetched" in result.stderr
        assert "deny" in result.stdout
    assert len(server.requests) == 1
    assert "did not send the expected file" in cli.fails("rank", "tiny", "--method", "informed")


def with_spare(monkeypatch):
    """WordNet's first publisher no longer has it."""
    [file] = RESOURCES["wordnet"].downloads
    gone = file._replace(url=f"http://{file.host}/gone")
    monkeypatch.setitem(RESOURCES, "wordnet", replace(RESOURCES["wordnet"], downloads=(gone,), spare=(file,)))


def test_the_spare_publisher_is_tried_next_and_both_failures_are_told(cli, workspace, server, monkeypatch):
    with_spare(monkeypatch)
    server.behaviour = "fails"
    assert re.search("error 404, and .* error 503", cli.fails("resource", "fetch", "wordnet"))
    server.behaviour = "works"
    assert cli("resource", "fetch", "wordnet").stderr.count("Fetching WordNet") >= 2
    assert workspace.resources.wordnet().senses("rifle")


def test_a_stall_is_not_waited_for_twice(workspace, server, monkeypatch):
    wordnet, server.behaviour = RESOURCES["wordnet"], "is silent"
    monkeypatch.setitem(RESOURCES, "wordnet", replace(wordnet, spare=wordnet.downloads))
    monkeypatch.setattr(fetching, "PATIENCE", 0.8)
    with pytest.raises(UnavailableError, match="stopped answering"):
        workspace.resources.obtain("wordnet")
    assert len(server.requests) == 1


@pytest.mark.skipif(not shutil.which("ar"), reason="needs ar")
def test_a_debian_package_is_read(workspace, server, tmp_path):
    members = {"debian-binary": b"2.0\n", "control.tar.gz": b"odd", "data.tar.gz": server.content}
    for name, content in members.items():
        (tmp_path / name).write_bytes(content)
    subprocess.run(["ar", "rc", "wordnet.deb", *members], cwd=tmp_path, check=True)
    workspace.resources.add("wordnet", tmp_path / "wordnet.deb")
    assert workspace.resources.wordnet().senses("rifle")
    (tmp_path / "wordnet.deb").write_text("<html>Not found</html>")
    with pytest.raises(DeoError, match="not a Debian package"):
        workspace.resources.add("wordnet", tmp_path / "wordnet.deb")


def test_waiting_for_another_command_is_shown(workspace, server):
    workspace.resources.folder.mkdir(parents=True)
    other, steps = FileLock(workspace.resources.folder / ".wordnet.lock"), []

    def progress(step, done):
        steps.append(step)
        other.release()

    other.acquire()
    workspace.resources.obtain("wordnet", progress)
    assert steps[0] == "Waiting for another command to fetch WordNet"
    assert workspace.resources.has("wordnet")


def test_one_setting_forbids_all_fetching(cli, workspace, server, monkeypatch):
    monkeypatch.setenv("DEOEXPLORE_OFFLINE", "1")
    assert "DEOEXPLORE_OFFLINE" in cli.fails("resource", "fetch", "wordnet")
    with pytest.raises(UnavailableError, match="DEOEXPLORE_OFFLINE"):
        workspace.resources.obtain("wordnet", insist=True)
    assert not server.requests


def test_commands_that_start_together_fetch_once(workspace, server):
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda _: Workspace().resources.obtain("wordnet"), range(3)))
    assert len(server.requests) == 1


def test_a_cancelled_fetch_is_no_failure(workspace, server):
    def cancel(step, done):
        raise KeyboardInterrupt

    server.behaviour = "is silent"
    with pytest.raises(KeyboardInterrupt):
        workspace.resources.obtain("wordnet", cancel)
    assert not workspace.resources.obstacle("wordnet")


@pytest.mark.parametrize("has_record", [True, False])
def test_a_damaged_copy_is_fetched_again(workspace, server, has_record):
    resources = workspace.resources
    resources.obtain("wordnet")
    if not has_record:
        (resources.folder / "wordnet" / "checksum").unlink()
    (resources.folder / "wordnet" / "data.noun").write_text("cut short")
    with pytest.raises(DeoError, match="copy is damaged"):
        resources.wordnet()
    resources.obtain("wordnet")
    assert resources.wordnet().senses("rifle")
    assert resources.notice("wordnet") == "The workspace’s copy of WordNet was damaged, and has been fetched again."
