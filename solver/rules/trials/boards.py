"""Small boards for any rules file, made from its declarations alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, groupby, product
from random import Random

from solver.board.declarations import GAPS, RANGE, UNKNOWN, is_compound
from solver.board.facts import clue_atoms
from solver.board.forms import blocks
from solver.board.model import WAYS, Board, Layer, Mark, Spot, cell_of, is_cell, is_corner, is_gap, moved, pair_at
from solver.core.arrays import Cell
from solver.core.trials import Space
from solver.rules.rules import Rules

TINY = (1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3)
LENGTHS = 2, 3, 3, 4, 4, 4, 4, 5, 5, 6
LARGEST_WINDOW = 6  # A piece that is cut out of a large grid has at most so many cells a side.
MOST_CLUES_TO_CHOOSE = 10  # A spot may choose among at most so many clues.
CLUE_BLOCKS = "clues", "corners", "across", "down", "top", "top-lists", "bottom", "left", "left-lists", "right"
WALLS, ROOMS, OBLONG = "walls", "rooms", "oblong grids"
CROWDED, CLUELESS = "rooms with several clues", "rooms without a clue"


@lru_cache(256)
def reads(rules: Rules, *predicates: str) -> bool:
    return any(rules.outline.mentions(predicate, as_predicate=True) for predicate in predicates)


@lru_cache(64)
def _has_fixed_size(rules: Rules) -> bool:
    """Rules that say `1..9` and never ask for the size may be meant for one size only."""
    code = re.sub(r"%.*", "", rules.script.text)
    return not rules.bundled and not reads(rules, "size") and bool(re.search(r"\.\. *([3-9]|\d\d)", code))


# Where clues stand


def _blocks(board: Board) -> dict[str, list[Spot]]:
    """The spots of each block of the text file that holds clues."""
    found = {}
    for block in filter(board.declared.has, CLUE_BLOCKS):
        places = [spot for line in blocks.spots(board, block) for spot in line]
        found[block] = list(filter(board.is_floor, places)) if block == "clues" else places
    return found


def _place(board: Board, spot: Spot) -> str:
    """Say where a spot lies, as the end of a feature's name, such as " on corners"."""
    if not board.covers(spot):
        return " outside"
    return "" if is_cell(spot) else " on corners" if is_corner(spot) else " on edges"


def _kind(board: Board, clue: Mark) -> str:
    """Name the feature of a clue. All numbers are one feature, and so are all numbers with letters, such as 2n."""
    if re.fullmatch(r"[\d ]+", clue.text):
        kind = "numbers"
    elif re.fullmatch(r"\d+[a-z]+", clue.text):
        kind = "numbers with letters"
    else:
        kind = "the clue " + re.sub(r"\d+", "N", clue.text)
    return kind + _place(board, clue.spot)


def _empty(board: Board, spot: Spot) -> str:
    return f"empty places{place}" if (place := _place(board, spot)) else "empty cells"


def features(rules: Rules, board: Board) -> set[str]:
    clues, times = board.layer(Layer.CLUE), board.declared.times
    numbers = sorted({int(clue) for clue in board.clues.values() if clue.isdecimal()})
    in_room = Counter(board.rooms[cell] for cell in board.clues if cell in board.rooms)
    has = {
        WALLS: bool(board.walls),
        ROOMS: bool(board.rooms),
        OBLONG: board.height != board.width,
        CROWDED: any(number > 1 for number in in_room.values()),
        CLUELESS: len(in_room) < len(set(board.rooms.values())),
        "grids without rooms": board.declared.has("rooms") and not board.rooms,
        "no facts at all": not (board.height or board.further),
        "holes": bool(board.holes),
        "grids without clues": bool(board.height) and len(clues) < (2 if times else 1),
        "gaps in the numbers": bool(times) and numbers != list(range(1, len(numbers) + 1)),
        f"grids of {board.height} × {board.width}": _has_fixed_size(rules),
    }
    found = {feature for feature, present in has.items() if present} | {_kind(board, clue) for clue in clues}
    found |= {
        _empty(board, spot) for spots in _blocks(board).values() for spot in spots if Layer.CLUE not in board.at(spot)
    }
    return found | {f"{name} = {board.constants.get(name)}" for name in board.declared.size_constants}


