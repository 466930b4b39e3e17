"""Random terrains: each cell is water by chance, and else from 1 to 9 high."""

import numpy as np

from solver.core.recipe import Recipe
from solver.errors import InputError
from solver.puzzles.ponds.terrain import Terrain
from solver.reading import size_limits

DENSITY = 0.3


def generate(recipe: Recipe) -> Terrain:
    if recipe.walls is not None or recipe.difficulty:
        raise InputError("ponds have no walls or difficulty; --density sets how much is water")
    size_limits.require_cells(recipe.height, recipe.width)
    random = np.random.RandomState(recipe.seed)
    shape = recipe.height, recipe.width
    water = random.random_sample(shape) < (DENSITY if recipe.density is None else recipe.density)
    heights = random.randint(1, 10, shape, np.uint8) * ~water
    if heights.max() == 1:
        heights *= 2  # only 0 and 1 could be taken for a roof
    return Terrain(heights, water)
