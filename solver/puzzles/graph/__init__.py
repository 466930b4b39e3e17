"""Graphs: a Hamiltonian cycle, or a Hamiltonian path between two given nodes."""

from solver.core.arrays import Mask
from solver.core.encoding import BUNDLED, Atoms
from solver.core.imports import deferred_imports
from solver.core.puzzle import Engine, Export, Puzzle
from solver.engines import logic_engines, logic_export
from solver.puzzles.graph import formats
from solver.puzzles.graph.problem import Problem, adjust

with deferred_imports():
    from solver.puzzles.graph.check import check
    from solver.puzzles.graph.engines import (
        by_any,
        by_frontier,
        by_sat,
        count_by_any,
        count_by_frontier,
        dimacs,
        partner,
        read_literals,
    )
    from solver.puzzles.graph.facts import graph_facts, read_steps, step_atoms
    from solver.puzzles.graph.picture import draw
    from solver.puzzles.graph.text import path, read_text, text, tsplib_tour
    from solver.puzzles.graph.trials import TRIALS

INPUTS = "cell/1", "edge/2", "door/1", "given/2", "given_end/1", "loop/0", "lone/1"

PUZZLE = Puzzle[Problem, Mask](
    name="graph",
    parse=formats.parse,
    engines=[
        Engine("auto", by_any, counter=count_by_any),
        Engine("pysat", by_sat, language=".py", encoding="lazy", options=("sat_solver", "proof")),
        *logic_engines("bidirectional"),
        Engine("frontier", by_frontier, options=["sample"], counter=count_by_frontier),
    ],
    check=check,
    text=text,
    recognises=formats.recognises,
    options=["ends"],
    adjust=adjust,
    cells=lambda problem: problem.size,
    atoms=Atoms(graph_facts, INPUTS, ["step/2"], read_steps, step_atoms),
    folder=BUNDLED / "alcazar",
    unfit_encodings=["colours"],  # it needs a grid
    partner=partner,
    draw=draw,
    fields={"path": path},
    formats={"tour": tsplib_tour},
    exports={"lp": logic_export("bidirectional"), "dimacs": Export("pysat", "elimination", dimacs)},
    read_literals=read_literals,
    read_drawing=read_text,
    trials=lambda: TRIALS,
)
