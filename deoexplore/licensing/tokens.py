"""Every token of a corpus's NPIs, with its environment and licenser."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.query.reading import is_pattern
from deoexplore.errors import DeoError
from deoexplore.licensing.classifier import classify
from deoexplore.licensing.environments import ENVIRONMENTS, LEXICAL, LICENSED, NOT_NPI, checked_environment
from deoexplore.licensing.patterns import name_npis
from deoexplore.licensing.rules import REACH, complete_rules, table_for
from deoexplore.work.cache import cached

GUESS = "guess"
"""The source of what no annotator has judged."""
DISPUTED = "disputed"
"""As a correction's environment, it leaves the guess in place, with a notice."""
COLUMNS = ["id", "document", "left", "npi", "right", "environment", "licenser", "source"]


class TokenLines(Lines):
    """Concordance lines of NPI tokens, which keep the columns of the tokens' table however they are sorted."""

    def table(self) -> pd.DataFrame:
        """In *ever-changing*, the NPI is *ever*, and the rest of the word is context."""
        table = super().table().rename(columns={"match": "npi"})
        table["id"] = self.corpus.token_ids(self.starts)
        for npi in complete_rules(self.corpus.language).compounds:
            is_compound = table["npi"].str.lower().str.startswith((f"{npi}-", f"{npi}\u2010", f"{npi}\u2011"))
            compounds = table.loc[is_compound, "npi"]
            table.loc[is_compound, "right"] = compounds.str[len(npi) :] + " " + table.loc[is_compound, "right"]
            table.loc[is_compound, "npi"] = compounds.str[: len(npi)]
        return table[COLUMNS].astype("str")


