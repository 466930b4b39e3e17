"""A new puzzle has the level that was asked for, and the level means what players expect."""

from dataclasses import replace
from itertools import combinations, product

import pytest

import solver
from solver.core.recipe import Recipe
from solver.puzzles.alcazar.pencil import pencil_rules, to_board
from solver.rules.reasoning import level_of
from solver.rules.reasoning.judging import Judge
from solver.solving import generating

CELLS = list(product(range(9), repeat=2))
LINES = [{cell for cell in CELLS if cell[axis] == index} for axis in (0, 1) for index in range(9)]
BOXES = [{cell for cell in CELLS if (cell[0] // 3, cell[1] // 3) == box} for box in product(range(3), repeat=2)]


def subsets(candidates, largest):
    """The candidates that naked and hidden subsets rule out. Those of one cell are the singles."""
    for house, size in product(LINES + BOXES, range(1, largest + 1)):
        for cells in combinations([cell for cell in house if size == 1 or len(candidates[cell]) > 1], size):
            inside = set().union(*(candidates[cell] for cell in cells))
            outside = set().union(*(candidates[cell] for cell in house.difference(cells)))
            if len(inside) == size:
                yield from product(house.difference(cells), inside)
            if len(inside - outside) == size:
                yield from product(cells, outside)


def locked_candidates(candidates):
    for line, box, digit in product(LINES, BOXES, range(1, 10)):
        for one, other in ((line, box), (box, line)) if line & box else ():
            if not any(digit in candidates[cell] for cell in one - other):
                yield from ((cell, digit) for cell in other - one)


def sudoku_level(givens):
    """By a solver that shares nothing with the product."""
    candidates = {cell: {int(givens[cell])} if cell in givens else set(range(1, 10)) for cell in CELLS}

    def applies(findings):
        new = [(cell, digit) for cell, digit in findings if digit in candidates[cell]]
        for cell, digit in new:
            candidates[cell].discard(digit)
        return bool(new)

    level = "easy"
    while any(len(digits) > 1 for digits in candidates.values()):
        if not applies(subsets(candidates, 1)):
            if not (applies(locked_candidates(candidates)) or applies(subsets(candidates, 4))):
                return "hard"
            level = "medium"
    return level


@pytest.mark.parametrize(("level", "seed"), [("easy", 0), ("medium", 0), ("hard", 1)])
def test_a_sudoku_needs_the_techniques_of_its_level(level, seed):
    givens = generating.generate(Recipe("sudoku", seed=seed, difficulty=level)).instance.problem.clues
    assert sudoku_level(givens) == level
    assert level != "easy" or len(givens) == 36


@pytest.mark.parametrize("seed", range(4))
def test_the_shortcuts_in_rating_alcazar_change_no_level(seed):
    """Without `rating` and `thorough`, each step is taken by itself, and the reasoner looks for further plain ones."""

    def plain(script):
        text = script.text.replace("\nthorough.", "").replace(":- rating,", ":- #false,")
        return script._replace(text=text, includes=tuple(map(plain, script.includes)))

    rules, puzzle = pencil_rules(), generating.generate(Recipe("alcazar", 7, 7, seed))
    without = replace(rules, script=plain(rules.extended)._replace(name="plain.lp"))
    assert without.extended.includes != rules.extended.includes
    board = to_board(puzzle.instance.problem)
    assert level_of(without, board, Judge(rules, board).solution) == puzzle.difficulty


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (Recipe("sudoku", 30, 20), "must be square"),
        (Recipe("sudoku", 4, 4, difficulty="medium"), "9x9 has all levels"),
        (Recipe("starbattle", 7, 7, constants={"stars": 2}), "four cells for each star"),
        (Recipe("starbattle", symmetry="mirror"), "--symmetry rotate has puzzles"),
        (Recipe("hitori", 1, 1), "try the usual size, 8x8"),
    ],
)
def test_what_cannot_be_made_is_refused_with_a_cure(recipe, words):
    with pytest.raises(solver.InputError, match=words):
        generating.generate(recipe)
