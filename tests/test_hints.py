"""The reasoner, and hint, check and explain on it. Soundness is tested with oracles that share no code with it."""

import os
import random
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from pathlib import Path

import clingo
import pytest

import solver
from solver.board.answer import atom_of, marks_of, write_drawing
from solver.board.model import Board, Layer, Mark, Tone, around, cell_of, is_cell, is_corner, spot_of
from solver.core.encoding import BUNDLED, RULE_PUZZLES, Script, flattened
from solver.engines.scripts import read_program
from solver.errors import InputError
from solver.rules.engines import solutions
from solver.rules.reasoning import (
    judge,
    level_of,
    next_hint,
    possible_marks,
    rate,
    tutor,
    walkthrough,
)
from solver.rules.reasoning.chains import ChainFinder
from solver.rules.reasoning.deduction import Deduction, ReasonedStep
from solver.rules.reasoning.hints import certain_hints, hints
from solver.rules.reasoning.switches import Switched
from solver.rules.reasoning.theory import Theory
from solver.rules.rules import bundled_rules, read_rules
from solver.settings import Options
from solver.solving import commands

INSTANCES = Path(__file__).parent.parent / "instances"
WITH_LEMMAS = [name for name in RULE_PUZZLES if (BUNDLED / name / "lemmas.lp").exists()]
LATIN = """
% A cell holds one number.
{ label(C,1..N) } = 1 :- cell(C), size(N,N).
:- clue(C,V), not label(C,V).
% No row has a number twice.
:- label((R,C),V), label((R,D),V), C < D.
% No column has a number twice.
:- label((R,C),V), label((S,C),V), R < S.
"""
LAMPS = """
#include "common/grid.lp".
#include "common/sight.lp".
{ shaded(C) } :- cell(C), not clue(C,_).
opaque(C) :- clue(C,_).
looks(C,(n;s;e;w)) :- cell(C), not clue(C,_).
:- shaded(C), sees(C,D), shaded(D), C != D.
lit(D) :- shaded(C), sees(C,D).
:- cell(C), not clue(C,_), not lit(C).
% A number counts the lamps beside it.
:- clue(C,N), #count { D : next_to(C,D), shaded(D) } != N.
#show shaded/1.
"""
rules_of = cache(bundled_rules)


@cache
def small(name):
    return solver.read(INSTANCES / name / "small.txt").instance


@cache
def answer(name):
    board = small(name).problem
    return marks_of(board, solutions(rules_of(name), board, 1)[0])


