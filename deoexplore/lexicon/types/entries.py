"""Reading a seed lexicon (lemma, word class, type), and the words whose types are wanted (lemma, word class)."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import pandas as pd

from deoexplore.errors import InputError
from deoexplore.io.sheets import column_name
from deoexplore.language.folding import fold
from deoexplore.tables import read_table

COLUMNS = ["lemma", "word_class", "type"]
MOST_ROWS = 200_000
MOST_TYPES = 1000
LONGEST_LEMMA = 200

Table = pd.DataFrame | str | os.PathLike[str] | IO[bytes]

_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "adj": "adjective", "aj": "adjective"}
_CLASSES |= {"r": "adverb", "adv": "adverb", "av": "adverb"}
_HEADINGS = dict.fromkeys(["lemma", "word", "headword", "lexeme"], "lemma")
_HEADINGS |= dict.fromkeys(["word_class", "wordclass", "class", "pos", "part_of_speech", "category"], "word_class")
_HEADINGS |= dict.fromkeys(["type", "lexical_type"], "type")
_ORDER = "Put the columns in the order lemma, word class, type, or give them those headings."


def read_lexicon(source: Table) -> pd.DataFrame:
    """The distinct entries of a seed lexicon. `key` is the folded lemma, and the index is the line."""
    entries = _read(source, COLUMNS)
    if (types := entries["type"].nunique()) > MOST_TYPES:
        problem = f"it has {types:,} types, and the limit is {MOST_TYPES:,}. Check that the third column is the type."
        raise InputError(entries.attrs["name"], problem)
    if types > max(5, 2 * entries["key"].nunique()):
        raise InputError(entries.attrs["name"], f"it has far more types than lemmas. {_ORDER}")
    as_classes = entries[COLUMNS].map(lambda cell: standard_class(cell.lower()))
    share_of_classes = as_classes.isin(set(_CLASSES.values())).mean()
    if share_of_classes["word_class"] < 0.5 < share_of_classes.max():
        raise InputError(entries.attrs["name"], f"its word classes are not in the second column. {_ORDER}")
    return entries


def read_new_words(source: Table, lexicon: pd.DataFrame) -> pd.DataFrame:
    """The distinct words to predict. Each must be of a class that the lexicon has."""
    words = _read(source, COLUMNS[:2])
    known = {standard_class(name): name for name in lexicon["word_class"].unique()}
    classes = words["word_class"].map(lambda name: known.get(standard_class(name)))
    if classes.isna().any():
        line = _first_line(classes.isna())
        problem = (
            f"the lexicon has no class {words['word_class'][line]!r}. It has: {', '.join(sorted(known.values())[:20])}."
        )
        raise InputError(words.attrs["name"], problem, line)
    return words.assign(word_class=classes).drop_duplicates(["key", "word_class"])


def typed_words(text: str, word_class: str, classes: Sequence[str]) -> pd.DataFrame:
    """Words as they are typed: a line each, or parted by commas. A line such as *baker, noun* gives its own class."""
    known = {standard_class(name) for name in classes}
    rows = []
    for line in text.splitlines():
        cells = [cell.strip() for cell in re.split(r"[,;\t]", line) if cell.strip()]
        if len(cells) == 2 and standard_class(cells[1].lower()) in known:
            rows.append((cells[0], cells[1]))
        else:
            rows += [(lemma, word_class) for lemma in cells]
    return pd.DataFrame(rows, columns=COLUMNS[:2])


def standard_class(name: str) -> str:
    """What WordNet, CatVar and the corpus features call a class: *adjective* for *adj*."""
    return _CLASSES.get(name.rstrip("."), name.rstrip("."))


def _first_line(flags: pd.Series) -> int:
    return int(flags.index.to_numpy()[flags.argmax()])


def _under_other_headings(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """A first row such as *Word, Type, POS* is a header too. A column that it leaves unknown takes a name left over."""
    names = [_HEADINGS.get(column_name(str(cell))) for cell in table.iloc[0]] if len(table) else []
    if "lemma" not in names or "word_class" not in names:
        return table
    spare = iter(column for column in columns if column not in names)
    headings = []
    for number, name in enumerate(names):
        is_new = name and name not in names[:number]
        headings.append(name if is_new else next(spare, f"unused {number}"))
    return table.iloc[1:].set_axis(headings, axis=1)


def _read(source: Table, columns: list[str]) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        name = source.attrs.get("name", "The table")
        if source.shape[1] < len(columns):
            raise InputError(name, f"it needs the columns {', '.join(columns)}.")
        table = source if set(columns) <= set(source) else source.iloc[:, : len(columns)].set_axis(columns, axis=1)
        table = table if table.index.name == "line" else table.set_axis(pd.RangeIndex(1, len(table) + 1))
    else:
        table = read_table(Path(source) if isinstance(source, str | os.PathLike) else source, columns, headerless=True)
        name = table.attrs["name"]
    table = _under_other_headings(table, columns)
    if len(table) > MOST_ROWS:
        raise InputError(name, f"it has {len(table):,} rows, and the limit is {MOST_ROWS:,}. Split it by word class.")
    cells = {column: table[column].astype("str").fillna("").str.split().str.join(" ") for column in columns}
    table = pd.DataFrame(cells, dtype="str")
    table["word_class"] = table["word_class"].str.lower()
    table["key"] = table["lemma"].map(fold)
    if table.empty:
        raise InputError(name, f"it has no rows. Each needs: {', '.join(columns)}.")
    for column in columns:
        if (is_empty := table[column] == "").any():
            problem = f"the {column.replace('_', ' ')} is missing. Fill it in, or delete the row."
            raise InputError(name, problem, _first_line(is_empty))
    if (is_long := table["lemma"].str.len() > LONGEST_LEMMA).any():
        raise InputError(name, f"a lemma has at most {LONGEST_LEMMA} characters. Shorten it.", _first_line(is_long))
    table["word_class"] = table.groupby(table["word_class"].map(standard_class))["word_class"].transform("first")
    table = table.drop_duplicates(["key", *columns[1:]]).rename_axis("line")
    table.attrs = {"name": name}
    return table
