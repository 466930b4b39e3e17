"""Solves a puzzle by its techniques alone, and quickly, as a generator must do again and again."""

from collections import Counter
from collections.abc import Iterable

from solver.board.answer import ANSWERING, atom_of, drawn_signatures, marks_of_atom
from solver.board.model import Board, Layer, Mark, Marks
from solver.core.encoding import Script
from solver.engines.grounding import ground
from solver.engines.syntax import SHOWN
from solver.rules.reasoning.position import Groundwork, Position, wrong_technique
from solver.rules.reasoning.techniques import LEVELS, repertoire_of
from solver.rules.reasoning.theory import at_most, facts_with_intended, note_against
from solver.rules.rules import Rules


class Attempt:
    """Each round takes all the conclusions of the lowest rank that has any. They are checked against the solution."""

    def __init__(self, rules: Rules, board: Board, solution: Marks) -> None:
        self.rounds = Counter[int]()  # how many each rank has had
        self.effort = 0  # that of the positions of all rounds
        self._board, self._repertoire = board.bare, repertoire_of(rules)
        puzzle = facts_with_intended(rules, self._board, solution)
        marks = self._marks(rules, puzzle)
        self._marks_allowed = list(marks)
        self._groundwork = Groundwork(self._repertoire, f"{puzzle}\nrating.", marks)
        self._solution = {atom_of(lesser) for mark in solution for lesser in at_most(mark)}
        self._known = {atom: True for atom, is_certain in marks.items() if is_certain}  # whether each is drawn
        self._position: Position | None = None
        self.learn(mark._replace(layer=Layer.STEP) for mark in board.layer(Layer.GIVEN))

    def _marks(self, rules: Rules, puzzle: str) -> dict[str, bool]:
        """The atom of each mark that the rules allow, and whether they derive it from the grid alone."""
        program = Script(rules.script.name, self._repertoire.directives + self._repertoire.choices)
        control = ground(program, puzzle)
        atoms = control.symbolic_atoms  # they last only as long as the control
        is_certain = {str(atom.symbol.arguments[0]): atom.is_fact for atom in atoms.by_signature(SHOWN, 1)}
        for signature in filter(rules.shown.atoms.__contains__, drawn_signatures(self._board.declared)):
            name, _, arity = signature.partition("/")
            is_certain |= {str(atom.symbol): atom.is_fact for atom in atoms.by_signature(name, int(arity))}
        marks: dict[str, bool] = {}
        for atom in is_certain:
            # Only a line can be written in another way than as the atom of its mark.
            is_plain = atom.startswith(("label(", "shaded("))
            spelt = [atom] if is_plain else map(atom_of, marks_of_atom(self._board, atom))
            marks |= dict.fromkeys(spelt, is_certain[atom])
        return marks

    def advance(self, highest_rank: int = LEVELS["hard"]) -> bool:
        """Goes on for as long as the techniques up to a rank find something, and says whether the puzzle is solved."""
        while self._take_a_round(highest_rank):
            pass
        return self.solved

    def _take_a_round(self, highest_rank: int) -> bool:
        for rank in self._repertoire.ranks:
            if rank > highest_rank or self._solution <= self._known.keys():
                break
            if conclusions := self.position.conclusions(rank):
                if any(is_drawn != (atom in self._solution) for atom, is_drawn in conclusions):
                    self._blame(rank)
                self.rounds[rank] += 1
                self.effort += self.position.effort
                self._known.update(conclusions)
                self._position = None
                return True
            if self.solved:
                break
        return False

    def _blame(self, rank: int) -> None:
        for technique, _, conclusions in self.position.matches(rank):
            for atom, is_drawn in conclusions.items():
                if is_drawn != (atom in self._solution):
                    raise wrong_technique(technique, f"a solution {'lacks' if is_drawn else 'has'} {atom}")

    @property
    def position(self) -> Position:
        if self._position is None:
            drawn, ruled_out = ([atom for atom in self._known if self._known[atom] == way] for way in (True, False))
            self._position = Position(self._groundwork, drawn, ruled_out)
        return self._position

    @property
    def is_thorough(self) -> bool:
        """Whether the techniques say that they find all that follows from one reason."""
        return bool(self._groundwork.atoms("thorough/0"))

    @property
    def solved(self) -> bool:
        """Whether all the marks of the solution are drawn."""
        missing = self._solution.intersection(self._marks_allowed).difference(self._known)
        return all(self.position.has("drawn", atom) for atom in missing)

    @property
    def undecided(self) -> list[Mark]:
        return sorted(self._as_marks(self.position.marks("open")), key=lambda mark: (mark.spot, mark))

    @property
    def decided(self) -> list[Mark]:
        """The marks that are drawn, and a note against each that is ruled out."""
        drawn, ruled_out = (self._as_marks(self.position.marks(state)) for state in ("drawn", "ruled_out"))
        filled = {mark.spot for mark in drawn}
        return [*drawn, *(note_against(mark) for mark in ruled_out if mark.text or mark.spot not in filled)]

    def _as_marks(self, atoms: Iterable[str]) -> list[Mark]:
        return [mark for atom in atoms for mark in marks_of_atom(self._board, atom)]

    def learn(self, marks: Iterable[Mark]) -> None:
        """Takes some marks and notes as known. They must agree with the solution."""
        notes = set()
        for mark in sorted(marks):
            if mark.layer in ANSWERING:
                self._known[atom_of(mark)] = True
            elif mark.layer == Layer.NOTE:
                notes.add((mark.spot, mark.text))
        self._position = None
        for mark in self.undecided if notes else ():
            if notes & {(mark.spot, ""), (mark.spot, mark.text)}:
                self._known[atom_of(mark)] = False
                self._position = None
