from collections import defaultdict

import pytest

from deoexplore.corpus.documents import Sentence

SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@pytest.fixture(autouse=True)
def no_system_wordnet(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path / "no-wordnet"))


@pytest.fixture
def write_wordnet(tmp_path):
    """Write WordNet's files from {"n rifle": ["n gun firearm"]}: each synset's class and words, and its hypernyms."""

    def write(hypernyms):
        names = list(dict.fromkeys([*hypernyms, *(above for each in hypernyms.values() for above in each)]))
        width, folder = 500, tmp_path / "dict"
        offsets = {name: width * [n for n in names if n[0] == name[0]].index(name) for name in names}
        folder.mkdir()
        for code, suffix in SUFFIXES.items():
            lines, senses = [], defaultdict(list)
            for name in (name for name in names if name[0] == code):
                words = name.split()[1:]
                links = [("@", above) for above in hypernyms.get(name, [])]
                links += [("~", below) for below in hypernyms if name in hypernyms[below]]
                fields = [f"{offsets[name]:08} 06 {code} {len(words):02x}", *(f"{word} 0" for word in words)]
                fields += [f"{len(links):03}", *(f"{sign} {offsets[to]:08} {to[0]} 0000" for sign, to in links)]
                fields += ["01 + 08 00"] * (code == "v")
                lines.append(f"{' '.join(fields)} | a gloss".ljust(width - 1) + "\n")
                for word in words:
                    senses[word.lower()].append(f"{offsets[name]:08}")
            index = [f"{word} {code} {len(at)} 0 {len(at)} 1 {' '.join(at)}\n" for word, at in sorted(senses.items())]
            (folder / f"data.{suffix}").write_bytes("".join(lines).encode())
            (folder / f"index.{suffix}").write_bytes("".join(["  1 A licence line\n", *index]).encode())
        return folder

    return write


@pytest.fixture
def parsed():
    """A Sentence from "dogs/NNS/2/nsubj bark/VBP/0/ROOT"."""

    def sentence(text):
        words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
        return Sentence(words, tags=tags, heads=[int(head) for head in heads], relations=relations)

    return sentence
