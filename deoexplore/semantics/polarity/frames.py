"""What a verb, noun or adjective governs in each of its frames.

A frame is the word that follows (*from*, *out*, *that*, *to*), or one of the names in `Frames.scope`.
"""

from deoexplore.semantics.english.parser import english
from deoexplore.semantics.polarity.arguments import opened_by, phrase
from deoexplore.semantics.syntax.tree import ROOT, Tree

CLASS_NAMES = {
    "VERB": "verb", "AUX": "verb", "NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "ADV": "adverb",
    "ADP": "preposition", "SCONJ": "conjunction", "CCONJ": "conjunction", "DET": "determiner",
}  # fmt: skip
_QUANTIFIERS = {
    "some", "all", "every", "each", "no", "neither", "few", "many", "most", "several", "both", "only", "none", "nobody",
    "noone", "no-one", "nothing", "everyone", "everybody", "everything", "someone", "somebody", "something",
}  # fmt: skip
_PEOPLE = ("me", "you", "him", "her", "us", "he", "she")
_POINTS_IN_TIME = {"yesterday", "today", "last", "ago", "twice", "when", "since", "as", "after"}


class Frames:
    """The frames of the word at one position."""

    def __init__(self, tree: Tree, at: int) -> None:
        self.tree, self.at = tree, at
        self.word_class = CLASS_NAMES.get(tree.classes[at], "")
        """It is empty if the tree has no tags."""

    def scope(self, frame: str) -> set[int] | None:
        """What the word governs in a frame, or None if it does not have that frame here.

        `object` is a noun phrase or gerund, or the subject of a passive. An `abstract object` is no person or physical
        thing. `object from` needs both. `subject` is that of a predicate with no complement: *singing is impossible*.
        """
        first, _, second = frame.partition(" ")
        if first == "object" and second:
            introduced = self.scope(second)
            return None if introduced is None else introduced | (self._object() or set())
        named = {
            "object": self._object,
            "abstract object": self._abstract_object,
            "infinitive": self._infinitive,
            "that": self._that_clause,
            "subject": self._subject,
        }
        found = named[frame]() if frame in named else self._after(frame.split())
        return found if found is None else self._without_dates(found)

    def usual_scope(self) -> set[int] | None:
        """What a word governs if nothing is known of its frames."""
        if self.word_class in ("preposition", "conjunction"):
            return opened_by(self.tree, self.at)
        frames = ["object", "infinitive", "that", "whether", "if", "from"]
        if found := [scope for frame in frames if (scope := self.scope(frame)) is not None]:
            return set().union(*found)
        following = self.at + 1
        if following < len(self.tree) and self.tree.relations[following] == "prep" and not self._is_passive():
            return None if self._is_time(following) else opened_by(self.tree, following)
        return self._subject()

    def position(self, words: list[str]) -> range | None:
        """Where a frame's words are: next to the word, among its dependents, or at the end of its object."""
        tree = self.tree
        starts = {self.at + 1}
        for child in self.dependents():
            starts |= {child, *tree.children(child, "mark", "aux")}
            if tree.relations[child] == "obj":
                starts |= {at for at in tree.below(child) if self._is_loose_in(child, at)}
        for start in sorted(starts):
            stop = start + len(words)
            is_preposition = (words[-1], tree.form(stop)) == ("out", "of")
            if start > self.at and list(tree.forms[start:stop]) == words and not is_preposition:
                return range(start, stop)
        return None

    def _is_loose_in(self, noun: int, at: int) -> bool:
        """Whether a word is a preposition or particle that a parser may have hung from the object by mistake."""
        chain = self.tree.above(at)
        between = chain[: chain.index(noun)]
        return all(self.tree.relations[word] in ("prep", "pobj", "conj", "prt") for word in between)

    def dependents(self) -> list[int]:
        """The word's dependents. What follows a predicate may hang from the copula: *it is hard to sing*."""
        tree, at = self.tree, self.at
        siblings = tree.children(tree.heads[at], "xcomp", "ccomp", "prep") if tree.relations[at] == "pred" else []
        return [child for child in (*tree.children(at), *siblings) if child > at]

    def _after(self, words: list[str]) -> set[int] | None:
        if (where := self.position(words)) is None:
            return None
        last = where[-1]
        if self.tree.relations[last] in ("prt", "advmod"):
            return (self._object() or self._that_clause() or set()) - set(where)
        if self.tree.classes[last] in ("NOUN", "ADJ"):
            return phrase(self.tree, self.at, after=last)
        return opened_by(self.tree, last) or self._object() or set()

    def _object(self) -> set[int] | None:
        tree = self.tree
        if self.word_class not in ("verb", ""):
            return None
        gerunds = [
            at for at in tree.children(self.at, "xcomp") if tree.forms[at].endswith("ing") and not self._mark(at)
        ]
        objects = [at for at in tree.children(self.at, "obj", "iobj") + gerunds if at > self.at]
        found = set().union(*(phrase(tree, at, self.at) for at in objects))
        if self._is_passive():
            return found | self._plain_subject(self.at)
        return found or None

    def _abstract_object(self) -> set[int] | None:
        tree, vocabulary = self.tree, english().vocabulary
        for noun in tree.children(self.at, "obj") or tree.children(self.at, "nsubj"):
            is_person = tree.classes[noun] == "PROPN" or tree.forms[noun] in _PEOPLE
            words = (tree.forms[noun], tree.lemmas[noun]) if tree.classes[noun] == "NOUN" else ()
            is_concrete = any(vocabulary.entry(word).kind not in ("", "time") for word in words)
            if is_person or (is_concrete and not vocabulary.takes(tree.lemmas[noun], "noun", "event")):
                return None
        return self._object()

    def _infinitive(self) -> set[int] | None:
        tree = self.tree
        for child in self.dependents():
            is_next = tree.first(child) == self.at + 1
            if self._mark(child) in ("to", "for") and (tree.relations[child] != "advcl" or is_next):
                return phrase(tree, child, self.at)
        if tree.form(self.at + 1) == "to" and tree.relations[self.at + 1] == "aux":
            return opened_by(tree, self.at + 1)
        for preposition in self.dependents():  # Impossible for dogs to sing.
            if tree.forms[preposition] == "for" and any(self._mark(at) == "to" for at in tree.below(preposition)):
                return opened_by(tree, preposition)
        return None

    def _that_clause(self) -> set[int] | None:
        tree = self.tree
        for child in self.dependents():
            is_clause = tree.relations[child] == "ccomp" or (
                tree.relations[child] == "acl" and tree.children(child, "nsubj")
            )
            if is_clause and self._mark(child) in ("that", ""):
                return phrase(tree, child, self.at, keeps_clauses=self._mark(child) == "that")
        return None

    def _subject(self) -> set[int] | None:
        tree, head = self.tree, self.tree.heads[self.at]
        has_complement = any(tree.relations[at] in ("xcomp", "ccomp") for at in self.dependents())
        if tree.relations[self.at] != "pred" or has_complement or self.word_class == "noun":
            return None
        objects = tree.children(head, "obj")
        return phrase(tree, objects[0]) if objects else self._plain_subject(head)

    def _plain_subject(self, verb: int) -> set[int]:
        """A quantified subject keeps its own direction: *some drugs↑ are banned*."""
        tree = self.tree
        while not tree.children(verb, "nsubj", "csubj") and tree.relations[verb] == "conj":
            verb = tree.heads[verb]
        for subject in tree.children(verb, "nsubj", "csubj"):
            openers = [subject, *tree.children(subject, "det", "predet", "amod", "advmod")]
            is_quantified = any(tree.forms[at] in _QUANTIFIERS for at in openers) or tree.children(subject, "nummod")
            return set() if is_quantified else phrase(tree, subject, keeps_clauses=True)
        return set()

    def _is_passive(self) -> bool:
        """*They are opposed to it* is no passive: nobody opposes them."""
        tree, at = self.tree, self.at
        if tree.form(at + 1) == "to" and tree.relations[at + 1] == "prep":
            return "adjective" not in english().vocabulary.entry(tree.forms[at]).counts and bool(
                tree.children(at, "auxpass")
            )
        if tree.relations[at] == "conj" and tree.tags[at] == "VBN" and not tree.children(at, "aux", "nsubj"):
            at = tree.heads[at]
        return bool(tree.children(at, "auxpass"))

    def _mark(self, clause: int) -> str:
        """The *to*, *that* or *whether* that opens a clause."""
        tree = self.tree
        marks = [
            at for at in tree.children(clause, "mark", "aux") if tree.relations[at] == "mark" or tree.forms[at] == "to"
        ]
        return tree.forms[marks[0]] if marks else ""

    def _is_time(self, preposition: int) -> bool:
        nouns = self.tree.children(preposition, "pobj")
        return any(english().vocabulary.takes(self.tree.lemmas[at], "noun", "time") for at in nouns)

    def _without_dates(self, scope: set[int]) -> set[int]:
        """In *he refused to sign it yesterday* or *when I called*, the date is that of the refusal."""
        tree = self.tree
        for at in sorted(scope):
            verb = tree.heads[at]
            is_date = tree.relations[at] in ("npadvmod", "advmod", "advcl") and verb != ROOT and at > verb
            if is_date and not tree.children(verb, "nsubj") and tree.relations[verb] != "relcl":
                words = tree.below(at)
                telling = [min(words)] if tree.relations[at] == "advcl" else words
                if any(tree.forms[word] in _POINTS_IN_TIME for word in telling):
                    scope = scope - words
        return scope
