"""What the debugger has found, in words and in fields of the JSON."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from solver.core import progress
from solver.core.puzzle import Instance
from solver.core.words import listed, printable
from solver.debugging.program import Bindings, GroundConstraint, as_written
from solver.debugging.support import Finding
from solver.engines.syntax import Constraint
from solver.output.advice import Advice, Scene

MOST_LISTED = 10  # The text names this many instances of one constraint.
TOPICS = "verdict", "cost", "puzzle", "conflict", "findings", "facts"


class Report:
    """What is known so far, by topic. Each change is handed over at once, in case a limit ends the work."""

    def __init__(self, instance: Instance) -> None:
        self.advice = Advice(instance, "impossible", "", text=lambda style: "")
        self._topics = dict.fromkeys(TOPICS, ("", ""))

    def say(self, topic: str, reason: str = "", notes: str = "", **details: Any) -> None:
        """Replace what was said on a topic. The reasons of all topics make the first line, and the notes follow."""
        self._topics[topic] = printable(as_written(reason)), printable(as_written(notes))
        self.advice.reason = " ".join(reason for reason, _ in self._topics.values() if reason)
        self.advice.notes = "".join(f"\n{notes}" for _, notes in self._topics.values() if notes)
        self.advice.details |= details
        progress.keep(self.advice)

    def show(self, answers: Iterable[object]) -> None:
        """Draw some answers, if they are those of a pencil puzzle. Others may be long, and would hide the words."""
        instance = self.advice.instance
        boards = [pencil.board(instance.problem, each) for each in answers if (pencil := instance.puzzle.pencil)]
        if scenes := [Scene("", board) for board in boards if board.height]:
            self.advice.scenes, self.advice.text = scenes, None

    def conflict(self, constraints: Sequence[GroundConstraint], minimal: bool, given: str) -> None:
        reason = f"One ground constraint cannot hold{given}."
        if len(constraints) > 1:
            reason = f"These {len(constraints):,} ground constraints cannot all hold{given}"
            reason += ", and none of them is spare." if minimal else "; some of them may be spare."
        instances = defaultdict(list)
        for source, bindings in constraints:
            instances[source, tuple(bindings)].append(_tuple(list(bindings.values())))
        blocks = []
        for (source, variables), values in instances.items():
            heading = source.place if source.script.name else "Always"
            heading += f" with {_tuple(variables)} = {listed(values, MOST_LISTED)}" if variables else ""
            blocks.append(f"{heading}\n{_quoted(source)}")
        fields = [rule_fields(*each) for each in constraints]
        self.say("conflict", reason, "\n".join(blocks), constraints=fields, minimal=minimal)

    def findings(self, heading: str, findings: Sequence[Finding]) -> None:
        quoted: set[Constraint] = set()
        text = "".join(line for finding in findings for line in _lines(finding, "", quoted))
        self.say("findings", "", f"{heading}\n{text}" if heading else text, findings=list(map(_fields, findings)))


def _tuple(values: Sequence[object]) -> str:
    return str(values[0]) if len(values) == 1 else f"({','.join(map(str, values))})"


def _comment(source: Constraint) -> str:
    """The comment directly above a statement. Only in a rules file may several constraints share one."""
    return source.comment if source.script.text.split("\n")[source.line - 2].lstrip().startswith("%") else ""


def _quoted(source: Constraint, indent: str = "") -> str:
    lines = [f"% {comment}", source.written] if (comment := _comment(source)) else [source.written]
    return "".join(f"{indent}  | {line}\n" for line in lines)


def _lines(finding: Finding, indent: str, quoted: set[Constraint]) -> Iterator[str]:
    """Yield the lines of a finding and of its reasons. A rule is quoted where it is first named."""
    if finding.through:
        yield f"{indent}The same rule leads on through {listed(finding.through)}.\n"
    yield f"{indent}{finding.text}\n"
    if finding.source and finding.source not in quoted:
        quoted.add(finding.source)
        yield _quoted(finding.source, indent)
    for reason in finding.because:
        yield from _lines(reason, f"{indent}  ", quoted)


def rule_fields(source: Constraint, bindings: Bindings) -> dict[str, Any]:
    return _source_fields(source) | {"bindings": {as_written(name): str(value) for name, value in bindings.items()}}


@lru_cache(256)
def _source_fields(source: Constraint) -> dict[str, Any]:
    file, line = (source.script.name, source.line) if source.script.name else (None, None)
    return {"file": file, "line": line, "rule": source.written, "comment": _comment(source)}


def _fields(finding: Finding) -> dict[str, Any]:
    fields = {"kind": finding.kind, "text": as_written(finding.text), "atom": finding.atom and as_written(finding.atom)}
    rule = rule_fields(finding.source, finding.bindings) if finding.source else {}
    return fields | rule | {"because": list(map(_fields, finding.because))}
