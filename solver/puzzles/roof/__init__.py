"""Hip roofs. The answer gives each cell its depth: the number of a king's moves from it to the nearest open cell."""

from collections.abc import Iterator
from random import Random

import numpy as np

from solver.core.arrays import Ints
from solver.core.encoding import Atoms
from solver.core.job import Job
from solver.core.puzzle import Engine, Puzzle
from solver.core.recipe import Recipe
from solver.core.trials import Trials
from solver.engines import logic_engines, logic_export
from solver.errors import InputError
from solver.puzzles.masks import every_shape, scattered, smaller_shapes
from solver.puzzles.roof import formats
from solver.puzzles.roof.footprint import (
    MAX_CELLS,
    Footprint,
    answers,
    check,
    depth_atoms,
    footprint_facts,
    read_depths,
)
from solver.puzzles.roof.mesh import draw, obj
from solver.puzzles.roof.surface import height_map, measures, picture, roof_text
from solver.reading import size_limits
from solver.settings import Options

USUAL_SHARE_COVERED = 0.65


def _generate(recipe: Recipe) -> Footprint:
    """Lays down overlapping wings of a building, and cuts a few courtyards out of them."""
    if recipe.walls is not None or recipe.difficulty:
        raise InputError("a roof has no walls or difficulty; --density sets how much is covered")
    size_limits.require_cells(recipe.height, recipe.width, MAX_CELLS, "a roof")
    random = np.random.RandomState(recipe.seed)
    shape = np.array([recipe.height, recipe.width])
    density = USUAL_SHARE_COVERED if recipe.density is None else recipe.density
    covered = np.full(shape, density == 1)
    longest = np.maximum(shape // 4, 3)
    while np.count_nonzero(covered) < density * covered.size:
        courtyard = density < 0.9 and random.random_sample() < 0.2
        size = random.randint(1, longest // (1 + courtyard) + 1)
        corner = random.randint(1 - size, shape)
        (top, left), (bottom, right) = corner.clip(0), corner + size
        covered[top:bottom, left:right] = not courtyard
    return Footprint(covered)


def _random(random: Random, *_: object) -> Iterator[Footprint]:
    """Makes footprints with few gaps, as only a wide stretch of roof has deep cells."""
    while True:
        height = random.choice((3, 4, 5, 5, 6, 7, 7, 8, 9, 11, 15))
        shape = height, max(height + random.randint(-2, 2), 1)
        gaps = random.choice((0, 1, 2, 2, 3, height))
        if (covered := ~scattered(random, shape, gaps / (shape[0] * shape[1]))).any():
            yield Footprint(covered)


TRIALS = Trials[Footprint, Ints](
    solutions=lambda footprint: answers(footprint, Job(Options(), "numpy")),
    tiny=lambda: map(Footprint, every_shape(3)),
    random=_random,
    size=lambda footprint: (footprint.covered.size, int(footprint.covered.sum())),
    smaller=lambda footprint: map(Footprint, smaller_shapes(footprint.covered)),
    number=80,
)

PUZZLE = Puzzle[Footprint, Ints](
    name="roof",
    tasks={"roof": "Raise a hip roof on a footprint."},
    parse=formats.parse,
    engines=[Engine("numpy", answers, MAX_CELLS), *logic_engines("sweeps", 2_500_000)],
    check=check,
    text=roof_text,
    recognises=formats.recognises,
    options=("pitch", "cell_size"),
    adjust=formats.adjust,
    cells=lambda footprint: footprint.covered.size,
    atoms=Atoms(footprint_facts, ["covered/1"], ["depth/2"], read_depths, depth_atoms),
    agree=np.array_equal,
    draw=draw,
    fields={"picture": lambda footprint, depth: picture(depth), "measures": measures},
    array=height_map,
    formats={"obj": obj},
    exports={"lp": logic_export("sweeps")},
    generate=_generate,
    is_headed=True,
    trials=lambda: TRIALS,
)
