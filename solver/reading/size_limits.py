"""How much input is accepted. Each puzzle's record holds its own limits on cells."""

from solver.errors import InputError

FILE_BYTES = 512 * 2**20
CELLS = 64_000_000


def require_cells(rows: int, columns: int, limit: int = CELLS, what: str = "a grid") -> None:
    if max(rows, 1) * max(columns, 1) > limit:
        raise InputError(f"{rows:,} rows of {columns:,} cells are too many: the limit for {what} is {limit:,} cells")


def require_values(count: int) -> None:
    if count > CELLS:
        raise InputError(f"there are too many values: the limit for a grid is {CELLS:,} cells")