@dataclass(frozen=True, eq=False)
class Tokens:
    """NPI tokens in the order of the text. They are positions until they are shown, so many of them cost little.

    Example:
        tokens = ws.licensing.tokens(ws.run("demo"))
        tokens.where(npi="ever", environment="question").table()
    """

    corpus: Corpus
    rows: pd.DataFrame
    """A row for each token: its `start` and `stop`, the number of its `document`, the folded `npi`, the `environment`,
    the `licenser` as it is spelt, `licenser_start`, `licenser_stop`, the `word` that the licenser is counted under
    (the lemma of a lexical licenser, and the folded form of any other), and the `source`."""
    disputed: tuple[int, ...] = ()
    """The starts of the tokens on which annotators disagree."""

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Tokens of {self.corpus.name!r}: {len(self):,}>"

    def __getitem__(self, chosen: slice | np.ndarray) -> "Tokens":
        return replace(self, rows=self.rows.iloc[chosen])

    def where(self, npi: str | None = None, environment: str | None = None, licenser: str | None = None) -> "Tokens":
        """Keep the tokens of one NPI, in one environment, or with one licenser.

        Args:
            npi: One of the NPIs, in any case.
            environment: One of `ENVIRONMENTS`.
            licenser: A form, or the lemma of a lexical licenser. The empty string stands for no licenser.
        """
        rows, fold = self.rows, self.corpus.language.fold
        if npi is not None:
            rows = rows[rows["npi"] == self.npi_named(npi)]
        if environment is not None:
            rows = rows[rows["environment"] == checked_environment(environment)]
        if licenser is not None:
            wanted = fold(licenser)
            spellings = [spelling for spelling in rows["licenser"].unique() if fold(spelling) == wanted]
            is_counted_word = (self.rows["word"] == wanted).any()
            rows = rows[rows["word"] == wanted] if is_counted_word else rows[rows["licenser"].isin(spellings)]
        return replace(self, rows=rows)

    def licensed(self) -> "Tokens":
        """Keep the tokens that are neither free-choice nor another use of the word."""
        return self[self.rows["environment"].isin(LICENSED).to_numpy()]

    def npi_named(self, npi: str) -> str:
        name, known = npi_name(self.corpus, npi), self.rows["npi"].cat.categories
        if name not in known:
            raise DeoError(f"“{npi}” is not one of the run's NPIs, which are: {', '.join(known)}.")
        return name

    @property
    def notices(self) -> list[str]:
        """What a reader of these tokens' counts should know."""
        notices, language = [], self.corpus.language
        if "licensers" not in table_for(language):
            notices.append(
                f"The language file for {language.name} lists no licensers by environment, so its well-known DEOs all "
                "count as negation."
            )
        if len(self) > 1 and self.rows["document"].nunique() == 1:
            notices.append(
                "All these tokens are in one document, which counts as one observation, so the intervals are very "
                "wide. If it holds many texts, add them as documents of their own."
            )
        return notices + self.dispute_notices

    @property
    def dispute_notices(self) -> list[str]:
        """A notice if annotators disagree on any of these tokens."""
        count = int(self.rows["start"].isin(self.disputed).sum())
        notice = (
            f"Annotators disagree on {count:,} of the NPI tokens. "
            "Each keeps its guess until it is settled, unless most agree on another environment."
        )
        return [notice] if count else []

    @property
    def ids(self) -> pd.Index:
        """Each token's id, which stays the same when the same files are added again."""
        return self.corpus.token_ids(self.rows["start"].to_numpy())

    def lines(self) -> Lines:
        """The tokens as concordance lines, with the mark `licenser`."""
        rows = self.rows
        marks = {"licenser": (rows["licenser_start"].to_numpy(), rows["licenser_stop"].to_numpy())}
        notes = {name: rows[name].to_numpy() for name in ("environment", "licenser", "source")}
        return TokenLines(self.corpus, rows["start"].to_numpy(), rows["stop"].to_numpy(), marks, notes)

    def table(self) -> pd.DataFrame:
        """A row for each token: `id`, `document`, `left`, `npi`, `right`, `environment`, `licenser` and `source`."""
        return self.lines().table()

    def tables(self, rows: int = 50_000) -> Iterator[pd.DataFrame]:
        """The table in parts, at least one, so that it can be written in little memory."""
        return (self[first : first + rows].table() for first in range(0, max(len(self), 1), rows))

    def corrected(self, corrections: pd.DataFrame) -> "Tokens":
        """Lay annotators' judgements over the guesses, so that every count follows them.

        Args:
            corrections: The columns `id`, `environment`, `licenser` and `annotator`. The licenser is text, and is
                marked where it stands nearest to the NPI, unless a column `licenser_id` names its first token.
                Of several rows for one token the last counts, and ids that are not among these tokens are passed over.
                A row that `is_disputed` counts only if it names an environment other than the guess.
        """
        starts = self.corpus.positions_of(corrections["id"])
        numbers = pd.Index(self.rows["start"]).get_indexer(pd.Index(starts))
        judged = corrections.assign(number=numbers, start=starts)[numbers >= 0].drop_duplicates("number", keep="last")
        is_split = judged["environment"] == DISPUTED
        is_disputed = is_split | judged.get("is_disputed", False)
        tokens = replace(self, disputed=tuple(judged["start"][is_disputed]))
        is_as_guessed = judged["environment"].to_numpy() == self.rows["environment"].iloc[judged["number"]].to_numpy()
        judged = judged[~(is_split | (is_disputed & is_as_guessed))]
        if judged.empty:
            return tokens

        licensers = judged["licenser"].fillna("").astype("str")
        environments = np.array([checked_environment(name) for name in judged["environment"]])
        licenser_starts, licenser_stops = _locate(self.corpus, judged.assign(licenser=licensers))
        changes = _licenser_columns(self.corpus, environments, licensers, licenser_starts, licenser_stops)
        changes["source"] = judged["annotator"].to_numpy()
        rows = self.rows.copy()
        for column, values in changes.items():
            rows.loc[rows.index[judged["number"]], column] = values
        return replace(tokens, rows=rows)


@cached
def guess_tokens(corpus: Corpus, npis: tuple[str, ...], lexical: tuple[str, ...] = ()) -> Tokens:
    """Find every token of some NPIs, and guess its environment and licenser.

    Args:
        corpus: The corpus, which `where` may have limited.
        npis: Words or phrases.
        lexical: The lexical licensers, as folded forms or lemmas. The closed classes come from the language file.

    Example:
        guess_tokens(ws.corpora["demo"], ("any", "ever"), ("refuse", "rule out")).table()
    """
    rules = complete_rules(corpus.language)
    starts, stops = corpus.find_phrases(npis)
    guesses = classify(corpus, starts, stops, rules, lexical)
    environments = np.array(ENVIRONMENTS, object)[guesses.environments]
    spans = guesses.licenser_starts, guesses.licenser_stops
    licensers = _licenser_columns(corpus, environments, corpus.text(*spans), *spans)
    rows = pd.DataFrame({"start": starts, "stop": stops, "npi": _names(corpus, npis, starts, stops), **licensers})

    listed = [npi_name(corpus, npi) for npi in npis]
    compounds = [_compounds(corpus, npi) for npi in rules.compounds if npi in listed]
    rows = pd.concat([rows, *compounds]).drop_duplicates("start").sort_values("start", ignore_index=True)
    rows["npi"] = pd.Categorical(rows["npi"], list(dict.fromkeys([*listed, *rows["npi"].unique()])))
    rows["environment"] = pd.Categorical(rows["environment"], ENVIRONMENTS)
    rows = rows.assign(document=corpus.document_of(rows["start"].to_numpy()), source=GUESS)
    return Tokens(corpus, rows.astype({"licenser": "str", "word": "str", "source": "str"}))


