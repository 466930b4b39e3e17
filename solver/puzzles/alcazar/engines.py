"""Puts a board to the engines that work on its graph."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.imports import deferred_imports
from solver.core.job import Job
from solver.puzzles.alcazar.board import DOOR, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph, graph_of, steps_of

with deferred_imports():
    from solver.tours import cnf, counting
    from solver.tours.flow.search import find_tour
    from solver.tours.frontier import engine as frontier
    from solver.tours.frontier.census import Census
    from solver.tours.search import Search


def by_any(board: ArrayBoard, job: Job) -> Iterator[Mask]:
    graph = graph_of(board)
    job.built()
    search = Search(graph, job.options.seed)
    for tour in search:
        job.engine, job.stats = search.engine, job.stats | search.stats
        yield steps_of(board, graph, tour)
    job.engine, job.stats = search.engine, job.stats | search.stats


def by_sat(board: ArrayBoard, job: Job) -> Iterator[Mask]:
    graph = graph_of(board)
    for tour in cnf.tours(graph, job, _legend(board, graph)):
        yield steps_of(board, graph, tour)


def by_flow(board: ArrayBoard, job: Job) -> Iterator[Mask]:
    graph = graph_of(board)
    job.built()
    tally: Counter[str] = Counter()
    tour = find_tour(graph, tally, job.options.seed or 0)
    job.stats |= {"variables": len(graph.ends), **tally}
    if tour is not None:
        yield steps_of(board, graph, tour)


def by_frontier(board: ArrayBoard, job: Job) -> Iterator[Mask]:
    graph = graph_of(board)
    with frontier.refusing_wide(job):
        for tour in frontier.tours(Census(graph, [_by_columns(board, graph)]), job):
            yield steps_of(board, graph, tour)


def count_by_any(board: ArrayBoard, job: Job) -> int | None:
    graph = graph_of(board)
    return counting.count(graph, [_by_columns(board, graph)], job, lambda: Search(graph))


def count_by_frontier(board: ArrayBoard, job: Job) -> int:
    graph = graph_of(board)
    with frontier.refusing_wide(job):
        return frontier.count(Census(graph, [_by_columns(board, graph)]), job)


def dimacs(board: ArrayBoard, job: Job) -> str:
    graph = graph_of(board)
    return cnf.dimacs(graph, job, _legend(board, graph))


def read_literals(board: ArrayBoard, literals: list[int]) -> Mask:
    graph = graph_of(board)
    return steps_of(board, graph, cnf.used_by(graph, literals))


def _by_columns(board: ArrayBoard, graph: BoardGraph) -> Ints:
    """The nodes column by column, and then the hubs: the order for a board that is wider than it is tall."""
    columns = np.nonzero(board.cells)[1]
    return np.concatenate((np.argsort(columns, kind="stable"), np.arange(board.size, graph.size)))


def _legend(board: ArrayBoard, graph: BoardGraph) -> Iterator[str]:
    yield "The variables that make up the route. Cells are (row,column), from 0; other variables are auxiliary."
    for variable, gap in enumerate(graph.gaps.tolist(), 1):
        if gap != NOWHERE:
            cells = ",".join(f"({row},{column})" for row, column in board.cells_at(gap))
            yield f"{variable} {'end' if board.plan.flat[gap] == DOOR else 'step'}({cells})"
