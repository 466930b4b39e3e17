"""Rewrites the rules so that they test an answer, which is given as facts `__given(Atom)`.

An answer is right if some answer set of the rules shows exactly its atoms. So two constraints tie the shown atoms
to the given ones, and that alone would do. For speed, a choice of shown atoms is also replaced by the given ones:

    { shaded(C) } :- cell(C).      becomes      __chosen(shaded(C)) :- __allowed(shaded(C)), cell(C).
                                                shaded(X) :- __chosen(shaded(X)).

Then the grounder works out all that follows, as facts. Any other choice is left to the solver.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from clingo.ast import AST, ASTType, Sign

from solver.core.encoding import Script, flattened
from solver.engines.scripts import having
from solver.rules.rules import Rules, signature_of, solving_statements

LEFT_OUT = ASTType.Comment, ASTType.ShowSignature, ASTType.Minimize, ASTType.Heuristic
UNDIRECTED = "step/2", "fence/2"
VARIABLE = r"(?<![\w'])_*[A-Z][\w']*"

STRICT = """
__allowed(T) :- __given(T).
:- __shown(T), not __given(T).
:- __given(T), not __shown(T).
"""
# `__turned(T,U)` says that the given atom T may also be shown as U, from its other end.
LENIENT = """
__allowed(T) :- __given(T).   __allowed(U) :- __turned(_,U).
__met(T) :- __shown(T).       __met(T) :- __turned(T,U), __shown(U).
__extra(T) :- __given(T), not __met(T).
__missing(T) :- __shown(T), not __allowed(T).
#minimize { 1@2,T : __extra(T); 1@2,T : __missing(T); 1@1,Index : __broken(Index,_) }.
#show __extra/1. #show __missing/1. #show __broken/2.
"""


class Constraint(NamedTuple):
    script: Script
    rule: AST
    body: str

    @property
    def line(self) -> int:
        return int(self.rule.location.begin.line)

    @property
    def witnesses(self) -> list[str]:
        """Terms whose values tell where it is broken: the cells and the variables outside its aggregates."""
        first, *others = map(_cells_and_variables, self.rule.unpool())  # p(X;Y) binds only one of them at a time
        return [term for term in first if all(term in other for other in others)]


@lru_cache(16)
def strict(rules: Rules) -> Script:
    """If this has an answer set, the answer is right."""
    lines, constraints = _translated(rules, _chosen_alone(rules))
    lines += [f":- {constraint.body}." for constraint in constraints]
    lines += [f"{atom} :- __chosen({atom})." for atom in map(_general, rules.shown.atoms)]
    return Script(rules.script.name, "\n".join([*lines, STRICT]))


@lru_cache(16)
def costed(rules: Rules) -> Script:
    """The best answer set of this has the cost of a right answer."""
    found = (statement for script in flattened([rules.script]) for statement in solving_statements(script))
    objective = [str(statement) for statement in found if statement.ast_type == ASTType.Minimize]
    return Script(rules.script.name, "\n".join([strict(rules).text, *objective]))


@lru_cache(16)
def lenient(rules: Rules) -> tuple[Script, list[Constraint]]:
    """Its best answer set shows what is wrong, and is empty just if the answer is right."""
    lines, constraints = _translated(rules, _chosen_alone(rules))
    for index, constraint in enumerate(constraints):
        witnesses = "".join(f"{witness}," for witness in constraint.witnesses)
        lines.append(f"__broken({index},({witnesses})) :- {constraint.body}.")
    for signature in rules.shown.atoms:
        atom = _general(signature)
        head = f"{{ {atom} }}" if signature in UNDIRECTED else atom
        lines.append(f"{head} :- __chosen({atom}).")
    return Script(rules.script.name, "\n".join([*lines, LENIENT])), constraints


def _cells_and_variables(rule: AST) -> list[str]:
    literals = " ".join(str(literal) for literal in rule.body if _is_simple(literal))
    literals = re.sub(r'"(\\.|[^"\\])*"', "", literals)
    cells = re.findall(rf"(?<![\w'])\({VARIABLE},{VARIABLE}\)", literals)
    return list(dict.fromkeys(cells + re.findall(VARIABLE, literals)))


def _chosen_alone(rules: Rules) -> set[str]:
    """The signatures of which a given atom can be met only by that very atom, and not by a shown term.

    An #external keeps its value once the rules for it have vanished, so then no choice may be replaced.
    """
    if having(flattened([rules.script]), "#external", ASTType.External):
        return set()
    return set(rules.shown.atoms) - set(rules.shown.terms) if rules.shown.signatures else set()


def _translated(rules: Rules, fixed: Collection[str]) -> tuple[list[str], list[Constraint]]:
    """The program without its constraints, and those."""
    lines, constraints = ["#show."], []
    for script in flattened([rules.script]):
        for statement in solving_statements(script):
            kind = statement.ast_type
            if kind in LEFT_OUT:
                continue
            text = str(statement)
            if kind == ASTType.ShowTerm:
                lines.append(_rule(f"__shown({statement.term})", [*statement.body]))
            elif kind != ASTType.Rule:
                lines.append(text)
            elif text.startswith("#false :- "):
                constraints.append(Constraint(script, statement, text.removeprefix("#false :- ")[:-1]))
            elif _chooses_only(statement, fixed):
                head = statement.head
                for element in head.elements:
                    atom, body = str(element.literal), [*statement.body, *element.condition]
                    if ".." in atom or ";" in atom:  # written twice, it would stand for two atoms
                        atom, body = "Chosen__", [f"Chosen__ = {atom}", *body]
                    lines.append(_rule(f"__chosen({atom})", [f"__allowed({atom})", *body]))
                if head.left_guard or head.right_guard:
                    broken = "; ".join([*map(str, statement.body), f"not {head}"])
                    constraints.append(Constraint(script, statement, broken))
            else:
                lines.append(text)
    lines += [f"__shown({atom}) :- {atom}." for atom in map(_general, rules.shown.atoms)]
    return lines, constraints


def _chooses_only(rule: AST, signatures: Collection[str]) -> bool:
    """Whether a rule is a choice of such atoms, and its conditions can join its body with no clash of variables."""
    if rule.head.ast_type != ASTType.Aggregate or not all(map(_is_simple, rule.body)):
        return False
    literals = [element.literal for element in rule.head.elements]
    return all(_is_atom(literal) and signature_of(literal.atom.symbol) in signatures for literal in literals)


def _is_simple(literal: AST) -> bool:
    return literal.ast_type == ASTType.Literal and literal.atom.ast_type in (ASTType.SymbolicAtom, ASTType.Comparison)


def _is_atom(literal: AST) -> bool:
    return _is_simple(literal) and literal.sign == Sign.NoSign and literal.atom.ast_type == ASTType.SymbolicAtom


def _rule(head: str, body: Sequence[object]) -> str:
    return f"{head} :- {'; '.join(map(str, body))}." if body else f"{head}."


def _general(signature: str) -> str:
    """step/2 gives step(X0,X1)."""
    name, _, arity = signature.partition("/")
    return f"{name}({','.join(f'X{place}' for place in range(int(arity)))})"