@cache
def walked(name):
    """From a position that has two thirds of the answer, as whole walkthroughs of every kind would take too long."""
    start = random.Random(0).sample(sorted(answer(name)), 2 * len(answer(name)) // 3)
    return walkthrough(rules_of(name), small(name).problem.changed(start))


@cache
def without_techniques(name):
    """As a user's own rules would be, so that only the general reasoner gives hints."""
    rules, lemmas = rules_of(name), BUNDLED / name / "lemmas.lp"
    includes = (*rules.script.includes, *([read_program(lemmas)] if lemmas.exists() else []))
    return replace(rules, script=Script(f"{name}.lp", rules.script.text, includes))


@cache
def reasoned(name):
    """The first few hints of the general reasoner."""
    return list(islice(hints(without_techniques(name), small(name).problem), 14))


def steps_of(some_hints):
    """Each step with all that is on the board or taken for granted before it."""
    for hint in some_hints:
        board = hint.board
        for step in hint.arguments:
            yield board.changed(step.granted), step
            board = board.changed(step.marks)


def advise(command, name, marks=(), **options):
    instance = small(name)
    return commands.advise(command, instance._replace(problem=instance.problem.changed(marks)), Options(**options))


def grid(name, rows):
    return solver.read(rows, puzzle=name).instance.problem


def has_an_answer_set(program):
    control = clingo.Control(logger=lambda *_: None)
    control.add(program)
    control.ground([("base", []), ("lemmas", [])])
    return control.solve().satisfiable


def text_of(rules):
    return "".join(f"#program base.\n{script.text}\n" for script in flattened([rules.extended]))


def holds(mark, board):
    """A body for each atom that a mark affirms or denies."""
    if mark.layer != Layer.NOTE:
        return [atom_of(mark)]
    layers = (Layer.LABEL,) if mark.text else (Layer.SHADE,) if is_cell(mark.spot) else (Layer.STEP, Layer.FENCE)
    atoms = [atom_of(mark._replace(layer=layer)) for layer in layers]
    if is_cell(mark.spot) and not mark.text:
        atoms.append(atoms[0].replace("shaded", "label")[:-1] + ",_)")
    return [f"not {atom}" for atom in atoms]


@pytest.mark.parametrize("name", RULE_PUZZLES)
def test_the_hints_of_every_puzzle_lead_to_its_answer(name):
    *given, last = walked(name)
    assert last.method == "solved"
    assert judge(rules_of(name), last.board).solved
    assert {mark for mark in last.board.drawing if mark.layer != Layer.NOTE} <= answer(name)
    for hint in given:
        assert hint.method != "search"
        assert all(reason.rule.endswith(".") and "`" not in reason.rule and reason.spots for reason in hint.reasons)
        assert all(slide.board.marks - hint.board.marks for slide in hint.slides)
        assert hint.move


@pytest.mark.parametrize("name", ["akari", "hitori", "nurikabe", "starbattle", "yajilin"])
def test_a_hint_follows_from_the_rules_that_it_quotes(name):
    """Every other constraint is cut out of the text, and plain clingo is asked for a counterexample."""
    rules, board = without_techniques(name), small(name).problem
    for before, hint in random.Random(0).sample(list(steps_of(reasoned(name))), 4):
        quoted = " ".join(reason.rule for reason in hint.reasons)
        program = re.sub(
            r"(?m)^% (.*)\n((?::-.*(?:\n +.*)*\n)+)",
            lambda found, quoted=quoted: found[2] if found[1].partition("{")[0] in quoted else "",
            text_of(rules),
        )
        program += "#program base.\n" + rules.facts(board)
        for mark in before.drawing:
            program += "".join(f":- not {body}.\n".replace("not not ", "") for body in holds(mark, board))
        claim = [body for mark in hint.marks for body in holds(mark, board)]
        assert has_an_answer_set(program)
        assert not has_an_answer_set(f"{program}:- {', '.join(claim)}."), hint.text


def test_a_slitherlink_hint_follows_from_its_places():
    """By trying all fences round the cells and corners that it names."""
    tested = 0
    for board, hint in steps_of(reasoned("slitherlink")):
        places = [spot for reason in hint.reasons for spot in reason.spots]
        if not all(re.match("A number counts|The loop neither", reason.rule) for reason in hint.reasons):
            continue
        known = {mark.spot: mark.layer == Layer.FENCE for mark in board.drawing}
        gaps = sorted({gap for place in places for gap in around(place) if board.covers(gap)} - known.keys())
        allowed = {place: (0, 2) if is_corner(place) else (int(board.at(place)[Layer.CLUE]),) for place in places}
        for values in product((False, True), repeat=len(gaps)) if len(gaps) < 13 else ():
            fences = known | dict(zip(gaps, values, strict=True))
            if all(sum(fences.get(gap, 0) for gap in around(place)) in allowed[place] for place in places):
                assert all(fences[mark.spot] == (mark.layer == Layer.FENCE) for mark in hint.marks)
                tested += 1
    assert tested > 10


@pytest.mark.parametrize("name", WITH_LEMMAS)
def test_lemmas_lose_no_solution(name):
    """With clues left out at random, no answer set of the rules breaks a lemma."""
    rules, board, choice = rules_of(name), small(name).problem, random.Random(1)
    base, *lemmas = re.split(r"(?=#program lemmas\.)", text_of(rules))
    broken = "".join(re.sub(r"(?m)^:-", "lost :-", part) for part in lemmas)
    assert "lost :-" in broken
    clues = [clue for clue in board.layer(Layer.CLUE) if choice.random() < 0.2 and name != "kakuro"]
    facts = rules.facts(board.changed(removed=clues))
    assert not has_an_answer_set(f"{base}{broken}\n#program base.\n{facts}:- not lost.")


def test_the_first_hint_sees_the_0_beside_a_3():
    hint = next_hint(without_techniques("slitherlink"), grid("slitherlink", ["....", ".03.", "....", "...."]))
    assert {mark.spot for mark in hint.marks if mark.layer == Layer.FENCE} == {(2, 5), (3, 6), (4, 5)}
    assert [step.reasons[0].spots for step in hint.arguments] == [((3, 3),), ((3, 5),)]


def test_a_lemma_is_one_reason():
    hint = next_hint(
        without_techniques("slitherlink"), grid("slitherlink", [".....", ".33..", ".....", "....1", "....."])
    )
    assert [reason.rule.partition(":")[0] for reason in hint.reasons] == ["Two 3s side by side"]
    assert {mark.spot for mark in hint.marks} == {(3, 2), (3, 4), (3, 6)}


@pytest.mark.parametrize("name", ["akari", "hitori", "slitherlink"])
def test_each_link_of_a_chain_is_forced_and_needed(name):
    rules, board = without_techniques(name), small(name).problem
    deduction = Deduction(Theory(rules, board), answer(name))
    literals, program, chains = deduction.theory.literals, deduction.program, []
    switches = deduction.theory.demands
    for number in range(0, len(literals), 3):
        supposed = [*deduction.known, -deduction.right[number]]
        if core := program.ask([*supposed, *switches], 0).core:
            demands = deduction.theory.shrunk(supposed, [switches[each] for each in switches if each in core], 0)
            step = ReasonedStep({number: None}, True, demands, len(demands), deduction.open, deduction.known)
            chains.append((supposed, ChainFinder(deduction, step, number).chain()))
    assert any(len(chain) > 2 for _, chain in chains)

    def holds_up(supposed, links):
        for demands, forced, _ in links:
            given = [*supposed, *(demand.switch.literal for demand in demands)]
            new = [literals[number] if is_drawn else -literals[number] for number, is_drawn in forced.items()]
            if not all(program.refutes([*given, *denied], None) for denied in [[-each] for each in new] or [[]]):
                return False
            supposed = [*supposed, *new]
        return True

    for supposed, chain in chains:
        assert holds_up(supposed, chain)
        assert not any(holds_up(supposed, chain[:index] + chain[index + 1 :]) for index in range(len(chain) - 1))


def test_the_few_ways_that_a_hint_counts_are_shown():
    board = grid("tapa", ". . .\n4 . .\n. . .")
    step = next_hint(rules_of("tapa"), board).arguments[-1]
    assert "in 2 ways (B or C)" in step.text
    ways = [{cell_of(mark.spot) for mark in step.places if letter in mark.text} for letter in "BC"]
    middle = {(0, 1), (1, 1), (2, 1)}
    assert sorted(map(sorted, ways)) == [sorted({(0, 0), *middle}), sorted({(2, 0), *middle})]


@pytest.mark.parametrize(
    ("rows", "is_tidy"), [("1 . . .\n2 . 2 .\n3 . 3 1", True), ("1 . . 1\n2 . . 2\n. . . .", False)]
)
def test_numberlink_counts_on_the_setters_customs_only_where_they_are_kept(rows, is_tidy):
    board = grid("numberlink", rows)
    solution = marks_of(board, min(solutions(rules_of("numberlink"), board, 0), key=lambda each: len(each.steps)))
    given = list(certain_hints(rules_of("numberlink"), board, solution, is_unique=True))
    assert any("custom" in step.text for hint in given for step in hint.arguments) == is_tidy
    assert not is_tidy or {hint.method for hint in given} == {"technique"}


def test_stages_give_away_more_and_more():
    where, why, move = (advise("hint", "masyu", stage=stage).to_dict() for stage in (1, 2, 3))
    assert where["reason"].startswith("Look at row")
    assert ["reasons" in stage for stage in (where, why, move)] == [False, True, True]
    assert ["steps" in stage for stage in (where, why, move)] == [False, False, True]
    assert why["reasons"][0]["rule"].removesuffix(".") in why["reason"]
    first = walked("masyu")[0]
    assert not any(set(first.move) & slide.board.marks for slide in first.slides[:-1])
    assert not any(mark.tone == Tone.NEW for mark in first.slides[-2].board.marks)
    with pytest.raises(InputError, match="--stage"):
        advise("hint", "masyu", stage=1, walkthrough=True)


def test_a_walkthrough_in_json_adds_up_to_the_answer():
    found = advise("hint", "yajilin", walkthrough=True).to_dict()["hints"]
    expected = solver.solve(INSTANCES / "yajilin" / "small.txt").to_dict()
    for field in "steps", "fences", "shaded", "labels":
        assert sorted(each for hint in found for each in hint[field]) == sorted(expected[field])
    assert all(reason["rule"] and reason["cells"] for hint in found for reason in hint["reasons"])


def test_a_number_puzzle_shows_only_the_notes_that_a_move_needs():
    assert all(hint.move for hint in reasoned("sudoku"))
    assert max(len(hint.marks) for hint in reasoned("sudoku")) <= 13


def test_a_hint_goes_on_from_a_saved_drawing(tmp_path):
    (tmp_path / "level.txt").write_bytes((INSTANCES / "hitori" / "small.txt").read_bytes())
    played = walked("hitori")[1].board
    (tmp_path / "level.txt.play").write_text(write_drawing(played))
    details = solver.hint(tmp_path / "level.txt.play").details
    added = {spot_of(cell) for cell in details["shaded"] + details["empty"]}
    assert added
    assert added.isdisjoint(mark.spot for mark in played.drawing)


@pytest.mark.parametrize("name", ["hashi", "shikaku", "slitherlink", "sudoku", "tents"])
def test_check_finds_the_one_wrong_mark(name):
    rules, board, choice = rules_of(name), small(name).problem, random.Random(2)
    right = choice.sample(sorted(answer(name)), len(answer(name)) // 2)
    assert judge(rules, board.changed(right)).status == "on track"
    taken = {mark.spot for mark in (*answer(name), *board.marks)} if name != "sudoku" else {m.spot for m in right}
    others = set(possible_marks(rules, board)) - answer(name)
    wrong = choice.choice([mark for mark in sorted(others) if mark.spot not in taken])
    verdict = judge(rules, board.changed([*right, wrong]))
    assert (verdict.status, verdict.wrong) == ("off track", (wrong,))
    assert wrong._replace(tone=Tone.WRONG) in verdict.board.marks
    assert next_hint(rules, board.changed([*right, wrong])).after == board.changed(right)


def test_check_names_the_rule_that_a_mark_breaks():
    board = grid("hitori", ["1 1 2", "2 3 1", "3 2 3"])
    verdict = judge(rules_of("hitori"), board.changed(Mark(Layer.SHADE, spot_of((0, column))) for column in (0, 1)))
    assert [reason.rule for reason in verdict.reasons] == ["Shaded cells are not neighbours."]
    assert judge(rules_of("hitori"), grid("hitori", ["1 2", "2 1"])).sentence.startswith("Not solved: nothing")


def test_check_blames_a_line_through_a_shaded_cell_on_that():
    cell = min(mark for mark in answer("yajilin") if mark.layer == Layer.STEP).spot
    crossed = Mark(Layer.SHADE, (cell[0], cell[1] - 1))
    verdict = judge(rules_of("yajilin"), small("yajilin").problem.changed([*answer("yajilin"), crossed]))
    assert [reason.rule for reason in verdict.reasons] == ["The loop avoids the shaded cells."]


def test_a_lemma_names_its_rows():
    rules = [reason.rule for name in ("killer", "starbattle") for hint in reasoned(name) for reason in hint.reasons]
    assert not any("{" in rule for rule in rules)
    assert any(re.match(r"The total of (rows?|columns?|the box at row) \d", rule) for rule in rules)


def test_one_bridge_of_two_is_on_track():
    double = min(mark for mark in answer("hashi") if mark.text == "2")
    assert judge(rules_of("hashi"), small("hashi").problem.changed([double._replace(text="1")])).status == "on track"


def test_a_users_own_rules_give_hints_that_every_solution_has(tmp_path):
    (tmp_path / "latin.lp").write_text(LATIN)
    rules, choice, endings = read_rules(tmp_path / "latin.lp"), random.Random(3), set()
    for _ in range(12):
        cells = choice.sample(list(product(range(3), repeat=2)), choice.randint(1, 3))
        board = Board.of(3, 3, {cell: str(choice.randint(1, 3)) for cell in cells}, declared=rules.declared)
        every = [marks_of(board, each) for each in solutions(rules, board, 0)]
        last = walkthrough(rules, board)[-1]
        endings.add(last.method)
        assert last.method == {0: "impossible", 1: "solved"}.get(len(every), "stuck")
        if every:
            assert {mark.spot for mark in (*last.board.layer(Layer.LABEL), *board.marks)} == {
                mark.spot for mark in frozenset.intersection(*every)
            }
    assert endings == {"impossible", "solved", "stuck"}


def test_without_time_for_a_reason_a_hint_says_so(monkeypatch):
    monkeypatch.setattr(tutor, "EFFORT_FOR_A_STEP", 0)
    found = walkthrough(without_techniques("nurikabe"), small("nurikabe").problem)
    assert found[-1].method == "solved"
    assert any("No short reason" in hint.slides[-2].sentence for hint in found if hint.method == "search")


@pytest.mark.parametrize("name", ["akari", "hitori", "suguru"])
def test_the_level_is_that_of_the_walkthrough(name):
    rules, board = without_techniques(name), small(name).problem
    level = rate(rules, board).level
    assert level == level_of(rules, board, answer(name))
    assert (max(len(step.reasons) for _, step in steps_of(walkthrough(rules, board))) <= 2) == (level == "easy")


def test_explain_rates_a_puzzle_without_spoiling_it():
    advice = advise("explain", "slitherlink")
    assert advice.details["difficulty"] in advice.reason
    assert advice.details["score"] >= 1
    assert not advice.scenes[0].board.drawing


def test_explain_names_the_rules_of_an_impossible_puzzle():
    details = solver.explain(["03.", "...", "..."], puzzle="slitherlink").details
    assert details["conflict"] == [((0, 0), "0"), ((0, 1), "3")]
    assert {"rule": "A number counts the lines round its cell.", "cells": [(0, 1)]} in details["reasons"]


def test_a_conflict_is_smallest_even_where_a_clue_is_also_a_black_cell(tmp_path):
    (tmp_path / "lamps.lp").write_text(LAMPS)
    rules, choice = read_rules(tmp_path / "lamps.lp"), random.Random(4)
    grids = [["0 2 2", "1 - -"], *([" ".join(choice.choices("012--", k=3)) for _ in range(2)] for _ in range(6))]
    for rows in grids:
        instance = solver.read(rows, puzzle=tmp_path / "lamps.lp").instance
        board, advice = instance.problem, commands.advise("explain", instance, Options())
        if not advice.ok:
            assert advice.details["smallest"]
            for size in range(len(advice.details["conflict"])):
                for kept in combinations(board.clues.items(), size):
                    assert solutions(rules, board.with_clues(dict(kept)), 1)


def test_each_instance_of_a_constraint_or_a_bound_has_a_switch():
    program = Switched(
        Script("pick.lp", "item(1..3).\n#sum { I : in(I) : item(I) } >= 4.\n% None is large.\n:- in(I), I > 1.\n")
    )
    named = {each.literal: (each.constraint.line, list(map(str, each.atom.arguments))) for each in program.switches}
    core = program.ask(list(named), None).core
    needed = program.minimal([], [[literal] for literal in core], None)
    assert sorted(named[literal] for (literal,) in needed) == [(2, []), (4, ["3"])]
    assert program.constraints[1].sentence == "None is large."


def test_a_reason_stands_at_the_clue_that_its_first_atom_comes_from(tmp_path):
    (tmp_path / "arrows.lp").write_text(
        "{ shaded(C) } :- cell(C), not clue(C,_).\n"
        "arrow((R,C),N) :- clue((R,C),(N,w)).\n"
        "% An arrow counts the shaded cells to its left.\n"
        ":- arrow((R,C),N), #count { D : shaded((R,D)), D < C } != N.\n"
    )
    assert solver.hint([". . . 3w ."], puzzle=tmp_path / "arrows.lp").details["reasons"] == [
        {"rule": "An arrow counts the shaded cells to its left.", "cells": [(0, 3)]}
    ]


@pytest.mark.parametrize(("word", "tinted"), [("chessboard", 0), ("{chessboard}", 2)])
def test_only_a_declared_chessboard_is_drawn(tmp_path, word, tinted):
    (tmp_path / "all.lp").write_text(f"{{ shaded(C) }} :- cell(C).\n% Shade the {word}.\n:- cell(C), not shaded(C).\n")
    advice = solver.hint([". .", ". ."], puzzle=tmp_path / "all.lp", stage=2)
    assert advice.reason.startswith("Shade the chessboard (")
    assert len(advice.scenes[0].board.layer(Layer.TINT)) == tinted


def test_a_grid_without_any_possible_mark_is_impossible():
    assert solver.hint([". . .", "? . .", ". 3 ."], puzzle="hashi").status == "impossible"


def test_hints_do_not_depend_on_the_hash_seed():
    """The order of a solution's marks once reached the solver, when the puzzle's own engine had to find it."""
    program = f"""
import itertools, solver
from solver.rules.reasoning import hints, judging
judging.CONFLICTS_BEFORE_THE_ENGINE = 1
instance = solver.read({str(INSTANCES / "nurikabe" / "small.txt")!r}).instance
judge = judging.Judge(instance.puzzle.pencil.rules(), instance.problem)
asked, model = [], judge.theory.program.model
judge.theory.program.model = lambda assumed, *rest: asked.append(assumed) or model(assumed, *rest)
found = hints.hints(judge.rules, judge.board, lambda board: judge)
print([slide.sentence for hint in itertools.islice(found, 5) for slide in hint.slides], len(asked), asked)
"""
    runs = (
        subprocess.run([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        for seed in "12"
    )
    one, other = (run.stdout for run in runs)
    assert b"] 2 [" in one
    assert one == other


def test_the_manual_shows_true_output(tmp_path):
    page = (INSTANCES.parent / "docs" / "hints.md").read_text("utf-8")
    for name in "puzzle.txt", "mine.txt":
        (tmp_path / name).write_text(page.partition(f"$ cat {name}\n")[2].partition("$")[0])
    puzzle = tmp_path / "puzzle.txt"
    assert solver.hint(puzzle).render() in page
    assert solver.check(puzzle, drawing=tmp_path / "mine.txt").render() in page
    assert solver.explain(puzzle).reason in page
