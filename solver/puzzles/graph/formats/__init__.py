"""Tells the forms of a graph apart. A plain edge list looks like a grid of numbers, so it must be asked for."""

import re

from solver.core.imports import deferred_imports
from solver.core.source import Source
from solver.errors import InputError
from solver.puzzles.graph.problem import Problem
from solver.settings import Options

with deferred_imports():
    from solver.puzzles.graph.formats import dimacs, edge_list, logic, objects, tsplib

TSPLIB = r"(?im)^[ \t]*(EDGE_DATA_(SECTION|FORMAT)|TYPE[ \t]*:[ \t]*(D?HCP|A?TSP|TOUR))\b"
DIMACS = r"(?im)^[ \t]*p[ \t]+([a-z]+[ \t]+)?\d+[ \t]+\d+[ \t]*$"
LOGIC = r"(?m)^(?!# )[^%\n]{0,200}\b(edge|arc) ?\("
FOREIGN = r"(?im)^[ \t]*(<graphml|<gexf|graph\s*\[|(strict\s+)?graph\b.*\{|\*vertices|>>(graph|sparse)6<<)"
HEAD = 20_000  # characters to recognise a form by
SUFFIXES = ".hcp", ".edges", ".edgelist", ".mtx"


def recognises(source: Source, options: Options) -> bool:
    if source.value is not None or options.ends is not None or source.name.lower().endswith(SUFFIXES):
        return True
    return any(re.search(form, source.text[:HEAD]) for form in (TSPLIB, DIMACS, LOGIC, FOREIGN))


def parse(source: Source, options: Options) -> Problem:
    if source.value is not None or source.array is not None:
        return objects.parse(source)
    if re.search(TSPLIB, source.text[:HEAD]):
        return tsplib.parse(source)
    if re.search(DIMACS, source.text):
        return dimacs.parse(source)
    if re.search(LOGIC, source.text):
        return logic.parse(source)
    if source.name.lower().endswith((".adjlist", ".g6")) or re.search(FOREIGN, source.text[:HEAD]):
        raise InputError("this format is not read; load it with NetworkX, and solve that graph or write its edge list")
    return edge_list.parse(source)
