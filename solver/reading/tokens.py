"""The last step for a grid of clues: its rows become tokens, without a table's ruling, padding and labels."""

import re
from collections import Counter
from functools import reduce
from operator import and_
from string import ascii_uppercase

from solver.core.source import Source
from solver.core.words import counted
from solver.reading.layout import EMPTY_MARKS, most, separator_of, split, usual
from solver.reading.page import FILLED, Cells, Token

BARS = str.maketrans("│┃║", "|||")
RULING = re.compile(r"[\s|+:┌-╋╒-╬]*([-=─━═]{2}|:-)[-=+|:\s─-╋═-╬]*")  # round a table, or between a Sudoku's boxes
GLANCE = 50  # lines from which the layout of all is judged


class Rows:
    """The lines of a grid of clues, without those that are only padding or ruling, and the way to part them."""

    def __init__(self, lines: list[Token], separators: str, width: int = 0, narrowest: str = "space") -> None:
        """`width` is what a size line says. The `narrowest` that a cell may be is a space, a character or a word."""
        self.notes: list[str] = []
        self._narrowest, self._margin, self._padded = narrowest, 0, True
        self._columns, self._bars = list[int](), set[int]()  # places in a line
        self.lines = lines = self._without_ruling(lines)
        texts = [line.text for line in lines if line.text.strip(" ")]
        self.separator = separator_of(texts[:GLANCE], separators)
        if self.separator:
            self._weigh_blank_fields()
        elif narrowest == "space" and not any(mark in text for text in texts for mark in EMPTY_MARKS):
            self._weigh_spaces(width)
        if not self._columns:
            blank = " " if not self._padded else f' \t"{self.separator}'
            self.lines = [line for line in lines if line.text.strip(blank)]
            self._take_labels()

    def cells(self, lines: list[Token], width: int = 0) -> Cells:
        """Of some lines that belong together. They may be ragged."""
        if self._columns:
            return [[Token(text[at : at + 1].strip(), start + at) for at in self._columns] for text, start in lines]
        rows = [list(split(line, self.separator))[self._margin :] for line in lines]
        if self.separator:
            filled = max((index + 1 for row in rows for index, cell in enumerate(row) if cell.text), default=0)
            return [row[: max(width, filled)] for row in rows] if width or self._padded else rows
        if width == 1 or self._narrowest == "word" or not _are_characters(rows):
            return rows
        return [[Token(text, word.start + at) for word in row for at, text in enumerate(word.text)] for row in rows]

    def _take_labels(self) -> None:
        """A header row and an index column that both count up, with nothing in their corner."""
        if len(self.lines) < 4:
            return
        header, below = ([cell.text for cell in row] for row in self.cells(self.lines[:2]))
        labels = header[1:] if self.separator and not header[0] else header
        if len(labels) == len(below) - 1 and _count_up(labels):
            if _count_up([row[0].text for row in self.cells(self.lines[1:])]):
                self.lines, self._margin = self.lines[1:], self._margin + 1
                self.notes.append("skipped the header row and the index column")
        elif self.separator and _count_up(header) and header[0] == "0":
            self.notes.append("took the first row for cells, though it counts up as a header would")

    def _without_ruling(self, lines: list[Token]) -> list[Token]:
        """Bars stand between all cells, or only between groups of them."""
        rows = [Token(text.translate(BARS), start) for text, start in lines if not RULING.fullmatch(text)]
        barred = [row for row in rows if "|" in row.text]
        if 2 * len(barred) <= sum(bool(row.text.strip()) for row in rows):
            return lines
        if all(row.text.strip()[0] == row.text.strip()[-1] == "|" for row in barred):
            barred = [
                Token(text[text.find("|") + 1 : text.rfind("|")], start + text.find("|") + 1) for text, start in barred
            ]
            rows = barred if len(barred) == sum(bool(row.text.strip()) for row in rows) else rows
        fields = [list(split(row, "|")) for row in barred]
        if any(" " in cell.text for row in fields for cell in row) or _are_groups(fields):
            self._bars = {at for at, mark in enumerate(barred[0].text) if mark == "|"}
            return [Token(text.replace("|", " "), start) for text, start in rows]
        return rows

    def _weigh_blank_fields(self) -> None:
        """They are empty cells. But round a grid that marks those, or has none, they are a spreadsheet's padding."""
        table = [[cell.text for cell in split(line, self.separator)] for line in self.lines]
        table = [row for row in table if any(row)]
        left = min((next(index for index, text in enumerate(row) if text) for row in table), default=0)
        right = max((index + 1 for row in table for index, text in enumerate(row) if text), default=0)
        is_full = min(len(table), right - left) > 2 and all(all(row[left:right]) for row in table)
        self._padded = is_full or any(not {"-", "."}.isdisjoint(row) for row in table)
        if self._padded:
            self._margin = left
        elif not all(map(all, table)) and self.separator != "|":
            lines = [line.text for line in self.lines if line.text.strip(" ")]
            has_margin = left or right < len(table[0]) or not (FILLED.search(lines[0]) and FILLED.search(lines[-1]))
            doubt = ", also where they fill a row or column at the edge" if has_margin else ""
            self.notes.append(f"took blank fields for empty cells{doubt}")

    def _weigh_spaces(self, width: int) -> None:
        """Where no cell is marked as empty and the words are not in columns, each character is a cell."""
        lines = [line for line in self.lines if line.text]
        filled = [line for line in lines if line.text.strip()]
        if len(filled) < 2 or any("\t" in line.text for line in filled):
            return
        length = max(len(line.text) for line in filled)
        if padded := all(len(line.text) == length for line in filled):
            lines = [line for line in lines if len(line.text) == length]
        else:
            lines = self.lines[self.lines.index(filled[0]) : self.lines.index(filled[-1]) + 1]
        double_spaced = lines[::2] == filled and len(filled[0].text.split()) > 2
        if _in_columns([line.text for line in filled], padded) and (not padded or lines == filled or double_spaced):
            return
        used = {at for text, _ in filled for at, mark in enumerate(text) if mark != " "}
        spans = range(max(length, width)), range(0, length, 2), range(1, length, 2)
        choices = [[at for at in span if at not in self._bars] for span in spans]
        fitting = [columns for columns in choices if len(columns) == (width or len(lines)) and used.issubset(columns)]
        if fitting or padded:
            self.lines, self._columns = lines, (fitting or choices)[0]
            self.notes.append("took spaces for empty cells")
        elif len(filled[0].text.split()) != (width or len(filled)):
            self.notes.append("took uneven spaces only for what parts the cells; write . for an empty cell")


