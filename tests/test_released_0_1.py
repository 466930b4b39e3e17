"""What version 0.1.0 promised: its commands, its Python names, and the files that it wrote or read."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from support import INSTANCES, classic, cli

import solver
import solver.compare
import solver.settings

RELEASED = Path(__file__).parent / "released/0.1.0"
ANSWERS = json.loads((RELEASED / "answers.json").read_text("utf-8"))
SAMPLES = {"alcazar": "board.txt", "roof": "roof.txt", "ponds": "ponds.txt"}


def upgraded(copy, folder):
    """As the changelog says."""
    text = copy.read_text("utf-8").replace("from solver.alcazar.cnf.formula import", "from solver import")
    (folder / copy.name).write_text(text, "utf-8")
    return folder / copy.name


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASED / "comparison", tmp_path, dirs_exist_ok=True)
    shutil.copy(classic(8), tmp_path / "impossible.txt")
    shutil.copy(RELEASED / "puzzles/solved.txt", tmp_path)
    upgraded(tmp_path / "mine.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ANSWERS)
def test_puzzle_files_give_the_same_answers(name):
    assert str(solver.solve(RELEASED / "puzzles" / name)) == ANSWERS[name]


@pytest.mark.parametrize("copy", sorted((RELEASED / "encodings").glob("*/*.[lp][py]")), ids=lambda path: path.name)
def test_copied_encodings_give_the_same_answers(copy, tmp_path):
    name, copy = SAMPLES[copy.parent.name], upgraded(copy, tmp_path)
    assert str(solver.solve(RELEASED / "puzzles" / name, encoding=copy)) == ANSWERS[name]


def test_a_saved_comparison_is_reported_again(folder):
    def first_columns(table):
        return {tuple(line.split()[:3]) for line in table.splitlines() if "/" in line}

    done = cli("compare", "--csv", "runs.csv")
    assert done.returncode == 0
    assert first_columns(done.stdout) >= first_columns((folder / "report.txt").read_text())


@pytest.mark.parametrize(
    ("command", "code", "printed"),
    [
        ("--engine clingo --cross-check --stats --seed 1 --time-limit 30 board.txt", 0, ANSWERS["board.txt"]),
        ("board.txt --encoding directed --configuration trendy -t 2 --heuristic=Berkmin", 0, ANSWERS["board.txt"]),
        ("board.txt --encoding mine.py --sat-solver glucose4 -n 0", 0, ANSWERS["board.txt"]),
        ("board.txt more.lp --format atoms", 0, "step(("),
        ("board.txt --ascii --puzzle alcazar", 0, "+---+"),
        ("roof.txt --pitch 6:12 --cell-size 2 --format json", 0, '"sloped_area"'),
        ("ponds.txt --format sizes --water-level 9 --connectivity 4 --engine numpy", 0, "30\n"),
        ("impossible.txt --proof board.drat", 1, ""),
        ("count board.txt --limit 2", 0, "1\n"),
        ("check solved.txt", 0, "Solved"),
        ("hint board.txt --format json", 0, '"step"'),
        ("explain impossible.txt", 0, "18 ways"),
        ("generate alcazar --size 4x4 --walls 30 --seed 1", 0, "▒"),
        ("generate alcazar --size 5x5 --difficulty easy --seed 1 --format json", 0, '"unsolved"'),
        ("generate roof --size 9x9 --density 90 --seed 1", 0, "***"),
        ("generate ponds --size 3x1 --water 100% --seed 1", 0, "0 0 0"),
        ("draw board.txt --format svg", 0, "<svg"),
        ("encodings directed", 0, "#show step/2."),
        ("export board.txt --to dimacs", 0, "p cnf"),
        ("export ponds.txt --to lp", 0, "water(("),
        ("compare board.txt --config lazy flow --jobs 2 --memory-limit 4096 --plot gain.svg", 0, "PAR-2"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_commands(folder, command, code, printed):
    done = cli(*shlex.split(command))
    assert done.returncode == code, done.stderr
    assert printed in done.stdout


def test_python_names(tmp_path):
    board = RELEASED / "puzzles/board.txt"
    result = solver.solve(board, engine="clingo", time_limit=30)
    assert (result.status, result.message, len(result.path), result.stats["cells"]) == ("solved", "", 30, 30)
    assert [found.path for found in solver.solutions(board, 5)] == [result.path]
    assert result.to_dict()["path"] == result.path
    result.save(tmp_path / "solved.txt")
    assert (tmp_path / "solved.txt").read_text("utf-8") == result.render("text")

    roof, ponds = solver.solve("**", pitch=45, cell_size=2), solver.solve([[0, 2], [3, 0]], connectivity=4)
    assert (roof.picture[:2], roof.measures["eaves"], roof.array.shape) == ("+-", 12, (5, 9))
    assert (ponds.sizes, ponds.ponds[1]["bbox"], ponds.array.tolist()) == ([1, 1], [[1, 1], [1, 1]], [[1, 0], [0, 2]])

    puzzle = solver.generate("alcazar", 5, 4, seed=1, difficulty="easy")
    count = solver.count(puzzle, limit=2)
    assert (puzzle.status, solver.read(board).status, count.number, count.exact) == ("unsolved", "unsolved", 1, True)
    for advice, ok in (solver.check(puzzle), False), (solver.hint(puzzle), True), (solver.explain(puzzle), True):
        assert (advice.ok, advice.repairs, advice.to_dict()["reason"]) == (ok, [], advice.reason)
        assert advice.drawing().startswith("╔")
    assert "cell((0,0))." in solver.export(board, "facts")
    assert solver.check_model(board, result.render("atoms"))[0].path == result.path

    assert all(
        issubclass(error, solver.SolveError) for error in (solver.InputError, solver.WrongAnswer, solver.Stopped)
    )
    with pytest.raises(solver.InputError) as caught:
        solver.solve("0 2\n0 x")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("<text>", 2, 3)

    comparison = solver.compare.compare(INSTANCES / "ponds", ["clingo:reach"], seeds=[1])
    assert comparison.rows[0].seconds > 0


def test_python_options():
    released = """puzzle engine encoding constraints constants clingo_options sat_solver seed proof cross_check
        time_limit array water_level connectivity pitch cell_size"""
    assert set(released.split()) <= set(solver.settings.Options.__annotations__)
