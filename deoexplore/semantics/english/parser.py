"""From the words of a sentence to its tree."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache

from deoexplore.language.word_classes import TAGSETS
from deoexplore.semantics.english.chart import Parts, Word, cheapest
from deoexplore.semantics.english.grammar import Grammar
from deoexplore.semantics.english.vocabulary import FOLDER, Reading, Vocabulary
from deoexplore.semantics.syntax.tree import ROOT, Tree

LONGEST_STRETCH = 80
"""A longer run of words with no stop in it is parsed in parts, so that time grows linearly."""
STOPS = frozenset({*".!?;:…—–-", "--", "..."})
_PRONOUNS = ("indefinite", "quantifier")


class Parser:
    """Parses English by the rules in `rules.txt`. Get one from `english`."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self._readings = lru_cache(maxsize=5000)(self.vocabulary.readings)
        self._grammar = Grammar((FOLDER / "rules.txt").read_text(encoding="utf-8"))
        tags = "CC CD DT IN JJ JJR JJS MD NN NNP NNS PDT PRP PRP$ RB RP UH VB VBD VBG VBN VBP VBZ WP WRB"
        self._classes = {tag: TAGSETS["Penn"].word_class(tag) or "X" for tag in tags.split()} | {"SCONJ": "SCONJ"}

    def parse(
        self, words: Sequence[str], forms: Sequence[str], lemmas: Sequence[str], near: Collection[int] | None = None
    ) -> Tree:
        """A sentence's tree. Each stretch between stops, or inside brackets, has a root of its own.

        Args:
            words: The tokens as they are written.
            forms: The same, folded.
            lemmas: Their lemmas.
            near: If given, only the stretches that hold one of these positions are parsed.
        """
        size = len(words)
        tree = Tree(forms, list(lemmas), ["PUNCT"] * size, [ROOT] * size, ["punct"] * size, [""] * size)
        has_case = not all(word[0].isupper() for word in words if word[:1].isalpha()) or size < 4
        for stretch in _stretches(forms):
            if near is None or any(at in near for at in stretch):
                readings = [
                    self._readings(forms[at], has_case and words[at].istitle(), _is_first(forms, at)) for at in stretch
                ]
                self._fill(tree, stretch, readings)
        return tree

    def _fill(self, tree: Tree, stretch: list[int], readings: list[dict[str, Reading]]) -> None:
        """Write the cheapest analysis of a stretch into the tree."""

        def attach(phrase: Parts | Word) -> int:
            """Hang a phrase's dependents from its head, and give the head."""
            head, dependents = ROOT, []
            for relation, part in _flattened(phrase):
                if relation:
                    dependents.append((attach(part), relation))
                elif isinstance(part, Word):
                    head = stretch[part.at]
                    self._label(tree, head, part.word_class, readings[part.at][part.word_class])
            for dependent, relation in dependents:
                tree.heads[dependent], tree.relations[dependent] = head, relation
            return head

        if pieces := cheapest(self._grammar, readings):
            attach(pieces)
        _join_pieces(tree, stretch)

    def _label(self, tree: Tree, at: int, word_class: str, reading: Reading) -> None:
        tree.tags[at] = "VB" if word_class.startswith("verb.base") else reading.tag
        tree.classes[at] = "PRON" if word_class.startswith(_PRONOUNS) else self._classes.get(reading.tag, "PUNCT")
        if reading.lemma != tree.forms[at]:
            tree.lemmas[at] = reading.lemma


@cache
def english() -> Parser:
    """The parser. Its files are read once."""
    return Parser()


def _flattened(phrase: Parts | Word) -> list[tuple[str, Parts | Word]]:
    """A phrase's head and dependents, with the parts that have no relation opened up."""
    if isinstance(phrase, Word):
        return [("", phrase)]
    earlier, relation, part = phrase
    return [*(_flattened(earlier) if earlier else []), *([(relation, part)] if relation else _flattened(part))]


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
    return at == 0 or (forms[at - 1] in (*STOPS, *"\"“‘'(`", "``") and not _is_abbreviation_stop(forms, at - 1))


def _is_abbreviation_stop(forms: Sequence[str], at: int) -> bool:
    return forms[at] == "." and at + 1 < len(forms) and (forms[at + 1][:1].isalnum() or forms[at + 1] == ",")


def _stretches(forms: Sequence[str]) -> Iterator[list[int]]:
    """The positions of words and commas that belong together. A clause goes on after brackets and quotation marks."""
    open_stretches: list[list[int]] = [[]]
    for at, form in enumerate(forms):
        stretch = open_stretches[-1]
        is_full = len(stretch) >= LONGEST_STRETCH or (form == "," and len(stretch) >= LONGEST_STRETCH * 0.7)
        is_possessive = (
            form == "'" and at > 0 and forms[at - 1].endswith("s") and "'" not in forms[max(at - 30, 0) : at]
        )
        if is_full or (form in STOPS and not _is_abbreviation_stop(forms, at)):
            yield stretch
            stretch = open_stretches[-1] = []
        if form in ("(", "["):
            open_stretches.append([])
        elif form in (")", "]") and len(open_stretches) > 1:
            yield open_stretches.pop()
        elif any(map(str.isalnum, form)) or form == "%" or is_possessive or (form == "," and stretch):
            stretch.append(at)
    yield from open_stretches
