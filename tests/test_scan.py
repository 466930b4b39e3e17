"""Screenshots and photographs. Each board is drawn, spoilt, and must come back as it was, or be refused."""

import re
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures_of_boards import Look, among_other_things, compressed, drawn, photographed, scanned, with_keys_below
from PIL import Image, ImageDraw, ImageOps
from support import INSTANCES, cli

import solver
from solver import scan
from solver.board.model import Board, Layer, Mark
from solver.scan import meaning  # noqa: F401 (each worker inherits OpenCV, and need not import it)
from solver.scan.readings import CLEAR_COST, MOST_COST, Readings
from solver.scan.verdict import judged

SUDOKU = """
5 3 . . 7 . . . .
6 . . 1 9 5 . . .
. 9 8 . . . . 6 .
8 . . . 6 . . . 3
4 . . 8 . 3 . . 1
7 . . . 2 . . . 6
. 6 . . . . 2 8 .
. . . 4 1 9 . . 5
. . . . 8 . . 7 9
"""
ALCAZAR = """
+---+---+   +---+
| .   .   . |XXX|
+   +---+   +---+
  .   .   . | .
+   +   +   +   +
| .   .   .   . |
+---+---+---+---+
"""
ZIP = """
+---+---+---+---+
| 1   .  10   . |
+---+---+   +   +
| .   .   .   . |
+   +   +   +   +
| .  12 | .   . |
+---+---+---+---+
"""
PICTURES = Path(__file__).with_name("pictures")
DARK = Look(paper="#1b1f23", ink="#e8e8e8", ruling="#555555")


def puzzle_of(name):
    text = {"sudoku": SUDOKU, "alcazar": ALCAZAR, "zip": ZIP}.get(name, INSTANCES / name / "small.txt")
    return solver.read(text, puzzle=name)


def board_of(name):
    instance = puzzle_of(name).instance
    return instance.puzzle.pencil.board(instance.problem, None)


def scan_of(picture, name):
    return solver.read(picture, puzzle=name).instance.scan


@pytest.mark.parametrize("name", ["alcazar", "sudoku", "slitherlink", "masyu", "zip", "heyawake", "akari"])
def test_our_own_pictures_come_back(tmp_path, name):
    board = board_of(name)
    puzzle_of(name).save(tmp_path / "a.png")
    found = scan_of(compressed(among_other_things(Image.open(tmp_path / "a.png")), 0.7), name)
    assert (found.board.marks, found.doubtful) == (board.marks, [])


@pytest.mark.parametrize(
    ("name", "look", "spoil"),
    [
        ("zip", Look(discs=True, thick=0.16, radius=0.3), among_other_things),
        ("starbattle", Look(colours=True, thick=0.025), lambda picture: compressed(picture, 0.8, 40)),
        ("starbattle", Look(grid="dashes"), ImageOps.invert),
        ("sudoku", Look(frame=False, colours=True), among_other_things),
        ("sudoku", Look(44), lambda picture: scanned(picture, 2.5)),
        ("masyu", DARK._replace(grid="lines"), lambda picture: among_other_things(picture, DARK.paper, DARK.ink)),
        ("slitherlink", DARK, lambda picture: compressed(picture, 2)),
        ("alcazar", Look(paper="#e0c89a", ruling="#c4a878", thick=0.15), compressed),
    ],
)
def test_other_styles(name, look, spoil):
    board = board_of(name)
    found = scan_of(spoil(drawn(board, look)), name)
    assert (found.board.marks, found.doubtful) == (board.marks, [])


def test_a_highlight_and_pencil_marks_are_no_clues():
    board = board_of("sudoku")
    pixels = np.array(drawn(board, Look(60)))
    pixels[30:570, 150:210] = pixels[30:570, 150:210] * (0.8, 0.88, 1)
    picture = Image.fromarray(pixels)
    for at, digit in ((180, 60), "5"), ((164, 44), "1"), ((240, 60), "5"):
        ImageDraw.Draw(picture).text(at, digit, "#555555", anchor="mm", font_size=18)
    assert scan_of(picture, "sudoku").board.marks == board.marks


@pytest.mark.parametrize(
    ("name", "look", "degrees"),
    [
        ("sudoku", Look(50, ink="#d03030"), 97),
        ("slitherlink", Look(56), 12),
        ("heyawake", Look(56, colours=True), -20),
    ],
)
def test_photographs_come_back_upright(name, look, degrees):
    board = board_of(name)
    assert scan_of(photographed(drawn(board, look), degrees), name).board.marks == board.marks


@pytest.mark.parametrize("name", ["alcazar", "zip"])
def test_keys_that_line_up_with_the_grid_are_no_row(name):
    board = board_of(name)
    assert scan_of(with_keys_below(drawn(board, Look()), board, Look().side, 0.18), name).board == board


def test_buttons_under_the_grid_are_no_row():
    result = solver.solve(PICTURES / "zip-buttons-below.png", puzzle="zip")
    clues = {(0, 0): "1", (1, 4): "2", (2, 1): "3", (3, 4): "4", (4, 1): "5", (5, 0): "6"}
    assert (result.status, result.instance.problem) == ("solved", Board.of(6, 6, clues))
    assert "has several solutions" in result.reading


@pytest.mark.parametrize("file", ["sudoku-slanted.jpg", "sudoku-keypad-below.png"])
def test_sudokus_of_other_programs(file):
    solution = "531864279972351486684792135345286917719435628826179543157643892298517364463928751"
    assert "".join(str(label) for _, label in solver.solve(PICTURES / file, puzzle="sudoku").labels) == solution


def test_a_shadow_blocks_no_cell():
    puzzle = solver.read(PICTURES / "masyu-shadow.jpg", puzzle="masyu")
    assert Counter(puzzle.instance.problem.clues.values()) == {"w": 13, "b": 11}
    assert solver.count(puzzle).number == 1


