"""A declarative solver for grid puzzles: Alcazar, loops, hip roofs and ponds."""

from solver.api import check, check_model, count, explain, export, generate, hint, read, solutions, solve
from solver.core.puzzle import Style
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.output.result import Result
from solver.solving.commands import Count
from solver.tours.formula import Formula

__all__ = [
    "Count", "Formula", "InputError", "Result", "SolveError", "Stopped", "Style", "WrongAnswer",
    "check", "check_model", "count", "explain", "export", "generate", "hint", "read", "solutions", "solve",
]  # fmt: skip
