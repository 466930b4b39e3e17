"""Draws docs/pictures/ again."""

from pathlib import Path

from matplotlib.cbook import get_sample_data

import solver
from solver.core.words import counted
from solver.output import figures
from solver.puzzles.alcazar import picture
from solver.puzzles.alcazar.graph import NOWHERE, graph_of
from solver.puzzles.alcazar.marks import Marks
from solver.tours.flow.cover import find_cover
from solver.tours.loops import merge, trace

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs/pictures"


def flow_stages(axes):
    result = solver.solve(solver.generate("loop", 16, 16, 22, walls=0.45), engine="flow")
    board = result.instance.problem
    graph = graph_of(board)
    cover = find_cover(graph).used
    merged = cover.copy()
    merge(graph, merged, trace(graph, merged).label, graph.squares)
    stages = {"A cover": cover, "After merging": merged, "After rerouting and windows": result.answer.flat[graph.gaps]}
    figure = axes.get_figure()
    for index, (title, used) in enumerate(stages.items()):
        panel = figure.add_subplot() if index else axes
        loops = trace(graph, used)
        stray = loops.label != max(range(loops.number), key=loops.label.tolist().count)
        drawn = board.with_drawn(board.mask(graph.gaps[used & (graph.gaps != NOWHERE)]))
        picture.draw(drawn, None, panel, Marks([board.cell_at(spot) for spot in graph.spots[stray]]))
        panel.set_position((1.02 * index, 0, 1, 1))
        panel.set_title(f"{title}: {counted(loops.number, 'loop')}", size=26)


if __name__ == "__main__":
    solver.solve(ROOT / "instances/alcazar/classic-7.txt").save(PICTURES / "alcazar.svg")
    solver.solve(solver.generate("roof", 20, 16, 4)).save(PICTURES / "roof.svg")
    terrain = get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)
    solver.solve(terrain, water_level=350).save(PICTURES / "ponds.png")
    (PICTURES / "board-8.svg").write_text(solver.explain(ROOT / "instances/alcazar/classic-8.txt").render("svg"))
    (PICTURES / "flow.svg").write_text(figures.picture(flow_stages, "svg"))
