from itertools import combinations

import numpy as np
import pytest
from oracles import random_board, routes
from support import classic, drawn, instance, problem, results

import solver
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, Board
from solver.settings import Options
from solver.solving import commands


def gap_of(board, pair):
    (a, b), (c, d) = pair
    return (a + c + 1) * board.plan.shape[1] + b + d + 1


def advise(command, board):
    return commands.advise(command, instance(board), Options())


def smallest(options, works, most=3):
    for size in range(1, most + 1):
        if found := {some for some in combinations(options, size) if works(list(some))}:
            return found
    return None


@pytest.mark.parametrize(
    ("rows", "fault", "cell"),
    [
        ("╔═══╗ ╣─_┐║ ║___║ ╣─_┘║ ╚═══╝", None, None),
        ("╔═══╗ ╣─_─╠ ║___║ ║▒_▒║ ╚═══╝", "left out", (1, 0)),
        ("╔═══╗ ╣─_┐║ ║_══╣ ╣─_┘║ ╚═══╝", "crosses a wall", (0, 1)),
        ("╔═══╗ ╣─_┐║ ║___║ ║▒─┘╠ ╚═══╝", "has no door", (1, 0)),
        ("╔═══╗ ╣─_─╠ ║___║ ║┌_┐║ ║___║ ║└_┘║ ╚═══╝", "stray loop", (1, 0)),
        ("╔═══╗ ╣─_─╠ ║___║ ╣─_─╠ ╚═══╝", "in pieces", (1, 0)),
        ("╔═══╗ ╣─_┐║ ║│__║ ╣─_┘║ ╚═══╝", "branches", (0, 0)),
        ("╔═══╗ ╣┌_┐║ ║___║ ╣└_┘║ ╚═══╝", "closed loop", (0, 0)),
    ],
)
def test_check_names_and_marks_the_first_fault(rows, fault, cell):
    advice = solver.check(rows.replace(" ", "\n").replace("_", " "))
    assert advice.ok == (fault is None)
    if fault:
        assert fault in advice.reason
        assert advice.cells[0] == cell
        assert advice.drawing().splitlines()[2 * cell[0] + 1][2 * cell[1] + 1] == "●"


def test_every_hint_is_in_all_solutions_and_every_rubbing_out_is_smallest():
    seen = set()
    for board in (random_board(seed, 4, 2) for seed in range(400)):
        advice, solutions = advise("hint", board), routes(board)
        assert advice.ok == bool(solutions)
        if step := advice.details.get("step"):
            seen.add("step")
            steps = advice.details["steps"]
            assert step == steps[0]
            assert all(solution.issuperset(steps) for solution in solutions)
            added = (advice.board.drawn != board.drawn) & (board.plan != DOOR)
            assert np.flatnonzero(added).tolist() == sorted(gap_of(board, step) for step in steps)
            assert routes(advice.board) == solutions
        elif solutions:
            seen.add("none")
            assert all(board.drawn.flat[gap_of(board, step)] for step in frozenset.intersection(*solutions))
        elif routes(board.with_drawn(False)):
            seen.add("rub out")
            gaps = np.flatnonzero(board.drawn).tolist()
            fewest = smallest(
                gaps, lambda some, board=board: routes(board.with_drawn(board.drawn & ~board.mask(some))), 9
            )
            assert tuple(advice.gaps) in fewest
    assert seen == {"step", "none", "rub out"}


def test_hints_lead_to_the_solution():
    board = problem(classic(5))
    for _ in range(board.size):
        board = problem(advise("hint", board).drawing())
    assert drawn(board) == solver.solve(classic(5)).render()


