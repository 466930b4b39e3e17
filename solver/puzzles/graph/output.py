"""A graph and its answer as text, as a TSPLIB tour, and as a picture."""

import re
from collections.abc import Hashable
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from solver.core.arrays import Array, Mask
from solver.core.encoding import STRING
from solver.core.puzzle import Style
from solver.core.words import printable
from solver.errors import InputError, WrongAnswer
from solver.output import figures
from solver.puzzles.graph.problem import Problem, plain, walk, word

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WORD = re.compile(rf"{STRING}|\S+")

INK, EDGE, ROUTE = "#22252b", "#a9adb6", "#d1495b"
PICTURE_SIDE = 12  # a graph's picture is as large as that of a grid with this side
ARROWHEAD = 0.1  # its length in cells, for each point of the line's thickness
MOST_NODES_LABELLED = 80
MOST_EDGES_DRAWN = 50_000  # more would only blacken the picture


def path(problem: Problem, used: Mask) -> list[Hashable]:
    return [problem.names[node] for node in walk(problem, used)]


def text(problem: Problem, used: Mask | None, style: Style) -> str:
    """The nodes in order on one line. Edges that make no answer are listed one to a line."""
    if used is None:
        return _tsplib_graph(problem) if _is_numbered(problem) else _edge_list(problem)
    try:
        return " ".join(map(word, path(problem, used))) + "\n"
    except WrongAnswer:
        return _pairs(problem, problem.edges[used].tolist())


def read_text(problem: Problem, printed: str) -> Mask:
    """Reads an answer as `text` shows it. A cycle may name its first node again at the end."""
    place = {word(name): node for node, name in enumerate(problem.names)}
    words = WORD.findall(printed)
    for unknown in (each for each in words if each not in place):
        raise InputError(f"the graph has no node called {printable(unknown)}")
    nodes = [place[each] for each in words]
    if not problem.ends and nodes[:1] != nodes[-1:]:
        nodes += nodes[:1]
    steps = {*pairwise(nodes), *(() if problem.directed else pairwise(nodes[::-1]))}
    used = np.array([tuple(edge) in steps for edge in problem.edges.tolist()], bool)
    if used.sum() < len(nodes) - 1:
        raise InputError("a step is no edge of the graph, or is taken twice")
    return used


def tsplib_tour(problem: Problem, used: Mask) -> str:
    lines = ["NAME : tour", f"COMMENT : A Hamiltonian {'path' if problem.ends else 'cycle'}"]
    if not _is_numbered(problem):
        lines.append(f"COMMENT : Nodes 1 to {problem.size} stand for " + " ".join(map(word, problem.names)))
    lines += ["TYPE : TOUR", f"DIMENSION : {problem.size}", "TOUR_SECTION"]
    lines += [str(node + 1) for node in walk(problem, used)]
    return "\n".join([*lines, "-1", "EOF\n"])


def _is_numbered(problem: Problem) -> bool:
    return list(problem.names) == list(range(1, problem.size + 1))


def _tsplib_graph(problem: Problem) -> str:
    kind = "DHCP" if problem.directed else "HCP"
    head = f"NAME : graph\nTYPE : {kind}\nDIMENSION : {problem.size}\nEDGE_DATA_FORMAT : EDGE_LIST\n"
    sections = [f"EDGE_DATA_SECTION\n{_pairs(problem, problem.edges.tolist(), ' ')}-1\n"]
    if problem.fixed.any():
        sections.append(f"FIXED_EDGES_SECTION\n{_pairs(problem, problem.edges[problem.fixed].tolist(), ' ')}-1\n")
    return "".join([head, *sections, "EOF\n"])


def _edge_list(problem: Problem) -> str:
    """A node without edges is joined to itself, so that it is not lost."""
    lone = np.setdiff1d(np.arange(problem.size), problem.edges).tolist()
    return _pairs(problem, problem.edges.tolist() + [[node, node] for node in lone])


def _pairs(problem: Problem, pairs: list[list[int]], between: str = "") -> str:
    between = between or (" -> " if problem.directed else " ")
    words = [word(name) for name in problem.names]
    return "".join(f"{words[one]}{between}{words[other]}\n" for one, other in pairs)


def draw(problem: Problem, used: Mask | None, axes: "Axes") -> None:
    """The nodes lie round a circle in the order of the answer, or on a grid if their names are cells."""
    figures.canvas(axes, PICTURE_SIDE, PICTURE_SIDE, margin=0.8)
    on_grid = _as_cells(problem)
    order = None if used is None else walk(problem, used)
    places = _on_circle(problem, order) if on_grid is None else on_grid
    thickness = float(np.clip(16 / np.sqrt(problem.size), 0.4, 3))
    head = ARROWHEAD * thickness if problem.directed else 0
    _stroke(axes, places[problem.edges[:: len(problem.edges) // MOST_EDGES_DRAWN + 1]], EDGE, thickness / 4, head * 0.8)
    if used is not None:
        _stroke(axes, places[problem.edges[used]], ROUTE, thickness, head)
    for end in (order[0], order[-1]) if order and problem.ends else problem.given_ends:
        axes.plot(*places[end], "o", color=ROUTE, markersize=11)
    if problem.size > MOST_NODES_LABELLED:
        return
    axes.plot(*places.T, "o", color=INK, markersize=2 * thickness)
    if on_grid is None:
        for name, place in zip(problem.names, places, strict=True):
            _label(axes, plain(name), place)


def _as_cells(problem: Problem) -> Array | None:
    """Nodes that are pairs of numbers are taken for a row and a column."""
    for name in problem.names:
        if not (isinstance(name, tuple) and len(name) == 2 and all(isinstance(part, int | float) for part in name)):
            return None
    places = np.array(problem.names, float)[:, ::-1]
    places -= places.min(axis=0)
    places *= PICTURE_SIDE / (places.max() or 1)
    return places


def _on_circle(problem: Problem, order: list[int] | None) -> Array:
    rank = np.arange(problem.size) if order is None else np.argsort(order)
    angle = 2 * np.pi * rank / problem.size
    return np.column_stack((PICTURE_SIDE / 2 * (1 + np.sin(angle)), PICTURE_SIDE / 2 * (1 - np.cos(angle))))


def _stroke(axes: "Axes", lines: Array, colour: str, thickness: float, head: float) -> None:
    """Each line is two points. An arrow's head lies past the middle, so that those of opposite arcs stay apart."""
    if head:
        along = lines[:, 1] - lines[:, 0]
        tips = lines[:, 0] + 0.65 * along
        back = -head * along / np.hypot(*along.T)[:, None]
        aside = back[:, ::-1] * (0.5, -0.5)
        lines = np.concatenate([lines, *(np.stack((tips, tips + back + side), axis=1) for side in (aside, -aside))])
    x, y = np.concatenate((lines, np.full((len(lines), 1, 2), np.nan)), axis=1).reshape(-1, 2).T
    axes.plot(x, y, color=colour, linewidth=thickness, solid_capstyle="round")


def _label(axes: "Axes", name: str, place: Array) -> None:
    """Writes a node's name just outside the circle."""
    outward = (place - PICTURE_SIDE / 2) / (PICTURE_SIDE / 2)
    x, y = place + outward * (0.35, 0.45)
    side = "center" if abs(outward[0]) < 0.2 else "left" if outward[0] > 0 else "right"
    axes.text(x, y, figures.literal(name), color=INK, ha=side, va="center")
