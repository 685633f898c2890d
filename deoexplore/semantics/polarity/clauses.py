"""An operator's arguments, found from punctuation, closed-class words and inflection. This needs no parse."""

from collections.abc import Collection, Sequence

from deoexplore.semantics.polarity.surface import STOPS, Surface

FRAME_GAP = 4
"""How many words may stand between a word and its frame: *rule the other option out*."""
_TIMES = ("day", "night", "morning", "evening", "week", "month", "year")


class Clauses(Surface):
    """An operator is a range of positions, and an argument is a set of them."""

    basis = "clauses"

    def restrictor(self, operator: range) -> set[int] | None:
        """From a determiner to the verb of its clause. None if the word is no determiner here: *they all sang*."""
        start = operator.stop
        floats = self._is(start - 2, "subjects", "auxiliaries") and self.forms[start - 1] in ("all", "each", "only")
        if floats and self._form(start) not in ("the", "of") and not self.is_number(start):
            return None
        if self._form(start) in _TIMES and not self._is(start + 1, "relatives", "prepositions"):
            return {start}  # Every day she sings.
        is_subject = not self._is_governed(operator)
        stop = self._verb(operator.start, self._end(start), start, needed=is_subject)
        second_object = self._is_content(start) and self._is(start + 1, "determiners") and not is_subject
        return {start} if second_object else set(range(start, stop))

    def body(self, operator: range, quantifies: bool) -> set[int]:
        """The rest of the clause. For an object, as in *has no money*, the verb too."""
        start, before = operator.stop, operator.start - 1
        if not quantifies:
            return self._rest(operator, start)
        if not self._is_governed(operator):
            stop = self._end(start)
            joined = (at for at in range(self._verb(operator.start, stop), stop) if self._joins_clause(start, at))
            return self._through_asides(start, next(joined, stop))
        verb = set() if self._is(before, "prepositions", "relatives", "coordinators") else {before}
        return verb | self._rest(operator, start)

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
            return self._unless_quantified(range(clause, self._verb(clause, copula)))
        return rest

    def exception(self, operator: range, scope: Collection[int]) -> range:
        """The exception in a scope or just after it: *no one **but John** sang*."""
        reach = range(operator.stop, max([*scope, operator[-1]]) + 2)
        if (first := next(filter(self._is_exceptive, reach), None)) is None:
            return range(0)
        stop = self._end(first + 1)
        has_verb = self._verb(self._start(operator.start), first) < first
        if has_verb:
            return range(first, stop)
        past_name = next((at for at in range(first + 1, stop) if not self.words[at].istitle()), stop)
        is_name = past_name > first + 1 and self._is_content(past_name)
        return range(first, past_name if is_name else self._verb(first, stop, needed=True))

    def is_adverb(self, at: int) -> bool:
        return self.forms[at].endswith("ly")

    def is_idle(self, at: int) -> bool:
        """Whether this is no operator: ***no**, I sang*; *I wonder **if** she sang*; *a **most** odd dog*."""
        if self.forms[at] == "most":
            return self._is(at - 1, "determiners")
        return self._means_whether(at) or (self._is(at, "determiners") and self._form(at + 1) in (*STOPS, ",", ""))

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
        """*Out of* is a preposition, not the particle *out*."""
        stop = start + len(words)
        return list(words) == list(self.forms[start:stop]) and (words[-1], self._form(stop)) != ("out", "of")

    def _unless_quantified(self, subject: Collection[int]) -> set[int]:
        """A quantified subject keeps its own direction: *some drugs↑ are banned*."""
        first = min(subject, default=-1)
        quantified = any(self._is(at, "quantifiers") or self.is_number(at) for at in (first, first + 1))
        return set() if quantified or self._is(first, "indefinites") else set(subject)

    def _is_governed(self, operator: range) -> bool:
        """Whether a quantifier follows its clause's verb or a preposition, and so is no subject."""
        before = operator.start - 1
        return self._is(before, "prepositions") or self._verb(self._start(operator.start), before + 1) <= before

    def _rest(self, operator: range, start: int) -> set[int]:
        """From `start` to where the operator's clause ends."""
        stop, clause = self._end(start), self._start(operator.start)
        linked = any(self._is(at, "relatives", "prepositions") for at in range(clause + 1, start + 1))
        in_relative = any(self._is(at, "relatives") for at in range(clause + 1, start))
        verb = self._verb(clause, stop, start, needed=in_relative and not self._is(clause, "subjects"))
        if linked and start < verb < stop:  # Dogs that don't bark are rare.
            return set(range(start, verb))
        conditional = not {"if", "unless", "whenever"}.isdisjoint((self.forms[operator.start], self._form(clause - 1)))
        for at in range(max(start, verb if verb < stop else start) + 1, stop):
            main_clause = self.forms[at] == "then" or (self._is(at, "subjects") and self._is(at + 1, "auxiliaries"))
            joined = at > verb and (self._joins_predicate(at) or self._joins_clause(start, at))
            if joined or (conditional and main_clause and at > start + 1):
                return set(range(start, at))
        return self._through_asides(start, stop)

    def _through_asides(self, start: int, stop: int) -> set[int]:
        """From `start` to `stop`, and the rest of the clause if only an aside begins there."""
        resumed = self._past_aside(stop)
        return {*range(start, stop), *(range(resumed, self._end(resumed)) if resumed else ())}

    def _joins_predicate(self, at: int) -> bool:
        """*And* before a finite verb: *she didn't sing and went home*."""
        past = self._inflected(at + 1) and not self.forms[at + 1].endswith(("s", "ing", "en"))
        return self.forms[at] == "and" and (past or self._is(at + 1, "auxiliaries"))

    def _joins_clause(self, start: int, at: int) -> bool:
        """*And* before a short subject and an auxiliary, unless *that* embeds them: *… and the cats do not*."""
        noun = at + 1 + self._is(at + 1, "determiners")
        is_clause = self.forms[at] == "and" and self._is_content(noun) and self._is(noun + 1, "auxiliaries")
        return is_clause and not any(self._is(before, "relatives") for before in range(start, at))
