"""ELAN and Praat TextGrid files. Of their tiers, those with what was said are read, and each speaker is a document.

Neither format marks such tiers. They are told from translations, glosses and phones by their names, by what they
depend on, and by whether they repeat the times of another tier.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading, described, names, unescaped
from deoexplore.corpus.readers.records import choices
from deoexplore.errors import InputError
from deoexplore.io.decoding import File, NotTextError

MAX_BYTES = 200 << 20
PAUSE = 0.5
"""On a tier of single words, this many seconds of silence end a sentence."""

_SPEECH = names("""tx txt text trs transcription transcript transkription transcripción utterance utterances utt ort
    orth ortho orthography orthographic speech sentence sentences""")
_WORDS = names("word words wd wort mot mots palabra palabras token tokens")
_OTHER = names("""ft fte ftn ftr fn tl transl translation translations übersetzung traduction traducción lit
    gls gloss glosses ge gn gl mb morph morphs morpheme morphemes mor gra pos ps msa lemma lemmas ref segnum id note
    notes nt comment comments com title phone phones phoneme phonemes phon phonetic phonetics ph pho ipa sampa mau kan
    segments syll syllable syllables tone tones tobi breaks misc gesture gestures gaze event events noise nonverbal
    action actions act code codes coding""")
_MAYBE_TRANSLATION = names("tr trans en eng english")
"""Such a tier is a translation if another holds speech, and otherwise the transcription."""
_OLD_SHORT_HEADER, _HEADER = '"ooTextFile short"\n"TextGrid"', '"ooTextFile"\nObject class = "TextGrid"'
_QUOTED = re.compile(r'"[^"]*"')
"""Praat allows line breaks within quotes, and rustling does not."""
_NOT_SAID = re.compile(
    r"<[\w/ -]{1,20}>|\{[^{}]*\}|\(\([^()]*\)\)|\([\d.]+\)|^(?:sil|sp|spn|xxx|_|#)$"
    r"|\[(?i:laugh|cough|nois|inaud|unint|pause|silen)\w*\]"
)


class Span(NamedTuple):
    start: float
    end: float
    text: str


@dataclass(eq=False)
class Tier:
    name: str
    spans: list[Span]
    participant: str = ""
    kind: str = ""
    """ELAN's linguistic type."""
    parent: str | None = None

    def is_named(self, kinds: frozenset[str]) -> bool:
        """Whether its name or type says that it is of one of these kinds. Capitals such as `GE` are initials."""
        parts = re.findall(r"[^\W\d_]+", f"{self.name.partition('@')[0]} {self.kind}")
        return any(part.lower() in kinds for part in parts if len(part) > 2 or part.islower())

    @property
    def has_single_words(self) -> bool:
        return all(" " not in span.text for span in self.spans)

    @property
    def speaker(self) -> str:
        bare = " ".join(part for part in re.split(r"[\s_-]+", self.name) if part.lower() not in _SPEECH | _WORDS)
        return self.participant or self.name.partition("@")[2] or bare or self.name


def read_elan(file: File, reading: Reading) -> Iterator[Document]:
    from rustling.elan import ELAN

    text = file.read(MAX_BYTES, "split it")
    if not text.rstrip().endswith("</ANNOTATION_DOCUMENT>"):
        raise InputError(file.name, "its last line is not </ANNOTATION_DOCUMENT>; is the file cut off?")
    try:
        found = ELAN.from_strs([text]).tiers()[0].values()
    except ValueError as error:
        raise InputError(file.name, f"this is not a valid ELAN file ({error})") from None
    tiers = []
    for tier in found:
        spans, start = [], 0.0
        for one in tier.annotations:  # The parts of a subdivision need have no times of their own.
            start = start if one.start_time is None else one.start_time / 1000
            spans.append(Span(start, start if one.end_time is None else one.end_time / 1000, one.value))
        tiers.append(Tier(tier.id, spans, tier.participant, tier.linguistic_type_ref, tier.parent_id))
    return _documents(file, tiers, reading)


def read_textgrid(file: File, reading: Reading) -> Iterator[Document]:
    from rustling.textgrid import IntervalTier, TextGrid

    text = _QUOTED.sub(lambda quoted: quoted[0].replace("\n", " "), file.read(MAX_BYTES, "split it"))
    text = text.encode("ascii", "xmlcharrefreplace").decode()  # rustling garbles all other letters in a TextGrid.
    try:
        found = TextGrid.from_strs([text.replace(_OLD_SHORT_HEADER, _HEADER)]).tiers()[0]
    except ValueError as error:
        raise InputError(file.name, f"this is not a valid TextGrid ({error}); is the file cut off?") from None
    tiers = [
        Tier(unescaped(tier.name), [Span(one.xmin, one.xmax, unescaped(one.text)) for one in tier.intervals])
        for tier in found
        if isinstance(tier, IntervalTier)
    ]
    return _documents(file, tiers, reading)


