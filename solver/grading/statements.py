"""An encoding as statements, which can be taken out, altered, or made to tell when they are broken."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from clingo.ast import AST, ASTType, Sign, Transformer

from solver.core.encoding import Encoding, Script, flattened
from solver.engines.scripts import having, statements
from solver.engines.syntax import (
    SOLVING_PARTS,
    general,
    global_variables,
    head_elements,
    in_parts,
    is_atom,
    relaxed,
    signatures_of,
    split,
)

SWAPS = {"!=": "<", "<=": "<", ">=": ">", "<": "<=", ">": ">=", "=": "!=", "+": "-", "-": "+", "not ": ""}
TOKEN = re.compile(r'%.*|"[^"]*"|:-|\+=|!=|<=|>=|[<>=+-]|\bnot |\b\d+\b')


class Statement(NamedTuple):
    file: str
    line: int
    span: tuple[int, int]  # These are its first byte in the file, and the one after its last.
    text: str
    relaxed: str  # With this text in its place, it forbids nothing.
    forbids: bool  # It is a constraint, or has bounds, or adds clauses.
    broken: str = ""  # This body holds wherever it is broken.
    heads: frozenset[str] = frozenset()  # These are signatures, such as step/2.
    reads: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def parts_of(encoding: Encoding) -> list[Statement]:
    if encoding.language == ".py":
        return list(_calls(encoding.script))
    return rules_in(flattened([encoding.script]))


def edited(encoding: Encoding, texts: Mapping[Statement, str]) -> Encoding:
    """A copy of an encoding that has other texts in place of some statements."""

    def edit(script: Script) -> Script:
        data = script.text.encode()
        for part in sorted((part for part in texts if part.file == script.name), key=lambda part: -part.span[0]):
            data = data[: part.span[0]] + texts[part].encode() + data[part.span[1] :]
        return Script(script.name, data.decode(), tuple(map(edit, script.includes)))

    return encoding._replace(script=edit(encoding.script), bundled=False)


# What a program derives and reads


def derives(scripts: Sequence[Script], signature: str) -> bool:
    """Whether a predicate, such as step/2, is the head of a rule or a shown term."""
    return any(signature in part.heads for part in rules_in(scripts)) or signature in shown_signatures(scripts)


def shown_signatures(scripts: Sequence[Script]) -> list[str]:
    return [signature for each in shown_terms(scripts) for signature in signatures_of(each.term)]


def shown_terms(scripts: Sequence[Script]) -> list[AST]:
    return having(scripts, "#show", ASTType.ShowTerm)


def objective(script: Script) -> Iterator[Statement]:
    """The whole lines of a program's objective. clingo knows only where each element of it stands."""
    lines = script.text.split("\n")
    for line in sorted({each.location.begin.line for each in in_parts(script) if each.ast_type == ASTType.Minimize}):
        yield Statement(script.name, line, (0, 0), lines[line - 1].strip(), "", False)


def is_one_shot(scripts: Sequence[Script]) -> bool:
    """Whether a program is grounded all at once, and not in steps or rounds."""
    parts = having(scripts, "#program", ASTType.Program)
    return all(part.name == "base" or part.name not in SOLVING_PARTS for part in parts)


class _Atoms(Transformer):
    """Notes the signature of each atom, and puts a prefix before the names of some."""

    def __init__(self, renamed: Collection[str] = (), prefix: str = "") -> None:
        self.found: set[str] = set()
        self.renamed, self.prefix = renamed, prefix

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        self.found.update(signatures_of(atom.symbol))
        return atom.update(symbol=self._named(atom.symbol, "")) if self.renamed else atom

    def _named(self, term: AST, sign: str) -> AST:
        if term.ast_type == ASTType.Pool:
            return term.update(arguments=[self._named(each, sign) for each in term.arguments])
        if term.ast_type == ASTType.UnaryOperation:
            return term.update(argument=self._named(term.argument, "-"))
        is_renamed = f"{sign}{term.name}/{len(term.arguments)}" in self.renamed
        return term.update(name=self.prefix + term.name) if is_renamed else term


def _signatures(nodes: Iterable[AST]) -> frozenset[str]:
    atoms = _Atoms()
    for node in nodes:
        atoms(node)
    return frozenset(atoms.found)


# Statements


def rules_in(scripts: Iterable[Script]) -> list[Statement]:
    return [part for script in scripts for part in _rules_in(script)]


@lru_cache(256)
def _rules_in(script: Script) -> list[Statement]:
    parts = []
    for statement in in_parts(script):
        if statement.ast_type == ASTType.Edge:
            parts.append(_located(script, statement, "", True)._replace(reads=_signatures(statement.body)))
        elif statement.ast_type == ASTType.Rule:
            (harmless, broken), elements = split(statement), head_elements(statement.head)
            literals, conditions = [each for each, _ in elements], [each for _, some in elements for each in some]
            part = _located(script, statement, harmless if broken else "", bool(broken))
            reads = _signatures([*statement.body, *conditions])
            parts.append(part._replace(broken=broken or "", heads=_signatures(literals), reads=reads))
    return parts


