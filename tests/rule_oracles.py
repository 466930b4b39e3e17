"""The seven puzzles' rules in plain Python, by trying everything. They share nothing with the logic programs."""

from itertools import combinations, product, takewhile

import networkx as nx

from solver.board.answer import Answer

WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


def subsets(items):
    return (frozenset(chosen) for size in range(len(items) + 1) for chosen in combinations(sorted(items), size))


def board(grid):
    """The cells that belong to the grid, joined where no wall parts them."""
    graph = nx.grid_2d_graph(grid.height, grid.width)
    graph.remove_edges_from(grid.walls)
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
    ends = numbers(grid)
    pairs = [[cell for cell in ends if ends[cell] == number] for number in set(ends.values())]
    for paths in product(*(nx.all_simple_paths(board(grid), *pair) for pair in pairs)):
        cells = [cell for path in paths for cell in path]
        if len(cells) == len(set(cells)):
            yield Answer(steps=frozenset().union(*map(lines, paths)))


def nurikabe(grid):
    graph = board(grid)
    for sea in subsets(set(graph) - set(grid.clues)):
        if any(sea >= {(r, c + 1), (r + 1, c), (r + 1, c + 1)} for r, c in sea) or not in_one_piece(graph, sea):
            continue
        islands = nx.connected_components(graph.subgraph(set(graph) - sea))
        if all([grid.clues[c] for c in island if c in grid.clues] in (["?"], [str(len(island))]) for island in islands):
            yield Answer(shaded=sea)


def hitori(grid):
    graph = board(grid)
    for shaded in subsets(graph):
        if any(one in shaded and other in shaded for one, other in graph.edges):
            continue
        left = [(axis, cell[axis], n) for cell, n in numbers(grid).items() if cell not in shaded for axis in (0, 1)]
        if len(left) == len(set(left)) and in_one_piece(graph, set(graph) - shaded):
            yield Answer(shaded=shaded)


def zip_path(grid):
    graph, order = board(grid), sorted(numbers(grid), key=numbers(grid).get)
    for path in nx.all_simple_paths(graph, order[0], order[-1]) if len(order) > 1 else ():
        if len(path) == len(graph) and [cell for cell in path if cell in order] == order:
            yield Answer(steps=lines(path))


ORACLES = {oracle.__name__: oracle for oracle in (slitherlink, masyu, yajilin, numberlink, nurikabe, hitori)}
ORACLES["zip"] = zip_path
