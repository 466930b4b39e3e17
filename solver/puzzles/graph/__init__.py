"""Graphs, directed or not: a Hamiltonian cycle, or a Hamiltonian path whose ends may be given."""

import re
from contextlib import suppress

from solver.core.arrays import Mask
from solver.core.encoding import BUNDLED, PATH_INPUTS, Atoms
from solver.core.puzzle import Puzzle
from solver.core.source import Source
from solver.core.trials import Trials
from solver.core.words import counted
from solver.engines import logic_engines, logic_export
from solver.puzzles.graph import facts, output
from solver.puzzles.graph.problem import OPTIONS, Problem, adjust, build, check
from solver.puzzles.graph.reduction import ENGINES, graph_of
from solver.reading import graphs
from solver.settings import Options
from solver.tours.graph import TooWide

LOGIC = r"(?m)^(?!# )[^%\n]{0,200}\b(edge|arc) ?\("


def _recognises(source: Source, options: Options) -> bool:
    asked = any(getattr(options, name) is not None for name in OPTIONS)
    return asked or graphs.recognises(source) or bool(re.search(LOGIC, source.text[: graphs.HEAD]))


def _parse(source: Source, options: Options) -> Problem:
    has_header = graphs.reader_of(source) is not None
    if not has_header and re.search(LOGIC, source.text):
        problem = facts.parse(source, bool(options.directed))
    else:
        problem = build(graphs.read(source, bool(options.directed)), source.notes)
    if problem.directed and options.constraints:
        source.notes.append("for your rules, a step along the arc from N to M is step(out(N),in(M))")
    if source.notes or (source.is_text and source.value is None and not has_header):
        edges = counted(len(problem.edges), "arc" if problem.directed else "edge")
        source.notes.insert(0, f"read {counted(problem.size, 'node')} and {edges}")
    return problem


def _partner(problem: Problem, engine: str) -> str:
    """The frontier engine cross-checks the others wherever it is quick."""
    from solver.tours.frontier import Census

    graph = graph_of(problem)
    if graph.hopeless and engine != "clingo":  # the others would only repeat the count of colours
        return "clingo"
    with suppress(TooWide):
        if engine != "frontier" and Census(graph).quick:
            return "frontier"
    return "clingo" if engine == "pysat" else "pysat"


def _trials() -> Trials[Problem, Mask]:
    from solver.puzzles.graph.trials import TRIALS

    return TRIALS


PUZZLE = Puzzle[Problem, Mask](
    name="graph",
    tasks={"graph": "Find a Hamiltonian cycle or path of a graph."},
    parse=_parse,
    engines=[ENGINES.auto(), ENGINES.pysat(), *logic_engines("bidirectional"), ENGINES.frontier()],
    check=check,
    text=output.text,
    recognises=_recognises,
    options=OPTIONS,
    adjust=adjust,
    cells=lambda problem: problem.size,
    atoms=Atoms(facts.graph_facts, PATH_INPUTS, ["step/2"], facts.read_steps, facts.step_atoms),
    folder=BUNDLED / "alcazar",
    unfit_encodings=["colours", "rules", "lecture"],  # they are written for a grid
    partner=_partner,
    draw=output.draw,
    fields={"path": output.path},
    formats={"tour": output.tsplib_tour},
    exports={"lp": logic_export("bidirectional"), "dimacs": ENGINES.dimacs()},
    read_literals=ENGINES.read_literals,
    read_drawing=output.read_text,
    trials=_trials,
)
