"""Vertex elimination: without the root, the arcs must make no cycle.

Nodes are taken out one by one, the one with the fewest neighbours first. A way into a node and a way out
make a way round it, so every cycle shrinks to two nodes that lead to each other, which is forbidden.
After Rankooh and Rintanen, "Propositional Encodings of Acyclicity and Reachability by Using Vertex
Elimination", arXiv 2105.12908.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import permutations

from solver.alcazar.cnf.formula import Formula


def build(cnf: Formula) -> None:
    cnf.cover()
    root = cnf.graph.size - 1
    leads: defaultdict[tuple[int, int], int] = defaultdict(cnf.new)
    neighbours: dict[int, set[int]] = {node: set() for node in range(root)}
    for tail, head, arc in cnf.arcs():
        if root not in (tail, head):
            cnf.add(-arc, leads[tail, head])
            neighbours[tail].add(head)

    waiting = sorted((len(near), node) for node, near in neighbours.items())
    while waiting:
        degree, node = heappop(waiting)
        if node not in neighbours or degree != len(neighbours[node]):
            continue  # an outdated entry
        near = neighbours.pop(node)
        for before, after in permutations(near, 2):
            cnf.add(-leads[before, node], -leads[node, after], leads[before, after])
        for other in near:
            cnf.add(-leads[other, node], -leads[node, other])
            neighbours[other] = (neighbours[other] | near) - {node, other}
            heappush(waiting, (len(neighbours[other]), other))
