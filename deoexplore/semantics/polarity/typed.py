"""Typed or pasted text, in which a line may be an example of its own, or may be wrapped."""

import re

from deoexplore.corpus.documents import Document
from deoexplore.language.definition import Language
from deoexplore.semantics.english.parser import english
from deoexplore.semantics.syntax.tree import SUBJECTS

WRAPPED = 50
"""A line with so many characters may have been broken because it was full."""
_STOP = re.compile(r"""[.!?…]["'”’)\]]*$""")
_UNFINISHED = re.compile(r"(,|\b(the|an?|of|and|or|but|every|my|their|our|your|its))$")


def typed(text: str, language: Language) -> Document:
    """Text as a document. A line break ends a sentence, unless the sentence plainly goes on."""
    is_list = set(text).isdisjoint(".!?")
    passages = [""]
    previous = ""
    for line in map(str.strip, text.splitlines()):
        if previous and line and not is_list and _goes_on(passages[-1], previous, line, language):
            passages[-1] += f" {line}"
        else:
            passages.append(line)
        previous = line
    return Document("", ["\n\n".join(passages)])


def _goes_on(passage: str, line: str, following: str, language: Language) -> bool:
    if _STOP.search(line):
        return line.split()[-1].lower().removesuffix(".") in language.abbreviations
    if _UNFINISHED.search(line):
        return True
    if not following[0].islower():
        return len(line) >= WRAPPED and following[0].isalpha() and not _are_clauses(language, line, following)
    is_in_capitals = not passage[0].islower()
    return is_in_capitals and (len(line) >= WRAPPED or not _are_clauses(language, line, following))


def _are_clauses(language: Language, *lines: str) -> bool:
    """Whether each line is a clause, with a subject and nothing left over."""
    for line in lines:
        words = language.tokenise(line)
        forms = language.fold_all(words)
        tree = english().parse(words, forms, forms)
        roots = [at for at, relation in enumerate(tree.relations) if relation == "root"]
        if not roots or "dep" in tree.relations or not tree.children(roots[0], *SUBJECTS):
            return False
    return True
