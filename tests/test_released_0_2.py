"""What version 0.2.0 promised: its commands, its Python names, and the files that it wrote or read."""

import json
import shlex
import shutil
from pathlib import Path

import networkx
import pytest
from support import classic, cli

import solver
from solver.compare import grade, report
from solver.play.document import Document
from solver.settings import Options

RELEASED = Path(__file__).parent / "released/0.2.0"
ANSWERS = json.loads((RELEASED / "answers.json").read_text("utf-8"))
MARKS = json.loads((RELEASED / "play/marks.json").read_text("utf-8"))


def fields(result, names):
    found = json.loads(result.render("json"))
    return {name: found[name] for name in names}


@pytest.mark.parametrize("name", ANSWERS)
def test_puzzle_files_give_the_same_answers(name):
    puzzle, expected = ANSWERS[name].values()
    assert fields(solver.solve(RELEASED / "puzzles" / name, puzzle=puzzle), expected) == expected


@pytest.mark.parametrize("copy", sorted(RELEASED.glob("encodings/*/*.lp")), ids=lambda path: "/".join(path.parts[-2:]))
def test_copied_encodings_and_rules_give_the_same_answers(copy):
    name = copy.parent.name
    options = {"puzzle": copy} if copy.stem == "rules" else {"puzzle": name, "encoding": copy}
    expected = ANSWERS[f"{name}.txt"]["fields"]
    assert fields(solver.solve(RELEASED / f"puzzles/{name}.txt", **options), expected) == expected


@pytest.mark.parametrize("name", MARKS)
def test_a_saved_drawing_opens_whole(name):
    document = Document.open(str(RELEASED / f"play/{name}.txt"), Options(puzzle=None if name == "alcazar" else name))
    assert sorted([mark.layer, *mark.spot] for mark in document.saved.drawing) == MARKS[name]


def test_every_declaration_keeps_its_meaning():
    pairs, snake = RELEASED / "own/pairs.lp", RELEASED / "own/snake.lp"
    assert solver.count(RELEASED / "own/pairs.txt", puzzle=pairs).number == 2
    assert solver.solve("https://puzz.link/p?twins/3/1/g2g", puzzle=pairs).shaded == [(0, 0), (0, 2)]
    for puzzle, grid, refusal in (
        (pairs, "q .\n. .", "no clue 'q'"),
        (pairs, "+---+---+\n| 1 | . |\n+   +   +\n| .   . |\n+---+---+", "wall"),
        (snake, "1 . .\n. 1 2", "2 times"),
    ):
        with pytest.raises(solver.InputError, match=refusal):
            solver.solve(grid, puzzle=puzzle)
    assert solver.explain("1 3 2 4", puzzle=snake).details["conflict"] == [((0, 1), "3"), ((0, 2), "2")]


def test_every_program_part_keeps_its_meaning():
    made = solver.generate(RELEASED / "own/snake.lp", 4, 4, seed=1)
    numbers = sorted(map(int, made.instance.problem.clues.values()))
    assert (solver.count(made).number, numbers) == (1, list(range(1, len(numbers) + 1)))


def test_a_saved_comparison_is_reported_whole():
    saved = report(RELEASED / "comparison/runs.csv")
    assert [row.status for row in saved.rows] == ["solved"] * 14
    assert saved.rows[0].seconds == 0.024094
    assert all(name in str(saved) for name in ("clingo", "pysat", "flow", "numpy", "mine.lp"))


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("--puzzle hitori hitori.txt --encoding rules --engine pysat --cross-check --format atoms", "shaded(("),
        ("count 'https://puzz.link/p?simpleloop/4/4/' --engine frontier", "6\n"),
        ("graph.txt --ends 2 4 --sample --seed 1 --format tour", "TOUR_SECTION"),
        ("explain --puzzle nurikabe nurikabe.txt --format json", '"unique": true'),
        ("hint alcazar.txt --all --format json", '"hints"'),
        ("generate slitherlink --size 4x4 --count 2 --seed 1 --format json", '"address"'),
        ("generate alcazar --size 4x4 --symmetry mirror --seed 1 --format json", '"difficulty"'),
        ("encodings slitherlink/rules", "#program clues."),
        ("ponds.txt --format csv --cell-size 2", "label"),
        ("roof.txt --format obj", "\nv "),
    ],
    ids=lambda value: str(value)[:40],
)
def test_commands(tmp_path, command, printed):
    shutil.copytree(RELEASED / "puzzles", tmp_path, dirs_exist_ok=True)
    done = cli(*shlex.split(command), cwd=tmp_path)
    assert (done.returncode, printed in done.stdout) == (0, True), done.stderr


def test_python_names(tmp_path):
    names = """Atoms Count Engine Formula InputError InternalError Puzzle Result SolveError Stopped Style Trials
        WrongAnswer booklet check check_model count explain export generate hint logic_engines read
        solutions solve"""
    assert set(names.split()) <= set(solver.__all__)
    options = "water ends sample walkthrough memory_limit"
    assert set(options.split()) <= set(Options.__annotations__)

    assert solver.solve(networkx.petersen_graph(), ends=(0, 2)).path[::9] == [0, 2]
    assert solver.solve([(1, 2), (2, 3), (3, 1)], puzzle="graph").path == [1, 2, 3]
    assert "terrain" in solver.solve("0 2\n3 0").reading
    assert solver.hint(classic(1), walkthrough=True).to_dict()["hints"][0]["steps"]

    ring = solver.generate("loop", sketch="4 4\n----\n----\n----\n----")
    assert (ring.details["fewest"], bool(ring.details["added"])) == (True, True)
    solver.booklet("slitherlink", 4, 4, seed=1, count=2).save(f"{tmp_path}/")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["slitherlink-001.txt", "slitherlink-002.txt"]
    [each] = grade(["directed"], instances=classic(1), random=2)
    assert (each.file, each.verdict, isinstance(each.reason, str)) == ("directed", "right", True)
