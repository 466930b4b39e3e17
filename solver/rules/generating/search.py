"""Searches for a puzzle that has one solution and the level that is asked for.

A draft is drawn at random, and redrawn where it has rivals or is too hard. Then its spare clues are left out, and for
an easy or medium puzzle some are put back. A puzzle that comes out too easy is changed a little, again and again, and
each change is kept unless it makes the puzzle easier still.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.board.answer import Answer
from solver.board.model import Board, Layer, Mark, Spot, beside, is_gap
from solver.core import progress
from solver.core.recipe import DIFFICULTIES, Recipe
from solver.engines.outline import outline_of
from solver.errors import InputError, WrongAnswer
from solver.rules.check import check
from solver.rules.generating.clues import Clues, ClueWriter, Draft
from solver.rules.generating.drafts import Drafter, steps_between
from solver.rules.generating.request import described
from solver.rules.generating.rivals import doubts, thinned
from solver.rules.reasoning.difficulty import Player

# Effort is about microseconds, but is counted so that a seed gives the same puzzle on every run and machine.
MOST_EFFORT = 30_000_000  # at the usual size; other sizes get more or less
LEAST_EFFORT = 500_000
EFFORT_TO_DRAW_A_CELL = 2000
EFFORT_TO_REDRAW_A_CELL = 400
EFFORT_TO_TRY_A_CLUE = 2000
FEWEST_CELLS_PAID_FOR = 12  # on a smaller grid, the fixed costs outweigh those of the cells

REPAIRS_IN_VAIN = 30  # after so many in a row, a draft is given up
CHANGES_IN_VAIN = 12  # likewise, for changes that do not make a puzzle harder
DOUBTS_FOR_A_FURTHER_REDRAW = 20  # a draft that is in doubt in many places is redrawn in several at once
STALLED_FOR_A_FURTHER_CLUE = 20  # likewise, for the clues that are put back
CLUES_SWAPPED_IN = 3  # by one change

Doubts = list[Spot] | None  # None if it is too hard to tell


class Candidate(NamedTuple):
    """A puzzle with one solution that is not above the level that is asked for."""

    draft: Draft
    clues: list[Clues]  # the optional ones that it has
    board: Board  # as it would be printed
    is_at_level: bool
    work: float = 0  # how much it asks of a player, if it is below the level


class Setter:
    def __init__(self, writer: ClueWriter, recipe: Recipe) -> None:
        self.writer, self.recipe, self.level = writer, recipe, recipe.difficulty
        self.rules, self.sketch, self.random = writer.rules, writer.sketch, writer.random
        self.cells = max(len(self.sketch.cells), FEWEST_CELLS_PAID_FOR)
        width, height = self.rules.declared.usual or (self.sketch.width, self.sketch.height)
        self.share_of_usual = len(self.sketch.cells) / (width * height)
        self.effort = 0.0
        self.has_found_any = False  # a puzzle with one solution, at whatever level

    def puzzle(self) -> tuple[Board, Answer]:
        while self._may_go_on():
            progress.report("drawing an answer")
            self.effort += EFFORT_TO_DRAW_A_CELL * self.cells
            drafter = Drafter(self.writer, self.recipe)
            draft = drafter.drawn()
            if drafter.impossible:
                raise InputError(f"the rules and setting allow no {self._request}{self._cure}")
            if draft is None:
                self.effort += 4 * EFFORT_TO_DRAW_A_CELL * self.cells
                continue
            self._require_right(draft)
            if (candidate := self._finished(drafter, draft)) and (found := self._hardened(drafter, candidate)):
                return found.board, found.draft.answer
        raise InputError(
            f"found no {self._request}{'' if self.has_found_any else ' that has one solution'}{self._cure}"
        )

    def _may_go_on(self) -> bool:
        """A small grid has few drafts to try. If none of the first has one solution, it is refused all the sooner."""
        share = self.share_of_usual
        if share < 1:
            share **= 1.5 if self.has_found_any else 3
        return self.effort < max(MOST_EFFORT * share, LEAST_EFFORT)

    @property
    def _request(self) -> str:
        return described(self.rules, self.recipe, self.sketch)

    @property
    def _cure(self) -> str:
        usual = self.rules.declared.usual
        if self.recipe.sketch:
            return "; try a sketch with less in it"
        if usual and usual != (self.sketch.width, self.sketch.height):
            return f"; try the usual size, {usual[0]}x{usual[1]}"
        return "; try another size"

    def _require_right(self, draft: Draft) -> None:
        try:
            check(self.rules, draft.full, draft.answer)
        except WrongAnswer as fault:
            cure = "The draw must keep that rule, and the clues must agree with it"
            message = f"an answer that was drawn for a {self._request} is wrong with its clues: {fault}\n{cure}"
            raise InputError(message) from None

    # From a draft to a puzzle

    def _finished(self, drafter: Drafter, draft: Draft, earlier: Candidate | None = None) -> Candidate | None:
        """Makes a puzzle of a draft, if it can. If the draft comes from an `earlier` puzzle, most clues stay."""
        repaired = self._repaired(drafter, draft, self._in_doubt)
        self.has_found_any |= repaired is not None
        if repaired and self.level in ("easy", "medium"):
            repaired = self._repaired(drafter, repaired, self._out_of_reach)
        if repaired is None or self._is_lopsided(drafter, repaired.board):
            return None
        draft = self._favouring(repaired, earlier.clues) if earlier else repaired
        self.effort += EFFORT_TO_TRY_A_CLUE * len(draft.optional)
        clues = self._eased(draft, thinned(self.rules, draft))
        return self._rated(draft, clues)

    def _rated(self, draft: Draft, clues: list[Clues]) -> Candidate | None:
        board = self.writer.printed(draft.with_clues(clues))
        if self.level is None:
            return Candidate(draft, clues, board, is_at_level=True)
        player = Player(self.rules, board, draft.solution)
        level = player.level()
        self.effort += player.effort
        if DIFFICULTIES.index(level) > DIFFICULTIES.index(self.level):
            return None
        return Candidate(draft, clues, board, level == self.level, player.work)

    def _is_lopsided(self, drafter: Drafter, board: Board) -> bool:
        """Whether the clues that stay lack the symmetry. A setting that reads image/2 is trusted to keep it."""
        if not self.recipe.symmetry or outline_of(self.rules.extended).mentions("image", as_predicate=True):
            return False
        spots = {clue.spot for clue in board.layer(Layer.CLUE)}
        return spots != set(map(drafter.image, spots))

    def _repaired(self, drafter: Drafter, draft: Draft, doubts_of: Callable[[Draft], Doubts]) -> Draft | None:
        """Redraws the draft where it is in doubt until no doubt is left. A change is kept unless it adds to the doubt.

        The longer that does not help, the wider the changes are, and the more the doubt may grow for a while.
        """
        if (left := doubts_of(draft)) is None:
            return None
        fewest, in_vain = len(left), 0
        while left and drafter.varying and in_vain < REPAIRS_IN_VAIN and self._may_go_on():
            progress.report(f"{len(left):,} marks are in doubt")
            changed = draft
            for spot in self.random.sample(left, 1 + len(set(left)) // DOUBTS_FOR_A_FURTHER_REDRAW):
                changed = self._redrawn(drafter, changed, spot, self.random.randint(0, in_vain // 2))
            now = None if changed is draft else doubts_of(changed)
            in_vain += 1
            if now is not None and len(now) <= max(len(left), fewest + in_vain // 3):
                draft, left = changed, now
            if len(left) < fewest:
                fewest, in_vain = len(left), 0
        return None if left else draft

    def _redrawn(self, drafter: Drafter, draft: Draft, spot: Spot, radius: int) -> Draft:
        """The draft itself if it cannot be changed there."""
        self.effort += EFFORT_TO_REDRAW_A_CELL * self.cells
        cell = self.random.choice(beside(spot)) if is_gap(spot) else spot
        return drafter.redrawn(draft, cell, radius) or draft

    def _in_doubt(self, draft: Draft) -> Doubts:
        return doubts(self.rules, draft.full, draft.answer)

    def _out_of_reach(self, draft: Draft) -> Doubts:
        """Where a player of the level gets stuck in spite of all the clues. A rival always leaves a player stuck."""
        return [mark.spot for mark in self._played(draft, draft.optional).undecided]

    def _eased(self, draft: Draft, clues: list[Clues]) -> list[Clues]:
        """For an easy or medium puzzle, puts clues back near where a player gets stuck."""
        spare = [group for group in draft.optional if group not in clues]
        known: list[Mark] = []
        while spare and self.level in ("easy", "medium"):
            progress.report(f"solving with {len(clues):,} clues")
            player = self._played(draft, clues, known)
            if not (stalled := {mark.spot for mark in player.undecided}):
                break
            known = player.decided
            spare.sort(key=lambda group: min(steps_between(clue.spot, spot) for clue in group for spot in stalled))
            count = 1 + len(stalled) // STALLED_FOR_A_FURTHER_CLUE // len(spare[0])
            clues, spare = clues + spare[:count], spare[count:]
        return clues

    def _played(self, draft: Draft, clues: list[Clues], known: Sequence[Mark] = ()) -> Player:
        """A player of the level who has gone as far as possible from the marks that are `known`."""
        assert self.level
        player = Player(self.rules, draft.with_clues(clues), draft.solution, known)
        player.advance(self.level)
        self.effort += player.effort
        return player

    # From a puzzle that is too easy to one at the level

    def _hardened(self, drafter: Drafter, best: Candidate) -> Candidate | None:
        in_vain = 0
        while not best.is_at_level:
            if in_vain == CHANGES_IN_VAIN or not self._may_go_on() or not (drafter.varying or best.draft.optional):
                return None
            progress.report(f"making the puzzle {self.level}")
            in_vain += 1
            draft = best.draft
            if drafter.varying:
                spot = self.random.choice(sorted(set(drafter.varying.values())))
                draft = self._redrawn(drafter, draft, spot, self.random.randint(1, 2))
            if (changed := self._finished(drafter, draft, best)) and (changed.is_at_level or changed.work >= best.work):
                in_vain = 0 if changed.work > best.work else in_vain
                best = changed
        return best

    def _favouring(self, draft: Draft, kept: list[Clues]) -> Draft:
        """Orders the optional clues so that thinning keeps a few new ones, and as few `kept` ones as will do."""
        places = {group[0].spot for group in kept}
        shuffled = self.random.sample(draft.optional, len(draft.optional))
        old = [group for group in shuffled if group[0].spot in places]
        new = [group for group in shuffled if group[0].spot not in places]
        return draft._replace(optional=[*new[CLUES_SWAPPED_IN:], *old, *new[:CLUES_SWAPPED_IN]])
