"""Marked sentences as JSON Lines, as CoNLL-U, or with arrows."""

from collections.abc import Callable, Iterable, Iterator

import orjson

from deoexplore.language.word_classes import UNIVERSAL
from deoexplore.semantics.polarity.scopes import Marked


def as_json(marked: Marked, number: int) -> str:
    operators = [
        {"word": one.word, "source": one.source, "tokens": one.tokens, "scope": list(one.scope), "blocks": one.blocks}
        for one in marked.operators
    ]
    record = {
        "document": marked.document,
        "sentence": number,
        "text": marked.text,
        "tokens": list(marked.sentence.words),
        "polarity": marked.polarity,
        "operators": operators,
        "ambiguities": marked.ambiguities,
        "basis": marked.basis,
    }
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE).decode()


def as_conllu(marked: Marked, number: int) -> str:
    """In MISC, `Operator` and `Scope` name each operator by the ID of its first word."""
    sentence = marked.sentence
    notes = [{"Polarity": [polarity]} for polarity in marked.polarity]
    for operator in marked.operators:
        for key, positions in (("Operator", operator.tokens), ("Scope", operator.scope)):
            for at in positions:
                notes[at].setdefault(key, []).append(str(operator.tokens[0] + 1))
    blank = [""] * len(sentence.words)
    universal, specific = sentence.upos or blank, sentence.tags or blank
    if set(specific) <= set(UNIVERSAL):
        universal, specific = specific, blank
    lemmas, heads, relations = sentence.lemmas or blank, sentence.heads or blank, sentence.relations or blank
    rows = [f"# sent_id = {number}", f"# text = {marked.text}"]
    if marked.document:
        rows.append(f"# document = {' '.join(marked.document.split())}")
    for at, word in enumerate(sentence.words):
        misc = [f"{key}={','.join(values)}" for key, values in sorted(notes[at].items())]
        if not marked.gaps[at]:
            misc.append("SpaceAfter=No")
        relation = "root" if heads[at] == 0 else relations[at]
        cells = (at + 1, word, lemmas[at], universal[at], specific[at], "", heads[at], relation, "", "|".join(misc))
        rows.append("\t".join(str(cell) or "_" for cell in cells))
    return "\n".join(rows) + "\n\n"


def as_arrows(marked: Marked, number: int) -> str:
    return f"{marked}\n"


FORMATS: dict[str, Callable[[Marked, int], str]] = {"jsonl": as_json, "conllu": as_conllu, "arrows": as_arrows}


def write(sentences: Iterable[Marked], format: str) -> Iterator[str]:
    """The text of each sentence in one of `FORMATS`. Sentences are numbered from 1."""
    return (FORMATS[format](marked, number) for number, marked in enumerate(sentences, 1))
