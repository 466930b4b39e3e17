"""Redraws bits of a draft until nothing about it is in doubt: it has no rival, or a player is never stuck."""

from collections.abc import Callable

from solver.board.model import Layer, Spot, beside, is_gap
from solver.core import progress
from solver.engines.outline import outline_of
from solver.rules.generating.clues import PuzzleDraft
from solver.rules.generating.drafts import Drafter, steps_between
from solver.rules.generating.effort import TO_REDRAW, TO_RULE_OUT_RIVALS, Effort
from solver.rules.generating.rivals import doubts, some_rivals

MOST_REDRAWS_IN_VAIN = 30  # after so many in a row, a draft is given up
MOST_REDRAWS_FOR_A_STUCK_PLAYER = 12  # likewise, but each takes a rating
DOUBTS_FOR_A_FURTHER_REDRAW = 20  # a draft that has rivals in many places is redrawn in several at once
MOST_ROUNDS_OF_RIVALS = 20
RIVALS_AT_ONCE = 10
SPOTS_COMPARED = 4  # to find one at the edge of what a player has left undecided

Doubts = list[Spot] | None  # None if it is too hard to tell


class Repairer:
    def __init__(self, drafter: Drafter, effort: Effort) -> None:
        self.drafter, self.effort = drafter, effort
        self.rules, self.random = drafter.rules, drafter.random

    def made_unique(self, draft: PuzzleDraft, patience: int = MOST_REDRAWS_IN_VAIN) -> PuzzleDraft | None:
        """The draft, redrawn until all its clues together leave one solution. None if that fails."""
        if self.rules.has_part("rival"):
            repaired = self._with_rivals_ruled_out(draft)
        else:
            repaired = self._repaired(draft, self._rivals, self._anywhere, patience)
        self.effort.has_found_any |= repaired is not None
        return repaired

    def made_solvable(self, draft: PuzzleDraft, undecided: Callable[[PuzzleDraft], list[Spot]]) -> PuzzleDraft | None:
        """The draft, redrawn until a player leaves nothing `undecided`. None if that fails."""

        def stuck(changed: PuzzleDraft) -> Doubts:
            return undecided(changed) if self._rivals(changed) == [] else None  # rivals are far quicker to find

        return self._repaired(draft, stuck, self._at_the_edge, MOST_REDRAWS_FOR_A_STUCK_PLAYER)

    def redrawn(self, draft: PuzzleDraft, spot: Spot, radius: int) -> PuzzleDraft:
        """The draft with a change at a spot, or the draft itself if it cannot be changed there."""
        self.effort.spend_on_each_cell(TO_REDRAW)
        cell = self.random.choice(beside(spot)) if is_gap(spot) else spot
        return self.drafter.redrawn(draft, cell, radius) or draft

    def _with_rivals_ruled_out(self, draft: PuzzleDraft) -> PuzzleDraft | None:
        """Tells the setting of some rivals after others, until none is left. None if that goes on for too long."""
        for _ in range(MOST_ROUNDS_OF_RIVALS):
            if not (rivals := some_rivals(self.rules, draft.full, draft.answer, RIVALS_AT_ONCE)):
                return draft if self._rivals(draft) == [] and not self._is_lopsided(draft) else None
            progress.report("ruling out other answers")
            self.effort.spend_on_each_cell(TO_RULE_OUT_RIVALS)
            if not self.effort.is_left or (changed := self.drafter.without(draft, rivals)) is None:
                break
            draft = changed
        return None

    def _repaired(
        self,
        draft: PuzzleDraft,
        doubts_of: Callable[[PuzzleDraft], Doubts],
        where_to_redraw: Callable[[list[Spot]], list[Spot]],
        patience: int,
    ) -> PuzzleDraft | None:
        """Redraws the draft where it is in doubt until no doubt is left. A change is kept unless it adds to the doubt.

        The longer that does not help, the wider the changes are, and the more the doubt may grow for a while.
        """
        if (left := doubts_of(draft)) is None:
            return None
        fewest, in_vain = len(left), 0
        while left and self.drafter.varying and in_vain < patience and self.effort.is_left:
            progress.report(f"{len(left):,} marks are in doubt")
            changed = draft
            for spot in where_to_redraw(left):
                changed = self.redrawn(changed, spot, self.random.randint(0, in_vain // 2))
            now = None if changed is draft else doubts_of(changed)
            in_vain += 1
            if now is not None and len(now) <= max(len(left), fewest + in_vain // 3):
                draft, left = changed, now
            if len(left) < fewest:
                fewest, in_vain = len(left), 0
        return None if left or self._is_lopsided(draft) else draft

    def _rivals(self, draft: PuzzleDraft) -> Doubts:
        return doubts(self.rules, draft.full, draft.answer)

    def _anywhere(self, in_doubt: list[Spot]) -> list[Spot]:
        return self.random.sample(in_doubt, 1 + len(set(in_doubt)) // DOUBTS_FOR_A_FURTHER_REDRAW)

    def _at_the_edge(self, undecided: list[Spot]) -> list[Spot]:
        """A change is likeliest to help a player beside what is solved already, where few marks are undecided."""
        some = self.random.choices(undecided, k=SPOTS_COMPARED)
        return [min(some, key=lambda spot: sum(steps_between(spot, other) <= 2 for other in undecided))]

    def _is_lopsided(self, draft: PuzzleDraft) -> bool:
        """Whether the clues that stay lack the symmetry. A setting that reads image/2 is trusted to keep it."""
        if not self.drafter.recipe.symmetry or outline_of(self.rules.extended).mentions("image", as_predicate=True):
            return False
        spots = {clue.spot for clue in draft.board.layer(Layer.CLUE)}
        return spots != set(map(self.drafter.image, spots))
