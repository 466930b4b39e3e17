"""Saving and quitting, with the questions that keep work from being lost."""

import os

from textual.app import App

from solver.errors import InputError
from solver.play.document import Document
from solver.play.screen.dialogs import Choice, Prompt
from solver.play.session import Session


async def save(app: App[None], document: Document, session: Session, ask_name: bool = False) -> bool:
    """Whether the work is saved. After a failure the user can try another name."""
    sheet, name, question = session.editor.sheet, document.name, "Save as:"
    if document.needs_name(sheet):
        ask_name = True
        if name:
            question = f"{name} is in a form that cannot be written again without loss. Save as:"
    suggestion = document.suggestion(sheet)
    while True:
        if ask_name:
            name = await app.push_screen_wait(Prompt(question, suggestion))
        if not name:
            return False
        name = suggestion = os.path.expanduser(name)  # noqa: PTH111, since Path would raise for an unknown user
        ask_name, question = True, "Save as:"
        try:
            if await _may_replace(app, document.in_the_way(sheet, name)):
                written = document.save(sheet, name)
                session.say(f"Saved {' and '.join(written)}." if written else "Saved.")
                return True
        except (InputError, OSError) as error:
            question = f"Not saved. {error}\nSave as:"


async def may_quit(app: App[None], document: Document, session: Session) -> bool:
    sheet = session.editor.sheet
    if sheet == document.saved:
        return True
    what = "Your drawing" if sheet.bare == document.saved.bare else "The puzzle"
    answer = await app.push_screen_wait(Choice(f"{what} is not saved.", {"s": "Save", "n": "Do not save"}))
    return answer == "n" or (answer == "s" and await save(app, document, session))


async def _may_replace(app: App[None], files: list[str]) -> bool:
    if not files:
        return True
    question = f"Saving would replace what is now in {' and '.join(files)}."
    return await app.push_screen_wait(Choice(question, {"o": "Other name", "r": "Replace"})) == "r"
