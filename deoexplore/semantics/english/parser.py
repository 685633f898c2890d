"""From the words of sentences to their trees."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from deoexplore.language.word_classes import TAGSETS
from deoexplore.semantics.english.chart import cheapest
from deoexplore.semantics.english.derivations import NOTHING, Link
from deoexplore.semantics.english.grammar import Grammar, Word
from deoexplore.semantics.english.vocabulary import FOLDER, Reading, Vocabulary
from deoexplore.semantics.syntax.tree import ROOT, Tree

LONGEST_STRETCH = 100
"""A longer run of words with no stop in it is parsed in parts, so that time grows linearly."""
WORDS_AT_ONCE = 10_000
"""So many words are parsed side by side. More would be faster, but take more memory."""
STOPS = frozenset({*".!?;:…—–-", "--", "..."})
_OPENERS = frozenset({*STOPS, *"\"“‘'(`", "``"})
_PRONOUNS = ("indefinite", "quantifier")


class Unparsed(NamedTuple):
    """A sentence to be parsed."""

    words: Sequence[str]
    """The tokens as they are written."""
    forms: Sequence[str]
    """The same, folded."""
    lemmas: Sequence[str]
    near: Collection[int] | None = None
    """If given, only the stretches that hold one of these positions are parsed."""


class _Entry(NamedTuple):
    """What the vocabulary says of a token, and the same for the chart parser."""

    readings: dict[str, Reading]
    word: Word


class _Stretch(NamedTuple):
    tree: Tree
    positions: list[int]
    entries: list[_Entry]


class Parser:
    """Parses English by the rules in `rules.txt`. Get one from `english`."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self._entry = lru_cache(maxsize=15_000)(self._look_up)
        tags = "CC CD DT IN JJ JJR JJS MD NN NNP NNS PDT PRP PRP$ RB RP UH VB VBD VBG VBN VBP VBZ WP WRB"
        self._classes = {tag: TAGSETS["Penn"].word_class(tag) or "X" for tag in tags.split()} | {"SCONJ": "SCONJ"}

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar((FOLDER / "rules.txt").read_text(encoding="utf-8"))

    def parse(self, sentences: Sequence[Unparsed]) -> list[Tree]:
        """Each sentence's tree. Each stretch between stops, or inside brackets, has a root of its own.

        Give many sentences at once: each then takes about a twentieth of the time.
        """
        trees, stretches = [], []
        for sentence in sentences:
            size = len(sentence.words)
            tree = Tree(
                sentence.forms, [*sentence.lemmas], ["PUNCT"] * size, [ROOT] * size, ["punct"] * size, [""] * size
            )
            trees.append(tree)
            stretches += [_Stretch(tree, *wanted) for wanted in self._wanted_stretches(sentence, tree)]
        for group in _groups(stretches):
            analyses = cheapest(self._grammar, [[entry.word for entry in stretch.entries] for stretch in group])
            for stretch, links in zip(group, analyses, strict=True):
                self._fill(stretch, links)
        return trees

    def _wanted_stretches(self, sentence: Unparsed, tree: Tree) -> Iterator[tuple[list[int], list[_Entry]]]:
        words, forms, _, near = sentence
        if near is not None and not near:
            return
        has_case = not all(word[0].isupper() for word in words if word[:1].isalpha()) or len(words) < 4
        for stretch in _stretches(forms):
            parts = list(_parts(stretch, forms))
            tree.continuations += parts[1:]
            for positions in parts:
                if near is None or any(at in near for at in positions):
                    capitals = [has_case and words[at].istitle() for at in positions]
                    entries = [
                        self._entry(forms[at], is_capitalised, is_capitalised and _is_first(forms, at))
                        for at, is_capitalised in zip(positions, capitals, strict=True)
                    ]
                    yield positions, entries

    def _look_up(self, form: str, is_capitalised: bool, is_first: bool) -> _Entry:
        readings = self.vocabulary.readings(form, is_capitalised, is_first)
        return _Entry(readings, self._grammar.word({name: reading.cost for name, reading in readings.items()}))

    def _fill(self, stretch: _Stretch, links: list[Link]) -> None:
        """Write the analysis of a stretch into its tree."""
        tree, positions, entries = stretch
        for at, entry, (word_class, head, relation) in zip(positions, entries, links, strict=True):
            if word_class:
                _, tag, lemma = entry.readings[word_class]
                tree.tags[at] = "VB" if word_class.startswith("verb.base") else tag
                tree.classes[at] = "PRON" if word_class.startswith(_PRONOUNS) else self._classes.get(tag, "PUNCT")
                if lemma != tree.forms[at]:
                    tree.lemmas[at] = lemma
                tree.heads[at], tree.relations[at] = (ROOT, "root") if head == NOTHING else (positions[head], relation)
        _join_pieces(tree, positions)


