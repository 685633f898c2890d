"""A run's NPI candidates, ranked together with the NPIs that it already has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.query.reading import is_pattern
from deoexplore.errors import DeoError
from deoexplore.licensing.environments import CODES, ENVIRONMENTS, LICENSED, NONE
from deoexplore.licensing.patterns import name_npis
from deoexplore.licensing.tokens import Tokens, npi_name
from deoexplore.progress import Progress, silent
from deoexplore.ranking import store
from deoexplore.ranking.npis import scoring
from deoexplore.ranking.npis.idioms import Idiom, Idioms
from deoexplore.ranking.npis.shortlist import function_words, shortlist
from deoexplore.ranking.npis.stretches import Stretches
from deoexplore.ranking.rate import groups
from deoexplore.ranking.run import Run

LEXICAL_LICENSERS = 25
"""So many of a run's best words count as licensers of candidates. More would mostly add noise."""
COLUMNS = {
    "phrase": "str",
    "count": "int64",
    "licensed_share": "float64",
    "score": "float64",
    "listed": "bool",
    "documents": "int64",
    "pattern": "str",
}


@dataclass(frozen=True, eq=False)
class _Candidate:
    phrase: str
    pattern: str
    score: float
    lines: Lines
    """Every occurrence, with the mark `licenser` and the note `environment`."""
    listed: bool = False

    def row(self) -> tuple:
        """Its value for each of the `COLUMNS`."""
        share = np.isin(self.lines.notes["environment"], LICENSED).mean()
        documents = len(np.unique(self.lines.corpus.document_of(self.lines.starts)))
        return self.phrase, len(self.lines), share, self.score, self.listed, documents, self.pattern


class NpiCandidates:
    """The words and phrases that keep most strictly to licensed environments.

    Example:
        found = ws.npi_candidates(ws.run("demo"))
        found.table.head(20)
        found.lines("at all").table()
    """

    def __init__(self, run: Run, listed: Tokens, progress: Progress = silent) -> None:
        self.corpus = run.corpus
        new = run.cache.get((NpiCandidates, run.task), lambda: _new_candidates(run, progress))
        known = list(_listed(run, listed))
        self._candidates = {candidate.phrase: candidate for candidate in [*new, *known] if len(candidate.lines)}

    @property
    def table(self) -> pd.DataFrame:
        """Each candidate, best first: `rank`, `phrase`, `count`, `licensed_share` and `score`.

        Then come whether it is `listed` already, in how many `documents` it occurs, and a `pattern` that finds all its
        forms. The pattern can go into a list of NPIs.
        """
        rows = [candidate.row() for candidate in self._candidates.values()]
        table = pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
        table = table.sort_values(["score", "phrase"], ascending=[False, True], ignore_index=True)
        table.insert(0, "rank", np.arange(1, len(table) + 1))
        return table

    @property
    def notices(self) -> list[str]:
        if any(not candidate.listed for candidate in self._candidates.values()):
            return []
        return ["No new word or phrase keeps to licensed environments here. Use a larger corpus, or list negations."]

    def lines(self, phrase: str) -> Lines:
        """Every occurrence of a `phrase` in the table, with its `environment` and `licenser`.

        Example:
            ws.npi_candidates(run).lines("at all").table()
        """
        candidate = self._candidates.get(self.corpus.language.fold(phrase))
        if candidate is None:
            raise DeoError(f"“{phrase}” is not among the NPI candidates. Search the corpus to see its lines.")
        lines = candidate.lines
        return replace(lines, notes={"licenser": self.corpus.text(*lines.marks["licenser"]).to_numpy(), **lines.notes})


