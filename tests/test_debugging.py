"""`explain` for logic programs, against plain clingo."""

import json
import random
import re
from itertools import combinations, product

import clingo
import pytest
from support import ROOT, classic

import solver
from solver import debugging
from solver.core import progress
from solver.settings import Options
from solver.solving import catalogue

COLOURING = """col(r;g;b).
% Each node has one colour.
1 { colour(X,C) : col(C) } 1 :- node(X).
% Neighbours differ.
:- edge(X,Y), colour(X,C), colour(Y,C).
#show colour/2.
"""
QUEENS = """#const n = 3.
{ q(R,1..n) } = 1 :- R = 1..n.
:- q(R,C), q(S,C), R < S.
:- q(R,C), q(S,D), R < S, |C-D| = S-R.
"""
PIGEONS = """pigeon(1..4). hole(1..3).
1 { in(P,H) : hole(H) } :- pigeon(P).
:- hole(H), #count { P : in(P,H) } > 1.
"""
HANOI = """{ move(D,P,T) : disk(D), peg(P) } = 1 :- moves(M), T = 1..M.
move(D,T) :- move(D,_,T).
on(D,P,0) :- init_on(D,P).
on(D,P,T) :- move(D,P,T).
on(D,P,T+1) :- on(D,P,T), not move(D,T+1), not moves(T).
blocked(D-1,P,T+1) :- on(D,P,T), not moves(T).
blocked(D-1,P,T) :- blocked(D,P,T), disk(D).
:- move(D,P,T), blocked(D-1,P,T).
:- move(D,T), on(D,P,T-1), blocked(D,P,T).
:- goal_on(D,P), not on(D,P,M), moves(M).
#show move/3.
"""
TOWERS = "peg(a;b;c). disk(1..2). init_on(1..2,a). goal_on(1..2,c). moves(2)."
CYCLE = """{ cycle(X,Y) : edge(X,Y) } = 1 :- node(X).
:- node(Y), #count { X : cycle(X,Y) } != 1.
reached(Y) :- cycle(1,Y).
reached(Y) :- cycle(X,Y), reached(X).
% Every node is reached.
:- node(Y), not reached(Y).
#show cycle/2.
"""
GRAPH = "node(1..5). edge(1,2;2,1;2,3;2,4;3,4;3,5;4,5;5,3;5,1)."
TOUR = "cycle(1,2) cycle(2,3) cycle(3,4) cycle(4,5) cycle(5,1)"
BLOCKS = """#include <incmode>.
#program base.
block(a;b;c). place(table). place(X) :- block(X).
on(a,table,0;b,table,0;c,a,0). goal(a,b;b,c).
#program step(t).
{ move(X,Y,t) : block(X), place(Y), X != Y } = 1.
:- move(X,Y,t), on(A,X,t-1).
:- move(X,Y,t), on(B,Y,t-1), B != X, Y != table.
on(X,Y,t) :- move(X,Y,t).
on(X,Y,t) :- on(X,Y,t-1), not move(X,_,t).
#program check(t).
:- query(t), goal(X,Y), not on(X,Y,t).
#show move/3.
"""


@pytest.fixture
def explain(tmp_path):
    """As `solve explain program.lp instance.lp` does, but in this process."""

    def run(program, instance="", **keywords):
        (first := tmp_path / "program.lp").write_text(program)
        (second := tmp_path / "instance.lp").write_text(instance)
        options = Options(constraints=[second] if instance else [], **keywords)
        return debugging.explain(catalogue.read(first, options), options)

    return run


def answer_sets(program):
    control = clingo.Control(["0"], logger=lambda *_: None)
    control.add(program)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return {frozenset(map(str, model.symbols(shown=True))) for model in models}


def with_only(program, constraints):
    """Of a program with one statement to a line: without what it forbids, but for some ground constraints."""
    lines = [re.sub(r"^\d* *(\{.*\})[ =\d]*", r"\1 ", line) for line in program.splitlines() if line[:2] != ":-"]
    for constraint in constraints:
        rule = program.splitlines()[constraint["line"] - 1]
        assert rule == constraint["rule"]
        tests = "".join(f"; {name} = {value}" for name, value in constraint["bindings"].items())
        lines.append(f"{rule[:-1]}{tests}.")
    return "\n".join(lines)


def assert_minimal_core(program, instance, advice):
    core = advice.details["constraints"]
    assert (advice.status, advice.details["minimal"], bool(core)) == ("impossible", True, True)
    assert not answer_sets(with_only(program, core) + instance)
    for rest in combinations(core, len(core) - 1):
        control = clingo.Control(logger=lambda *_: None)
        control.add(with_only(program, rest) + instance)
        control.ground([("base", [])])
        assert control.solve().satisfiable


def findings(advice):
    found = list(advice.details["findings"])
    for finding in found:
        found += finding["because"]
    return found


def texts(advice):
    return [finding["text"] for finding in findings(advice)]


