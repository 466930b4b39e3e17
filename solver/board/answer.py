"""The answer of a rule puzzle: its shown atoms, and the marks that they are drawn as.

A player's drawing is saved as such atoms, one fact a line. A note is `no(fence(C,D))` on a gap, and `no(shaded(C))` or
`no(label(C,V))` on a cell. A pencil mark is `maybe(label(C,V))`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from clingo import Symbol, parse_term

from solver.board.declarations import Declarations
from solver.board.facts import cell_term, term, token
from solver.board.model import (
    MAX_CELLS,
    Board,
    Layer,
    Mark,
    Marks,
    Pair,
    are_neighbours,
    cell_of,
    gap_of,
    is_cell,
    pair_at,
    spot_of,
)
from solver.core.arrays import Cell
from solver.core.encoding import STRING
from solver.core.source import Source
from solver.errors import InputError, WrongAnswer

UNDIRECTED = "step/2", "fence/2"  # lines, which may be written from either end
DRAWN = *UNDIRECTED, "shaded/1", "label/2"
ANSWERING = {Layer.STEP: "step", Layer.FENCE: "fence", Layer.SHADE: "shaded", Layer.LABEL: "label"}
CELL = r"\((-?\d{1,9}),(-?\d{1,9})\)"
LINE = re.compile(rf"(step|fence)\({CELL},{CELL}\)")
SHADED = re.compile(rf"shaded\({CELL}\)")
LEAVES = re.compile(rf"leaves\({CELL}\)")  # a line goes through a door of that cell
PARALLEL = re.compile(rf"step\({CELL},{CELL},([1-4])\)")
LABEL = re.compile(rf"label\({CELL},(.+)\)")
WORD = r"(?!not\b)[a-z][A-Za-z0-9_]*"
# These two match the commonest atoms, such as label((0,1),7) and p(1,a), which spares them clingo's slower parser.
PLAIN_LABEL = re.compile(rf"""label\({CELL},(0|[1-9][0-9]{{0,8}}|(?!not\b)[a-z]+|"/"|"\\\\")\)""")
FLAT = re.compile(rf"(-?{WORD})(?:\((?:(?:0|-?[1-9][0-9]{{0,8}}|{WORD})(?:,(?!\))|(?=\))))+\))?")
FACT = re.compile(rf"%.*|((?:{STRING}|[^.%\s])+)")  # a comment, or a fact without its full stop
NUMBER = re.compile(r"(-?[0-9]{1,18})")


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
            *_in_natural_order(self.others),
        ]

    def cells(self) -> set[Cell]:
        """The cells that something is drawn in or beside."""
        ends = {cell for pair in self.steps | self.fences for cell in pair}
        return ends | self.shaded | {cell for cell, _ in self.labels}

    def __xor__(self, other: "Answer") -> "Answer":
        """What only one of two answers has."""
        return Answer(*(part ^ vars(other)[name] for name, part in vars(self).items()))


def marks_of(board: Board, answer: Answer) -> Marks:
    """As much of an answer as can be drawn on a board."""
    return _drawn(board, answer)[0]


def marks_of_atom(board: Board, atom: str) -> Iterable[Mark]:
    """What one atom of an answer draws. A grid has thousands of possible labels, so those take a shortcut."""
    if found := PLAIN_LABEL.fullmatch(atom):
        cell = int(found[1]), int(found[2])
        return [_label_mark((cell, found[3]))] if cell in board else []
    return marks_of(board, read_answer(atom))


def solved(board: Board, answer: Answer) -> Board:
    """The board with an answer in place of its drawing. A puzzle that was given no grid gets one that holds it."""
    board = board.bare
    if not board.height and (cells := answer.cells()):
        height, width = (max(numbers) + 1 for numbers in zip(*cells, strict=True))
        if width > 0 and 0 < height * width <= MAX_CELLS:
            board = replace(board, height=height, width=width)
    marks, drawn = _drawn(board, answer)
    return replace(board, marks=board.marks | marks, undrawn=tuple((answer ^ drawn).atoms()))


def _drawn(board: Board, answer: Answer) -> tuple[Marks, Answer]:
    """The marks, and the part of the answer that they stand for. Of several labels in one cell, the first is drawn."""
    steps = frozenset(pair for pair in answer.steps if _cells_at(board, pair) == 2 or _is_door(board, pair))
    fences = frozenset(pair for pair in answer.fences if _cells_at(board, pair))
    shaded = frozenset(cell for cell in answer.shaded if cell in board)
    labels = {cell: value for cell, value in sorted(answer.labels, reverse=True) if cell in board}
    parallel = {}
    for found in filter(None, map(PARALLEL.fullmatch, answer.others if board.declared.lines else ())):
        pair = (int(found[1]), int(found[2])), (int(found[3]), int(found[4]))
        if _cells_at(board, pair) == 2:
            parallel[found[0]] = Mark(Layer.STEP, gap_of(pair), found[5])
    marks = [Mark(Layer.STEP, gap_of(pair)) for pair in steps] + [Mark(Layer.FENCE, gap_of(pair)) for pair in fences]
    marks += [Mark(Layer.SHADE, spot_of(cell)) for cell in shaded]
    marks += map(_label_mark, labels.items())
    leaving = {}
    for found in filter(None, map(LEAVES.fullmatch, answer.others if board.declared.doors else ())):
        if doors := board.ways_out((int(found[1]), int(found[2]))):
            leaving[found[0]] = doors
    marks += [Mark(Layer.STEP, door) for doors in leaving.values() for door in doors]
    drawn = Answer(steps, fences, shaded, frozenset(labels.items()), frozenset([*parallel, *leaving]))
    return frozenset(marks).union(parallel.values()), drawn


@lru_cache(4096)
def _label_mark(label: tuple[Cell, str]) -> Mark:
    return Mark(Layer.LABEL, spot_of(label[0]), token(label[1]))


def _cells_at(board: Board, pair: Pair) -> int:
    return (pair[0] in board) + (pair[1] in board) if are_neighbours(pair) else 0


def _is_door(board: Board, pair: Pair) -> bool:
    return are_neighbours(pair) and any(gap_of(pair) in board.doors.get(cell, ()) for cell in pair)


def drawn_signatures(declared: Declarations) -> list[str]:
    """The predicates that are drawn on the boards of some rules."""
    return [*DRAWN, *(["step/3"] if declared.lines else []), *(["leaves/1"] if declared.doors else [])]


def through_doors(board: Board, answer: Answer) -> Answer:
    """A drawing as rules with doors see it. A line that ends beside a door is taken to go through it."""
    doorsteps = {pair for pair in answer.steps if _is_door(board, pair)}
    links = Counter(cell for pair in answer.steps - doorsteps for cell in pair)
    leaving = {cell for pair in doorsteps for cell in pair} | {cell for cell in links if links[cell] == 1}
    atoms = {f"leaves({cell_term(cell)})" for cell in leaving if cell in board.doors}
    return replace(answer, steps=answer.steps - doorsteps, others=answer.others | atoms)


def answer_of(marks: Iterable[Mark]) -> Answer:
    """What a drawing says, without its notes."""
    return read_answer("\n".join(atom_of(mark) for mark in marks if mark.layer in ANSWERING))


def atom_of(mark: Mark) -> str:
    """The atom that stands for one of the player's marks."""
    layer, spot, text, _ = mark
    if layer == Layer.PENCIL:
        return f"maybe({atom_of(Mark(Layer.LABEL, spot, text))})"
    if layer == Layer.NOTE:
        in_cell, on_gap = (Layer.LABEL, Layer.STEP) if text else (Layer.SHADE, Layer.FENCE)
        return f"no({atom_of(Mark(in_cell if is_cell(spot) else on_gap, spot, text))})"
    places = [cell_of(spot)] if is_cell(spot) else pair_at(spot)
    arguments = [*map(cell_term, places), *([term(text)] if text or layer == Layer.LABEL else [])]
    return f"{ANSWERING[layer]}({','.join(arguments)})"


