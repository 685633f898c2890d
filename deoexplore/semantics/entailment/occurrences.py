"""How a corpus uses a word: the class and frame of each of a sample of its occurrences, and what fills the frame."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.semantics.english.parser import Unparsed, english
from deoexplore.semantics.polarity.frames import CLASS_NAMES, Frames
from deoexplore.semantics.syntax.tree import ROOT, Tree, forms_and_lemmas
from deoexplore.work.cache import cached

SAMPLE = 75
"""How many occurrences are parsed. Up to a third are chosen because an NPI follows."""
MOST_READ = 2000
LONGEST_SENTENCE = 45
NOUN, GERUND, INFINITIVE, THAT, WHETHER, SUBJECT = "noun", "gerund", "infinitive", "that", "whether", "subject"
PEOPLE = {"i", "you", "he", "she", "we", "they", "who", "me", "him", "her", "us", "them"}
_NPI_REACH = 6
_CLOSING_QUOTES = ('"', "”", "'", "''", "?", "!")


class Use(NamedTuple):
    """A class and a frame. *Prevent them from singing* is a verb, with a gerund, after *from* and an object."""

    word_class: str
    filler: str
    """What the test varies: a `noun`, `gerund`, `infinitive`, clause (`that`, `whether`), or the `subject`."""
    link: str = ""
    """The preposition or particle before it."""
    has_object: bool = False


class Occurrence(NamedTuple):
    tree: Tree
    at: int
    use: Use
    filler: int | None
    """The head of the phrase that fills the frame."""
    start: int
    """Where the sentence starts in the corpus."""

    @property
    def subject(self) -> int | None:
        """The subject of the word's clause, or else of the nearest clause above it."""
        tree = self.tree
        return next((at for head in tree.above(self.at)[:3] for at in tree.children(head, "nsubj")), None)


def occurrences(corpus: Corpus, words: Sequence[str]) -> list[list[Occurrence]]:
    """A sample of each word's occurrences, shortest sentences first. It is quicker to ask for many words at once."""
    samples = [_sample(corpus, positions_of(corpus, word)) for word in words]
    positions = np.concatenate(samples)
    starts, _ = corpus.sentence_bounds(positions)
    places = (positions - starts).tolist()
    located = zip(_trees(corpus, positions, places), places, starts.tolist(), strict=True)
    found: list[list[Occurrence]] = []
    for word, sample in zip(words, samples, strict=True):
        found.append([])
        for tree, at, start in islice(located, len(sample)):
            if tree.classes[at] == "ADJ" and tree.forms[at] != word and tree.forms[at].endswith(("ed", "ing", "en")):
                tree.classes[at], tree.tags[at] = "VERB", "VBN"  # "Deprived" is a use of the verb "deprive".
            if use := _use(tree, at):
                found[-1].append(Occurrence(tree, at, *use, start))
    return found


def _trees(corpus: Corpus, positions: np.ndarray, places: Sequence[int]) -> list[Tree]:
    """The tree of the sentence at each position: the corpus's own if it has one. `places` are within the sentences."""
    sentences = list(corpus.sentences(positions))
    words = forms_and_lemmas(sentences, corpus.language)
    own = [Tree.of(sentence, *words[n]) if sentence.tags else None for n, sentence in enumerate(sentences)]
    unparsed = [Unparsed(one.words, *words[n], near=[places[n]]) for n, one in enumerate(sentences) if not own[n]]
    parsed = iter(english().parse(unparsed))
    return [tree or next(parsed) for tree in own]


