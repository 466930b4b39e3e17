"""Shapes, and what is made of them: text, pictures and booklets."""

import io
import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from support import INSTANCES, classic, cli

import solver
from solver.board.answer import read_answer, solved
from solver.board.declarations import Declarations, bundled
from solver.board.model import Board, Layer, Mark, Tone
from solver.board.shapes import background, extent, foreground, mark_shapes
from solver.board.symbols import COLOURS, Ink
from solver.core.encoding import RULE_PUZZLES
from solver.core.puzzle import Style
from solver.output import booklet, figures, picture
from solver.output.book import Book
from solver.output.text import board_text

ASCII = Style(ascii=True)
CELL, UPRIGHT, LEVEL = (3, 3), (3, 4), (4, 3)
SHOWN = [
    *(Mark(layer, gap) for layer in (Layer.STEP, Layer.FENCE, Layer.NOTE) for gap in (UPRIGHT, LEVEL)),
    *(Mark(Layer.STEP, UPRIGHT, lines) for lines in "23"),
    *(Mark(layer, CELL, "7") for layer in (Layer.LABEL, Layer.NOTE, Layer.PENCIL)),
    *(Mark(layer, CELL) for layer in (Layer.SHADE, Layer.NOTE)),
]
POINTERS = [
    *(Mark(Layer.FOCUS, spot) for spot in (CELL, UPRIGHT, LEVEL, (2, 2))),
    Mark(Layer.TINT, CELL),
    Mark(Layer.NUMERAL, CELL, "7"),
]


def small(name):
    return solver.read(INSTANCES / name / "small.txt", puzzle=name)


def pixels(board):
    """The colour at a point, which is given in cells from the grid's top left corner."""
    image = imread(io.BytesIO(figures.picture(lambda axes: picture.draw(board, axes), "png")))
    left, top, right, bottom = picture.bounds(board)
    margin = 20  # pixels
    scale = (image.shape[1] - 2 * margin) / (right - left), (image.shape[0] - 2 * margin) / (bottom - top)
    return lambda x, y: image[round(margin + (y - top) * scale[1]), round(margin + (x - left) * scale[0]), :3]


def has_ink(colour, ink):
    return np.allclose(colour, to_rgb(COLOURS[ink]), atol=0.05)


# Text


@pytest.mark.parametrize("style", [Style(), ASCII])
@pytest.mark.parametrize("name", ["", "slitherlink", "killer", "zip"])
def test_every_mark_in_every_tone_has_a_text_of_its_own(name, style):
    board = Board(4, 4, declared=bundled(name) if name else Declarations())
    board = board.changed([Mark(Layer.WALL if name == "zip" else Layer.BORDER, (7, 6))] * (name in ("killer", "zip")))
    marks = [mark._replace(tone=tone) for mark, tone in product(SHOWN, Tone)] + POINTERS
    texts = {mark: board_text(board.changed([mark]), style) for mark in marks}
    assert board_text(board, style) not in texts.values()
    for mark in SHOWN:
        assert len({texts[mark._replace(tone=tone)] for tone in Tone}) == len(Tone), mark
    assert len({texts[mark] for mark in SHOWN}) == len(SHOWN)
    assert not style.ascii or all(text.isascii() for text in texts.values())


@pytest.mark.parametrize("name", RULE_PUZZLES)
def test_every_clue_and_border_is_seen_and_a_drawing_leaves_the_background_alone(name):
    board = small(name).instance.problem
    text = board_text(board)
    for mark in sorted(board.marks)[:: len(board.marks) // 4 + 1]:
        assert board_text(board.changed(removed=[mark])) != text, mark
    drawn = board.changed(SHOWN + POINTERS)
    assert (background(drawn), extent(drawn)) == (background(board), extent(board))
    assert board_text(board, ASCII, numbered=True).isascii()


def test_the_shapes_of_a_drawing_are_those_of_its_marks():
    board = small("hitori").instance.problem
    apart = {shape for mark in SHOWN for shape in mark_shapes(board, mark)}
    assert apart == set(foreground(board.changed(SHOWN)))


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        (
            "sudoku",
            "1 . . .\n. . 2 .\n. 3 . .\n. . . 4",
            "┌─────┬─────┐\n│ 1 2 │ 4 3 │\n│ 3 4 │ 2 1 │\n├─────┼─────┤\n│ 4 3 │ 1 2 │\n│ 2 1 │ 3 4 │\n└─────┴─────┘",
        ),
        ("hashi", "3 3\n3 . 2\n. . .\n1 . .", " 3═══════2\n │\n │   .   .\n │\n 1   .   ."),
        ("slitherlink", "1 3\n3 2 3", "┌───────────┐\n│ 3   2   3 │\n└───────────┘"),
    ],
)
def test_an_answer_as_text(name, given, expected):
    assert str(solver.solve(given, puzzle=name)) == expected


