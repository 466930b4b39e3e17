"""The header row and the index column of a table.

A first row or column that is well-formed data is never dropped. It is kept and the user is told, unless pandas, R or
a spreadsheet commonly writes labels in just that way.
"""

import re
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from solver.reading.layout import GLANCE, LONGEST, Layout, fields, filled_columns, is_number
from solver.reading.lists import HEAD
from solver.reading.page import Page
from solver.reading.prose import STAND_IN

INDEX_NAME = re.compile(r"rows?|row[_ .]?(id|names?|no)|index|idx|id|no\.?|#|unnamed: 0|y\W+x", re.IGNORECASE)
AXES = r"(?i)x|lon(g|gitude)?|lng|easting", r"(?i)y|lat(itude)?|northing"
LEAST_IN_A_ROW, LEAST_IN_A_COLUMN = 3, 4  # labels, below which chance is the likelier cause
MARGIN = re.compile(r'(?:[\s,;|]|"")*')


class Header(NamedTuple):
    names: tuple[str, ...] = ()  # of the columns
    has_index: bool = False  # it leaves room for an index column
    checked: bool = True  # that column must count the rows; else its labels may be any


def with_plain_labels(text: str) -> str:
    """R prints a matrix with `[,1]` over a column and `[1,]` before a row."""
    if "[,1]" not in text[:HEAD] and "[1,]" not in text[:HEAD].split():
        return text
    return re.sub(r"\[(?:,\d+|\d+,)\]", lambda label: label[0].strip("[,]").center(len(label[0])), text)


def take_labels(page: Page, layout: Layout) -> Header | None:
    """A header that counts the columns is still on the page. One of names may have been taken with the titles."""
    titles, (top, *rows) = page.source.prose.titles, page.first(GLANCE)
    if header := _Table(top, rows, layout).header() if rows else None:
        page.take_top()
    for title in () if layout.alphabet.is_ragged else reversed(titles[-3:]):
        if not header and (header := _Table(title, [top, *rows], layout).named_header()):
            titles.remove(title)
    if not header:
        return None
    table = _Table("", page.first(GLANCE), layout)
    page.source.skipped.append("the header row")
    if table.has_row_names:
        header = header._replace(has_index=True, checked=False)
    if header.has_index:
        if header.checked and not table.has_index:
            raise page.error(
                "the line above looks like a header with an index column, but the first column does not number the "
                "rows. If that line is a row, a value in it is missing; if not, remove the header and the index"
            )
        _take_index(page, layout.separator)
    elif misplaced := [name for name in header.names[1:] if name.lower() in ("row", "index")]:
        raise page.error(f"the column {misplaced[0]!r} looks like an index; put it first, or remove it")
    return header


def _take_index(page: Page, separator: str) -> None:
    mark = re.escape(separator)
    label = rf'\n[ \t,;|]*+("[^"\n]*"|[^\s,;|][^{mark}\n]*) *{mark}?' if separator else r'\n[ \t]*+("[^"\n]*"|\S+)'
    body = re.sub(label, lambda found: "\n".ljust(len(found[0])), "\n" + page.body)
    page.text = page.text[: page.start] + body[1:] + page.text[page.end :]
    page.source.skipped.append("the index column")


