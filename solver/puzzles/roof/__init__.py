"""Hip roofs. The answer is one number a cell: its depth, the king moves to the nearest open cell."""

from typing import Any

import numpy as np

from solver.core.arrays import Ints
from solver.core.encoding import Atoms
from solver.core.puzzle import Engine, Puzzle
from solver.engines import logic_engines, logic_export
from solver.puzzles.roof import check, formats, text
from solver.puzzles.roof.footprint import MAX_CELLS, Footprint, answers, depth_atoms, footprint_facts, read_depths
from solver.puzzles.roof.generate import TRIALS, generate
from solver.puzzles.roof.mesh import obj
from solver.puzzles.roof.surface import height_map, measures


def _draw(footprint: Footprint, depth: Ints | None, axes: Any) -> None:
    from solver.puzzles.roof.picture import draw

    draw(footprint, depth, axes)


PUZZLE = Puzzle[Footprint, Ints](
    name="roof",
    parse=formats.parse,
    engines=[Engine("numpy", answers, MAX_CELLS), *logic_engines("sweeps", 2_500_000)],
    check=check.check,
    text=text.roof_text,
    recognises=formats.recognises,
    options=("pitch", "cell_size"),
    adjust=formats.adjust,
    cells=lambda footprint: footprint.covered.size,
    atoms=Atoms(footprint_facts, ["covered/1"], ["depth/2"], read_depths, depth_atoms),
    agree=np.array_equal,
    draw=_draw,
    fields={"picture": lambda footprint, depth: text.picture(depth), "measures": measures},
    array=height_map,
    formats={"obj": obj},
    exports={"lp": logic_export("sweeps")},
    generate=generate,
    is_headed=True,
    trials=lambda: TRIALS,
)
