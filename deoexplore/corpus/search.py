"""Searching a corpus: the lines that match a query, a frequency list of them, and advice when there are none."""

import re
from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.query.pattern import QueryError
from deoexplore.corpus.query.reading import is_cql
from deoexplore.errors import DeoError, check_type
from deoexplore.io.wording import counted

_EXPRESSION_MARKS = re.compile(r"\.[*+?]|\w[?+]|[\\\[\]{}()^$]|\w\.\w")
_OTHER_TOOLS_MARKS = re.compile(r"""["“”<>#@]|\w_[\w*]|^'.*'$""")
"""Signs of another concordancer's syntax, or of a mixture of our two."""
_WILDCARDS = {"*": ".*", "?": ".", "+": ".?"}
"""AntConc's wildcards for letters, as regular expressions."""
_VALUE = re.compile(r'"((?:\\.|[^"\\])*)"')


@dataclass(frozen=True, eq=False)
class Matches(Lines):
    """The lines of a search. Its table has the `id` of each match's first token as a last column."""

    def table(self) -> pd.DataFrame:
        """The columns `document`, `left`, `match`, `right` and `id`.

        Example:
            ws.search("demo", "refus* to").table()
        """
        return super().table().assign(id=self.corpus.token_ids(self.starts))

    def sample(self, size: int, seed: int = 0) -> "Matches":
        """So many matches at random, in corpus order. The same seed gives the same sample.

        Args:
            size: How many. If there are fewer, all are taken.
            seed: Another seed gives another sample.

        Example:
            ws.search("demo", "any").sample(50, seed=1).table()
        """
        check_type(size, Integral, "the size of the sample as a whole number")
        if size < 0 or seed < 0:
            raise DeoError("The size and the seed of a sample cannot be negative.")
        rows = np.random.default_rng(seed).choice(len(self), min(size, len(self)), replace=False)
        return self[np.sort(rows)]

    def wordings(self) -> np.ndarray:
        """A number for each match, which is the same for those with the same words, whatever their case."""
        return self.corpus.wordings(self.starts, self.stops)

    def frequencies(self) -> pd.DataFrame:
        """Each distinct `match` in lower case, the commonest first, with its `count`, `per_million` and `documents`.

        The table is indexed by the numbers that `wordings` gives.

        Example:
            ws.search("demo", "refus* to").frequencies()
        """
        rows = pd.DataFrame({"row": np.arange(len(self)), "document": self.corpus.document_of(self.starts)})
        table = rows.groupby(self.wordings()).agg(
            row=("row", "first"), count=("row", "size"), documents=("document", "nunique")
        )
        first = table["row"].to_numpy(np.int64)
        table["match"] = self.corpus.text(self.starts[first], self.stops[first]).str.lower().array
        table["per_million"] = table["count"] / self.corpus.words * 1e6
        table = table.sort_values(["count", "match"], ascending=[False, True])
        return table[["match", "count", "per_million", "documents"]]

    def summary(self) -> str:
        """How many matches there are, and in how many documents."""
        documents = len(np.unique(self.corpus.document_of(self.starts)))
        matches = f"{len(self):,} match{'' if len(self) == 1 else 'es'}"
        rate = len(self) / self.corpus.words * 1e6
        return f"{matches} in {counted(documents, 'document')}, {rate:,.2f} per million words."


def search(corpus: Corpus, query: str) -> Matches:
    """Every match of a query, in corpus order."""
    return Matches(corpus, *corpus.find_query(query))


def why_none(corpus: Corpus, query: str) -> str:
    """What to tell someone whose query has no match. An empty table alone would read as *unattested*."""
    query = query.strip()
    if corpus.selected is not None and (elsewhere := len(search(corpus.whole, query))):
        return f"Nothing matches in the chosen documents. The whole corpus has {elsewhere:,}."
    readings = _other_readings(query)
    unfused = corpus.vocabulary.unfused(query)
    if unfused != query:
        readings.append((unfused, "This corpus has some words in their parts. For those,"))
    for other, reason in readings:
        try:
            count = len(search(corpus, other))
        except QueryError:
            continue
        if count:
            return f"Nothing matches as it is typed. {reason} write {other}, which finds {count:,}."
    if not is_cql(query) and _EXPRESSION_MARKS.search(query):
        return 'Nothing matches. Only * and | are special here; a regular expression goes in quotes, as in "refus.*".'
    if not is_cql(query) and _OTHER_TOOLS_MARKS.search(query):
        return (
            "Nothing matches, but only * and | are special here, so the other marks were looked for in the text. "
            'For tags, lemmas or quotes, put every token in brackets: [lemma="refuse"] [tag="V.*"].'
        )
    if is_cql(query) and (tokens := _several_tokens(corpus, query)):
        quoted = " ".join(f'"{token}"' for token in tokens)
        return f"Nothing matches. Quotes hold a single token, and this corpus has {len(tokens)} there: write {quoted}."
    return "Nothing in this corpus matches."


def _several_tokens(corpus: Corpus, query: str) -> list[str]:
    """The tokens of the first value in quotes that is plain text and more than one token, such as *don't*."""
    plain_values = [value for value in _VALUE.findall(query) if re.fullmatch(r"[\w '’]+", value)]
    return next((tokens for tokens in map(corpus.language.tokenise, plain_values) if len(tokens) > 1), [])


def _other_readings(query: str) -> list[tuple[str, str]]:
    """Queries that the user may have meant, each with the start of a sentence that offers it."""
    if not is_cql(query):
        readings = []
        if re.fullmatch(r"[\w*?+ -]+", query) and re.search(r"\w[?+]|[?+]\w", query):
            translated = query.translate(str.maketrans(_WILDCARDS))
            readings.append((_as_expressions(translated), "For ? as one letter, or + as at most one,"))
        if _EXPRESSION_MARKS.search(query):
            readings.append((_as_expressions(query), "For a regular expression,"))
        return readings
    readings = [(re.sub(r'("(?:\\.|[^"\\])*")(?:\s*%c)?', r"\1%c", query), "To ignore case,")]
    if phrase := re.fullmatch(r'["“]([^"”]+)["”]', query):
        readings.append((phrase[1], "Quotes hold a single token. For a phrase,"))
    return readings


def _as_expressions(query: str) -> str:
    return " ".join(f'"{word}"%c' for word in query.split())
