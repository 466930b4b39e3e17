"""Reads the board of a rule puzzle in whichever form it comes, and writes it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from solver.board import address, pzprv3
from solver.board.declarations import OUTSIDE, Declarations
from solver.board.facts import facts
from solver.board.forms import blocks, doors
from solver.board.forms.blocks import ALSO_EMPTY, Draft
from solver.board.model import MAX_CELLS, Board, Layer, Mark, Spot, cell_of, is_cell, is_gap, spot_of
from solver.core.arrays import name
from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading.lattice import BLOCK, HEAVY, Lattice, read_lattice
from solver.reading.page import take_heading
from solver.reading.size_limits import require_cells

MAX_CHARACTERS = 16 * MAX_CELLS  # as a grid that is drawn with walls may take
FLOAT = re.compile(r"-?[0-9]{1,9}(\.[0-9]+|(\.[0-9]+)?[eE]\+0[0-9])")
EMPTY = "", "-", "."


def parse(declared: Declarations, source: Source, finished: bool = True) -> Board:
    """A board that is not `finished` is still being entered, so its clues need not add up to a puzzle yet."""
    if source.encoded or (source.value is not None and not source.text.startswith("[")):
        raise InputError(f"{declared.name} takes a grid or facts, as text, a file or rows of values")
    if source.array is not None:
        return _of_array(declared, source)
    if (len(source.text) > MAX_CHARACTERS or source.text.count("\n") > 2 * MAX_CELLS) and not source.is_logic:
        raise InputError(f"the grid is too large: the limit is {MAX_CELLS:,} cells in {MAX_CHARACTERS:,} characters")
    names = declared.name, *declared.other_names
    take_heading(source, lambda called: called if called in names else None)
    faults = []
    try:
        for draft in _drafts(declared, source):
            try:
                board = _Spelling(declared, source, draft).board(finished)
            except InputError as fault:
                faults.append(fault)
                continue
            source.notes.extend(draft.notes)
            clues = [mark.layer for mark in board.marks].count(Layer.CLUE)
            source.report((board.height, board.width), f"cells with {counted(clues, 'clue')}")
            return replace(board, title=_title(source, names))
    except InputError as fault:
        faults.append(fault)
    raise faults[0]


def write(board: Board) -> str:
    """The puzzle alone, below its name: in rows, or else drawn with its walls, or else as facts."""
    board, declared = board.bare, board.declared
    stated = declared.size_constants[: len(board.constants)]
    fits_a_size_line = set(board.constants) == set(stated) and all(map(str.isdecimal, board.constants.values()))
    are_words = declared.clues or all(
        re.fullmatch(r"(?![-.]$)[-\w.?*+/<>=^@!]+", clue) for clue in board.clues.values()
    )
    has_a_place = declared.has("clues") or not (board.clues or board.holes)
    has_a_place &= not board.loose_borders and (declared.has("rooms") or not board.rooms)
    if board.height and are_words and has_a_place and fits_a_size_line and not board.further:
        if declared.doors:
            if declared.blocks == ("clues",) and not board.constants and (drawing := doors.write(board)):
                return f"# {declared.name}\n{drawing}"
        elif not board.walls:
            return f"# {declared.name}\n{blocks.write(board)}"
        elif declared.blocks == ("clues",) and not board.constants and not _is_boxed(board, len(board.walls)):
            return f"# {declared.name}\n{_with_walls(board)}"
    return f"% {declared.name}\n{facts(board)}"


def _title(source: Source, names: tuple[str, ...]) -> str:
    lines = (line.strip(' \t,;"#%*=-') for line in (source.prose.heading, *source.prose.titles))
    return next((line for line in lines if line and line not in names), "")


def _of_array(declared: Declarations, source: Source) -> Board:
    """NaN and masked cells are empty."""
    assert source.array is not None
    require_cells(len(source.array), source.array.shape[1], MAX_CELLS, "a rule puzzle")
    rows = (", ".join(f"{value:.15g}" for value in row) for row in source.array.astype(float).tolist())
    try:
        text = "[" + ", ".join(f"[{row}]" for row in rows).replace("nan", "null") + "]"
        return parse(declared, Source(source.name, text, notes=source.notes))
    except InputError as error:
        raise InputError(error.message) from None


def _drafts(declared: Declarations, source: Source) -> Iterator[Draft]:
    if pzprv3.recognises(source):
        yield _of_board(pzprv3.read(source, declared))
    elif found := address.find(source):
        draft = _of_board(address.read(found, declared))
        if address.has_other_boxes(draft.board):
            draft.notes.append(f"took the boxes that {declared.name} has here; {address.OTHER_BOXES}")
        yield draft
    elif source.is_logic:
        from solver.board.forms.logic import read_facts  # loads clingo

        yield _of_board(read_facts(source, declared))
    elif declared.doors and (draft := doors.read(source, declared)):
        yield draft
    elif lattice := read_lattice(source):
        yield _of_lattice(declared, source, lattice)
    else:
        yield from blocks.read(source, declared)


def _of_board(board: Board) -> Draft:
    clues = board.layer(Layer.CLUE)
    return Draft(board.changed(removed=clues), {mark.spot: mark.text for mark in clues}, {}, [])


def _of_lattice(declared: Declarations, source: Source, lattice: Lattice) -> Draft:
    """Its walls part rooms, if the puzzle has those. If every cell is boxed in, only heavy lines can."""
    board, walls = Board(len(lattice.cells), len(lattice.cells[0]), declared=declared), lattice.walls
    require_cells(board.height, board.width, MAX_CELLS, "a rule puzzle")
    if others := [block for block in declared.blocks if block not in ("clues", "rooms") and "?" not in block]:
        message = f"a drawing holds only cells and walls, but {declared.name} needs {', '.join(others)} too"
        raise source.error(f"{message}; write it in rows", lattice.cells[0][0].start)
    places = blocks.spots(board, "clues")
    cells = {spot: cell for line in zip(places, lattice.cells, strict=True) for spot, cell in zip(*line, strict=True)}
    texts, notes = {spot: cell.text for spot, cell in cells.items()}, []

    def offset(part: str, spot: Spot) -> int:
        return cells[spot].start

    if _is_boxed(board, len(walls)):
        walls = {spot: wall for spot, wall in walls.items() if wall.text in HEAVY and declared.has("rooms")}
        walls = {} if _is_boxed(board, len(walls)) else walls
        if not walls and "rooms" in declared.blocks:  # a table of them
            return Draft(board, {}, texts, [], offset)
        if not walls and declared.walls:
            notes.append("every cell is boxed in, so the lines were not taken as walls")
    if declared.has("rooms"):
        board = board.changed(Mark(Layer.BORDER, spot) for spot in walls)
        board = board.with_rooms(board.rooms)
        if loose := next((wall for spot, wall in walls.items() if not board.at(spot)), None):
            raise source.error("this wall has the same room on both sides; is another missing?", loose.start)
        if board.rooms == board.boxes:
            board = board.with_rooms({})
    elif walls and not declared.walls:
        raise source.error(f"there is a wall here, but {declared.name} has none", next(iter(walls.values())).start)
    else:
        board = board.changed(Mark(Layer.WALL, spot) for spot in walls)
    return Draft(board, texts, {}, notes, offset)


def _is_boxed(board: Board, walls: int) -> bool:
    return walls == 2 * board.height * board.width - board.height - board.width > 1


def _with_walls(board: Board) -> str:
    pad = max([3, *map(len, board.clues.values())])
    lines = [""] * (2 * board.height + 1)
    for spot in product(range(len(lines)), range(2 * board.width + 1)):
        (row, column), here = spot, board.at(spot)
        if is_cell(spot):
            lines[row] += here.get(Layer.CLUE, BLOCK if Layer.BLOCK in here else ".").center(pad)
        elif is_gap(spot):
            is_wall = Layer.WALL in here or row in (0, 2 * board.height) or column in (0, 2 * board.width)
            lines[row] += ("|" if is_wall else " ") if row % 2 else ("-" if is_wall else " ") * pad
        else:
            lines[row] += "+"
    return "".join(f"{line}\n" for line in lines)


class _Spelling:
    """Holds the tokens of a draft against the clues that the puzzle declares. Each spelling is looked at once."""

    def __init__(self, declared: Declarations, source: Source, draft: Draft) -> None:
        self.declared, self.source, self.draft = declared, source, draft
        sides = (block.removesuffix("?") for block in declared.blocks if "-lists" in block)
        self.lists = {spot for side in sides for [spot] in blocks.spots(draft.board, side) if spot in draft.clues}
        written = Counter(draft.clues.values())
        written.subtract(draft.clues[spot] for spot in self.lists)
        written.update(token for spot in self.lists for token in draft.clues[spot].split())
        self.plain = {token: self._plain(token) for token in +written}
        self.counts = Counter[str]()
        for token, text in self.plain.items():
            self.counts[text] += written[token]
        self.meanings = declared.unaliased(self.counts) | self._pairs()

    def board(self, finished: bool) -> Board:
        declared, board = self.declared, replace(self.draft.board, declared=self.declared)
        spelt = {text: self._clue(text) for text in self.counts}
        meant = {token: spelt[text] for token, text in self.plain.items()}
        clues = {spot: clue for spot, token in self.draft.clues.items() if (clue := meant.get(token))}
        for spot in self.lists:
            clues[spot] = " ".join(filter(None, map(meant.get, self.draft.clues[spot].split()))) or "0"
        for block, *patterns in declared.only:
            clues |= self._misplaced(clues, block, patterns)
        holes = {spot for spot, clue in clues.items() if clue == BLOCK} | set(map(spot_of, board.holes))
        if OUTSIDE in declared.clues:
            clues, holes = clues | dict.fromkeys(holes, OUTSIDE), set()
        marks = [Mark(Layer.CLUE, spot, clue) for spot, clue in clues.items() if clue and spot not in holes]
        board = board.changed([*marks, *(Mark(Layer.BLOCK, spot) for spot in holes)], board.layer(Layer.BLOCK))
        if self.draft.rooms:
            board = self._with_rooms(board)
        if self.draft.board.walls and not declared.walls:
            raise InputError(f"this grid has walls, but {declared.name} has none")
        if finished and declared.boxes and board.height != board.width:
            raise InputError(f"{declared.name} needs a square grid, but this one is {board.height} × {board.width}")
        if finished and declared.times:
            self._require_times(spelt)
        return board

    def _misplaced(self, clues: dict[Spot, str], block: str, patterns: list[str]) -> dict[Spot, str]:
        """A clue of another block is an empty place if it can be, as 0 is, and is otherwise refused."""
        known = self.declared._replace(clues=(*patterns, BLOCK))
        spots = (spot for line in blocks.spots(self.draft.board, block) for spot in line)
        odd = [spot for spot in spots if not all(map(known.knows, clues.get(spot, "").split()))]
        for spot in odd:
            if clues[spot] not in ALSO_EMPTY:
                fault = f"{self.draft.clues[spot]!r} cannot stand in the block `{block}`"
                raise self._error_at(spot, fault, f"expected {known._replace(clues=tuple(patterns)).expected}")
        return dict.fromkeys(odd, "")

    def _plain(self, text: str) -> str:
        """A table with gaps saves 2 as 2.0, and `np.savetxt` as 2.000e+00."""
        is_float = self.declared.clues and FLOAT.fullmatch(text) and not self.declared.knows(text)
        return str(int(float(text))) if is_float and float(text).is_integer() else text

    def _pairs(self) -> dict[str, str]:
        """Where numbers only say which cells belong together, letters may. A 0 that is not one of them is empty."""
        times, counts = self.declared.times, self.counts
        zeros = {"0": ""} if times and counts["0"] > times and not counts.keys() & {"-", "."} else {}
        letters = [text for text in counts if len(text) == 1 and text.isalpha()]
        letters = [text for text in letters if counts[text] == times or not self.declared.knows(text.lower())]
        has_numbers = any(text.isdecimal() and text not in zeros for text in counts)
        if (times or 0) < 2 or has_numbers or all(self.declared.knows(text.lower()) for text in letters):
            return zeros
        self.draft.notes.append(f"numbered the letters {' '.join(letters)} from 1")
        return zeros | {letter: str(number) for number, letter in enumerate(letters, 1)}

    def _clue(self, written: str) -> str:
        """As the rules know it, or an empty string."""
        text = self.meanings.get(written, written)
        if text == BLOCK or (text in EMPTY and self.draft.offset):  # an address or a fact has no mark for nothing
            return text if text == BLOCK else ""
        if re.fullmatch(r"-?[0-9]{10,}", text):  # clingo's numbers wrap round in silence
            raise self._error(written, "this number is too large", "the limit is nine digits")
        if not text.isprintable() or "\ufffd" in text:
            raise self._error(written, "this clue is not text", "save the file in UTF-8")
        for clue in text, text.lower():
            if self.declared.knows(clue):
                return str(int(clue)) if re.fullmatch("[0-9]+", clue) else clue
        if text.lower() not in ALSO_EMPTY:
            fault = f"{self.declared.name} has no clue {text[:20]!r}"
            raise self._error(written, fault, f"expected {self.declared.expected}")
        if any(mark in self.counts and mark not in self.meanings for mark in "-."):
            self.draft.notes.append(f"took {text} for an empty cell too")
        return ""

    def _with_rooms(self, board: Board) -> Board:
        source, offset = self.source, self.draft.offset
        assert offset
        rooms = {cell_of(spot): room for spot, room in self.draft.rooms.items() if cell_of(spot) not in board.holes}
        if empty := next((spot_of(cell) for cell, room in rooms.items() if room in EMPTY), None):
            raise source.error(
                "expected a room here: a letter or a number that all its cells have", offset("rooms", empty)
            )
        board = board.with_rooms(rooms)
        if "rooms?" in self.declared.blocks and len(set(board.rooms.values())) > board.height + board.width:
            message = "these lines are no rooms, as few neighbours are alike; keep one grid in a file"
            raise source.error(message, offset("rooms", spot_of(min(rooms))))
        pieces = Counter(rooms[first] for first in set(board.rooms.values()))
        if 0 < len(split := sorted(text for text in pieces if pieces[text] > 1)) <= len(pieces) // 10:  # not by design
            self.draft.notes.append(f"took the separate pieces of room {', '.join(split)} for rooms of their own")
        return board

    def _require_times(self, spelt: dict[str, str]) -> None:
        times, totals = self.declared.times or 0, Counter[str]()
        for text, clue in spelt.items():
            totals[clue] += self.counts[text]
        for text, clue in spelt.items():
            if clue.isdecimal() and totals[clue] != times:
                found, wanted = counted(totals[clue], "time"), counted(times, "time")
                raise self._error(text, f"{text} is in the grid {found}", f"{self.declared.name} has each {wanted}", -1)

    def _error(self, text: str, fault: str, cure: str, which: int = 0) -> InputError:
        """At one of the places where some token stands."""
        tokens = ((spot, cell.split() if spot in self.lists else [cell]) for spot, cell in self.draft.clues.items())
        spots = [spot for spot, written in tokens if text in map(self.plain.get, written)]
        return self._error_at(spots[which], fault, cure)

    def _error_at(self, spot: Spot, fault: str, cure: str) -> InputError:
        place = name(cell_of(spot))
        if not self.draft.board.covers(spot):
            side, index = self.draft.board.side_of(spot)
            place = f"the {side} of {'column' if side in ('top', 'bottom') else 'row'} {index + 1}"
        message = f"{fault} ({place}); {cure}"
        return (
            self.source.error(message, self.draft.offset("clues", spot)) if self.draft.offset else InputError(message)
        )
