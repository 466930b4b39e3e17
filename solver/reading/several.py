"""Splits a file of many puzzles into one `Source` for each. The puzzles themselves are left for their readers.

The ways in which a file may hold several are tried in this order:

    under headings   each begins with a line that names its puzzle, as `solve generate --count` prints them
    in JSON          each is a value of the file, or an item of its one list
    in a column      each is a line, or one field of a line
    one to a line    each is a line with separators between its cells
    under titles     each begins with a numbered title, such as `Grid 01`
    after a count    the first line says how many there are, and each has as many rows
    after gaps       each begins after an empty line, a line of words, or with a size line

Only headings and titles are proof. In the other ways the first few pieces are read on trial, so that a single puzzle
is never cut up.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import partial
from itertools import chain, islice, pairwise
from math import isqrt
from typing import NamedTuple, TypeVar

from solver.core.source import COMMENT, Source
from solver.errors import InputError
from solver.reading.page import FILLED, UNDERLINE, Token, has_words, numbers_in

T = TypeVar("T")

HEAD_CHARACTERS = 4000  # The first heading or title must stand within this many characters of the start.
LONGEST_TRIAL = 100_000  # A piece of more characters than this is not read on trial.
PIECES_ON_TRIAL = 5  # So many pieces are looked at, as the first may have a slip in it.
MOST_ROWS_TO_A_GAP = 2000  # The first puzzle must end within so many rows, unless a heading or a title follows it.
MOST_PARAGRAPHS = 5  # One puzzle may have this many runs of rows with empty lines between them.

HEADING = re.compile(r"(?m)^(?:# *([\w-]+) *$|% *([\w-]+) *$(?=\n(?:#const|size\())|pzprv3[.\d]* *$)")
NUMBERED_TITLE = re.compile(r"(?m)^([#%/*=\[ -]*[^\W\d_]{2}[^\d\n,;\t]{0,40})\d.*$")
LABEL = re.compile(r"(#\d{1,6}|\d{1,6}[.):]|---) *\n(?=\n*.{9})")  # It is far shorter than the row below it.
ADDRESS = re.compile(r"(?:^|\?)[\w=&+-]+/(?:[a-z][^/\s]*/)*\d+/\d|[?&]pzprv3")
BANNER = re.compile(r"==> .* <==")  # `solve` prints this above each of several puzzles.
NEXT_BANNER = re.compile(rf"\n{BANNER.pattern}\n*\Z")
CELLS = re.compile(r"[\w.*?-]{16,}")  # all the cells of a square grid, with nothing between them
JSON_START = re.compile(r"\s*[\[{]")
BETWEEN_VALUES = re.compile(r"[\s,]*")
END_OF_LIST = re.compile(r"\]\s*(\}\s*)?\Z")
DELIMITERS = "\t;,|"


class Fit(IntEnum):
    """How well a text reads as one puzzle. Any rows of numbers are a terrain, so that says less than clues do."""

    NONE = 0
    PLAIN = 1
    CLUES = 2


class Trial(NamedTuple):
    """What came of reading a piece."""

    fit: Fit = Fit.NONE
    puzzle: str = ""  # the rule puzzle that it was read as, in a form that `--puzzle` takes
    rows: int = 0  # of that puzzle's grid


class Reader(NamedTuple):
    """What splitting needs to know about the puzzles."""

    is_name: Callable[[str], bool]  # whether a word names a puzzle
    heading: Callable[[Source], str]  # the puzzle that a text's first line names, or ""
    trial: Callable[[Source], Trial]


def split(source: Source, reader: Reader) -> Iterator[Source] | None:
    """The puzzles of a text that holds several, one after another. None if it holds just one."""
    file = _File(source, reader)
    if source.is_logic:
        return file.under_headings()
    ways = (
        file.under_headings,
        file.in_json,
        file.in_a_column,
        file.one_to_a_line,
        file.under_titles,
        file.after_a_count,
        file.after_gaps,
    )
    return next(filter(None, (way() for way in ways)), None)


class _File:
    """Each public method tries one way in which the file may hold several puzzles, and gives None if it does not."""

    def __init__(self, source: Source, reader: Reader) -> None:
        self.source, self.text, self.reader = source, source.text, reader

    def under_headings(self) -> Iterator[Source] | None:
        first = HEADING.search(self.text, 0, HEAD_CHARACTERS)
        if not first:
            return None
        headings = (found for found in _lines_like(HEADING, self.text, first.start()) if self._names_a_puzzle(found))
        pieces = _cut(self.text, (found.start() for found in headings))
        some, pieces = _peeked(pieces)
        return self._sources(pieces) if len(some) > 1 else None

    def in_json(self) -> Iterator[Source] | None:
        if not JSON_START.match(self.text):
            return None
        some, values = _peeked(_json_values(self.text))
        texts = [_json_puzzle(value).text for value in some]
        if len(some) < 2 or not (trial := self._first_that_reads(texts)):
            return None
        names_itself = HEADING.match(texts[0]) or ADDRESS.search(texts[0])
        return self._sources(map(_json_puzzle, values), "" if names_itself else trial.puzzle)

    def in_a_column(self) -> Iterator[Source] | None:
        head = [line for line in self.text[:LONGEST_TRIAL].split("\n", 100)[:100] if not COMMENT.match(line)]
        model = next((line for line in head if _may_hold_a_puzzle(line)), None)
        if model is None:
            return None
        some, records = _peeked(_records(self.source, model))
        column = _column_of_puzzles(some)
        if column is None or (len(some) < 2 and (len(some[0].fields) < 2 or ADDRESS.search(model))):
            return None
        fields = [record.field(column) for record in some]
        if sum(bool(ADDRESS.search(field)) for field in fields) > len(fields) // 2:
            return (self._source(record.address, record.line) for record in records)
        if not (trial := self._first_that_reads(fields)):
            return None
        return (
            self._source(record.field(column), record.line, trial.puzzle, record.start(column)) for record in records
        )

    def one_to_a_line(self) -> Iterator[Source] | None:
        some, rows = _peeked(_rows(self.text))
        if len(some) < 2 or not _is_a_spread_square(some[0].text):
            return None
        trial = self.reader.trial(self._source(some[0].text, 1, self.reader.heading(self.source)))
        pieces = (Token(row.text, row.start) for row in rows)
        return self._sources(pieces, trial.puzzle) if trial.rows > 1 else None

    def under_titles(self) -> Iterator[Source] | None:
        for first in NUMBERED_TITLE.finditer(self.text, 0, HEAD_CHARACTERS):
            if _has_rows(self.text[: first.start()]):
                break
            if not has_words(first[0]):
                continue
            titles = _lines_like(re.compile(rf"(?m)^{re.escape(first[1].rstrip())} *\d"), self.text, first.start())
            some, pieces = _peeked(_cut(self.text, (found.start() for found in titles)))
            are_grids = sum(_has_rows(piece.text, least=2) for piece in some) > 1  # `# row 1` is no title
            if are_grids and not _is_a_graph(self.source):
                return map(_with_its_title, self._sources(pieces, self._puzzle_of(*some)))
        return None

    def after_a_count(self) -> Iterator[Source] | None:
        counted = re.match(r"\s*([2-9]|[1-9]\d{1,3}) *\n", self.text)
        if not counted or len(self.text) > 3 * LONGEST_TRIAL:
            return None
        _, *rows = _rows(self.text)
        height, spare = divmod(len(rows), int(counted[1]))
        if height < 2 or spare:
            return None
        starts = [row.gap for row in rows[::height]]
        pieces = [Token(self.text[start:end], start) for start, end in pairwise([*starts, len(self.text)])]
        trial = self._apart(pieces[:3])
        return self._sources(pieces, trial.puzzle) if trial else None

    def after_gaps(self) -> Iterator[Source] | None:
        rows = list(_rows(self.text[:LONGEST_TRIAL], most=MOST_ROWS_TO_A_GAP))
        if len(rows) < 4:
            return None
        head = self.text[: 3 * LONGEST_TRIAL]
        for starts_in in _ways_to_cut(rows):
            some = list(islice(_cut(head, starts_in(head)), 3))
            if len(some) > 1 and (trial := self._apart(some)):
                return self._sources(_cut(self.text, starts_in(self.text)), trial.puzzle)
        return None

    def _apart(self, pieces: list[Token]) -> Trial | None:
        """The trial of a piece, if two of these read alone, and better than they or the file do as one."""
        heading = self.reader.heading(self.source)

        def trial_of(text: str) -> Trial:
            is_small = len(text) <= LONGEST_TRIAL and _has_rows(text, least=2)
            return self.reader.trial(self._source(text.lstrip("\n"), 1, heading)) if is_small else Trial()

        trials = {0: trial_of(pieces[0].text)}
        for index in range(1, len(pieces)):
            if sum(not trial.fit for trial in trials.values()) < len(pieces) - 1:  # two may still read
                trials[index] = trial_of(pieces[index].text)
        if len(read := [index for index, trial in trials.items() if trial.fit]) < 2:
            return None
        together, alone = "".join(piece.text for piece in pieces[read[0] : read[1] + 1]), trials[read[0]]
        is_apart = len(together) <= LONGEST_TRIAL and all(
            trial_of(text).fit < alone.fit for text in (together, self.text)
        )
        return alone if is_apart else None

    def _names_a_puzzle(self, heading: re.Match[str]) -> bool:
        name = heading[1] or heading[2]
        return name is None or self.reader.is_name(name)

    def _first_that_reads(self, texts: list[str]) -> Trial | None:
        """The trial of the first field or value that is a whole puzzle, and not just one row of a larger one."""
        heading = self.reader.heading(self.source)
        for text in texts:
            if len(text) <= LONGEST_TRIAL and _is_a_puzzle(text):
                trial = self.reader.trial(self._source(text, 1, heading))
                is_a_row = CELLS.fullmatch(text) and (trial.rows < 2 or self._is_one_square(text))
                if trial.fit and not is_a_row:
                    return trial
        return None

    def _puzzle_of(self, *pieces: Token) -> str:
        """The puzzle that the file's heading names, or else the one that its first pieces are recognised as."""
        small = (piece for piece in pieces if len(piece.text) <= LONGEST_TRIAL and not ADDRESS.search(piece.text))
        recognised = (self.reader.trial(self._source(piece.text, 1)).puzzle for piece in small)
        return self.reader.heading(self.source) or next(filter(None, recognised), "")

    def _is_one_square(self, line: str) -> bool:
        """Sixteen lines of sixteen cells are one grid, and not sixteen of 4 × 4."""
        rows = re.finditer(rf"(?<![\w.*?-])[\w.*?-]{{{len(line)}}}(?![\w.*?-])", self.text)
        return len(line) < 36 and len(list(islice(rows, len(line) + 1))) == len(line)

    def _sources(self, pieces: Iterable[Token], puzzle: str = "") -> Iterator[Source]:
        line, line_start, counted = 1, 0, 0
        for text, start in pieces:
            blank = len(text) - len(re.sub(r"\A(?:\n|={3,}\n|---\n(?=.{4}))+", "", text))
            line += self.text.count("\n", counted, start + blank)
            line_start = max(line_start, self.text.rfind("\n", counted, start + blank) + 1)
            counted = start + blank
            yield self._source(NEXT_BANNER.sub("", text[blank:]), line, puzzle, counted - line_start)

    def _source(self, text: str, line: int, puzzle: str = "", indent: int = 0) -> Source:
        source = Source(self.source.name, text, line=line, indent=indent, puzzle=puzzle)
        return _with_its_title(source) if LABEL.match(text) else source


