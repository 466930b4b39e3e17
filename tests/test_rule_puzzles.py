"""The seven bundled rule puzzles."""

import json
import os
import random
import subprocess
import sys
from itertools import combinations

import pytest
from rule_oracles import ORACLES, board
from support import INSTANCES, ROOT, cli

import solver
from solver.board.model import Board
from solver.core.encoding import RULE_PUZZLES as NAMES
from solver.core.puzzle import Instance
from solver.settings import Options
from solver.solving import catalogue, encodings, pipeline
from solver.solving.plan import plan

GRIDS = int(os.environ.get("RULE_GRIDS", "25"))  # random ones for each puzzle
CLUES = {
    "slitherlink": "0 1 2 2 3 3 4 ? x",
    "masyu": "w w b x",
    "yajilin": "0n 0s 0e 0w 1n 1s 1e 1w ?n ? x @",
    "nurikabe": "1 2 2 3 4 5 ? x",
    "hitori": "1 1 2 2 3 3 ? x",
}


def random_grid(name, rng):
    most = {"masyu": (4, 4), "yajilin": (3, 4), "zip": (3, 4)}.get(name, (3, 3))
    height, width = rng.sample(most, 2) if rng.random() < 0.8 else (rng.randint(1, 3), rng.randint(2, 3))
    cells = rng.sample(Board.of(height, width).cells, height * width)
    if name in CLUES:
        clues = rng.choices(CLUES[name].split(), k=rng.randint(0, 9 if name == "hitori" else 3))
    elif name == "zip":
        clues = [*map(str, rng.sample(range(12), rng.randint(1, 4))), *rng.choice(["", "x"])]
    else:
        clues = [*"334477"[: 2 * min(rng.randint(0, 3), len(cells) // 2)], *rng.choice(["", "x"])]
    edges = [tuple(sorted(edge)) for edge in board(Board.of(height, width)).edges]
    walls = rng.sample(edges, rng.randint(0, 1)) if catalogue.puzzle_named(name).rules.declared.walls else ()
    return Board.of(height, width, dict(zip(cells, clues, strict=False)), frozenset(walls))


def answers(name, grid, limit=0, **options):
    planned = plan(Instance("grid", catalogue.puzzle_named(name), grid), Options(**options), limit)
    return [result.answer for result in pipeline.results(planned) if result.status == "solved"]


def small(name):
    return INSTANCES / name / "small.txt"


@pytest.mark.parametrize("name", NAMES)
def test_every_encoding_finds_just_the_answers_of_an_exhaustive_search(name):
    rng, solvable = random.Random(name), 0
    for grid in (random_grid(name, rng) for _ in range(GRIDS)):
        expected = set(ORACLES[name](grid))
        solvable += bool(expected)
        for encoding in encodings.bundled(catalogue.puzzle_named(name)):
            found = answers(name, grid, encoding=encoding)
            assert (set(found), len(found)) == (expected, len(expected)), (encoding, grid)
        assert len(answers(name, grid, 1)) == bool(expected), grid
    assert 0 < solvable < GRIDS


def test_following_chains_of_islands_loses_no_answer():
    rng, total = random.Random(1), 0
    for _ in range(4 * GRIDS):
        height, width = rng.randint(1, 5), rng.randint(4, 5)
        cells = Board.of(height, width).cells
        clues = {cell: rng.choice("112233456?") for cell in rng.sample(cells, rng.randint(1, 4))}
        clues |= dict.fromkeys(rng.sample(cells, rng.random() < 0.2), "x")
        grid = Board.of(height, width, clues)
        expected = answers("nurikabe", grid, 300, encoding="rules")
        if len(expected) < 300:
            total += len(expected)
            assert set(answers("nurikabe", grid, constants={"large": 1})) == set(expected), grid
    assert total > 100


@pytest.mark.parametrize("name", NAMES)
def test_the_bundled_instance_has_one_answer_on_both_engines(name):
    count = solver.count(small(name), puzzle=name, cross_check=True)
    assert (count.number, count.summary["cross_checked"]) == (1, "pysat")


@pytest.mark.parametrize("encoding", ["rules", "faces"])
def test_an_arrow_looks_past_x_but_not_past_an_at_sign(encoding):
    for first_row, count in ("1e x -", 1), ("0e x -", 0), ("1e @ -", 0), ("0e @ -", 1):
        assert solver.count(f"{first_row}\n- - x\n- - x", puzzle="yajilin", encoding=encoding).number == count


def test_the_loops_of_an_empty_grid_are_counted():
    assert solver.count("...\n...\n...", puzzle="slitherlink").number == 213  # OEIS A140517


def test_stock_clingo_runs_the_rules_on_exported_facts():
    command = [sys.executable, "-m", "clingo", "-", ROOT / "encodings/masyu/rules.lp", "0"]
    environment = os.environ | {"CLINGOPATH": str(ROOT / "encodings")}
    done = subprocess.run(command, input=solver.export(small("masyu")), capture_output=True, text=True, env=environment)
    assert solver.check_model(small("masyu"), done.stdout) == [solver.solve(small("masyu"))]


def test_a_shortcut_finds_an_answer_but_decides_nothing():
    for engine in "clingo", "pysat":
        assert solver.solve(small("numberlink"), puzzle="numberlink", engine=engine).encoding == "1-corners"
    assert solver.solve(small("numberlink"), puzzle="numberlink", encoding="bits").encoding == "bits"
    assert solver.count("1 . .\n. . .\n. . 1", puzzle="numberlink").number == 12
    assert solver.solve("1 2\n2 1", puzzle="numberlink").encoding == "bits"
    round_a_wall = "+-+-+\n|1 .|\n+-+ +\n|1 .|\n+-+-+"  # it turns straight back, which no shortcut allows
    result = solver.solve(round_a_wall, puzzle="numberlink")
    assert (result.encoding, len(result.steps)) == ("bits", 3)


@pytest.mark.parametrize(
    ("name", "grid", "expected"),
    [
        ("slitherlink", "3 3", "┌───────┐\n│ 3   3 │\n└───────┘"),
        ("masyu", "b . .\n. . .\n. . b", " b───────┐\n │       │\n │   .   │\n │       │\n └───────b"),
        ("nurikabe", "1 . 1\n. . .", "1 █ 1\n█ █ █"),
    ],
)
def test_an_answer_is_drawn_as_text(name, grid, expected):
    assert str(solver.solve(grid, puzzle=name)) == expected


def test_json_and_pictures_come_from_the_command_line(tmp_path):
    fields = json.loads(cli("--puzzle", "slitherlink", "-", "--format", "json", stdin="4").stdout)
    assert fields["fences"] == [[[-1, 0], [0, 0]], [[0, -1], [0, 0]], [[0, 0], [0, 1]], [[0, 0], [1, 0]]]
    assert cli(small("yajilin"), "--ascii").stdout.isascii()
    assert "#d1495b" in solver.solve(small("zip")).render("svg")
    assert "#d1495b" not in solver.read(small("zip")).render("svg")
    assert solver.solve(small("yajilin")).render("png").startswith(b"\x89PNG")


def test_explain_marks_where_two_solutions_differ():
    advice = solver.explain("1 1\n2 3", puzzle="hitori")
    assert (advice.details["unique"], advice.cells) == (False, [(0, 0), (0, 1)])
    assert "exactly one" in solver.explain(small("zip")).reason


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in ("slitherlink", "hitori") for seed in range(3)])
def test_explain_finds_a_smallest_set_of_clues_that_conflict(name, seed):
    rng, cells = random.Random(seed), Board.of(3, 3).cells

    def conflict(clues):
        return not answers(name, Board.of(3, 3, dict(clues)), 1)

    while not conflict(clues := {cell: rng.choice("123") for cell in cells}):
        pass
    advice = solver.explain(["".join(clues[row, column] for column in range(3)) for row in range(3)], puzzle=name)
    found = advice.details["conflict"]
    assert advice.details["smallest"]
    assert conflict(found)
    assert not any(map(conflict, combinations(clues.items(), len(found) - 1)))


def test_explain_keeps_pairs_together_and_the_ends_of_a_path():
    crossing = solver.explain("1 2 3\n2 1 3", puzzle="numberlink")
    assert {clue for _, clue in crossing.details["conflict"]} == {"1", "2"}
    assert solver.explain("1 3\n4 2", puzzle="zip").details["conflict"] == [((0, 1), "3"), ((1, 1), "2")]


def test_the_rules_and_the_common_files_can_be_printed():
    assert cli("encodings", "common/loop").stdout == (ROOT / "encodings/common/loop.lp").read_text("utf-8")
    assert "masyu/rules" in cli("encodings", "rules").stderr
