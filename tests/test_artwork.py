"""`#program drawing.`: the rules draw their own marks, in every medium."""

import pytest
from clingo import Observer, parse_term
from support import INSTANCES
from test_drawing import ASCII, has_ink, pixels

import solver
from solver.board import artwork
from solver.board.answer import solved
from solver.board.model import Layer, Mark, Tone
from solver.board.shapes import Tile, constants, extent, live_shapes, mark_shapes, shapes, spoken
from solver.board.symbols import Ink, Words
from solver.output.text import board_text

RULES = """% Dots: shade the cells that have a 1.
%@ blocks clues across?
#const rank = 3.
{ shaded(C) } :- cell(C).
:- clue(C,1), not shaded(C).
:- shaded(C), not clue(C,1).
above((R-1,C)) :- shaded((R,C)).
#show shaded/1.
"""


@pytest.fixture
def drawn(tmp_path):
    """The solved board of some rules with this drawing, which begins on line 10."""

    def board(drawing, grid="2 3\n. . a\n1 . .", rules=RULES, **options):
        (tmp_path / "dots.lp").write_text(f"{rules}#program drawing.\n{drawing}", "utf-8")
        result = solver.solve(grid, puzzle=tmp_path / "dots.lp", **options)
        return solved(result.instance.problem, result.answer)

    return board


def small(name, **options):
    return solver.read(INSTANCES / name / "small.txt", **options).instance.problem


def written(board):
    return [part.text for shape in shapes(board) for part in shape.figure if isinstance(part, Words)]


def test_each_primitive_stands_at_its_place(drawn):
    at = pixels(
        drawn("""
            draw((0,0),fill,red).  draw((0,0),disc(30),blue).  draw((0,0),disc(10),green).
            draw(side((0,1),(1,1)),line(10,(-20,-20),(20,20)),purple).
            draw(corner((1,2)),ring(10,30),orange).
            draw(outside(right,1),polygon((-40,-40),(140,-40),(140,40)),green).
        """)
    )
    expected = {(0.15, 0.15): Ink.HUE1, (0.5, 0.3): Ink.HUE2, (0.5, 0.5): Ink.HUE3, (1.65, 1.15): Ink.HUE5}
    expected |= {(1.35, 1.15): Ink.PAPER, (2.21, 1.21): Ink.HUE4, (2.1, 1.1): Ink.PAPER, (4.7, 1.3): Ink.HUE3}
    assert [point for point, ink in expected.items() if not has_ink(at(*point), ink)] == []


def test_the_part_sees_the_marks_the_constants_and_what_the_rules_define(drawn):
    board = drawn("draw(C,text(rank)) :- above(C).", constants={"rank": 7})
    assert board_text(board) == "7 . a\n█ . .\n"
    assert board_text(board.bare) == ". . a\n1 . .\n"
    assert "7" not in board_text(board.bare.changed([Mark(Layer.SHADE, (3, 1), tone=Tone.SUPPOSED)]))


def test_a_look_takes_the_place_of_the_usual_one(drawn):
    board = drawn('look(clue(a),disc(30),red). look(clue(a),glyph("♥","H")). look(shaded,disc(20)).')
    assert (board_text(board), board_text(board, ASCII)) == (". . ♥\n█ . .\n", ". . H\n# . .\n")
    at = pixels(board.changed([Mark(Layer.SHADE, (3, 3), tone=Tone.NEW)]))
    expected = {(2.5, 0.5): Ink.HUE1, (0.35, 1.5): Ink.SHADE, (0.15, 1.15): Ink.PAPER, (1.5, 1.5): Ink.NEW}
    assert [point for point, ink in expected.items() if not has_ink(at(*point), ink)] == []


def test_a_label_has_its_look_as_a_pencil_mark_and_in_every_tone():
    board = small("tango")
    marks = [Mark(Layer.LABEL, (1, 1), text, tone) for text in ("sun", "moon") for tone in Tone]
    marks += [Mark(layer, (1, 1), text) for text in ("sun", "moon") for layer in (Layer.PENCIL, Layer.NOTE)]
    figures = [mark_shapes(board.with_clues({}), mark)[-1].figure for mark in marks]
    assert len(set(figures)) == len(marks)
    assert not any(isinstance(part, Words) for figure in figures for part in figure)


