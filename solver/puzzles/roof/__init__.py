"""Hip roofs. The answer is one number a cell: its depth, the king moves to the nearest open cell."""

import numpy as np

from solver.core.arrays import Ints
from solver.core.puzzle import Engine, Puzzle, deferred
from solver.puzzles.roof import check, formats, text
from solver.puzzles.roof.footprint import MAX_CELLS, Footprint

PUZZLE = Puzzle[Footprint, Ints](
    name="roof",
    kind=lambda footprint: "roof",
    recognises=formats.recognises,
    parse=formats.parse,
    cells=lambda footprint: footprint.covered.size,
    generate=deferred("solver.puzzles.roof.generate", "generate"),
    engines={
        "clingo": Engine("solver.engines.asp", 2_500_000),
        "numpy": Engine("solver.puzzles.roof.engine", MAX_CELLS),
    },
    partner=lambda footprint, engine: "numpy" if engine == "clingo" else "clingo",
    fastest=lambda footprint: ("numpy",),
    default_encodings={"clingo": "sweeps", "lp": "sweeps"},
    facts=deferred("solver.puzzles.roof.facts", "footprint_facts"),
    input_atoms=("covered/1",),
    output_atom="depth/2",
    read_atoms=deferred("solver.puzzles.roof.facts", "read_depths"),
    check=check.check,
    agree=np.array_equal,
    text=text.roof_text,
    draw=deferred("solver.puzzles.roof.picture", "draw"),
    atoms=deferred("solver.puzzles.roof.facts", "depth_atoms"),
    fields={
        "picture": lambda footprint, depth: text.picture(depth),
        "measures": deferred("solver.puzzles.roof.measures", "measures"),
    },
    formats={
        "obj": deferred("solver.puzzles.roof.mesh", "obj"),
        "npy": deferred("solver.puzzles.roof.surface", "height_map"),
    },
)
