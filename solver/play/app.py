"""The screen: the board at its full height, and beside it the status, the advice and the keys."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from solver.board.model import Board, Layer, Spot, Tone
from solver.board.shapes import constants
from solver.board.symbols import COLOURS, Ink
from solver.core.puzzle import Style
from solver.errors import InputError, InternalError
from solver.play.canvas import FLOOR, Canvas
from solver.play.controls import KeyHelp, Keys, Mouse
from solver.play.dialogs import Choice, Prompt
from solver.play.document import Document
from solver.play.editor import Editor, Typing
from solver.play.session import Background, Session
from solver.solving.limits import Limits

PAPER, PRINT, GREY, PEN = (COLOURS[ink] for ink in (Ink.PAPER, Ink.PRINT, Ink.GREY, Ink.PEN))
RED, AMBER, GREEN = COLOURS[Ink.WRONG], "#a86400", "#0b7a44"
KEY_WIDTH = 20  # characters in a column of the list of keys
NARROW, WIDE = KEY_WIDTH + 4, 2 * KEY_WIDTH + 6  # the widths of the side pane


class PlayApp(App[None]):
    TITLE = "solve play"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = f"""
    * {{ scrollbar-size: 1 1; link-style: none; link-color: {PRINT}; scrollbar-color: {GREY}; }}
    Canvas {{ width: 1fr; background: {PAPER}; }}
    #side {{ width: {NARROW}; background: {FLOOR}; color: {PRINT}; }}
    #status {{ padding: 0 1; }}
    #message {{ height: auto; max-height: 88%; padding: 0 1; background: #fff6d6; }}
    #keys {{ height: 1fr; padding: 1 0 0 1; }}
    """

    def __init__(self, document: Document, playing: bool, limits: Limits) -> None:
        super().__init__()
        self.document, self.theme = document, "textual-light"
        self.editor = Editor(document.game, document.saved, playing)
        self.session = Session(self.editor, Background(limits, self.call_later), self.show)
        self.session.say(" ".join(document.remarks))
        self.session.doubts = document.doubts
        self.keys, self.mouse = Keys(self.session, self), Mouse(self.editor)
        self.settled = False  # the user has quit, and has said what becomes of the work
        self.canvas = Canvas(document.saved, self.mouse, self._moused, self._pressed)
        self.status, self.key_list, self.message = Static(id="status"), Static(), Static()
        self.advice = VerticalScroll(self.message, id="message", can_focus=False)
        keys = VerticalScroll(self.key_list, id="keys", can_focus=False)
        self.side = Vertical(self.status, self.advice, keys, id="side")
        self._texts: dict[Static, Text] = {}
        self._page = self.session.page

    def compose(self) -> ComposeResult:
        yield Horizontal(self.canvas, self.side)

    def on_mount(self) -> None:
        self.session.follow()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def on_unmount(self) -> None:
        self.session.background.close()

    def show(self) -> None:
        session, page = self.session, self.session.page
        self.canvas.show(session.shown, self.editor.cursor, _news(page.board) if page is not self._page else None)
        self._page = page
        width = max(NARROW, min(WIDE, self.size.width - self.canvas.virtual_size.width - 1))  # for a scrollbar
        self.side.styles.width = width
        self.advice.display = bool(page.words)
        more = Text(" Press h for more.", AMBER) if session.has_more else ""
        texts = {
            self.status: self._status(),
            self.message: Text.assemble(page.words.rstrip(), more),
            self.key_list: _key_list([*self.keys.entries(), *self.mouse.entries()], (width - 1) // KEY_WIDTH),
        }
        for widget, text in texts.items():
            if text != self._texts.get(widget):  # a new layout costs more than all the rest
                old = self._texts.get(widget, Text())
                widget.update(text, layout=list(map(len, text.split())) != list(map(len, old.split())))
                if widget is self.message:
                    self.advice.scroll_home(animate=False)
        self._texts = texts

    def _status(self) -> Text:
        editor, session, document = self.editor, self.session, self.document
        survey, board = session.survey, editor.board
        mode, colour = ("PLAY", PEN) if editor.playing else ("EDIT", AMBER)
        lines = Text.assemble((f" {mode} ", f"bold {PAPER} on {colour}"))
        if editor.playing and session.solved:
            lines.append(" Solved!", f"bold {GREEN}")
        else:
            colour = PRINT if survey.solutions is None else (RED, GREEN, AMBER)[len(survey.solutions)]
            lines.append(f" {survey.words}", f"bold {colour}")
        if survey.differences and not editor.playing:
            lines.append(", which differ at ?", RED)
        about = f"{session.kind} {board.width} × {board.height}", constants(board)
        name = "".join(filter(str.isprintable, Path(document.name).name)) if document.name else "no name"
        lines.append(f"\n{', '.join(filter(None, about))}   {'unsaved: ' * (board != document.saved)}{name}", GREY)
        if len(words := self.canvas.view.words.get(editor.cursor, "")) > self.canvas.view.cell:
            lines.append(f"\nThis cell has {words}")
        return lines

    def _pressed(self, event: events.Key) -> bool:
        known = self.keys.press(event.key, event.character)
        self.session.follow()
        return known

    def _moused(self) -> None:
        self.keys.interrupt()
        self.session.follow()

    def save(self, ask_name: bool = False) -> None:
        self._converse(self._save(ask_name))

    def leave(self) -> None:
        self._converse(self._leave())

    def prompt(self, typing: Typing) -> None:
        self._converse(self._prompt(typing))

    def scroll_advice(self, pages: int) -> None:
        self.advice.scroll_relative(y=pages * self.advice.size.height, animate=False)

    async def action_quit(self) -> None:
        """Answer Ctrl-C or Ctrl-Q. At a question they end the program, and unsaved work goes to a copy."""
        if len(self.screen_stack) > 1:
            self.exit()
        else:
            self.leave()

    def _converse(self, conversation: Awaitable[object]) -> None:
        async def converse() -> None:
            await conversation
            self.session.follow()

        self.session.hush()  # a late hint must not change what is being saved
        self.run_worker(converse())

    async def _save(self, ask_name: bool = False) -> bool:
        """Save, and say whether that was done. After a failure the user can try another name."""
        document, board = self.document, self.editor.board
        name, question, suggestion = document.name, "Save as:", document.suggestion(board)
        if document.needs_name(board):
            ask_name = True
            if name:
                question = f"{name} is in a form that cannot be written again without loss. Save as:"
        while True:
            if ask_name:
                name = await self.push_screen_wait(Prompt(question, suggestion))
            if not name:
                return False
            name = suggestion = os.path.expanduser(name)  # noqa: PTH111, since Path would raise for an unknown user
            ask_name, question = True, "Save as:"
            try:
                if not (files := document.in_the_way(board, name)) or await self._may_replace(files):
                    written = document.save(board, name)
                    self.session.say(f"Saved {' and '.join(written)}." if written else "Saved.")
                    return True
            except (InputError, OSError) as error:
                question = f"Not saved. {error}\nSave as:"

    async def _may_replace(self, files: list[str]) -> bool:
        question = f"Saving would replace what is now in {' and '.join(files)}."
        return await self.push_screen_wait(Choice(question, {"o": "Other name", "r": "Replace"})) == "r"

    async def _leave(self) -> None:
        board, saved = self.editor.board, self.document.saved
        if board != saved:
            what = "Your drawing" if board.bare == saved.bare else "The puzzle"
            answer = await self.push_screen_wait(Choice(f"{what} is not saved.", {"s": "Save", "n": "Do not save"}))
            if answer is None or (answer == "s" and not await self._save()):
                return
        self.settled = True
        self.exit()

    async def _prompt(self, typing: Typing) -> None:
        question = f"The {typing.noun}: {typing.expected}"
        current = self.editor.board.at(self.editor.cursor).get(typing.layer, "")
        if (text := await self.push_screen_wait(Prompt(question, current))) is not None:
            try:
                typing.enter(text)
            except InputError as error:
                self.session.say(str(error))


def _news(board: Board | None) -> Spot | None:
    """The first spot that some advice points at."""
    marks = board.marks if board else ()
    return min((mark.spot for mark in marks if mark.layer == Layer.FOCUS or mark.tone != Tone.PLAIN), default=None)


def _key_list(entries: Iterable[KeyHelp], columns: int) -> Text:
    keys = []
    for entry in entries:
        keys.append(key := Text.assemble((f"{entry.label:<8}", f"bold {PEN}"), entry.does))
        if entry.clickable:
            key.apply_meta({"@click": f"app.simulate_key({next(iter(entry.actions))!r})"}, start=8)
        key.pad_right(KEY_WIDTH - len(key))
    rows = -(-len(keys) // columns)
    return Text("\n", no_wrap=True).join(Text().join(keys[row::rows]) for row in range(rows))


def run(document: Document, playing: bool, limits: Limits, tell: Callable[[str], None]) -> int:
    """Run the screen. Unsaved work is kept however it ends: by a signal, a closed terminal or a fault."""
    app = PlayApp(document, playing, limits)
    try:
        asyncio.run(_run(app))
    finally:
        if words := rescue(app):
            tell(words)
    return InternalError.exit_code if app.return_code == 1 else app.return_code or 0  # Textual gives 1 for a fault


def rescue(app: PlayApp) -> str | None:
    board = app.editor.board
    if app.settled or board == app.document.saved:
        return None
    app.settled = True
    try:
        return f"your unsaved work is in {app.document.rescue(board)}"
    except (InputError, OSError) as error:
        parts = [app.document.game.write(board, Style()), app.document.game.write_drawing(board, Style())]
        return f"{error}. Copy your work from here:\n" + "\n".join(dict.fromkeys(parts))


async def _run(app: PlayApp) -> None:
    if sys.platform != "win32":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, _hung_up, app)
        for number in signal.SIGINT, signal.SIGTERM:
            loop.add_signal_handler(number, partial(app.exit, return_code=128 + number))
    await app.run_async()


def _hung_up(app: PlayApp) -> None:
    """Save and end at once. There is no terminal left to restore, and writing to it could block."""
    with suppress(Exception):
        rescue(app)
    os._exit(128 + signal.SIGHUP)
