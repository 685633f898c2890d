"""The one mapping from a corpus's tags to word classes. The classes are the universal ones (UPOS).

The same tag can mean different things: `NP` is a name in Brown, `PRP` a pronoun in Penn and a preposition in the BNC.
So the tagset is recognised first, from all the tags that a corpus has.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

UNIVERSAL = tuple("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
UNKNOWN = "X"


class Tagset(NamedTuple):
    """For each word class, a regular expression that matches its tags in upper case. The first match decides."""

    classes: dict[str, str]
    extras: str = "(?!)"
    """What is removed from a tag before it is matched, such as Brown's `-TL` for a word in a title."""

    def word_class(self, tag: str) -> str | None:
        bare = re.sub(self.extras, "", tag.upper())
        return next((name for name, pattern in self.classes.items() if re.fullmatch(pattern, bare)), None)


def _tagset(extras: str = "(?!)", **classes: str) -> Tagset:
    return Tagset(classes, extras)


_OTHER_NAMES = {
    "NOUN": "|SUBST", "ADP": "|PREP", "CCONJ": "|CONJ", "DET": "|ART", "PART": "|PRT", "INTJ": "|INTERJ", "X": "|UNC",
}  # fmt: skip
"""The twelve universal tags of 2012, and the BNC's simplified ones, differ from UPOS in these."""

TAGSETS = {
    "UPOS": _tagset(r"^UPOSTAG=|\|.*", **{name: name + _OTHER_NAMES.get(name, "") for name in UNIVERSAL}),
    "Penn": _tagset(
        r"\|.*",
        NOUN="NNS?", PROPN="NNPS?|NPS?", AUX="MD", VERB="V[BHV][DGNPZ]?", ADJ="JJ[RS]?|AFX", ADV="RB[RS]?|WRB",
        ADP="IN|RP", SCONJ="IN/THAT", CCONJ="CC", DET=r"DT|PDT|WDT|(PRP|PP|WP)\$|PPZ", PRON="PRP|PP|WP|EX", NUM="CD",
        PART="TO|POS", INTJ="UH", SYM=r"SYM|\$|#", PUNCT="-[LR][RSC]B-|HYPH|NFP|SENT", X="FW|LS|ADD|GW|XX",
    ),
    "CLAWS 5": _tagset(
        "-.*",  # The BNC joins two tags where it is unsure, the likelier first.
        NOUN="NN[012]", PROPN="NP0", AUX="V[BDH][BDGINZ]|VM0", VERB="VV[BDGINZ]", ADJ="AJ[0CS]|ORD", ADV="AV[0Q]",
        ADP="PR[FP]|AVP", SCONJ="CJ[ST]", CCONJ="CJC", DET="AT0|DPS|DT[0Q]", PRON="PN[IPQX]|EX0", NUM="CRD",
        PART="TO0|POS|XX0", INTJ="ITJ", PUNCT="PU[LNQR]", X="UNC|ZZ0",
    ),
    "CLAWS 7": _tagset(
        r"_.*|[%@]|(?<=[A-Z\d])[2-9][1-9]$",  # COCA's second choices, marks of rarity, and "ditto" numbers as in II21.
        NOUN="ND1|NN[12ABO]?|NNO2|NN[LTU][12]?", PROPN="NP[12]?|NP[DM][12]",
        AUX="VB([0GIMNRZ]|D[RZ])|V[DH][0DGINZ]|VMK?", VERB="VV([0DGINZ]|[GN]K)", ADJ="JJ[RT]?|JK|MD",
        ADV="R[ALT]|REX|RG(QV?|[RT])?|RR(QV?|[RT])?", ADP="I[FIOW]|RPK?", SCONJ="CS[ANTW]?|BCL", CCONJ="CCB?",
        DET="APPGE|AT1?|DA[12RT]?|DB2?|DD([12]|Q|QGE|QV)?", NUM="MC([12]|GE|MC)?|MF",
        PRON="PN(1|Q[OSV]|X1)?|PP(GE|H1|[HI][OS][12]|X[12]|Y)|EX", PART="TO|GE|XX", INTJ="UH", PUNCT="Y[A-Z]{0,3}",
        X="F[OUW]|ZZ[12]|NULL",
    ),
    "Brown and LOB": _tagset(
        r"^FW-|-(TL|HL|NC)|\+.*|(?<=.)\*|\"",
        NOUN=r"(NN(S|U|US|P|PS)?|NRS?)\$?", PROPN=r"NP[LT]?S?\$?", AUX="BE(D|DZ|G|M|N|R|Z)?|DO[DZ]?|HV[DGNZ]?|MD",
        VERB="VB[DGNZ]?", ADJ=r"JJ[BRST]?\$?|JNP|OD", ADV=r"RB[RT]?\$?|R[IN]|QLP?|WRB|WQL", ADP="IN|RP", SCONJ="CS",
        CCONJ="CC", DET=r"AB[LNX]|APS?\$?|ATI?|DT[ISX]?\$?|WDTR?|(PP|WP)\$", NUM=r"CD1?S?\$?|CD-CD",
        PRON=r"PN\$?|PP(\$\$|LS?|O|SS?|[123](A|AS|O|OS)?)?|WP[AOS]?R?|EX", PART=r"TO|\*|XNOT", INTJ="UH",
        PUNCT="[.,:()]|--", X="NIL|ZZ|FW|NC|&F[OW]",
    ),
    "Penn historical": _tagset(
        r"^.*\+|\d+$|-.*",  # The last part of a compound decides.
        NOUN=r"NS?\$?", PROPN=r"NPRS?\$?", AUX="(BE|HV|DO)[DINP]?|[BHD]A[GN]|MD", VERB="VB[DINP]?|VA[GN]",
        ADJ="ADJ[RS]?", ADV="W?ADV[RS]?|ALSO|ELSE|FP", ADP="P|RP|FOR", SCONJ="C|WQ", CCONJ="CONJ", NUM="NUM|ONE",
        DET=r"W?D|Q[RS]?|SUCH|OTHERS?|W?PRO\$", PRON="W?PRO|MAN|EX", PART="TO|NEG", INTJ="INTJ", X="FW|CODE|ID",
    ),
    "STTS": _tagset(
        NOUN="NN", PROPN="NE|NNE", AUX="V[AM](FIN|IMP|INF|PP)", VERB="VV(FIN|IMP|INF|IZU|PP)", ADJ="ADJ[AD]",
        ADV="ADV|PAV|PROAV|PWAV", ADP="APPR|APPRART|APPO|APZR|PTKVZ", SCONJ="KOU[IS]", CCONJ="KON|KOKOM",
        DET="ART|P(D|I|ID|POS|REL|W)AT", PRON="P(D|I|POS|REL|W)S|PPER|PRF", NUM="CARD", PART="PTK(ZU|NEG|ANT|A)",
        INTJ="ITJ", PUNCT=r"\$[,.(]", X="FM|XY|TRUNC",
    ),
    "TreeTagger, French and Italian": _tagset(
        ":.*",
        NOUN="NOM", PROPN="NAM|NPR", VERB="VER", ADJ="ADJ", ADV="ADV", ADP="PRP|PRE", CCONJ="KON|CON", DET="DET",
        PRON="PRO", NUM="NUM", INTJ="INT", SYM="SYM", PUNCT="PUN|PON|SENT", X="ABR",
    ),
    "CGN and Alpino": _tagset(
        r"[(|].*",
        NOUN="N", VERB="WW", ADJ="ADJ", ADV="BW", ADP="VZ", CCONJ="VG", DET="LID", PRON="VNW", NUM="TW", INTJ="TSW",
        PUNCT="LET", X="SPEC",
    ),
    "Prague": _tagset(
        "(?<=^..).{13}$",  # Of fifteen positions, the first two give the class.
        NOUN="NN", VERB="V[BCEFIMPQST]", ADJ="A[ACGMOU.]", ADV="D[BG]", ADP="R[RVF]", SCONJ="J,", CCONJ=r"J\^",
        PRON="P[14-9DEHJKLPQSWYZ]", NUM="C[=}?ADHJKLNORUVWYZ]", PART="TT", INTJ="II", PUNCT="Z:",
    ),
    "EAGLES and MULTEXT-East": _tagset(
        "^MTE:",
        NOUN="NC[-MFNC0].*|NC", PROPN="NP[-MFNC0].*|NP", AUX="V[AS][-ISMNGPR0].*", VERB="VM[-ISMNGPRECB0].*",
        ADJ="A[QOFGSP][-0PCSMFN].*", ADV="R[GNRPWZ][-PCSN]?", ADP="SP([SC].*)?|S[GDALIN]", SCONJ="CS.{0,4}",
        CCONJ="CC.{0,4}", DET="D[ADIPTESWNH][-0-3].*|T[DFIS][-MFN].*", PRON="P[PDXITRENSWZ0][-0-3].*",
        NUM="Z[DMPU]?|M[CLO][-MFN].*", PART="Q[ZNSF]?", INTJ="I", PUNCT="F[ACDEGHIPRSTXZ][ATC]?",
    ),
    "DELPH-IN": _tagset(
        "_.*LE$", NOUN="N", VERB="V", ADJ="AJ", ADV="AV|PP", ADP="P", CCONJ="C", SCONJ="CM", DET="D", PUNCT="PT"
    ),
}  # fmt: skip
"""Where two tagsets know equally many of a corpus's tags, the earlier one is taken."""


