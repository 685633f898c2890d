"""Make the English grammar's word lists from WordNet 3.0's database files.

    python benchmarks/polarity_word_list.py /usr/share/wordnet

It writes `words.tsv` and `irregular.tsv` in `deoexplore/semantics/english/`.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from deoexplore.knowledge.wordnet import PERTAINS, WORD_CLASSES, WordNet
from deoexplore.semantics.english.vocabulary import ADJECTIVE_ENDINGS, FOLDER

KINDS = {18: "person", 5: "thing", 6: "thing", 8: "thing", 15: "thing", 17: "thing", 20: "thing", 28: "time"}
KINDS |= {13: "stuff", 27: "stuff", 14: "group"}
"""By lexicographer file, as in lexnames(5)."""
ALONE = {1, 2, 3, 4, 12, 13, 22, 23, 27}
WITH_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 30, 31}
FRAMES = {14: "two", 6: "adjective", 7: "adjective", 24: "object_to", 26: "that", 29: "that", 28: "to", 33: "ing"}
"""By the number of WordNet's sentence frame."""
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adjective", "5": "adjective", "4": "adverb"}
ONLY_PARTICIPLES = {"sung", "drunk", "swum", "rung", "sunk", "sprung", "shrunk", "stunk"}
PASTS_IN_N = {"won", "ran", "began", "spun", "shone", "outran", "overran"}


def sense_counts(folder: Path) -> dict[tuple[str, str], Counter[int]]:
    """How often each sense of a lemma, numbered from 1, is tagged."""
    counts: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, number, count = line.split()
        lemma, _, rest = key.partition("%")
        counts[lemma, SENSE_TYPES[rest[0]]][int(number)] += int(count)
    return counts


def noun_kind(wordnet: WordNet, lemma: str, counts: Counter[int]) -> str:
    """The commonest kind of the noun's senses, unless two thirds of its uses are abstract."""
    weights: Counter[str] = Counter()
    for number, sense in enumerate(wordnet.senses(lemma), 1):
        weights[KINDS.get(sense.category, "")] += counts[number] + 1 / number
    weights[""] /= 2
    return weights.most_common(1)[0][0]


def features(wordnet: WordNet, lemma: str) -> str:
    """By the first senses. An adjective that pertains to a noun classifies."""
    found = [{4: "act", 12: "feeling"}.get(sense.category) for sense in wordnet.senses(lemma)[:1]]
    for sense in wordnet.senses(lemma, "adjective")[:1]:
        if lemma in sense.words and not lemma.endswith("ing") and any(link[0] == PERTAINS for link in sense.pointers):
            found.append("classifying")
    return " ".join(filter(None, found))


def verb_cells(wordnet: WordNet, lemma: str, counts: Counter[int]) -> list[str]:
    senses = wordnet.senses(lemma, "verb")
    weights = [counts[number] + 1 / number for number in range(1, len(senses) + 1)]

    def share(frames: set[int]) -> float:
        return sum(weight for sense, weight in zip(senses, weights, strict=True) if frames & {*sense.frames}) / sum(
            weights
        )

    frames = sorted({name for number, name in FRAMES.items() if share({number}) > 0.15})
    return [*(str(round(9 * share(kind) ** 0.5)) for kind in (ALONE, WITH_OBJECT)), " ".join(frames)]


def word_rows(folder: Path) -> Iterator[list[str]]:
    """A word is left out if it is never tagged and its ending gives its only class."""
    wordnet, counts = WordNet(folder), sense_counts(folder)
    classes = defaultdict(list)
    for word_class in WORD_CLASSES:
        for lemma in wordnet.lemmas(word_class):
            is_common = word_class != "noun" or any(lemma in sense.words for sense in wordnet.senses(lemma))
            if lemma.replace("-", "").isalpha() and len(lemma) > 1 and is_common:
                classes[lemma].append(word_class)
    for lemma, own in sorted(classes.items()):
        totals = {name: counts[lemma, name].total() for name in own}
        guess = "adverb" if lemma.endswith("ly") else "adjective" if lemma.endswith(ADJECTIVE_ENDINGS) else "noun"
        is_guessed = (
            own == [guess]
            and "feeling" not in features(wordnet, lemma)
            and not lemma.endswith(("ed", "ing", "er", "est"))
        )
        if not any(totals.values()) and (is_guessed or ("-" in lemma and "verb" not in own)):
            continue
        kind = noun_kind(wordnet, lemma, counts[lemma, "noun"]) if "noun" in own else ""
        verb = verb_cells(wordnet, lemma, counts[lemma, "verb"]) if "verb" in own else [""] * 3
        yield [lemma, *(str(totals.get(name, "")) for name in WORD_CLASSES), kind, *verb, features(wordnet, lemma)]


def irregular_rows(folder: Path, known: set[str]) -> Iterator[list[str]]:
    def pairs(name: str) -> list[tuple[str, str]]:
        rows = [line.split() for line in (folder / f"{name}.exc").read_text().splitlines()]
        return [(row[0], lemma) for row in rows for lemma in row[1:] if lemma in known and lemma != row[0]]

    def is_participle(form: str) -> bool:
        return form in ONLY_PARTICIPLES or (form.endswith(("n", "ne")) and form not in PASTS_IN_N)

    with_participle = {lemma for form, lemma in pairs("verb") if is_participle(form)} - {"get", "bear", "strike", "bid"}
    for form, lemma in pairs("verb"):
        if form.endswith(("ing", "s")):
            yield [form, lemma, "VBZ" if form.endswith("s") else "VBG"]
        elif is_participle(form):
            yield [form, lemma, "VBN"]
        else:
            is_only_past = lemma in with_participle or lemma.endswith(("come", "run"))
            yield [form, lemma, "VBD" if is_only_past and not form.endswith("ed") else "VBD VBN"]
    yield from ([form, lemma, "NNS"] for form, lemma in pairs("noun"))
    yield from (
        [lemma[:-2] + "en", lemma, "NNS"] for lemma in sorted(known) if lemma.endswith("man") and lemma != "man"
    )
    yield from ([form, lemma, "JJS" if form.endswith("st") else "JJR"] for form, lemma in pairs("adj"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=Path)
    folder = parser.parse_args().wordnet
    notice = [line for line in (folder / "index.adv").read_text().splitlines() if line.startswith("  ")]
    licence = "".join(f"# {line.strip().partition(' ')[2]}".rstrip() + "\n" for line in notice)
    words = list(word_rows(folder))
    tables = {
        "words.tsv": ("lemma, noun, verb, adjective, adverb, kind, alone, with object, frames, features", words),
        "irregular.tsv": ("form, lemma, tags", irregular_rows(folder, {row[0] for row in words})),
    }
    for name, (columns, rows) in tables.items():
        head = f"# Made from WordNet 3.0 by benchmarks/polarity_word_list.py. Columns: {columns}.\n#\n{licence}"
        (FOLDER / name).write_text(head + "".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
