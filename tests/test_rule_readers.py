"""The forms in which the instance of a rule puzzle comes."""

import csv
import json
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import INSTANCES, problem

import solver
from solver.board import address, forms
from solver.board.declarations import Declarations, all_bundled, bundled
from solver.board.facts import facts
from solver.board.model import Board, Layer
from solver.core.source import Source

CLUES = {
    "slitherlink": "0 1 2 3 4 ?",
    "masyu": "w b",
    "yajilin": "0n 1s 15w 16e 200n ?s ?",
    "nurikabe": "1 15 16 255 256 994 ?",
    "hitori": "1 9 35 36 100 ?",
}
GRID = Board.of(2, 3, {(0, 0): "1", (0, 2): "2", (1, 1): "3"})


FILES = Path(__file__).parent / "files/clues"
CASES = list(csv.DictReader((FILES / "cases.tsv").read_text().splitlines(), delimiter="\t"))
CAUSES = {
    "hitori-letters-size-line.txt": "no clue 'd'",
    "slitherlink-fives.txt": "no clue '5'",
    "masyu-zero-one.txt": "no clue '1'",
    "hitori-seed-line.singles": "follows the 4 rows",
    "slitherlink-edge-blocks.slk": "follows the 4 rows",
    "slitherlink-two-puzzles.txt": "second puzzle",
    "slitherlink-loopy-id.txt": "game ID",
    "masyu-task.txt": "run lengths",
    "numberlink-coordinates.txt": "coordinates",
    "yajilin-coordinates.yaj": "coordinates",
}


def without_name(name):
    return (INSTANCES / name / "small.txt").read_text("utf-8").removeprefix(f"# {name}\n")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_files_of_other_solvers(case):
    puzzle = case["options"].removeprefix("--puzzle ")
    if case["verdict"] == "same":
        assert problem(FILES / case["file"], puzzle=puzzle) == problem(FILES / case["clean"], puzzle=puzzle)
    else:
        with pytest.raises(solver.InputError, match=CAUSES[case["file"]]):
            problem(FILES / case["file"], puzzle=puzzle)


def joined(rows, empty, separator=" ", around=""):
    return "".join(around + separator.join(cell or empty for cell in row) + around + "\n" for row in rows)


def ruled(rows, rule, empty, separator, around):
    return rule + "".join(joined([row], empty, separator, around) + rule for row in rows)


SPARSE_FORMS = {
    "blanks": lambda rows: joined(rows, " ", ""),
    "underscores": lambda rows: joined(rows, "_", ""),
    "minus one": lambda rows: joined(rows, "-1"),
    "None": lambda rows: joined(rows, "None", ", "),
    "spreadsheet": lambda rows: joined(rows, "", ";"),
    "json": lambda rows: json.dumps([[int(cell) if cell else None for cell in row] for row in rows], indent=1),
    "table": lambda rows: ruled(rows, "-" * (2 * len(rows[0]) + 1) + "\n", " ", "|", "|"),
    "boxes": lambda rows: ruled(rows, "+-" * len(rows[0]) + "+\n", " ", "|", "|"),
    "dots": lambda rows: ruled(rows, ". " * len(rows[0]) + ".\n", " ", " ", " "),
    "coordinates": lambda rows: joined(
        [[" ", *"ABCDEFGH"[: len(rows[0])]], *([str(n), *r] for n, r in enumerate(rows, 1))], "."
    ),
}


@pytest.mark.parametrize("form", SPARSE_FORMS)
def test_each_form_holds_with_any_grid(form):
    for seed in range(60):
        random = Random(seed)
        board, share = Board.of(random.randint(4, 8), random.randint(4, 8)), random.choice([0.2, 0.5, 0.8])
        clues = {cell: random.choice("0123") for cell in board.cells if random.random() < share} | {(1, 1): "2"}
        rows = [[clues.get((row, column), "") for column in range(board.width)] for row in range(board.height)]
        text = random.choice(["# slitherlink\n", "Slitherlink no. 7\n\n"]) + SPARSE_FORMS[form](rows)
        assert problem(text + random.choice(["", "\n# the end\n#\n"])) == board.with_clues(clues), text


@pytest.mark.parametrize("name", all_bundled())
def test_a_bundled_grid_names_its_puzzle_and_is_written_back(name):
    read = solver.read(INSTANCES / name / "small.txt")
    board = read.instance.problem
    assert (read.puzzle, read.reading) == (name, "")
    assert problem(forms.write(board)) == problem(facts(board), puzzle=name) == board


