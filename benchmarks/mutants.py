"""Small changes to an encoding: each statement dropped, and each altered in one place."""

import re
from contextlib import suppress
from random import Random

from clingo.ast import ASTType, parse_string

from solver.engines.grounding import ground
from solver.errors import InputError
from solver.grading.statements import edited, parts_of

SWAPS = {"!=": "<", "<=": "<", ">=": ">", "<": "<=", ">": ">=", "=": "!=", "+": "-", "-": "+", "not ": ""}
TOKEN = re.compile(r'%.*|"[^"]*"|:-|\+=|!=|<=|>=|[<>=+-]|\bnot |\b\d+\b')


def mutants(encoding, files):
    """Each part that stands in one of some files, what it becomes, and the encoding with that change."""
    for part in parts_of(encoding):
        if part.file not in files:
            continue
        yield part, "dropped", edited(encoding, {part: "pass" if encoding.language == ".py" else ""})
        changes = [*_with_other_token(part.text), *(_with_other_body(part.text) if encoding.language == ".lp" else ())]
        Random(part.text).shuffle(changes)
        for text in changes:
            if _runs(mutant := edited(encoding, {part: text})):
                yield part, " ".join(text.split()), mutant
                break


def _with_other_token(text):
    for found in TOKEN.finditer(text):
        other = str(int(found[0]) + 1) if found[0].isdigit() else SWAPS.get(found[0])
        if other is not None:
            yield text[: found.start()] + other + text[found.end() :]


def _with_other_body(text):
    """Without a literal, or with one negated."""
    statements = []
    parse_string(text, statements.append)
    rule = statements[-1]
    for index, literal in enumerate(body := list(rule.body)):
        yield str(rule.update(body=body[:index] + body[index + 1 :]))
        if literal.ast_type == ASTType.Literal and not literal.sign:
            yield str(rule.update(body=[*body[:index], literal.update(sign=1), *body[index + 1 :]]))


def _runs(encoding):
    """A mutant with an unsafe variable would be too easy to catch."""
    with suppress(InputError):
        if encoding.language == ".lp":
            ground(encoding.script, "")
        return True
    return False
