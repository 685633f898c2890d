"""The share of content words that get the right polarity, in sentences whose polarity is written out.

    python benchmarks/polarity_sentences.py benchmarks/polarity_review.txt tests/semantics/sentences/*.txt [--errors]

A line is a sentence. Words in [square brackets] are down, in {braces} none, in <angle brackets> unknown, and others up.
Or else each content word has its arrow, as `mark --to arrows` writes it, and only those words are checked.
"""

import argparse
import re
import tempfile
from pathlib import Path

from deoexplore import Workspace
from deoexplore.semantics.english.parser import english
from deoexplore.semantics.polarity.marking import Marker
from deoexplore.semantics.polarity.scopes import ARROWS, Marked, is_word

BRACKETS = {"[": "down", "{": "none", "<": "unknown", "]": "up", "}": "up", ">": "up"}
ARROW = re.compile("|".join(ARROWS.values()))
AUXILIARIES = {"have", "has", "had", "do", "does", "did"}


def mark(marker: Marker, text: str) -> Marked:
    [marked] = marker.mark(text)
    return marked


def compare(marker: Marker, line: str) -> tuple[Marked, list[bool]]:
    """The marked sentence, and whether each of its content words is right."""
    return compare_arrows(marker, line) if ARROW.search(line) else compare_brackets(marker, line)


def compare_arrows(marker: Marker, line: str) -> tuple[Marked, list[bool]]:
    text = ARROW.sub("", line)
    marked = mark(marker, text)
    found, end = {}, 0
    for word, polarity in zip(marked.sentence.words, marked.polarity, strict=True):
        end = text.index(word, end) + len(word)
        found[end] = ARROWS[polarity]
    return marked, [
        found.get(arrow.start() - earlier) == arrow[0] for earlier, arrow in enumerate(ARROW.finditer(line))
    ]


def compare_brackets(marker: Marker, line: str) -> tuple[Marked, list[bool]]:
    marked = mark(marker, re.sub(r"[\[\]{}<>]", "", line))
    wanted, current = [], "up"
    for token in marker.language.tokenise(line):
        if token in BRACKETS:
            current = BRACKETS[token]
        else:
            wanted.append(current)
    forms = marker.language.fold_all(marked.sentence.words)
    return marked, [
        found == right
        for form, found, right in zip(forms, marked.polarity, wanted, strict=True)
        if is_word(form) and form not in AUXILIARIES and not english().vocabulary.is_function_word(form)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="Show the sentences that have a wrong word.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        markers = {"built-in grammar": Workspace(folder).marker(parse=False), "spaCy": Workspace(folder).marker()}
    for name, marker in markers.items():
        if name == "spaCy" and not marker.parses:
            continue
        for path in arguments.files:
            results = [compare(marker, line) for line in path.read_text("utf-8").splitlines() if line[0] != "#"]
            words = [is_right for _, checks in results for is_right in checks]
            whole = sum(all(checks) for _, checks in results)
            print(f"{name}, {path.name}: {sum(words) / len(words):.1%} of {len(words)} words;", end=" ")
            print(f"{whole} of {len(results)} sentences")
            for marked, checks in results:
                if arguments.errors and not all(checks):
                    print("   ", marked)


if __name__ == "__main__":
    main()