@pytest.mark.parametrize(
    ("puzzle", "text", "atoms"),
    [
        ("tents", "1 0 1\n1 1\n. x .\n. . x", "outside_clue(top,1,0) outside_clue(left,1,1) clue((1,2),x)"),
        ("skyscrapers", "2 2 2\n1 -\n- 1\n- 2\n- -", "outside_clue(bottom,1,1) outside_clue(left,1,2) tallest=2"),
        ("nonogram", "2 3\n1\n-\n2\n1,1\n1", "outside_list(top,1,1,0) outside_list(left,0,2,1) size(2,3)"),
        ("slant", "1 2\n1 . .\n. . 0", "size(1,2) corner_clue((0,0),1) corner_clue((1,2),0)"),
        ("kakuro", "- 3, 4,\n,3 0 0\n,4 0 0", "clue((0,0),x) clue((0,1),(3,none)) clue((2,0),(none,4))"),
        ("kakuro", 'x,3\\,"4,5"\n\\3,,\n\\4,,', "clue((0,1),(3,none)) clue((0,2),(4,5)) clue((2,0),(none,4))"),
        ("kakuro", "3 3\n1, 5, x\n- - 9,\nx ,9 -", "clue((1,2),(9,none)) clue((2,1),(none,9))"),
        ("kenken", "2 2\n2* .\n3+ .\naa\nbb", 'clue((0,0),(2,"*")) room((1,1),(1,0))'),
        ("starbattle", "2 3 2\nABA\nABA", "room((1,0),(0,0)) room((1,2),(0,2)) stars=2"),
        ("starbattle", "+-+-+\n|A|B|\n+-+-+\n|A|A|\n+-+-+", "room((1,1),(0,0)) room((0,1),(0,1))"),
        ("sudoku", "1...0..2.3......", "size(4,4) clue((1,3),2) clue((2,1),3)"),
        ("sudoku", "| 1 4 |     |\n|     |   2 |\n-----\n|   3 |     |\n|     |     |", "size(4,4) clue((1,3),2)"),
    ],
)
def test_blocks_become_the_facts_of_their_places(puzzle, text, atoms):
    given = facts(problem(text, puzzle=puzzle))
    assert [atom for atom in atoms.split() if f"{atom}." not in given] == []


def test_clues_on_edges():
    declared = Declarations("kropki", clues=("w", "b"), blocks=("across", "down"))
    board = forms.parse(declared, Source("", "w .\n. b\n\n. . w"))
    assert "edge_clue((0,0),(0,1),w).\nedge_clue((0,2),(1,2),w).\nedge_clue((1,1),(1,2),b)." in facts(board)
    assert (
        forms.parse(declared, Source("", forms.write(board)))
        == forms.parse(declared, Source("", facts(board)))
        == board
    )


@pytest.mark.parametrize(
    "text",
    [
        "2 . .\n. . .\n7 7 3\n3 3 3",
        "2 3\n2..\n...\n\nAAB\nBBB",
        "2 3\n2 . .\n. . .\naab\nbbb",
        "+--+--+--+\n|2    |  |\n+--+--+  +\n|        |\n+--+--+--+",
        "┏━┯━┳━┓\n┃2│ ┃ ┃\n┣━┿━╃─┨\n┃ │ │ ┃\n┗━┷━┷━┛",
        "size(2,3). clue((0,0),2). room((0,0..1),a). room((0,2),b). room((1,0..2),b).",
    ],
)
def test_forms_of_rooms(text):
    board = problem(text, puzzle="heyawake")
    assert board.clues == {(0, 0): "2"}
    assert [mark.spot for mark in board.layer(Layer.BORDER)] == [(1, 4), (2, 1), (2, 3)]


@pytest.mark.parametrize(
    ("first", "body", "puzzle"),
    [
        *((first, "2 1 2\n2 3 1\n", "hitori") for first in ("# hitori", "Hitori no. 12", "**Daily HITORI (2x3)**,,")),
        *((first, "AAB\nCCB\n", "starbattle") for first in ("Star Battle", "# queens", "Queens #3 - Monday")),
        *((first, "2 1 2\n2 0 1\n", "ponds") for first in ("Cave survey", "# heights of the cave", "# ponds")),
        ("# roof", "0 1\n1 1\n", "roof"),
        ("Simple Loop", "2 2\n..\n..\n", "loop"),
        ("# graph", "1 2\n2 3\n3 1\n", "graph"),
        ("% hitori", "size(1,2).\n", "hitori"),
    ],
)
def test_the_first_line_names_the_puzzle(first, body, puzzle):
    assert solver.read(f"{first}\n{body}").puzzle == puzzle


