"""puzz.link's addresses and files. The expected texts were worked out on paper from the format."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import INSTANCES

import solver
from solver.board import address, codecs, forms, pzprv3
from solver.board.declarations import all_bundled, bundled, declared_in
from solver.board.model import Board, Layer, Mark
from solver.core.encoding import Script
from solver.core.source import Line, Source

LINKED = [name for name, declared in all_bundled().items() if declared.codecs]


def board(given, **options):
    return solver.read(given, **options).instance.problem


@pytest.mark.parametrize(
    ("name", "link", "text"),
    [
        ("slitherlink", "slither/3/2/82.gb", "3 . 2\n? . 1"),
        ("akari", "lightup/3/2/g.hc", "2 3\n. x .\n. 2 ."),
        ("heyawake", "heyawake/3/2/k01g", "2 3\n1 . .\n. . .\na b b\na b b"),
        ("ripple", "ripple/2/2/0og2h", "2 2\n. 2\n. .\na a\nb b"),
        ("starbattle", "starbattle/2/2/2/o0", "2 2 2\na b\na b"),
        ("tents", "tents/3/2/1g01gj3", "2 3\n1 - 0\n1 -\n. . x\n. . ."),
        ("skyscrapers", "skyscrapers/2/2/2j1h", "2 2\n2 -\n- -\n- 1\n- -"),
        ("skyscrapers", "skyscrapers/2/2/2mi1", "2 2\n2 -\n- -\n- -\n- -\n. .\n. 1"),
        ("nonogram", "nonogram/4/2/1g21121g", "2 4\n1\n0\n2\n1\n2 1\n1"),
        ("kakuro", "kakuro/2/2/.mA3", "3 3\nx x 20,\nx x .\n,3 . ."),
        ("suguru", "suguru/3/2/001k0g", "2 3\n1 . .\n. . █\na a a\na a ."),
        ("ripple", "ripple/3/2/001k0g", "2 3\n1 . .\n. . █\na a a\na a ."),
        ("yajilin", "yajilin/3/1/+a0.", "1 3\nx . ?"),
        ("galaxies", "tentaisho/2/2/gae", "2 2\n1 .\n1 ."),
        ("slant", "gokigen/2/1/g6c", "1 2\n. 1 .\n2 . ."),
    ],
)
def test_an_address_is_its_puzzle(name, link, text):
    found = board(f"https://puzz.link/p?{link}")
    assert found == board(text, puzzle=name)
    assert address.write(found) == f"https://puzz.link/p?{link}"


@pytest.mark.parametrize("name", LINKED)
def test_a_bundled_puzzle_comes_back_under_all_its_names(name):
    original = board(INSTANCES / name / "small.txt", puzzle=name)
    link, names = address.write(original), bundled(name).address_names
    for other in names:
        again = board(link.replace(f"?{names[0]}/", f"?{other}/"))
        assert (again.declared.name, again.rooms, address.write(again)) == (name, original.rooms, link)
        if "room-numbers" not in again.declared.codecs:
            assert again.marks == original.marks


NUMBERS = st.integers(0, 8191).map(str) | st.just("?")
CLUES = {
    "DIGIT_CODE": st.sampled_from("01234?"),
    "NUMBER_CODE": NUMBERS,
    "ARROW_CODE": st.from_regex(r"(\?|1?[1-9]?[0-9])[nsew]", fullmatch=True),
    "PEARL_CODE": st.sampled_from("wb"),
    "BASE_36_CODE": st.integers(0, 1295).map(str),
    "TREE_CODE": st.just("x"),
    "DOT_CODE": st.just("dot"),
    "SUM_CODE": st.sampled_from(["x", "45,", ",1", "19,20"]),
}


@given(st.sampled_from(list(CLUES)), st.data())
def test_a_code_reads_what_it_writes(name, data):
    runs = data.draw(st.lists(CLUES[name].map(lambda clue: [clue]) | st.integers(1, 45).map(lambda n: [""] * n)))
    clues, code = [clue for run in runs for clue in run], getattr(codecs, name)
    written = code.write(clues)
    stream = codecs.Stream(Line(1, written + "0"), 0, len(written) + 1)
    assert stream.clues(code, len(clues)) == clues
    assert stream.rest == "0"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("simpleloop/v:/4/4//", "variant"),
        ("heyawake/v:/3/2/k01g", "variant"),
        ("slither/f/3/2/82.gb", "variant"),
        ("heyawake/3/2/k0", "copy all of it"),
        ("heyawake/3/2/k", "copy all of it"),
        ("lits/3/2/k00", "goes on"),
        ("starbattle/2/2/o0", "a number and a slash"),
        ("tentaisho/2/2/0ee", "touch one cell"),
        ("tapa/3/3/o", "tapa puzzle, whose rules are not known"),
        ("yajilin-regions/3/3/0000g", "yajilin-regions puzzle"),
    ],
)
def test_an_address_is_refused_with_its_cause(link, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.read(f"https://puzz.link/p?{link}")


def test_what_an_address_cannot_hold_is_not_dropped():
    sudoku = Board.of(4, 4, {(0, 0): "1"}, declared=bundled("sudoku"))
    for more, cause in [
        (sudoku.changed([Mark(Layer.BORDER, (1, 2))]), "border marks"),
        (Board.of(3, 3, {(0, 0): "1", (0, 1): "1"}, declared=bundled("heyawake")), "second clue in a room"),
        (board("- 0,\n- 0", puzzle="kakuro"), "clue at row 1, column 2"),
        (board("- 3,4\n- 0", puzzle="kakuro"), "clue at row 1, column 2"),
        *((Board(side, side, declared=bundled("sudoku")), "other boxes") for side in (5, 8, 10, 12)),
        (sudoku.with_clues({(0, 0): "x"}), "one of this puzzle's clues"),
        (replace(sudoku, declared=bundled("numberlink"), constants={"fill": "1"}), "constant fill"),
        (replace(sudoku, declared=bundled("skyscrapers"), constants={"tallest": "3"}), "constant tallest"),
        (replace(sudoku, declared=bundled("killer")), "has no puzz.link address"),
    ]:
        with pytest.raises(solver.InputError, match=cause):
            address.write(more)


@pytest.mark.parametrize(
    ("link", "solutions"),
    [
        # These four have a border that ends inside a room. The counts are those of pzprjs's own checker.
        ("heyawake/3/2/o00", 0),
        ("heyawake/3/2/o01", 3),
        ("lits/5/2/048", 17),
        ("country/3/3/40a0g", 4),
        # The border parts the two cells, so they cannot be a region of 2.
        ("fillomino/2/1/hg", 0),
        ("fillomino/2/1/h", 1),
        ("nonogram/2/2/", 1),
    ],
)
def test_an_address_has_the_solutions_that_it_has_at_puzz_link(link, solutions):
    found = board(f"https://puzz.link/p?{link}")
    for given_as in address.write(found), forms.write(found):
        assert board(given_as) == found
    for encoding in None, "rules":
        assert solver.count(forms.write(found), encoding=encoding).number == solutions


def test_a_kakuro_with_no_data_has_its_black_margin():
    assert board("https://puzz.link/p?kakuro/2/2/") == board("x x x\nx . .\nx . .", puzzle="kakuro")


def test_a_sudoku_whose_boxes_differ_at_puzz_link_is_read_with_a_note():
    assert "puzz.link has other boxes" in solver.read("https://puzz.link/p?sudoku/8/8/1zzzi").reading


@pytest.mark.parametrize("line", ["borders+room-numbers foo", "numbers 1", "numbers My_puzzle"])
def test_an_address_that_could_not_be_written_is_refused_at_its_declaration(line):
    with pytest.raises(solver.InputError, match=r"mine\.lp:2:1"):
        declared_in(Script("mine.lp", f"% Mine\n%@ address {line}\n"), "mine")


def test_any_declared_codecs_write_an_address_or_refuse():
    for pair in product(codecs.CODECS, repeat=2):
        with suppress(solver.InputError):
            declared = declared_in(Script("", f"%@ address {'+'.join(pair)} mine"), "mine")
            assert address.write(Board.of(2, 2, {(0, 0): "1"}, declared=declared)).startswith("https://")


ROOMS = "2/0 1 /0 1 /"
SHADING = {(Layer.SHADE, (1, 3)), (Layer.NOTE, (3, 1))}
STEPS = {(Layer.STEP, (1, 2)), (Layer.NOTE, (2, 3))}
FENCES = {(Layer.FENCE, (1, 0)), (Layer.NOTE, (4, 3))}


@pytest.mark.parametrize(
    ("file", "link", "drawing"),
    [
        ("pzprv3/slither/2/2/3 - /. . /1 0 0 /0 0 0 /0 0 /0 0 /0 -1 /", "slither/2/2/3.h", FENCES),
        ("pzprv3.1/slither/2/2/3 - /. . /0 1 /2 0 /1 0 0 /0 0 0 /0 0 /0 0 /0 -1 /", "slither/2/2/3.h", FENCES),
        ("pzprv3/mashu/2/2/1 2 /. . /1 /0 /0 -1 /", "masyu/2/2/f0", STEPS),
        ("pzprv3/yajirin/2/2/4,1 . /. 1,- /. # /+ . /1 /0 /0 -1 /", "yajilin/2/2/41b1.", SHADING | STEPS),
        ("pzprv3/nurikabe/2/2/2 # /+ . /", "nurikabe/2/2/2i", SHADING),
        ("pzprv3/hitori/2/2/1 1 /2 10 /. # /+ . /", "hitori/2/2/112a", SHADING),
        (f"pzprv3/heyawake/2/2/{ROOMS}. 1 /. . /. # /+ . /", "heyawake/2/2/o0g1", SHADING),
        (f"pzprv3/lits/2/2/{ROOMS}. # /+ . /", "lits/2/2/o0", SHADING),
        (f"pzprv3/norinori/2/2/{ROOMS}", "norinori/2/2/o0", set()),
        ("pzprv3/kurodoko/2/2/2 . /. . /. # /+ . /history:{ }", "kurodoko/2/2/2i", SHADING),
        ("pzprv3/cave/2/2/2 . /. . /. # /+ . /", "cave/2/2/2i", SHADING),
        ("pzprv3.1/heyawake/2/2/1 /1 /0 0 /. 1 /. . /. # /+ . /", "heyawake/2/2/o0g1", SHADING),
        ("pzprv3.1/lits/2/2/1 /0 /0 0 /. # /+ . /", "lits/2/2/g0", SHADING),
        ("pzprv3.1/norinori/2/2/0 /0 /1 1 /. . /. . /", "norinori/2/2/0o", set()),
        ("pzprv3/hitori/2/2/1 1 /2 1 /. # /+ . /0 /-1 /0 1 /", "hitori/2/2/1121", SHADING),
        ("pzprv3/nurikabe/2/2/2%20%23%20/%2B%20.%20/", "nurikabe/2/2/2i", SHADING),
        ("pzprv3/yajilin/2/2/# . /. . /. # /+ . /", "yajilin/2/2/+c", SHADING),
        ("pzprv3/cave/2/2", "cave/2/2/", set()),
    ],
)
def test_a_file_has_the_puzzle_and_the_players_marks(file, link, drawing):
    puzzle = board(f"https://puzz.link/p?{link}")
    for text in file, file.replace("/", "\n"):
        found = pzprv3.read(Source("", text), puzzle.declared)
        assert found.bare == board(text).bare == puzzle
        assert {mark[:2] for mark in found.drawing} == drawing


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("pzprv3/yajilin/2/2/o/. . /. . /", "variant"),
        ("pzprv3/simpleloop/2/2/f/. . /. . /", "variant"),
        ("pzprv3/hitori/2/2/1 1 /", "cut short"),
        ("pzprv3/mashu/2/2/1 3 /. . /", "expected 2 of 1 or 2"),
        ("pzprv3/nurikabe/1/2/1 . /. . /", "goes on"),
        ("pzprv3/sudoku/4/. . . . /", "pzprv3 file of sudoku, which is not read"),
        ("pzprv3/tapa/2/2/. . /. . /", "tapa puzzle"),
    ],
)
def test_a_file_is_refused_with_its_cause(file, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.read(file.replace("/", "\n"))
