"""Draws an answer at random, and writes in every clue that fits it."""

from random import Random
from typing import NamedTuple

from solver.board.answer import Answer
from solver.board.model import Board
from solver.core.arrays import Cell
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.errors import InputError
from solver.rules.engines import atoms_of
from solver.rules.generating.parts import clues_among, derived, only
from solver.rules.rules import Rules

AT_RANDOM = "--heuristic=Domain", "--sign-def=rnd", "--rand-freq=0.1", "--opt-mode=ignore"


class Planted(NamedTuple):
    grid: Board
    answer: Answer
    optional: list[Cell]  # the cells whose clues may be left out, in a random order


def planted(rules: Rules, sketch: Board, random: Random) -> Planted:
    atoms, arguments = atoms_of(rules), [*AT_RANDOM, f"--seed={random.getrandbits(31)}"]
    control = ground(only(rules.extended, "base", "answer"), atoms.facts(sketch), arguments)
    with control.solve(yield_=True) as models:
        if (model := next(iter(models), None)) is None:
            what = "this sketch" if sketch.clues or sketch.walls else f"a grid of {sketch.width}x{sketch.height}"
            raise InputError(f"the rules of {rules.name} allow no answer on {what}")
        answer, truths = atoms.read(sketch, shown_atoms(model)), list(model.symbols(atoms=True))
    fixed = dict(clues_among(truths, "clue", sketch))
    fitting = derived(rules.extended, "clues", "fits", "".join(f"{atom}." for atom in truths), sketch)
    random.shuffle(fitting)
    optional = {cell: clue for cell, clue in fitting if cell not in fixed}
    if unknown := [clue for clue in optional.values() if not rules.declared.knows(clue)]:
        raise InputError(f"the clue {unknown[0]} fits an answer, but `%@ clues` does not list it", rules.script.name)
    return Planted(sketch.with_clues(fixed | optional), answer, list(optional))
