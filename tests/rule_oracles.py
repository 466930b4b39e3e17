"""The rules of the loop and shading puzzles, by trying everything. They share nothing with the logic programs."""

from collections import Counter
from itertools import combinations, groupby, product, takewhile

import networkx as nx

from solver.board.answer import Answer

WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


def subsets(items):
    return (frozenset(chosen) for size in range(len(items) + 1) for chosen in combinations(sorted(items), size))


def board(grid):
    """The cells that belong to the grid, joined where no wall parts them."""
    graph = nx.grid_2d_graph(grid.height, grid.width)
    graph.remove_edges_from(grid.walls)
    graph.remove_nodes_from(grid.holes)
    graph.remove_nodes_from(cell for cell, clue in grid.clues.items() if clue == "x")
    return graph


def lines(path):
    return frozenset(tuple(sorted(pair)) for pair in nx.utils.pairwise(path))


def numbers(grid):
    return {cell: int(clue) for cell, clue in grid.clues.items() if clue.isdecimal()}


def in_one_piece(graph, cells):
    return nx.number_connected_components(graph.subgraph(cells)) <= 1


def slitherlink(grid):
    cells = board(grid)
    for loop in nx.simple_cycles(nx.grid_2d_graph(grid.height + 1, grid.width + 1)):
        # The line from a corner to the next parts the cell at that corner from the one above it, or left of it.
        fences = {((r - (r == s), c - (c == d)), (r, c)) for (r, c), (s, d) in lines([*loop, loop[0]])}
        beside_cells = all(one in cells or other in cells for one, other in fences)
        if beside_cells and all(sum(cell in pair for pair in fences) == n for cell, n in numbers(grid).items()):
            yield Answer(fences=frozenset(fences))


def masyu(grid):
    for loop in nx.simple_cycles(board(grid)):
        beside = {cell: (loop[at - 1], loop[(at + 1) % len(loop)]) for at, cell in enumerate(loop)}
        straight = {cell for cell, (one, other) in beside.items() if one[0] == other[0] or one[1] == other[1]}
        white = {cell for cell in straight if not straight.issuperset(beside[cell])}
        black = {cell for cell in beside.keys() - straight if straight.issuperset(beside[cell])}
        if all(cell in (white if clue == "w" else black) for cell, clue in grid.clues.items() if clue != "x"):
            yield Answer(steps=lines([*loop, loop[0]]))


def seen(grid, cell, down, right):
    line = ((cell[0] + far * down, cell[1] + far * right) for far in range(9))
    return set(takewhile(lambda place: grid.clues.get(place) != "@", line))


def yajilin(grid):
    free = board(grid).subgraph(set(grid.cells) - set(grid.clues))
    arrows = [(cell, int(clue[:-1]), WAYS[clue[-1]]) for cell, clue in grid.clues.items() if clue[0].isdecimal()]
    for loop in nx.simple_cycles(free):
        shaded = frozenset(free) - set(loop)
        counted = all(len(shaded & seen(grid, cell, *way)) == number for cell, number, way in arrows)
        if counted and not free.subgraph(shaded).edges:
            yield Answer(steps=lines([*loop, loop[0]]), shaded=shaded)


def numberlink(grid):
    ends = {cell: clue for cell, clue in grid.clues.items() if clue != "x"}
    pairs = [[cell for cell in ends if ends[cell] == clue] for clue in set(ends.values())]
    for paths in product(*(nx.all_simple_paths(board(grid), *pair) for pair in pairs)):
        cells = [cell for path in paths for cell in path]
        if len(cells) == len(set(cells)):
            yield Answer(steps=frozenset().union(*map(lines, paths)))


def nurikabe(grid):
    graph = board(grid)
    for sea in subsets(set(graph) - set(grid.clues)):
        if has_square(sea) or not in_one_piece(graph, sea):
            continue
        islands = nx.connected_components(graph.subgraph(set(graph) - sea))
        if all([grid.clues[c] for c in island if c in grid.clues] in (["?"], [str(len(island))]) for island in islands):
            yield Answer(shaded=sea)


def hitori(grid):
    graph = board(grid)
    for shaded in scattered(graph, graph):
        left = [(axis, cell[axis], n) for cell, n in numbers(grid).items() if cell not in shaded for axis in (0, 1)]
        if len(left) == len(set(left)):
            yield Answer(shaded=shaded)


def zip_path(grid):
    graph, order = board(grid), sorted(numbers(grid), key=numbers(grid).get)
    for path in nx.all_simple_paths(graph, order[0], order[-1]) if len(order) > 1 else ():
        if len(path) == len(graph) and [cell for cell in path if cell in order] == order:
            yield Answer(steps=lines(path))


def rooms(grid):
    return [{cell for cell in grid.cells if grid.rooms[cell] == room} for room in set(grid.rooms.values())]


def rooms_are_counted(grid, cells):
    return all(sum(grid.rooms[cell] == grid.rooms[clue] for cell in cells) == n for clue, n in numbers(grid).items())


def has_square(cells):
    return any(cells >= {(r, c + 1), (r + 1, c), (r + 1, c + 1)} for r, c in cells)


def scattered(graph, free):
    """The sets of free cells that do not touch, and leave the rest in one piece."""
    for shaded in subsets(free):
        touch = any((r + 1, c) in shaded or (r, c + 1) in shaded for r, c in shaded)
        if not touch and in_one_piece(graph, set(graph) - shaded):
            yield shaded


