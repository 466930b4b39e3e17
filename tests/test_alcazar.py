import numpy as np
import pytest
from oracles import random_board, routes, steps, turned
from support import bundled, classic, drawn, problem, results

import solver
from solver.engines.sat_solver import BACK_ENDS
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.check import check

ENCODINGS = list(bundled("alcazar"))
CONFIGS = [{"encoding": name} for name in ENCODINGS] + [{"sat_solver": name} for name in BACK_ENDS[1:]]
CONFIGS += [{"engine": "frontier"}]
SMALL = [(board, routes(board)) for board in map(random_board, range(300))]


def test_the_random_boards_are_of_every_kind():
    kinds = {(board.loop, board.drawn.any(), board.cells.all(), min(len(found), 2)) for board, found in SMALL}
    assert len(kinds) >= 19


@pytest.mark.parametrize("config", CONFIGS, ids=str)
def test_each_encoding_finds_exactly_the_routes_of_brute_force(config):
    for board, expected in SMALL:
        found = [steps(result.path, board.loop) for result in results(board, 0, **config)]
        assert (len(found), set(found)) == (len(expected), expected), drawn(board)


@pytest.mark.parametrize("engine", ["flow", "frontier", "auto"])
def test_engines_that_find_one_route_agree_with_brute_force(engine):
    for board, expected in SMALL:
        found = {steps(result.path, board.loop) for result in results(board, engine=engine)}
        assert found <= expected
        assert bool(found) == bool(expected), drawn(board)


def test_the_checker_accepts_exactly_the_routes():
    for board, expected in SMALL[:150]:
        for other in results(ArrayBoard.build(board.cells, doors=not board.loop), 30):
            if steps(other.path, board.loop) in expected:
                check(board, other.answer)
            else:
                with pytest.raises(solver.WrongAnswer):
                    check(board, other.answer)


@pytest.mark.parametrize("engine", ["clingo", "pysat", "flow"])
@pytest.mark.parametrize("number", range(1, 8))
def test_classic_boards_give_their_printed_solutions(engine, number):
    printed = classic(number).with_suffix(".solution").read_text("utf-8")
    text = str(solver.solve(classic(number), engine=engine))
    assert [line[1::2] for line in text.splitlines()[1::2]] == [line[1::2] for line in printed.splitlines()[1::2]]
    assert str(solver.solve(printed, engine=engine)) == text == str(solver.solve(text, engine=engine))


@pytest.mark.parametrize("engine", ["clingo", "pysat", "flow", "frontier", "auto"])
def test_classic_board_8_is_impossible(engine):
    assert solver.solve(classic(8), engine=engine, cross_check=True).status == "impossible"


@pytest.mark.parametrize("turn", [np.rot90, np.fliplr, np.transpose])
@pytest.mark.parametrize("engine", ["clingo", "pysat", "flow"])
def test_turning_a_board_turns_its_answer(turn, engine):
    board = problem(classic(7))
    [before], [after] = results(board, engine=engine), results(turned(board, turn), engine=engine)
    assert np.array_equal(turn(before.answer), after.answer)


@pytest.mark.parametrize("name", ENCODINGS)
@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("╔═╗\n╣▒╠\n╚═╝", 1),
        ("╔═╗\n╣▒║\n╚═╝", 0),
        ("╔═╗\n║▒║\n╚═╝", 0),
        ("╔═══╗\n║▒ ▒║\n╚═══╝", 0),
        ("╔═════╗\n╣▒ ▒ ▒╠\n╚═════╝", 1),
        ("╔╩════╗\n╣▒ ▒ ▒║\n╚═════╝", 0),
        ("╔═══╗\n╣▒ ▒╠\n╠═══╣\n║▒ ▒║\n║   ║\n║▒ ▒║\n╚═══╝", 0),
        ("╔═════╗\n╣▒ ▒ ▒╠\n║ ════╣\n║▒ ▒ ▒║\n║     ║\n║▒ ▒ ▒║\n╚═════╝", 0),
    ],
)
def test_edge_cases(name, text, number):
    assert len(results(problem(text), 0, encoding=name)) == number


@pytest.mark.parametrize("engine", ["clingo", "pysat"])
@pytest.mark.parametrize(("side", "number"), [(2, 1), (4, 6), (6, 1072)])
def test_loops_of_open_grids(engine, side, number):
    count = solver.count(f"{side} {side}\n" + ("- " * side + "\n") * side, engine=engine)
    assert (count.number, count.exact) == (number, True)


def test_the_puzzle_option_overrides_the_doors():
    ring = "╔═══╗\n║▒ ▒║\n║   ║\n║▒ ▒║\n╚═══╝"
    assert solver.solve(ring).puzzle == "loop"
    assert solver.solve(ring, puzzle="alcazar", cross_check=True).status == "impossible"
    assert len(solver.solve(ring.replace("║▒", "╣▒", 1), puzzle="loop").path) == 4


@pytest.mark.parametrize("kind", ["alcazar", "loop"])
@pytest.mark.parametrize("size", [(2, 2), (3, 3), (2, 7), (9, 4), (11, 13), (40, 41)])
def test_generated_boards_are_solvable_and_have_the_walls_asked_for(kind, size):
    text = str(solver.generate(kind, *size, 5, walls=0.3))
    assert text == str(solver.generate(kind, *size, 5, walls=0.3))
    result, board = solver.solve(text, cross_check=True), problem(text)
    assert (result.puzzle, result.status, board.cells.shape[::-1]) == (kind, "solved", size)
    walls, spare = board.inner_walls.sum(), (board.plan == PASSAGE).sum() - result.answer.sum()
    assert walls == round(0.3 * (walls + spare))
    assert board.doors.any() == (kind == "alcazar")
    assert (text != str(solver.generate(kind, *size, 6, walls=0.3))) or min(size) < 4
