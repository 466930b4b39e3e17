"""What the screen knows of a kind of puzzle. Its declarations say what can be edited, and its atoms what is drawn."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from solver.board import forms
from solver.board.answer import ANSWERING, read_drawing, write_drawing
from solver.board.declarations import OUTSIDE
from solver.board.model import Board, Layer, Mark, Marks, Spot, is_gap
from solver.core.puzzle import Instance, Puzzle, Style
from solver.core.source import Source
from solver.errors import InputError, WrongAnswer
from solver.output.result import Result
from solver.page.marking import twin_doors, with_door_steps, with_whole_bridges
from solver.play.clues import AllowedClues, block_at, following, spelt_out
from solver.rules import reasoning
from solver.settings import Options
from solver.solving import catalogue, commands, pipeline
from solver.solving.plan import plan

MOST_CELLS_ON_A_SIDE = 200  # cells
CROSSES = "# crosses: "  # Where a file has the path drawn into the board, such lines below it list the crosses.


class AdvicePage(NamedTuple):
    """Some words of advice, and the board that is shown with them."""

    words: str
    board: Board | None = None
    drawing: Marks | None = None  # it becomes the player's drawing once this page is reached


class Survey(NamedTuple):
    """How many solutions a puzzle has, as far as the status line cares."""

    words: str
    solutions: tuple[Marks, ...] | None = None  # two at most; None while their number is unknown
    answers: tuple[Any, ...] = ()  # the same, as the puzzle's checker takes them
    size: tuple[int, int] = 0, 0

    @property
    def differences(self) -> frozenset[Spot]:
        one, *others = self.solutions or [frozenset()]
        return frozenset(mark.spot for other in others for mark in one ^ other)


class Game:
    def __init__(self, puzzle: Puzzle[Any, Any], options: Options) -> None:
        if not puzzle.pencil:
            raise InputError(f"{puzzle.name} cannot be played; boards, loops and rule puzzles can")
        self.puzzle, self.pencil = puzzle, puzzle.pencil
        self.options = replace(options, puzzle=options.puzzle.lower()) if isinstance(options.puzzle, str) else options
        self.rules = self.pencil.rules()
        self.declared = declared = self.empty(1, 1).declared

        shown = {signature.partition("/")[0] for signature in self.rules.shown.signatures or ANSWERING.values()}
        self.drawn = [layer for layer, predicate in ANSWERING.items() if predicate in shown]
        self.edges = [Layer.BORDER] * declared.has("rooms") + [Layer.WALL] * declared.walls
        # A board without doors may be a kind with a name of its own. Whoever asks for that kind wants no doors.
        wants_no_doors = self.options.puzzle == declared.name != self.rules.declared.name
        self.has_doors = declared.doors and not wants_no_doors
        has_clue_blocks = any(block.rstrip("?") != "rooms" for block in declared.blocks)
        self.has_clues = has_clue_blocks and (bool(declared.clues) or not declared.doors)
        self.block: Mark | None = None  # the mark that takes a cell out of play
        if OUTSIDE in declared.clues:
            if AllowedClues(declared, "clues").accepts(OUTSIDE):
                self.block = Mark(Layer.CLUE, (0, 0), OUTSIDE)
        elif declared.walls:
            self.block = Mark(Layer.BLOCK, (0, 0))
        look = declared.look("clues", OUTSIDE)
        self.block_name = look.symbol if look else "block"
        patterns = [pattern for look in declared.looks if look.of == "labels" for pattern in look.patterns]
        self.symbols = spelt_out(patterns)

    # Files

    def empty(self, height: int, width: int) -> Board:
        _require_size(height, width)
        return self.board_of(self.pencil.problem(Board(height, width, declared=self.rules.declared)))

    def read(self, source: Source) -> Board:
        """Read a puzzle that may be half entered, so that a number may still lack its partner."""
        if self.declared.times:
            problem = forms.parse(self.declared, source, finished=False)
        else:
            problem = catalogue.read(source, replace(self.options, constants={})).problem
        if (cells := self.puzzle.cells(problem)) > MOST_CELLS_ON_A_SIDE**2:
            raise InputError(f"{cells:,} cells cannot be played: a side has from 1 to {MOST_CELLS_ON_A_SIDE}")
        if not (board := self.board_of(problem)).height:
            raise InputError("this puzzle has no grid, so it cannot be played")
        _require_size(board.height, board.width)
        return board

    def board_of(self, problem: Any) -> Board:
        """The board of a parsed puzzle. It gets only those of the given constants that its file has a place for."""
        sized = self.rules.declared.size_constants
        constants = {name: value for name, value in self.options.constants.items() if name in sized}
        return self.pencil.board(self.puzzle.adjust(problem, replace(self.options, constants=constants)), None)

    def write(self, board: Board, style: Style) -> str:
        """The text of the puzzle without the drawing, below a line with its name."""
        problem = self.puzzle.adjust(self.pencil.problem(board.bare), replace(self.options, constants={}))
        return str(Result(Instance("", self.puzzle, problem), "unsolved").render("text", style))

    def write_drawing(self, board: Board, style: Style) -> str:
        """A drawing is a list of facts, unless the puzzle's own text has a place for it."""
        if not self.pencil.holds_drawing:
            return write_drawing(board)
        crosses = write_drawing(board.bare.changed(board.layer(Layer.NOTE))).splitlines()
        return self.puzzle.text(self.pencil.problem(board), None, style) + "".join(f"{CROSSES}{x}\n" for x in crosses)

    def read_drawing(self, board: Board, source: Source) -> Marks:
        if not self.pencil.holds_drawing:
            marks = read_drawing(board, source)
            if any(mark.layer in ANSWERING and mark.layer not in self.drawn for mark in marks):
                raise InputError("it is of another puzzle")
            return marks
        drawn = self.read(source)
        if (drawn.height, drawn.width) != (board.height, board.width):
            raise InputError("it is of another board")
        steps = {mark._replace(layer=Layer.STEP) for mark in drawn.layer(Layer.GIVEN) if mark not in board.marks}
        crosses = re.findall(f"(?m)^{CROSSES}(.*)", source.text)
        return read_drawing(board, Source(source.name, "\n".join(crosses))) | steps

    def kind(self, board: Board) -> str:
        if not self.puzzle.kind:
            return self.puzzle.name
        return self.puzzle.kind(self.puzzle.adjust(self.pencil.problem(board), self.options))

    # Clues and labels

    def takes_clue(self, board: Board, spot: Spot) -> bool:
        if not (self.has_clues and self.declared.has(block_at(board, spot))):
            return False
        if not board.covers(spot):
            return spot in board.margin(board.side_of(spot)[0])
        return not is_gap(spot) or board.floors_beside(spot) == 2

    def allowed_clues(self, board: Board, spot: Spot) -> AllowedClues:
        return AllowedClues(self.declared, block_at(board, spot))

    def after_click(self, board: Board, spot: Spot) -> str | None:
        """The next of a few clues, or else the lowest number that is still to be placed. None if clues are typed."""
        allowed, clue = self.allowed_clues(board, spot), board.at(spot).get(Layer.CLUE, "")
        if allowed.few:
            return following(allowed.few, clue)
        if not (self.declared.times and allowed.accepts("1")):
            return None
        used = Counter(board.clues.values())
        lowest = next(text for text in map(str, count(1)) if used[text] < self.declared.times)
        return lowest if not clue and allowed.accepts(lowest) else ""

    def is_filled_in(self, board: Board, cell: Spot) -> bool:
        """Whether a clue leaves no room for a label."""
        clue = board.at(cell).get(Layer.CLUE)
        look = None if clue is None else self.declared.look("clues", clue)
        return clue is not None and not (look and look.symbol in ("small", "dot"))

    def essentials(self, board: Board, marks: Marks) -> Marks:
        """What a player must draw of an answer: not a given number, the frame of a region, or the way out."""
        inner = {Layer.STEP, Layer.FENCE} if self.declared.style("fences") == "borders" else {Layer.STEP}
        return frozenset(
            mark
            for mark in marks
            if mark.layer in ANSWERING
            and not (mark.layer == Layer.LABEL and self.is_filled_in(board, mark.spot))
            and not (mark.layer in inner and board.floors_beside(mark.spot) < 2)
        )

    def draws_solution(self, board: Board, solution: Marks) -> bool:
        """Whether the drawing on a board is that solution. It may go through the doors at the ends of its path."""
        doors = {door.spot for door in board.layer(Layer.DOOR)}
        used = {step for step in board.layer(Layer.STEP) if step.spot in doors}
        forks = any(sum(step.spot in twins for step in used) > 1 for twins in twin_doors(board))
        if forks or not used <= with_door_steps(board, solution):
            return False
        return self.essentials(board, board.drawing) == self.essentials(board, solution)

    # Solving. Any of these may take long, so they are called in a process of their own.

    def instance(self, board: Board) -> Instance:
        """The board is written and read again, so that the reader refuses here what it would refuse in a file."""
        try:
            problem = self.puzzle.parse(Source("<screen>", self.write(board, Style())), Options())
        except InputError as error:
            raise InputError(error.message) from None
        return Instance("<screen>", self.puzzle, self.puzzle.adjust(problem, self.options))

    def survey(self, board: Board, earlier: Survey) -> Survey:
        """Look for two solutions. The earlier two are kept if they still hold, so that their `?` marks stand still."""
        instance, size = self.instance(board), (board.height, board.width)
        answers = self._still_solving(instance, earlier.answers) if size == earlier.size else ()
        if len(answers) < 2:
            results = pipeline.results(plan(instance, Options(), 2))
            answers = tuple(result.answer for result in results if result.status == "solved")
        solutions = tuple(self.pencil.board(instance.problem, answer).drawing for answer in answers)
        return Survey(("No solution", "One solution", "Several solutions")[len(answers)], solutions, answers, size)

    def _still_solving(self, instance: Instance, answers: tuple[Any, ...]) -> tuple[Any, ...]:
        with suppress(WrongAnswer):
            for answer in answers if len(answers) > 1 else ():
                self.puzzle.check(instance.problem, answer)
            return answers
        return ()

    def is_solved(self, board: Board) -> bool:
        return reasoning.judge(self.rules, self._asked(board)).solved

    def advise(self, command: str, board: Board) -> list[AdvicePage]:
        """Answer the command hint, check or explain."""
        if command == "explain":
            advice = commands.advise(command, self.instance(board), Options())
            shown = [scene.board for scene in advice.scenes if scene.board != board.bare]
            return [AdvicePage(advice.words, *shown[:1])]
        if command == "check":
            verdict = reasoning.judge(self.rules, self._asked(board))
            return [AdvicePage(verdict.sentence, verdict.board if verdict.wrong else None)]
        hint = reasoning.next_hint(self.rules, self._asked(board))
        pages = [AdvicePage(*slide) for slide in hint.slides]
        return (
            [*pages[:-1], pages[-1]._replace(drawing=with_whole_bridges(board, hint.after.drawing))]
            if hint.marks
            else pages
        )

    def _asked(self, board: Board) -> Board:
        return self.pencil.board(self.instance(board).problem, None).changed(board.drawing)


def _require_size(height: int, width: int) -> None:
    if not (0 < height <= MOST_CELLS_ON_A_SIDE and 0 < width <= MOST_CELLS_ON_A_SIDE):
        raise InputError(f"{width} × {height} cells cannot be played: a side has from 1 to {MOST_CELLS_ON_A_SIDE}")
