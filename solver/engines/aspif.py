"""A ground program, read from the aspif text that clingo writes. Atoms count from 1, and -a is `not a`."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.scratch import ScratchFile

Terms = list[tuple[int, int]]  # These are literals with their weights.

# These are the kinds of statement that are read. The others, such as #project and #heuristic, change no answer set.
RULE, MINIMIZE, EXTERNAL, EDGE = 1, 2, 5, 8
FREE, TRUE, RELEASED = 0, 1, 3  # These are the values of an external atom.
# gringo gives each shown term a condition of one literal at most.
OUTPUT_LINE = re.compile(rb'\n4 \d+ ([^ "\n]+|.*[")]) (?:1 )?(-?\d+)(?=\n)')
END = b"\n0\n"  # Each step of a ground program ends with a line of 0.


class RuleParts(NamedTuple):
    """The heads or the bodies of all rules, one after another."""

    literals: Ints
    rule: Ints  # This is the rule that each literal belongs to.
    starts: Ints  # This is where each rule's literals begin, and where the last rule's end.


class GroundProgram:
    """A ground program, with its rules in arrays, as there may be millions.

    Every body is taken as a sum: it holds if the weights of its true literals reach its bound.
    """

    def __init__(self, aspif: bytes) -> None:
        pieces = OUTPUT_LINE.split(aspif[aspif.index(b"\n") :])
        self.shown_terms: list[bytes] = pieces[1::3]
        # Each term is shown if its literal holds, or always if that is 0.
        self.shown_if: Ints = np.fromstring(b" ".join(pieces[2::3]), np.int32, sep=" ")

        numbers, starts = _lines(b"".join(pieces[::3]))
        self.costs: dict[int, Terms] = defaultdict(list)  # The key is the priority.
        self.externals: dict[int, int] = {}
        self.edges: list[tuple[int, int, list[int]]] = []  # Each #edge has a tail, a head and a condition.
        kinds = numbers[starts[:-1]]
        for line in np.flatnonzero((kinds == MINIMIZE) | (kinds == EXTERNAL) | (kinds == EDGE)):
            self._add(*numbers[starts[line] : starts[line + 1]].tolist())

        # A rule's line has: 1; whether it is a choice; the head's length and atoms; whether the body has weights;
        # if so, its bound; the body's length; and its literals, each followed by its weight if there are weights.
        rules = starts[:-1][kinds == RULE]
        body = rules + 3 + numbers[rules + 2]
        self.choice: Mask = numbers[rules + 1] == 1
        self.weighted: Mask = numbers[body] == 1
        self.bounds: Ints = numbers[body + 1]
        self.heads, _ = _column(numbers, rules + 2, np.ones_like(rules))
        self.bodies, places = _column(numbers, body + 1 + self.weighted, 1 + self.weighted)
        self.weights: Ints = np.where(self.weighted[self.bodies.rule], numbers[places + 1], 1)

        others = [literal for terms in self.costs.values() for literal, _ in terms] + list(self.externals)
        others += (literal for _, _, condition in self.edges for literal in condition)
        everywhere = self.heads.literals, self.bodies.literals, self.shown_if, np.array(others, int)
        self.atoms = max(int(abs(literals).max(initial=0)) for literals in everywhere)

    @property
    def shown(self) -> dict[str, list[list[int]]]:
        """Each shown term, with the conditions of which one must hold."""
        found = defaultdict(list)
        for term, literal in zip(self.shown_terms, self.shown_if.tolist(), strict=True):
            found[term.decode()].append([literal] if literal else [])
        return found

    def _add(self, kind: int, first: int, *rest: int) -> None:
        if kind == MINIMIZE:
            self.costs[first] += zip(rest[1::2], rest[2::2], strict=True)
        elif kind == EDGE:
            self.edges.append((first, rest[0], list(rest[2:])))
        elif self.externals.get(first) != RELEASED:
            self.externals[first] = rest[0]


def read_ground_program(file: ScratchFile) -> GroundProgram:
    """The ground program that clingo has written to a file. Raise TemporaryFileError if it was cut short."""
    return GroundProgram(file.read(END))


def _lines(text: bytes) -> tuple[Ints, Ints]:
    """All the numbers, and where each line starts among them. The text begins and ends with a line break."""
    characters = np.frombuffer(text, np.uint8)
    separators = characters[characters <= ord(" ")]
    return np.fromstring(text, np.int32, sep=" "), np.flatnonzero(separators == ord("\n"))


def _column(numbers: Ints, lengths_at: Ints, strides: Ints) -> tuple[RuleParts, Ints]:
    """Gather the lists that follow some lengths. Also return where among the numbers each literal stood."""
    lengths = numbers[lengths_at]
    starts = np.concatenate(([0], np.cumsum(lengths)))
    rule = np.repeat(np.arange(len(lengths)), lengths)
    places = lengths_at[rule] + 1 + (np.arange(len(rule)) - starts[rule]) * strides[rule]
    return RuleParts(numbers[places].astype(np.intp), rule, starts), places
