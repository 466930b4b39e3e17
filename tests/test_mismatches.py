"""Warnings of conditions that can never hold, and of declared clues that no rule reads."""

import pytest

from solver.board.declarations import declared_in
from solver.core.encoding import BUNDLED, RULE_PUZZLES, Script
from solver.engines.scripts import read_program
from solver.rules.mismatches import mismatches
from solver.rules.rules import read_rules

START = "{ shaded(C) } :- cell(C). #show shaded/1.\n"


def warnings(clues, text):
    script = Script("mine.lp", f"%@ clues {clues}\n{START}{text}")
    return list(mismatches(script, declared_in(script, "mine")))


@pytest.mark.parametrize("condition", ["clue(C,(A,B))", "clue(C,V), V = (A,B)", "#count { A : clue(C,(A,_)) } > 0"])
def test_a_tuple_of_the_wrong_length_is_named_with_the_right_one(condition):
    constraint, pattern = warnings("N.N", f":- shaded(C), {condition}.")
    assert constraint.startswith("mine.lp:3: warning: clue(C,")
    assert '2.3 is the term (2,".",3)' in constraint
    assert "`%@ clues N.N` has no effect" in pattern


@pytest.mark.parametrize(
    ("clues", "text", "words"),
    [
        ("w b", ":- clue(C,w), shaded(C). :- clue(C,b), not shaded(C). :- clue(C,g).", "clue(C,g) can never hold"),
        ("0..4", ":- clue(C,0). :- clue(C,5).", "clue(C,5) can never hold"),
        ("0..4 *", ":- clue(C,N+1), shaded(C).", 'no rule reads a clue such as *, which is the term "*"'),
        ("5..2 x", ":- clue(C,V), shaded(C).", "no number lies in this range"),
        ("x", "way(up;down). :- clue(C,x), way(left).", "no rule derives such a way/1"),
    ],
)
def test_what_can_never_match_is_named(clues, text, words):
    [warning] = warnings(clues, text)
    assert words in warning


def test_what_may_match_is_not():
    text = '#const k=1. p(k). :- p(2), clue(C,(A,".",B)). :- clue(C,(N,n)), -q(N). -q(1). :- clue(C,(x;1..2)).'
    assert warnings("N.N Nn 1.. x ?", text) == []


@pytest.mark.parametrize("name", RULE_PUZZLES[::4])
def test_a_copy_of_bundled_rules_gets_no_warning(name):
    script = read_program("mine.lp", text=(BUNDLED / name / "rules.lp").read_text("utf-8"))
    assert list(mismatches(script, declared_in(script, name))) == []


def test_the_user_is_told_once(tmp_path, capsys):
    (tmp_path / "mine.lp").write_text(f"%@ clues x\n{START}:- clue(C,x), shaded(C). :- clue(C,y).")
    read_rules(tmp_path / "mine.lp")
    read_rules(tmp_path / "mine.lp")
    assert capsys.readouterr().err.count("can never hold") == 1
