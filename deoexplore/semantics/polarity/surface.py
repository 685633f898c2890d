"""What a sentence shows without a parse: word classes, inflection, clause boundaries and finite verbs."""

from collections.abc import Mapping, Sequence

from deoexplore.corpus.documents import Sentence

REACH = 100
"""No clause is followed further than this many tokens."""
STOPS = frozenset({*".!?;:()[]…—–", "--", "..."})
ASIDE = 4
"""A clause continues past so many tokens between commas: *no trace, however, of a dog*."""
NEGATIONS = ("not", "n't", "never")
_FRESH_STARTS = ("no", "not", "never", "hardly", "every", "each", "that")
_ANY = ("any", "anyone", "anybody", "anything")


class Surface:
    """A sentence as folded forms and lemmas. A position outside it holds no word."""

    def __init__(
        self, sentence: Sentence, forms: Sequence[str], lemmas: Sequence[str], classes: Mapping[str, frozenset[str]]
    ) -> None:
        self.words, self.forms, self.lemmas, self.classes = sentence.words, forms, lemmas, classes
        self.tags = sentence.tags or [""] * len(forms)
        self.supertags: list[Sequence[str]] = []
        """The tags from each model that has read the sentence."""

    def is_number(self, at: int) -> bool:
        return self._form(at).partition("-")[0] in self.classes["numbers"] or self._form(at)[:1].isdigit()

    def _form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def _is(self, at: int, *classes: str) -> bool:
        form = self._form(at)
        return any(form in self.classes.get(name, ()) for name in classes)

    def _is_content(self, at: int) -> bool:
        form = self._form(at)
        is_closed = any(form in words for words in self.classes.values())
        return form[:1].isalpha() and not is_closed and form not in NEGATIONS

    def _inflected(self, at: int) -> bool:
        return self._is_content(at) and self.forms[at] != self.lemmas[at]

    def _is_stop(self, at: int) -> bool:
        """A full stop before a word belongs to an abbreviation, since the sentence goes on."""
        return self._form(at) in STOPS and not (self._form(at) == "." and self._form(at + 1)[:1].isalnum())

    def _is_boundary(self, at: int) -> bool:
        """Whether a clause ends before this token."""
        form = self.forms[at]
        if form == ",":
            return not self._continues(at)
        if self._is(at, "coordinators"):
            new_subject = self._is(at + 1, "subjects") and self._form(at - 1) != "you"
            return new_subject or self._form(at + 1) in _FRESH_STARTS
        if form == "so":
            return self._is(at + 1, "subjects")
        opens = self._is(at, "openers") and self._form(at - 1) != "as"
        return (opens and not self._is_exceptive(at) and not self._means_whether(at)) or self._is_stop(at)

    def _means_whether(self, at: int) -> bool:
        return self.forms[at] == "if" and at > 0 and self.lemmas[at - 1] in ("know", "wonder", "ask", "see", "doubt")

    def _continues(self, comma: int) -> bool:
        """Whether a comma is inside a clause: in *tea, milk or beer*, around a short aside, or before *that*."""
        in_list = self._form(comma + 2) in (",", "or") and "or" in self.forms[comma + 2 : comma + 6]
        if (in_list and self._is_content(comma + 1)) or self._form(comma + 1) in ("that", "except"):
            return True
        if self._form(comma + 1) == "or":
            return self._is(comma + 2, "prepositions") or self._form(comma + 2) in ("that", *_ANY)
        return False

    def _end(self, start: int) -> int:
        last = min(start + REACH, len(self.forms))
        return next((at for at in range(start, last) if self._is_boundary(at)), last)

    def _start(self, within: int) -> int:
        first = max(within - REACH, 0)
        return next((at + 1 for at in range(within - 1, first - 1, -1) if self._is_boundary(at)), first)

    def _past_aside(self, comma: int) -> int | None:
        """Where a clause goes on, if this comma opens a short aside."""
        close = next((at for at in range(comma + 2, comma + ASIDE + 2) if self._form(at) == ","), None)
        if self._form(comma) != "," or close is None or self._end(comma + 1) < close:
            return None
        phrase = self._is(close + 1, "prepositions") and not self._is(close + 2, "subjects")
        interrupted = self._is(comma - 1, "auxiliaries") or self._form(comma - 1) in (*NEGATIONS, "that")
        interrupted |= self._form(comma + 1) in ("however", "therefore") and not self._is(close + 1, "subjects")
        return close + 1 if phrase or interrupted or self._form(close + 1) in ("that", "how", "what", "why") else None

    def _is_exceptive(self, at: int) -> bool:
        """*Except*, and *but* or *save* in *no one but John* and *nothing save bread*."""
        if self._form(at) not in ("but", "save") or self._is(at + 1, "subjects", "auxiliaries"):
            return self._form(at) == "except"
        noun = at - 1 - (self._form(at) == "but" and self._is_content(at - 1) and self._starts_noun_phrase(at + 1))
        if not (self._is(noun, "indefinites") or self._form(noun) in ("no", "all", "every", *_ANY)):
            return False
        verb_follows = any(self._is(after, "auxiliaries") for after in range(at, at + 4))
        return not (verb_follows and self._verb(max(at - 8, 0), at) < at)  # She has none but her son has two.

    def _starts_noun_phrase(self, at: int) -> bool:
        is_name = at < len(self.words) and self.words[at].istitle()
        return is_name or self._is(at, "determiners", "objects") or self._form(at) == "to"

    def _verb(self, start: int, stop: int, operator: int | None = None, needed: bool = False) -> int:
        """The main verb after a subject that begins at `start`, else `stop`.

        Each relative clause uses up one verb, and so does each subject pronoun after the `operator`. If a verb is
        `needed` and none shows, it is the last word that could be one: *every dog that bites barks*.
        """
        pending, singular, previous = 0, False, start - 1
        for at in range(start + 1, stop):
            if self._is(at - 1, "determiners", "singular"):
                singular = self._is(at - 1, "singular")
            if self._is(at, "relatives"):
                pending += not self._is(at - 1, "prepositions")
            elif operator is not None and at > operator and self._is_new_subject(at):
                pending += 1
            elif self._is_finite(at, singular, after_verb=start <= previous == at - 1):
                if not pending:
                    return at
                pending, singular, previous = pending - 1, False, at
        if not (needed and (previous > start or self._form(stop) == ".")):
            return stop
        last = next((at for at in range(stop - 1, start, -1) if not self.forms[at].endswith("ly")), start)
        fits = last > previous and self._is_content(last) and self._is_content(last - 1)
        return last if fits and (previous > start or self._inflected(last)) else stop

    def _is_new_subject(self, at: int) -> bool:
        """A pronoun that begins a clause with no *that* or *who* before it: *every book she read*."""
        is_subject = self._form(at) not in ("you", "it", "there") or self._is(at + 1, "auxiliaries")
        return self._is(at, "subjects") and is_subject and self._is_content(at - 1)

    def _is_finite(self, at: int, singular: bool, after_verb: bool) -> bool:
        form, before = self.forms[at], at - 1
        while self._form(before) in NEGATIONS or self._form(before).endswith("ly"):
            before -= 1
        if self._is(before, "auxiliaries") or self._form(before) == "to":
            return False
        if self._is(at, "auxiliaries"):
            return True
        if after_verb or not self._is_content(at) or form.endswith(("ing", "ly", "n't")):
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