def _new_candidates(run: Run, progress: Progress) -> list[_Candidate]:
    """They are slow to find, so they are kept beside a large corpus."""
    corpus = run.corpus
    found = store.kept(corpus, run.task.key("NPI candidates"), lambda: _find(run, progress))
    is_licensed = found["environments"] != NONE
    licensers = np.where(is_licensed, found["licensers"], 0)
    environments = np.array([*ENVIRONMENTS, "unlicensed"], object)[found["environments"]]

    candidates = []
    for number, end in enumerate(np.cumsum(found["counts"])):
        own = slice(end - found["counts"][number], end)
        starts = found["starts"][own]
        marks = {"licenser": (licensers[own], licensers[own] + is_licensed[own])}
        lines = Lines(corpus, starts, starts + found["lengths"][number], marks, {"environment": environments[own]})
        candidates.append(
            _Candidate(found["phrases"][number], found["patterns"][number], found["scores"][number], lines)
        )

    # A DEO may be drawn to negation (cannot deny), but is no NPI.
    lexical = _lexical_licensers(run)
    candidates = [each for each in candidates if " " in each.phrase or run.lookup(each.phrase) not in lexical]
    return sorted(candidates, key=lambda candidate: candidate.score)  # Of two that grew alike, the better is kept.


def _lexical_licensers(run: Run) -> tuple[str, ...]:
    """The run's best words. One that is ranked for its meaning alone, as in a small corpus, is too unsure."""
    best = run.ranking.head(LEXICAL_LICENSERS)
    return tuple(best["word"][best["attested"] > 0] if "attested" in best else best["word"])


def _find(run: Run, progress: Progress) -> store.Arrays:
    """The first five arrays have a value for each idiom, and the others one for each occurrence, idiom by idiom."""
    corpus = run.corpus
    licensed = Stretches.of(corpus, _lexical_licensers(run), progress)
    grouping = groups.group(corpus, "lemma", (), run.well_known)  # It keeps *least* apart from *little*.
    is_function = function_words(grouping.units, grouping.names)
    found = shortlist(corpus, grouping.units, is_function, licensed, progress)
    progress("Merging fragments", 0.5)
    idioms = Idioms(corpus, found, licensed, is_function).choose(corpus.find_phrases(run.npis))
    names = [_names(corpus, idiom) for idiom in idioms]
    starts = np.concatenate([np.empty(0, np.int64), *(idiom.starts for idiom in idioms)])
    environments, licensers = licensed.at(starts)
    return {
        "phrases": np.array([phrase for phrase, _ in names], object),
        "patterns": np.array([pattern for _, pattern in names], object),
        "scores": np.array([idiom.score for idiom in idioms], float),
        "lengths": np.array([idiom.length for idiom in idioms], int),
        "counts": np.array([len(idiom.starts) for idiom in idioms], int),
        "starts": starts,
        "environments": environments,
        "licensers": licensers,
    }


def _names(corpus: Corpus, idiom: Idiom) -> tuple[str, str]:
    """An idiom's commonest wording, and a pattern for all its wordings."""
    words = corpus.forms.words
    wordings, counts = np.unique(corpus.forms.of[idiom.tokens], axis=0, return_counts=True)
    phrase = " ".join(words[wordings[counts.argmax()]])
    return phrase, " ".join("|".join(sorted(set(words[column]))) for column in wordings.T)


def _listed(run: Run, tokens: Tokens) -> Iterator[_Candidate]:
    """The run's own NPIs. A pattern such as `bother|bothered` goes by its commonest wording."""
    corpus = run.corpus
    entries = {npi_name(corpus, npi): npi for npi in run.npis}
    for name, rows in tokens.rows.groupby("npi").indices.items():
        own, phrase = tokens[np.asarray(rows)], str(name)
        if is_pattern(phrase):
            wordings = name_npis(corpus, own.rows["start"].to_numpy(), own.rows["stop"].to_numpy())
            phrase = pd.Series(wordings).mode()[0]
        yield _of_listed(own, phrase, entries.get(str(name), phrase))


def _of_listed(tokens: Tokens, phrase: str, pattern: str) -> _Candidate:
    """A listed NPI is scored on its tokens as the licensing tables have them, with the annotators' corrections."""
    rows = tokens.rows
    codes = np.where(rows["environment"].isin(LICENSED), rows["environment"].astype("str").map(CODES), NONE)
    is_adjacent = (rows["licenser_stop"] == rows["start"]).to_numpy()
    uses = scoring.Uses(codes.astype(int), pd.factorize(rows["word"])[0], is_adjacent)
    score = scoring.score(uses, cohesion=1, content_words=1)
    return _Candidate(phrase, pattern, score, tokens.lines(), listed=True)
