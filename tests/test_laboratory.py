"""Swapping encodings, and working with solvers outside."""

import subprocess
import sys

import dratify
import pytest
from oracles import random_board, routes, steps
from pysat.formula import CNF
from pysat.solvers import Solver
from support import INSTANCES, classic, cli, instance, problem, results

import solver
from solver.settings import Options
from solver.solving import encodings, exchange

COLOURS = encodings.bundled("alcazar")["colours"].script.text
STRAY = "╔═══╗\n╣▒ ▒╠\n╠═══╣\n║▒ ▒║\n║   ║\n║▒ ▒║\n╚═══╝"
OPEN = "4 4\n" + "- - - -\n" * 4


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_every_encoding_is_listed_and_its_copy_runs(file):
    listing = cli("encodings").stdout
    for puzzle, given in ("alcazar", classic(4)), ("roof", "***\n**"), ("ponds", "0 2 0\n0 0 3"):
        for name, found in encodings.bundled(puzzle).items():
            assert found.summary in listing
            copy = file(found.script.name, found.script.text)
            assert str(solver.solve(given, encoding=copy)) == str(solver.solve(given, encoding=name))
    assert cli("encodings", "colours").stdout == COLOURS


def test_further_files_add_constraints_and_constants_reach_them(file):
    rule = file("more.lp", "#const k=0. :- not step((1,k),(1,k+1)).")
    for k in 0, 1:
        expected = sum(((1, k), (1, k + 1)) in route for route in routes(problem(OPEN)))
        assert cli("count", "-", rule, "-c", f"k={k}", stdin=OPEN).stdout == f"{expected}\n"


@pytest.mark.parametrize(
    "options", ["-t 2", "--configuration crafty", "--heuristic=Berkmin", "--seed 3", "--init-moms"]
)
def test_clingo_options_pass_through(options):
    assert cli("--engine", "clingo", *options.split(), classic(5)).stdout == solver.solve(classic(5)).render()


@pytest.mark.parametrize("engine", ["clingo", "pysat", "flow"])
def test_seeds_vary_the_search_repeatably(engine):
    board = problem(solver.generate("alcazar", 24, 24, 1, walls=0.2))
    found = [str(results(board, engine=engine, seed=seed)[0]) for seed in (1, 1, 2, 3, 4, 5)]
    assert found[0] == found[1]
    assert len(set(found)) > 1


@pytest.mark.parametrize("mistake", ["oops(.", "p(X) :- not q(X).", "é.", r'a("\qé").'])
def test_an_error_is_shown_at_the_users_line(file, mistake):
    done = cli(classic(1), file("more.lp", f"% fine\n\n{mistake}\n"))
    assert done.returncode == 2
    assert "more.lp:3:" in done.stderr


@pytest.mark.parametrize(
    "words", [["-", "--solve-limit=0"], ["count", "-", "--solve-limit=2"], ["count", "-", "--models=2"]]
)
def test_a_search_that_clingo_cuts_short_is_unknown(words):
    done = cli(*words, stdin=OPEN)
    assert (done.returncode, done.stdout) == (3, "")


def test_optimisation_finds_the_best_route_and_leaves_the_count_alone(file):
    fewest_level_steps = [file("min.lp", "#minimize { 1,R,K : step((R,K),(R,K+1)) }.")]
    path = solver.solve(OPEN, constraints=fewest_level_steps).path
    best = min(sum(one[0] == other[0] for one, other in route) for route in routes(problem(OPEN)))
    assert sum(one[0] == other[0] for one, other in steps(path, True)) == best
    assert solver.count(OPEN, constraints=fewest_level_steps).number == 6


@pytest.mark.parametrize("name", ["contract", "leaders"])
@pytest.mark.parametrize(
    ("rule", "status"), [(":- pond(_,_).", "impossible"), (":- water(C), not pond(C,_).", "solved")]
)
def test_further_files_see_the_finished_answer(file, name, rule, status):
    result = solver.solve("0 2 0\n0 0 3", encoding=name, constraints=[file("more.lp", rule)], cross_check=True)
    assert (result.status, bool(result.cross_checked)) == (status, status == "solved")


