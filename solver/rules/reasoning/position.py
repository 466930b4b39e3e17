"""Grounds a puzzle's techniques on one position, and reads off what they find. There is no search.

Each position has a clingo of its own. What all positions of a puzzle share is worked out once, as its `Groundwork`,
and handed over as ready symbols, which is several times quicker than to have clingo read it as text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from clingo import Control, Observer, Symbol, SymbolicAtom, parse_term

from solver.engines.grounding import ground
from solver.engines.syntax import general
from solver.errors import InputError
from solver.rules.reasoning.techniques import DRAW, Repertoire, Technique, leading_names

symbol_of = lru_cache(2**16)(parse_term)


class PatternMatch(NamedTuple):
    """One place where a technique applies."""

    technique: Technique
    terms: str  # the tuple of the terms in its sentence
    conclusions: dict[str, bool]  # for the atom of each open mark that it decides, whether that is to be drawn


class Grounder:
    """A clingo that grounds some clauses of a repertoire, each when it is first needed."""

    def __init__(self, repertoire: Repertoire, puzzle: str) -> None:
        self.repertoire, self.puzzle = repertoire, puzzle
        self.control = Control(["--warn=none"], logger=lambda code, message: None)
        self.control.register_observer(Observer(), replace=True)  # there is no search, so the solver need not be told
        self.grounded: set[int] = set()  # the numbers of the clauses
        self.waiting = [repertoire.directives]  # text for the next grounding
        self._lists: list[Sequence[Symbol]] = []
        self._parts = count()

    def give(self, head: str, pattern: str, symbols: Sequence[Symbol]) -> None:
        """Derives the head for each symbol that matches the pattern."""
        if symbols:
            self.waiting.append(f"{head} :- {pattern} = @listed({len(self._lists)}).")
            self._lists.append(symbols)

    def ground(self, clauses: Iterable[int]) -> None:
        numbers = sorted(set(clauses) - self.grounded)
        self.grounded.update(numbers)
        text = "".join([*self.waiting, *(self.repertoire.clauses[number].text for number in numbers)])
        part, self.waiting = f"part_{next(self._parts)}", []
        try:
            if text:
                self.control.add(part, [], text)
                self.control.ground([(part, [])], _Lists(self._lists))
        except RuntimeError:
            ground(self.repertoire.as_script(), self.puzzle)  # this raises the same error, with its file and line
            raise

    def atoms(self, name: str, arity: int) -> Iterator[Symbol]:
        return map(self._certain, self.control.symbolic_atoms.by_signature(name, arity))

    def _certain(self, atom: SymbolicAtom) -> Symbol:
        if not atom.is_fact:
            file = self.repertoire.techniques[0].file
            raise InputError("techniques may neither choose, nor depend on themselves through `not`", file)
        return atom.symbol


class _Lists(NamedTuple):
    """What a program may call with @."""

    lists: list[Sequence[Symbol]]

    def listed(self, number: Symbol) -> Sequence[Symbol]:
        return self.lists[number.number]


class Groundwork:
    """All that techniques derive from a puzzle's facts and from the atoms of its marks, whatever is drawn."""

    def __init__(self, repertoire: Repertoire, puzzle: str, marks: Iterable[str]) -> None:
        self.repertoire, self.puzzle = repertoire, puzzle
        self.constants = "".join(line for line in puzzle.splitlines() if line.startswith("#const"))
        self._grounder = Grounder(repertoire, puzzle)
        self._grounder.waiting.append(puzzle)
        self._grounder.give("mark(M)", "M", list(map(symbol_of, marks)))
        self._atoms: dict[str, list[Symbol]] = {}

    def atoms(self, signature: str) -> list[Symbol]:
        if signature not in self._atoms:
            name, _, arity = signature.partition("/")
            self._grounder.ground(self.repertoire.groundwork_for(signature))
            self._atoms[signature] = list(self._grounder.atoms(name, int(arity)))
        return self._atoms[signature]


