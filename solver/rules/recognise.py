"""Tells which bundled rule puzzle some input is, when neither the user nor its first line has said."""

import re
from collections import Counter
from contextlib import suppress

from solver.board import address, forms, pzprv3
from solver.board.declarations import GAPS, Declarations, all_bundled
from solver.board.forms import named, runs
from solver.board.model import Board, Layer
from solver.core.arrays import Cell
from solver.core.arrays import name as cell_name
from solver.core.source import Source
from solver.errors import InputError

LEAST_EMPTY_SHARE = 0.2  # A grid of numbers with fewer empty cells than this is a terrain with some missing data.
MOST_TO_TRY_ALL = 10_000  # A text of more characters is tried only as the puzzles that declare `%@ guess`.
LEAST_KNOWN_SHARE = 0.75  # If a puzzle knows this much of the clues, the others are taken for typing slips.
MOST_CLASHES_OF_A_SLIP = 3  # One mistyped number clashes in its row, its column and its box at most.


def puzzle_of(source: Source) -> str | None:
    """The rule puzzle that the input fits, or None. An input that fits several is refused."""
    if called := _address_name(source):
        return next((name for name, declared in all_bundled().items() if called in declared.address_names), None)
    if source.is_logic:
        return None
    if len(headed := [name for name, declared in all_bundled().items() if _names_its_blocks(declared, source)]) == 1:
        source.notes.append(f"took this for {headed[0]}, by the names of its blocks")
        return headed[0]
    plain = _board(Declarations(), source)
    clues = [clue for clue in plain.clues.values() if clue.lower() not in (*GAPS, "_")] if plain else []
    if plain and _is_another_kind(source, plain, clues):
        return None
    tried = [declared for declared in all_bundled().values() if declared.guessed or len(source.text) < MOST_TO_TRY_ALL]
    fitting = [declared.name for declared in tried if _fits(declared, source)] or _nearly(clues)
    if not (plain or any(all_bundled()[name].blocks != ("clues",) for name in fitting) or len(fitting) == 1):
        return None
    guessed = [name for name in fitting if all_bundled()[name].guessed]
    if len(fitting) > 1 and len(guessed) != 1:
        choices = f"{', '.join(fitting[:-1])} or {fitting[-1]}"
        raise InputError(f"this grid could be {choices}; say which with --puzzle, or in a first line as `# NAME`")
    name = next(iter(guessed or fitting), None)
    if name:
        source.notes.append(f"took this for {name}, by its clues")
    return name


def claimed(source: Source) -> str | None:
    """The puzzle whose `%@ claim` a grid meets, even if the grid could be a terrain or another puzzle."""
    for name, declared in all_bundled().items():
        board = _board(declared, source) if declared.claim else None
        has_the_size = board and (board.width, board.height) == declared.claim[:2] and not board.rooms
        if not (board and has_the_size and len(board.clues) >= declared.claim[2] and _are_numbers_of_a_line(board)):
            continue
        if not (clashes := _clashes(board)):
            source.notes.append(f"took this for {name}, by its clues")
            return name
        if len(clashes) <= MOST_CLASHES_OF_A_SLIP:
            source.notes.append(f"did not take this for {name}, as {clashes[0]}; if it is one, give --puzzle {name}")
    return None


def _are_numbers_of_a_line(board: Board) -> bool:
    return all(clue.isdecimal() and int(clue) <= board.width for clue in board.clues.values())


def _clashes(board: Board) -> list[str]:
    """Each case in which a clue stands twice in a row, a column or a box, in words."""
    counts = Counter(
        (clue, where)
        for (row, column), clue in board.clues.items()
        for where in (f"row {row + 1}", f"column {column + 1}", _box_at(board, (row, column)))
    )
    return [f"{clue} stands twice in {where}" for (clue, where), count in counts.items() if count > 1]


def _box_at(board: Board, cell: Cell) -> str:
    return f"the box at {cell_name(board.boxes.get(cell, cell))}"


def _address_name(source: Source) -> str | None:
    if pzprv3.recognises(source):
        return pzprv3.name(source)
    return found.name if (found := address.find(source)) else None


def _board(declared: Declarations, source: Source) -> Board | None:
    with suppress(InputError):
        return forms.parse(declared, source.afresh())
    return None


def _names_its_blocks(declared: Declarations, source: Source) -> bool:
    with suppress(InputError):
        return len(declared.blocks) > 1 and bool(named.blocks_in(source, declared))
    return False


def _fits(declared: Declarations, source: Source) -> bool:
    """Whether the input reads as this puzzle and has clues. Without any, every full grid could be rooms."""
    board = _board(declared, source)
    return bool(board and board.layer(Layer.CLUE) and (not declared.runs or runs.fit(board)))


def _is_another_kind(source: Source, board: Board, clues: list[str]) -> bool:
    """Whether a grid is rather a board, a footprint or a terrain than a grid of clues."""
    if not clues or (len(set(clues)) == 1 and re.fullmatch("[A-Z#]", clues[0])):  # W for water, or # for a footprint
        return True
    if board.walls or 2 * sum(bool(re.fullmatch(r"-?[\d.,]+", clue)) for clue in clues) <= len(clues):
        return False
    # A spreadsheet may save blank rows and columns round a terrain, so those do not count.
    rows, columns = zip(*(cell for cell, clue in board.clues.items() if clue != "_"), strict=True)
    inner = (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)
    is_marked = any(mark in source.sample for mark in "-._")
    return len(rows) > (1 - LEAST_EMPTY_SHARE) * (board.height * board.width if is_marked else inner)


def _nearly(clues: list[str]) -> list[str]:
    """The puzzles that know most of the clues. Their readers will say where the others are."""
    one_grid = {name: declared for name, declared in all_bundled().items() if declared.blocks == ("clues",)}
    known = {name: sum(declared.knows(clue.lower()) for clue in clues) for name, declared in one_grid.items()}
    return [name for name, count in known.items() if count >= LEAST_KNOWN_SHARE * len(clues) > 0]