def _count_up(labels: list[str]) -> bool:
    """From 0, 1 or A. Fewer than three may well do so by chance."""
    count, numbers = len(labels), [str(number) for number in range(len(labels) + 1)]
    return count > 2 and list(map(str.upper, labels)) in (numbers[:-1], numbers[1:], list(ascii_uppercase[:count]))


def _in_columns(texts: list[str], padded: bool) -> bool:
    """Whether the words of all lines have the same gaps between them, or stand below each other."""
    counts = {len(text.split()) for text in texts}
    gaps = Counter(re.sub(r"\S+", "x", text if padded and counts == {1} else text.rstrip()) for text in texts)
    if len(gaps) == 1 or (not padded and 2 * max(gaps.values()) > len(texts)):
        return True
    shared = reduce(and_, ({at for at, mark in enumerate(text) if mark != " "} for text in texts))
    return counts == {sum(at - 1 not in shared for at in shared)} != {1}


def _are_characters(words: Cells) -> bool:
    return not most(len(row) > 1 for row in words) or _are_groups(words)


def _are_groups(words: Cells) -> bool:
    """Of cells of one character, as in `53. .7. ...` or `530 070 000`."""
    texts = {word.text for row in words for word in row}
    if len(set(map(len, texts))) != 1:
        return False
    is_square = sum(len(word.text) for word in words[0]) == len(words)
    return any(re.search(r"\w[-._]+$|^[._]\w", text) or (is_square and re.match(r"0\d", text)) for text in texts)


def require_rectangle(source: Source, rows: Cells, width: int = 0) -> None:
    """`width` is that of the grid, if it is known from elsewhere."""
    wanted = width or usual_width(rows)
    for row in rows:
        if len(row) != wanted:
            offset = row[wanted].start if len(row) > wanted else row[-1].start + len(row[-1].text)
            others = "it needs" if width else "the others have"
            message = f"this row has {counted(len(row), 'cell')}, but {others} {wanted}"
            raise source.error(f"{message}; write . for an empty cell", offset)


def usual_width(rows: Cells) -> int:
    return usual(map(len, rows))
