"""Lets the rules choose among the readings of a picture: the cheapest one with one solution wins."""

from collections import Counter
from collections.abc import Callable, Iterable
from time import process_time
from typing import NamedTuple

from solver.board.model import Board, Layer, Mark, Spot, cell_of, is_cell, pair_at
from solver.core.arrays import name
from solver.core.words import listed
from solver.scan.readings import CLOSE_COST, Reading, Readings

MOST_READINGS_TRIED, MOST_SECONDS_TRYING = 60, 10
MOST_SPOTS_NAMED = 12
SolutionCounter = Callable[[Board], int]  # it need not count beyond 2


class Scan(NamedTuple):
    """What was made of a picture."""

    board: Board
    doubtful: list[Spot]  # the spots that a person should compare with the picture
    remark: str = ""
    refusal: str = ""  # why the board must not be solved, if it must not


def judged(readings: Readings, count_solutions: SolutionCounter) -> Scan:
    """The reading that the rules accept, or else the likeliest one with the cause for refusing it."""
    board = next(readings.cheapest_first()).board
    if not has_possible_shape(board):
        shape = f"the grid that was found has {board.height} × {board.width} cells"
        return Scan(board, [], refusal=f"{shape}, which no {board.declared.name} has; show the grid whole and alone")
    if strays := sorted(readings.strays):
        cause = f"{board.declared.name} has no clue like what stands at {_places(board, strays)}"
        return Scan(board, strays, refusal=f"{cause}, so it may be another puzzle, or written on")
    return _by_the_rules(readings, lambda board: count_solutions(board) if _fits_declarations(board) else 0)


def has_possible_shape(board: Board) -> bool:
    """A puzzle with boxes is square, even if it has rooms in their place."""
    return board.height == board.width or not board.declared.boxes


def rooms_replace_boxes(board: Board) -> bool:
    return board.declared.boxes and "rooms?" in board.declared.blocks


def _fits_declarations(board: Board) -> bool:
    """Whether each number stands as often as is declared, and any rooms that replace boxes are as large as those."""
    times = Counter(clue for clue in board.clues.values() if clue.isdecimal())
    if board.declared.times and set(times.values()) - {board.declared.times}:
        return False
    return not rooms_replace_boxes(board) or set(Counter(board.rooms.values()).values()) <= {board.height}


def _by_the_rules(readings: Readings, count_solutions: SolutionCounter) -> Scan:
    candidates, unsure = readings.cheapest_first(), sorted(readings.unsure)
    likeliest = next(candidates)
    board, solutions = likeliest.board, count_solutions(likeliest.board)
    if solutions > 1 and not (unsure or readings.may_lack_clues):
        return Scan(board, [], "as it was read, this puzzle has several solutions, though nothing in it is in doubt")

    winner = likeliest if solutions == 1 else None
    deadline = process_time() + MOST_SECONDS_TRYING
    for tried, reading in enumerate(candidates):
        if winner and reading.cost >= winner.cost + CLOSE_COST:
            break
        if tried == MOST_READINGS_TRIED or process_time() > deadline:
            where = _places(board, suspects := _suspects(readings))
            return Scan(board, suspects, refusal=f"too much is in doubt for the rules to settle it: {where}")
        if count_solutions(reading.board) == 1:
            if winner:
                return _tie(winner, reading)
            winner = reading
    return _accepted(winner, readings) if winner else _unsolved(board, solutions, readings)


def _accepted(winner: Reading, readings: Readings) -> Scan:
    board, changes = winner.board, sorted(winner.changes, key=lambda change: change.spot)
    corrected = [f"{_place(board, spot)} from {_words(old)} to {_words(new)}" for _, spot, old, new in changes]
    unsure = sorted(readings.unsure - {change.spot for change in changes})
    remarks = [f"the rules corrected {listed(corrected, MOST_SPOTS_NAMED)}"] if corrected else []
    remarks += [f"unsure of {_places(board, unsure)}"] if unsure else []
    return Scan(board, sorted([*unsure, *(change.spot for change in changes)]), "; ".join(remarks))


def _tie(one: Reading, other: Reading) -> Scan:
    first, second = (
        {mark.spot: mark for mark in own.board.marks - rival.board.marks} for own, rival in ((one, other), (other, one))
    )
    spots = sorted(first | second)
    ways = [
        f"{_place(one.board, spot)} may be {_words(first.get(spot))} or {_words(second.get(spot))}" for spot in spots
    ]
    refusal = f"two readings are about as likely, and each has one solution: {listed(ways, MOST_SPOTS_NAMED)}"
    return Scan(one.board, spots, refusal=refusal)


def _unsolved(board: Board, solutions: int, readings: Readings) -> Scan:
    suspects = _suspects(readings)
    outcome = f"as it was read, this puzzle has {'several solutions' if solutions else 'no solution'}"
    where = f"; look at {_places(board, suspects)}" if suspects else ""
    return Scan(board, suspects, refusal=f"{outcome}, and no likely reading has just one{where}")


def _suspects(readings: Readings) -> list[Spot]:
    """The doubtful spots, or else the few that are least clear."""
    nearest = sorted(readings.changes, key=lambda change: change.cost)[:3]
    return sorted(readings.unsure or {change.spot for change in nearest})


def _words(mark: Mark | None) -> str:
    if mark is None:
        return "nothing"
    return mark.text or ("a blocked cell" if mark.layer == Layer.BLOCK else f"a {mark.layer}")


def _places(board: Board, spots: Iterable[Spot]) -> str:
    return listed([_place(board, spot) for spot in spots], MOST_SPOTS_NAMED)


def _place(board: Board, spot: Spot) -> str:
    if is_cell(spot):
        return f"({name(cell_of(spot))})"
    before, after = pair_at(spot)
    sides = ("left of", "right of") if spot[0] % 2 else ("above", "below")
    return f"the line {sides[0]} ({name(after)})" if after in board else f"the line {sides[1]} ({name(before)})"
