"""The one adviser, which answers the commands check, hint and explain for any pencil puzzle."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from solver.board.answer import Answer, solved
from solver.board.model import Board, Layer, Mark, cell_of, is_gap, pair_at, spot_of
from solver.core import progress
from solver.core.arrays import Cell, name
from solver.core.puzzle import Instance
from solver.core.words import counted, listed
from solver.errors import InputError
from solver.output.advice import Advice, Scene, focused
from solver.rules.engines import solutions
from solver.rules.reasoning import conflict, hinting, words
from solver.rules.reasoning.difficulty import MOST_RATED, Rating, rate
from solver.rules.reasoning.hints import hints
from solver.rules.reasoning.judging import Judge
from solver.rules.reasoning.slides import Hint
from solver.rules.reasoning.theory import Reason
from solver.rules.reasoning.tutor import ObstacleFinder
from solver.settings import Options

SECONDS_TO_PROVE_SMALLEST = 3  # for this long, smaller sets of clues are tried for a conflict
CONFLICTS_TO_FIND_BROKEN_RULES = 20_000  # the search for the rules that an impossible puzzle breaks ends there
MOST_NAMED = 12  # a sentence names no more clues or cells than this
MOST_REASONS_PLACED = 12  # with more reasons than this, a list of their places would help nobody


class Adviser:
    """It works from the rules alone. A puzzle that has a package of its own overrides the hooks below the commands."""

    def __init__(self, instance: Instance) -> None:
        assert instance.puzzle.pencil
        self.instance, self.pencil = instance, instance.puzzle.pencil
        self.rules = self.pencil.rules()

    @cached_property
    def position(self) -> Board:
        """The puzzle with the player's marks. Lines that are drawn in the puzzle's own file count as the player's."""
        board = self.pencil.board(self.instance.problem, None)
        given = board.layer(Layer.GIVEN)
        return board.changed((mark._replace(layer=Layer.STEP) for mark in given), given)

    # The commands

    def check(self, options: Options) -> Advice:
        if not self.instance.cells:
            raise InputError("check has nothing to say of rules with no grid; --model checks a solver's output")
        verdict = self.judge(self.position).verdict()
        details = {
            "on_track": verdict.status in ("solved", "on track"),
            "mistake": self.mistake_field(verdict.wrong[0]) if verdict.wrong else None,
            "reasons": hinting.reason_fields(self.position, verdict.reasons),
        }
        spots = [mark.spot for mark in (*verdict.wrong[:1], *verdict.board.layer(Layer.FOCUS))]
        advice = Advice(
            self.instance,
            "solved" if verdict.solved else "error",
            verdict.sentence,
            cells=words.cells_at(self.position, spots),
            scenes=[Scene("", verdict.board)],
            details=details,
        )
        return self.in_own_form(advice, verdict.wrong)

    def hint(self, options: Options) -> Advice:
        found = hints(self.rules, self.position, self.judge, self.obstacle_finder())
        coming = (self.presented(hint, options.stage or hinting.MOVE) for hint in found)
        return hinting.walkthrough(self.instance, options, coming) if options.walkthrough else next(coming)

    def explain(self, options: Options) -> Advice:
        answers = self.answers(2)
        if not answers:
            return self.why_impossible()
        if len(answers) == 2:
            return self.where_they_differ(*answers)
        details = {"unique": True, "difficulty": None, "score": None}
        advice = Advice(self.instance, "solved", "This puzzle has exactly one solution.", details=details)
        if 0 < self.instance.cells <= MOST_RATED:
            self._rate(advice, answers[0])
        return self.in_own_form(advice)

    def doubt(self) -> Advice | None:
        """A warning for a person who has just been shown a solution, if the puzzle may have been typed in wrongly."""
        return None

    def _rate(self, advice: Advice, answer: Any) -> None:
        board, solution = (self.pencil.board(self.instance.problem, each) for each in (None, answer))
        advice.scenes = [Scene("", board.bare)]
        progress.keep(self.in_own_form(advice))
        if not solution.undrawn and board.height * board.width <= MOST_RATED:
            rating = rate(self.rules, board.bare, solution.drawing)
            advice.details |= {"difficulty": rating.level, "score": rating.score}
            advice.reason += f" {_in_words(rating)}"

    # The hooks

    def judge(self, board: Board) -> Judge:
        return Judge(self.rules, board)

    def obstacle_finder(self) -> ObstacleFinder | None:
        """What proves a mark where the reasoner has no short reason. Without one, a mark is read off a solution."""
        return None

    def presented(self, hint: Hint, stage: int) -> Advice:
        return hinting.presented(self.instance, hint, stage)

    def answers(self, limit: int) -> Sequence[Any]:
        """Up to so many checked answers of the puzzle, whatever a player has drawn."""
        return solutions(self.rules, self.instance.problem.bare, limit)

    def in_own_form(self, advice: Advice, wrong: Sequence[Mark] = ()) -> Advice:
        """A puzzle whose own file can hold a drawing shows advice in that form, so that it can be read again."""
        return advice

    def mistake_field(self, mark: Mark) -> Any:
        """A wrong mark as the JSON has it."""
        return hinting.mark_fields(self.instance, [mark])

    def where_they_differ(self, one: Answer, other: Answer) -> Advice:
        board, difference = self.instance.problem.bare, one ^ other
        marks = solved(board, one).drawing ^ solved(board, other).drawing
        cells = sorted(words.cells_at(board, (mark.spot for mark in marks)))
        where = listed([f"({name(cell)})" for cell in cells] or difference.atoms(), MOST_NAMED)
        return Advice(
            self.instance,
            "solved",
            f"This puzzle has more than one solution. These two differ at {where}.",
            cells=cells,
            scenes=[Scene("", focused(solved(board, answer), map(spot_of, cells))) for answer in (one, other)],
            details={"unique": False, "differences": difference.atoms(), "difficulty": None, "score": None},
        )

    def why_impossible(self) -> Advice:
        """A few clues that conflict, and the rules that they break. A time limit gets what is known by then."""
        board = self.instance.problem.bare
        advice = Advice(self.instance, "impossible", "This puzzle has no solution.")
        progress.keep(advice)
        is_solvable = conflict.solvable_with(self.rules, board)
        found, proved = conflict.smallest(conflict.givens_of(board), is_solvable, SECONDS_TO_PROVE_SMALLEST)
        _name_the_conflict(advice, board, found, proved)
        progress.keep(advice)
        _name_the_rules(advice, board, self._broken_rules(conflict.with_only(board, found) if found else board))
        return advice

    def _broken_rules(self, board: Board) -> list[Reason]:
        if board.height * board.width > MOST_RATED:
            return []
        judge = self.judge(board)
        return judge.theory.reasons(judge.broken([], conflicts=CONFLICTS_TO_FIND_BROKEN_RULES), [])


