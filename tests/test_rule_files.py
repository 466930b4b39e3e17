"""A user's own rules file, and the check of an answer against it."""

import random
import re

import clingo
import pytest
from clingo.ast import ASTType
from rule_oracles import subsets
from support import ROOT, cli

import solver
from solver.board.answer import read_answer
from solver.board.model import Board
from solver.compare import compare
from solver.core.encoding import RULE_PUZZLES, flattened
from solver.engines.syntax import in_parts
from solver.rules import check
from solver.rules.rules import bundled_rules, read_rules

QUEENS = """#const n = 8.
{ queen(R,1..n) } = 1 :- R = 1..n.
% No two queens attack each other.
:- queen(R,C), queen(S,D), R < S, |C-D| = (0; S-R).
#show queen/2.
"""
COLOURING = "{ colour(N,(r;g;b)) } = 1 :- node(N).\n:- edge(A,B), colour(A,K), colour(B,K).\n"

# Rules that a careless check would get wrong: loops, hidden choices, ranges, bounds, and variables that may clash.
SNIPPETS = [
    "{ p(1..3) }.",
    "1 { p(1;2) } 1 :- h(1).",
    "{ p(X) : d(X) } :- #count { X : h(X) } > 1.",
    "{ p(X) : h(X) } 1.",
    "{ p(X); h(X) } = 1 :- d(X).",
    "{ p(X+1) } :- p(X), X < 3.",
    "{ q } :- not p(2).",
    "{ h(1..2) }.",
    "p(1) :- p(2). p(2) :- p(1).",
    "p(X) :- h(X).",
    "p(3) ; q.",
    "q :- not h(1). h(1) :- not q.",
    "2 <= #sum { X : p(X) : d(X) } <= 3.",
    ":- p(1), not q.",
    ":- p(X) : h(X).",
    ":- #count { X : p(X) } = 2.",
    "#show q : h(2).",
    "#show p(X) : h(X), X > 1.",
]


def write(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def accepted(rules, atoms):
    try:
        check.check(rules, Board(), read_answer("\n".join(atoms)))
    except solver.WrongAnswer:
        return False
    return True


@pytest.mark.parametrize("reuse_after", [0, 100])
def test_the_check_accepts_just_the_answer_sets_of_random_rules(tmp_path, monkeypatch, reuse_after):
    monkeypatch.setattr(check, "CHECKS_BEFORE_REUSE", reuse_after)
    rng = random.Random(reuse_after)
    for _ in range(25):
        text = "\n".join(["d(1..3). #show p/1. #show q/0.", *rng.sample(SNIPPETS, rng.randint(2, 5))])
        control = clingo.Control(["0"], logger=lambda *_: None)
        control.add(text)
        control.ground([("base", [])])
        with control.solve(yield_=True) as models:
            expected = {frozenset(map(str, model.symbols(shown=True))) for model in models}
        rules = read_rules(write(tmp_path, "random.lp", text))
        assert {atoms for atoms in subsets(["p(1)", "p(2)", "p(3)", "q"]) if accepted(rules, atoms)} == expected, text


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("queen(1..4,1).", '"No two queens attack each other" (queens.lp:4) fails where R = 1, C = 1, S = 2'),
        ("queen(1,2;2,4;3,1).", "(queens.lp:2) fails where R = 4"),
        ("queen(1,2;2,4;3,1;4,3;9,9).", "it has queen(9,9), which the rules do not derive"),
    ],
)
def test_a_wrong_answer_is_told_the_rule_that_it_breaks(tmp_path, encoding, message):
    rules = write(tmp_path, "queens.lp", QUEENS)
    with pytest.raises(solver.WrongAnswer, match=re.escape(message)):
        solver.solve(puzzle=rules, encoding=write(tmp_path, "fast.lp", encoding), constants={"n": 4})


def test_a_broken_rule_is_placed_on_the_grid_and_a_missing_atom_is_named(tmp_path):
    with pytest.raises(solver.WrongAnswer, match=r"are not neighbours.* at row 1, column 1 and row 1, column 2"):
        solver.solve([[1, 2]], puzzle="hitori", encoding=write(tmp_path, "all.lp", "shaded(C) :- cell(C)."))
    rules = write(tmp_path, "copy.lp", "{ label(C,1) } = 1 :- cell(C). shaded(C) :- label(C,1).")
    with pytest.raises(solver.WrongAnswer, match=r"it lacks shaded"):
        solver.solve(". .", puzzle=rules, encoding=write(tmp_path, "labels.lp", "label(C,1) :- cell(C)."))


def test_a_model_from_outside_cannot_add_rules_to_the_check(tmp_path):
    output = '{"Call": [{"Witnesses": [{"Value": ["queen(1,1)). a((1"]}]}]}'
    rules = write(tmp_path, "queens.lp", QUEENS)
    with pytest.raises(solver.WrongAnswer, match="is not an atom"):
        solver.check_model(rules, output, puzzle=rules)


def test_rules_with_no_grid_are_solved_counted_and_explained(tmp_path):
    queens, colouring = write(tmp_path, "queens.lp", QUEENS), write(tmp_path, "colouring.lp", COLOURING)
    assert cli("count", "--puzzle", queens, "-c", "n=6", "--cross-check").stdout == "4\n"
    assert str(solver.solve(puzzle=queens, constants={"n": 1})) == "queen(1,1)"
    assert solver.count("#const n = 5.", puzzle=queens).number == 10
    assert solver.solve(puzzle=queens, constants={"n": 3}).message == "this program has no answer set"
    assert solver.count("node(1..3). edge(1,2). edge(2,3).", puzzle=colouring).number == 12
    assert solver.explain(puzzle=queens, constants={"n": 3}).status == "impossible"
    with pytest.raises(solver.InputError, match="-c m: the rules have no constant"):
        solver.explain(puzzle=queens, constants={"m": 3})
    conflict = solver.explain("node(1..5). edge(1,2..5). edge(2,3..4). edge(3,4).", puzzle=colouring).details
    assert (len(conflict["conflict"]), "node(5)" in conflict["conflict"]) == (10, False)


