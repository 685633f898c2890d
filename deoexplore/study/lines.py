"""`ws.lines`: correcting the environment and licenser of single NPI tokens."""

from collections.abc import Callable, Collection

import pandas as pd

from deoexplore.corpus.catalogue import Corpora
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.token_ids import NOT_FOUND
from deoexplore.errors import DeoError
from deoexplore.labels.line_exchange import LineImport
from deoexplore.labels.line_judgements import LineJudgement, checked_seed
from deoexplore.labels.line_rows import read_lines
from deoexplore.labels.line_store import LineLabels
from deoexplore.labels.log import Revision
from deoexplore.labels.sources import Source
from deoexplore.labels.store import Labels
from deoexplore.licensing.catalogue import Licensing
from deoexplore.licensing.environments import checked_environment
from deoexplore.progress import Progress, silent
from deoexplore.ranking.run import Run
from deoexplore.study.line_agreement import LineAgreement
from deoexplore.study.line_batches import MOST_LINES, Batch, Batches
from deoexplore.study.line_choices import Choice, Sample, guesses_behind
from deoexplore.study.line_guesses import amended, readings_of
from deoexplore.study.line_sample import SEED, SIZE, Accuracy, accuracy
from deoexplore.study.line_verdicts import JudgedTokens, judged_tokens


def licensing_for(labels: Labels, frozen: str | None = None) -> Licensing:
    """Tokens as they are corrected now, or as they were when the gold list with this name was frozen."""
    store = LineLabels(labels)
    return Licensing(lambda corpus: judged_tokens(store, corpus, frozen).corrections)


