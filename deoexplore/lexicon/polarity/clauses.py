"""An operator's arguments, found from punctuation, closed-class words and inflection. This needs no parse."""

from collections.abc import Mapping, Sequence

from deoexplore.corpus.documents import Sentence

REACH = 100
"""No argument extends further than this many tokens from its operator."""
FRAME_GAP = 4
"""How many words may stand between a word and its frame: *rule the other option out*."""
STOPS = frozenset({*".!?;:()[]…—–", "--", "..."})
ASIDE = 4
"""A scope continues past so many words between commas: *no trace, however, of a dog*."""
_FRESH_STARTS = ("no", "not", "never", "hardly", "every", "each", "that")


class Clauses:
    """A sentence as folded forms and lemmas. An operator is a range of positions, and an argument is a set of them."""

    basis = "clauses"

    def __init__(
        self, sentence: Sentence, forms: Sequence[str], lemmas: Sequence[str], classes: Mapping[str, frozenset[str]]
    ) -> None:
        self.forms, self.lemmas, self.classes = forms, lemmas, classes
        self.tags = sentence.tags or [""] * len(forms)

    def restrictor(self, operator: range) -> set[int] | None:
        """From a determiner to the verb of its clause. None if the word is no determiner here: *they all sang*."""
        start = operator.stop
        floats = self._is(start - 2, "subjects", "auxiliaries") and self.forms[start - 1] in ("all", "each", "only")
        if floats and self._form(start) not in ("the", "of") and not self.is_number(start):
            return None
        stop = self._end(start)
        return set(range(start, self._verb(operator.start, stop)))

    def body(self, operator: range, quantifies: bool) -> set[int]:
        """The rest of the clause. For an object, as in *has no money*, the verb too."""
        if not quantifies:
            return self._rest(operator, operator.stop)
        before = operator.start - 1
        governed = self._verb(self._start(operator.start), operator.start) <= before
        if not governed and not self._is(before, "prepositions"):
            return set(range(operator.stop, self._end(operator.stop)))
        verb = set() if self._is(before, "prepositions", "relatives", "coordinators") else {before}
        return verb | self._rest(operator, operator.stop)

    def complement(self, operator: range, frame: Sequence[int]) -> set[int]:
        """The rest of the clause. For a passive or predicate with nothing after it (*it is banned*), the subject."""
        start, before = operator.stop, operator.start - 1
        linked = self._is(start, "prepositions", "relatives")
        if self._is(before, "determiners") and not linked:
            return set()
        introduced = bool(frame) and self._is(frame[-1], "prepositions", "relatives")
        rest = self._rest(operator, frame[-1] if introduced else start) - set(frame)
        clause = self._start(before)
        copula = next((at for at in range(before, max(before - 3, clause), -1) if self.lemmas[at] == "be"), None)
        passive = self._inflected(operator.start) and not self.forms[operator.start].endswith("ing")
        if copula and not introduced and (passive or not rest) and self._form(start) not in ("to", "from", "that"):
            return set(range(clause, self._verb(clause, copula)))
        return rest

    def is_adverb(self, at: int) -> bool:
        return self.forms[at].endswith("ly")

    def stands_alone(self, at: int) -> bool:
        """Whether this is a determiner before punctuation: *no, I sang*."""
        return self._is(at, "determiners") and self._form(at + 1) in (*STOPS, ",", "")

    def is_number(self, at: int) -> bool:
        return self._form(at).partition("-")[0] in self.classes["numbers"] or self._form(at)[:1].isdigit()

    def frame(self, at: int, words: Sequence[str]) -> range | None:
        """Where a frame's words follow the word at `at`: directly, or after a short object."""
        gap = 0 if self._is(at - 1, "determiners") else FRAME_GAP
        for start in range(at + 1, at + 2 + gap):
            if self._spells(start, words):
                return range(start, start + len(words))
            if self._form(start) in (*STOPS, ",") or self._is(start, "prepositions", "auxiliaries", "coordinators"):
                break
        return None

    def _spells(self, start: int, words: Sequence[str]) -> bool:
        return list(words) == list(self.forms[start : start + len(words)])

    def _form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def _is(self, at: int, *classes: str) -> bool:
        return any(self._form(at) in self.classes[name] for name in classes)

    def _is_content(self, at: int) -> bool:
        return self._form(at)[:1].isalpha() and not self._is(at, *self.classes)

    def _inflected(self, at: int) -> bool:
        return self._is_content(at) and self.forms[at] != self.lemmas[at]

    def _is_stop(self, at: int) -> bool:
        """A full stop before a word belongs to an abbreviation, since the sentence goes on."""
        return self._form(at) in STOPS and not (self._form(at) == "." and self._form(at + 1)[:1].isalnum())

    def _is_boundary(self, at: int) -> bool:
        """Whether a clause ends before this token. The commas of a short list, *tea, milk or beer*, end none."""
        form = self.forms[at]
        if form == ",":
            in_list = self._form(at + 2) in (",", "or") and "or" in self.forms[at + 2 : at + 6]
            return not (in_list and self._is_content(at + 1)) and self._form(at + 1) != "that"
        if self._is(at, "coordinators"):
            new_subject = self._is(at + 1, "subjects") and self._form(at - 1) != "you"
            return new_subject or self._form(at + 1) in _FRESH_STARTS
        if form == "so":
            return self._is(at + 1, "subjects")
        return self._is_stop(at) or (self._is(at, "openers") and self._form(at - 1) != "as")

    def _end(self, start: int) -> int:
        last = min(start + REACH, len(self.forms))
        return next((at for at in range(start, last) if self._is_boundary(at)), last)

    def _start(self, within: int) -> int:
        first = max(within - REACH, 0)
        return next((at + 1 for at in range(within - 1, first - 1, -1) if self._is_boundary(at)), first)

    def _rest(self, operator: range, start: int) -> set[int]:
        """From `start` to where the operator's clause ends, less any aside."""
        stop, clause = self._end(start), self._start(operator.start)
        verb = self._verb(clause, stop)
        linked = any(self._is(at, "relatives", "prepositions") for at in range(clause + 1, start + 1))
        if linked and start < verb < stop:  # Dogs that don't bark are rare.
            return set(range(start, verb))
        conditional = not {"if", "unless", "whenever"}.isdisjoint((self.forms[operator.start], self._form(clause - 1)))
        for at in range(max(start, verb) + 1, stop):
            main_clause = self.forms[at] == "then" or (self._is(at, "subjects") and self._is(at + 1, "auxiliaries"))
            if (conditional and main_clause) or self._opens_predicate(at):
                return set(range(start, at))
        resumed = self._past_aside(stop)
        return {*range(start, stop), *range(resumed, self._end(resumed))} if resumed else set(range(start, stop))

    def _past_aside(self, comma: int) -> int | None:
        """Where a clause goes on, if this comma opens a short aside."""
        close = self._end(comma + 1)
        goes_on = self._is(close + 1, "prepositions") or self._form(close + 1) == "that"
        is_aside = self._form(comma) == self._form(close) == "," and close - comma <= ASIDE + 1
        return close + 1 if is_aside and (goes_on or self._form(comma - 1) in ("not", "n't")) else None

    def _opens_predicate(self, at: int) -> bool:
        """*And* before a finite verb: *she didn't sing and went home*."""
        past = self._inflected(at + 1) and not self.forms[at + 1].endswith(("s", "ing", "en"))
        return self.forms[at] == "and" and (past or self._is(at + 1, "auxiliaries"))

    def _verb(self, start: int, stop: int) -> int:
        """The main verb after a subject that begins at `start`, else `stop`. Each relative clause uses up one verb."""
        pending, singular, previous = 0, False, -2
        for at in range(start, stop):
            if self._is(at, "determiners", "singular"):
                singular = self._is(at, "singular")
            elif at > start and self._is(at, "relatives") and not self._is(at - 1, "prepositions"):
                pending += 1
            elif at > start and self._is_finite(at, singular, after_verb=previous == at - 1):
                if not pending:
                    return at
                pending, singular, previous = pending - 1, False, at
        return stop

    def _is_finite(self, at: int, singular: bool, after_verb: bool) -> bool:
        form, before = self.forms[at], at - 1
        while self._form(before) in ("not", "n't", "never") or self._form(before).endswith("ly"):
            before -= 1
        if self._is(before, "auxiliaries") or self._form(before) == "to":
            return False
        if self._is(at, "auxiliaries"):
            return True
        if after_verb or not self._is_content(at) or form.endswith(("ing", "ly", "n't")) or form in ("not", "never"):
            return False
        if self._is(before, "subjects", "relatives") or (self._is(before, "indefinites") and self._inflected(at)):
            return True
        if not self._is_content(before):
            return False
        if self._inflected(before) and self.forms[before].endswith(("s", "men", "people", "children")):
            return True
        if self._is(at + 1, "determiners", "objects"):
            return True
        if form.endswith("s"):
            return self._inflected(at) and singular and not self._is(at + 1, "auxiliaries")
        return self._inflected(at) and not form.endswith(("en", "er", "est")) and self._form(at + 1) != "by"
