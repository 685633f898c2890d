"""Write the English corpora on which nothing was tuned, as JSON Lines files for quality.py.

python benchmarks/held_back.py ROOT NLTK_CORPORA OUTPUT

ROOT is `/`, or a folder into which `dpkg -x` has unpacked Debian 12's bible-kjv, bible-kjv-text, fortunes, jargon-text
and python3.11-doc. NLTK_CORPORA is the folder of NLTK's data that has switchboard, treebank and webtext.
"""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path


def read(paths, without=r"^\Z"):
    """The text of each file, less what a regular expression matches."""
    return [re.sub(without, "", path.read_text("utf-8", "replace"), flags=re.MULTILINE) for path in sorted(paths)]


def bible(root):
    command = [root / "usr/bin/bible", "-p", root / "usr/lib", "-f", "Gen1:1-Rev22:21"]
    verses = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [re.sub(r"^\S+ ", "", verses, flags=re.MULTILINE)]


def corpora(root, nltk):
    share = root / "usr/share"
    fortunes = (path for path in (share / "games/fortunes").iterdir() if not path.suffix)
    return {
        "bible": bible(root),
        "fortunes": read(fortunes, without="^%$"),
        "jargon": [gzip.decompress((share / "doc/jargon-text/jargon.txt.gz").read_bytes()).decode()],
        "python-docs": read((share / "doc/python3.11/html/_sources").rglob("*.txt")),
        "switchboard": read([nltk / "switchboard/transcript"], without=r"^[AB]\.\d+:"),
        "web-text": read((nltk / "webtext").glob("*.txt")),
        "wsj": read((nltk / "treebank/raw").iterdir(), without=r"^\.START"),
    }


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    root, nltk, output = map(Path, sys.argv[1:])
    output.mkdir(parents=True, exist_ok=True)
    for name, texts in corpora(root, nltk).items():
        lines = (json.dumps({"text": text}) + "\n" for text in texts)
        (output / f"{name}.jsonl").write_text("".join(lines), "utf-8")
