"""The commands that hang from a puzzle's record. The Python API and the command line run them under limits."""

from dataclasses import replace
from typing import Any

from solver.core.imports import clock
from solver.core.puzzle import Instance
from solver.core.recipe import Recipe
from solver.errors import InputError
from solver.output.result import Result
from solver.settings import Options
from solver.solving.catalogue import puzzle_named


def advise(command: str, instance: Instance, options: Options) -> Any:
    """The `Advice` of check, hint or explain."""
    if command not in instance.puzzle.advisers:
        instead = "; --model checks a solver's output" if command == "check" else ""
        raise InputError(f"{command} has nothing to say of {instance.kind}{instead}", instance.file)
    started = clock()
    advice = instance.puzzle.advisers[command](instance, options)
    advice.seconds = clock() - started
    return advice


def generate(recipe: Recipe) -> Result:
    puzzle = puzzle_named(recipe.puzzle)
    if puzzle.generate is None:
        raise InputError(f"{puzzle.name} cannot be generated")
    if str(recipe.puzzle).isalpha():
        recipe = replace(recipe, puzzle=recipe.puzzle.lower())
    return Result(Instance("<generated>", puzzle, puzzle.generate(recipe)), "unsolved")