def heyawake(grid):
    rows = [[(row, column) for column in range(grid.width)] for row in range(grid.height)]
    for shaded in scattered(board(grid), grid.cells):
        runs = (
            run
            for line in [*rows, *zip(*rows, strict=True)]
            for dark, run in groupby(line, shaded.__contains__)
            if not dark
        )
        if rooms_are_counted(grid, shaded) and all(len(list(groupby(run, grid.rooms.get))) < 3 for run in runs):
            yield Answer(shaded=shaded)


def shape(piece):
    """The same for all ways to turn, mirror and move a piece."""
    forms = []
    for down, right, order in product((1, -1), repeat=3):
        cells = sorted((r * down, c * right)[::order] for r, c in piece)
        forms.append([(r - cells[0][0], c - cells[0][1]) for r, c in cells])
    return min(forms)


def lits(grid):
    graph = board(grid)
    fours = (combinations(room & set(graph), 4) for room in rooms(grid))
    for pieces in product(*([piece for piece in some if in_one_piece(graph, piece)] for some in fours)):
        shaded = frozenset().union(*pieces)
        alike = (one + other for one, other in combinations(pieces, 2) if shape(one) == shape(other))
        if (
            not has_square(shaded)
            and in_one_piece(graph, shaded)
            and not any(in_one_piece(graph, two) for two in alike)
        ):
            yield Answer(shaded=shaded)


def norinori(grid):
    graph = board(grid)
    for pairs in product(*(combinations(room & set(graph), 2) for room in rooms(grid))):
        shaded = frozenset().union(*pairs)
        if all(len(piece) == 2 for piece in nx.connected_components(graph.subgraph(shaded))):
            yield Answer(shaded=shaded)


def views_are_counted(grid, shaded):
    unshaded = set(grid.cells) - shaded

    def view(row, column):
        rays = ([(row + far * down, column + far * right) for far in range(9)] for down, right in WAYS.values())
        return {cell for ray in rays for cell in takewhile(unshaded.__contains__, ray)}

    return all(len(view(*cell)) == number for cell, number in numbers(grid).items())


def kuromasu(grid):
    for shaded in scattered(board(grid), set(grid.cells) - set(grid.clues)):
        if views_are_counted(grid, shaded):
            yield Answer(shaded=shaded)


def cave(grid):
    plane = nx.grid_2d_graph(range(-1, grid.height + 1), range(-1, grid.width + 1))
    for shaded in subsets(set(grid.cells) - set(grid.clues)):
        inside = set(grid.cells) - shaded
        parts = inside, set(plane) - inside
        if inside and views_are_counted(grid, shaded) and all(in_one_piece(plane, part) for part in parts):
            yield Answer(shaded=shaded)


def countryroad(grid):
    graph = board(grid)
    for loop in nx.simple_cycles(graph):
        stays = [room for room, _ in groupby(loop, grid.rooms.get)]
        if len(stays) > 1 and stays[0] == stays[-1]:
            stays.pop()
        left_out = graph.subgraph(set(graph) - set(loop)).edges
        once = sorted(stays) == sorted(set(grid.rooms.values()))
        if once and rooms_are_counted(grid, loop) and all(grid.rooms[a] == grid.rooms[b] for a, b in left_out):
            yield Answer(steps=lines([*loop, loop[0]]))


def yinyang(grid):
    graph = board(grid)
    for chosen in subsets(set(graph) - set(grid.clues)):
        black = chosen | {cell for cell, clue in grid.clues.items() if clue == "b"}
        colours = black, set(graph) - black
        if not any(map(has_square, colours)) and all(in_one_piece(graph, cells) for cells in colours):
            yield Answer(labels=frozenset((cell, "b" if cell in black else "w") for cell in graph))


def hashi(grid):
    spans = []
    for (r, c), (s, d) in combinations(sorted(grid.clues), 2):
        span = list(product(range(r, s + 1), range(c, d + 1)))
        if (r == s or c == d) and grid.clues.keys().isdisjoint(span[1:-1]):
            spans.append(span)
    for counts in product(range(3), repeat=len(spans)):
        built = [(span, count) for span, count in zip(spans, counts, strict=True) if count]
        ends = Counter(end for span, count in built for end in [span[0], span[-1]] * count)
        water = [cell for span, _ in built for cell in span[1:-1]]
        if all(ends[cell] == number for cell, number in numbers(grid).items()) and len(water) == len(set(water)):
            islands = nx.Graph((span[0], span[-1]) for span, _ in built)
            islands.add_nodes_from(grid.clues)
            if in_one_piece(islands, islands):
                steps = (f"step({one},{other},{count})" for span, count in built for one, other in lines(span))
                yield Answer(others=frozenset(step.replace(" ", "") for step in steps))


def slant(grid):
    clues = {(mark.spot[0] // 2, mark.spot[1] // 2): int(mark.text) for mark in grid.marks if mark.text.isdecimal()}
    for rising in subsets(grid.cells):
        graph = nx.Graph(
            ((r + 1, c), (r, c + 1)) if (r, c) in rising else ((r, c), (r + 1, c + 1)) for r, c in grid.cells
        )
        graph.add_nodes_from(clues)
        if all(graph.degree(corner) == number for corner, number in clues.items()) and nx.is_forest(graph):
            yield Answer(labels=frozenset((cell, '"/"' if cell in rising else r'"\\"') for cell in grid.cells))


LOOPS = slitherlink, masyu, yajilin, numberlink, countryroad, hashi, slant
SHADINGS = nurikabe, hitori, heyawake, lits, norinori, kuromasu, cave, yinyang
ORACLES = {oracle.__name__: oracle for oracle in LOOPS + SHADINGS} | {"zip": zip_path}
