import os
import subprocess
import sys
import time
from itertools import combinations

import numpy as np
import pytest
from oracles import random_board, routes
from support import SOLVE, classic, cli, drawn, instance, problem, results

import solver
from solver.board.model import Layer
from solver.puzzles.alcazar.advice import explain
from solver.puzzles.alcazar.advice.repairs import reshaped
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.pencil import from_board
from solver.rules.reasoning.hints import hints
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
def test_the_checker_names_the_first_fault(rows, fault, cell):
    board = problem(rows.replace(" ", "\n").replace("_", " "))
    assert advise("check", board).ok == (fault is None)
    if fault:
        with pytest.raises(solver.WrongAnswer, match=fault) as caught:
            check(board, board.drawn)
        assert caught.value.cells[0] == cell


def test_check_names_and_marks_a_branch():
    advice = solver.check("╔═══╗ ╣─_┐║ ║│__║ ╣─_┘║ ╚═══╝".replace(" ", "\n").replace("_", " "))
    assert advice.reason.endswith("The path branches at row 1, column 1.")
    assert advice.drawing().splitlines()[1:3] == ["╣●─┐║", "║× │║"]


def test_every_hint_is_in_all_solutions_and_every_rubbing_out_is_smallest():
    seen = set()
    for board in (random_board(seed, 4, 2) for seed in range(150)):
        advice, solutions = advise("hint", board), routes(board)
        assert advice.ok == bool(solutions)
        if step := advice.details.get("step"):
            seen.add("step")
            steps = advice.details["steps"]
            assert step == steps[0]
            assert all(solution.issuperset(steps) for solution in solutions)
            added = (advice.after.drawn != board.drawn) & (board.plan != DOOR)
            assert np.flatnonzero(added).tolist() == sorted(gap_of(board, step) for step in steps)
            assert routes(advice.after) == solutions
        elif solutions:
            seen.add("none")
            assert all(board.drawn.flat[gap_of(board, step)] for step in frozenset.intersection(*solutions))
        elif routes(board.with_drawn(False)):
            seen.add("rub out")
            gaps = np.flatnonzero(board.drawn).tolist()
            fewest = smallest(
                gaps, lambda some, board=board: routes(board.with_drawn(board.drawn & ~board.mask(some))), 9
            )
            assert tuple(gap_of(board, pair) for pair in advice.details["rub_out"]) in fewest
    assert seen == {"step", "none", "rub out"}


def test_hints_can_be_fed_back_up_to_the_solution():
    board = problem(classic(5))
    while (advice := advise("hint", board)).details["steps"]:
        assert len(advice.details["steps"]) <= 6
        board = problem(advice.drawing())
    assert advice.drawing() == solver.solve(classic(5)).render()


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
    advice = advise("explain", ArrayBoard.build(np.ones((5, 6), bool), walls))
    assert "8 dark and 7 light" in advice.reason or "8 light and 7 dark" in advice.reason
    assert len(advice.cells) == 15


def test_a_balanced_room_with_gaps_of_one_colour():
    walls = np.zeros((49, 49), bool)
    walls[:, 24] = True
    walls[[3, 11], 24] = False
    advice = advise("explain", ArrayBoard.build(np.ones((24, 24), bool), walls))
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
    shared = from_board(advice.scenes[0].board).drawn & (board.plan == PASSAGE)
    narrowed = board.with_gaps((board.plan == PASSAGE) & ~shared & ~board.mask(differences), WALL).with_drawn(shared)
    assert results(narrowed.with_gaps([wall], WALL), engine="pysat")
    assert results(narrowed.with_drawn(shared | board.mask([wall])), engine="pysat")


def steps_of(board):
    return {board.beside(gap) for gap in np.flatnonzero(board.drawn & (board.plan == PASSAGE))}


def test_check_tells_a_path_on_track_from_a_doomed_one():
    seen = set()
    for board in (random_board(seed, 4, 3, pieces=False) for seed in range(60)):
        random = np.random.RandomState(board.size + board.inner_walls.sum())
        board = board.with_drawn((board.plan == PASSAGE) & (random.random_sample(board.plan.shape) < 0.3))
        advice, possible = advise("check", board), routes(board.with_drawn(False))
        assert advice.to_dict()["on_track"] == bool(routes(board))
        assert bool(advice.details.get("mistake")) == bool(possible and not routes(board))
        if advice.details.get("mistake"):
            assert advice.details["mistake"] in steps_of(board)
            if "must go too" not in advice.reason:
                assert routes(board.with_drawn(board.drawn & ~board.mask([gap_of(board, advice.details["mistake"])])))
            seen.add("must go too" in advice.reason)
    assert seen == {True, False}


def test_check_names_the_rules_that_a_wrong_line_breaks():
    rows = "╔═════╗ ╣─_┐_▒║ ║_____║ ║┌_┘_▒║ ║_____║ ║└─▒_▒╠ ╚═════╝"
    details = advise("check", problem(rows.replace(" ", "\n").replace("_", " "))).details
    assert (details["on_track"], details["mistake"]) == (False, ((0, 1), (1, 1)))
    assert [reason["cells"] for reason in details["reasons"]] == [[(0, 1)], [(0, 2)]]