def write_drawing(board: Board) -> str:
    return "".join(f"{atom_of(mark)}.\n" for mark in sorted(board.drawing))


def read_drawing(board: Board, source: Source) -> Marks:
    """The marks in a file that `write_drawing` wrote for a board."""
    marks = set()
    facts = ((line, fact[1]) for line in source.lines for fact in FACT.finditer(line.text) if fact[1])
    for line, written in facts:
        wrapped = re.fullmatch(r"(no|maybe)\((.*)\)", written)
        try:
            [mark] = marks_of_atom(board, wrapped[2] if wrapped else written)
        except (WrongAnswer, ValueError):
            raise InputError(f"{written} cannot be drawn on this puzzle", source.name, line.number, 1) from None
        marks.add(mark._replace(layer=Layer.NOTE if wrapped[1] == "no" else Layer.PENCIL) if wrapped else mark)
    return frozenset(marks)


def line_atoms(predicate: str, pairs: Iterable[Pair]) -> list[str]:
    return [f"{predicate}(({a},{b}),({c},{d}))" for (a, b), (c, d) in sorted(pairs)]


def read_answer(atoms: str, signatures: Collection[str] | None = None, drawn: bool = True) -> Answer:
    """Reads one atom from each line. If `signatures` are given, atoms of any other predicate are left out."""
    lines = filter(None, atoms.split("\n"))
    if not drawn and signatures is None:  # a plain program, which may show millions of atoms
        return Answer(others=frozenset([atom if FLAT.fullmatch(atom) else str(_parsed(atom)) for atom in lines]))
    found: dict[str, list[Any]] = defaultdict(list)
    for atom in lines:
        signature, field, value = _read_atom(atom, drawn)
        if signatures is None or signature is None or signature in signatures:
            found[field].append(value)
    return Answer(**{field: frozenset(values) for field, values in found.items()})


