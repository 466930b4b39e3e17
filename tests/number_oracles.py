"""Puzzles of numbers, objects and regions in plain Python, by trying everything. Nothing is shared with the encodings.

Each oracle makes a tiny random puzzle, and gives its text and all its answers. An answer is a set of labels, shaded
cells or fences. Most clues are read off one answer, so that many of the puzzles can be solved.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby, permutations, product
from math import prod

import networkx as nx

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def cells(height, width):
    return list(product(range(height), range(width)))


def beside(cell):
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS]


def touch(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def lines(height, width):
    """The columns, and then the rows."""
    columns = [[(row, column) for row in range(height)] for column in range(width)]
    return columns + [list(row) for row in zip(*columns, strict=True)]


def subsets(items):
    return (set(chosen) for size in range(len(items) + 1) for chosen in combinations(items, size))


def pieces(some):
    graph = nx.Graph((cell, other) for cell in some for other in [cell, *beside(cell)] if other in some)
    return list(nx.connected_components(graph))


def random_rooms(rng, height, width, count):
    rooms = {cell: room for room, cell in enumerate(rng.sample(cells(height, width), count))}
    while len(rooms) < height * width:
        cell = rng.choice(sorted(rooms))
        if (other := rng.choice(beside(cell))) in cells(height, width):
            rooms.setdefault(other, rooms[cell])
    return [sorted(cell for cell in rooms if rooms[cell] == room) for room in range(count)]


def block(height, width, tokens, empty="-"):
    rows = lines(height, width)[width:]
    return "".join(" ".join(str(tokens.get(cell, empty)) for cell in row) + "\n" for row in rows)


def text(height, width, clues, rooms=None):
    written = f"{height} {width}\n{block(height, width, clues)}"
    return written + room_block(height, width, rooms) if rooms else written


def room_block(height, width, rooms):
    return block(height, width, {cell: number for number, room in enumerate(rooms, 1) for cell in room})


def some_of(rng, clues, share, least=1):
    """A share of the numbers, of which one may have slipped."""
    kept = {place: clue for place, clue in clues.items() if rng.random() < share}
    if kept and rng.random() < 0.25:
        place = rng.choice(sorted(kept))
        kept[place] = kept[place] - 1 if kept[place] > least else least + 1
    return kept


def labelled(fillings):
    return {frozenset((cell, str(value)) for cell, value in filling.items() if value != "") for filling in fillings}


def with_givens(rng, height, width, fillings, share, rooms=None):
    givens = some_of(rng, rng.choice(fillings), share) if fillings else {}
    return text(height, width, givens, rooms), labelled(each for each in fillings if givens.items() <= each.items())


# Latin squares


@cache
def latin_squares(side):
    squares = [[]]
    for _ in range(side):
        rows = list(permutations(range(1, side + 1)))
        squares = [[*above, row] for above in squares for row in rows if _differs_from_all(row, above)]
    return [{(row, column): square[row][column] for row, column in cells(side, side)} for square in squares]


def _differs_from_all(row, rows):
    return all(one != other for earlier in rows for one, other in zip(row, earlier, strict=True))


def differ_in(groups, filling):
    return all(len({filling[cell] for cell in group}) == len(group) for group in groups)


BOXES = [[(row + down, column + right) for down, right in cells(2, 2)] for row in (0, 2) for column in (0, 2)]
JIGSAW = [[(0, 0), (0, 1), (0, 2), (1, 0)], [(0, 3), (1, 1), (1, 2), (1, 3)], *BOXES[2:]]


def sudoku(rng):
    rooms = rng.choice([None, None, JIGSAW, JIGSAW, random_rooms(rng, 4, 4, 4)])
    return with_givens(rng, 4, 4, [each for each in latin_squares(4) if differ_in(rooms or BOXES, each)], 0.35, rooms)


def killer(rng):
    cages = random_rooms(rng, 4, 4, 8)
    fillings = [each for each in latin_squares(4) if differ_in(BOXES + cages, each)]
    planted = rng.choice(fillings or latin_squares(4))
    cage_of = {rng.choice(cage): cage for cage in cages}

    def sums(filling):
        return {at: sum(filling[cell] for cell in cage) for at, cage in cage_of.items()}

    clues = some_of(rng, sums(planted), 0.8)
    return text(4, 4, clues, cages), labelled(each for each in fillings if clues.items() <= sums(each).items())


def _results(numbers):
    *others, largest = sorted(numbers)
    results = {"+": sum(numbers), "*": prod(numbers), "-": largest - sum(others), "/": Fraction(largest, prod(others))}
    return {sign: int(result) for sign, result in results.items() if result >= 0 and result == int(result)}


def kenken(rng):
    cages, planted = random_rooms(rng, 4, 4, 7), rng.choice(latin_squares(4))
    clues, fillings = {}, latin_squares(4)
    for cage in cages:
        sign, goal = rng.choice(list(_results([planted[cell] for cell in cage]).items()))
        signs, goal = rng.choice([sign, sign, "+*-/"]), max(1, goal + (rng.random() < 0.04))
        clues[rng.choice(cage)] = f"{goal}{sign}" if signs == sign else goal
        fillings = [each for each in fillings if goal in map(_results([each[cell] for cell in cage]).get, signs)]
    return text(4, 4, clues, cages), labelled(fillings)


def skyscrapers(rng):
    tallest = rng.choice([3, 4])
    fillings = [{cell: "" if n > tallest else n for cell, n in each.items()} for each in latin_squares(4)]
    columns, rows = lines(4, 4)[:4], lines(4, 4)[4:]
    views = [*columns, *(line[::-1] for line in columns), *rows, *(line[::-1] for line in rows)]

    def seen(filling, view):
        towers = [filling[cell] for cell in view if filling[cell]]
        return sum(tower == max(towers[: at + 1]) for at, tower in enumerate(towers))

    planted = rng.choice(fillings)
    clues = some_of(rng, {divmod(at, 4): seen(planted, view) for at, view in enumerate(views)}, 0.5)
    givens = {cell: planted[cell] for cell in rng.sample(sorted(planted), 1) if planted[cell]}
    for (side, at), clue in clues.items():
        fillings = [
            each for each in fillings if givens.items() <= each.items() and seen(each, views[4 * side + at]) == clue
        ]
    return f"4 4 {tallest}\n{block(4, 4, clues)}{block(4, 4, givens)}", labelled(fillings)


# Other numbers


def kakuro(rng):
    white = sorted(rng.sample([*product((1, 2), (1, 2)), rng.choice([(0, 1), (1, 0)])], 3))
    runs = {}
    for way, line in enumerate(lines(3, 3)):
        for is_white, run in groupby(line, white.__contains__):
            if is_white:
                run = list(run)
                runs[(run[0][0] - 1, run[0][1], 0) if way < 3 else (run[0][0], run[0][1] - 1, 1)] = run
    fillings = [dict(zip(white, numbers, strict=True)) for numbers in product(range(1, 10), repeat=len(white))]
    fillings = [each for each in fillings if differ_in(runs.values(), each)]

    def sums(filling):
        return {at: sum(filling[cell] for cell in run) for at, run in runs.items() if min(at) >= 0}

    clues = some_of(rng, sums(rng.choice(fillings)), 0.9)
    tokens = {cell: ",".join(str(clues.get((*cell, way), "")) for way in (0, 1)) for cell in cells(3, 3)}
    tokens = {cell: "x" if token == "," else token for cell, token in tokens.items() if cell not in white}
    return text(3, 3, tokens), labelled(each for each in fillings if clues.items() <= sums(each).items())


def _numbered_rooms(rng, height, width, count, clash):
    rooms, fillings = random_rooms(rng, height, width, count), [{}]
    for room in rooms:
        ways = [dict(zip(room, order, strict=True)) for order in permutations(range(1, len(room) + 1))]
        fillings = [
            each | way
            for each, way in product(fillings, ways)
            if not any(n == way[other] and clash(cell, other, n) for cell, n in each.items() for other in way)
        ]
    return with_givens(rng, height, width, fillings, 0.4, rooms)


def suguru(rng):
    return _numbered_rooms(rng, *rng.choice([(2, 4), (4, 2), (3, 3)]), 2, lambda one, other, _: touch(one, other))


def ripple(rng):
    def clash(one, other, number):
        near, far = sorted([abs(one[0] - other[0]), abs(one[1] - other[1])])
        return near == 0 and far <= number

    return _numbered_rooms(rng, *rng.sample([3, 4], 2), 4, clash)


@cache
def partitions(height, width):
    """All ways to cut a grid into connected regions."""

    def cut(left):
        if not left:
            yield []
            return
        for region in subsets(left[1:]):
            if len(pieces(region := frozenset([left[0], *region]))) == 1:
                yield from ([region, *rest] for rest in cut([cell for cell in left if cell not in region]))

    return list(cut(cells(height, width)))


def fillomino(rng):
    height, width = rng.choice([(3, 3), (2, 4), (1, 7)])
    fillings = []
    for regions in partitions(height, width):
        sizes = {cell: len(region) for region in regions for cell in region}
        borders = ((cell, other) for region in regions for cell in region for other in set(beside(cell)) - region)
        if all(sizes[cell] != sizes.get(other) for cell, other in borders):
            fillings.append(sizes)
    return with_givens(rng, height, width, fillings, 0.4)


@cache
def _binary_grids(height, width, distinct):
    def fits(line):
        return abs(2 * sum(line) - len(line)) <= 1 and all(len(list(run)) < 3 for _, run in groupby(line))

    grids = []
    for rows in product(filter(fits, product((0, 1), repeat=width)), repeat=height):
        columns = list(zip(*rows, strict=True))
        if all(map(fits, columns)) and not (distinct and (len(set(rows)) < height or len(set(columns)) < width)):
            grids.append({(row, column): rows[row][column] for row, column in cells(height, width)})
    return grids


def binairo(rng, distinct=False):
    height, width = rng.choice([(4, 4), (3, 4), (5, 3)])
    planted, lowest = rng.choice(_binary_grids(height, width, False)), rng.choice([0, 1])
    givens = {cell: lowest + (digit ^ (rng.random() < 0.05)) for cell, digit in planted.items() if rng.random() < 0.5}
    lowest = 0 if 0 in givens.values() else 1
    fillings = [{cell: lowest + n for cell, n in each.items()} for each in _binary_grids(height, width, distinct)]
    return text(height, width, givens), labelled(each for each in fillings if givens.items() <= each.items())


def _with_signs(rng, height, width, fillings, sign, cell_share, sign_share):
    """A puzzle with givens, and with signs between neighbours. `sign` gives the one that is true of a pair of cells."""
    across = [(cell, (cell[0], cell[1] + 1)) for cell in cells(height, width - 1)]
    down = [(cell, (cell[0] + 1, cell[1])) for cell in cells(height - 1, width)]
    planted, stray = rng.choice(fillings), rng.choice(fillings)
    givens = {cell: value for cell, value in planted.items() if rng.random() < cell_share}
    pairs = [pair for pair in across + down if rng.random() < sign_share]
    signs = {pair: sign(stray if rng.random() < 0.1 else planted, *pair) for pair in pairs}
    written = text(height, width, givens)
    written += block(height, width - 1, {pair[0]: signs[pair] for pair in across if pair in signs})
    written += block(height - 1, width, {pair[0]: signs[pair] for pair in down if pair in signs})
    kept = (each for each in fillings if givens.items() <= each.items())
    return written, labelled(each for each in kept if all(sign(each, *pair) == signs[pair] for pair in signs))


def futoshiki(rng):
    def sign(square, one, other):
        return ("<>" if one[0] == other[0] else "^v")[square[one] > square[other]]

    return _with_signs(rng, 4, 4, latin_squares(4), sign, 0.1, 0.25)


def tango(rng):
    def sign(filling, one, other):
        return "=" if filling[one] == filling[other] else "x"

    height, width = rng.choice([(4, 4), (2, 6)])
    grids = _binary_grids(height, width, False)
    fillings = [{cell: ("sun", "moon")[digit] for cell, digit in grid.items()} for grid in grids]
    return _with_signs(rng, height, width, fillings, sign, 0.1, 0.15)


# Shading and objects


def nonogram(rng):
    height, width = rng.choice([(3, 3), (2, 5), (5, 2), (1, 7)])

    def lists(dark):
        runs = (groupby(line, dark.__contains__) for line in lines(height, width))
        return [" ".join(str(len(list(run))) for is_dark, run in line if is_dark) or "0" for line in runs]

    shadings = list(subsets(cells(height, width)))
    clues = lists(rng.choice(shadings))
    if rng.random() < 0.3:
        clues[rng.randrange(len(clues))] = rng.choice(["0", "1 1", "2", "9"])
    return "\n".join([f"{height} {width}", *clues, ""]), {frozenset(dark) for dark in shadings if lists(dark) == clues}


def _counted_beside(rng, height, width, black, fillings):
    def counts(filling):
        return {cell: sum(other in filling for other in beside(cell)) for cell in black}

    clues = some_of(rng, counts(rng.choice(fillings)), 0.7, least=0)
    answers = labelled(each for each in fillings if clues.items() <= counts(each).items())
    return text(height, width, dict.fromkeys(black, "x") | clues), answers


def akari(rng):
    height, width = rng.sample([3, 4], 2)
    black = rng.sample(cells(height, width), 3)
    white = sorted(set(cells(height, width)) - set(black))
    runs = [set(run) for line in lines(height, width) for lit, run in groupby(line, white.__contains__) if lit]
    fillings = [
        dict.fromkeys(lamps, "lamp")
        for lamps in subsets(white)
        if all(len(run & lamps) < 2 for run in runs) and {c for run in runs if run & lamps for c in run} == set(white)
    ]
    return _counted_beside(rng, height, width, black, fillings)


QUARTERS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def _has_only_rectangles(white, triangles):
    """Its diagonals cut a cell into quarters. An area is a rectangle if it fills a box round it, upright or tilted."""
    graph = nx.Graph()
    for row, column in white:
        for side, (x, y) in QUARTERS.items():
            if side not in triangles.get((row, column), ""):
                middle = 2 * column + 1, 2 * row + 1
                ends = [(middle[0] + x + turn * y, middle[1] + y + turn * x) for turn in (-1, 1)]
                quarter = middle, *ends
                graph.add_edges_from((quarter, frozenset(edge)) for edge in combinations(quarter, 2))
    for area in nx.connected_components(graph):
        quarters = [node for node in area if isinstance(node, tuple)]
        points = [point for quarter in quarters for point in quarter]
        upright = prod(max(axis) - min(axis) for axis in zip(*points, strict=True))
        tilted = prod(max(axis) - min(axis) for axis in zip(*((x + y, x - y) for x, y in points), strict=True)) / 2
        if len(quarters) not in (upright, tilted):
            return False
    return True


def shakashaka(rng, size=None):
    height, width = size or rng.sample([2, 3], 2)
    black = rng.sample(cells(height, width), rng.choice([1, 2]))
    white = sorted(set(cells(height, width)) - set(black))
    fillings = [{}]
    for cell in white:
        # The long side of a triangle meets a black side at 45°, unless a short side lies along that.
        walls = {side for side, (x, y) in QUARTERS.items() if (cell[0] + y, cell[1] + x) not in white}
        corners = [corner for corner in ("nw", "ne", "sw", "se") if walls <= set(corner)]
        fillings += [each | {cell: corner} for each in fillings for corner in corners]
    fillings = [each for each in fillings if _has_only_rectangles(white, each)]
    if not fillings:
        return text(height, width, dict.fromkeys(black, "x")), set()
    return _counted_beside(rng, height, width, black, fillings)


def starbattle(rng):
    rooms = random_rooms(rng, 5, 5, 5)
    placings = [set(enumerate(columns)) for columns in permutations(range(5))]
    placings = [each for each in placings if not any(touch(*pair) for pair in combinations(each, 2))]
    fillings = [dict.fromkeys(each, "star") for each in placings if all(len(each & set(room)) == 1 for room in rooms)]
    return f"5 5 1\n{room_block(5, 5, rooms)}", labelled(fillings)


def tents(rng):
    height, width = rng.choice([(4, 4), (3, 5), (5, 3)])
    trees = rng.sample(cells(height, width), 3)
    sites = [[cell for cell in beside(tree) if cell in cells(height, width) and cell not in trees] for tree in trees]
    camps = [set(each) for each in product(*sites) if len(set(each)) == len(trees)]
    camps = [each for each in camps if not any(touch(*pair) for pair in combinations(each, 2))]

    def counts(camp):
        return {at: len(camp.intersection(line)) for at, line in enumerate(lines(height, width))}

    clues = some_of(rng, counts(rng.choice(camps or [set()])), 0.4, least=0)
    tokens = [str(clues.get(at, "-")) for at in range(width + height)]
    outside = f"{height} {width}\n{' '.join(tokens[:width])}\n{' '.join(tokens[width:])}\n"
    fillings = (dict.fromkeys(each, "tent") for each in camps if clues.items() <= counts(each).items())
    return outside + block(height, width, dict.fromkeys(trees, "x")), labelled(fillings)


def _runs_round(cell, dark):
    ring = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)
    seen = "".join(" #"[(cell[0] + down, cell[1] + right) in dark] for down, right in ring)
    start = max(seen.find(" "), 0)
    return sorted(map(len, (seen[start:] + seen[:start]).split())) or [0]


@cache
def _walls(height, width):
    squares = [{(row + down, column + right) for down, right in cells(2, 2)} for row, column in cells(height, width)]
    thin = (dark for dark in subsets(cells(height, width)) if not any(square <= dark for square in squares))
    return [dark for dark in thin if len(pieces(dark)) <= 1]


def tapa(rng):
    height, width = rng.choice([(3, 4), (4, 3), (3, 3)])
    walls = _walls(height, width)
    planted = rng.choice(walls)
    white = [cell for cell in cells(height, width) if cell not in planted]
    clues = {cell: _runs_round(cell, planted) for cell in white if rng.random() < 0.4}
    if rng.random() < 0.3:
        clues[1, 1] = rng.choice([[0], [8], [7], [1, 5], [3, 3], [1, 1, 3], [1, 2, 2], [1, 1, 1, 1]])
    written = {
        cell: rng.choice(["".join(map(str, runs)), ",".join(map(str, rng.sample(runs, len(runs))))])
        for cell, runs in clues.items()
    }
    kept = (dark for dark in walls if dark.isdisjoint(clues))
    return text(height, width, written), {
        frozenset(dark) for dark in kept if all(_runs_round(cell, dark) == runs for cell, runs in clues.items())
    }


@cache
def _fleets(height, width, lengths):
    """Each way to place some ships, as the piece that stands in each of their cells."""
    if not lengths:
        return [{}]
    length, ships = lengths[0], []
    for (row, column), (down, right, ends) in product(cells(height, width), [(0, 1, "<>"), (1, 0, "^v")]):
        parts = ends[0] + "m" * (length - 2) + ends[1] if length > 1 else "o"
        ships.append({(row + at * down, column + at * right): part for at, part in enumerate(parts)})
    ships = [ship for ship in ships if ship.keys() <= set(cells(height, width))]
    placed = product(ships, _fleets(height, width, lengths[1:]))
    apart = (ship | rest for ship, rest in placed if all(a != b and not touch(a, b) for a, b in product(ship, rest)))
    return list({frozenset(fleet): fleet for fleet in apart}.values())


def battleships(rng):
    height, width, lengths = rng.choice([(4, 4, (2, 1, 1)), (4, 5, (3, 2, 1)), (5, 3, (4, 1)), (3, 6, (5, 2))])
    fleets = _fleets(height, width, lengths)

    def counts(fleet):
        return {at: len(fleet.keys() & line) for at, line in enumerate(lines(height, width))}

    planted = rng.choice(fleets)
    numbers = some_of(rng, counts(planted), 0.2, least=0)
    givens = {cell: planted.get(cell, "~") for cell in cells(height, width) if rng.random() < 0.15}
    if rng.random() < 0.3:
        givens[rng.choice(cells(height, width))] = rng.choice("om<>^v")
    size = [height, width, *(lengths.count(length) for length in range(1, max(lengths) + 1))]
    tokens = [numbers.get(at, "-") for at in range(width + height)]
    heading = "".join(" ".join(map(str, line)) + "\n" for line in (size, tokens[:width], tokens[width:]))
    kept = (fleet for fleet in fleets if all(fleet.get(cell, "~") == piece for cell, piece in givens.items()))
    return heading + block(height, width, givens), {
        frozenset(fleet) for fleet in kept if numbers.items() <= counts(fleet).items()
    }


# Regions


def _fences(regions):
    borders = ((cell, other) for region in regions for cell in region for other in set(beside(cell)) - region)
    return frozenset(tuple(sorted(border)) for border in borders)


def _is_rectangle(region):
    return len(region) == prod(max(axis) - min(axis) + 1 for axis in zip(*region, strict=True))


def shikaku(rng):
    height, width = rng.choice([(3, 3), (2, 4)])
    cuts = [regions for regions in partitions(height, width) if all(map(_is_rectangle, regions))]
    planted = rng.choice([regions for regions in cuts if len(regions) < 5])
    places = {rng.choice(sorted(region)): len(region) for region in planted}
    clues = dict.fromkeys(places, "?") | some_of(rng, places, 0.6)

    def fits(region):
        return [clues[cell] for cell in region if cell in clues] in (["?"], [len(region)])

    return text(height, width, clues), {_fences(regions) for regions in cuts if all(map(fits, regions))}


def _dot(region):
    """The cell and the code of a symmetric region's dot; None for any other region, or if the dot lies outside it."""
    rows, columns = (min(axis) + max(axis) for axis in zip(*region, strict=True))
    under = product({rows // 2, (rows + 1) // 2}, {columns // 2, (columns + 1) // 2})
    if region.issuperset(under) and region == {(rows - row, columns - column) for row, column in region}:
        return (rows // 2, columns // 2), 2 * (rows % 2) + columns % 2
    return None


def galaxies(rng):
    height, width = rng.choice([(3, 3), (2, 4)])
    cuts = [regions for regions in partitions(height, width) if all(map(_dot, regions))]
    dots = dict(map(_dot, rng.choice([regions for regions in cuts if len(regions) < 5])))
    if rng.random() < 0.3:
        dots[rng.choice(cells(height, width))] = rng.randrange(4)
    return text(height, width, dots), {
        _fences(each) for each in cuts if Counter(map(_dot, each)) == Counter(dots.items())
    }


ORACLES = {
    oracle.__name__: oracle
    for oracle in (
        *(sudoku, killer, kenken, skyscrapers, kakuro, suguru, ripple, fillomino, binairo, futoshiki, tango),
        *(nonogram, akari, shakashaka, starbattle, tents, tapa, battleships, shikaku, galaxies),
    )
}
