"""`explain` for a logic program: why it has no answer set, or not the one that the user expected."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from time import process_time
from typing import Any

from clingo import Symbol

from solver.board.answer import UNDIRECTED
from solver.core import progress
from solver.core.encoding import Script
from solver.core.job import Candidate, Monitor
from solver.core.puzzle import Instance
from solver.core.source import Source
from solver.core.words import counted, listed
from solver.debugging.expected import AnswerComparison, Expected, read_expected
from solver.debugging.program import PlainProgram, as_written
from solver.debugging.report import MOST_LISTED, Report, rule_fields
from solver.debugging.support import AtomExplainer, Finding, Goal
from solver.engines import grounding
from solver.errors import InputError
from solver.output.advice import Advice
from solver.output.result import Result
from solver.rules.reasoning import conflict
from solver.rules.reasoning.switches import Outcome, Switch, Switched
from solver.settings import Options
from solver.solving import encodings, pipeline
from solver.solving.plan import plan

MOST_FINDINGS = 3  # This many missing atoms are followed, and as many unexpected atoms and broken constraints.
FEW_CONFLICTS = 5000  # A question whose answer can be done without gets this many.
MOST_FACTS = 500  # In a larger instance, the facts that conflict are not looked for.
SECONDS_FOR_FACTS = 3


def explain(instance: Instance, options: Options) -> Advice:
    if options.encoding is None:  # It is the rules that are explained, and not an encoding that is faster.
        options = replace(options, encoding=next((script.name for script in instance.puzzle.scripts), None))
    if options.encoding is not None and encodings.find(instance.puzzle, options.encoding).language != ".lp":
        raise InputError("explain takes an encoding only if it is a logic program")
    debugger = Debugger(instance, replace(options, engine="clingo"))
    if options.expected is not None:
        debugger.against(read_expected(options.expected))
    elif (results := list(pipeline.results(debugger.planned)))[0].status == "solved":
        debugger.answered(results)
    else:
        debugger.unanswered()
    return debugger.report.advice


class Debugger:
    """Puts the questions to one program and instance, and writes what it finds into a report."""

    def __init__(self, instance: Instance, options: Options) -> None:
        self.instance, self.planned = instance, plan(instance, options, 2)
        self.job = job = self.planned.job
        assert job.atoms
        self.atoms, self.outline = job.atoms, grounding.outline_for(job)
        self.scripts = self.outline.scripts
        self.facts = grounding.instance_text(instance.problem, job)
        self.subject = "The program" if job.runs_the_rules else "The encoding"
        self.report = Report(instance)

    def answered(self, results: Sequence[Result]) -> None:
        self.report.advice.status = "solved"
        self.report.show(result.answer for result in results)
        if len(results) == 1:
            self.report.say("verdict", f"{self.subject} has exactly one answer.", unique=True)
        else:
            one, other = (self.atoms.write(self.instance.problem, each.answer).splitlines() for each in results)
            differing = set(one).symmetric_difference(other)
            atoms = [atom.removesuffix(".") for atom in one + other if atom in differing]
            reason = f"{self.subject} has more than one answer. Two of them differ in {listed(atoms)}."
            self.report.say("verdict", reason, unique=False, differences=atoms)
        if self.outline.priorities:
            self._optimum()

    def _optimum(self) -> None:
        _, engine, job = plan(self.instance, self.job.options)
        teller = _CostTeller(self.report)
        for best in engine.answers(self.instance.problem, replace(job, monitor=teller)):
            teller.improved(best)

    def unanswered(self) -> None:
        step = self._last_step() if self.outline.is_incremental else None
        reason = f"{self.subject} has no answer set{'' if step is None else f' up to step {step}'}."
        self.report.say("verdict", reason, constraints=[], minimal=False, findings=[])
        if self.outline.in_rounds:
            self.report.say("conflict", "It is grounded in rounds, which explain cannot follow.")
            return
        self._ground(step)
        if not self.job.runs_the_rules:
            self._against_a_solution()
        core = self._conflict([])
        if len(core) == 1 and not self.report.advice.details["findings"]:
            self._for_instance(core[0])
        if self.job.runs_the_rules:
            self._conflicting_facts()

    def against(self, expected: Expected) -> None:
        if self.outline.in_rounds:
            raise InputError("--expected does not apply to an encoding that is grounded in rounds")
        self._ground(step := self._last_step(expected.last_step, warn=True))
        comparison, when = self._compared(expected), "" if step is None else f" at step {step}"
        if (answer := self._candidate([*comparison.assumed, *self.switches], None)) is None:
            reason = f"The expected answer is not an answer set{when}."
            self.report.say("verdict", reason, expected=False, missing=[], unexpected=[], constraints=[], findings=[])
            self._rejection(comparison)
            return
        self.report.advice.status, more = "solved", comparison.also_shown(answer)
        reason = f"The expected answer is {'part of ' if more or expected.is_partial else ''}an answer set{when}."
        reason += f" That also shows {listed(more)}." if more else ""
        self.report.say("verdict", reason, expected=True, also_shown=more)

    def _last_step(self, suggested: int | None = None, warn: bool = False) -> int | None:
        """The last step to ground: the `suggested` one, or else that at which solving ends. None if there are no steps.

        Only this grounding has the user's lines in clingo's messages, so it is the one to `warn`.
        """
        control = grounding.ground(self.scripts[0], self.facts, further=self.scripts[1:], warn=warn and self.job.custom)
        if not self.outline.is_incremental:
            return None
        for horizon in grounding.horizons(control, self.outline):
            step = int(horizon["step"])
            if control.solve().satisfiable if suggested is None else step >= suggested:
                break
        return step

    def _ground(self, step: int | None) -> None:
        self.program = PlainProgram([*self.scripts, Script(self.instance.file, self.facts)], step)
        self.switched = _Watched(self.program.script, self.program.facts, arguments=["--opt-strategy=usc"])
        in_order = sorted(self.switched.switches, key=lambda switch: (switch.constraint.line, switch.atom))
        self.switches = {switch.literal: switch for switch in in_order}

    def _candidate(self, assumed: Sequence[int], conflicts: int | None) -> set[Symbol] | None:
        atoms = {atom.symbol: atom.literal for atom in self.switched.control.symbolic_atoms if atom.literal}
        values = self.switched.model(assumed, list(atoms.values()), conflicts)
        return None if isinstance(values, Outcome) else {atom for atom, on in zip(atoms, values, strict=True) if on}

    # No answer set

    def _conflict(self, assumed: list[int]) -> list[Switch]:
        """Find ground constraints that cannot all hold, with none to spare. Whole constraints are dropped first."""

        def tell(core: Collection[int], minimal: bool = False) -> list[Switch]:
            if found := [switch for literal, switch in self.switches.items() if literal in core]:
                self.report.conflict(list(map(self.program.written, found)), minimal, " with it" if assumed else "")
            return found

        progress.report("looking for the constraints that conflict")
        self.switched.watcher = tell
        if self.switched.ask([*assumed, *self.switches], None).core is None:
            self.report.say("conflict", "It reads atoms of later steps, which explain cannot follow.")
            return []
        groups = defaultdict(list)
        for literal, switch in self.switches.items():
            groups[switch.constraint].append(literal)
        kept = self.switched.minimal(assumed, groups.values(), FEW_CONFLICTS)
        needed = self.switched.minimal(assumed, reversed([[literal] for group in kept for literal in group]), None)
        self.switched.watcher = None
        if not needed:
            self._odd_loop()
        return tell({literal for (literal,) in needed}, minimal=True)

    def _for_instance(self, switch: Switch) -> None:
        """Explain a constraint that fails whatever is chosen. Most often it reads an atom that nothing derives."""
        others = [literal for literal, other in self.switches.items() if other.constraint is not switch.constraint]
        candidate = self._candidate(others, FEW_CONFLICTS) or self._candidate([], FEW_CONFLICTS) or ()
        if candidate and (because := AtomExplainer(self.program, candidate).broken(switch).because):
            self.report.findings("In one attempt at an answer:", because)

    def _odd_loop(self) -> None:
        reason = "No constraint is to blame: there is no answer set without them either."
        self.report.say("conflict", reason, constraints=[], minimal=True)
        for sources, part in self.program.loops():
            if Switched(part, self.program.facts).ask([], None).core is not None:
                loop = [Finding("odd loop", source.place, source=source) for source in sources]
                self.report.findings("These rules make an atom depend on its own absence (an odd loop):", loop)
                return

    def _conflicting_facts(self) -> None:
        """Find few facts that have no answer by themselves.

        Without one of its facts, a program may ground for ever. Such a fact stays, as do all when time is up.
        """
        board = self.instance.problem
        self.report.say("facts", conflict=list(board.further), smallest=not board.further)
        if not 0 < len(board.further) <= MOST_FACTS or self.outline.is_incremental:
            return
        size = self.switched.dependencies.rules + len(self.switched.control.symbolic_atoms)
        arguments = ["--opt-mode=ignore", f"--solve-limit={FEW_CONFLICTS}"]
        deadline, doubts = process_time() + 2 * SECONDS_FOR_FACTS, []

        def solvable(kept: frozenset[str]) -> bool:
            facts = grounding.instance_text(replace(board, further=tuple(sorted(kept))), self.job)
            with suppress(grounding.GroundingTooLarge):
                if process_time() < deadline:
                    control = grounding.ground(
                        self.scripts[0], facts, arguments, observer=grounding.GroundingBudget(size)
                    )
                    if not (result := control.solve()).unknown:
                        return bool(result.satisfiable)
            doubts.append(kept)
            return True

        found, proved = conflict.smallest(board.further, solvable, SECONDS_FOR_FACTS)
        notes = f"It has none with just {counted(len(found), 'fact')} of the instance: {listed(found, MOST_LISTED)}.\n"
        is_news = 0 < len(found) < len(board.further)
        self.report.say("facts", "", notes if is_news else "", conflict=found, smallest=proved and not doubts)

    # An answer that is rejected

    def _against_a_solution(self) -> None:
        """Try the puzzle's own solution on the encoding, which should accept it."""
        found = next(pipeline.EngineRun(plan(self.instance, Options())).results()).answer
        if found is None:
            self.report.say("puzzle", "The puzzle has no solution either.", solvable=False)
            return
        self.report.show([found])
        self.report.say("puzzle", "But the puzzle has a solution.", solvable=True)
        solution = read_expected(Source("", self.atoms.write(self.instance.problem, found)))
        self._rejection(self._compared(solution), "The encoding rejects the puzzle's solution.")

    def _compared(self, expected: Expected) -> AnswerComparison:
        lines = [line for line in UNDIRECTED if self.instance.cells and line in self.atoms.outputs]
        return AnswerComparison(self.switched, self.scripts, expected, lines)

    def _rejection(self, comparison: AnswerComparison, heading: str = "") -> None:
        """Say why the program rejects an expected answer. With a heading, this is only a part of the report."""
        if (closest := comparison.closest()) is None:
            self._odd_loop()
            return
        support = AtomExplainer(self.program, closest, comparison.names)
        missing, extra = comparison.differences(closest)
        broken = [switch for switch in self.switches.values() if switch.atom in closest]
        if missing or extra:
            faults = {"lacks": missing, "also has": extra}
            reason = " and ".join(f"{verb} {listed(atoms)}" for verb, atoms in faults.items() if atoms)
            reason = f"The closest that the rules come to it {reason}."
            findings = self._first(support.why_not, missing) + self._first(support.unexpected, extra)
            details: dict[str, Any] = {"missing": _texts(missing), "unexpected": _texts(extra)}
        elif sure := self._forbidding(comparison, broken):
            reason, findings = f"It breaks {counted(len(sure), 'ground constraint')}.", _one_of_each(support, sure)
            details = {"constraints": [rule_fields(*self.program.written(switch)) for switch in sure]}
        else:
            reason = "However the other atoms are chosen, a constraint is broken. At best:"
            if not heading:
                self._conflict(comparison.assumed)
            self.report.findings(f"{heading} {reason}".strip(), _one_of_each(support, broken))
            return
        if not heading:
            self.report.say("conflict", reason, **details)
        self.report.findings(heading and f"{heading} {reason}", findings)

    def _forbidding(self, comparison: AnswerComparison, broken: list[Switch]) -> list[Switch]:
        """The constraints that are broken whatever is chosen of the atoms that the expected answer leaves open."""
        implied = set(self.switched.implied(comparison.assumed, [-switch.literal for switch in broken]))
        return [switch for switch in broken if -switch.literal in implied]

    def _first(self, follow: Callable[[Goal], list[Finding]], atoms: list[Symbol]) -> list[Finding]:
        """Follow a few atoms. Those low in the program come first, as the others may only follow from them."""
        depth = {name: len(self.program.below(name)) for name in {atom.name for atom in atoms}}
        followed = (follow(Goal.of(atom)) for atom in sorted(atoms, key=lambda atom: depth[atom.name]))
        return [finding for some in islice(filter(None, followed), MOST_FINDINGS) for finding in some]


