"""What a puzzle supplies so that encodings of it can be graded."""

from collections.abc import Callable, Iterable, Sequence, Set
from random import Random
from typing import Generic, NamedTuple

from solver.core.encoding import A, P


class Space(NamedTuple, Generic[P]):
    """Many problems as one logic program, for a solver to search. Each answer set has the facts of one."""

    program: str
    problem: Callable[[Sequence[str]], P]  # builds the problem from the terms T of the atoms `__chosen(T)`


class Trials(NamedTuple, Generic[P, A]):
    """The problems on which an encoding is tried, and their true solutions."""

    # Lists every solution of a problem. No encoding that might be graded may take part in finding them.
    solutions: Callable[[P], Iterable[A]]
    # Lists the smallest problems, all of which are tried.
    tiny: Callable[[], Iterable[P]]
    # Makes random problems without end. It is given the features that are wanted (None for all), and the exercise's
    # own problems.
    random: Callable[[Random, Set[str] | None, Sequence[P]], Iterable[P]]
    # Measures a problem, so that the smaller of two counterexamples can be shown.
    size: Callable[[P], tuple[int, ...]]
    # Lists the ways to take something away from a problem, with those that take most first.
    smaller: Callable[[P], Iterable[P]]
    # So many random problems are tried.
    number: int = 150
    # Names what a problem has, in the plural, such as "doors".
    features: Callable[[P], Set[str]] = lambda problem: frozenset()
    # These options of the puzzle can be applied to a made-up problem.
    options: Sequence[str] = ()
    # Writes a problem as a file. It is needed only if the puzzle's own text does not read back.
    text: Callable[[P], str] | None = None
    # Gives the options of the command line with which that file must be read.
    words: Callable[[P], str] = lambda problem: ""
    # These output atoms may have their two arguments in either order, as "step/2" may.
    undirected: Sequence[str] = ()
    # These output atoms can tell one answer in many ways, as "pond/2" can by giving a pond another name.
    free: Sequence[str] = ()
    # Makes a random space of problems from the same arguments as `random`, or None if there is nothing to start from.
    space: Callable[[Random, Set[str] | None, Sequence[P]], Space[P] | None] | None = None
    # Works like `solutions`, but raises Stopped if a made-up problem turns out too hard.
    quick_solutions: Callable[[P], Iterable[A]] | None = None
    # Gives the same problem with other values of the rules' constants, or with large numbers. The mildest comes first.
    stretched: Callable[[P], Iterable[P]] = lambda problem: ()
    # These are the signatures of an answer's atoms, if they are not just the output atoms.
    answer: Sequence[str] = ()
