"""The footprints that an encoding is graded on."""

from collections.abc import Iterator
from random import Random

from solver.core.arrays import Ints
from solver.core.job import Job
from solver.core.trials import Trials
from solver.puzzles.masks import every_shape, scattered, smaller_shapes
from solver.puzzles.roof.engine import answers
from solver.puzzles.roof.footprint import Footprint
from solver.settings import Options


def _random(random: Random, *_: object) -> Iterator[Footprint]:
    """Mostly whole, as only a wide stretch of roof has deep cells."""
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
