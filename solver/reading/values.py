"""Reads what is left of a page as numbers. numpy does that; a line becomes tokens only to say what is wrong in it."""

import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse, islice, repeat

import numpy as np

from solver.core.arrays import Array
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.layout import split
from solver.reading.page import Page, Token

NUMBER = re.compile(r"[-+]?(([0-9]++\.?[0-9]*+|\.[0-9]+)(e[-+]?[0-9]+)?|nan)", re.IGNORECASE)
MISSING = "na", "n/a", "#n/a", "null", "none", "nodata", "-", "?", "*"
ADVICE = "If this line is a title or a caption, start it with #"
GLANCE = 20  # rows that show what is usual
PIECE = 1 << 18  # characters of values that are in no rows, to be read at a time


def read_rows(page: Page, separator: str) -> Array:
    """A spreadsheet's empty rows, and its empty columns at the sides, are left out."""
    if separator != ",":
        _require_one_decimal_mark(page)
    if separator == "\t" and len({line.rstrip().count("\t") for line in page.first(GLANCE)}) > 1:
        with suppress(InputError):  # tabs may only line the columns up
            return _read_rows(page, "")
    return _read_rows(page, separator)


def _read_rows(page: Page, separator: str) -> Array:
    data, mark = _ascii(page.body, separator), separator.encode()
    if mark and (odd := _with_another_margin(data, mark)):
        raise _fault(page, separator, odd.end())
    stream, padding = io.BytesIO(data), b" \t\f\v\n" + mark
    width = len(stream.readline().strip(padding).split(mark or None, size_limits.CELLS))
    size_limits.require_values(width)
    # Whole numbers are read faster as such, unless one turns out to be too large.
    for dtype in [float] if any(sign in data for sign in b".eEnN") else [np.int32, float]:
        stream.seek(0)
        lines = filter(None, map(bytes.strip, stream, repeat(padding))) if mark else filterfalse(bytes.isspace, stream)
        with suppress(ValueError):
            grid = _loaded(islice(lines, size_limits.CELLS // max(width, 1) + 1), dtype, separator)
            break
    else:
        raise _fault(page, separator, stream.tell() - 1)
    size_limits.require_values(grid.size)
    if dtype is float and (infinite := np.isinf(grid)).any():
        row = next(islice(_lines(page), int(infinite.any(axis=1).argmax()), None))
        raise _fault(page, separator, row.start - page.start)
    return grid


def read_wrapped(page: Page, no_data: tuple[str, ...]) -> Array:
    """All values in their order, however they are broken into lines. The words of `no_data` are NaN."""
    word = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, no_data))})(?!\S)")
    parts, count = [np.empty(0)], 0
    for piece in re.compile(rf"(?s)\S.{{0,{PIECE}}}\S*").finditer(page.text, page.start, page.end):
        text = word.sub("nan", piece[0]) if any(each in piece[0] for each in no_data) else piece[0]
        part = np.array([math.inf])
        with suppress(ValueError):
            part = _loaded([_ascii(text, "").replace(b"\n", b" ") + b" 0"], float, "")[0, :-1]
        if np.isinf(part).any():
            cells = split(Token(piece[0].replace('"', " "), piece.start()), "")
            wrong = (cell for cell in cells if cell.text not in no_data and not _is_a_value(cell.text))
            raise _no_number(page, next(wrong))
        size_limits.require_values(count := count + len(part))
        parts.append(part)
    return np.concatenate(parts)


def read_digits(page: Page) -> Array | None:
    """One digit a cell. None if the lines are rather a column of numbers."""
    data = page.body.encode("ascii", "replace")
    if data.translate(None, b'0123456789 \t\n"') or any(len(line.split()) > 1 for line in page.first(GLANCE)):
        return None
    if (b" " in data or b"\t" in data) and (gap := re.search(rb'[ \t](?<=[\d"][ \t])[ \t"]*\d', data)):
        raise page.source.error("this row has a gap, but the others are digits with none", page.start + gap.start())
    data = data.translate(None, b' \t"') + b"\n"
    lengths = Counter(map(len, io.BytesIO(data)))
    del lengths[1]
    width = lengths.most_common(1)[0][0] - 1
    if len(lengths) > 1:
        if min(lengths) <= 3 and not re.search(rb"(?m)^0\d", data):
            return None
        counts = ((sum(map(str.isdecimal, text)), start) for text, start in _lines(page))
        found, start = next((found, start) for found, start in counts if found not in (0, width))
        raise page.source.error(_ragged(found, width), start)
    size_limits.require_values(width * lengths.total())
    if width > 1:
        page.source.notes.append("took each digit for a cell")
    return (np.frombuffer(data.replace(b"\n", b""), np.uint8) - np.uint8(ord("0"))).reshape(-1, width)