def _cut(text: str, starts: Iterable[int]) -> Iterator[Token]:
    """The pieces that begin at these offsets. Prose above the first is dropped; later prose joins the next."""
    start, is_first = 0, True
    for end in starts:
        if _has_rows(text[start:end]):
            yield Token(text[start:end], start)
            start = end
        elif is_first and not _has_rows(text[:end]):
            start = end
        is_first = False
    yield Token(text[start:], start)


def _peeked(items: Iterator[T]) -> tuple[list[T], Iterator[T]]:
    """The first few items, and all of them."""
    some = list(islice(items, PIECES_ON_TRIAL))
    return some, chain(some, items)


def _lines_like(pattern: re.Pattern[str], text: str, start: int) -> Iterator[re.Match[str]]:
    """The matches at the starts of lines. In a text of long lines this is many times quicker than `finditer`."""
    while True:
        if found := pattern.match(text, start):
            yield found
        if not (start := text.find("\n", start) + 1):
            return


def _is_a_graph(source: Source) -> bool:
    """The comments of a graph's file may look like numbered titles."""
    from solver.reading import graphs

    return graphs.recognises(source)


def _with_its_title(piece: Source) -> Source:
    """A title that parts the puzzles is no guess, so the reader need not report it."""
    piece.prose.heading = piece.text.partition("\n")[0]
    piece.prose.start = len(piece.prose.heading) + 1
    return piece


