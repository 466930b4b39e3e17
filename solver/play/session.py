"""A puzzle on the screen, and what the solver has said about it.

A solver may hold the GIL for ever, so it works in another process. A thread of this one waits for the result.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from solver.board.model import Board, Layer, Mark, Tone
from solver.errors import InputError, SolveError
from solver.play.editor import Editor
from solver.play.game import AdvicePage, Survey
from solver.solving import limits

T = TypeVar("T")

SECONDS_BEFORE_NOTICE = 0.15  # Work that ends sooner than this is not announced.
FIRST_REASON_PAGE = 1  # A hint's first page only says where to look.


class _Stale(Exception):
    """Nobody waits for this work any more."""


class Background:
    def __init__(self, bounds: limits.Limits, post: Callable[[Callable[[], None]], object]) -> None:
        """`post` takes a function, and sees to it that the screen's thread calls it."""
        self._bounds, self._post = bounds, post
        self._wanted: dict[str, threading.Thread] = {}  # by topic
        self._threads: list[threading.Thread] = []

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def is_at(self, topic: str) -> bool:
        return topic in self._wanted

    def start(
        self,
        topic: str,
        work: Callable[[], T],
        done: Callable[[T | SolveError], None],
        waiting: Callable[[int], None] = lambda seconds: None,
    ) -> None:
        """Start some work. Any earlier work on the same topic is stopped, and its callbacks are not called."""
        told = -1

        def wanted() -> bool:
            return self._wanted.get(topic) is thread

        def watch(_: int, seconds: float, activity: str) -> None:
            nonlocal told
            if not wanted():
                raise _Stale
            if seconds > SECONDS_BEFORE_NOTICE and int(seconds) > told:
                told = int(seconds)
                self._post(lambda: waiting(told) if wanted() else None)

        def deliver(outcome: T | SolveError) -> None:
            if wanted():
                self.stop(topic)
                done(outcome)

        def run() -> None:
            with suppress(_Stale):
                outcome = self._outcome(work, watch)
                self._post(lambda: deliver(outcome))

        thread = self._wanted[topic] = threading.Thread(target=run, name=f"solve {topic}", daemon=True)
        self._threads = [*(other for other in self._threads if other.is_alive()), thread]
        thread.start()

    def stop(self, topic: str) -> None:
        self._wanted.pop(topic, None)

    def close(self) -> None:
        self._wanted.clear()
        for thread in self._threads:
            thread.join()

    def _outcome(self, work: Callable[[], T], watch: limits.Watcher) -> T | SolveError:
        watch(0, 0, "")  # in a burst of edits, most are stale before they start
        try:
            return limits.call(work, self._bounds, watch)
        except SolveError as error:
            return error
        except (OSError, ValueError) as error:
            return SolveError(f"cannot start the solver: {error}")


class Session:
    def __init__(self, editor: Editor, background: Background, show: Callable[[], None]) -> None:
        self.editor, self.game, self.background, self._show = editor, editor.game, background, show
        self.survey = Survey("Solving…")  # after an edit the last one stands for a moment, so that nothing flickers
        self.kind = ""
        self.solved = False
        self.showing_answer = False
        self.doubts: frozenset[Mark] = frozenset()  # the spots at which a scanned puzzle may be misread
        self._pages, self._turned = [AdvicePage("")], 0
        self._seen: Board | None = None

    @property
    def page(self) -> AdvicePage:
        return self._pages[self._turned]

    @property
    def has_more(self) -> bool:
        return self._turned < len(self._pages) - 1

    @property
    def shown(self) -> Board:
        board, solutions = self.editor.board, self.survey.solutions
        if self.showing_answer and solutions and self.survey.size == (board.height, board.width):
            return board.bare.changed(solutions[0])
        if self.page.board:
            return self.page.board
        if self.editor.playing:
            return board
        added = [*self.doubts, *(Mark(Layer.NUMERAL, spot, "?", Tone.WRONG) for spot in self.survey.differences)]
        return board.changed(mark for mark in added if board.covers(mark.spot)) if added else board

    def follow(self) -> None:
        """Catch up with the editor. Call this after anything that may have changed its board."""
        board, seen = self.editor.board, self._seen
        if board != seen:
            self._seen = board
            self.background.stop("judge")
            if seen is not None:
                self.hush()
                edited = {mark.spot for mark in board.bare.marks ^ seen.bare.marks}
                self.doubts = frozenset(mark for mark in self.doubts if mark.spot not in edited)
            if seen is None or board.bare != seen.bare:
                self.kind = self.game.kind(board.bare)
                work = partial(self.game.survey, board, self.survey)
                self.background.start("survey", work, self._surveyed, self._surveying)
            else:
                self.showing_answer = False  # the answer would hide what the player draws
            self._judge()
        self._show()

    def say(self, words: str) -> None:
        self._pages, self._turned = [AdvicePage(words)], 0

    def hush(self) -> None:
        self.background.stop("advice")
        self.say("")

    def ask(self, command: str) -> None:
        self.showing_answer = False
        work = partial(self.game.advise, command, self.editor.board)
        self.background.start("advice", work, self._advised, self._advising)

    def hint(self) -> None:
        if self.has_more:
            self._turn_to(self._turned + 1)
        else:
            self.ask("hint")

    def explain(self) -> None:
        """Show the reason for the hint on the screen. If there is no hint, explain the puzzle."""
        if len(self._pages) > FIRST_REASON_PAGE:
            self._turn_to(FIRST_REASON_PAGE)
        else:
            self.ask("explain")

    def _turn_to(self, index: int) -> None:
        pages = self._pages
        if (drawing := pages[index].drawing) is not None:
            self.editor.redraw(drawing)
            self.follow()
        self._pages, self._turned, self.showing_answer = pages, index, False

    def toggle_answer(self) -> None:
        self.showing_answer = not self.showing_answer
        self.hush()
        if self.showing_answer and self.survey.solutions == ():
            self.say("There is no solution to show.")

    def _judge(self) -> None:
        """Find out whether the drawing solves the puzzle. The solver is asked only if a solution may be unknown."""
        board = self.editor.board
        solutions = None if self.background.is_at("survey") else self.survey.solutions
        drawn = self.game.essentials(board, board.drawing)
        self.solved = bool(board.drawing) and any(self.game.draws_solution(board, each) for each in solutions or ())
        if drawn and not self.solved and (solutions is None or len(solutions) > 1):
            self.background.start("judge", partial(self.game.is_solved, board), self._judged)

    def _surveying(self, seconds: int) -> None:
        self.survey = Survey(f"Solving… {seconds} s" if seconds else "Solving…")
        self._show()

    def _surveyed(self, outcome: Survey | SolveError) -> None:
        if isinstance(outcome, SolveError):
            self.survey = Survey("Not a puzzle yet" if isinstance(outcome, InputError) else "Unknown")
            self.say(str(outcome))
        else:
            self.survey = outcome
            labels = {mark.text for marks in outcome.solutions or () for mark in marks if mark.layer == Layer.LABEL}
            self.editor.labels = sorted(labels)
        self._show()

    def _judged(self, outcome: bool | SolveError) -> None:
        self.solved = outcome is True
        if self.solved:
            self._show()

    def _advising(self, seconds: int) -> None:
        self.say(f"Thinking… {seconds} s. Esc stops it." if seconds else "Thinking…")
        self._show()

    def _advised(self, outcome: list[AdvicePage] | SolveError) -> None:
        self._pages = [AdvicePage(str(outcome))] if isinstance(outcome, SolveError) else outcome
        self._turn_to(0)
        self._show()
