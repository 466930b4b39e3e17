"""The forms that collections and other programs give to Sudokus, Nonograms and the puzzles with outside clues."""

import re
from pathlib import Path

import numpy as np
import pytest
from support import INSTANCES, problem

import solver
from solver.board import forms
from solver.board.declarations import all_bundled, declared_in
from solver.board.forms import blocks
from solver.board.model import Board, Layer
from solver.core.encoding import Script
from solver.core.source import Source

FILES = Path(__file__).parent / "files/forms"
SUDOKU = "531800200000000086004000030300200017000005600800000540007000892090000060403000000"
SUDOKU_CLUES = {divmod(place, 9): digit for place, digit in enumerate(SUDOKU) if digit != "0"}
HOOK = "4 6\n4\n1 1\n1 1\n1 1\n1\n2\n6\n1 1\n4\n1\n"
KAKURO = "x 4, 6,\n,3 . .\n,7 . .\n"
TENTS = "2 0 0 1\n1 1 0 1\n. x . .\n. . . .\n. . . x\n. x . .\n"
SKYSCRAPERS = "3 2 1 2\n2 3 2 1\n2 2 1 4\n2 2 4 1\n"


def digits(result):
    return "".join(str(value) for _, value in result.labels)


@pytest.mark.parametrize(
    "file", ["zeros.txt", "digits.txt", "line-zeros.txt", "x-empty.csv", "tags.sdk", "framed.ss"], ids=str
)
def test_a_sudoku_needs_no_name(file):
    board = problem(FILES / f"sudoku-{file}")
    assert (board.declared.name, board.clues, board.rooms) == ("sudoku", SUDOKU_CLUES, {})


def test_a_grid_is_a_sudoku_only_if_it_has_enough_givens_that_do_not_clash():
    grid = np.array(list(map(int, SUDOKU))).reshape(9, 9)
    assert problem(grid).clues == SUDOKU_CLUES
    assert solver.read(grid, connectivity=4).puzzle == solver.read(grid[:, :8]).puzzle == "ponds"
    for cell, number in ((0, 8), 5), ((8, 8), 6), ((1, 1), 5), ((1, 1), 10):  # in a row, a column, a box, and too large
        changed = grid.copy()
        changed[cell] = number
        assert solver.read(changed).puzzle == "ponds"
    for givens, puzzle in (17, "sudoku"), (16, "ponds"):
        assert solver.read(grid * (np.cumsum(grid > 0).reshape(9, 9) <= givens)).puzzle == puzzle


@pytest.mark.parametrize(("file", "first"), [("1g", "AD3G"), ("0f", "9C2F"), ("ap", "JMCP")])
def test_a_large_sudoku_may_have_letters(file, first):
    board = problem(FILES / f"sudoku16-{file}.txt", puzzle="sudoku")
    assert board == problem(FILES / "sudoku16-1g.txt", puzzle="sudoku")
    assert [board.clues[0, column] for column in range(4)] == ["10", "13", "3", "16"]
    assert "".join(board.in_numerals().clues[0, column] for column in range(4)) == first


def test_a_slip_among_letters_is_named():
    with pytest.raises(solver.InputError, match="1:3: sudoku has no clue 'Z'"):
        problem((FILES / "sudoku16-1g.txt").read_text().replace("AD3G", "ADZG"), puzzle="sudoku")


@pytest.mark.parametrize("change", [str, lambda text: re.sub(r"[-+]{8}\n", "", text).replace("|", " "), " ".join])
def test_a_sudoku_has_the_boxes_that_are_drawn(change):
    text = change((FILES / "sudoku6-tall-boxes.txt").read_text())
    text = re.sub(r" - - \+.*", "------+-----+----", text)
    assert digits(solver.solve(text, puzzle="sudoku")) == "354162623541416235541623235416162354"


