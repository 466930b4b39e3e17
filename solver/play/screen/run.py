"""Runs the screen, and keeps unsaved work however that ends: by a signal, a closed terminal or a fault."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from solver.errors import InternalError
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
    return InternalError.exit_code if app.return_code else 0


def rescue(app: PlayApp) -> str | None:
    if app.settled or app.editor.sheet == app.document.saved:
        return None
    app.settled = True
    return f"your unsaved work is in {app.document.rescue(app.editor.sheet)}"


async def _run(app: PlayApp) -> None:
    if sys.platform != "win32":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, _hung_up, app)
        for number in signal.SIGINT, signal.SIGTERM:
            loop.add_signal_handler(number, app.exit)
    await app.run_async()


def _hung_up(app: PlayApp) -> None:
    """There is no terminal left to restore, and writing to it could block."""
    with suppress(Exception):
        rescue(app)
    os._exit(128 + signal.SIGHUP)
