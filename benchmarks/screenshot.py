"""Draws docs/pictures/play.svg again: a board half played, with a hint."""

import asyncio
import re
from pathlib import Path

from solver.play.document import Document
from solver.play.screen.app import PlayApp
from solver.settings import Options
from solver.solving.limits import Limits

ROOT = Path(__file__).parent.parent
HINTS = 21
FONTS = '"DejaVu Sans Mono", Menlo, Consolas'


async def screenshot():
    app = PlayApp(Document.open(str(ROOT / "instances/alcazar/classic-7.txt"), Options()), True, Limits())
    async with app.run_test(size=(70, 30)) as pilot:
        for _ in range(HINTS):
            await pilot.press("h")
            while app.session.background.busy:
                await pilot.pause(0.05)
        await pilot.pause(0.2)
        return app.export_screenshot(simplify=True)


def self_contained(svg):
    """Rich's picture would fetch its font from the network, and some viewers would drop its spaces."""
    svg = re.sub(r"\s*@font-face\s*{.*?}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code", FONTS).replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    (ROOT / "docs/pictures/play.svg").write_text(self_contained(asyncio.run(screenshot())), "utf-8")
