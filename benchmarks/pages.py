"""How long the server takes to draw each page: at the first visit, again, and after one more label.

python benchmarks/pages.py CORPUS [LABELS ...]

CORPUS is `demo` or an English corpus's path. The figures are printed for each number of LABELS in the workspace, by
default 0 and 5000. Those labels are random, and given by two annotators.

One real server is asked for the pages in turn, as a browser would ask, so a first visit pays only for what no earlier
page has made. The first column is therefore a new corpus's; the later ones find its rankings stored. Each time is the
server's CPU time in milliseconds, which leaves out what the browser does.
"""

import random
import sys
import tempfile
from contextlib import ExitStack
from statistics import median

import pandas as pd
import psutil
from keypress import serve
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from deoexplore import Workspace

ROUNDS = 3
ANNOTATORS = ("Anna", "Ben")
VIEWS = [
    "candidates",
    "candidates?word=prevent&tab=Elsewhere",
    "candidates?word=prevent&tab=Licenses",
    "candidates?word=prevent&tab=Uses",
    "candidates?word=prevent&tab=Spread",
    "annotate",
    "annotate?queue=Suggestions",
    "annotate?queue=Lines",
    "curves",
    "evaluate",
    "evaluate?tab=Judge next",
    "evaluate?tab=Intervals",
    "evaluate?tab=Precision and recall",
    "evaluate?tab=Lexicon",
    "corpora",
    "search?query=refus* to",
    "licensing",
    "npis",
    "compare",
    "polarity",
    "pools",
    "agreement",
    "report",
    "types",
    "hypernyms",
    "tagger",
]


def open_tab(url):
    """A new browser tab's connection to the app, without the browser."""
    cookie = {"Cookie": f"deoexplore-annotator={ANNOTATORS[0]}"}
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    return connect(address, origin=url, additional_headers=cookie, max_size=None, compression=None, proxy=None)


def draw(tab, view, corpus):
    """Ask for a page, and return the CPU milliseconds that the server has spent when it is complete."""
    page, _, query = view.partition("?")
    request = BackMsg()
    request.rerun_script.page_name = page
    request.rerun_script.query_string = f"corpus={corpus}&{query}"
    start = server_seconds()
    tab.send(request.SerializeToString())
    while not is_last(ForwardMsg.FromString(tab.recv())):
        pass
    return 1000 * (server_seconds() - start)


def server_seconds():
    """The CPU time so far of the server and its workers."""
    return sum(sum(process.cpu_times()[:4]) for process in psutil.Process().children(recursive=True))


def is_last(message):
    """Whether a message completes the page. A page that shows an error must not count as a fast one."""
    alert = message.delta.new_element.alert
    assert alert.format != Alert.ERROR, alert.body
    return message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY


def add_labels(workspace, corpus, count):
    """Both annotators label the commonest words, and call about one in twenty a DEO."""
    forms = workspace.corpora[corpus].forms
    commonest = [str(forms.words[number]) for number in forms.counts.argsort()[::-1][: 2 * count]]
    words = [word for word in commonest if word.isalpha()][: count // len(ANNOTATORS)]
    chance = random.Random(0)
    rows = []
    for word in words:
        label = "deo" if chance.random() < 0.05 else "non-deo"
        rows += [(word, label if chance.random() < 0.95 else "other", name) for name in ANNOTATORS]
    workspace.study.read_labels(pd.DataFrame(rows, columns=["word", "label", "annotator"])).apply()


def time_views(workspace, corpus):
    """For each view: the first visit, the median of later ones, and the median of those that follow a new label."""
    times = {}
    with ExitStack() as stack:
        url = serve(stack, "deoexplore", "app", "--no-browser", "--workspace", workspace.folder, "--port")
        for view in VIEWS:
            with open_tab(url) as tab:
                first = draw(tab, view, corpus)
                again = [draw(tab, view, corpus) for _ in range(ROUNDS)]
                after_label = []
                for number in range(ROUNDS):
                    workspace.labels.add("lack", ("deo", "other")[number % 2], ANNOTATORS[0])
                    after_label.append(draw(tab, view, corpus))
            times[view] = f"{first:,.0f} / {median(again):,.0f} / {median(after_label):,.0f}"
    return times


def main(corpus, counts, folder):
    workspace = Workspace(folder)
    if corpus != "demo":
        corpus = workspace.corpora.add("c", corpus).name
    workspace.corpora[corpus]  # The demo is indexed when it is first asked for.
    columns = []
    for count in counts:
        if count:
            add_labels(workspace, corpus, count)
        columns.append(time_views(workspace, corpus))
    print("Each cell: first visit / again / after a label, in CPU milliseconds.\n")
    print("| Page |", *(f"{count:,} labels |" for count in counts))
    print("|---|" + "--:|" * len(counts))
    for view in VIEWS:
        print(f"| `{view}` |", *(f"{column[view]} |" for column in columns))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], [int(count) for count in sys.argv[2:]] or [0, 5000], scratch)
