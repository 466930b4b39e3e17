"""A new rule puzzle: a draft at random, repaired until it has one solution, and then as few clues as will do."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from solver.board import address
from solver.board.answer import Answer, marks_of
from solver.board.model import Board, Layer, Mark, Spot, beside, is_gap
from solver.core import progress
from solver.core.encoding import flattened
from solver.core.recipe import DIFFICULTIES, Made, Recipe
from solver.engines.grounding import has_constant, require_term
from solver.engines.scripts import mentions
from solver.errors import InputError, WrongAnswer
from solver.reading.size_limits import require_cells
from solver.rules.check import check
from solver.rules.generating.drafts import Clues, Draft, Drafter, has_part, image_of, steps_between
from solver.rules.generating.rivals import doubts, thinned
from solver.rules.reasoning import advance, begin, level_needed, level_of
from solver.rules.reasoning.deduction import Deduction
from solver.rules.rules import Rules
from solver.settings import Options

MOST_CELLS = 900
# Effort is about microseconds, but counted so that it is the same on every run and machine.
MOST_EFFORT = 16_000_000  # and more for over 100 cells
EFFORT_TO_DRAW = 2000  # for each cell
EFFORT_TO_REPAIR = 400
PATIENCE = 30  # repairs in a row that do not help
DOUBTS_TO_A_CHANGE = 20
STALLED_TO_A_CLUE = 20  # spots

Doubts = list[Spot] | None  # None if it is too hard to tell


def generate(rules: Rules, recipe: Recipe) -> Made[Board, Answer]:
    if not has_part(rules.extended, "clues"):
        raise InputError(
            f"{rules.name} cannot be generated: its rules have no part `#program clues.` that says which clues fit an "
            "answer. `solve encodings slitherlink/rules` shows one"
        )
    if recipe.walls is not None or recipe.density is not None:
        raise InputError(f"{rules.name} has neither --walls nor --density; --difficulty easy leaves more clues")
    board, answer = Setter(rules, recipe).puzzle()
    solution = marks_of(board, answer)
    made = Made(
        board,
        answer,
        Options(engine="pysat"),  # the clues were chosen with clingo's search
        recipe.difficulty,
        rate=partial(level_of, rules, board, solution),
        task=rules.declared.task,
    )
    with suppress(InputError):  # not every puzzle has an address
        link = address.write(board)
        return made._replace(remark=link, details={"address": link})
    return made


class Setter:
    """Tries one draft after another, for a fixed effort."""

    def __init__(self, rules: Rules, recipe: Recipe) -> None:
        self.rules, self.recipe, self.sketch = rules, recipe, _sketch(rules, recipe)
        self.level = recipe.difficulty
        self.random = Random(f"{recipe.seed} {recipe.difficulty}")
        self.cells = max(len(self.sketch.cells), 25)
        self.effort_left = MOST_EFFORT * max(self.cells / 100, 1)

    def puzzle(self) -> tuple[Board, Answer]:
        while self.effort_left > 0:
            progress.report("drawing an answer")
            self.effort_left -= EFFORT_TO_DRAW * self.cells
            drafter = Drafter(self.rules, self.sketch, self.recipe, self.random)
            draft = drafter.drawn()
            if drafter.impossible:
                raise InputError(f"the rules and setting of {self.rules.name} allow no answer {self._where}")
            if draft is None:
                self.effort_left -= 4 * EFFORT_TO_DRAW * self.cells
                continue
            self._require_right(draft)
            if found := self._finished(drafter, draft):
                return found
        wanted = f"{self.level} puzzle" if self.level else "puzzle with one solution"
        raise InputError(
            f"found no {wanted} {self._where}; try another seed or {'sketch' if self.recipe.sketch else 'size'}"
        )

    @property
    def _where(self) -> str:
        place = "on this sketch" if self.recipe.sketch else f"on a grid of {self.sketch.width}x{self.sketch.height}"
        return place + (f" with --symmetry {self.recipe.symmetry}" if self.recipe.symmetry else "")

    def _require_right(self, draft: Draft) -> None:
        try:
            check(self.rules, draft.full, draft.answer)
        except WrongAnswer as fault:
            cure = "The draw must keep that rule, and the clues must agree with it"
            raise InputError(
                f"an answer that was drawn {self._where} is wrong with its clues: {fault}\n{cure}"
            ) from None

    def _finished(self, drafter: Drafter, first: Draft) -> tuple[Board, Answer] | None:
        """Only a puzzle that is too hard with all its clues is repaired a second time, as deductions are slow."""
        draft: Draft | None = first
        for by_deduction in False, True:
            draft = draft and self._repaired(drafter, draft, by_deduction)
            if draft is None or self._is_lopsided(drafter, draft.board):
                return None
            clues = thinned(self.rules, draft)
            self.effort_left -= EFFORT_TO_DRAW * len(draft.optional)
            if self.level in ("medium", "hard") and self._is_routine(draft.with_clues(clues), draft.answer):
                return None
            board = drafter.printed(draft.with_clues(self._eased(draft, clues)))
            if self.level is None:
                return board, draft.answer
            level = level_needed(deduction := begin(self.rules, board, marks_of(board, draft.answer)))
            self._pay_for(deduction)
            if level == self.level:
                return board, draft.answer
            if DIFFICULTIES.index(level) < DIFFICULTIES.index(self.level):
                return None
        return None

    def _is_routine(self, board: Board, answer: Answer) -> bool:
        """Whether unit propagation solves it. Most drafts that are too easy show so, for far less than a rating."""
        deduction = begin(self.rules, board, marks_of(board, answer))
        self.effort_left -= EFFORT_TO_DRAW * self.cells // 2
        return len(deduction.propagated()) == deduction.open.bit_count()

    def _is_lopsided(self, drafter: Drafter, board: Board) -> bool:
        """A setting that reads image/2 sees to the symmetry of what stays. With any other it is left to chance."""
        if not self.recipe.symmetry or mentions(flattened([self.rules.extended]), "image", as_predicate=True):
            return False
        spots = {clue.spot for clue in board.layer(Layer.CLUE)}
        return spots != set(map(drafter.image, spots))

    def _repaired(self, drafter: Drafter, draft: Draft, by_deduction: bool) -> Draft | None:
        """A local search. The draft is drawn again where it is in doubt, and the change is kept unless doubt grows.

        The longer that is in vain, the wider are the changes, and the more may doubt grow for a while.
        """
        doubts_of = self._out_of_reach if by_deduction else self._in_doubt
        if (left := doubts_of(draft)) is None:
            return None
        fewest, in_vain = len(left), 0
        while left and drafter.varying and in_vain < PATIENCE and self.effort_left > 0:
            progress.report(f"{len(left):,} marks are in doubt")
            changed = draft
            for spot in self.random.sample(left, 1 + len(set(left)) // DOUBTS_TO_A_CHANGE):
                cell = self.random.choice(beside(spot)) if is_gap(spot) else spot
                changed = drafter.redrawn(changed, cell, self.random.randint(0, in_vain // 2)) or changed
            self.effort_left -= EFFORT_TO_REPAIR * self.cells
            if by_deduction and changed is not draft:  # rivals are quicker to find
                changed = self._repaired(drafter, changed, by_deduction=False) or draft
            now = None if changed is draft else doubts_of(changed)
            in_vain += 1
            if now is not None and len(now) <= max(len(left), fewest + in_vain // 3):
                draft, left = changed, now
            if len(left) < fewest:
                fewest, in_vain = len(left), 0
        return None if left else draft

    def _in_doubt(self, draft: Draft) -> Doubts:
        return doubts(self.rules, draft.full, draft.answer)

    def _out_of_reach(self, draft: Draft) -> Doubts:
        """Where the deductions stall in spite of all clues."""
        return [mark.spot for mark in self._deduced(draft.full, draft.answer, [])[1]]

    def _eased(self, draft: Draft, clues: list[Clues]) -> list[Clues]:
        """For an easy or medium puzzle, clues are put back where the deductions stall."""
        spare = [group for group in draft.optional if group not in clues]
        known: list[Mark] = []
        while spare and self.level in ("easy", "medium"):
            progress.report(f"deducing with {len(clues):,} clues")
            known, undecided = self._deduced(draft.with_clues(clues), draft.answer, known)
            if not (stalled := {mark.spot for mark in undecided}):
                break
            spare.sort(key=lambda group: min(steps_between(clue.spot, spot) for clue in group for spot in stalled))
            count = 1 + len(stalled) // STALLED_TO_A_CLUE // len(spare[0])
            clues, spare = clues + spare[:count], spare[count:]
        return clues

    def _deduced(self, board: Board, answer: Answer, known: list[Mark]) -> tuple[list[Mark], list[Mark]]:
        """Goes on from what is known. Gives what is known then, and the marks that are left undecided."""
        assert self.level
        solution = marks_of(board, answer)
        deduction = begin(self.rules, board, solution)
        deduction.learn(known)
        has_begun = self.level != "easy" or known or deduction.solved or deduction.step(1)
        solved = has_begun and advance(deduction, self.level)
        self._pay_for(deduction)
        if solved or not has_begun:
            return [], [] if solved else deduction.undecided
        decided = set(deduction.theory.marks).difference(deduction.undecided)
        # A note says that a spot stays empty, or lacks one label. It cannot say that there is no second line.
        empty = (mark for mark in decided - solution if mark.layer == Layer.LABEL or not mark.text)
        return [*decided & solution, *(mark._replace(layer=Layer.NOTE) for mark in empty)], deduction.undecided

    def _pay_for(self, deduction: Deduction) -> None:
        """Twice over, so that a difficulty which is out of reach is refused soon."""
        self.effort_left -= 2 * (EFFORT_TO_DRAW * self.cells + deduction.program.effort)


def _sketch(rules: Rules, recipe: Recipe) -> Board:
    sketch: Board = recipe.sketch or Board(recipe.height, recipe.width, declared=rules.declared)
    require_cells(sketch.height, sketch.width, MOST_CELLS, "a new rule puzzle")
    shape = {(mark.layer, mark.spot) for mark in sketch.marks if mark.layer in (Layer.BLOCK, Layer.WALL)}
    if shape != {(layer, image_of(sketch, recipe.symmetry, spot)) for layer, spot in shape}:
        raise InputError(f"--symmetry {recipe.symmetry} needs a sketch whose shape and walls have that symmetry")
    constants = {name: str(value) for name, value in (recipe.constants or {}).items()}
    for name, value in constants.items():
        if not has_constant(rules.scripts, name):
            raise InputError(f"-c {name}: the rules have no constant of this name")
        require_term(name, value)
    return replace(sketch.bare, constants={**sketch.constants, **constants})
