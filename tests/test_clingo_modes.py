"""Constants, clingo's modes and cut ground programs. The oracle is clingo's own application, or brute force."""

import json
import shutil
import sys
from pathlib import Path
from random import Random

import clingo
import pytest
from support import cli

import solver
from solver.engines import asp
from solver.engines.clingo_options import full_name
from solver.engines.scratch import ScratchFile
from solver.settings import Options
from solver.solving import catalogue, pipeline
from solver.solving.plan import plan


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "programs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).write_text(text)
    return name


def planned(file, *words, limit=0, **options):
    options = Options(clingo_options=words, **options)
    return plan(catalogue.read(Path(file), options), options, limit)


def ours(*arguments, **options):
    """The atoms and the cost of each answer, found in this process."""
    results = pipeline.results(planned(*arguments, **options))
    return sorted((sorted(result.atoms), result.cost or []) for result in results if result.status == "solved")


def by_clingo(files, *words):
    """Each model, as clingo reports it for these files and options."""
    control = clingo.Control(["0", "--warn=none", *words])
    control.add("\n".join(Path(file).read_text() for file in files))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return [(sorted(map(str, each.symbols(shown=True))), each.cost, each.optimality_proven) for each in models]


# Constants


@pytest.mark.parametrize("engine", ["clingo", "pysat"])
@pytest.mark.parametrize(
    ("texts", "constants"),
    [
        (["#const n=2. #const area=n*n. p(n,area)."], {"n": 3}),
        (["#const n=1. #const k=2. p(n,k)."], {"n": "k+1"}),
        (["#const n=1. #const k=2. p(n,k)."], {"n": "k+1", "k": 7}),
        (["#const area=n*n. p(area)."], {"n": "-4"}),
        (["#const area=n*n. p(area).", "#const n=5. q(1..n)."], {}),
        (["#const n=2. #const area=n*n. p(area).", "q(1..n)."], {"n": 3}),
        (["#const n=2. #const area=n*n. p(area).", "#const n=4. [override]"], {}),
        (["#const n=2. [default] p(n)."], {"n": '(f(1),"a b. %")'}),
    ],
)
def test_constants_are_as_in_clingo(texts, constants, engine):
    files = [write(f"{index}.lp", text + " {a}. :- not a." * (not index)) for index, text in enumerate(texts)]
    [(atoms, _, _)] = by_clingo(files, *(f"--const={name}={value}" for name, value in constants.items()))
    assert ours(files[0], constraints=files[1:], constants=constants, engine=engine) == [(atoms, [])]


def test_a_constant_reaches_included_files_the_check_and_the_export():
    write("main.lp", '#include "const-derived.lp".')
    assert solver.solve("main.lp", constants={"n": 3}).atoms == ["a", "p(3,9)"]
    assert solver.check_model("main.lp", "Answer: 1\na p(3,9)", constants={"n": 3})[0].status == "solved"
    write("all.lp", solver.export("main.lp", "lp", constants={"n": 3}))
    assert by_clingo(["all.lp"])[0][0] == ["a", "p(3,9)"]


@pytest.mark.parametrize(
    ("rules", "instance", "constants"),
    [
        ("#const m=n+1. on(m).", "#const n=2. node(1..n).", {"n": 4}),
        ("#const n=2. #const m=n+1.", "node(1..m).", {}),
        ("#const n=2. #const m=n+1.", "node(1..m).", {"n": 3}),
        ("", "node(1..n).", {"n": "k+1", "k": 2}),
    ],
)
def test_constants_reach_an_instance_of_rules(rules, instance, constants):
    write("rules.lp", rules + " { on(X) } :- node(X), X != k. :- node(X), X != k, not on(X). #show on/1.")
    words = (f"--const={name}={value}" for name, value in constants.items())
    [(atoms, _, _)] = by_clingo(["rules.lp", write("instance.lp", instance)], *words)
    assert ours("instance.lp", puzzle="rules.lp", constants=constants) == [(atoms, [])]


@pytest.mark.parametrize("value", ["1. b", "X", "1 % ", "1..2", '1. #include "many.lp"', "é", "1. [override] %"])
def test_a_value_must_be_one_term(value):
    with pytest.raises(solver.InputError, match="is not a term"):
        ours("const-term.lp", constants={"n": value})


