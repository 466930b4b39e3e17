"""Swapping encodings, and working with solvers outside."""

import subprocess
import sys

import clingo
import dratify
import pytest
from oracles import random_board, routes, steps
from pysat.formula import CNF
from pysat.solvers import Solver
from support import INSTANCES, bundled, classic, cli, instance, problem, results

import solver
from solver.cli import main
from solver.settings import Options
from solver.solving import exchange

COLOURS = bundled("alcazar")["colours"].read_text("utf-8")
DIRECTED = bundled("alcazar")["directed"].read_text("utf-8")
OWN_OPTIONS = DIRECTED + "% Options --heuristic=Vmtf --save-progress=1 --no-init-moms --restarts=x,100,1.5\n"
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
        for name, found in bundled(puzzle).items():
            text = found.read_text("utf-8")
            assert text.partition("\n")[0].strip('%" ')[:30] in listing
            copy = file(found.name, text)
            assert str(solver.solve(given, encoding=copy)) == str(solver.solve(given, encoding=name))
    assert cli("encodings", "colours").stdout == COLOURS


def test_further_files_add_constraints_and_constants_reach_them(file):
    rule = file("more.lp", "#const k=0. :- not step((1,k),(1,k+1)).")
    for k in 0, 1:
        expected = sum(((1, k), (1, k + 1)) in route for route in routes(problem(OPEN)))
        assert cli("count", "-", rule, "-c", f"k={k}", stdin=OPEN).stdout == f"{expected}\n"


@pytest.mark.parametrize(
    ("words", "reaching", "replaced"),
    [
        ("-t 2", "--parallel-mode=2", None),
        ("--configuration crafty", "--configuration=crafty", "--heuristic=Vmtf"),
        ("--heuristic=Berkmin", "--heuristic=Berkmin", "--heuristic=Vmtf"),
        ("--seed 3", "--seed=3", None),
        ("--init-moms", "--init-moms", "--no-init-moms"),
        ("-rL,100", "-rL,100", "--restarts=x,100,1.5"),
    ],
)
def test_clingo_options_reach_clingo_and_replace_the_encodings_own(monkeypatch, file, capfd, words, reaching, replaced):
    log, real = file("log", ""), clingo.Control

    def spy(arguments, **keywords):
        log.write_text(" ".join(arguments))
        return real(arguments, **keywords)

    board = file("board.txt", "2 2\n- -\n- -\n")
    monkeypatch.setattr(clingo, "Control", spy)
    monkeypatch.setattr(
        sys, "argv", ["solve", "--encoding", str(file("mine.lp", OWN_OPTIONS)), *words.split(), str(board)]
    )
    assert (main(), capfd.readouterr().out) == (0, solver.solve(board).render())
    assert reaching in log.read_text().split()
    assert replaced not in log.read_text().split()
    assert ("--save-progress=1" in log.read_text()) == ("configuration" not in words)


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
    broken = "\n".join(
        line for line in COLOURS.splitlines() if not line.startswith((":- cell(C), not reached", ":- large"))
    )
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


@pytest.mark.parametrize(
    "options", [[], ["--outf=1"], ["--outf=2"], ["-V0"], [r"--out-ifs=\n"], ["-V0", r"--out-ifs=\n"], ["--out-ifs=,"]]
)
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


@pytest.mark.parametrize("options", [[], ["--outf=1"], [r"--out-ifs=\n"]])
def test_stock_clingo_finds_no_model(options):
    command = [sys.executable, "-m", "clingo", *options]
    printed = subprocess.run(command, input=solver.export(STRAY, "lp"), capture_output=True, text=True)
    assert [result.status for result in solver.check_model(STRAY, printed.stdout)] == ["impossible"]