def test_explanations_against_brute_force():
    causes = set()
    for board in (random_board(seed, 4, 2, pieces=False, walls=0.15) for seed in range(300)):
        advice, solutions = advise("explain", board), routes(board)
        assert advice.ok == bool(solutions)
        if solutions:
            assert advice.details["unique"] == (len(solutions) == 1)
            if len(solutions) > 1:
                assert 0 < len(routes(board.with_gaps([gap_of(board, advice.details["wall"])], WALL))) < len(solutions)
            continue
        causes.add(advice.details["cause"])
        walls = np.flatnonzero(board.inner_walls).tolist()
        expected = smallest(walls, lambda some, board=board: routes(board.with_gaps(some, PASSAGE)), len(walls))
        listed = [tuple(gap_of(board, pair) for pair in repair["remove"]) for repair in advice.repairs]
        assert set(listed) == (expected or set()), drawn(board)
        unique = [len(routes(board.with_gaps(list(some), PASSAGE))) == 1 for some in listed]
        assert [repair["unique"] for repair in advice.repairs] == unique == sorted(unique, reverse=True)
        for repair in advice.details["doors"]:
            mended = board.with_gaps([gap_of(board, pair) for pair in repair["remove"]], PASSAGE)
            for row, column in repair["add"]:
                near = np.zeros_like(board.drawn)
                near[2 * row : 2 * row + 3, 2 * column : 2 * column + 3] = True
                mended = mended.with_gaps(near & board.outer_walls, DOOR)
            assert routes(mended)
    assert causes == {"dead end", "sealed region", "too few doors", "colours", "region"}


def test_classic_board_8_has_18_repairs():
    repairs = solver.explain(classic(8)).repairs
    assert repairs[0] == {"remove": [((7, 1), (7, 2))], "unique": True}
    board = problem(classic(8))
    counts = [
        len(results(board.with_gaps([gap_of(board, *repair["remove"])], PASSAGE), 2, engine="clingo"))
        for repair in repairs
    ]
    assert counts == [1] + [2] * 17


def test_a_room_whose_colours_cannot_balance():
    walls = np.zeros((11, 13), bool)
    walls[:, 6] = True
    walls[[3, 7], 6] = False
    advice = advise("explain", Board.build(np.ones((5, 6), bool), walls))
    assert "8 dark and 7 light" in advice.reason or "8 light and 7 dark" in advice.reason
    assert len(advice.cells) == 15


def test_a_balanced_room_with_gaps_of_one_colour():
    walls = np.zeros((49, 49), bool)
    walls[:, 24] = True
    walls[[3, 11], 24] = False
    advice = advise("explain", Board.build(np.ones((24, 24), bool), walls))
    assert "cell has a way out" in advice.reason
    assert [repair["remove"] for repair in advice.repairs] == [[((row, 11), (row, 12))] for row in range(0, 24, 2)]


def test_two_solutions_of_a_large_board():
    board = problem(solver.generate("alcazar", 70, 70, 1, walls=0.3))
    advice = advise("explain", board)
    # What the two share, with either half of the differences, is a solution: one has the wall's step, one has not.
    wall, differences = (
        gap_of(board, advice.details["wall"]),
        [gap_of(board, pair) for pair in advice.details["differences"]],
    )
    shared = advice.board.drawn & (board.plan == PASSAGE)
    narrowed = board.with_gaps((board.plan == PASSAGE) & ~shared & ~board.mask(differences), WALL).with_drawn(shared)
    assert results(narrowed.with_gaps([wall], WALL), engine="pysat")
    assert results(narrowed.with_drawn(shared | board.mask([wall])), engine="pysat")


@pytest.mark.parametrize("kind", ["alcazar", "loop"])
@pytest.mark.parametrize("size", [(2, 2), (3, 5), (6, 6), (9, 7)])
def test_generated_puzzles_have_one_solution_and_no_spare_wall(kind, size):
    for seed in range(3):
        text = str(solver.generate(kind, *size, seed))
        assert text == str(solver.generate(kind, *size, seed))
        board = problem(text)
        assert board.loop == (kind == "loop")
        assert len(results(board, 2, engine="clingo")) == 1
        for wall in np.flatnonzero(board.inner_walls).tolist():
            assert len(results(board.with_gaps([wall], PASSAGE), 2, engine="clingo")) == 2


def test_generated_puzzles_have_decoy_doors():
    assert problem(solver.generate("alcazar", 8, 8, 1)).doors.sum() > 2


@pytest.mark.parametrize("kind", ["alcazar", "loop"])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_difficulty(kind, difficulty):
    puzzle = solver.generate(kind, 10, 10, 3, difficulty=difficulty)
    assert solver.explain(puzzle).details["difficulty"] == difficulty
    assert solver.count(puzzle, engine="clingo").number == 1
