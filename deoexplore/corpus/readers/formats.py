"""The table of formats: each one's reader, its extensions, and how its files begin.

A format is read by a library where one does it well, as PDFium, mammoth, lxml, calamine and rustling do. CoNLL-U, Penn
trees, tagged text and SGML have readers of their own, because their libraries are slower or lose text.

The patterns are for the `regex` package, since `re` misreads possessive groups before Python 3.11.5.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

import regex

from deoexplore.errors import DeoError

if TYPE_CHECKING:
    from deoexplore.corpus.documents import Document
    from deoexplore.corpus.readers.common import Reading
    from deoexplore.io.decoding import File


@dataclass(frozen=True)
class Format:
    title: str
    reader: str
    """The module and function that read it. They are imported when such a file is met."""
    extensions: str = ""
    begins: str = ""
    """Matches the start of a file, from which empty lines have been taken out."""
    most_lines: str = ""
    """Must match three in four of the first lines as well, so that one odd line decides nothing."""
    marks: str = ""
    """If given, `begins` cannot match without one of these characters. They are much quicker to look for."""
    trusted: bool = False
    """Whether the extension settles the matter, because such a file can look like another kind."""
    is_packaged: bool = False
    """Whether its files are told by their signature, and have no encoding to choose."""

    def fits(self, start: str) -> bool:
        """Whether a file's first lines are in this format."""
        if self.marks and not any(map(start.__contains__, self.marks)):
            return False
        begins, most_lines = self._patterns
        if self.most_lines:
            lines = start.split("\n")[:-1]
            body = lines[1:] if len(lines) > 2 else lines  # The first may be a title.
            if not match_but_for(most_lines.match, body, len(body) // 4):
                return False
        return bool(begins.match(start))

    @cached_property
    def _patterns(self) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
        return regex.compile(self.begins), regex.compile(self.most_lines)

    def load(self) -> "Callable[[File, Reading], Iterator[Document]]":
        module, function = self.reader.split(".")
        return getattr(import_module(f"{__package__}.{module}"), function)


def match_but_for(match: Callable[[str], object], lines: Iterable[str], exceptions: int) -> bool:
    """Whether all lines match, but for so many. It stops at the first one too many."""
    misfits = list(islice(filterfalse(match, lines), exceptions + 1))
    return len(misfits) <= exceptions


_TAG = r"<[\w/!?][^<\t\n]*>"
_CELL = r"\S*+(?: \S++){0,2}+"
_TOKEN_ROW = rf"(?:(?!<\w)\S{_CELL}\t\S++(?:\t{_CELL})*+|\S++(?: \S++){{0,2}} (?:O|[BI]-\S++))"
"""Cells with tabs between; or with spaces, as the CoNLL shared tasks have them."""
_TAGGED_WORD = r"(?!\w+://|<\w)\S{1,80}[/_][^\s/_<>]{1,40}"
_TAGGED_ITEM = rf"(?>(?:{_TAGGED_WORD}|[\[\]]|=++|<s>|</\w++>)(?:\s++|$|(?=</)))"
_LINE_LABEL = r"[ \t\[]*+(?:<s> ?)?(?:[^\s<>/_]++ ++){0,3}?"
"""What may stand before a line's tagged words, such as the LOB Corpus's `A01 2 ^`."""
_TITLE = r"(?:.*\n){0,3}?"
_COLUMN = r'"?[\w. ]{0,30}+"?'
_TEXT_HEADER = rf'(?={_COLUMN}[\t,;])(?:{_COLUMN}[\t,;])*?"?texts?"?(?:[\t,;](?! ){_COLUMN})*+\n'
_TABBED_HEADER = r'(?:"?[^\W\d][\w.]*+(?: \w++)?"?(?:\t|(?=\n))){2,}+\n(?=(?:[^ \n]*+ ){3})(?:\S[^\t\n]*+\t.*\n){2}'
"""Names with tabs between, then rows that hold running text."""
_THOUSANDS_MARK = "[,. \u00a0\u202f]"
ID_NUMBER = rf"(?:\d{{1,3}}(?:{_THOUSANDS_MARK}\d{{3}})+|\d\.\d+E\+\d+|\d+(?:\.0)?)"
"""A whole number, in any of the ways in which a spreadsheet saves one."""
_COCA_IDS = rf"(?:{ID_NUMBER}\t){{0,2}}"
_LONG_ID = rf"(?=[\d,. ]{{3}}){ID_NUMBER}"
_ID_AND_THREE_CELLS = rf"\t{_LONG_ID}(?:\t[^\t\n]*+){{3}}\n"
_WORD_LEMMA_TAG = r"(?:\t[^\t\n]*+){2}\t[a-z][^\t\nA-Z]*+\n"
_COCA_SIGNS = {
    "an id before a text": rf"{_TITLE}{_COCA_IDS}(?:@@\d+\s|##\d{{3,}}\s|##\d+\s.*(?: [.,:] |\t))",
    "its header": rf"{_TITLE}textID\t",
    "ids of texts and words": rf"{_TITLE}(?P<a>{_LONG_ID}){_ID_AND_THREE_CELLS}(?P=a){_ID_AND_THREE_CELLS}",
    "ids of texts alone": rf"{_TITLE}(?P<b>{_LONG_ID}){_WORD_LEMMA_TAG}(?P=b){_WORD_LEMMA_TAG}",
    "marks as words": rf"(?:\S++(?:\t[^\t\n]*+){{2,4}}\n)*?{_COCA_IDS}(?:<p>\t<p>\t|(?:@\t@?\t.*\n{_COCA_IDS}){{5}})",
}
"""Any one of these shows that a file is from COCA."""

FORMATS = {
    "word": Format("Word", "office.read_word", "docx docm dotx", is_packaged=True),
    "odt": Format("OpenDocument text", "office.read_odt", "odt", is_packaged=True),
    "rtf": Format("Rich text (RTF)", "rtf.read", "rtf", is_packaged=True),
    "pdf": Format("PDF", "pdf.read", "pdf", is_packaged=True),
    "epub": Format("EPUB", "epub.read", "epub", is_packaged=True),
    "excel": Format("Excel", "table.read", "xlsx xlsm xlsb xls ods", is_packaged=True),
    "parquet": Format("Parquet", "parquet.read", "parquet", is_packaged=True),
    "chat": Format("CHAT (CHILDES)", "chat.read", "cha", r"(?:@.*\n)*?@(?:UTF8|Begin|Participants:)\s"),
    "elan": Format("ELAN", "tiers.read_elan", "eaf", r"\s*+(?:<[?!][^>]*+>\s*+)*+<ANNOTATION_DOCUMENT"),
    "textgrid": Format("Praat TextGrid", "tiers.read_textgrid", "textgrid", r'\s*File type = "ooTextFile'),
    "coca": Format("COCA or COHA", "coca.read", "wlp", "|".join(_COCA_SIGNS.values()), marks="\t@#"),
    "conllu": Format(
        "CoNLL-U",
        "conllu.read",
        "conllu conllup conllx",
        r"# ?(?:newdoc|sent_id|global\.columns)\b"
        r"|(?:#.*\n)*+1(?:-\d+)?(?:\t[^\t\n]*+){6}(?<=[\d_])(?:\t[^\t\n]*+){3}\n"
        r"|(?:#.*\n)*+1(?:-\d+)?(?: ++\S++){5} ++(?:\d++|_)(?: ++\S++){3}\n(?:#|[12][-. ])",
    ),
    "jsonl": Format("JSON Lines", "json.read_lines", "jsonl ndjson", r'\s*\{\s*".*\}\n\s*\{', trusted=True),
    "json": Format("JSON", "json.read", "json", r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*,\s*"'),
    "subtitles": Format(
        "Subtitles",
        "subtitles.read",
        "srt vtt ass ssa sub sbv",
        r"WEBVTT|\[Script Info\]|(?:\d+\n)?\d+:\d\d:\d\d[,.]\d+(?: *-->|,\d+:)|\{\d+\}\{\d+\}",
    ),
    "csv": Format(
        "CSV or TSV",
        "table.read",
        "csv tsv tab",
        rf"(?i){_TITLE}(?:{_TEXT_HEADER}|(?=[^\t\n]{{1,100}}+\t){_TABBED_HEADER})",
        trusted=True,
    ),
    "leipzig": Format(
        "Leipzig sentences",
        "text.read_numbered",
        "",
        rf"(?:.*\n)*?{ID_NUMBER}\t.* ",
        rf"{ID_NUMBER}\t[^\t]+$",
        marks="\t",
    ),
    "vertical": Format(
        "Vertical text",
        "vertical.read",
        "vrt vert vertical conll",
        rf"(?:.*\n)*?(?:{_TOKEN_ROW}|<s(?: .*)?>\n[^\s<]++\n[^\s<]++)\n",
        rf"(?:{_TAG}|{_TOKEN_ROW}|[^\s<]++|# .*)$",
        trusted=True,
    ),
    "tagged": Format(
        "Tagged text",
        "tagged.read",
        "pos",
        rf"(?:.*\n)*?{_LINE_LABEL}{_TAGGED_WORD}[\s\[\]]++{_TAGGED_WORD}[\s<]",
        rf"\*x\*|# |{_TAG}$|\s*+{_TAGGED_ITEM}++$|{_LINE_LABEL}(?:{_TAGGED_ITEM}{{8}}|{_TAGGED_ITEM}{{2,}}+$)",
        marks="/_",
    ),
    "penn": Format(
        "Penn trees",
        "penn.read",
        "mrg ptb psd prd penn tree trees",
        r"(?:.*\n)*? *+\((?:\s*+[^\s()]*+\s*+\()++[^\s()]++\s++[^\s()]++\)\s*+[()]",
        r"\s*+(?:\(|\*x\*|[#;%]|<.*>$|.*\)$)",
        marks="(",
    ),
    "html": Format(
        "HTML",
        "html.read",
        "html htm xhtml",
        r"(?is)(?:\s*+(?:<\?[^>]*+>|<!--.*?-->))*+\s*+<(?:!doctype html|html|head|body|p|h1)[\s>]",
        trusted=True,
        marks="<",
    ),
    "sgml": Format(
        "SGML newswire",
        "sgml.read",
        "sgm sgml",
        r"(?:<!DOCTYPE[^>]*+>)?\s*+<(?:DOC[\s>]|REUTERS\s|doc id=[^>]* url="
        r"|(doc|text|article)[\s>](?s:.*?)</\1>\s*<\1[\s>])",
        trusted=True,
        marks="<",
    ),
    "xml": Format(
        "TEI or other XML",
        "xml.read",
        "xml tei",
        r"\s*<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus|bncDoc|([\w:]++)(?! \w+=\w)[^<>]*+>(?=\s*<\w|(?s:.*)</\1>\s*\Z))",
        marks="<",
    ),
    "lines": Format("One sentence a line", "text.read_lines"),
    "text": Format("Plain text", "text.read"),
}


def format_named(name: str) -> str:
    """The name that a format has in `FORMATS`. An extension such as `tsv` or `docx` will do too."""
    wanted = name.lower()
    if wanted in FORMATS:
        return wanted
    for key, known in FORMATS.items():
        if wanted in known.extensions.split():
            return key
    raise DeoError(f"Unknown format {name!r}. Choose among: {', '.join(FORMATS)}.", setting="format")
