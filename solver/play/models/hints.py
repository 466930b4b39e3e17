"""Hints for a puzzle that has no adviser of its own. They hold a drawing against the list of its solutions."""

from solver.board.model import Board, Layer, Mark, Marks, Spot, beside, cell_of, is_cell
from solver.core.arrays import name
from solver.core.words import counted
from solver.play.models.model import Reply

MOST_LISTED = 20  # a list of this length may lack some solutions, and so proves nothing about them all
TOO_MANY = f"This puzzle has {MOST_LISTED} solutions or more, too many to {{}}. `v` shows one."


def check(sheet: Board, solutions: list[Marks]) -> Reply:
    return _fault(sheet, solutions) or Reply("Right so far, but not finished.")


def hint(sheet: Board, solutions: list[Marks]) -> Reply:
    if len(solutions) == MOST_LISTED:
        return Reply(TOO_MANY.format("give a hint"))
    if fault := _fault(sheet, solutions):
        return fault
    fitting = [solution for solution in solutions if not _mistakes(sheet, solution)]
    if not (forced := frozenset.intersection(*fitting) - sheet.drawing):
        return Reply("Nothing more is forced: the solutions that are left have no further mark in common.")
    taken = {mark.spot for mark in sheet.drawing or sheet.marks}
    mark = min(forced, key=lambda mark: (-_company(mark.spot, taken), mark))
    which = "The solution" if len(solutions) == 1 else "Every solution that fits your drawing"
    return Reply(f"{which} has {_described(sheet, mark)}.", drawing=sheet.drawing | {mark})


def _fault(sheet: Board, solutions: list[Marks]) -> Reply | None:
    if not solutions:
        return Reply("This puzzle has no solution, whatever is drawn.")
    if not (mistakes := min((_mistakes(sheet, solution) for solution in solutions), key=len)):
        return None
    if len(solutions) == MOST_LISTED:
        return Reply(TOO_MANY.format("check a drawing that is not finished"))
    words = f"No solution has all of this. Rub out {counted(len(mistakes), 'mark')}"
    words += ": " if len(mistakes) == 1 else ", first "
    return Reply(f"{words}{_described(sheet, min(mistakes))}.", frozenset(mark.spot for mark in mistakes))


def _mistakes(sheet: Board, solution: Marks) -> list[Mark]:
    filled = {mark.spot for mark in solution if mark.layer != Layer.LABEL}
    return [
        mark for mark in sheet.drawing if (mark.spot in filled if mark.layer == Layer.NOTE else mark not in solution)
    ]


def _company(spot: Spot, taken: set[Spot]) -> int:
    """A hint is of most use where the player is at work."""
    near = range(-2, 3)
    return sum((spot[0] + down, spot[1] + right) in taken for down in near for right in near)


def _described(sheet: Board, mark: Mark) -> str:
    if is_cell(mark.spot):
        what = {Layer.SHADE: "a shaded cell", Layer.NOTE: "a dot"}.get(mark.layer, mark.text)
        return f"{what} at {name(cell_of(mark.spot))}"
    what = "a cross" if mark.layer == Layer.NOTE else "a line"
    cells = [name(cell_of(cell)) for cell in beside(mark.spot) if sheet.covers(cell)]
    return f"{what} between {cells[0]} and {cells[1]}" if len(cells) == 2 else f"{what} at the edge of {cells[0]}"
