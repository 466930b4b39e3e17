"""`generate`: boards, sketches and books."""

import json
import re
import sys
import time
from itertools import combinations

import numpy as np
import pytest
from oracles import random_board, routes
from support import INSTANCES, ROOT, cli, drawn, problem, results

import solver
from solver.core.recipe import Recipe
from solver.puzzles.alcazar import fewest as sketches
from solver.puzzles.alcazar import walls as walling
from solver.puzzles.alcazar.board import PASSAGE, WALL, ArrayBoard
from solver.solving import generating
from solver.solving.limits import Limits

TURNS = {"rotate": lambda lattice: lattice[::-1, ::-1], "mirror": np.fliplr}
MANUAL = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/setting.md").read_text("utf-8"), re.DOTALL))


def generated(*arguments, **keywords):
    """In this process."""
    return generating.generate(Recipe(*arguments, **keywords))


def has_no_spare_wall(board, turn=lambda walls: walls):
    openings = (board.mask([wall]) | turn(board.mask([wall])) for wall in np.flatnonzero(board.inner_walls))
    return all(len(results(board.with_gaps(gaps & board.inner_walls, PASSAGE), 2)) == 2 for gaps in openings)


@pytest.mark.parametrize("kind", ["alcazar", "loop"])
@pytest.mark.parametrize("size", [(2, 2), (3, 5), (6, 6), (7, 6)])
def test_generated_puzzles_have_one_solution_and_no_spare_wall(kind, size):
    for seed in range(2):
        text = str(solver.generate(kind, *size, seed))
        assert text == str(solver.generate(kind, *size, seed))
        board = problem(text)
        assert board.loop == (kind == "loop")
        assert len(results(board, 2, engine="clingo")) == 1
        for wall in np.flatnonzero(board.inner_walls).tolist():
            assert len(results(board.with_gaps([wall], PASSAGE), 2, engine="clingo")) == 2


def test_generated_puzzles_have_decoy_doors():
    assert problem(solver.generate("alcazar", 8, 8, 1)).doors.sum() > 2


@pytest.mark.parametrize(("kind", "difficulty"), [("alcazar", "easy"), ("alcazar", "medium"), ("loop", "hard")])
def test_difficulty(kind, difficulty):
    puzzle = generated(kind, 8, 8, 3, difficulty=difficulty)
    assert solver.explain(puzzle).details["difficulty"] == difficulty
    assert solver.count(puzzle, engine="clingo").number == 1


def test_the_graded_instances_follow_from_their_seed():
    path = INSTANCES / "graded/boards/alcazar-24-unique.txt"
    assert generated("alcazar", 24, 24, 1).render() == path.read_text("utf-8")


def test_each_difficulty_has_its_own_path():
    puzzles = [generated("alcazar", 6, 6, 1, difficulty) for difficulty in (None, "easy", "medium", "hard")]
    assert len({puzzle.made.answer.tobytes() for puzzle in puzzles}) == 4


@pytest.mark.parametrize("kind", ["alcazar", "loop"])
def test_thinning_by_tiles_leaves_no_spare_wall(kind, monkeypatch):
    monkeypatch.setattr(walling, "MOST_CELLS_THINNED_AT_ONCE", 0)
    monkeypatch.setattr(walling, "TILE_SIDE", 3)
    monkeypatch.setattr(walling, "TILE_MARGIN", 1)
    for seed in range(4):
        board = problem(generated(kind, 11, 9 + seed, seed))
        assert len(results(board, 2, engine="frontier")) == 1
        assert has_no_spare_wall(board)


def test_a_puzzle_with_two_solutions_is_never_shown(monkeypatch):
    monkeypatch.setattr(walling, "needed", lambda graph, groups, closed: np.zeros_like(closed))
    with pytest.raises(solver.WrongAnswer, match="several solutions"):
        generated("loop", 4, 4)


@pytest.mark.parametrize("symmetry", TURNS)
@pytest.mark.parametrize(("kind", "size"), [("alcazar", (7, 7)), ("alcazar", (9, 6)), ("loop", (8, 6))])
def test_symmetric_walls(kind, size, symmetry):
    for difficulty in None, "easy":
        board = problem(generated(kind, *size, 1, difficulty, symmetry=symmetry))
        assert np.array_equal(board.inner_walls, TURNS[symmetry](board.inner_walls))
        assert len(results(board, 2, engine="frontier")) == 1
        assert difficulty or has_no_spare_wall(board, TURNS[symmetry])


def fewest_by_brute_force(sketch, turn=None):
    solutions = routes(sketch)
    passages = [sketch.mask([gap]) for gap in np.flatnonzero(sketch.plan == PASSAGE)]
    choices = [frozenset(map(sketch.beside, np.flatnonzero(one | turn(one) if turn else one))) for one in passages]
    fewest = None
    for number in range(5):
        for some in combinations(set(choices), number):
            walls = frozenset().union(*some)
            if (fewest is None or len(walls) < fewest) and sum(map(walls.isdisjoint, solutions)) == 1:
                fewest = len(walls)
        if fewest is not None and fewest <= number + 1:
            return fewest
    return None


def test_a_sketch_gets_the_fewest_walls():
    seen = set()
    for seed in range(70):
        sketch = random_board(seed, 5, 3, pieces=False, walls=0.06)
        if sketch.size > 20 or not routes(sketch):
            continue
        puzzle = generated("alcazar", seed=seed, sketch=drawn(sketch))
        board, added = problem(puzzle), puzzle.details["added"]
        assert len(routes(board)) == 1
        assert (len(added), puzzle.details["fewest"]) == (fewest_by_brute_force(sketch), True)
        changed = board.plan != sketch.plan
        assert (changed.sum(), board.loop) == (len(added), sketch.loop)
        assert np.all((sketch.plan[changed] == PASSAGE) & (board.plan[changed] == WALL))
        seen.add(len(added))
    assert seen >= {0, 1, 2}


