"""The one path from a text to the rows of a grid, whether they hold heights, clues or characters.

Code is unfolded, and a table loses its ruling. Then the prose, the size and the labels come off, in that order.
What is taken off is written over, so that each cell keeps its place in the text, and a large grid stays one string.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from solver.core.source import COMMENT
from solver.reading import lists
from solver.reading.labels import note_doubt, take_labels, with_plain_labels
from solver.reading.layout import (
    BARS,
    SAMPLED_LINES,
    SEPARATORS,
    Alphabet,
    RowLayout,
    are_runs_of_cells,
    layout_of_line,
    layout_of_rows,
    most,
)
from solver.reading.page import JUDGED_CHARACTERS, Page, Size, has_words, numbers_in
from solver.reading.prose import RowTest, row_test

RULING = re.compile(r"(?m)^[ \t|+*:┌-╋╒-╬]*([-=─━═]{2}|:-|\+-\+|^\|-\|(?=-)|─[┬┼┴])[-=+*|: \t─-╋═-╬]*$")


class Rows(NamedTuple):
    page: Page  # with nothing else left on it
    layout: RowLayout
    size: Size | None = None
    form: str = "table"  # or, in code, "lists" of cells or "strings", one for each row
    names: tuple[str, ...] = ()  # of the columns


def find_rows(page: Page, alphabet: Alphabet) -> Rows:
    page.text = with_plain_labels(page.text)
    if lists.is_list(page.text):
        return _of_code(page, alphabet)
    _take_ruling(page, alphabet)
    layout = layout_of_rows(page, alphabet)
    test = row_test(page, layout)
    page.take_titles(test.begins_the_grid)
    page.take_captions(test.ends_the_grid)
    comments = _take_comments(page, test)

    header = take_labels(page, layout)
    size = None if header else _take_size(page, alphabet)
    if size:
        page.take_titles(test.is_row)
        header = take_labels(page, layout_of_rows(page, alphabet))
    page.source.prose.titles += comments  # only now, as a title may be a header
    layout = layout_of_rows(page, alphabet)
    if not size:
        note_doubt(page, layout, header)
    return Rows(page, layout, size, names=header.names if header else ())


def _of_code(page: Page, alphabet: Alphabet) -> Rows:
    are_strings = lists.unfold(page, alphabet)
    # Clues may have their size in the first list, as a Nonogram's must.
    size = page.take_size(1, alphabet.constants) if alphabet.has_blanks else None
    layout = layout_of_rows(page, alphabet if are_strings else alphabet._replace(separators=SEPARATORS))
    return Rows(page, layout, size, "strings" if are_strings else "lists")


def _take_ruling(page: Page, alphabet: Alphabet) -> None:
    """Take the horizontal lines and the frame off a table with bars, and any bars between boxes, as in a Sudoku."""
    lines = [line.translate(BARS).strip() for line in page.first(2 * SAMPLED_LINES) if not COMMENT.match(line)]
    rows = [
        line
        for line in lines
        if not RULING.fullmatch(line) and ("|" in line or not has_words(line[:JUDGED_CHARACTERS]))
    ]
    if "|" not in alphabet.separators or not most("|" in row for row in rows):
        return
    barred = [row for row in rows if "|" in row]
    if not page.text.isascii():
        page.text = page.text.translate(BARS)
    if any(map(RULING.fullmatch, lines)):
        rules = RULING.finditer(page.text, page.start, page.end)
        page.drop(rule for rule in rules if not _is_a_row_of_dashes(rule[0].strip(), barred[0]))
    if all(row[0] == row[-1] == "|" for row in barred):
        page.text = re.sub(r"(?m)^([ \t]*)\|(.*)\|(?=[ \t]*$)", r"\1 \2 ", page.text)
    if alphabet.marks and _are_groups([row.strip("|").split("|") for row in barred if not has_words(row)]):
        page.text = page.text.replace("|", " ")
    page.narrow(*page.untrimmed)


def _is_a_row_of_dashes(rule: str, row: str) -> bool:
    """Whether a line of dashes is a row of empty cells, as `|-|-|` is among `|-|x|`, but not among `| - | x |`."""
    has_only_a_frame = bool(re.fullmatch(r"\|-+\|", rule) and re.fullmatch(r"\|[^| ]+\|", row))
    return has_only_a_frame or bool(re.fullmatch(r"(\|-)+\|", rule) and " " not in row)


def _are_groups(rows: list[list[str]]) -> bool:
    fields = [[field.strip() for field in row] for row in rows]
    return any(" " in field for row in fields for field in row) or are_runs_of_cells(fields)


def _take_comments(page: Page, test: RowTest) -> list[str]:
    """Take out the comments that stand among the rows, and give their texts."""
    if not (marks := "".join(mark for mark in test.comment_marks if page.text.find(mark, page.start, page.end) >= 0)):
        return []
    marked = re.compile(rf'\n([ \t"]*+[{marks}].*)').finditer(page.text, page.start, page.end)
    comments = [found for found in marked if COMMENT.match(found[1]) and not test.is_row(found[1])]
    page.drop(comments)
    if comments and not test.layout.alphabet.has_blanks:  # they may rather part two grids
        page.source.skipped.append("the comments between the rows")
    return [found[1] for found in comments]


def _take_size(page: Page, alphabet: Alphabet) -> Size | None:
    """Take off the size line, if there is one. Above rows of numbers, it must be a line that could not be a row."""
    lines = page.first(5)
    if not numbers_in(lines[0], 2 + alphabet.constants):
        return None
    closed = not alphabet.marks and page.bottom.split() == ["0", "0"]  # some judges end their input so
    row = next(line for line in reversed(lines) if not closed or line.split() != ["0", "0"])
    if closed and numbers_in(row) and (len(row.strip()) < 4 or row == lines[0]):  # the rows are zeros
        row, closed = page.bottom, False
    unlike = list(takewhile(lambda line: numbers_in(line) and _is_unlike(line, row, lines), lines))
    size = page.take_size(1 if alphabet.is_ragged else max(len(unlike), bool(alphabet.marks)), alphabet.constants)
    if size and closed and layout_of_line(row).width != 2:
        page.take_bottom()
    return size


def _is_unlike(line: str, row: str, first_lines: list[str]) -> bool:
    """Whether a line of numbers differs from a row of the grid in its separator, its cells or its length."""
    separator, width, _ = layout = layout_of_line(row)
    if separator and line.count(separator) == row.count(separator) and len(numbers_in(line)) == width - 1:
        return False  # a row with an empty cell
    if layout_of_line(line) != layout or re.search("[xX×]", line):
        return True
    cells = row.strip()  # above rows with a character to a cell, a size is shorter than they are, and is their length
    shorter = [above for above in first_lines if len(above.strip()) < len(cells)]
    return width == 1 and line in shorter and any(numbers_in(above) == [len(cells)] for above in shorter)
