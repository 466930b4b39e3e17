"""How the rows of a table of numbers are laid out, and which lines cannot be among them."""

import re
from collections import Counter
from itertools import groupby, islice
from typing import NamedTuple

from solver.core.source import WORD
from solver.reading.page import MOST_PROSE, Page
from solver.reading.tokens import separator_of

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
ENOUGH = 2000  # characters to judge a line by
LONGEST = 1_000_000  # characters of a line that are looked at
GLANCE = 20  # lines, and values in each


class Layout(NamedTuple):
    separator: str  # empty for white space
    width: int

    def cells(self, line: str) -> list[str]:
        """Those that are not empty, without their quotes."""
        text = line[:LONGEST].replace('"', " ")
        if not self.separator:
            return text.split()
        return [cell for part in text.split(self.separator) if (cell := part.strip())]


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
    is_value = [is_number(field) or bool(STAND_IN.fullmatch(field)) for field in fields]
    words = [field for field, value in zip(fields, is_value, strict=True) if not value]
    if not any(map(is_number, fields)):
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


def _could_be_names(cells: list[str]) -> bool:
    """Columns have names that differ, and a rule is drawn with longer strokes than a missing value."""
    return 2 * len(set(cells)) > len(cells) + (len(cells) > 1) or all(re.fullmatch("[-:=_]{2,}", c) for c in cells)
