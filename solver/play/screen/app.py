"""Puts the parts of the screen together."""

from collections.abc import Awaitable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from solver.board.model import Layer
from solver.errors import InputError
from solver.play.background import Background
from solver.play.document import Document
from solver.play.editor import Editor
from solver.play.gestures import Typing
from solver.play.screen import glyphs, panels, saving
from solver.play.screen.canvas import Canvas
from solver.play.screen.dialogs import Prompt
from solver.play.screen.keys import Keys
from solver.play.screen.mouse import Mouse
from solver.play.session import Session
from solver.solving.limits import Limits


class PlayApp(App[None]):
    TITLE = "solve play"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = f"""
    Canvas {{ background: {glyphs.PAPER}; }}
    * {{ scrollbar-size: 1 1; link-style: none; link-color: {glyphs.INK}; scrollbar-color: {glyphs.FAINT}; }}
    #status {{ height: 1; background: {glyphs.TILE}; text-wrap: nowrap; text-overflow: ellipsis; }}
    Canvas {{ width: 1fr; }}
    #keys {{ width: 24; padding-left: 1; background: {glyphs.TILE}; }}
    #message {{ height: auto; min-height: 1; max-height: 30%; padding: 0 1; background: {glyphs.HOVER}; }}
    """

    def __init__(self, document: Document, playing: bool, limits: Limits) -> None:
        super().__init__()
        self.document = document
        self.editor = Editor(document.model, document.saved, playing)
        self.session = Session(self.editor, Background(limits, self.call_later), self.show)
        self.session.say(" ".join(document.remarks))
        self.keys, self.mouse = Keys(self.session, self), Mouse(self.editor)
        self.settled = False  # the user has quit, and has said what becomes of the work
        self.canvas = Canvas(self._view(), self.mouse, self._moused, self._pressed)
        self.status, self.key_list, self.message = Static(id="status"), Static(), Static()
        self.advice = VerticalScroll(self.message, id="message", can_focus=False)
        self._texts: dict[Static, Text] = {}

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal():
            yield self.canvas
            yield VerticalScroll(self.key_list, id="keys", can_focus=False)
        yield self.advice

    def on_mount(self) -> None:
        self.session.follow()

    def on_unmount(self) -> None:
        self.session.background.close()

    def show(self) -> None:
        self.canvas.show(self._view())
        texts = {
            self.status: panels.status_line(self.session, self.document),
            self.key_list: panels.key_list(self.keys.entries(), self.keys.mouse_entries()),
        }
        if not self.mouse.is_down:  # a message of another height would move the sheet under the pointer
            texts[self.message] = panels.advice(self.session.reply)
        for widget, text in texts.items():
            if text != self._texts.get(widget):  # a new layout costs more than all the rest
                widget.update(text, layout=widget is not self.status)
                if widget is self.message:
                    self.advice.scroll_home(animate=False)
        self._texts |= texts

    def _view(self) -> glyphs.View:
        session, editor = self.session, self.editor
        sheet, pen = editor.sheet, glyphs.SOLVED if session.solved else glyphs.PEN
        if session.answer is not None:
            sheet, pen = sheet.bare.changed(session.answer), glyphs.ANSWER
        elif session.reply.sketch is not None:
            sheet = sheet.bare.changed(session.reply.sketch)
        return glyphs.View(
            sheet,
            editor.cursor,
            editor.model.symbol,
            outlined=Layer.FENCE not in editor.model.layers,
            pen=pen,
            marked=session.reply.marked,
            added=session.reply.added,
            differences=frozenset() if editor.playing or session.showing_answer else session.survey.differences,
        )

    def _pressed(self, event: events.Key) -> bool:
        known = self.keys.press(event.key, event.character)
        self.session.follow()
        return known

    def _moused(self) -> None:
        self.keys.interrupt()
        self.session.follow()

    def save(self) -> None:
        self._converse(saving.save(self, self.document, self.session))

    def save_as(self) -> None:
        self._converse(saving.save(self, self.document, self.session, ask_name=True))

    def leave(self) -> None:
        self._converse(self._leave())

    def prompt(self, typing: Typing) -> None:
        self._converse(self._prompt(typing))

    def scroll_advice(self, pages: int) -> None:
        self.advice.scroll_relative(y=pages * self.advice.size.height, animate=False)

    async def action_quit(self) -> None:
        """Ctrl-C or Ctrl-Q. Pressed at a question, it ends the program, and unsaved work goes to a copy."""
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

    async def _leave(self) -> None:
        if await saving.may_quit(self, self.document, self.session):
            self.settled = True
            self.exit()

    async def _prompt(self, typing: Typing) -> None:
        question = f"The {typing.layer}: {self.editor.model.expected(typing.layer)}"
        current = self.editor.sheet.at(self.editor.cursor).get(typing.layer, "")
        if (text := await self.push_screen_wait(Prompt(question, current))) is not None:
            try:
                typing.enter(text)
            except InputError as error:
                self.session.say(str(error))
