"""Tells the rows of a grid from prose. In doubt a line is a row with a slip in it, and so gets refused."""

import re
from collections import Counter
from itertools import filterfalse, groupby

from solver.core.source import COMMENT, WORD
from solver.reading.layout import LETTERS, NEVER_A_ROW, Layout, usual
from solver.reading.page import ENOUGH, UNDERLINE, Page, has_words, is_caption, numbers_in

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
PHRASE = re.compile(r"[A-Z][a-z]{2}|[a-z]{3} +\w|[\w#%/] +[a-z]{3}")
A_SIZE = re.compile(r"\d ?[x×] ?\d")
FIELD = re.compile(r'[^\s,;|"]+')
GLANCE = 50  # lines that show what is usual


def row_test(page: Page, layout: Layout) -> "RowTest":
    alphabet = layout.alphabet
    kind = _OfClues if alphabet.has_blanks else _OfCharacters if alphabet.marks else RowTest
    return kind(page, layout)


class RowTest:
    """Goes by the cells of a line, which is all that numbers need."""

    def __init__(self, page: Page, layout: Layout) -> None:
        self.page, self.layout = page, layout
        self.marks = set(layout.alphabet.marks)  # with any that the rows show
        self.comment_marks = "#%/"  # with which a line among the rows may be a comment

    def is_row(self, line: str) -> bool:
        """Or a size line."""
        if self._is_comment(line) or NEVER_A_ROW.fullmatch(line):
            return False
        return bool(numbers_in(line, 2 + self.layout.alphabet.constants)) or self._is_like_the_rows(line)

    def begins_the_grid(self, line: str) -> bool:
        return self.is_row(line)

    def ends_the_grid(self, line: str) -> bool:
        return self.is_row(line)

    def _is_comment(self, line: str) -> bool:
        """`#N/A,2,3` is none, nor `####,2,3`, which a spreadsheet shows for a long number."""
        marked = re.match(r'[ \t,;|"]*((?:[#%](?!#*[,;\t"])|//)[^\s,;|"]*)', line)
        return bool(marked and not STAND_IN.fullmatch(marked[1]))

    def _fills_a_row(self, line: str) -> bool:
        return len(self.layout.cells(line)) == self.layout.width

    def _is_an_empty_row(self, rule: str, fits: bool) -> bool:
        """Whether `-----` is one. Above a size it is not, and below a title only if it `fits` the other rows."""
        prose, lines = self.page.source.prose, self.page.first(2)
        if (rule == lines[0] and len(numbers_in(lines[-1])) == 2) or rule.strip()[0] not in self.marks:
            return False
        return fits or not (prose.heading or prose.titles)

    def _is_like_the_rows(self, line: str) -> bool:
        return not self._has_the_cells_of_prose(line)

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


class _OfClues(RowTest):
    """Blocks differ in width, and a clue may be a letter or a `#`. So only a line with words can be prose."""

    def __init__(self, page: Page, layout: Layout) -> None:
        super().__init__(page, layout)
        lines = [line[:ENOUGH] for line in page.first(GLANCE) if not self._is_comment(line)]
        plain = [line for line in lines if not has_words(line)]
        self._rows_are_words = len(plain) < len(lines) / 2
        self._length = usual(len(line.strip()) for line in reversed(lines if self._rows_are_words else plain))
        lettered = (row for row in page.body.split("\n") if LETTERS.fullmatch(row) and not numbers_in(row))
        self._lengths_of_letters = Counter(len(row.strip()) for row in lettered if "," not in row)

    def _is_comment(self, line: str) -> bool:
        """`# . 2` is rather a row where the others have three cells, and so is `##.2`."""
        if not (super()._is_comment(line) and COMMENT.match(line)) or re.fullmatch(r"\s*##[#.\d-]*\s*", line):
            return False
        return bool(re.search(r"[^\W\d_]{2}|%|//", line)) or self.layout.width == 1 or not self._fills_a_row(line)

    def _is_like_the_rows(self, line: str) -> bool:
        separator, width, alphabet = self.layout
        text, are_letters = line.strip(), LETTERS.fullmatch(line)
        if UNDERLINE.fullmatch(line):
            return width == 1 and self._is_an_empty_row(line, fits=len(text) == self._length)
        if all(map(alphabet.is_value, text.split())):  # its words are clues, as `sun` is
            return True
        if not has_words(line) or (are_letters and self._lengths_of_letters[len(text)] > 1):  # as of rooms
            return True
        if width == 1:
            return bool(are_letters and re.search(r"[-._]|\d{3}", line))
        if self._rows_are_words and self._fills_a_row(line):
            return True
        first = text.partition(" ")[0]
        is_a_title = has_words(first) and not STAND_IN.fullmatch(first) and not (separator and separator in line)
        # A word in the first cell of a full row is rather a slip, unless the line is as short as `Total 6 6`.
        is_full = self._fills_a_row(line) and width > (3 if first.istitle() else 2) and not alphabet.is_ragged
        if is_a_title and (not is_full or A_SIZE.search(line)):
            return False
        return not self._has_the_cells_of_prose(line)


