"""A ground program, read from the aspif text that clingo writes. Atoms count from 1, and -a is `not a`."""

import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from solver.core.encoding import Script
from solver.engines.grounding import ground
from solver.errors import InputError

Terms = list[tuple[int, int]]  # literals with their weights

RULE, MINIMIZE, EXTERNAL, EDGE = 1, 2, 5, 8  # kinds of statement; 4 shows an atom, and 9 is of a theory
FREE, TRUE, RELEASED = 0, 1, 3  # values of an external atom


class Rule(NamedTuple):
    choice: bool
    head: list[int]  # none for a constraint; several are a choice, or else a disjunction
    body: list[int]
    weights: list[int] | None = None  # if there are some, those of the true literals must reach the bound
    bound: int = 0


@dataclass
class Program:
    atoms: int = 0
    rules: list[Rule] = field(default_factory=list)
    shown: defaultdict[str, list[list[int]]] = field(default_factory=lambda: defaultdict(list))  # on any condition
    costs: defaultdict[int, Terms] = field(default_factory=lambda: defaultdict(list))  # by priority
    edges: list[tuple[int, int, list[int]]] = field(default_factory=list)  # of #edge: tail, head and condition


def grounded(encoding: Script, facts: str, further: Sequence[Script] = (), warn: bool = False) -> Program:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ground.aspif")
        control = ground(encoding, facts, further=further, warn=warn, aspif=str(file))
        control.solve()  # with no solver behind it, this only ends the file
        del control
        return _parsed(file.read_bytes().split(b"\n")[1:-1])


def _parsed(lines: list[bytes]) -> Program:
    program = Program()
    externals: dict[int, int] = {}
    for line in lines:
        if line.startswith(b"4 "):
            _, length, rest = line.split(b" ", 2)
            condition = list(map(int, rest[int(length) :].split()[1:]))
            program.shown[rest[: int(length)].decode()].append(condition)
            literals = condition
        elif line.startswith(b"9 "):
            raise InputError("the pysat engine does not cover theory atoms; use --engine clingo")
        else:
            literals = _statement(list(map(int, line.split())), program, externals)
        if literals:
            program.atoms = max(program.atoms, max(literals), -min(literals))
    possible = {atom: value for atom, value in externals.items() if value in (FREE, TRUE)}
    if possible and any(atom in possible for rule in program.rules for atom in rule.head):
        # Whether clingo keeps it external depends on which of the rules it can simplify away.
        raise InputError("the pysat engine does not cover an #external that a rule derives too; use --engine clingo")
    program.rules += [Rule(value == FREE, [atom], []) for atom, value in possible.items()]
    return program


def _statement(numbers: list[int], program: Program, externals: dict[int, int]) -> list[int]:
    """Adds one statement, and returns its literals. #project and #heuristic change no answer set."""
    kind = numbers[0]
    if kind == RULE:
        end = 3 + numbers[2]
        choice, head, weighted, rest = numbers[1] == 1, numbers[3:end], numbers[end], numbers[end + 1 :]
        rule = Rule(choice, head, rest[2::2], rest[3::2], rest[0]) if weighted else Rule(choice, head, rest[1:])
        program.rules.append(rule)
        return head + rule.body
    if kind == MINIMIZE:
        program.costs[numbers[1]] += zip(numbers[3::2], numbers[4::2], strict=True)
        return numbers[3::2]
    if kind == EXTERNAL and externals.get(numbers[1]) != RELEASED:
        externals[numbers[1]] = numbers[2]
        return numbers[1:2]
    if kind == EDGE:
        program.edges.append((numbers[1], numbers[2], numbers[4:]))
        return numbers[4:]
    return []