class _Table:
    """A line that may be a header, and the first lines below it."""

    def __init__(self, line: str, lines: list[str], layout: Layout) -> None:
        self.line, self.lines, self.layout, self.alphabet = line, lines, layout, layout.alphabet
        self.names = list(filter(None, top := fields(line[:LONGEST], layout.separator)))
        self.rows = [layout.cells(row) for row in lines]
        self.first_column = [cell for row in self.rows if (cell := next(filter(None, row), ""))]
        self.width = len(self.rows[0])
        if self.alphabet.has_blanks:  # a last column may have nothing but its label
            left, right = filled_columns([top[: max(map(len, self.rows))], *self.rows])
            self.width = right - left

    @property
    def has_index(self) -> bool:
        column = self.first_column
        return _count_up(column) or (len(column) > 2 and not self.alphabet.marks and _are_evenly_spaced(column))

    @property
    def has_row_names(self) -> bool:
        names = self.first_column
        are_words = not any(self.alphabet.is_value(name) or STAND_IN.fullmatch(name) for name in names)
        return self.width > 1 and len(set(names)) == len(names) and are_words

    def header(self) -> Header | None:
        """For a line that is like a row. It must count the columns, or have names that no row has."""
        line, cells = self.line, self.names
        if self.alphabet.marks and not self.alphabet.is_ragged and self._has_names_unlike_the_cells():
            return self.named_header()
        named = bool(cells) and not _count_up(cells[:2]) and not is_number(cells[0])
        labels = cells[named:]
        if not 0 < len(labels) == self.width - 1 or (named and STAND_IN.fullmatch(cells[0])):
            return None
        if self.alphabet.marks:  # then the line could well be a row, so the index must bear it out
            is_header = len(labels) > 2 and _count_up(labels) and self.has_index and len(self.lines) > 2
            is_header &= not named or bool(INDEX_NAME.fullmatch(cells[0]))
        elif named:
            is_a_row_name = _is_series([cells[0], self.first_column[0]])
            is_header = _count_up(labels) and bool(INDEX_NAME.fullmatch(cells[0]) or (labels[2:] and not is_a_row_name))
        elif self._is_indented():
            is_header = _count_up(labels) or (len(labels) > 2 and _are_evenly_spaced(labels))
        else:
            is_header = _count_up(labels) and (len(labels) > 2 or '"' in line)
        return Header(has_index=True) if is_header else None

    def _has_names_unlike_the_cells(self) -> bool:
        """Such as c1, c2, c3, unless the rooms below have such names too."""
        names, alphabet = self.names, self.alphabet
        if not _is_series(names) or any(alphabet.knows(name) or name in alphabet.marks for name in names):
            return False
        below = {_stem(cell) for row in self.rows for cell in row if cell}
        could_be_cells = alphabet.is_value(names[0]) and (alphabet.has_blanks or len(names) < 3)
        return below.isdisjoint(map(_stem, names)) and not could_be_cells

    def named_header(self) -> Header | None:
        line, names, width = self.line, self.names, self.width
        if not any(re.search(r"\w", name) for name in names) or line.lstrip().startswith(("# ", "%", "//")):
            return None
        in_columns = len(names) > 1 and bool(self.layout.separator or _is_series(names[1:]) or line.count('"') > 2)
        has_index = _count_up(self.first_column)
        if len(names) == width:
            has_corner = INDEX_NAME.fullmatch(names[0]) or (_is_series(names[1:]) and not _is_series(names))
            if has_corner and (in_columns or has_index):
                return Header(tuple(names[1:]), has_index=len(names) > 1)
            return Header(tuple(names)) if in_columns or _is_series(names) or axes(names) else None
        if len(names) != width - 1:
            return None
        if self.alphabet.marks:  # a title may have as many parts, so the index must bear it out
            has_index = (has_index and len(self.rows) > 2) or self.has_row_names
            return Header(tuple(names), has_index=True) if in_columns and has_index else None
        is_set_off = self._is_indented() or '"' in line
        if _is_series(names) or (in_columns and is_set_off):
            return Header(tuple(names), has_index=True, checked=not is_set_off)
        if (is_set_off or in_columns) and has_index:
            return Header(tuple(names), has_index=True)
        return Header(tuple(names)) if self._is_indented() and self.has_row_names else None

    def _is_indented(self) -> bool:
        """By a blank field, where there is a separator."""
        margins = (line.removesuffix(MARGIN.sub("", line, 1)) for line in (self.line, self.lines[0]))
        own, below = (margin.count(self.layout.separator) for margin in margins)  # "" counts the characters
        return own > below


def note_doubt(page: Page, layout: Layout, header: Header | None) -> None:
    """Say so if a first row or column that is read as data could be a header or an index."""
    if layout.alphabet.is_ragged or (header and header.has_index):
        return
    rows = [layout.cells(line) for line in page.first(GLANCE)]
    if not header and len(rows) > 1:
        _weigh(page, layout, rows, "row", "a header", LEAST_IN_A_ROW)
    if layout.width > 1 and rows:
        columns = [[cell for row in rows for cell in row[place : place + 1]] for place in (0, 1)]
        _weigh(page, layout, columns, "column", "an index", LEAST_IN_A_COLUMN)


def _weigh(page: Page, layout: Layout, lines: list[list[str]], line: str, role: str, least: int) -> None:
    first, is_numeric = lines[0], not layout.alphabet.marks
    if len(first) < 2 or not first[0].isdecimal() or not _count_up(first):
        return
    from_pandas, is_long = layout.separator and first[0] == "0", len(first) >= least
    if is_numeric and from_pandas and is_long and not _are_evenly_spaced(lines[1]):
        raise page.error(
            f"the first {line} counts 0, 1, 2…, so it could be {role} or data. "
            f"If it is {role}, remove it; if it is data, write its first value as 0.0"
        )
    if (from_pandas or is_long) if is_numeric else (from_pandas and is_long):
        page.source.notes.append(f"took the first {line} for data, though it counts up as {role} would")


def axes(names: list[str] | tuple[str, ...]) -> list[int]:
    """Which of three columns are x, y and the height, if their names tell."""
    found = [place for axis in AXES for place, name in enumerate(names[:4]) if re.fullmatch(axis, name)]
    return [*found, 3 - sum(found)] if len(names) == 3 and len(found) == 2 else []


def _count_up(labels: list[str]) -> bool:
    """From 0, 1 or A."""
    if labels and [label.upper() for label in labels] == list(ascii_uppercase[: len(labels)]):
        return True
    numbers = _numbers(labels)
    return bool(numbers) and numbers[0] in (0, 1) and all(one + 1 == other for one, other in pairwise(numbers))


def _are_evenly_spaced(labels: list[str]) -> bool:
    steps = [other - one for one, other in pairwise(_numbers(labels))]
    return bool(steps and steps[0]) and all(abs(step - steps[0]) <= abs(steps[0]) / 100 for step in steps)


def _numbers(labels: list[str]) -> list[float]:
    """None at all, unless each is one."""
    with suppress(ValueError):
        return [float(label.replace(",", ".")) for label in labels]
    return []


def _is_series(names: list[str]) -> bool:
    """Such as c0, c1, c2 or A, B, C."""
    if len(names) < 2:
        return False
    if all(len(name) == 1 for name in names[:26]):
        return all(ord(one) + 1 == ord(other) for one, other in pairwise(names[:26]))
    stems = set(map(_stem, names))
    return _count_up(names) or (len(stems) == 1 and not stems & {"", *names} and len(set(names)) == len(names))


def _stem(name: str) -> str:
    return name.rstrip("0123456789")
