"""Give each sentence a tree, find its operators, and compose their scopes into each token's polarity."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from typing import TypeVar

from joblib import cpu_count, delayed

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.parsing import LONGEST_SENTENCE, analyse, default_model
from deoexplore.corpus.sentences import sentences_of
from deoexplore.errors import DeoError
from deoexplore.labels.gold import Gold
from deoexplore.language.definition import Language
from deoexplore.semantics.english.parser import Unparsed, english
from deoexplore.semantics.polarity.ambiguities import ambiguities
from deoexplore.semantics.polarity.finding import SOURCES, Finder
from deoexplore.semantics.polarity.scopes import Marked, Operator, nested, reverse_once
from deoexplore.semantics.polarity.tags import Taggers, TagLabels
from deoexplore.semantics.polarity.typed import typed
from deoexplore.semantics.syntax.tree import ROOT, SUBJECTS, Tree, forms_and_lemmas
from deoexplore.work.processes import in_parallel

MODEL = default_model("en")
DEPENDENCIES, CLAUSES = "dependencies", "clauses"
"""Where a sentence's tree is from: the input or spaCy, or else the built-in grammar."""
_BATCH = 3000
"""So many sentences are marked together. They take longer than starting a process does."""
_BATCHES_PER_CORE = 3
"""No more are read ahead, so that memory does not grow with the text."""
_MOST_PROCESSES = 8

Item = TypeVar("Item")


def has_parser() -> bool:
    """Whether spaCy and its English model are installed."""
    return bool(find_spec("spacy") and find_spec(MODEL))


class Marker:
    """Marks operators, scopes and polarity in English text.

    Args:
        language: English, with its tables `[operators]` and `[uses]`.
        gold: The judged words.
        sources: Which lists of operators count: `well-known`, `gold` and `closed-class`.
        parse: Whether spaCy, if it is installed, parses the sentences that have no tree. If not, the built-in
            grammar does.
        taggers: Models that find the uses that are labelled by supertag.

    >>> print(Workspace().marker(parse=False).mark("No dog barks.")[0])
    No dog↓ barks↓.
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
        sources = [sources] if isinstance(sources, str) else sources
        if unknown := set(sources) - set(SOURCES):
            raise DeoError(f"{min(unknown)!r} is no source of operators. Choose from {', '.join(SOURCES)}.")
        self.language, self.parses = language, parse and has_parser()
        self._finder = Finder(language, gold, sources)
        self.tag_labels = TagLabels(language, gold, taggers)

    def mark(self, text: str) -> list[Marked]:
        """Each sentence of a text. Examples may stand one to a line, with full stops or without.

        Args:
            text: English text, as one string.

        Example:
            [sentence] = ws.marker().mark("She didn't deny singing.")
        """
        if not isinstance(text, str):
            raise DeoError("Give the text as one string. Examples may stand one to a line.")
        return list(self.documents([typed(text, self.language)], parse_all=True))

    def documents(self, documents: Iterable[Document], parse_all: bool = False) -> Iterator[Marked]:
        """Each sentence of each document, as they are read. A long text is shared among the machine's cores."""
        batches = _in_lists(sentences_of(documents, self.language), _BATCH)
        cores = min(cpu_count(), _MOST_PROCESSES)
        for ahead in _in_lists(batches, _BATCHES_PER_CORE * cores):
            tasks = (delayed(self._named)(batch, parse_all) for batch in ahead)
            for marked in in_parallel(tasks, min(cores, len(ahead))):
                yield from marked

    def _named(self, batch: list[tuple[str, Sentence]], parse_all: bool) -> list[Marked]:
        marked = self.sentences([sentence for _, sentence in batch], parse_all)
        return [replace(one, document=name) for (name, _), one in zip(batch, marked, strict=True)]

    def sentences(self, sentences: Sequence[Sentence], parse_all: bool = False) -> list[Marked]:
        """Tokenised sentences. Unless `parse_all`, spaCy parses only those that may hold an operator."""
        sentences, words = list(sentences), forms_and_lemmas(sentences, self.language)
        suspects = [self._finder.suspects(forms, lemmas) for forms, lemmas in words]
        wanted = [n for n, one in enumerate(sentences) if not one.heads and (parse_all or suspects[n])]
        if self.parses and wanted:
            for n, parsed in zip(wanted, analyse([sentences[n] for n in wanted], MODEL), strict=True):
                sentences[n] = parsed
        marked = []
        tags = self.tag_labels.tags(sentences, words)
        for n, (tree, basis) in enumerate(_trees(sentences, words, suspects)):
            operators = nested(reverse_once(self._finder.find(tree, tags[n]))) if suspects[n] else []
            operators = [operator for operator in operators if operator.scope]
            ambiguous = ambiguities(tree, operators) if operators else []
            marked.append(Marked(sentences[n], operators, basis, ambiguities=ambiguous))
        return marked

    def scopes(
        self, sentences: Sequence[Sentence], spans: Sequence[range], trees: Sequence[Tree] | None = None
    ) -> list[Operator]:
        """What a word or phrase of each sentence reverses. If nothing is known of it: what it would as an operator.

        `trees` are those of `trees_near`, if they are at hand.
        """
        trees = trees or trees_near(sentences, spans, self.language)
        tags = self.tag_labels.tags(sentences, [(list(tree.forms), tree.lemmas) for tree in trees])
        return [self._finder.keyword(tree, tags[n], spans[n]) for n, tree in enumerate(trees)]


def trees_near(sentences: Sequence[Sentence], spans: Sequence[range], language: Language) -> list[Tree]:
    """Each sentence's tree, at least around a span of it. No label bears on these, and spaCy is not run."""
    return [tree for tree, _ in _trees(sentences, forms_and_lemmas(sentences, language), spans)]


def _in_lists(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    while some := list(islice(items, size)):
        yield some


def _trees(
    sentences: Sequence[Sentence], words: Sequence[tuple[list[str], list[str]]], near: Sequence[Collection[int]]
) -> list[tuple[Tree, str]]:
    """Each sentence's own tree if it is sound, else the grammar's, of the stretches `near` some positions."""
    own = [_own_tree(sentence, *words[n]) for n, sentence in enumerate(sentences)]
    unparsed = [Unparsed(sentence.words, *words[n], near[n]) for n, sentence in enumerate(sentences) if not own[n]]
    parsed = iter(english().parse(unparsed))
    return [(tree, DEPENDENCIES) if tree else (next(parsed), CLAUSES) for tree in own]


def _own_tree(sentence: Sentence, forms: list[str], lemmas: list[str]) -> Tree | None:
    tree = Tree.of(sentence, forms, lemmas) if sentence.heads and len(forms) <= LONGEST_SENTENCE else None
    return tree if tree and _is_sound(tree) else None


def _is_sound(tree: Tree) -> bool:
    """A parser may take all of *every dog barks* for a noun phrase, or fail to see *n't* as an adverb."""
    has_clause = any(tree.children(root, *SUBJECTS, "obj", "ccomp", "xcomp", "aux") for root in tree.children(ROOT))
    return has_clause and all(tree.relations[at] == "advmod" for at, form in enumerate(tree.forms) if form == "n't")
