"""Files of many puzzles are split into their puzzles, and a single puzzle never is."""

import csv
import io
import json
import pickle

import pytest
from support import INSTANCES, problem

import solver
from solver.board import address
from solver.board.declarations import all_bundled
from solver.settings import Options
from solver.solving import catalogue

LINES = [
    "531800200000000086004000030300200017000005600800000540007000892090000060403000000",
    "001002050900054136000000209500040000010000803000006020095103760007005301000260000",
    "006210005290000000358000009800094002640150080005000004080906000002000070000040096",
]
SOLUTION = "531864279972351486684792135345286917719435628826179543157643892298517364463928751"
SUDOKUS = [problem(line, puzzle="sudoku") for line in LINES]


def rows(line, between=""):
    return [between.join(line[at : at + 9]) for at in range(0, 81, 9)]


def grid(line, between=""):
    return "\n".join(rows(line, between)) + "\n"


def table(records, delimiter=","):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows(records)
    return written.getvalue()


def each(template):
    return "".join(template(number, line) for number, line in enumerate(LINES, 1))


def read_all(given, **keywords):
    """The line of each puzzle, and its problem or its error."""
    options, found = Options(**keywords), []
    for part in catalogue.puzzles_in(given, options):
        try:
            found.append((part.line, catalogue.read(pickle.loads(pickle.dumps(part)), options).problem))
        except solver.InputError as error:
            found.append((part.line, error))
    return found


FORMS = {
    "lines": (each(lambda _, line: f"{line}\n"), [1, 2, 3]),
    "dots, comments and gaps": (each(lambda n, line: f"# no. {n}\r\n{line.replace('0', '.')}\r\n\r\n"), [2, 5, 8]),
    "a count above": ("3\n" + each(lambda _, line: f"{line}\n"), [2, 3, 4]),
    "rated": (each(lambda n, line: f"00000{n}a1b2c3 {line}  1.2\n"), [1, 2, 3]),
    "remarks": (each(lambda n, line: f"{line} # hard, by Ann\n" if n > 1 else f"{line}\n"), [1, 2, 3]),
    "csv": (table([["quizzes", "solutions"], *([line, SOLUTION] for line in LINES)]), [2, 3, 4]),
    "solution first": (table([["id", "solution", "puzzle"], *([1, SOLUTION, line] for line in LINES)], ";"), [2, 3, 4]),
    "grids in cells": (table([["name", "grid"], *(["a, b", grid(line).strip()] for line in LINES)]), [2, 11, 20]),
    "titles": (each(lambda n, line: f"Grid 0{n}\n{grid(line)}"), [1, 11, 21]),
    "a heading and titles": ("# sudoku\nFrom the paper\n\n" + each(lambda n, x: f"No. {n}\n{grid(x)}"), [4, 14, 24]),
    "unlike titles": (each(lambda n, line: f"{['Easy', 'Harder', 'Evil'][n - 1]}\n{grid(line, ' ')}"), [1, 11, 21]),
    "empty lines": (each(lambda _, line: f"{grid(line, ',')}\n"), [1, 11, 21]),
    "bands": (each(lambda _, x: "".join(f"{r}\n" + "\n" * (n % 3 == 2) for n, r in enumerate(rows(x)))), [1, 13, 25]),
    "rules": ("========\n".join(map(grid, LINES)), [1, 11, 21]),
    "dashes": ("---\n".join(map(grid, LINES)), [1, 11, 21]),
    "bare numbers": (each(lambda n, line: f"{n}.\n{grid(line)}\n"), [1, 12, 23]),
    "a count above grids": ("3\n" + each(lambda _, line: grid(line)), [2, 11, 20]),
    "spread lines": (each(lambda _, line: f"{','.join(line)}\n"), [1, 2, 3]),
    "colons": (each(lambda n, line: f"{n}:{line}\n"), [1, 2, 3]),
    "json object": (json.dumps({"puzzles": LINES}, indent=1), [3, 4, 5]),
    "size lines": (each(lambda _, line: f"9 9\n{grid(line, ' ')}"), [1, 11, 21]),
    "addresses": ("".join(f"{n}: {address.write(board)}\n" for n, board in enumerate(SUDOKUS)), [1, 2, 3]),
    "json strings": (json.dumps(LINES, indent=1), [2, 3, 4]),
    "json grids": (json.dumps([[list(map(int, row)) for row in rows(line)] for line in LINES]), [1, 1, 1]),
    "json lines": (each(lambda n, line: json.dumps({"id": n, "text": f"# sudoku\n{grid(line)}"}) + "\n"), [1, 2, 3]),
}


