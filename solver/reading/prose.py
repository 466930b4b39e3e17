"""Tells the rows of a grid from prose. In doubt a line is a row with a slip in it, and so gets refused."""

import re
from collections import Counter
from itertools import filterfalse, groupby

from solver.core.source import COMMENT, WORD
from solver.reading.layout import LETTERS, NEVER_A_ROW, RowLayout, usual
from solver.reading.page import JUDGED_CHARACTERS, UNDERLINE, Page, has_words, is_caption, numbers_in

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
SAMPLED_LINES = 50  # So many lines show what the rows of a grid are like.


def row_test(page: Page, layout: RowLayout) -> "RowTest":
    alphabet = layout.alphabet
    kind = _OfClues if alphabet.has_blanks else _OfCharacters if alphabet.marks else RowTest
    return kind(page, layout)


class RowTest:
    """Tells the rows of a grid of numbers from prose, by the cells of each line."""

    def __init__(self, page: Page, layout: RowLayout) -> None:
        self.page, self.layout = page, layout
        self.marks = set(layout.alphabet.marks)  # with any that the rows show
        self.comment_marks = "#%/"  # with which a line among the rows may be a comment

    def is_row(self, line: str) -> bool:
        """Whether a line is a row or a size line."""
        if self._is_comment(line) or NEVER_A_ROW.fullmatch(line):
            return False
        return bool(numbers_in(line, 2 + self.layout.alphabet.constants)) or self._is_like_the_rows(line)

    def begins_the_grid(self, line: str) -> bool:
        return self.is_row(line)

    def ends_the_grid(self, line: str) -> bool:
        return self.is_row(line)

    def _is_comment(self, line: str) -> bool:
        """Whether a line starts with #, % or //. A spreadsheet's `#N/A,2,3` and `####,2,3` are rows."""
        marked = re.match(r'[ \t,;|"]*((?:[#%](?!#*[,;\t"])|//)[^\s,;|"]*)', line)
        return bool(marked and not STAND_IN.fullmatch(marked[1]))

    def _fills_a_row(self, line: str) -> bool:
        return len(self.layout.cells(line)) == self.layout.width

    def _is_an_empty_row(self, rule: str, fits: bool) -> bool:
        """Whether `-----` is a row of empty cells. Above a size it is not, and below a title it must fit."""
        prose, lines = self.page.source.prose, self.page.first(2)
        if (rule == lines[0] and len(numbers_in(lines[-1])) == 2) or rule.strip()[0] not in self.marks:
            return False
        return fits or not (prose.heading or prose.titles)

    def _is_like_the_rows(self, line: str) -> bool:
        return not self._has_the_cells_of_prose(line)

    def _has_the_cells_of_prose(self, line: str) -> bool:
        """Judge a line by its values and its words. The first of these cases that applies decides:

        1. It has no value: it is prose, unless it fills a row with stand-ins or with one word, as `NaN NaN` does.
        2. It has no word, or a whole row of values side by side: it is a row.
        3. It has as many cells as a row: it is a row with a slip, unless it reads as a title, as `Level 3` does.
        4. It has another number of cells: it is prose if it begins as a sentence does, or is mostly words.
        """
        text = line[:JUDGED_CHARACTERS].strip(' \t,;|"')
        fields, width = FIELD.findall(text), self.layout.width
        words = [field for field in fields if not self._stands_for_a_value(field)]
        if not any(map(self.layout.alphabet.is_value, fields)):
            return not self._fills_a_row(line) or (bool(words) and _could_be_names(self.layout.cells(text)))
        longest_run = max(len(list(run)) for are_values, run in groupby(fields, self._stands_for_a_value) if are_values)
        if not words or longest_run >= width > 1:
            return False
        values = len(fields) - len(words)
        if self._fills_a_row(line) and width > 1:
            return not self.layout.separator and _reads_as_a_title(text, values, words)
        return self._reads_as_a_sentence(text, values, words)

    def _stands_for_a_value(self, field: str) -> bool:
        return self.layout.alphabet.is_value(field) or bool(STAND_IN.fullmatch(field))

    def _reads_as_a_sentence(self, text: str, values: int, words: list[str]) -> bool:
        """For a line of values and words that is not as wide as a row, or that stands by a single column."""
        begins_with_a_value = self._stands_for_a_value(FIELD.findall(text)[0])
        is_mostly_words = values <= len(words)
        if not begins_with_a_value and re.match(r"[^\W\d_]{2}", text):
            return text[0].isupper() or is_mostly_words or bool(TITLE.match(text))
        if self.layout.width == 1 and not YEAR_OR_ITEM.match(text):  # `12 m` is a value with its unit
            return not begins_with_a_value
        return bool(WORD.search(text)) and is_mostly_words


