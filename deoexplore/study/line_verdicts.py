"""What stands on the tokens of one corpus, and which reading a count uses.

The latest adjudication decides. Without one, a reading needs more than half of the token's judgements, in both its
environment and its licenser. Otherwise the token is disputed, and keeps its guess until that is settled.
But if most agree on an environment that is not the guess's, it is counted there meanwhile, with no licenser.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.token_ids import NOT_FOUND
from deoexplore.labels.decision import majority
from deoexplore.labels.line_judgements import Line, LineJudgement, Reading, places
from deoexplore.labels.line_store import LineLabels, table_of
from deoexplore.licensing.environments import LEXICAL
from deoexplore.licensing.tokens import DISPUTED, Tokens, guess_tokens
from deoexplore.study.line_finding import lines_at, locate, starts_of_rows
from deoexplore.study.line_guesses import readings_of
from deoexplore.study.line_passages import WIDTH


class Verdict(NamedTuple):
    """The reading that counts, and whose it is."""

    reading: Reading
    annotators: list[str]


def decide(judgements: Sequence[LineJudgement]) -> Verdict | None:
    """The verdict on a token, from what stands on it, oldest first. It is None if the token is disputed."""
    if adjudications := [one for one in judgements if one.adjudication]:
        return Verdict(adjudications[-1].reading, [adjudications[-1].annotator])
    ((commonest, count),) = Counter(one.reading.folded() for one in judgements).most_common(1)
    if 2 * count <= len(judgements):
        return None
    side = [one for one in judgements if one.reading.folded() == commonest]
    return Verdict(side[0].reading, sorted(one.annotator for one in side))


def agreed_environment(judgements: Sequence[LineJudgement]) -> Verdict:
    """The environment that more than half gave to a disputed token, and who they are. It is `DISPUTED` if none."""
    environment = majority([one.reading.environment for one in judgements]) or DISPUTED
    side = sorted(one.annotator for one in judgements if one.reading.environment == environment)
    return Verdict(Reading(environment), side)


@dataclass(frozen=True, eq=False)
class JudgedTokens:
    """The stored lines and the standing judgements that were found in a corpus, by the position of their token.

    A token has several lines if it was judged in different editions of its document.
    """

    corpus: Corpus
    lines: dict[int, list[Line]]
    standing: dict[int, list[LineJudgement]]
    elsewhere: int
    """How many standing judgements are of lines that this corpus does not have."""

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each line, by its key."""
        return {line.key: position for position, lines in self.lines.items() for line in lines}

    @cached_property
    def verdicts(self) -> dict[int, Verdict | None]:
        return {position: decide(judgements) for position, judgements in self.standing.items()}

    @property
    def disputed(self) -> list[int]:
        return sorted(position for position, verdict in self.verdicts.items() if verdict is None)

    @property
    def annotators(self) -> list[str]:
        """Those who have judged a token, leaving aside adjudications."""
        return sorted({one.annotator for said in self.standing.values() for one in said if not one.adjudication})

    @property
    def seeds(self) -> set[int]:
        """The seeds of the random samples in which tokens were judged."""
        return {one.seed for said in self.standing.values() for one in said if one.seed is not None}

    @property
    def notices(self) -> list[str]:
        """In words: how many judgements count for nothing here."""
        if not self.elsewhere:
            return []
        return [
            f"Judgements of lines that are not in {self.corpus.name}: {self.elsewhere:,}. They are kept, and count in "
            "any corpus that has their text."
        ]

    def lines_at(self, starts: np.ndarray, stops: np.ndarray) -> list[Line]:
        """The line for each span: the one that is stored for its token, or else a new one."""
        is_new = ~np.isin(starts, list(self.lines))
        new = iter(lines_at(self.corpus, starts[is_new], stops[is_new]))
        return [self.lines[start][0] if start in self.lines else next(new) for start in starts.tolist()]

    def lines_of(self, tokens: Tokens) -> list[Line]:
        """The line for each token."""
        return self.lines_at(tokens.rows["start"].to_numpy(), tokens.rows["stop"].to_numpy())

    def lines_of_rows(self, rows: Sequence[Line]) -> dict[Line, Line]:
        """The line that each row of a table of tokens means, if the corpus has it."""
        starts = starts_of_rows(self.corpus, rows)
        found = [row for row, start in zip(rows, starts, strict=True) if start != NOT_FOUND]
        starts = starts[starts != NOT_FOUND]
        language, forms = self.corpus.language, self.corpus.forms
        lengths = np.array([len(language.forms_among(row.npi, forms)) for row in found], np.int64)
        return dict(zip(found, self.lines_at(starts, starts + lengths), strict=True))

    def shown_places(self, rows: Mapping[Line, Reading]) -> dict[Line, int]:
        """The place of each row's licenser, if that is still the one that its token has, by guess or by verdict."""
        fold = self.corpus.language.fold
        npis = sorted({fold(row.npi) for row in rows})
        lexical = sorted({fold(typed.licenser) for typed in rows.values() if typed.environment == LEXICAL})
        tokens = guess_tokens(self.corpus, tuple(npis), tuple(lexical)).corrected(self.corrections)
        row_at = dict(zip(starts_of_rows(self.corpus, list(rows)).tolist(), rows, strict=True))
        tokens = tokens[tokens.rows["start"].isin(row_at).to_numpy()]
        shown = zip(map(row_at.__getitem__, tokens.rows["start"]), readings_of(tokens), strict=True)
        return {row: reading.place for row, reading in shown if fold(reading.licenser) == fold(rows[row].licenser)}

    def counted(self, line: Line) -> Verdict | None:
        """What a count takes from the judgements of a line, if it has any."""
        position = self.positions.get(line.key, NOT_FOUND)
        return self._counted_at(position) if position in self.standing else None

    def _counted_at(self, position: int) -> Verdict:
        return self.verdicts[position] or agreed_environment(self.standing[position])

    def table(self, positions: Sequence[int] | None = None) -> pd.DataFrame:
        """The judgements of all tokens or some, as an export has them, but with the ids of this corpus."""
        chosen = sorted(self.standing) if positions is None else positions
        pairs = [(position, one) for position in chosen for one in self.standing[position]]
        ids = self.corpus.token_ids(np.array([position for position, _ in pairs], np.int64))
        return table_of(one for _, one in pairs).assign(id=ids.array)

    @cached_property
    def corrections(self) -> pd.DataFrame:
        """The verdicts, as `Tokens.corrected` takes them."""
        starts = np.array(list(self.verdicts), np.int64)
        verdicts = [self._counted_at(start) for start in self.verdicts]
        licensers = licenser_positions(self.corpus, starts, [verdict.reading for verdict in verdicts])
        columns = {
            "id": self.corpus.token_ids(starts),
            "environment": [verdict.reading.environment for verdict in verdicts],
            "licenser": [verdict.reading.licenser for verdict in verdicts],
            "licenser_id": self.corpus.token_ids(licensers.clip(0)).where(licensers != NOT_FOUND, ""),
            "annotator": [", ".join(verdict.annotators) for verdict in verdicts],
        }
        return pd.DataFrame(columns, dtype="str").assign(is_disputed=np.isin(starts, self.disputed))


