"""A sentence's dependency tree, in one shape whatever its source."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from deoexplore.corpus.documents import Sentence
from deoexplore.language.definition import Language
from deoexplore.language.word_classes import universal_tags
from deoexplore.semantics.syntax.relations import standard_relation

ROOT = -1
SUBJECTS = ("nsubj", "csubj", "expl")
_OF_THE_CLAUSE = {*SUBJECTS, "aux", "auxpass", "mark", "advcl", "parataxis", "punct", "discourse"}


@dataclass
class Tree:
    """Words with their classes, heads and relations. Positions count from 0.

    A preposition heads its object (`prep`, `pobj`), *be* heads its predicate (`pred`), and a conjunction hangs from the
    conjunct after it. Relations have the names that `standard_relation` gives, and classes are UPOS.
    """

    forms: Sequence[str]
    lemmas: list[str]
    classes: list[str]
    heads: list[int]
    relations: list[str]
    tags: list[str]
    """As the source gives them."""
    continuations: list[list[int]] = field(default_factory=list)
    """Where a run of words was too long to be parsed whole: the positions of each part after the first."""

    @classmethod
    def of(cls, sentence: Sentence, forms: Sequence[str], lemmas: Sequence[str]) -> "Tree | None":
        """The tree of a sentence parsed by spaCy or in Universal Dependencies. None if its heads make no tree."""
        heads = [head - 1 for head in sentence.heads or ()]
        relations = [standard_relation(label) for label in sentence.relations or ()]
        if not heads or len(relations) != len(heads):
            return None
        tags = list(sentence.tags or [""] * len(heads))
        classes = universal_tags(sentence.upos if sentence.upos and all(sentence.upos) else tags)
        if len(cls(forms, [], classes, heads, relations, tags).below(ROOT)) != len(heads) + 1:
            return None
        relations = ["pobj" if name == "pcomp" else name for name in relations]
        relations = ["root" if head == ROOT else name for head, name in zip(heads, relations, strict=True)]
        _raise_prepositions(heads, relations)
        _raise_copulas(heads, relations)
        _lower_conjunctions(heads, relations)
        return cls(forms, list(lemmas), classes, heads, relations, tags)

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for at, head in enumerate(self.heads):
            children.setdefault(head, []).append(at)
        return children

    def form(self, at: int) -> str:
        """The folded word at a position, or nothing outside the sentence."""
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def children(self, at: int, *relations: str) -> list[int]:
        """A word's dependents in order: those with one of these relations, or else all."""
        return [child for child in self._children.get(at, ()) if not relations or self.relations[child] in relations]

    def below(self, *heads: int) -> set[int]:
        """These words and all that depends on them."""
        found = list(heads)
        for head in found:
            found.extend(self._children.get(head, ()))
        return set(found)

    def above(self, at: int) -> list[int]:
        """A word, its head, and so on up to the root."""
        chain = [at]
        while self.heads[chain[-1]] != ROOT:
            chain.append(self.heads[chain[-1]])
        return chain

    def first(self, at: int) -> int:
        """Where the phrase under a word starts, leaving punctuation and a conjunction aside."""
        return min(word for word in self.below(at) if word == at or self.relations[word] not in ("punct", "cc"))

    def is_verb(self, at: int) -> bool:
        return self.classes[at] in ("VERB", "AUX")


def forms_and_lemmas(sentences: Sequence[Sentence], language: Language) -> list[tuple[list[str], list[str]]]:
    """The folded forms and the lemmas of each sentence, as its tree needs them."""
    words = list({word for sentence in sentences for word in sentence.words})
    forms = language.fold_all(words)
    form_of = dict(zip(words, forms, strict=True))
    lemma_of = dict(zip(words, language.lemmatise(forms), strict=True))
    return [([form_of[word] for word in one.words], [lemma_of[word] for word in one.words]) for one in sentences]


def _swap(heads: list[int], relations: list[str], lower: int, names: tuple[str, str]) -> int:
    """Put a word in its head's place, with the head below it. `names` are their new relations. Gives the old head."""
    upper = heads[lower]
    heads[lower], heads[upper] = heads[upper], lower
    relations[lower], relations[upper] = names
    return upper


def _raise_prepositions(heads: list[int], relations: list[str]) -> None:
    for at in range(len(heads)):
        noun = heads[at]
        if relations[at] == "case" and noun > at and relations[noun] != "pobj":
            role = "prep" if relations[noun] in ("obl", "nmod") else relations[noun]
            _swap(heads, relations, at, (role, "pobj"))
            for earlier in range(at):
                if heads[earlier] == noun:
                    heads[earlier] = at


def _raise_copulas(heads: list[int], relations: list[str]) -> None:
    for at in range(len(heads)):
        if relations[at] != "cop":
            continue
        predicate = _swap(heads, relations, at, (relations[heads[at]], "pred"))
        has_subject = {head for head, name in zip(heads, relations, strict=True) if name in (*SUBJECTS, "cop", "aux")}
        for child in [child for child, head in enumerate(heads) if head == predicate]:
            is_clause = relations[child] == "conj" and child in has_subject
            is_beside = child < at < predicate or (child == at + 1 and relations[child] == "advmod")
            if is_clause or is_beside or relations[child] in _OF_THE_CLAUSE:
                heads[child] = at


def _lower_conjunctions(heads: list[int], relations: list[str]) -> None:
    for at, head in enumerate(heads):
        if relations[at] == "cc" and head < at:
            later = (word for word in range(at + 1, len(heads)) if heads[word] == head and relations[word] == "conj")
            heads[at] = next(later, head)
