"""The bundled puzzles of loops, paths and shading."""

import json
import os
import random
import subprocess
import sys
from itertools import combinations, cycle, islice, product
from typing import NamedTuple

import networkx as nx
import pytest
from rule_oracles import ORACLES, board
from support import INSTANCES, ROOT, cli

import solver
from solver.board.declarations import bundled
from solver.board.model import Board, Layer, Mark, gap_of
from solver.core.puzzle import Instance
from solver.settings import Options
from solver.solving import catalogue, encodings, pipeline
from solver.solving.plan import plan

PEN = "#2367c4"  # the colour of an answer in a picture
GRIDS = int(os.environ.get("RULE_GRIDS", "16"))  # random ones for each puzzle


class Sample(NamedTuple):
    """What the random grids of a puzzle are made of."""

    size: tuple[int, int]
    clues: str = ""
    fewest_clues: int = 0
    most_clues: int = 3
    rooms: tuple[int, ...] = ()  # how many there may be


SAMPLES = {
    "slitherlink": Sample((3, 3), "0 1 2 2 3 3 4 ? x", 1),
    "masyu": Sample((4, 4), "w w b x", 1),
    "yajilin": Sample((3, 4), "0n 0s 0e 0w 1n 1s 1e 1w ?n ? x @"),
    "nurikabe": Sample((3, 3), "1 2 2 3 4 5 ? x"),
    "hitori": Sample((3, 3), "1 1 2 2 3 3 ? x", 0, 9),
    "numberlink": Sample((3, 3)),
    "zip": Sample((3, 4)),
    "heyawake": Sample((3, 4), "0 1 1 2 2 4 ?", 2, 2, rooms=(1, 2, 3, 4, 5)),
    "lits": Sample((4, 4), "x", 0, 1, rooms=(2, 2, 3)),
    "norinori": Sample((3, 4), "x", 0, 1, rooms=(1, 2, 3)),
    "kuromasu": Sample((3, 4), "1 2 3 4 4 5 6 ?"),
    "cave": Sample((3, 3), "1 2 3 3 4 4 5 ?", 2, 4),
    "countryroad": Sample((3, 4), "1 2 3 4 ?", 0, 2, rooms=(1, 2, 3, 4, 5)),
    "yinyang": Sample((3, 4), "w b", 4, 6),
    "hashi": Sample((3, 3), "1 2 2 3 ? ? ?", 4, 6),
    "slant": Sample((2, 3), "0 1 1 2 2 3 4 ?", 1),
}


