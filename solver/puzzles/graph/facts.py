"""A graph to and from ASP facts, and an answer to and from `step` atoms. The atoms are those of a board."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from solver.core.arrays import Mask
from solver.core.encoding import PATH_INPUTS
from solver.core.source import Source
from solver.core.words import printable
from solver.errors import InputError, WrongAnswer
from solver.puzzles.graph.problem import Ends, Problem, build
from solver.reading import graphs

if TYPE_CHECKING:
    from clingo import Symbol

NODES = "node/1", "vertex/1", "vtx/1", "cell/1"
# The bundled encodings use these constants, and derive these predicates.
RESERVED = "in", "out", "outside"
DERIVED = "closes/1", "enter/1", "joined/2", "leave/1", "next_to/2", "origin/1", "reached/1", "step/2", "uses/2"


@lru_cache(1)
def undirected(problem: Problem) -> Problem:
    """Karp's reduction: an arc leads from out(N) to in(M), and a fixed edge joins in(N) and out(N).

    So every engine and every encoding serves for directed graphs too. The arcs keep their places among the edges.
    """
    if not problem.directed:
        return problem
    terms = [f"{side}({term})" for term in terms_of(problem) for side in ("in", "out")]
    through = np.arange(2 * problem.size, dtype=np.int32).reshape(-1, 2)
    start, finish = problem.ends or (None, None)
    return Problem(
        names=terms,
        edges=np.concatenate((2 * problem.edges + np.array([1, 0], np.int32), through)),
        fixed=np.concatenate((problem.fixed, np.ones(problem.size, bool))),
        ends=problem.ends and (None if start is None else 2 * start, None if finish is None else 2 * finish + 1),
        terms=terms,
        further=problem.further,
    )


@lru_cache(2)
def terms_of(problem: Problem) -> Sequence[str]:
    terms = [f'"{term}"' if term in RESERVED else term for term in problem.terms or graphs.terms_of(problem.names)]
    return terms if len(set(terms)) == len(terms) else [str(node + 1) for node in range(problem.size)]


def graph_facts(problem: Problem) -> str:
    problem = undirected(problem)
    terms = terms_of(problem)

    def each(predicate: str, nodes: Sequence[int]) -> str:
        return "".join(f"{predicate}({terms[node]}).\n" for node in nodes)

    if problem.open_ends:
        goal = each("door", range(problem.size)) + each("given_end", problem.given_ends)
        goal += each("lone", [0] if problem.size == 1 else [])
    else:
        goal = each("door", problem.given_ends) or "loop.\n"
    edges = _edge_facts("edge", problem, slice(None)) + _edge_facts("given", problem, problem.fixed)
    return each("cell", range(problem.size)) + edges + goal + problem.further


def step_atoms(problem: Problem, used: Mask) -> str:
    plain = undirected(problem)
    return _edge_facts("step", plain, np.concatenate((used, plain.fixed[len(used) :])))


def read_steps(problem: Problem, atoms: str) -> Mask:
    plain = undirected(problem)
    edge_of, used = _edges_by_atom(plain), np.zeros(len(plain.edges), bool)
    for atom in re.findall(r"(?m)^step\(.*", atoms):
        if atom not in edge_of:
            raise WrongAnswer(f"the atom {printable(atom)} is no edge of the graph")
        used[edge_of[atom]] = True
    return used[: len(problem.edges)]


def _edge_facts(predicate: str, problem: Problem, which: Mask | slice) -> str:
    terms = terms_of(problem)
    return "".join(f"{predicate}({terms[one]},{terms[other]}).\n" for one, other in problem.edges[which].tolist())


@lru_cache(1)
def _edges_by_atom(problem: Problem) -> dict[str, int]:
    terms = terms_of(problem)
    return {
        f"step({terms[tail]},{terms[head]})": edge
        for edge, (one, other) in enumerate(problem.edges.tolist())
        for tail, head in ((one, other), (other, one))
    }


def parse(source: Source, directed: bool) -> Problem:
    """Reads `edge/2` or `arc/2` facts. clingo grounds them, so intervals, pools and rules all work."""
    atoms = _ground(source)
    if atoms["arc/2"] and atoms["edge/2"]:
        raise InputError("this graph has both edge/2 and arc/2; write each edge as two arcs")
    kind = "arc/2" if atoms["arc/2"] else "edge/2"
    for predicate in () if atoms[kind] else atoms:
        if atoms[predicate] and predicate.startswith(("edge/", "arc/")):
            raise InputError(f"a graph is made of edge/2 or arc/2, but this one has only {predicate}")
    rows = {name: [atom.arguments for atom in atoms[name]] for name in (kind, "given/2", "door/1", "given_end/1")}
    declared = {atom.arguments[0] for predicate in NODES for atom in atoms[predicate]}
    named = {symbol for some in rows.values() for row in some for symbol in row}
    if declared and (undeclared := named - declared):
        raise InputError(f"{_written(min(undeclared))} is in an edge, but not among the declared nodes")
    symbols = sorted(declared | named)
    place = {symbol: node for node, symbol in enumerate(symbols)}
    edges, given = (sorted((place[one], place[other]) for one, other in rows[name]) for name in (kind, "given/2"))
    doors, given_ends = (sorted(place[node] for (node,) in rows[name]) for name in ("door/1", "given_end/1"))
    terms, names = list(map(_written, symbols)), list(map(_name, symbols))
    if not (directed := directed or kind == "arc/2"):
        source.notes.append("took edge/2 to have no direction")
    listing = graphs.Listing(names if len(set(names)) == len(names) else terms, edges, directed, given)
    ends = _ends(doors, given_ends, len(symbols), bool(atoms["loop/0"]), directed)
    return replace(build(listing, source.notes), terms=terms, ends=ends, further=_further(atoms, source))


def _ground(source: Source) -> defaultdict[str, list["Symbol"]]:
    """Grounds a file, and sorts its facts by their predicates."""
    from solver.engines.grounding import ground
    from solver.engines.scripts import read_program

    try:
        control = ground(read_program(source.name, text=source.text), "")
    except InputError as error:
        raise InputError(f"these are not facts that clingo can read:\n{printable(error.message)}") from None
    atoms = defaultdict(list)
    for atom in control.symbolic_atoms:
        symbol = atom.symbol
        if not atom.is_fact:
            raise InputError(
                f"{_written(symbol)} is no plain fact; give an encoding with --encoding, apart from the graph"
            )
        atoms[f"{'-' * symbol.negative}{symbol.name}/{len(symbol.arguments)}"].append(symbol)
    return atoms


def _ends(doors: list[int], given: list[int], size: int, loop: bool, directed: bool) -> Ends | None:
    """Reads a path's ends from `door/1` and `given_end/1`, the way that `graph_facts` writes them."""
    if not doors and not given:
        return None
    if not loop and not directed and set(given) <= set(doors):
        if len(doors) == size and len(given) < 2:
            return (given[0] if given else None), None
        if len(ends := given if len(given) > 1 and len(doors) == size else doors) == 2:
            return ends[0], ends[1]
    raise InputError(
        "door/1 holds of the two ends of an undirected path, or of all nodes; to solve a board, give its drawing"
    )


def _further(atoms: dict[str, list["Symbol"]], source: Source) -> str:
    others = [name for name in sorted(atoms) if atoms[name] and name not in (*PATH_INPUTS, *NODES, "arc/2")]
    if clashing := [name for name in others if name in DERIVED]:
        source.notes.append(f"skipped {', '.join(clashing)}, which the bundled encodings derive themselves")
    if passed := [name for name in others if name not in DERIVED]:
        source.notes.append(f"passed on {', '.join(passed)}, which only your own rules can give a meaning")
    return "".join(f"{_written(atom)}.\n" for name in passed for atom in atoms[name])


def _written(symbol: "Symbol") -> str:
    return graphs.without_controls(str(symbol))


def _name(symbol: "Symbol") -> Hashable:
    kind = symbol.type.name
    if kind == "Number":
        return symbol.number
    if kind == "String":
        return symbol.string
    return tuple(map(_name, symbol.arguments)) if kind == "Function" and not symbol.name else str(symbol)
