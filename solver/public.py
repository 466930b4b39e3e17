"""The names that `import solver` offers."""

from solver.api import booklet, check, check_model, count, each, explain, export, generate, hint, read, solutions, solve
from solver.core.encoding import Atoms
from solver.core.puzzle import Engine, Puzzle, Style
from solver.core.trials import Trials
from solver.engines import logic_engines
from solver.errors import InputError, InternalError, SolveError, Stopped, WrongAnswer
from solver.output.book import Book
from solver.output.result import Count, Result
from solver.tours.formula import Formula

__all__ = [
    "Atoms", "Book", "Count", "Engine", "Formula", "InputError", "InternalError", "Puzzle", "Result", "SolveError",
    "Stopped", "Style", "Trials", "WrongAnswer",
    "booklet", "check", "check_model", "count", "each", "explain", "export", "generate", "hint", "logic_engines",
    "read", "solutions", "solve",
]  # fmt: skip