def _is_a_puzzle(text: str) -> bool:
    """Whether a field or a value has the shape of a whole puzzle."""
    is_square = bool(CELLS.fullmatch(text)) and isqrt(len(text)) ** 2 == len(text)
    return is_square or "\n" in text.strip() or bool(ADDRESS.search(text) or re.match(r"\[\s*[\[\"]|\{", text))


def _is_a_spread_square(line: str) -> bool:
    """Whether a line has the cells of a square grid, each one character, with a separator between each two."""
    cells = (len(line.strip()) + 1) // 2
    return cells >= 36 and isqrt(cells) ** 2 == cells and bool(re.fullmatch(r"\s*(?:[\w.-][ ,;\t])+[\w.-]\s*", line))


# Rows and gaps


class _GridLine(NamedTuple):
    """A line that is no prose."""

    text: str
    start: int
    gap: int  # the offset at which the empty lines and the prose above it begin
    follows_a_gap: bool
    is_titled: bool  # there are words in that gap


def _rows(text: str, most: int | None = None) -> Iterator[_GridLine]:
    def all_rows() -> Iterator[_GridLine]:
        gap, is_titled = 0, False
        for line in re.finditer(".+", text):
            if _is_prose(line[0]) or LABEL.match(text, line.start()):
                is_titled = True
            elif FILLED.search(line[0]):
                yield _GridLine(line[0], line.start(), gap, gap < line.start() or not gap, is_titled)
                gap, is_titled = line.end() + 1, False

    return islice(all_rows(), most)


