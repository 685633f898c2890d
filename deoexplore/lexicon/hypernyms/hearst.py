"""The baseline: Hearst's (1992) patterns for English, matched on words and tags, so that no parser error costs them."""

import re

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, pack
from deoexplore.lexicon.hypernyms.paths import Links
from deoexplore.semantics.syntax.columns import word_classes

_LETTERS = {
    ",": ",",
    "c": "and or",
    "o": "other",
    "s": "such",
    "a": "as",
    "i": "including especially",
    "l": "like particularly notably",
    "b": "is was are were",
    "k": "kind sort type species form",
    "f": "of",
    "n": "a an",
    "y": "any some",
}
"""A sentence becomes a string with a letter for each token: these, N for a noun, and M for what may precede one."""
_MODIFIERS = ["ADJ", "DET", "NUM"]

_PHRASE = "[Mny]*N++"
_LIST = f"(?P<x>{_PHRASE}(?:(?:,c|,|c){_PHRASE})*)"
_CLASSIC = [f"(?P<y>N),?(?:sa|i){_LIST}", f"sM*N*(?P<y>N)a{_LIST}", f"{_LIST},?coM*N*(?P<y>N)"]
_LATER = [f"(?P<y>N),?l{_LIST}", f"{_LIST},?cyoM*N*(?P<y>N)", "(?P<x>N)b(?:nM*(?:kf)?|kf)M*N*(?P<y>N)"]
PATTERNS = {"hearst": _CLASSIC, "hearst extended": _CLASSIC + _LATER}
"""*Y such as X*, *Y including X*, *Y especially X*, *such Y as X* and *X and/or other Y*; then also *Y like X*,
*Y particularly/notably X*, *X or any/some other Y* and *X is a (kind of) Y*."""
_CUE = re.compile("sa|Na|[ilo]|b[nk]")


class Hearst:
    def __init__(self, corpus: Corpus) -> None:
        self._of_form = np.zeros(len(corpus.forms), np.uint8)
        for letter, words in _LETTERS.items():
            self._of_form[corpus.forms.flags(words.split())] = ord(letter)
        self._of_tag = np.where(np.isin(word_classes(corpus), _MODIFIERS), ord("M"), ord("."))

    def matches(self, links: Links) -> dict[str, np.ndarray]:
        """For each set of patterns, the packed pair of X and Y at each match."""
        cues = self._of_form[links.form]
        letters = np.where(links.noun != NO_NOUN, ord("N"), self._of_tag[links.trees.word_class]).astype(np.uint8)
        is_kind = (cues == ord("k")) & (np.roll(cues, -1) == ord("f")) & np.isin(np.roll(cues, 1), list(b"nb"))
        text = np.where((cues > 0) & ((cues != ord("k")) | is_kind), cues, letters).tobytes().decode()
        edges = np.append(np.unique(links.trees.start), len(text))
        cued = np.unique(np.searchsorted(edges, [cue.start() for cue in _CUE.finditer(text)], "right"))
        sentences = list(zip(edges[cued - 1].tolist(), edges[cued].tolist(), strict=True))
        found = {pattern: _find(re.compile(pattern), text, sentences) for pattern in _CLASSIC + _LATER}
        tokens = {name: np.concatenate([found[pattern] for pattern in chosen]) for name, chosen in PATTERNS.items()}
        return {name: pack(*links.noun[at[np.not_equal(*links.noun[at].T)]].T) for name, at in tokens.items()}


def _find(pattern: re.Pattern[str], text: str, sentences: list[tuple[int, int]]) -> np.ndarray:
    """The tokens of X and Y. The last noun of each phrase in the list is an X."""
    pairs = [
        (match.start("x") + phrase.end() - 1, match.start("y"))
        for start, stop in sentences
        for match in pattern.finditer(text, start, stop)
        for phrase in re.finditer("N+", match["x"])
    ]
    return np.array(pairs, np.int64).reshape(-1, 2)
