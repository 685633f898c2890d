"""The formats, and how each is told: by its first lines, else by its extension, else it is plain text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deoexplore.corpus.documents import Document
    from deoexplore.corpus.readers.common import Reading
    from deoexplore.files import File


@dataclass(frozen=True)
class Format:
    title: str
    reader: str
    """The module and function that read it. They are imported when such a file is met."""
    extensions: str = ""
    first_lines: str = "(?!)"
    """Matches the start of a file, from which empty lines have been taken out."""

    def load(self) -> "Callable[[File, Reading], Iterator[Document]]":
        module, function = self.reader.split(".")
        return getattr(import_module(f"{__package__}.{module}"), function)


def _run(of: str, least: int = 8) -> str:
    """Several in a row, or as many as there are."""
    return rf"(?:(?:{of}){{{least}}}|(?:{of})++\Z)"


def _tagged(mark: str) -> str:
    between = r"(?:(?:[\[\]]|=++|</?s>)\s++)*+"
    return rf"{between}(?!\w+://|<\w)\S{{1,80}}{mark}[^\s/_<>]{{1,40}}\s++{between}"


_TAG_LINE = r"(?:<[\w/!?][^<\t\n]*>\n)*+"
_TOKEN_LINE = r"[^\s<][^\t\n]{0,40}+\t\S++(?:\t[^\s]*+(?: \S++){0,2}+)*+\n"
_PROLOG = r"(?:\s*+(?:<\?[^>]*+>|<!--(?s:.*?)-->))*+\s*+"
_BANNER = r"(?:\*x\*.*\n)*+\s*+"

FORMATS = {
    "conllu": Format(
        "CoNLL-U",
        "conllu.read",
        "conllu conllup conllx",
        r"# ?(?:newdoc|sent_id|global\.columns)\b"
        r"|(?:#.*\n)*+1(?:-\d+)?(?:\t[^\t\n]*+){6}(?<=[\d_])(?:\t[^\t\n]*+){3}\n",
    ),
    "jsonl": Format("JSON Lines", "json.read_lines", "jsonl ndjson", r'\s*\{\s*".*\}\n\s*\{'),
    "json": Format(
        "JSON", "json.read", "json", r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:.{0,60000}\n|\s*\[\s*"[^"\n]*"\s*,\s*"'
    ),
    "subtitles": Format(
        "Subtitles",
        "subtitles.read",
        "srt vtt ass ssa sub",
        r"WEBVTT|\[Script Info\]|(?:\d+\n)?\d+:\d\d:\d\d[,.]\d+ *-->|\{\d+\}\{\d+\}",
    ),
    "leipzig": Format("Leipzig sentences", "text.read_numbered", "", r"(?=.*? )" + _run(r"\d++\t[^\t\n]++\n", 5)),
    "csv": Format(
        "CSV or TSV",
        "table.read",
        "csv tsv tab",
        r'(?i)(?:sep=.\n)?(?=.*[\t,;])(?:"?[\w. ]{0,30}+"?[\t,;])*?"?texts?"?(?:[\t,;](?! )"?[\w. ]{0,30}+"?)*+\n',
    ),
    "excel": Format("Excel or OpenDocument workbook", "table.read", "xlsx xlsm xlsb xls ods"),
    "vertical": Format(
        "Vertical text",
        "vertical.read",
        "vrt vert vertical conll",
        _run(_TAG_LINE + _TOKEN_LINE + _TAG_LINE)
        + r"|(?=(?:<.*\n)*?<s[ >])"
        + _run(_TAG_LINE + r"[^\s<]++\n" + _TAG_LINE),
    ),
    "tagged": Format(
        "word/tag or word_tag text", "tagged.read", "pos", rf"{_BANNER}(?:{_run(_tagged('/'))}|{_run(_tagged('_'))})"
    ),
    "html": Format("HTML", "html.read", "html htm xhtml", rf"(?i){_PROLOG}<(?:!doctype html|html|head|body)[\s>]"),
    "sgml": Format(
        "SGML newswire",
        "sgml.read",
        "sgm sgml",
        r"(?:<!DOCTYPE[^>]*+>)?\s*+<(?:DOC[\s>]|REUTERS\s|doc id=[^>]* url="
        r"|(doc|text|article)[\s>](?s:.*?)</\1>\s*<\1[\s>])",
    ),
    "xml": Format(
        "TEI or other XML",
        "xml.read",
        "xml tei",
        r"\s*<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus|bncDoc|([\w:]++)[^<>]*+>(?=\s*<\w|(?s:.*)</\1>\s*\Z))",
    ),
    "penn": Format(
        "Penn bracketed trees",
        "penn.read",
        "mrg ptb psd prd penn tree trees",
        _BANNER + r"\((?:\s*+(?:[A-Z][^\s()a-z]*+)?\s*+\()++[^\s()a-z]++\s++[^\s()]++\)",
    ),
    "lines": Format("One sentence a line", "text.read_lines"),
    "text": Format("Plain text", "text.read"),
}


def detect(file: "File") -> str:
    """The name of a file's format. A table's cells can look like anything, so there the extension comes first."""
    from deoexplore.sheets import is_workbook

    if is_workbook(file):
        return "excel"
    named = next((name for name, known in FORMATS.items() if file.suffix[1:] in known.extensions.split()), "text")
    if named in ("csv", "excel"):
        return "csv"
    lines = "".join(f"{line.rstrip()}\n" for line in file.sample[: 1 << 16].split("\n")[:300] if line.strip())
    return next((name for name, known in FORMATS.items() if re.match(known.first_lines, lines)), named)
