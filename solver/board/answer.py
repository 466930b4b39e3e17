"""The answer of a rule puzzle: its shown atoms, sorted into those that are drawn and the others."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from clingo import Symbol, parse_term

from solver.board.facts import Pair, cell_term, token
from solver.core.arrays import Cell
from solver.errors import WrongAnswer

DRAWN = "step/2", "fence/2", "shaded/1", "label/2"
CELL = r"\((-?\d{1,9}),(-?\d{1,9})\)"
LINE = re.compile(rf"(step|fence)\({CELL},{CELL}\)")
SHADED = re.compile(rf"shaded\({CELL}\)")
LABEL = re.compile(rf"label\({CELL},(.+)\)")


@dataclass(frozen=True)
class Answer:
    """Steps and fences have no direction, so two answer sets that are drawn alike are one answer."""

    steps: frozenset[Pair] = frozenset()
    fences: frozenset[Pair] = frozenset()
    shaded: frozenset[Cell] = frozenset()
    labels: frozenset[tuple[Cell, str]] = frozenset()  # the value is a term
    others: frozenset[str] = frozenset()

    def atoms(self) -> list[str]:
        return [
            *line_atoms("step", self.steps),
            *line_atoms("fence", self.fences),
            *(f"shaded({cell_term(cell)})" for cell in sorted(self.shaded)),
            *(f"label({cell_term(cell)},{value})" for cell, value in sorted(self.labels)),
            *sorted(self.others, key=parse_term),
        ]

    def cells(self) -> set[Cell]:
        """Those that something is drawn in or beside."""
        ends = {cell for pair in self.steps | self.fences for cell in pair}
        return ends | self.shaded | {cell for cell, _ in self.labels}

    def __xor__(self, other: "Answer") -> "Answer":
        """What only one of two answers has."""
        return Answer(*(part ^ vars(other)[name] for name, part in vars(self).items()))


def line_atoms(predicate: str, pairs: Iterable[Pair]) -> list[str]:
    return [f"{predicate}(({a},{b}),({c},{d}))" for (a, b), (c, d) in sorted(pairs)]


def read_answer(atoms: str, signatures: Collection[str] | None = None) -> Answer:
    """From one atom a line. With `signatures`, any other atom that an encoding shows is no part of the answer."""
    lines: dict[str, set[Pair]] = {"step": set(), "fence": set()}
    shaded, labels, others = set(), set(), set()

    def wanted(signature: str) -> bool:
        return signatures is None or signature in signatures

    for atom in filter(None, atoms.split("\n")):
        if (found := LINE.fullmatch(atom)) and wanted(f"{found[1]}/2"):
            one, other = (int(found[2]), int(found[3])), (int(found[4]), int(found[5]))
            lines[found[1]].add((one, other) if one < other else (other, one))
        elif (found := SHADED.fullmatch(atom)) and wanted("shaded/1"):
            shaded.add((int(found[1]), int(found[2])))
        elif wanted(signature := _signature(symbol := _parsed(atom))):
            if signature == "label/2" and (found := LABEL.fullmatch(str(symbol))):
                labels.add(((int(found[1]), int(found[2])), found[3]))
            else:
                others.add(str(symbol))
    steps, fences = map(frozenset, lines.values())
    return Answer(steps, fences, frozenset(shaded), frozenset(labels), frozenset(others))


def label_value(value: str) -> int | str:
    """For JSON."""
    return int(value) if re.fullmatch(r"-?\d+", value) else token(value)


def _parsed(atom: str) -> Symbol:
    """Another solver's output may hold anything, and it is about to become part of a program."""
    try:
        if not atom.isascii():  # clingo's binding aborts on an error that quotes half a character
            parse_term(atom.encode("ascii", "replace").decode().replace("?", "`"), lambda *_: None)
        return parse_term(atom, lambda *_: None)
    except RuntimeError:
        raise WrongAnswer(f"{atom!r} is not an atom") from None


def _signature(symbol: Symbol) -> str:
    if symbol.type.name != "Function":
        return ""
    sign = "-" if symbol.negative else ""
    return f"{sign}{symbol.name}/{len(symbol.arguments)}"