@pytest.mark.parametrize(
    ("program", "instance"),
    [(COLOURING, "node(1..5). edge(1,2..5;2,3..4;3,4)."), (QUEENS, ""), (PIGEONS, ""), (HANOI, TOWERS)],
    ids=["colouring", "queens", "pigeons", "hanoi"],
)
def test_the_ground_constraints_conflict_and_none_is_spare(explain, program, instance):
    assert_minimal_core(program, instance, explain(program, instance))


def random_program(rng):
    def literal():
        return f"{rng.choice(['', '', 'not '])}{rng.choice('abpq')}({rng.choice(['X', 'X', '3-X', '1'])})"

    def body():
        return ", ".join(["d(X)", *(literal() for _ in range(rng.randint(1, 2)))])

    lines = ["d(1..2).", f"{rng.randint(0, 1)} {{ a(X); b(X) }} {rng.randint(1, 2)} :- d(X)."]
    lines += [f"{rng.choice('pq')}(X) :- {body()}." for _ in range(3)]
    lines += [f":- {body()}." for _ in range(rng.randint(1, 2))]
    return "\n".join(line for line in lines if not re.match(r"(\w\(X\)) :-.*not \1", line)) + "\n"


@pytest.mark.parametrize("seed", range(40))
def test_random_programs_are_judged_as_clingo_judges_them(explain, seed):
    rng = random.Random(seed)
    program = random_program(rng) + "#show a/1. #show p/1.\n"
    answers, advice = answer_sets(program), explain(program)
    if answers:
        assert (advice.status, advice.details["unique"]) == ("solved", len(answers) == 1)
    elif answer_sets(with_only(program, [])):
        assert_minimal_core(program, "", advice)
    else:
        assert (advice.details["constraints"], findings(advice)[0]["kind"]) == ([], "odd loop")

    expected = {f"{name}({number})" for name, number in product("ap", (1, 2)) if rng.random() < 0.5}
    names = {atom[0] for atom in expected} or "ap"
    advice = explain(program, expected=" ".join(sorted(expected)))

    def has_it(program):
        return any({atom for atom in answer if atom[0] in names} == expected for answer in answer_sets(program))

    assert advice.details["expected"] == has_it(program)
    if not advice.ok:
        assert advice.details["findings"]
        assert bool(advice.details["constraints"]) == has_it(with_only(program, []))
        assert not has_it(with_only(program, advice.details["constraints"]))


def test_a_conflict_is_told_with_lines_comments_and_bindings(explain):
    assert str(explain(COLOURING.replace(";g;b", ""), "node(1..3). edge(2,3).")).splitlines() == [
        "The program has no answer set. These 3 ground constraints cannot all hold, and none of them is spare.",
        "",
        "program.lp:3 with X = 2, 3",
        "  | % Each node has one colour.",
        "  | 1 { colour(X,C) : col(C) } 1 :- node(X).",
        "",
        "program.lp:5 with (X,Y,C) = (2,3,r)",
        "  | % Neighbours differ.",
        "  | :- edge(X,Y), colour(X,C), colour(Y,C).",
    ]


def test_each_draft_for_a_limit_is_true(explain, monkeypatch):
    drafts = []
    monkeypatch.setattr(progress, "keeper", lambda advice: drafts.append(json.loads(advice.render("json"))))
    explain(HANOI, TOWERS)
    assert (drafts[0]["reason"], drafts[0]["minimal"]) == ("The program has no answer set.", False)
    cores = [draft["constraints"] for draft in drafts if draft["constraints"] and not draft["minimal"]]
    assert cores
    assert not any(answer_sets(with_only(HANOI, core) + TOWERS) for core in cores)


def test_facts_that_conflict_are_found_without_grounding_for_ever(tmp_path):
    (rules := tmp_path / "hanoi.lp").write_text(HANOI)
    details = solver.explain(TOWERS.replace("a;b;c", "a;c"), puzzle=rules).details
    assert details["constraints"]
    assert not answer_sets(HANOI + "".join(f"{fact}." for fact in details["conflict"]))


def test_an_incremental_program_is_explained_at_its_last_step(explain):
    advice = explain(BLOCKS, constants={"imax": 3})
    assert advice.reason.startswith("The program has no answer set up to step 2.")
    assert {each["bindings"]["t"] for each in advice.details["constraints"] if each["line"] == 12} == {"2"}
    assert "at step 3" in explain(BLOCKS, expected="move(c,table,1) move(b,c,2) move(a,b,3)").reason
    [broken] = explain(BLOCKS, expected="move(b,c,1) move(a,b,2)").details["constraints"]
    assert (broken["line"], broken["bindings"]) == (7, {"t": "2", "X": "a", "Y": "b", "A": "c"})


@pytest.mark.parametrize(
    ("program", "rules"),
    [
        ("{a}. f :- a, not f. f :- not a, not f.", ["f :- a, not f.", "f :- not a, not f."]),
        ("{a}. b(1;2). p(X) :- b(X). -p(2).", [":- p(X1), -p(X1)."]),
        ("{a}. e(1,2;2,1;2,3). #edge (X,Y) : e(X,Y).", ["#edge (X,Y) : e(X,Y)."] * 2),
    ],
)
def test_what_forbids_without_being_a_constraint_is_blamed(explain, program, rules):
    assert [each["rule"] for each in explain(program).details["constraints"]] == rules


