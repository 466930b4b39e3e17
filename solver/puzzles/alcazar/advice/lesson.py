"""A hint's argument, and the words for what a deduction has found at a node."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.core.arrays import Cell, name
from solver.puzzles.alcazar.advice.deduce import CLOSED, GIVEN, WOULD_LOOP, Deduction
from solver.puzzles.alcazar.board import DOOR, PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, graph_of
from solver.puzzles.alcazar.marks import Marks
from solver.puzzles.alcazar.text import numeral


class Lesson(NamedTuple):
    kind: str  # run, supposition or search
    gaps: list[int]  # to be drawn, in order; one of them at least is no door
    why: str
    parts: list[tuple[str, Marks]]  # the argument, in words and as marks on the board


class Pupil:
    """A patient deduction on a board, with what it takes to speak of it."""

    def __init__(self, board: ArrayBoard) -> None:
        self.board, self.graph = board, graph_of(board)
        self.deduction = Deduction(self.graph, patient=True)
        self.exits: list[int] = (board.around(board.plan == PASSAGE) + (board.doors > 0))[board.cells].tolist()

    def gaps(self, edges: Iterable[int]) -> list[int]:
        return [gap for gap in self.graph.gaps[list(edges)].tolist() if gap != NOWHERE]

    def is_door(self, edge: int) -> bool:
        return max(self.deduction.ends[edge]) >= self.board.size

    def cell(self, node: int) -> Cell:
        """A hub stands for the doors of one colour, so it is shown at the cell of one that is not closed."""
        if node < self.board.size:
            return self.board.cell_at(self.graph.spots[node])
        doors = [edge for edge in self.graph.edges_at[node] if self.board.plan.flat[self.graph.gaps[edge]] == DOOR]
        door = min(doors, key=lambda edge: (self.deduction.cause[edge] != node, self.deduction.state[edge] == CLOSED))
        return self.cell(min(self.deduction.ends[door]))

    def closed_at(self, node: int) -> list[int]:
        return [edge for edge in self.graph.edges_at[node] if self.deduction.state[edge] == CLOSED]

    def forced(self, node: int) -> str:
        """Why a node takes the steps that it does."""
        if node >= self.board.size:
            return f"the path needs an end on this chessboard colour, and takes the door at {name(self.cell(node))}"
        closed = self.closed_at(node)
        if self.deduction.ways[node] < 2:  # one of its two ways was closed by taking the other
            closed.remove(max(closed, key=self.deduction.trail.index))
        since = self.since(node, closed)
        ways = f"two ways left, since {since}" if since else "two ways in and out"
        return f"the cell at {name(self.cell(node))} has only {ways}"

    def listed(self, nodes: list[int]) -> str:
        return "".join(f"  {numeral(index)}. {self.forced(node)}\n" for index, node in enumerate(nodes))

    def since(self, node: int, closed: list[int]) -> str:
        """Why some of a cell's ways are closed."""
        causes = [self._why_closed(edge) for edge in closed]
        if self.exits[node] > len(self.graph.edges_at[node]):
            causes.append("on a chessboard, its door is of the wrong colour for an end")
        return " and ".join(dict.fromkeys(causes))

    def _why_closed(self, edge: int) -> str:
        cause = self.deduction.cause[edge]
        if cause == GIVEN:
            return "a way is ruled out"
        if cause == WOULD_LOOP:
            return "another step would close the path too early"
        if cause >= self.board.size:
            return "the path has all its ends on this chessboard colour"
        return "a neighbour already has its two steps"
