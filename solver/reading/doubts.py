"""A first row or column that is well-formed data, but could also be a size line, a header or an index.

Such a line is never dropped. It is kept and the user is told, unless programs commonly write labels in just that way.
"""

from solver.core.arrays import Array
from solver.reading.labels import counts, is_evenly_spaced
from solver.reading.layout import Layout
from solver.reading.page import Page
from solver.reading.sizes import numbers_in

LEAST_IN_A_ROW, LEAST_IN_A_COLUMN = 3, 4  # labels, below which chance is the likelier cause


def weigh(page: Page, grid: Array, rows: Layout, has_header: bool) -> None:
    height, width = grid.shape
    notes = page.source.notes
    if not has_header and width <= 2 and height > 1 and _states_the_size(page, height, width):
        notes.append("took the first line for a row, though it could be a size line; write a size as `3 x 2`")
    if not has_header and height > 1:
        _weigh_labels(page, grid, rows, "row", "a header", LEAST_IN_A_ROW)
    if width > 1:
        _weigh_labels(page, grid.T, rows, "column", "an index", LEAST_IN_A_COLUMN)


def _states_the_size(page: Page, height: int, width: int) -> bool:
    first, second = map(numbers_in, page.first(2))
    if width == 2:
        return sorted(first) == sorted([height - 1, 2])
    return first == [height - 1] or sorted(first + second) == sorted([height - 2, 1])


def _weigh_labels(page: Page, lines: Array, rows: Layout, line: str, role: str, least: int) -> None:
    first = lines[0]
    if len(first) < 2 or not counts(first) or not rows.cells(page.top)[0].isdecimal():
        return
    from_pandas = rows.separator and first[0] == 0
    if from_pandas and len(first) >= least and not is_evenly_spaced(lines[1]):
        raise page.error(
            f"the first {line} counts 0, 1, 2…, so it could be {role} or data. "
            f"If it is {role}, remove it; if it is data, write its first value as 0.0"
        )
    if from_pandas or len(first) >= least:
        page.source.notes.append(f"took the first {line} for data, though it counts up as {role} would")
