"""A graph and its answer as text: plain, for JSON, and as a TSPLIB tour."""

import re
from collections.abc import Hashable
from itertools import pairwise

import numpy as np

from solver.core.arrays import Mask
from solver.core.puzzle import Style
from solver.core.words import printable
from solver.errors import InputError, WrongAnswer
from solver.puzzles.graph.problem import Problem, walk, word

WORD = re.compile(r'"(?:\\.|[^"\\])*"|\S+')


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
    """An answer as `text` shows it. A cycle may name its first node again at the end."""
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
