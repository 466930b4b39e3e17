"""Doors are a declaration, so a copy of Alcazar's rules is a whole puzzle."""

from itertools import pairwise

import numpy as np
import pytest
from oracles import random_board, routes
from support import classic, cli, drawn, problem

import solver
from solver.board import forms
from solver.board.facts import facts
from solver.puzzles.alcazar.board import board_facts
from solver.puzzles.alcazar.pencil import to_board
from solver.rules.engines import solutions
from solver.settings import Options
from solver.solving import catalogue

TURNS = """% Turnstile: enter by one door, visit every cell, and leave by another. The path turns on every T.
%@ doors
%@ clues t
{ step(C,D) } :- edge(C,D).
{ leaves(C) : door(C) } = 2.
link(C,D; D,C) :- step(C,D).
:- cell(C), #count { D : link(C,D); out : leaves(C) } != 2.
reached(C) :- leaves(C).
reached(D) :- reached(C), link(C,D).
:- cell(C), not reached(C).
% The path turns on a T.
:- clue((R,C),t), link((R,C),(R,C-1)), link((R,C),(R,C+1)).
#show step/2. #show leaves/1.
"""


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    copy = tmp_path_factory.mktemp("rules") / "mine.lp"
    copy.write_text(cli("encodings", "alcazar/rules").stdout, "utf-8")
    return copy


@pytest.mark.parametrize("number", [1, 4])
def test_the_copy_solves_hints_checks_explains_and_draws_a_classic_board(mine, number):
    path = solver.solve(classic(number)).path
    steps = {tuple(sorted(pair)) for pair in pairwise(path)}
    assert set(solver.solve(classic(number), puzzle=mine).steps) == steps
    inner = {pair for pair in solver.hint(classic(number), puzzle=mine).details["steps"] if set(pair) <= set(path)}
    assert inner
    assert inner <= steps
    assert solver.check(classic(number), puzzle=mine).details["on_track"]
    assert solver.check(classic(number).with_suffix(".solution"), puzzle=mine).ok
    assert solver.explain(classic(number), puzzle=mine).details["unique"]
    assert problem(str(solver.read(classic(number), puzzle=mine))) == problem(classic(number))


def test_the_copy_finds_a_wrong_line_in_the_board_s_own_file(mine):
    advice = solver.check("╔═══╗\n╣─ ┐║\n║│  ║\n╣─ ┘║\n╚═══╝", puzzle=mine)
    assert advice.details["mistake"] == {"steps": [((0, 0), (1, 0))]}


def test_a_path_that_forks_through_two_doors_of_one_cell_is_not_solved(mine):
    forked = "+ * +---+\n* ***** |\n+---+ * +\n* ***** |\n+---+---+"
    assert solver.check(forked.replace("+ * +---+", "+   +---+"), puzzle=mine).ok
    assert not solver.check(forked, puzzle=mine).ok


def test_the_copy_has_the_solutions_that_brute_force_finds_and_writes_what_it_reads(mine):
    puzzle = catalogue.puzzle_named(mine)

    def read(text):
        return catalogue.read(text, Options(puzzle=puzzle)).problem

    for board in (problem(drawn(random_board(seed, 3, 3), ascii=True)) for seed in range(40)):
        copy = read(drawn(board, ascii=True))
        assert len(solutions(puzzle.rules, copy, 0)) == len(routes(board)), drawn(board)
        assert read(forms.write(copy)) == copy
        if np.any(board.cells[-1]) and not board.misdrawn.any():
            assert len(solutions(puzzle.rules, read(facts(copy)), 0)) == len(routes(board))


def test_rules_with_doors_get_the_facts_that_alcazar_s_encodings_get():
    for board in (problem(drawn(random_board(seed, 4, 3), ascii=True)) for seed in range(40)):
        given = {fact for fact in facts(to_board(board)).split() if not fact.startswith(("size", "wall"))}
        if not board.misdrawn.any():
            assert given == set(board_facts(board).split())


@pytest.mark.parametrize(
    "grid",
    [
        "+---+---+---+\n  .   T   . |\n+   +   +   +\n| .   .   .\n+---+---+---+",
        "╔═════╗\n╣▒ T ▒║\n║     ║\n║▒ ▒ ▒╠\n╚═════╝",
    ],
)
def test_a_puzzle_with_doors_may_have_clues(tmp_path, grid):
    (rules := tmp_path / "turns.lp").write_text(TURNS)
    read = solver.read(grid, puzzle=rules)
    assert read.instance.problem.clues == {(0, 1): "t"}
    assert problem(str(read), puzzle=rules) == read.instance.problem
    assert solver.solve(read).atoms == ["leaves((0,0))", "leaves((1,2))"]
    with pytest.raises(solver.InputError, match=r"no clue 'Q' \(row 1, column 2\)"):
        solver.read(grid.replace("T", "Q"), puzzle=rules)
