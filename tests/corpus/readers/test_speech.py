"""CHAT, ELAN and TextGrid: what was said, once, with its speaker."""

import pytest
from praatio import textgrid

from deoexplore.errors import InputError


@pytest.fixture
def said(read):
    def by_speaker(name, data, **options):
        documents = read(name, data, **options)
        return {d.metadata["speaker"]: list(filter(None, "\n".join(d.content).split("\n"))) for d in documents}

    return by_speaker


CHAT = """@UTF8
@Begin
@Participants:\tCHI Target_Child, MOT Mother
@ID:\teng|Brown|CHI|2;03.|male|||Target_Child|||
@Date:\t08-OCT-1962
@Comment:\tany comment
*CHI:\t<I want> [/] I don't &-um want xxx any [*] ice+cream (.) no: [=! cries] +... \x15100_200\x15
%mor:\tpro|I
%com:\tnot ever
\tsaid
*MOT:\t+< (be)cause you ne^ver
\tsaw Mickey_Mouse ‡ doggie@c ? [+ bch] \x15300_400\x15
*MOT:\t0 [=! nods] .
@End
"""


@pytest.mark.parametrize("data", [CHAT, CHAT.replace("\t", "    "), CHAT.replace("\n", "\r\n")], ids=range(3))
def test_chat(read, said, data):
    assert said("a", data) == {
        "CHI": ["I don't want any ice-cream no."],
        "MOT": ["because you never saw Mickey Mouse, doggie?"],
    }
    metadata = read("a", data)[0].metadata
    assert [metadata[key] for key in ("role", "months", "year")] == ["Target_Child", "27", "1962"]


def elan(*tiers):
    """Each tier is its attributes and two values. Those of a tier with a parent refer to those of the first tier."""
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(20))
    written = []
    for place, (attributes, *values) in enumerate(tiers):
        written.append(f'<TIER LINGUISTIC_TYPE_REF="t" {attributes}>')
        for n, value in enumerate(values):
            times = f'TIME_SLOT_REF1="t{2 * place + n}" TIME_SLOT_REF2="t{2 * place + n + 1}"'
            kind, link = ("REF", f'ANNOTATION_REF="a0{n}"') if "PARENT" in attributes else ("ALIGNABLE", times)
            inner = f'ANNOTATION_ID="a{place}{n}" {link}><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>'
            written.append(f"<ANNOTATION><{kind}_ANNOTATION {inner}</{kind}_ANNOTATION></ANNOTATION>")
        written.append("</TIER>")
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{''.join(written)}</ANNOTATION_DOCUMENT>"


ELAN = elan(
    ('TIER_ID="ref@A"', "story.001", "story.002"),
    ('TIER_ID="English" PARENT_REF="tx@A"', "I saw nothing", "no"),
    ('TIER_ID="tx@A" PARENT_REF="ref@A"', "ich sah nichts", "nein"),
    ('TIER_ID="ft@A" PARENT_REF="ref@A"', "I saw nothing", "no"),
    ('TIER_ID="second" PARTICIPANT="Bea"', "gar nichts ((lacht))", "nie"),
    ('TIER_ID="Gesture"', "shakes her head", "nods"),
)


def test_elan(read, said):
    assert said("a", ELAN) == {"A": ["ich sah nichts", "nein"], "Bea": ["gar nichts", "nie"]}
    assert "Left out: the tier 'ft@A' (1)" in read.source.report.lines()
    assert said("a.eaf", ELAN, column="ft") == {"A": ["I saw nothing", "no"]}


WORDS = [(0, 0.3, "I"), (0.3, 0.7, "never"), (0.7, 1, "did"), (1, 2, "sil"), (2, 3, "no")]
PHONES = [(0, 0.3, "AY"), (0.3, 0.5, "N"), (0.5, 0.7, "EH"), (0.7, 1, "D")]


@pytest.fixture(params=["long_textgrid", "short_textgrid"])
def praat(request, tmp_path):
    def written(tiers):
        grid = textgrid.Textgrid()
        for name, intervals in tiers.items():
            grid.addTier(textgrid.IntervalTier(name, intervals, 0, 5))
        grid.addTier(textgrid.PointTier("bell", [(1, "any")], 0, 5))
        grid.save(str(tmp_path / "a"), request.param, includeBlankSpaces=True)
        return (tmp_path / "a").read_text()

    return written


def test_textgrid(said, praat):
    tiers = {
        "aligned": WORDS,
        "Ann": [(0, 1, "I never\ndid"), (2, 3, '"no"')],
        "Dutch": [(0, 1, "ik deed het nooit"), (2, 3, "nee")],
        "Bob": [(0.2, 0.4, "mhm"), (3, 4, "nor I")],
    }
    assert said("a", praat(tiers).encode("utf-16")) == {"Ann": ["I never did", '"no"'], "Bob": ["mhm", "nor I"]}
    assert said("a", praat({"A - words": WORDS, "A - phones": PHONES})) == {"A": ["I never did", "no"]}


def test_a_transcript_that_is_cut_off_is_named(read, praat):
    for name, data in [("a.cha", CHAT), ("a.eaf", ELAN), ("a.TextGrid", praat({"A": WORDS}))]:
        with pytest.raises(InputError, match="cut off"):
            read(name, data[: len(data) * 2 // 3])


def test_a_textgrid_keeps_letters_beyond_ascii(said, read, praat):
    assert said("a", praat({"Máša": [(0, 1, "à ʃ 不 никогда")]})) == {"Máša": ["à ʃ 不 никогда"]}
    assert not any("Mended" in line for line in read.source.report.lines())


def test_a_tier_that_may_be_a_translation_is_read_only_if_no_other_has_speech(said, praat):
    english = [(0, 2, "I never did")]
    assert said("a", praat({"trans": english})) == {"trans": ["I never did"]}
    assert said("a", praat({"English": english, "Ann": [(0, 1, "ik nooit")]})) == {"Ann": ["ik nooit"]}