def test_a_bridge_that_is_shown_from_both_ends_is_drawn_and_not_listed():
    answer = read_answer("step((0,0),(0,1),2)\nstep((0,1),(0,0),2)")
    board = solved(Board(1, 2, declared=bundled("hashi")), answer)
    assert (board.marks, board.undrawn) == ({Mark(Layer.STEP, (1, 2), "2")}, ())


def test_the_regions_of_a_hint_are_lettered_and_a_sudoku_fits_80_columns():
    letters = {(1, 1): "A", (1, 3): "AB", (3, 1): "B", (3, 3): "C"}
    marks = [Mark(Layer.TINT, spot, text) for spot, text in letters.items()] + [Mark(Layer.SHADE, (3, 1))]
    board = Board.of(2, 2, {(0, 1): "7"}).changed(marks)
    assert board_text(board).split() == ["A.", "AB7", "B██", "C."]
    on_lines = [Mark(Layer.STEP, (1, 2)), Mark(Layer.TINT, (1, 2), "A"), Mark(Layer.TINT, (2, 1), "B")]
    assert board_text(Board(2, 2).changed(on_lines)).split()[:2] == ["╶─A───╴", "B"]

    struck = [Mark(Layer.NOTE, (1, 1), digit, Tone.NEW) for digit in "16"]
    text = board_text(small("sudoku").instance.problem.changed([marks[0], *struck]), numbered=True)
    assert ("A(≠16)" in text, max(map(len, text.splitlines())) <= 80) == (True, True)


@pytest.mark.parametrize("name", ["sudoku", "binairo", "skyscrapers", "fillomino", "futoshiki"])
@pytest.mark.parametrize("style", [Style(), ASCII])
def test_a_full_grid_of_digits_is_printed_as_any_other_board_is(name, style, monkeypatch):
    board = replace(small(name).instance.problem, constants={"diagonals": "1"})
    board = board.changed(removed=[clue for clue in board.layer(Layer.CLUE) if clue.spot not in [(1, 1), (1, 7)]])
    labels = {cell: board.clues.get(cell, str(cell[0] * cell[1] % 10)) for cell in board.cells}
    board = board.changed(
        Mark(Layer.LABEL, (2 * row + 1, 2 * column + 1), text) for (row, column), text in labels.items()
    )
    quick = board_text(board, style)
    monkeypatch.setattr("solver.output.text.DIGITS", frozenset())
    assert quick == board_text(board, style)


def test_an_empty_label_may_have_a_sign_beside_it():
    assert "³" in board_text(Board(2, 2).changed([Mark(Layer.LABEL, CELL, ""), Mark(Layer.NUMERAL, CELL, "3")]))


def test_lists_stand_in_reading_order_beyond_the_frame():
    board = Board(3, 3, declared=bundled("nonogram"))
    board = board.changed([Mark(Layer.CLUE, (-1, 1), "1 2"), Mark(Layer.CLUE, (3, -1), "3 4")])
    assert board_text(board, ASCII).splitlines()[:5] == [
        "      1",
        "      2",
        "    +-------+",
        "    | . . . |",
        "3 4 | . . . |",
    ]


@pytest.mark.parametrize("name", ["nonogram", "skyscrapers", "slant", "kakuro", "kenken"])
def test_the_frame_stays_straight_whichever_clue_is_pointed_at(name):
    board = small(name).instance.problem
    for clue in board.layer(Layer.CLUE):
        lines = board_text(board.changed([Mark(Layer.FOCUS, clue.spot)]), numbered=True).splitlines()
        rows = [line for line in lines if re.match(r"\s*r?\d", line) and line.count("│") > 1]
        assert (len(rows) >= board.height, len({row.rindex("│") for row in rows})) == (True, 1), clue


# Pictures