def _documents(file: File, tiers: list[Tier], reading: Reading) -> Iterator[Document]:
    for tier in tiers:
        spans = (span._replace(text=" ".join(_NOT_SAID.sub(" ", span.text.strip()).split())) for span in tier.spans)
        tier.spans = sorted((span for span in spans if span.text), key=lambda span: span.start)
    filled = [tier for tier in tiers if tier.spans]
    reading.columns = [tier.name for tier in filled]
    chosen = _asked(file, tiers, reading.asked) if reading.asked else _spoken(tiers)
    if filled and not chosen:
        problem = f"no tier seems to hold speech; choose {choices(reading.columns)}"
        raise NotTextError(file.name, problem, setting="column")
    reading.column = ", ".join(tier.name for tier in chosen)
    reading.left_out.update(f"the tier {tier.name!r}" for tier in filled if tier not in chosen)
    said = defaultdict(list)
    for tier in chosen:
        said[tier.speaker].append(_text(tier))
    for speaker, texts in said.items():
        yield Document(f"{reading.name}:{speaker}", texts, described([("speaker", speaker), ("file", reading.name)]))


def _asked(file: File, tiers: list[Tier], asked: Sequence[str]) -> list[Tier]:
    """A name such as `tx` stands for `tx@A` and `tx@B` too."""
    wanted = {name.lower() for name in asked}
    chosen = [tier for tier in tiers if wanted & {tier.name.lower(), tier.name.lower().partition("@")[0]}]
    if not chosen:
        problem = f"it has no tier {asked[0]!r}; choose {choices([tier.name for tier in tiers])}"
        raise NotTextError(file.name, problem, setting="column")
    return chosen


def _spoken(tiers: list[Tier]) -> list[Tier]:
    by_name = {tier.name: tier for tier in tiers}

    def lineage(tier: Tier) -> list[str]:
        """The tier's name, and then those of the tiers that it depends on."""
        line = [tier.name]
        while (parent := by_name[line[-1]].parent) in by_name and parent not in line:
            line.append(str(parent))
        return line

    def preference(tier: Tier) -> tuple[bool, bool, int, int]:
        is_divided = tier.has_single_words or tier.is_named(_WORDS)
        return is_divided, not tier.is_named(_SPEECH), len(lineage(tier)), len(tier.spans) * is_divided

    possible = list(filter(_may_be_speech, tiers))
    likely = [tier for tier in possible if tier.is_named(_SPEECH) or not tier.is_named(_MAYBE_TRANSLATION)]
    if all(tier.has_single_words for tier in likely):
        likely = possible
    chosen: list[Tier] = []
    for tier in sorted(likely, key=preference):
        if not any(_are_one_voice(tier, other, lineage(tier)[-1] == lineage(other)[-1]) for other in chosen):
            chosen.append(tier)
    return [tier for tier in tiers if tier in chosen]


def _may_be_speech(tier: Tier) -> bool:
    """Tiers of numbers, such as `story.001`, are not."""
    labels = sum(" " not in span.text and any(map(str.isdigit, span.text)) for span in tier.spans)
    return 2 * labels < len(tier.spans) and not tier.is_named(_OTHER)


def _are_one_voice(tier: Tier, other: Tier, share_a_root: bool) -> bool:
    """Whether a tier says again what another says: both have one root, or it fills the other's spans and no others."""
    if tier.participant and other.participant and tier.participant != other.participant:
        return False
    if share_a_root:
        return True
    if "@" in tier.name and "@" in other.name and tier.speaker != other.speaker:
        return False
    starts = [span.start for span in other.spans]
    inside, filled, hosts = 0, 0.0, set()
    for span in tier.spans:
        host = other.spans[max(bisect_right(starts, span.start + 0.05) - 1, 0)]
        if host.start - 0.05 <= span.start and span.end <= host.end + 0.05:
            inside, filled = inside + 1, filled + span.end - span.start
            hosts.add(host)
    return inside >= 0.8 * len(tier.spans) and filled >= 0.6 * sum(host.end - host.start for host in hosts)


def _text(tier: Tier) -> str:
    """Each annotation ends a sentence, unless the tier has a word in each."""
    is_by_word = tier.has_single_words and (tier.is_named(_WORDS) or _is_unbroken(tier.spans))
    parts, last_end = [], 0.0
    for span in tier.spans:
        parts += [" " if is_by_word and span.start - last_end < PAUSE else "\n\n", span.text]
        last_end = span.end
    return "".join(parts[1:])


def _is_unbroken(spans: list[Span]) -> bool:
    """Whether most spans begin where the one before ends, as aligned words do."""
    ends = {span.end for span in spans if span.end > span.start}
    return 2 * sum(span.start in ends for span in spans) > len(spans)
