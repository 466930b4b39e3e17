"""Hints, verdicts and difficulty for any pencil puzzle, from its ASP files alone.

The general reasoner
    switches     a ground logic program whose constraints can be switched off
    theory       its marks and reasons, on a board
    deduction    the search for the easiest step
    chains       follows a supposition to its contradiction
Techniques
    techniques   reads the patterns that players know
    position     finds them in one position
    attempt      solves a puzzle by them alone
Hints
    tutor        chooses a move, and the steps that it rests on
    inferences   the steps that techniques find for it, and their premises
    telling      puts one step into `words`, with the `captions` that mark its picture
    slides       a hint as a player sees it
    hints        all the hints for a position
The commands
    adviser      hint, check and explain, with `hinting`, `judging`, `conflict` and `difficulty`
"""

from solver.rules.reasoning.difficulty import Rating, level_of, rate
from solver.rules.reasoning.hints import certain_hints, next_hint, walkthrough
from solver.rules.reasoning.judging import Verdict, judge
from solver.rules.reasoning.slides import Hint
from solver.rules.reasoning.theory import possible_marks

__all__ = [
    "Hint",
    "Rating",
    "Verdict",
    "certain_hints",
    "judge",
    "level_of",
    "next_hint",
    "possible_marks",
    "rate",
    "walkthrough",
]
