"""A puzzle on the screen, and what the solver has said about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solver.board.model import Board, Layer, Marks
from solver.errors import InputError, SolveError
from solver.play.background import Background
from solver.play.editor import Editor
from solver.play.models.model import Reply
from solver.play.survey import Survey, survey

SILENCE = Reply("")


class Session:
    def __init__(self, editor: Editor, background: Background, show: Callable[[], None]) -> None:
        self.editor, self.model, self.background, self._show = editor, editor.model, background, show
        self.survey = Survey("Solving…")  # after an edit the last one stands for a moment, so that nothing flickers
        self.solved = False
        self.reply = SILENCE
        self.showing_answer = False
        self._seen: Board | None = None

    @property
    def answer(self) -> Marks | None:
        """The one that is shown in place of the player's drawing."""
        return self.survey.solutions[0] if self.showing_answer and self.survey.solutions else None

    def follow(self) -> None:
        """Catch up with the editor. To be called after anything that may have changed it."""
        sheet, seen = self.editor.sheet, self._seen
        if sheet != seen:
            self._seen, self.solved = sheet, False
            if seen is not None:
                self.hush()
            if seen is None or sheet.bare != seen.bare:
                work = partial(survey, self.model, sheet, self.survey)
                self.background.start("survey", work, self._surveyed, self._surveying)
            else:
                self.showing_answer = False  # or the player would draw unseen
            self.background.stop("judge")
            if any(mark.layer != Layer.NOTE for mark in sheet.drawing):
                self.background.start("judge", partial(self.model.is_solved, sheet), self._judged)
        self._show()

    def say(self, words: str) -> None:
        self.reply = Reply(words)

    def hush(self) -> None:
        self.background.stop("advice")
        self.reply = SILENCE

    def ask(self, command: str) -> None:
        self.showing_answer = False
        work = partial(self.model.advise, command, self.editor.sheet)
        self.background.start("advice", work, self._advised, self._advising)

    def explain(self) -> None:
        """Turn to the next of a hint's reasons. With no hint on the screen, it is the puzzle that is explained."""
        if self.reply.reasons:
            page, *others = self.reply.reasons
            self.reply = replace(page, reasons=tuple(others))
        elif self.reply.sketch is not None:
            self.hush()
        else:
            self.ask("explain")

    def toggle_answer(self) -> None:
        self.showing_answer = not self.showing_answer
        self.hush()
        if self.showing_answer and self.survey.solutions == ():
            self.say("There is no solution to show.")

    def _surveying(self, seconds: int) -> None:
        self.survey = Survey(f"Solving… {seconds} s" if seconds else "Solving…")
        self._show()

    def _surveyed(self, outcome: Survey | SolveError) -> None:
        if isinstance(outcome, SolveError):
            self.survey = Survey("Not a puzzle yet" if isinstance(outcome, InputError) else "Unknown")
            self.say(str(outcome))
        else:
            self.survey = outcome
        self._show()

    def _judged(self, outcome: bool | SolveError) -> None:
        self.solved = outcome is True
        if self.solved:
            self._show()

    def _advising(self, seconds: int) -> None:
        self.say(f"Thinking… {seconds} s. Esc stops it." if seconds else "Thinking…")
        self._show()

    def _advised(self, outcome: Reply | SolveError) -> None:
        reply = Reply(str(outcome)) if isinstance(outcome, SolveError) else outcome
        if reply.drawing is not None:
            added = {mark.spot for mark in reply.drawing - self.editor.sheet.drawing}
            self.editor.redraw(reply.drawing)
            self.follow()
            reply = replace(reply, added=frozenset(added))
        self.reply = reply
        self._show()