@pytest.mark.parametrize(
    ("puzzle", "file", "clean"),
    [
        *(
            ("nonogram", file, HOOK)
            for file in ("rows-first.txt", "width-first.txt", "wide.mk", "keys.non", "keys.json")
        ),
        *(("kakuro", file, KAKURO) for file in ("backslash.txt", "backslash.csv", "colon.txt")),
        *(("tents", file, TENTS) for file in ("margins.txt", "margins.csv")),
        ("skyscrapers", "frame.txt", SKYSCRAPERS),
        ("binairo", "two-empty.txt", "0..1\n..1.\n11..\n.0..\n"),
    ],
)
def test_a_file_is_the_same_as_its_clean_form(puzzle, file, clean):
    assert problem(FILES / f"{puzzle}-{file}", puzzle=puzzle) == problem(clean, puzzle=puzzle)


@pytest.mark.parametrize(
    ("puzzle", "typed", "clean"),
    [
        ("nonogram", "Rows:\n1\n\n1\n\nColumns:\n2\n0\n", "3 2\n2\n0\n1\n0\n1"),
        ("nonogram", "width 2\nheight 3\ncolumns\n1\n\n\nrows\n\n1\n0\n", "3 2\n1\n0\n0\n1\n0"),
        ("nonogram", "# rows\n2\n1\n# columns\n1\n2\n", "2 2\n1\n2\n2\n1"),
        ("nonogram", "row_clues = [[2], []]\ncol_clues = [[1], [1]]\n", "2 2\n1\n1\n2\n0"),
        ("skyscrapers", "left: 2 1\nright: 1 -\ntop: 2, 1\nbottom: 0 0\n", "2 1\n. .\n2 1\n1 ."),
        ("skyscrapers", "  2 1\n2 . . 1\n1 2 . .\n  . 2\n", "2 1\n. 2\n2 1\n1 .\n. .\n2 ."),
        ("tents", '{"grid": ["T.", ".."], "rows": [1, 0], "cols": [0, 1]}', "0 1\n1 0\nx .\n. ."),
        ("tents", "  0 1 0\n1 T . .\n0 . . .\n", "0 1 0\n1 0\nx . .\n. . ."),
        ("tents", "Monday,,,,\n,,,,\n,0,1,0,\n1,T,,,\n0,,,,\n,,,,\n", "0 1 0\n1 0\nx . .\n. . ."),
        ("heyawake", "2 3\nRooms\nAAB\nAAB\nClues\n1..\n...\n", "1 . .\n. . .\na a b\na a b"),
        ("starbattle", '{"stars": 2, "regions": [[1, 1], [2, 2]]}', "2 2 2\na a\nb b"),
        ("nurikabe", '{"puzzle": [[1, 0], [0, 0]], "solution": [[0, 1], [1, 1]]}', "1 .\n. ."),
        ("kakuro", "\\ 3\\ 4\\\n\\3 - -\n\\4 - -", "x 3, 4,\n,3 . .\n,4 . ."),
        ("kenken", "1− .\n1 2\n1 1\n2 3", "1- .\n1 2\n1 1\n2 3"),
    ],
)
def test_a_typed_form_is_the_same_as_the_clean_one(puzzle, typed, clean):
    assert problem(typed, puzzle=puzzle) == problem(clean, puzzle=puzzle)


def test_a_nonogram_is_known_by_its_headings_and_says_which_order_it_took():
    board = problem(FILES / "nonogram-keys.non")
    assert (board.declared.name, board.title) == ("nonogram", "Hook")
    square = solver.read(FILES / "nonogram-rows-first-square.txt", puzzle="nonogram")
    assert square.instance.problem.at((-1, 3)) == {Layer.CLUE: "1"}
    assert re.search("first 5 lists for the columns.*a line `rows`", square.reading)
    assert "add up to 2, but those of the rows to 1" in solver.read("1 x 2\n1\n1\n1", puzzle="nonogram").reading


