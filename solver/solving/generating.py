"""Makes puzzles from a recipe, each under the limits, and checks that each has just the solution that it claims."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from solver.core import progress
from solver.core.options import flag
from solver.core.puzzle import Instance, Puzzle
from solver.core.recipe import RECIPE_OPTIONS, Made, Recipe
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.output.book import Book, Generated
from solver.output.result import Result
from solver.settings import Options
from solver.solving import catalogue, limits, pipeline
from solver.solving.limits import Limits, Watcher
from solver.solving.plan import plan

USUAL_SIZE = 8, 8  # unless the rules declare one
MOST_PUZZLES = 2000
REPEATS = 30  # in a row, before it is taken that the recipe has no more puzzles


def one(recipe: Recipe, allowed: Limits, watch: Watcher | None = None) -> Generated:
    [(_, made)] = _each([_with_sketch_read(recipe, allowed)], allowed, watch, solved=False)
    if isinstance(made, SolveError):
        raise made
    return made


def book(
    recipe: Recipe, count: int, allowed: Limits, watch: Watcher | None = None, solved: bool = True
) -> tuple[Book[Generated], list[SolveError | KeyboardInterrupt]]:
    """Different puzzles, and why any are missing. The first has the recipe's seed, which gives the others'."""
    if not 1 <= count <= MOST_PUZZLES:
        raise InputError(f"the count must be from 1 to {MOST_PUZZLES:,}")
    recipe, random = _with_sketch_read(recipe, allowed), Random(recipe.seed)
    found: dict[str, Generated] = {}
    failures: list[SolveError | KeyboardInterrupt] = []
    seeds, repeats = [recipe.seed], 0
    try:
        while (missing := count - len(found) - len(failures)) > 0:
            seeds += [random.getrandbits(32) for _ in range(missing - len(seeds))]
            with closing(_each([replace(recipe, seed=seed) for seed in seeds], allowed, watch, solved)) as outcomes:
                for seed, made in outcomes:
                    if isinstance(made, InputError) and not found:  # the recipe itself is at fault
                        raise made
                    if isinstance(made, SolveError):
                        made.add_note(f"seed {seed}")
                        failures.append(made)
                        continue
                    repeats = 0 if found.setdefault(str(made), made) is made else repeats + 1
                    if repeats == REPEATS:
                        raise InputError(
                            f"found no more different puzzles than {len(found):,}; ask for fewer, or larger"
                        )
            seeds = []
    except (InputError, KeyboardInterrupt) as end:
        failures.append(end)
    return Book(found.values()), failures


def rate(puzzles: Book[Generated], report: Callable[[int, int], None]) -> None:
    """Works out their difficulty on all cores. After Ctrl-C, those that are left go without."""
    from solver.solving import executors

    def settle(puzzle: Generated, _: object) -> None:
        if puzzle.made.rate and not puzzle.made.difficulty:
            puzzle.made = puzzle.made._replace(difficulty=puzzle.made.rate(), rate=None)

    try:
        list(executors.finished(settle, puzzles, 0, None, report))
    except KeyboardInterrupt:
        for puzzle in puzzles:
            puzzle.made = puzzle.made._replace(rate=None)
        raise


def _each(
    recipes: list[Recipe], allowed: Limits, watch: Watcher | None, solved: bool
) -> Generator[tuple[int, Generated | SolveError], None, None]:
    """Each seed, with what came of it."""
    with closing(limits.each(lambda recipe: [generate(recipe, solved)], recipes, allowed, watch)) as outputs:
        for recipe, output in outputs:
            if isinstance(output, Stopped) and output.draft:  # a puzzle, if not the best that there is
                try:
                    output = limits.call(partial(_checked, recipe, output.draft, solved), allowed)
                except SolveError as error:
                    output = error
            if isinstance(output, Generated) and output.made.rate:
                output.made = output.made._replace(
                    rate=partial(limits.call, output.made.rate, allowed._replace(seconds=0))
                )
            yield recipe.seed, output


def generate(recipe: Recipe, solved: bool = False) -> Generated:
    """In this process. With `solved`, an answer is found also for a puzzle that was not built round one."""
    puzzle = catalogue.puzzle_named(recipe.puzzle)
    if puzzle.generate is None:
        raise InputError(f"{puzzle.name} cannot be generated")
    made = puzzle.generate(_prepared(recipe, puzzle))
    return _checked(recipe, made if isinstance(made, Made) else Made(made), solved)


def _prepared(recipe: Recipe, puzzle: Puzzle[Any, Any]) -> Recipe:
    _refuse_unused(recipe, puzzle)
    if recipe.sketch is None and not recipe.width:
        width, height = (puzzle.pencil and puzzle.definition and puzzle.pencil.rules().declared.usual) or USUAL_SIZE
        recipe = replace(recipe, width=width, height=height)
    if str(recipe.puzzle).isalpha():
        recipe = replace(recipe, puzzle=recipe.puzzle.lower())
    return recipe if recipe.sketch is None else replace(recipe, sketch=_sketch(recipe).problem)


def _refuse_unused(recipe: Recipe, puzzle: Puzzle[Any, Any]) -> None:
    for name in RECIPE_OPTIONS:
        if getattr(recipe, name) is not None and name not in puzzle.recipe_options:
            raise InputError(f"{flag(recipe, name)} does not apply to {puzzle.name}")


def _with_sketch_read(recipe: Recipe, allowed: Limits) -> Recipe:
    """Once for all the puzzles of a book."""
    if recipe.sketch is None:
        return recipe
    _refuse_unused(recipe, catalogue.puzzle_named(recipe.puzzle))
    instance = limits.call(lambda: _sketch(recipe), allowed)
    if instance.reading:
        progress.tell(f"{instance.file}: {instance.reading}")
    return replace(recipe, sketch=Result(instance, "unsolved"))


def _sketch(recipe: Recipe) -> Instance:
    # By its record, a puzzle is read as it would be if it were recognised: a board with no door is a loop.
    puzzle = "loop" if str(recipe.puzzle).lower() == "loop" else catalogue.puzzle_named(recipe.puzzle)
    return catalogue.read(recipe.sketch, Options(puzzle=puzzle))


def _checked(recipe: Recipe, made: Made[Any, Any], solved: bool) -> Generated:
    instance = Instance("<generated>", catalogue.puzzle_named(recipe.puzzle), made.problem)
    if made.answer is not None:
        pipeline.verify(instance, made.answer)
    elif solved:
        made = made._replace(answer=next(pipeline.results(plan(instance, Options()))).answer)
    if made.checker:
        progress.report("checking that there is one solution")
        if (number := pipeline.count(plan(instance, made.checker, 2)).number) != 1:
            raise WrongAnswer(f"the new puzzle has {'several solutions' if number else 'no solution'}")
    sketch = recipe.sketch.instance.file if isinstance(recipe.sketch, Result) else recipe.sketch
    return Generated(instance, "unsolved", made=made, seed=recipe.seed, sketch=sketch)