@cache
def english() -> Parser:
    """The parser. Its files are read once."""
    return Parser()


def _groups(stretches: list[_Stretch]) -> Iterator[list[_Stretch]]:
    """Stretches to parse side by side. Those of a group have about the same length, so that they end together."""
    group: list[_Stretch] = []
    words = 0
    for stretch in sorted(stretches, key=lambda stretch: len(stretch.positions), reverse=True):
        group.append(stretch)
        words += len(stretch.positions)
        if words >= WORDS_AT_ONCE:
            yield group
            group, words = [], 0
    if group:
        yield group


def _join_pieces(tree: Tree, stretch: list[int]) -> None:
    """Where the rules broke off with no comma or conjunction, the last verb's phrase is taken to go on."""
    for at in stretch:
        if tree.heads[at] != ROOT or tree.forms[at] == ",":
            continue
        first = at
        while earlier := [word for word in stretch if tree.heads[word] == first and word < first]:
            first = earlier[0]
        before = [word for word in stretch if word < first]
        if not before or tree.forms[before[-1]] == "," or tree.forms[first] in (",", "and", "but"):
            tree.relations[at] = "root"
        else:
            chain = tree.above(before[-1])
            tree.heads[at], tree.relations[at] = next(filter(tree.is_verb, chain), chain[-1]), "dep"


def _is_first(forms: Sequence[str], at: int) -> bool:
    """Whether a word would have a capital even if it were no name."""
    return at == 0 or (forms[at - 1] in _OPENERS and not _is_abbreviation_stop(forms, at - 1))


def _is_abbreviation_stop(forms: Sequence[str], at: int) -> bool:
    return forms[at] == "." and at + 1 < len(forms) and (forms[at + 1][:1].isalnum() or forms[at + 1] == ",")


def _parts(stretch: list[int], forms: Sequence[str]) -> Iterator[list[int]]:
    """A stretch in parts that are short enough to parse. A part ends with a comma, if there is one near its end."""
    start = 0
    while len(stretch) - start > LONGEST_STRETCH:
        stops = range(start + LONGEST_STRETCH, start + LONGEST_STRETCH // 2, -1)
        stop = next((stop for stop in stops if forms[stretch[stop - 1]] == ","), stops[0])
        yield stretch[start:stop]
        start = stop
    if stretch:
        yield stretch[start:]


def _stretches(forms: Sequence[str]) -> Iterator[list[int]]:
    """The positions of words and commas that belong together. A clause goes on after brackets and quotation marks."""
    open_stretches: list[list[int]] = [[]]
    for at, form in enumerate(forms):
        stretch = open_stretches[-1]
        is_possessive = (
            form == "'" and at > 0 and forms[at - 1].endswith("s") and "'" not in forms[max(at - 30, 0) : at]
        )
        if form in STOPS and not _is_abbreviation_stop(forms, at):
            yield stretch
            stretch = open_stretches[-1] = []
        if form in ("(", "["):
            open_stretches.append([])
        elif form in (")", "]") and len(open_stretches) > 1:
            yield open_stretches.pop()
        elif form.isalnum() or any(map(str.isalnum, form)) or form == "%" or is_possessive or (form == "," and stretch):
            stretch.append(at)
    yield from open_stretches
