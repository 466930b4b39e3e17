"""How the rows of a table are parted into cells, and which lines cannot be among them. It may hold heights or clues."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from solver.core.source import COMMENT, WORD
from solver.reading.page import MOST_PROSE, UNDERLINE, Page, Token, has_words

SEPARATORS = ";|\t,"  # beside any of the others, a comma is part of a value
NUMBER_LIKE = re.compile(r"[^\w]*\d.*|\D?\d{3,}")  # also with a slip in it
DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?([./])\d\d?\1\d{4}|\d+(:|st|nd|rd|th)")
# What programs write where they have no number, and letters that are typed for digits.
STAND_IN = re.compile(
    r"[-+]?(nan|inf(inity)?)|n/?[ad]|null|nil|none|no_?data(_value)?|missing|void|err(or)?(:?\d+)?|#[a-z/0-9]+[!?]|#n/a"
    r"|<na>|[-–—?*.]|(?-i:[OoIl]+)|([a-z])\5+",
    re.IGNORECASE,
)
TITLE = re.compile(
    r"(level|puzzle|map|terrain|grid|example|fig(ure)?|table|case|test|plot|no|day|sheet|page|sample|input|size)\b",
    re.IGNORECASE,
)
YEAR_OR_ITEM = re.compile(r"(19|20)\d\d\b|\d+[.)] [A-Z]")
FIELD = re.compile(r'[^\s,;|"]+')
LETTERS = r"\s*(?=\S*?[^\W\d_])(?![A-Z][a-z]{2,}\d*\W*$)\S++\s*"  # a row of them, but no name
EMPTY_MARKS = frozenset("-._")
ENOUGH = 2000  # characters to judge a line by
LONGEST = 1_000_000  # characters of a line that are looked at
GLANCE = 20  # lines, and values in each


class Layout(NamedTuple):
    separator: str  # empty for white space
    width: int
    has_clues: bool = False  # then a cell may also be blank, or any one character

    def cells(self, line: str) -> list[str]:
        """Without their quotes."""
        text = line[:LONGEST].replace('"', " ")
        if not self.separator:
            return text.split()
        return [cell for part in text.split(self.separator) if (cell := part.strip()) or self.has_clues]


def separator_of(lines: Sequence[str], among: str = SEPARATORS) -> str:
    """The one that parts most lines, or an empty string for white space."""
    return next((mark for mark in among if most(_parts(mark, line) for line in lines)), "")


def _parts(separator: str, line: str) -> bool:
    if separator != "\t":
        return separator in line
    spaces = len(re.findall(r"(?<=\S) +\S", line))  # tabs among those, or among commas, only line the columns up
    return line.count("\t") > spaces and not re.search(r",\s|\s,", line)


def split(line: Token, separator: str) -> Iterator[Token]:
    """The cells without their quotes. Between two separators there is one, even if it is blank."""
    mark = re.escape(separator)
    cell = rf'(?:^|(?<={mark}))[^\S{mark}]*("[^"]*" *(?={mark}|$)|[^{mark}]*)' if separator else r"(\S+)"
    for found in re.finditer(cell, line.text):
        text = found[1].strip()
        is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
        yield Token(text[1:-1].strip() if is_quoted else text, line.start + found.start(1))


def is_number(cell: str) -> bool:
    """Whether it is meant as one."""
    return bool(NUMBER_LIKE.fullmatch(cell)) and not DATE.fullmatch(cell)


def layout_of_line(line: str) -> Layout:
    separator = separator_of([line[:LONGEST].strip()])
    return Layout(separator, len(Layout(separator, 0).cells(line)))


def layout_of_rows(page: Page) -> Layout:
    """The layout in which the first lines hold the most digits. Titles and headers are outvoted."""
    votes: Counter[Layout] = Counter()
    rows = 0
    for line in islice(page.downwards(), MOST_PROSE + GLANCE):
        if not re.search(r"\d", line):
            continue
        layout = layout_of_line(line)
        cells = layout.cells(line[:2000])[:GLANCE]
        numbers = [cell for cell in cells if is_number(cell)]
        is_row = len(cells) - len(numbers) <= min(len(numbers) - 1, 1)  # it may have a name
        votes[layout] += len("".join(numbers)) * (100 if is_row else 1)
        rows += is_row
        if rows == GLANCE or (rows > 2 and len(line) > 10_000):
            break
    if not votes:
        raise page.error("there are no numbers in this text")
    return max(reversed(votes), key=votes.__getitem__)


def is_prose(line: str, rows: Layout) -> bool:
    """Whether a line cannot be one of the rows. In doubt it is a row with a slip in it, and so gets refused."""
    text = line[:ENOUGH].strip(' \t,;|"')
    fields = FIELD.findall(text)
    if not fields or (re.match(r"[#%](?![,;\t])|//", text) and not STAND_IN.fullmatch(fields[0])):
        return True
    fills_a_row = len(rows.cells(line)) == rows.width
    is_plain = [is_number(field) or (rows.has_clues and len(field) == 1) for field in fields]
    is_value = [plain or bool(STAND_IN.fullmatch(field)) for field, plain in zip(fields, is_plain, strict=True)]
    words = [field for field, value in zip(fields, is_value, strict=True) if not value]
    if not any(is_plain):
        return not fills_a_row or (bool(words) and _could_be_names(rows.cells(text)))

    values = len(fields) - len(words)
    longest_run = max(len(list(run)) for value, run in groupby(is_value) if value)
    if not words or longest_run >= rows.width > 1:
        return False
    if fills_a_row and rows.width > 1:
        if values > len(words) + 1 or (rows.separator and values > 1):
            return False
        return not rows.separator and bool(TITLE.match(text) or len(set(words)) >= max(values, 2))
    if not is_value[0] and re.match(r"[^\W\d_]{2}", text):
        return text[0].isupper() or values <= len(words) or bool(TITLE.match(text))
    if rows.width == 1 and not YEAR_OR_ITEM.match(text):
        return not is_value[0]
    return bool(WORD.search(text)) and values <= len(words)


def lines_of_clues(page: Page, separators: str) -> list[Token]:
    """Takes the prose off. Blocks differ in width, so only a comment, a rule or a line with words can be that."""
    lines = [line for line in page.first(50) if not COMMENT.match(line) and not UNDERLINE.fullmatch(line)]
    plain = [line for line in lines if not has_words(line)]
    rows_are_words = len(plain) < 2 or 2 * len(plain) < len(lines) - 2
    sample = lines if rows_are_words else plain
    separator = separator_of(sample, separators)
    parted = bool(separator) or most(len(line.split()) > 1 for line in sample)
    lettered = Counter(len(line.strip()) for line in page.body.split("\n") if re.fullmatch(LETTERS, line))

    def width_of(line: str) -> int:
        return len(list(split(Token(line, 0), separator)) if parted else line.strip())

    rows = Layout(separator, usual(map(width_of, reversed(sample))), has_clues=True)

    def is_comment(line: str) -> bool:
        """`# . 2` is rather a row where the others have three cells, and so are `##.2` and `#N/A,2,3`."""
        if not COMMENT.match(line) or re.fullmatch(r"##[#.\d-]*", line.strip()):
            return False
        if re.search(r"[^\W\d_]{2}", line):
            return is_prose(line, rows)
        return not (parted and width_of(line) == rows.width > 1)

    def is_row(line: str) -> bool:
        fills_a_row, prose = width_of(line) == rows.width, page.source.prose
        if is_comment(line) or line.lstrip().startswith(("http://", "https://")):
            return False
        if UNDERLINE.fullmatch(line):
            is_empty_row = not parted and "=" not in line and (fills_a_row or not (prose.heading or prose.titles))
            return is_empty_row or separator == "|"
        are_letters = bool(re.fullmatch(LETTERS, line))
        if not has_words(line) or (are_letters and lettered[len(line.strip())] > 1):
            return True
        if parted:
            first = line.strip().partition(" ")[0]
            is_a_title = has_words(first) and not STAND_IN.fullmatch(first) and not (separator and separator in line)
            return (rows_are_words and fills_a_row) or not (is_a_title or is_prose(line, rows))
        return " " not in line.strip() and not EMPTY_MARKS.isdisjoint(line) and (fills_a_row or are_letters)

    page.take_prose(is_row)
    return page.rows(is_comment)


def _could_be_names(cells: list[str]) -> bool:
    """Columns have names that differ, and a rule is drawn with longer strokes than a missing value."""
    return 2 * len(set(cells)) > len(cells) + (len(cells) > 1) or all(re.fullmatch("[-:=_]{2,}", c) for c in cells)


def usual(numbers: Iterable[int]) -> int:
    return next((number for number, _ in Counter(numbers).most_common(1)), 0)


def most(truths: Iterable[object]) -> bool:
    return sum(1 if truth else -1 for truth in truths) > 0
