"""Any logic program: as its users type it, with costs, and in incremental mode."""

import json
import shutil
from itertools import combinations
from pathlib import Path
from random import Random

import clingo
import pytest
from support import cli

import solver
from solver.compare import grade
from solver.rules import check

PROGRAMS = Path(__file__).parent / "programs"
COVER = """{ in(N) } :- weight(N,_).
:- edge(A,B), not in(A), not in(B).
#minimize { W@1,N : in(N), weight(N,W) }.
#minimize { 1,N : in(N) }.
#show in/1.
"""
# Eleven of twelve pigeons find a hole at once. That twelve cannot takes hours to prove.
PIGEONS = """{ sits(P,1..11) } 1 :- P = 1..12.
:- sits(P,H), sits(Q,H), P < Q.
#minimize { 1,P : P = 1..12, not sits(P,_) }.
"""
both_engines = pytest.mark.parametrize("engine", ["clingo", "pysat"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(PROGRAMS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


@both_engines
def test_incremental_mode_ends_at_the_first_horizon_with_an_answer(engine):
    assert str(solver.solve(puzzle="frog.lp", engine=engine)) == "hop(2,1) hop(2,2)"
    assert solver.count("frog.lp", engine=engine, constants={"imin": 4}).number == 3
    assert solver.solve("frog.lp", engine=engine, constants={"imax": 2}).status == "impossible"


def test_an_answer_to_an_incremental_program_is_checked():
    assert solver.check_model("frog.lp", "Answer: 1\nhop(2,2) hop(2,1)\n")[0].status == "solved"
    with pytest.raises(solver.WrongAnswer):
        solver.check_model("frog.lp", "Answer: 1\nhop(1,1) hop(2,2)\n")


@pytest.mark.parametrize(
    ("part", "cure"),
    [("step(t)", "add `#include <incmode>.`"), ("extra", "move its rules"), ("draw", "did you mean `#program drawing")],
)
def test_a_part_that_nothing_grounds_is_refused(part, cure):
    with pytest.raises(solver.InputError, match=f"mine.lp:2:1: nothing grounds .*{cure}"):
        solver.solve(puzzle=write("mine.lp", f"{{ a }}.\n#program {part}.\n:- a."))


@pytest.mark.parametrize("name", ["underscore.lp", "external.lp"])
def test_what_clingo_treats_specially_is_counted(name):
    copy = write("copy.lp", Path(name).read_text() + "% checked against the rules, as it is another file")
    assert solver.count(puzzle=name).number == solver.count(puzzle=name, encoding=copy).number == 4


@both_engines
def test_optima_agree_with_brute_force(engine):
    write("cover.lp", COVER)
    for random in map(Random, range(6)):
        weights, edges = [random.randint(-1, 6) for _ in range(6)], random.sample(list(combinations(range(6), 2)), 7)
        facts = [f"weight({node},{weight})." for node, weight in enumerate(weights)] + [
            f"edge{edge}." for edge in edges
        ]
        subsets = (set(nodes) for size in range(7) for nodes in combinations(range(6), size))
        covers = (nodes for nodes in subsets if all(nodes.intersection(edge) for edge in edges))
        least = min([sum(weights[node] for node in nodes), len(nodes)] for nodes in covers)
        result = solver.solve(" ".join(facts), puzzle="cover.lp", engine=engine)
        assert (result.cost, result.optimal) == (least, True)


@pytest.mark.parametrize(
    ("encoding", "cost", "optimal"),
    [
        (COVER + "% the same", [2, 1], True),
        ("in(1;2).", [7, 2], False),
        (COVER.replace("W@1", "-W@1"), [7, 2], False),
    ],
)
def test_the_cost_is_that_of_the_rules_whatever_the_encoding_says(encoding, cost, optimal):
    given = {"puzzle": write("cover.lp", COVER), "encoding": write("mine.lp", encoding)}
    record = solver.solve("weight(1,5). weight(2,2). edge(1,2).", **given).to_dict()
    assert (record["cost"], record["optimal"]) == (cost, optimal)


@pytest.mark.parametrize("limit", ["--time-limit=1", "--solve-limit=200", "--engine=pysat --time-limit=1"])
def test_a_limit_leaves_the_best_answer_so_far(limit):
    done = cli(write("pigeons.lp", PIGEONS.replace("12", "30").replace("11", "29")), *limit.split())
    cost = 30 - done.stdout.count("sits(")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (3, f"cost {cost} (not proved optimal)")
    assert "limit" in done.stderr


@pytest.mark.parametrize("names", [("cover.lp", "a.lp"), ("a.asp", "cover.pl"), ("a.lp", "--encoding", "cover.lp")])
def test_files_are_one_program_in_any_order_and_have_no_grid_fields(names):
    for name in names:
        if "." in name:
            write(name, COVER if "cover" in name else "weight(1,5; 2,2). edge(N,N+1) :- weight(N,5).")
    record = json.loads(cli(*names, "--format", "json").stdout)
    assert (record["atoms"], record["cost"], record["optimal"]) == (["in(2)"], [2, 1], True)
    assert not {"steps", "fences", "shaded", "labels"} & record.keys()
    assert {"models", "choices", "restarts"} <= record["stats"].keys() - {"cells"}


def test_with_no_show_all_atoms_are_shown_as_clingo_does():
    rules, facts = "path(X,Y) :- link(X,Y). path(X,Z) :- path(X,Y), link(Y,Z).", 'link(1,"a b"). link("a b",(2,)).'
    control = clingo.Control()
    control.add(rules + facts)
    control.ground([("base", [])])
    result = solver.solve(write("rules.asp", rules), constraints=[write("facts.lp", facts)])
    assert sorted(result.atoms) == sorted(str(atom.symbol) for atom in control.symbolic_atoms)


def test_a_head_cycle_passes_the_check():
    assert solver.solve(write("mine.lp", "a; b. a :- b. b :- a.")).atoms == ["a", "b"]


def test_each_file_of_a_folder_is_an_instance():
    write("all/one.asp", "edge(1,2).")
    write("all/two.asp", "edge(1,2). edge(2,3). edge(3,1).")
    assert cli("count", "colouring.lp", "all").stdout == "all/one.asp: 2\nall/two.asp: 0\n"


def test_a_graph_file_becomes_facts():
    assert solver.count("square.col", puzzle="colouring.lp").number == 2
    assert solver.count("square.col", constraints=["colouring.lp"]).number == 2


def test_constraints_on_a_graph_keep_their_meaning():
    graph = write("k4.lp", "edge(X,Y) :- X = 1..4, Y = X+1..4.")
    assert solver.count(graph).number == 3
    assert solver.count(graph, constraints=[write("more.lp", "{ spare }. :- step(1,2). :- step(2,1).")]).number == 1


def test_a_long_instance_is_read_like_a_short_one():
    ring = "% a ring\n" + "".join(f"edge({node}, {(node + 1) % 1000}).\n" for node in range(1000))
    assert solver.count(ring, puzzle="colouring.lp").number == 2
    assert solver.count(ring + "edge(0,(2;4)).", puzzle="colouring.lp").number == 0


def test_directives_among_many_facts_are_found_on_their_lines():
    facts = "".join(f"p({number}).\n" for number in range(2000))
    text = f"{{ a }}.\n:- not a,\n{facts}#minimize {{ 2 : a }}.\n{facts}#show a/0.\n"
    result = solver.solve(write("long.lp", text))
    assert (result.atoms, result.cost) == (["a"], [2])
    with pytest.raises(solver.InputError, match=r"long\.lp:4005:1: nothing grounds"):
        solver.solve(write("long.lp", text + "#program other."))


def test_the_rules_are_not_grounded_again_for_the_check(monkeypatch):
    monkeypatch.setattr(check, "ground", None)
    assert solver.solve("edge(1,2).", puzzle="colouring.lp").status == "solved"


def test_an_answer_set_that_is_only_supported_fails_the_check():
    write("loop.lp", "{ c }. a :- b. b :- a. a :- c. :- c. :- not a.")
    with pytest.raises(solver.WrongAnswer):
        solver.solve("loop.lp", clingo_options=["--supp-models"])


INDEPENDENT = "in(X) :- node(X), not out(X). out(X) :- node(X), not in(X). :- edge(X,Y), in(X), in(Y)."
TRIANGLE = "node(1..3). edge(1,2). edge(2,3). edge(3,1)."


@pytest.mark.parametrize(
    ("first", "second", "number"),
    [
        (TRIANGLE, INDEPENDENT, 4),
        (INDEPENDENT, TRIANGLE, 4),
        (TRIANGLE, "{ on(X) } :- node(X), not label(X,off). #show on/1.", 8),
        ("cell(1..2). { on(X) } :- cell(X).", "", 4),
        ("%* #include <incmode>. *% { a }. :- query(_).", "", 2),
    ],
)
def test_a_program_is_not_taken_for_a_puzzle(first, second, number):
    assert solver.count(write("first.lp", first), constraints=[write("second.lp", second)]).number == number


def test_a_program_needs_no_file_and_a_graph_no_header():
    assert "path(1,1)" in solver.solve(TRIANGLE + "path(X,Y) :- edge(X,Y). path(X,Z) :- path(X,Y), edge(Y,Z).").atoms
    assert cli("-", stdin="{ a }. :- not a.").stdout == "a\n"
    assert solver.count([(1, 2), (2, 3)], puzzle="colouring.lp").number == 2
    assert solver.count("square.col", encoding="colouring.lp").number == 2


def test_a_folder_keeps_instances_that_show_or_forbid_and_names_what_it_passes_over():
    write("all/one.lp", "%* { *% edge(1,2). :- colour(1,1). #show colour/2.")
    write("all/other.lp", "{ a }.")
    done = cli("count", "colouring.lp", "all")
    assert (done.stdout, "all/other.lp: passed over" in done.stderr) == ("1\n", True)


def test_lemmas_make_no_submission_right():
    rules, lemmas = "{ a; b }. :- a, b. #show a/0. #show b/0.", "{ a; b }. #program lemmas. :- a, b."
    [marked] = grade([write("class/mine.lp", lemmas)], puzzle=write("rules.lp", rules), random=0)
    assert marked.verdict == "too weak"


def test_projection_hides_no_better_answer():
    write("mine.lp", "{ p; q }. #minimize { 5 : not q; 1 : p }. #show p/0.")
    assert solver.solve("mine.lp", clingo_options=["--project"]).cost == [0]


def test_a_fault_of_a_later_step_is_the_programs():
    with pytest.raises(solver.InputError, match="redefinition"):
        solver.solve(
            write("mine.lp", "#include <incmode>. #program step(t). { a }. #program check(t). :- query(t), t < 3.")
        )


def test_a_file_may_force_a_step_of_a_tour():
    assert solver.solve("square.col", constraints=[write("more.lp", "step(1,2) :- node(1).")]).path == [1, 2, 3, 4]