class LineStudy:
    """Judgements of lines. Where a method takes a `run`, the name of a corpus stands for its default run."""

    def __init__(self, labels: Labels, corpora: Corpora, run: Callable[[str], Run]) -> None:
        self.store = LineLabels(labels)
        self.batches = Batches(self.store)
        self._licensing, self._corpora, self._make_run = licensing_for(labels), corpora, run

    def licensing(self, frozen: str | None = None) -> Licensing:
        """Like `ws.licensing`, but with the corrections as they were when a gold list was frozen.

        Example:
            ws.lines.licensing("first").tokens(ws.run("demo")).table()
        """
        return licensing_for(self.store.labels, frozen)

    def sample(self, run: Run | str, size: int = SIZE, seed: int = SEED) -> pd.DataFrame:
        """A random sample of a run's NPI tokens, in the order in which to judge them, as `ws.tokens` lists them.

        It also has each licenser's `place` and the `seed`, so that it can be corrected in a spreadsheet and read back.

        Args:
            run: A run, or the name of a corpus.
            size: How many tokens.
            seed: The same seed gives the same sample.

        Example:
            ws.lines.sample("demo", size=20, seed=1)
        """
        tokens = Sample(seed, size).tokens(self._licensing, self._run(run))
        return tokens.table().assign(place=[reading.place for reading in readings_of(tokens)], seed=seed)

    def judge(
        self,
        run: Run | str,
        id: str,
        annotator: str,
        environment: str | None = None,
        licenser: str | None = None,
        *,
        place: int = 0,
        note: str | None = None,
        seed: int | None = None,
        adjudication: bool = False,
    ) -> LineJudgement:
        """Record an annotator's reading of a token. With no environment or licenser, it accepts the guess.

        Args:
            run: A run, or the name of a corpus.
            id: The token's id, as `ws.tokens` gives it.
            annotator: The annotator's name.
            environment: By default, that which a new licenser suggests.
            licenser: A word or phrase of the line, or "" for none. By default, that which a new environment suggests.
            place: Which one, if the line has it twice: -2 is the second before the NPI, and 1 the first after it.
            note: None keeps that of the judgement which this one replaces.
            seed: That of the random sample from which the token came, so that `accuracy` finds it.
            adjudication: Settle the token. That is no vote, and everyone's judgements stay as they are.

        Example:
            ws.lines.judge("demo", ws.lines.sample("demo")["id"][0], "Anna", "free-choice")
        """
        run = self._run(run)
        guesses, position = self._licensing.guesses(run), _position(run.corpus, id)
        token = guesses[(guesses.rows["start"] == position).to_numpy()]
        if not len(token):
            raise DeoError(f"No NPI of this run starts at {id}. Take the id from the run's list of tokens.")
        judged = self.judged(run)
        if adjudication and position not in judged.standing:
            raise DeoError(f"Nobody has judged {id}, so there is nothing to settle. Check the id, or judge it.")

        (line,), (guess,) = judged.lines_of(token), readings_of(token)
        environment = environment and checked_environment(environment)
        reading = amended(self.store.words(line), guess, environment or None, licenser, place)
        seed = None if seed is None else checked_seed(seed)
        made = self.store.add(LineJudgement(line, reading, annotator, adjudication=adjudication, seed=seed), note)
        assert made is not None
        return made

    def withdraw(self, run: Run | str, id: str, annotator: str, *, adjudication: bool = False) -> LineJudgement:
        """Take away an annotator's judgement or adjudication of a token, however old, and return it.

        Args:
            run: A run, or the name of a corpus.
            id: The token's `id`, as `ws.tokens` gives it.
            annotator: The annotator's name.
            adjudication: Whether it is an adjudication, and not the annotator's own judgement.

        Example:
            ws.lines.withdraw("demo", "1861-Lincoln#412", "Anna")
        """
        judged, name = self.judged(run), self.store.labels.name(annotator)
        for one in judged.standing.get(_position(judged.corpus, id), []):
            if (one.annotator, one.adjudication) == (name, adjudication):
                self.store.withdraw(one)
                return one
        raise DeoError(f"{name} has not {'adjudicated' if adjudication else 'judged'} {id}, or has withdrawn that.")

    def undo(self, annotator: str) -> LineJudgement | None:
        """Take back an annotator's last judgement, adjudication or withdrawal, and return it; None if there is none.

        Args:
            annotator: The annotator's name.

        Example:
            ws.lines.undo("Anna")
        """
        return self.store.undo(annotator)

    def judged(self, run: Run | str, frozen: str | None = None) -> JudgedTokens:
        """What stands on the tokens of a corpus: now, or when a gold list was `frozen`.

        Args:
            run: A run, or the name of a corpus.
            frozen: The name of a frozen version, to use in place of what stands now.

        Example:
            ws.lines.judged("demo").table()
        """
        corpus = self._corpora[run] if isinstance(run, str) else self._run(run).corpus
        return judged_tokens(self.store, corpus, frozen)

    def accuracy(self, run: Run | str, seed: int | None = None, frozen: str | None = None) -> Accuracy:
        """How often a run's guesses are right, in the random sample with a `seed`, or in all that were judged.

        Args:
            run: A run, or the name of a corpus.
            seed: The seed of one sample. By default, all samples count.
            frozen: The name of a frozen version, to use in place of what stands now.

        Example:
            ws.lines.accuracy("demo").summary
        """
        run = self._run(run)
        question = (
            self._licensing.guesses(run),
            self.judged(run, frozen),
            None if seed is None else (checked_seed(seed),),
        )
        return run.corpus.cache.get((accuracy, *question), lambda: accuracy(*question))

    def agreement(
        self, run: Run | str, annotators: str | Collection[str] = (), frozen: str | None = None
    ) -> LineAgreement:
        """How far all annotators, or those named, agree on the lines of a corpus: now, or as at a `frozen` list.

        Args:
            run: A run, or the name of a corpus.
            annotators: One name or several. By default, everyone.
            frozen: The name of a frozen version, to use in place of what stands now.

        Example:
            ws.lines.agreement("demo").summary()
        """
        judged = self.judged(run, frozen)
        return LineAgreement(judged, self.store.checked_names(annotators, judged.annotators))

    def disputes(self, run: Run | str) -> pd.DataFrame:
        """Every judgement of each token on which no reading has a majority. `judge(adjudication=True)` settles one.

        Args:
            run: A run, or the name of a corpus.

        Example:
            ws.lines.disputes("demo")[["id", "annotator", "environment", "licenser"]]
        """
        judged = self.judged(run)
        shown = ["id", "left", "npi", "right", "annotator", "environment", "licenser", "place", "note"]
        return judged.table(judged.disputed)[shown]

    def assign(
        self, run: Run | str, name: str, annotators: str | Collection[str], lines: Choice | None = None
    ) -> Batch:
        """Hand some lines, by default a random sample, to each of some annotators, as a batch with a new name.

        Args:
            run: A run, or the name of a corpus.
            name: A name for this batch.
            annotators: Who is to judge it: one name or several.
            lines: Which lines. By default, a random sample.

        Example:
            ws.lines.assign("demo", "first lines", ["Anna", "Ben"], Sample(seed=1, size=50))
        """
        run, choice = self._run(run), lines or Sample()
        guesses, chosen = guesses_behind(choice, run), choice.tokens(self._licensing, run)
        tokens = guesses[guesses.rows["start"].searchsorted(chosen.rows["start"])]
        if not 0 < len(tokens) <= MOST_LINES:
            raise DeoError(f"A batch has from 1 to {MOST_LINES:,} lines, and these are {len(tokens):,}. Choose others.")
        with_guesses = list(zip(self.judged(run).lines_of(tokens), readings_of(tokens), strict=True))
        seed = choice.seed if isinstance(choice, Sample) else None
        return self.batches.add(name, annotators, with_guesses, f"{run.corpus.name}: {choice}", seed)

    def export(self, annotators: str | Collection[str] = ()) -> pd.DataFrame:
        """The standing judgements and adjudications, with their text, whether or not their corpora are still here.

        Args:
            annotators: One name or several. By default, everyone.

        Example:
            ws.lines.export("Anna")
        """
        return self.store.export(annotators)

    def history(self) -> pd.DataFrame:
        """The whole log, in order. An undo has no environment, and the `step` that it `undoes`."""
        return self.store.history()

    def read(
        self,
        source: Source,
        annotator: str | None = None,
        corpus: str | None = None,
        *,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> LineImport:
        """Check a table of judgements. Then `preview` shows what it would change, and `apply` records it.

        Args:
            source: A path, an upload or a data frame: an export, or a table of tokens that was corrected by hand.
            annotator: Who judged the rows that name nobody. In a table of tokens, all rows are then theirs.
            corpus: The corpus that a table of tokens is from. An export needs none.
            encoding: The file's encoding. By default it is told from the file.
            progress: Called with each step and the share that is done.

        Example:
            ws.lines.read("lines.csv").apply()
        """
        judged = self.judged(corpus) if corpus else None
        return read_lines(self.store, source, annotator, judged, encoding=encoding, progress=progress)

    def revision(self) -> Revision:
        """A value that changes whenever any judgement of a line does: a key for caches."""
        return self.store.revision()

    def _run(self, run: Run | str) -> Run:
        if not isinstance(run, Run | str):
            raise DeoError(f"Give a run or the name of a corpus, not a {type(run).__name__}.")
        return self._make_run(run) if isinstance(run, str) else run


def _position(corpus: Corpus, id: str) -> int:
    position = int(corpus.positions_of([str(id)])[0])
    if position == NOT_FOUND:
        raise DeoError(f"{corpus.name} has no token with the id {str(id)[:80]!r}. Take it from the list of tokens.")
    return position