def recognise(tags: Iterable[str]) -> str:
    """The name of the tagset in `TAGSETS` that knows most of these tags.

    >>> recognise(["PNP", "VVD", "NN2"])
    'CLAWS 5'
    """
    distinct = {tag for tag in set(tags) if not _is_mark(tag)}  # Many tagsets tag a comma as a comma.
    return max(TAGSETS, key=lambda name: sum(TAGSETS[name].word_class(tag) is not None for tag in distinct))


def universal_tags(tags: Iterable[str]) -> list[str]:
    """The word class of each tag, or `X` where it is not known.

    Args:
        tags: All the tags of a corpus or a sentence. The more there are, the surer the tagset is. Universal and Penn
            tags may be mixed in, as when a parser has filled the gaps in a file's own tags.

    >>> universal_tags(["pphs2", "vvd", "nn2", "y"])
    ['PRON', 'VERB', 'NOUN', 'PUNCT']
    """
    tags = list(tags)
    tagsets = [TAGSETS[name] for name in (recognise(tags), "UPOS", "Penn")]
    classes = {tag: _word_class(tag, tagsets) for tag in set(tags)}
    return [classes[tag] for tag in tags]


def _word_class(tag: str, tagsets: list[Tagset]) -> str:
    for tagset in tagsets:
        if found := tagset.word_class(tag):
            return found
    return "PUNCT" if _is_mark(tag) else UNKNOWN


def _is_mark(tag: str) -> bool:
    return bool(tag) and not any(map(str.isalnum, tag))
