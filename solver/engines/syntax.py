"""Takes the statements of a logic program apart: for the check, the reasoner, grading and debugging."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from clingo.ast import AST, ASTType, BodyAggregate, BodyAggregateElement, Sign

from solver.core.encoding import STRING, Script
from solver.engines.scripts import statements

VARIABLE = r"(?<![\w'])_*[A-Z][\w']*"
SHOWN = "__shown"  # This predicate holds each term of a `#show Term : Body.`
SOLVING_PARTS = "base", "round", "next", "finish", "step", "check"  # The other parts are for generate and hint.
# These kinds of statement change no answer set.
INERT = ASTType.Comment, ASTType.ShowSignature, ASTType.Minimize, ASTType.Heuristic, ASTType.ProjectSignature


@dataclass(frozen=True, eq=False)
class Constraint:
    """A constraint, or the bounds of a choice rule."""

    script: Script
    rule: AST
    body: str  # This body holds just where the constraint is broken.

    @cached_property
    def line(self) -> int:
        return int(self.rule.location.begin.line)

    @property
    def place(self) -> str:
        return f"{Path(self.script.name).name}:{self.line}"

    @cached_property
    def is_bound(self) -> bool:
        return bool(self.rule.head.ast_type != ASTType.Literal)

    @cached_property
    def comment(self) -> str:
        """The comment above it, which a few constraints in a row may share."""
        above = self.script.text.split("\n")[: self.line - 1]
        while above and above[-1].lstrip().startswith(":-"):
            above.pop()
        found = re.fullmatch(r"\s*%+ (.*?)\.?\s*", above[-1]) if above else None
        return f"{found[1]}." if found else ""

    @cached_property
    def written(self) -> str:
        """Its text as it is written in its file, but on one line and without comments."""
        begin, end = self.rule.location  # Columns count bytes.
        lines = self.script.text.encode().split(b"\n")[begin.line - 1 : end.line]
        lines[-1] = lines[-1][: end.column - 1]
        lines[0] = lines[0][begin.column - 1 :]
        code = re.sub(rf"({STRING})|%\*(?s:.*?)\*%|%.*", lambda found: found[1] or "", b"\n".join(lines).decode())
        return " ".join(code.split())

    @cached_property
    def sentence(self) -> str:
        return self.comment or f"The rule `{self.written}` at {self.place} holds."

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return global_variables(self.rule)

    @cached_property
    def first_atom(self) -> tuple[str, tuple[str, ...]]:
        """The name and the arguments of the first positive atom of its body."""
        atom = next((literal.atom.symbol for literal in self.rule.body if is_atom(literal, Sign.NoSign)), None)
        if atom is None or atom.ast_type != ASTType.Function:
            return "", ()
        return atom.name, tuple(map(str, atom.arguments))


def in_parts(script: Script, parts: Collection[str] = SOLVING_PARTS) -> Iterator[AST]:
    """The statements of some `#program` parts of one file, and its constants, which belong to all."""
    wanted = "base" in parts
    for statement in statements(script):
        kind = statement.ast_type
        if kind == ASTType.Program:
            wanted = statement.name in parts
        elif wanted or kind == ASTType.Definition:
            yield statement


def split(statement: AST) -> tuple[str, str | None]:
    """Split a statement into what is left if it forbids nothing, and a body that holds where it is broken.

    The body is None for a statement that cannot be broken.
    """
    kind = statement.ast_type
    if kind == ASTType.ShowTerm:
        return rule_text(f"{SHOWN}({statement.term})", statement.body), None
    if kind != ASTType.Rule:
        return str(statement), None
    head = statement.head
    if str(head) == "#false":
        return "", body_text(statement.body)
    if head.ast_type not in (ASTType.Aggregate, ASTType.HeadAggregate) or not (head.left_guard or head.right_guard):
        return str(statement), None
    bounds = head
    if head.ast_type == ASTType.HeadAggregate:
        conditions = ([each.condition.literal, *each.condition.condition] for each in head.elements)
        elements = list(map(BodyAggregateElement, (each.terms for each in head.elements), conditions))
        bounds = BodyAggregate(head.location, head.left_guard, head.function, elements, head.right_guard)
    unbounded = statement.update(head=head.update(left_guard=None, right_guard=None))
    return str(unbounded), "; ".join([*map(str, statement.body), f"not {bounds}"])


class RelaxedStatement(NamedTuple):
    """A statement, rewritten so that it forbids nothing."""

    script: Script
    statement: AST
    text: str  # What is left of it.
    alarm: str  # The rule that derives "broken here" wherever it would have forbidden something, or else "".


def relaxed(
    scripts: Iterable[Script], broken_atom: Callable[[int, Constraint], str], parts: Collection[str] = SOLVING_PARTS
) -> tuple[list[RelaxedStatement], list[Constraint]]:
    """Rewrite a program so that each constraint derives an atom where it is broken, and list the constraints.

    `broken_atom` gives that atom, from a constraint and its place in the list. For example,

        :- shaded(C), edge(C,D), shaded(D).     becomes     broken(3,C,D) :- shaded(C), edge(C,D), shaded(D).

    The bounds of a choice rule are a constraint too. Statements that change no answer set are left out.
    """
    rewritten, constraints = [], list[Constraint]()
    for script in scripts:
        for statement in in_parts(script, parts):
            if statement.ast_type not in INERT:
                (text, body), alarm = split(statement), ""
                if body is not None:
                    constraints.append(Constraint(script, statement, body))
                    alarm = f"{broken_atom(len(constraints) - 1, constraints[-1])} :- {body}."
                rewritten.append(RelaxedStatement(script, statement, text, alarm))
    return rewritten, constraints


def head_elements(head: AST) -> list[tuple[AST, list[AST]]]:
    """Each literal of a head, with its condition."""
    kind = head.ast_type
    if kind not in (ASTType.Aggregate, ASTType.Disjunction, ASTType.HeadAggregate):
        return [(head, [])] if kind == ASTType.Literal else []
    elements = (each.condition if kind == ASTType.HeadAggregate else each for each in head.elements)
    return [(each.literal, list(each.condition)) for each in elements]


def derived(script: Script) -> Iterator[str]:
    """The signatures of the heads of one file."""
    for rule in in_parts(script):
        if rule.ast_type == ASTType.Rule:
            yield from (signature_of(each.atom.symbol) for each, _ in head_elements(rule.head) if is_atom(each))


def signature_of(term: AST) -> str:
    """The signature of a term, such as step/2, or "" if only grounding can tell."""
    signatures = set(signatures_of(term))
    return signatures.pop() if len(signatures) == 1 else ""


def signatures_of(term: AST) -> Iterator[str]:
    """The signatures that a term may have. A pool has several."""
    kind = term.ast_type
    if kind == ASTType.Function and term.name and not term.external:
        yield f"{term.name}/{len(term.arguments)}"
    elif kind == ASTType.SymbolicTerm and str(term).isidentifier():
        yield f"{term}/0"
    elif kind == ASTType.UnaryOperation and str(term).startswith("-"):
        yield from (f"-{signature}" for signature in signatures_of(term.argument))
    elif kind == ASTType.Pool:
        yield from (signature for each in term.arguments for signature in signatures_of(each))


def is_atom(literal: AST, sign: Sign | None = None) -> bool:
    is_one = literal.ast_type == ASTType.Literal and literal.atom.ast_type == ASTType.SymbolicAtom
    return is_one and sign in (None, literal.sign)


def is_simple(literal: AST) -> bool:
    """Whether it is neither an aggregate nor a conditional literal, which have variables of their own."""
    return literal.ast_type == ASTType.Literal and literal.atom.ast_type in (ASTType.SymbolicAtom, ASTType.Comparison)


def global_variables(rule: AST) -> tuple[str, ...]:
    """The variables that a rule's simple literals bind, in the order in which they are written."""
    bodies = (" ".join(map(str, filter(is_simple, each.body))) for each in rule.unpool())
    first, *others = map(variables_in, bodies)  # p(X;Y) binds only one of them at a time.
    return tuple(variable for variable in first if all(variable in other for other in others))


def variables_in(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(VARIABLE, re.sub(STRING, "", text))))


def filled(text: str, values: Mapping[str, object]) -> str:
    """Put values in place of some variables of a text."""
    return re.sub(f"{STRING}|{VARIABLE}", lambda found: str(values.get(found[0], found[0])), text)


def rule_text(head: object, body: Iterable[object]) -> str:
    return f"{head} :- {body_text(body)}."


def body_text(literals: Iterable[object]) -> str:
    return "; ".join(map(str, literals)) or "#true"


def general(signature: str) -> str:
    """The most general atom of a signature: step/2 gives step(X0,X1)."""
    name, _, arity = signature.partition("/")
    return f"{name}({','.join(f'X{place}' for place in range(int(arity)))})"