def _one_of_each(support: AtomExplainer, broken: list[Switch]) -> list[Finding]:
    firsts = {switch.constraint.line: switch for switch in reversed(broken)}
    return [support.broken(firsts[line]) for line in sorted(firsts)[:MOST_FINDINGS]]


def _texts(atoms: list[Symbol]) -> list[str]:
    return [as_written(str(atom)) for atom in atoms]


class _CostTeller(Monitor):
    """Puts the cost of each better answer into a report."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def improved(self, candidate: Candidate) -> None:
        cost, optimal = candidate.cost, candidate.optimal
        reason = f"The {'optimal' if optimal else 'best known'} cost is {' '.join(map(str, cost or ()))}."
        self._report.say("cost", reason, cost=cost, optimal=optimal)


class _Watched(Switched):
    """Tells its `watcher` of each core that is a good deal smaller than the last one that it told of."""

    watcher: Callable[[frozenset[int]], object] | None = None
    _told = inf

    def ask(self, assumptions: Sequence[int], conflicts: int | None, tight: bool = True) -> Outcome:
        outcome = super().ask(assumptions, conflicts, tight)
        if self.watcher and outcome.core and len(outcome.core) < 0.9 * self._told:
            self._told = len(outcome.core)
            self.watcher(outcome.core)
        return outcome
