"""A player's drawing in a rule puzzle: as marks, as an answer, and as a file of the four output atoms.

The file has one fact a line. A note is `no(fence(C,D))` on a gap, and `no(shaded(C))` on a cell.
"""

from solver.board.answer import Answer, read_answer
from solver.board.facts import term, token
from solver.board.model import Layer, Mark, Marks, are_neighbours, cell_of, gap_of, is_cell, pair_at, spot_of
from solver.core.source import Source
from solver.errors import InputError, WrongAnswer


def marks_of(answer: Answer) -> Marks:
    marks = {Mark(Layer.STEP, gap_of(pair)) for pair in answer.steps if are_neighbours(pair)}
    marks |= {Mark(Layer.FENCE, gap_of(pair)) for pair in answer.fences if are_neighbours(pair)}
    marks |= {Mark(Layer.SHADE, spot_of(cell)) for cell in answer.shaded}
    marks |= {Mark(Layer.LABEL, spot_of(cell), token(value)) for cell, value in answer.labels}
    return frozenset(marks)


def answer_of(marks: Marks) -> Answer:
    return Answer(
        steps=frozenset(pair_at(mark.spot) for mark in marks if mark.layer == Layer.STEP),
        fences=frozenset(pair_at(mark.spot) for mark in marks if mark.layer == Layer.FENCE),
        shaded=frozenset(cell_of(mark.spot) for mark in marks if mark.layer == Layer.SHADE),
        labels=frozenset((cell_of(mark.spot), term(mark.text)) for mark in marks if mark.layer == Layer.LABEL),
    )


def write(marks: Marks) -> str:
    notes = (mark.spot for mark in marks if mark.layer == Layer.NOTE)
    denied = frozenset(Mark(Layer.SHADE if is_cell(spot) else Layer.FENCE, spot) for spot in notes)
    atoms = [*answer_of(marks).atoms(), *(f"no({atom})" for atom in answer_of(denied).atoms())]
    return "".join(f"{atom}.\n" for atom in atoms)


def read(source: Source) -> Marks:
    atoms = [line.text.strip().removesuffix(".") for line in source.lines]
    drawn = _marks([atom for atom in atoms if not atom.startswith("no(")])
    denied = _marks([atom.removeprefix("no(").removesuffix(")") for atom in atoms if atom.startswith("no(")])
    return drawn | {Mark(Layer.NOTE, mark.spot) for mark in denied}


def _marks(atoms: list[str]) -> Marks:
    try:
        answer = read_answer("\n".join(atoms))
    except WrongAnswer as fault:
        raise InputError(fault.message) from None
    if answer.others:
        raise InputError(f"{min(answer.others)} cannot be drawn")
    return marks_of(answer)
