"""Time and memory for 338M words, beside those for the first corpus alone.

python benchmarks/scale.py FIRST.jsonl [OTHER.jsonl ...]

The large input repeats the corpora. Each repeat respells every long word that ends in one of four letters, so that
the vocabulary keeps growing.
"""

import json
import re
import sys
import tempfile
from itertools import count
from pathlib import Path

from processes import deoexplore

from deoexplore import Workspace

WORDS = 338_000_000
LONG_WORD_END = re.compile(r"(?<=[a-z]{4}[desn])(?=[ ,.])")


def enlarge(corpora, path):
    words = 0
    with path.open("w", encoding="utf-8") as file:
        for repeat in count():
            for corpus in corpora:
                with Path(corpus).open(encoding="utf-8") as lines:
                    for text in (json.loads(line)["text"] for line in lines):
                        print(
                            json.dumps({"text": LONG_WORD_END.sub("q" * repeat, text) if repeat else text}), file=file
                        )
                        if (words := words + len(text.split())) >= WORDS:
                            return


def measure(folder, name, path):
    add, rank = deoexplore(folder, "corpus", "add", name, path), deoexplore(folder, "rank", name, "--csv")
    paper = deoexplore(folder, "rank", name, "--method", "certainty", "--csv")
    corpus = Workspace(folder).corpora[name]
    print(f"{name}: {corpus.words:,} words, {len(corpus.forms):,} forms")
    for step, cost in {"corpus add": add, "first rank": rank, "rank by certainty": paper}.items():
        print(f"  {step:18} {cost.seconds:6.1f} s {cost.megabytes:6.0f} MB")
    return add.seconds + rank.seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch) / "large.jsonl"
        enlarge(sys.argv[1:], large)
        small_seconds, large_seconds = measure(scratch, "small", sys.argv[1]), measure(scratch, "large", large)
        print(f"The large corpus takes {large_seconds / small_seconds:.1f}× the time to add and rank.")
