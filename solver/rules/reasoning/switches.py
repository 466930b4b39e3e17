"""Any logic program, grounded once, with a switch for each ground instance of each constraint.

A constraint becomes a rule that derives "broken here", and its switch is the assumption that this atom is false:

    :- shaded(C), edge(C,D), shaded(D).     becomes     __broken_3(C,D) :- shaded(C), edge(C,D), shaded(D).

The bounds of a choice rule are a constraint too. To switch one off only ever adds answer sets, so unsatisfiable
cores can be shrunk. Nothing here knows of boards.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import inf
from typing import NamedTuple

from clingo import Assignment, Backend, Observer, PropagateControl, PropagateInit, Propagator, Symbol, TruthValue

from solver.core.encoding import Script, flattened
from solver.core.shrink import shrink
from solver.engines.grounding import ground
from solver.engines.syntax import Constraint, relaxed

QUESTIONS_BETWEEN_COUNTS = 32  # to read the solver's count of conflicts takes as long as several questions
MANY_CONFLICTS = 1000  # after a question that may take more, they are counted at once
# Learnt clauses would slow down every later question, and pass a long search off as propagation.
OPTIONS = "--stats", "--heuristic=Vsids", "--forget-on-step=lemmas"
RECURSIVE = 1  # in a bit set of choices, the lowest bit says that the dependence goes through recursion


class Switch(NamedTuple):
    literal: int  # assuming it switches the constraint on
    constraint: Constraint
    atom: Symbol  # its arguments are the values of the terms that tell the instances apart


Terms = Callable[[Constraint], Sequence[str]]


def all_variables(constraint: Constraint) -> Sequence[str]:
    return constraint.variables


class Outcome(NamedTuple):
    """If it is not satisfiable and has no core, the limit on conflicts was reached."""

    satisfiable: bool = False
    core: frozenset[int] | None = None  # some of the assumptions, which cannot all hold


class Switched:
    """A ground program that answers questions under assumptions.

    Instances of a constraint that agree in its `terms` share a switch. `effort` adds up the work of the questions. It
    is close to their microseconds, but is the same on every run and machine, so that limits on it are repeatable.
    """

    def __init__(
        self,
        script: Script,
        facts: str = "",
        parts: tuple[str, ...] = ("base",),
        terms: Terms = all_variables,
        arguments: Sequence[str] = (),
        observer: "Dependencies | None" = None,
    ) -> None:
        program, self.constraints = _translated(script, parts, terms)
        self.dependencies = observer or Dependencies()
        self.control = ground(program, facts, [*OPTIONS, *arguments], observer=self.dependencies)
        self.control.enable_cleanup = False  # it would walk over all atoms before each question
        self.switches = [
            Switch(-literal, constraint, atom)
            for number, constraint in enumerate(self.constraints)
            for atom, literal in self.atoms(f"__broken_{number}", len(terms(constraint)))
        ]
        with self.control.backend() as backend:
            self._free, signal, *halves = (_free_atom(backend) for _ in range(4))
            for half in halves:
                backend.add_rule([], [signal, -half])
        self._probe = Probe(signal, halves)
        self.control.register_propagator(self._probe)
        self._asked, self._questions, self._conflicts = 0, 0.0, 0.0
        self.effort = 0.0
        self._limit: int | None = None
        self._deadline = inf

    def atoms(self, name: str, arity: int) -> Iterator[tuple[Symbol, int]]:
        """Those of a predicate that may hold, with their literals."""
        for atom in self.control.symbolic_atoms.by_signature(name, arity):
            if literal := atom.literal:
                yield atom.symbol, literal

    @contextmanager
    def within(self, effort: float) -> Iterator[None]:
        """Once so much more effort is spent, every question that has a limit on conflicts goes unanswered."""
        self._deadline = self.effort + effort
        try:
            yield
        finally:
            self._deadline = inf

    def ask(self, assumptions: Sequence[int], conflicts: int | None, tight: bool = True) -> Outcome:
        """With a limit of 0 conflicts, this is propagation alone. A core that is `tight` takes a second question."""
        if conflicts is not None and self.effort > self._deadline:
            return Outcome()
        satisfiable, core = self._solve(assumptions, conflicts)
        if tight and core and len(core) > 2 and assumptions.index(core[0]) < assumptions.index(core[-1]):
            core = self._resolved(core)
        return Outcome(satisfiable, None if core is None else frozenset(core))

    def refutes(self, assumptions: Sequence[int], conflicts: int | None) -> bool:
        return self.ask(assumptions, conflicts, tight=False).core is not None

    def _solve(self, assumptions: Sequence[int], conflicts: int | None) -> tuple[bool, Sequence[int] | None]:
        # clingo cannot just propagate. But it does so after each assumption, and stops at a last pair that clash.
        stop = [self._free, -self._free] if conflicts == 0 else []
        self._set_limit(conflicts or None)
        cores: list[Sequence[int]] = [()]
        result = self.control.solve([*assumptions, *stop], on_core=cores.append)
        self._count_effort(conflicts, len(assumptions))
        return bool(result.satisfiable), cores[-1] if result.unsatisfiable and self._free not in cores[-1] else None

    def _resolved(self, core: Sequence[int]) -> Sequence[int]:
        """If an assumption is false when its turn comes, clingo's core is all the assumptions up to that one.

        Only a conflict is traced to its causes, so the probe makes one of it.
        """
        *earlier, last = core
        solver = self.control.configuration.solver
        solver.forget_on_step, self._probe.demanded = "no", last  # type: ignore[union-attr]
        _, found = self._solve([*earlier, self._probe.signal], 0)
        solver.forget_on_step, self._probe.demanded = "lemmas", 0  # type: ignore[union-attr]
        return core if found is None else [last, *set(found).intersection(earlier)]

    def implied(self, assumptions: Sequence[int], literals: Sequence[int]) -> list[int]:
        """Those of some literals that propagation makes true, in the order in which it does."""
        self._probe.wanted, self._probe.found = literals, []
        self._solve([*assumptions, self._probe.signal], 0)
        self._probe.wanted = ()
        self._questions += 4 * len(literals)
        return self._probe.found

    def insist(self, literals: Iterable[int]) -> None:
        """They hold from now on, without being assumed."""
        self._probe.facts += literals

    def _count_effort(self, conflicts: int | None, assumptions: int) -> None:
        rules = self.dependencies.rules
        self._questions += 50 + rules / (25 if conflicts == 0 else 12) + assumptions / 1.5
        self._asked += 1
        if self._asked % QUESTIONS_BETWEEN_COUNTS == 0 or (conflicts or 0) > MANY_CONFLICTS:
            self._conflicts = self.control.statistics["accu"]["solving"]["solvers"]["conflicts"]
        self.effort = self._questions + self._conflicts * (10 + rules / 300)

    def model(self, assumptions: Sequence[int], literals: Sequence[int], conflicts: int | None) -> list[bool] | Outcome:
        """The values of some literals in an answer set, or else why there is none."""
        self._set_limit(conflicts)
        with self.control.solve(assumptions, yield_=True) as handle:
            for model in handle:
                return [model.is_true(literal) for literal in literals]
            return Outcome(core=frozenset(handle.core()) if handle.get().unsatisfiable else None)

    def minimal(
        self, kept: Sequence[int], groups: Iterable[Sequence[int]], conflicts: int | None
    ) -> list[Sequence[int]]:
        """Shrinks an unsatisfiable core by whole groups of literals, the earliest first. `kept` is always assumed.

        A group stays if the limit on conflicts does not show that it can go.
        """
        groups = list(groups)
        candidates = {literal for group in groups for literal in group}
        core = candidates

        def conflicts_still(left: list[Sequence[int]]) -> bool:
            nonlocal core
            literals = [literal for group in reversed(left) for literal in group]
            if core.issubset(literals):
                return True
            found = self.ask([*kept, *literals], conflicts, tight=len(left) > 4).core
            if found is not None:
                core = candidates & found & set(literals)
            return found is not None

        return shrink(groups, conflicts_still, chunk=1)

    def _set_limit(self, conflicts: int | None) -> None:
        if conflicts != self._limit:
            self._limit = conflicts
            self.control.configuration.solve.solve_limit = "umax" if conflicts is None else str(conflicts)  # type: ignore[union-attr]


class Probe(Propagator):
    """Looks into the solver when `signal` is assumed, which implies both `halves`."""

    def __init__(self, signal: int, halves: list[int]) -> None:
        self.signal, self._halves = signal, halves
        self.facts: list[int] = []
        self.demanded = 0  # a literal that is in conflict with the signal if it is false
        self.wanted: Sequence[int] = ()  # literals to be looked for on the trail
        self.found: list[int] = []
        self._nogood: list[int] = []
        self._meant: dict[int, list[int]] = {}

    def init(self, init: PropagateInit) -> None:
        self._nogood, self._meant = [], {}
        while self.facts:
            init.add_clause([init.solver_literal(self.facts.pop())])
        if self.demanded:
            self._nogood = [init.solver_literal(literal) for literal in (*self._halves, -self.demanded)]
        for literal in self.wanted:
            self._meant.setdefault(init.solver_literal(literal), []).append(literal)
        if self._nogood or self._meant:
            init.add_watch(init.solver_literal(self.signal))

    def propagate(self, control: PropagateControl, changes: Sequence[int]) -> None:
        if self._nogood:
            control.add_nogood(self._nogood, tag=True)
        elif self._meant:
            self._read_trail(control.assignment)

    def _read_trail(self, assignment: Assignment) -> None:
        meant, self._meant = self._meant, {}
        left, trail = set(filter(assignment.is_true, meant)), assignment.trail
        place, latest_first = len(trail), []
        while left and place:
            place -= 1
            if (literal := trail[place]) in left:
                left.remove(literal)
                latest_first.append(literal)
        self.found += (each for literal in [*sorted(left), *reversed(latest_first)] for each in meant[literal])


class Dependencies(Observer):
    """Which atoms each ground atom is derived from."""

    def __init__(self) -> None:
        self.rules = 0
        self.needs: defaultdict[int, list[int]] = defaultdict(list)
        self.choices: dict[int, int] = {}  # each chosen atom's bit in a bit set of choices
        self._behind: dict[int, int] = {}

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.rules += bool(body) or choice
        for atom in head:
            self.needs[atom] += map(abs, body)
            if choice or len(head) > 1:
                self.choices.setdefault(atom, len(self.choices) + 1)

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        self.rules += len(body) // 2
        self.rule(choice, head, [literal for literal, _ in body])

    def choices_behind(self, literal: int) -> int:
        """A bit set of the chosen atoms that its value depends on, and whether that is through recursion."""
        if abs(literal) not in self._behind:
            self._explore(abs(literal))
        return self._behind[abs(literal)]

    def _explore(self, start: int) -> None:
        """Gabow's search for strong components, whose atoms depend on the same choices."""
        behind, needs = self._behind, self.needs
        path, roots, depth = [start], [0], {start: 0}
        calls = [(start, iter(needs[start]))]
        while calls:
            atom, onward = calls[-1]
            for other in onward:
                if other in behind:
                    continue
                if other not in depth:
                    depth[other] = len(path)
                    roots.append(len(path))
                    path.append(other)
                    calls.append((other, iter(needs[other])))
                    break
                while roots[-1] > depth[other]:
                    roots.pop()
            else:
                calls.pop()
                if roots[-1] == depth[atom]:
                    self._close(path[roots[-1] :])
                    del path[roots.pop() :]

    def _close(self, component: list[int]) -> None:
        choices = RECURSIVE if len(component) > 1 else 0
        for atom in component:
            if atom in self.choices:
                choices |= 1 << self.choices[atom]
            for other in self.needs[atom]:
                choices |= self._behind.get(other, 0)
        for atom in component:
            self._behind[atom] = choices


def _free_atom(backend: Backend) -> int:
    atom = backend.add_atom()
    backend.add_external(atom, TruthValue.Free)
    return atom


@lru_cache(16)
def _translated(script: Script, parts: tuple[str, ...], terms: Terms) -> tuple[Script, list[Constraint]]:
    """Each statement stays on its line of its file, so that clingo's errors still point there."""

    def broken_atom(number: int, constraint: Constraint) -> str:
        return f"__broken_{number}({','.join(terms(constraint))})"

    scripts = flattened([script])
    statements, constraints = relaxed(scripts, broken_atom, ("base", *parts))
    lines = {file: [""] * (file.text.count("\n") + 1) for file in scripts}
    for file, statement, text, alarm in statements:
        lines[file][statement.location.begin.line - 1] += f"{text} {alarm} "
    first, *included = (Script(file.name, "\n".join(lines[file])) for file in scripts)
    return Script(first.name, f"{first.text} #show.", tuple(included)), constraints
