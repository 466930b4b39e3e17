"""Alcazar: a path from door to door through every cell. Without doors, one closed loop."""

from typing import Any

from solver.core.arrays import Cell, Mask
from solver.core.encoding import PATH_INPUTS, Atoms
from solver.core.puzzle import Instance, Pencil, Puzzle
from solver.core.recipe import Made, Recipe
from solver.core.trials import Trials
from solver.engines import logic_engines, logic_export
from solver.puzzles.alcazar import check, formats, text
from solver.puzzles.alcazar.board import ArrayBoard, board_facts, read_steps, step_atoms
from solver.puzzles.alcazar.graph import ENGINES

GAME_SIZED = 400  # cells
NARROW = 8  # cells across, up to which the frontier engine is quick at any length
MOST_FOR_SEARCH = 1_500_000


def _path(board: ArrayBoard, steps: Mask) -> list[Cell]:
    return [divmod(cell, board.cells.shape[1]) for cell in check.walk(board, steps).tolist()]


def _partner(board: ArrayBoard, engine: str) -> str:
    """clingo alone does not work on the board's graph, so it checks the others for as long as it is quick enough."""
    if engine == "pysat" or (engine in ("flow", "frontier") and board.size <= 10_000):
        return "clingo"
    if engine == "flow" and min(board.cells.shape) <= NARROW and board.size <= MOST_FOR_SEARCH:
        return "frontier"
    return "pysat"


# These import where their command begins, so that solving a board waits for none of them.


def _draw(board: ArrayBoard, steps: Mask | None, axes: Any) -> None:
    from solver.puzzles.alcazar.picture import draw

    draw(board, steps, axes)


def _pencil() -> Any:
    from solver.puzzles.alcazar import pencil

    return pencil


def _page(*arguments: Any) -> str:
    from solver.page import page

    return page(*arguments)


def _generate(recipe: Recipe) -> Made[ArrayBoard, Mask]:
    from solver.puzzles.alcazar.generate import generate

    return generate(recipe)


def _example() -> Any:
    from solver.rules.example import solved_example

    return solved_example(_pencil().pencil_rules())


def _adviser(instance: Instance) -> Any:
    from solver.puzzles.alcazar.advice.adviser import PathAdviser

    return PathAdviser(instance)


def _trials() -> Trials[ArrayBoard, Mask]:
    from solver.puzzles.alcazar.trials import TRIALS

    return TRIALS


PUZZLE = Puzzle[ArrayBoard, Mask](
    name="alcazar",
    tasks={
        "alcazar": "Enter by one door, visit every cell once, and leave by another.",
        "loop": "Draw one closed loop through the centres of cells, across and down, that visits every white cell "
        "once and crosses no wall.",
    },
    parse=formats.parse,
    engines=[
        ENGINES.auto(formats.MAX_CELLS),
        ENGINES.pysat(MOST_FOR_SEARCH),
        *logic_engines("colours", MOST_FOR_SEARCH),
        ENGINES.flow(formats.MAX_CELLS),
        ENGINES.frontier(MOST_FOR_SEARCH),
    ],
    check=check.check,
    text=text.board_text,
    recognises=formats.recognises,
    adjust=formats.adjust,
    kind=lambda board: "loop" if board.loop else "alcazar",
    cells=lambda board: board.size,
    atoms=Atoms(board_facts, PATH_INPUTS, ["step/2"], read_steps, step_atoms),
    brief=lambda board: board.size <= GAME_SIZED,
    partner=_partner,
    draw=_draw,
    pencil=Pencil(
        lambda: _pencil().pencil_rules(),
        lambda board, steps: _pencil().to_board(board, steps),
        lambda board: _pencil().from_board(board),
        _page,
        _adviser,
        holds_drawing=True,
        example=_example,
    ),
    fields={"path": _path},
    exports={"lp": logic_export("colours"), "dimacs": ENGINES.dimacs()},
    read_literals=ENGINES.read_literals,
    read_drawing=formats.read_drawing,
    is_headed=True,
    trials=_trials,
    generate=_generate,
    recipe_options=["sketch", "symmetry"],
)