@pytest.mark.parametrize("symmetry", TURNS)
def test_a_sketch_gets_the_fewest_symmetric_walls(symmetry):
    turn, outcomes = TURNS[symmetry], set()
    for other_door in (3, 0), (7, 0), (0, 3), (8, 5), (3, 8):
        doors = np.zeros((9, 9), bool)
        doors[0, 1] = doors[other_door] = True
        sketch = ArrayBoard.build(np.ones((4, 4), bool), doors=doors)
        outcomes.add(fewest := fewest_by_brute_force(sketch, turn))
        if fewest is None:
            with pytest.raises(solver.InputError, match="no s"):
                generated("alcazar", sketch=drawn(sketch), symmetry=symmetry)
            continue
        walls = problem(generated("alcazar", sketch=drawn(sketch), symmetry=symmetry)).inner_walls
        assert np.array_equal(walls, turn(walls))
        assert walls.sum() == fewest
    assert outcomes - {None}


def test_a_path_on_the_sketch_becomes_the_solution():
    solved = solver.solve(generated("alcazar", 6, 5, 2, walls=0))
    puzzle = generated("alcazar", sketch=str(solved))
    assert not problem(puzzle).drawn.any()
    assert solver.solve(puzzle).path == solved.path


def test_an_unproved_minimum_says_so(monkeypatch):
    monkeypatch.setattr(sketches, "CONFLICTS_IF_SMALL", 50)
    puzzle = generated("loop", sketch="8 8\n" + "--------\n" * 8)
    assert puzzle.details["fewest"] is False
    assert "not proved" in puzzle.made.remark


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in reaches only a forked worker")
def test_a_sketch_keeps_its_best_board_when_time_runs_out(monkeypatch):
    monkeypatch.setattr(sketches, "ever_fewer", lambda *_: time.sleep(60))
    puzzle = solver.generate("loop", sketch="6 6\n" + "------\n" * 6, time_limit=2)
    assert (puzzle.details["fewest"], solver.count(puzzle).number) == (False, 1)


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        (["ponds"], {"sketch": "0 1"}, "--from does not apply"),
        (["loop", 5, 6], {"symmetry": "mirror"}, "try an even width"),
        (["loop", 4, 4], {"sketch": "2 2\n--\n--"}, "its own size"),
        (["loop"], {"sketch": "3 3\n---\n---\n---"}, "has no solution"),
        (["loop"], {"sketch": "2 3\n--x\n--x", "symmetry": "mirror"}, "whose shape"),
    ],
)
def test_refusals(arguments, keywords, words):
    with pytest.raises(solver.InputError, match=words):
        generated(*arguments, **keywords)


@pytest.mark.parametrize("name", ["alcazar", "masyu", "roof", "ponds"])
def test_a_booklet_has_its_puzzles_and_then_their_answers(name, tmp_path):
    book = solver.booklet(name, 6, 6, count=7 if name == "alcazar" else 2)
    assert len(set(map(str, book))) == len(book)
    assert str(book[-1]) == str(generated(name, 6, 6, book[-1].seed))
    book.save(tmp_path / "book.pdf")
    pages = re.findall(rb"/Type /Page\b", (tmp_path / "book.pdf").read_bytes())
    assert len(pages) == (3 if name == "alcazar" else 2)


def test_a_book_cannot_have_more_puzzles_than_there_are():
    with pytest.raises(solver.InputError, match="no more different puzzles than 1"):
        solver.booklet("loop", 2, 2, count=2)


def test_no_file_is_lost(tmp_path):
    (tmp_path / "loop-002.txt").write_text("mine")
    (tmp_path / "book.pdf").write_text("mine")
    (tmp_path / "sketch.txt").write_text("4 4\n" + "----\n" * 4)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    refused = "--count 2 -o book.pdf", "-o sketch.txt", "-o loop-002.txt"
    for words, code in ("--count 2 -o ./", 0), *((words, 2) for words in refused):
        assert cli("generate", "loop", "--from", "sketch.txt", *words.split(), cwd=tmp_path).returncode == code
    assert all(path.read_bytes() == content for path, content in before.items())
    written = sorted(set(tmp_path.iterdir()) - before.keys())
    assert [path.name for path in written] == ["loop-003.txt", "loop-004.txt"]
    assert [solver.count(path).number for path in written] == [1, 1]


def test_several_puzzles_as_json():
    done = cli("generate", "slitherlink", "--size", "4x4", "--count", 2, "--seed", 5, "--format", "json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["seed"], first["status"]) == (5, "unsolved")
    assert second["address"] in done.stderr


def test_the_manual_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, sketch, shown = re.split(r"(?m)^\$ .*\n", MANUAL["console"])
    puzzle = solver.generate("alcazar", seed=1, sketch=sketch)
    assert shown == f"{puzzle}\n{puzzle.made.remark}\n"
    exec(MANUAL["python"], {})
    assert len(list(tmp_path.glob("puzzles/*"))) == 2


def test_a_book_is_rated_as_its_puzzles_are_singly():
    rated, failures = generating.book(Recipe("alcazar", 5, 5, 1), 3, Limits(), rated=True)
    singly = [generated("alcazar", 5, 5, puzzle.seed).difficulty for puzzle in rated]
    assert ([puzzle.made.difficulty for puzzle in rated], failures) == (singly, [])