@pytest.mark.parametrize("puzzle", [None, "sudoku"])
@pytest.mark.parametrize("form", FORMS)
def test_each_puzzle_comes_with_its_line(form, puzzle):
    text, lines = FORMS[form]
    assert read_all(text, puzzle=puzzle) == list(zip(lines, SUDOKUS, strict=True))


@pytest.mark.parametrize("bad", [0, 1, 2])
@pytest.mark.parametrize(("form", "below", "column"), [("lines", 0, 2), ("rated", 0, 15), ("titles", 1, 2)])
def test_a_bad_puzzle_is_refused_at_its_place_and_stops_no_other(form, below, column, bad):
    text, lines = FORMS[form]
    found = read_all(text.replace(LINES[bad][:9], f"{LINES[bad][0]}Q{LINES[bad][2:9]}"))
    _, error = found.pop(bad)
    assert (error.line, error.column, "no clue 'Q'" in error.message) == (lines[bad] + below, column, True)
    assert [board for _, board in found] == SUDOKUS[:bad] + SUDOKUS[bad + 1 :]


def test_a_line_that_is_cut_short_is_refused_and_one_whose_clues_clash_is_still_a_sudoku():
    found = read_all(f"{LINES[0][:80]}\n{LINES[1]}\n55{LINES[2][2:]}\n7\n")
    assert "expected a whole sudoku" in found[3][1].message
    assert "80 cells" in found[0][1].message
    assert found[2][1].declared.name == "sudoku"


def test_puzzles_of_all_kinds_may_follow_each_other_under_their_headings():
    texts = [(INSTANCES / name / "small.txt").read_text("utf-8") for name in all_bundled()]
    assert [board for _, board in read_all("\n".join(texts))] == list(map(problem, texts))


@pytest.mark.parametrize("name", ["alcazar", "loop", "roof", "ponds"])
def test_what_generate_prints_reads_back(name):
    texts = [str(solver.generate(name, width=4, height=4, seed=seed)) for seed in (1, 2)]
    parts = catalogue.puzzles_in("\n".join(texts), Options())
    assert [str(solver.read(part.text)) for part in parts] == texts


@pytest.mark.parametrize("name", ["heyawake", "nonogram", "tents", "nurikabe", "starbattle"])
@pytest.mark.parametrize("has_sizes", [True, False])
def test_puzzles_with_several_blocks_are_parted_by_empty_lines(name, has_sizes):
    text = (INSTANCES / name / "small.txt").read_text("utf-8")
    body = text.split("\n", 1 if has_sizes or name == "nonogram" else 2)[-1]
    assert [board for _, board in read_all(f"# {name}\n{body}\n{body}")] == [problem(body, puzzle=name)] * 2


def test_a_heading_may_name_the_users_rules(tmp_path):
    (tmp_path / "echo.lp").write_text("%@ clues 1..\n#show label(C,V) : clue(C,V).")
    for text in "# echo\n1 .\n. .\n\n# echo\n2 .\n. .\n", "# echo\nGrid 1\n1 .\n. .\nGrid 2\n2 .\n. .\n":
        (tmp_path / "grids.txt").write_text(text)
        found = [(board.declared.name, board.clues) for _, board in read_all(tmp_path / "grids.txt")]
        assert found == [("echo", {(0, 0): "1"}), ("echo", {(0, 0): "2"})]


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        ("sudoku", "1...............\n" + "................\n" * 15),
        ("nurikabe", "1..............2\n" * 3),
        ("nurikabe", json.dumps(["1..............2"] * 3)),
        ("ponds", "\n".join(LINES)),
        (None, "1234567891234567\n" * 5),
        (None, "1 2 0\n3 4 0\n\n5 0 6\n7 0 8\n"),
        (None, "# row 1\n1 2 0\n# row 2\n3 4 0\n# row 3\n0 0 1\n"),
        (None, FORMS["bands"][0][:93]),
        ("sudoku", "1 . . .\n. . . .\n. . . .\n. . . .\n\n1 1 1 2\n1 3 2 2\n3 3 4 2\n3 4 4 4\n"),
        (None, "c part 1\np edge 4 4\ne 1 2\ne 2 3\nc part 2\ne 3 4\ne 4 1\n"),
        ("graph", "1 2\n2 3\n1 3\n3 4\n1 4\n2 4\n"),
    ],
)
def test_one_puzzle_is_never_cut_up(puzzle, text):
    [(line, found)] = read_all(text, puzzle=puzzle)
    assert line == 0
    assert not isinstance(found, solver.InputError)


def test_a_table_with_one_puzzle_is_that_puzzle():
    assert problem(f"quiz,solution\n{LINES[0]},{SOLUTION}\n") == SUDOKUS[0]


def test_a_function_for_one_puzzle_says_where_the_second_begins():
    with pytest.raises(solver.InputError, match="<text>:11:1: a second puzzle begins here"):
        solver.read(FORMS["titles"][0])
