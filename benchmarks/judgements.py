"""Labels under load: pages with 1,000 and with 100,000 judgements, and eight processes writing at once.

python benchmarks/judgements.py [CORPUS]

With no corpus, it times only importing, reading gold and agreement.
"""

import os
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path
from statistics import median

from processes import deoexplore
from streamlit import config
from streamlit.testing.v1 import AppTest

from deoexplore import Recipe, Workspace
from deoexplore.io.paths import APP
from deoexplore.labels.judgements import LABELS
from deoexplore.workspace import VARIABLE

SIZES = (1_000, 100_000)
ANNOTATORS, OVERLAP = 5, 2
PAGES = ("candidates", "annotate", "curves", "evaluate", "pools", "agreement", "report")
REPEATS = 15
WRITERS, EACH = 8, 500


def fill(folder, size):
    """Import random judgements of the corpus's commonest words, and return the seconds that took."""
    forms, rng = Workspace(folder).corpora["c"].forms, random.Random(0)
    words = [word for word in forms.words[(-forms.counts).argsort(kind="stable")] if word.isalpha()]
    words += [f"rare{n}" for n in range(size)]
    rows = [
        f"{word},{rng.choice(LABELS)},A{annotator}\n"
        for word in words[: size // OVERLAP]
        for annotator in rng.sample(range(ANNOTATORS), OVERLAP)
    ]
    (folder / "labels.csv").write_text("word,label,annotator\n" + "".join(rows), encoding="utf-8")
    return deoexplore(folder, "labels", "import", folder / "labels.csv").seconds


def cpu(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def time_page(name, folders, tab=None):
    """The median CPU seconds of a page's script, in each workspace by turns, each time just after a new label."""
    script = str(APP.parent / "pages" / name / "page.py")
    apps = {folder: AppTest.from_file(script, default_timeout=600) for folder in folders}
    times = {folder: [] for folder in folders}
    for n in range(REPEATS):
        for folder, app in apps.items():
            os.environ[VARIABLE] = str(folder)
            app.session_state["view"], app.session_state["annotator"] = ("c", Recipe()), "A0"
            if tab:
                app.session_state[f"{name}.tab"] = tab
            Workspace(folder).labels.add(f"{name}{n}", "deo", "A0")
            times[folder].append(cpu(app.run))
            assert not app.exception, app.exception
    return [median(times[folder]) for folder in folders]


def write(folder, annotator):
    labels = Workspace(folder).labels
    for n in range(EACH):
        labels.add(f"w{n}", "deo", annotator)


def write_at_once(scratch):
    start = time.perf_counter()
    with ProcessPoolExecutor(WRITERS) as pool:
        list(pool.map(write, [scratch / "shared"] * WRITERS, [f"A{n}" for n in range(WRITERS)]))
    seconds, kept = time.perf_counter() - start, len(Workspace(scratch / "shared").labels.standing())
    print(f"{WRITERS} processes kept {kept:,} of {WRITERS * EACH:,} labels in {seconds:.1f} s, with no error.\n")


def time_annotators(scratch):
    """Each annotator judges the same 200 words, so the judgements grow linearly and the rows of pairs quadratically."""
    print("| Annotators | Judgements | Pairs | Import | Reading gold | Agreement | Its pairs |")
    print("|--:" * 7 + "|")
    for people in (10, 20, 40, 80):
        folder, rng = scratch / f"team-{people}", random.Random(0)
        rows = [f"w{word},{rng.choice(LABELS)},A{name}\n" for name in range(people) for word in range(200)]
        sheet = BytesIO("".join(["word,label,annotator\n", *rows]).encode())
        ws = Workspace(folder)
        steps = [
            lambda ws=ws, sheet=sheet: ws.study.read_labels(sheet).apply(),
            ws.labels.gold,
            lambda ws=ws: ws.study.agreement().summary(),
            lambda ws=ws: ws.study.agreement().pairs(),
        ]
        seconds = " | ".join(f"{cpu(step):.3f}" for step in steps)
        print(f"| {people} | {len(rows):,} | {people * (people - 1) // 2:,} | {seconds} |")


def compare_sizes(corpus, scratch):
    config.set_option("server.address", "127.0.0.1")  # As `deoexplore app` does. Nothing is served here.
    folders = [scratch / str(size) for size in SIZES]
    deoexplore(folders[0], "corpus", "add", "c", corpus)
    shutil.copytree(*folders)
    rows = {"`labels import`, wall time": [fill(folder, size) for folder, size in zip(folders, SIZES, strict=True)]}
    rows["`evaluate`, wall time"] = [min(deoexplore(f, "evaluate", "c").seconds for _ in range(3)) for f in folders]
    rows["reading gold, once a process"] = [cpu(Workspace(folder).labels.gold) for folder in folders]
    rows |= {f"{name.title()} page": time_page(name, folders) for name in PAGES}
    rows["Evaluate page, Intervals tab"] = time_page("evaluate", folders, "Intervals")
    print(f"| Seconds | {SIZES[0]:,} | {SIZES[1]:,} | Ratio |\n|---|--:|--:|--:|")
    for name, (few, many) in rows.items():
        print(f"| {name} | {few:.3f} | {many:.3f} | {many / few:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_annotators(Path(scratch))
        if len(sys.argv) > 1:
            write_at_once(Path(scratch))
            compare_sizes(sys.argv[1], Path(scratch))