# Modes


def random_program(random):
    """Some atoms are hidden, one term is shown for two reasons, and there are two priorities."""

    def literal():
        return random.choice(["", "not "]) + random.choice("abcde")

    lines = ["{ a; b; c; d }.", f"e :- {literal()}, a.", "#show a/0. #show b/0. #show e/0. #project a/0. #project c/0."]
    lines += [f":- {literal()}, {literal()}." for _ in range(2)]
    lines += [f"#show t : {literal()}." for _ in range(2)]
    lines += [f":~ {atom}. [{random.randint(-1, 2)}@{random.randint(0, 1)},{atom}]" for atom in "abcd"]
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(12))
def test_the_modes_agree_with_clingo(seed, monkeypatch):
    monkeypatch.setattr(asp, "COUNT_SAMPLE", 2)
    file = write("random.lp", random_program(Random(seed)))
    every = {frozenset(atoms) for atoms, _, _ in by_clingo([file], "--opt-mode=ignore")}
    optima = [(atoms, cost) for atoms, cost, is_proved in by_clingo([file], "--opt-mode=optN") if is_proved]
    best = {frozenset(atoms) for atoms, _ in optima}

    assert {frozenset(atoms) for atoms, _ in ours(file)} == every
    assert pipeline.count(planned(file)).number == len(every)
    assert ours(file, "--opt-mode=optN") == sorted((sorted(atoms), optima[0][1]) for atoms in best)
    assert pipeline.count(planned(file, "--opt-mode=optN")).number == len(best)
    projected = by_clingo([file], "--opt-mode=ignore", "--project")
    assert pipeline.count(planned(file, "--project")).number == len(ours(file, "--project")) == len(projected)
    for mode, combine in ("brave", frozenset.union), ("cautious", frozenset.intersection):
        for opt_mode, answers in ("ignore", every), ("optN", best):
            found = ours(file, f"--enum-mode={mode}", f"--opt-mode={opt_mode}", limit=1)
            assert [atoms for atoms, _ in found] == ([sorted(combine(*answers))] if answers else [])


def test_the_optimal_tours_have_their_cost():
    optima = sorted((atoms, cost) for atoms, cost, proved in by_clingo(["tsp.lp"], "--opt-mode=optN") if proved)
    done = cli("tsp.lp", "-n", 0, "--opt-mode=optN", "--format", "json")
    records = list(map(json.loads, done.stdout.splitlines()))
    assert sorted((each["atoms"], each["cost"]) for each in records) == optima
    assert (done.returncode, all(each["optimal"] for each in records)) == (0, True)


@pytest.mark.parametrize("engine", ["clingo", "pysat"])
def test_listed_answers_have_their_cost_and_a_note(engine):
    write("mine.lp", "{ a; b }. #minimize { 2,a : a; 3,b : b }.")
    assert ours("mine.lp", engine=engine) == [([], [0]), (["a"], [2]), (["a", "b"], [5]), (["b"], [3])]
    first, second = pipeline.results(planned("mine.lp", limit=2, engine=engine))
    assert ("--opt-mode=optN" in first.note, second.note, first.optimal) == (True, "", False)
    assert pipeline.count(planned("mine.lp", engine=engine)).summary["note"] == first.note


def test_a_cost_has_no_verdict_unless_an_optimum_was_sought():
    write("mine.lp", "{ a }. :- not a. #minimize { 2 : a }.")
    runs = planned("mine.lp"), planned("mine.lp", "--opt-mode=ignore", limit=1), planned("mine.lp", limit=1)
    assert [next(pipeline.results(each)).cost_line for each in runs] == ["cost 2\n", "cost 2\n", "cost 2 (optimal)\n"]


def test_a_bound_limits_what_is_listed():
    write("mine.lp", "{ a; b }. #minimize { 2,a : a; 3,b : b }.")
    assert ours("mine.lp", "--opt-mode=enum,2") == [([], [0]), (["a"], [2])]


def test_projection_is_counted():
    assert [pipeline.count(planned("project.lp", *words)).number for words in ([], ["--project"])] == [8, 2]


@pytest.mark.parametrize("words", [["--enum-mode=brave"], ["--opt-strategy=usc"]])
def test_an_option_that_a_count_would_ignore_is_refused(words):
    with pytest.raises(solver.InputError, match=words[0]):
        pipeline.count(planned("tsp.lp", *words))


