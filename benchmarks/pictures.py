"""Draws docs/pictures/ again."""

import asyncio
import io
import re
import tempfile
from pathlib import Path

from matplotlib.cbook import get_sample_data
from matplotlib.figure import Figure
from PIL import Image

import solver
from solver.board.model import Layer, Mark
from solver.core.encoding import RULE_PUZZLES
from solver.core.words import counted
from solver.output import figures, picture
from solver.play.app import PlayApp
from solver.play.document import Document
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.pencil import to_board
from solver.settings import Options
from solver.solving.limits import Limits
from solver.tours.flow.factors import find_factor
from solver.tours.subtours import merge, trace

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs/pictures"
RANGE = "slitherlink", "killer", "numberlink", "akari", "nonogram", "hashi", "kakuro", "tents"
PRESSES = 23  # of the key for a hint
FONTS = '"DejaVu Sans Mono", Menlo, Consolas'


def gallery(names, columns, side):
    """Each puzzle's small instance, solved, in a square of so many inches."""
    rows = -(-len(names) // columns)
    figure = Figure(figsize=(columns * side, 1.12 * rows * side), facecolor="white")
    for index, name in enumerate(names):
        row, column = divmod(index, columns)
        left, top = (column + 0.04) / columns, 1 - row / rows
        result = solver.solve(ROOT / "instances" / name / "small.txt", puzzle=name)
        axes = figure.add_axes((left, top - 0.96 / rows, 0.92 / columns, 0.82 / rows), label=figures.PANEL)
        result.instance.puzzle.draw(result.instance.problem, result.answer, axes)
        figure.text(left + 0.46 / columns, top - 0.12 / rows, name, ha="center", size=5.5 * side)
    figure.savefig(stream := io.BytesIO(), dpi=140)
    return Image.open(stream).convert("RGB").quantize(200, Image.Quantize.MAXCOVERAGE)


def stones():
    """The example of docs/rules.md."""
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "stones.lp")
        rules.write_text("".join(re.findall(r"(?s)`stones.lp`:\n\n```prolog\n(.*?)```", page)), "utf-8")
        return solver.solve("2 . 1\n. 2 .", puzzle=rules).render("png")


async def screenshot():
    """A board half played, with a hint."""
    app = PlayApp(Document.open(str(ROOT / "instances/alcazar/classic-7.txt"), Options()), True, Limits())
    async with app.run_test(size=(84, 26)) as pilot:
        for _ in range(PRESSES):
            await pilot.press("h")
            while app.session.background.busy:
                await pilot.pause(0.05)
        await pilot.pause(0.2)
        svg = app.export_screenshot(simplify=True)
    # Rich's picture would fetch its font from the network, and some viewers would drop its spaces.
    svg = re.sub(r"\s*@font-face\s*{.*?}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code", FONTS).replace("<svg ", '<svg xml:space="preserve" ', 1)


def flow_stages(axes):
    result = solver.solve(solver.generate("loop", 16, 16, 22, walls=0.45), engine="flow")
    board = result.instance.problem
    graph = graph_of(board)
    cover = find_factor(graph).used
    merged = cover.copy()
    merge(graph, merged, trace(graph, merged).label, graph.squares)
    stages = {"A cover": cover, "After merging": merged, "After rerouting and windows": result.answer.flat[graph.gaps]}
    figure = axes.get_figure()
    for index, (title, used) in enumerate(stages.items()):
        panel = figure.add_subplot() if index else axes
        loops = trace(graph, used)
        stray = loops.label != max(range(loops.number), key=loops.label.tolist().count)
        steps = graph.drawn(used)
        focus = [Mark(Layer.FOCUS, board.spot(spot)) for spot in graph.spots[stray]]
        picture.draw(to_board(board, steps).changed(focus), panel)
        panel.set_position((1.02 * index, 0, 1, 1))
        panel.set_title(f"{title}: {counted(loops.number, 'loop')}", size=26)


if __name__ == "__main__":
    gallery(RANGE, 4, 2).save(PICTURES / "range.png", optimize=True)
    gallery(sorted(RULE_PUZZLES), 8, 1.5).save(PICTURES / "gallery.png", optimize=True)
    (PICTURES / "stones.png").write_bytes(stones())
    (PICTURES / "play.svg").write_text(asyncio.run(screenshot()), "utf-8")
    solver.solve(ROOT / "instances/alcazar/classic-7.txt").save(PICTURES / "alcazar.svg")
    solver.solve(solver.generate("roof", 20, 16, 4)).save(PICTURES / "roof.svg")
    terrain = get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)
    solver.solve(terrain, water_level=350).save(PICTURES / "ponds.png")
    (PICTURES / "board-8.svg").write_text(solver.explain(ROOT / "instances/alcazar/classic-8.txt").render("svg"))
    (PICTURES / "flow.svg").write_text(figures.picture(flow_stages, "svg"))