def test_the_option_goes_before_the_first_line():
    assert solver.read("# hitori\n2 1 2\n2 3 1\n", puzzle="nurikabe").puzzle == "nurikabe"


def test_a_board_that_is_being_entered_may_lack_a_partner():
    board = forms.parse(bundled("numberlink"), Source("", "A0A\n00B\n"), finished=False)
    assert board.clues == {(0, 0): "1", (0, 2): "1", (1, 2): "2"}


@pytest.mark.parametrize("title", ["Duck 2 x 3", "Aufgabe 3", "by Ann", "Daily no. 4 - 12/05/2020"])
def test_a_title_may_have_as_many_numbers_as_a_list(title):
    lists = "2 3\n1\n1 1\n2\n1 1\n1 1\n"
    assert problem(f"{title}\n{lists}", puzzle="nonogram") == problem(lists, puzzle="nonogram")


@pytest.mark.parametrize("row", ["1Water, None", "2, None, oops", "2, None, 1 one"])
def test_a_row_with_a_slip_is_no_caption(row):
    with pytest.raises(solver.InputError):
        problem(f"1, None, 2\nNone, 3, None\n{row}\n", puzzle="slitherlink")


def test_prose_is_kept():
    source = Source("", "Nurikabe 3\nby Ann\n2 3\n1.2\n# hard\n.3.\n\nThe end\n")
    board = forms.parse(bundled("nurikabe"), source)
    assert board.title == "Nurikabe 3"
    assert source.prose.around(forms.write(board)) == "Nurikabe 3\nby Ann\n# hard\n2 3\n1 . 2\n. 3 .\nThe end\n"


@st.composite
def damaged(draw):
    name = draw(st.sampled_from(list(all_bundled())))
    text = draw(st.sampled_from([without_name(name), *(form([["1", "", "2"]] * 3) for form in SPARSE_FORMS.values())]))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.text(" \n\t,;.+-|#x019a[]{}\"'\\█²", max_size=3))
        text = text[:start] + patch + text[start + draw(st.sampled_from([0, 1, 1, 3, 20, 1000])) :]
    return name, text


@settings(max_examples=400, derandomize=True, deadline=None)
@given(damaged())
def test_any_text_gives_our_own_error_or_a_board_that_reads_back(case):
    name, text = case
    try:
        board = problem(text + "\n", puzzle=name)
    except solver.InputError:
        return
    assert problem(forms.write(board)) == board


@st.composite
def grids(draw):
    name, height, width = draw(st.sampled_from(list(CLUES))), draw(st.integers(1, 7)), draw(st.integers(1, 7))
    cells = st.sampled_from(Board.of(height, width).cells)
    clues = draw(st.dictionaries(cells, st.sampled_from(CLUES[name].split())))
    return name, Board.of(height, width, clues, declared=bundled(name))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(grids(), st.sampled_from([" ", "   ", ",", "; ", "\t"]), st.sampled_from("-."), st.booleans())
def test_a_grid_reads_back_the_same_in_every_form(named, separator, empty, titled):
    name, grid = named
    rows = [[grid.clues.get((row, column), empty) for column in range(grid.width)] for row in range(grid.height)]
    table = "".join(f"{separator.join(row)}\r\n" for row in [[f"{grid.height} x {grid.width}"], *rows])
    texts = forms.write(grid), facts(grid), address.write(grid), table
    for text in (*texts, f"Puzzle of the week\n\n{table.upper()}\nfrom a friend") if titled else texts:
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
        [[1, None, 2], ["", "3", 0]],
        ["1.2", ".3."],
        '{"rows": ["1 2", " 3 "]}',
        "1.0,,2.0\n,3.0,",
        "1.000e+00 0.000e+00 2.000e+00\nnan 3.000e+00 nan",
        "# rows, columns\n2 3\n# the grid\n1 _ 2\n#\n_ 3 _",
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
    assert problem(forms.write(grid)) == problem(facts(grid), puzzle="zip") == grid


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
        ("hitori", "#DIV/0!,4,1\n2,1,4\n1,3,2", (1, 1), "no clue '#DIV/0!'"),
        ("nurikabe", "oops,,2\n,,\n1,,3", (1, 1), "no clue 'oops'"),
        ("sudoku", "1...\n...2\n.3..\n....\n1243\n3412\n2314\n4123", (5, 1), "no rooms"),
        ("hitori", "4 4\n", (1, 1), "no rows follow"),
        ("hitori", "123\n231\n312\n\n123\n231\n312", (5, 1), "second puzzle"),
        ("killer", "2 2\n3 .\n3 .", (1, 1), "4 lines should follow (clues, then rooms)"),
        ("lits", "1 1\n1 .\n2 2", (2, 3), "expected a room"),
        ("tents", "2 2\n1 q\n1 0\n. x\n. .", (2, 3), "the top of column 2"),
        ("heyawake", "+-+-+\n|1|.|\n+ + +\n|. .|\n+-+-+", (2, 3), "same room on both sides"),
        ("masyu", "node(1).", (None, None), "no grid"),
        ("masyu", "size(1,1). clue((5,5),w).", (None, None), "does not fit"),
        ("masyu", "size(1,1). { clue((0,0),w) }.", (None, None), "only facts"),
    ],
)
def test_bad_input_is_refused_with_its_position_and_cause(puzzle, text, position, cause):
    with pytest.raises(solver.InputError, match=re.escape(cause)) as caught:
        solver.read(text, puzzle=puzzle)
    assert (caught.value.line, caught.value.column) == position


