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
from solver.core.recipe import RECIPE_OPTIONS, Made, Motif, Recipe
from solver.core.source import Source
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.output.book import NO_EXAMPLE, Book, Generated
from solver.output.result import Result
from solver.reading.load import load
from solver.settings import Options
from solver.solving import catalogue, limits, pipeline
from solver.solving.limits import Limits, Watcher
from solver.solving.plan import plan

USUAL_SIZE = 8, 8  # unless the rules declare one
MOST_PUZZLES = 2000
ALL_CORES = 0  # as a number of jobs
MOST_REPEATS = 30  # when so many puzzles in a row are not new, the recipe is taken to have no others

Failure = SolveError | KeyboardInterrupt


def one(recipe: Recipe, allowed: Limits, watch: Watcher | None = None) -> Generated:
    [(_, made)] = _each([_with_sketch_read(recipe, allowed)], allowed, watch)
    if isinstance(made, SolveError):
        raise made
    return made


def book(
    recipe: Recipe,
    count: int,
    allowed: Limits,
    watch: Watcher | None = None,
    *,
    solved: bool = True,
    rated: bool = False,
    keep: Callable[[Generated], None] = lambda puzzle: None,
) -> tuple[Book[Generated], list[Failure]]:
    """Different puzzles, and why any are missing. The first has the recipe's seed, from which the other seeds follow.

    Each is handed to `keep` as soon as it is finished. If that raises an InputError, no more are made.
    """
    if not 1 <= count <= MOST_PUZZLES:
        raise InputError(f"the count must be from 1 to {MOST_PUZZLES:,}")
    recipe, random = _with_sketch_read(recipe, allowed), Random(recipe.seed)
    found: dict[str, Generated] = {}
    failures: list[Failure] = []
    seeds, repeats = [recipe.seed], 0
    try:
        while (missing := count - len(found) - len(failures)) > 0:
            seeds += [random.getrandbits(32) for _ in range(missing - len(seeds))]
            recipes = [replace(recipe, seed=seed) for seed in seeds]
            with closing(_each(recipes, allowed, watch, solved, rated)) as outcomes:
                for seed, made in outcomes:
                    if isinstance(made, InputError) and not found:  # the recipe itself is at fault
                        raise made
                    if isinstance(made, SolveError):
                        made.add_note(f"seed {seed}")
                        failures.append(made)
                    elif found.setdefault(str(made), made) is made:
                        repeats = 0
                        keep(made)
                    elif (repeats := repeats + 1) == MOST_REPEATS:
                        cure = "ask for fewer, or larger"
                        raise InputError(f"found no more different puzzles than {len(found):,}; {cure}")
            seeds = []
    except (InputError, KeyboardInterrupt) as end:
        failures.append(end)
    return Book(found.values()), failures


def require_example(recipe: Recipe) -> None:
    """Refuses --example for a kind of puzzle that has none, before any is made."""
    puzzle = catalogue.puzzle_named(recipe.puzzle)
    kind = str(recipe.puzzle).lower()
    is_variant = kind != puzzle.name and kind in puzzle.tasks  # the example of its rules file is of another kind
    if is_variant or not (puzzle.pencil and puzzle.pencil.example()):
        raise InputError(NO_EXAMPLE)


def _each(
    recipes: list[Recipe], allowed: Limits, watch: Watcher | None, solved: bool = False, rated: bool = False
) -> Generator[tuple[int, Generated | SolveError], None, None]:
    """Each seed, with the puzzle or the error that came of it. Several are made on all cores."""
    jobs = 1 if len(recipes) == 1 else ALL_CORES
    with closing(limits.each(partial(_work, solved, rated), recipes, allowed, watch, jobs)) as outputs:
        for recipe, output in outputs:
            if isinstance(output, Stopped) and output.draft:  # it is a puzzle, if not the best that there is
                try:
                    output = limits.call(partial(_checked, recipe, output.draft, solved), allowed)
                except SolveError as error:
                    output = error
            if isinstance(output, Generated) and output.made.rate:
                in_a_worker = partial(limits.call, output.made.rate, allowed._replace(seconds=0))
                output.made = output.made._replace(rate=in_a_worker)
            yield recipe.seed, output


