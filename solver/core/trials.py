"""What a puzzle supplies so that encodings of it can be graded."""

from collections.abc import Callable, Iterable, Sequence, Set
from random import Random
from typing import Generic, NamedTuple

from solver.core.encoding import A, P


class Space(NamedTuple, Generic[P]):
    """Many problems as one logic program, for a solver to search. Each answer set has the facts of one."""

    program: str
    problem: Callable[[Sequence[str]], P]  # from each T for which `__chosen(T)` holds


class Trials(NamedTuple, Generic[P, A]):
    # Every solution of a problem, one by one. No encoding that might be graded may take part in finding them.
    solutions: Callable[[P], Iterable[A]]
    tiny: Callable[[], Iterable[P]]
    # Endless. It is told which features are wanted (None is all), and the exercise's own problems.
    random: Callable[[Random, Set[str] | None, Sequence[P]], Iterable[P]]
    size: Callable[[P], tuple[int, ...]]  # of two counterexamples, the smaller is shown
    smaller: Callable[[P], Iterable[P]]  # a problem with one thing taken away, in each way; the boldest first

    number: int = 150  # of the random problems that are tried
    features: Callable[[P], Set[str]] = lambda problem: frozenset()  # in the plural, such as "doors"
    options: Sequence[str] = ()  # those of the puzzle's that can be applied to a made-up problem
    text: Callable[[P], str] | None = None  # as a file, if the puzzle's own text does not read back
    words: Callable[[P], str] = lambda problem: ""  # the options that this file must be read with
    undirected: Sequence[str] = ()  # output atoms whose two arguments may come in either order, such as "step/2"
    free: Sequence[str] = ()  # those that can tell one answer in many ways, as by another name for a pond
    # A random space of problems, from what `random` is told. None if there is nothing to make one from.
    space: Callable[[Random, Set[str] | None, Sequence[P]], Space[P] | None] | None = None
    quick_solutions: Callable[[P], Iterable[A]] | None = None  # raises Stopped if a made-up problem is too hard
