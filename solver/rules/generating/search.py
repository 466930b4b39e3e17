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
from solver.core.recipe import Recipe
from solver.engines.outline import outline_of
from solver.errors import InputError, WrongAnswer
from solver.rules.check import check
from solver.rules.generating.clues import Clues, ClueWriter, PuzzleDraft
from solver.rules.generating.drafts import Drafter, steps_between
from solver.rules.generating.request import described
from solver.rules.generating.rivals import conflicts_of, doubts, thinned
from solver.rules.reasoning.difficulty import Player, levels_with_techniques
from solver.rules.reasoning.techniques import LEVELS

# Effort is about microseconds, but is counted so that a seed gives the same puzzle on every run and machine.
MOST_EFFORT = 30_000_000  # at the usual size; other sizes get it in proportion
EFFORT_BY_TECHNIQUES_ALONE = 4_000_000
MOST_EFFORT_IF_CRAMPED = 600_000
MOST_CELLS_OF_A_TINY_GRID = 12
EFFORT_TO_DRAW_A_CELL = 2000
EFFORT_TO_REDRAW_A_CELL = 400
EFFORT_TO_SOLVE_A_CELL = 150
EFFORT_TO_TRY_A_CLUE = 2000
FEWEST_CELLS_PAID_FOR = 12  # on a smaller grid, the fixed costs outweigh those of the cells

REPAIRS_IN_VAIN = 30  # after so many in a row, a draft is given up
CHANGES_IN_VAIN = 12  # likewise, for changes that do not make a puzzle harder
DOUBTS_FOR_A_FURTHER_REDRAW = 20  # a draft that is in doubt in many places is redrawn in several at once
STALLED_FOR_A_FURTHER_CLUE = 20  # likewise, for the clues that are put back
MOST_CLUES_PASSED_OVER = 20
SPOTS_COMPARED = 4  # to find one at the edge of what a player has left undecided
HIGHEST_ROUTINE_RANK = 2
LEAST_SHARE_OF_CONFLICTS = 0.8  # a change that leaves fewer of a puzzle's conflicts is not worth a rating
MOST_EASINGS = 3
CLUES_SWAPPED_IN = 3  # by one change, and as many more for each change before it that was in vain
SHARE_RATED_WITH_NO_CONFLICT = 0.25  # such puzzles are mostly easy, but some kinds have hardly any others

Doubts = list[Spot] | None  # None if it is too hard to tell


class Contender(NamedTuple):
    """A puzzle with one solution."""

    draft: PuzzleDraft
    clues: list[Clues]  # the optional ones that it has
    conflicts: int = 0  # in a proof that it has no rival, which is a rough but quick measure of how hard it is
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