def random_clues(name, rng, places):
    if name == "zip":
        return [*map(str, rng.sample(range(12), rng.randint(1, 4))), *rng.choice(["", "x"])]
    if name == "numberlink":
        return [*"33??77"[: 2 * min(rng.randint(0, 3), places // 2)], *rng.choice(["", "x"])]
    sample = SAMPLES[name]
    return rng.choices(sample.clues.split(), k=rng.randint(sample.fewest_clues, sample.most_clues))


def random_rooms(rng, graph, number):
    """Each room grows from one cell, into any shape."""
    rooms = {cell: cell for cell in rng.sample(sorted(graph), min(number, len(graph)))}
    while fringe := sorted(nx.edge_boundary(graph, sorted(rooms))):
        old, new = rng.choice(fringe)
        rooms[new] = rooms[old]
    return rooms


def random_grid(name, rng):
    sample, declared = SAMPLES[name], catalogue.puzzle_named(name).rules.declared
    height, width = rng.sample(sample.size, 2) if rng.random() < 0.8 else (rng.randint(1, 3), rng.randint(2, 3))
    empty = Board.of(height, width, declared=declared)
    graph = board(empty)
    first = 0 if declared.has("corners") else 1
    spots = list(product(range(first, 2 * height + 1, 2), range(first, 2 * width + 1, 2)))
    clues = zip(rng.sample(spots, len(spots)), random_clues(name, rng, len(spots)), strict=False)
    walls = rng.sample(sorted(graph.edges), rng.randint(0, declared.walls))
    grid = empty.changed(
        [*(Mark(Layer.CLUE, *clue) for clue in clues), *(Mark(Layer.WALL, gap_of(wall)) for wall in walls)]
    )
    return grid.with_rooms(random_rooms(rng, graph, rng.choice(sample.rooms))) if sample.rooms else grid


def answers(name, grid, limit=0, **options):
    planned = plan(Instance("grid", catalogue.puzzle_named(name), grid), Options(**options), limit)
    return [result.answer for result in pipeline.results(planned) if result.status == "solved"]


def small(name):
    return INSTANCES / name / "small.txt"


@pytest.mark.parametrize("name", ORACLES)
def test_every_encoding_finds_just_the_answers_of_an_exhaustive_search(name):
    rng, solvable = random.Random(name), 0
    for engine in islice(cycle(["clingo", "pysat"]), GRIDS):
        grid = random_grid(name, rng)
        expected = set(ORACLES[name](grid))
        solvable += bool(expected)
        for encoding in encodings.bundled(catalogue.puzzle_named(name)):
            found = answers(name, grid, encoding=encoding, engine=engine)
            assert (set(found), len(found)) == (expected, len(expected)), (encoding, engine, grid)
        assert len(answers(name, grid, 1)) == bool(expected), grid
    assert 0 < solvable < GRIDS


@pytest.mark.parametrize("name", ["heyawake", "kuromasu", "slant", "yinyang"])
def test_a_hole_in_the_grid_loses_no_answer(name):
    clues = {(0, 0): "4"} if name == "heyawake" else {}
    for hole in (0, 1), (1, 1):
        grid = Board.of(3, 3, clues, holes=[hole], declared=bundled(name))
        for encoding in encodings.bundled(catalogue.puzzle_named(name)):
            assert set(answers(name, grid, encoding=encoding)) == set(ORACLES[name](grid)), (encoding, hole)


def test_counting_the_corners_of_a_crowded_room_loses_no_answer():
    rng, total = random.Random(1), 0
    for _ in range(GRIDS // 2):
        top, left, height, width = rng.randint(0, 1), rng.randint(0, 1), 3, rng.randint(3, 4)
        room = set(product(range(top, top + height), range(left, left + width)))
        grid = Board.of(4, 5, {(top, left): str(len(room) // 3 + 1)}, declared=bundled("heyawake"))
        grid = grid.with_rooms({cell: cell in room for cell in grid.cells})
        expected = answers("heyawake", grid, encoding="rules")
        total += len(expected)
        assert set(answers("heyawake", grid, encoding="corners")) == set(expected), grid
    assert total > GRIDS


def test_a_sea_that_only_just_goes_round_an_island_is_found():
    grid = Board.of(12, 12, {(1, 1): "45", (2, 2): "64"})
    ring = {(row, column) for row, column in product(range(1, 11), repeat=2) if {row, column} & {1, 10}}
    assert [answer.shaded for answer in answers("nurikabe", grid)] == [ring - {(1, 1)}]


@pytest.mark.parametrize("encoding", ["rules", "bits"])
def test_numberlink_fills_every_cell_on_request(encoding):
    grid = Board.of(3, 3, {(0, 0): "1", (2, 2): "1"})
    full = {answer for answer in ORACLES["numberlink"](grid) if len(answer.cells()) == 9}
    assert len(full) == 2
    assert set(answers("numberlink", grid, encoding=encoding, constants={"fill": 1})) == full


def test_following_chains_of_islands_loses_no_answer():
    rng, total = random.Random(1), 0
    for _ in range(6 * GRIDS):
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


@pytest.mark.parametrize("name", ORACLES)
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
        ("slitherlink", [[3, 3]], "┌───────┐\n│ 3   3 │\n└───────┘"),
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
    assert PEN in solver.solve(small("zip")).render("svg")
    assert PEN not in solver.read(small("zip")).render("svg")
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
