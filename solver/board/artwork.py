"""Reads the atoms that `#program drawing.` derives, and makes figures of them. docs/rules.md lists the atoms.

`draw(Place,Shape,Ink)` adds an *ornament* to the grid. `look(Mark,Shape,Ink)` draws a clue, a label or a shaded cell in
place of its usual look. `description(Words)` tells of an ornament where it cannot be seen, as in the terminal.
The rules give lengths in hundredths of a cell.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from clingo import Control, Observer, Symbol, SymbolicAtom, SymbolType

from solver.board import symbols
from solver.board.declarations import SIDES
from solver.board.drawing_part import DrawingPart, drawing_part
from solver.board.facts import token
from solver.board.model import Board, Layer, Spot, are_neighbours, gap_of, spot_of
from solver.board.symbols import CENTRE, Circle, Ink, Part, Point, Polygon, Polyline, Words
from solver.core.encoding import Script
from solver.errors import InputError

INKS = {
    "print": Ink.PRINT, "pen": Ink.PEN, "paper": Ink.PAPER, "black": Ink.BLACK, "white": Ink.WHITE, "grey": Ink.GREY,
    "faint": Ink.FAINT, "shade": Ink.SHADE, "pale": Ink.PALE, "light": Ink.LIGHT, "yellow": Ink.GLOW, "red": Ink.HUE1,
    "blue": Ink.HUE2, "green": Ink.HUE3, "orange": Ink.HUE4, "purple": Ink.HUE5,
}  # fmt: skip
SHAPES = (
    "fill, disc(Radius), ring(Width,Radius), line(Width,Point,Point,...), polygon(Point,Point,Point,...), "
    'text(Words) or glyph("x"), where a point is (Right,Down)'
)
PLACES = "a cell (Row,Column), side(C,D) for two neighbours, corner(C), or outside(Side,I)"
MARKS = "clue(V), label(V) or shaded"
LONGEST_LENGTH = 100_000  # hundredths of a cell
FARTHEST_PLACE = 100  # cells beyond the frame
SEEN_IN_TEXT = frozenset(["look", "text", "glyph"])


class Fill(NamedTuple):
    """The colour of a whole cell."""

    ink: Ink


class Glyph(NamedTuple):
    """What text and the terminal show, as they cannot draw."""

    unicode: str
    ascii: str  # may be empty
    ink: Ink


Primitive = Part | Fill | Glyph


class Ornament(NamedTuple):
    spot: Spot
    primitive: Primitive


class Artwork(NamedTuple):
    """Ornaments, and the primitives of each look, are listed from the bottom up."""

    ornaments: Sequence[Ornament] = ()
    looks: Mapping[tuple[Layer, str], Sequence[Primitive]] = {}  # by the layer and the text of a mark
    descriptions: Sequence[str] = ()


class _Unexpected(Exception):
    """Its arguments are a term, and what should have stood in its place."""


NOTHING = Artwork()


def artwork(board: Board) -> Artwork:
    """What the rules draw for a puzzle and the plain marks on it."""
    rules = board.declared.drawing
    return _artwork(rules, board) if rules and board.height else NOTHING


def look_of(board: Board, layer: Layer, text: str = "") -> Sequence[Primitive]:
    """Empty unless the rules draw such a mark themselves."""
    return artwork(board.bare).looks.get((layer, text), ()) if _says(board, ["look"]) else ()


def shows_in_text(board: Board) -> bool:
    """If not, text need not wait for the part to be grounded."""
    return _says(board, SEEN_IN_TEXT)


def reads_marks(board: Board) -> bool:
    """Whether the clues and labels in cells may change what the rules draw, or be drawn by them."""
    rules = board.declared.drawing
    return bool(rules and not drawing_part(rules).names.isdisjoint(["clue", "label", "look"]))


def draws(board: Board, atom: str) -> bool:
    """Whether the rules draw something for an atom of the answer that is no mark."""
    return _says(board, [atom.partition("(")[0]])


def _says(board: Board, names: Iterable[str]) -> bool:
    rules = board.declared.drawing
    return bool(rules and not drawing_part(rules).own_names.isdisjoint(names))


def live_ornaments(
    board: Board, atoms: Iterable[str], observer: Observer
) -> tuple[Control, list[tuple[Ornament, int]]] | None:
    """Grounds the part with some atoms of the answer left open, for a page that must draw without clingo.

    Gives each ornament that depends on them, with its literal. The result is None if the part reads none of them.
    """
    part = drawing_part(board.declared.drawing) if board.declared.drawing else None
    if not (part and (choices := "".join(f"{{{atom}}}." for atom in atoms if part.reads(atom)))):
        return None
    control, reader = part.grounded(part.given(board) + choices, observer), _Reader(part, _frame(board))
    found = [(reader.ornament(atom.symbol), atom.literal) for atom in _atoms(control, "draw") if not atom.is_fact]
    return control, sorted(found, key=lambda pair: _stacking(pair[0].primitive))


@lru_cache(8)
def _artwork(rules: Script, board: Board) -> Artwork:
    part = drawing_part(rules)
    found = _derived(part, part.given(board), _frame(board))
    if found.looks and board.drawing and found.looks != artwork(board.bare).looks:
        cure = "derive it from the clues, or list the values, as in look(label(1..9),disc(30))"
        raise InputError(f"a look/2 or look/3 must not depend on the answer; {cure}", part.file)
    return found


def _frame(board: Board) -> Board:
    return Board(board.height, board.width, declared=board.declared)


@lru_cache(32)
def _derived(part: DrawingPart, given: str, frame: Board) -> Artwork:
    control, reader = part.grounded(given), _Reader(part, frame)
    ornaments = [reader.ornament(atom) for atom in reader.certain(control, "draw")]
    looks = defaultdict(list)
    for mark, primitive in map(reader.look, reader.certain(control, "look")):
        looks[mark].append(primitive)
    return Artwork(
        sorted(ornaments, key=lambda ornament: _stacking(ornament.primitive)),
        {mark: sorted(primitives, key=_stacking) for mark, primitives in looks.items()},
        [" ".join(map(_words, atom.arguments)) for atom in reader.certain(control, "description")],
    )


def _atoms(control: Control, name: str) -> Iterator[SymbolicAtom]:
    for each, arity, is_positive in control.symbolic_atoms.signatures:
        if each == name and is_positive:
            yield from control.symbolic_atoms.by_signature(name, arity)


@lru_cache(1024)
def _stacking(primitive: Primitive) -> tuple[int, float, str]:
    """Areas lie under lines, and lines under text. Of two areas or two lines, the smaller is on top."""
    if isinstance(primitive, Fill | Glyph):
        return 0, 0, repr(primitive)
    left, top, right, bottom = symbols.bounds(primitive)
    level = 3 if isinstance(primitive, Words) else 2 if isinstance(primitive, Polyline) else 1
    return level, -(right - left) * (bottom - top), repr(primitive)


class _Reader:
    """Turns the atoms of one puzzle into records, and says which of them makes no sense."""

    def __init__(self, part: DrawingPart, frame: Board) -> None:
        self.file, self.frame = part.file, frame

    def certain(self, control: Control, name: str) -> list[Symbol]:
        atoms = list(_atoms(control, name))
        if unsure := next((atom for atom in atoms if not atom.is_fact), None):
            raise InputError(
                f"{unsure.symbol} depends on a choice, but a drawing must follow from the marks", self.file
            )
        return sorted(atom.symbol for atom in atoms)

    def ornament(self, atom: Symbol) -> Ornament:
        try:
            place, shape, ink = _arguments(atom, "draw(Place,Shape) or draw(Place,Shape,Ink)", Ink.PRINT)
            return Ornament(self._spot(place), _primitive(shape, ink))
        except _Unexpected as fault:
            raise self._error(atom, fault) from None

    def look(self, atom: Symbol) -> tuple[tuple[Layer, str], Primitive]:
        try:
            mark, shape, ink = _arguments(atom, "look(Mark,Shape) or look(Mark,Shape,Ink)", Ink.PEN)
            return self._mark(mark), _primitive(shape, ink)
        except _Unexpected as fault:
            raise self._error(atom, fault) from None

    def _error(self, atom: Symbol, fault: _Unexpected) -> InputError:
        term, expected = fault.args
        place = "" if term == atom else f"found {term}, but "
        return InputError(f"cannot draw {atom}: {place}expected {expected}", self.file)

    def _mark(self, term: Symbol) -> tuple[Layer, str]:
        if term.match("clue", 1):
            return Layer.CLUE, token(str(term.arguments[0]), self.frame.declared.clues)
        if term.match("label", 1):
            return Layer.LABEL, token(str(term.arguments[0]))
        if term.match("shaded", 0):
            return Layer.SHADE, ""
        raise _Unexpected(term, MARKS)

    def _spot(self, place: Symbol) -> Spot:
        match _plain(place):
            case ("", int(row), int(column)):
                spot = spot_of((row, column))
            case ("corner", ("", int(row), int(column))):
                spot = 2 * row, 2 * column
            case ("side", ("", int(a), int(b)), ("", int(c), int(d))) if are_neighbours(((a, b), (c, d))):
                spot = gap_of(((a, b), (c, d)))
            case ("outside", (side,), int(index)) if side in SIDES:
                spot = self.frame.outside(side, index)
            case _:
                raise _Unexpected(place, PLACES)
        beyond = max(-spot[0], -spot[1], spot[0] - 2 * self.frame.height, spot[1] - 2 * self.frame.width)
        if beyond > 2 * FARTHEST_PLACE:
            raise _Unexpected(place, f"a place within {FARTHEST_PLACE} cells of the grid")
        return spot


def _plain(term: Symbol) -> object:
    """A number, a string, or a tuple of a function's name and its arguments, which `match` can take apart."""
    kind = term.type
    if kind == SymbolType.Function:
        return term.name, *map(_plain, term.arguments)
    return term.number if kind == SymbolType.Number else term.string if kind == SymbolType.String else None