@pytest.mark.parametrize("number", [3, 4])
def test_a_walkthrough_shows_a_reason_for_every_step(number):
    walkthrough, known = solver.hint(classic(number), walkthrough=True), set()
    hints = walkthrough.to_dict()["hints"]
    for hint in hints:
        assert known.isdisjoint(hint["steps"])
        known.update(hint["steps"])
        assert known == steps_of(problem(hint["board"]))
        assert hint["reasons"]
        assert all(part["chain"] or part["contradiction"] for part in hint["argument"])
    assert walkthrough.drawing() == solver.solve(classic(number)).render()
    assert "Two ways" in {name for hint in hints for name in hint["techniques"]}


def test_a_hint_that_argues_from_colours_shows_them():
    adviser = (read := solver.read(classic(7)).instance).puzzle.pencil.adviser(read)
    slides = (slide for hint in hints(adviser.rules, adviser.position) for slide in hint.slides)
    board = next(board for sentence, board in slides if "chessboard" in sentence)
    assert sum(not mark.text for mark in board.layer(Layer.TINT)) == 8 * 12 / 2


def test_a_step_is_shown_by_counting_where_no_few_rules_show_it():
    walls = np.zeros((17, 17), bool)
    walls[:, 8] = True
    walls[[5, 11], 8] = False
    hints = commands.advise("hint", instance(ArrayBoard.build(np.ones((8, 8), bool), walls)), Options(walkthrough=True))
    steps = {step for hint in hints.hints for step in hint.details["steps"]}
    assert {((2, 3), (2, 4)), ((5, 3), (5, 4))} <= steps


def test_a_walkthrough_rubs_out_first_and_stops_where_nothing_is_forced():
    board = problem(classic(5))
    wrong = np.flatnonzero((board.plan == PASSAGE) & ~solver.solve(classic(5)).answer)[:1]
    done = cli("hint", "-", "--all", stdin=drawn(board.with_drawn(board.mask(wrong))))
    assert done.stdout.startswith("Hint 1. Off track")
    assert "End. The puzzle is solved.\n" in done.stdout
    assert "No mark is forced" in solver.hint("4 4\n" + "----\n" * 4, walkthrough=True).reason
    assert solver.hint(classic(1), walkthrough=True).render("pdf").startswith(b"%PDF")


def mended(board, repair):
    board = reshaped(board, repair["block"] + repair["free"])
    board = board.with_gaps([gap_of(board, pair) for pair in repair["remove"]], PASSAGE)
    for row, column in repair["add"]:
        near = np.zeros_like(board.drawn)
        near[2 * row : 2 * row + 3, 2 * column : 2 * column + 3] = True
        board = board.with_gaps(near & board.outer_walls, DOOR)
    return board


def test_every_impossible_board_gets_a_repair_or_the_reason_for_none():
    shapes = 0
    for seed in range(60):
        random = np.random.RandomState(seed)
        cells = random.random_sample(random.randint(1, 5, 2)) < 0.8
        cells[0, 0] = True
        spots = 2 * cells.shape[0] + 1, 2 * cells.shape[1] + 1
        board = ArrayBoard.build(cells, random.random_sample(spots) < 0.1, random.random_sample(spots) < seed % 2 / 3)
        advice = advise("explain", board)
        if advice.ok or advice.repairs or advice.details["doors"]:
            continue
        assert advice.details["shapes"] or (min(cells.shape) == 1 and "too narrow" in advice.notes), drawn(board)
        for repair in advice.details["shapes"]:
            assert repair["unique"] == (len(routes(mended(board, repair))) == 1)
            assert routes(mended(board, repair))
            shapes += 1
    assert shapes > 30


def test_an_odd_loop_is_mended_by_blocking_any_dark_cell():
    shapes = solver.explain("5 5\n" + "-----\n" * 5).details["shapes"]
    assert sorted(repair["block"] for repair in shapes) == [[divmod(cell, 5)] for cell in range(0, 25, 2)]


def test_a_badly_misshapen_loop_still_gets_a_repair():
    cells = np.ones((10, 10), bool)
    cells[[1, 1, 1, 5, 5, 5, 8, 8], [1, 5, 7, 1, 3, 7, 2, 6]] = False
    board = ArrayBoard.build(cells)
    advice = advise("explain", board)
    [repair] = advice.details["shapes"]
    assert "fewer changes may do" in advice.notes
    assert results(mended(board, repair), engine="clingo")


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in reaches only a forked worker")
def test_explain_keeps_its_reason_when_time_runs_out(monkeypatch):
    reason = solver.explain(classic(8)).reason
    monkeypatch.setattr(explain, "repairs", lambda *_: time.sleep(60))
    advice = solver.explain(classic(8), time_limit=2)
    assert (advice.reason, advice.repairs, advice.details["complete"]) == (reason, [], False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_person_is_told_of_several_solutions(tmp_path):
    def at_a_terminal(*words):
        ours, theirs = os.openpty()
        done = subprocess.run([*SOLVE, *words], stdout=subprocess.PIPE, stderr=theirs, timeout=60)
        os.write(theirs, b"\n")
        told = os.read(ours, 10_000).decode()
        os.close(ours), os.close(theirs)
        assert done.returncode == 0
        return told.strip()

    (open_board := tmp_path / "open.txt").write_text("4 4\n" + "----\n" * 4)
    assert "several solutions" in at_a_terminal(open_board)
    assert "several" not in at_a_terminal(classic(1)) + at_a_terminal(open_board, "-n", "2") + cli(open_board).stderr