def judged_tokens(store: LineLabels, corpus: Corpus, frozen: str | None = None) -> JudgedTokens:
    """What stands on a corpus's tokens: now, or when a gold list was frozen. `where` does not limit it."""
    whole = corpus.whole
    key = judged_tokens, whole, frozen, store.revision()
    return whole.cache.get(key, lambda: _judged_tokens(store, whole, frozen))


def _judged_tokens(store: LineLabels, corpus: Corpus, frozen: str | None) -> JudgedTokens:
    steps, stored = store.last_steps(frozen), store.judged_lines()
    positions = locate(corpus, stored)
    lines: dict[int, list[Line]] = {}
    for line in stored:
        if line.key in positions:
            lines.setdefault(positions[line.key], []).append(line)

    # An older judgement may have been imported after a newer, so they go by their times.
    last = {}
    for step in sorted(steps, key=lambda step: step.time):
        if step.line.key in positions:
            last[positions[step.line.key], step.annotator, step.adjudication] = step
    standing: dict[int, list[LineJudgement]] = {}
    for (position, _, _), step in sorted(last.items(), key=lambda item: item[1].time):
        if not step.is_withdrawal:
            standing.setdefault(position, []).append(step)

    elsewhere = sum(step.line.key not in positions and not step.is_withdrawal for step in steps)
    return JudgedTokens(corpus, lines, standing, elsewhere)


def licenser_positions(corpus: Corpus, starts: np.ndarray, readings: Sequence[Reading]) -> np.ndarray:
    """Where the licenser of each token's reading starts, or `NOT_FOUND`. It may be in a neighbouring sentence."""
    around = (starts[:, None] + np.arange(-WIDTH, 2 * WIDTH)).clip(0, corpus.info.tokens - 1)
    forms = corpus.forms.words[corpus.forms.of[corpus.column_at("tokens", around.ravel())]].reshape(around.shape)
    positions = np.full(len(starts), NOT_FOUND)
    for row, reading in enumerate(readings):
        wanted = corpus.language.forms_among(reading.licenser, corpus.forms)
        found = places(forms[row].tolist(), WIDTH, wanted)
        if reading.place in found:
            positions[row] = around[row, found[reading.place]]
    return positions
