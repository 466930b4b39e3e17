"""Checks an answer by walking it. Shares no logic with the engines."""

from solver.core.arrays import Mask
from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.puzzles.graph.problem import Problem


def check(problem: Problem, used: Mask) -> None:
    walk(problem, used)


def walk(problem: Problem, used: Mask) -> list[int]:
    """The nodes in order. A cycle sets out from the first node, towards the earlier of its neighbours."""
    names, ends = problem.names, problem.ends or ()
    for one, other in problem.edges[problem.fixed & ~used].tolist():
        raise WrongAnswer(f"the fixed edge from {names[one]} to {names[other]} is not used")
    neighbours: list[list[int]] = [[] for _ in names]
    for one, other in problem.edges[used].tolist():
        neighbours[one].append(other)
        neighbours[other].append(one)
    for node, near in enumerate(neighbours):
        if len(near) != (wanted := 1 if node in ends else 2):
            raise WrongAnswer(f"node {names[node]} has {counted(len(near), 'step')}, but should have {wanted}")

    start = ends[0] if ends else 0
    order = [start, min(neighbours[start])]
    while onward := [node for node in neighbours[order[-1]] if node not in (order[-2], start)]:
        order += onward
    if len(order) < problem.size:
        stray = min(set(range(problem.size)).difference(order))
        raise WrongAnswer(f"node {names[stray]} lies on a separate loop")
    return order