def test_a_grid_is_recognised_by_its_clues_if_they_tell():
    for name in "masyu", "yajilin", "zip", "kakuro", "kenken":
        read = solver.read(without_name(name))
        assert (read.puzzle, f"took this for {name}" in read.reading) == (name, True)
    terrain = solver.read(without_name("hitori"))
    assert (terrain.puzzle, "--puzzle" in terrain.reading) == ("ponds", True)
    assert solver.read("2 2\n- -\n- -").puzzle == "loop"


@pytest.mark.parametrize("form", ["{},,,\n,,,\n", "Report,,,\n,,,\n{}"])
def test_blank_rows_around_a_terrain_do_not_make_it_a_grid_of_clues(form):
    assert solver.read(form.format("3,8,0,4\n0,7,6,2\n0,2,0,9\n")).puzzle == "ponds"


def test_the_reader_says_what_it_decided():
    reading = solver.read("Monday\n2 2\n1 2\n2 1", puzzle="hitori").reading
    assert reading == "read 2 × 2 cells with 4 clues; skipped the title 'Monday'"
    assert solver.read("1 2\n2 1", puzzle="hitori").reading == ""


@pytest.mark.parametrize(
    ("puzzle", "typed", "clean"),
    [
        ("hashi", "2 0 2\n0 0 0\n2 0 2", "2 . 2\n. . .\n2 . 2"),
        ("binairo", "1 0 2\n0 0 0\n0 2 0", "1 . 2\n. . .\n. 2 ."),
        ("kenken", "2x .\n3+ .\na a\nb b", "2* .\n3+ .\na a\nb b"),
        ("masyu", "● . .\n. . ○\n. . .", "b . .\n. . w\n. . ."),
        ("yajilin", "0↓ . .\n. . .\n. . .", "0s . .\n. . .\n. . ."),
        ("akari", "# . .\n. # .\n. . 1", "x . .\n. x .\n. . 1"),
        ("tents", "2 3\n0 1 0\n1 0\nT 0 0\n0 0 0", "2 3\n0 1 0\n1 0\nx . .\n. . ."),
    ],
)
def test_usual_spellings(puzzle, typed, clean):
    assert problem(typed, puzzle=puzzle) == problem(clean, puzzle=puzzle)


def test_a_clue_in_the_wrong_block_is_refused():
    with pytest.raises(solver.InputError, match="5:3: '2' cannot stand in the block `clues`"):
        problem("2 3\n0 1 0\n1 0\nx . .\n. 2 .", puzzle="tents")


def test_a_first_line_finds_a_users_rules(tmp_path):
    (tmp_path / "echo.lp").write_text("%@ clues 1..\n#show label(C,V) : clue(C,V).")
    (tmp_path / "grid.txt").write_text("# echo\n1 . .\n. . 2\n")
    assert solver.solve(tmp_path / "grid.txt").labels == [((0, 0), 1), ((1, 2), 2)]


def test_a_grid_of_one_row_and_two_columns_reads_back():
    board = Board.of(1, 2, {(0, 0): "2", (0, 1): "11"}, declared=bundled("hitori"))
    assert problem(forms.write(board)) == board
    assert problem("1 2\n2 1", puzzle="hitori").height == 2
