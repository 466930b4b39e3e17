"""A graph as ASP facts, and an answer to and from `step` atoms. The atoms are those of a board."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np

from solver.core.arrays import Mask
from solver.errors import WrongAnswer
from solver.puzzles.graph.problem import Problem

CONSTANT = re.compile(r"[a-z][A-Za-z0-9_]*")
RESERVED = "not", "in", "out", "outside"  # a keyword, and constants that the bundled encodings use


def graph_facts(problem: Problem) -> str:
    terms = terms_of(problem)
    goal = "".join(f"door({terms[end]}).\n" for end in problem.ends) if problem.ends else "loop.\n"
    cells = "".join(f"cell({term}).\n" for term in terms)
    return cells + _edge_facts("edge", problem, slice(None)) + _edge_facts("given", problem, problem.fixed) + goal


def step_atoms(problem: Problem, used: Mask) -> str:
    return _edge_facts("step", problem, used)


def read_steps(problem: Problem, atoms: str) -> Mask:
    edge_of, used = _edges_by_atom(problem), np.zeros(len(problem.edges), bool)
    for atom in re.findall(r"(?m)^step\(.*", atoms):
        if atom not in edge_of:
            raise WrongAnswer(f"the atom {atom} is no edge of the graph")
        used[edge_of[atom]] = True
    return used


@lru_cache(1)
def terms_of(problem: Problem) -> Sequence[str]:
    """Each node as an ASP term, as near to its name as clingo allows."""
    terms = [f'"{term}"' if term in RESERVED else term for term in problem.terms or map(_term, problem.names)]
    return terms if len(set(terms)) == len(terms) else [str(node + 1) for node in range(problem.size)]


def _term(name: Hashable) -> str:
    if type(name) is int and abs(name) < 2**31:  # clingo's numbers wrap round at 32 bits
        return str(name)
    if isinstance(name, tuple) and len(name) > 1:
        return f"({','.join(map(_term, name))})"
    if isinstance(name, str) and CONSTANT.fullmatch(name) and name not in RESERVED:
        return name
    escaped = str(name).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", " ")
    return f'"{escaped}"'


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
