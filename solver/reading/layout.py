"""What the cells of a grid may hold, and how its rows are parted into them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from solver.core.source import COMMENT
from solver.reading.page import JUDGED_CHARACTERS, MOST_PROSE_LINES, UNDERLINE, Page, Token, has_words, numbers_in

SEPARATORS = ";|\t,"  # The first that a line has parts its cells, so beside a semicolon a comma is a decimal mark.
BARS = str.maketrans("│┃║", "|||")
NUMBER_LIKE = re.compile(r"[^\w]*\d.*|\D?\d{3,}")  # A number with a typing slip in it fits too.
DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?([./])\d\d?\1\d{4}|\d+(:|st|nd|rd|th)")
# A date, an address, or the line that tells Excel the separator.
NEVER_A_ROW = re.compile(r"\s*(sep=.|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|\d\d? [A-Z][a-z]+,? \d{4}|https?://.*)[\s,;]*")
LETTERS = re.compile(r"\s*(?=\S*?[^\W\d_])(?![A-Z][a-z]{2,}\d*\W*$)\S++\s*")  # This is a row of letters, but no name.
LONGEST_LINE = 1_000_000  # Only so many characters of a line are parted into cells to find its layout.
DECISIVE_VOTES = 10_000  # A layout with this many has won, as no title is so long.
SAMPLED_LINES = 20  # So many lines vote on the layout, each with at most as many of its cells.


class Alphabet(NamedTuple):
    """What a reader takes for a cell. By default, that is a number."""

    marks: str = ""  # characters that are a cell each, even with nothing between them
    is_open: bool = False  # the rows may show further marks
    knows: Callable[[str], bool] = lambda cell: False  # whether a word is a clue
    has_blanks: bool = False  # a blank field is a cell
    separators: str = SEPARATORS
    constants: int = 0  # further numbers that the size line may have
    is_ragged: bool = False  # the rows are those of several blocks, which differ in width

    def is_value(self, cell: str) -> bool:
        return (bool(self.marks) and len(cell) == 1) or is_number(cell) or self.knows(cell)

    @property
    def is_of_characters(self) -> bool:
        """Whether every cell is a single character."""
        return bool(self.marks) and not self.has_blanks


NUMBERS = Alphabet()


class RowLayout(NamedTuple):
    """How the rows of a grid are parted into cells, and how many cells each has."""

    separator: str  # empty for white space
    width: int
    alphabet: Alphabet = NUMBERS

    def cells(self, line: str) -> list[str]:
        """The cells of a line. A blank field is one only if the alphabet says so."""
        if self.alphabet.has_blanks:
            return fields(line[:LONGEST_LINE], self.separator)
        return list(filter(None, fields(line[:LONGEST_LINE].replace('"', " "), self.separator)))


def fields(line: str, separator: str) -> list[str]:
    """The texts of a line's cells. This is much quicker than `split`, which finds their offsets too."""
    if '"' in line:
        return [token.text for token in split(Token(line, 0), separator)]
    return list(map(str.strip, line.split(separator))) if separator else line.split()


def split(line: Token, separator: str) -> Iterator[Token]:
    """The cells of a line, without their quotes. Between two separators there is a cell, even if it is blank."""
    mark = re.escape(separator)
    cell = rf'(?:^|(?<={mark}))[^\S{mark}]*("[^"]*" *(?={mark}|$)|[^{mark}]*)' if separator else r"(\S+)"
    for found in re.finditer(cell, line.text):
        text = found[1].strip()
        is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
        yield Token(text[1:-1].strip() if is_quoted else text, line.start + found.start(1))


def is_number(cell: str) -> bool:
    """Whether a cell is meant as a number, even if it is mistyped. A date is not."""
    return bool(NUMBER_LIKE.fullmatch(cell)) and not DATE.fullmatch(cell)


def layout_of_line(line: str, alphabet: Alphabet = NUMBERS) -> RowLayout:
    text = line[:LONGEST_LINE].strip(" " if alphabet.has_blanks else None)
    separator = next((mark for mark in alphabet.separators if _parts(mark, text)), "")
    return RowLayout(separator, len(RowLayout(separator, 0, alphabet).cells(line)), alphabet)


def _parts(separator: str, line: str) -> bool:
    if separator != "\t" or separator not in line:
        return separator in line
    spaces = len(re.findall(r"(?<=\S) +\S", line))  # tabs among those, or among commas, only line the columns up
    return line.count("\t") > spaces and not re.search(r",\s|\s,", line)


def layout_of_rows(page: Page, alphabet: Alphabet) -> RowLayout:
    """The layout that the first lines vote for. A row counts a hundred times as much as a title or a size line."""
    votes: Counter[RowLayout] = Counter()
    rows, has_size, above = 0, False, list[str]()
    for line in islice(page.downwards(), MOST_PROSE_LINES + SAMPLED_LINES):
        if NEVER_A_ROW.fullmatch(line) or (COMMENT.match(line) and not alphabet.is_of_characters):
            continue
        layout = layout_of_line(line, alphabet)
        cells = layout.cells(line[:JUDGED_CHARACTERS])[:SAMPLED_LINES]
        values = list(filter(alphabet.is_value, cells))
        if alphabet.marks:
            is_row = (
                len(values) == len(cells) or not has_words(line[:JUDGED_CHARACTERS]) or bool(LETTERS.fullmatch(line))
            )
            # Words are cells too, if a line has as many as the one above it, and some of the same.
            is_row |= alphabet.has_blanks and len(cells) == len(above) > 1 and bool(set(cells) & set(above) - {""})
        else:
            is_row = len(cells) - len(values) <= min(len(values) - 1, 1)  # it may have a name
        rows, above = rows + is_row, cells
        # Among marks, the first line of numbers is likely the size, and a line of dashes may be a rule.
        if alphabet.marks and (UNDERLINE.fullmatch(line) or (not has_size and (has_size := bool(numbers_in(line, 3))))):
            is_row = False
        votes[layout] += (len(cells) + len("".join(cells if is_row else values))) * (100 if is_row else 1)
        if rows == SAMPLED_LINES or (rows > 2 and votes[layout] > DECISIVE_VOTES):
            break
    return max(reversed(votes), key=votes.__getitem__, default=RowLayout("", 1, alphabet))


def are_runs_of_cells(words: Sequence[Sequence[str]]) -> bool:
    """Whether the words are groups of one-character cells, as in `53. .7. ...` or `530 070 000`."""
    texts = {word for row in words for word in row}
    if len(set(map(len, texts))) != 1:
        return False
    is_square = sum(map(len, words[0])) == len(words)
    return any(re.search(r"\w[-._]+$|^[._]\w", text) or (is_square and re.match(r"0\d", text)) for text in texts)


def filled_columns(rows: list[list[str]]) -> tuple[int, int]:
    """The first column that has anything in it, and the one after the last."""
    columns = {column for row in rows for column, cell in enumerate(row) if cell}
    return min(columns, default=0), max(columns, default=-1) + 1


def usual(numbers: Iterable[int]) -> int:
    return next((number for number, _ in Counter(numbers).most_common(1)), 0)


def most(truths: Iterable[object]) -> bool:
    return sum(1 if truth else -1 for truth in truths) > 0