class _OfClues(RowTest):
    """Tells rows of clues from prose. A clue may be a letter or a `#`, so only a line with words can be prose."""

    def __init__(self, page: Page, layout: RowLayout) -> None:
        super().__init__(page, layout)
        lines = [line[:JUDGED_CHARACTERS] for line in page.first(SAMPLED_LINES) if not self._is_comment(line)]
        plain = [line for line in lines if not has_words(line)]
        self._rows_are_words = len(plain) < len(lines) / 2
        self._length = usual(len(line.strip()) for line in reversed(lines if self._rows_are_words else plain))
        lettered = (row for row in page.body.split("\n") if LETTERS.fullmatch(row) and not numbers_in(row))
        self._lengths_of_letters = Counter(len(row.strip()) for row in lettered if "," not in row)

    def _is_comment(self, line: str) -> bool:
        """A line that starts with # is no comment if it looks like the other rows, as `# . 2` and `##.2` may."""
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
    """Tells rows of characters from prose, by the characters that a line has. A space may be a cell too."""

    def __init__(self, page: Page, layout: RowLayout) -> None:
        super().__init__(page, layout)
        marks, is_open = layout.alphabet.marks, layout.alphabet.is_open
        self._squeeze = str.maketrans(dict.fromkeys(set(' \t,;"') - set(marks)))
        lines = [line[:JUDGED_CHARACTERS] for line in page.first(SAMPLED_LINES)]
        self._has_a_size = any(len(numbers_in(line)) == 2 for line in [*filterfalse(has_words, lines[:-1])][:3])
        lines = [line for line in lines if not (numbers_in(line) or PHRASE.search(line) or self._is_a_word(line))]
        rows = [line.translate(self._squeeze) for line in lines if not NEVER_A_ROW.fullmatch(line)]
        rows = [row for row in rows if is_open or not row.strip(marks)]
        self._lengths = dict(Counter(map(len, reversed(rows))).most_common(1 if is_open else None))
        shown = {mark for row in rows if len(row) in self._lengths for mark in set(row)}
        self.marks |= shown
        self.comment_marks = "".join(set(self.comment_marks) - shown)

    def begins_the_grid(self, line: str) -> bool:
        """If the text has a size line, all above it is a title, except for a row that has only the grid's marks."""
        if not self._has_a_size:
            return self.is_row(line)
        marks = set(line[:JUDGED_CHARACTERS].translate(self._squeeze))
        return len(numbers_in(line)) == 2 or (len(marks) > 1 and marks <= self.marks)

    def ends_the_grid(self, line: str) -> bool:
        return self.is_row(line) or not is_caption(line)

    def _is_comment(self, line: str) -> bool:
        """A row may begin with #, so a comment is judged as any other line is."""
        return False

    def _is_a_word(self, line: str) -> bool:
        """Whether a line is one word, in a grid whose cells may be any letters and are parted by separators."""
        return self.layout.alphabet.is_open and self.layout.width > 1 and bool(re.fullmatch(r"\s*\w{2,}\s*", line))

    def _is_like_the_rows(self, line: str) -> bool:
        text, row = line[:JUDGED_CHARACTERS].strip(), line[:JUDGED_CHARACTERS].translate(self._squeeze)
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
        """Whether a line is a row with a word in a cell or a note beside it. `# Title` and `** Title **` are not."""
        cells = self.layout.cells(text)
        marks = sum(cell in self.marks for cell in cells)
        if self.layout.width > 1 and 2 * marks >= len(cells) and (self.layout.separator or marks > 2):
            return True
        drawn = re.match(r"[*#.][*#. ]*?(?=\s+[^*#.\s])", text)
        is_a_heading = text[-1] in "*#" or re.match("#+ [A-Z]", text)
        return bool(drawn and len(drawn[0]) >= max([2, *self._lengths]) and not is_a_heading)


def _reads_as_a_title(text: str, values: int, words: list[str]) -> bool:
    """Whether a line as wide as a row begins with a word such as `Level`, or is at least half words that differ."""
    if values > len(words) + 1:
        return False
    return bool(TITLE.match(text)) or len(set(words)) >= max(values, 2)


def _could_be_names(cells: list[str]) -> bool:
    """Whether cells are a header's names, which mostly differ, or the long dashes of the line below a header."""
    return 2 * len(set(cells)) > len(cells) + (len(cells) > 1) or all(re.fullmatch("[-:=_]{2,}", c) for c in cells)
