"""The one place where headings, titles, comments, captions and size lines are taken off a text.

A reader says only which lines could be its rows. All prose is kept in `Source.prose`, and all that is left on the page
must be grid. Only the lines at the edges become strings, so the cost does not grow with the number of rows.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import islice
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Mask, first
from solver.core.source import COMMENT, WORD, Line, Source, require_lines
from solver.errors import InputError

FILLED = re.compile(r'[^\s,;|"]')  # a spreadsheet saves an empty row as separators
VISIBLE = re.compile(r"\S")
UNDERLINE = re.compile(r"\s*[-=_~]{3,}[\s,;]*")
NOTHING = re.compile(r"(?i)\b(none|null|nan)\b")  # what programs print for an empty cell
ERASED = "\f"  # This is written over a line that is taken from among the rows, so that all offsets stay true.
JUDGED_CHARACTERS = 2000  # Whether a line is prose is judged by this much of it.
MOST_PROSE_LINES = 10_000  # So many may stand above a grid, and as many below it.
SIZE = re.compile(r'[\s,;"]*[1-9][0-9]{0,8}(([\s,;"]+|\s*[xX×]\s*)[1-9][0-9]{0,8}([\s,;"]+[0-9]{1,9})*)?[\s,;"]*')
# What a title has beside the name of its puzzle, as in `Daily Hitori no. 12 (10 x 10)`.
PHRASE_END = re.compile(r"[\d(:,.;#|–—]| - | by ")
FILLER = re.compile(r"a|the|my|no|nr|x|puzzle|level|example|daily|today|s|easy|medium|hard|of|day|week")
NO_TITLE = re.compile(r"[=\[{/\t]|\)\s*\.|[,;]\S|^%\s*\w+\W+\w")  # These marks show code, an address or a header.

IsRow = Callable[[str], object]


class Token(NamedTuple):
    """A line or a cell, and its offset in the text."""

    text: str
    start: int


Cells = list[list[Token]]


class Glyphs(NamedTuple):
    """A grid with one character for each cell, as an array of code points."""

    source: Source
    codes: Array  # short rows are filled up with spaces
    offset: Callable[[int, int], int]  # in the text, of a row and a column

    def among(self, characters: str) -> Mask:
        found = np.zeros(self.codes.shape, bool)
        for character in characters:
            found |= self.codes == np.uint32(ord(character))
        return found

    def refuse(self, wrong: Mask, message: str) -> None:
        """Raise at the first wrong glyph, if there is one. `{}` in the message stands for it."""
        if wrong.any():
            row, column = first(wrong)
            raise self.source.error(message.format(repr(chr(self.codes[row, column]))), self.offset(row, column))

    def columns(self, kept: range) -> "Glyphs":
        codes = self.codes[:, kept.start : kept.stop : kept.step]
        return Glyphs(self.source, codes, lambda row, column: self.offset(row, kept[column]))


class Size(NamedTuple):
    """A size line, as programming judges and puzzle collections write it: `4 5`, `4 x 5`, or a number to a line."""

    numbers: list[int]  # rows and columns, in either order; or just the rows
    offset: int
    page: "Page"  # as it was before, should the line turn out to be a row

    def fits(self, rows: int, columns: int) -> bool:
        return self.numbers in ([rows, columns], [columns, rows], [rows])

    def check(self, source: Source, rows: int, columns: int) -> None:
        if not self.fits(rows, columns):
            raise self.mismatch(source, rows, columns)

    def mismatch(self, source: Source, rows: int, columns: int) -> InputError:
        stated = " × ".join(map(str, self.numbers))
        return source.error(
            f"the size line says {stated}, but the grid below it is {rows} × {columns}. "
            "Is the grid cut short, or are the rows ragged?",
            self.offset,
        )


def numbers_in(line: str, most: int = 2) -> list[int]:
    """The numbers of a line that could be a size line with at most this many. Any other line gives an empty list."""
    numbers = re.findall("[0-9]+", line) if len(line) < 10_000 and SIZE.fullmatch(line) else []
    return [int(number) for number in numbers] if len(numbers) <= most else []


def has_words(text: str) -> bool:
    text = NOTHING.sub("", text)
    return bool(WORD.search(text) or re.fullmatch(r"\W*[A-Z][a-z]\.? #?\d+\W*", text))  # as `No. 5`


def is_caption(line: str) -> bool:
    """Whether a line below a grid of characters is words, a comment or an underline. Any other may be a cut row."""
    return bool(has_words(line[:JUDGED_CHARACTERS]) or COMMENT.match(line) or UNDERLINE.fullmatch(line))


def take_heading(source: Source, puzzle_called: Callable[[str], str | None]) -> str | None:
    """If the first line names a puzzle, take it off the source and give that puzzle.

    `puzzle_called` looks a name up. It is given the name in small letters, with no spaces.
    """
    if "\n" not in source.text and " " not in source.text:  # a grid in one line, or an address
        return None
    if not (first := re.match(r'[\s,;"]*?^(.*[^\s,;"].*)$', source.text[:1000], re.MULTILINE)):
        return None
    words = first[1].lower().strip(' \t,;"#*=-_~').removeprefix("//")
    phrases = (
        [word for word in re.findall(r"[^\W_]+", part) if not FILLER.fullmatch(word)]
        for part in PHRASE_END.split(words)
    )
    name = "".join(next(filter(None, phrases), []))
    if len(name) < 3 or len(words) > 200 or NO_TITLE.search(words) or not (puzzle := puzzle_called(name)):
        return None
    source.prose.heading, source.prose.start = first[1], first.end() + 1
    return puzzle


class Page:
    """The part of a text that is left to read. It shrinks as titles, captions and the size line are taken off."""

    def __init__(self, source: Source, text: str | None = None, filled: re.Pattern[str] = FILLED) -> None:
        """`text` replaces the source's text, and must keep its offsets. A line without `filled` is blank."""
        self.source, self.text, self._filled = source, source.text if text is None else text, filled
        self.narrow(source.prose.start, len(self.text))

    def __bool__(self) -> bool:
        return self.start < self.end

    @property
    def body(self) -> str:
        return self.text[self.start : self.end]

    @property
    def top(self) -> str:
        return next(self.downwards(), "")

    @property
    def bottom(self) -> str:
        return self.text[max(self.text.rfind("\n", self.start, self.end) + 1, self.start) : self.end]

    def downwards(self) -> Iterator[str]:
        """The lines that are not blank."""
        start = self.start
        while found := self._filled.search(self.text, start, self.end):
            start, end = self._line_at(found.start())
            yield self.text[start:end]
            start = end

    def first(self, count: int) -> list[str]:
        return list(islice(self.downwards(), count))

    def lines(self, is_comment: IsRow = lambda line: False) -> list[Line]:
        """The numbered lines from the first that is not blank to the last. Comments go to the source's prose."""
        require_lines(self.text)
        first = self.source.line_at(self.start)
        lines = (Line(number, text.rstrip()) for number, text in enumerate(self.body.split("\n"), first))
        return [line for line in lines if not self._kept(line.text, is_comment)]

    def rows(self, is_comment: IsRow = lambda line: False) -> list[Token]:
        """The lines with their offsets. Trailing spaces and blank lines are kept, as they may be empty cells."""
        require_lines(self.text)
        found = re.compile(f"(?m)^(?!{ERASED}+$).*$").finditer(self.text, *self.untrimmed)
        return [Token(line[0], line.start()) for line in found if not self._kept(line[0], is_comment)]

    def take_prose(self, is_row: IsRow) -> None:
        """Take off the titles and the captions. `is_row` says whether a line could be a row, with a slip or not."""
        self.take_titles(is_row)
        self.take_captions(is_row)

    def take_titles(self, is_row: IsRow) -> None:
        titles = self.source.prose.titles
        while self and len(titles) < MOST_PROSE_LINES and not is_row(self.top):
            titles.append(self.take_top())
        if not self:
            raise InputError("there is no grid in this text", line=1, column=1)

    def take_captions(self, is_row: IsRow) -> None:
        captions = self.source.prose.captions
        while self and len(captions) < MOST_PROSE_LINES and not is_row(self.bottom):
            captions.insert(0, self.take_bottom())

    def take_size(self, most_lines: int, constants: int = 0) -> Size | None:
        """Take the size off the top. Before it may stand the number of test cases, if that is 1."""
        stated = [numbers_in(line, 2 + constants) for line in self.first(most_lines + 1)[:-1]]
        for count in range(len(stated), 0, -1):
            numbers = [number for line in stated[:count] for number in line]
            cases = len(numbers) == 3 and stated[0] == [1]
            if all(stated[:count]) and (count == 1 or len(numbers) == 2 or cases):
                size = Size(numbers[cases:], self.start, copy(self))
                for _ in range(count):
                    self.take_top()
                return size
        return None

    def drop(self, lines: Iterable[re.Match[str]]) -> None:
        """Take some lines from anywhere. A match may begin with the line break before its line."""
        parts, done = list[str](), 0
        for line in lines:
            start = line.start() + line[0].startswith("\n")
            parts += self.text[done:start], ERASED * (line.end() - start)
            done = line.end()
        if parts:
            self.text = "".join([*parts, self.text[done:]])
            self.narrow(*self.untrimmed)

    def take_top(self) -> str:
        line = self.top
        self.narrow(self.start + len(line) + 1, self.untrimmed[1])
        return line

    def take_bottom(self) -> str:
        line = self.bottom
        self.narrow(self.untrimmed[0], self.end - len(line) - 1)
        return line

    def narrow(self, start: int, end: int) -> None:
        """Keep only the text between two offsets, without any blank lines at its edges."""
        self.untrimmed = self.start, self.end = start, max(start, end)
        if not (found := self._filled.search(self.text, self.start, self.end)):
            self.end = self.start
            return
        self.start, last = self._line_at(found.start())[0], self.end
        while not (marks := list(self._filled.finditer(self.text, max(last - 100, self.start), last))):
            last -= 100
        self.end = self._line_at(marks[-1].start())[1]

    def error(self, message: str) -> InputError:
        """An error at the top line."""
        return self.source.error(message, self.start)

    def _kept(self, line: str, is_comment: IsRow) -> bool:
        if kept := bool(is_comment(line)):
            self.source.prose.titles.append(line)
        return kept

    def _line_at(self, offset: int) -> tuple[int, int]:
        end = self.text.find("\n", offset, self.end)
        return self.text.rfind("\n", 0, offset) + 1, self.end if end < 0 else end
