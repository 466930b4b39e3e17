"""Runs the screen, and keeps unsaved work however that ends: by a signal, a closed terminal or a fault."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from solver.errors import InputError, InternalError
from solver.play.document import Document
from solver.play.screen.app import PlayApp
from solver.solving.limits import Limits


def run(document: Document, playing: bool, limits: Limits, tell: Callable[[str], None]) -> int:
    app = PlayApp(document, playing, limits)
    try:
        asyncio.run(_run(app))
    finally:
        if words := rescue(app):
            tell(words)
    return InternalError.exit_code if app.return_code == 1 else app.return_code or 0  # Textual gives 1 for a fault


def rescue(app: PlayApp) -> str | None:
    sheet = app.editor.sheet
    if app.settled or sheet == app.document.saved:
        return None
    app.settled = True
    try:
        return f"your unsaved work is in {app.document.rescue(sheet)}"
    except (InputError, OSError) as error:
        parts = [app.document.model.write(sheet, ""), app.document.model.write_drawing(sheet, "")]
        return f"{error}. Copy your work from here:\n" + "\n".join(dict.fromkeys(parts))


async def _run(app: PlayApp) -> None:
    if sys.platform != "win32":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, _hung_up, app)
        for number in signal.SIGINT, signal.SIGTERM:
            loop.add_signal_handler(number, partial(app.exit, return_code=128 + number))
    await app.run_async()


def _hung_up(app: PlayApp) -> None:
    """There is no terminal left to restore, and writing to it could block."""
    with suppress(Exception):
        rescue(app)
    os._exit(128 + signal.SIGHUP)
