"""Draws an answer at random by the parts `#program answer.` and `#program layout.`, and redraws bits of it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from clingo import Control, Function, Number, Symbol

from solver.board.facts import cell_term
from solver.board.model import Layer, Spot, cell_of, spot_of
from solver.core.encoding import BUNDLED
from solver.core.recipe import Recipe
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.engines.scripts import read_program
from solver.engines.syntax import general
from solver.rules.engines import atoms_of
from solver.rules.generating.clues import CLUE_PREDICATES, ClueWriter, PuzzleDraft, image_of
from solver.rules.generating.parts import only, words_in
from solver.rules.rules import Rules

CELL = re.compile(r"\((-?\d+),(-?\d+)\)")
TRUE = "__true"  # wraps the atoms that are shown for `#program clues.`, and are no part of the answer
AT_RANDOM = "--heuristic=Domain", "--sign-def=rnd", "--rand-freq=0.02", "--opt-mode=ignore", "--warn=none"
CONFLICTS_TO_DRAW = 3000
CONFLICTS_TO_DRAW_A_CELL = 10  # on top of those
CONFLICTS_TO_REDRAW = 50
CONFLICTS_TO_RULE_OUT = 1000
WIDEST_WINDOW = 4  # a redraw changes nothing that is more steps away from the cell that must change
FAILURES_TO_SKIP_A_WINDOW = 4  # in some puzzles a change never fits into a narrow window


class Drafter:
    """One grounding of the parts that draw an answer, with its own luck."""

    def __init__(self, writer: ClueWriter, recipe: Recipe) -> None:
        self.writer, self.recipe = writer, recipe
        self.rules, self.sketch, self.random = writer.rules, writer.sketch, writer.random
        self.impossible = False  # set by `drawn` if the parts allow no answer
        is_layout = self.rules.has_part("layout")
        script = only(self.rules.extended, "answer", "layout" if is_layout else "base")
        neighbours = [read_program(BUNDLED / "common/grid.lp")] if is_layout else []
        options = [*AT_RANDOM, f"--seed={self.random.getrandbits(31)}"]
        self._control = ground(script, self._facts(), options, neighbours)
        self._control.enable_cleanup = False
        show_truths(self._control, self.rules)
        self.varying = self._literals_at(["varies/2"])
        self._places = self.varying | self._literals_at(self.rules.shown.outputs)
        self._failures = Counter[int]()  # of redraws, by their window
        self._narrowest_that_worked = WIDEST_WINDOW
        self._rival_numbers = count(1)

    def _facts(self) -> str:
        lines = atoms_of(self.rules).facts(self.sketch).splitlines()
        if self.sketch.layer(Layer.BORDER):
            lines.append("sketched(rooms).")
        else:  # a grid with no borders has no rooms yet, rather than one large room
            lines = [line for line in lines if not line.startswith("room(")]
        lines += (f"#show {signature}." for signature in self.rules.shown.outputs)
        lines += (f"sketched({cell_term(cell)})." for cell in self.sketch.clues)
        if self.recipe.difficulty:
            lines.append(f"difficulty({self.recipe.difficulty}).")
        luck = {cell: self.random.randrange(100) for cell in self.sketch.cells}
        for cell in self.sketch.cells:
            image = cell_of(self.image(spot_of(cell)))
            lines.append(f"luck({cell_term(cell)},{luck[min(cell, image)]}).")
            if self.recipe.symmetry:
                lines.append(f"image({cell_term(cell)},{cell_term(image)}).")
        return "\n".join(lines)

    def _literals_at(self, signatures: Iterable[str]) -> dict[int, Spot]:
        """The literals of some predicates' atoms that are not facts, each with the first cell that its atom names."""
        places = {}
        for name, _, arity in (signature.partition("/") for signature in signatures):
            for atom in self._control.symbolic_atoms.by_signature(name, int(arity)):
                if atom.literal and not atom.is_fact and (cell := CELL.search(str(atom.symbol))):
                    places[atom.literal] = spot_of((int(cell[1]), int(cell[2])))
        return places

    def image(self, spot: Spot) -> Spot:
        return image_of(self.sketch, self.recipe.symmetry, spot)

    def drawn(self) -> PuzzleDraft | None:
        """A new draft, or None if the search takes too long or the request is `impossible`.

        The setting's heuristics may lead the search astray, so a second search goes without them.
        """
        conflicts = CONFLICTS_TO_DRAW + CONFLICTS_TO_DRAW_A_CELL * len(self.sketch.cells)
        if (draft := self._solved([], conflicts)) or self.impossible:
            return draft
        return self._solved_unsteered([], 3 * conflicts)

    def without(self, draft: PuzzleDraft, rivals: Iterable[Sequence[Symbol]]) -> PuzzleDraft | None:
        """The draft's answer in a puzzle that none of these rivals solves, nor any that was named before."""
        for atoms in rivals:
            number = Number(next(self._rival_numbers))
            with self._control.backend() as backend:
                for atom in atoms:
                    backend.add_rule([backend.add_atom(Function("rival", [number, atom]))])
            self._control.ground([("rival", [number])])
        answer = [literal for literal in draft.literals if abs(literal) not in self.varying]
        return self._solved_unsteered(answer, CONFLICTS_TO_RULE_OUT)

    def redrawn(self, draft: PuzzleDraft, cell: Spot, radius: int) -> PuzzleDraft | None:
        """The draft with a change in one cell, or None if none is found.

        All else is held fixed outside a window round that cell. The window starts at `radius`, and grows if it must.
        """
        if not (here := [literal for literal in draft.literals if self.varying.get(abs(literal)) == cell]):
            return None
        change, centres = -self.random.choice(here), (cell, self.image(cell))
        away = {place: min(steps_between(place, centre) for centre in centres) for place in set(self._places.values())}
        for window in range(min(radius, WIDEST_WINDOW), WIDEST_WINDOW + 1):
            if window < self._narrowest_that_worked and self._failures[window] >= FAILURES_TO_SKIP_A_WINDOW:
                continue
            held = [literal for literal in draft.literals if away[self._places[abs(literal)]] > window]
            if found := self._solved([change, *held], CONFLICTS_TO_REDRAW):
                self._narrowest_that_worked = min(self._narrowest_that_worked, window)
                return found
            self._failures[window] += 1
        return None

    def _solved_unsteered(self, assumptions: list[int], conflicts: int) -> PuzzleDraft | None:
        """Without the setting's heuristics, the search keeps close to where it has been."""
        solver: Any = self._control.configuration.solver
        solver.heuristic, solver.save_progress = "Vsids", "1"
        draft = self._solved(assumptions, conflicts)
        solver.heuristic, solver.save_progress = "Domain", "0"
        return draft

    def _solved(self, assumptions: list[int], conflicts: int) -> PuzzleDraft | None:
        self._control.configuration.solve.solve_limit = str(conflicts)  # type: ignore[union-attr]
        with self._control.solve(assumptions, yield_=True) as models:
            if (model := next(iter(models), None)) is None:
                self.impossible = not assumptions and bool(models.get().unsatisfiable)
                return None
            shown = shown_atoms(model)
            literals = [literal if model.is_true(literal) else -literal for literal in self._places]
        return draft_of(self.writer, shown)._replace(literals=literals)


def show_truths(control: Control, rules: Rules) -> None:
    """Shows the atoms that `#program clues.` may read. That is several times faster than asking a model for each."""
    names = words_in(rules, "clues").union(CLUE_PREDICATES)
    lines = []
    for name, arity, positive in control.symbolic_atoms.signatures:
        if name in names:
            atom = general(f"{'' if positive else '-'}{name}/{arity}")
            lines.append(f"#show {TRUE}({atom}) : {atom}.")
    control.add(TRUE, [], "".join(lines))
    control.ground([(TRUE, [])])


def draft_of(writer: ClueWriter, shown: str) -> PuzzleDraft:
    """Reads a model that shows an answer, and also the atoms of `show_truths`."""
    atoms = sorted(shown.splitlines())
    truths = [atom[len(TRUE) + 1 : -1] for atom in atoms if atom.startswith(TRUE)]
    answer = "\n".join(atom for atom in atoms if not atom.startswith(TRUE))
    return writer.draft(atoms_of(writer.rules).read(writer.sketch, answer), truths)


def steps_between(one: Spot, other: Spot) -> int:
    """How many moves from cell to neighbouring cell lead from one spot to the other."""
    return (abs(one[0] - other[0]) + abs(one[1] - other[1])) // 2
