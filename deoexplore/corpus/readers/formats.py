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
    begins: str = "(?!)"
    """Matches the start of a file, from which empty lines have been taken out."""
    most_lines: str = ""
    """Must match three in four of the first lines as well, so that one odd line decides nothing."""
    trusted: bool = False
    """Whether the extension settles the matter, because such a file can look like another kind."""

    def fits(self, lines: list[str]) -> bool:
        if not re.match(self.begins, "\n".join([*lines, ""])):
            return False
        return 4 * sum(bool(re.match(self.most_lines, line)) for line in lines) >= 3 * len(lines)

    def load(self) -> "Callable[[File, Reading], Iterator[Document]]":
        module, function = self.reader.split(".")
        return getattr(import_module(f"{__package__}.{module}"), function)


_TAG = r"<[\w/!?][^<\t\n]*>"
_TOKEN_ROW = r"[^\s<][^\t\n]{0,40}+\t\S++(?:\t\S*+(?: \S++){0,2}+)*+"
_TAGGED_WORD = r"(?!\w+://|<\w)\S{1,80}[/_][^\s/_<>]{1,40}"
_TAGGED_ITEM = rf"(?>(?:{_TAGGED_WORD}|[\[\]]|=++|</?s>)(?:\s++|$))"
_COLUMN = r'"?[\w. ]{0,30}+"?'

FORMATS = {
    "conllu": Format(
        "CoNLL-U",
        "conllu.read",
        "conllu conllup conllx",
        r"# ?(?:newdoc|sent_id|global\.columns)\b"
        r"|(?:#.*\n)*+1(?:-\d+)?(?:\t[^\t\n]*+){6}(?<=[\d_])(?:\t[^\t\n]*+){3}\n",
    ),
    "jsonl": Format("JSON Lines", "json.read_lines", "jsonl ndjson", r'\s*\{\s*".*\}\n\s*\{', trusted=True),
    "json": Format("JSON", "json.read", "json", r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*,\s*"'),
    "subtitles": Format(
        "Subtitles",
        "subtitles.read",
        "srt vtt ass ssa sub",
        r"WEBVTT|\[Script Info\]|(?:\d+\n)?\d+:\d\d:\d\d[,.]\d+ *-->|\{\d+\}\{\d+\}",
    ),
    "csv": Format(
        "CSV or TSV",
        "table.read",
        "csv tsv tab",
        rf'(?i)(?:sep=.\n)?(?=.*[\t,;])(?:{_COLUMN}[\t,;])*?"?texts?"?(?:[\t,;](?! ){_COLUMN})*+\n',
        trusted=True,
    ),
    "excel": Format("Excel", "table.read", "xlsx xlsm xlsb xls ods", trusted=True),
    "leipzig": Format("Leipzig sentences", "text.read_numbered", "", r"(?:.*\n)*?\d+\t.* ", r"\d+\t[^\t]+$"),
    "vertical": Format(
        "Vertical text",
        "vertical.read",
        "vrt vert vertical conll",
        rf"(?:.*\n)*?(?:{_TOKEN_ROW}|<s(?: .*)?>\n[^\s<]++\n[^\s<]++)\n",
        rf"(?:{_TAG}|{_TOKEN_ROW}|[^\s<]++)$",
    ),
    "tagged": Format(
        "Tagged text",
        "tagged.read",
        "pos",
        rf"(?:.*\n)*?[ \t\[]*+(?:<s> )?{_TAGGED_WORD}[\s\[\]]++{_TAGGED_WORD}\s",
        rf"\*x\*|\s*+(?:{_TAGGED_ITEM}{{8}}|{_TAGGED_ITEM}++$)",
    ),
    "html": Format(
        "HTML",
        "html.read",
        "html htm xhtml",
        r"(?is)(?:\s*+(?:<\?[^>]*+>|<!--.*?-->))*+\s*+<(?:!doctype html|html|head|body)[\s>]",
        trusted=True,
    ),
    "sgml": Format(
        "SGML newswire",
        "sgml.read",
        "sgm sgml",
        r"(?:<!DOCTYPE[^>]*+>)?\s*+<(?:DOC[\s>]|REUTERS\s|doc id=[^>]* url="
        r"|(doc|text|article)[\s>](?s:.*?)</\1>\s*<\1[\s>])",
        trusted=True,
    ),
    "xml": Format(
        "TEI or other XML",
        "xml.read",
        "xml tei",
        r"\s*<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus|bncDoc|([\w:]++)[^<>]*+>(?=\s*<\w|(?s:.*)</\1>\s*\Z))",
    ),
    "penn": Format(
        "Penn trees",
        "penn.read",
        "mrg ptb psd prd penn tree trees",
        r"(?:\*x\*.*\n)*+\s*+\((?:\s*+(?:[A-Z][^\s()a-z]*+)?\s*+\()++[^\s()a-z]++\s++[^\s()]++\)",
    ),
    "lines": Format("One sentence a line", "text.read_lines"),
    "text": Format("Plain text", "text.read"),
}


def detect(file: "File") -> str:
    """The name of a file's format."""
    from deoexplore.sheets import is_workbook

    if is_workbook(file):
        return "excel"
    top = file.sample.split("\n", 200)[:200]
    named = next((name for name, known in FORMATS.items() if file.suffix[1:] in known.extensions.split()), "text")
    if FORMATS[named].trusted:
        return named
    lines = [(line if len(line) < 4000 else line[:2000] + line[-200:]).rstrip() for line in top if line.strip()]
    return next((name for name, known in FORMATS.items() if lines and known.fits(lines)), named)
