"""The time and memory of informed beside rate, as whole commands and with downloads aside.

python benchmarks/informed.py CORPUS.jsonl

Each method gets its own copy of a workspace that has only the new index. So the first ranking ever has to lemmatise,
and for informed also to encode every word. A later ranking has another recipe, so that no kept result answers it.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from processes import deoexplore

from deoexplore import Workspace

TRIALS = {"first ever": ([], 4), "later": (["--iterations", 11], 1.5), "the same again": (["--iterations", 11], 1.5)}


def main(corpus, folder):
    deoexplore(folder / "rate", "corpus", "add", "it", corpus)
    shutil.copytree(folder / "rate", folder / "informed")
    for name in ("wordnet", "encoder"):
        Workspace(folder / "informed").resources.obtain(name)
    for title, (options, target) in TRIALS.items():
        rate, informed = (
            deoexplore(folder / method, "rank", "it", "--csv", "--method", method, *options)
            for method in ("rate", "informed")
        )
        print(
            f"{title:15} {informed.seconds:.1f} s against {rate.seconds:.1f}: {informed.seconds / rate.seconds:.2f}",
            f"(target {target});  CPU {informed.cpu_seconds:.1f} s against {rate.cpu_seconds:.1f}:",
            f"{informed.cpu_seconds / rate.cpu_seconds:.2f};  {informed.megabytes:.0f} MB against {rate.megabytes:.0f}",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
