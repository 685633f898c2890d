"""Labels on a use that is named by a tag, such as *clear* + `[v_np-pp_e_le]`, and the supertags that they need."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from deoexplore.labels.gold import Gold
from deoexplore.language.definition import Language
from deoexplore.semantics.polarity.surface import Surface


class Tagger(Protocol):
    """What polarity needs of a supertagger."""

    @property
    def tags(self) -> Iterable[str]: ...

    def tag_running(self, sentences: Sequence[Sequence[str]], /) -> Iterable[Sequence[str]]: ...


class Taggers(Protocol):
    """Supertaggers by name, the newest first, as `Workspace.taggers` has them."""

    def names(self, language: str, /) -> list[str]: ...

    def __getitem__(self, name: str, /) -> Tagger: ...


def tag_frame(language: Language, tag: str) -> str:
    """The frame by which a judgement names a tag."""
    return language.fold(f"[{tag}]")


def is_tag(frame: str) -> bool:
    return frame.startswith("[")


class TagLabels:
    """Each judged tag is looked for by the newest model that has it. `unknown` holds those that no model has."""

    def __init__(self, language: Language, gold: Gold, taggers: Taggers | None) -> None:
        judged = [use for uses in gold.uses.values() for use in uses if is_tag(use.frame)]
        self.unknown = {use.frame for use in judged}
        self._models = []
        if not (taggers and judged):
            return
        for name in taggers.names(language.code):
            if own := self.unknown & {tag_frame(language, tag) for tag in taggers[name].tags}:
                self._models.append((taggers[name], {use.word for use in judged if use.frame in own}))
                self.unknown -= own

    def add_supertags(self, sentences: Sequence[Surface]) -> None:
        """Tag only the sentences that hold a word with such a label."""
        for tagger, words in self._models:
            wanted = [one for one in sentences if not words.isdisjoint((*one.forms, *one.lemmas))]
            for sentence, tags in zip(wanted, tagger.tag_running([one.words for one in wanted]), strict=True):
                sentence.supertags.append(tags)
