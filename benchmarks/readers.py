"""Time each reader on the same few million words.

    python benchmarks/readers.py CORPUS.jsonl [--words 3000000] [--only FORMAT ...] [--against CHECKOUT]

The corpus is written out in every format, with made-up tags. `read` is the reader alone and `add` is reading and
indexing, both in CPU seconds, the best of two. Where a reader is our own, `library` is the nearest library's
time to parse the same file, keeping nothing, also the best of two. With `--against CHECKOUT`, `before` is the time
that another version of DEO Explore takes to add the same file, and the libraries are not timed.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import deque
from html import escape
from html.parser import HTMLParser
from pathlib import Path

import conllu
import openpyxl

from deoexplore import Workspace
from deoexplore.corpus.sources import Source


def load(path, limit):
    """Documents as lists of sentences, until there are enough words."""
    documents, words = [], 0
    for document in Source([path]).documents():
        text = " ".join(" ".join(document.content).split())
        documents.append(re.split(r"(?<=[.!?]) ", text))
        if (words := words + text.count(" ") + 1) >= limit:
            break
    return documents


def count_tokens(path):
    """The size of a file that brings its own tokens."""
    return sum(sentence.size for document in Source([path]).documents() for sentence in document.content)


def tokens(sentence, layout, between):
    words = re.findall(r"\w+|[,.;:!?]", sentence)
    return between.join(
        layout.format(n=n, word=word, lemma=word.lower(), head=n - 1) for n, word in enumerate(words, 1)
    )


CONLLU = "{n}\t{word}\t{lemma}\tNOUN\tNN\tNumber=Sing\t{head}\tdep\t_\t_"
MARKED_UP = {
    # File name: around the file, around a document, and how a sentence is written.
    "text.txt": ("{}", "{}\n\n", lambda s: s + " "),
    "leipzig.txt": ("{}", "{}", lambda s: f"17\t{s}\n"),
    "conllu.conllu": ("{}", "# newdoc\n{}", lambda s: f"# text = {s}\n" + tokens(s, CONLLU, "\n") + "\n\n"),
    "vertical.vrt": (
        "{}",
        "<text>\n{}</text>\n",
        lambda s: "<s>\n" + tokens(s, "{word}\tNN\t{lemma}", "\n") + "\n</s>\n",
    ),
    "penn.mrg": ("{}", "{}", lambda s: "( (S " + tokens(s, "(NP (NN {word}))", "\n    ") + "))\n"),
    "tagged.txt": ("{}", "{}\n", lambda s: tokens(s, "{word}/NN", " ") + "\n"),
    "sgml.sgm": ("{}", '<DOC type="story">\n<TEXT>\n{}</TEXT>\n</DOC>\n', lambda s: f"<P>\n{escape(s, False)}\n</P>\n"),
    "html.html": ("<html><body>{}</body></html>", "<div>{}</div>", lambda s: f"<p>{escape(s, False)}</p>\n"),
    "xml.xml": ("<teiCorpus>{}</teiCorpus>", "<TEI><text>{}</text></TEI>", lambda s: f"<p>{escape(s, False)}</p>\n"),
    "xml-tokens.xml": (
        "<teiCorpus>{}</teiCorpus>",
        "<TEI><text>{}</text></TEI>",
        lambda s: "<s>" + tokens(s, '<w pos="NN" lemma="{lemma}">{word}</w>', " ") + "</s>\n",
    ),
    "subtitles.srt": ("{}", "{}", lambda s: f"1\n00:00:01,000 --> 00:00:02,000\n{s}\n\n"),
}
RECORDS = ["jsonl.jsonl", "json.json", "csv.csv", "excel.xlsx"]


def write(path, documents):
    if path.name in MARKED_UP:
        file, document, sentence = MARKED_UP[path.name]
        path.write_text(file.format("".join(document.format("".join(map(sentence, d))) for d in documents)), "utf-8")
        return
    rows = [[n, " ".join(d[at : at + 5])] for n, d in enumerate(documents) for at in range(0, len(d), 5)]
    records = [{"speech": n, "text": text} for n, text in rows]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        deque(map(book.create_sheet().append, [list(records[0]), *rows]), 0)
        book.save(path)
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([list(records[0]), *rows])
    else:
        path.write_text(json.dumps(records) if path.suffix == ".json" else "\n".join(map(json.dumps, records)))


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def read(path):
    for document in Source([path]).documents_for_index():
        deque(document.content, 0)


ADD = """
import sys, tempfile, time
from deoexplore import Workspace
with tempfile.TemporaryDirectory() as folder:
    corpora = Workspace(folder).corpora
    for name in "ab":
        started = time.process_time()
        corpora.add(name, sys.argv[1])
        print(time.process_time() - started)
"""


def add_with(checkout, path):
    """The better of two times for adding a file with the code in another folder."""
    done = subprocess.run([sys.executable, "-c", ADD, path], cwd=checkout, capture_output=True, check=True)
    return min(map(float, done.stdout.split()))


def with_conllu(path):
    """The columns that we do not keep are left unparsed."""
    unparsed = dict.fromkeys(["feats", "deps", "misc"], lambda cells, n: cells[n])
    with path.open(encoding="utf-8") as file:
        deque(conllu.parse_incr(file, field_parsers=unparsed), 0)


def with_nltk(reader):
    def parse(path):
        import nltk

        nltk.data.path.append(str(path.parent))
        deque(getattr(nltk.corpus.reader, reader)(str(path.parent), [path.name]).tagged_sents(), 0)

    return parse


LIBRARIES = {
    "conllu": with_conllu,
    "penn": with_nltk("BracketParseCorpusReader"),
    "tagged": with_nltk("TaggedCorpusReader"),
    "sgml": lambda path: HTMLParser().feed(path.read_text("utf-8")),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--words", type=int, default=3_000_000)
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    libraries = {} if options.against else LIBRARIES
    documents = load(options.corpus, options.words)
    print("| Format | MB | Words | read | add | before | library |\n|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        corpora = Workspace(Path(folder, "workspace")).corpora
        for path in (Path(folder, name) for name in [*MARKED_UP, *RECORDS]):
            if options.only and path.stem not in options.only:
                continue
            write(path, documents)
            reading = min(seconds(read, path) for _ in range(2))
            adding = min(seconds(corpora.add, f"{path.stem}{n}", path) for n in range(2))
            size, words = path.stat().st_size / 1e6, corpora[f"{path.stem}0"].words
            parse = libraries.get(path.stem)
            library = f"{min(seconds(parse, path) for _ in range(2)):.2f}" if parse else ""
            before = f"{add_with(options.against, path):.2f}" if options.against else ""
            cells = [path.stem, f"{size:.0f}", f"{words:,}", f"{reading:.2f}", f"{adding:.2f}", before, library]
            print(f"| {' | '.join(cells)} |", flush=True)
            path.unlink()


if __name__ == "__main__":
    main()