class Setter:
    def __init__(self, writer: ClueWriter, recipe: Recipe) -> None:
        self.writer, self.recipe, self.level = writer, recipe, recipe.difficulty
        self.rules, self.sketch, self.random = writer.rules, writer.sketch, writer.random
        self.cells = max(len(self.sketch.cells), FEWEST_CELLS_PAID_FOR)
        width, height = self.rules.declared.usual or (self.sketch.width, self.sketch.height)
        self.share_of_usual = len(self.sketch.cells) / (width * height)
        self._trusts_techniques = self.level != "hard" and {"easy", self.level} <= levels_with_techniques(self.rules)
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
            draft = self._unique(drafter, draft)
            found = self._thinned(draft) if draft else None
            if found and self.level:
                found = self._at_level(drafter, found)
            if found:
                return self.writer.printed(found.board), found.draft.answer
        raise InputError(
            f"found no {self._request}{'' if self.has_found_any else ' that has one solution'}{self._cure}"
        )

    def _may_go_on(self) -> bool:
        """A tiny or narrow grid has few drafts to try. If none of the first has one solution, it is soon refused."""
        is_cramped = (
            len(self.sketch.cells) <= MOST_CELLS_OF_A_TINY_GRID or min(self.sketch.height, self.sketch.width) < 3
        )
        if is_cramped and not self.has_found_any:
            return self.effort < MOST_EFFORT_IF_CRAMPED
        return self.effort < MOST_EFFORT * self.share_of_usual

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

    def _require_right(self, draft: PuzzleDraft) -> None:
        try:
            check(self.rules, draft.full, draft.answer)
        except WrongAnswer as fault:
            cure = "The draw must keep that rule, and the clues must agree with it"
            message = f"an answer that was drawn for a {self._request} is wrong with its clues: {fault}\n{cure}"
            raise InputError(message) from None

    # From a draft to a puzzle

    def _unique(self, drafter: Drafter, draft: PuzzleDraft) -> PuzzleDraft | None:
        """The draft, redrawn until all its clues together leave one solution. None if that fails."""
        repaired = self._repaired(drafter, draft, self._in_doubt, self._anywhere)
        if repaired is None or self._is_lopsided(drafter, repaired.board):
            return None
        self.has_found_any = True
        return repaired

    def _thinned(self, draft: PuzzleDraft) -> Contender:
        self.effort += EFFORT_TO_TRY_A_CLUE * len(draft.optional)
        clues = thinned(self.rules, draft)
        is_too_easy_at_times = self.level in ("medium", "hard")
        return Contender(draft, clues, self._conflicts(draft.with_clues(clues)) if is_too_easy_at_times else 0)

    def _conflicts(self, board: Board) -> int:
        self.effort += EFFORT_TO_SOLVE_A_CELL * self.cells
        return conflicts_of(self.rules, board)

    def _is_lopsided(self, drafter: Drafter, board: Board) -> bool:
        """Whether the clues that stay lack the symmetry. A setting that reads image/2 is trusted to keep it."""
        if not self.recipe.symmetry or outline_of(self.rules.extended).mentions("image", as_predicate=True):
            return False
        spots = {clue.spot for clue in board.layer(Layer.CLUE)}
        return spots != set(map(drafter.image, spots))

    def _repaired(
        self,
        drafter: Drafter,
        draft: PuzzleDraft,
        doubts_of: Callable[[PuzzleDraft], Doubts],
        where_to_redraw: Callable[[list[Spot]], list[Spot]],
    ) -> PuzzleDraft | None:
        """Redraws the draft where it is in doubt until no doubt is left. A change is kept unless it adds to the doubt.

        The longer that does not help, the wider the changes are, and the more the doubt may grow for a while.
        """
        if (left := doubts_of(draft)) is None:
            return None
        fewest, in_vain = len(left), 0
        while left and drafter.varying and in_vain < REPAIRS_IN_VAIN and self._may_go_on():
            progress.report(f"{len(left):,} marks are in doubt")
            changed = draft
            for spot in where_to_redraw(left):
                changed = self._redrawn(drafter, changed, spot, self.random.randint(0, in_vain // 2))
            now = None if changed is draft else doubts_of(changed)
            in_vain += 1
            if now is not None and len(now) <= max(len(left), fewest + in_vain // 3):
                draft, left = changed, now
            if len(left) < fewest:
                fewest, in_vain = len(left), 0
        return None if left else draft

    def _anywhere(self, in_doubt: list[Spot]) -> list[Spot]:
        return self.random.sample(in_doubt, 1 + len(set(in_doubt)) // DOUBTS_FOR_A_FURTHER_REDRAW)

    def _at_the_edge(self, undecided: list[Spot]) -> list[Spot]:
        """A change is likeliest to help a player beside what is solved already, where few marks are undecided."""
        some = self.random.choices(undecided, k=SPOTS_COMPARED)
        return [min(some, key=lambda spot: sum(steps_between(spot, other) <= 2 for other in undecided))]

    def _redrawn(self, drafter: Drafter, draft: PuzzleDraft, spot: Spot, radius: int) -> PuzzleDraft:
        """The draft itself if it cannot be changed there."""
        self.effort += EFFORT_TO_REDRAW_A_CELL * self.cells
        cell = self.random.choice(beside(spot)) if is_gap(spot) else spot
        return drafter.redrawn(draft, cell, radius) or draft

    def _in_doubt(self, draft: PuzzleDraft) -> Doubts:
        return doubts(self.rules, draft.full, draft.answer)

    # From a puzzle to one at the level

    def _at_level(self, drafter: Drafter, first: Contender) -> Contender | None:
        """Changes a puzzle that is too easy until it is at the level. Only promising changes are worth a rating."""
        best, in_vain = self._not_too_hard(drafter, first), 0
        while best and best.level != self.level:
            if in_vain == CHANGES_IN_VAIN or not self._may_go_on():
                return None
            progress.report(f"making the puzzle {self.level}")
            in_vain += 1
            changed = self._varied(drafter, best, boldness=in_vain)
            if (
                changed is None
                or changed.conflicts < LEAST_SHARE_OF_CONFLICTS * best.conflicts
                or changed.board == best.board
            ):
                continue
            if rated := self._not_too_hard(drafter, changed):
                in_vain = 0 if rated.hardness > best.hardness else in_vain
                best = rated if rated.level == self.level or rated.hardness >= best.hardness else best
        return best

    def _varied(self, drafter: Drafter, puzzle: Contender, boldness: int) -> Contender | None:
        """Redraws the answer in one place, if the setting allows that, and swaps some of the clues."""
        draft = puzzle.draft
        if drafter.varying:
            spot = self.random.choice(sorted(set(drafter.varying.values())))
            draft = self._redrawn(drafter, draft, spot, self.random.randint(1, 2 + boldness // 6))
        if (repaired := self._unique(drafter, draft)) is None:
            return None
        return self._thinned(self._favouring(repaired, puzzle.clues, CLUES_SWAPPED_IN * boldness))

    def _not_too_hard(self, drafter: Drafter, puzzle: Contender) -> Contender | None:
        """Rates a puzzle. If it is above the level, it gets more clues, or else is redrawn where a player is stuck."""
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
        if not drafter.varying:
            self._trusts_techniques = False  # they cannot solve it even with all its clues
            return None
        draft = self._repaired(drafter, puzzle.draft, self._out_of_reach, self._at_the_edge)
        if draft is None or self._is_lopsided(drafter, draft.board):
            return None
        puzzle = self._thinned(draft)
        return self._eased(puzzle, self._player(puzzle))

    def _out_of_reach(self, draft: PuzzleDraft) -> Doubts:
        """Where a player is stuck in spite of all the clues. Rivals are quicker to find, so they come first."""
        if self._in_doubt(draft) != []:
            return None
        return [mark.spot for mark in self._player(Contender(draft, draft.optional)).undecided]

    def _eased(self, puzzle: Contender, stuck: Player) -> Contender | None:
        """The puzzle with enough clues for the level, and rated. More are tried if the first make it too easy."""
        eased = None
        for _ in range(MOST_EASINGS):
            if (helped := self._with_more_clues(puzzle, stuck)) is None:
                break
            player = stuck if helped is puzzle else self._player(helped)
            if not player.undecided:
                eased = helped._replace(conflicts=0).rated_by(player)
                if eased.level == self.level or helped is puzzle:
                    break
        return eased

    def _with_more_clues(self, puzzle: Contender, player: Player) -> Contender | None:
        """Puts clues back near where a player is stuck, until the puzzle is solved. None if all of them do not do.

        For a medium puzzle, a clue is passed over if it leaves no conflicts, or lets only easy steps solve the puzzle.
        """
        spare = [group for group in puzzle.draft.optional if group not in puzzle.clues]
        self.random.shuffle(spare)
        has_met_level, passes = player.level == self.level, 0
        while stalled := {mark.spot for mark in player.undecided}:
            if not spare or not self._may_go_on():
                return None
            progress.report(f"solving with {len(puzzle.clues):,} clues")
            spare.sort(key=lambda group: min(steps_between(clue.spot, spot) for clue in group for spot in stalled))
            count = 1 if passes else 1 + len(stalled) // STALLED_FOR_A_FURTHER_CLUE // len(spare[0])
            more, spare = puzzle._replace(clues=puzzle.clues + spare[:count]), spare[count:]
            may_pass = self.level == "medium" and passes < MOST_CLUES_PASSED_OVER and spare
            if may_pass and puzzle.conflicts and not self._conflicts(more.board):
                passes += 1
                continue
            helped = self._player(more, player.decided)
            has_met_level |= helped.level == self.level
            if helped.undecided or has_met_level or not may_pass:
                puzzle, player = more, helped
            else:
                passes += 1
        return puzzle

    def _player(self, puzzle: Contender, known: Sequence[Mark] = ()) -> Player:
        """A player who has gone as far as the level allows. To know a hard puzzle, medium steps must fail."""
        player = Player(self.rules, self.writer.printed(puzzle.board), puzzle.draft.solution, known)
        level = "easy" if self.level == "easy" else "medium"
        # Techniques are far quicker than the reasoner, so at first only puzzles that need no more are looked for.
        if self._trusts_techniques and self.effort < EFFORT_BY_TECHNIQUES_ALONE:
            player.advance_by_techniques(level)
        else:
            player.advance(level)
        self.effort += player.effort
        return player

    def _favouring(self, draft: PuzzleDraft, kept: list[Clues], swapped_in: int) -> PuzzleDraft:
        """Orders the optional clues so that thinning keeps a few new ones, and as few `kept` ones as will do."""
        places = {group[0].spot for group in kept}
        shuffled = self.random.sample(draft.optional, len(draft.optional))
        old = [group for group in shuffled if group[0].spot in places]
        new = [group for group in shuffled if group[0].spot not in places]
        return draft._replace(optional=[*new[swapped_in:], *old, *new[:swapped_in]])
