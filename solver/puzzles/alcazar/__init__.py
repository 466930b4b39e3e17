"""Alcazar: a path from door to door through every cell. Without doors, one closed loop."""

from solver.core.arrays import Mask
from solver.core.puzzle import Engine, Puzzle, deferred
from solver.puzzles.alcazar import check, formats, text
from solver.puzzles.alcazar.board import Board

SAT_FIRST = 3600  # up to this many cells SAT is usually done before scipy, which flow needs, has loaded


def _path(board: Board, steps: Mask) -> list[tuple[int, int]]:
    return [divmod(cell, board.cells.shape[1]) for cell in check.walk(board, steps).tolist()]


PUZZLE = Puzzle[Board, Mask](
    name="alcazar",
    kind=lambda board: "loop" if board.loop else "alcazar",
    recognises=formats.recognises,
    parse=formats.parse,
    cells=lambda board: board.size,
    generate=deferred("solver.puzzles.alcazar.generate", "generate"),
    engines={
        "clingo": Engine("solver.engines.asp", 1_500_000),
        "pysat": Engine("solver.puzzles.alcazar.engines", 1_500_000),
        "flow": Engine("solver.puzzles.alcazar.flow_engine", formats.MAX_CELLS, enumerates=False),
    },
    partner=lambda board, engine: (
        "clingo" if engine == "pysat" or (engine == "flow" and board.size <= 10_000) else "pysat"
    ),
    fastest=lambda board: ("pysat", "flow") if board.size <= SAT_FIRST else ("flow",),
    default_encodings={"clingo": "colours", "pysat": "lazy", "lp": "colours", "dimacs": "elimination"},
    facts=deferred("solver.puzzles.alcazar.facts", "board_facts"),
    input_atoms=("cell/1", "edge/2", "door/1", "given/2", "given_end/1", "loop/0", "lone/1"),
    output_atom="step/2",
    read_atoms=deferred("solver.puzzles.alcazar.facts", "read_steps"),
    check=check.check,
    agree=lambda one, other: True,  # a board may have many solutions
    text=text.board_text,
    draw=deferred("solver.puzzles.alcazar.picture", "draw"),
    atoms=deferred("solver.puzzles.alcazar.facts", "step_atoms"),
    fields={"path": _path},
    formats={},
    dimacs=deferred("solver.puzzles.alcazar.engines", "dimacs"),
    read_literals=deferred("solver.puzzles.alcazar.engines", "read_literals"),
    read_drawing=formats.read_drawing,
)
