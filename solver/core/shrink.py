"""Shrinks a set for as long as it keeps a property: an unsatisfiable core, the clues that a puzzle needs."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def shrink(items: Iterable[T], holds: Callable[[list[T]], object], monotone: bool = True, chunk: int = 0) -> list[T]:
    """Returns a part of the items that still has the property, and that loses it if any one item is left out.

    All the items together must have the property. Earlier items are dropped first, `chunk` at a time (by default
    half of them). The chunks grow while that works, and shrink when it fails.

    It is `monotone` if adding an item never spoils it. Otherwise one item can become spare when another has gone.
    """
    left = list(items)
    while True:
        kept = _one_pass(left, holds, chunk or max(len(left) // 2, 1))
        if monotone or len(kept) == len(left):
            return kept
        left = kept


def _one_pass(untried: list[T], holds: Callable[[list[T]], object], chunk: int) -> list[T]:
    needed: list[T] = []
    streak = False
    while untried:
        chunk = min(chunk, len(untried))
        if holds(needed + untried[chunk:]):
            untried, chunk, streak = untried[chunk:], chunk * (1 + streak), True
        elif chunk == 1:
            needed, untried, streak = needed + untried[:1], untried[1:], False
        else:
            chunk, streak = chunk // 2, False
    return needed