@lru_cache(65536)
def _read_atom(atom: str, drawn: bool) -> tuple[str | None, str, object]:
    """An atom's signature, the field of `Answer` that it belongs in, and its value there.

    The signature is None if the atom is kept whatever it is.
    """
    if found := FLAT.fullmatch(atom):
        return f"{found[1]}/{atom.count(',') + atom.count('(')}", "others", atom
    if not drawn:
        return None, "others", str(_parsed(atom))
    if found := LINE.fullmatch(atom):
        one, other = (int(found[2]), int(found[3])), (int(found[4]), int(found[5]))
        return f"{found[1]}/2", f"{found[1]}s", (one, other) if one < other else (other, one)
    if found := SHADED.fullmatch(atom):
        return "shaded/1", "shaded", (int(found[1]), int(found[2]))
    if not (found := PLAIN_LABEL.fullmatch(atom)):
        signature = _signature(symbol := _parsed(atom))
        if not (signature == "label/2" and (found := LABEL.fullmatch(str(symbol)))):
            return signature, "others", str(symbol)
    return "label/2", "labels", ((int(found[1]), int(found[2])), found[3])


def _in_natural_order(atoms: Collection[str]) -> list[str]:
    """p(9) comes before p(10). Each number is padded to one length, since plain strings are the quickest to sort."""
    pieces = NUMBER.split("\n".join(atoms))
    padded = {number: f"\0{int(number) + 10**18:019}" for number in set(pieces[1::2])}
    pieces[1::2] = [padded[number] for number in pieces[1::2]]
    keys = dict(zip(atoms, "".join(pieces).split("\n"), strict=False))
    return sorted(atoms, key=keys.__getitem__)


def label_value(value: str) -> int | str:
    """A label as JSON has it: a number, or else its text."""
    return int(value) if re.fullmatch(r"-?\d+", value) else token(value)


def _parsed(atom: str) -> Symbol:
    """Parses an atom from another solver's output, which may hold anything, before it becomes part of a program."""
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