@cached
def positions_of(corpus: Corpus, word: str) -> np.ndarray:
    """Where a lemma or form occurs. Of a common one, `MOST_READ` places or fewer, evenly spread."""
    positions = corpus.occurrences(word, "lemma" if corpus.lemmas.id(word) else "form")
    return positions[:: len(positions) // MOST_READ + 1].copy()


def is_person(tree: Tree, at: int) -> bool:
    kind = english().vocabulary.entry(tree.lemmas[at]).kind
    is_pronoun = tree.forms[at] in PEOPLE or tree.forms[at].endswith(("self", "selves"))
    return is_pronoun or tree.classes[at] == "PROPN" or kind in ("person", "group")


def _sample(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    starts, stops = corpus.sentence_bounds(positions)
    order = np.argsort(stops - starts, kind="stable")
    positions = positions[order[(stops - starts)[order] <= LONGEST_SENTENCE]]
    is_npi = corpus.forms.flags([*corpus.language.npis, *corpus.language.rate.npis])
    has_npi = is_npi[corpus.forms.of[corpus.window(positions, 0, _NPI_REACH)]].any(axis=1)
    licensing = positions[has_npi][: SAMPLE // 3]
    return np.concatenate([positions[~has_npi][: SAMPLE - len(licensing)], licensing])


def _use(tree: Tree, at: int) -> tuple[Use, int | None] | None:
    word_class = CLASS_NAMES.get(tree.classes[at], "")
    if word_class not in ("verb", "noun", "adjective"):
        return (Use(word_class, ""), None) if word_class else None
    if tree.relations[at] in ("amod", "compound"):
        return (Use(word_class, SUBJECT), tree.heads[at]) if word_class == "adjective" else None
    if tree.form(at - 1) in _CLOSING_QUOTES:
        return None  # In "‘Why?’ inquired the doctor", the doctor is no object.
    frames = Frames(tree, at)
    objects = [child for child in tree.children(at, "obj") if child > at and not tree.is_verb(child)]
    is_passive = word_class == "verb" and (bool(tree.children(at, "auxpass")) or tree.relations[at] in ("acl", "pred"))
    is_passive &= tree.tags[at] != "VBG" and not tree.children(at, "mark") and tree.form(at - 1) != "to"
    has_object = bool(objects) or is_passive
    if clause := _clause(frames, objects):
        return Use(word_class, clause[0], has_object=has_object and clause[0] == INFINITIVE), clause[1]
    if linked := _linked(frames, objects, is_passive):
        link, filler = linked
        return Use(word_class, GERUND if tree.is_verb(filler) else NOUN, link, has_object), filler
    particle = "".join(tree.forms[child] for child in tree.children(at, "prt")[:1])
    holder = tree.heads[at] if tree.relations[at] == "pred" else at
    subject = next(iter(tree.children(holder, "nsubj")), None)
    if has_object:
        return Use(word_class, NOUN, particle), objects[-1] if objects else subject
    return Use(word_class, SUBJECT), subject


def _clause(frames: Frames, objects: Collection[int]) -> tuple[str, int] | None:
    """The kind of the clause that comes straight after the word or its object, and the clause's verb."""
    tree, at = frames.tree, frames.at
    following = max(tree.below(*objects), default=at) + 1
    for child in frames.dependents():
        is_clause = tree.relations[child] in ("xcomp", "ccomp", "acl", "obj") and tree.is_verb(child)
        if not is_clause or tree.first(child) != following:
            continue
        opener = tree.forms[following]
        if opener in ("to", "for"):
            return INFINITIVE, child
        if opener in ("whether", "if"):
            return WHETHER, child
        lacks_that = tree.relations[child] == "ccomp" and tree.first(child) in tree.below(
            *tree.children(child, "nsubj")
        )
        if (opener == "that" or (lacks_that and not opener.startswith(("wh", "how")))) and not objects:
            return THAT, child
        if child == following and opener.endswith("ing") and frames.word_class == "verb" and not objects:
            return GERUND, child
    return None


def _linked(frames: Frames, objects: list[int], is_passive: bool) -> tuple[str, int] | None:
    """The preposition that belongs to the word, and its object. After an object only a few can."""
    tree, at = frames.tree, frames.at
    preposition = at + 1
    if objects:
        places = [where.start for word in ("from", "of", "against") if (where := frames.position([word]))]
        preposition = min(places, default=ROOT)
    if not 0 <= preposition < len(tree):
        return None
    fillers = tree.children(at if tree.relations[preposition] == "fixed" else preposition, "pobj")  # Contrary to.
    if not fillers:
        return None
    link = tree.forms[preposition]
    if objects and not (is_person(tree, objects[0]) or (link == "from" and tree.is_verb(fillers[0]))):
        return None
    is_circumstance = link in ("by", "as", "during", "after", "before", "than", "since", "until", "like")
    if is_circumstance or (is_passive and link not in ("from", "of", "against")):
        return None
    return {"upon": "on"}.get(link, link), fillers[0]
