"""CHAT, the format of CHILDES and TalkBank. What each speaker says in a file is a document."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rustling.chat import CHAT

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading, described
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_BYTES = 100 << 20

_WITHIN_WORDS = re.compile(r"↫[^↫]*↫|^#.*|[:^ˈˌ↑↓≠°∙∾⁎⁇∆∇▔▁☺♋∬Ϋ∮§⌈⌉⌊⌋]|^&\S+|^\[.*\]$")
"""Stuttered sounds, and marks of length, pause, stress and voice."""
_MARKS = {"‡": ",", "„": ",", "⇗": "?", "↗": ",", "→": ",", "↘": ",", "⇘": ".", "≈": "", "≋": ""}


def read(file: File, reading: Reading) -> Iterator[Document]:
    """The words are those that CLAN analyses: without retracings, fillers, comments or unintelligible speech."""
    text = file.read(MAX_BYTES, "split it")
    if "@Begin" in text and not re.search(r"(?m)^@End\b", text):
        raise InputError(file.name, "the transcript has no @End line; is the file cut off?")
    try:
        transcript = CHAT.from_strs([_standard(text)], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    except ValueError as error:
        raise InputError(file.name, f"this is not valid CHAT ({error})") from None
    said = defaultdict(list)
    for utterance in transcript.utterances():
        line = " ".join(_spelled(token.word) for token in utterance.tokens or ())
        if any(map(str.isalnum, line)):
            said[utterance.participant].append(re.sub(r" +(?=[,.?!])", "", line))
    header = transcript.headers()[0]
    participants = {participant.code: participant for participant in header.participants}
    for speaker, lines in said.items():
        fields: list[tuple[str, object]] = [("speaker", speaker), ("file", reading.name)]
        fields += [("date", header.date and str(header.date))]
        if who := participants.get(speaker or ""):
            fields += [("role", who.role), ("sex", who.sex), ("group", who.group), ("corpus", who.corpus)]
            fields += [("age", str(who.age)), ("months", round(who.age.in_months(), 1))] if who.age else []
        yield Document(f"{reading.name}:{speaker}", ["\n".join(lines)], described(fields), sentence_per_line=True)


def _standard(text: str) -> str:
    """Editors turn the tab after a speaker's code, or before a continued line, into spaces."""
    return re.sub(r"(?m)^([*%@][^:\n]*:|(?= +\S))[ \t]*", "\\1\t", text)


def _spelled(word: str) -> str:
    """A word in ordinary spelling. A terminator such as `+...` or `+/?` becomes its last mark."""
    if word.startswith("+"):
        return word[-1] if word[-1] in ".?!" else ""
    return _MARKS.get(word, _WITHIN_WORDS.sub("", word).replace("_", " ").replace("+", "-"))
