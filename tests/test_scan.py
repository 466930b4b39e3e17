"""Screenshots. Each board is drawn by us or by `pictures_of_boards`, spoilt, and must come back as it was."""

import re

import numpy as np
import pytest
from pictures_of_boards import Look, among_other_things, compressed, drawn, scanned
from PIL import Image, ImageDraw, ImageOps
from support import INSTANCES, cli

import solver
from solver import scan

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
+---+   +---+---+
| .   .   . |XXX|
+   +   +   +---+
  .   . | .   .
+   +---+   +   +
| .   .   .   . |
+---+---+---+---+
"""
ZIP = """
+---+---+---+---+
| 1   .  10   . |
+   +---+   +   +
| .   2 | .  12 |
+   +   +   +   +
| 7   .   .   . |
+---+---+---+---+
"""
DARK = Look(paper="#1b1f23", ink="#e8e8e8", ruling="#555555")


def puzzle_of(name):
    given = {"sudoku": SUDOKU, "alcazar": ALCAZAR, "zip": ZIP}.get(name, INSTANCES / name / "small.txt")
    return solver.read(given, puzzle=name)


def board_of(name):
    instance = puzzle_of(name).instance
    return instance.puzzle.pencil.board(instance.problem, None)


def scan_of(picture, name):
    return solver.read(picture, puzzle=name).instance.scan


@pytest.mark.parametrize("name", ["alcazar", "sudoku", "slitherlink", "masyu", "nurikabe", "zip", "heyawake", "akari"])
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
        ("sudoku", Look(60), lambda picture: scanned(picture, 2.5)),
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


def test_a_blot_is_named_and_the_reading_is_shown(tmp_path):
    picture = drawn(board_of("sudoku"), Look())
    ImageDraw.Draw(picture).polygon([(34, 34), (62, 40), (40, 62), (60, 60)], "black")
    picture.save(tmp_path / "shot.jpg")
    done = cli(tmp_path / "shot.jpg", "--puzzle", "sudoku")
    assert "what stands at (row 1, column 1)" in done.stderr
    assert re.search(r"2\W+6\W+1\W+9\W+5", done.stderr)


@pytest.mark.parametrize(("clues", "words"), [({(0, 0): "1", (0, 1): "1"}, "no solution"), ({}, "several solutions")])
def test_a_reading_without_just_one_solution_is_suspected(clues, words):
    result = solver.solve(drawn(board_of("sudoku").with_clues(clues), Look()), puzzle="sudoku")
    assert f"has {words}, so the picture may be misread" in result.reading


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (300, 300)])
def test_a_picture_without_a_grid_is_refused(size):
    noise = Image.fromarray(np.random.RandomState(0).randint(0, 256, size, np.uint8))
    with pytest.raises(solver.InputError, match="found no grid"):
        scan_of(noise, "zip")


def test_what_cannot_be_scanned_is_refused_with_its_cause(monkeypatch):
    picture = Image.new("RGB", (9, 9))
    for name, cause in ("nonogram", "outside its cells"), ("yajilin", "other than numbers"), ("hashi", "has no grid"):
        with pytest.raises(solver.InputError, match=cause):
            scan_of(picture, name)
    monkeypatch.setattr(scan, "find_spec", lambda name: None)
    with pytest.raises(solver.InputError, match=r'pip install "\.\[scan\]"'):
        scan_of(picture, "zip")
