"""Splits a stretch of text into its numbers and its outline.

The outline is the text with a `v` for each value, and with no spaces or quotes: `0, 12\\n3, 4` has `v,v\\nv,v`.
A reader judges the rows by that alone. The text is cut into pieces after any value, so a grid's shape costs nothing.
"""

import math
import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.imports import deferred_imports
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import decimals, size_limits

with deferred_imports():
    from concurrent.futures import ThreadPoolExecutor

PIECE = 1 << 19  # characters; the arrays made of that many stay in the processor's cache
LARGE = 4 * PIECE  # from here on it pays to load Arrow and to start threads
MOST_THREADS = 4
NUMBER = re.compile(r"[-+]?(([0-9]++\.?[0-9]*+|\.[0-9]+)(e[-+]?[0-9]+)?|nan)", re.IGNORECASE)
MISSING = "na", "n/a", "#n/a", "null", "none", "nodata", "-", "?", "*"


class Syntax(NamedTuple):
    marks: str = ""  # separators and brackets. If the comma is not among them, it is a decimal one
    quotes: str = '"'
    no_data: tuple[str, ...] = ()  # words that stand for a missing value, as NaN does
    advice: str = ""  # for a word that is found in the first or the last line


class Scan:
    def __init__(self, source: Source, text: str, start: int, end: int, syntax: Syntax) -> None:
        self.source, self.text, self.start, self.end, self.syntax = source, text, start, end, syntax
        self._value = rf"[^\0- {re.escape(syntax.marks + syntax.quotes)}\s]+"
        self._spaces = " \f\v" if "\t" in syntax.marks else " \f\v\t"
        # Pages of memory that are never written to cost nothing.
        values: Array = np.empty(min((end - start) // 2 + 1, size_limits.CELLS), np.uint8)
        count, outlines = 0, []
        for part, outline in self._pieces_read():
            size_limits.require_values(count + len(part))
            if not np.can_cast(part.dtype, values.dtype):
                values, narrow = np.empty(len(values), part.dtype), values
                values[:count] = narrow[:count]
            values[count : count + len(part)] = part
            count += len(part)
            outlines.append(outline)
        self.values, self.outline = values[:count], b"".join(outlines)

    def error(self, message: str, index: int) -> InputError:
        """An error at some character of the outline."""
        breaks = re.compile("\n").finditer(self.text, self.start, self.end)
        line = self.outline.count(b"\n", 0, index)
        start = next(islice(breaks, line - 1, None)).end() if line else self.start
        shown = re.compile(f"{self._value}|[^{self._spaces}{self.syntax.quotes}]")
        before = index - self.outline.rfind(b"\n", 0, index) - 1
        found = next(islice(shown.finditer(self.text, start, self.end), before, None), None)
        return self.source.error(message, found.start() if found else self.end)

    def _pieces_read(self) -> Iterator[tuple[Array, bytes]]:
        after_a_value = re.compile(rf"[\s{re.escape(self.syntax.marks)}]|$")
        cuts = [self.start]
        while cuts[-1] < self.end:
            found = after_a_value.search(self.text, min(cuts[-1] + PIECE, self.end), self.end)
            cuts.append(found.end() if found else self.end)
        if self.end - self.start < LARGE:
            yield from map(self._read, cuts, cuts[1:])
            return
        # Once it has freed a large block, glibc keeps smaller ones for the next piece. That saves a tenth of the time.
        np.empty(48 * PIECE, np.uint8)
        threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
        try:
            yield from threads.map(self._read, cuts, cuts[1:])
        finally:  # no thread outlives the reading, so the process may fork afterwards
            threads.shutdown(cancel_futures=True)

    def _read(self, start: int, end: int) -> tuple[Array, bytes]:
        data = self._plain(self.text[start:end]) + (b"\n" if end == self.end else b"") + b" " * decimals.WORD_SIZE
        raw = np.frombuffer(data, np.uint8)[: -decimals.WORD_SIZE]
        parting = raw <= ord(" ")
        for mark in self.syntax.marks.encode():
            if mark in data:
                parting |= raw == mark
        ends = np.flatnonzero(parting)
        starts = np.zeros_like(ends)
        np.add(ends[:-1], 1, out=starts[1:])
        lengths = np.subtract(ends, starts, dtype=np.int32)
        filled = lengths > 0
        # Two bytes for each character that parts values: a v if a value ends there, and the character itself.
        pairs = raw.take(ends).astype("<u2") << 8 | filled.view(np.uint8) * np.uint8(ord("v") - ord(" ")) + ord(" ")
        outline = pairs.tobytes().translate(None, self._spaces.encode())
        if not filled.all():
            kept = np.flatnonzero(filled)
            starts, lengths = starts.take(kept), lengths.take(kept)
        if not len(starts):
            return np.empty(0, np.uint8), outline
        values = self._at_once(data, starts, lengths)
        return self._one_by_one(start, end) if values is None else values, outline

    def _plain(self, text: str) -> bytes:
        """In ASCII, with a decimal point, without quotes, and with NaN for what is missing."""
        if not text.isascii():
            text = re.sub(r"[^\S\0- ]", " ", text.replace("−", "-"))
        data = text.encode("ascii", "replace")
        for quote in self.syntax.quotes.encode():
            data = data.replace(bytes([quote]), b" ")
        for word in self.syntax.no_data:
            if word.strip("+-.") and word.strip("+-.")[0] in text:  # a sign or a point may be part of a number
                data = data.replace(word.encode(), b"nan")
        return data if "," in self.syntax.marks else data.replace(b",", b".")

    def _at_once(self, data: bytes, starts: Ints, lengths: Ints) -> Array | None:
        values = decimals.short_numbers(data, starts, lengths)
        if values is None and self.end - self.start >= LARGE:
            values = decimals.long_numbers(data, starts, lengths)
            return None if values is None or np.isinf(values).any() else values
        return values

    def _one_by_one(self, start: int, end: int) -> Array:
        """For a short text, and to find the value at fault."""
        values = []
        for found in re.compile(self._value).finditer(self.text, start, end):
            word = "nan" if found[0] in self.syntax.no_data else found[0].replace(",", ".").replace("−", "-")
            if not NUMBER.fullmatch(word) or math.isinf(float(word)):
                raise self._no_number(found)
            values.append(float(word))
        return np.array(values)

    def _no_number(self, found: re.Match[str]) -> InputError:
        message = f"expected a number, but found {found[0][:20]!r}"
        if found[0].lower() in MISSING:
            message = f"a value is missing here ({found[0]}); every cell needs a number, or NaN for no data"
        elif found[0] in ("...", "…", ".."):
            message += ": this printout leaves values out; save the whole grid to a file"
        elif self.syntax.advice and self._is_at_an_edge(found.start()):
            message += f". {self.syntax.advice}"
        return self.source.error(message, found.start())

    def _is_at_an_edge(self, offset: int) -> bool:
        return self.text.find("\n", self.start, offset) < 0 or self.text.find("\n", offset, self.end) < 0
