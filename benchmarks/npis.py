"""The best NPI candidates of some corpora, in random order and unmarked, for a reader to judge blind.

python benchmarks/npis.py LANGUAGE CORPUS...
"""

import sys
import tempfile
import time

from deoexplore import Workspace

TOP = 50

if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for path in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            workspace = Workspace(folder)
            workspace.corpora.add("it", path, language=sys.argv[1])
            run = workspace.run("it")
            start = time.process_time()
            table = workspace.npi_candidates(run).table
            print(f"{path}: {len(table):,} candidates in {time.process_time() - start:.1f} CPU seconds")
            print(*table["phrase"].head(TOP).sample(frac=1, random_state=0), sep="\n")
