"""An operator's arguments, found from a dependency tree in spaCy's English labels or Universal Dependencies."""

from collections.abc import Iterable, Mapping, Sequence

from deoexplore.corpus.documents import Sentence
from deoexplore.corpus.parsing import LONGEST_SENTENCE
from deoexplore.semantics.polarity.clauses import Clauses
from deoexplore.semantics.polarity.surface import ASIDE

SUBJECTS = {"nsubj", "csubj", "expl"}
OBJECTS = {"dobj", "obj", "ccomp", "xcomp"}
PREMODIFIERS = {"det", "predet", "amod", "nummod", "quantmod", "advmod", "preconj", "compound", "fixed", "neg"}
CLAUSES = {"root", "ccomp", "xcomp", "advcl", "relcl", "acl", "csubj", "pcomp", "parataxis", "appos"}
_SAME = {"nsubjpass": "nsubj", "csubjpass": "csubj", "auxpass": "aux", "cc:preconj": "preconj", "nmod:poss": "poss"}


class Dependencies(Clauses):
    """A parsed sentence. Where a faulty tree leaves an operator without its argument, clause boundaries decide."""

    basis = "dependencies"

    def __init__(
        self, sentence: Sentence, forms: Sequence[str], lemmas: Sequence[str], classes: Mapping[str, frozenset[str]]
    ) -> None:
        super().__init__(sentence, forms, lemmas, classes)
        self.heads = [head - 1 for head in sentence.heads or ()]
        labelled = zip(self.heads, sentence.relations or (), strict=False)
        self.labels = [label.lower() if head >= 0 else "root" for head, label in labelled]
        self.relations = [_SAME.get(label, label.partition(":")[0]) for label in self.labels]
        self.children: dict[int, list[int]] = {}
        for at, head in enumerate(self.heads):
            self.children.setdefault(head, []).append(at)

    def is_usable(self) -> bool:
        """Whether this is a tree, and has a clause. A parser may take all of *every dog barks* for one noun phrase."""
        has_clause = any(
            self._dependents(root, *SUBJECTS, *OBJECTS, "aux", "cop") for root in self.children.get(-1, ())
        )
        return has_clause and len(self._below(-1)) == len(self.forms) + 1 <= LONGEST_SENTENCE

    def restrictor(self, operator: range) -> set[int] | None:
        """The noun that a determiner belongs to, with its modifiers."""
        noun = self._noun(operator)
        if noun is None:
            return None
        if self._is_clause(noun) and not self._dependents(noun, "cop"):
            return super().restrictor(operator)
        return self._after(operator, noun, without={"cop", "aux", *SUBJECTS})

    def body(self, operator: range, quantifies: bool) -> set[int]:
        """The head of the operator's clause, and what follows the operator in that clause."""
        noun = self._noun(operator) if quantifies else None
        if self.forms[operator.start] == "nor" or self.relations[operator.start] == "preconj":
            return self._conjunct(operator)
        head = operator[-1] if noun is None else noun
        in_subject = False
        while (head in operator or not self._is_clause(head)) and self.heads[head] >= 0:
            if head not in operator and self._modifies_noun(head):
                break
            in_subject, head = self.relations[head] in SUBJECTS, self.heads[head]
        scope = self._after(operator, head, shared=in_subject)
        if quantifies:
            return scope | ({head} if self._is_clause(head) else set())
        return scope or super().body(operator, quantifies)

    def complement(self, operator: range, frame: Sequence[int]) -> set[int]:
        """A subordinator's clause, a preposition's object, or what a verb, noun or adjective governs."""
        word = operator[-1]
        relation, head = self.relations[word], self.heads[word]
        if head > word and (relation in ("mark", "case") or self._is(word, "openers")):
            return (
                self._after(operator, head, shared=True) if self.heads[head] >= 0 else super().complement(operator, ())
            )
        if relation in ("amod", "compound") and head > word:
            return set()
        if frame and (scope := self._framed(operator, frame)):
            return scope
        objects = self._dependents(word, *OBJECTS)
        passive = any("pass" in self.labels[child] for child in self.children.get(word, ()))
        clausal = self._dependents(word, "ccomp", "xcomp") or self._form(word + 1) == "from"
        if passive and not objects and not clausal:
            return self._subject(word)
        scope = self._after(operator, word, without={"conj", "cc"})
        if relation == "acomp":  # It is impossible to sing: the clause may hang from the copula.
            scope |= self._below(*(at for at in self._dependents(head, "xcomp", "ccomp") if at > word))
        if not scope and self._form(word + 1) in ("to", "for", "that"):
            return super().complement(operator, frame)
        if scope or not (relation == "acomp" or self._dependents(word, "cop")):
            return scope
        return self._subject(head if relation == "acomp" else word)

    def is_adverb(self, at: int) -> bool:
        return self.relations[at] in ("advmod", "neg") and not self._is(at + 1, "prepositions")

    def frame(self, at: int, words: Sequence[str]) -> range | None:
        """A frame follows the word directly, or is its particle, its preposition or the marker of its complement."""
        near = self.children.get(at, [])
        markers = [marker for child in near for marker in self._dependents(child, "case", "mark", "aux")]
        starts = [start for start in sorted({at + 1, *near, *markers}) if start > at and self._spells(start, words)]
        return range(starts[0], starts[0] + len(words)) if starts else None

    def _framed(self, operator: range, frame: Sequence[int]) -> set[int]:
        """The phrase that a frame's preposition or complementiser introduces. A particle introduces none."""
        marker = frame[-1]
        if self.relations[marker] in ("case", "mark", "aux") and self.heads[marker] > marker:
            return self._after(operator, self.heads[marker], shared=True)
        return self._after(operator, marker) - {marker}

    def _conjunct(self, operator: range) -> set[int]:
        """After *neither* or *nor*: the conjunct, and the rest of the clause if the conjunct is in its subject."""
        word = operator[-1]
        head = self.heads[word]
        if head < word:
            head = next((at for at in self._dependents(head, "conj") if at > word), -1)
        if head < 0:
            return super().body(operator, quantifies=False)
        scope = self._after(operator, head, shared=True)
        while self.relations[head] == "conj" and self.heads[head] >= 0:
            head = self.heads[head]
        if self.relations[head] in SUBJECTS:
            scope |= self._after(operator, self.heads[head], shared=True)
        elif self.relations[head] in ("dobj", "obj"):
            scope.add(self.heads[head])
        return scope

    def _noun(self, operator: range) -> int | None:
        """The head of the operator's noun phrase, which is the operator itself in *none of them*."""
        word = operator[-1]
        if self.relations[word] == "cc":
            return None
        while (self.relations[word] in PREMODIFIERS or self.heads[word] in operator) and self.heads[word] >= 0:
            if self.heads[word] < operator.start:
                return None
            word = self.heads[word]
        verbal = self.tags[word].startswith(("V", "AUX", "MD", "JJ", "ADJ")) and word not in operator
        return None if verbal and self.relations[operator[-1]] not in ("det", "predet") else word

    def _subject(self, verb: int) -> set[int]:
        return self._unless_quantified(self._below(*self._dependents(verb, "nsubj", "csubj")))

    def _is_clause(self, at: int) -> bool:
        verbal = self.relations[at] == "conj" and self.tags[at].startswith(("V", "AUX"))
        return verbal or self.relations[at] in CLAUSES or bool(self._dependents(at, *SUBJECTS))

    def _modifies_noun(self, at: int) -> bool:
        """*A man with no money sang* reverses nothing outside the modifier."""
        modifies = self.relations[at] in ("prep", "nmod", "amod") and not self._is(at, "determiners")
        return modifies and self.tags[self.heads[at]].startswith(("N", "PRP", "PRO"))

    def _dependents(self, head: int, *relations: str) -> list[int]:
        return [child for child in self.children.get(head, ()) if self.relations[child] in relations]

    def _below(self, *heads: int) -> set[int]:
        found = list(heads)
        for head in found:
            found.extend(self.children.get(head, ()))
        return set(found)

    def _after(self, operator: range, head: int, without: Iterable[str] = (), shared: bool = False) -> set[int]:
        """What lies under `head` and after the operator, less separate clauses and asides.

        With `shared`, the operator also governs predicates that are joined by *and*: *no dog sang and danced*.
        """
        found = [head]
        for parent in found:
            found.extend(
                child
                for child in self.children.get(parent, ())
                if not (parent == head and self.relations[child] in without)
                and not (child > operator[-1] and self._is_apart(child, parent == head, shared))
            )
        stop = next((at for at in range(operator.stop, len(self.forms)) if self._ends_scopes(at)), len(self.forms))
        kept = {at for at in found if operator.stop <= at < stop}
        if kept and self._is_clause(head):
            kept |= self._through_asides(max(kept) + 1, max(kept) + 1)
        return {at for at in kept if self.relations[at] != "cc" or at + 1 in kept}

    def _ends_scopes(self, at: int) -> bool:
        """Parsers misplace what follows a stop, or a comma and a new clause, so no scope runs past one."""
        joined = self._is(at + 1, "coordinators") and self._is(at + 2, "subjects", "auxiliaries", "determiners")
        opened = joined or self._form(at + 1) in ("but", "for") or self._is(at + 1, "subjects")
        return self._is_stop(at) or (self.forms[at] == "," and opened)

    def _is_apart(self, child: int, is_top: bool, shared: bool) -> bool:
        """Whether a dependent is set off by a comma, or is a clause or conjunct that stands by itself."""
        relation = self.relations[child]
        if relation == "amod" and child < self.heads[child]:  # No dark, eager eyes.
            return False
        first = min(at for at in self._below(child) if self.relations[at] not in ("punct", "cc") or at == child)
        link = self._form(first - 1)
        if relation != "conj":
            resumes = any(self._past_aside(comma) == first for comma in range(max(first - ASIDE - 2, 0), first - 1))
            return (link == "," and self._is_boundary(first - 1) and not resumes) or (
                relation == "advcl" and self._is(first, "openers")
            )
        if self._is_boundary(first - 1) or (link == "and" and self._form(first - 2) == ","):
            return True
        if link == "or" or not is_top or not self._is_clause(child):
            return False
        return bool(self._dependents(child, *SUBJECTS)) or not (shared or self.tags[child] == "VB")