def test_signs_that_are_no_clues_are_named_and_refused():
    with pytest.raises(solver.InputError, match="binairo has no clue like what stands at") as refusal:
        solver.solve(PICTURES / "tango-signs.png", puzzle="binairo")
    places = re.findall(r"(left of |above |)\(row (\d), column (\d)\)", refusal.value.message)
    assert {"".join(place) for place in places} == {
        "22", "54", "left of 12", "left of 34", "left of 66", "above 25", "above 51", "above 63",
    }  # fmt: skip


@pytest.mark.parametrize(("shown", "named"), [("masyu", "nurikabe"), ("zip", "masyu"), ("sudoku", "starbattle")])
def test_the_picture_of_another_puzzle_is_refused(shown, named):
    with pytest.raises(solver.InputError, match=f"{named} has no clue like what stands at"):
        scan_of(drawn(board_of(shown), Look()), named)


def test_a_letter_is_named_and_the_reading_is_shown(tmp_path):
    board = board_of("sudoku")
    drawn(board.with_clues({**board.clues, (0, 0): "A"}), Look()).save(tmp_path / "shot.jpg")
    done = cli(tmp_path / "shot.jpg", "--puzzle", "sudoku")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no clue like what stands at (row 1, column 1)," in done.stderr
    assert re.search(r"2\W+6\W+1\W+9\W+5", done.stderr)


def test_a_smudged_digit_is_corrected_by_the_rules():
    board = board_of("sudoku")
    right, wrong = (drawn(board.with_clues({**board.clues, (0, 1): digit}), Look()) for digit in "38")
    found = scan_of(Image.blend(right, wrong, 0.5), "sudoku")
    assert (found.board, found.remark) == (board, "the rules corrected (row 1, column 2) from 8 to 3")


def test_a_clear_clue_is_never_changed():
    board = board_of("sudoku")
    with pytest.raises(solver.InputError, match="as it was read, this puzzle has no solution"):
        solver.solve(drawn(board.with_clues({**board.clues, (0, 1): "8"}), Look()), puzzle="sudoku")


def test_a_photograph_with_several_solutions_is_refused():
    board = board_of("sudoku")
    board = board.with_clues({cell: clue for cell, clue in board.clues.items() if cell[0] > 2})
    with pytest.raises(solver.InputError, match="has several solutions"):
        solver.solve(photographed(drawn(board, Look())), puzzle="sudoku")


def test_a_grid_that_is_cut_off_is_not_called_impossible():
    picture = drawn(board_of("sudoku"), Look())
    with pytest.raises(solver.InputError, match="8 × 9 cells, which no sudoku has"):
        solver.solve(picture.crop((0, 0, picture.width, picture.height - 65)), puzzle="sudoku")


def readings_with(*costs):
    """A row of cells, each of which may hold 0, 1, 2 and so on at the given costs."""
    readings = Readings(Board(1, len(costs)))
    spots = [(1, 2 * column + 1) for column in range(len(costs))]
    readings.offer(
        {
            spot: {Mark(Layer.CLUE, spot, str(clue)): cost for clue, cost in enumerate(own)}
            for spot, own in zip(spots, costs, strict=True)
        }
    )
    return readings


def text_of(board):
    return "".join(board.clues.values())


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=3), min_size=1, max_size=4))
def test_readings_come_cheapest_first(costs):
    expected = {}
    for clues in product(*(range(len(own)) for own in costs)):
        extras = [own[clue] - min(own) for own, clue in zip(costs, clues, strict=True)]
        if max(extras) < CLEAR_COST and sum(extras) <= MOST_COST:
            expected["".join(map(str, clues))] = sum(extras)
    found = [(text_of(reading.board), reading.cost) for reading in readings_with(*costs).cheapest_first()]
    assert (dict(found), [cost for _, cost in found]) == (expected, sorted(expected.values()))


@pytest.mark.parametrize(
    ("solutions", "chosen", "refusal"),
    [
        ({"00": 1, "01": 1}, "00", ""),
        ({"00": 2, "11": 1}, "11", ""),
        ({"00": 1, "10": 1}, "00", "(row 1, column 1) may be 0 or 1"),
        ({"02": 1}, "00", "has no solution"),
    ],
)
def test_the_cheapest_reading_with_one_solution_wins(solutions, chosen, refusal):
    found = judged(readings_with([0, 1], [0, 4, 9]), lambda board: solutions.get(text_of(board), 0))
    assert (text_of(found.board), bool(found.refusal)) == (chosen, bool(refusal))
    assert refusal in found.refusal


def test_a_reading_with_too_many_rivals_to_try_is_refused():
    found = judged(readings_with(*[[0, 0.1]] * 9), lambda board: text_of(board) == "0" * 9)
    assert "too much is in doubt" in found.refusal


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (300, 300)])
def test_a_picture_without_a_grid_is_refused(size):
    noise = Image.fromarray(np.random.RandomState(0).randint(0, 256, size, np.uint8))
    with pytest.raises(solver.InputError, match="found no grid"):
        scan_of(noise, "zip")


def test_what_cannot_be_scanned_is_refused_with_its_cause(monkeypatch):
    picture = Image.new("RGB", (9, 9))
    for name, cause in (
        ("nonogram", "outside its cells"),
        ("yajilin", "other than numbers"),
        ("hashi", "has no grid"),
        ("tango", "on the sides"),
    ):
        with pytest.raises(solver.InputError, match=cause):
            scan_of(picture, name)
    monkeypatch.setattr(scan, "find_spec", lambda name: None)
    with pytest.raises(solver.InputError, match=r'pip install "\.\[scan\]"'):
        scan_of(picture, "zip")
