"""The one reasoner: hints, verdicts and difficulty for any pencil puzzle, from its rules alone.

switches    a ground logic program whose constraints can be switched off
theory      its marks and reasons, on a board
deduction   the search for the easiest step
hints, judging, difficulty   what is built on that, in the `words` of a player
adviser     the commands hint, check and explain
"""

from solver.rules.reasoning.difficulty import Rating, begin, level_of, rate
from solver.rules.reasoning.hints import certain_hints, next_hint, walkthrough
from solver.rules.reasoning.judging import Verdict, judge
from solver.rules.reasoning.slides import Hint
from solver.rules.reasoning.theory import possible_marks

__all__ = [
    "Hint",
    "Rating",
    "Verdict",
    "begin",
    "certain_hints",
    "judge",
    "level_of",
    "next_hint",
    "possible_marks",
    "rate",
    "walkthrough",
]
