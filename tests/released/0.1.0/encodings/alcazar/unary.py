"""Unary positions: a variable for each cell and each place in the tour.

Every node has a position, and an arc leads to the next one. Only the root may be entered from the last
position, so a loop without the root would run out of positions. The size is quadratic in the cells.
"""

from solver import InputError
from solver.alcazar.cnf.formula import Formula

MOST_NODES = 1100


def build(cnf: Formula) -> None:
    size = cnf.graph.size
    if size > MOST_NODES:
        raise InputError(f"the unary encoding is quadratic, and takes at most {MOST_NODES:,} cells")
    cnf.cover()
    root = size - 1
    at = [[cnf.new() for _ in range(size)] for _ in range(size)]
    cnf.add(at[root][0])
    for node in range(size):
        cnf.exactly(1, at[node])
    for tail, head, arc in cnf.arcs():
        if head == root:
            cnf.add(-arc, at[tail][-1])
            continue
        cnf.add(-arc, -at[tail][-1])
        for position in range(size - 1):
            cnf.add(-arc, -at[tail][position], at[head][position + 1])
