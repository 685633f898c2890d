"""Which of a token's columns is which. Vertical and tagged files seldom say, and no order is standard."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile, islice, pairwise, zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import rewritten
from deoexplore.corpus.readers.by_column import cell
from deoexplore.corpus.readers.common import names, unescaped

ROLES = {
    "words": ("word", "form", "token"),
    "lemmas": ("lemma", "hw", "lem", "base"),
    "tags": ("xpos", "c5", "tag", "pos", "upos", "ctag", "tree", "msd", "ana"),
    "upos": ("upos",),
    "heads": ("head", "dephead"),
    "relations": ("deprel", "dep", "rel"),
}
"""What corpora call each column, best first."""

MAX_COLUMNS = 50
_RELATIONS = names("root punct nsubj obj dobj pobj det case amod advmod nmod obl prep cc conj aux mark")
_UNIVERSAL = names("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
_NO_VALUE = names("_ <unknown> @card@ --")


class Columns:
    """The place of each column, by the names that the file declares, else by what its first rows hold."""

    def __init__(self, rows: Sequence[Sequence[str]], declared: Sequence[str] = ()) -> None:
        self._table = table = list(islice(zip_longest(*rows, fillvalue=""), MAX_COLUMNS))
        self.places = {
            role: declared.index(found[0])
            for role, known in ROLES.items()
            if (found := [name for name in known if name in declared])
        }
        if "words" not in self.places:
            self.places = self._guess() if table else {"words": 0}
        lemmas = self.places.get("lemmas", len(table))
        self._lempos = lemmas < len(table) and _share(table[lemmas], re.compile(r".-[a-z]$").search) > 0.9

    def of(self, rows: pa.ListArray) -> dict[str, pa.Array]:
        """The columns of some rows, as text, under the names that the fields of a `Sentence` have."""
        found = {}
        for role, place in self.places.items():
            values = cell(rows, place)
            if role != "words":
                values = pc.if_else(pc.is_in(values, pa.array(_NO_VALUE, pa.string())), "", values)
            if role == "lemmas" and self._lempos:
                values = pc.replace_substring_regex(values, "-.$", "")
            found[role] = rewritten(values, "&", unescaped)
        return found

    def _guess(self) -> dict[str, int]:
        table = self._table
        numeric = [n for n, values in enumerate(table) if _share(values, str.isdecimal) > 0.9]
        textual = [n for n, values in enumerate(table) if n not in numeric and set(values) - {"", "_"}]
        word, *rest = list(dropwhile(lambda n: _is_label(table[n]), textual)) or textual or [0]
        forms = [form.lower() for form in table[word]]
        like_words = [n for n in rest if share_alike(forms, table[n]) > 0.5]
        relations = [n for n in rest if _holds_relations(table[n])]
        tags = [n for n in rest if n not in like_words and n not in relations[-1:]] or relations[:-1]
        universal = [n for n in textual if n != word and _share(table[n], _UNIVERSAL.__contains__) > 0.9]
        candidates = {
            "words": [word],
            "lemmas": sorted(like_words, key=lambda n: list(table[n]) == forms),
            "tags": tags,
            "upos": [n for n in universal if [n] != tags[:1]],
            "heads": [n for n in numeric if relations and not _counts_up(table[n])],
            "relations": relations[-1:],
        }
        return {role: places[0] for role, places in candidates.items() if places}


def _share(values: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(value)) for value in values) / len(values)


def _holds_relations(values: Sequence[str]) -> bool:
    """`DET`, `AUX` and `PUNCT` are word classes, though they are relations too in lower case."""
    return _share(values, lambda value: value.lower() in _RELATIONS and value not in _UNIVERSAL) > 0.4


def share_alike(forms: Sequence[str], values: Sequence[str]) -> float:
    """How often a column begins as the word does, which lemmas do."""
    pairs = [(form, value) for form, value in zip(forms, values, strict=True) if form.isalpha()]
    return sum(form[:2] == value.lower()[:2] for form, value in pairs) / max(len(pairs), 1)


def _is_label(values: Sequence[str]) -> bool:
    """Whether a column mostly repeats the row above, as the name of a document or speaker does."""
    return 2 * sum(before == after for before, after in pairwise(values)) > len(values)


def _counts_up(values: Sequence[str]) -> bool:
    numbers = [int(value) for value in values if value.isdecimal()]
    return all(after in (before + 1, 0, 1) for before, after in pairwise(numbers))
