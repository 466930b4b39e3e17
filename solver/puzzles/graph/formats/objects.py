"""A graph from Python: one of NetworkX, or any collection of pairs."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from solver.core.source import Source
from solver.errors import InputError
from solver.puzzles.graph.formats.common import directed, noted
from solver.puzzles.graph.problem import Problem, from_named


def parse(source: Source) -> Problem:
    given: Any = source.array if source.value is None else source.value
    nodes = []
    if hasattr(given, "is_directed"):
        if given.is_directed():
            raise directed(f"a {type(given).__name__}; its to_undirected() has no direction")
        nodes, given = [_name(name) for name in given.nodes], given.edges()
    elif hasattr(given, "to_numpy"):  # a table with two columns
        given = given.to_numpy()
    if isinstance(given, dict) or not isinstance(given, Iterable):
        raise InputError(f"a graph is one of NetworkX or a list of pairs, and not a {type(given).__name__}")
    pairs = [_pair(item, number) for number, item in enumerate(given)]
    return noted(from_named(pairs, source.notes, nodes), source)


def _pair(item: Any, number: int) -> list[Hashable]:
    pair = [_name(name) for name in item] if isinstance(item, Iterable) and not isinstance(item, str) else []
    if len(pair) != 2:
        raise InputError(f"a list of edges holds pairs of nodes, but item {number} is {item!r:.60}")
    return pair


def _name(name: Any) -> Hashable:
    if isinstance(name, np.generic | np.ndarray):
        name = name.tolist()
    if type(name) in (list, tuple):
        return tuple(map(_name, name))
    if not isinstance(name, Hashable) or name is None or name != name:  # NaN is unequal to itself
        raise InputError(f"{name!r:.60} cannot be the name of a node")
    return name
