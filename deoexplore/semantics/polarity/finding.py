"""Which words of a sentence are operators, by the language's lists and the gold list."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import DEO, NON_DEO
from deoexplore.language.definition import Language
from deoexplore.semantics.polarity.clauses import Clauses
from deoexplore.semantics.polarity.scopes import is_word
from deoexplore.semantics.polarity.tags import is_tag, tag_frame

SOURCES = ("well-known", "gold", "closed-class")
"""The lists that operators come from. A word is credited to the first that has it."""


@dataclass(frozen=True)
class Found:
    """A word or phrase, with the words of its frame. It is inert if this use is judged to reverse nothing."""

    span: range
    source: str
    frame: range = range(0)
    is_inert: bool = False


class Finder:
    def __init__(self, language: Language, gold: Gold, sources: Sequence[str]) -> None:
        self.language, self.gold, self.sources = language, gold, sources
        self._closed = _by_first_word([*language.operators, *language.well_known])
        self._phrases = _by_first_word(gold.phrases)

    def may_hold(self, words: set[str]) -> bool:
        """Whether a sentence with these forms and lemmas could have an operator."""
        return bool(words & self.gold.deos or words & self._phrases.keys()) or any(
            self.language.operators.get(" ".join(phrase), True) and words.issuperset(phrase)
            for word in words
            for phrase in self._closed.get(word, ())
        )

    def keyword(self, syntax: Clauses, span: range) -> Found:
        """A given word or phrase as an operator, unless it is judged to be none here."""
        longest = self._longest_closed(syntax.forms, span.start)
        if len(longest) > len(span) and self.language.operators.get(" ".join(syntax.forms[span.start : longest.stop])):
            span = longest
        word = " ".join(syntax.forms[span.start : span.stop])
        if word in self.language.operators:
            return Found(span, "")
        if found := self._judged(syntax, span.start):
            return found
        if self.gold.label(word, syntax.lemmas[span.start] if len(span) == 1 else None) in (DEO, NON_DEO):
            return Found(span, "gold", is_inert=True)
        return Found(span[:1], "", span[1:])

    def find(self, syntax: Clauses) -> Iterator[Found]:
        """From left to right, the longest closed-class phrase, else a gold DEO in its frame."""
        free = 0
        for at in range(len(syntax.forms)):
            if at < free:
                continue
            if span := self._longest_closed(syntax.forms, at):
                free = span.stop
                if source := self._source(" ".join(syntax.forms[at:free])):
                    yield Found(span, source)
            elif "gold" in self.sources and (found := self._judged(syntax, at)):
                yield found

    def _longest_closed(self, forms: Sequence[str], at: int) -> range:
        fits = (len(words) for words in self._closed.get(forms[at], ()) if forms[at : at + len(words)] == words)
        return range(at, at + max(fits, default=0))

    def _source(self, word: str) -> str | None:
        label = self.gold.labels.get(word)
        holds = (word.partition(" ")[0] in self.language.well_known, label == DEO, label != NON_DEO)
        return next(
            (source for source, has in zip(SOURCES, holds, strict=True) if has and source in self.sources), None
        )

    def _judged(self, syntax: Clauses, at: int) -> Found | None:
        """A judged tag decides, else the longest judged frame that matches, else the word's frameless label."""
        form, lemma = syntax.forms[at], syntax.lemmas[at]
        phrases = (phrase for word in (lemma, form) for phrase in self._phrases.get(word, ()))
        labels = {" ".join(phrase[1:]): self.gold.labels[" ".join(phrase)] for phrase in phrases}
        labels |= self.gold.frames(form, lemma)
        frames = sorted(labels, key=lambda frame: (is_tag(frame), len(frame)), reverse=True)
        matches = [(labels[frame], where) for frame in frames if (where := self._match(syntax, at, frame)) is not None]
        if not matches or matches[0][0] != DEO:
            return None
        return Found(range(at, at + 1), "gold", next((where for _, where in matches if where), range(0)))

    def _match(self, syntax: Clauses, at: int, frame: str) -> range | None:
        """Where a frame's words are, if it holds. It is a tag in brackets, *from*, or *prevent … from*."""
        if is_tag(frame):
            has = any(tag_frame(self.language, tags[at]) == frame for tags in (syntax.tags, *syntax.supertags))
            return range(0) if has else None
        words = [word for word in self.language.tokenise(frame) if is_word(word)]
        if len(words) > 1 and words[0] in (syntax.forms[at], syntax.lemmas[at]):
            words = words[1:]
        return syntax.frame(at, words) if words else range(0)


def _by_first_word(phrases: Iterable[str]) -> dict[str, list[list[str]]]:
    table: dict[str, list[list[str]]] = {}
    for words in map(str.split, sorted(set(phrases))):
        table.setdefault(words[0], []).append(words)
    return table
