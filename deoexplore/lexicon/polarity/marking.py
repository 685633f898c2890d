"""Find a sentence's operators and their scopes, and compose them into each token's polarity."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.parsing import analyse
from deoexplore.errors import DeoError
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import DEO, NON_DEO
from deoexplore.languages import Language
from deoexplore.lexicon.polarity.clauses import Clauses
from deoexplore.lexicon.polarity.dependencies import Dependencies
from deoexplore.lexicon.polarity.scopes import DOWN, Marked, Operator, is_word, reverse_once
from deoexplore.lexicon.polarity.text import MODEL, has_parser, sentences_of

SOURCES = ("well-known", "gold", "closed-class")
"""The lists that operators come from. A word is credited to the first that has it."""
COUNTING = ("at most", "less than", "fewer than", "exactly")
"""These are operators only before a number."""
_BATCH = 500


@dataclass(frozen=True)
class _Found:
    span: range
    source: str
    frame: range = range(0)


class Marker:
    """Marks text with the operators of some `sources`. With `parse`, spaCy, if installed, adds missing trees."""

    def __init__(self, language: Language, gold: Gold, sources: Sequence[str] = SOURCES, parse: bool = True) -> None:
        if not language.operators:
            raise DeoError(
                f"Scope and polarity need the table [operators], which the file for {language.name} lacks. "
                "They are made for English only."
            )
        if unknown := set(sources) - set(SOURCES):
            raise DeoError(f"{min(unknown)!r} is no source of operators. Choose from {', '.join(SOURCES)}.")
        self.language, self.gold, self.sources = language, gold, sources
        self.parses = parse and has_parser()
        self._classes = {name: frozenset(words) for name, words in language.word_classes.items()}
        self._closed = _by_first_word([*language.operators, *language.well_known])
        self._phrases = _by_first_word(gold.phrases)
        self._lemma = lru_cache(maxsize=200_000)(lambda form: language.lemmatise([form])[0])

    def mark(self, text: str) -> list[Marked]:
        """Each sentence of a text."""
        return list(self.documents([Document("", [text])], parse_all=True))

    def documents(self, documents: Iterable[Document], parse_all: bool = False) -> Iterator[Marked]:
        """Each sentence of each document, as they are read."""
        pairs = sentences_of(documents, self.language)
        while batch := list(islice(pairs, _BATCH)):
            marked = self.sentences([sentence for _, sentence in batch], parse_all)
            yield from (replace(one, document=name) for (name, _), one in zip(batch, marked, strict=True))

    def sentences(self, sentences: Sequence[Sentence], parse_all: bool = False) -> list[Marked]:
        """Tokenised sentences. Of those without a tree, only the ones that may hold an operator need parsing."""
        sentences = list(sentences)
        treeless = (n for n, one in enumerate(sentences) if not one.heads and (parse_all or self._suspect(one)))
        if self.parses and (wanted := list(treeless)):
            for n, parsed in zip(wanted, analyse([sentences[n] for n in wanted], MODEL), strict=True):
                sentences[n] = parsed
        return [self._marked(sentence) for sentence in sentences]

    def scope(self, sentence: Sentence, span: range) -> Operator:
        """What a word or phrase reverses here. If nothing is known of it: what it would reverse as an operator."""
        syntax = self._syntax(sentence)
        longest = self._longest_closed(syntax.forms, span.start)
        if len(longest) > len(span) and self.language.operators.get(" ".join(syntax.forms[span.start : longest.stop])):
            span = longest
        word = " ".join(syntax.forms[span.start : span.stop])
        if word in self.language.operators:
            return self._operator(syntax, _Found(span, ""))
        if found := self._judged(syntax, span.start):
            return self._operator(syntax, found)
        if self.gold.label(word, syntax.lemmas[span.start] if len(span) == 1 else None) in (DEO, NON_DEO):
            return Operator(word, tuple(span), {}, "gold")
        return self._operator(syntax, _Found(span[:1], "", span[1:]))

    def _suspect(self, sentence: Sentence) -> bool:
        words = {word for form in self.language.fold_all(sentence.words) for word in (form, self._lemma(form))}
        return bool(words & self.gold.deos or words & self._phrases.keys()) or any(
            self.language.operators.get(" ".join(phrase), True) and words.issuperset(phrase)
            for word in words
            for phrase in self._closed.get(word, ())
        )

    def _syntax(self, sentence: Sentence) -> Clauses:
        forms = self.language.fold_all(sentence.words)
        lemmas = [self._lemma(form) for form in forms]
        if sentence.heads and (tree := Dependencies(sentence, forms, lemmas, self._classes)).is_usable():
            return tree
        return Clauses(sentence, forms, lemmas, self._classes)

    def _marked(self, sentence: Sentence) -> Marked:
        syntax = self._syntax(sentence)
        operators = reverse_once([self._operator(syntax, found) for found in self._find(syntax)])
        return Marked(sentence, [operator for operator in operators if operator.scope], syntax.basis)

    def _find(self, syntax: Clauses) -> Iterator[_Found]:
        """From left to right, the longest closed-class phrase, else a gold DEO in its frame."""
        free = 0
        for at in range(len(syntax.forms)):
            if at < free:
                continue
            if span := self._longest_closed(syntax.forms, at):
                free = span.stop
                if source := self._source(" ".join(syntax.forms[at:free])):
                    yield _Found(span, source)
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

    def _judged(self, syntax: Clauses, at: int) -> _Found | None:
        """The longest judged frame that matches decides; with none, the word's frameless label does.

        A frame is the word's tag in brackets, or what follows the word: *from*, which may be written *prevent … from*.
        """
        form, lemma = syntax.forms[at], syntax.lemmas[at]
        phrases = (phrase for word in (lemma, form) for phrase in self._phrases.get(word, ()))
        frames = {" ".join(phrase[1:]): self.gold.labels[" ".join(phrase)] for phrase in phrases}
        frames |= self.gold.frames(form, lemma)
        for frame in sorted(frames, key=len, reverse=True):
            words = [word for word in self.language.tokenise(frame) if is_word(word)]
            words = words[1:] if len(words) > 1 and words[0] in (form, lemma) else words
            if frame.startswith("["):
                where = range(0) if self.language.fold(frame) == self.language.fold(f"[{syntax.tags[at]}]") else None
            else:
                where = syntax.frame(at, words) if words else range(0)
            if where is not None:
                return _Found(range(at, at + 1), "gold", where) if frames[frame] == DEO else None
        return None

    def _operator(self, syntax: Clauses, found: _Found) -> Operator:
        span = found.span
        word = " ".join(syntax.forms[span.start : span.stop])
        effects = self.language.operators.get(word)
        if effects is None:
            effects = {"body" if syntax.is_adverb(span.start) and not found.frame else "complement": DOWN}
        if (word in COUNTING and not syntax.is_number(span.stop)) or syntax.stands_alone(span[-1]):
            effects = {}
        tokens = (*span, *found.frame)
        scope = {
            at: effects[name]
            for name, argument in _arguments(syntax, found, effects).items()
            for at in argument
            if name in effects and at not in tokens and is_word(syntax.forms[at])
        }
        return Operator(" ".join(syntax.forms[at] for at in tokens), tokens, dict(sorted(scope.items())), found.source)


def _arguments(syntax: Clauses, found: _Found, effects: Mapping[str, str]) -> dict[str, set[int]]:
    if "complement" in effects:
        return {"complement": syntax.complement(found.span, found.frame)}
    restrictor = syntax.restrictor(found.span) if "restrictor" in effects else None
    if restrictor is None and effects.get("restrictor", DOWN) != DOWN:
        return {}  # Such as *only* and *most* when they are adverbs.
    body = syntax.body(found.span, quantifies=restrictor is not None) if "body" in effects else set()
    return {"restrictor": restrictor or set(), "body": body - (restrictor or set())}


def _by_first_word(phrases: Iterable[str]) -> dict[str, list[list[str]]]:
    table: dict[str, list[list[str]]] = {}
    for words in map(str.split, sorted(set(phrases))):
        table.setdefault(words[0], []).append(words)
    return table