@pytest.mark.parametrize("text", ["{ shaded(C) } :- cell(C).", '#include "common/loop.lp".', "a :- size(2,_)."])
def test_rules_that_speak_of_a_grid_do_not_run_without_one(tmp_path, text):
    with pytest.raises(solver.InputError, match="these rules need a grid"):
        solver.count(puzzle=write(tmp_path, "mine.lp", text))


def test_rules_in_rounds_are_refused(tmp_path):
    with pytest.raises(solver.InputError, match="cannot be grounded in rounds"):
        solver.count(puzzle=write(tmp_path, "mine.lp", "more(1). #program round(t). { b(t) }."))


def test_rules_may_make_their_own_grid(tmp_path):
    assert solver.count(puzzle=write(tmp_path, "mine.lp", "cell((0,0..2)). { shaded(C) } :- cell(C).")).number == 8


def test_a_constraint_with_a_pool_is_named_when_it_is_broken(tmp_path):
    rules = write(tmp_path, "mine.lp", "{ p(1..2,a) }.\n:- p(X,K;Y,K).")
    with pytest.raises(solver.WrongAnswer, match=r"mine.lp:2\) fails where K = a"):
        solver.solve(puzzle=rules, encoding=write(tmp_path, "fast.lp", "p(1,a)."))


def test_answers_that_look_alike_count_once(tmp_path):
    hidden = write(tmp_path, "hidden.lp", "{ shaded(C) } :- cell(C). { aux(1..3) }. #project aux/1.")
    assert solver.count(". .", puzzle=hidden).number == 4
    directed = write(tmp_path, "directed.lp", '#include "common/grid.lp". { step(C,D) : next_to(C,D) } = 1.')
    assert solver.count(". . .", puzzle=directed).number == 2


def test_an_encoding_may_show_more_and_draw_from_the_other_end(tmp_path):
    encoding = write(tmp_path, "back.lp", "step((0,1),(0,0)). helper(1). #show helper/1.")
    result = solver.solve([[1, 1]], puzzle="numberlink", encoding=encoding)
    assert (result.steps, result.atoms) == ([((0, 0), (0, 1))], [])


def test_clues_reach_the_rules_as_terms_and_come_back_as_labels(tmp_path):
    rules = write(tmp_path, "echo.lp", "#show label(C,V) : clue(C,V). #show size/2.")
    grid = '12 w 2n\n? A"\\ not'
    assert 'clue((0,2),(2,n)).\nclue((1,0),"?").' in solver.export(grid, puzzle=rules)
    result = solver.solve(grid, puzzle=rules)
    assert ([value for _, value in result.labels], result.atoms) == ([12, "w", "2n", "?", 'A"\\', "not"], ["size(2,3)"])


def test_a_rules_file_is_compared_with_an_encoding(tmp_path):
    rules, lax = write(tmp_path, "colouring.lp", COLOURING), write(tmp_path, "lax.lp", "colour(N,r) :- node(N).")
    graph = write(tmp_path, "graph.txt", "node(1..2). edge(1,2).")
    rows = compare(graph, ["clingo", "pysat", str(lax)], puzzle=str(rules)).rows
    assert [row.status for row in rows] == ["solved", "solved", "wrong"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p(X) :- not q(X).", r"bad.lp:1:1: error: unsafe"),
        ("p.\n%@ clue 1", r"bad.lp:2:1: unknown declaration 'clue'"),
        ("p.\n%@ times often", r"bad.lp:2:1: expected a line such as `%@ times 2`"),
        ("% nothing yet", "derive nothing"),
    ],
)
def test_a_bad_rules_file_is_refused_with_its_position(tmp_path, text, message):
    with pytest.raises(solver.InputError, match=message):
        solver.solve(". .", puzzle=write(tmp_path, "bad.lp", text))


@pytest.mark.parametrize("name", ["tutorial-rules.md", "encodings.md"])
def test_the_manual_does_what_it_says(name, tmp_path):
    """A block under a line that ends in `NAME`: joins that file. In any other, `$` marks a command above its output."""
    page, commands = (ROOT / "docs" / name).read_text("utf-8"), 0
    for file_name, block in re.findall(r"(?s)(?:`([\w.]+)`:\n\n)?```\w*\n(.*?)```", page):
        if file_name:
            with (tmp_path / file_name).open("a", encoding="utf-8") as file:
                file.write(block)
        for command, expected in re.findall(r"(?m)^\$ solve (.*)\n((?:[^$].*\n)*)", block):
            done = cli(*command.split(), cwd=tmp_path)
            # Where a wrong answer fails depends on which one the solver finds first.
            assert expected.partition(" fails at")[0] in (done.stdout or done.stderr), command
            assert done.returncode in (0, 1, 4)
            commands += 1
    assert commands >= 5


@pytest.mark.parametrize("name", RULE_PUZZLES)
def test_the_files_beside_the_rules_add_nothing_to_solving(name):
    """After an #include, clingo goes back to the base part."""
    rules = bundled_rules(name)
    beside = flattened([rules.extended])[len(flattened([rules.script])) :]
    added = (statement for script in beside for statement in in_parts(script))
    assert [str(statement) for statement in added if statement.ast_type == ASTType.Rule] == []
