"""The baseline: Hearst's (1992) patterns for English, matched on words and tags, so that no parser error costs them."""

import re

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, pack
from deoexplore.lexicon.hypernyms.paths import Links
from deoexplore.semantics.syntax.columns import word_classes

_CUE_WORDS = {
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

_PHRASE = "[Mny]*N+(?!N)"
_LIST = f"(?P<x>{_PHRASE}(?:(?:,c|,|c){_PHRASE})*)"
_CLASSIC = [
    f"(?P<y>N),?(?:sa|i){_LIST}",  # Y such as X, Y including X, Y especially X
    f"sM*N*(?P<y>N)a{_LIST}",  # such Y as X
    f"{_LIST},?coM*N*(?P<y>N)",  # X and other Y, X or other Y
]
_LATER = [
    f"(?P<y>N),?l{_LIST}",  # Y like X, Y particularly X, Y notably X
    f"{_LIST},?cyoM*N*(?P<y>N)",  # X or any other Y, X or some other Y
    "(?P<x>N)b(?:nM*(?:kf)?|kf)M*N*(?P<y>N)",  # X is a Y, X is a kind of Y
]
PATTERNS = {"hearst": _CLASSIC, "hearst extended": _CLASSIC + _LATER}
_CUE = re.compile("sa|Na|[ilo]|b[nk]")
"""Every pattern holds one of these, so other sentences need no search."""


class Hearst:
    def __init__(self, corpus: Corpus) -> None:
        self._of_form = np.zeros(len(corpus.forms), np.uint8)
        for letter, words in _CUE_WORDS.items():
            self._of_form[corpus.forms.flags(words.split())] = ord(letter)
        self._of_tag = np.where(np.isin(word_classes(corpus), _MODIFIERS), ord("M"), ord("."))

    def matches(self, links: Links) -> dict[str, np.ndarray]:
        """For each set of patterns, the packed pair of X and Y at each match."""
        text = self._letters(links)
        edges = np.append(np.unique(links.trees.start), len(text))
        cue_positions = [cue.start() for cue in _CUE.finditer(text)]
        next_edges = np.unique(np.searchsorted(edges, cue_positions, "right"))
        sentences = list(zip(edges[next_edges - 1].tolist(), edges[next_edges].tolist(), strict=True))
        found = {pattern: _find(re.compile(pattern), text, sentences) for pattern in _CLASSIC + _LATER}

        pairs = {}
        for name, patterns in PATTERNS.items():
            tokens = np.concatenate([found[pattern] for pattern in patterns])
            x, y = links.noun[tokens].T
            pairs[name] = pack(x, y)[x != y]
        return pairs

    def _letters(self, links: Links) -> str:
        """A letter for each token. *Kind* is a cue only in *a kind of* and *is kind of*, and elsewhere a noun."""
        cues = self._of_form[links.form]
        by_tag = np.where(links.noun != NO_NOUN, ord("N"), self._of_tag[links.trees.word_class]).astype(np.uint8)
        previous, following = np.roll(cues, 1), np.roll(cues, -1)
        in_kind_of = np.isin(previous, [ord("n"), ord("b")]) & (following == ord("f"))
        is_cue = np.where(cues == ord("k"), in_kind_of, cues > 0)
        return np.where(is_cue, cues, by_tag).tobytes().decode()


def _find(pattern: re.Pattern[str], text: str, sentences: list[tuple[int, int]]) -> np.ndarray:
    """The tokens of X and Y. The last noun of each phrase in the list is an X."""
    pairs = [
        (match.start("x") + phrase.end() - 1, match.start("y"))
        for start, stop in sentences
        for match in pattern.finditer(text, start, stop)
        for phrase in re.finditer("N+", match["x"])
    ]
    return np.array(pairs, np.int64).reshape(-1, 2)
