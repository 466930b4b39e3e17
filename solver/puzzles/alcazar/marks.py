"""Only until advice/scenes.py imports this from text.py."""

from solver.puzzles.alcazar.text import Marks

__all__ = ["Marks"]
