"""Every line of a file is grid, a checked header, or prose. Anything else is refused, and no guess is silent."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from forms import DIGIT_FORMS, FORMS, rows
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cli, problem

import solver
from solver.reading import size_limits, values

FILES = Path(__file__).parent / "files"
CASES = list(csv.DictReader((FILES / "cases.tsv").read_text().splitlines(), delimiter="\t"))
OPTIONS = {"": {}, "--water-level 0": {"water_level": 0}}
TERRAIN = np.loadtxt(FILES / "terrain.txt", int)
ALL_FORMS = FORMS | DIGIT_FORMS


def heights(text, **options):
    return problem(text + "\n", puzzle="ponds", **options).heights


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_files_that_people_have(case):
    options = OPTIONS.get(case["options"]) or dict(re.findall(r"--(puzzle) (\w+)", case["options"]))
    try:
        verdicts = "same", "either"
        assert (
            solver.solve(FILES / case["file"], **options).render() == solver.solve(FILES / case["clean file"]).render()
        )
    except solver.InputError as error:
        verdicts = ("refuse", "either") if error.line else ()
    assert case["verdict"] in verdicts


def test_what_was_decided_reaches_standard_error_json_and_python():
    file, said = FILES / "pandas-index.csv", "read 4 × 5 heights; skipped the header row and the index column"
    done = cli(file, "--format", "json")
    assert done.stderr == f"{file}: {said}\n"
    assert json.loads(done.stdout)["reading"] == solver.solve(file).reading == said


@pytest.mark.parametrize("form", ALL_FORMS)
def test_each_form_is_read(form):
    text = ALL_FORMS[form](TERRAIN if form in DIGIT_FORMS else TERRAIN * 2.5 - 5 * (TERRAIN > 7))
    if form in ("pandas header", "pandas index"):
        with pytest.raises(solver.InputError, match="counts 0, 1, 2"):
            solver.solve(text)
    else:
        assert np.array_equal(solver.solve(text).array, solver.solve(TERRAIN).array)


@st.composite
def written(draw, least=1):
    form = draw(st.sampled_from(list(ALL_FORMS)))
    random = np.random.RandomState(draw(st.integers(0, 10**6)))
    shape = random.randint(least, 7, 2)
    kinds = [random.randint(0, 10, shape), random.randint(0, 3, shape)]
    if form not in DIGIT_FORMS:
        kinds += [random.randint(-99, 3000, shape), random.randint(-999, 99_999, shape) / 100]
    grid = kinds[random.randint(len(kinds))]
    above = draw(st.sampled_from(["", "", "Level 3\n", "My valley\n=========\n\n", "Survey of 12 May 2020\n"]))
    below = draw(st.sampled_from(["", "", "\nFigure 2: heights in metres\n", "\n# the end\n"]))
    return grid, form, ALL_FORMS[form](grid), ("", "") if form == "pgm" else (above, below)


# What the reader says where the text itself could be either thing.
DOUBTS = "could be a size line", "counts up as", "each digit for a cell", "if they are points"


@given(written())
@settings(max_examples=800, derandomize=True)
def test_a_grid_in_any_form_reads_back_the_same_or_is_refused(case):
    grid, form, text, (above, below) = case
    try:
        result = solver.read(f"{above}{text}\n{below}", puzzle="ponds")
    except solver.InputError:
        assert min(grid.shape) < 3 or form.startswith("pandas ") or grid[0, 0] == 0, "only a doubtful grid is refused"
        return
    if not np.array_equal(result.instance.problem.heights, grid):
        assert min(grid.shape) < 4, "a grid of some size is never misread"
        # With one label, one line of points or one digit to a string, the text is in every way another terrain.
        is_a_terrain = min(grid.shape) == 1 and form in (
            "pandas header",
            "pandas index",
            "bare points",
            "digit strings",
        )
        assert is_a_terrain or any(doubt in result.reading for doubt in DOUBTS), result.reading


@given(written(least=2), st.sampled_from(["NoData", "Err:502", "#DIV/0!", "n/a", "x", "Water", "3m", "?"]), st.data())
@settings(max_examples=500, derandomize=True)
def test_a_row_with_a_slip_is_never_dropped(case, slip, data):
    grid, form, _, (above, below) = case
    if form in DIGIT_FORMS or form in ("savetxt", "aligned", "numpy"):
        return
    marked = grid.astype(object)
    marked[data.draw(st.sampled_from([0, -1])), data.draw(st.sampled_from([0, 1, -1]))] = 777_777
    text = FORMS[form](marked).replace("777777.00", "777777").replace("777777", slip)
    with pytest.raises(solver.InputError):
        solver.read(f"{above}{text}\n{below}", puzzle="ponds")


@pytest.mark.parametrize(
    ("text", "shape", "said"),
    [
        ("3 2\n0 5\n4 0\n7 7", (4, 2), "could be a size line"),
        ("3 x 2\n0 5\n4 0\n7 7", (3, 2), ""),
        ("3 2\n0,5\n4,0\n7,7", (3, 2), "read"),
        ("1\n2 3\n0 5 2\n4 0 1\n0 0", (2, 3), "read"),
        ("2 1\n12\n30", (2, 1), "read"),
        ("0 1 2 3\n5 0 0 2", (2, 4), "took the first row for data"),
        ("0.0,1,2,3\n5,0,0,2", (2, 4), "terrain"),
        ("0,1,2\n3,4,5", (2, 3), "took the first row for data"),
        ("0 0 5\n1 0 0\n0 1 2\n1 1 0", (4, 3), "if they are points"),
        ("x y z\n0 0 5\n1 0 0\n0 1 2\n1 1 0", (2, 2), "x y z points"),
        ("z,lat,lon\n5,0,0\n0,0,1\n2,0,2", (1, 3), "x y z points"),
        ("10 10 5\n20 10 0\n30 10 2\n10 20 0\n30 20 1", (2, 3), "1 cell without data"),
        ("My map\n0 5 2\n1 0 4", (2, 3), "skipped the title 'My map'"),
        (",c1,c2,c3\nr0,0,1,2\nr1,0,1,0", (2, 3), "the index column"),
        ("0 5\n\n4 0", (2, 2), "empty lines"),
        ("0 5\n# the south\n4 0", (2, 2), "the comments between the rows"),
        ('"0,5",0\n2,"1,25"', (2, 2), "decimal marks"),
        ("0 nan\n2 NaN", (2, 2), "2 cells without data"),
        ("|   | 0 | 1 |\n|--:|--:|--:|\n| 0 | 0 | 5 |\n| 1 | 2 | 0 |", (2, 2), "the index column"),
        ("np.array([0, 3, 2, 0, 5, 1]).reshape(2, 3)", (2, 3), "the text round the list"),
        ("0 5\n4 0", (2, 2), "took them for a terrain"),
        ("3 3\n1 2 1\n2 3 3\n1 1 2", (3, 3), "--puzzle if this is another puzzle, such as hitori"),
    ],
)
def test_a_decision_is_told(text, shape, said):
    result = solver.solve(text)
    assert result.array.shape == shape
    assert said in result.reading


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("4 3\n0 5 2\n4 0 1", (1, 1), "size line says 4 × 3"),
        (",3,2\n0,4,0\n6,2,0", (1, 1), "missing"),
        (",1,2\n0,4,0\n6,2,0", (2, 1), "does not number the rows"),
        ("NoData,NoData\n0,4\n6,2", (1, 1), "missing"),
        ("0,4,2\n6, ,2", (2, 4), "missing"),
        (",,0,3\n,,4,0\n9", (3, 2), "ragged"),
        ('["**", "*]"]', (1, 10), "bracket"),
        ("0 4\n6 2\nTotal 6 6", (3, 1), "found 'Total'"),
        ("0 4\nSecond map\n6 2", (2, 1), "found 'Second'"),
        ("0 4 ... 2\n6 2 ... 0", (1, 5), "leaves values out"),
        ('"1,200",0\n2,"3,450"', (1, 1), "thousands"),
        ('"1,200.5",0\n"3,450.5",2', (1, 1), "thousands"),
        ("c0,c1,row\n0,5,0\n2,0,1", (2, 1), "looks like an index"),
        ("int a[2][3] = {0, 2, 3, 4, 5};", (1, 15), "declared as 2 × 3"),
        ("A = [0 2 3; 4 5];", (1, 16), "ragged"),
        ("[[0, 2],\n [3,, 4]]", (2, 5), "missing"),
        ("0 2\n[[0, 2], [3, 4]]", (1, 1), "outside the list"),
        ("[[0, 2], [3, 4]]\n[[0, 2], [3, 4]]", (2, 1), "a second puzzle"),
        ("x y z\n0 0 1\n1 0 2\n2.7 5 0", (2, 1), "regular grid"),
        ("ncols 2\nnrows 1\nncols 2\n0 2", (3, 1), "twice"),
        ("ncols 2\nnrows 1\ncellsize 0\n0 2", (3, 1), "above 0"),
        ("P2\n2 2\n9\n0 2 3", (2, 1), "promises"),
        ("**** top\n****\n****", (1, 6), "unknown glyph 't'"),
        ("XXXX\n****\n****", (1, 1), "unknown glyph 'X'"),
        ("4 4\n****\n****", (1, 1), "size line"),
        ("WLL\nLLW\n", (1, 1), "--water"),
    ],
)
def test_a_refusal_has_its_place_and_cause(text, place, cause):
    with pytest.raises(solver.InputError, match=re.escape(cause)) as caught:
        solver.solve(text, puzzle="ponds" if re.search(r"WLL|\.\.", text) else None)
    assert (caught.value.line, caught.value.column) == place


def test_digits_as_generate_writes_them_are_never_taken_for_anything_else():
    for seed in range(600):
        grid = np.random.RandomState(seed).randint(0, 4, (2 + seed % 5, 1 + seed % 3))
        assert np.array_equal(heights(rows(grid)), grid)


NUMBERS = st.from_regex(r"-?[0-9]{0,8}\.?[0-9]{0,7}", fullmatch=True) | st.text(
    "0123456789.-+e", min_size=1, max_size=5
)


@given(st.lists(NUMBERS | st.floats(allow_infinity=False).map(repr), min_size=1, max_size=6))
@settings(max_examples=200)
def test_numbers_are_read_as_python_reads_them(words):
    words = [word for word in words if word]
    text = f"ncols {len(words) + 1}\nnrows 1\nNODATA_value nan\n0 {' '.join(words)}\n"
    try:
        expected = np.array([[0, *map(float, words)]])
    except ValueError:
        expected = np.inf
    for form in text, f"2 x {len(words) + 1}\n" + f"0 {' '.join(words)}\n" * 2:
        if np.isinf(expected).any():
            with pytest.raises(solver.InputError):
                heights(form)
        else:
            assert np.array_equal(heights(form)[:1], expected, equal_nan=True)


def test_wrapped_values_read_in_pieces_equal_those_read_whole(monkeypatch):
    monkeypatch.setattr(values, "CHARACTERS_AT_A_TIME", 7)
    grid = np.array([[0, 1, 2, 3, 4], [50, 600, -7, 8, 9], [0.5, 1e-9, 123456.789, 0, 2]], object)[:, ::-1]
    assert np.array_equal(heights(FORMS["esri"](grid)), grid.astype(float))


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize(("slip", "cause"), [("x", "found 'x'"), ("1e999", "found '1e999'"), ("", "ragged|missing")])
def test_a_slip_far_down_is_found(separator, slip, cause):
    grid = np.tile(TERRAIN, (20, 1)).astype(object)
    grid[56, 2] = slip
    with pytest.raises(solver.InputError, match=cause) as caught:
        heights(rows(grid, separator))
    assert caught.value.line == 57


@pytest.mark.parametrize("form", ["spaces", "json", "digits"])
def test_the_limit_holds_in_text(monkeypatch, form):
    monkeypatch.setattr(size_limits, "CELLS", 19)
    with pytest.raises(solver.InputError, match="limit"):
        solver.solve(ALL_FORMS[form](TERRAIN))


@pytest.mark.parametrize(
    "given",
    [
        FILES / "lakes.txt",
        "Lakes\nWLLWL\nWLWLL\nLLWLL\nLLWLW\nFigure 1",
        "W . . W .\nW . W . .\n. . W . .\n. . W . W",
        '["W..W.", "W.W..", "..W..", "..W.W"]',
        str(np.where(TERRAIN, "L", "W").tolist()),
        np.where(TERRAIN, "L", "W").tolist(),
    ],
)
def test_water_may_be_a_character(given):
    assert np.array_equal(solver.solve(given, water="W").array, solver.solve(TERRAIN).array)


@pytest.mark.parametrize("water", ["#", "*", "x", "."])
def test_a_named_character_goes_before_its_usual_meaning(water):
    text = "4 5\n" + rows(np.where(TERRAIN, "#" if water == "." else ".", water), "")
    assert solver.solve(text, water=water).sizes == solver.solve(TERRAIN).sizes


@pytest.mark.parametrize("given", ["11000\n11000\n00101", '[["1","1","0"],["1","1","0"],["0","0","1"],["1","0","0"]]'])
def test_islands(given):
    assert solver.solve(given, water="1", connectivity=4).sizes == solver.solve(given, water=1, connectivity=4).sizes
    assert solver.solve(given, water=1, connectivity=4).sizes == [1, 1, 4]


@pytest.mark.parametrize(
    ("given", "options", "cause"),
    [
        (TERRAIN, {"water": "W"}, "must be a number"),
        (TERRAIN, {"water": "wet"}, "one visible character"),
        (TERRAIN, {"water": 1, "water_level": 2}, "one of them"),
        ("W.\n.W", {"water": "W", "water_level": 2}, "one of them"),
        ("W..\n.W", {"water": "W"}, "ragged"),
        ("**\n**", {"water": 1}, "does not apply"),
        (FILES / "terrain.txt", {"array": "a"}, "no .npz"),
        (Path(__file__).parent / "released/0.1.0/puzzles/ponds.npy", {"array": "a"}, "no .npz"),
    ],
)
def test_an_option_applies_or_is_refused(given, options, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.solve(given, **options)


def test_a_saved_game_keeps_its_lines():
    game = "pzprv3/simpleloop/2/3/. . * /. . * /1 0 /0 0 /1 -1 0 /"
    board = problem(game)
    assert np.argwhere(board.drawn).tolist() == [[1, 2], [2, 1]]
    assert board.with_drawn(False) == problem("2 3\n--x\n--x")
    assert problem(game.replace("/", "\n") + 'info:{\n "metadata": {}\n}') == board
    assert problem(FILES / "loop-dots.txt", puzzle="loop") == problem(FILES / "loop.url")
