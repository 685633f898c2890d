"""The shortest dependency paths between the nouns of each sentence, with their satellites.

A preposition is folded into the link that it marks, so spaCy and Universal Dependencies give paths of one shape.
A coordinated noun takes the place of the first conjunct: in *authors such as Herrick and Shakespeare*, both names have
the path `X ←“such as”— Y`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, Nouns, pack
from deoexplore.progress import Progress, silent
from deoexplore.semantics.syntax.columns import Columns

LONGEST_PATH = 3
"""In links, a preposition and its object being one."""
LONGEST_SENTENCE = 150
"""In tokens. Longer ones are lists or faults of splitting, and their pairs grow with the square of their length."""
_SENTENCES_AT_ONCE = 20_000
_SATELLITE = ("det", "predet", "amod", "cc", "preconj", "advmod", "nk")

# The columns of `Paths.steps`.
_UP, _SATELLITES, _FIRST_LINK = 0, 1, 3
_COLUMNS = 2 + 2 * LONGEST_PATH


class Paths(NamedTuple):
    """A row for each path between two noun tokens: once bare, and once more for each satellite."""

    nouns: np.ndarray
    """The nouns at the two ends, packed."""
    positions: np.ndarray
    """Where the two stand in the corpus."""
    steps: np.ndarray
    """How many links lead up; each end's satellite; then link, word, link…, padded with zeros. See `describe`."""

    def digests(self) -> np.ndarray:
        """A 64-bit hash of each row of steps."""
        digests = np.zeros(len(self.steps), np.uint64)
        for column in self.steps.T:
            digests = (digests ^ column.view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
            digests ^= digests >> np.uint64(29)
        return digests.view(np.int64)


class Links:
    """Some sentences as trees of content words. A link is a relation's number or, if negative, a packed preposition."""

    def __init__(self, corpus: Corpus, nouns: Nouns, starts: np.ndarray, stops: np.ndarray) -> None:
        self.trees = trees = Columns(corpus, starts)
        self.positions = expand_spans(starts, stops)[0]
        tokens = corpus.column_at("tokens", self.positions)
        self.noun = nouns.of(tokens, trees.word_class)
        in_names, names = nouns.names_at(self.positions)
        self.noun[in_names] = names
        self._is_inside_name = np.zeros(len(tokens), bool)
        """A name's paths start from its head alone."""
        self._is_inside_name[in_names] = trees.is_dependent[in_names] & (self.noun[trees.head[in_names]] == names)
        self.form = corpus.forms.of[tokens].astype(np.int64)
        self._lemma = nouns.lemma_of[self.noun]
        self.token = np.arange(len(tokens))
        self.head, self.link = trees.head.astype(np.int64), trees.relation.astype(np.int64)
        self._fold_prepositions()

        # Each conjunct takes the head and the link of the first.
        self._first_conjunct = first = self._first_conjuncts()
        is_root = self.head[first] == first
        self.head = np.where(is_root, self.token, self.head[first])
        self.link = self.link[first]

    def _first_conjuncts(self) -> np.ndarray:
        """For a coordinated noun, the first noun of its list. For any other token, itself."""
        is_noun = self.noun != NO_NOUN
        follows_noun = self.trees.has_relation("conj") & is_noun & is_noun[self.trees.head]
        first = np.where(follows_noun, self.trees.head, self.token)
        for _ in range(LONGEST_SENTENCE.bit_length()):  # Each pass doubles how far back a token has looked.
            first = first[first]
        return first

    def _fold_prepositions(self) -> None:
        """Make each preposition the link to its noun. spaCy has it above the noun, and Universal Dependencies below."""
        trees = self.trees
        objects = np.flatnonzero(trees.has_relation("pobj") & trees.is_dependent)
        case_markers = np.flatnonzero(trees.has_relation("case") & trees.is_dependent)
        prepositions = np.concatenate([trees.head[objects], case_markers])
        marked = np.concatenate([objects, trees.head[case_markers]])

        # A preposition may have two words, as *such as* and *because of* do.
        before, after = prepositions - 1, np.minimum(prepositions + 1, len(self.token) - 1)
        has_before = (trees.head[before] == prepositions) & trees.has_relation("amod", "fixed")[before]
        has_after = (trees.head[after] == prepositions) & trees.has_relation("fixed")[after]
        start, end = prepositions - has_before, prepositions + has_after
        opening_word = np.where(start < end, self.form[start], 0)
        self.link[marked] = -pack(opening_word, self.form[end])
        self.head[objects] = trees.head[trees.head[objects]]

    def _chains(self) -> list[np.ndarray]:
        """Item n has a column for each noun with n ancestors or more: the noun, its head, and so on for n links."""
        chains = [np.flatnonzero((self.noun != NO_NOUN) & ~self._is_inside_name)[None]]
        for _ in range(LONGEST_PATH):
            tops = chains[-1][-1]
            has_head = self.head[tops] != tops
            chains.append(np.vstack([chains[-1][:, has_head], self.head[tops[has_head]]]))
        return chains

    def _routes(self) -> Iterator[tuple[np.ndarray, int]]:
        """For each shape of path, the tokens along it (a column for each path), and how many of its links lead up."""
        chains, first = self._chains(), self._first_conjunct
        nouns = chains[0][0]
        conjuncts = nouns[_matches(first[nouns], first[nouns])]
        yield conjuncts[:, conjuncts[0] < conjuncts[1]], 0

        for up in range(1, LONGEST_PATH + 1):
            for down in range(min(up, LONGEST_PATH - up) + 1):
                # A path is two chains with the same top. The second is read downwards, from below that top.
                rising, falling = _matches(chains[up][-1], chains[down][-1])
                below_top = chains[down][:-1, falling]
                route = np.vstack([chains[up][:, rising], below_top[::-1]])
                if down:
                    parts_at_top = first[route[up - 1]] != first[route[up + 1]]
                    route = route[:, parts_at_top]
                if up == down:  # Such a path was found from both its ends.
                    route = route[:, route[0] < route[-1]]
                yield route, up

    def _bare_paths(self) -> tuple[np.ndarray, np.ndarray]:
        """The steps of each path without satellites, and the tokens at its two ends."""
        all_steps, all_ends = [], []
        for route, up in self._routes():
            route = route[:, self._lemma[route[0]] != self._lemma[route[-1]]]
            steps = np.zeros((route.shape[1], _COLUMNS), np.int64)
            if up:
                dependents = np.delete(route, up, axis=0)  # Every token but the top one has a link on the path.
                stop = 2 * len(route)
                steps[:, _UP] = up
                steps[:, _FIRST_LINK:stop:2] = self.link[dependents].T
                steps[:, _FIRST_LINK + 1 : stop - 1 : 2] = self.trees.word[route[1:-1]].T
            all_steps.append(steps)
            all_ends.append(route[[0, -1]].T)
        return np.concatenate(all_steps), np.concatenate(all_ends)

    def paths(self) -> Paths:
        """Every path between two different nouns."""
        bare_steps, bare_ends = self._bare_paths()
        all_steps, all_ends = [bare_steps], [bare_ends]
        satellite_of = np.where(self.trees.has_relation(*_SATELLITE), self.trees.head, self.token)
        for end in (0, 1):
            rows, satellites = self.trees.below(bare_ends[:, end], satellite_of)
            steps = bare_steps[rows]
            steps[:, _SATELLITES + end] = self.form[satellites]
            all_steps.append(steps)
            all_ends.append(bare_ends[rows])
        ends = np.concatenate(all_ends)
        nouns = pack(self.noun[ends[:, 0]], self.noun[ends[:, 1]])
        return Paths(nouns, self.positions[ends], np.concatenate(all_steps))


def has_satellite(steps: np.ndarray) -> np.ndarray:
    """Whether each row of steps has a satellite at either end."""
    return np.count_nonzero(steps[:, _SATELLITES:_FIRST_LINK], axis=1) > 0


def blocks(corpus: Corpus, nouns: Nouns, starts: np.ndarray, progress: Progress = silent) -> Iterator[Links]:
    """The sentences that start at these positions, some thousands at a time."""
    for first in range(0, len(starts), _SENTENCES_AT_ONCE):
        progress("Finding paths between nouns", first / len(starts))
        begin, end = corpus.sentence_bounds(starts[first : first + _SENTENCES_AT_ONCE])
        short = end - begin <= LONGEST_SENTENCE
        if short.any():
            yield Links(corpus, nouns, begin[short], end[short])


def _matches(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Every pair of an index into `left` and an index into `right` that have the same value."""
    order = np.argsort(right, kind="stable")
    in_order = right[order]
    found, offsets = expand_spans(np.searchsorted(in_order, left, "left"), np.searchsorted(in_order, left, "right"))
    left_indexes = np.repeat(np.arange(len(left)), np.diff(offsets))
    return np.array([left_indexes, order[found]])


def describe(corpus: Corpus, steps: np.ndarray) -> list[str]:
    """Two texts for each row of steps: with X at its first end, then with Y there. Arrows point to dependents."""
    forms, lemmas, relations = corpus.forms.words, corpus.lemmas.words, corpus.values("relation")

    def link_name(link: int) -> str:
        if link > 0:
            return relations[link]
        preposition = " ".join(forms[word] for word in divmod(-link, 1 << 32) if word)
        return f"“{preposition}”"

    texts = []
    for up, first_satellite, last_satellite, *rest in steps.tolist():
        parts = [] if up else ["—conj→"]
        for n, step in enumerate(filter(None, rest)):
            links_before, is_word = divmod(n, 2)
            if is_word:
                parts.append(lemmas[step])
            elif links_before < up:
                parts.append(f"←{link_name(step)}—")
            else:
                parts.append(f"—{link_name(step)}→")
        path = " ".join(parts)
        first, last = (f"({forms[word]}) " if word else "" for word in (first_satellite, last_satellite))
        texts += [f"{first}X {path} {last}Y", f"{first}Y {path} {last}X"]
    return texts
