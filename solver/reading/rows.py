"""Reads what is left of a page as rows of one length: of numbers, or of digits with nothing between them."""

import io
import re
from collections import Counter
from itertools import islice

import numpy as np

from solver.core.arrays import Array
from solver.errors import InputError
from solver.reading import prose, size_limits
from solver.reading.page import Page
from solver.reading.scan import Scan, Syntax

DIGITS = b"0123456789"
AS_VALUES = bytes.maketrans(DIGITS, b"v" * 10)


def read_rows(page: Page, separator: str) -> Array:
    if separator != ",":
        require_one_decimal_mark(page)
    scan = Scan(page.source, page.text, page.start, page.end, Syntax(separator, advice=prose.ADVICE))
    outline, mark = scan.outline, separator.encode()
    rows = _distinct_rows(outline, mark)
    if separator == "\t" and len({row.count(mark) for row in rows}) > 1:  # tabs that only line the columns up
        outline, mark = outline.replace(mark, b""), b""
        rows = _distinct_rows(outline, mark)
    if len(rows) != 1 or not _is_whole(min(rows), mark):
        index, fault = _first_odd_row(scan.outline, separator.encode())
        raise scan.error(fault, index)
    grid = scan.values.reshape(-1, min(rows).count(b"v"))
    if len(grid) < outline.count(b"\n"):
        page.source.skipped.append("empty lines between the rows")
    return grid


def require_one_decimal_mark(page: Page) -> None:
    comma, point = (page.text.find(mark, page.start, page.end) for mark in ",.")
    if comma >= 0 and point >= 0:
        raise page.source.error(
            f"this number has a point, but line {page.source.line_at(comma)} has a decimal comma; "
            "use one decimal mark, and no mark between thousands",
            point,
        )
    if comma >= 0:
        page.source.notes.append("took commas for decimal marks")


def read_digits(page: Page) -> Array | None:
    """One digit a cell. None if the lines are rather a column of numbers."""
    data = page.text[page.start : page.end].encode("ascii", "replace") + b"\n"
    if data.translate(None, DIGITS + b' \t\n"') or any(len(line.split()) > 1 for line in page.first(20)):
        return None
    if (b" " in data or b"\t" in data) and (gap := re.search(rb'[ \t](?<=[\d"][ \t])[ \t"]*\d', data)):
        raise page.source.error("this row has a gap, but the others are digits with none", page.start + gap.start())
    outline = data.translate(AS_VALUES, b' \t"')
    lengths = set(map(len, _distinct_rows(outline, b"")))
    if len(lengths) > 1:
        if min(lengths) <= 2 and not re.search(rb'(?m)^[\s"]*0\d', data):
            return None
        index, fault = _first_odd_row(outline, b"")
        raise InputError(fault, line=page.source.line_at(page.start) + outline.count(b"\n", 0, index), column=1)
    digits = np.frombuffer(data.translate(None, b' \t\n"'), np.uint8) - np.uint8(ord("0"))
    size_limits.require_values(len(digits))
    return digits.reshape(-1, min(lengths))


def _distinct_rows(outline: bytes, mark: bytes) -> set[bytes]:
    """A spreadsheet saves the empty rows and columns round a grid. Those on the left must be alike in all rows."""
    first = outline[: outline.index(b"\n") + 1]
    lines = {first} if outline == first * (len(outline) // len(first)) else set(io.BytesIO(outline))
    return {line.rstrip(mark + b"\n") for line in lines} - {b""}


def _is_whole(row: bytes, mark: bytes) -> bool:
    return row.lstrip(mark) + mark == (b"v" + mark) * row.count(b"v")


def _first_odd_row(outline: bytes, mark: bytes) -> tuple[int, str]:
    """Where in the outline a row first differs from the usual one, and how."""
    first_rows = (line.rstrip(mark + b"\n") for line in islice(io.BytesIO(outline), 200))
    counts = Counter(row for row in first_rows if row and _is_whole(row, mark))
    usual = max(counts, key=lambda row: (counts[row], row.count(b"v")), default=b"v")
    margin, start = usual.index(b"v"), 0
    for line in io.BytesIO(outline):
        row = line.rstrip(mark + b"\n")
        if row and row != usual:
            break
        start += len(line)
    if mark and b"vv" in row:
        cure = "part the values in one way, and use semicolons with decimal commas"
        return start + row.index(b"vv") + 1, f"two values stand in one cell here; {cure}"
    if odd := re.search(b"[^v" + re.escape(mark) + b"]", row):
        return start + odd.start(), f"expected a number, but found {odd[0].decode()!r}"
    empty = (mark + line[margin:-1] + mark).find(2 * mark, 0, len(usual) - margin + 2)
    if mark and empty >= 0 and len(row) > margin:
        return start + margin + empty, "a value is missing here; every cell needs a number, or NaN for no data"
    found, wanted = row.count(b"v"), usual.count(b"v")
    if found == wanted:
        return start, "this row starts in another column than the others; is a value missing?"
    cure = "Give every row the same number"
    return start + len(row), f"the rows are ragged: this one has {found} values, but others have {wanted}. {cure}"
