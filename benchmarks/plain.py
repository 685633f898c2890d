"""The baseline for speed: from JSON Lines to the paper's three rankings, in the loops that a researcher would write.

python benchmarks/plain.py CORPUS.jsonl
"""

import json
import re
import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

ENGLISH = tomllib.loads((Path(__file__).parents[1] / "annotations/languages/en.toml").read_text(encoding="utf-8"))
TOKEN = re.compile(r"\w+(?=n't)|n't|\w+(?:-\w+)*|\S")


def read(path):
    """The count of each word, and the NPI contexts."""
    npis, well_known = defaultdict(list), set(ENGLISH["well_known"])
    for npi in map(str.split, ENGLISH["npis"]):
        npis[npi[0]].append(npi)
    counts, contexts = Counter(), []
    with Path(path).open(encoding="utf-8") as file:
        for line in file:
            tokens = TOKEN.findall(json.loads(line)["text"].lower().replace("’", "'"))
            counts.update(tokens)
            clause = 0
            for at, token in enumerate(tokens):
                if token in ",;.!?":
                    clause = at + 1
                elif token in npis and any(tokens[at : at + len(npi)] == npi for npi in npis[token]):
                    words = [word for word in tokens[clause:at] if word[0].isalnum()]
                    if well_known.isdisjoint(words):
                        contexts.append(words)
    return Counter({word: n for word, n in counts.items() if word[0].isalnum()}), contexts


def rank(counts, contexts):
    inside = Counter(word for context in contexts for word in context)
    scale = counts.total() / inside.total()
    baseline = {word: n / counts[word] * scale for word, n in inside.items() if n >= 10 and counts[word] >= 150}
    sets = [held for context in contexts if (held := baseline.keys() & context)]
    sizes, distilled, certain = Counter(word for held in sets for word in held), Counter(), baseline
    for held in sets:
        total = sum(baseline[word] for word in held)
        distilled.update({word: baseline[word] / total / sizes[word] for word in held})
    for _ in range(5):
        gained = dict.fromkeys(baseline, 0.0)
        for held in sets:
            (best, word), (second, _), *_ = sorted([(0.0, ""), *((certain[w], w) for w in held)], reverse=True)
            gained[word] += (best - second) / sizes[word]
        certain = gained
    return [sorted(scores, key=scores.get, reverse=True) for scores in (baseline, distilled, certain)]


if __name__ == "__main__":
    for ranking in rank(*read(sys.argv[1])):
        print(*ranking[:10])
