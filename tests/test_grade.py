import csv
import json
import shutil
from itertools import islice
from pathlib import Path
from random import Random

import oracles
import pytest
from distributed import LocalCluster
from support import INSTANCES, bundled, classic, cli, problem

import solver
from solver.compare import grade
from solver.grading.exam import Exam
from solver.settings import Options
from solver.solving import catalogue

COLOURS, DIRECTED = (bundled("alcazar")[name].read_text("utf-8") for name in ("colours", "directed"))
NEIGHBOURING_ENDS = ":- end(C), end(D), edge(C,D)."
PUZZLES = list(dict.fromkeys(map(catalogue.puzzle_named, catalogue.NAMES)))
LATIN = """{ label(C,1..N) } = 1 :- cell(C), size(N,_).
% A clue stays.
:- clue(C,V), not label(C,V).
:- label((R,C),V), label((R,D),V), C < D.
% No number is twice in a column.
:- label((R,C),V), label((S,C),V), R < S.
#show label/2.
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def handed_in(**texts):
    """Writes `a_lp` as class/a.lp."""
    Path("class").mkdir(exist_ok=True)
    paths = [Path("class", ".".join(name.rsplit("_", 1))) for name in texts]
    for path, text in zip(paths, texts.values(), strict=True):
        path.write_text(text, "utf-8")
    return paths


def without(text, rule):
    assert rule in text
    return text.replace(rule, "")


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)
def test_every_bundled_encoding_is_right(puzzle):
    names = [name for name in bundled(puzzle.name) if name != "rules"] or ["rules"]
    grades = grade(names, puzzle=puzzle.name, random=25, time_limit=60, jobs=1)
    assert [(each.file, each.verdict) for each in grades] == [(name, "right") for name in names], str(grades)
    assert all(each.instances > 100 and f"{each.instances} instances" in each.reason for each in grades)


def test_the_solutions_of_boards_are_those_of_brute_force():
    trials = catalogue.puzzle_named("alcazar").trials()
    boards = [*trials.tiny(), *(board for board in islice(trials.random(Random(0), None, ()), 80) if board.size <= 16)]
    for board in boards:
        routes = [solver.puzzles.alcazar.check.walk(board, steps).tolist() for steps in trials.solutions(board)]
        paths = [[divmod(cell, board.cells.shape[1]) for cell in route] for route in routes]
        assert {oracles.steps(path, board.loop) for path in paths} == oracles.routes(board)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)
def test_a_counterexample_reads_back_as_it_was_tried(puzzle):
    exam, trials = Exam(puzzle, Options()), puzzle.trials()
    drawn = list(islice(trials.random(Random(1), None, ()), 8))
    for made in [*list(trials.tiny())[::9], *drawn, *islice(trials.smaller(drawn[0]), 12)]:
        words, options = trials.words(made).split(), {}
        for name in "puzzle", "connectivity", "ends":
            if f"--{name}" in words:
                first, *rest = words[words.index(f"--{name}") + 1 :]
                options[name] = {"puzzle": first, "connectivity": 4, "ends": [first, *rest]}[name]
        assert puzzle.atoms.facts(problem(exam.text(made), **options)) == puzzle.atoms.facts(made)


def test_a_class_gets_one_verdict_each_whatever_its_files_do():
    Path("solution.lp").write_text(COLOURS)
    handed_in(
        strict_lp=COLOURS + NEIGHBOURING_ENDS,
        lax_lp=without(COLOURS, ":- given(C,D), not step(C,D)."),
        misspelt_lp=DIRECTED.replace("\nstep(", "\nstpe("),
        unfinished_lp="step(",
        unsafe_lp=DIRECTED + "odd(X).",
        endless_lp=DIRECTED + "n(0). n(X+1) :- n(X).",
        peeking_lp='#include "../solution.lp".',
        configured_lp="% Options --configuration=solution.lp\n" + DIRECTED,
        beside_lp='#include "strict.lp".',
        program_py="open('ran', 'w')",
    )
    done = cli(
        "grade", "class", "missing.lp", "--random", 0, "--time-limit", 2, "--format", "json", "--csv", "marks.csv"
    )
    grades = {Path(each["file"]).stem: each for each in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, done.stderr) == (4, "")
    assert {name: each["verdict"] for name, each in grades.items()} == {
        "strict": "too strong",
        "beside": "too strong",
        "lax": "too weak",
        "endless": "slow",
        **dict.fromkeys(["misspelt", "unfinished", "unsafe", "peeking", "configured", "program", "missing"], "error"),
    }
    assert not Path("ran").exists()
    assert "own folder" in grades["peeking"]["reason"]
    assert "may not name a file" in grades["configured"]["reason"]
    assert "is not kept" in grades["lax"]["reason"]
    assert grades["unfinished"]["reason"].count("syntax error") == 1
    blamed = [{"file": "class/strict.lp", "line": COLOURS.count("\n") + 1, "text": NEIGHBOURING_ENDS}]
    assert grades["strict"]["lines"] == grades["beside"]["lines"] == blamed

    smallest = grades["strict"]["counterexample"]
    assert problem(smallest).size == 2
    assert (solver.count(smallest).number, solver.count(smallest, encoding="class/strict.lp").number) == (1, 0)
    with Path("marks.csv").open(newline="", encoding="utf-8") as file:
        assert [row["verdict"] for row in csv.DictReader(file)] == [each["verdict"] for each in grades.values()]


def test_a_fault_that_no_tiny_instance_has_is_shrunk():
    boards, roofs = handed_in(
        board_lp=COLOURS + ":- #count { C : cell(C) } > 10.\n:- cell((99,99)).",
        roof_lp=bundled("roof")["erosion"].read_text("utf-8").replace("D+1) :- ", "D+1) :- D < 2, "),
    )
    board, roof = grade([boards, roofs], random=25, time_limit=60)
    assert (board.verdict, problem(board.counterexample).size, len(board.lines)) == ("too strong", 11, 1)
    assert (roof.verdict, roof.counterexample) == ("too weak", "*****\n" * 5)


def test_own_instances_limit_the_features_and_symmetry_may_be_broken():
    plain, one = handed_in(
        plain_lp=COLOURS + ":- loop. :- given(_,_). :- given_end(_).",
        one_lp=COLOURS
        + ":- #count { C,D : edge(C,D) } = 4, #count { C : door(C) } = 4, cell((1,1)), not step((0,0),(0,1)).",
    )
    done = cli("grade", plain, one, "--instances", classic(1), classic(2), "--random", 10, "--time-limit", 60)
    assert "plain.lp: right" in done.stdout
    assert "2 of your own" in done.stdout
    assert "one.lp: too strong" in done.stdout
    Path("open.txt").write_text("+ + +\n . . \n+ + +\n . . \n+-+-+\n")
    assert grade(one, instances="open.txt", satisfiability=True, random=0, time_limit=60).exit_code == 0
    assert grade(plain, puzzle="loop", satisfiability=True, random=0)[0].reason.startswith("it loses every solution")


def test_a_python_encoding_runs_on_trust_and_its_line_is_named():
    text = bundled("alcazar")["counter"].read_text("utf-8")
    wrong, _ = handed_in(
        wrong_py=text + "    print('noise')\n    cnf.add(1)\n", leaving_py="def build(cnf): raise SystemExit"
    )
    done = cli("grade", "--csv", wrong, "class/leaving.py", "--trust", "--random", 0)
    rows = list(csv.DictReader(done.stdout.splitlines(keepends=True)))
    assert [row["verdict"] for row in rows] == ["too strong", "error"]
    assert rows[0]["reason"].endswith(f"wrong.py:{text.count(chr(10)) + 2}")
    assert wrong.read_text("utf-8").startswith(text)


def test_ponds_may_be_named_in_any_way():
    reach = bundled("ponds")["reach"].read_text("utf-8")
    free = reach.partition("follower(C) :-")[0] + (
        "{ leads(D) : reaches(C,D) } = 1 :- water(C). pond(C,L) :- reaches(C,L), leads(L)."
    )
    paths = handed_in(free_lp=free, corners_lp=reach.replace(":- diagonal.", "."))
    Path("pond.txt").write_text("0 2\n3 0\n")
    [corners] = grade(paths[1], random=0)
    assert (corners.verdict, corners.options) == ("too weak", "--connectivity 4")
    assert grade(paths, instances="pond.txt", random=0, time_limit=60).exit_code == 0


def test_a_rules_file_has_its_clues_varied_and_travels_to_a_cluster(tmp_path, monkeypatch):
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        (tmp_path / "private").mkdir()
        monkeypatch.chdir(tmp_path / "private")  # the workers stay behind, where these names mean nothing
        Path("latin.lp").write_text(LATIN)
        Path("square.txt").write_text("1 2 3\n2 3 1\n3 . .\n")
        shutil.copy(INSTANCES / "graphs/dodecahedron.hcp", ".")
        handed_in(
            right_lp=LATIN.replace("C < D", "C != D"),
            lax_lp=without(LATIN, ":- label((R,C),V), label((S,C),V), R < S."),
            fitted_lp=LATIN + ":- label((0,0),2).",
        )
        shared = {"scheduler": cluster.scheduler_address, "time_limit": 60}
        fitted, lax, right = grade("class", puzzle="latin.lp", instances="square.txt", random=30, **shared)
        rows = solver.compare.compare(
            "square.txt", ["clingo", "pysat:class/right.lp"], puzzle="latin.lp", **shared
        ).rows
        rows += solver.compare.compare("dodecahedron.hcp", ["directed", "frontier"], **shared).rows
    assert [each.verdict for each in (fitted, lax, right)] == ["too strong", "too weak", "right"]
    assert [line["line"] for line in fitted.lines] == [8]
    assert "No number is twice in a column" in lax.reason
    assert [row.status for row in rows] == ["solved"] * 4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["colours", "--connectivity", 4], "does not apply"),
        (["reach", "--water-level", 1], "there are none"),
        (["colours", "--instances", classic(1), INSTANCES / "roof/u.txt"], "several puzzles"),
        (["class/a.lp", "-o", "class/a.lp"], "will not be overwritten"),
        ([], "give the encodings"),
    ],
)
def test_bad_usage_is_refused(words, message):
    handed_in(a_lp=COLOURS)
    done = cli("grade", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
