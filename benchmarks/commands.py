"""CPU seconds for each command as a whole process, and for the same work in a Python session that has ranked once.

python benchmarks/commands.py LANGUAGE CORPUS...

The files make one corpus. WORD is its commonest candidate, which has most lines.
"""

import sys
import tempfile
import time

from processes import deoexplore

from deoexplore import Workspace

COMMANDS = {
    "rank c": lambda ws, word: ws.study.labelled(ws.run("c", min_corpus=11)),
    "rank c --method certainty": lambda ws, word: ws.study.labelled(ws.run("c", method="certainty")),
    "rank c --phrases": lambda ws, word: ws.study.labelled(ws.run("c", phrases=True)),
    "rank c --bootstrap 3": lambda ws, word: ws.study.labelled(ws.run("c", bootstrap=3)),
    "contexts c WORD": lambda ws, word: ws.run("c").contexts(word),
    "frames c WORD": lambda ws, word: ws.run("c").frames(word),
    "concordance c WORD": lambda ws, word: ws.concordance("c", word),
    "uses c WORD": lambda ws, word: ws.uses(ws.run("c"), word).labelled(ws.labels.gold(ws.corpora["c"].language.code)),
    "curves c": lambda ws, word: ws.run("c").curves,
    "evaluate c": lambda ws, word: ws.study.evaluate("c"),
    "report c --output FILE": lambda ws, word: ws.study.report("c").save(ws.folder / "python.html"),
    "suggest c": lambda ws, word: ws.suggestions.table(ws.run("c")),
}


def main(language, paths, workspace):
    def row(command, in_python=""):
        result = deoexplore(workspace.folder, *command)
        print(f"| {' '.join(command[:4])} | {result.cpu_seconds:.2f} | {in_python} |", flush=True)

    print("| Command | As a process | In Python |\n|---|--:|--:|")
    row(["corpus", "add", "c", "--language", language, *paths])
    row(["rank", "c"])
    words = workspace.run("c").ranking.sort_values("corpus_count")["word"].tolist()
    row(["label", words[0], "deo", "--annotator", "A", "--language", language])
    values = {"WORD": words[-1], "FILE": str(workspace.folder / "command.html")}
    for command, call in COMMANDS.items():
        start = time.process_time()
        call(workspace, words[-1])
        row([values.get(part, part) for part in command.split()], f"{time.process_time() - start:.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2:], Workspace(folder))
