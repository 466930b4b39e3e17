"""The screen of `solve play`: from a key to the new status, drawn."""

import asyncio
import random
import time
from statistics import median

from harness import SEEDS, made
from textual.events import Key

import solver
from solver.play.app import PlayApp
from solver.play.document import Document
from solver.settings import Options
from solver.solving.limits import Limits

EDITS = 20  # of each board
WIDTH, HEIGHT = 12, 18


def level(puzzle, seed):
    return f"{solver.generate(puzzle, WIDTH, HEIGHT, seed)}\n"


async def _settled(app):
    while app.session.background.busy:
        await asyncio.sleep(0.002)
    drawn = asyncio.Event()
    app.status.call_after_refresh(drawn.set)
    await drawn.wait()


async def _timed(app, key):
    """Not through the pilot, which waits for the processor to fall idle."""
    before, started = app.editor.board, time.perf_counter()
    app.post_message(Key(key, key))
    while app.editor.board == before:
        await asyncio.sleep(0.002)
    await _settled(app)
    return 1000 * (time.perf_counter() - started)


async def _edits(document, seed, undo):
    """Toggles walls and doors at random. An edit that is undone at once keeps the board near to a real level."""
    app, chance, times = PlayApp(document, False, Limits()), random.Random(seed), []
    async with app.run_test(size=(100, 42)):
        await _settled(app)
        while len(times) < EDITS:
            app.editor.cursor = 2 * chance.randrange(HEIGHT) + 1, 2 * chance.randrange(WIDTH) + 1
            await asyncio.sleep(0.1)  # a quick typist
            times.append(await _timed(app, chance.choice("wasd")))
            if undo:
                await asyncio.sleep(0.1)
                times.append(await _timed(app, "u"))
    return times


def play():
    print(f"\n### From an edit of a {WIDTH} × {HEIGHT} to its status on the screen\n")
    print("| Milliseconds | Edits | Median | 95% | Longest |\n|---|---|---|---|---|")
    cases = {
        "walls on an empty board": (lambda seed: Document.new(None, HEIGHT, WIDTH, Options()), False),
        "a level with one solution": (lambda seed: Document.open(str(made(level, "alcazar", seed)), Options()), True),
        "a loop with one solution": (lambda seed: Document.open(str(made(level, "loop", seed)), Options()), True),
    }
    for name, (opened, undo) in cases.items():
        times = sorted(each for seed in SEEDS for each in asyncio.run(_edits(opened(seed), seed, undo)))
        figures = median(times), times[len(times) * 95 // 100], times[-1]
        print(f"| {name} | {len(times)} | {' | '.join(f'{figure:.0f}' for figure in figures)} |", flush=True)


SUITES = [play]
