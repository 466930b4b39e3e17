"""Grids written as code: JSON or Python lists, C or Java braces, and MATLAB matrices."""

import io
import re

import numpy as np

from solver.core.arrays import Array
from solver.reading import code
from solver.reading.page import Page
from solver.reading.scan import Scan, Syntax

SYNTAX = Syntax(marks="[]{}(),;", quotes="\"'")
SQUARE = bytes.maketrans(b"{}()", b"[][]")
SUFFIX = r"[fFL](?<=[\d.].)\b"
DECLARED = r"\[\s*(\w+)\s*(?:\]\s*\[|\*)\s*(\w+)\s*\]\s*=|reshape\W+(\d+)\s*,\s*(\d+)"
DIGIT_STRINGS = r"""[\[{\s]*(["'])[0-9]{2,}\1\s*[,\]}]"""


def read_list(page: Page) -> Array:
    listing = code.find_list(page)
    text, source = page.text, page.source
    if any(suffix in text for suffix in "fFL"):
        text = re.sub(SUFFIX, " ", text)
    declared = re.search(DECLARED, listing.around)
    stated = [word for word in declared.groups() if word] if declared else []
    shape = tuple(map(int, stated)) if all(map(str.isdecimal, stated)) else ()

    if re.compile(DIGIT_STRINGS).match(text, listing.start) and (digits := _digit_strings(page, listing)) is not None:
        grid = digits
    else:
        scan = Scan(source, text, listing.start, listing.end, SYNTAX)
        outline = scan.outline.translate(SQUARE)
        if listing.nested or outline.count(b"[") > 1:
            grid = _rows_in_brackets(scan, outline)
        elif shape and len(scan.values) == shape[0] * shape[1]:
            grid = _rows_in_brackets(scan, outline).reshape(shape)
        else:
            grid = _rows_in_lines(scan, outline, must_have_rows=bool(stated))
    if declared and shape and grid.shape != shape:
        message = f"the array is declared as {shape[0]} × {shape[1]}, but its values make {len(grid)} × {grid.shape[1]}"
        raise source.error(f"{message}; is a row or a value missing?", listing.start)
    return grid


def _digit_strings(page: Page, listing: code.Listing) -> Array | None:
    """A string of digits for each row. None if the strings are rather numbers."""
    rows = code.strings(page, listing)
    strings = [string for row in rows for string in row.strings]
    if (len(rows) > 1 and len(strings) > len(rows)) or not all(map(re.compile("[0-9]+").fullmatch, strings)):
        return None
    if len(set(map(len, strings))) > 1:
        if listing.nested:
            return None
        if any(len(string) > 1 and string[0] == "0" for string in strings) or min(map(len, strings)) > 2:
            raise page.source.error("the rows are ragged; give every string the same number of digits", listing.start)
        return None
    page.source.notes.append("took each digit for a cell")
    digits = np.frombuffer("".join(strings).encode(), np.uint8) - np.uint8(ord("0"))
    return digits.reshape(len(strings), -1)


def _rows_in_brackets(scan: Scan, outline: bytes) -> Array:
    compact = outline.replace(b"\n", b"").replace(b",]", b"]").replace(b"],", b"]")
    first = compact[: compact.find(b"]") + 1]
    width = first.count(b"v")
    if not _is_a_row(first[1:-1]) or compact != first * (len(compact) // len(first)):
        raise _first_fault(scan, outline)
    return scan.values.reshape(-1, width)


def _rows_in_lines(scan: Scan, outline: bytes, must_have_rows: bool) -> Array:
    """One pair of brackets, in which a semicolon or a line break ends a row."""
    inside = outline.strip()[1:-1].replace(b";", b"\n")
    rows = {line.rstrip(b",\n") for line in set(io.BytesIO(inside))} - {b""}
    lines_are_rows = b";" in outline or b",\n" not in inside or must_have_rows
    if len(rows) == 1 and _is_a_row(min(rows)) and (lines_are_rows or min(rows) != b"v"):
        grid = scan.values.reshape(-1, min(rows).count(b"v"))
        if len(grid) > 1 and b";" not in outline:
            scan.source.notes.append("took each line of the list for a row")
        return grid
    if lines_are_rows:
        raise _first_fault(scan, outline, rb"(?<=[\[;\n])([^\];\n]*v[^\];\n]*)(?=[\];\n])")
    scan.source.notes.append("took the whole list for one row")
    return _rows_in_brackets(scan, outline)


def _is_a_row(row: bytes) -> bool:
    count = row.count(b"v")
    return count > 0 and (len(row) == count or row + b"," == b"v," * count)


def _first_fault(scan: Scan, outline: bytes, pattern: bytes = rb"\[([^\[\]]*)\]") -> Exception:
    first, after = b"", 0
    for found in re.finditer(pattern, outline):
        if odd := re.search(rb"[^,\n]" if found[0] != found[1] else rb"[^,;\n\[]", outline[after : found.start()]):
            nested = odd[0] == b"["
            message = "the lists are nested too deeply; the limit is a list of rows" if nested else code.NO_ROW
            return scan.error(message, after + odd.start())
        row, after = found[1].replace(b"\n", b"").removesuffix(b","), found.end()
        first = first or row
        if not row:
            return scan.error("this row is empty; give every row the same number of values", found.start())
        if not _is_a_row(row):
            return scan.error("a value or a comma is missing in this row; part all values in one way", found.start())
        if row != first:
            counts = f"this one has {row.count(b'v')} values, but the first has {first.count(b'v')}"
            return scan.error(f"the rows are ragged: {counts}. Give every row the same number", found.start())
    return scan.error(code.NO_ROW, after)
