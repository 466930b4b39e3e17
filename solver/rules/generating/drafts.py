"""Runs the `#program` parts that say how a puzzle is made: an answer at random, and the clues that fit it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from clingo import Symbol
from clingo.ast import ASTType

from solver.board.answer import Answer
from solver.board.facts import cell_term, facts
from solver.board.forms.logic import with_facts
from solver.board.model import Board, Layer, Mark, Spot, cell_of, spot_of
from solver.core.encoding import BUNDLED, Script, flattened
from solver.core.recipe import Recipe
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.engines.scripts import having, read_program
from solver.engines.syntax import general
from solver.errors import InputError
from solver.rules.engines import atoms_of
from solver.rules.rules import Rules

PART = re.compile(r"#program\s+(\w+)\s*\.")
CELL = re.compile(r"\((-?\d+),(-?\d+)\)")
VALUE = re.compile(r',(\([^()]*\)|"[^"]*"|[^,()]*)\)$')  # of a clue fact; the rest is its place
CLUE_FACTS = "clue", "corner_clue", "edge_clue", "outside_clue", "outside_list", "room"
TRUE = "__true"
AT_RANDOM = "--heuristic=Domain", "--sign-def=rnd", "--rand-freq=0.02", "--opt-mode=ignore", "--warn=none"
CONFLICTS_TO_DRAW = 3000  # and ten for each cell
CONFLICTS_TO_REDRAW = 200
WIDEST_WINDOW = 4  # steps from the cell that must change

Clues = tuple[Mark, ...]  # that come and go together


class Draft(NamedTuple):
    board: Board  # with all that must stay
    optional: list[Clues]  # in a random order
    answer: Answer
    held: Sequence[int]  # the literals that would draw it again

    def with_clues(self, groups: Iterable[Clues]) -> Board:
        """Each takes the place of any clue on its spot."""
        added = [clue for group in groups for clue in group]
        spots = {clue.spot for clue in added}
        return self.board.changed(added, (clue for clue in self.board.layer(Layer.CLUE) if clue.spot in spots))

    @property
    def full(self) -> Board:
        return self.with_clues(self.optional)


class Drafter:
    """One grounding, with its own luck, of the parts that draw an answer."""

    def __init__(self, rules: Rules, sketch: Board, recipe: Recipe, random: Random) -> None:
        self.rules, self.sketch, self.recipe, self.random = rules, sketch, recipe, random
        self.impossible = False  # known after `drawn`
        self._blank = Board(sketch.height, sketch.width, declared=sketch.declared)
        is_layout = has_part(rules.extended, "layout")
        script = _only(rules.extended, "answer", "layout" if is_layout else "base")
        neighbours = [read_program(BUNDLED / "common/grid.lp")] if is_layout else []
        self._control = ground(script, self._facts(), [*AT_RANDOM, f"--seed={random.getrandbits(31)}"], neighbours)
        self._control.enable_cleanup = False
        self._show_truths()
        self.varying = self._literals_at(["varies/2"])
        self._places = self.varying | self._literals_at(rules.shown.outputs)

    def _facts(self) -> str:
        lines = atoms_of(self.rules).facts(self.sketch).splitlines()
        if self.sketch.layer(Layer.BORDER):
            lines.append("sketched(rooms).")
        else:  # that is not one large room, but none yet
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

    def _show_truths(self) -> None:
        """The atoms that `#program clues.` may read are shown too. To ask a model for each is several times slower."""
        names = {*re.findall(r"\w+", _text_of(self.rules.extended, "clues")), *CLUE_FACTS}
        lines = []
        for name, arity, positive in self._control.symbolic_atoms.signatures:
            if name in names:
                atom = general(f"{'' if positive else '-'}{name}/{arity}")
                lines.append(f"#show {TRUE}({atom}) : {atom}.")
        self._control.add(TRUE, [], "".join(lines))
        self._control.ground([(TRUE, [])])

    def _literals_at(self, signatures: Iterable[str]) -> dict[int, Spot]:
        """The open atoms of some predicates, each with the first cell that it names."""
        places = {}
        for name, _, arity in (signature.partition("/") for signature in signatures):
            for atom in self._control.symbolic_atoms.by_signature(name, int(arity)):
                if atom.literal and not atom.is_fact and (cell := CELL.search(str(atom.symbol))):
                    places[atom.literal] = spot_of((int(cell[1]), int(cell[2])))
        return places

    def image(self, spot: Spot) -> Spot:
        return image_of(self.sketch, self.recipe.symmetry, spot)

    def drawn(self) -> Draft | None:
        """None if the search is too long, or `impossible`. Wishes that lead it astray are given up for a while."""
        conflicts = CONFLICTS_TO_DRAW + 10 * len(self.sketch.cells)
        if (draft := self._solved([], conflicts)) or self.impossible:
            return draft
        solver: Any = self._control.configuration.solver
        solver.heuristic, solver.save_progress = "Vsids", "1"
        draft = self._solved([], 3 * conflicts)
        solver.heuristic, solver.save_progress = "Domain", "0"
        return draft

    def redrawn(self, draft: Draft, cell: Spot, radius: int) -> Draft | None:
        """With a change in a cell, and none outside the smallest window that allows one, from this radius up."""
        if not (here := [literal for literal in draft.held if self.varying.get(abs(literal)) == cell]):
            return None
        change, centres = -self.random.choice(here), (cell, self.image(cell))
        away = {place: min(steps_between(place, centre) for centre in centres) for place in set(self._places.values())}
        for window in range(min(radius, WIDEST_WINDOW), WIDEST_WINDOW + 1):
            held = [literal for literal in draft.held if away[self._places[abs(literal)]] > window]
            if found := self._solved([change, *held], CONFLICTS_TO_REDRAW):
                return found
        return None

    def _solved(self, assumptions: list[int], conflicts: int) -> Draft | None:
        self._control.configuration.solve.solve_limit = str(conflicts)  # type: ignore[union-attr]
        with self._control.solve(assumptions, yield_=True) as models:
            if (model := next(iter(models), None)) is None:
                self.impossible = not assumptions and bool(models.get().unsatisfiable)
                return None
            shown = sorted(shown_atoms(model).splitlines())
            held = [literal if model.is_true(literal) else -literal for literal in self._places]
        truths = [atom[len(TRUE) + 1 : -1] for atom in shown if atom.startswith(TRUE)]
        answer = atoms_of(self.rules).read(self.sketch, "\n".join(atom for atom in shown if not atom.startswith(TRUE)))
        return Draft(*self._clued(truths), answer, held)

    def _clued(self, truths: list[str]) -> tuple[Board, list[Clues]]:
        constants = facts(Board(constants=self.sketch.constants))
        derived = self._derived("clues", constants + "".join(f"{atom}." for atom in truths))
        chosen = [atom for atom in truths if atom.partition("(")[0] in CLUE_FACTS]
        staying = self._marks([*chosen, *(str(fact) for (fact,) in derived["stays", 1])])
        board = replace(self.sketch, marks=staying.union(m for m in self.sketch.marks if m.layer != Layer.CLUE))

        in_cells = [f"clue({cell},{value})" for cell, value in derived["fits", 2]]
        anywhere = [str(fact) for (fact,) in derived["fits", 1]]
        self.random.shuffle(in_cells)  # several may fit one place
        self.random.shuffle(anywhere)
        fitting = [clue for clue in self._marks(in_cells) if Layer.CLUE not in board.at(clue.spot)]
        return self._grouped(board, {clue.spot: clue for clue in [*fitting, *self._marks(anywhere)]})

    def _grouped(self, board: Board, fitting: dict[Spot, Mark]) -> tuple[Board, list[Clues]]:
        """A clue comes only with its image, unless it goes with a black cell, a room, or just two of the sides."""
        taken = {clue.spot for clue in board.layer(Layer.CLUE)}
        groups, needed = defaultdict(list), []
        for spot, clue in sorted(fitting.items()):
            image = self.image(spot)
            if spot in taken or (image not in fitting and (board.layer(Layer.BORDER) or not board.covers(spot))):
                groups[spot].append(clue)
            elif image in taken:
                needed.append(clue)
            elif image in fitting:
                groups[min(spot, image)].append(clue)
        return board.changed(needed), self.random.sample([*map(tuple, groups.values())], len(groups))

    def printed(self, board: Board) -> Board:
        if not has_part(self.rules.extended, "print"):
            return board
        clues = [f"clue({cell},{value})" for cell, value in self._derived("print", facts(board))["printed", 2]]
        return board.with_clues({**board.clues, **{cell_of(clue.spot): clue.text for clue in self._marks(clues)}})

    def _derived(self, part: str, given: str) -> dict[tuple[str, int], list[Sequence[Symbol]]]:
        """The arguments of what a part derives, by signature and in order."""
        shown = "#show fits/1. #show fits/2. #show stays/1. #show printed/2."
        control = ground(_only(self.rules.extended, part), given + shown, ["--warn=none"])
        found = defaultdict(list)
        with control.solve(yield_=True) as models:
            if (model := next(iter(models), None)) is None:
                raise InputError(f"`#program {part}.` has no answer set; it should only derive", self.rules.script.name)
            for atom in sorted(model.symbols(shown=True)):
                found[atom.name, len(atom.arguments)].append(atom.arguments)
        return found

    def _marks(self, clues: list[str]) -> frozenset[Mark]:
        """Of several facts for one place, the last counts."""
        if not clues:
            return frozenset()
        name = self.rules.script.name
        board = with_facts(self._blank, list({VALUE.sub("", fact): fact for fact in clues}.values()))
        if board.further:
            raise InputError(f"the rules derive {board.further[0]}, for which the grid has no place", name)
        words = (word for clue in board.layer(Layer.CLUE) for word in clue.text.split())
        if unknown := next((word for word in words if not self.rules.declared.knows(word)), None):
            raise InputError(f"the clue {unknown} fits an answer, but `%@ clues` does not list it", name)
        return board.marks


def image_of(board: Board, symmetry: str | None, spot: Spot) -> Spot:
    row, column = spot
    return 2 * board.height - row if symmetry == "rotate" else row, 2 * board.width - column if symmetry else column


def steps_between(one: Spot, other: Spot) -> int:
    return (abs(one[0] - other[0]) + abs(one[1] - other[1])) // 2


def has_part(script: Script, name: str) -> bool:
    parts = having(flattened([script]), name, ASTType.Program)
    return any(part.name == name and not part.parameters for part in parts)


def _text_of(script: Script, part: str) -> str:
    split = (PART.split(each.text) for each in flattened([script]))
    return "".join(text for each in split for name, text in zip(each[1::2], each[2::2], strict=True) if name == part)


def _only(script: Script, *parts: str) -> Script:
    """These parts as the base program, and the others switched off. Every line stays where it is."""

    def renamed(name: str) -> str:
        return "#program base." if name in parts else "#program unused."

    text = PART.sub(lambda found: renamed(found[1]), script.text)
    includes = tuple(_only(each, *parts) for each in script.includes)
    return Script(script.name, text if "base" in parts else renamed("base") + text, includes)
