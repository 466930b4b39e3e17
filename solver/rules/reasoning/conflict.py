"""Finds few clues that already leave a puzzle with no solution.

To rub out a clue need not relax a puzzle: it may also have been a black cell, or a region's centre. So the search
only hopes that it does, and a set is called the smallest only when every smaller one has been tried.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import comb
from time import process_time
from typing import TypeVar

from pysat.examples.hitman import Hitman

from solver.board.declarations import GAPS, OUTSIDE, UNKNOWN
from solver.board.facts import clue_atoms
from solver.board.model import Board, Layer, Mark
from solver.core.shrink import shrink
from solver.engines.grounding import ground
from solver.rules.engines import shortcuts, solutions
from solver.rules.rules import Rules

T = TypeVar("T", bound=Hashable)
Given = tuple[Mark, ...] | str  # clues that go together, or a fact of a puzzle that has none

MOST_FOR_SWITCHES = 150  # cells; beyond that, the tuned encoding is faster even though it is grounded each time
MOST_TRIED = 20_000  # sets of one size


def givens_of(board: Board) -> list[Given]:
    """What may be taken away. Cells that are no part of the grid stay, and so may the ends of a path."""
    declared, clues = board.declared, board.layer(Layer.CLUE)
    if not clues:
        return list(board.further)
    groups: dict[object, list[Mark]] = defaultdict(list)
    for clue in clues:
        if not (clue.text in (*GAPS, UNKNOWN) and clue.text in declared.clues):
            groups[clue.text if declared.times else clue].append(clue)
    if declared.keep_ends and (numbers := [clue.text for clue in clues if clue.text.isdecimal()]):
        for end in min(numbers, key=int), max(numbers, key=int):
            groups.pop(end, None)
    return [tuple(group) for group in groups.values()]


def with_only(board: Board, kept: Sequence[Given] | frozenset[Given]) -> Board:
    gone = set(givens_of(board)).difference(kept)
    clues = [clue for given in gone if not isinstance(given, str) for clue in given]
    board = board.changed((trace for clue in clues for trace in _traces(board, clue)), clues)
    return replace(board, further=tuple(fact for fact in board.further if fact not in gone))


def _traces(board: Board, clue: Mark) -> list[Mark]:
    """What a clue leaves when it is rubbed out: its cell may still be special."""
    declared, look = board.declared, board.declared.look("clues", clue.text)
    if declared.times or not board.covers(clue.spot):
        return []
    if UNKNOWN in declared.clues:
        return [clue._replace(text=UNKNOWN)]
    is_black = look and look.symbol in ("black", "split") and OUTSIDE in declared.clues
    return [clue._replace(text=OUTSIDE)] if is_black else []


def solvable_with(rules: Rules, board: Board) -> Callable[[frozenset[Given]], bool]:
    """Tells whether the puzzle has a solution when only some of its givens are kept."""
    if len(board.cells) > MOST_FOR_SWITCHES or shortcuts(rules):
        return lambda kept: bool(solutions(rules, with_only(board, kept), 1))

    givens, lines = givens_of(board), []
    switched = [clue for given in givens if not isinstance(given, str) for clue in given]
    lines.append(rules.facts(replace(board.changed(removed=switched), further=with_only(board, []).further)))
    for index, given in enumerate(givens):
        lines.append(f"{{ __kept({index}) }}.")
        if isinstance(given, str):
            lines.append(f"{given} :- __kept({index}).")
            continue
        for clue in given:
            lines += (f"{atom} :- __kept({index})." for atom in clue_atoms(board, clue))
            traces = (atom for trace in _traces(board, clue) for atom in clue_atoms(board, trace))
            lines += (f"{atom} :- not __kept({index})." for atom in traces)
    control = ground(rules.script, "\n".join(lines), ["--opt-mode=ignore", "--models=1"])
    atoms = control.symbolic_atoms.by_signature("__kept", 1)
    switches = {givens[atom.symbol.arguments[0].number]: atom.literal for atom in atoms}

    def solvable(kept: frozenset[Given]) -> bool:
        assumed = [literal if given in kept else -literal for given, literal in switches.items()]
        return bool(control.solve(assumed).satisfiable)

    return solvable if all(switches.values()) else lambda kept: False


def smallest(items: Sequence[T], solvable: Callable[[frozenset[T]], bool], seconds: float) -> tuple[list[T], bool]:
    """Some items that conflict, none of them spare, and whether so many `seconds` have shown that no fewer do."""
    solvable = cache(solvable)

    def without_spare(some: Sequence[T]) -> list[T]:
        return shrink(some[::-1], lambda left: not solvable(frozenset(left)), monotone=False)[::-1]

    best = without_spare(items)
    deadline = process_time() + seconds
    best = without_spare(_by_hitting_sets(items, solvable, len(best), deadline - seconds / 2) or best)
    for size in range(len(best)):
        if comb(len(items), size) > MOST_TRIED:
            return best, False
        for some in combinations(items, size):
            if not solvable(frozenset(some)):
                return list(some), True
            if process_time() > deadline:
                return best, False
    return best, True


def _by_hitting_sets(
    items: Sequence[T], solvable: Callable[[frozenset[T]], bool], fewer_than: int, deadline: float
) -> list[T] | None:
    """As a rule a conflict holds an item that a solvable set leaves out. So try the fewest that have one of each."""
    everything = frozenset(items)
    with Hitman() as hitman:
        while process_time() < deadline and (numbers := hitman.get()) is not None and len(numbers) < fewer_than:
            fewest = [items[number] for number in sorted(numbers)]
            if not solvable(frozenset(fewest)):
                return fewest
            others = [item for item in items if item not in fewest]
            left_out = shrink(others, lambda out: solvable(everything.difference(out)))
            hitman.hit([items.index(item) for item in left_out])
    return None
