"""CPU seconds for a first ranking and for later commands on the same run, beside those of an earlier version.

python benchmarks/session_commands.py CORPUS.jsonl EARLIER_CHECKOUT

Both versions run with this Python. Each later command is timed REPEATS times in turn with the other version's, and the
median is shown. It is a command's first time that counts for a user, so that is shown too.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

REPEATS = 3
FIRST = "rank it --method rate"
LATER = [FIRST, "contexts it deny --method rate", "curves it --method rate", "evaluate it --method rate"]


def cpu_seconds(checkout, workspace, *arguments):
    command = [sys.executable, "-m", "deoexplore", *arguments, "--workspace", workspace]
    process = subprocess.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed in {checkout}: {' '.join(arguments)}")
    return usage.ru_utime + usage.ru_stime


def main(corpus, versions):
    def row(title, *arguments, repeats=1):
        times = [[cpu_seconds(*version, *arguments) for version in versions] for _ in range(repeats)]
        earlier, now = map(statistics.median, zip(*times, strict=True))
        print(f"| {title} | {earlier:.2f} | {now:.2f} | {times[0][1]:.2f} | {earlier / now:.1f}× |", flush=True)

    print("| Command | Earlier | Now | Now, the first time | Ratio |\n|---|--:|--:|--:|--:|")
    row("corpus add", "corpus", "add", "it", corpus)
    row(f"the first {FIRST}", *FIRST.split())
    for command in LATER:
        row(command, *command.split(), repeats=REPEATS)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        main(str(Path(sys.argv[1]).resolve()), [(sys.argv[2], old), (Path(__file__).parents[1], new)])
