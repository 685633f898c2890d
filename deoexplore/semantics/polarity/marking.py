"""Find a sentence's operators and their scopes, and compose them into each token's polarity."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from itertools import islice

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.parsing import analyse, default_model
from deoexplore.corpus.sentences import sentences_of
from deoexplore.errors import DeoError
from deoexplore.labels.gold import Gold
from deoexplore.language.definition import Language
from deoexplore.semantics.polarity.clauses import Clauses
from deoexplore.semantics.polarity.dependencies import Dependencies
from deoexplore.semantics.polarity.finding import SOURCES, Finder, Found
from deoexplore.semantics.polarity.scopes import DOWN, NONE, Marked, Operator, is_word, nested, reverse_once
from deoexplore.semantics.polarity.tags import Taggers, TagLabels

COUNTING = ("at most", "less than", "fewer than", "exactly")
"""These are operators only before a number."""
MODEL = default_model("en")
_BATCH = 500


def has_parser() -> bool:
    return bool(find_spec("spacy") and find_spec(MODEL))


def typed(text: str) -> Document:
    """Text as a document. If it has no full stops at all, each line is a sentence, as in a list of examples."""
    return Document("", [text], sentence_per_line=set(text).isdisjoint(".!?"))


class Marker:
    """Marks text with the operators of some `sources`.

    With `parse`, spaCy, if installed, adds missing trees. `taggers` find the uses that are labelled by supertag.
    """

    def __init__(
        self,
        language: Language,
        gold: Gold,
        sources: Sequence[str] = SOURCES,
        parse: bool = True,
        taggers: Taggers | None = None,
    ) -> None:
        if not language.operators:
            raise DeoError(
                f"Scope and polarity need the table [operators], which the file for {language.name} lacks. "
                "They are made for English only."
            )
        if unknown := set(sources) - set(SOURCES):
            raise DeoError(f"{min(unknown)!r} is no source of operators. Choose from {', '.join(SOURCES)}.")
        self.language, self.parses = language, parse and has_parser()
        self._classes = {name: frozenset(words) for name, words in language.word_classes.items()}
        self._finder = Finder(language, gold, sources)
        self.tag_labels = TagLabels(language, gold, taggers)
        self._lemma = lru_cache(maxsize=200_000)(lambda form: language.lemmatise([form])[0])

    def mark(self, text: str) -> list[Marked]:
        """Each sentence of a text."""
        return list(self.documents([typed(text)], parse_all=True))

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
        return list(map(self._marked, sentences, self._syntaxes(sentences)))

    def scopes(self, sentences: Sequence[Sentence], spans: Iterable[range]) -> list[Operator]:
        """What a word or phrase of each sentence reverses. If nothing is known of it: what it would as an operator."""
        pairs = zip(self._syntaxes(sentences), spans, strict=True)
        return [self._operator(syntax, self._finder.keyword(syntax, span)) for syntax, span in pairs]

    def _suspect(self, sentence: Sentence) -> bool:
        forms = self.language.fold_all(sentence.words)
        return self._finder.may_hold({*forms, *map(self._lemma, forms)})

    def _syntaxes(self, sentences: Sequence[Sentence]) -> list[Clauses]:
        syntaxes = [self._syntax(sentence) for sentence in sentences]
        self.tag_labels.add_supertags(syntaxes)
        return syntaxes

    def _syntax(self, sentence: Sentence) -> Clauses:
        forms = self.language.fold_all(sentence.words)
        lemmas = [self._lemma(form) for form in forms]
        if sentence.heads and (tree := Dependencies(sentence, forms, lemmas, self._classes)).is_usable():
            return tree
        return Clauses(sentence, forms, lemmas, self._classes)

    def _marked(self, sentence: Sentence, syntax: Clauses) -> Marked:
        operators = nested(reverse_once([self._operator(syntax, found) for found in self._finder.find(syntax)]))
        return Marked(sentence, [operator for operator in operators if operator.scope], syntax.basis)

    def _operator(self, syntax: Clauses, found: Found) -> Operator:
        span = found.span
        word = " ".join(syntax.forms[span.start : span.stop])
        effects = self.language.operators.get(word)
        if effects is None:
            effects = {"body" if syntax.is_adverb(span.start) and not found.frame else "complement": DOWN}
        if (word in COUNTING and not syntax.is_number(span.stop)) or syntax.is_idle(span[-1]) or found.is_inert:
            effects = {}
        tokens = (*span, *found.frame)
        scope = {
            at: effects[name]
            for name, argument in _arguments(syntax, found, effects).items()
            for at in argument
            if name in effects and at not in tokens and is_word(syntax.forms[at])
        }
        if scope or "restrictor" in effects:
            scope |= {at: NONE for at in syntax.exception(span, scope) if is_word(syntax.forms[at])}
        return Operator(" ".join(syntax.forms[at] for at in tokens), tokens, dict(sorted(scope.items())), found.source)


def _arguments(syntax: Clauses, found: Found, effects: Mapping[str, str]) -> dict[str, set[int]]:
    if "complement" in effects:
        return {"complement": syntax.complement(found.span, found.frame)}
    restrictor = syntax.restrictor(found.span) if "restrictor" in effects else None
    if restrictor is None and effects.get("restrictor", DOWN) != DOWN:
        return {}  # Such as *only* and *most* when they are adverbs.
    body = syntax.body(found.span, quantifies=restrictor is not None) if "body" in effects else set()
    return {"restrictor": restrictor or set(), "body": body - (restrictor or set())}