def _clues(board: Board, spot: Spot, most: int, random: Random) -> list[Mark]:
    """List some clues that a spot may hold. If the rules set no bound, their numbers go up to `most`."""
    if board.takes_list(spot):
        length = board.height if board.side_of(spot)[0] in ("top", "bottom") else board.width
        lines = ([random.random() < 0.55 for _ in range(length)] for _ in range(3 * MOST_CLUES_TO_CHOOSE))
        texts = [" ".join(str(len(list(run))) for dark, run in groupby(line) if dark) or "0" for line in lines]
        return [Mark(Layer.CLUE, spot, text) for text in dict.fromkeys(texts)]
    narrowed = [patterns for block, *patterns in board.declared.only if spot in _blocks(board).get(block, ())]
    texts = []
    for pattern in narrowed[-1] if narrowed else board.declared.clues:
        if bounds := RANGE.fullmatch(pattern):
            low = max(int(bounds[1]), bool(board.declared.times))
            texts += map(str, range(low, min(int(bounds[2] or max(most, low)), low + 20) + 1))
        elif is_compound(pattern):
            low = 0 if pattern[1:].isalpha() else 1  # An arrow may count nothing, but no sum or product is 0.
            texts += (re.sub("N", lambda _, low=low: str(random.randint(low, most)), pattern) for _ in range(3))  # type: ignore[misc]
        elif pattern not in GAPS or narrowed or not _place(board, spot):
            texts.append(pattern)
    return [Mark(Layer.CLUE, spot, text) for text in dict.fromkeys(texts) if board.declared.knows(text)]


def _removes_its_cell(clue: Mark) -> bool:
    """Between two cells, an x is a clue like any other."""
    return clue.text in GAPS and is_cell(clue.spot)


# New boards