def _arguments(atom: Symbol, forms: str, usual_ink: Ink) -> tuple[Symbol, Symbol, Ink]:
    match atom.arguments:
        case [subject, shape]:
            return subject, shape, usual_ink
        case [subject, shape, ink] if str(ink) in INKS:
            return subject, shape, INKS[str(ink)]
        case [_, _, ink]:
            raise _Unexpected(ink, f"one of the inks {', '.join(INKS)}")
    raise _Unexpected(atom, forms)


@lru_cache(1024)
def _primitive(shape: Symbol, ink: Ink) -> Primitive:
    name, arguments = (shape.name, shape.arguments) if shape.type == SymbolType.Function else ("", [])
    match name, arguments:
        case "fill", []:
            return Fill(ink)
        case "disc", [radius, *centre] if len(centre) <= 1:
            return Circle(_centre(centre), _size(radius), ink)
        case "ring", [width, radius, *centre] if len(centre) <= 1:
            return symbols.ring(_centre(centre), _size(radius), ink, _size(width))
        case "line", [width, *points] if len(points) >= 2:
            return Polyline(tuple(map(_point, points)), ink, _size(width))
        case "polygon", [*points] if len(points) >= 3:
            return Polygon(tuple(map(_point, points)), ink)
        case "text", [words]:
            return symbols.written(_words(words), ink)
        case "text", [words, size, *centre] if len(centre) <= 1:
            return Words(_centre(centre), _words(words), ink, _size(size))
        case "glyph", [glyph]:
            return Glyph(_words(glyph), _words(glyph) if _words(glyph).isascii() else "", ink)
        case "glyph", [glyph, letter] if _words(letter).isascii():
            return Glyph(_words(glyph), _words(letter), ink)
    raise _Unexpected(shape, SHAPES)


def _size(term: Symbol) -> float:
    if term.type != SymbolType.Number or not 0 < term.number <= LONGEST_LENGTH:
        raise _Unexpected(term, f"a size from 1 to {LONGEST_LENGTH:,} hundredths of a cell")
    return term.number / 100


def _point(term: Symbol) -> Point:
    match _plain(term):
        case ("", int(right), int(down)) if max(abs(right), abs(down)) <= LONGEST_LENGTH:
            return right / 100, down / 100
    raise _Unexpected(term, f"a point (Right,Down) of two numbers up to {LONGEST_LENGTH:,}")


def _centre(terms: Sequence[Symbol]) -> Point:
    return _point(terms[0]) if terms else CENTRE


def _words(term: Symbol) -> str:
    """A string is written without its quotes, and the parts of a tuple one after another."""
    if term.type == SymbolType.String:
        return "".join(filter(str.isprintable, term.string))
    if term.type == SymbolType.Function and not term.name:
        return "".join(map(_words, term.arguments))
    return str(term)
