"""Only until its last user has moved to `obstacles`."""

from solver.puzzles.alcazar.advice.obstacles import why_impossible

__all__ = ["why_impossible"]
