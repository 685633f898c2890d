"""Whether 11 rounds from *any* are safe and quick. Times are of whole commands, beside the plain script's.

python benchmarks/bootstrap.py CORPUS.jsonl...
"""

import csv
import sys
import tempfile
from pathlib import Path

from processes import deoexplore, python
from quality import Referee

from deoexplore.ranking.recipe import METHODS


def measure(corpus, folder):
    strict_ap, plain = Referee(corpus), python(Path(__file__).with_name("plain.py"), corpus).seconds
    deoexplore(folder, "corpus", "add", "it", corpus)
    (folder / "seed.txt").write_text("any\n")
    print(f"{Path(corpus).stem} (plain script: {plain:.1f} s)")
    for method in METHODS:
        ways = [["--npis", folder / "seed.txt"], ["--bootstrap", 11], []]
        results = [deoexplore(folder, "rank", "it", "--method", method, *way, "--csv") for way in ways]
        start, end, full = (strict_ap(row["word"] for row in csv.DictReader(r.output.splitlines())) for r in results)
        print(
            f"  {method:12}  any {start:.3f}  11 rounds {end:.3f}  full list {full:.3f} ({end / full:.0%})"
            f"  {results[1].seconds:.1f} s, {results[1].seconds / plain:.2f} of the plain script,"
            f" {results[1].megabytes:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    for path in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as name:
            measure(path, Path(name))
