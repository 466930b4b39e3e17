"""`explain` for a logic program: why it has no answer set, or not the one that the user expected."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from time import process_time
from typing import Any

from clingo import Observer, Symbol

from solver.board.answer import solved
from solver.core import progress
from solver.core.encoding import Script
from solver.core.puzzle import Instance
from solver.core.source import Source
from solver.core.words import counted, printable
from solver.debugging.expected import Comparison, Expected, read_expected
from solver.debugging.program import Program, as_written
from solver.debugging.support import Finding, Goal, Support, named
from solver.engines import grounding
from solver.errors import InputError
from solver.output.advice import Advice, Scene
from solver.output.result import Result
from solver.reading.load import load
from solver.rules.reasoning import conflict
from solver.rules.reasoning.switches import Constraint, Outcome, Switch, Switched
from solver.settings import Options
from solver.solving import encodings, pipeline
from solver.solving.plan import plan

MOST_FINDINGS = 3  # of each kind
MOST_LISTED = 12  # instances of one constraint, in the text
FEW_CONFLICTS = 2000  # for a question whose answer can be done without
MOST_FACTS = 500  # among which a conflict is looked for
SECONDS_FOR_FACTS = 3
LINES = "step/2", "fence/2"


def explain(instance: Instance, options: Options) -> Advice:
    if options.encoding is not None and encodings.find(instance.puzzle, options.encoding).language != ".lp":
        raise InputError("explain takes an encoding only if it is a logic program")
    debugger = Debugger(instance, replace(options, engine="clingo"))
    if options.expected is not None:
        return debugger.against(read_expected(load(options.expected)))
    results = list(pipeline.results(debugger.planned))
    return debugger.answered(results) if results[0].status == "solved" else debugger.unanswered()


class Debugger:
    """Builds up one piece of advice, and hands it over at each stage in case a limit ends the work."""

    def __init__(self, instance: Instance, options: Options) -> None:
        self.instance, self.options = instance, options
        self.planned = plan(instance, options, 2)
        self.job = job = self.planned.job
        self.facts = grounding.instance_text(instance.problem, job)
        self.scripts = [*grounding.scripts_of(job), Script(instance.file, self.facts)]
        # Then it is one of a puzzle's encodings, and the puzzle has its own idea of a solution.
        self.is_encoding = not job.runs_the_rules and bool(
            instance.cells or not instance.puzzle.definition or job.custom
        )
        self.subject = "The encoding" if self.is_encoding else "The program"
        self.advice = Advice(instance, "impossible", "")

    def _say(self, reason: str = "", notes: str = "", **details: Any) -> Advice:
        self.advice.reason = printable(as_written(f"{self.advice.reason} {reason}".strip()))
        self.advice.notes += printable(as_written(notes))
        self.advice.details |= details
        progress.keep(self.advice)
        return self.advice

    def answered(self, results: Sequence[Result]) -> Advice:
        self.advice.status = "solved"
        if self.instance.cells and (pencil := self.instance.puzzle.pencil):
            self.advice.scenes = [Scene("", pencil.board(self.instance.problem, each.answer)) for each in results]
        if len(results) == 1:
            self._say(f"{self.subject} has exactly one answer.", unique=True)
        else:
            one, other = (self._atoms_of(each).splitlines() for each in results)
            differing = set(one).symmetric_difference(other)
            atoms = [atom.removesuffix(".") for atom in one + other if atom in differing]
            reason = f"{self.subject} has more than one answer. Two of them differ in {named(atoms)}."
            self._say(reason, unique=False, differences=atoms)
        if grounding.priorities(self.scripts):
            progress.keeper, keeper = None, progress.keeper  # an answer on the way is no advice
            try:
                [best] = pipeline.results(plan(self.instance, self.options))
            finally:
                progress.keeper = keeper
            self._say(
                f"The best has the {best.cost_line.strip()}." * bool(best.cost), cost=best.cost, optimal=best.optimal
            )
        return self.advice

    def _atoms_of(self, result: Result) -> str:
        assert self.job.atoms
        return self.job.atoms.write(self.instance.problem, result.answer).replace(". ", ".\n")

    def unanswered(self) -> Advice:
        step = self._last_step()
        reason = f"{self.subject} has no answer set{'' if step is None else f' up to step {step}'}."
        self._say(reason, constraints=[], minimal=False, findings=[])
        if grounding.in_rounds(self.scripts):
            return self._say("It is grounded in rounds, which explain cannot follow.")
        self._ground(step)
        if core := self._conflict([]):
            if len(core) == 1 and not self.is_encoding:
                self._for_instance(core[0])
        if self.is_encoding:
            self._against_a_solution(step)
        elif self.instance.puzzle.definition:
            self._conflicting_facts()
        return self.advice

    def against(self, expected: Expected) -> Advice:
        if grounding.in_rounds(self.scripts):
            raise InputError("--expected does not apply to an encoding that is grounded in rounds")
        self._ground(step := self._last_step(expected.last_step))
        comparison, up_to = self._compared(expected), "" if step is None else f" at step {step}"
        if (answer := self._candidate([*comparison.assumed, *self.switches], None)) is not None:
            self.advice.status, more = "solved", comparison.also_shown(answer)
            reason = f"The expected answer is {'part of ' * bool(more or expected.is_partial)}an answer set{up_to}."
            return self._say(reason + f" That also shows {named(more)}." * bool(more), expected=True, also_shown=more)
        self._say(f"The expected answer is no answer set{up_to}.", expected=False, constraints=[], findings=[])
        self._rejection(comparison)
        return self.advice

    def _last_step(self, suggested: int | None = None) -> int | None:
        """Of an incremental program. By default, that at which solving ends."""
        if not grounding.is_incremental(self.scripts):
            return None
        control = grounding.ground(self.scripts[0], self.facts, further=self.scripts[1:-1])
        if suggested is not None:
            return max(0, min(suggested, most.number - 1) if (most := control.get_const("imax")) else suggested)
        any(control.solve().satisfiable for _ in grounding.horizons(control, self.scripts))
        return max(
            (atom.symbol.arguments[0].number for atom in control.symbolic_atoms.by_signature("query", 1)), default=0
        )

    def _ground(self, step: int | None) -> None:
        # clingo's errors and warnings have the user's lines only in the program as it is written.
        if self.options.expected is not None:
            grounding.ground(self.scripts[0], self.facts, further=self.scripts[1:-1], warn=self.job.custom)
        self.program = Program(self.scripts, step)
        self.switched = _Watched(self.program.script, self.program.facts, arguments=["--opt-strategy=usc"])
        self.switches = {switch.literal: switch for switch in self.switched.switches}

    def _compared(self, expected: Expected) -> Comparison:
        assert self.job.atoms
        is_drawn = self.instance.cells or not self.instance.puzzle.definition
        lines = [line for line in LINES if is_drawn and line in self.job.atoms.outputs]
        return Comparison(self.switched, self.scripts, expected, lines)

    def _candidate(self, assumed: Sequence[int], conflicts: int | None) -> set[Symbol] | None:
        atoms = {atom.symbol: atom.literal for atom in self.switched.control.symbolic_atoms if atom.literal}
        values = self.switched.model(assumed, list(atoms.values()), conflicts)
        return (
            None if isinstance(values, Outcome) else {atom for atom, holds in zip(atoms, values, strict=True) if holds}
        )

    def _support(self, candidate: set[Symbol], trusted: Sequence[Symbol] = ()) -> Support:
        atoms = sorted(atom for atom in candidate if not atom.name.startswith("__broken"))
        return Support(self.program, atoms, {atom.name for atom in trusted})

    # Constraints that conflict

    def _conflict(self, assumed: list[int]) -> list[Switch]:
        """A minimal unsatisfiable core, of few of the constraints as they are written."""
        progress.report("looking for the constraints that conflict")
        before = replace(self.advice, details=dict(self.advice.details))

        def tell(core: Sequence[int] | frozenset[int], minimal: bool) -> list[Switch]:
            self.advice = replace(before, details=dict(before.details))
            switches = sorted((self.switches[each] for each in core if each in self.switches), key=_in_order)
            claim = "None can be spared." if minimal else "Some may be spare."
            reason = f"These {len(switches):,} ground constraints cannot all hold{' with it' * bool(assumed)}. {claim}"
            reason = reason if len(switches) > 1 else "One ground constraint cannot hold."
            constraints = [self._fields(switch) for switch in switches]
            if switches:
                self._say(reason, self._listed(switches), constraints=constraints, minimal=minimal)
            return switches

        self.switched.watcher = lambda core: tell(core, False)
        core = self.switched.ask([*assumed, *self.switches], None).core
        if core is None:
            self._say("Its steps depend on later ones, which explain cannot follow.")
            return []
        groups = defaultdict(list)
        for literal, switch in self.switches.items():
            groups[switch.constraint].append(literal)
        kept = [
            literal for group in self.switched.minimal(assumed, groups.values(), FEW_CONFLICTS) for literal in group
        ]
        needed = [literal for (literal,) in self.switched.minimal(assumed, [[each] for each in reversed(kept)], None)]
        self.switched.watcher = None
        if not (found := tell(needed, True)):
            self._odd_loop()
        return found

    def _listed(self, switches: Sequence[Switch]) -> str:
        instances = defaultdict(list)
        for switch in switches:
            instances[switch.constraint].append(_tuple(switch.atom.arguments))
        text = ""
        for constraint, values in instances.items():
            text += f"\n{_quoted(self.program.source(constraint.line), '', placed=True)}"
            if constraint.variables:
                text += f"    with {_tuple(constraint.variables)} = {named(values, MOST_LISTED)}\n"
        return text

    def _fields(self, switch: Switch) -> dict[str, Any]:
        bindings = dict(zip(switch.constraint.variables, switch.atom.arguments, strict=True))
        return _rule_fields(self.program.source(switch.constraint.line), bindings)

    def _for_instance(self, switch: Switch) -> None:
        """A constraint that always fails most often reads an atom that nothing derives."""
        others = [literal for literal, other in self.switches.items() if other.constraint is not switch.constraint]
        if candidate := self._candidate(others, FEW_CONFLICTS) or self._candidate([], FEW_CONFLICTS):
            finding = self._support(candidate).broken(switch.constraint, switch.atom.arguments)
            if finding.because:
                self._report("", finding.because, "In one attempt at an answer:")

    def _odd_loop(self) -> None:
        self._say("No constraint is to blame: without any, it has none either.", minimal=True)
        for sources, part in self.program.loops():
            if Switched(part, self.program.facts).ask([], None).core is not None:
                text = "These rules depend on their own negation, so that whichever atoms hold, others would have to:"
                loop = [Finding("odd loop", f"{source.place}", source=source) for source in sources]
                self._report("", loop, text)
                return

    def _conflicting_facts(self) -> None:
        """Without a fact, a program may ground for ever. Such a fact stays, as do all when time is up."""
        board, rules = self.instance.problem, self.scripts[:-1]
        self._say(conflict=list(board.further), smallest=not board.further)
        if not 0 < len(board.further) <= MOST_FACTS or board.height or grounding.is_incremental(rules):
            return
        deadline, doubts = process_time() + 2 * SECONDS_FOR_FACTS, []

        def solvable(kept: frozenset[str]) -> bool:
            facts = grounding.instance_text(replace(board, further=tuple(sorted(kept))), self.job)
            arguments = ["--opt-mode=ignore", f"--solve-limit={10 * FEW_CONFLICTS}"]
            with suppress(OverflowError):
                budget = _Budget(self.switched.dependencies.rules + len(self.switched.control.symbolic_atoms))
                if process_time() < deadline:
                    result = grounding.ground(rules[0], facts, arguments, rules[1:], observer=budget).solve()
                    if not result.unknown:
                        return bool(result.satisfiable)
            doubts.append(kept)
            return True

        found, proved = conflict.smallest(board.further, solvable, SECONDS_FOR_FACTS)
        notes = f"\nOf the instance, {counted(len(found), 'fact')} would leave no answer set: {named(found, MOST_LISTED)}.\n"
        self._say("", notes * (0 < len(found) < len(board.further)), conflict=found, smallest=proved and not doubts)

    # An answer that is rejected

    def _against_a_solution(self, step: int | None) -> None:
        [result] = pipeline.results(
            plan(self.instance, Options(constants=getattr(self.instance.problem, "constants", {})))
        )
        if result.status != "solved":
            self._say("", "\nThat is right: the puzzle has no solution.\n", solvable=False)
            return
        if self.instance.cells and (pencil := self.instance.puzzle.pencil):
            self.advice.scenes = [
                Scene("A solution of the puzzle:\n", pencil.board(self.instance.problem, result.answer))
            ]
        self._say("", "\nBut the puzzle has a solution.", solvable=True)
        atoms = self._atoms_of(result)
        self._rejection(self._compared(read_expected(Source("", atoms))), within=True)

    def _rejection(self, comparison: Comparison, within: bool = False) -> None:
        """`within` is for a report that has its constraints already."""
        if not (closest := comparison.closest()) and self.switched.ask([], None).core is not None:
            return None if within else self._odd_loop()
        support = self._support(closest, [form for forms in comparison.forms.values() for form in forms])
        missing = [forms for forms in comparison.forms.values() if closest.isdisjoint(forms)]
        extra = sorted(closest.intersection(comparison.unwanted))
        say = (lambda reason, findings: self._report("", findings, reason)) if within else self._report
        if missing or extra:
            lacks = f"cannot derive {named([forms[0] for forms in missing])}" * bool(missing)
            has = f"also derive {named(extra)}" * bool(extra)
            lowest = lambda atom: len(self.program.below(atom.name))  # noqa: E731
            missing.sort(key=lambda forms: lowest(forms[0]))
            absent = (support.why_not(Goal.of(forms[0])) for forms in missing[:MOST_FACTS])
            present = (support.why(Goal.of(atom)) for atom in sorted(extra, key=lowest)[:MOST_FACTS])
            findings = [
                each
                for some in (absent, present)
                for found in islice(filter(None, some), MOST_FINDINGS)
                for each in found
            ]
            self._say(
                missing=[as_written(str(forms[0])) for forms in missing],
                unexpected=[as_written(str(atom)) for atom in extra],
            )
            return say(f"The rules {', and '.join(filter(None, [lacks, has]))}.", findings)

        broken = [switch for switch in sorted(self.switches.values(), key=_in_order) if switch.atom in closest]
        # The others may be broken only by the way in which the hidden atoms happen to be chosen.
        sure = [
            each
            for each in broken
            if self.switched.ask([*comparison.assumed, each.literal], FEW_CONFLICTS).core is not None
        ]
        firsts = list({switch.constraint: switch for switch in reversed(sure or broken)}.values())[::-1]
        findings = [support.broken(each.constraint, each.atom.arguments) for each in firsts[:MOST_FINDINGS]]
        if sure:
            if not within:
                self._say(constraints=list(map(self._fields, sure)))
            return say(f"It breaks {counted(len(sure), 'ground constraint')}.", findings)
        if not within:
            self._conflict(comparison.assumed)
        return self._report("", findings, "However the other atoms are chosen, a constraint is broken. At best:")

    def _report(self, reason: str, findings: Sequence[Finding], heading: str = "") -> None:
        quoted: set[Constraint] = set()
        text = "".join(f"\n{''.join(_lines(finding, '', quoted))}" for finding in findings)
        notes = (" " if self.advice.notes.endswith(".") else "\n") + f"{heading}\n" if heading else ""
        self._say(reason, notes + text, findings=list(map(_finding_fields, findings)))


class _Watched(Switched):
    """Tells of each core that is a good deal smaller than the last one that it told of."""

    watcher: Callable[[frozenset[int]], object] | None = None
    _told = float("inf")

    def ask(self, assumptions: Sequence[int], conflicts: int | None) -> Outcome:
        outcome = super().ask(assumptions, conflicts)
        if self.watcher and outcome.core and len(outcome.core) < 0.9 * self._told:
            self._told = len(outcome.core)
            self.watcher(outcome.core)
        return outcome


class _Budget(Observer):
    """Ends a grounding at a number of rules."""

    def __init__(self, rules: int) -> None:
        self.left = rules

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.left -= 1
        if self.left < 0:
            raise OverflowError


def _in_order(switch: Switch) -> tuple[int, Symbol]:
    return switch.constraint.line, switch.atom


def _tuple(values: Sequence[object]) -> str:
    return str(values[0]) if len(values) == 1 else f"({', '.join(map(str, values))})"


def _quoted(source: Constraint, indent: str, placed: bool = False) -> str:
    lines = [f"% {source.comment}"] * bool(source.comment) + [source.written]
    place = f"{source.place}\n" if placed and source.script.name else ""
    return place + "".join(f"{indent}  | {line}\n" for line in lines)


def _lines(finding: Finding, indent: str, quoted: set[Constraint]) -> Iterator[str]:
    """A rule is quoted where it is first named."""
    if finding.through:
        yield f"{indent}The same rule leads on through {named(finding.through)}.\n"
    yield f"{indent}{finding.text}\n"
    if finding.source and finding.source not in quoted:
        quoted.add(finding.source)
        yield _quoted(finding.source, indent)
    for reason in finding.because:
        yield from _lines(reason, f"{indent}  ", quoted)


def _rule_fields(source: Constraint, bindings: dict[str, Symbol]) -> dict[str, Any]:
    return {
        "file": source.script.name or None,
        "line": source.line if source.script.name else None,
        "rule": source.written,
        "comment": source.comment,
        "bindings": {as_written(name): str(value) for name, value in bindings.items()},
    }


def _finding_fields(finding: Finding) -> dict[str, Any]:
    fields = {"kind": finding.kind, "text": as_written(finding.text), "atom": finding.atom and as_written(finding.atom)}
    rule = _rule_fields(finding.source, finding.bindings) if finding.source else {}
    return fields | rule | {"because": list(map(_finding_fields, finding.because))}
