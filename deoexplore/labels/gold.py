"""Gold: the one label that stands for each use of a word, and the words that it covers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from hashlib import sha256
from itertools import islice
from statistics import mode
from typing import NamedTuple

import pandas as pd

from deoexplore.labels.details import DETAILS, Details
from deoexplore.labels.judgements import DEO, DISPUTED, PUBLISHED, published
from deoexplore.labels.verdicts import Vote, verdict, verdicts

COLUMNS = ["language", "word", "frame", "label"]
ADJUDICATED, MAJORITY, PAPER, FILE = "adjudicated", "majority", "published", "file"
DIFFERS = "differs"
_MARKS = str.maketrans("()+…", "    ")


class Use(NamedTuple):
    """A word in one frame: its gold label (or `disputed`), what that rests on, and who said what."""

    word: str
    frame: str
    label: str
    basis: str
    votes: tuple[Vote, ...] = ()

    @property
    def said(self) -> str:
        """Who said what, in words. A vote for another frame names it."""
        said = []
        for vote in self.votes:
            who = f"{vote.annotator} (adjudicating)" if vote.adjudication else vote.annotator
            where = "" if vote.frame == self.frame else f" as “{_phrase(self.word, vote.frame)}”"
            said.append(f"{who}: {vote.label}{where}")
        return "; ".join(said)

    @property
    def differs_from(self) -> str:
        """The papers that gave another label."""
        papers = [vote for vote in verdicts(self.votes) if vote.annotator in PUBLISHED]
        return ", ".join(paper.annotator for paper in papers if paper.label != self.label)

    @property
    def supporters(self) -> list[Vote]:
        """The votes for this use's label, in its frame or for the bare word, oldest first."""
        return [vote for vote in self.votes if vote.label == self.label and vote.frame in (self.frame, "")]

    @property
    def details(self) -> Details:
        """Each detail as an adjudicator gave it, else as most of the supporters did, else as the latest did."""
        latest_first = self.supporters[::-1]
        chosen = {}
        for name in DETAILS:
            giving = [vote for vote in latest_first if getattr(vote.details, name)]
            deciding = [vote for vote in giving if vote.adjudication][:1] or giving
            chosen[name] = mode(getattr(vote.details, name) for vote in deciding) if deciding else ""
        return Details(**chosen)


class Match(NamedTuple):
    """The gold item that a candidate stands for, and its label."""

    item: str
    label: str


