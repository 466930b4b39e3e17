"""An encoding as statements that can be taken out one by one."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from clingo.ast import AST, ASTType

from solver.core.encoding import Encoding, Script, flattened
from solver.engines.scripts import statements

GROUNDED = "base", "round", "next", "finish"  # any other `#program` has no say in solving


class Part(NamedTuple):
    file: str
    line: int
    span: tuple[int, int]  # in the file's bytes
    text: str
    relaxed: str  # what stands in its place so that it forbids nothing
    forbids: bool  # it is a constraint, has bounds or adds clauses

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def parts_of(encoding: Encoding) -> list[Part]:
    if encoding.language == ".py":
        return list(_calls(encoding.script))
    return [part for script in flattened([encoding.script]) for part in _rules(script)]


def edited(encoding: Encoding, texts: Mapping[Part, str]) -> Encoding:
    """With other texts in place of some parts."""

    def edit(script: Script) -> Script:
        data = script.text.encode()
        for part in sorted((part for part in texts if part.file == script.name), key=lambda part: -part.span[0]):
            data = data[: part.span[0]] + texts[part].encode() + data[part.span[1] :]
        return Script(script.name, data.decode(), tuple(map(edit, script.includes)))

    return encoding._replace(script=edit(encoding.script), bundled=False)


def derives(scripts: Sequence[Script], signature: str, shown_too: bool = False) -> bool:
    """Whether some rule has a predicate, such as step/2, in its head."""
    return any(_names(head, signature) for script in scripts for head in _heads(script, shown_too))


def deriving(parts: Sequence[Part], signatures: Sequence[str]) -> list[Part]:
    return [part for part in parts if any(_names(part.text.partition(":-")[0], atom) for atom in signatures)]


def _names(text: str, signature: str) -> bool:
    name, arity = signature.split("/")
    return bool(re.search(rf"(?<![\w']){re.escape(name)}" + (r"\b" if arity == "0" else r"\s*\("), text))


@lru_cache(64)
def _heads(script: Script, shown_too: bool) -> list[str]:
    heads = []
    for statement in statements(script):
        if statement.ast_type == ASTType.Rule:
            heads.append(str(statement.head))
        elif shown_too and statement.ast_type == ASTType.ShowTerm:
            heads.append(str(statement.term))
    return heads


def _rules(script: Script) -> Iterator[Part]:
    grounded = True
    for statement in statements(script):
        if statement.ast_type == ASTType.Program:
            grounded = statement.name in GROUNDED
        elif grounded and statement.ast_type in (ASTType.Rule, ASTType.Edge):
            begin, end = ((place.line, place.column - 1) for place in statement.location)
            yield _part(script, begin, end, *_relaxed(statement))


def _relaxed(statement: AST) -> tuple[str, bool]:
    if statement.ast_type == ASTType.Edge or str(statement.head) == "#false":
        return "", True
    head = statement.head
    if head.ast_type in (ASTType.Aggregate, ASTType.HeadAggregate) and (head.left_guard or head.right_guard):
        return str(statement.update(head=head.update(left_guard=None, right_guard=None))), True
    return "", False


def _calls(script: Script) -> Iterator[Part]:
    """Python's statements that may add clauses: a call of a method, or `+=` on an attribute."""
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


def _part(script: Script, begin: tuple[int, int], end: tuple[int, int], relaxed: str, forbids: bool) -> Part:
    """`begin` and `end` are a line, from 1, and a byte in it, from 0."""
    data, starts = _lines(script)
    first, last = (starts[line - 1] + column for line, column in (begin, end))
    return Part(script.name, begin[0], (first, last), data[first:last].decode(), relaxed, forbids)


@lru_cache(8)
def _lines(script: Script) -> tuple[bytes, list[int]]:
    data = script.text.encode()
    return data, [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
