"""From the lines on printed pages to running text: no running heads or page numbers, and sentences that span pages."""

import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    depth: float
    """How far down the page the line's middle is, from 0 to 1."""
    size: float
    """The height of its letters, as a share of the page's."""
    width: float


Page = list[Line]

MARGIN = 0.16
"""A running head lies in this share of the page, at its top or bottom."""
OUTER_MARGIN = 0.075
"""The text itself hardly ever does in this."""
EDGE = 0.04
"""Browsers print a page's address in this."""
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|p|seite|página|pagina|pag)\W*)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?:\s*(?:of|/|von|de|sur|din)\s*\d+)?[^\w.]*"
)
_ENDS_SENTENCE = re.compile(r"[.!?…。][\"'”’»)]*$")


def without_margins(pages: list[Page]) -> list[Page]:
    """The pages without their running heads, running feet and page numbers."""
    usual_size, spacing = _usual_size(pages), _usual_spacing(pages)
    edges = [_edges(page, spacing) for page in pages]
    inner = {line.text for page, edge in zip(pages, edges, strict=True) for line in page if line not in edge}
    recurrences: dict[str, list[float]] = defaultdict(list)
    for edge in edges:
        for line in edge:
            recurrences[_pattern(line)].append(line.depth)

    def recurs(line: Line, is_set_off: bool) -> bool:
        """A line that is not set off from the text must be on many pages, and far out if it reads as text does."""
        times = sum(abs(depth - line.depth) < 0.02 for depth in recurrences[_pattern(line)][:200])
        if is_set_off:
            return times >= 2 and (_is_within(line, OUTER_MARGIN) or line.text not in inner)
        on_many = times >= max(2, min(0.4 * len(pages), 20))
        reads_as_text = bool(_ENDS_SENTENCE.search(line.text)) or line.text.endswith("-")
        return on_many and line.text not in inner and (_is_within(line, OUTER_MARGIN) or not reads_as_text)

    found = {
        line
        for edge in edges
        for line, is_set_off in edge.items()
        if recurs(line, is_set_off) or (_PAGE_NUMBER.fullmatch(line.text) and (is_set_off or line.text.isdigit()))
    }
    depths = {round(line.depth, 2) for line in found}
    for number, edge in enumerate(edges):  # A head that names a short chapter is met only once.
        for line, is_set_off in edge.items():
            may_be_title = number == 0 and line.size >= 0.95 * usual_size and not re.search(r"\d", line.text)
            is_in_place = round(line.depth, 2) in depths or (_is_within(line, OUTER_MARGIN) and not may_be_title)
            may_go_on = line.text[:1].islower() and not _is_within(line, EDGE)
            if is_set_off and is_in_place and not may_go_on and not _ENDS_SENTENCE.search(line.text):
                found.add(line)
    return [[line for line in page if line not in found] for page in pages]


def _edges(page: Page, spacing: float) -> dict[Line, bool]:
    """The lines that could be running heads or feet, and whether white space sets each off from the text."""
    downwards = sorted(page, key=lambda line: line.depth)
    edges = {line: True for line in downwards[:1] + downwards[-1:] if line.text.strip("-– ").isdigit()}
    for inwards in downwards, downwards[::-1]:
        outer = [line for line in inwards[:3] if _is_within(line, MARGIN) and abs(line.depth - inwards[0].depth) < 0.5]
        gaps = [abs(after.depth - line.depth) for line, after in pairwise(inwards[: len(outer) + 1])]
        set_off = next((count for count, gap in enumerate(gaps, 1) if gap > 1.6 * spacing), 0)
        is_all_the_text = all(_PAGE_NUMBER.fullmatch(line.text) for line in inwards[set_off or 1 :])
        for line in outer[: set_off or 1]:
            if not is_all_the_text or _PAGE_NUMBER.fullmatch(line.text):
                edges[line] = bool(set_off)
            elif _is_within(line, OUTER_MARGIN):
                edges[line] = False
    return edges


def _is_within(line: Line, margin: float) -> bool:
    return min(line.depth, 1 - line.depth) < margin


def _pattern(line: Line) -> str:
    """A line without its numbers, which change from page to page."""
    return " ".join(re.sub(r"\d+", " ", line.text).split())


def _usual_size(pages: list[Page]) -> float:
    """The size that most letters have."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[round(line.size, 4)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _usual_spacing(pages: list[Page]) -> float:
    """The distance from one line of a paragraph to the next."""
    steps = [
        after.depth - line.depth
        for page in pages
        for line, after in pairwise(page)
        if 0.5 * line.size < after.depth - line.depth < 2.6 * line.size
    ]
    return statistics.median_low(steps) if steps else 0.015


def running_text(pages: list[Page]) -> str:
    """The text, with an empty line after each paragraph or heading. Footnotes follow it, so as to break no sentence."""
    usual_size, spacing = _usual_size(pages), _usual_spacing(pages)
    body: list[Line] = []
    notes: list[Line] = []
    for column in (column for page in pages for column in _columns(page)):
        end = len(column)
        while end and column[end - 1].size < 0.92 * usual_size and column[end - 1].depth > 0.5:
            end -= 1
        body += column[:end]
        notes += [line for line in column[end:] if not line.text.isdigit()]
    return "\n\n".join(_paragraphs(lines, spacing) for lines in (body, notes) if lines)


def _columns(page: Page) -> list[list[Line]]:
    """A column begins where the text jumps back up the page. Each may have footnotes of its own."""
    columns: list[list[Line]] = []
    for line in page:
        if not columns or line.depth < columns[-1][-1].depth - 0.05:
            columns.append([])
        columns[-1].append(line)
    return columns


def _paragraphs(lines: list[Line], spacing: float) -> str:
    full_width = sorted(line.width for line in lines)[3 * len(lines) // 4]
    parts = [lines[0].text]
    for line, after in pairwise(lines):
        is_resized = abs(after.size - line.size) > 0.15 * line.size
        is_set_off = 1.4 * spacing < after.depth - line.depth
        is_short = line.width < 0.6 * full_width
        goes_on = after.text[:1].islower() or line.text.endswith(("-", ","))
        parts += ["\n\n" if (is_resized or is_set_off or is_short) and not goes_on else "\n", after.text]
    return "".join(parts)
