"""What a board may have. An exercise need not cover all of it."""

from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard

DOORS, LOOPS, WALLS, BLOCKED = "doors", "loops", "walls", "blocked cells"
STEPS, ENDS, MISDRAWN, SINGLE = "drawn steps", "drawn doors", "steps that cannot stay", "single cells"
EVERY = frozenset((DOORS, LOOPS, WALLS, BLOCKED, STEPS, ENDS, MISDRAWN, SINGLE))


def features(board: ArrayBoard) -> set[str]:
    has = {
        DOORS: not board.loop,
        LOOPS: board.loop,
        WALLS: board.inner_walls.any(),
        BLOCKED: not board.cells.all(),
        STEPS: (board.drawn & (board.plan == PASSAGE)).any(),
        ENDS: board.given_ends.any(),
        MISDRAWN: board.misdrawn.any(),
        SINGLE: board.size == 1,
    }
    return {feature for feature, present in has.items() if present}