def test_an_odd_loop_is_named_and_an_even_one_is_not(explain):
    advice = explain("a :- not b.\nb :- not a.\np :- not q.\nq :- p.\ntop :- p, top.\n:- a.\n#show a/0.")
    assert "No constraint is to blame" in advice.reason
    assert [finding["line"] for finding in findings(advice)] == [3, 4]


def test_a_program_with_answers_has_their_number_and_cost(explain):
    details = explain("1 { a; b } 1. #minimize { 3 : a; 2 : b }.").details
    assert details | {"differences": sorted(details["differences"])} == {
        "unique": False,
        "differences": ["a", "b"],
        "cost": [2],
        "optimal": True,
    }


@pytest.mark.parametrize(
    "written",
    [
        TOUR,
        TOUR.replace(" ", ". % one\r\n") + ".",
        "{" + TOUR.replace(" ", ", ") + "}",
        f"Solving...\nAnswer: 1\ncycle(2,1)\nOptimization: 3\nAnswer: 2\n{TOUR}\nOPTIMUM FOUND\n\nModels : 2",
        f"{TOUR}\nSATISFIABLE\n",
        json.dumps({"Call": [{"Witnesses": [{"Value": TOUR.split()}]}]}),
        "cycle(1,2;2,3;3,4;4,5;5,1).",
        "cycle(2,3) ...",
        TOUR.split(),
    ],
)
def test_an_expected_answer_is_read_in_any_usual_form(explain, written):
    assert explain(CYCLE, GRAPH, expected=written).details["expected"] is True


def test_an_expected_answer_with_a_variable_is_refused_at_its_line(explain, tmp_path):
    (file := tmp_path / "expected.txt").write_text("cycle(1,2).\ncycle(2,X).\n")
    with pytest.raises(solver.InputError, match=r"expected.txt:2: .* found cycle\(2,X\)"):
        explain(CYCLE, GRAPH, expected=file)


def test_a_positive_loop_is_followed_round(explain):
    advice = explain(CYCLE, GRAPH, expected="cycle(1,2) cycle(2,1) cycle(3,4) cycle(4,5) cycle(5,3)")
    assert [(each["line"], each["bindings"]) for each in advice.details["constraints"]] == [
        (6, {"Y": number}) for number in "345"
    ]
    assert [(each["kind"], each["atom"]) for each in findings(advice)][-1] == ("loop", "reached(3)")


@pytest.mark.parametrize(
    ("right", "slip", "sentence"),
    [
        ("cycle(1,Y)", "cylce(1,Y)", "No fact or rule gives cylce(1,1). Nothing defines cylce/2; is cycle/2 meant?"),
        ("reached(Y) :- cycle(X", "raeched(Y) :- cycle(X", "Nothing reads raeched/1; is that meant to be reached/1?"),
        ("4,5;", "5,4;", "No fact or rule gives edge(4,5). There is edge(5,4)."),
        ("reached(X).", "reached(X), X < Y.", "with Y = 1, X = 5, but X < Y does not hold."),
        ("!= 1", "!= 2", "The count is 1, from 5."),
        ("#show", "cycle(Y,X) :- cycle(X,Y), X = 4. #show", "cycle(5,4) follows from program.lp:7 with X = 4, Y = 5."),
    ],
)
def test_a_planted_slip_is_reached(explain, right, slip, sentence):
    advice = explain(CYCLE.replace(right, slip), GRAPH.replace(right, slip), expected=TOUR)
    assert any(text.endswith(sentence) for text in texts(advice)), str(advice)


def test_shown_terms_and_hidden_choices(explain):
    program = "{ in(1..3) }. { hidden }. :- in(1), hidden. :- in(1), not hidden. #show. #show took(X) : in(X)."
    assert explain(program, expected="took(2)").ok
    assert len(explain(program, expected="took(1)").details["constraints"]) == 2
    assert explain(program, expected="took(4)").details["missing"] == ["took(4)"]


def test_an_encoding_is_held_against_the_solution_of_its_puzzle(tmp_path):
    right = (ROOT / "encodings/alcazar/directed.lp").read_text()
    (mine := tmp_path / "mine.lp").write_text(right.replace("reached(C), arc(C,D)", "reached(C), arc(D,C)"))
    advice = solver.explain(classic(1), encoding=mine)
    assert (advice.status, advice.details["solvable"]) == ("impossible", True)
    assert "reached(D) :- reached(C), arc(D,C)." in [finding.get("rule") for finding in findings(advice)]
    petersen = ROOT / "instances/graphs/petersen.col"
    assert solver.explain(petersen, encoding="directed").details["solvable"] is False
    with pytest.raises(solver.InputError, match="only if it is a logic program"):
        solver.explain(classic(1), encoding="lazy")
