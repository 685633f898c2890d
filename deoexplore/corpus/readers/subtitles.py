"""Subtitles: SubRip, WebVTT, SubStation Alpha and MicroDVD. A sentence may run over several cues."""

import re
from collections.abc import Iterator

import pysubs2

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading, unescaped
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_BYTES = 100 << 20
PAUSE_MS = 5000
"""No sentence spans a longer silence."""

_CARRIED_ON = re.compile(r"(?:\.\.\.|…)\n(?:\.\.\.|…) *")
"""Dots at the end of a cue and at the start of the next show that the sentence goes on."""
_TIME = r"(?:\d+:)?\d\d?:\d\d[,.]\d+"
_BAD_TIMING = re.compile(rf"(?m)^(?! *{_TIME} *--> *{_TIME})(?: *\d+:\d.*-->.*|(?<=\d\n)\d\d:\d\d:[\d,.]*(?: *-+)? *$)")


def read(file: File, reading: Reading) -> Iterator[Document]:
    text = file.read(MAX_BYTES, "split it into one file a film").lstrip("\ufeff")
    text = re.sub(rf"(?m)^({_TIME}),({_TIME})$", r"\1 --> \2", text)  # YouTube's SBV is SubRip with a comma.
    if bad := _BAD_TIMING.search(text):
        line = text.count("\n", 0, bad.start()) + 1
        raise InputError(file.name, "expected a cue's start --> end; is the file cut off?", line)
    is_vtt = text.lstrip().startswith("WEBVTT")
    try:
        cues = pysubs2.SSAFile.from_string(_cues_only(text) if is_vtt else text, "vtt" if is_vtt else None, fps=25)
    except (pysubs2.Pysubs2Error, ValueError, LookupError) as error:
        problem = "these are not SubRip, WebVTT, SubStation or MicroDVD subtitles; check the format"
        raise InputError(file.name, problem, 1, setting="format") from error
    rolling = is_vtt and "<c>" in text  # Automatic captions show each line again as it moves up.
    lines, last_end = [""], 0
    for cue in cues:
        if cue.is_text:
            if cue.start - last_end > PAUSE_MS:
                lines.append("")
            for written in filter(None, map(str.strip, unescaped(cue.plaintext).split("\n"))):
                spoken = re.sub(r"^(?:[-–—]|>>)\s*", "\n", written)
                spoken = re.sub(r"(?<=\w)-$", " -", spoken)  # The speaker breaks off; no word goes on in the next line.
                if not rolling or spoken != lines[-1]:
                    lines.append(spoken)
            last_end = cue.end
    yield Document(reading.name, [_CARRIED_ON.sub("\n", "\n".join(lines))])


def _cues_only(vtt: str) -> str:
    """pysubs2 would take notes, styles, cue names and times within a cue for speech. A new voice gets a dash."""
    cues = re.findall(r"(?m)^ *\d.*-->.*(?:\n(?!.*-->).+)*", re.sub(rf"<{_TIME}>|<rt>.*?</rt>", "", vtt))
    voice = None

    def turn(found: re.Match[str]) -> str:
        nonlocal voice
        changed, voice = found[1] != voice, found[1]
        return "- " if changed else ""

    return re.sub(r"<v[^ >]* ([^>]*)>", turn, "\n\n".join(cues))
