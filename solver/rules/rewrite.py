"""Rewrites the rules so that they test an answer, which is given as facts `__given(Atom)`.

An answer is right if some answer set of the rules shows exactly its atoms. So two constraints tie the shown atoms
to the given ones, and that alone would do. For speed, a choice of shown atoms is also replaced by the given ones:

    { shaded(C) } :- cell(C).      becomes      __chosen(shaded(C)) :- __allowed(shaded(C)), cell(C).
                                                shaded(X) :- __chosen(shaded(X)).

Then the grounder works out all that follows, as facts. Any other choice is left to the solver.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from clingo.ast import AST, ASTType, Sign

from solver.board.answer import UNDIRECTED
from solver.core.encoding import Script
from solver.engines.syntax import (
    SHOWN,
    VARIABLE,
    Constraint,
    general,
    head_elements,
    in_parts,
    is_atom,
    is_simple,
    relaxed,
    rule_text,
    signature_of,
)
from solver.rules.rules import Rules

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


@lru_cache(16)
def strict(rules: Rules) -> Script:
    """The program that has an answer set only if the given answer is right."""
    lines, _ = _translated(rules, lambda number, constraint: "#false")
    lines += [f"{atom} :- __chosen({atom})." for atom in map(general, rules.shown.atoms)]
    return Script(rules.script.name, "\n".join([*lines, STRICT]))


@lru_cache(16)
def costed(rules: Rules) -> Script:
    """The program whose best answer set has the cost of the given answer, if that is right."""
    found = (statement for script in rules.scripts for statement in in_parts(script))
    objective = [str(statement) for statement in found if statement.ast_type == ASTType.Minimize]
    return Script(rules.script.name, "\n".join([strict(rules).text, *objective]))


@lru_cache(16)
def lenient(rules: Rules) -> tuple[Script, list[Constraint]]:
    """The program whose best answer set shows what is wrong with the given answer, and its constraints by number."""
    lines, constraints = _translated(rules, _broken_atom)
    for signature in rules.shown.atoms:
        atom = general(signature)
        head = f"{{ {atom} }}" if signature in UNDIRECTED else atom
        lines.append(f"{head} :- __chosen({atom}).")
    return Script(rules.script.name, "\n".join([*lines, LENIENT])), constraints


def _broken_atom(number: int, constraint: Constraint) -> str:
    terms = "".join(f"{witness}," for witness in witnesses(constraint))
    return f"__broken({number},({terms}))"


def witnesses(constraint: Constraint) -> list[str]:
    """Terms whose values tell where it is broken: the cells and the variables outside its aggregates."""
    literals = " ".join(map(str, filter(is_simple, constraint.rule.body)))
    pairs = re.findall(rf"(?<![\w'])\(({VARIABLE}),({VARIABLE})\)", literals)
    cells = [f"({row},{column})" for row, column in pairs if {row, column} <= set(constraint.variables)]
    return list(dict.fromkeys([*cells, *constraint.variables]))


def _chosen_alone(rules: Rules) -> set[str]:
    """The signatures of which a given atom can be met only by that very atom, and not by a shown term.

    An #external keeps its value once the rules for it have vanished, so then no choice may be replaced.
    """
    if rules.outline.has_externals:
        return set()
    return set(rules.shown.atoms) - set(rules.shown.terms) if rules.shown.signatures else set()


def _translated(rules: Rules, broken_atom: Callable[[int, Constraint], str]) -> tuple[list[str], list[Constraint]]:
    """The lines of a program that chooses only what is given, and whose constraints derive the `broken_atom`."""
    statements, constraints = relaxed(rules.scripts, broken_atom)
    lines, fixed = ["#show."], _chosen_alone(rules)
    for _, statement, text, alarm in statements:
        lines += _as_given(statement) if "{" in text and _chooses_only(statement, fixed) else [text]
        lines.append(alarm)
    lines += [f"{SHOWN}({atom}) :- {atom}." for atom in map(general, rules.shown.atoms)]
    return lines, constraints


def _chooses_only(rule: AST, signatures: Collection[str]) -> bool:
    """Whether a rule is a choice of such atoms, and its conditions can join its body with no clash of variables."""
    if rule.ast_type != ASTType.Rule or rule.head.ast_type != ASTType.Aggregate or not all(map(is_simple, rule.body)):
        return False
    literals = [literal for literal, _ in head_elements(rule.head)]
    return all(is_atom(each, Sign.NoSign) and signature_of(each.atom.symbol) in signatures for each in literals)


def _as_given(choice: AST) -> Iterator[str]:
    for literal, condition in head_elements(choice.head):
        atom, body = str(literal), [*choice.body, *condition]
        if ".." in atom or ";" in atom:  # Written twice, it would stand for two atoms.
            yield rule_text("__chosen(Chosen__)", ["__allowed(Chosen__)", f"Chosen__ = {atom}", *body])
        else:
            yield rule_text(f"__chosen({atom})", [f"__allowed({atom})", *body])
