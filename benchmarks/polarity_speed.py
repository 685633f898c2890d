"""How many words a second `deoexplore mark` marks, as a whole command.

    python benchmarks/polarity_speed.py TEXT [--other CHECKOUT] [--spacy] [--rounds 3]

CHECKOUT is another version of DEO Explore, which is timed as often. Each time is the median of the rounds. The command
is held to one core, so this needs Linux. It shares a long text among all the cores that it has.
"""

import argparse
import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory


def cpu_seconds(checkout: Path, text: Path, options: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "deoexplore", "--workspace", folder, "mark", str(text), *options]
        subprocess.run(command, cwd=checkout, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path)
    parser.add_argument("--other", type=Path, action="append", default=[])
    parser.add_argument("--spacy", action="store_true", help="Parse with spaCy, not with the built-in grammar.")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    words = len(arguments.text.read_text(encoding="utf-8").split())
    options = [] if arguments.spacy else ["--no-parse"]
    for checkout in (Path(__file__).parents[1], *arguments.other):
        seconds = median(cpu_seconds(checkout, arguments.text.resolve(), options) for _ in range(arguments.rounds))
        print(f"{checkout}: {words:,} words in {seconds:.1f} CPU s, {words / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
