"""Why an atom holds in a candidate for an answer set, or why it does not.

The grounder drops a rule whose body cannot hold, and that is the very rule to be found. So the candidate's atoms
become facts, and each body is put to the grounder as a query, one literal after another, until one fails.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import count
from typing import NamedTuple

from clingo import Control, Symbol
from clingo.ast import AST, ASTType, Sign

from solver.core.encoding import STRING, Script
from solver.core.words import listed
from solver.debugging.program import STEP, Bindings, DerivingRule, PlainProgram, bound_in, function
from solver.engines.grounding import ground
from solver.engines.scripts import statements
from solver.engines.syntax import Constraint, body_text, filled, is_atom, variables_in
from solver.rules.reasoning.switches import Switch

MOST_RULES_DEEP = 6  # An explanation goes down through this many rules. A rule that recurs counts once.
MOST_DERIVED_DEEP = 3  # It goes through fewer for atoms that hold, since their reasons branch much more.
MOST_ATOMS_DEEP = 150  # It goes down through this many atoms.
MOST_ATOMS_FOLLOWED = 1000  # It follows this many atoms in all.
MOST_INSTANCES_TRIED = 8  # For an atom that holds, this many instances of each rule are tried.
MOST_ATOMS_COMPARED = 2000  # This many atoms are looked through for one that is spelt alike.
AGGREGATES = ASTType.Aggregate, ASTType.BodyAggregate


@dataclass
class Finding:
    """One sentence of an explanation, with the findings that explain it in turn."""

    kind: str
    text: str
    atom: str | None = None
    source: Constraint | None = None
    bindings: Bindings = field(default_factory=dict)
    because: list["Finding"] = field(default_factory=list)
    through: list[str] = field(default_factory=list)  # The same rule leads to it through these atoms, left out.


class Goal(NamedTuple):
    """An atom, whose arguments may still have variables."""

    name: str
    arguments: tuple[str, ...]

    @classmethod
    def of(cls, atom: Symbol) -> "Goal":
        return cls(atom.name, tuple(map(str, atom.arguments)))

    @property
    def signature(self) -> str:
        return f"{self.name}/{len(self.arguments)}"

    def __str__(self) -> str:
        return function(*self)


class Descent(NamedTuple):
    """One step on the way down from the first question: a goal, and the rule by which it was followed."""

    goal: Goal
    source: Constraint
    holds: bool
    others: frozenset[tuple[str, str]] = frozenset()  # These are the faults of the goal's other rules.


class FailedRule(NamedTuple):
    """A rule that could derive a goal, with the literal of its body that fails."""

    rule: DerivingRule
    failing: AST | None  # If no literal fails, the atom could have been chosen.
    rows: list[Bindings]  # These are the bindings with which it fails.

    @property
    def fault(self) -> tuple[str, str]:
        return ",".join(self.rule.arguments), str(self.failing)


Path = tuple[Descent, ...]


class AtomExplainer:
    """Follows the rules of a program through one candidate for an answer set."""

    def __init__(self, program: PlainProgram, atoms: Iterable[Symbol], trusted: Collection[str] = ()) -> None:
        """The atoms of `trusted` predicates are what the user meant, so they are the last to be blamed."""
        self.program, self.trusted = program, trusted
        self.atoms: defaultdict[str, list[Goal]] = defaultdict(list)
        for goal in map(Goal.of, sorted(atom for atom in atoms if not atom.name.startswith("__broken"))):
            self.atoms[goal.signature].append(goal)
        facts = "".join(f"{goal}." for some in self.atoms.values() for goal in some)
        self._control = ground(Script("", ""), program.facts + facts)
        self._queries = count()
        self._followed: set[Goal] = set()
        self._unchosen: set[Goal] = set()

    def broken(self, switch: Switch) -> Finding:
        """Say where a constraint is broken, and why its body holds."""
        source, bindings = self.program.written(switch)
        bodies = (body for body in _bodies([filled(switch.constraint.body, bindings)]) if self._rows(body))
        text = f"{source.place} is broken{where(bindings)}." if source.script.name else source.comment
        return Finding("broken", text, None, source, bindings, self._holding(next(bodies, []), ()))

    def unexpected(self, goal: Goal) -> list[Finding]:
        """Say why an atom holds that the user did not expect."""
        if goal in self._followed:
            return []
        is_chosen = any(rule.chooses for rule in self.program.rules.get(goal.signature, ()))
        text = f"{goal} is a fact{', or cannot be left unchosen' if is_chosen else ''}."
        return self.why(goal) or [Finding("given", text, str(goal))]

    def why(self, goal: Goal, path: Path = ()) -> list[Finding]:
        """Say why an atom holds. There is nothing to say of a fact or a choice."""
        if sum(step.holds for step in path) >= MOST_DERIVED_DEEP or not self._may_follow(goal, path):
            return []
        above = {step.goal for step in path} | {goal}
        rules = (rule for rule in self.program.rules.get(goal.signature, ()) if not rule.chooses)
        for rule in sorted(rules, key=lambda rule: goal.name in " ".join(rule.body)):
            [body] = _bodies([*rule.body, *_matches(rule, goal)])
            for bindings in self._rows(body)[:MOST_INSTANCES_TRIED]:
                literals = _ground(body, bindings)
                if above.isdisjoint(self._goal(each) for each in literals if is_atom(each, Sign.NoSign)):
                    text = f"{goal} follows from {rule.source.place}{where(bindings)}."
                    because = self._holding(literals, (*path, Descent(goal, rule.source, True)))
                    return [_shortened(Finding("derived", text, str(goal), rule.source, bindings, because))]
        return []

    def why_not(self, goal: Goal, path: Path = ()) -> list[Finding]:
        """Say why an atom is false: for each rule that could derive it, name the literal that fails."""
        since = next((path[index:] for index, step in enumerate(path) if step.goal == goal), ())
        if since and not any(step.holds for step in since):
            text = f"That leads back to {goal}: a positive loop, which needs support from outside."
            return [Finding("loop", text, str(goal))]
        if not self._may_follow(goal, path):
            return []
        attempts = [each for rule in self.program.rules.get(goal.signature, ()) if (each := self._attempt(rule, goal))]
        hint = self._near_miss(goal)
        if not attempts:
            return [Finding("missing", f"No fact or rule gives {goal}. {hint}".strip(), str(goal))]
        found = [Finding("spelling", hint, str(goal))] if hint else []
        if choice := next((attempt.rule.source for attempt in attempts if attempt.failing is None), None):
            self._unchosen.add(goal)
            if not path:  # Further down, the rule that needs it says so.
                found.append(Finding("unchosen", f"{goal} is not chosen at {choice.place}.", str(goal), choice))
            attempts = [attempt for attempt in attempts if not attempt.rule.chooses]
        # Down a recursion, its other rules would fail in the same way at every step.
        told = {fault for step in path for fault in step.others}
        faults = {attempt.fault: attempt for attempt in reversed(attempts) if attempt.fault not in told}
        for rule, failing, rows in reversed(faults.values()):
            assert failing is not None
            others = frozenset(fault for fault, attempt in faults.items() if attempt.failing is not failing)
            fault, because = self._failure(failing, rows[0], (*path, Descent(goal, rule.source, False, others)))
            case = f" (the first of {len(rows):,} cases)" if len(rows) > 1 else ""
            verb = "could be chosen at" if rule.chooses else "would follow from"
            text = f"{goal} {verb} {rule.source.place}{where(rows[0])}{case}, but {fault}."
            found.append(_shortened(Finding("unsupported", text, str(goal), rule.source, rows[0], because)))
        return found

    def _may_follow(self, goal: Goal, path: Path) -> bool:
        is_new = goal not in self._followed and (len(self._followed) < MOST_ATOMS_FOLLOWED or not path)
        self._followed.add(goal)
        return is_new and len(path) < MOST_ATOMS_DEEP and len({step.source for step in path}) < MOST_RULES_DEEP

    def _attempt(self, rule: DerivingRule, goal: Goal) -> FailedRule | None:
        """Find out why a rule does not derive the goal. Return None if the rule is about other atoms."""
        matches = _matches(rule, goal)
        [body] = _bodies([*matches, *rule.body])
        held, failing = self._first_failing(body, goal.name)
        if failing is None:
            return FailedRule(rule, None, []) if rule.chooses else None
        is_another_head = failing in body[: len(matches)] and not any(map(is_atom, held))
        return None if is_another_head or str(failing).startswith(STEP) else FailedRule(rule, failing, self._rows(held))

    def _first_failing(self, body: list[AST], head: str = "") -> tuple[list[AST], AST | None]:
        """Some literals that hold together, and one that then fails. The likeliest to be at fault are tried last."""

        def suspicion(literal: AST) -> int:
            if literal.ast_type != ASTType.Literal or literal.atom.ast_type in AGGREGATES:
                return 6  # Coming last, an aggregate also has its global variables bound.
            if not is_atom(literal, Sign.NoSign):
                return 0
            name, variables = literal.atom.symbol.name, set(bound_in([literal]))
            if variables and variables.isdisjoint(bound_in(held)):  # It would only multiply the cases.
                return 5
            below = self.program.below(name)
            return 4 if head in below else 1 if name in self.trusted else 3 if below else 2

        held, pending = list[AST](), list(body)
        while literal := next((each for each in sorted(pending, key=suspicion) if _is_safe([*held, each])), None):
            if not self._rows([*held, literal]):
                return held, literal
            held.append(literal)
            pending.remove(literal)
        return held, None

    def _failure(self, failing: AST, bindings: Bindings, path: Path) -> tuple[str, list[Finding]]:
        """A literal that does not hold, in words, and why."""
        [literal] = _ground([failing], bindings)
        if is_atom(literal, Sign.Negation):
            [atom, *_] = self._instances(literal.update(sign=Sign.NoSign)) or [self._goal(literal)]
            return f"{atom} holds", self.why(atom, path)
        if is_atom(literal):
            goal = self._goal(literal)
            because = self.why_not(goal, path)
            if _is_ground(str(goal)):
                return f"{goal} is {'not chosen' if goal in self._unchosen else 'false'}", because
            return f"no {goal} {'is chosen' if goal in self._unchosen else 'holds'}", because
        if literal.ast_type == ASTType.ConditionalLiteral:
            cases = (case for case in self._rows(literal.condition) if not self._rows(_ground([literal.literal], case)))
            return self._failure(literal.literal, next(cases, {}), path)
        if literal.atom.ast_type in AGGREGATES:
            return self._aggregate(literal.atom, path)
        return f"{failing} does not hold", []

    def _holding(self, body: Sequence[AST], path: Path) -> list[Finding]:
        """Why the literals of a ground body hold."""
        found = []
        for literal in body:
            if is_atom(literal, Sign.Negation):
                found += self.why_not(self._goal(literal), path)
            elif is_atom(literal):
                found += (each for atom in self._instances(literal)[:1] for each in self.why(atom, path))
            elif literal.ast_type == ASTType.Literal and literal.atom.ast_type in AGGREGATES:
                text, because = self._aggregate(literal.atom, path)
                found.append(Finding("aggregate", f"{text[0].upper()}{text[1:]}.", because=because))
        return found

    def _aggregate(self, aggregate: AST, path: Path) -> tuple[str, list[Finding]]:
        bare = str(aggregate.update(left_guard=None, right_guard=None))
        value = next((str(row["Value'"]) for row in self._rows([f"Value' = {bare}"])), "undefined")
        members: list[object] = []
        bodies = []
        for element in aggregate.elements:
            bodies.append(list(element.condition))
            if aggregate.ast_type == ASTType.BodyAggregate:
                terms = f"Tuple' = ({','.join(map(str, element.terms))})"
                members += sorted({row["Tuple'"] for row in self._rows([*element.condition, terms])})
            elif is_atom(element.literal, Sign.NoSign):
                bodies[-1].append(element.literal)
                members += self._instances(element.literal, element.condition)
        text = f"the {found[1] if (found := re.match(r'#([a-z]+)', bare)) else 'count'} is {value}"
        if members or not bodies:
            return text + (f", from {listed(list(dict.fromkeys(members)))}" if members else ""), []
        held, failing = self._first_failing(bodies[0])
        if failing is None:
            return text, []
        fault, because = self._failure(failing, self._rows(held)[0], path)
        return f"{text}, as {fault}", because

    def _near_miss(self, goal: Goal) -> str:
        """What the user may have meant by an atom that is false."""
        known = {*self.atoms, *self.program.rules}
        if goal.signature not in known:
            near = get_close_matches(goal.signature, sorted(known), 1, 0.7)
            return f"Nothing defines {goal.signature}; is {near[0]} meant?" if near else ""
        unused = sorted(each for each in known - {goal.signature} if each.partition("/")[0] not in self.program.read)
        for near_signature in get_close_matches(goal.signature, unused, 1, 0.8):
            return f"Nothing reads {near_signature}; is that meant to be {goal.signature}?"
        if goal.signature in self.program.rules:
            return ""
        for other in self.atoms[goal.signature][:MOST_ATOMS_COMPARED]:
            pairs = [pair for pair in zip(goal.arguments, other.arguments, strict=True) if pair[0] != pair[1]]
            is_misspelt = len(pairs) == 1 and pairs[0][0].isalpha() and get_close_matches(pairs[0][0], pairs[0][1:])
            if is_misspelt or sorted(other.arguments) == sorted(goal.arguments):
                return f"There is {other}."
        return ""

    # Queries

    def _rows(self, body: Sequence[AST | str]) -> list[Bindings]:
        """All the ways in which a body holds."""
        if not _is_safe(body):  # An unsafe rule would spoil the grounder for good.
            return []
        name, variables = f"__query_{next(self._queries)}", bound_in(_bodies(body)[0])
        self._control.add(name, [], f"{function(name, variables)} :- {body_text(body)}.")
        self._control.ground([(name, [])])
        found = sorted(atom.symbol for atom in self._control.symbolic_atoms.by_signature(name, len(variables)))
        return [dict(zip(variables, atom.arguments, strict=True)) for atom in found]

    def _goal(self, literal: AST) -> Goal:
        """The atom of a literal, with its arithmetic and its constants worked out."""

        def value(term: str) -> str:
            rows = self._rows([f"Value' = {term}"]) if _is_ground(term) and not term.isdecimal() else []
            return str(rows[0]["Value'"]) if len(rows) == 1 else term

        return Goal(literal.atom.symbol.name, tuple(value(str(term)) for term in literal.atom.symbol.arguments))

    def _instances(self, literal: AST, condition: Sequence[AST] = ()) -> list[Goal]:
        """The atoms that hold, and that a literal stands for."""
        atom = literal.atom.symbol
        places = {f"Place'{index}": term for index, term in enumerate(atom.arguments)}
        body = [function(atom.name, list(places)), *(f"{place} = {term}" for place, term in places.items())]
        return [Goal(atom.name, tuple(str(row[place]) for place in places)) for row in self._rows([*body, *condition])]


def where(bindings: Bindings) -> str:
    return f" with {', '.join(f'{name} = {value}' for name, value in bindings.items())}" if bindings else ""


def _shortened(finding: Finding) -> Finding:
    """Of a run of steps by one rule, keep the first and the last."""
    for index, middle in enumerate(finding.because):
        onward = [each for each in middle.because if each.source is finding.source and each.kind == finding.kind]
        if middle.source is finding.source and middle.kind == finding.kind and len(onward) == 1:
            finding.because[index] = onward[0]
            onward[0].through.insert(0, str(middle.atom))
    return finding


def _matches(rule: DerivingRule, goal: Goal) -> list[str]:
    pairs = zip(rule.arguments, goal.arguments, strict=True)
    return [f"{term} = {value}" for term, value in pairs if _is_ground(value)]


def _is_ground(term: str) -> bool:
    """Whether a term has no variables and stands for just one value."""
    return not variables_in(term) and not re.search(r"\.\.|(?<![\w'])_(?![\w'])", re.sub(STRING, "", term))


def _bodies(literals: Sequence[AST | str]) -> list[list[AST]]:
    """Parse some literals as a body. If they have a pool, that makes several bodies."""
    return [list(rule.body) for rule in statements(Script("", f":- {body_text(literals)}."))[-1].unpool()]


def _ground(body: Sequence[AST], bindings: Bindings) -> list[AST]:
    return _bodies([filled(body_text(body), bindings)])[0]


def _is_safe(body: Sequence[AST | str]) -> bool:
    control = Control(logger=lambda *_: None)
    try:
        control.add(f":- {body_text(body)}.")
        control.ground([])
    except RuntimeError:
        return False
    return True
