"""Rows of numbers, parted by spaces, tabs, commas, semicolons or nothing."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np

from solver.core.arrays import Array
from solver.core.source import WORD, Line, Source
from solver.errors import InputError
from solver.reading import lists, size_limits

NUMBER = re.compile(r"[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?")
NUMBER_LIKE = re.compile(r"[-+−]?(\.?\d|inf(inity)?$)|[OoIl]+$|Inf(inity)?$")
FIELD = re.compile(r"[^\s,;|\"]+")
FILLED = re.compile(r"[^\s,;|]")
BOOLEAN = re.compile("true|false", re.IGNORECASE)
MISSING = {"", "nan", "na", "n/a", "#n/a", "null", "none", "-", "?"}


def read_numbers(source: Source) -> Array:
    if source.array is not None:
        return source.array
    if BOOLEAN.search(source.text, 0, lists.HEAD):
        source = Source(source.name, _with_digits(source.text))
    if lists.is_list(source):
        return parse_rows(lists.rows(source))
    rows = [line for line in source.lines if FILLED.search(line.text)]
    width = len(FIELD.findall(rows[-1].text)) if rows else 0
    for index, line in enumerate(rows):
        if not _is_title(line.text, width):
            return parse_rows(rows[index:])
    raise InputError("there are no numbers in this text", line=1, column=1)


def _with_digits(text: str) -> str:
    """Booleans become 1 and 0, padded so that positions stay true."""
    for word, digit in ("true", "1   "), ("false", "0    "):
        text = text.replace(word, digit).replace(word.title(), digit).replace(word.upper(), digit)
    return text


def _is_title(text: str, width: int) -> bool:
    """Whether a line above rows of `width` values is words, and not a row with a typo or a note in it."""
    fields = FIELD.findall(text)
    words = [field for field in fields if not NUMBER_LIKE.match(field) and field.lower() not in MISSING]
    numbers = len(fields) - len(words)
    if not numbers:
        return len(fields) > 1 or bool(WORD.search(text)) or 2 * sum(map(str.isdigit, text)) < len(text.strip())
    if words[:1] == fields[:1] and (re.match("[A-Z][a-z]", words[0]) or words[0] == "#"):
        return numbers < width or width == 1 or words[0] == "#"  # such as "Map 4 x 4"
    has_word = bool(WORD.search(" ".join(words)))
    return (
        has_word
        and numbers <= len(words)
        and (width == 1 or (numbers < width and (len(fields) != width or numbers < len(words))))
    )


def parse_rows(rows: list[Line], digits_are_cells: bool = True) -> Array:
    texts = [row.text.strip(" ").replace('"', "").replace("−", "-") for row in rows]
    texts = [text if text.isascii() else re.sub(r"[^\S\t]", " ", text) for text in texts]
    separator = _separator(texts)
    if separator != "," and (comma := next((row for row in rows if "," in row.text), None)):
        if point := next((row for row in rows if "." in row.text), None):
            raise point.error(
                f"this number has a point, but line {comma.number} has a decimal comma; "
                "use one decimal mark, and no mark between thousands",
                point.text.index("."),
            )
        texts = [text.replace(",", ".") for text in texts]
    if separator:  # a spreadsheet saves the empty columns round a grid
        digits_are_cells &= not any(separator in text for text in texts)
        margin = separator + " "
        left = min(text[: len(text) - len(text.lstrip(margin))].count(separator) for text in texts)
        right = min(text[len(text.rstrip(margin)) :].count(separator) for text in texts)
        texts = [text.split(separator, left)[-1].rsplit(separator, right)[0] for text in texts]
    if digits_are_cells and not any(row.indent for row in rows) and all(text.isdecimal() for text in texts):
        lengths = set(map(len, texts))
        if len(lengths) == 1 or min(lengths) > 2 or any(text[0] == "0" and text[1:] for text in texts):
            size_limits.require_cells(len(texts), max(lengths))
            texts, separator = [" ".join(text) for text in texts], None
    size_limits.require_cells(len(texts), texts[0].count(separator) + 1 if separator else len(texts[0].split()))
    if (digits := _single_digits(texts, separator or " ")) is not None:
        return digits
    readable = all(text.isascii() and text.strip() for text in texts)  # loadtxt crashes on some other characters
    for kind in (np.int32, np.float64) if readable else ():
        with suppress(ValueError):
            grid: Array = np.loadtxt(texts, kind, comments=None, delimiter=separator, ndmin=2, max_rows=len(texts))
            if len(grid) == len(rows) and (kind is np.int32 or np.isfinite(grid).all()):
                return grid
    raise _first_fault(rows, texts, separator)


def _separator(texts: list[str]) -> str | None:
    """What parts the values; None is any white space. Beside a semicolon or a tab, a comma is a decimal one."""
    start = "\n".join(text.strip()[:2000] for text in texts[:50])
    for separator in ";|":
        if separator in start:
            return separator
    if "," in start and ("\t" not in start or re.search(r",\s|\s,", start)):
        return ","
    in_columns = "\t" in start and " " not in start and len({text.count("\t") for text in texts}) == 1
    return "\t" if in_columns else None


def _single_digits(texts: list[str], separator: str) -> Array | None:
    """The commonest terrain, one digit a cell, needs no parsing: its digits are every other byte."""
    if len(set(map(len, texts))) > 1 or len(texts[0]) % 2 == 0 or texts[0][1::2].strip(separator):
        return None
    raw = np.frombuffer((separator.join(texts) + separator).encode("ascii", "replace"), "<u2")
    digits = raw - np.uint16(ord(separator) << 8 | ord("0"))
    return digits.astype(np.uint8).reshape(len(texts), -1) if digits.max() < 10 else None


def _first_fault(rows: list[Line], texts: list[str], separator: str | None) -> InputError:
    width = Counter(len(text.split(separator)) for text in texts[:50]).most_common(1)[0][0]
    for row, text in zip(rows, texts, strict=True):
        fields = text.split(separator)
        with suppress(ValueError):
            if (
                len(fields) == width
                and text.isascii()
                and "_" not in text
                and np.isfinite(np.array(fields, float)).all()
            ):
                continue
        offset, written = 0, row.text.replace("−", "-").replace(",", "," if separator == "," else ".")
        for field in map(str.strip, fields):
            offset = max(written.find(field, offset), offset)
            if field.lower() in MISSING:
                return row.error("a value is missing here; every cell needs a number", offset)
            if not NUMBER.fullmatch(field) or not np.isfinite(float(field)):
                cure = "; part the values in one way, and use semicolons with decimal commas" if " " in field else ""
                return row.error(f"expected a number, but found {field[:20]!r}{cure}", offset)
            offset += len(field)
        if len(fields) != width:
            return row.error(
                f"the rows are ragged: this one has {len(fields)} values, but others have {width}. "
                "Give every row the same number",
                len(row.text),
            )
    return rows[0].error("expected rows of numbers")