def test_the_users_text_stays_text(drawn):
    board = drawn(r'draw((0,0),text(("<b>$x^$","\n",1))).')
    assert "<b>$x^$1" in written(board)
    assert board_text(board).count("\n") == 2
    page = solver.read("2 3\n. . a\n1 . .", puzzle=board.declared.drawing.name).render("html")
    assert ("&lt;b&gt;$x^$1" in page, "<b>$x" in page) == (True, False)


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ("draw((0,0),square).", r"cannot draw draw\(\(0,0\),square\): found square, but expected fill, disc"),
        ("draw((0,0),disc(-3)).", "found -3, but expected a size from 1 to"),
        ("draw((0,0),line(3,(0,0),4)).", "found 4, but expected a point"),
        ("draw((0,0),fill,mauve).", "found mauve, but expected one of the inks print,"),
        ("draw(side((0,0),(1,1)),fill).", "found side.*, but expected a cell"),
        ("draw((0,99999),text(a)).", "within 100 cells of the grid"),
        ("draw(fill).", r"expected draw\(Place,Shape\)"),
        ("look(lamp,fill).", r"found lamp, but expected clue\(V\), label\(V\) or shaded"),
        ("look(clue(a),fill) :- shaded(_).", "must not depend on the answer"),
        ("draw((0,0),fill) :- not b. b :- not draw((0,0),fill).", "depends on a choice"),
        ("{ draw((0,0),fill) }.", r"dots.lp:10:1: `#program drawing.` may only derive"),
        ("\ndraw(C,fill).", r"dots.lp:11:.*unsafe"),
    ],
)
def test_a_mistake_is_named(drawn, drawing, message):
    with pytest.raises(solver.InputError, match=message):
        shapes(drawn(drawing))


def test_text_grounds_nothing_that_it_cannot_show_and_sudokus_share_one_grounding():
    lit = small("akari").changed([Mark(Layer.LABEL, (1, 1), "lamp")])
    sudokus = [small("sudoku").with_clues({(0, 0): digit}) for digit in "123"]
    artwork._derived.cache_clear()
    artwork._artwork.cache_clear()
    for board in lit, small("masyu"), *sudokus:
        board_text(board)
    assert artwork._derived.cache_info().misses == 1


def test_a_lamp_lights_its_row_and_column_up_to_a_black_cell():
    board = solver.read("# akari\n. . x .\n. . . .\nx . . .").instance.problem
    lit = shapes(board.changed([Mark(Layer.LABEL, (1, 1), "lamp")]))
    assert {shape.spot for shape in lit if isinstance(shape, Tile) and shape.ink == Ink.LIGHT} == {
        (1, 1),
        (1, 3),
        (3, 1),
    }


def test_the_live_shapes_of_a_page_are_those_of_each_position():
    board = solver.read("# battleships\n2 3\n. . .\n. .\n. . .\n. . .").instance.problem
    atoms = [f"shaded(({row},{column}))" for row, column in board.cells]
    control, live = live_shapes(board, atoms, Observer())
    control.configuration.solve.models = 0
    fixed, positions = set(shapes(board)), 0
    for model in control.solve(yield_=True):
        cells = (cell for cell, atom in zip(board.cells, atoms, strict=True) if model.contains(parse_term(atom)))
        marks = [Mark(Layer.SHADE, (2 * row + 1, 2 * column + 1)) for row, column in cells]
        own = {shape for mark in marks for shape in mark_shapes(board, mark)}
        assert {shape for shape, literal in live if model.is_true(literal)} | own | fixed == set(
            shapes(board.changed(marks))
        )
        positions += 1
    assert positions == 2**6
    assert live_shapes(small("sudoku"), ["label((0,0),1)"], Observer()) is None


def test_the_fleet_is_drawn_below_the_grid_and_told_in_words():
    board = solver.read("# battleships\n3 3 2 0 1\n. . .\n. . .\n. . .\n. . .\n. . .").instance.problem
    assert (constants(board), constants(board, described=False)) == ("1 × length 3, 2 × length 1", "")
    assert extent(board)[3] > 4.3
    assert has_ink(pixels(board)(0.22, 3.5), Ink.PRINT)


@pytest.mark.parametrize("name", ["sudoku", "killer", "kenken", "skyscrapers", "futoshiki"])
def test_the_diagonals_are_drawn_where_they_count(name):
    plain, crossed = small(name), small(name, constants={"diagonals": 1})
    filled = {shape.spot for shape in set(shapes(crossed)) - set(shapes(plain)) if isinstance(shape, Tile)}
    last = 2 * plain.width
    assert filled == {(at, column) for at in range(1, last, 2) for column in (at, last - at)}
    assert "╲" in board_text(crossed)


@pytest.mark.parametrize("look", ["black", "white-circle", "black-circle", "star", "tree", "dot", "triangle nw"])
def test_no_clue_is_dropped_because_its_look_cannot_show_it(drawn, look):
    rules = f"%@ clues 1..9 x o Nwx\n%@ draw clues x o 2..9 Nwx as {look}\n{RULES}"
    board = drawn("", "2 3\nx o 7\n1wx . .\n\n2 .\n. .", rules)
    assert sorted(written(board)) == ["1wx", "2", "7", "o"]
    for text in "1wx", "7":
        assert text in board_text(board)
        assert text in spoken(board, Mark(Layer.CLUE, (1, 1), text))