@pytest.mark.parametrize("word", ["--project", "--opt-mode=optN", "--opt-mode=enum,20", "--enum-mode=brave"])
def test_a_mode_is_not_cross_checked_against_an_engine_that_lacks_it(word):
    with pytest.raises(solver.InputError, match="--cross-check does not go with"):
        ours("tsp.lp", word, cross_check=True)


def test_the_answer_sets_behind_consequences_are_checked():
    write("loop.lp", "{ c }. a :- b. b :- a. a :- c. :- c. :- not a.")
    with pytest.raises(solver.WrongAnswer):
        ours("loop.lp", "--supp-models", "--enum-mode=brave")


def test_a_count_checks_its_first_answers_and_stops_at_its_limit():
    write("loop.lp", "{ c; d(1..8) }. a :- b. b :- a. a :- c. :- c. :- not a.")
    with pytest.raises(solver.WrongAnswer):
        pipeline.count(planned("loop.lp", "--supp-models"))
    write("many.lp", "{ a(1..9); hidden }. #show a/1.")
    assert [str(pipeline.count(planned("many.lp", limit=limit))) for limit in (0, 100, 300)] == ["512", "100+", "300+"]


@pytest.mark.parametrize("engine", ["clingo", "pysat"])
def test_theory_atoms_are_refused(engine):
    with pytest.raises(solver.InputError, match=r"theory\.lp:2:6: theory atoms"):
        ours("theory.lp", engine=engine)


def test_incremental_mode_is_found_by_parsing():
    assert ours("nested-comment.lp") == [(["a", "b"], [])]
    assert ours(write("mine.lp", 'p("#include <incmode>"). {a}. :- a.')) == [(['p("#include <incmode>")'], [])]


def test_a_program_has_no_answer_set_or_none_within_its_horizon():
    assert solver.solve("imax-zero.lp", constants={"imax": 0}).status == "unknown"
    assert "no answer set within this horizon (up to step 1)" in solver.solve("frog.lp", constants={"imax": 2}).message
    assert solver.solve(write("mine.lp", "{a}. :- a. :- not a.")).message == "this program has no answer set"


def test_options_are_known_by_their_names():
    words = "--heur=Berkmin", "--opt-mode=nonsense", "--no-backprop", "--nothing", "--opt", "--keep"
    assert list(map(full_name, words)) == ["--heuristic", "--opt-mode", "--no-backprop", None, None, "--keep-facts"]


# Temporary files that are cut short


@pytest.fixture
def small_files(monkeypatch):
    """No file may grow beyond some bytes, as if the disk were full."""
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would cut its own files short too.
    before = resource.getrlimit(resource.RLIMIT_FSIZE)

    def attempt(size, work):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            return work()
        except solver.InputError as error:
            return "refused" if "cannot write a temporary file" in str(error) else error
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return attempt


@pytest.mark.parametrize("engine", ["clingo", "pysat"])
def test_a_ground_program_that_is_cut_anywhere_gives_no_count(engine, small_files):
    """One of these sizes ends the file just after a step, where it looks whole."""
    program = "#include <incmode>. #program step(t). { a(t) }. #program check(t). :- query(t), t < 2."
    work = planned(write("mine.lp", program), engine=engine)
    assert {small_files(size, lambda: pipeline.count(work).number) for size in range(1, 260)} == {"refused", 4}


def test_the_output_of_a_program_that_is_cut_is_refused(small_files):
    from solver.engines.programs import run_program

    command = [sys.executable, "-S", "-c", "print('x' * 999)"]
    assert small_files(500, lambda: run_program(command)) == "refused"
    assert small_files(500, lambda: ScratchFile().write(b"x" * 999)) == "refused"


def test_a_proof_that_is_cut_is_refused(small_files):
    from solver.engines.sat_solver import Sat

    with Sat() as sat:
        sat.kept = []
        sat.add([[6 * pigeon + hole for hole in range(1, 7)] for pigeon in range(7)])
        sat.add([[-one, -other] for one in range(1, 43) for other in range(one + 6, 43, 6)])
        assert small_files(4096, lambda: sat.proof([])) == "refused"
