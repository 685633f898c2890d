"""This version's speed beside an earlier one's, and then on a cluster and at scale.

    python benchmarks/release.py EARLIER_CHECKOUT CORPUS.jsonl... [--only PART ...] [--rounds 3] [--samples FILE ...]

Both versions run with this Python, as whole processes. In each round they take turns, each in a new workspace, and the
median round is shown. Ranking is by `rate`. Short documents and the other formats are made from the English corpora
that are given: news-sized ones from the first, and one-line records from the last. Those formats have
made-up tags, so `--samples` takes real tagged files too, and repeats each to the same size.
"""

import argparse
import json
import os
import re
import tempfile
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import median

import cluster
import readers
import scale
from processes import deoexplore

HERE = Path(__file__).parents[1]
NEWS_ITEM = re.compile(r"(?s).{1,5500}[^.]*\.?")
"""About 900 words, up to a full stop."""
ONE_LINE_RECORDS = 400_000
FORMAT_WORDS = 5_000_000
FORMATS = ["conllu.conllu", "vertical.vrt", "tagged.txt", "text.txt", "jsonl.jsonl"]
SMALL_FILES = 2500
KEY_COUNTS = 2000, 8000
RANK = "rank it --method rate"
LATER = [RANK, "contexts it deny --method rate", "curves it --method rate", "evaluate it --method rate"]
CONCORDANCE = "concordance it the --csv"


class Comparison:
    """Times commands in both versions, and prints a row of a table for each piece of work."""

    def __init__(self, earlier, rounds):
        self.checkouts, self.rounds = (earlier, HERE), rounds
        print("| Work | Earlier, s | Now, s | Ratio | Earlier, CPU s | Now, CPU s | Ratio |\n|---|" + "--:|" * 6)

    def time(self, path, commands=(), options=()):
        """Add a file and then run some commands. The result has, for each version, the steps of each round."""
        results = defaultdict(list)
        for _ in range(self.rounds):
            for version, checkout in enumerate(self.checkouts):
                with tempfile.TemporaryDirectory() as folder:
                    steps = [["corpus", "add", "it", path, *options], *map(str.split, commands)]
                    results[version].append([deoexplore(folder, *step, checkout=checkout) for step in steps])
        return list(results.values())

    def show(self, title, results, *steps):
        """Print the time that the steps with these numbers take together. Step 0 is `corpus add`."""

        def typical(rounds, clock):
            return median(sum(getattr(one[step], clock) for step in steps) for one in rounds)

        cells = [title]
        for clock in ("seconds", "cpu_seconds"):
            earlier, now = (typical(rounds, clock) for rounds in results)
            cells += [f"{earlier:.2f}", f"{now:.2f}", f"{earlier / now:.2f}×"]
        print(f"| {' | '.join(cells)} |", flush=True)


def read_records(path):
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_records(path, records):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


def first_ranking(comparison, corpora, folder):
    items = (
        record | {"text": text} for record in read_records(corpora[0]) for text in NEWS_ITEM.findall(record["text"])
    )
    sentences = (text for record in read_records(corpora[-1]) for text in re.split(r"(?<=[.!?])\s+", record["text"]))
    lines = ({"text": text, "n": number} for number, text in enumerate(islice(sentences, ONE_LINE_RECORDS)))
    short = [write_records(folder / "news-sized.jsonl", items), write_records(folder / "one-line.jsonl", lines)]
    for path in [*corpora, *short]:
        results = comparison.time(path, [RANK])
        comparison.show(f"{path.stem}: `corpus add`", results, 0)
        comparison.show(f"{path.stem}: the first `rank`", results, 1)
        comparison.show(f"{path.stem}: both", results, 0, 1)


def later_commands(comparison, corpora, folder):
    commands = [RANK, *LATER, CONCORDANCE]
    results = comparison.time(corpora[0], commands)
    for step, command in enumerate(commands[1:], 2):
        comparison.show(f"{corpora[0].stem}, later: `{command}`", results, step)


def formats(comparison, corpora, folder):
    documents = readers.load(corpora[0], FORMAT_WORDS)
    for name in FORMATS:
        readers.write(folder / name, documents)
        comparison.show(f"`corpus add` of {FORMAT_WORDS:,} words, {name}", comparison.time(folder / name), 0)


def repeated_samples(comparison, samples, folder):
    for sample in samples:
        copies = FORMAT_WORDS // readers.count_tokens(sample)
        path = folder / sample.name
        path.write_bytes((sample.read_bytes() + b"\n") * copies)
        results = comparison.time(path, options=["--language", "en"])
        comparison.show(f"`corpus add` of {FORMAT_WORDS:,} tokens, {sample.name} repeated", results, 0)
        path.unlink()


def small_files(comparison, corpora, folder):
    text = " ".join(record["text"] for record in islice(read_records(corpora[0]), SMALL_FILES))
    for number in range(SMALL_FILES):
        (folder / f"{number}.txt").write_text(text[4000 * number : 4000 * (number + 1)], encoding="utf-8")
    comparison.show(f"`corpus add` of {SMALL_FILES:,} text files of 4 KB", comparison.time(folder), 0)


def many_keys(comparison, corpora, folder):
    for keys in KEY_COUNTS:
        records = ({"text": f"This is the text of record {number}.", f"key{number}": "a"} for number in range(keys))
        results = comparison.time(write_records(folder / "keys.jsonl", records), ["corpus info it"])
        comparison.show(f"`corpus info` of {keys:,} documents with a key each", results, 1)


COMPARED = {
    "first": first_ranking,
    "later": later_commands,
    "formats": formats,
    "files": small_files,
    "keys": many_keys,
}
PARTS = [*COMPARED, "cluster", "scale"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("corpora", type=lambda path: Path(path).resolve(), nargs="+")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--samples", type=Path, nargs="+", default=[])
    arguments = parser.parse_args()
    if not (arguments.earlier / "deoexplore").is_dir():
        parser.error(f"{arguments.earlier} is no checkout of DEO Explore")

    print(f"Load average at the start: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.\n")
    if compared := [COMPARED[part] for part in arguments.only if part in COMPARED]:
        comparison = Comparison(arguments.earlier, arguments.rounds)
        for part in compared:
            with tempfile.TemporaryDirectory() as folder:
                part(comparison, arguments.corpora, Path(folder))
        with tempfile.TemporaryDirectory() as folder:
            repeated_samples(comparison, arguments.samples, Path(folder))
    if "cluster" in arguments.only:
        print()
        cluster.main(arguments.corpora[0])
    if "scale" in arguments.only:
        print()
        scale.main(arguments.corpora)
    print(f"\nLoad average at the end: {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
