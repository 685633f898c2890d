"""What a word's spelling, CatVar and WordNet say about it, each as a bag of features.

A lexeme with an empty word class stands for the lemma in every class.
"""

import re

from deoexplore.knowledge.catvar import CatVar, Lexeme
from deoexplore.knowledge.wordnet import DERIVED, PERTAINS, SIMILAR, VERB_GROUP, WORD_CLASSES, Synset, WordNet

_SENSES = 4


def ngrams(lexeme: Lexeme) -> list[str]:
    """Character 1- to 6-grams, with the start and end of the word marked."""
    word = f"^{lexeme[0]}$"
    return [word[at : at + n] for n in range(1, 7) for at in range(len(word) - n + 1)]


def affixes(lexeme: Lexeme) -> list[str]:
    """The word's endings and beginnings, and its shape: *a-00* for *covid-19*."""
    word = lexeme[0]
    shape = re.sub(r"\d", "0", re.sub(r"[^\W\d]+", "a", word))
    return [*(f"{word[-n:]}$" for n in range(1, 6)), *(f"^{word[:n]}" for n in range(1, 4)), shape]


def derivations(catvar: CatVar, lexeme: Lexeme) -> list[str]:
    """The affix rules that lead to the word's sisters."""
    return [rule for word_class in _classes(lexeme) for rule in catvar.rules(lexeme[0], word_class)]


def family(catvar: CatVar, lexeme: Lexeme) -> list[str]:
    """The word and its sisters."""
    return list({lexeme[0], *(sister for sister, _ in catvar.sisters(lexeme[0], lexeme[1] or None))})


def senses(wordnet: WordNet, lexeme: Lexeme) -> list[Synset]:
    return [sense for word_class in _classes(lexeme) for sense in wordnet.senses(lexeme[0], word_class)]


def kinds(wordnet: WordNet, lexeme: Lexeme) -> list[str]:
    """How many senses the word has in each class, and their categories, verb frames and kinds of link."""
    found = [f"{min(len(wordnet.senses(lexeme[0], name)), 3)} {name}" for name in WORD_CLASSES]
    for number, sense in _commonest(wordnet, lexeme):
        own = [f"category {sense.category}", *(f"frame {frame}" for frame in sense.frames)]
        own += {symbol + word_class for symbol, word_class, _ in sense.pointers}
        if sense.words[0][0].isupper():
            own.append("name")
        found += own
        if number == 0:
            found += [f"first {feature}" for feature in own]
    return found


def relatives(wordnet: WordNet, lexeme: Lexeme) -> list[str]:
    """The word's senses, those above them, and those that are similar or derived. The commonest counts thrice."""
    found = []
    for number, sense in _commonest(wordnet, lexeme):
        near = [sense, *wordnet.ancestors(sense), *wordnet.related(sense, SIMILAR, PERTAINS, DERIVED, VERB_GROUP)]
        times = 3 if number == 0 else 1
        found += [f"{other.word_class}{other.offset}" for other in near] * times
    return found


def definitions(wordnet: WordNet, lexeme: Lexeme) -> list[str]:
    """The words of its definitions, without their examples."""
    glosses = " ".join(sense.gloss.partition('"')[0] for _, sense in _commonest(wordnet, lexeme))
    return re.findall(r"\w+", glosses.lower())


def _commonest(wordnet: WordNet, lexeme: Lexeme) -> list[tuple[int, Synset]]:
    """The first few senses in each class, each with its number from 0."""
    return [pair for name in _classes(lexeme) for pair in enumerate(wordnet.senses(lexeme[0], name)[:_SENSES])]


def _classes(lexeme: Lexeme) -> tuple[str, ...]:
    return (lexeme[1],) if lexeme[1] else WORD_CLASSES
