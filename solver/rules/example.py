"""A small solved puzzle that shows a newcomer what the rules mean."""

from functools import cache
from pathlib import Path

from solver.board import forms
from solver.board.answer import solved
from solver.board.model import Board
from solver.errors import InputError
from solver.reading.load import load
from solver.rules.engines import solutions
from solver.rules.rules import Rules


@cache
def solved_example(rules: Rules) -> Board | None:
    """The puzzle in the `example.txt` beside a `rules.lp`, with its answer drawn. None if there is no such file."""
    rules_file = Path(rules.script.name)
    file = rules_file.with_name("example.txt")
    if rules_file.stem != "rules" or not file.is_file():
        return None
    try:
        board = forms.parse(rules.declared, load(file))
    except InputError as error:
        raise InputError(error.message, str(file), error.line, error.column) from None
    answers = solutions(rules, board, 2)
    if len(answers) != 1:
        raise InputError("an example must have exactly one solution", str(file))
    return solved(board, answers[0])
