"""Gold: the one label that stands for each use of a word, and the words that it covers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

import pandas as pd

from deoexplore.labels.judgements import DEO, DISPUTED, LABELS, PUBLISHED, published

COLUMNS = ["language", "word", "frame", "label"]
ADJUDICATED, MAJORITY, PAPER, FILE = "adjudicated", "majority", "published", "file"
DIFFERS = "differs"
_PRECEDENCE = (*LABELS, DISPUTED)


class Vote(NamedTuple):
    """A standing judgement, as far as gold is concerned."""

    annotator: str
    label: str
    adjudication: bool = False


class Use(NamedTuple):
    """A word in one frame: its gold label (or `disputed`), what that rests on, and who said what."""

    word: str
    frame: str
    label: str
    basis: str
    votes: tuple[Vote, ...] = ()

    @property
    def said(self) -> str:
        """Who said what, in words."""
        return "; ".join(f"{who}{' (adjudicating)' * settles}: {label}" for who, label, settles in self.votes)

    @property
    def differs_from(self) -> str:
        """The papers that gave another label."""
        return ", ".join(who for who, label, _ in self.votes if who in PUBLISHED and label != self.label)


class Match(NamedTuple):
    """The gold item that a candidate stands for, and its label."""

    item: str
    label: str


@lru_cache(maxsize=4096)
def decide(cast: tuple[tuple[str, str, int], ...]) -> tuple[str, str, tuple[Vote, ...]]:
    """Label, basis and votes: by the last adjudication, else the strict majority, else the last paper.

    Votes come oldest first. Most words share theirs with many others, hence the cache.
    """
    votes = tuple(Vote(annotator, label, bool(adjudication)) for annotator, label, adjudication in cast)
    if settled := [vote.label for vote in votes if vote.adjudication]:
        label, basis = settled[-1], ADJUDICATED
    elif own := [vote.label for vote in votes if vote.annotator not in PUBLISHED]:
        label, basis = next((label for label in LABELS if 2 * own.count(label) > len(own)), DISPUTED), MAJORITY
    else:
        label, basis = votes[-1].label, PAPER
    return label, basis, votes


class Gold:
    """A language's gold list at one moment. It never changes, so it can be shared, and can key a cache.

    `uses` has each word's uses. `labels` has each word's label: `deo` if any use is one, else `non-deo`, else `other`,
    else `disputed`. `deos`, `disputed` and `phrases` are sets of words. `counts` has the number of
    words with each label, and `patterns` of uses with each set of votes. `version` is the name it was frozen under.
    """

    def __init__(self, language: str, uses: Iterable[Use] = (), version: str | None = None) -> None:
        self.language, self.version = language, version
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
                new.patterns.subtract(use.votes for use in old)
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
        labels = {
            word: own[0].label if len(own) == 1 else min((use.label for use in own), key=_PRECEDENCE.index)
            for word, own in added.items()
        }
        self.uses.update(added)
        self.labels.update(labels)
        self.patterns.update(use.votes for own in added.values() for use in own)
        self.counts.update(labels.values())
        self.deos.update(word for word, label in labels.items() if label == DEO)
        self.phrases.update(word for word in labels if " " in word)

    def __iter__(self) -> Iterator[Use]:
        """Every use, disputed ones too, in order of word and frame."""
        return (use for word in sorted(self.uses) for use in sorted(self.uses[word]))

    def match(self, word: str, lemma: str | None = None) -> Match | None:
        """What covers a candidate: its own judgement, else its lemma's.

        The phrase *rule out* is also covered by *rule* in the frame *out*, and *refuse to* by a frameless DEO *refuse*.
        """
        spellings = (word, lemma or word)
        own = next((Match(one, self.labels[one]) for one in spellings if one in self.labels), None)
        if " " not in word or (own and own.label != DEO):
            return own
        frame = word.partition(" ")[2].removeprefix("… ")
        head = next((first for one in spellings if (first := one.partition(" ")[0]) in self.uses), "")
        frames = self.frames(head)
        if frames.get(frame, frames.get("")) == DEO:
            return Match(head, DEO)
        return own or (Match(f"{head} {frame}", frames[frame]) if frame in frames else None)

    def label(self, word: str, lemma: str | None = None) -> str:
        """A candidate's label, or "" if it is unjudged."""
        return found.label if (found := self.match(word, lemma)) else ""

    def uses_of(self, word: str, lemma: str | None = None) -> tuple[Use, ...]:
        """The judged uses of a form: its own, else its lemma's."""
        return self.uses.get(word) or self.uses.get(lemma or word, ())

    def frames(self, word: str, lemma: str | None = None) -> Mapping[str, str]:
        """The label of each judged frame, for running text. The frame "" is the word in any other use."""
        return {use.frame: use.label for use in self.uses_of(word, lemma)}

    def find(self, text: str = "", only: str | None = None, limit: int | None = None) -> list[Use]:
        """Uses of words that hold some text, latest first: all, or `only` one label's, or where a paper `differs`."""
        words: Iterable[str] = reversed(self.uses)
        if only in (DISPUTED, DIFFERS):
            words = sorted(self.disputed if only == DISPUTED else {one.word for one in published(self.language)})
        uses = (use for word in words if text in word for use in self.uses.get(word, ()))
        return list(islice((u for u in uses if only in (None, u.label) or (only == DIFFERS and u.differs_from)), limit))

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
        """The gold list as it is exported: language, word, frame, label. Disputed uses are left out."""
        rows = [(self.language, use.word, use.frame, use.label) for use in self if use.label != DISPUTED]
        return pd.DataFrame(rows, columns=COLUMNS, dtype="str")

    def word_list(self) -> str:
        """The DEOs, one a line."""
        return "".join(f"{word}\n" for word in sorted(self.deos))

    def provenance(self, uses: Iterable[Use] | None = None) -> pd.DataFrame:
        """These uses or all, disputed ones too, with who said what and the papers that disagree."""
        rows = [(self.language, *use[:4], use.said, use.differs_from) for use in (self if uses is None else uses)]
        return pd.DataFrame(rows, columns=[*COLUMNS, "basis", "said", "differs_from"], dtype="str")