class Position:
    """A puzzle on which some marks are drawn and some are ruled out. Marks go by their atoms."""

    def __init__(self, groundwork: Groundwork, drawn: Iterable[str], ruled_out: Iterable[str]) -> None:
        self._groundwork, self._repertoire = groundwork, groundwork.repertoire
        self._grounder = Grounder(groundwork.repertoire, groundwork.puzzle)
        self._grounder.waiting.append(groundwork.constants)
        self._grounder.give("drawn(M)", "M", list(map(symbol_of, drawn)))
        self._grounder.give("ruled_out(M)", "M", list(map(symbol_of, ruled_out)))
        self._given: set[str] = set()  # the signatures that it has from the groundwork
        self._goals: set[str] = set()  # that are grounded
        self._matches: dict[int, list[PatternMatch]] = {}
        self._descriptions: dict[Symbol, tuple[list[Symbol], list[Symbol]]] = {}

    @property
    def effort(self) -> int:
        """About the microseconds that its grounding has taken, but the same on every run and machine."""
        return 1000 + len(self._grounder.control.symbolic_atoms)

    def matches(self, rank: int) -> list[PatternMatch]:
        """Those of all techniques of one rank, in the order of their file."""
        return self._matches_of(rank, self._repertoire.of_rank(rank))

    def matches_of(self, technique: Technique) -> list[PatternMatch]:
        return self._matches_of(technique.rank, [self._repertoire.techniques.index(technique)])

    def conclusions(self, rank: int) -> list[tuple[str, bool]]:
        """What `matches` would conclude, which is quicker to tell."""
        self._ground_for(f"conclusions {rank}", *(f"technique {number}" for number in self._repertoire.of_rank(rank)))
        verdicts = (atom.partition(",") for atom in self._arguments(f"__conclusions_{rank}", 2))
        return [(mark, verb == DRAW) for verb, _, mark in verdicts]

    def marks(self, state: str) -> list[str]:
        """The atoms of the marks that are open, drawn or ruled_out, with all that is seen at a glance."""
        self._ground_for(f"{state}/1")
        return list(self._arguments(state, 1))

    def has(self, state: str, atom: str) -> bool:
        """Whether one mark is among the `marks` in that state, which is far quicker to ask."""
        self._ground_for(f"{state}/1")
        return self._grounder.control.symbolic_atoms[symbol_of(f"{state}({atom})")] is not None

    def has_rules_for(self, name: str) -> bool:
        """Whether some region or list is written as a function with this name."""
        return any(clause.text.startswith((f"region({name}(", f"item({name}(")) for clause in self._repertoire.clauses)

    def description(self, term: Symbol) -> tuple[list[Symbol], list[Symbol]]:
        """The places of a term that is a region, and the items of one that is a list."""
        if not (needed := self._repertoire.needed_to_describe(leading_names(str(term)) or (term.name,))):
            return [], []
        if term not in self._descriptions:
            places, items = (f"__{kind}_{len(self._descriptions)}" for kind in ("place", "item"))
            question = f"named({term}). {places}(X) :- region({term},X). {items}(X) :- item({term},X)."
            self._grounder.waiting.append(question)
            self._ground(needed)
            self._grounder.grounded -= self._repertoire.reading_named  # they must see the next term too
            found = [sorted(atom.arguments[0] for atom in self._grounder.atoms(name, 1)) for name in (places, items)]
            self._descriptions[term] = found[0], found[1]
        return self._descriptions[term]

    def _matches_of(self, rank: int, numbers: list[int]) -> list[PatternMatch]:
        if unread := [number for number in numbers if number not in self._matches]:
            sieve = f"matches {rank}"
            self._grounder.grounded.difference_update(self._repertoire.defining(sieve))  # it must see these too
            self._ground(self._needed_for(sieve, *(f"technique {number}" for number in unread)))
            found = defaultdict[int, dict[str, dict[str, bool]]](dict)
            for atom in self._arguments(f"__matches_{rank}", 5):
                conclusion, _, terms = atom.partition(',"|",')
                number, verb, mark = conclusion.split(",", 2)
                found[int(number)].setdefault(terms, {})[mark] = verb == DRAW
            for each in unread:
                technique = self._repertoire.techniques[each]
                self._matches[each] = [PatternMatch(technique, *match) for match in sorted(found[each].items())]
        return [match for number in numbers for match in self._matches[number]]

    def _arguments(self, name: str, arity: int) -> Iterator[str]:
        """Those of each atom of a predicate, as one text. To take symbols apart in Python is several times slower."""
        return (str(atom)[len(name) + 1 : -1] for atom in self._grounder.atoms(name, arity))

    def _ground_for(self, *goals: str) -> None:
        if not self._goals.issuperset(goals):
            self._goals.update(goals)
            self._ground(self._needed_for(*goals))

    def _needed_for(self, *goals: str) -> frozenset[int]:
        return frozenset().union(*map(self._repertoire.needed_for, goals))

    def _ground(self, needed: frozenset[int]) -> None:
        clauses = self._repertoire.clauses
        read = (clauses[number].reads | clauses[number].defines for number in needed - self._grounder.grounded)
        for signature in sorted(set().union(*read) - self._given):
            self._given.add(signature)
            if "/" in signature:  # as opposed to a goal
                atom = general(signature)
                self._grounder.give(atom, atom, self._groundwork.atoms(signature))
        self._grounder.ground(needed)


def wrong_technique(technique: Technique, what: str) -> InputError:
    return InputError(f'the technique "{technique.name}" is wrong: {what}', technique.file, technique.line, 1)
