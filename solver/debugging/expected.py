"""The answer that a user expected, and the candidate for an answer set that comes closest to it.

It is complete for each predicate that it names, unless it has `...` in it. All other atoms are left to the solver.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from os import PathLike, fspath
from typing import Any, NamedTuple

from clingo import Function, Symbol, SymbolType

from solver.core.encoding import STRING, Script
from solver.core.source import Source
from solver.debugging.program import NEGATED
from solver.engines.grounding import ground
from solver.engines.outline import outline_of
from solver.engines.scripts import read_program
from solver.engines.syntax import SHOWN, signature_of
from solver.errors import InputError
from solver.reading.load import Input, load, read_text
from solver.rules.reasoning.switches import Switched
from solver.solving.exchange import ANSWER_BEGINS, answer_sets_in, atoms_in

MORE = re.compile(r"(?<![\w)])(\.\.\.|…)(?!\S)")
NO_ATOMS = re.compile(
    rf"({STRING})|%\*(?s:.*?)\*%|%.*|[{{}}]|(?m:^(SATISFIABLE|OPTIMUM FOUND|Optimization:.*|cost -?\d.*)$)"
)


class Expected(NamedTuple):
    """The atoms that the user expected. If it `is_partial`, the answer may have others too."""

    atoms: list[Symbol]
    is_partial: bool = False

    @property
    def last_step(self) -> int | None:
        """The last step that it speaks of. In an incremental program, an atom's last argument is its step."""
        lasts = [atom.arguments[-1] for atom in self.atoms if _signature(atom) and atom.arguments]
        return max((last.number for last in lasts if last.type == SymbolType.Number), default=None)


def read_expected(given: Input | Source) -> Expected:
    """Read an expected answer from facts, or from what clingo prints, of which the last answer counts."""
    is_empty = not (read_text(fspath(given)).strip() if isinstance(given, PathLike) else given)
    source = Source("", "") if is_empty else load(given)  # No puzzle may be empty, but an answer may.
    text, marks = MORE.subn("", source.text)
    if ANSWER_BEGINS.search(text) or re.match(r'\s*\{\s*"', text):
        words = "".join(answer_sets_in(text, ())[-1:]).splitlines()
    else:
        words = atoms_in(NO_ATOMS.sub(lambda found: found[1] or " ", text))
    try:
        return Expected(_atoms(words), bool(marks))
    except InputError:
        word = words[bisect_left(range(len(words)), True, key=lambda last: not _are_atoms(words[: last + 1]))]
    line = text.count("\n", 0, max(text.find(word), 0)) + 1
    raise InputError(f"expected atoms without variables, but found {word[:60]}", source.name, line)


def _atoms(words: Sequence[str]) -> list[Symbol]:
    control = ground(read_program("", text="".join(f"given({word}).\n" for word in words)), "")
    return sorted(atom.symbol.arguments[0] for atom in control.symbolic_atoms)


def _are_atoms(words: Sequence[str]) -> bool:
    try:
        _atoms(words)
    except InputError:
        return False
    return True