def test_every_model_of_a_sat_solver_that_lists_them_is_checked():
    with Solver(bootstrap_with=CNF(from_string=solver.export(OPEN, "dimacs"))) as sat:
        models = []
        while sat.solve():
            models.append(sat.get_model())
            sat.add_clause([-literal for literal in models[-1][:24]])
    lines = [
        f"s SATISFIABLE\nv {' '.join(map(str, model[:9]))}\nv {' '.join(map(str, model[9:]))} 0\n" for model in models
    ]
    found = solver.check_model(OPEN, "".join(lines) + "s SOLUTIONS 6\n")
    assert {steps(result.path, True) for result in found} == routes(problem(OPEN))
    assert solver.check_model(STRAY, "s SOLUTIONS 0\n")[0].status == "impossible"


@pytest.mark.parametrize("limit", ["--solve-limit=3", "--models=1"])
def test_an_answer_that_is_not_proved_optimal_says_so(file, limit):
    fewest = file("min.lp", "#minimize { 1,R,K : step((R,K),(R,K+1)) }.")
    result = solver.solve("8 8\n" + "--------\n" * 8, constraints=[fewest], clingo_options=[limit])
    assert (result.status, result.optimal) == ("solved" if limit == "--models=1" else "unknown", False)


@pytest.mark.parametrize(
    "addition",
    [
        "a. #project a/0.",
        "{ a }. #project a/0.",
        "{ free(1..40) }. #show free/1.",
        "{ a }. #project a/0. #show note(C) : enter(C).",
        "% Options --project=project",
    ],
)
@pytest.mark.parametrize("options", [[], ["--project"]])
def test_a_count_is_of_the_output_atoms_alone(file, addition, options):
    assert solver.count(OPEN, encoding=file("mine.lp", DIRECTED + addition), clingo_options=options).number == 6


def test_consequences_are_not_taken_for_answers():
    with pytest.raises(solver.InputError, match="enum-mode"):
        solver.count(OPEN, clingo_options=["--enum-mode=cautious"])


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ('%* outer %* inner *% #include "none.lp". *%', 6),
        ('note("100%"). #include "none.lp".', 0),
        ('note("é"). #include %* here *%\n "none.lp" .', 0),
        (r'note("#include \"none.lp\".").', 6),
        ('#program lemmas. #include "none.lp".', 6),
        ('#program lemmas. #include "empty.lp". :- step(_,_).', 0),
        ('#program lemmas. #include "more.lp". :- step(_,_).', 6),
        ("%*\n#program finish.\n% Options --no-such-option\n*%", 6),
    ],
)
def test_includes_and_comments_are_read_as_gringo_reads_them(file, text, number):
    file("none.lp", ":- step(_,_).")
    file("empty.lp", "")
    control = clingo.Control(["0", "--project=show"], logger=lambda *_: None)
    control.load(str(file("more.lp", DIRECTED + text)))
    control.add(solver.export(OPEN))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        assert solver.count(OPEN, encoding=file("more.lp", DIRECTED + text)).number == len(list(models)) == number
    assert solver.export(OPEN, "lp", encoding=file("more.lp", DIRECTED + text))


def test_a_proof_replaces_no_input_and_no_cnf_of_the_users(file, tmp_path):
    board, mine = file("board.txt", STRAY), file("board.cnf", "mine")
    for name in board, mine:
        with pytest.raises(solver.InputError, match=r"input too|\.cnf"):
            solver.solve(board, proof=name)
    for _ in range(2):
        assert "board.1.cnf" in solver.solve(board, proof=tmp_path / "board.drat").message
    assert (board.read_text("utf-8"), mine.read_text()) == (STRAY, "mine")
    edited = file("board.1.cnf", (tmp_path / "board.1.cnf").read_text() + "1 0\n")
    assert "board.2.cnf" in cli(board, "--proof", tmp_path / "board.drat").stderr
    assert edited.read_text().endswith("\n1 0\n")


def test_a_cross_check_is_by_another_engine_than_the_one_that_auto_chose():
    result, counted = solver.solve(classic(1), cross_check=True), solver.count(OPEN, cross_check=True).summary
    assert result.cross_checked not in (None, result.engine)
    assert counted["cross_checked"] != counted["engine"]
