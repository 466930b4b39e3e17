"""Files that puzz.link saves, with the player's marks. `%@ pzprv3` gives the order of a puzzle's sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from urllib.parse import unquote

from solver.board import address, codecs
from solver.board.declarations import OUTSIDE, UNKNOWN, Declarations
from solver.board.model import MAX_CELLS, Board, Layer, Mark, cell_of
from solver.core.source import Line, Source
from solver.reading import size_limits

FILE = re.compile(r"(?:^|[?&])pzprv3(?:\.(\d+))?[ \t]*[\n/]", re.MULTILINE)
NOTES = r"info:\{|history:\{|__HISTORY__|TrialData\(|\nhttps?:"  # on the author, and on earlier moves
CELL_MARKS = {"#": Layer.SHADE, "+": Layer.NOTE}
NUMBER = r"\d{1,9}"
CLUE_FORMS = {"pearls": ("[12]", "1 or 2"), "arrows": (rf"[0-4],(-|{NUMBER})", "an arrow such as 3,2")}


@dataclass
class Sections:
    """The lines of a file after its size, which are taken off the front."""

    height: int
    width: int
    version: int
    lines: list[Line]
    last: Line

    def take(self, rows: int, columns: int, token: str, expected: str) -> list[str]:
        rows *= bool(columns)
        if len(self.lines) < rows:
            due = f"{rows} rows of {columns} are due, but {len(self.lines)} are left"
            raise self.last.error(f"the file is cut short: {due}")
        tokens = []
        for line in self.lines[:rows]:
            row = line.text.split()
            if len(row) != columns or not all(re.fullmatch(token, word) for word in set(row)):
                raise line.error(f"expected {columns} of {expected} in this row, parted by spaces")
            tokens += row
        del self.lines[:rows]
        return tokens

    def take_lines(self, frame: bool = False) -> tuple[list[str], list[str]]:
        """Take the marks between neighbours in a row, and then in a column. 1 is a line, and -1 a cross."""
        more, form = 1 if frame else -1, ("0|1|-1", "0, 1 or -1")
        return self.take(self.height, self.width + more, *form), self.take(self.height + more, self.width, *form)

    def close(self) -> None:
        if self.lines:
            raise self.lines[0].error(f"the file goes on after its {self.height} × {self.width} cells and their marks")


def recognises(source: Source) -> bool:
    return bool(FILE.search(source.text, 0, address.HEAD_CHARACTERS))


def name(source: Source) -> str:
    """What puzz.link calls the puzzle."""
    return _lines(source)[1].text.lower()


def opened(source: Source, declared: Declarations) -> Sections:
    """The size and the remaining lines of a file. One of another puzzle, or of a variant, is refused."""
    first, kind, *lines = _lines(source)
    if (found := kind.text.lower()[:20]) not in declared.address_names:
        raise kind.error(f"this file is of a {found} puzzle{address.instead(found, declared)}")
    if not declared.sections:
        raise kind.error(f"this is a pzprv3 file of {declared.name}, which is not read; give its address")
    if len(lines) < 2:
        raise (lines or [kind])[-1].error("the file is cut short: the rows and the columns should follow the kind")
    for line in lines[:2]:
        if not re.fullmatch("[1-9][0-9]{0,8}", line.text):
            raise line.error("expected the number of rows, and below it the number of columns")
    if len(lines) > 2 and re.fullmatch("[a-z][a-z_,:]*", lines[2].text):
        raise lines[2].error(address.VARIANT.format(lines[2].text[:20]))
    if first.number > source.lines[0].number:
        source.skipped.append("the title")
    return Sections(int(lines[0].text), int(lines[1].text), int(first.text[7:16] or 0), lines[2:], lines[-1])


def _lines(source: Source) -> list[Line]:
    """The lines of the file, which may be parted by slashes, as they are in an address."""
    found = FILE.search(source.text)
    assert found
    start = source.text.index("pzprv3", found.start())
    body = re.split(NOTES, unquote(source.text[start:]), maxsplit=1)[0]
    numbered = enumerate(body.split("\n"), source.line_at(start))
    lines = [Line(number, part.strip()) for number, text in numbered for part in text.split("/") if part.strip()]
    if len(lines) < 2:
        raise lines[0].error("the file is cut short: the kind, the rows and the columns should follow pzprv3")
    return lines


def read(source: Source, declared: Declarations) -> Board:
    """The board with the player's marks. A file may end after its size, or before those marks."""
    file = opened(source, declared)
    size_limits.require_cells(file.height, file.width, MAX_CELLS)
    board = Board(file.height, file.width, declared=declared)
    for section in declared.sections if file.lines else ():
        if section == "rooms":
            board = _with_rooms(file, board)
        elif section == "clues":
            board = _with_clues(file, board)
        elif file.lines:
            board = board.changed(_drawing(source, file, board, section))
    has_lines = not {"steps", "fences"}.isdisjoint(declared.sections)
    if file.lines and not has_lines and re.fullmatch("[-01 ]+", file.lines[0].text):
        file.take_lines()  # a player of a shading puzzle may draw them as an aid
        source.skipped.append("the player's lines and crosses")
    file.close()
    return board


