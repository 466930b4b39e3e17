"""Pond sizes. The answer is a map of labels: 0 for land, and ponds from 1 in reading order."""

from collections.abc import Iterator
from random import Random

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.encoding import Atoms
from solver.core.job import Job
from solver.core.puzzle import Engine, Puzzle
from solver.core.recipe import Recipe
from solver.core.trials import Trials
from solver.engines import logic_engines, logic_export
from solver.errors import InputError
from solver.puzzles.masks import every_shape, scattered, smaller_shapes
from solver.puzzles.ponds import check, formats, survey
from solver.puzzles.ponds.terrain import Terrain, answers, pond_atoms, read_labels, terrain_facts
from solver.reading import size_limits
from solver.settings import Options

MOST_CELLS_FOR_CLINGO = 2500  # on a smaller terrain, clingo has finished before scipy has loaded

USUAL_SHARE_OF_WATER = 0.3
HEIGHT_OF_LAND = 9  # it is not 1, since a grid of 0 and 1 could be taken for a roof


def _generate(recipe: Recipe) -> Terrain:
    """Makes each cell water by chance, and gives the others a height from 1 to 9."""
    if recipe.walls is not None or recipe.difficulty:
        raise InputError("ponds have no walls or difficulty; --density sets how much is water")
    size_limits.require_cells(recipe.height, recipe.width)
    random = np.random.RandomState(recipe.seed)
    shape = recipe.height, recipe.width
    water = random.random_sample(shape) < (USUAL_SHARE_OF_WATER if recipe.density is None else recipe.density)
    heights = random.randint(1, 10, shape, np.uint8) * ~water
    if heights.max() == 1:
        heights *= 2  # only 0 and 1 could be taken for a roof
    return Terrain(heights, water)


def _terrain(water: Mask, diagonal: bool) -> Terrain:
    return Terrain(np.where(water, 0, HEIGHT_OF_LAND), water, diagonal)


def _tiny() -> Iterator[Terrain]:
    for water in np.zeros((1, 1), bool), *every_shape(3):
        yield _terrain(water, diagonal=True)
        if water.size < 9:
            yield _terrain(water, diagonal=False)


def _random(random: Random, *_: object) -> Iterator[Terrain]:
    """Makes terrains with just about enough water to join up, so that their ponds are long and winding."""
    while True:
        sides = 3, 4, 5, 6, 7, 8, 10, 14
        diagonal = random.random() < 0.5
        share = random.uniform(0.3, 0.55) if diagonal else random.uniform(0.5, 0.75)
        yield _terrain(scattered(random, (random.choice(sides), random.choice(sides)), share), diagonal)


def _smaller(terrain: Terrain) -> Iterator[Terrain]:
    return (_terrain(water, terrain.diagonal) for water in smaller_shapes(terrain.water))


TRIALS = Trials[Terrain, Ints](
    solutions=lambda terrain: answers(terrain, Job(Options(), "numpy")),
    tiny=_tiny,
    random=_random,
    size=lambda terrain: (terrain.water.size, int(terrain.water.sum()), not terrain.diagonal),
    smaller=_smaller,
    number=80,
    features=lambda terrain: {"ponds joined across corners" if terrain.diagonal else "ponds joined at sides only"},
    options=("connectivity",),
    text=lambda terrain: "".join(" ".join(map(str, row)) + "\n" for row in np.where(terrain.water, 0, HEIGHT_OF_LAND)),
    words=lambda terrain: "" if terrain.diagonal else "--connectivity 4",
    free=["pond/2"],
)

PUZZLE = Puzzle[Terrain, Ints](
    name="ponds",
    tasks={"ponds": "Find the ponds of a terrain, and their sizes."},
    parse=formats.parse,
    engines=[Engine("numpy", answers, size_limits.CELLS), *logic_engines("contract", 2_500_000)],
    check=check.check,
    text=survey.ponds_text,
    recognises=formats.recognises,
    options=("water", "water_level", "connectivity", "cell_size"),
    adjust=formats.adjust,
    cells=lambda terrain: terrain.water.size,
    atoms=Atoms(terrain_facts, ["water/1", "diagonal/0"], ["pond/2"], read_labels, pond_atoms),
    fastest=lambda terrain: "clingo" if terrain.water.size <= MOST_CELLS_FOR_CLINGO else "numpy",
    brief=lambda terrain: terrain.water.size <= MOST_CELLS_FOR_CLINGO,
    agree=np.array_equal,
    draw=survey.draw,
    fields={"sizes": lambda terrain, labels: np.sort(survey.sizes(labels)).tolist(), "ponds": survey.ponds},
    array=lambda terrain, labels: labels.copy(),
    formats={"sizes": survey.sizes_line, "csv": survey.csv, "tif": survey.tiff},
    exports={"lp": logic_export("leaders")},
    generate=_generate,
    is_headed=True,
    trials=lambda: TRIALS,
)
