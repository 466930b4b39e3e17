"""Reads the board of a rule puzzle in whichever form it comes, and writes it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from solver.board import address, pzprv3
from solver.board.declarations import Declarations
from solver.board.facts import facts
from solver.board.forms import between, blocks, doors, framed, named, runs
from solver.board.forms.blocks import Draft
from solver.board.forms.spelling import Spelling
from solver.board.model import MAX_CELLS, Board, Layer, Mark, Spot, is_cell, is_gap
from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading.lattice import BLOCK, HEAVY, Lattice, read_lattice
from solver.reading.page import take_heading
from solver.reading.size_limits import require_cells

MAX_CHARACTERS = 16 * MAX_CELLS  # as a grid that is drawn with walls may take


def parse(declared: Declarations, source: Source, finished: bool = True) -> Board:
    """Read a board. One that is not `finished` is still being entered, so its clues need not make a puzzle yet."""
    if source.encoded or (source.value is not None and not source.text.startswith("[")):
        raise InputError(f"{declared.name} takes a grid or facts, as text, a file or rows of values")
    if source.array is not None:
        return _of_array(declared, source)
    if (len(source.text) > MAX_CHARACTERS or source.text.count("\n") > 2 * MAX_CELLS) and not source.is_logic:
        raise InputError(f"the grid is too large: the limit is {MAX_CELLS:,} cells in {MAX_CHARACTERS:,} characters")
    names = declared.name, *declared.other_names
    take_heading(source, lambda called: called if called in names else None)
    board, notes = _first_board(declared, source, finished)
    source.notes.extend(notes)
    if source.notes or source.skipped or source.prose.titles or source.prose.captions:
        clues = [mark.layer for mark in board.marks].count(Layer.CLUE)
        source.report((board.height, board.width), f"cells with {counted(clues, 'clue')}")
    title = board.title or _title(source, names)
    return replace(board, title=title) if title else board


def _first_board(declared: Declarations, source: Source, finished: bool) -> tuple[Board, list[str]]:
    """The first draft that has only the puzzle's clues, with its notes.

    If there is none, the fault of a draft is likelier to be the true cause than that of a form that gave no draft.
    """
    of_drafts, of_forms = [], []
    for form in _forms(declared, source):
        try:
            for draft in form:
                try:
                    return Spelling(declared, source, draft).board(finished), draft.notes
                except InputError as fault:
                    of_drafts.append(fault)
        except InputError as fault:
            of_forms.append(fault)
    raise (of_drafts + of_forms)[0]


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
    """Read an array of numbers, in which NaN is an empty cell."""
    assert source.array is not None
    require_cells(len(source.array), source.array.shape[1], MAX_CELLS, "a rule puzzle")
    rows = (", ".join(f"{value:.15g}" for value in row) for row in source.array.astype(float).tolist())
    try:
        text = "[" + ", ".join(f"[{row}]" for row in rows).replace("nan", "null") + "]"
        return parse(declared, Source(source.name, text, notes=source.notes))
    except InputError as error:
        raise InputError(error.message) from None


def _forms(declared: Declarations, source: Source) -> Iterator[Iterable[Draft]]:
    """The forms that the text may be in, with the likeliest first. Each gives its readings of the text."""
    if draft := blocks.in_one_line(source, declared) or _unmistakable(declared, source):
        yield [draft]
        return
    if re.search("[A-Za-z]{3}", source.text[source.prose.start :]):
        yield named.read(source, declared)
    untouched = source.afresh()
    yield between.read(untouched.afresh(), declared)
    is_our_own = source.prose.heading == f"# {declared.name}"
    in_rows = blocks.read(source, declared)
    yield (runs.in_fitting_order(draft, is_our_own) for draft in in_rows) if declared.runs else in_rows
    yield framed.read(untouched, declared)


def _unmistakable(declared: Declarations, source: Source) -> Draft | None:
    """The draft of a text that can be in only one form: a file of puzz.link, an address, facts or a drawing."""
    if pzprv3.recognises(source):
        return _of_board(pzprv3.read(source, declared))
    if found := address.find(source):
        linked = _of_board(address.read(found, declared))
        if address.has_other_boxes(linked.board):
            linked.notes.append(f"took the boxes that {declared.name} has here; {address.OTHER_BOXES}")
        return linked
    if source.is_logic:
        from solver.board.forms.logic import read_facts  # loads clingo

        return _of_board(read_facts(source, declared))
    if declared.doors and (draft := doors.read(source, declared)):
        return draft
    lattice = read_lattice(source)
    return _of_lattice(declared, source, lattice) if lattice else None


def _of_board(board: Board) -> Draft:
    clues = board.layer(Layer.CLUE)
    return Draft(board.changed(removed=clues), {mark.spot: mark.text for mark in clues}, {}, [])


def _of_lattice(declared: Declarations, source: Source, lattice: Lattice) -> Draft:
    """The draft of a drawing. Its walls part rooms, if the puzzle has those. In a ruled table only heavy lines do."""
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
