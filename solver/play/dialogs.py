"""The questions that are put to the user, and the saving and quitting that need them. Esc answers any with None."""

import os
from collections.abc import Mapping
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from solver.errors import InputError
from solver.play.document import Document
from solver.play.session import Session


class Dialog(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)")]
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > Vertical { width: 64; max-width: 100%; height: auto; padding: 1 2; background: $panel; }
    Dialog Horizontal { height: auto; margin-top: 1; }
    Dialog Button { margin-right: 1; }
    Dialog Input { margin: 1 0; }
    """


class Choice(Dialog):
    """Each answer has a key, which is what the dialog returns."""

    def __init__(self, question: str, answers: Mapping[str, str]) -> None:
        super().__init__()
        self.question, self.answers = question, answers

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(self.question, markup=False)
            with Horizontal():
                for key, answer in self.answers.items():
                    yield Button(f"{answer} ({key})", name=key)
                yield Button("Go back (Esc)")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)

    def on_key(self, event: events.Key) -> None:
        if event.key in self.answers:
            event.stop()
            self.dismiss(event.key)
        elif event.key == "right":
            self.focus_next()
        elif event.key == "left":
            self.focus_previous()


class Prompt(Dialog):
    def __init__(self, question: str, suggestion: str) -> None:
        super().__init__()
        self.question, self.suggestion = question, suggestion

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(self.question, markup=False)
            yield Input(self.suggestion)
            yield Static("Enter accepts, and Esc goes back.")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


async def save(app: App[None], document: Document, session: Session, ask_name: bool = False) -> bool:
    """Whether the work is saved. After a failure the user can try another name."""
    board, name, question = session.editor.board, document.name, "Save as:"
    if document.needs_name(board):
        ask_name = True
        if name:
            question = f"{name} is in a form that cannot be written again without loss. Save as:"
    suggestion = document.suggestion(board)
    while True:
        if ask_name:
            name = await app.push_screen_wait(Prompt(question, suggestion))
        if not name:
            return False
        name = suggestion = os.path.expanduser(name)  # noqa: PTH111, since Path would raise for an unknown user
        ask_name, question = True, "Save as:"
        try:
            if await _may_replace(app, document.in_the_way(board, name)):
                written = document.save(board, name)
                session.say(f"Saved {' and '.join(written)}." if written else "Saved.")
                return True
        except (InputError, OSError) as error:
            question = f"Not saved. {error}\nSave as:"


async def may_quit(app: App[None], document: Document, session: Session) -> bool:
    board = session.editor.board
    if board == document.saved:
        return True
    what = "Your drawing" if board.bare == document.saved.bare else "The puzzle"
    answer = await app.push_screen_wait(Choice(f"{what} is not saved.", {"s": "Save", "n": "Do not save"}))
    return answer == "n" or (answer == "s" and await save(app, document, session))


async def _may_replace(app: App[None], files: list[str]) -> bool:
    if not files:
        return True
    question = f"Saving would replace what is now in {' and '.join(files)}."
    return await app.push_screen_wait(Choice(question, {"o": "Other name", "r": "Replace"})) == "r"
