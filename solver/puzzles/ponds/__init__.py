"""Pond sizes. The answer is a map of labels: 0 for land, and ponds from 1 in reading order."""

import numpy as np

from solver.core.arrays import Ints
from solver.core.puzzle import Engine, Puzzle, deferred
from solver.puzzles.ponds import check, formats, survey, text
from solver.puzzles.ponds.terrain import Terrain
from solver.reading import size_limits

CLINGO_FIRST = 2500  # up to this many cells clingo is done before scipy has loaded

PUZZLE = Puzzle[Terrain, Ints](
    name="ponds",
    kind=lambda terrain: "ponds",
    recognises=formats.recognises,
    parse=formats.parse,
    cells=lambda terrain: terrain.water.size,
    generate=deferred("solver.puzzles.ponds.generate", "generate"),
    engines={
        "clingo": Engine("solver.engines.asp", 2_500_000),
        "numpy": Engine("solver.puzzles.ponds.engine", size_limits.CELLS),
    },
    partner=lambda terrain, engine: "numpy" if engine == "clingo" else "clingo",
    fastest=lambda terrain: ("clingo",) if terrain.water.size <= CLINGO_FIRST else ("numpy",),
    default_encodings={"clingo": "contract", "lp": "leaders"},
    facts=deferred("solver.puzzles.ponds.facts", "terrain_facts"),
    input_atoms=("water/1", "diagonal/0"),
    output_atom="pond/2",
    read_atoms=deferred("solver.puzzles.ponds.facts", "read_labels"),
    check=check.check,
    agree=np.array_equal,
    text=text.ponds_text,
    draw=deferred("solver.puzzles.ponds.picture", "draw"),
    atoms=deferred("solver.puzzles.ponds.facts", "pond_atoms"),
    fields={"sizes": lambda terrain, labels: np.sort(survey.sizes(labels)).tolist(), "ponds": survey.ponds},
    formats={"sizes": text.sizes_line, "npy": survey.label_map},
)
