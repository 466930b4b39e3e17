"""The flow engine."""

from collections import Counter
from collections.abc import Iterator

from solver.core.arrays import Mask
from solver.core.job import Job
from solver.puzzles.alcazar.board import Board
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.tours.flow.search import find_tour


def answers(board: Board, job: Job) -> Iterator[Mask]:
    graph = graph_of(board)
    job.built()
    tally: Counter[str] = Counter()
    tour = find_tour(graph, tally, job.options.seed or 0)
    job.stats |= {"variables": len(graph.ends), **tally}
    if tour is not None:
        yield steps_of(board, graph, tour)