def _forms(corpus: Corpus, text: str) -> list[str]:
    return corpus.language.forms_among(text, corpus.forms)


def npi_name(corpus: Corpus, npi: str) -> str:
    """What tables call an NPI of the list: a pattern as it was typed, and any other by its folded words."""
    if is_pattern(npi):
        return npi.strip()
    return " ".join(_forms(corpus, corpus.vocabulary.unfused_entry(npi)))


def _names(corpus: Corpus, npis: tuple[str, ...], starts: np.ndarray, stops: np.ndarray) -> pd.Categorical:
    """The name of each token's NPI. The wordings of a pattern count together, except one that is itself listed."""
    wordings = name_npis(corpus, starts, stops)
    patterns = [npi for npi in npis if is_pattern(npi)]
    if not patterns:
        return wordings
    names = np.array(wordings, object)
    is_open = ~wordings.isin([npi_name(corpus, npi) for npi in npis if npi not in patterns])
    spans = pd.MultiIndex.from_arrays([starts, stops])
    for pattern in patterns:
        is_match = is_open & spans.isin(pd.MultiIndex.from_arrays(corpus.find_query(pattern)))
        names[is_match] = npi_name(corpus, pattern)
        is_open &= ~is_match
    return pd.Categorical(names)


def _compounds(corpus: Corpus, npi: str) -> pd.DataFrame:
    """Rows for the hyphenated words that begin with an NPI."""
    is_compound = pd.Series(corpus.forms.words, dtype="str").str.startswith(f"{npi}-").to_numpy(bool)
    starts = corpus.find(is_compound[corpus.forms.of])
    spans = {"start": starts, "stop": starts + 1, "licenser_start": starts, "licenser_stop": starts}
    return pd.DataFrame(spans).assign(npi=npi, environment=NOT_NPI, licenser="", word="")


def _licenser_columns(
    corpus: Corpus, environments: np.ndarray, spellings: pd.Series, starts: np.ndarray, stops: np.ndarray
) -> dict[str, np.ndarray]:
    """The columns that say how each token is licensed."""
    which, distinct = pd.factorize(spellings)
    words = np.array([corpus.language.fold(spelling) for spelling in distinct], object)[which]
    if corpus.has_lemmas:
        lexical = np.flatnonzero((environments == LEXICAL) & (stops - starts == 1))
        words[lexical] = corpus.lemmas.words[corpus.lemmas.of[corpus.column_at("tokens", starts[lexical])]]
    columns = {"environment": environments, "licenser": spellings.to_numpy(), "word": words}
    return columns | {"licenser_start": starts, "licenser_stop": stops}


def _locate(corpus: Corpus, judged: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Where each judgement's licenser starts and stops. The span is empty if it has none, or none near the NPI."""
    npis = judged["start"].to_numpy()
    named = corpus.positions_of(judged["licenser_id"].fillna("")) if "licenser_id" in judged else np.full(len(npis), -1)
    windows = corpus.forms.words[corpus.forms.of[corpus.window(npis, 2 * REACH, 2 * REACH)]]
    starts, stops = npis.copy(), npis.copy()
    for row, licenser in enumerate(judged["licenser"]):
        forms = _forms(corpus, licenser)
        if not forms:
            continue
        offsets = np.flatnonzero(windows[row] == forms[0]) - 2 * REACH
        found = [npis[row] + offset for offset in sorted(offsets, key=lambda offset: (offset >= 0, abs(offset)))]
        if named[row] >= 0 or found:
            starts[row] = named[row] if named[row] >= 0 else found[0]
            stops[row] = starts[row] + len(forms)
    return starts, stops
