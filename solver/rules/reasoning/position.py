"""Grounds a puzzle's techniques on one position, and reads off what they find. There is no search."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from clingo import Control, Symbol, parse_term

from solver.engines.grounding import ground
from solver.errors import InputError
from solver.rules.reasoning.techniques import Repertoire, Technique


class Finding(NamedTuple):
    """One place where a technique applies."""

    technique: Technique
    terms: str  # the tuple of the terms in its sentence
    conclusions: dict[str, bool]  # for the atom of each open mark that it decides, whether that is to be drawn


class Position:
    """`facts` are those of the puzzle, with mark/1, drawn/1 and ruled_out/1. Rules are grounded when first needed."""

    def __init__(self, repertoire: Repertoire, facts: str) -> None:
        self._repertoire, self._facts = repertoire, facts
        self._control = Control(["--warn=none"], logger=lambda code, message: None)
        self._grounded: set[int] = set()  # the numbers of the clauses
        self._parts = count()
        self._waiting = facts + repertoire.directives

    @property
    def effort(self) -> int:
        """About the microseconds that its grounding has taken, but the same on every run and machine."""
        return 1000 + 2 * len(self._control.symbolic_atoms)

    def findings(self, rank: int) -> list[Finding]:
        """Those of all techniques of one rank, in the order of their file."""
        techniques = self._repertoire.techniques
        numbers = [number for number, technique in enumerate(techniques) if technique.rank == rank]
        self._ground_for(f"technique {number}" for number in numbers)
        return [finding for number in numbers for finding in self._read_findings(number)]

    def findings_of(self, technique: Technique) -> list[Finding]:
        number = self._repertoire.techniques.index(technique)
        self._ground_for([f"technique {number}"])
        return self._read_findings(number)

    def conclusions(self, rank: int) -> list[tuple[str, bool]]:
        """What `findings` would conclude, which is quicker to tell."""
        self._ground_for([f"rank {rank}"])
        verdicts = (atom.partition(",") for atom in self._arguments(f"__rank_{rank}", 2))
        return [(mark, verb == "draw") for verb, _, mark in verdicts]

    def marks(self, state: str) -> list[str]:
        """The atoms of the marks that are open, drawn or ruled_out, with all that is seen at a glance."""
        self._ground_for([f"{state}/1"])
        return list(self._arguments(state, 1))

    def rules_out(self, atom: str) -> bool:
        self._ground_for(["ruled_out/1"])
        return self._control.symbolic_atoms[_ruled_out(atom)] is not None

    def description(self, term: Symbol) -> tuple[list[Symbol], list[Symbol]]:
        """The places of a term that is a region, and the items of one that is a list."""
        if not (needed := self._repertoire.needed_to_describe(term.name)):
            return [], []
        answer = f"__described_{next(self._parts)}"
        question = f"named({term}). {answer}(0,X) :- region({term},X). {answer}(1,X) :- item({term},X)."
        self._ground(needed, question)
        self._grounded -= self._repertoire.reading_named  # they must see the next term too
        found = sorted(atom.symbol.arguments for atom in self._control.symbolic_atoms.by_signature(answer, 2))
        places, items = ([value for kind, value in found if kind.number == wanted] for wanted in (0, 1))
        return places, items

    def _read_findings(self, number: int) -> list[Finding]:
        conclusions: dict[str, dict[str, bool]] = {}
        for atom in self._arguments(f"__new_{number}", 4):
            conclusion, _, terms = atom.partition(',"|",')
            verb, _, mark = conclusion.partition(",")
            conclusions.setdefault(terms, {})[mark] = verb == "draw"
        technique = self._repertoire.techniques[number]
        return [Finding(technique, terms, conclusions[terms]) for terms in sorted(conclusions)]

    def _arguments(self, name: str, arity: int) -> Iterator[str]:
        """Those of each atom of a predicate, as one text. To take symbols apart in Python is several times slower."""
        for atom in self._control.symbolic_atoms.by_signature(name, arity):
            if not atom.is_fact:
                file = self._repertoire.techniques[0].file
                raise InputError("techniques may neither choose, nor depend on themselves through `not`", file)
            yield str(atom.symbol)[len(name) + 1 : -1]

    def _ground_for(self, goals: Iterable[str]) -> None:
        self._ground(frozenset().union(*map(self._repertoire.needed_for, goals)))

    def _ground(self, needed: frozenset[int], more: str = "") -> None:
        numbers = sorted(needed - self._grounded)
        if not (numbers or more or self._waiting):
            return
        self._grounded.update(numbers)
        text = "".join([self._waiting, *(self._repertoire.clauses[number].text for number in numbers), more])
        part, self._waiting = f"part_{next(self._parts)}", ""
        try:
            self._control.add(part, [], text)
            self._control.ground([(part, [])])
        except RuntimeError:
            ground(self._repertoire.as_script(), self._facts)  # this raises the same error, with its file and line
            raise


@lru_cache(4096)
def _ruled_out(atom: str) -> Symbol:
    return parse_term(f"ruled_out({atom})")


def position_facts(drawn: Iterable[str], ruled_out: Iterable[str]) -> str:
    return pooled("drawn", drawn) + pooled("ruled_out", ruled_out)


def pooled(predicate: str, terms: Iterable[str]) -> str:
    return "".join(f"{predicate}({term})." for term in terms)


def wrong_technique(technique: Technique, what: str) -> InputError:
    return InputError(f'the technique "{technique.name}" is wrong: {what}', technique.file, technique.line, 1)