def _loaded(lines: Iterable[bytes], dtype: type, separator: str) -> Array:
    return np.loadtxt(lines, dtype, comments=None, delimiter=separator or None, ndmin=2, encoding="latin-1")


def _ascii(text: str, separator: str) -> bytes:
    """With each character in its place, a decimal point, and no quotes. Other text can crash `np.loadtxt`."""
    if not text.isascii():
        text = re.sub(r"[^\S\0- ]", " ", text.replace("−", "-"))
    data = text.encode("ascii", "replace").replace(b'"', b" ").replace(b"\r", b" ")
    return data if separator == "," else data.replace(b",", b".")


def _with_another_margin(data: bytes, mark: bytes) -> re.Match[bytes] | None:
    """The first row that starts after more or fewer separators than the top one."""
    blank, mark = b"[ ]" if mark == b"\t" else b"[ \t]", re.escape(mark)
    lead = re.match(rb"(?:%b|%b)*" % (blank, mark), data)
    count = len(re.findall(mark, lead[0])) if lead else 0
    margin, value = rb"(?:%b*%b){%d}%b*" % (blank, mark, count, blank), rb"[^\s%b]" % mark
    return re.search(rb"\n(?!%b%b)[ \t%b]*+(?=%b)" % (margin, value, mark, value), data)


def _require_one_decimal_mark(page: Page) -> None:
    comma, point = (page.text.find(mark, page.start, page.end) for mark in ",.")
    if comma >= 0 and point >= 0:
        raise page.source.error(
            f"this number has a point, but line {page.source.line_at(comma)} has a decimal comma; "
            "use one decimal mark, and no mark between thousands",
            point,
        )
    if comma >= 0:
        page.source.notes.append("took commas for decimal marks")


def _lines(page: Page) -> Iterator[Token]:
    found = re.compile(r'(?m)^[ \t,;|"]*+\S.*').finditer(page.text, page.start, page.end)
    return (Token(line[0], line.start()) for line in found)


def _fault(page: Page, separator: str, offset: int) -> InputError:
    """The first among the top rows and the row at some offset in the page, where the reading stopped."""
    start = page.text.rfind("\n", 0, page.start + offset) + 1
    stopped = Token(page.text[start : page.end].partition("\n")[0], start)
    rows = []
    for line in dict.fromkeys([*islice(_lines(page), GLANCE), stopped]):
        row = list(split(line._replace(text=line.text.replace('"', " ")), separator))
        for cell in row:
            if wrong := next((word for word in split(cell, "") if not _is_a_value(word.text)), None):
                return _no_number(page, wrong)
        if filled := [index for index, cell in enumerate(row) if cell.text]:
            rows.append((row, filled[0], filled[-1] + 1))
    shapes = Counter((left, right) for row, left, right in rows if all(cell.text for cell in row[left:right]))
    left, right = max(shapes, key=lambda shape: (shapes[shape], shape[1] - shape[0]), default=(0, len(rows[0][0])))
    for row, first, last in rows:
        if crowded := next((words for cell in row if len(words := list(split(cell, ""))) > 1), None):
            cure = "part the values in one way, and use semicolons with decimal commas"
            return page.source.error(f"two values stand in one cell here; {cure}", crowded[1].start)
        if blank := next((cell for cell in row[left : max(right, last)] if not cell.text), None):
            return page.source.error(
                "a value is missing here; every cell needs a number, or NaN for no data", blank.start
            )
        if last - first != right - left:
            return page.source.error(_ragged(last - first, right - left), row[last - 1].start + len(row[last - 1].text))
        if first != left:
            message = "this row starts in another column than the others; is a value missing?"
            return page.source.error(message, row[0].start)
    return page.source.error("expected a row of numbers here", start)


def _ragged(found: int, wanted: int) -> str:
    cure = "Give every row the same number"
    return f"the rows are ragged: this one has {found} values, but others have {wanted}. {cure}"


def _is_a_value(word: str) -> bool:
    word = word.replace(",", ".").replace("−", "-")
    return bool(NUMBER.fullmatch(word)) and not math.isinf(float(word))


def _no_number(page: Page, word: Token) -> InputError:
    message = f"expected a number, but found {word.text[:20]!r}"
    is_at_an_edge = page.text.find("\n", page.start, word.start) < 0 or page.text.find("\n", word.start, page.end) < 0
    if word.text.lower() in MISSING:
        message = f"a value is missing here ({word.text}); every cell needs a number, or NaN for no data"
    elif word.text in ("...", "…", ".."):
        message += ": this printout leaves values out; save the whole grid to a file"
    elif is_at_an_edge and not page.source.text[page.start :].startswith(("[", "{", "(")):
        message += f". {ADVICE}"
    return page.source.error(message, word.start)
