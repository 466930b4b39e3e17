"""Input as it arrives, before anyone knows which puzzle it is: a file, a text, a picture or an array."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from solver.core.arrays import Array
from solver.core.encoding import LOGIC_SUFFIXES
from solver.errors import InputError

# The corner of a cell is at x = a·column + b·row + c and y = d·column + e·row + f.
Transform = tuple[float, float, float, float, float, float]

# A word is three letters or more, not all alike, that stand free or begin with a capital.
WORD = re.compile(r"(?<![^\s(])([^\W\d_])(?!\1+\b)[^\W\d_]{2,}|[A-Z][a-z]{2,}")
COMMENT = re.compile(r"""[\s"]*(#(?=\s|$|[#!]|[^\W\d_]{2}|[A-Z]\d\d?[-/]\d)|%(?![,;\t])|//)""")
STATEMENT = re.compile(r"(?m)^[ \t]*(-?[a-z]\w*\([^\n]*\) *\.(?!\w)|#const\s|#show\b|[^%#\n]*:- *[a-z#{][^\n]*\.)")
SAMPLED_CHARACTERS = 500_000  # A puzzle is recognised by this much of its text.
MOST_LINES = 10_000_000  # This limits the readers that make a string of every line.


class Place(NamedTuple):
    """Where a grid lies on the map."""

    transform: Transform
    degrees: bool = False  # x and y are longitude and latitude, in degrees unless `crs` has another angle
    crs: str = ""  # the coordinate system, as WKT
    flipped: tuple[int, ...] = ()  # the axes that the file stores backwards, as from south to north


class Raster(NamedTuple):
    values: Array  # NaN where data is missing
    place: Place | None = None
    white: float | None = None  # in a picture, the grey level of white
    drawing: bool = False  # a picture that shows a shape, and not heights


@dataclass(eq=False, repr=False)
class Encoded:
    """A picture or a GIS file, of which only the header has been read. So its size can be refused in time."""

    shape: tuple[int, int]
    decode: Callable[[], Raster]
    two_tone: bool = False  # known from the header to be black and white
    colours: Callable[[], Array] | None = None  # a picture as a screen shows it: rows of red, green and blue bytes

    @cached_property
    def raster(self) -> Raster:
        return self.decode()


class Line(NamedTuple):
    number: int
    text: str

    def error(self, message: str, offset: int = 0) -> InputError:
        return InputError(message, line=self.number, column=offset + 1)


@dataclass
class Prose:
    """The lines of a file that are no part of its puzzle, as they were written. `reading/page.py` takes them off."""

    heading: str = ""  # the first line, if it names the puzzle
    start: int = 0  # where the text goes on after that
    titles: list[str] = field(default_factory=list)  # with the comments above the grid and among its rows
    captions: list[str] = field(default_factory=list)

    def around(self, written: str) -> str:
        """Put this prose round a puzzle's new text. The old heading, if any, replaces a first line `# name`."""
        named = re.match(r"[#%] \w+\n", written)
        name, body = (named[0].rstrip(), written[named.end() :]) if named else ("", written)
        lines = self.heading or name, *self.titles, body.removesuffix("\n"), *self.captions
        return "".join(f"{line}\n" for line in lines if line)

    @property
    def guessed(self) -> list[str]:
        """Phrases that tell the user which lines were taken for prose although they are not marked as comments."""
        found = []
        for kind, lines in ("title", self.titles), ("caption", self.captions):
            if bare := [line.strip(" \t,;") for line in lines if re.search(r"\w", line) and not COMMENT.match(line)]:
                words = bare[0] if len(bare[0]) <= 40 else bare[0][:39] + "…"
                found.append(f"the {kind} {words!r}" + (f" ({len(bare)} lines)" if len(bare) > 1 else ""))
        return found


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """One input. It has a text, an array, an encoded raster or a Python value, and collects its reader's notes."""

    name: str
    text: str = ""
    array: Array | None = None
    notes: list[str] = field(default_factory=list)  # what a reader had to decide; the user is told
    value: Any = None  # an object given in Python that is no grid of numbers, such as a graph
    encoded: Encoded | None = None  # a picture or a GIS file
    skipped: list[str] = field(default_factory=list)  # other parts of the file that are not grid, for `report`
    prose: Prose = field(default_factory=Prose)
    # These three are set for one puzzle out of a file of many.
    line: int = 0  # the line of the file at which it begins
    indent: int = 0  # the characters that stand before it in that line
    puzzle: str = ""  # the puzzle that the file is of, unless the text names another

    @property
    def label(self) -> str:
        """The name, with the line if the file has many puzzles."""
        return f"{self.name}:{self.line}" if self.line else self.name

    def placed(self, error: InputError) -> InputError:
        """An error of this text, with its position in the file."""
        if error.file not in (None, "", self.name):
            return error
        if not self.line:
            return InputError(error.message, self.name, error.line, error.column)
        column = error.column and error.column + self.indent * (error.line == 1)
        return InputError(error.message, self.name, self.line + (error.line or 1) - 1, column)

    @cached_property
    def is_logic(self) -> bool:
        """Whether it is a logic program or its facts, by the file's name or else by a statement."""
        return self.name.lower().endswith(LOGIC_SUFFIXES) or bool(STATEMENT.search(self.text, 0, 20_000))

    @property
    def is_text(self) -> bool:
        return self.array is None and self.encoded is None

    @cached_property
    def lines(self) -> list[Line]:
        """The lines from the first that is not blank to the last, without trailing spaces."""
        require_lines(self.text)
        lines = [Line(number, text.rstrip()) for number, text in enumerate(self.text.split("\n"), 1)]
        while lines and not lines[-1].text:
            lines.pop()
        return lines[next((index for index, line in enumerate(lines) if line.text), len(lines)) :]

    @cached_property
    def sample(self) -> str:
        """Enough of the grid to recognise it by, without the lines of words."""
        starts = (line[0][:400].rstrip() for line in islice(re.finditer(r"\S.*", self.text[:SAMPLED_CHARACTERS]), 2000))
        return "\n".join(islice((text for text in starts if not WORD.search(text)), 100))

    def afresh(self) -> "Source":
        """A copy with no notes, for a trial reading that must leave no trace on this source."""
        return replace(self, notes=[], skipped=[], prose=Prose(self.prose.heading, self.prose.start))

    def is_marked_with(self, symbol: object) -> bool:
        """Whether the text has a character that the user named in an option such as `--water`. Digits do not count."""
        return isinstance(symbol, str) and not symbol.isdecimal() and symbol in self.text[:SAMPLED_CHARACTERS]

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def error(self, message: str, offset: int) -> InputError:
        """An error at some character of the text."""
        return InputError(message, line=self.line_at(offset), column=offset - self.text.rfind("\n", 0, offset))

    def report(self, shape: Sequence[int], what: str) -> None:
        """If the reader skipped or decided anything, begin the notes with the size of what it read."""
        if skipped := self.prose.guessed + self.skipped:
            *others, last = skipped
            self.notes.insert(0, f"skipped {', '.join(others)} and {last}" if others else f"skipped {last}")
        if self.notes:
            self.notes.insert(0, f"read {shape[0]} × {shape[1]} {what}")


def require_lines(text: str) -> None:
    if len(text) > MOST_LINES and text.count("\n") > MOST_LINES:
        raise InputError(f"the input has more lines than the limit of {MOST_LINES:,}")