def _is_prose(line: str) -> bool:
    """A line of letters alone may be a row of rooms, and a line with brackets a fact."""
    if BANNER.fullmatch(line):
        return True
    is_worded = has_words(line[:200]) and not re.fullmatch(r"\s*([a-z.-]+|[A-Z.-]+)\s*|.*\)\.", line[:200])
    return (is_worded and not ADDRESS.search(line[:200])) or bool(UNDERLINE.fullmatch(line) and "=" in line)


def _has_rows(text: str, least: int = 1) -> bool:
    return len(list(_rows(text, least))) == least


def _ways_to_cut(first_rows: list[_GridLine]) -> Iterator[Callable[[str], Iterator[int]]]:
    """The ways that the first rows of a text suggest. Each gives the offsets at which the pieces of a text begin."""
    first, *others = first_rows
    if len(size := numbers_in(first.text, 3)) > 1 or (size and size[0] < 100):
        if any(len(numbers_in(row.text, 3)) == len(size) for row in others[min(size[:2]) :]):
            yield partial(_size_lines, count=len(size))
        others = [row for row in others if numbers_in(row.text, 3)]  # the next puzzle has a size line too
    if any(row.is_titled for row in others):
        yield lambda text: (row.gap for row in _rows(text) if row.is_titled or not row.gap)
    if any(row.follows_a_gap for row in others):
        yield from (partial(_paragraphs, step=step) for step in range(1, MOST_PARAGRAPHS + 1))


def _paragraphs(text: str, step: int) -> Iterator[int]:
    """The offsets at which the puzzles begin, if each has `step` paragraphs."""
    return islice((row.gap for row in _rows(text) if row.follows_a_gap), 0, None, step)


def _size_lines(text: str, count: int) -> Iterator[int]:
    """The offsets of the lines of `count` numbers, leaving out those that must be rows of the grid above."""
    due = 0
    for row in _rows(text):
        due -= 1
        if due < 0 and len(size := numbers_in(row.text, 3)) == count:
            due = min(size[:2])
            yield row.gap


# JSON


