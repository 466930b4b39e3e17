"""The instances that an encoding of a rule puzzle is graded on. Their solutions are the answer sets of the rules."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

from solver.board.answer import Answer
from solver.board.model import Board
from solver.core.encoding import Encoding
from solver.core.job import Job
from solver.core.trials import Space, Trials
from solver.engines.asp import answer_sets
from solver.rules.engines import atoms_of
from solver.rules.rules import Rules
from solver.rules.trials import boards, relations
from solver.settings import Options

PLAIN = Options()


def trials_of(rules: Rules) -> Trials[Board, Answer]:
    return Trials(
        solutions=partial(_solutions, rules),
        tiny=partial(_tiny, rules),
        random=partial(_variations, rules),
        spaces=partial(_spaces, rules),
        size=lambda board: (*boards.size(board), *relations.size(board.further)),
        smaller=_smaller,
        number=200,
        features=lambda board: boards.features(rules, board) | relations.features(board.further),
        words=lambda board: f"--puzzle {rules.name if rules.bundled else rules.script.name}",
        undirected=["step/2", "fence/2"],
    )


def _solutions(rules: Rules, board: Board) -> Iterator[Answer]:
    atoms, seen = atoms_of(rules), set()
    job = Job(PLAIN, "clingo", Encoding(rules.name, ".lp", rules.script, bundled=True), atoms=atoms, limit=0)
    for model in answer_sets(board, job):
        if (answer := atoms.read(board, model)) not in seen:
            seen.add(answer)
            yield answer


def _tiny(rules: Rules) -> Iterator[Board]:
    if boards.reads(rules, "size", "cell", "clue", "room"):
        yield from boards.tiny(rules)
    elif next(_solutions(rules, bare := Board(declared=rules.declared)), Answer()) != Answer():
        yield bare  # the rules need no instance


def _variations(rules: Rules, random: Random, wanted: Set[str] | None, own: Sequence[Board]) -> Iterator[Board]:
    """An exercise's own instances, with a few changes each."""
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


def _spaces(rules: Rules, random: Random, wanted: Set[str] | None, own: Sequence[Board]) -> Iterator[Space[Board]]:
    """Further facts may speak of a grid's cells, so a grid that has any is only varied."""
    examples = [board for board in own if not (board.height and board.further) and (board.height or board.further)]
    has_clues = rules.declared.clues or rules.declared.blocks != ("clues",)
    for turn in count() if examples or (has_clues and not own) else ():
        example = random.choice(examples) if examples else None
        if example and not example.height:
            yield relations.space(example, turn, random, wanted or set())
        else:
            yield boards.space(rules, example, random, wanted)


def _smaller(board: Board) -> Iterator[Board]:
    yield from boards.smaller(board)
    yield from (replace(board, further=facts) for facts in relations.smaller(board.further))
