"""Hints by contradiction: suppose that the path did not take a step, and follow the rules until they fail."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Mask, name
from solver.puzzles.alcazar.advice.deduce import CLOSED, GIVEN, OPEN, USED, WOULD_LOOP, Deduction
from solver.puzzles.alcazar.advice.lesson import Lesson, Pupil
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.marks import Marks

COMPARED = 100  # arguments, of which the shortest is given


class Refutation(NamedTuple):
    edge: int
    words: str
    marks: Marks
    earlier: dict[int, "Refutation"]  # the refutations that it rests on, by their edges; each after its own

    @property
    def length(self) -> int:
        return sum(2 + len(part.marks.numbered) for part in (*self.earlier.values(), self))


def supposition(board: ArrayBoard, solution: Mask) -> Lesson | None:
    """If no one supposition shows a step, others may first rule out ways that the solution does not take."""
    pupil = Pupil(board)
    taken = solution.flat[pupil.graph.gaps]
    wanted, unwanted = np.flatnonzero(taken).tolist(), np.flatnonzero(~taken).tolist()
    ruled_out: dict[int, Refutation] = {}
    while not (found := list(islice(_refutations(pupil, wanted, CLOSED, ruled_out), COMPARED))):
        if not (further := list(_refutations(pupil, unwanted, USED, ruled_out))):
            return None
        for refutation in further:
            ruled_out[refutation.edge] = refutation
            pupil.deduction.decide(refutation.edge, CLOSED)
    best = min(found, key=lambda refutation: refutation.length)
    parts = [(part.words, part.marks) for part in (*best.earlier.values(), best)]
    return Lesson("supposition", pupil.gaps([best.edge]), "without it, the path runs into a contradiction", parts)


def _refutations(pupil: Pupil, edges: list[int], value: int, ruled_out: dict[int, Refutation]) -> Iterator[Refutation]:
    deduction, start = pupil.deduction, len(pupil.deduction.trail)
    for edge in edges:
        if deduction.state[edge] == OPEN:
            refutation = _told(pupil, start, ruled_out) if deduction.suppose(edge, value) else None
            deduction.undo(start)
            if refutation:
                yield refutation


def _told(pupil: Pupil, start: int, ruled_out: dict[int, Refutation]) -> Refutation:
    """The supposition that has just failed, with only those of its consequences that lead to the contradiction."""
    deduction = pupil.deduction
    assert deduction.fault is not None
    edge, *consequences = deduction.trail[start:]
    needed = set(_behind_fault(deduction, deduction.fault))
    chain: list[int] = []
    for later in reversed(consequences):
        if later in needed:
            chain.insert(0, later)
            needed.update(_behind(deduction, later))
    steps = [later for later in chain if deduction.state[later] == USED]
    nodes = list(dict.fromkeys(deduction.cause[step] for step in steps))
    takes = deduction.state[edge] == USED
    marks = Marks(
        cells=[pupil.cell(deduction.fault)],
        gaps=[] if takes else pupil.gaps([edge]),
        numbered=[pupil.cell(node) for node in nodes],
        supposed=pupil.gaps([edge, *steps] if takes else steps),
        shut=pupil.gaps(other for other in sorted(needed) if deduction.state[other] == CLOSED and other != edge),
    )
    what = f"{'door' if pupil.is_door(edge) else 'step'} {pupil.board.where(pupil.gaps([edge])[0])}"
    words = f"Suppose that the path {'took' if takes else 'did not take'} the {what}.\n{pupil.listed(nodes)}"
    words += f"Then {_contradiction(pupil, deduction.fault)}.{' So that way is ruled out.' if takes else ''}\n"
    earlier: dict[int, Refutation] = {}
    for other in sorted(needed & ruled_out.keys()):
        earlier |= ruled_out[other].earlier | {other: ruled_out[other]}
    return Refutation(edge, words, marks, earlier)


def _contradiction(pupil: Pupil, node: int) -> str:
    deduction, cell = pupil.deduction, name(pupil.cell(node))
    is_hub = node >= pupil.board.size
    if deduction.steps[node] > 2:
        return f"the path has an end too many on the colour of {cell}" if is_hub else f"the path branches at {cell}"
    was_forced = any(deduction.cause[edge] == node for edge in _at(deduction, node, USED))
    if deduction.ways[node] >= 2 or was_forced:
        return f"the path closes too early at {cell}"
    if is_hub:
        return f"too few doors are left for the path's ends on the colour of {cell}"
    return f"the cell at {cell} is a dead end, since {pupil.since(node, pupil.closed_at(node))}"


def _at(deduction: Deduction, node: int, value: int) -> list[int]:
    return [edge for edge in deduction.edges_at[node] if deduction.state[edge] == value]


def _behind_fault(deduction: Deduction, node: int) -> list[int]:
    if deduction.steps[node] > 2:
        return _at(deduction, node, USED)
    if deduction.ways[node] < 2:
        return _at(deduction, node, CLOSED)
    return [deduction.trail[-1], *_stretch(deduction, deduction.trail[-1])]


def _behind(deduction: Deduction, edge: int) -> list[int]:
    """The edges whose state decided this one's."""
    cause = deduction.cause[edge]
    if cause == GIVEN:
        return []
    if cause == WOULD_LOOP:
        return _stretch(deduction, edge)
    return _at(deduction, cause, CLOSED if deduction.state[edge] == USED else USED)


def _stretch(deduction: Deduction, closing: int) -> list[int]:
    """The other steps that lead from one end of an edge to the other."""
    first, last = deduction.ends[closing]
    entry, waiting = {first: closing}, [first]
    while last not in entry:
        node = waiting.pop(0)
        for edge in _at(deduction, node, USED):
            if edge != closing and (far := sum(deduction.ends[edge]) - node) not in entry:
                entry[far] = edge
                waiting.append(far)
    edges = []
    while last != first:
        edges.append(entry[last])
        last = sum(deduction.ends[entry[last]]) - last
    return edges
