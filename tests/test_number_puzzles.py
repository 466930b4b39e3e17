"""The bundled puzzles of numbers, objects and regions."""

import os
import random
from math import prod

import number_oracles as oracles
import pytest
from support import INSTANCES

from solver.board.forms import parse
from solver.core.puzzle import Instance
from solver.core.source import Source
from solver.settings import Options
from solver.solving import catalogue, encodings, pipeline
from solver.solving.plan import plan

GRIDS = int(os.environ.get("RULE_GRIDS", "8"))  # random ones for each puzzle
MOST_ANSWERS = 12  # each is checked, which takes most of the time


def answers(name, text, limit=0, **options):
    puzzle = catalogue.puzzle_named(name)
    board = parse(puzzle.rules.declared, Source("grid", text))
    results = pipeline.results(plan(Instance("grid", puzzle, board), Options(**options), limit))
    found = [result.answer for result in results if result.status == "solved"]
    return [answer.labels | answer.shaded | answer.fences for answer in found]


def samples(oracle, count, **variant):
    rng = random.Random(oracle.__name__)
    while count:
        text, expected = oracle(rng, **variant)
        if len(expected) <= MOST_ANSWERS:
            count -= 1
            yield text, expected


def assert_just(expected, name, text, **options):
    found = answers(name, text, **options)
    assert (set(found), len(found)) == (expected, len(expected)), (text, options)


@pytest.mark.parametrize("name", oracles.ORACLES)
def test_every_encoding_and_engine_finds_just_the_answers_of_an_exhaustive_search(name):
    solvable = 0
    for text, expected in samples(oracles.ORACLES[name], GRIDS):
        for encoding in encodings.bundled(catalogue.puzzle_named(name)):
            assert_just(expected, name, text, encoding=encoding)
            if solvable < GRIDS // 3:
                assert_just(expected, name, text, encoding=encoding, engine="pysat")
        solvable += bool(expected)
    assert solvable


@pytest.mark.parametrize("name", oracles.ORACLES)
def test_the_small_instance_has_one_solution(name):
    assert len(answers(name, (INSTANCES / name / "small.txt").read_text("utf-8"), 2)) == 1


def test_fillomino_loses_no_answer_to_its_shortcuts():
    for text, expected in samples(oracles.fillomino, GRIDS):
        assert_just(expected, "fillomino", text)


def test_a_fillomino_region_with_no_clue_may_be_too_large_for_a_shortcut():
    text = oracles.text(1, 13, {(0, 0): 1, (0, 12): 1})
    expected = set(answers("fillomino", text, encoding="rules"))
    assert any(((0, 1), "11") in answer for answer in expected)
    assert_just(expected, "fillomino", text)


def test_binairo_can_forbid_equal_rows_and_columns():
    for text, expected in samples(oracles.binairo, GRIDS, distinct=True):
        assert_just(expected, "binairo", text, constants={"distinct": 1})


def test_shakashaka_has_tilted_rectangles_that_are_not_square():
    for text, expected in samples(oracles.shakashaka, GRIDS // 4, size=(3, 3)):
        assert_just(expected, "shakashaka", text)
    [answer] = answers("shakashaka", "3 3\n- - 2\n- - -\nx - -\n")
    assert dict(answer) == {(0, 0): "nw", (0, 1): "ne", (1, 0): "sw", (1, 2): "ne", (2, 1): "sw", (2, 2): "se"}


def test_a_kenken_product_does_not_wrap_round():
    cages = [oracles.cells(8, 8)[:32], oracles.cells(8, 8)[32:]]
    wrapped = prod(range(1, 9)) ** 4 % 2**32
    assert not answers("kenken", oracles.text(8, 8, {(0, 0): f"{wrapped}*"}, cages), 1)


def test_a_latin_square_is_square():
    assert not answers("kenken", oracles.text(2, 3, {(0, 0): "9+"}, [oracles.cells(2, 3)]))


def test_each_tree_needs_a_tent_of_its_own():
    """Every tree is beside a tent and every tent beside a tree, and they are as many. But two trees share one."""
    assert not answers("tents", "1 7\n- 1 - - 1 - 1\n3\nx - x - - x -\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fillomino", "2 3\n999999999 - 999999998\n- 999999997 -\n"),
        ("shikaku", "2 2\n999999999 -\n- 2\n"),
        ("nonogram", "1 2\n1\n1\n999999999 999999999 999999999\n"),
        ("skyscrapers", "2 2 999999\n2 -\n- -\n- -\n- -\n"),
    ],
)
def test_a_number_far_too_large_for_its_grid_has_no_solution(name, text):
    for encoding in None, "rules":
        assert not answers(name, text, encoding=encoding)


def test_a_sudoku_may_have_each_number_once_on_its_diagonals():
    diagonals = [[(at, at) for at in range(4)], [(at, 3 - at) for at in range(4)]]
    squares = [each for each in oracles.latin_squares(4) if oracles.differ_in(oracles.BOXES + diagonals, each)]
    expected = oracles.labelled(each for each in squares if each[0, 0] == 1)
    assert_just(expected, "sudoku", oracles.text(4, 4, {(0, 0): 1}), constants={"diagonals": 1})
