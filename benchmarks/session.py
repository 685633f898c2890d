"""An hour's work in the app, done quickly: how long each step takes, and how much memory the server holds.

python benchmarks/session.py CORPUS LANGUAGE [ROUNDS]

Chromium drives one real server. A round is 10 changes of recipe, word or page, and then 50 labels, in the Ranking and
Suggestions queues by turns. No recipe comes twice. Memory is the resident size of the server and its workers.
"""

import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median

import psutil
from keypress import SAVED, WATCH, serve
from playwright.sync_api import sync_playwright

from deoexplore import Workspace

LABELS = 50

PREPARE = """
const now = performance.now.bind(performance);
performance.now = () => now() - 300;  // So that the card need not wait for its word to be read.
window.WebSocket = class extends WebSocket {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", () => { window.heard = now() });
    }
};
window.isIdle = () => now() - window.heard > 50 && document.querySelector("[data-test-script-state=notRunning]");
"""


class Session:
    """Steps on a page, and the seconds that each kind has taken."""

    def __init__(self, page):
        self.page, self.seconds = page, defaultdict(list)

    def step(self, kind, action):
        """It ends when the server has answered and been silent for 50 ms, and the page has been drawn."""
        self.page.evaluate("delete window.heard")
        start = time.perf_counter()
        action()
        self.page.wait_for_function("isIdle()")
        self.seconds[kind].append(time.perf_counter() - start)
        assert not self.page.get_by_test_id("stException").count(), kind

    def enter(self, kind, field, value):
        self.page.locator(f".st-key-{field} input").fill(str(value))
        self.step(kind, lambda: self.page.keyboard.press("Enter"))

    def visit(self, name):
        self.step(name, self.page.get_by_role("link", name=name).first.click)

    def label(self, key):
        self.page.locator(SAVED).evaluate(WATCH)
        start = time.perf_counter()
        self.page.keyboard.press(key)
        self.page.wait_for_function("Promise.all(window.elapsed.splice(0))")
        self.seconds["Label saved"].append(time.perf_counter() - start)

    def round(self, number, word, commonest):
        self.enter("Cut-off", "sidebar-min_corpus", 11 + number)
        self.enter("Word", "search", word)
        self.enter("Commonest word", "search", commonest)
        phrases = self.page.locator(".st-key-sidebar-phrases label").first
        self.step("Phrases on", phrases.click)
        self.step("Phrases off", phrases.click)
        self.visit("Curves")
        self.visit("Evaluate")
        self.visit("Candidates")
        self.visit("Annotate")
        if not number:
            self.page.get_by_label("Your name").fill("A")
            self.step("Name", lambda: self.page.keyboard.press("Enter"))
        if number % 2:
            self.enter("Suggestions", "queue", "Suggestions")
        self.page.locator(".card").focus()
        for key in islice(cycle("dnnnn"), LABELS):
            self.label(key)
        self.visit("Candidates")


def megabytes():
    """Of the server, and of its workers."""
    (server,) = (child for child in psutil.Process().children() if "deoexplore" in child.cmdline())
    return server.memory_info().rss / 1e6, sum(one.memory_info().rss for one in server.children(recursive=True)) / 1e6


def main(corpus, language, rounds, workspace, stack):
    forms = workspace.corpora.add("c", corpus, language=language).forms
    by_count = forms.words[(-forms.counts * forms.is_word).argsort()]
    app = serve(stack, "deoexplore", "app", "--no-browser", "--workspace", workspace.folder, "--port")
    chromium = stack.enter_context(sync_playwright()).chromium
    browser = chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-background-networking"])
    page = browser.new_page(viewport={"width": 1600, "height": 1000})
    page.set_default_timeout(60_000)
    page.add_init_script(PREPARE)
    session = Session(page)
    session.step("First screen", lambda: page.goto(f"{app}/?corpus=c"))
    page.get_by_text("More options").click()

    print("| Labels | Server, MB | Workers, MB |\n|--:|--:|--:|")
    for number in range(rounds):
        session.round(number, by_count[500 + number], by_count[0])
        print("| {:,} | {:.0f} | {:.0f} |".format(LABELS * (number + 1), *megabytes()), flush=True)
    print("\n| Step | First, s | Median, s |\n|---|--:|--:|")
    for kind, seconds in session.seconds.items():
        print(f"| {kind} | {seconds[0]:.2f} | {median(seconds):.2f} |")
    assert len(workspace.labels.history()) == rounds * LABELS


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as resources:
        main(*sys.argv[1:3], int([*sys.argv, 20][3]), Workspace(folder), resources)
