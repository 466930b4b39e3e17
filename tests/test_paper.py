"""A position on paper can be entered, and whatever `solve` prints of an answer reads back."""

from functools import lru_cache
from random import Random

import pytest
from support import INSTANCES, classic, cli

import solver
from solver.board.answer import ANSWERING, solved
from solver.board.model import Tone
from solver.core.encoding import RULE_PUZZLES
from solver.output.text import board_text
from solver.reading.load import load
from solver.rules import paper, reasoning
from solver.rules.paper import with_position
from solver.settings import Options
from solver.solving import commands

possible_marks = lru_cache(1)(reasoning.possible_marks)

SUDOKU = "# sudoku\n1 . . .\n. . 1 .\n. 4 . .\n. . . 2\n"  # its solution is 1324 4213 2431 3142
NONOGRAM = "# nonogram\n3 3\n1\n1\n1\n3\n0\n0\n"
MASYU = "# masyu\nb . .\n. . w\n. . .\n"


@pytest.fixture(autouse=True)
def grounded_once(monkeypatch):
    """Each puzzle is read back many times."""
    monkeypatch.setattr(paper, "possible_marks", possible_marks)


def read_back(puzzle, text):
    return with_position(puzzle.instance, load(text + "\n")).problem.drawing


@pytest.mark.parametrize("kind", RULE_PUZZLES)
def test_whole_and_half_answers_read_back_as_they_are_printed(kind):
    result = solver.solve(INSTANCES / kind / "small.txt", puzzle=kind)
    board = solved(result.instance.problem, result.answer)
    possible = set(possible_marks(result.instance.puzzle.rules, board.bare))
    marks = sorted(board.drawing & possible)
    for form in "atoms", "json":
        assert read_back(result, result.render(form)) & possible == set(marks)
    half = Random(kind).sample(marks, len(marks) // 2)
    for drawn, ascii, numbered in (marks, False, False), (marks, True, False), (half, False, True), (half, True, False):
        text = board_text(board.bare.changed(drawn), solver.Style(ascii=ascii, colour=numbered), numbered)
        assert read_back(result, text) == set(drawn), text


@pytest.mark.parametrize(
    "drawing",
    [
        "1 3 . .\n. . 1 .\n. 4 . .\n. . . 2",
        "My try\n\n13..\n....\n....\n....",
        "1300001004000002\n",
        "1,3,,\n,,1,\n,4,,\n,,,2",
        "# sudoku\n4 4\n1 3 | . .\n. . | 1 .\n----+----\n. 4 | . .\n. . | . 2",
    ],
)
def test_a_grid_as_people_type_it(drawing):
    assert [(mark.spot, mark.text) for mark in read_back(solver.read(SUDOKU), drawing)] == [((1, 3), "3")]


def test_one_wrong_digit_is_the_player_s_mistake():
    advice = solver.check(SUDOKU, drawing="1 4 . .\n. . 1 .\n. 4 . .\n. . . 2")
    assert (advice.details["on_track"], advice.details["mistake"]) == (False, {"labels": [((0, 1), 4)]})
    assert "--drawing" in solver.check(SUDOKU.replace("1 . .", "1 4 .")).reason


def test_on_track_quotes_no_rule():
    advice = solver.check(SUDOKU, drawing="13..\n....\n....\n....")
    assert advice.reason == "Not solved, but on track: a solution keeps all that is drawn."


def test_a_row_may_begin_with_a_shaded_cell():
    marks = read_back(solver.read("# hitori\n1 1 2\n2 3 1\n3 2 2"), "# . .\n. . .\n. . #")
    assert sorted(mark.spot for mark in marks) == [(1, 1), (5, 5)]


def test_a_copy_of_the_puzzle_s_file_may_be_written_into():
    tents = solver.read(INSTANCES / "tents/small.txt")
    [mark] = read_back(tents, str(tents).replace(". . x .", ". . x A", 1))
    assert mark.spot == (1, 7)


def test_lines_that_are_typed_by_hand():
    marks = read_back(solver.read(MASYU), "b-.-.\n|\n. . w\n\n.x. .")
    assert sorted((mark.layer, mark.spot) for mark in marks) == [
        ("note", (5, 2)),
        ("step", (1, 2)),
        ("step", (1, 4)),
        ("step", (2, 1)),
    ]


@pytest.mark.parametrize(
    ("puzzle", "drawing", "message", "position"),
    [
        (SUDOKU, "1 3 . .\n. q 1 .\n. 4 . .\n. . . 2", "'q' cannot stand in row 2, column 2", (2, 3)),
        (SUDOKU, "1 3 . .\n. 1 .\n. 4 . .\n. . . 2", "expected 4 rows of 4 cells, but found 3", (2, 1)),
        (MASYU, "b-.-.\n|\n. q w\n\n. . .", "found 'q'", (3, 3)),
        (MASYU, "b-.-.\n. . w\n. . .", "a line of text between each two rows", (3, 1)),
        (MASYU, "b-.-.--\n|\n. . w\n\n. . .", "outside the grid", (1, 7)),
        (NONOGRAM, "xxx\n...\n...", "'x' cannot stand in row 1, column 1", (1, 1)),
        (MASYU, '{"steps": 3}', "expected the JSON of one answer", (None, None)),
    ],
)
def test_a_slip_is_named_with_its_place(puzzle, drawing, message, position):
    with pytest.raises(solver.InputError, match=message) as caught:
        solver.check(puzzle, drawing=drawing)
    assert (caught.value.line, caught.value.column) == position


@pytest.mark.parametrize("form", ["text", "json", "atoms"])
def test_an_alcazar_answer_reads_back(form):
    assert solver.check(classic(4), drawing=solver.solve(classic(4)).render(form)).ok


def test_the_command_line_takes_a_file_or_standard_input(tmp_path):
    (puzzle := tmp_path / "puzzle.txt").write_text(SUDOKU)
    (mine := tmp_path / "mine.txt").write_text("1324\n4213\n2431\n31.2\n")
    assert "4 in row 4, column 3" in cli("hint", puzzle, "--drawing", mine).stdout
    assert cli("check", puzzle, "--drawing", "-", stdin=str(solver.solve(SUDOKU))).returncode == 0
    assert cli("check", puzzle, "--drawing", mine, "-o", mine).returncode == 2


def test_an_answer_in_letters_reads_back():
    rows = [
        "".join("ABCDEFGHIJKLMNOP"[(row * 4 + row // 4 + column) % 16] for column in range(16)) for row in range(16)
    ]
    puzzle = "# sudoku\n" + "\n".join(row.replace("P", ".") for row in rows)
    answer = str(solver.solve(puzzle))
    assert "M N O P" in answer
    assert solver.check(puzzle, drawing=answer).ok


@pytest.mark.parametrize(
    ("puzzle", "drawing"),
    [
        ("# slitherlink\n2 2\n3 3\n. .", "+--+--+\n|3  3 |\n+--+--+\n\n+  +  +"),
        ("# masyu\n3 3\nb . .\n. . .\n. . b", "b---+---+\n|       |\n+   .   +\n|       |\n+---+---b"),
        ("# masyu\n3 3\nb . .\n. . .\n. . b", "b--.--.\n|     |\n.  .  .\n|     |\n.--.--b"),
        (NONOGRAM, "###\nxxx\n..x"),
        (NONOGRAM, "111\n000\n000"),
        ("# akari\n2 2\n. .\n. 2", ". L\nL 2"),
        (SUDOKU, "[[1, 3, 2, 4], [4, 2, 1, 3],\n [2, 4, 3, 1], [3, 1, 4, 2]]"),
    ],
)
def test_solutions_as_people_type_them(puzzle, drawing):
    assert solver.check(puzzle, drawing=drawing).ok


@pytest.mark.parametrize("kind", RULE_PUZZLES)
def test_a_printed_hint_reads_back_with_its_move_made(kind):
    puzzle = solver.read(INSTANCES / kind / "small.txt", puzzle=kind)
    advice = commands.advise("hint", puzzle.instance, Options())
    moved = {mark._replace(tone=Tone.PLAIN) for mark in advice.scenes[-1].board.drawing if mark.layer in ANSWERING}
    possible = set(possible_marks(puzzle.instance.puzzle.rules, puzzle.instance.problem))
    assert {mark for mark in read_back(puzzle, str(advice)) if mark.layer in ANSWERING} == moved & possible
