"""Writes a sentence and marks its picture in one go, so that the two agree."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from string import ascii_uppercase

from clingo import Symbol, SymbolType, parse_term

from solver.board.facts import token
from solver.board.model import Board, Layer, Mark, Spot, are_neighbours, gap_of, moved, spot_of
from solver.core.arrays import Cell
from solver.core.words import counted
from solver.output.advice import chessboard_marks
from solver.rules.reasoning import words
from solver.rules.reasoning.position import PatternMatch, Position, wrong_technique
from solver.rules.reasoning.techniques import PLACEHOLDER
from solver.rules.reasoning.theory import as_cell

CONJUNCTIONS = {"all": "and", "any": "or"}
MOST_WAYS_SHOWN = 3  # more would crowd the picture
SIDES_OF_GRID = "top", "bottom", "left", "right"


class Caption:
    """Each method returns the words for a place, and notes how the picture must show it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.names: dict[str, None] = {}  # of the places so far, in order
        self.on_chessboard = False
        self._single: dict[Spot, None] = {}
        self._in_lines: dict[Spot, None] = {}
        self._letters: dict[frozenset[Spot], str] = {}
        self._ways_shown: set[frozenset[Spot]] = set()  # these regions neither hide another's letter nor lose their own

    def place(self, spots: Sequence[Spot]) -> str:
        """By its own name if it has one, and else by a letter."""
        if own_name := words.place_name(self.board, spots):
            return self.marked(own_name, spots)
        return self.region(words.noun_for(self.board, spots), spots)

    def marked(self, name: str, spots: Iterable[Spot]) -> str:
        self._single |= dict.fromkeys(spots)
        self.names[name] = None
        return name

    def lines(self, kind: str, indices: Sequence[int]) -> str:
        """Rows and columns need no letter, as their numbers stand in the margin."""
        self._in_lines |= dict.fromkeys(spot_of(cell) for cell in self.board.cells if cell[kind == "column"] in indices)
        return self.marked(words.numbered(kind, indices), ())

    def region(self, noun: str, spots: Iterable[Spot]) -> str:
        return self.marked(f"{noun} {self.letter(spots)}".strip(), ())

    def letter(self, spots: Iterable[Spot]) -> str:
        return self._letters.setdefault(frozenset(spots), ascii_uppercase[len(self._letters) % len(ascii_uppercase)])

    @property
    def spots(self) -> list[Spot]:
        """All that have been named."""
        in_regions = (spot for region in self._letters for spot in sorted(region))
        return list(dict.fromkeys([*self._single, *in_regions, *self._in_lines]))

    @property
    def marks(self) -> list[Mark]:
        """Where one region lies within another, only its own letter shows, unless the other would vanish."""
        letters: dict[Spot, str] = {}
        for region, letter in self._letters.items():
            within = [each for each in self._letters if each < region and self._ways_shown.isdisjoint([each, region])]
            for spot in region.difference(*within) or region:
                letters[spot] = letters.get(spot, "") + letter
        in_focus = [*self._single, *(spot for spot in self._in_lines if spot not in letters)]
        return [
            *(Mark(Layer.TINT, spot, text) for spot, text in sorted(letters.items())),
            *(Mark(Layer.FOCUS, spot) for spot in in_focus),
            *(chessboard_marks(self.board) if self.on_chessboard else ()),
        ]


