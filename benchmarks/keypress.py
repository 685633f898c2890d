"""From a key press to the next word, beside the round trip of a bare Streamlit fragment.

python benchmarks/keypress.py CORPUS

The pages are open side by side in Chromium, and take key presses by turns. Each time is taken in the page, from the key
event to the frame that paints the new text. For the card that is the next word, and then the label listed as saved.
"""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from deoexplore import Workspace

PRESSES, WARM_UP = 20, 3
READING = 0.5
"""Seconds between presses."""

WORD, SAVED, COUNT = ".card[data-ready] .word", ".card .recent", "[data-testid=stText]"

BARE = """
import streamlit as st

@st.fragment
def count():
    st.session_state["n"] = st.session_state.get("n", 0) + st.button("Next", shortcut="d")
    st.text(st.session_state["n"])

count()
"""

WATCH = """element => {
    let pressed;
    addEventListener("keydown", event => { pressed = event.timeStamp }, { capture: true, once: true });
    (window.elapsed ??= []).push(new Promise(resolve => {
        const before = element.textContent;
        const observer = new MutationObserver(() => {
            if (element.textContent === before) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        });
        observer.observe(element, { childList: true, characterData: true, subtree: true });
    }));
}"""


def serve(stack, *arguments):
    """Run a Python module whose last argument is a port, until the stack closes. Returns its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    process = subprocess.Popen([sys.executable, "-m", *map(str, arguments), str(address[1])], stdout=subprocess.DEVNULL)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(address) == 0:
                return "http://{}:{}".format(*address)
        time.sleep(0.1)
    sys.exit(f"{arguments[0]} did not start")


def press(page, key, *selectors):
    """The milliseconds until each of some elements has changed."""
    time.sleep(READING)
    for selector in selectors:
        page.locator(selector).evaluate(WATCH)
    page.keyboard.press(key)
    return page.evaluate("Promise.all(window.elapsed.splice(0))")


def spread(times):
    """The median, and in brackets the 90th percentile."""
    return f"{median(times):.0f} ({quantiles(times, n=10)[-1]:.0f})"


def main(corpus, scratch, stack):
    workspace = Workspace(scratch / "workspace")
    workspace.corpora.add("c", corpus)
    workspace.pools.create("p", workspace.study.runs("c"), ["Pool: p"], depth=PRESSES + WARM_UP + 1, with_judged=True)
    (scratch / "bare.py").write_text(BARE)
    quiet = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
    bare = serve(stack, "streamlit", "run", scratch / "bare.py", *quiet, "--server.port")
    app = serve(stack, "deoexplore", "app", "--no-browser", "--workspace", workspace.folder, "--port")
    chromium = stack.enter_context(sync_playwright()).chromium
    browser = chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-background-networking"])

    def open_page(url):
        page = browser.new_page()
        page.set_default_timeout(300_000)
        page.goto(url)
        return page

    def open_card(queue):
        page = open_page(f"{app}/annotate?corpus=c&queue={queue}")
        page.get_by_label("Your name").fill(queue)
        page.keyboard.press("Enter")
        return page

    print("| Queue | Bare fragment, ms | Next word, ms | Ratio | Saved, ms | Ratio |\n|---|--:|--:|--:|--:|--:|")
    baseline = open_page(bare)
    for queue in ("Ranking", "Pool: p", "Suggestions"):
        card, keys = open_card(queue), islice(cycle("dnn"), WARM_UP + PRESSES)
        turns = [press(baseline, "d", COUNT) + press(card, key, WORD, SAVED) for key in keys]
        theirs, *ours = zip(*turns[WARM_UP:], strict=True)
        cells = " | ".join(f"{spread(times)} | {median(times) / median(theirs):.2f}" for times in ours)
        print(f"| {queue.split(':')[0]} | {spread(theirs)} | {cells} |")
        print(f"{queue} ended at: {card.locator('.status').text_content()}", file=sys.stderr)
        card.close()
    assert len(workspace.labels.history()) == 3 * (WARM_UP + PRESSES)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as resources:
        main(sys.argv[1], Path(folder), resources)
