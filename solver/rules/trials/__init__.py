"""The instances that an encoding of a rule puzzle is graded on. Their solutions are the answer sets of the rules."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

from solver.board.answer import UNDIRECTED, Answer
from solver.board.model import Board
from solver.core.encoding import Encoding
from solver.core.job import Job
from solver.core.trials import Space, Trials
from solver.engines.asp import answer_sets
from solver.errors import Stopped
from solver.rules.engines import atoms_of
from solver.rules.rules import Rules
from solver.rules.trials import boards, relations
from solver.settings import Options

# A quick search gives up after so many conflicts.
PLAIN, QUICK = Options(), Options(clingo_options=["--solve-limit=2000"])
MOST_STEPS = 16
CONSTANT_FACTORS = 4, 12, 40  # A constant is also tried at so many times its value, to pass any bound in an encoding.


def trials_of(rules: Rules) -> Trials[Board, Answer]:
    return Trials(
        solutions=partial(_solutions, rules, PLAIN),
        quick_solutions=partial(_quick_solutions, rules),
        tiny=partial(_tiny, rules),
        random=partial(_variations, rules),
        space=partial(_space, rules),
        size=lambda board: (*boards.size(board), *relations.size(board.further)),
        smaller=_smaller,
        stretched=partial(_stretched, rules),
        number=200,
        features=lambda board: boards.features(rules, board) | relations.features(board.further),
        words=lambda board: f"--puzzle {rules.name if rules.bundled else rules.script.name}",
        answer=sorted(rules.shown.signatures or ()),
        undirected=UNDIRECTED,
    )


def _solutions(rules: Rules, options: Options, board: Board) -> Iterator[Answer]:
    atoms, seen = atoms_of(rules), set()
    job = Job(options, "clingo", Encoding(rules.name, ".lp", rules.script, bundled=True), atoms=atoms, limit=0)
    for model in answer_sets(board, job):
        if (answer := atoms.read(board, model)) not in seen:
            seen.add(answer)
            yield answer


def _quick_solutions(rules: Rules, board: Board) -> Iterator[Answer]:
    """List solutions with a bounded effort. An incremental program with no `imax` might otherwise search for ever."""
    if not rules.outline.is_incremental or "imax" in board.constants or rules.outline.mentions("imax"):
        return _solutions(rules, QUICK, board)
    found = _solutions(rules, replace(QUICK, constants={"imax": MOST_STEPS}), board)
    if (first := next(found, None)) is None:
        raise Stopped("timeout", f"unknown: there is no solution within {MOST_STEPS} steps")
    return chain([first], found)


def _tiny(rules: Rules) -> Iterator[Board]:
    bare = Board(declared=rules.declared)
    if boards.reads(rules, "size", "cell", "clue", "room"):
        yield from boards.tiny(rules)
    elif any(each != Answer() for each in _solutions(rules, PLAIN, bare)):
        yield bare  # The rules need no instance.


def _variations(rules: Rules, random: Random, wanted: Set[str] | None, own: Sequence[Board]) -> Iterator[Board]:
    """Yield an exercise's own instances without end, each with a few random changes."""
    while own:
        board = random.choice(own)
        if board.height and not board.further and random.random() < 0.3:
            board = boards.window(board, random)
        for _ in range(random.randint(1, 6)):
            if board.further and (not board.height or random.random() < 0.5):
                board = replace(board, further=relations.varied(board.further, random))
            elif board.height:
                board = boards.varied(board, random)
            yield board


def _space(rules: Rules, random: Random, wanted: Set[str] | None, own: Sequence[Board]) -> Space[Board] | None:
    """Make a random space of instances. A grid with further facts gets none, since those may speak of its cells."""
    if not own:
        has_clues = rules.declared.clues or rules.declared.blocks != ("clues",)
        return boards.space(rules, None, random, wanted) if has_clues else None
    if not (examples := [board for board in own if bool(board.height) != bool(board.further)]):
        return None
    if (example := random.choice(examples)).height:
        return boards.space(rules, example, random, wanted)
    return relations.space(example, random, wanted or set())


def _stretched(rules: Rules, board: Board) -> Iterator[Board]:
    """Yield a board with other constants, and with larger facts.

    The constants of a bundled puzzle stay as they are, since they choose among variants that an encoding need not know.
    """
    numbers = {} if rules.bundled else _numeric_constants(rules, board)

    def with_constant(name: str, value: int) -> Board:
        return replace(board, constants={**board.constants, name: str(value)})

    for name, value in numbers.items():
        # A smaller value might contradict the facts, as when it is the number of nodes.
        if value > 1 and not (board.height or board.further):
            yield with_constant(name, value - 1)
        yield from (with_constant(name, value + step) for step in (1, 2))
    if not board.height:
        yield from (replace(board, further=facts) for facts in relations.enlarged(board.further))
    for factor in CONSTANT_FACTORS:
        yield from (with_constant(name, value * factor) for name, value in numbers.items() if 0 < value < 10**6)


def _numeric_constants(rules: Rules, board: Board) -> dict[str, int]:
    """The rules' numeric constants, except for those of a grid's size line and the bounds of incremental search."""
    values = dict(rules.outline.constants)
    values |= {name: value for name, value in board.constants.items() if name in values}
    fixed = *rules.declared.size_constants, "imin", "imax"
    return {name: int(value) for name, value in values.items() if value.isdecimal() and name not in fixed}


def _smaller(board: Board) -> Iterator[Board]:
    yield from boards.smaller(board)
    yield from (replace(board, further=facts) for facts in relations.smaller(board.further))