class TechniqueCaption(Caption):
    """Fills in the sentence of a technique. docs/techniques.md says how each kind of term reads."""

    def __init__(self, board: Board, match: PatternMatch, position: Position) -> None:
        super().__init__(board)
        self._technique, self._position = match.technique, position
        values = iter(parse_term(match.terms).arguments)
        sentence = PLACEHOLDER.sub(lambda _: self._words(next(values)), match.technique.sentence)
        self.sentence = f"{match.technique.name}: {sentence}"

    def _words(self, term: Symbol) -> str:
        if term.type == SymbolType.Number:
            return str(term.number)
        if term.type == SymbolType.String:
            return term.string
        if term.type != SymbolType.Function:
            raise wrong_technique(self._technique, f"its sentence has the value {term}")
        name, arguments = term.name, term.arguments
        if name in CONJUNCTIONS:
            return self._series(self._items(arguments), CONJUNCTIONS[name])
        if reading := self._READINGS.get((name, len(arguments))):
            return reading(self, *arguments)
        if name == "joined" and arguments:
            return self._words(arguments[0]).join(map(self._words, self._items(arguments[1:])))
        if (spot := self._spot(term)) is not None:
            return self.place([spot])
        if spots := self._region(term):
            return self.region(_noun(term), spots)
        if arguments and self._position.has_rules_for(name):  # the region or list just happens to be empty
            return f"no {_plural(_noun(term))}"
        if arguments:
            raise wrong_technique(self._technique, f"its sentence names {term}, but region/2 gives that no place")
        self.on_chessboard |= name == "chessboard"
        return name.replace("_", " ")

    def _series(self, items: list[Symbol], conjunction: str) -> str:
        """Things of one kind share their noun, as in "rows 2 and 5" or "rooms A and B"."""
        parts: list[str] = []
        for kind, group in groupby(items, self._kind):
            alike = list(group)
            if len(alike) == 1 or not kind or conjunction != "and":
                parts += map(self._words, alike)
            elif kind in ("row", "column"):
                parts.append(self.lines(kind, sorted(item.arguments[0].number for item in alike)))
            elif kind == "cell":
                spots = [spot for item in alike if (spot := self._spot(item))]
                parts.append(self.marked(words.series(words.cell_names(spots)), spots))
            else:
                letters = [self.letter(self._region(item)) for item in alike]
                parts.append(self.marked(f"{_plural(_noun(alike[0]))} {words.series(letters)}".strip(), ()))
        return words.series(parts, conjunction)

    def _kind(self, term: Symbol) -> str:
        if term.type != SymbolType.Function:
            return ""
        if term.match("row", 1) or term.match("column", 1):
            return term.name
        if as_cell(term):
            return "cell"
        is_special = (term.name, len(term.arguments)) in self._READINGS or term.name in (*CONJUNCTIONS, "joined")
        return f"region {term.name}" if not is_special and self._spot(term) is None and self._region(term) else ""

    def _items(self, terms: Sequence[Symbol]) -> list[Symbol]:
        """Each term that is a list gives way to its items."""
        return [item for term in terms for item in self._description(term)[1] or [term]]

    def _description(self, term: Symbol) -> tuple[list[Symbol], list[Symbol]]:
        return self._position.description(term) if term.type == SymbolType.Function and term.name else ([], [])

    def _region(self, term: Symbol) -> list[Spot]:
        """Without rules for region/2, a term such as cells(C,D) is made of its arguments."""
        spots = list(map(self._spot, self._description(term)[0] or term.arguments))
        return [] if None in spots else [spot for spot in spots if spot]

    def _spot(self, term: Symbol) -> Spot | None:
        if cell := as_cell(term):
            return spot_of(cell)
        if term.type != SymbolType.Function:
            return None
        name, arguments = term.name, term.arguments
        if term.match("outside", 2) and str(arguments[0]) in SIDES_OF_GRID:
            return self.board.outside(str(arguments[0]), arguments[1].number)
        cells: list[Cell] = [cell for argument in arguments if (cell := as_cell(argument))]
        if term.match("corner", 1) and cells:
            return 2 * cells[0][0], 2 * cells[0][1]
        if name in ("side", "step", "fence") and len(cells) == 2 and are_neighbours((cells[0], cells[1])):
            return gap_of((cells[0], cells[1]))
        return None

    # Terms with a fixed meaning

    def _clue(self, place: Symbol) -> str:
        spot = self._spot(place)
        if spot is None or (text := self.board.at(spot).get(Layer.CLUE)) is None:
            raise wrong_technique(self._technique, f"its sentence names a clue at {place}, but there is none")
        where = words.spot_name(self.board, spot)
        return self.marked(f"the {text} at {where}" if self.board.covers(spot) else where, [spot])

    def _corner_of(self, cell: Symbol, which: Symbol) -> str:
        if (spot := self._spot(cell)) is None or which.name not in words.COMPASS:
            raise wrong_technique(self._technique, "corner/2 takes a cell, and one of nw, ne, sw and se")
        corner = moved(spot, (1 if "s" in which.name else -1, 1 if "e" in which.name else -1))
        self._single[corner] = None
        return f"its {words.COMPASS[which.name]} corner"

    def _count(self, number: Symbol, noun: Symbol) -> str:
        return f"{number} {self._words(noun) if number.number == 1 else _plural(self._words(noun))}"

    def _ways(self, listed: Symbol) -> str:
        ways = self._description(listed)[1]
        if not 0 < len(ways) <= MOST_WAYS_SHOWN:
            return counted(len(ways), "way")
        regions = [frozenset(self._region(way)) for way in ways]
        self._ways_shown.update(regions)
        return f"{counted(len(ways), 'way')} ({words.series(list(map(self.letter, regions)), 'or')})"

    def _span(self, kind: str, first: Symbol, last: Symbol) -> str:
        return self.lines(kind, range(first.number, last.number + 1))

    _READINGS: dict[tuple[str, int], Callable[..., str]] = {  # noqa: RUF012
        ("row", 1): lambda self, row: self._span("row", row, row),
        ("column", 1): lambda self, column: self._span("column", column, column),
        ("rows", 2): lambda self, first, last: self._span("row", first, last),
        ("columns", 2): lambda self, first, last: self._span("column", first, last),
        ("clue", 1): _clue,
        ("corner", 2): _corner_of,
        ("label", 1): lambda self, value: words.label_name(self.board, token(str(value))),
        ("a", 1): lambda self, thing: words.with_article(self._words(thing)),
        ("ordered", 2): lambda self, key, term: self._words(term),
        ("count", 2): _count,
        ("ways", 1): _ways,
        ("plural", 3): lambda self, number, one, many: self._words(one if number.number == 1 else many),
    }


def _noun(term: Symbol) -> str:
    return term.name.replace("_", " ")


def _plural(noun: str) -> str:
    if noun.endswith("s") or not noun:
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("x", "ch", "sh")) else f"{noun}s"