def _in_words(rating: Rating) -> str:
    score = f"a score of {'' if rating.complete else 'at least '}{rating.score:g}"
    if rating.level is None:
        return f"It has {score}, and is too large to be rated to its end."
    return f"Its difficulty is {rating.level}, with {score}."


def _name_the_conflict(advice: Advice, board: Board, found: list[conflict.Given], proved: bool) -> None:
    thing = "clue" if board.layer(Layer.CLUE) else "fact"
    clues = sorted(clue for given in found if not isinstance(given, str) for clue in given)
    names = [f"{clue.text} ({words.place(board, [clue.spot])})" for clue in clues] or list(map(str, found))
    if len(names) > 1:
        claim = "No smaller set does." if proved else "None of them can be spared, but a smaller set may exist."
        advice.reason += f" {counted(len(names), thing)} already conflict: {listed(names, MOST_NAMED)}. {claim}"
    elif names:
        advice.reason += f" 1 {thing} cannot hold even alone: {names[0]}."
    advice.cells = words.cells_at(board, (clue.spot for clue in clues))
    advice.scenes = [Scene("", focused(board, (clue.spot for clue in clues)))] if board.height else []
    advice.details = {"conflict": [(_position(clue), clue.text) for clue in clues] or found, "smallest": proved}


def _name_the_rules(advice: Advice, board: Board, reasons: list[Reason]) -> None:
    advice.details["reasons"] = hinting.reason_fields(board, reasons)
    rules = list(dict.fromkeys(reason.rule for reason in reasons))
    if len(reasons) > MOST_REASONS_PLACED:  # one reason may join the sentences of several others
        lines = [rule for rule in rules if not any(other != rule and other in rule for other in rules)]
    else:
        lines = [words.quoted(board, [reason for reason in reasons if reason.rule == rule]) for rule in rules]
    if lines:
        advice.notes = "These rules cannot all be kept:\n" + "".join(f"  {line}\n" for line in lines)


def _position(clue: Mark) -> Cell | tuple[Cell, Cell]:
    """A clue outside the frame lies in row or column -1, or one beyond the last."""
    return pair_at(clue.spot) if is_gap(clue.spot) else cell_of(clue.spot)
