"""Techniques: that the rules imply what each concludes, and how hints tell them."""

import os
import random
from functools import cache
from pathlib import Path

import pytest

import solver
from solver.board.answer import atom_of, marks_of
from solver.board.model import Layer
from solver.core.encoding import BUNDLED
from solver.rules.engines import solutions
from solver.rules.reasoning.position import Groundwork, Position
from solver.rules.reasoning.techniques import repertoire_of
from solver.rules.reasoning.theory import Theory
from solver.rules.rules import bundled_rules

INSTANCES = Path(__file__).parent.parent / "instances"
WITH_TECHNIQUES = sorted(path.parent.name for path in BUNDLED.glob("*/techniques.lp"))
POSITIONS = int(os.environ.get("POSITIONS", "3"))  # of each kind; ask for more after changing a technique
rules_of = cache(bundled_rules)


def small(name):
    path = INSTANCES / name / "small.txt"
    instance = solver.read(path if path.exists() else INSTANCES / name / "classic-3.txt").instance
    return instance.puzzle.pencil.board(instance.problem, None).bare


class Oracle:
    """The plain rules in plain clingo, with the reasoner used only to tell which atoms stand for which marks."""

    def __init__(self, rules, board):
        self.theory = theory = Theory(rules, board, lemmas=False)
        self.literals = dict(zip(map(atom_of, theory.marks), theory.literals, strict=True))
        self.control = theory.program.control

    def answer(self, known, broken=None):
        """The value of each mark in some answer that agrees with `known`, and not with all of `broken`."""
        assumed = [*self.theory.demands, *self.signed(known)]
        if broken is not None:
            with self.control.backend() as backend:
                assumed.append(-(kept := backend.add_atom()))
                backend.add_rule([kept], self.signed(broken))
        with self.control.solve(assumed, yield_=True) as models:
            for model in models:
                return {atom: model.is_true(literal) for atom, literal in self.literals.items()}
        return None

    def signed(self, values):
        return [self.literals[atom] * (1 if value else -1) for atom, value in values.items() if atom in self.literals]


def loosened(rules, board, choice):
    """A board with fewer clues, and an answer to it. With several solutions, an unsound technique loses some."""
    for share in 0.3, 0.1, 0:
        fewer = board.changed(removed=[clue for clue in board.layer(Layer.CLUE) if choice.random() < share])
        oracle = Oracle(rules, fewer)
        for found in solutions(rules, fewer, 1):
            return fewer, oracle, oracle.answer(dict.fromkeys(map(atom_of, sorted(marks_of(fewer, found))), True))
    raise AssertionError("the board has no solution")


def assert_sound(rules, board, positions, choice):
    """Tries all techniques on random positions, and returns the names of those that applied."""
    repertoire, applied = repertoire_of(rules), set()
    for number in range(positions):
        if number % 3 == 0:
            fewer, oracle, answer = loosened(rules, board, choice)
            groundwork = Groundwork(repertoire, rules.facts(fewer), answer)
        drawn, ruled_out = 0.5 * choice.random(), 0.6 * choice.random()
        known = {atom: value for atom, value in answer.items() if choice.random() < (drawn if value else ruled_out)}
        marks = ([atom for atom in known if known[atom] == value] for value in (True, False))
        position = Position(groundwork, *marks)
        claims = [("at a glance", dict.fromkeys(position.marks("ruled_out"), False))]
        claims.append(("given", dict.fromkeys(position.marks("drawn"), True)))
        for rank in repertoire.ranks:
            claims += ((f"{technique.name} {terms}", found) for technique, terms, found in position.findings(rank))
        everything = [claim for _, claim in claims]
        merged = {atom: value for claim in everything for atom, value in claim.items()}
        agreeing = all(claim.items() <= merged.items() for claim in everything)
        if other := oracle.answer(known, merged) or (not agreeing and answer):
            wrong = [
                (name, atom) for name, claim in claims for atom in claim if other.get(atom, claim[atom]) != claim[atom]
            ]
            raise AssertionError(f"{wrong[0]} does not follow on\n{rules.facts(fewer)}\nfrom {known}")
        applied.update(name.partition(" (")[0] for name, _ in claims[2:])
    return applied


@pytest.mark.parametrize("name", WITH_TECHNIQUES)
def test_the_rules_imply_what_techniques_conclude(name):
    assert assert_sound(rules_of(name), small(name), POSITIONS, random.Random(1))
