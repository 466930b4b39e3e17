"""Whatever small puzzle and drawing they are given, `check`, `hint` and `explain` answer, and agree."""

import os
from pathlib import Path
from random import Random

import pytest
from support import INSTANCES

import solver
from solver.board.answer import marks_of
from solver.board.model import Layer, Mark
from solver.core.encoding import RULE_PUZZLES
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.rules.engines import solutions
from solver.rules.reasoning import possible_marks
from solver.rules.trials import boards
from solver.settings import Options
from solver.solving import catalogue, commands

PUZZLES_OF_A_KIND = int(os.environ.get("RANDOM_PUZZLES", "1"))
LARGEST_SIDE = 4
FAULTS = Path(__file__).parent / "impossible"


def random_puzzle(kind, random):
    """A corner of the example with a few clues changed, which is as often impossible as not."""
    board = catalogue.read(INSTANCES / kind / "small.txt", Options(puzzle=kind)).problem
    while max(board.height, board.width) > LARGEST_SIDE:
        board = boards.window(board, random)
    for _ in range(random.randrange(3)):
        board = boards.varied(board, random)
    return board


def advice_of(command, puzzle, board):
    advice = commands.advise(command, Instance("random", puzzle, board), Options())
    assert advice.render("text")
    assert advice.render("json")
    return advice


@pytest.mark.parametrize("kind", RULE_PUZZLES)
def test_the_commands_agree_with_the_solver_and_with_each_other(kind):
    puzzle, random = catalogue.puzzle_named(kind), Random(kind)
    for _ in range(PUZZLES_OF_A_KIND):
        board = random_puzzle(kind, random)
        answers = solutions(puzzle.rules, board, 2)
        explained = advice_of("explain", puzzle, board)
        assert explained.ok == bool(answers)
        assert explained.details.get("unique", False) == (len(answers) == 1)

        possible = possible_marks(puzzle.rules, board)
        drawn = random.sample(possible, min(len(possible), random.randrange(3)))
        played = board.changed(mark if random.random() < 0.7 else Mark(Layer.NOTE, mark.spot) for mark in drawn)
        checked = advice_of("check", puzzle, played)
        try:
            hinted = advice_of("hint", puzzle, played)
        except InputError:  # there is nothing to draw on a puzzle that is all clues
            assert answers
            assert not possible
            continue
        assert checked.details["on_track"] == hinted.ok
        assert answers or not hinted.ok
        if len(answers) == 1 and played.drawing <= marks_of(board, answers[0]):
            assert hinted.ok


@pytest.mark.parametrize(("name", "clues"), [("fillomino-impossible", 3), ("hashi-impossible", 1)])
def test_explain_names_the_clues_that_conflict(name, clues):
    advice = solver.explain(FAULTS / f"{name}.txt")
    assert (advice.status, len(advice.details["conflict"])) == ("impossible", clues)


def test_a_puzzle_with_nothing_to_draw_is_impossible_and_the_rules_are_not_blamed():
    assert "impossible" in solver.hint(FAULTS / "hashi-no-bridge.txt").reason


def test_a_cross_on_the_frame_is_a_mistake_to_check_and_to_hint():
    puzzle, drawing = "# shikaku\n1 4\n? . . .\n", "no(fence((0,2),(1,2))).\nfence((0,0),(1,0)).\n"
    checked, hinted = solver.check(puzzle, drawing=drawing), solver.hint(puzzle, drawing=drawing)
    assert checked.details["mistake"] == hinted.details["rub_out"] == {"crosses": [((0, 2), (1, 2))]}
