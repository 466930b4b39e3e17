"""What a logic program has: its parts, its objective, what it shows and what it derives.

Every such question is put to the program's `Outline`, which reads the answer from clingo's own parse. Each file is
parsed at most once, and a long file of facts is not parsed at all unless it could hold what is asked for.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from clingo.ast import AST, ASTType

from solver.core.encoding import STRING, Script, flattened
from solver.engines.scripts import having, statements
from solver.engines.syntax import derived
from solver.errors import InputError

# Each of these is the name of a `#program` part, with the number of its parameters.
ROUND_PARTS = {("round", 1), ("next", 1), ("finish", 0)}
INCMODE_PARTS = {("step", 1), ("check", 1)}
# These parts of a rules file serve its generator, hints and pictures, so solving leaves them out.
RULES_PARTS = {
    *((name, 0) for name in ("layout", "answer", "clues", "print", "picture", "request")),
    *((name, 0) for name in ("lemmas", "techniques", "conventions", "drawing")),
    ("rival", 1),
}

INCMODE_CONSTANTS = "imin", "imax", "istop"


class Located(NamedTuple):
    """A statement, with the file that it stands in."""

    script: Script
    statement: AST

    def error(self, message: str) -> InputError:
        begin = self.statement.location.begin
        return InputError(message, self.script.name, begin.line, begin.column)


@lru_cache(128)
def outline_of(*scripts: Script) -> "Outline":
    """The outline of some files, taken as one program with all that they include."""
    return Outline(flattened(scripts))


class Outline:
    """The record of what a program has. Each entry is worked out when it is first read."""

    def __init__(self, scripts: Sequence[Script]) -> None:
        self.scripts = scripts
        self._mentioned: dict[tuple[str, bool], bool] = {}

    # How it is grounded

    @cached_property
    def parts(self) -> dict[tuple[str, int], Located]:
        """Where each `#program` part first begins, by its name and the number of its parameters."""
        found: dict[tuple[str, int], Located] = {}
        for part in self._all("#program", ASTType.Program):
            found.setdefault((part.statement.name, len(part.statement.parameters)), part)
        return found

    @cached_property
    def in_rounds(self) -> bool:
        return not {name for name, _ in ROUND_PARTS}.isdisjoint(name for name, _ in self.parts)

    @cached_property
    def is_incremental(self) -> bool:
        """Whether it has `#include <incmode>`."""
        # The parser does not report that directive. It does report a #show, so each is turned into one.
        disguised = (
            Script(script.name, script.text.replace("#include", "#show   ").replace("<incmode>", "__incmode"))
            for script in self.scripts
            if "<incmode>" in script.text
        )
        return any(str(show.term) == "__incmode" for show in having(disguised, "#show", ASTType.ShowTerm))

    def part_at(self, script: Script, line: int) -> tuple[str, int]:
        """The `#program` part that a line of one of its files lies in."""
        before = [each for each in having([script], "#program", ASTType.Program) if each.location.begin.line <= line]
        return (before[-1].name, len(before[-1].parameters)) if before else ("base", 0)

    @cached_property
    def has_externals(self) -> bool:
        return any(self._all("#external", ASTType.External))

    @cached_property
    def constants(self) -> dict[str, str]:
        """The value of each `#const`, as it is written."""
        return {each.name: str(each.value) for _, each in self._all("#const", ASTType.Definition)}

    # What it derives and shows

    @cached_property
    def derived(self) -> list[str]:
        """The signatures, such as step/2, of the heads of the rules that solving grounds."""
        return list(dict.fromkeys(signature for script in self.scripts for signature in derived(script)))

    @cached_property
    def shown_predicates(self) -> list[str]:
        """The signatures in directives such as `#show step/2.`"""
        shows = (show for _, show in self._all("#show", ASTType.ShowSignature))
        return [f"{'' if show.positive else '-'}{show.name}/{show.arity}" for show in shows if show.name]

    @cached_property
    def shown_terms(self) -> list[AST]:
        """The directives such as `#show label(C,V) : value(C,V).`"""
        return [show for _, show in self._all("#show", ASTType.ShowTerm)]

    @cached_property
    def has_projection(self) -> bool:
        return any(self._all("#project", ASTType.ProjectAtom)) or any(self._all("#project", ASTType.ProjectSignature))

    # Its objective

    @cached_property
    def priorities(self) -> set[int | None]:
        """The priorities of its objective, if it has one. None stands for any that only grounding can tell."""
        found = (each for word in ("#minimi", "#maximi", ":~") for _, each in self._all(word, ASTType.Minimize))
        levels = (str(each.priority) for each in found)
        return {int(level) if re.fullmatch(r"-?\d+", level) else None for level in levels}

    def cost_list(self, by_priority: dict[int, int]) -> list[int] | None:
        """A cost as clingo prints it, with the highest priority first. A priority that grounded to nothing costs 0."""
        if not self.priorities:
            return None
        levels = {level for level in self.priorities if level is not None} | by_priority.keys()
        return [by_priority.get(level, 0) for level in sorted(levels, reverse=True)] or [0]

    # The names in it

    def mentions(self, name: str, as_predicate: bool = False) -> bool:
        """Whether a constant, or else a predicate with arguments, occurs outside comments and strings."""
        if (name, as_predicate) not in self._mentioned:
            pattern = re.compile(rf"(?<![\w']){re.escape(name)}" + (r"\(" if as_predicate else r"(?![\w'(])"))
            scripts = (script for script in self.scripts if name in script.text and pattern.search(script.text))
            code = (str(each) for script in scripts for each in statements(script) if each.ast_type != ASTType.Comment)
            self._mentioned[name, as_predicate] = any(pattern.search(re.sub(STRING, "", line)) for line in code)
        return self._mentioned[name, as_predicate]

    def has_constant(self, name: str) -> bool:
        """Whether `-c name=...` would change anything."""
        return (name in INCMODE_CONSTANTS and self.is_incremental) or self.mentions(name)

    # What cannot be run

    def require_grounded_parts(self, are_rules: bool = True) -> None:
        """Refuse a `#program` part that nothing would ground. clingo passes over such a part in silence."""
        known = {("base", 0), *ROUND_PARTS, *(INCMODE_PARTS if self.is_incremental else ())}
        known |= RULES_PARTS if are_rules else set()
        for signature, part in self.parts.items():
            if signature not in known:
                raise part.error(f"nothing grounds `{part.statement}`; {_cure_for_part(signature)}")

    def require_no_theory(self) -> None:
        """Refuse theory atoms. With no solver for their theory, clingo would make them true or false as it pleases."""
        if any(self._all("#theory", ASTType.TheoryDefinition)):
            for rule in self._all("&", ASTType.Rule):
                atoms = [rule.statement.head, *(each.atom for each in rule.statement.body if "atom" in each.child_keys)]
                if any(atom.ast_type == ASTType.TheoryAtom for atom in atoms):
                    raise rule.error(
                        "theory atoms can be neither solved nor checked here; "
                        "run this program with the solver that its theory is for, such as clingo-dl or clingcon"
                    )

    def _all(self, word: str, kind: ASTType) -> Iterator[Located]:
        """The statements of one kind, each of which has the `word` in its text."""
        return (Located(script, each) for script in self.scripts for each in having([script], word, kind))


def _cure_for_part(signature: tuple[str, int]) -> str:
    from difflib import get_close_matches

    if signature in INCMODE_PARTS:
        return "add `#include <incmode>.`"
    others = sorted(name for name, arity in RULES_PARTS if name != signature[0] and not arity)
    for near in get_close_matches(signature[0], others, 1):
        return f"did you mean `#program {near}.`?"
    return "move its rules to `#program base.`"