def test_takuzu_forbids_equal_lines_and_answers_in_its_own_digits():
    assert solver.count(FILES / "takuzu-equal-rows.txt", puzzle="takuzu").number == 0
    assert solver.count(FILES / "takuzu-equal-rows.txt", puzzle="binairo").number > 0
    assert set(digits(solver.solve(FILES / "takuzu-only-ones.txt", puzzle="takuzu"))) == {"0", "1"}
    assert set(digits(solver.solve("# takuzu\n2...\n....\n....\n....\n"))) == {"1", "2"}


SIGNS = "%@ blocks clues across down\n%@ clues 1.. < > ^ v\n%@ only clues 1..\n%@ only across < >\n%@ only down ^ v\n"


def with_signs(text):
    return forms.parse(declared_in(Script("", SIGNS), "signs"), Source("", text))


@pytest.mark.parametrize("text", [". < .   .\n^       v\n.   2 > .", "Monday\n2 3\n _<_ _\n ^   V\n\n _ 2>_\n"])
def test_signs_may_stand_between_their_cells(text):
    assert with_signs(text) == with_signs(". . .\n. 2 .\n\n< .\n. >\n\n^ . v")


def test_a_grid_with_no_signs_needs_no_blocks_for_them():
    assert with_signs(". 1 .\n. . .\n. . .") == Board.of(3, 3, {(0, 1): "1"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (". < .\n  ^\n.   .", "2:3: this sign stands below no cell"),
        (". < .\n.   . >", "2:7: this sign does not stand between"),
        (". < .\n.   .\n^", "3:1: this sign does not stand between"),
        (". < .  .\n.   .", "2:1: this row has 2 cells"),
        ("3 3\n. 1 .\n. . .\n. . .", "8 lines should follow"),
    ],
)
def test_a_sign_that_is_out_of_place_is_refused(text, cause):
    with pytest.raises(solver.InputError, match=cause):
        with_signs(text)


@pytest.mark.parametrize(
    ("puzzle", "given", "cause"),
    [
        ("hashi", FILES / "hashi-count.has", "1:1: this size line has more numbers"),
        ("nonogram", FILES / "nonogram-two-blocks.txt", "or the headings `columns` and `rows`"),
        ("skyscrapers", FILES / "skyscrapers-line.txt", "each on lines of its own.*is written like this"),
        ("binairo", "0 1 2 1\n1 2 0 0\n2 0 1 2\n1 1 2 0", "either 0 or 2 could stand for an empty cell"),
        ("nurikabe", "7 7\n. .", "1:1: .*cut short"),
        ("starbattle", "6 6 1\n1 1 1", "1:1: the size line says 6 × 6"),
        ("nonogram", "width 3\nrows\n1\n1\ncolumns\n1\n1\n", "5:8: a grid of 2 × 3 needs 3 lines here"),
        ("nonogram", '{"rows": [[1]],\n "cols": [["q"]]}', "2:.*no clue 'q'"),
        ("tents", "  0 1 0\n1 T . Q\n0 . . .\n", "2:7: tents has no clue 'Q'"),
        ("killer", "3 . | . . | . .\n" * 6 + "a b | c d | e f\n" * 6, "drawn with boxes of 3 rows and 2 columns"),
    ],
)
def test_another_form_is_refused_with_its_true_cause(puzzle, given, cause):
    with pytest.raises(solver.InputError, match=cause):
        problem(given, puzzle=puzzle)


@pytest.mark.parametrize("name", all_bundled())
def test_a_file_that_is_cut_in_its_first_rows_is_never_a_smaller_grid(name):
    text = (INSTANCES / name / "small.txt").read_text("utf-8")
    heading, size, first, *_ = text.split("\n")
    for length in range(len(first) + 2):
        with pytest.raises(solver.InputError):
            problem(text[: len(heading) + len(size) + 2 + length])


@pytest.mark.parametrize("name", all_bundled())
def test_the_example_in_a_message_is_read(name):
    declared = all_bundled()[name]
    grid = blocks.example(declared).partition("\n")[2]
    assert forms.parse(declared, Source("", grid), finished=False).height in (3, 4)
