"""A rules file, read: its program, its declarations, and which atoms make up an answer."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from solver.board.answer import DRAWN
from solver.board.declarations import Declarations, declared_in
from solver.board.drawing_part import with_drawing
from solver.board.facts import facts, inputs
from solver.board.model import Board
from solver.core import progress
from solver.core.encoding import BESIDE_RULES, BUNDLED, Script, flattened
from solver.engines.outline import Outline, outline_of
from solver.engines.scripts import read_program
from solver.engines.syntax import derived, signature_of
from solver.errors import InputError
from solver.settings import FileName


class Shown(NamedTuple):
    """What an answer is made of, as signatures such as step/2."""

    atoms: tuple[str, ...]  # These are shown as a whole, as by `#show step/2.`
    terms: tuple[str, ...]  # These are shown as by `#show label(C,V) : value(C,V).` A bare variable gives "".
    outputs: tuple[str, ...]  # An encoding may derive these predicates in order to answer.
    verbatim: bool = False  # The answer is whatever clingo would print, and none of it is drawn.

    @property
    def signatures(self) -> frozenset[str] | None:
        """All the signatures in an answer, or None if an answer may hold anything."""
        return None if "" in self.terms else frozenset(self.atoms + self.terms)

    @property
    def directive(self) -> str:
        """A bare `#show.` if no predicate is named, since clingo would then show every atom beside the shown terms."""
        return "" if self.outputs or self.verbatim else "#show.\n"


@dataclass(frozen=True)
class Rules:
    """A rules file, or a logic program that is run as it is."""

    name: str
    script: Script
    declared: Declarations
    shown: Shown
    bundled: bool = False
    facts: Callable[[Board], str] = facts  # This writes a board as the facts that the rules are given.

    @cached_property
    def scripts(self) -> list[Script]:
        """The file, and all that it includes."""
        return flattened([self.script])

    @property
    def outline(self) -> Outline:
        return outline_of(self.script)

    @cached_property
    def extended(self) -> Script:
        """The file together with those that stand beside a rules.lp, which hold only its further `#program` parts."""
        path = Path(self.script.name)
        files = [path.with_stem(stem) for stem in BESIDE_RULES if path.stem == "rules"]
        beside = (read_program(file) for file in files if file.is_file())
        return self.script._replace(includes=(*self.script.includes, *beside))

    def has_part(self, name: str) -> bool:
        """Whether the file, or one beside it, has a `#program` part of this name."""
        return any(name == each for each, _ in outline_of(self.extended).parts)

    @cached_property
    def can_be_rewritten(self) -> bool:
        """Whether `rewrite` can turn the rules into a test of one answer."""
        return not self.shown.verbatim and not self.outline.is_incremental

    @cached_property
    def speaks_of_a_grid(self) -> bool:
        return not self.shown.verbatim and bool(self.declared.clues or _grid_predicates(self))

    @property
    def folder(self) -> Path | None:
        """Where a bundled puzzle's encodings lie on this machine."""
        return BUNDLED / self.name if self.bundled else None


def bundled_rules(name: str) -> Rules:
    return _rules(name, read_program(BUNDLED / name / "rules.lp"), bundled=True)


def read_rules(file: FileName) -> Rules:
    return rules_of([read_program(os.fspath(file))])


def rules_of(scripts: Sequence[Script]) -> Rules:
    """Take a user's files as rules. The puzzle is named after the first, or after the folder of a rules.lp."""
    name, script = _joined(scripts)
    rules = _rules(name, script, bundled=False)
    if rules.speaks_of_a_grid:  # Otherwise an instance may give facts of any shape.
        _warn_of_mismatches(script, rules.declared)
    return rules


@lru_cache(16)
def _warn_of_mismatches(script: Script, declared: Declarations) -> None:
    """The cache makes sure that a file which is read for each of many puzzles is warned of once."""
    from solver.rules.mismatches import mismatches

    for warning in mismatches(script, declared):
        progress.tell(warning)


def program_of(scripts: Sequence[Script]) -> Rules:
    """Take files as clingo would: as one program, which may hold its instance too."""
    name, script = _joined(scripts)
    outline_of(script).require_grounded_parts(are_rules=any("%@" in each.text for each in scripts))
    return Rules(name, script, Declarations(name), Shown((), ("",), (), verbatim=True))


def _joined(scripts: Sequence[Script]) -> tuple[str, Script]:
    first, *others = scripts
    if outline_of(*scripts).in_rounds:
        raise InputError("rules cannot be grounded in rounds (#program round); only an --encoding can", first.name)
    outline_of(*scripts).require_grounded_parts()
    path = Path(first.name)
    name = path.resolve().parent.name if path.stem == "rules" else path.stem
    return name, first._replace(includes=(*first.includes, *others))


def needs_a_grid(rules: Rules) -> bool:
    """Whether the rules speak of a grid, and make none of their own."""
    names = {signature.partition("/")[0] for signature in rules.outline.derived}
    return rules.speaks_of_a_grid and names.isdisjoint(_grid_predicates(rules))


def _grid_predicates(rules: Rules) -> list[str]:
    return [name for name in ("size", "cell", "clue") if rules.outline.mentions(name, as_predicate=True)]


def _rules(name: str, script: Script, bundled: bool) -> Rules:
    declared = declared_in(script, name)._replace(drawing=with_drawing(script))
    return Rules(name, script, declared, _shown(script, declared), bundled)


def _shown(script: Script, declared: Declarations) -> Shown:
    outline = outline_of(script)
    atoms = outline.shown_predicates
    terms = [signature_of(show.term) for show in outline.shown_terms]
    if atoms and not terms:
        return Shown(tuple(atoms), (), tuple(atoms))

    heads = outline.derived
    if not terms:  # With no #show, the answer is the drawn atoms, or else all that the file derives.
        own = [signature for signature in dict.fromkeys(derived(script)) if signature not in ("", *inputs(declared))]
        atoms = [signature for signature in DRAWN if signature in heads] or own
        if not atoms:
            raise InputError("these rules derive nothing that could be an answer", script.name)
    outputs = atoms + [signature for signature in terms if signature and signature not in heads]
    return Shown(tuple(atoms), tuple(terms), tuple(dict.fromkeys(outputs)))
