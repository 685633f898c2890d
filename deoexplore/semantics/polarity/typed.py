"""Typed or pasted text, in which a line may be an example of its own, or may be wrapped."""

import re
from collections.abc import Collection
from itertools import pairwise

from deoexplore.corpus.documents import Document
from deoexplore.language.definition import Language
from deoexplore.semantics.english.parser import Unparsed, english
from deoexplore.semantics.syntax.tree import SUBJECTS, Tree

WRAPPED = 50
"""A line with so many characters may have been broken because it was full."""
_STOP = re.compile(r"""[.!?…]["'”’)\]]*$""")
_UNFINISHED = re.compile(r"(,|\b(the|an?|of|and|or|but|every|my|their|our|your|its))$")


def typed(text: str, language: Language) -> Document:
    """Text as a document. A line break ends a sentence, unless the sentence plainly goes on."""
    lines = [line.strip() for line in text.splitlines()]
    is_list = set(text).isdisjoint(".!?")
    in_doubt = [] if is_list else [pair for pair in pairwise(lines) if all(pair) and _needs_grammar(*pair)]
    clauses = _clauses({line for pair in in_doubt for line in pair}, language)
    passages = [""]
    for previous, line in pairwise(["", *lines]):
        if previous and line and not is_list and _goes_on(passages[-1], previous, line, language, clauses):
            passages[-1] += f" {line}"
        else:
            passages.append(line)
    return Document("", ["\n\n".join(passages)])


def _goes_on(passage: str, line: str, following: str, language: Language, clauses: Collection[str]) -> bool:
    if _STOP.search(line):
        return line.split()[-1].lower().removesuffix(".") in language.abbreviations
    if _UNFINISHED.search(line):
        return True
    are_clauses = line in clauses and following in clauses
    if not following[0].islower():
        return len(line) >= WRAPPED and following[0].isalpha() and not are_clauses
    is_in_capitals = not passage[0].islower()
    return is_in_capitals and (len(line) >= WRAPPED or not are_clauses)


def _needs_grammar(line: str, following: str) -> bool:
    """Whether only a parse can tell if a line goes on. A full one does if the next starts in lower case."""
    is_wrapped = len(line) >= WRAPPED and following[0].islower()
    return not (is_wrapped or _STOP.search(line) or _UNFINISHED.search(line))


def _clauses(lines: Collection[str], language: Language) -> set[str]:
    """Those of the lines that are clauses."""
    unparsed = []
    for line in lines:
        words = language.tokenise(line)
        forms = language.fold_all(words)
        unparsed.append(Unparsed(words, forms, forms))
    return {line for line, tree in zip(lines, english().parse(unparsed), strict=True) if _is_clause(tree)}


def _is_clause(tree: Tree) -> bool:
    """Whether there is a subject, and nothing is left over."""
    roots = [at for at, relation in enumerate(tree.relations) if relation == "root"]
    return bool(roots and tree.children(roots[0], *SUBJECTS)) and "dep" not in tree.relations
