"""Where the cells and comments of a block of CoNLL-U lie. Only the cells that are asked for become strings."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from deoexplore.corpus.readers.by_column import Block, edges_after, numbers_in


class Rows:
    """The lines of a block that are neither empty nor comments. One with the wrong number of cells has empty ones."""

    def __init__(self, block: Block, columns: Sequence[str]) -> None:
        self.columns = columns
        self._locate(block)
        if len(self._untidy_lines):
            lines = block.data.split(b"\n")
            for line in self._untidy_lines:
                lines[line] = _with_tabs(lines[line].decode(), len(columns)).encode()
            self._locate(Block(b"\n".join(lines), block.first_line))

    def _locate(self, block: Block) -> None:
        self._block, self._bytes = block, block.values
        is_separator = self._bytes == ord("\t")
        is_separator |= self._bytes == ord("\n")
        self._cell_edges = edges_after(is_separator)
        first_cells = edges_after(self._bytes.take(self._cell_edges[1:] - 1) == ord("\n"))
        self._line_edges = self._cell_edges[first_cells]

        first_bytes = self._bytes[self._line_edges[:-1]]
        is_comment = first_bytes == ord("#")
        self.comment_lines = np.flatnonzero(is_comment)
        self.lines = np.flatnonzero(~is_comment & (first_bytes != ord("\n")))
        """Each row's place among the block's lines."""
        self._first_cells = first_cells[self.lines]

        is_misfit = np.diff(first_cells)[self.lines] != len(self.columns)
        ends_in_space = self._bytes[self._line_edges[self.lines + 1] - 2] <= ord(" ")
        self._untidy_lines = self.lines[is_misfit | ends_in_space]

    def comments(self) -> pa.Array:
        starts, stops = self._line_edges[self.comment_lines], self._line_edges[self.comment_lines + 1]
        return self._block.stretches(starts, stops - 1)

    def cells(self, column: str, rows: np.ndarray, *, blank: str = "_") -> pa.Array:
        """A column's cells in some rows. An underscore, and a cell of a column that the file lacks, is `blank`."""
        if column not in self.columns:
            return pa.repeat(blank, len(rows))
        starts, stops = self._bounds(column, rows)
        if not blank:
            stops -= (stops - starts == 1) & (self._bytes.take(starts) == ord("_"))
        return self._block.stretches(starts, stops)

    def numbers(self, column: str, rows: np.ndarray) -> np.ndarray:
        """A column's cells as numbers, with -1 for a cell that is none."""
        if column not in self.columns:
            return np.full(len(rows), -1)
        return numbers_in(self._bytes, *self._bounds(column, rows))

    def hold(self, column: str, text: bytes) -> np.ndarray:
        """Which rows have some text in a column. One search of the whole block is faster than one of each cell."""
        if column not in self.columns:
            return np.zeros(len(self.lines), bool)
        gaps = np.array(list(map(len, self._block.data.split(text)[:-1])), int)
        ends_of_matches = np.cumsum(gaps + len(text))
        cell_holds = np.zeros(len(self._cell_edges), bool)
        cell_holds[np.searchsorted(self._cell_edges, ends_of_matches) - 1] = True
        return cell_holds.take(self._first_cells + self.columns.index(column))

    def _bounds(self, column: str, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cells = self._first_cells.take(rows) + self.columns.index(column)
        return self._cell_edges.take(cells), self._cell_edges.take(cells + 1) - 1


def _with_tabs(line: str, columns: int) -> str:
    """Text that is pasted from a web page or an editor has spaces for tabs. A word may hold a single one."""
    bare = line.strip()
    if not bare:
        return ""
    cells = bare.split("\t")
    if len(cells) != columns:
        cells = re.split(r"\t| {2,}", bare)
    if len(cells) != columns and "\t" not in bare[3:]:
        cells = bare.split(None, columns - 1)
    return "\t".join(cells if len(cells) == columns else [""] * columns)
