"""Reads footprints: drawn with `*` or `#`, as JSON lists of strings or booleans, or as 0 and 1."""

import re

import numpy as np

from solver.core.arrays import Mask, first, name
from solver.core.imports import deferred_imports
from solver.core.source import Line, Source, code_points, dedent
from solver.errors import InputError
from solver.puzzles.roof.footprint import MAX_CELLS, Footprint
from solver.reading import size_limits
from solver.settings import Options

with deferred_imports():
    from solver.reading.lists import rows
    from solver.reading.table import read_numbers

ALPHABET = "*#."
STRINGS = re.compile(r"""\[\s*(?:["'][ .]*["']\s*,\s*)*["'][ .]*[*#]""")
STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
BOOLEANS = re.compile(r"(?:^|[\[{,;])\s*(?:true|false)\s*(?:$|[\]},;]|true|false)", re.IGNORECASE | re.MULTILINE)


def recognises(source: Source, options: Options) -> bool:
    if source.array is not None:
        return source.array.dtype == bool
    return _is_drawn(source) or bool(_strings(source) or BOOLEANS.search(source.text, 0, 4000))


def parse(source: Source, options: Options) -> Footprint:
    if source.array is None and (start := _strings(source)):
        nested = source.text[: start.start()].rstrip().endswith(("[", "],"))
        covered = _drawn(_characters(source) if nested else _listed(source, start.start()))
    elif source.array is None and _is_drawn(source):
        covered = _drawn(dedent(source.grid_lines(_is_row)))
    else:
        grid = read_numbers(source)
        size_limits.require_cells(len(grid), grid.shape[1], MAX_CELLS, "a roof")
        if (odd := (grid != 0) & (grid != 1)).any():
            raise InputError(f"a footprint holds only 0 and 1, but {name(first(odd))} is {grid[first(odd)]}")
        covered = grid == 1
    return Footprint(np.ascontiguousarray(covered))


def adjust(footprint: Footprint, options: Options) -> Footprint:
    return Footprint(footprint.covered, options.pitch or footprint.pitch, options.cell_size or footprint.cell_size)


def _is_row(text: str) -> bool:
    marks = "".join(text.split())
    return "*" in marks or "#" in marks or len(marks) == 1 or 2 * marks.count(".") >= len(marks) > 0


def _strings(source: Source) -> re.Match[str] | None:
    return STRINGS.search(source.text) if re.search(r"""\[\s*["']""", source.text[:4000]) else None


def _is_drawn(source: Source) -> bool:
    """Whether most lines are mostly `*`, `#` and `.`."""
    rows = ["".join(line.split()) for line in source.sample.split("\n")]
    drawn = [2 * sum(map(row.count, ALPHABET)) >= len(row) > 0 and not re.search(r"\d\.\d", row) for row in rows]
    return 2 * sum(drawn) > len(drawn) or (2 * sum(drawn) == len(drawn) and drawn[-1])


def _characters(source: Source) -> list[Line]:
    """The rows of a list of lists of characters."""
    lines = rows(Source(source.name, source.text.replace("#", "*")))
    return [
        line._replace(text="".join(found[0][1:-1] or " " for found in STRING.finditer(line.text))) for line in lines
    ]


def _listed(source: Source, begin: int) -> list[Line]:
    text, lines, after = source.text, [], begin + 1
    number, line_start = text.count("\n", 0, begin) + 1, text.rfind("\n", 0, begin)
    for found in STRING.finditer(text, begin):
        if text[after : found.start()].strip(", \t\n"):
            break
        number += text.count("\n", after, found.start())
        after, line_start = found.end(), max(line_start, text.rfind("\n", after, found.start()))
        lines.append(Line(number, found[0][1:-1], found.start() - line_start))
    if not text[after:].lstrip(", \t\n").startswith("]"):
        raise InputError(
            "expected another row in quotes, or the closing ]. Is the list cut short?", line=number, column=1
        )
    return lines


def _drawn(lines: list[Line]) -> Mask:
    width = max(len(line.text) for line in lines)
    size_limits.require_cells(len(lines), width, MAX_CELLS, "a roof")
    glyphs = code_points(lines, width)
    covered: Mask = (glyphs == ord("*")) | (glyphs == ord("#"))
    if (odd := ~covered & (glyphs != ord(" ")) & (glyphs != ord("."))).any():
        row, column = first(odd)
        glyph = lines[row].text[column]
        raise lines[row].error(
            f"unknown glyph {glyph!r}; expected * or # for a covered cell, and a space or . for an open one", column
        )
    return covered