class Gold:
    """A language's gold list at one moment. It never changes, so it can be shared, and can key a cache.

    - `uses` has each word's uses, and `labels` its label: `deo` if any use is one, else `non-deo`, else `other`.
    - `deos`, `disputed` and `phrases` are sets of words.
    - `counts` has the number of words with each label, and `patterns` the number with each set of verdicts.
    - `version` is the name that it was frozen under, and `frozen_code` the language code that it then had.
    """

    def __init__(
        self, language: str, uses: Iterable[Use] = (), version: str | None = None, frozen_code: str | None = None
    ) -> None:
        self.language, self.version = language, version
        self._exported_code = frozen_code or language
        self.uses: dict[str, tuple[Use, ...]] = {}
        self.labels: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self.patterns: Counter[tuple[Vote, ...]] = Counter()
        self.deos: set[str] = set()
        self.disputed: set[str] = set()
        self.phrases: set[str] = set()
        self._add(uses)

    def replacing(self, words: Iterable[str], uses: Iterable[Use]) -> "Gold":
        """A copy in which these words have only these uses. It costs a few flat copies, however long the list is."""
        new = Gold(self.language)
        new.uses, new.labels, new.counts = self.uses.copy(), self.labels.copy(), self.counts.copy()
        new.deos, new.disputed, new.phrases = self.deos.copy(), self.disputed.copy(), self.phrases.copy()
        new.patterns = self.patterns.copy()
        for word in words:
            if old := new.uses.pop(word, None):
                new.patterns[verdicts(_votes_on(old))] -= 1
                new.counts[new.labels.pop(word)] -= 1
                for group in (new.deos, new.disputed, new.phrases):
                    group.discard(word)
        new._add(uses)
        new.patterns = +new.patterns
        return new

    def _add(self, uses: Iterable[Use]) -> None:
        added: dict[str, tuple[Use, ...]] = {}
        for use in uses:
            added[use.word] = (*added.get(use.word, ()), use)
            if use.label == DISPUTED:
                self.disputed.add(use.word)
        labels = {word: own[0].label for word, own in added.items()}
        labels |= {word: verdict(use.label for use in own) for word, own in added.items() if len(own) > 1}
        self.uses.update(added)
        self.labels.update(labels)
        for votes, words in Counter(map(_votes_on, added.values())).items():
            self.patterns[verdicts(votes)] += words
        self.counts.update(labels.values())
        self.deos.update(word for word, label in labels.items() if label == DEO)
        self.phrases.update(word for word in labels if " " in word)

    def __iter__(self) -> Iterator[Use]:
        """Every use, disputed ones too, in order of word and frame."""
        return (use for word in sorted(self.uses) for use in sorted(self.uses[word]))

    def verdicts(self, word: str) -> tuple[Vote, ...]:
        """Each person's verdict on a word, and each adjudicator's."""
        return verdicts(_votes_on(self.uses.get(word, ())))

    def match(self, word: str, lemma: str | None = None) -> Match | None:
        """What covers a candidate: its own judgement, else its lemma's.

        The phrase *rule out* is also covered by *rule* in the frame *out*, and *refuse to* by a frameless DEO *refuse*.
        """
        spellings = (word, lemma or word)
        own = next((Match(one, self.labels[one]) for one in spellings if one in self.labels), None)
        if own and lemma and self.labels.get(lemma) == own.label:
            own = Match(lemma, own.label)  # To confirm *denied* adds no item to *deny*.
        if " " not in word or (own and own.label != DEO):
            return own
        frame = word.partition(" ")[2].removeprefix("… ")
        heads = [spelling.partition(" ")[0] for spelling in spellings]
        head = next((head for head in heads if head in self.uses), "")
        frames = self.frames(head)
        if frames.get(frame, frames.get("")) == DEO:
            return Match(head, DEO)
        if own or frame not in frames:
            return own
        return Match(f"{head} {frame}", frames[frame])

    def label(self, word: str, lemma: str | None = None) -> str:
        """A candidate's label, or "" if it is unjudged.

        Args:
            word: A word or phrase in lower case, as a ranking has it.
            lemma: Its lemma, whose label stands in if the word has none.

        Example:
            ws.labels.gold().label("denied", lemma="deny")
        """
        return found.label if (found := self.match(word, lemma)) else ""

    def uses_of(self, word: str, lemma: str | None = None) -> tuple[Use, ...]:
        """The judged uses of a form: its own, else its lemma's."""
        return self.uses.get(word) or self.uses.get(lemma or word, ())

    def frames(self, word: str, lemma: str | None = None) -> Mapping[str, str]:
        """The label of each judged frame, for running text. The frame "" is the word in any other use."""
        return {use.frame: use.label for use in self.uses_of(word, lemma)}

    def find(self, text: str = "", only: str | None = None, limit: int | None = None) -> list[Use]:
        """The uses that hold some text, the latest first: all, `only` one label's, or where a paper `differs`.

        The text is looked for in the word with its frame, so "rule out" finds *rule* in the frame *out*.
        """
        words: Iterable[str] = reversed(self.uses)
        if only == DISPUTED:
            words = sorted(self.disputed)
        elif only == DIFFERS:
            words = sorted({one.word for one in published(self.language)})
        text = _without_marks(text)

        def is_wanted(use: Use) -> bool:
            if not (use.differs_from if only == DIFFERS else only in (None, use.label)):
                return False
            if text in use.word:
                return True
            frames = [use.frame] if use.frame else [vote.frame for vote in use.votes if vote.frame]
            return any(text in _without_marks(_phrase(use.word, frame)) for frame in frames)

        uses = (use for word in words for use in self.uses.get(word, ()))
        return list(islice(filter(is_wanted, uses), limit))

    @cached_property
    def annotators(self) -> list[str]:
        """Everyone with a say in this list."""
        return sorted({vote.annotator for votes in self.patterns for vote in votes})

    @cached_property
    def hash(self) -> str:
        """SHA-256 of the exported rows, each as tab-separated cells and a newline: the labels, not who gave them."""
        rows = self.table().to_numpy().tolist()
        return sha256("".join("\t".join(row) + "\n" for row in rows).encode()).hexdigest()

    def table(self) -> pd.DataFrame:
        """The gold list as it is exported: language, word, frame, label. Disputed uses are left out.

        Example:
            ws.labels.gold().table()
        """
        rows = [(self._exported_code, use.word, use.frame, use.label) for use in self if use.label != DISPUTED]
        return pd.DataFrame(rows, columns=COLUMNS, dtype="str")

    def word_list(self) -> str:
        """The DEOs, one a line."""
        return "".join(f"{word}\n" for word in sorted(self.deos))

    def provenance(self, uses: Iterable[Use] | None = None) -> pd.DataFrame:
        """These uses or all, disputed ones too, with who said what and the papers that disagree."""
        rows = [(self.language, *use[:4], use.said, use.differs_from) for use in (self if uses is None else uses)]
        return pd.DataFrame(rows, columns=[*COLUMNS, "basis", "said", "differs_from"], dtype="str")


def _votes_on(uses: tuple[Use, ...]) -> tuple[Vote, ...]:
    return uses[0].votes if len(uses) == 1 else tuple(vote for use in uses for vote in use.votes)


def _phrase(word: str, frame: str) -> str:
    return f"{word} {frame}".strip()


def _without_marks(text: str) -> str:
    """*refrain (from)*, *refrain + from* and *refrain … from* are all *refrain from*."""
    return " ".join(text.translate(_MARKS).split())