def _json_values(text: str) -> Iterator[Token]:
    """The values that follow each other in a text. If it is one list of grids, objects or strings, its items."""
    listed = re.match(r'\s*(?:\{\s*"\w+"\s*:\s*)?\[(?=\s*(\[\s*\[|[{"]))', text)
    start, decoder = listed.end() if listed else 0, json.JSONDecoder()
    if not listed and not re.search(r"[\]}]\s*\n[\[{]", text[:LONGEST_TRIAL]):
        return
    while (start := _after_gap(text, start)) < len(text) and not (listed and END_OF_LIST.match(text, start)):
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):  # its reader will say what is wrong
            end = text.find("\n", start) % (len(text) + 1)
        yield Token(text[start:end], start)
        start = end


def _after_gap(text: str, start: int) -> int:
    gap = BETWEEN_VALUES.match(text, start)
    return gap.end() if gap else start


def _json_puzzle(value: Token) -> Token:
    """A string stands for its text, and an object for its first string that is a puzzle, if it has one."""
    if not value.text.startswith(('"', "{")):
        return value
    try:
        loaded = json.loads(value.text)
    except (ValueError, RecursionError):
        return value
    if isinstance(loaded, str):
        return Token(loaded, value.start)
    strings = [text for text in loaded.values() if isinstance(text, str)]
    return next((Token(strings[place], value.start) for place in _puzzle_columns(strings)), value)


# Columns


class _Record(NamedTuple):
    """A line of a table. A field in quotes may go on over further lines."""

    line: int
    text: str  # of its first line
    fields: list[str]

    def field(self, column: int) -> str:
        """A line that lacks the field is handed on whole, for the puzzle's reader to refuse."""
        return self.fields[column].strip(" ") if any(self.fields[column : column + 1]) else self.text

    def start(self, column: int) -> int:
        return max(self.text.find(self.field(column)), 0)

    @property
    def address(self) -> str:
        return next(filter(ADDRESS.search, self.fields), self.text)


def _may_hold_a_puzzle(line: str) -> bool:
    """By a glance for a field that is one, or for a quote that stays open."""
    return bool(line.count('"') % 2 or '"[[' in line) or any(map(_is_a_puzzle, re.findall(r'[^\s,;:|"\[{]{11,}', line)))


def _column_of_puzzles(records: list[_Record]) -> int | None:
    """One record with a slip must not turn the choice to the solutions, so any field with empty cells decides."""
    found = [(place, record.fields[place]) for record in records for place in _puzzle_columns(record.fields)]
    with_empty_cells = (place for place, field in found if re.search("[-._0]", field))
    return next(with_empty_cells, found[0][0] if found else None)


def _puzzle_columns(fields: list[str]) -> list[int]:
    """The places of the fields that are puzzles. One with empty cells comes before what may be its solution."""
    places = [place for place, field in enumerate(fields) if _is_a_puzzle(field.strip(" "))]
    return sorted(places, key=lambda place: not re.search("[-._0]", fields[place]))


def _records(source: Source, model: str) -> Iterator[_Record]:
    """The lines of a table whose rows are like `model`, without its header, its comments and its titles."""
    delimiter = next((mark for mark in DELIMITERS if mark in model), ":" if re.search(r":[\w.]{16}", model) else " ")
    quote = '"' if '"' in model else None  # so that a stray quote in one line does not swallow the rest
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in re.finditer(".*\n|.+", source.text):
            taken.append(line[0])
            yield line[0]

    table, is_first = csv.reader(lines(), delimiter=delimiter, quotechar=quote, skipinitialspace=True), True
    try:
        for fields in table:
            text, line = taken[0].rstrip(), table.line_num - len(taken) + 1
            if len(taken) > 1 or not _is_no_record(text, is_first, is_table=delimiter != " "):
                is_first = False
                yield _Record(line, text, fields)
            taken.clear()
    except csv.Error as error:
        message = f"this line of the table cannot be read ({error}); is a quote left open?"
        raise InputError(message, source.name, table.line_num - len(taken) + 1, 1) from None


def _is_no_record(line: str, is_first: bool, is_table: bool) -> bool:
    """Whether a line is empty, a comment or a title. Above the first record it may be a header or a count too."""
    if not FILLED.search(line) or COMMENT.match(line):
        return True
    if (is_table and not is_first) or re.search(r'[\d.]{12}|"\[\[', line) or _may_hold_a_puzzle(line):
        return False
    is_a_count = is_first and re.fullmatch(r"\s*\d{1,7}", line)
    return bool(is_a_count or re.search(r"[^\W\d]{2}", line) or UNDERLINE.fullmatch(line))
