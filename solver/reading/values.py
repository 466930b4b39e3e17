"""Reads what is left of a page as numbers. numpy does that; a line becomes tokens only to say what is wrong in it."""

import io
import math
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, filterfalse, islice, repeat

import numpy as np

from solver.core.arrays import Array
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.layout import split
from solver.reading.page import Page, Token

NUMBER = re.compile(r"[-+]?(([0-9]++\.?[0-9]*+|\.[0-9]+)(e[-+]?[0-9]+)?|nan)", re.IGNORECASE)
MISSING = "na", "n/a", "#n/a", "null", "none", "nodata", "-", "?", "*"
ADVICE = "If this line is a title or a caption, start it with #"
SAMPLED_LINES = 20  # So many lines show what the rows are like.
CHARACTERS_AT_A_TIME = 1 << 18  # numpy is given the text in pieces of this size, to save memory.


def read_rows(page: Page, separator: str) -> Array:
    """The numbers of a page as a grid. A spreadsheet's empty rows, and empty columns at the sides, are left out."""
    if separator != ",":
        _require_one_decimal_mark(page)
    if separator == "\t" and len({line.rstrip().count("\t") for line in page.first(SAMPLED_LINES)}) > 1:
        with suppress(InputError):  # tabs may only line the columns up
            return _read_rows(page, "")
    return _read_rows(page, separator)


def _read_rows(page: Page, separator: str) -> Array:
    feed = _Feed(page, separator)
    width = len(_ascii(page.top, separator).strip(feed.padding).split(feed.mark or None, size_limits.CELLS))
    size_limits.require_values(width)
    # Whole numbers are read faster as such, unless one turns out to be too large.
    has_fractions = any(page.text.find(sign, page.start, page.end) >= 0 for sign in ".eEnN" + "," * (separator != ","))
    for dtype in [float] if has_fractions else [np.int32, float]:
        with suppress(ValueError):
            grid = _loaded(islice(feed.lines(), size_limits.CELLS // max(width, 1) + 1), dtype, separator)
            break
    else:
        raise _fault(page, separator, feed.offset)
    size_limits.require_values(grid.size)
    if dtype is float and (infinite := np.isinf(grid)).any():
        raise _fault(page, separator, next(islice(_lines(page), int(infinite.any(axis=1).argmax()), None)).start)
    return grid


class _Feed:
    """The lines of a page for numpy. They are made a piece at a time, as a copy of the whole takes much memory."""

    def __init__(self, page: Page, separator: str) -> None:
        self._page, self._separator, self._start, self._stream = page, separator, page.start, io.BytesIO()
        self.mark = separator.encode()
        self.padding = b" \t\f\v\n" + self.mark
        self._odd_margin = _other_margins(_ascii(page.top, separator), self.mark) if separator else None

    @property
    def offset(self) -> int:
        """An offset in the last line that numpy took, which is where it met a fault."""
        return self._start + self._stream.tell() - 1

    def lines(self) -> Iterator[bytes]:
        pieces = re.compile(rf"(?s:.{{1,{CHARACTERS_AT_A_TIME}}}).*\n?").finditer(
            self._page.text, self._page.start, self._page.end
        )
        return chain.from_iterable(map(self._lines_of, pieces))

    def _lines_of(self, piece: re.Match[str]) -> Iterator[bytes]:
        data = _ascii(piece[0], self._separator)
        self._start, self._stream = piece.start(), io.BytesIO(data)
        if not self._odd_margin:
            return filterfalse(bytes.isspace, self._stream)
        if odd := self._odd_margin.search(b"\n" + data):
            self._stream.seek(odd.end())
            raise ValueError
        return filter(None, map(bytes.strip, self._stream, repeat(self.padding)))


def read_wrapped(page: Page, no_data: tuple[str, ...]) -> Array:
    """All values in their order, however they are broken into lines. The words of `no_data` are NaN."""
    word = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, no_data))})(?!\S)")
    values = array("d")  # which grows in place
    for piece in re.compile(rf"(?s)\S.{{0,{CHARACTERS_AT_A_TIME}}}\S*").finditer(page.text, page.start, page.end):
        if (part := _finite(piece[0])) is None and (part := _finite(word.sub("nan", piece[0]))) is None:
            cells = split(Token(piece[0].replace('"', " "), piece.start()), "")
            raise _no_number(page, next(cell for cell in cells if not (cell.text in no_data or _is_a_value(cell.text))))
        size_limits.require_values(len(values) + len(part))
        values.frombytes(part.tobytes())
    return np.frombuffer(values)


def _finite(words: str) -> Array | None:
    """The words as an array, or None if any of them is neither a finite number nor NaN."""
    with suppress(ValueError):
        values = _loaded([_ascii(words, "").replace(b"\n", b" ") + b" 0"], float, "")[0, :-1]
        return None if np.isinf(values).any() else values
    return None


def read_digits(page: Page) -> Array | None:
    """The grid of a page that has one digit for each cell, or None if its lines are rather a column of numbers."""
    data = page.body.encode("ascii", "replace")
    if data.translate(None, b'0123456789 \t\f\n"') or any(len(line.split()) > 1 for line in page.first(SAMPLED_LINES)):
        return None
    if (b" " in data or b"\t" in data) and (gap := re.search(rb'[ \t](?<=[\d"][ \t])[ \t"]*\d', data)):
        raise page.source.error("this row has a gap, but the others are digits with none", page.start + gap.start())
    data = data.translate(None, b' \t\f"') + b"\n"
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
    """A text as ASCII of the same length, with decimal points and no quotes. Other text can crash `np.loadtxt`."""
    if not text.isascii():
        text = re.sub(r"[^\S\0- ]", " ", text.replace("−", "-"))
    data = text.encode("ascii", "replace").replace(b'"', b" ").replace(b"\r", b" ")
    return data if separator == "," else data.replace(b",", b".")


def _other_margins(top: bytes, mark: bytes) -> re.Pattern[bytes]:
    """Finds a row that starts after more or fewer separators than the top one."""
    blank, mark = b"[ ]" if mark == b"\t" else b"[ \t]", re.escape(mark)
    lead = re.match(rb"(?:%b|%b)*" % (blank, mark), top)
    count = len(re.findall(mark, lead[0])) if lead else 0
    margin, value = rb"(?:%b*%b){%d}%b*" % (blank, mark, count, blank), rb"[^\s%b]" % mark
    return re.compile(rb"\n(?!%b%b)[ \t%b]*+(?=%b)" % (margin, value, mark, value))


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
    """The error for the first fault in the top rows, or else in the row at `offset`, where the reading stopped."""
    start = page.text.rfind("\n", 0, offset) + 1
    stopped = Token(page.text[start : page.end].partition("\n")[0], start)
    rows = []
    for line in dict.fromkeys([*islice(_lines(page), SAMPLED_LINES), stopped]):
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
