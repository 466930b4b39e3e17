"""Finds few clues that already leave a puzzle with no solution. It asks only whether some clues can be solved."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from time import process_time
from typing import TypeVar

from clingo import Control

T = TypeVar("T", bound=Hashable)


def smallest(items: Sequence[T], solvable: Callable[[frozenset[T]], bool], seconds: float) -> tuple[list[T], bool]:
    """Some of the items that conflict, none of them spare, and whether it is proved that no fewer do.

    The proof may take so many `seconds`. Each conflict holds an item that a solvable set leaves out. So collect
    what large solvable sets leave out, and try the fewest items that have one of each.
    """
    solvable = cache(solvable)
    best = _needed(frozenset(), list(items), solvable)
    # Halving takes it that a further item never helps. Under some rules it does, so look again.
    best = _without_spare(list(items) if solvable(frozenset(best)) else best, solvable)
    left_out: list[frozenset[T]] = []
    deadline = process_time() + seconds
    while process_time() < deadline:
        fewest = _one_of_each(items, left_out)
        if len(fewest) >= len(best):
            return best, True
        if not solvable(fewest):
            return [item for item in items if item in fewest], True
        left_out.append(frozenset(items) - _grown(fewest, [item for item in items if item not in fewest], solvable))
    return best, False


def _needed(kept: frozenset[T], items: list[T], solvable: Callable[[frozenset[T]], bool]) -> list[T]:
    """Those of the items that a conflict needs beside the kept ones, found by halving (Junker's QuickXplain)."""
    if not solvable(kept):
        return []
    if len(items) <= 1:
        return items
    early, late = items[: len(items) // 2], items[len(items) // 2 :]
    late = _needed(kept.union(early), late, solvable)
    return _needed(kept.union(late), early, solvable) + late


def _without_spare(items: list[T], solvable: Callable[[frozenset[T]], bool]) -> list[T]:
    kept = items
    for item in items:
        if not solvable(frozenset(kept) - {item}):
            kept = [other for other in kept if other != item]
    return kept if kept == items else _without_spare(kept, solvable)


def _grown(kept: frozenset[T], items: list[T], solvable: Callable[[frozenset[T]], bool]) -> frozenset[T]:
    """A solvable set, with as many of the items added as keep it so."""
    if solvable(kept.union(items)):
        return kept.union(items)
    if len(items) <= 1:
        return kept
    half = len(items) // 2
    return _grown(_grown(kept, items[:half], solvable), items[half:], solvable)


def _one_of_each(items: Sequence[T], groups: list[frozenset[T]]) -> frozenset[T]:
    control = Control(["--opt-strategy=usc"], logger=lambda *_: None)
    for group in groups:
        control.add(f"1 {{ {'; '.join(f'take({index})' for index, item in enumerate(items) if item in group)} }}.")
    control.add("#minimize { 1,Index : take(Index) }.")
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        taken = [model.symbols(atoms=True) for model in models][-1]
    return frozenset(items[atom.arguments[0].number] for atom in taken)
