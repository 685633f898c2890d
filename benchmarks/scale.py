"""Time and memory from text to the default ranking, for 34M, 102M and 339M words.

python benchmarks/scale.py CORPUS.jsonl...

The input repeats the corpora. Each repeat respells every long word that ends in one of four letters, so that the
vocabulary keeps growing. It takes 4 GB of temporary files. Each size is timed once, in a new workspace.
Set DEOEXPLORE_RESOURCES to a folder with the default method's resources, so that fetching them is not timed.
"""

import json
import sys
import tempfile
from itertools import count
from pathlib import Path

import pyarrow.compute as pc
from processes import deoexplore

from deoexplore import Workspace

WORDS_PER_FILE = 33_900_000
FILE_COUNTS = 1, 3, 10
LONG_WORD_END = r"([a-z]{4}[desn])([ ,.])"


def endless_texts(corpora):
    for repeat in count():
        for corpus in corpora:
            with Path(corpus).open(encoding="utf-8") as lines:
                for line in lines:
                    yield respelled(json.loads(line)["text"], "q" * repeat)


def respelled(text, ending):
    return pc.replace_substring_regex(text, LONG_WORD_END, rf"\1{ending}\2").as_py() if ending else text


def write_file(path, texts):
    words = 0
    with path.open("w", encoding="utf-8") as file:
        while words < WORDS_PER_FILE:
            text = next(texts)
            print(json.dumps({"text": text}), file=file)
            words += len(text.split())


def measure(folder, paths):
    add = deoexplore(folder, "corpus", "add", "it", *paths)
    rank = deoexplore(folder, "rank", "it", "--csv")
    if "attested" not in rank.output.partition("\n")[0]:
        sys.exit("The default method fell back to rate. Fetch its resources first: see `deoexplore resource`.")
    corpus = Workspace(folder).corpora["it"]
    wall, cpu = add.seconds + rank.seconds, add.cpu_seconds + rank.cpu_seconds
    costs = " | ".join(f"{step.seconds:.1f} s, {step.megabytes:,.0f} MB" for step in (add, rank))
    millions = corpus.words / 1e6
    print(f"| {millions:.0f}M | {len(corpus.forms):,} | {costs} | {wall / millions:.3f} | {cpu / millions:.3f} |")


def main(corpora):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.jsonl" for number in range(max(FILE_COUNTS))]
        texts = endless_texts(corpora)
        for path in paths:
            write_file(path, texts)
        print("| Words | Forms | `corpus add` | the first `rank` | Seconds for each million | CPU seconds for each |")
        print("|--:|--:|--:|--:|--:|--:|")
        for files in FILE_COUNTS:
            measure(Path(folder) / f"workspace of {files}", paths[:files])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