def _calls(script: Script) -> Iterator[Statement]:
    """Find the statements of a Python encoding that may add clauses: a call of a method, or `+=` on an attribute."""
    for node in sorted(ast.walk(ast.parse(script.text)), key=lambda node: getattr(node, "lineno", 0)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func
        elif isinstance(node, ast.AugAssign):
            target = node.target
        else:
            continue
        if isinstance(target, ast.Attribute):
            end = node.end_lineno or 0, node.end_col_offset or 0
            yield _part(script, (node.lineno, node.col_offset), end, "pass", isinstance(target.value, ast.Name))


def _located(script: Script, statement: AST, relaxed: str, forbids: bool) -> Statement:
    begin, end = ((place.line, place.column - 1) for place in statement.location)
    return _part(script, begin, end, relaxed, forbids)


def _part(script: Script, begin: tuple[int, int], end: tuple[int, int], relaxed: str, forbids: bool) -> Statement:
    """Cut a statement out of a file. `begin` and `end` are each a line, counted from 1, and a byte in it, from 0."""
    data, starts = _lines(script)
    first, last = (starts[line - 1] + column for line, column in (begin, end))
    return Statement(script.name, begin[0], (first, last), data[first:last].decode(), relaxed, forbids)


@lru_cache(8)
def _lines(script: Script) -> tuple[bytes, list[int]]:
    data = script.text.encode()
    return data, [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]


def plain_literals(part: Statement) -> tuple[list[str], list[str]]:
    """The variables that a rule's body binds outside its aggregates, and the atoms that it negates there."""
    rule = statements(Script(part.file, part.text))[-1]
    negated = [str(each.atom) for unpooled in rule.unpool() for each in unpooled.body if is_atom(each, Sign.Negation)]
    return list(global_variables(rule)), negated


# Changed programs


def showing(scripts: Sequence[Script], signatures: Iterable[str]) -> str:
    """Write rules that derive `__shown(T)` for each atom T of the answer."""
    lines = [split(each)[0] for each in shown_terms(scripts)]
    lines += [
        f"#defined {signature}. __shown({general(signature)}) :- {general(signature)}." for signature in signatures
    ]
    return "\n".join(lines)


class Lenient(NamedTuple):
    """A program that can stand beside another, as all that it derives has a prefix.

    It forbids nothing. It derives `PREFIXbroken_(K)` where it would have, and `PREFIXshown_(T)` for each atom it shows.
    """

    text: str
    constraints: list[Statement]  # The K of each is its place in this list.
    constants: dict[str, str]  # For each constant, this has the statement that defines it.


@lru_cache(16)
def lenient(script: Script, outputs: tuple[str, ...], prefix: str) -> Lenient:
    scripts = flattened([script])
    parts = rules_in(scripts)
    derived = sorted({signature for part in parts for signature in part.heads})
    constraints = [part for part in parts if part.broken]
    rewritten, _ = relaxed(scripts, lambda number, _: f"broken_({number})")
    lines = [f"{each.text} {each.alarm}" for each in rewritten if each.statement.ast_type == ASTType.Rule]
    lines += [str(each) for each in having(scripts, "#external", ASTType.External)]
    lines.append(showing(scripts, outputs).replace("__shown(", "shown_("))
    rename: Any = _Atoms({*derived, "broken_/1", "shown_/1"}, prefix)
    lines = [
        str(rename(each))
        for each in statements(Script(script.name, "\n".join(lines)))
        if each.ast_type != ASTType.Comment
    ]
    for atom in map(general, derived):  # An instance may give facts of a predicate that has rules too.
        lines.append(f"{'-' * atom.startswith('-')}{prefix}{atom.lstrip('-')} :- {atom}.")
    constants = {each.name: str(each) for each in having(scripts, "#const", ASTType.Definition)}
    return Lenient("\n".join(lines), constraints, constants)


def alterations(part: Statement, signatures: Collection[str] = ()) -> Iterator[str]:
    """Yield a statement with each small change: to a comparison, a sign, a number, a literal or a predicate's name."""
    text = part.text
    for found in TOKEN.finditer(text):
        numbers = [str(int(found[0]) + step) for step in (1, -1)] if found[0].isdigit() else []
        for other in numbers or ([SWAPS[found[0]]] if found[0] in SWAPS else []):
            yield text[: found.start()] + other + text[found.end() :]
    if not (part.heads or part.reads):  # The statement is Python.
        return
    rule = statements(Script(part.file, text))[-1]
    for index, literal in enumerate(body := list(rule.body)):
        yield str(rule.update(body=body[:index] + body[index + 1 :]))
        if literal.ast_type == ASTType.Literal and not literal.sign:
            yield str(rule.update(body=[*body[:index], literal.update(sign=1), *body[index + 1 :]]))
    for name, arity in sorted(signature.split("/") for signature in part.reads):
        others = [other.partition("/")[0] for other in sorted(signatures) if other.endswith(f"/{arity}")]
        for found in re.finditer(rf"(?<![\w']){re.escape(name)}(?![\w'])(\((\w+), *(\w+)\))?", text):
            before, after = text[: found.start()], text[found.start() + len(name) :]
            yield from (before + other + after for other in others if other != name)
            if found[1]:
                yield f"{before}{name}({found[3]},{found[2]}){text[found.end() :]}"
