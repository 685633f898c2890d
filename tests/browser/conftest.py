"""A real server and a real browser. Without Chromium these tests skip, except in CI, where they fail."""

import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed, so browser tests cannot run")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def free_port():
    """Find a port that nothing listens on."""

    def find():
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return probe.getsockname()[1]

    return find


class Server:
    """`deoexplore app` on a workspace folder. It can be killed, and started again on the same port."""

    def __init__(self, folder, *arguments, port, **popen):
        self.port = port
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "deoexplore", "app", "--no-browser", "--port", str(self.port)]
        self.command += ["--workspace", str(folder), *arguments]
        self.popen = popen
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command, **self.popen)
        for _ in range(1200):
            assert self.process.poll() is None, "the app stopped as it started"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        raise TimeoutError("the app did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def serve(browser, free_port):
    """Start servers, which are stopped after the test."""
    servers = []

    def start(folder, *arguments, port=None, **options):
        servers.append(Server(folder, *arguments, port=port or free_port(), **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def server(serve, workspace):
    return serve(workspace.folder)


@pytest.fixture
def new_page(browser):
    """Open pages, each as another person's browser. None may send a request beyond this machine."""
    contexts, hosts = [], set()

    def open_page(url=None):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 900}))
        contexts[-1].on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        contexts[-1].set_default_timeout(30_000)
        page = contexts[-1].new_page()
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert hosts <= {"127.0.0.1", "localhost", None}


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def pick():
    """Open a select box and choose options in it."""

    def choose(box, *names):
        # A list closes when the page scrolls, and a browser reports a scroll only with its next frame.
        box.scroll_into_view_if_needed()
        box.evaluate("() => new Promise(requestAnimationFrame)")
        box.click()
        for name in names:
            box.page.get_by_role("option", name=name).click()

    return choose
