"""The grids that an encoding of a rule puzzle is graded on. Their solutions are the answer sets of the rules."""

from collections.abc import Iterator
from functools import partial

from solver.board.answer import Answer
from solver.board.model import Board
from solver.core.encoding import Encoding
from solver.core.job import Job
from solver.core.trials import Trials
from solver.engines.asp import answer_sets
from solver.rules.engines import atoms_of
from solver.rules.rules import Rules
from solver.rules.trials.clues import features, size, smaller
from solver.rules.trials.grids import has_grid, random_grids, tiny
from solver.settings import Options

PLAIN = Options()


def trials_of(rules: Rules) -> Trials[Board, Answer]:
    return Trials(
        solutions=partial(_solutions, rules),
        tiny=partial(_tiny, rules),
        random=partial(random_grids, rules, lambda grid: next(_solutions(rules, grid), None) is not None),
        size=size,
        smaller=partial(smaller, rules),
        number=200,
        features=partial(features, rules),
        words=lambda grid: f"--puzzle {rules.name if rules.bundled else rules.script.name}",
        undirected=["step/2", "fence/2"],
    )


def _tiny(rules: Rules) -> Iterator[Board]:
    if has_grid(rules):
        yield from tiny(rules)
    elif next(_solutions(rules, Board()), Answer()) != Answer():  # the rules need no instance
        yield Board()


def _solutions(rules: Rules, grid: Board) -> Iterator[Answer]:
    atoms, seen = atoms_of(rules), set()
    job = Job(PLAIN, "clingo", Encoding(rules.name, ".lp", rules.script, bundled=True), atoms=atoms, limit=0)
    for model in answer_sets(grid, job):
        if (answer := atoms.read(grid, model)) not in seen:
            seen.add(answer)
            yield answer