def _work(solved: bool, rated: bool, recipe: Recipe) -> list[Generated]:
    """If a limit ends the rating, the puzzle is kept without a level."""
    puzzle = generate(recipe, solved)
    if rated and puzzle.made.rate:
        unrated = puzzle.made._replace(rate=None)
        progress.keep(unrated)
        progress.report("rating")
        puzzle.made = unrated._replace(difficulty=puzzle.difficulty)
    return [puzzle]


def generate(recipe: Recipe, solved: bool = False) -> Generated:
    """Makes one puzzle in this process. With `solved`, it gets an answer even if it was not built round one."""
    puzzle = catalogue.puzzle_named(recipe.puzzle)
    if puzzle.generate is None:
        raise InputError(f"{puzzle.name} cannot be generated")
    made = puzzle.generate(_prepared(recipe, puzzle))
    return _checked(recipe, made if isinstance(made, Made) else Made(made), solved)


def _prepared(recipe: Recipe, puzzle: Puzzle[Any, Any]) -> Recipe:
    _refuse_unused(recipe, puzzle)
    if recipe.sketch is None and not recipe.width:
        width, height = (puzzle.pencil and puzzle.pencil.rules().declared.usual) or USUAL_SIZE
        recipe = replace(recipe, width=width, height=height)
    if str(recipe.puzzle).isalpha():
        recipe = replace(recipe, puzzle=recipe.puzzle.lower())
    if recipe.sketch is None:
        return recipe
    sketch = _read_sketch(recipe)
    return replace(recipe, sketch=sketch if isinstance(sketch, Motif) else sketch.instance.problem)


def _refuse_unused(recipe: Recipe, puzzle: Puzzle[Any, Any]) -> None:
    for name in RECIPE_OPTIONS:
        if getattr(recipe, name) is not None and name not in puzzle.recipe_options:
            raise InputError(f"{flag(recipe, name)} does not apply to {puzzle.name}")


def _with_sketch_read(recipe: Recipe, allowed: Limits) -> Recipe:
    """The sketch is read once for all the puzzles of a book."""
    if recipe.sketch is None:
        return recipe
    _refuse_unused(recipe, catalogue.puzzle_named(recipe.puzzle))
    sketch = limits.call(partial(_read_sketch, recipe), allowed)
    if isinstance(sketch, Result) and sketch.reading:
        progress.tell(f"{sketch.instance.file}: {sketch.reading}")
    return replace(recipe, sketch=sketch)


def _read_sketch(recipe: Recipe) -> Result | Motif:
    """A picture is the motif of the answer if the rules can use one. Otherwise it is a screenshot of a sketch."""
    given = recipe.sketch
    if isinstance(given, Motif):
        return given
    puzzle = catalogue.puzzle_named(recipe.puzzle)
    given = given if isinstance(given, Result) else load(given)
    if isinstance(given, Source) and given.encoded and puzzle.pencil:
        from solver.rules.generating.motifs import read_motif, takes_motifs

        if takes_motifs(puzzle.pencil.rules()):
            return read_motif(given, recipe.width, recipe.height)
    if recipe.width:
        raise InputError("a sketch has its own size, so give no other")
    # Given the record and not the name, the reader decides as it does unasked: a board with no door is a loop.
    options = Options(puzzle="loop" if str(recipe.puzzle).lower() == "loop" else puzzle)
    return Result(catalogue.read(given, options), "unsolved")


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
    return Generated(instance, "unsolved", made=made, seed=recipe.seed, sketch=_file_of(recipe.sketch))


def _file_of(sketch: object) -> object:
    if isinstance(sketch, Result):
        return sketch.instance.file
    return sketch.file if isinstance(sketch, Motif) else sketch