class _OfCharacters(RowTest):
    """Goes by the marks that a line has, as a space may be a cell too."""

    def __init__(self, page: Page, layout: Layout) -> None:
        super().__init__(page, layout)
        marks, is_open = layout.alphabet.marks, layout.alphabet.is_open
        self._squeeze = str.maketrans(dict.fromkeys(set(' \t,;"') - set(marks)))
        lines = [line[:ENOUGH] for line in page.first(GLANCE)]
        self._has_a_size = any(len(numbers_in(line)) == 2 for line in [*filterfalse(has_words, lines[:-1])][:3])
        lines = [line for line in lines if not (numbers_in(line) or PHRASE.search(line) or self._is_a_word(line))]
        rows = [line.translate(self._squeeze) for line in lines if not NEVER_A_ROW.fullmatch(line)]
        rows = [row for row in rows if is_open or not row.strip(marks)]
        self._lengths = dict(Counter(map(len, reversed(rows))).most_common(1 if is_open else None))
        shown = {mark for row in rows if len(row) in self._lengths for mark in set(row)}
        self.marks |= shown
        self.comment_marks = "".join(set(self.comment_marks) - shown)

    def begins_the_grid(self, line: str) -> bool:
        """Above a size line only a plain row does, so there any title will do."""
        if not self._has_a_size:
            return self.is_row(line)
        marks = set(line[:ENOUGH].translate(self._squeeze))
        return len(numbers_in(line)) == 2 or (len(marks) > 1 and marks <= self.marks)

    def ends_the_grid(self, line: str) -> bool:
        return self.is_row(line) or not is_caption(line)

    def _is_comment(self, line: str) -> bool:
        """It may begin with a mark, so it is judged as any other line."""
        return False

    def _is_a_word(self, line: str) -> bool:
        """Where any letter may be a cell, only the lack of separators tells one from a row."""
        return self.layout.alphabet.is_open and self.layout.width > 1 and bool(re.fullmatch(r"\s*\w{2,}\s*", line))

    def _is_like_the_rows(self, line: str) -> bool:
        text, row = line[:ENOUGH].strip(), line[:ENOUGH].translate(self._squeeze)
        foreign = set(row) - self.marks
        if UNDERLINE.fullmatch(line):
            return self._is_an_empty_row(line, fits=len(row) in self._lengths)
        if foreign and self._is_a_word(line):
            return False
        if has_words(text):
            return len(foreign) < 2 or self._is_a_row_with_words(text)
        if foreign and COMMENT.match(text) and self.marks.isdisjoint(row[1:]) and len(row) not in self._lengths:
            return False
        has_marks = not self.marks.isdisjoint(row.replace(".", "")) or 2 * row.count(".") >= len(row)
        return has_marks or len(row) in self._lengths or (len(row) == 1 and not self.layout.alphabet.is_open)

    def _is_a_row_with_words(self, text: str) -> bool:
        """With a slip in a cell, or a note beside it. `# Title` and `** Title **` are none."""
        cells = self.layout.cells(text)
        marks = sum(cell in self.marks for cell in cells)
        if self.layout.width > 1 and 2 * marks >= len(cells) and (self.layout.separator or marks > 2):
            return True
        drawn = re.match(r"[*#.][*#. ]*?(?=\s+[^*#.\s])", text)
        is_a_heading = text[-1] in "*#" or re.match("#+ [A-Z]", text)
        return bool(drawn and len(drawn[0]) >= max([2, *self._lengths]) and not is_a_heading)


def _could_be_names(cells: list[str]) -> bool:
    """Columns have names that differ, and a rule is drawn with longer strokes than a missing value."""
    return 2 * len(set(cells)) > len(cells) + (len(cells) > 1) or all(re.fullmatch("[-:=_]{2,}", c) for c in cells)