def test_a_picture_has_its_marks_where_they_belong():
    marks = [Mark(Layer.SHADE, (1, 5)), Mark(Layer.STEP, (3, 2)), Mark(Layer.FENCE, (3, 4), tone=Tone.WRONG)]
    at = pixels(Board.of(2, 3, walls=[((0, 0), (0, 1))]).changed(marks))
    expected = {(2.5, 0.5): Ink.SHADE, (1, 1.5): Ink.PEN, (2, 1.5): Ink.WRONG, (1, 0.5): Ink.PRINT}
    expected |= {(0.5, 0.5): Ink.PAPER, (2.5, 1.5): Ink.PAPER, (3, 1.5): Ink.PRINT}
    assert [point for point, ink in expected.items() if not has_ink(at(*point), ink)] == []


def test_slitherlink_has_a_dot_on_each_corner_and_no_frame():
    at = pixels(Board(2, 45, declared=bundled("slitherlink")))
    assert all(has_ink(at(x, y), Ink.PRINT) for x in range(46) for y in range(3))
    assert all(has_ink(at(x + 0.5, y), Ink.PAPER) for x in range(45) for y in range(3))


def test_each_path_of_numberlink_has_its_own_colour():
    result = solver.solve("2 3\n1 . 1\n2 . 2", puzzle="numberlink")
    at = pixels(result.instance.puzzle.pencil.board(result.instance.problem, result.answer))
    assert [has_ink(at(x, y), ink) for y, ink in ((0.5, Ink.HUE1), (1.5, Ink.HUE2)) for x in (1, 2)] == [True] * 4


def test_what_cannot_be_drawn_is_printed():
    board = replace(Board(2, 2), undrawn=("cost(3)", 'says("$x^$")'))
    assert board_text(board).endswith('\ncost(3) says("$x^$")\n')
    at = pixels(board)
    assert min(at(x / 50, 2.4).max() for x in range(100)) < 0.3


def test_threads_draw_equal_pictures_and_leave_the_settings_alone():
    result, seen = small("masyu"), []

    def draw(axes):
        seen.append(dict.copy(matplotlib.rcParams))
        result.instance.puzzle.draw(result.instance.problem, None, axes)

    before = dict.copy(matplotlib.rcParams)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: figures.picture(draw, "svg"), range(3)))) == 1
    assert [*seen, dict.copy(matplotlib.rcParams)] == [before] * 4


# Booklets


def pages(pdf):
    return re.findall(rb"/MediaBox \[ 0 0 (\d+)\S* (\d+)", pdf)


def colours(pdf):
    """Greys have operators of their own."""
    streams = (zlib.decompress(stream) for stream in re.findall(rb"(?s)stream\n(x.*?)\nendstream", pdf))
    return {found for stream in streams for found in re.findall(rb"[\d.]+\s[\d.]+\s[\d.]+\s(?:rg|RG)\b", stream)}


def test_a_booklet_has_the_paper_and_the_pages_that_are_asked_for_and_no_colour(tmp_path):
    book = Book([small("tents"), solver.solve(INSTANCES / "numberlink/small.txt", puzzle="numberlink"), small("akari")])
    book.save(tmp_path / "book.pdf", title="$5 \\ {", paper="Letter", per_page=2)
    pdf = (tmp_path / "book.pdf").read_bytes()
    assert (pages(pdf), colours(pdf)) == ([(b"612", b"792")] * 3, set())
    assert colours(book[1].render("pdf"))
    with pytest.raises(solver.InputError, match="--title applies only to a booklet"):
        book.save(tmp_path / "book.txt", title="Sunday")


def test_the_command_binds_all_the_files_or_none(tmp_path):
    (tmp_path / "bad.txt").write_text("no puzzle")
    files = [classic(1), INSTANCES / "kakuro/small.txt"]
    assert cli("draw", *files, "bad.txt", "-o", "book.pdf", cwd=tmp_path).returncode == 2
    assert not (tmp_path / "book.pdf").exists()
    assert cli("draw", *files, "--per-page", "1", "--paper", "a5", "-o", "book.pdf", cwd=tmp_path).returncode == 0
    assert pages((tmp_path / "book.pdf").read_bytes()) == [(b"419", b"595")] * 2


def test_a_walkthrough_has_a_legend_and_pictures_of_one_size(monkeypatch):
    placed = []
    monkeypatch.setattr(booklet, "_place", lambda page, panel, left, top, cell: placed.append((panel.title, cell)))
    board = Board(8, 8).changed([Mark(Layer.FOCUS, CELL), Mark(Layer.SHADE, CELL, tone=Tone.NEW)])
    booklet.walkthrough([("Hint", "Because. " * number**2, board) for number in range(9)], figures.Layout())
    assert {title for title, _ in placed} == {"Hint", "new", "look here"}
    assert len({cell for title, cell in placed if title == "Hint"}) == 1
