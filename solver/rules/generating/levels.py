"""Brings a puzzle that has one solution to the level that is asked for.

One that is too hard gets clues back where a player is stuck, or else is redrawn there. One that is too easy is changed
a little, again and again, and each change is kept unless it makes the puzzle easier still. In some kinds a new draft
is the quicker way, so the first drafts get few changes, and later ones more.

A rating takes several times as long as a change. So changes are first screened by their *conflicts*: how many dead ends
the solver meets in proving that the puzzle has one solution.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from solver.board.model import Board, Mark, Spot
from solver.core import progress
from solver.rules.generating.clues import Clues, ClueWriter, PuzzleDraft
from solver.rules.generating.drafts import steps_between
from solver.rules.generating.effort import TO_COUNT_CONFLICTS, TO_TRY_A_CLUE, Effort
from solver.rules.generating.repairs import Repairer
from solver.rules.generating.rivals import conflicts_of, thinned
from solver.rules.reasoning.difficulty import Player, levels_with_techniques
from solver.rules.reasoning.techniques import HIGHEST_ROUTINE_RANK, LEVELS

# Making a puzzle harder
SHARE_FOR_CHANGES = 0.3  # one draft's changes may take so much of the effort that all the new drafts have taken
MOST_CHANGES_IN_VAIN = 12  # after so many in a row, the puzzle is given up
MOST_REDRAWS_AFTER_A_CHANGE = 6  # in vain, to be rid of the rivals that the change has let in
CLUES_SWAPPED_IN = 3  # by one change, and as many more for each change before it that was in vain
LEAST_SHARE_OF_CONFLICTS = 0.8  # a change that leaves fewer of a puzzle's conflicts is not worth a rating
SHARE_RATED_WITH_NO_CONFLICT = 0.25  # where clues can be left out, a puzzle with no conflict is seldom above easy

# Making a puzzle easier
UNDECIDED_SPOTS_FOR_A_FURTHER_CLUE = 20  # a player who is stuck early gets several clues at once
HEAD_START_OF_A_FAVOURED_CLUE = 1.5  # it is put back before others that are so many steps nearer
MOST_EFFORT_BY_TECHNIQUES_ALONE = 4_000_000


class Contender(NamedTuple):
    """A puzzle with one solution."""

    draft: PuzzleDraft
    clues: list[Clues]  # the optional ones that it has
    conflicts: int = 0
    level: str | None = None  # once it is rated
    steps: tuple[int, ...] = ()  # how many its rating took of each rank that is not routine, the highest rank first

    @property
    def board(self) -> Board:
        return self.draft.with_clues(self.clues)

    @property
    def hardness(self) -> tuple[tuple[int, ...], int]:
        return self.steps, self.conflicts

    def rated_by(self, player: Player) -> "Contender":
        ranks = player.ranks
        steps = tuple(ranks[rank] for rank in range(LEVELS["hard"], HIGHEST_ROUTINE_RANK, -1))
        return self._replace(level=player.level, steps=steps)


class Leveller:
    def __init__(self, writer: ClueWriter, level: str, effort: Effort) -> None:
        self.writer, self.level, self.effort = writer, level, effort
        self.rules, self.random = writer.rules, writer.random
        self._spent_on_changes = 0.0
        self._trusts_techniques = level != "hard" and {"easy", level} <= levels_with_techniques(self.rules)

    def at_level(self, repairer: Repairer, draft: PuzzleDraft) -> Contender | None:
        """A puzzle of the level, made from a draft that has one solution. None if this draft leads to none."""
        found = self._not_too_hard(repairer, self._thinned(draft))
        if found is None or found.level == self.level:
            return found
        before = self.effort.spent
        allowance = SHARE_FOR_CHANGES * (before - self._spent_on_changes)
        found = self._made_harder(repairer, found, deadline=before + allowance)
        self._spent_on_changes += self.effort.spent - before
        return found

    def _thinned(self, draft: PuzzleDraft) -> Contender:
        self.effort.spent += TO_TRY_A_CLUE * len(draft.optional)
        puzzle = Contender(draft, thinned(self.rules, draft))
        return puzzle if self.level == "easy" else puzzle._replace(conflicts=self._conflicts(puzzle))

    def _conflicts(self, puzzle: Contender) -> int:
        self.effort.spend_on_each_cell(TO_COUNT_CONFLICTS)
        return conflicts_of(self.rules, puzzle.board)

    def _player(self, puzzle: Contender, known: Sequence[Mark] = ()) -> Player:
        """A player who has gone as far as the level allows. A hard puzzle is one at which medium steps fail."""
        player = Player(self.rules, self.writer.printed(puzzle.board), puzzle.draft.solution, known)
        level = "easy" if self.level == "easy" else "medium"
        # Techniques are far quicker than the reasoner, so at first only puzzles that need no more are looked for.
        if self._trusts_techniques and self.effort.spent < MOST_EFFORT_BY_TECHNIQUES_ALONE:
            player.advance_by_techniques(level)
        else:
            player.advance(level)
        self.effort.spent += player.effort
        return player

    # Harder

    def _made_harder(self, repairer: Repairer, best: Contender, deadline: float) -> Contender | None:
        in_vain = 0
        while best.level != self.level:
            if in_vain == MOST_CHANGES_IN_VAIN or self.effort.spent > deadline or not self.effort.is_left:
                return None
            progress.report(f"making the puzzle {self.level}")
            in_vain += 1
            changed = self._varied(repairer, best, boldness=in_vain)
            if changed and _is_promising(changed, best) and (rated := self._not_too_hard(repairer, changed)):
                if rated.hardness > best.hardness:
                    in_vain = 0
                if rated.hardness >= best.hardness or rated.level == self.level:
                    best = rated
        return best

    def _varied(self, repairer: Repairer, puzzle: Contender, boldness: int) -> Contender | None:
        """Redraws the answer in one place, if the setting allows that, and swaps some of the clues."""
        draft: PuzzleDraft | None = puzzle.draft
        if places := sorted(set(repairer.drafter.varying.values())):
            radius = self.random.randint(1, 2 + boldness // 6)
            draft = repairer.redrawn(puzzle.draft, self.random.choice(places), radius)
            draft = repairer.made_unique(draft, MOST_REDRAWS_AFTER_A_CHANGE)
        return self._thinned(self._reordered(draft, puzzle.clues, CLUES_SWAPPED_IN * boldness)) if draft else None

    def _reordered(self, draft: PuzzleDraft, kept: list[Clues], swapped_in: int) -> PuzzleDraft:
        """Orders the optional clues so that thinning keeps a few new ones, and as few `kept` ones as will do."""
        places = {group[0].spot for group in kept}
        shuffled = self.random.sample(draft.optional, len(draft.optional))
        old = [group for group in shuffled if group[0].spot in places]
        new = [group for group in shuffled if group[0].spot not in places]
        return draft._replace(optional=[*new[swapped_in:], *old, *new[:swapped_in]])

    # Easier

    def _not_too_hard(self, repairer: Repairer, puzzle: Contender) -> Contender | None:
        """Rates a puzzle, and eases it if it is above the level. One that is very likely too easy may stay unrated."""
        seems_too_easy = self.level != "easy" and puzzle.draft.optional and not puzzle.conflicts
        if seems_too_easy and self.random.random() > SHARE_RATED_WITH_NO_CONFLICT:
            return puzzle
        player = self._player(puzzle)
        if not player.undecided:
            return puzzle.rated_by(player)
        if self.level == "hard":
            return puzzle._replace(level="hard")
        if eased := self._eased(puzzle, player):
            return eased
        if not repairer.drafter.varying:
            self._trusts_techniques = False  # they cannot solve it even with all its clues
            return None
        if (draft := repairer.made_solvable(puzzle.draft, self._undecided_with_all_clues)) is None:
            return None
        puzzle = self._thinned(draft)
        return self._eased(puzzle, self._player(puzzle))

    def _undecided_with_all_clues(self, draft: PuzzleDraft) -> list[Spot]:
        return [mark.spot for mark in self._player(Contender(draft, draft.optional)).undecided]

    def _eased(self, puzzle: Contender, stuck: Player) -> Contender | None:
        """The puzzle with enough clues to be at most of the level, and rated. It may turn out easier than that."""
        if (helped := self._with_more_clues(puzzle, stuck)) is None:
            return None
        player = stuck if helped is puzzle else self._player(helped)
        return None if player.undecided else helped._replace(conflicts=0).rated_by(player)

    def _with_more_clues(self, puzzle: Contender, player: Player) -> Contender | None:
        """Puts clues back near where a player is stuck, until the puzzle is solved. None if all of them do not do."""
        spare = [group for group in puzzle.draft.optional if group not in puzzle.clues]
        self.random.shuffle(spare)
        while undecided := {mark.spot for mark in player.undecided}:
            if not spare or not self.effort.is_left:
                return None
            progress.report(f"solving with {len(puzzle.clues):,} clues")
            spare.sort(key=partial(_remoteness, puzzle.draft, undecided))
            count = 1 + len(undecided) // UNDECIDED_SPOTS_FOR_A_FURTHER_CLUE // len(spare[0])
            puzzle, spare = puzzle._replace(clues=puzzle.clues + spare[:count]), spare[count:]
            player = self._player(puzzle, player.decided)
        return puzzle


def _remoteness(draft: PuzzleDraft, undecided: Iterable[Spot], group: Clues) -> float:
    steps = min(steps_between(clue.spot, spot) for clue in group for spot in undecided)
    return steps - HEAD_START_OF_A_FAVOURED_CLUE * (group in draft.favoured)


def _is_promising(changed: Contender, best: Contender) -> bool:
    return changed.conflicts >= LEAST_SHARE_OF_CONFLICTS * best.conflicts and changed.board != best.board
