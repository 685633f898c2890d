"""The place in a sentence where a test can be made: a noun that the candidate governs, in a clause cut to size.

The test is valid only if that noun is a bare plural, a mass noun or follows *a* or *any*, and the clause has no other
operator. The word lists here are English, and model-chosen.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from deoexplore.semantics.entailment.tree import Tree

LONGEST_CLAUSE = 14
ADJUNCTS = {"in", "at", "during", "throughout", "through", "within", "among", "across", "because", "when", "while"}
"""What one of these introduces can be left off the end of a clause."""

_FURTHEST = 4
_OBJECTS = ("dobj", "obj")
_OBLIQUES = ("obl", "nmod")
_LEADS = ("case", "mark", "aux", "prt")
_ARTICLES = {"a": "a", "an": "a", "any": "any"}
_UNFIT = {"conj", "cc", "appos", "relcl", "parataxis", "intj", "dep", "csubj", "nummod", "discourse", "dative", "iobj"}
_DEGREES = {"JJR", "JJS", "RBR", "RBS"}
_FINITE = {"VBD", "VBZ", "VBP", "MD", "VERB", "AUX"}
_NO_SUBJECT = re.compile("which|who|that|me|him|us|them|.+sel(f|ves)")
_PEOPLE = {"i", "you", "he", "she", "we", "they", "who"}
_DISCOURSE = {"also", "therefore", "however", "then", "further", "likewise", "now"}


@dataclass(frozen=True)
class Slot:
    """A clause that ends in the noun."""

    before: str
    """Up to the noun, its modifier, or its *a* or *an*."""
    lemma: str
    is_plural: bool
    article: str
    """`a`, `any` or nothing."""
    governor: str
    """The lemma of the word that takes the noun."""
    is_stripped: bool
    """Whether the noun has lost modifiers."""
    has_subject: bool
    """Whether the clause has its own subject, and not *they* in its place."""

    def sentence(self, phrase: str) -> str:
        text = f"{self.before} {phrase}"
        return text[0].upper() + text[1:]


class Occurrence:
    """The candidate at the tokens `word` of a tree. `frames` are the prepositions that it is known to take."""

    def __init__(self, tree: Tree, word: range, operators: Collection[str], frames: Collection[str]) -> None:
        self.tree, self.word, self.frames = tree, word, frames
        self.is_operator = [
            at not in word and (tree.forms[at] in operators or lemma in operators or tree.tags[at] in _DEGREES)
            for at, lemma in enumerate(tree.lemmas)
        ]
        self.role, head = tree.relations[word[0]], tree.heads[word[0]]
        self.top = head if self.role in ("case", "mark", "advmod", "neg", "aux") and head >= 0 else word[0]
        """The candidate or, if it is a preposition, conjunction or adverb, the word that it hangs from."""

    def slots(self) -> Iterator[Slot]:
        tree, clause = self.tree, self._clause()
        if clause is None or "?" in tree.forms:
            return
        for noun in range(self.word.stop, len(tree.words)):
            start = self._phrase_start(noun)
            if start is not None and self._governs(noun) and self._can_end(clause, noun):
                yield from self._cut(clause, start, noun)

    def _cut(self, clause: int, start: int, noun: int) -> Iterator[Slot]:
        tree, article = self.tree, _ARTICLES.get(self.tree.forms[start], "")
        is_plural = tree.tags[noun] != "NN" and tree.forms[noun] != tree.lemmas[noun]
        lemma = tree.lemmas[noun] if is_plural else tree.forms[noun]
        governor = tree.lemmas[self.word[0] if noun == self.top else tree.heads[noun]]
        is_shortened = not all(self._is_apart(at, noun) for at in tree.children(noun) if at > noun)
        if is_shortened and article == "a":
            return
        noun_phrase = lemma, is_plural, article, governor, noun - start > bool(article) or is_shortened
        for first, opening in self._openings(clause, bool(article)):
            span = range(first, start + (article == "any"))
            kept = [at for at in span if at in self.word or tree.forms[at] not in _DISCOURSE]
            is_licensed_outside = article == "any" and any(self.is_operator[:first])
            if (opening or self.word[0] in kept) and self._is_clean(kept, start) and not is_licensed_outside:
                yield Slot(f"{opening} {tree.text(kept)}".strip(), *noun_phrase, has_subject=not opening)
                return

    def _phrase_start(self, noun: int) -> int | None:
        """Where a common noun's phrase starts, if nothing precedes the noun but *a* or *any* and plain modifiers."""
        tree, start = self.tree, noun
        if tree.tags[noun] not in ("NN", "NNS", "NOUN") or not tree.words[noun].islower():
            return None
        while start > self.word.stop and tree.relations[start - 1] in ("amod", "compound"):
            start -= 1
        modified, start = start, start - (tree.forms[start - 1] in _ARTICLES)
        earlier = [at for at in tree.children(noun) if at < start and tree.relations[at] != "case"]
        if earlier or not 0 <= start - self.word.stop <= _FURTHEST or any(self.is_operator[modified:noun]):
            return None
        between = range(self.word.stop, start)
        is_direct = all(tree.is_verb(at) or tree.relations[at] in _LEADS for at in between)
        is_attached = not between or start - 1 == tree.heads[noun] or tree.relations[start - 1] in ("case", "prt")
        return start if is_attached and (is_direct or tree.forms[self.word.stop] == "that") else None

    def _governs(self, noun: int) -> bool:
        """Whether the noun is the candidate's object, or that of the one verb that is its complement."""
        tree, top = self.tree, self.top
        relation, head = tree.relations[noun], tree.heads[noun]
        if noun == top:
            return self.role == "case"
        if relation in _OBLIQUES:
            is_next = head == self.word[0] and tree.first(noun) == self.word.stop
            has_gap = tree.relations[head] == "relcl"  # *the weight that we attach to peace*
            return is_next and not has_gap and self._is_framed(noun)
        if relation not in _OBJECTS or head < 0 or not tree.is_verb(head):
            return False
        leads = {tree.forms[at] for at in tree.children(head, "mark", "aux")}
        is_complement = {
            "xcomp": True,
            "acl": "to" in leads,
            "ccomp": "that" in leads,
            "advcl": self._is_framed(head),
        }.get(tree.relations[head], False)
        return head == top or (is_complement and tree.heads[head] == top == self.word[0])

    def _is_framed(self, at: int) -> bool:
        return any(self.tree.forms[lead] in self.frames for lead in self.tree.children(at, "case", "mark"))

    def _clause(self) -> int | None:
        """The head of the candidate's clause, provided that nothing on the way there changes the direction."""
        tree, top = self.tree, self.top
        head = tree.heads[top]
        if self.role in ("case", "mark"):
            return head if 0 <= head < self.word[0] and tree.is_verb(head) else None
        if tree.is_verb(top) or tree.children(top, "cop"):
            return top
        is_definite = any(tree.forms[at] not in ("a", "an") for at in tree.children(top, "det", "poss"))
        is_complement = tree.relations[top] in ("acomp", "attr", "nsubj", *_OBJECTS) and 0 <= head < top
        return head if is_complement and not is_definite else None

    def _openings(self, clause: int, has_article: bool) -> Iterator[tuple[int, str]]:
        """The first token to keep, and what goes before it: the clause's own subject or, failing that, *they*."""
        tree, word = self.tree, self.word[0]
        verbs = [*tree.children(clause, "aux", "auxpass", "cop"), clause]
        subjects = [at for at in tree.children(clause, "nsubj", "nsubjpass", "expl") if at < verbs[0]]
        is_finite = tree.tags[verbs[0]] in _FINITE and (tree.forms[verbs[0]] != "were" or tree.heads[clause] < 0)
        if subjects and is_finite and not _NO_SUBJECT.fullmatch(tree.forms[subjects[0]]):
            yield tree.first(subjects[0]), ""
        is_passive = tree.tags[word] == "VBN" and not any(tree.lemmas[at] == "have" for at in verbs)
        if tree.is_verb(word) and clause == word and not is_passive and not tree.children(word, "auxpass"):
            is_gerund = tree.tags[word] == "VBG" and has_article  # Without one, it may be as in *looming threats*.
            if tree.lemmas[word] != "be" and (subjects or verbs[:-1] or is_gerund):
                yield word + 1, f"they {tree.forms[word] if tree.tags[word] == 'VBD' else tree.lemmas[word]}"
        elif self.role == "acomp" and self._is_said_of_people(subjects):
            yield word, "they are"

    def _is_said_of_people(self, subjects: list[int]) -> bool:
        """Whether *they are* suits an adjective: so it does *unable to sing*, but not *it is hard to sing*."""
        forms = {self.tree.forms[at] for at in subjects}
        return bool(forms & _PEOPLE or ("it" not in forms and self.tree.children(self.word[0], "xcomp")))

    def _can_end(self, clause: int, noun: int) -> bool:
        """Whether all that the words above the noun have after it can be left off."""
        chain = self.tree.upward(noun)
        above = chain[1 : chain.index(clause) + 1]
        return all(self._is_apart(at, noun) for head in above for at in self.tree.children(head) if at > noun)

    def _is_apart(self, at: int, noun: int) -> bool:
        tree = self.tree
        is_set_off = not all(any(map(str.isalnum, form)) for form in tree.forms[noun + 1 : tree.first(at) + 1])
        return is_set_off or tree.relations[at] in ("conj", "parataxis", "cc") or tree.forms[tree.first(at)] in ADJUNCTS

    def _is_clean(self, tokens: list[int], own: int) -> bool:
        """Whether the tokens are few, and hold no other operator, punctuation or loose end."""
        tree = self.tree
        return len(tokens) < LONGEST_CLAUSE and not any(
            self.is_operator[at]
            or tree.relations[at] in _UNFIT
            or (tree.relations[at] == "acl" and at < self.word[0])
            or not any(map(str.isalpha, tree.forms[at]))
            for at in tokens
            if at != own and at not in self.word
        )