class AnswerComparison:
    """Compares an expected answer with the atoms of a ground program."""

    def __init__(self, switched: Switched, scripts: Sequence[Script], expected: Expected, lines: Sequence[str]) -> None:
        """An atom whose signature is among the `lines` may have its two arguments either way round."""
        self.switched, self.lines = switched, lines
        self._atoms = set(outline_of(*scripts).shown_predicates)
        self._terms = {signature_of(show.term) for show in outline_of(*scripts).shown_terms}

        complete = set(map(_signature, expected.atoms)) or self._atoms | self._terms
        possible = {atom.symbol: atom.literal for atom in switched.control.symbolic_atoms if atom.literal}
        self.forms = {atom: self._forms(atom) for atom in expected.atoms}
        self.wanted: dict[Symbol, int] = {}  # This has a literal for each expected atom.
        with switched.control.backend() as backend:
            for atom, forms in self.forms.items():
                forms.sort(key=lambda form: form not in possible)
                self.wanted[atom] = backend.add_atom()
                backend.add_rule([self.wanted[atom]], [self.wanted[atom]])  # Otherwise clasp may reuse its number.
                for form in filter(possible.__contains__, forms):
                    backend.add_rule([self.wanted[atom]], [possible[form]])
        meant = {form for forms in self.forms.values() for form in forms}
        self.names = {form.name for form in meant}
        others = {form: literal for form, literal in possible.items() if form not in meant and self._is_shown(form)}
        self.unwanted = {
            form: literal
            for form, literal in others.items()
            if not expected.is_partial and _signature(_as_shown(form)) in complete
        }
        self.open = [form for form in others if form not in self.unwanted and (self._atoms or self._terms)]
        self.assumed = [*self.wanted.values(), *(-literal for literal in self.unwanted.values())]
        chosen = switched.dependencies.choices
        self._choices = {self.wanted[atom] for atom, forms in self.forms.items() if possible.get(forms[0]) in chosen}
        self._choices |= {-literal for literal in self.unwanted.values() if literal in chosen}

    def closest(self) -> set[Symbol] | None:
        """Find the candidate that is closest to the expected answer.

        It matters most that the chosen atoms agree, then the derived ones, then that the bounds of choices are kept,
        and last that the constraints are.
        """
        control, switches = self.switched.control, self.switched.switches
        bounds = [switch.literal for switch in switches if switch.constraint.is_bound]
        others = [switch.literal for switch in switches if not switch.constraint.is_bound]
        with control.backend() as backend:
            for priority, literals in enumerate([others, bounds, self.assumed, self._choices]):
                backend.add_minimize(priority, [(-literal, 1) for literal in literals])
        solving: Any = control.configuration.solve
        solving.opt_mode, best = "opt", None
        with control.solve(yield_=True) as models:
            for model in models:
                best = set(model.symbols(atoms=True))
        solving.opt_mode = "ignore"
        return best

    def differences(self, candidate: set[Symbol]) -> tuple[list[Symbol], list[Symbol]]:
        """Return the expected atoms that a candidate lacks, and the atoms that it should not have."""
        missing = [forms[0] for forms in self.forms.values() if candidate.isdisjoint(forms)]
        return missing, sorted(candidate.intersection(self.unwanted))

    def _forms(self, atom: Symbol) -> list[Symbol]:
        """The atoms of the plain program that would show it."""
        signature, terms = _signature(atom), [atom]
        if signature in self.lines:
            terms.append(Function(atom.name, atom.arguments[::-1]))
        is_term = not self._terms.isdisjoint((signature, "")) or not signature
        forms = [Function(SHOWN, [term]) for term in terms if is_term]
        if signature in self._atoms or (signature and signature not in self._terms):
            forms += (Function(NEGATED * term.negative + term.name, term.arguments) for term in terms)
        return forms

    def _is_shown(self, form: Symbol) -> bool:
        """Whether an atom is part of an answer. A hidden atom that the user names counts too."""
        return not form.name.startswith(("__broken", "__cut")) and form in self._forms(_as_shown(form))

    def also_shown(self, candidate: set[Symbol]) -> list[str]:
        shown = (form for form in self.open if form.name == SHOWN or _signature(_as_shown(form)) in self._atoms)
        return [str(atom) for atom in sorted(_as_shown(form) for form in shown if form in candidate)]


def _as_shown(form: Symbol) -> Symbol:
    if form.name == SHOWN:
        return form.arguments[0]
    return Function(form.name.removeprefix(NEGATED), form.arguments, not form.name.startswith(NEGATED))


def _signature(term: Symbol) -> str:
    """A signature such as step/2, which is empty for a number, a string or a tuple."""
    is_atom = term.type == SymbolType.Function and term.name
    return f"{'-' * term.negative}{term.name}/{len(term.arguments)}" if is_atom else ""
