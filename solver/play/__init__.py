"""`solve play`. Only `screen/` knows Textual, and only `models/` knows the puzzles. Between them goes a `Sheet`."""

from solver.errors import InputError

LONGEST_SIDE = 200  # cells


def require_size(height: int, width: int) -> None:
    if not (0 < height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE):
        raise InputError(f"{width} × {height} cells cannot be played: a side has from 1 to {LONGEST_SIDE}")
