"""Pond sizes. The answer is a map of labels: 0 for land, and ponds from 1 in reading order."""

from typing import Any

import numpy as np

from solver.core.arrays import Ints
from solver.core.encoding import Atoms
from solver.core.puzzle import Engine, Puzzle
from solver.engines import logic_engines, logic_export
from solver.puzzles.ponds import check, formats, survey
from solver.puzzles.ponds.generate import TRIALS, generate
from solver.puzzles.ponds.terrain import Terrain, answers, pond_atoms, read_labels, terrain_facts
from solver.reading import size_limits

CLINGO_FIRST = 2500  # up to this many cells clingo takes a moment, and scipy takes longer to load


def _draw(terrain: Terrain, labels: Ints | None, axes: Any) -> None:
    from solver.puzzles.ponds.picture import draw

    draw(terrain, labels, axes)


PUZZLE = Puzzle[Terrain, Ints](
    name="ponds",
    parse=formats.parse,
    engines=[Engine("numpy", answers, size_limits.CELLS), *logic_engines("contract", 2_500_000)],
    check=check.check,
    text=survey.ponds_text,
    recognises=formats.recognises,
    options=("water", "water_level", "connectivity", "cell_size"),
    adjust=formats.adjust,
    cells=lambda terrain: terrain.water.size,
    atoms=Atoms(terrain_facts, ["water/1", "diagonal/0"], ["pond/2"], read_labels, pond_atoms),
    fastest=lambda terrain: "clingo" if terrain.water.size <= CLINGO_FIRST else "numpy",
    brief=lambda terrain: terrain.water.size <= CLINGO_FIRST,
    agree=np.array_equal,
    draw=_draw,
    fields={"sizes": lambda terrain, labels: np.sort(survey.sizes(labels)).tolist(), "ponds": survey.ponds},
    array=lambda terrain, labels: labels.copy(),
    formats={"sizes": survey.sizes_line, "csv": survey.csv, "tif": survey.tiff},
    exports={"lp": logic_export("leaders")},
    generate=generate,
    is_headed=True,
    trials=lambda: TRIALS,
)
