"""Tells the rows of a grid from prose. In doubt a line is a row with a slip in it, and so gets refused."""

import re
from collections import Counter
from functools import cached_property
from itertools import groupby, islice

from solver.core.source import COMMENT, WORD
from solver.reading.layout import DATE_OR_ADDRESS, LETTERS, Layout
from solver.reading.page import UNDERLINE, Page, has_words, numbers_in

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
PHRASE = re.compile(r"[A-Z][a-z]{2}|[a-z]{3} +\w|\w +[a-z]{3}")
FIELD = re.compile(r'[^\s,;|"]+')
ENOUGH = 2000  # characters to judge a line by
GLANCE = 50  # lines that show what is usual


class RowTest:
    """Goes by the cells of a line where those are parted, and else by its characters."""

    def __init__(self, page: Page, layout: Layout) -> None:
        self.page, self.layout = page, layout
        alphabet, self._body = layout.alphabet, page.body if layout.alphabet.has_blanks else ""
        self.by_characters = alphabet.is_of_characters or (alphabet.has_blanks and layout.width == 1)
        self._squeeze = str.maketrans(dict.fromkeys(set(' \t,;"') - set(alphabet.marks)))

        lines = [line[:ENOUGH] for line in page.first(GLANCE) if not self._is_comment(line)] if alphabet.marks else []
        self._rows_are_words = alphabet.has_blanks and sum(not has_words(line) for line in lines) < len(lines) / 2
        lines = [line for line in lines if alphabet.has_blanks or not numbers_in(line)]
        lines = [line for line in lines if not self._is_unparted(line)]
        rows = [line.translate(self._squeeze) for line in lines if not PHRASE.search(line)]
        rows = [row for row in rows if alphabet.is_open or not row.strip(alphabet.marks)]
        self._lengths = dict(Counter(map(len, reversed(rows))).most_common(1 if alphabet.is_open else None))
        self._marks = set(alphabet.marks).union(*(row for row in rows if len(row) in self._lengths))

    def is_row(self, line: str) -> bool:
        """Or a size line."""
        line, alphabet = line[:ENOUGH] if self.by_characters else line, self.layout.alphabet
        if self._is_comment(line) or DATE_OR_ADDRESS.fullmatch(line):
            return False
        if numbers_in(line, 2 + alphabet.constants):
            return True
        if alphabet.marks and UNDERLINE.fullmatch(line):
            return self._is_an_empty_row(line)
        if alphabet.has_blanks:
            return self._is_a_row_of_clues(line)
        return self._has_the_characters_of_a_row(line) if self.by_characters else not self._has_the_cells_of_prose(line)

    def begins_the_grid(self, line: str) -> bool:
        """Above the size of a grid of characters, only a plain row does. So there any title will do."""
        if self.layout.alphabet.is_of_characters and self._has_a_size:
            marks = set(line.translate(self._squeeze))
            return len(numbers_in(line)) == 2 or (len(marks) > 1 and marks <= self._marks)
        return self.is_row(line)

    @cached_property
    def _has_a_size(self) -> bool:
        plain = (line for line in self.page.first(GLANCE)[:-1] if not has_words(line[:ENOUGH]))
        return any(len(numbers_in(line)) == 2 for line in islice(plain, 3))

    @cached_property
    def _lengths_of_letters(self) -> Counter[int]:
        return Counter(len(line.strip()) for line in self._body.split("\n") if LETTERS.fullmatch(line))

    def _fills_a_row(self, line: str) -> bool:
        return len(self.layout.cells(line)) == self.layout.width

    def _is_unparted(self, line: str) -> bool:
        """Where any letter may be a cell, only this tells a word from a row."""
        return self.layout.alphabet.is_open and self.layout.width > 1 and bool(re.fullmatch(r"\s*\w{2,}\s*", line))

    def _is_comment(self, line: str) -> bool:
        """`# . 2` is rather a row where the others have three cells, and so are `##.2` and `#N/A,2,3`."""
        marks, text = self.layout.alphabet.marks, line[:ENOUGH].strip(' \t,;|"')
        if not re.match(r"[#%](?![,;\t])|//", text) or STAND_IN.fullmatch(FIELD.findall(text)[0]):
            return False
        if not marks or (text[0] != "#" and text[0] not in marks):
            return True
        if self.layout.alphabet.is_of_characters or not COMMENT.match(line):
            return False  # it is judged as any other line
        if self.layout.width > 1:
            return bool(re.search(r"[^\W\d_]{2}", text)) or not self._fills_a_row(line)
        return not re.fullmatch(r"##[#.\d-]*", text)

    def _is_an_empty_row(self, line: str) -> bool:
        """Such as `-----`, which is rather a rule below a title, or above a size."""
        prose, row = self.page.source.prose, line.translate(self._squeeze)
        is_above_a_size = line == self.page.top and len(numbers_in(self.page.first(2)[-1])) == 2
        if not self.by_characters or is_above_a_size or not set(row).issubset(self.layout.alphabet.marks):
            return False
        return len(row) in self._lengths or not (prose.heading or prose.titles)

    def _has_the_characters_of_a_row(self, line: str) -> bool:
        text, row = line.strip(), line.translate(self._squeeze)
        foreign = set(row) - self._marks
        if foreign and self._is_unparted(line):
            return False
        if has_words(text):
            fields = self.layout.cells(text)
            marks = sum(field in self._marks for field in fields)
            if self.layout.width > 1 and 2 * marks >= len(fields) and (self.layout.separator or marks > 2):
                return True
            # A whole row with a note beside it is a row, but not `# Title` or `** Title **`.
            cells = re.match(r"[*#.][*#. ]*?(?=\s+[^*#.\s])", text)
            is_a_heading = text[-1] in "*#" or re.match("#+ [A-Z]", text)
            has_a_note = cells and len(cells[0]) >= max([2, *self._lengths]) and not is_a_heading
            return len(foreign) < 2 or bool(has_a_note)
        if foreign and COMMENT.match(text) and self._marks.isdisjoint(row[1:]) and len(row) not in self._lengths:
            return False
        has_marks = not self._marks.isdisjoint(row.replace(".", "")) or 2 * row.count(".") >= len(row)
        return has_marks or len(row) in {1, *self._lengths}

    def _is_a_row_of_clues(self, line: str) -> bool:
        """Blocks differ in width, so only a line with words can be prose."""
        are_letters = LETTERS.fullmatch(line)
        if not has_words(line) or (are_letters and self._lengths_of_letters[len(line.strip())] > 1):  # as of rooms
            return True
        if self.by_characters:
            return bool(are_letters) and not set(line).isdisjoint("-._")
        if self._rows_are_words and self._fills_a_row(line):
            return True
        first, separator = line.strip().partition(" ")[0], self.layout.separator
        is_a_title = has_words(first) and not STAND_IN.fullmatch(first) and not (separator and separator in line)
        if self.layout.width > 3 and self._fills_a_row(line) and not re.search(r"\d ?[x×] ?\d", line):
            is_a_title &= self.layout.alphabet.is_ragged  # or else its first cell may be a slip
        return not (is_a_title or self._has_the_cells_of_prose(line))

    def _has_the_cells_of_prose(self, line: str) -> bool:
        separator, width, alphabet = self.layout
        text = line[:ENOUGH].strip(' \t,;|"')
        fields, fills_a_row = FIELD.findall(text), self._fills_a_row(line)
        is_plain = list(map(alphabet.is_value, fields))
        is_value = [plain or bool(STAND_IN.fullmatch(field)) for field, plain in zip(fields, is_plain, strict=True)]
        words = [field for field, value in zip(fields, is_value, strict=True) if not value]
        if not any(is_plain):
            return not fills_a_row or (bool(words) and _could_be_names(self.layout.cells(text)))

        values = len(fields) - len(words)
        longest_run = max(len(list(run)) for value, run in groupby(is_value) if value)
        if not words or longest_run >= width > 1:
            return False
        if fills_a_row and width > 1:
            if values > len(words) + 1 or (separator and values > 1):
                return False
            return not separator and bool(TITLE.match(text) or len(set(words)) >= max(values, 2))
        if not is_value[0] and re.match(r"[^\W\d_]{2}", text):
            return text[0].isupper() or values <= len(words) or bool(TITLE.match(text))
        if width == 1 and not YEAR_OR_ITEM.match(text):
            return not is_value[0]
        return bool(WORD.search(text)) and values <= len(words)


def _could_be_names(cells: list[str]) -> bool:
    """Columns have names that differ, and a rule is drawn with longer strokes than a missing value."""
    return 2 * len(set(cells)) > len(cells) + (len(cells) > 1) or all(re.fullmatch("[-:=_]{2,}", c) for c in cells)
