"""The header row and the index column of a table.

A first row or column that could be data is never dropped. It is kept, and the user is told. But if pandas commonly
writes its labels in just that way, the file is refused, as either reading may be wrong.
"""

import re
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from solver.reading.layout import LONGEST_LINE, SAMPLED_LINES, RowLayout, fields, filled_columns, is_number
from solver.reading.lists import HEAD_CHARACTERS
from solver.reading.page import Page
from solver.reading.prose import STAND_IN

INDEX_NAME = re.compile(r"rows?|row[_ .]?(id|names?|no)|index|idx|id|no\.?|#|unnamed: 0|y\W+x", re.IGNORECASE)
AXES = r"(?i)x|lon(g|gitude)?|lng|easting", r"(?i)y|lat(itude)?|northing"
LEAST_IN_A_ROW, LEAST_IN_A_COLUMN = 3, 4  # Fewer numbers than this may count up by chance.
MARGIN = re.compile(r'(?:[\s,;|]|"")*')


class Header(NamedTuple):
    names: tuple[str, ...] = ()  # of the columns
    has_index: bool = False  # it leaves room for an index column
    checked: bool = True  # that column must count the rows; else its labels may be any


def with_plain_labels(text: str) -> str:
    """R prints a matrix with `[,1]` over a column and `[1,]` before a row."""
    if "[,1]" not in text[:HEAD_CHARACTERS] and "[1,]" not in text[:HEAD_CHARACTERS].split():
        return text
    return re.sub(r"\[(?:,\d+|\d+,)\]", lambda label: label[0].strip("[,]").center(len(label[0])), text)


def take_labels(page: Page, layout: RowLayout) -> Header | None:
    """Take off the header row and the index column. A header of names may already be among the source's titles."""
    titles, (top, *rows) = page.source.prose.titles, page.first(SAMPLED_LINES)
    if header := _HeaderTest(top, rows, layout).header() if rows else None:
        page.take_top()
    for title in () if layout.alphabet.is_ragged else reversed(titles[-3:]):
        if not header and (header := _HeaderTest(title, [top, *rows], layout).named_header()):
            titles.remove(title)
    if not header:
        return None
    table = _HeaderTest("", page.first(SAMPLED_LINES), layout)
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


