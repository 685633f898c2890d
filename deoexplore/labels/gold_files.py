"""Gold lists in files: reading one to evaluate against, and telling one from a person's own judgements."""

from collections.abc import Iterator, Sequence

import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.gold import COLUMNS, FILE, Gold, Use
from deoexplore.labels.judgements import DISPUTED, parse_label, parse_use, published
from deoexplore.labels.rows import Row
from deoexplore.labels.sources import Source, as_table, read_json, read_source
from deoexplore.labels.store import Labels
from deoexplore.language.definition import Language, load_language, standard_code

REQUIRED = ["word", "label"]
_TELLING_ROWS = 10
"""With so many published rows, a table in the columns of a gold export is one."""
_TELLING_SHARE = 0.9
"""So is one in an export's order with this share of gold rows, or any table with this share of all published rows."""
_RANKING = ["rank", "score", "corpus_count"]
"""The columns by which a downloaded ranking is known. Its labels are the gold list's."""

_Listed = tuple[str, str, str]
"""A word, a frame and a label."""


def read_gold(source: Source, language: Language) -> Gold:
    """Read a gold list as `gold export` or `gold provenance` writes it. Rows in other languages are passed over."""
    tables = _gold_tables(source)
    uses: dict[tuple[str, str], Use] = {}
    for table in tables:
        for line, use in _uses(table, language):
            first = uses.setdefault((use.word, use.frame), use)
            if first != use:
                problem = f"{use.word!r} is {use.label} here and {first.label} above."
                raise InputError(table.attrs["name"], f"{problem} A gold list has one label for a use.", line)
    if not uses:
        raise InputError(tables[0].attrs["name"], f"no row has a label in the corpus's language, {language.code!r}.")
    return Gold(language.code, uses.values())


def may_be_gold(table: pd.DataFrame) -> bool:
    """Whether a table has the columns of a gold export or a ranking, and does not say who judged."""
    return "annotator" not in table and (set(COLUMNS).issubset(table) or _is_ranking(table))


def already_gold(rows: Sequence[Row], labels: Labels) -> set[Row]:
    """If the rows of a table are a gold export or a ranking, those that only repeat a paper or the workspace's gold."""
    if not rows or not may_be_gold(rows[0].table):
        return set()
    language = rows[0].judgement.language
    live = labels.gold(language)
    listed = {row: (row.judgement.word, row.judgement.frame, row.judgement.label) for row in rows}

    if _is_ranking(rows[0].table):
        # A ranking shows a word's label whatever its frames, and a form may have its lemma's.
        lemmas = labels.language(language).lemmatise(row.judgement.word for row in rows)
        shown = {row: live.label(row.judgement.word, lemma) for row, lemma in zip(rows, lemmas, strict=True)}
        return {row for row, (_, frame, label) in listed.items() if label == shown[row] and not frame}

    digest = Gold(language, (Use(*use, FILE) for use in listed.values())).hash
    if digest == live.hash or digest in set(FrozenGold(labels).table()["hash"]):
        # These are the labels of a version, even if the workspace has changed them since.
        return set(rows)
    printed = {(one.word, one.frame, one.label) for one in published(language)}
    known = printed | {(use.word, use.frame, use.label) for use in live}
    if _is_export(list(listed.values()), printed, known, has_more_columns=len(rows[0].table.columns) > len(COLUMNS)):
        return {row for row, use in listed.items() if use in known}
    return set()


def _is_ranking(table: pd.DataFrame) -> bool:
    return set(_RANKING).issubset(table)


def _is_export(listed: list[_Listed], printed: set[_Listed], known: set[_Listed], has_more_columns: bool) -> bool:
    """Whether rows that are no whole version were exported all the same, and then edited or outgrown."""
    as_printed = len(printed.intersection(listed))
    if has_more_columns:
        return as_printed >= max(_TELLING_SHARE * len(printed), _TELLING_ROWS)
    is_mostly_gold = len(known.intersection(listed)) >= max(_TELLING_SHARE * len(listed), _TELLING_ROWS)
    return as_printed >= _TELLING_ROWS or (is_mostly_gold and listed == sorted(listed))


def _gold_tables(source: Source) -> list[pd.DataFrame]:
    document, name = (None if isinstance(source, pd.DataFrame) else read_json(source)) or (None, "")
    if isinstance(document, dict) and document.get("uses"):
        uses = pd.DataFrame(document["uses"], columns=COLUMNS).assign(language=document.get("language"))
        return [as_table(uses, name)]
    return read_source(source, REQUIRED)


def _uses(table: pd.DataFrame, language: Language) -> Iterator[tuple[int, Use]]:
    rows = table[table["label"] != ""].reindex(columns=COLUMNS, fill_value="")
    for line, code, word, frame, label in rows.itertuples():
        try:
            if not code or standard_code(code) == language.code or load_language(code).code == language.code:
                label = DISPUTED if label == DISPUTED else parse_label(label)
                yield line, Use(*parse_use(language, word, frame), label, FILE)
        except DeoError as error:
            raise InputError(table.attrs["name"], str(error), line) from error