def tiny(rules: Rules) -> Iterator[Board]:
    """Yield the smallest boards with at most one clue.

    If each number must come several times, also yield such groups.
    """
    times, random = rules.declared.times, Random(0)
    for height, width in (shape for shape in TINY if shape[0] == shape[1] or not rules.declared.boxes):
        empty = Board(height, width, declared=rules.declared)
        spots = [spot for block in _blocks(empty).values() for spot in block]
        # Every line needs its list, so there is no board with just one clue.
        if any(empty.takes_list(spot) for spot in spots):
            return
        yield empty
        for clue in (clue for spot in spots for clue in _clues(empty, spot, 2, random)[:MOST_CLUES_TO_CHOOSE]):
            if not _removes_its_cell(clue) or height * width > 1:
                yield _tidy(empty.changed([clue]))
        for cells in combinations(empty.cells, max(times, 2)) if times else ():
            yield empty.with_clues({cell: str(1 + index // (times or 1)) for index, cell in enumerate(cells)})


def space(rules: Rules, example: Board | None, random: Random, wanted: Set[str] | None) -> Space[Board]:
    """Make the space of one random grid, with fixed rooms and walls, and a choice of clues for some of its spots."""
    board = _skeleton(rules, example, random, wanted)
    side, share = max(board.height, board.width), random.choice((0.3, 0.6, 1, 1))
    most = random.choice((2, 4) if board.declared.times else (side, side, len(board.cells) // 2, 3 * side))
    # Clues such as x and ? fit almost anywhere, and would crowd out the others.
    marking = random.choice((0, 0, 0.15, 0.5))
    seen = sorted({clue.text for clue in example.layer(Layer.CLUE)}) if example and not board.declared.clues else []
    options: list[Mark] = []
    lines = [rules.facts(board)]
    for spot, required in _spots(board, random, wanted):
        known = _clues(board, spot, most, random) or [Mark(Layer.CLUE, spot, text) for text in seen]
        known = [clue for clue in known if wanted is None or _kind(board, clue) in wanted]
        usual = [clue for clue in known if not _removes_its_cell(clue) and not clue.text.startswith(UNKNOWN)]
        known = known if random.random() < marking else usual or (known if marking else [])
        if known and (required or random.random() < share):
            first = len(options)
            options += random.sample(known, min(len(known), MOST_CLUES_TO_CHOOSE))
            lines.append(f"{int(required)} {{ __chosen({first}..{len(options) - 1}) }} 1.")
    lines += [f"{atom} :- __chosen({index})." for index, clue in enumerate(options) for atom in clue_atoms(board, clue)]
    if times := board.declared.times:
        lines.append(f":- clue(_,N), N = 1..{most}, #count {{ C : clue(C,N) }} != {times}.")
        lines.append(f":- clue(_,N), N = 2..{most}, not clue(_,N-1).")
    if wanted is not None and "grids without clues" not in wanted:
        lines.append(f":- #count {{ I : __chosen(I) }} < {2 if times else 1}.")
    return Space("\n".join(lines), lambda chosen: board.changed(options[int(index)] for index in chosen))


def _may_have(feature: str, wanted: Set[str] | None) -> bool:
    return wanted is None or feature in wanted


def _skeleton(rules: Rules, example: Board | None, random: Random, wanted: Set[str] | None) -> Board:
    declared = rules.declared
    height = random.choice(LENGTHS)
    is_oblong = _may_have(OBLONG, wanted) and not declared.boxes and random.random() < 0.5
    width = random.choice(LENGTHS) if is_oblong else height
    constants = dict(example.constants) if example else {}
    if example and _has_fixed_size(rules):
        height, width = example.height, example.width
    elif not example and random.random() < 0.3:
        constants = {name: str(random.choice((1, 2, max(height - 1, 1)))) for name in declared.size_constants}
    board = Board(height, width, declared=declared, constants=constants)
    if "rooms" in declared.blocks or (
        bool(example.rooms) if example else declared.has("rooms") and random.random() < 0.4
    ):
        board = board.with_rooms(_rooms(board, random))
    has_walls = WALLS in wanted if wanted is not None else declared.walls and reads(rules, "wall")
    if has_walls and random.random() < 0.4:
        board = board.changed(Mark(Layer.WALL, gap) for gap in random.choices(_gaps(board), k=random.randint(1, 3)))
    return board


def _gaps(board: Board) -> list[Spot]:
    spots = product(range(1, 2 * board.height), range(1, 2 * board.width))
    return [spot for spot in spots if is_gap(spot) and board.floors_beside(spot) == 2]


def _rooms(board: Board, random: Random) -> dict[Cell, object]:
    """Cut a board into random rooms: either rectangles, or rooms that grow by turns and so are of like size."""
    cells = board.cells
    number = random.choice((board.height, board.height, len(cells) // 2, len(cells) // 3, len(cells) // 6)) or 1
    if random.random() < 0.25:
        cuts = [[random.random() < 0.5 for _ in range(length)] for length in (board.height, board.width)]
        return {(row, column): (sum(cuts[0][:row]), sum(cuts[1][:column])) for row, column in cells}
    rooms: dict[Cell, object] = {cell: room for room, cell in enumerate(random.sample(cells, number))}
    while len(rooms) < len(cells):
        for room in range(number):
            beside = (moved(cell, way) for cell in rooms if rooms[cell] == room for way in WAYS)
            if free := [cell for cell in beside if cell in board and cell not in rooms]:
                rooms[random.choice(free)] = room
    return rooms


def _spots(board: Board, random: Random, wanted: Set[str] | None) -> Iterator[tuple[Spot, bool]]:
    """Yield the spots that may have a clue, each with whether it must have one."""
    one_each = bool(board.rooms) and not (_may_have(CROWDED, wanted) and random.random() < 0.5)
    for block, spots in _blocks(board).items():
        if block == "clues" and one_each:
            by_room = defaultdict(list)
            for spot in spots:
                by_room[board.rooms[cell_of(spot)]].append(spot)
            yield from ((random.choice(room), not _may_have(CLUELESS, wanted)) for room in by_room.values())
        else:
            yield from ((spot, board.takes_list(spot) or not _may_have(_empty(board, spot), wanted)) for spot in spots)


# Changed boards


def _tidy(board: Board) -> Board:
    """If each number must come a fixed number of times, drop those that do not, and renumber the others from 1."""
    if not (times := board.declared.times):
        return board
    counts = Counter(clue for clue in board.clues.values() if clue.isdecimal())
    kept = sorted((clue for clue, count in counts.items() if count == times), key=int)
    ranks = {clue: str(rank) for rank, clue in enumerate(kept, 1)}
    clues = {cell: ranks.get(clue, clue) for cell, clue in board.clues.items() if clue in ranks or clue not in counts}
    return board.with_clues(clues)


def _part(board: Board, rows: Sequence[int], columns: Sequence[int]) -> Board:
    """The board that some of its rows and columns make."""

    def lattice(kept: Sequence[int], length: int) -> dict[int, int]:
        inner = {2 * old + step: 2 * new + step for new, old in enumerate(kept) for step in (0, 1)}
        return inner | {-1: -1, 2 * kept[-1] + 2: 2 * len(kept), 2 * length + 1: 2 * len(kept) + 1}

    down, right = lattice(rows, board.height), lattice(columns, board.width)
    part, marks = replace(board, height=len(rows), width=len(columns), marks=frozenset()), []
    for mark in board.marks:
        row, column = mark.spot
        if row in down and column in right and mark.layer != Layer.BORDER:
            spot = down[row], right[column]
            if not is_gap(spot) or part.floors_beside(spot) == 2:
                marks.append(mark._replace(spot=spot))
    places = product(enumerate(rows), enumerate(columns))
    rooms = {(new_row, new_column): board.rooms.get((row, column)) for (new_row, row), (new_column, column) in places}
    return _tidy(part.changed(marks).with_rooms(rooms))


def window(board: Board, random: Random) -> Board:
    side = random.randint(3, LARGEST_WINDOW)
    top, left = (random.randrange(max(length - side, 0) + 1) for length in (board.height, board.width))
    return _part(board, range(board.height)[top:][:side], range(board.width)[left:][:side])


def varied(board: Board, random: Random) -> Board:
    """A copy of a board with one clue taken away, moved, changed or added."""
    clues, way = board.layer(Layer.CLUE), random.choice(("take", "take", "move", "change", "add"))
    if not clues:
        return board
    clue = random.choice(clues)
    if way == "take" and not board.takes_list(clue.spot):
        return _tidy(board.changed(removed=[clue]))
    block = next((spots for spots in _blocks(board).values() if clue.spot in spots), [clue.spot])
    spot = clue.spot if way == "change" else random.choice(block)
    there = board.marks_at(spot, [Layer.CLUE])
    if way == "move":
        swapped = [clue._replace(spot=spot), *(each._replace(spot=clue.spot) for each in there)]
        return board.changed(swapped, [clue, *there])
    known = _clues(board, spot, max(board.height, board.width), random) or [random.choice(clues)._replace(spot=spot)]
    return _tidy(board.changed([random.choice(known)], there))


def size(board: Board) -> tuple[int, ...]:
    return board.height * board.width, sum(len(mark.text.split()) or 1 for mark in board.marks)


def smaller(board: Board) -> Iterator[Board]:
    def cuts(length: int, gone: int) -> list[list[int]]:
        starts = range(length - gone + 1 if length > gone else 0)
        return [[*range(start), *range(start + gone, length)] for start in starts]

    # Further facts may speak of cells, so a board that has any is not cut.
    for gone in () if board.further else (2, 1):
        rows, columns = cuts(board.height, gone), cuts(board.width, gone)
        if not board.declared.boxes:  # A board with boxes must stay square.
            yield from (_part(board, kept, range(board.width)) for kept in rows)
            yield from (_part(board, range(board.height), kept) for kept in columns)
        yield from (_part(board, *kept) for kept in (product(rows, columns) if board.height == board.width else ()))
    for mark in *board.layer(Layer.CLUE), *board.layer(Layer.WALL):
        rest = [mark._replace(text=mark.text.partition(" ")[2] or "0")] if board.takes_list(mark.spot) else []
        yield _tidy(board.changed(rest, [mark]))
    neighbours = (tuple(map(board.rooms.get, pair_at(mark.spot))) for mark in board.layer(Layer.BORDER))
    for one, other in dict.fromkeys(neighbours):
        yield board.with_rooms({cell: one if room == other else room for cell, room in board.rooms.items()})