def _with_rooms(file: Sections, board: Board) -> Board:
    """A `pzprv3` file numbers the room of each cell, and a `pzprv3.1` file marks each border."""
    if file.version:
        sides = zip(chain(*codecs.gaps(board)), chain(*file.take_lines()), strict=True)
        return board.changed(Mark(Layer.BORDER, gap) for gap, token in sides if token == "1")
    file.take(1, 1, NUMBER, "a number, for how many rooms there are,")
    rooms = file.take(file.height, file.width, NUMBER, "the rooms' numbers")
    return board.with_rooms(dict(zip(map(cell_of, codecs.cells(board)), rooms, strict=True)))


def _with_clues(file: Sections, board: Board) -> Board:
    """Among the clues, # is a cell that the player has shaded. If shading has its own section, it is a grey cell."""
    codec, has_grey_cells = board.declared.codecs[-1], "shaded" in board.declared.sections
    form, expected = CLUE_FORMS.get(codec, (NUMBER, "a number"))
    tokens = file.take(file.height, file.width, f"{form}|[-.#+]", f"{expected}, - or .")

    def clue(token: str) -> str:
        if token == "#" and has_grey_cells:
            return OUTSIDE
        if token in ".#+-":
            return UNKNOWN if token == "-" else ""
        if codec == "arrows":
            return codecs.arrow_clue(int(token[0]), None if token[2:] == "-" else int(token[2:]))
        return codecs.PEARLS[int(token)] if codec == "pearls" else str(int(token))

    board = codecs.with_clues(board, codecs.cells(board), map(clue, tokens))
    return board if has_grey_cells else board.changed(_cell_marks(board, tokens))


def _drawing(source: Source, file: Sections, board: Board, section: str) -> Iterator[Mark]:
    if section == "shaded":
        yield from _cell_marks(board, file.take(file.height, file.width, "[.#+]", "., # or +"))
    elif section == "colours":  # which came with version 1
        if file.version and set(file.take(file.height, file.width, NUMBER, "the cells' colours")) != {"0"}:
            source.notes.append("skipped the colours of the cells")
    else:
        frame = section == "fences"
        layers = {"1": Layer.FENCE if frame else Layer.STEP, "-1": Layer.NOTE}
        for spots, tokens in zip(codecs.gaps(board, frame), file.take_lines(frame), strict=True):
            yield from (Mark(layers[token], spot) for spot, token in zip(spots, tokens, strict=True) if token != "0")


def _cell_marks(board: Board, tokens: list[str]) -> Iterator[Mark]:
    pairs = zip(codecs.cells(board), tokens, strict=True)
    return (Mark(CELL_MARKS[token], spot) for spot, token in pairs if token in CELL_MARKS)
