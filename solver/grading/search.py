"""Lets clingo choose the instance: one with a solution, one where a constraint matters, one where two programs differ.

The facts of an instance become choices, and a program's constraints only tell when they are broken. What is found
here is only a suggestion. It is tried like any other instance before anything is said of it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from clingo import Function, HeuristicType, Number, Symbol

from solver.core.encoding import Script, flattened
from solver.core.puzzle import Puzzle
from solver.core.source import Source
from solver.core.trials import Space
from solver.engines.grounding import ground
from solver.engines.outline import outline_of
from solver.engines.syntax import general
from solver.errors import InputError
from solver.grading.examinee import agreement, answer_signatures
from solver.grading.statements import Lenient, lenient, shown_signatures
from solver.settings import Options

# These limit each question to the solver. A limit on time would make two gradings differ.
CONFLICTS_TO_FIND, CONFLICTS_TO_DIFFER = 300, 1000
RULES, OTHER = "__rules_", "__other_"


class Found(NamedTuple):
    problem: Any
    answer: Any


def lenient_rules(puzzle: Puzzle[Any, Any]) -> Lenient:
    assert puzzle.atoms
    return lenient(puzzle.definition or Script("", ""), tuple(puzzle.atoms.outputs), RULES)


def generated(generator: Script, puzzle: Puzzle[Any, Any]) -> Space[Any]:
    """Make the space of a lecturer's generator, each of whose answer sets shows the facts of one instance."""
    scripts = flattened([generator])
    shown = outline_of(*scripts).shown_predicates
    if not (given := [*shown, *shown_signatures(scripts)]):
        raise InputError("a generator must show the facts of an instance, as with #show edge/2.", generator.name)
    program = lenient(generator, tuple(shown), "__made_")
    lines = [program.text, *program.constants.values(), ":- __made_broken_(_).", "__chosen(T) :- __made_shown_(T)."]
    lines += [f"{atom} :- __chosen({atom})." for atom in map(general, given)]

    def problem(chosen: Sequence[str]) -> Any:
        return puzzle.parse(Source(generator.name, "".join(f"{atom}.\n" for atom in chosen)), Options())

    return Space("\n".join(lines), problem)


class Search:
    """One space of instances, grounded with a puzzle's rules and perhaps another program."""

    def __init__(
        self, space: Space[Any], puzzle: Puzzle[Any, Any], constants: Mapping[str, object], other: Script | None = None
    ) -> None:
        assert puzzle.atoms
        self._space, self._atoms = space, puzzle.atoms
        rules = lenient_rules(puzzle)
        lines, defined = [space.program, rules.text, "#show. #show __chosen/1."], rules.constants
        if other:
            program = lenient(other, tuple(puzzle.atoms.outputs), OTHER)
            lines += program.text, agreement(puzzle, answer_signatures(puzzle), f"{RULES}shown_", f"{OTHER}shown_")
            defined = program.constants | defined
        for prefix in RULES, OTHER:
            lines.append(f"{prefix}broken :- {prefix}broken_(_). #show {prefix}shown_/1.")
        lines.append(f"__several :- #count {{ K : {RULES}broken_(K) }} > 1.")
        overrides = {name: f"#const {name}={value}. [override]" for name, value in constants.items()}
        own = dict(re.findall(r"#const (\w+) ?=[^\n]*?\.( \[override\])?$", space.program, re.MULTILINE))
        lines += [line for name, line in overrides.items() if not own.get(name)]
        lines += [line for name, line in defined.items() if own.get(name, "override")]
        arguments = [
            "--heuristic=Domain",
            "--sign-def=rnd",
            f"--solve-limit={CONFLICTS_TO_DIFFER if other else CONFLICTS_TO_FIND}",
        ]
        self._control = ground(Script("<search>", "\n".join(lines)), "", arguments)
        self._chosen = [
            atom.literal for atom in self._control.symbolic_atoms.by_signature("__chosen", 1) if atom.literal
        ]
        self._draws = 0

    def any_instance(self, random: Random) -> Found | None:
        return self._draw(random, {})

    def solvable(self, random: Random) -> Found | None:
        return self._draw(random, {Function(f"{RULES}broken"): False})

    def breaking(self, constraint: int, random: Random) -> Found | None:
        """Find an instance with an answer that breaks this constraint of the rules, and no other."""
        return self._draw(
            random, {Function(f"{RULES}broken_", [Number(constraint)]): True, Function("__several"): False}
        )

    def differences(self, random: Random) -> Iterator[Found]:
        """Find an instance with an answer that only the rules allow, and one where only the other program does."""
        for allowing, forbidding in (RULES, OTHER), (OTHER, RULES):
            assumed = {Function(f"{allowing}broken"): False, Function(f"{forbidding}broken"): True}
            if found := self._draw(random, assumed):
                yield found

    def _draw(self, random: Random, assumed: Mapping[Symbol, bool]) -> Found | None:
        """Find a random instance under some assumptions.

        The solver decides its facts first, in random order and sign.
        """
        atoms = {symbol: self._control.symbolic_atoms[symbol] for symbol in assumed}
        literals = {symbol: atom.literal for symbol, atom in atoms.items() if atom and atom.literal}
        if any(value and symbol not in literals for symbol, value in assumed.items()):
            return None
        self._draws += 1
        density = random.choice((0.05, 0.2, 0.5, 0.9))
        with self._control.backend() as backend:
            for literal in self._chosen:  # Their rising priority lets these heuristics replace those of the last draw.
                backend.add_heuristic(
                    literal, HeuristicType.Sign, 1 if random.random() < density else -1, self._draws, []
                )
                backend.add_heuristic(literal, HeuristicType.Init, random.randint(1, 20), self._draws, [])
        signed = [literal if assumed[symbol] else -literal for symbol, literal in literals.items()]
        with self._control.solve(signed, yield_=True) as models:
            if (model := next(iter(models), None)) is None:
                return None
            shown = defaultdict(list)
            for symbol in sorted(model.symbols(shown=True)):
                shown[symbol.name].append(str(symbol.arguments[0]))
        problem = self._space.problem(shown["__chosen"])
        return Found(problem, self._atoms.read(problem, "\n".join(shown[f"{RULES}shown_"])))
