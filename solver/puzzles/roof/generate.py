"""Random footprints: overlapping wings, with a few courtyards cut out of them."""

import numpy as np

from solver.core.recipe import Recipe
from solver.errors import InputError
from solver.puzzles.roof.footprint import MAX_CELLS, Footprint
from solver.reading import size_limits

DENSITY = 0.65


def generate(recipe: Recipe) -> Footprint:
    if recipe.walls is not None or recipe.difficulty:
        raise InputError("a roof has no walls or difficulty; --density sets how much is covered")
    size_limits.require_cells(recipe.height, recipe.width, MAX_CELLS, "a roof")
    random = np.random.RandomState(recipe.seed)
    shape = np.array([recipe.height, recipe.width])
    density = DENSITY if recipe.density is None else recipe.density
    covered = np.full(shape, density == 1)
    longest = np.maximum(shape // 4, 3)
    while np.count_nonzero(covered) < density * covered.size:
        courtyard = density < 0.9 and random.random_sample() < 0.2
        size = random.randint(1, longest // (1 + courtyard) + 1)
        corner = random.randint(1 - size, shape)
        (top, left), (bottom, right) = corner.clip(0), corner + size
        covered[top:bottom, left:right] = not courtyard
    return Footprint(covered)
