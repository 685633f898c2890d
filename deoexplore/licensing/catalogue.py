"""`ws.licensing`: the NPI tokens of a run, with that run's lexical licensers and the annotators' corrections."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines, Spans
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.licensing.bins import bin_documents
from deoexplore.licensing.cues import known_operators, surest
from deoexplore.licensing.rules import complete_rules, is_closed_class
from deoexplore.licensing.tokens import Tokens, guess_tokens
from deoexplore.licensing.word import WordAsLicenser

if TYPE_CHECKING:
    from deoexplore.licensing.trend import Trend

MOST_LICENSERS = 300
PER_ROOT_OF_TOKENS = 2
"""A run's best words are lexical licensers: so many times the root of its number of NPI tokens, up to the most."""
SMALL_RUN = 2_000
"""With fewer NPI tokens than this, a run's best words may be chance, so each needs evidence of its own."""
LEAST_EVIDENCE = 3


class Ranked(Protocol):
    """What is needed of a run."""

    @property
    def corpus(self) -> Corpus: ...

    @property
    def npis(self) -> tuple[str, ...]: ...

    @property
    def ranking(self) -> pd.DataFrame: ...

    @property
    def funnel(self) -> dict[str, int]: ...

    @property
    def settings(self) -> Any: ...

    def lookup(self, word: str) -> str: ...

    def occurrences(self, word: str) -> tuple[Lines, np.ndarray]: ...


class Licensing:
    """Gives a run's NPI tokens. Corrections are laid over the guesses here, so they never reach a ranking.

    Args:
        corrections: Gives the annotators' judgements of a corpus's tokens, as `Tokens.corrected` takes them.
    """

    def __init__(self, corrections: Callable[[Corpus], pd.DataFrame] | None = None) -> None:
        self._corrections = corrections

    def guesses(self, run: Ranked) -> Tokens:
        """The tokens of a run's NPIs, with nothing corrected."""
        return guess_tokens(run.corpus, run.npis, lexical_licensers(run))

    def tokens(self, run: Ranked) -> Tokens:
        """The tokens of a run's NPIs, as corrected so far.

        Example:
            ws.licensing.tokens(ws.run("demo")).where(npi="ever", environment="question").table()
        """
        return self._corrected(self.guesses(run))

    def _corrected(self, guesses: Tokens) -> Tokens:
        return guesses.corrected(self._corrections(guesses.corpus)) if self._corrections else guesses

    def of_word(self, run: Ranked, word: str) -> WordAsLicenser:
        """A word's occurrences, and the NPI tokens that they license.

        A word that is neither in the language file nor among the run's best is tried as a lexical licenser.

        Args:
            run: What `ws.run` returned.
            word: A word or phrase.

        Example:
            ws.licensing.of_word(ws.run("demo"), "refuse").npis()
        """
        if isinstance(run, str):
            raise DeoError(f"Give a run, such as ws.run({run!r}), and not the name of a corpus.")
        corpus, name = run.corpus, run.lookup(word)
        starts, stops = _occurrences(run, name)
        if not len(starts):
            raise DeoError(f"“{word}” does not occur in the documents that were ranked.")

        lexical = lexical_licensers(run)
        listed = [*lexical, *known_operators(corpus.language)]
        is_listed = name in listed or name in [item.split()[0] for item in listed]
        is_tried = not is_listed and not is_closed_class(corpus.language, name)
        guesses = guess_tokens(corpus, run.npis, (name, *lexical) if is_tried else lexical)
        return WordAsLicenser(name, starts, stops, self._corrected(guesses), is_tried)

    def trend(self, run: Ranked, word: str, by: str, bins: int | None = None) -> "Trend":
        """A word's licensing rate for each value of a metadata key, with a test, a chart and the lines.

        Args:
            run: What `ws.run` returned.
            word: A word or phrase.
            by: A metadata key, such as `year`.
            bins: The most ranges into which numbers or dates are put.

        Example:
            ws.licensing.trend(ws.run("demo"), "prevent", by="year").summary
        """
        from deoexplore.licensing.trend import Trend

        return Trend(self.of_word(run, word), bin_documents(run.corpus, by, bins))


def _occurrences(run: Ranked, name: str) -> Spans:
    """Where a word or phrase occurs: in the run's unit, else as a form, else as a candidate with a gap in it."""
    for unit in (run.settings.unit, "form"):
        starts, stops = run.corpus.find_phrases([name], unit)
        if len(starts):
            return starts, stops
    lines = run.occurrences(name)[0].sorted("corpus")
    return lines.starts, lines.stops


def lexical_licensers(run: Ranked) -> tuple[str, ...]:
    """The best words of a run, best first. A larger corpus has a surer ranking, and so gives more.

    A word that the run found in one use, such as *rule out*, is a licenser only in that use, unless it is attested and
    among the surest.
    """
    wanted = PER_ROOT_OF_TOKENS * run.funnel["NPI hits"] ** 0.5
    best = run.ranking.head(min(round(wanted), MOST_LICENSERS))
    if run.funnel["NPI hits"] < SMALL_RUN:
        best = best[_has_evidence(best)]
    language = run.corpus.language
    refused = complete_rules(language).not_lexical
    lemmas = language.lemmatise(best["word"]) if run.settings.unit == "form" else best["word"]
    best = best[~pd.Index(lemmas).isin(refused)]
    uses = best["use"].where(best["use"] != "", best["word"]) if "use" in best else best["word"]
    is_sure = np.arange(len(best)) < surest(len(best))
    if "attested" in best:
        is_sure &= best["attested"].to_numpy() > 0
    return tuple(best["word"].where(is_sure, uses))


def _has_evidence(ranking: pd.DataFrame) -> pd.Series:
    """Whether each word has earned the credit for a few NPIs, or has an NPI after it in most of its occurrences."""
    contexts = ranking["contexts"]
    is_mostly_with_npis = (contexts >= LEAST_EVIDENCE) & (contexts > ranking["corpus_count"] / 2)
    return is_mostly_with_npis | (ranking.get("credit", contexts) >= LEAST_EVIDENCE)
