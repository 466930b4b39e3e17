"""The forms in which the instance of a rule puzzle comes."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import INSTANCES, problem

import solver
from solver.board import address
from solver.board.declarations import bundled
from solver.board.facts import facts
from solver.board.model import Board
from solver.output.text import grid_text

CLUES = {
    "slitherlink": "0 1 2 3 4 ?",
    "masyu": "w b",
    "yajilin": "0n 1s 15w 16e 200n ?s ?",
    "nurikabe": "1 15 16 255 256 994 ?",
    "hitori": "1 9 35 36 100 ?",
}
GRID = Board.of(2, 3, {(0, 0): "1", (0, 2): "2", (1, 1): "3"})


@st.composite
def grids(draw):
    name, height, width = draw(st.sampled_from(list(CLUES))), draw(st.integers(1, 7)), draw(st.integers(1, 7))
    cells = st.sampled_from(Board.of(height, width).cells)
    return name, Board.of(height, width, draw(st.dictionaries(cells, st.sampled_from(CLUES[name].split()))))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(grids(), st.sampled_from([" ", "   ", ",", "; ", "\t"]), st.sampled_from("-."), st.booleans())
def test_a_grid_reads_back_the_same_in_every_form(named, separator, empty, titled):
    name, grid = named
    rows = [[grid.clues.get((row, column), empty) for column in range(grid.width)] for row in range(grid.height)]
    table = "".join(f"{separator.join(row)}\r\n" for row in [[f"{grid.height} x {grid.width}"], *rows])
    forms = grid_text(grid, None), facts(grid), address.write(bundled(name), grid), table
    for text in (*forms, f"Puzzle of the week\n\n{table.upper()}\nfrom a friend") if titled else forms:
        assert problem(text, puzzle=name) == grid, text


@pytest.mark.parametrize(
    "text",
    [
        "1.2\n.3.",
        "2x3\n1-2\n-3-\n",
        "3 2\n1 - 2\n- 3 -",
        "  1 . 2\n\n  . 3 .  ",
        "\t1 . 2\n\t. 3 .",
        "2,3,\n1,,2\n,3,",
        '"1";"";"2"\n"";"3";""',
        "1\t\t2\n\t3\t\n",
        "Monday,,,\n,,,\n1,-,2,\n-,3,-,\n,,,",
        "% made by me\n1.2\n.3.",
        "1 . | 2\n----+--\n. 3 | .",
        "+--+--+--+\n|1     2 |\n+  +  +  +\n|   3    |\n+--+--+--+",
        "┌───┬───┬───┐\n│ 1 │   │ 2 │\n├───┼───┼───┤\n│   │ 3 │   │\n└───┴───┴───┘",
        "╔═════╗\n║1 ▒ 2║\n║     ║\n║▒ 3 ▒║\n╚═════╝",
        "cell((0..1,0..2)).\nclue((0,0),1). clue((0,2),2). clue((1,1),3).",
        [["1", "-", "2"], ["-", "3", "-"]],
        np.array([[1, np.nan, 2], [np.nan, 3, np.nan]]),
    ],
)
def test_a_grid_as_people_type_it(text):
    assert problem(text, puzzle="nurikabe") == GRID


def test_a_blank_row_of_a_spreadsheet_is_a_row():
    assert problem("\t\t\n1\t\t2\n\t\t\n", puzzle="nurikabe") == Board.of(3, 3, {(1, 0): "1", (1, 2): "2"})


def test_walls_and_blocked_cells_are_read_and_drawn_again():
    grid = problem("Level one\n+--+--+\n|1 |██|\n+  +--+\n|   12|\n+--+--+", puzzle="zip")
    walls = frozenset({((0, 0), (0, 1)), ((0, 1), (1, 1))})
    assert grid == Board.of(2, 2, {(0, 0): "1", (0, 1): "x", (1, 1): "12"}, walls)
    assert problem(grid_text(grid, None), puzzle="zip") == problem(facts(grid), puzzle="zip") == grid


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://puzz.link/p?slither/3/2/82.g1", "3 . 2\n? . 1"),
        ("http://pzv.jp/p.html?mashu/4/1/b9", "w . b w"),
        ("puzz.link/p?yajilin_edit/b/3/2/12a4.8110.+", "2n . ?e\n17w ? x"),
        ("https://puzz.link/p?type=player&numlin/3/1/-10g-10", "16 . 16"),
        ("nurikabe/3/1/+3e2g.", "994 . ?"),
        ("https://puzz.link/p?hitori/2/2/1z-10.", "2 2\n1 35\n36 ."),
    ],
)
def test_an_address_names_its_puzzle_and_holds_its_clues(text, expected):
    read = solver.read(text)
    assert read.instance.problem == problem(expected, puzzle=read.puzzle)


@pytest.mark.parametrize(
    ("puzzle", "text", "position", "cause"),
    [
        ("masyu", "w . .\n. q .", (2, 3), "masyu has no clue 'q' (row 2, column 2); expected w, b"),
        ("slitherlink", "1.\n.5", (2, 2), "expected 0 to 4"),
        ("yajilin", "1n .\n. 2", (2, 3), "no clue '2'"),
        ("numberlink", "1 . 1\n. 2 .", (2, 3), "is in the grid 1 time"),
        ("hitori", "1 2 3\n1 2\n3 2 1", (2, 4), "this row has 2 cells"),
        ("hitori", "3 3\n1 2 3\n1 2 3", (1, 1), "says 3 × 3, but the grid below it is 2 × 3"),
        ("hitori", "1 2 3\n1 2 12345678901", (2, 5), "too large"),
        ("hitori", "1 2 3\nand then\n1 2 3", (2, 9), "this row has 2 cells"),
        ("hitori", "+-+-+\n|1|2|\n+ + +\n|2 1|\n+-+-+", (2, 3), "hitori has none"),
        ("zip", "+-+-+\n|1 2\n+-+-+", (2, 5), "characters wide"),
        ("zip", "+-+-+\n|1 2|\n+ + +\n|. .|", (4, 1), "cut short"),
        ("hitori", "https://puzz.link/p?masyu/3/1/0", (1, 21), "of a masyu puzzle"),
        (None, "https://puzz.link/p?masyu/4/3/000", (1, 34), "copy all of it"),
        (None, "https://puzz.link/p?masyu/3/1/00", (1, 32), "goes on"),
        (None, "https://puzz.link/p?masyu/3/1/z", (1, 31), "no clue"),
        (None, "https://puzz.link/p?masyu/f/3/1/0", (1, 27), "variant"),
        (None, "https://puzz.link/p?masyu/9999/9999/", (None, None), "limit"),
        (None, "w b . .\n. w b q", (2, 7), "masyu has no clue 'q'"),
        (None, "1 . .\n. . 1", (None, None), "say which with --puzzle"),
        ("masyu", "size(3,3).\n:- step(_,_).", (2, 1), "only facts"),
        ("masyu", "node(1).", (None, None), "no grid"),
        ("masyu", "size(1,1). clue((5,5),w).", (None, None), "does not fit"),
        ("masyu", "size(1,1). { clue((0,0),w) }.", (None, None), "only facts"),
    ],
)
def test_bad_input_is_refused_with_its_position_and_cause(puzzle, text, position, cause):
    with pytest.raises(solver.InputError, match=re.escape(cause)) as caught:
        solver.read(text, puzzle=puzzle)
    assert (caught.value.line, caught.value.column) == position


def test_a_grid_is_recognised_only_by_clues_that_one_puzzle_has():
    for name in "masyu", "yajilin", "zip":
        read = solver.read(INSTANCES / name / "small.txt")
        assert (read.puzzle, f"took this for {name}" in read.reading) == (name, True)
    terrain = solver.read(INSTANCES / "hitori/small.txt")
    assert (terrain.puzzle, "--puzzle" in terrain.reading) == ("ponds", True)
    assert solver.read("2 2\n- -\n- -").puzzle == "loop"


@pytest.mark.parametrize("form", ["{},,,\n,,,\n", "Report,,,\n,,,\n{}"])
def test_blank_rows_around_a_terrain_do_not_make_it_a_grid_of_clues(form):
    assert solver.read(form.format("3,8,0,4\n0,7,6,2\n0,2,0,9\n")).puzzle == "ponds"


def test_a_picture_is_not_read_as_clues(tmp_path):
    solver.read("1 2\n2 1", puzzle="hitori").save(tmp_path / "grid.png")
    with pytest.raises(solver.InputError, match="takes a grid or facts"):
        solver.read(tmp_path / "grid.png", puzzle="hitori")


def test_the_reader_says_what_it_decided():
    reading = solver.read("Monday\n2 2\n1 2\n2 1", puzzle="hitori").reading
    assert reading == "read 2 × 2 cells with 4 clues; skipped the title 'Monday'"
    assert solver.read("1 2\n2 1", puzzle="hitori").reading == ""