class _HeaderTest:
    """A line that may be a header, and the first lines below it."""

    def __init__(self, line: str, lines: list[str], layout: RowLayout) -> None:
        self.line, self.lines, self.layout, self.alphabet = line, lines, layout, layout.alphabet
        self.names = list(filter(None, top := fields(line[:LONGEST_LINE], layout.separator)))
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
        """The header that a line is, although it looks like a row. It must number the columns, or name them."""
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
        """Whether the line is a series such as c1, c2, c3, and the cells below it have no such names."""
        names, alphabet = self.names, self.alphabet
        if not _is_series(names) or any(alphabet.knows(name) or name in alphabet.marks for name in names):
            return False
        below = {_stem(cell) for row in self.rows for cell in row if cell}
        could_be_cells = alphabet.is_value(names[0]) and (alphabet.has_blanks or len(names) < 3)
        return below.isdisjoint(map(_stem, names)) and not could_be_cells

    def named_header(self) -> Header | None:
        """The header that a line of words is, if it is one. It has a name for each column, or for all but the first."""
        if not any(re.search(r"\w", name) for name in self.names) or self.line.lstrip().startswith(("# ", "%", "//")):
            return None
        if len(self.names) == self.width:
            return self._over_every_column()
        return self._over_all_but_the_first_column() if len(self.names) == self.width - 1 else None

    def _over_every_column(self) -> Header | None:
        """The first name is an index's if it is one such as `id`, or if only the others form a series."""
        names = self.names
        has_corner = INDEX_NAME.fullmatch(names[0]) or (_is_series(names[1:]) and not _is_series(names))
        if has_corner and (self._is_in_columns or _count_up(self.first_column)):
            return Header(tuple(names[1:]), has_index=len(names) > 1)
        return Header(tuple(names)) if self._is_in_columns or _is_series(names) or axes(names) else None

    def _over_all_but_the_first_column(self) -> Header | None:
        """pandas and R leave the index without a name. But a title may have as many words, so more evidence is needed.

        Above clues, the names must stand in columns, and the first column must number or name the rows.
        Above numbers, a series is enough, and so are any two of: columns, an indent or quotes, and numbered rows.
        """
        names, is_numbered = tuple(self.names), _count_up(self.first_column)
        if self.alphabet.marks:
            has_index = (is_numbered and len(self.rows) > 2) or self.has_row_names
            return Header(names, has_index=True) if self._is_in_columns and has_index else None
        is_set_off = self._is_indented() or '"' in self.line
        if _is_series(self.names) or (self._is_in_columns and is_set_off):
            return Header(names, has_index=True, checked=not is_set_off)
        if is_numbered and (self._is_in_columns or is_set_off):
            return Header(names, has_index=True)
        return Header(names) if self._is_indented() and self.has_row_names else None

    @property
    def _is_in_columns(self) -> bool:
        """Whether the names have separators or quotes, or form a series, unlike the words of a sentence."""
        is_parted = self.layout.separator or _is_series(self.names[1:]) or self.line.count('"') > 2
        return len(self.names) > 1 and bool(is_parted)

    def _is_indented(self) -> bool:
        """Whether the line starts further right than the rows: by a blank field, or else by spaces."""
        margins = (line.removesuffix(MARGIN.sub("", line, 1)) for line in (self.line, self.lines[0]))
        own, below = (margin.count(self.layout.separator) for margin in margins)  # "" counts the characters
        return own > below


def note_doubt(page: Page, layout: RowLayout, header: Header | None) -> None:
    """Say so if a first row or column that is read as data could be a header or an index."""
    if layout.alphabet.is_ragged or (header and header.has_index):
        return
    rows = [layout.cells(line) for line in page.first(SAMPLED_LINES)]
    if not header and len(rows) > 1:
        _weigh(page, layout, rows, "row", "a header", LEAST_IN_A_ROW)
    if layout.width > 1 and rows:
        columns = [[cell for row in rows for cell in row[place : place + 1]] for place in (0, 1)]
        _weigh(page, layout, columns, "column", "an index", LEAST_IN_A_COLUMN)


def _weigh(page: Page, layout: RowLayout, lines: list[list[str]], line: str, role: str, least: int) -> None:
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
    """Whether labels count up in steps of one, from 0, 1 or A."""
    if labels and [label.upper() for label in labels] == list(ascii_uppercase[: len(labels)]):
        return True
    numbers = _numbers(labels)
    return bool(numbers) and numbers[0] in (0, 1) and all(one + 1 == other for one, other in pairwise(numbers))


def _are_evenly_spaced(labels: list[str]) -> bool:
    steps = [other - one for one, other in pairwise(_numbers(labels))]
    return bool(steps and steps[0]) and all(abs(step - steps[0]) <= abs(steps[0]) / 100 for step in steps)


def _numbers(labels: list[str]) -> list[float]:
    """The labels as numbers, or an empty list if any of them is no number."""
    with suppress(ValueError):
        return [float(label.replace(",", ".")) for label in labels]
    return []


def _is_series(names: list[str]) -> bool:
    """Whether names form a series, such as c0, c1, c2 or A, B, C."""
    if len(names) < 2:
        return False
    if all(len(name) == 1 for name in names[:26]):
        return all(ord(one) + 1 == ord(other) for one, other in pairwise(names[:26]))
    stems = set(map(_stem, names))
    return _count_up(names) or (len(stems) == 1 and not stems & {"", *names} and len(set(names)) == len(names))


def _stem(name: str) -> str:
    return name.rstrip("0123456789")
