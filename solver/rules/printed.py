"""Reads an answer back from the text that `solve` prints for it, as when another program has printed the same.

No reader knows every look that rules can have. So one of our own answers is changed, mark by mark, until it is printed
just as the text is.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solver.board.answer import Answer, answer_of, solved
from solver.board.model import Board, Mark
from solver.core.encoding import STRING
from solver.core.puzzle import Style
from solver.errors import WrongAnswer
from solver.output.text import board_text
from solver.rules.engines import atoms_of, solutions
from solver.rules.reasoning import possible_marks
from solver.rules.rules import Rules

ATOM = re.compile(r"-?_*[a-z][\w']*\(")
WORD = re.compile(rf"(?:{STRING}|\S)+")


def read_printed(rules: Rules, problem: Board, text: str) -> Answer:
    read_atoms = partial(atoms_of(rules).read, problem)
    if not text.strip():  # An answer may have no atoms.
        return read_atoms("")
    if not (ours := solutions(rules, problem, 1)):
        raise WrongAnswer("it printed an answer, but the puzzle has none")
    board, lines = replace(solved(problem, ours[0]), undrawn=()), text.rstrip().split("\n")
    undrawn = WORD.findall(lines.pop() if not board.height or ATOM.match(lines[-1]) else "")
    characters, words = (partial(_distance, "\n".join(lines), pieces) for pieces in (_characters, _words))
    if board.height and characters(board):
        marks = possible_marks(rules, problem)
        for distance in characters, words, characters:  # One right label may make the borders round it worse.
            board = _nearest(board, marks, distance) if characters(board) else board
        if characters(board):
            raise WrongAnswer("the output is neither atoms nor the puzzle's text with an answer in it")
    return read_atoms("\n".join([*answer_of(board.drawing).atoms(), *undrawn]))


def _nearest(board: Board, marks: list[Mark], distance: Callable[[Board], int]) -> Board:
    """Draw or rub out one mark after another, for as long as that brings the board nearer."""
    least, before = distance(board), None
    while least and least != before:
        before = least
        for mark in marks:
            toggled = board.changed({mark} - board.marks, board.marks_at(mark.spot, [mark.layer]))
            if least and (nearer := distance(toggled)) < least:
                board, least = toggled, nearer
    return board


def _distance(text: str, pieces: Callable[[str], set[object]], board: Board) -> int:
    """In how many pieces a text differs from the board as it is printed, with or without --ascii."""
    return min(len(pieces(text) ^ pieces(board_text(board, style))) for style in {Style(), Style(ascii=text.isascii())})


def _characters(text: str) -> set[object]:
    lines = enumerate(text.split("\n"))
    return {(row, *placed) for row, line in lines for placed in enumerate(line) if placed[1] != " "}


def _words(text: str) -> set[object]:
    return set(enumerate(re.findall(r"\w+", text)))
