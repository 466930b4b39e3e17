"""Atoms to and from arrays. Both ways go through one string, which is several times faster than symbols."""

import re

import numpy as np

from solver.core.arrays import Ints, Mask, first, name
from solver.errors import WrongAnswer


def facts(template: str, rows: Ints) -> str:
    """One fact for each row, whose numbers fill the template's `%d`s."""
    return f"{template}.\n" * len(rows) % tuple(rows.ravel().tolist())


def cell_facts(predicate: str, cells: Mask) -> str:
    return facts(f"{predicate}((%d,%d))", np.argwhere(cells))


def arguments(template: str, atoms: str) -> Ints:
    """The numbers in every atom that has the template's predicate, one row for each."""
    predicate = template.partition("(")[0]
    start = rf"{predicate}(?<![\w'-]{predicate})"
    shape = re.escape(template.removeprefix(predicate)).replace("%d", r"-?\d{1,10}")
    found = re.findall(f"{start}({shape})", atoms)
    if not found and (odd := re.search(rf"{start}\(\S*", atoms)):
        raise WrongAnswer(f"the atom {odd[0]} should have the form {template.replace('%d', 'N')}")
    numbers = " ".join(found).translate(str.maketrans("(),", "   ")).split()
    return np.array(numbers, np.int64).reshape(-1, template.count("%d"))


def one_for_each(wanted: Mask, cells: Ints, what: str) -> tuple[Ints, Ints]:
    """Some atoms' cells as an index into the grid, if they name every wanted cell once and no other."""
    if (outside := ((cells < 0) | (cells >= wanted.shape)).any(axis=1)).any():
        raise WrongAnswer(f"{name(cells[outside.argmax()].tolist())} has a {what}, but is off the grid")
    rows, columns = cells.T
    counts = np.bincount(rows * wanted.shape[1] + columns, minlength=wanted.size).reshape(wanted.shape)
    if (wrong := counts != wanted).any():
        cell = first(wrong)
        raise WrongAnswer(f"{name(cell)} should have {int(wanted[cell])} {what} atoms, but has {counts[cell]}", [cell])
    return rows, columns
