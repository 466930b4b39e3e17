"""`edge/2` facts. clingo grounds them, so intervals, pools and rules that derive edges all work."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from clingo import Symbol, SymbolType

from solver.core.encoding import Script
from solver.core.source import Source
from solver.engines.grounding import ground
from solver.errors import InputError
from solver.puzzles.graph.formats.common import directed, noted
from solver.puzzles.graph.problem import Problem, build

NODES = "node/1", "vertex/1", "vtx/1", "cell/1"
WITHOUT_EFFECT = "cost/3", "edgewt/3", "weight/3", "start/1", "bound/1"  # on whether there is a cycle
EXPORTED = "given/2", "door/1", "loop/0"  # by `solve export`


def parse(source: Source) -> Problem:
    facts = _facts(source)
    declared = {symbol for predicate in NODES for (symbol,) in facts[predicate]}
    named = {symbol for predicate in ("edge/2", "given/2", "door/1") for row in facts[predicate] for symbol in row}
    if declared and (undeclared := named - declared):
        raise InputError(f"{min(undeclared)} is in an edge, but not among the declared nodes")
    symbols = sorted(declared | named)
    place = {symbol: node for node, symbol in enumerate(symbols)}
    edges, given, doors = (
        sorted([place[symbol] for symbol in row] for row in facts[predicate])
        for predicate in ("edge/2", "given/2", "door/1")
    )
    if len(doors) not in (0, 2) or (doors and facts["loop/0"]):
        raise InputError("a graph has no door/1, or just the two ends of its path; to solve a board, give its drawing")
    terms, names = [str(symbol) for symbol in symbols], [_name(symbol) for symbol in symbols]
    source.notes.append("took edge/2 to have no direction")
    problem = build(names if len(set(names)) == len(names) else terms, edges, source.notes, given)
    return noted(replace(problem, terms=terms, ends=(doors[0][0], doors[1][0]) if doors else None), source)


def _facts(source: Source) -> defaultdict[str, list[list[Symbol]]]:
    """The arguments of each fact, by predicate."""
    try:
        control = ground(Script(source.name, source.text), "")
    except InputError as error:
        raise InputError(f"these are not facts that clingo can read:\n{error.message}") from None
    facts = defaultdict(list)
    for atom in control.symbolic_atoms:
        symbol = atom.symbol
        if not atom.is_fact or symbol.negative:
            raise InputError(f"{symbol} is no plain fact; give an encoding with --encoding, apart from the graph")
        facts[f"{symbol.name}/{len(symbol.arguments)}"].append(list(symbol.arguments))
    for predicate in facts:
        if predicate.startswith("arc/"):
            raise directed(f"it has {predicate} facts")
        if predicate in WITHOUT_EFFECT:
            source.notes.append(f"skipped {predicate}")
        elif predicate not in ("edge/2", *NODES, *EXPORTED):
            raise InputError(f"a graph is made of edge/2 and perhaps node/1, but this one has {predicate} too")
    return facts


def _name(symbol: Symbol) -> Hashable:
    if symbol.type == SymbolType.Number:
        return symbol.number
    if symbol.type == SymbolType.String:
        return symbol.string
    if symbol.type == SymbolType.Function and not symbol.name:
        return tuple(map(_name, symbol.arguments))
    return str(symbol)
