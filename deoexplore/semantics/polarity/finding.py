"""The operators of a sentence, by the language's lists and the gold list, each with its scope."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from deoexplore.labels.gold import PAPER, Gold, Use
from deoexplore.labels.judgements import DEO, NON_DEO
from deoexplore.language.definition import Language
from deoexplore.semantics.polarity import closed
from deoexplore.semantics.polarity.arguments import adverb_body, phrase
from deoexplore.semantics.polarity.constructions import Effects, constructions, each, may_begin
from deoexplore.semantics.polarity.frames import Frames
from deoexplore.semantics.polarity.scopes import DOWN, Operator, is_word
from deoexplore.semantics.polarity.tags import is_tag
from deoexplore.semantics.syntax.tree import Tree

WELL_KNOWN, GOLD, CLOSED_CLASS = SOURCES = ("well-known", "gold", "closed-class")
"""The lists that operators come from. A word is credited to the first that has it."""

_LITERAL = {("doubt", "nsubj"), ("doubt", "obj"), ("doubt", "pred"), ("all", "det"), ("all", "predet")}
"""The last word of an idiom such as *no doubt* or *after all*, with a relation that shows it to be none."""

Tags = Mapping[int, set[str]]
"""For each word, its tags and supertags, written as frames."""


class Finder:
    """Finds the operators of some `sources`."""

    def __init__(self, language: Language, gold: Gold, sources: Sequence[str]) -> None:
        self.language, self.gold, self.sources = language, gold, sources
        self._closed = _by_first_word([*language.operators, *language.well_known])
        self._phrases = _by_first_word(gold.phrases)
        self._open = {*gold.deos, *self._phrases, *language.uses}

    def suspects(self, forms: Sequence[str], lemmas: Sequence[str]) -> set[int]:
        """Where an operator could be. This needs no tree."""
        found = set()
        for at, (form, lemma) in enumerate(zip(forms, lemmas, strict=True)):
            is_closed = form in self._closed and self._longest_closed(forms, at)
            if is_closed or form in self._open or lemma in self._open or may_begin(forms, lemmas, at):
                found.add(at)
        return found

    def find(self, tree: Tree, tags: Tags) -> list[Operator]:
        """Every operator that has something in its scope, from left to right."""
        operators = list(self._words(tree, tags))
        if CLOSED_CLASS in self.sources:
            taken = {
                at for operator in operators if operator.scope or len(operator.tokens) > 1 for at in operator.tokens
            }
            operators += [
                _operator(tree, [at], effects, CLOSED_CLASS)
                for at, effects in constructions(tree, taken)
                if self.gold.labels.get(tree.forms[at]) != NON_DEO
            ]
        operators = [operator for operator in operators if operator.scope]
        in_scope = {at for operator in operators if operator.word not in closed.FREE_CHOICE for at in operator.scope}
        operators = [one for one in operators if one.word not in closed.FREE_CHOICE or one.tokens[0] not in in_scope]
        return sorted(operators, key=lambda operator: operator.tokens)

    def keyword(self, tree: Tree, tags: Tags, span: range) -> Operator:
        """A given word or phrase as an operator. If it is unjudged: what it would reverse, if it were a DEO."""
        longest = self._closed_in_use(tree, span.start)
        if len(longest) > len(span) and self.language.operators.get(_spelling(tree, longest)):
            span = longest
        word, at = _spelling(tree, span), span.start
        if word in self.language.operators:
            return _operator(tree, span, closed.effects_of(tree, span, self.language.operators[word]), "")
        if found := self._judged(tree, tags, at):
            return found
        if self.gold.label(word, tree.lemmas[at] if len(span) == 1 else None) in (DEO, NON_DEO):
            return _operator(tree, span, {}, GOLD)
        scope = Frames(tree, at).scope(_spelling(tree, span[1:])) if len(span) > 1 else _usual_scope(tree, at)
        return _operator(tree, span, each(scope or (), DOWN), "")

    def _words(self, tree: Tree, tags: Tags) -> Iterator[Operator]:
        """The longest closed-class phrase at each place, or else a DEO in its judged use."""
        free = 0
        for at, (form, lemma) in enumerate(zip(tree.forms, tree.lemmas, strict=True)):
            if at < free:
                continue
            if form in self._closed and (span := self._closed_in_use(tree, at)):
                free, word = span.stop, _spelling(tree, span)
                if source := self._source(word):
                    table = self.language.operators.get(word, {"complement": DOWN})
                    yield _operator(tree, span, closed.effects_of(tree, span, table), source)
            elif form in self._open or lemma in self._open:
                found = self._judged(tree, tags, at) if GOLD in self.sources else None
                if found := found or self._listed(tree, at):
                    yield found

    def _longest_closed(self, forms: Sequence[str], at: int) -> range:
        fits = (len(words) for words in self._closed.get(forms[at], ()) if list(forms[at : at + len(words)]) == words)
        return range(at, at + max(fits, default=0))

    def _closed_in_use(self, tree: Tree, at: int) -> range:
        """The longest closed-class phrase, unless its words have roles of their own, as in *I have no doubt*."""
        span = self._longest_closed(tree.forms, at)
        if len(span) < 2:
            return span
        last = tree.forms[span[-1]], tree.relations[span[-1]]
        if last in _LITERAL or closed.is_idle(tree, span):
            return range(at, at + 1 if tree.forms[at] in self.language.operators else at)
        return span

    def _source(self, word: str) -> str | None:
        label = self.gold.labels.get(word)
        is_in = {
            WELL_KNOWN: word.partition(" ")[0] in self.language.well_known,
            GOLD: label == DEO,
            CLOSED_CLASS: label != NON_DEO,
        }
        return next((source for source in SOURCES if is_in[source] and source in self.sources), None)

    def _judged(self, tree: Tree, tags: Tags, at: int) -> Operator | None:
        """A judged tag decides, else the longest judged frame that matches, else the word's frameless label."""
        form, lemma, frames = tree.forms[at], tree.lemmas[at], Frames(tree, at)
        phrases = (phrase for word in (lemma, form) for phrase in self._phrases.get(word, ()))
        labels = {" ".join(phrase[1:]): self.gold.labels[" ".join(phrase)] for phrase in phrases}
        for use in self._judged_uses(form, lemma):
            if not frames.word_class or use.details.word_class in ("", frames.word_class):
                labels[use.frame] = use.label
        by_tag = next((labels[frame] for frame in labels if is_tag(frame) and frame in tags[at]), None)
        if by_tag not in (None, DEO):
            return None
        for frame in sorted((frame for frame in labels if frame and not is_tag(frame)), key=len, reverse=True):
            words = self._frame_words(frame, form, lemma)
            if where := words and frames.position(words):
                if labels[frame] != DEO and not by_tag:
                    return None
                scope = {*(frames.scope(" ".join(words)) or ()), *(self._in_listed_frames(tree, at) or ())}
                return _operator(tree, [at, *where], each(scope, DOWN), GOLD)
        if by_tag:
            return _operator(
                tree, [at], each(_usual_scope(tree, at) or phrase(tree, tree.above(at)[-1], after=at), DOWN), GOLD
            )
        return self._in_usual_use(tree, at, GOLD) if labels.get("") == DEO else None

    def _judged_uses(self, form: str, lemma: str) -> Sequence[Use]:
        """A form's own uses, else its lemma's. That a paper found *dismissed* hard takes nothing from *dismiss*."""
        own = [use for use in self.gold.uses.get(form, ()) if use.basis != PAPER or use.label in (DEO, NON_DEO)]
        return own or self.gold.uses.get(lemma, ())

    def _listed(self, tree: Tree, at: int) -> Operator | None:
        """A word of `[uses]` that nobody has judged, such as *surprised*."""
        is_unjudged = not self.gold.uses_of(tree.forms[at], tree.lemmas[at])
        is_listed = CLOSED_CLASS in self.sources and self._uses(tree, at)
        return self._in_usual_use(tree, at, CLOSED_CLASS) if is_listed and is_unjudged else None

    def _in_usual_use(self, tree: Tree, at: int, source: str) -> Operator | None:
        scope = self._in_listed_frames(tree, at) if self._uses(tree, at) else _usual_scope(tree, at)
        if scope is None:
            return None
        asks = [word for word in (at + 1, at + 2) if tree.form(word) in ("whether", "if") and word + 1 in scope]
        return _operator(tree, [at, *asks], each(scope, DOWN), source)

    def _uses(self, tree: Tree, at: int) -> dict[str, Sequence[str]]:
        """The word's frames in each class, by the language file."""
        return {**self.language.uses.get(tree.lemmas[at], {}), **self.language.uses.get(tree.forms[at], {})}

    def _in_listed_frames(self, tree: Tree, at: int) -> set[int] | None:
        frames, uses = Frames(tree, at), self._uses(tree, at)
        if frames.word_class == "preposition" and "preposition" in uses:
            return frames.usual_scope()
        classes = [frames.word_class] if frames.word_class else uses
        scopes = [frames.scope(frame) for name in classes for frame in uses.get(name, ())]
        found = [scope for scope in scopes if scope is not None]
        return set().union(*found) if found else None

    def _frame_words(self, frame: str, form: str, lemma: str) -> list[str]:
        """A frame is written as *from*, or as *prevent … from*."""
        words = [word for word in self.language.tokenise(frame) if is_word(word)]
        return words[1:] if len(words) > 1 and words[0] in (form, lemma) else words


def _usual_scope(tree: Tree, at: int) -> set[int] | None:
    frames = Frames(tree, at)
    is_adverb = frames.word_class == "adverb" and tree.form(at + 1) not in ("of", "from", "to")
    return adverb_body(tree, range(at, at + 1)) if is_adverb else frames.usual_scope()


def _spelling(tree: Tree, span: range) -> str:
    return " ".join(tree.forms[span.start : span.stop])


def _operator(tree: Tree, tokens: Iterable[int], effects: Effects, source: str) -> Operator:
    tokens = tuple(tokens)
    scope = {at: effect for at, effect in sorted(effects.items()) if at not in tokens and is_word(tree.forms[at])}
    return Operator(" ".join(tree.forms[at] for at in tokens), tokens, scope, source)


def _by_first_word(phrases: Iterable[str]) -> dict[str, list[list[str]]]:
    table: dict[str, list[list[str]]] = {}
    for words in map(str.split, sorted(set(phrases))):
        table.setdefault(words[0], []).append(words)
    return table