def test_a_constant_must_be_a_term(file):
    assert cli(classic(1), file("more.lp", "#const k=1."), "-c", "k=1+").returncode == 2


def test_an_included_file_is_an_input_too(file):
    included, top = file("included.lp", "% mine"), file("top.lp", '%* #include "gone.lp". *%\n#include "included.lp".')
    assert "will not be overwritten" in cli(classic(1), top, "-o", included).stderr


def test_included_files_are_found_beside_the_includer(file):
    file("base.lp", COLOURS)
    assert solver.solve(classic(1), encoding=file("mine.lp", '#include "base.lp".')).status == "solved"


def test_a_wrong_answer_set_is_caught_drawn_and_named(file):
    broken = "\n".join(line for line in COLOURS.splitlines() if not line.startswith((":- corner", ":- large")))
    done = cli("-", "--encoding", file("broken.lp", broken), stdin=STRAY)
    assert (done.returncode, done.stdout) == (4, "")
    assert "stray loop" in done.stderr
    assert "║└─┘║" in done.stderr


def test_no_answer_set_blames_the_encoding_and_fails_a_cross_check(file):
    strict = file("strict.lp", COLOURS + ":- step(_,_).")
    done = cli(classic(1), "--encoding", strict)
    assert done.returncode == 1
    assert "strict.lp has no answer set" in done.stderr
    assert cli(classic(1), "--encoding", strict, "--cross-check").returncode == 4


def test_a_users_cnf_builder(file):
    with pytest.raises(solver.WrongAnswer, match="left out"):
        solver.solve(classic(1), encoding=lambda cnf: None)
    assert solver.solve(classic(1), encoding=lambda cnf: cnf.cut_lazily(merging=False)).status == "solved"
    with pytest.raises(solver.InputError, match=r"mine\.py:2: ZeroDivisionError"):
        solver.solve(classic(1), encoding=file("mine.py", "def build(cnf):\n    1 / 0\n"))


@pytest.mark.parametrize("options", [[], ["--outf=2"], ["-V0"]])
@pytest.mark.parametrize("given", [classic(5), INSTANCES / "roof/u.txt", INSTANCES / "ponds/classic.txt"])
def test_stock_clingo_runs_an_exported_program(given, options):
    command = [sys.executable, "-m", "clingo", *options]
    printed = subprocess.run(command, input=solver.export(given, "lp"), capture_output=True, text=True)
    assert printed.stderr == ""
    assert [str(result) for result in solver.check_model(given, printed.stdout)] == [str(solver.solve(given))]


@pytest.mark.parametrize("name", [None, "unary", "counter"])
def test_an_exported_cnf_is_satisfiable_exactly_when_the_board_is_solvable(name):
    for board in map(random_board, range(120)):
        cnf = CNF(from_string=exchange.export(instance(board), Options(encoding=name), "dimacs"))
        with Solver(name="cadical195", bootstrap_with=cnf) as sat:
            assert sat.solve() == bool(routes(board))
            if model := sat.get_model():
                [result] = exchange.read_models(instance(board), f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n")
                assert len(result.path) == board.size


def test_a_wrong_model_is_caught():
    assert cli("check", classic(1), "--model", "-", stdin="SAT\n1 -2 3 0\n").returncode == 4


@pytest.mark.parametrize("name", ["lazy", "elimination"])
@pytest.mark.parametrize("board", [classic(8), STRAY, "╔═╗\n╣▒║\n╚═╝"], ids=["classic", "stray", "one door"])
def test_an_independent_checker_accepts_the_proof(tmp_path, board, name):
    assert solver.solve(board, encoding=name, proof=tmp_path / "proof.drat").status == "impossible"
    formula = dratify.parse_dimacs((tmp_path / "proof.cnf").read_text())
    assert dratify.check_proof(formula, (tmp_path / "proof.drat").read_text()).ok
