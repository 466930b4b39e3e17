"""Finds the conditions of a rules file that can never hold, because no atom has their shape.

With `%@ clues N.N`, the clue 2.3 is the term (2,".",3). A constraint on `clue(C,(A,B))` then never applies, and the
rules accept wrong grids without a word. clingo warns of a predicate that nothing derives, but not of its arguments.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from clingo import Symbol, SymbolType, parse_term
from clingo.ast import AST, ASTType, ComparisonOperator, Sign, Transformer

from solver.board.declarations import RANGE, UNKNOWN, Declarations, is_compound
from solver.board.facts import inputs, term
from solver.core.encoding import BUNDLED, Script
from solver.engines.outline import outline_of
from solver.engines.syntax import head_elements, in_parts, is_atom, signature_of

CLUE_PREDICATES = {"clue/2", "corner_clue/2", "edge_clue/3", "outside_clue/3", "outside_list/4"}  # The clue comes last.


class Compound(NamedTuple):
    """A constant, a string, a tuple or a function. Its name is as it is written."""

    name: str
    arguments: tuple["TermShape", ...] = ()


# What is known of a term before grounding. A range stands for some numbers, and None for any term at all.
TermShape = Compound | range | None
ANY_NUMBER = range(-(2**31), 2**31)


def mismatches(script: Script, declared: Declarations) -> Iterator[str]:
    """A warning for each atom that nothing can match, and for each declared clue that no rule can read."""
    outline = outline_of(script)
    shapes = _ShapeReader(set(outline.constants))
    rules = [(file, rule) for file in outline.scripts for rule in _unpooled_rules(file)]
    clues = {pattern: _shape_of_clue(pattern, declared) for pattern in declared.clues}

    given: defaultdict[str, list[TermShape]] = defaultdict(list)  # The atoms that there may be, by their signature.
    for signature in inputs(declared):
        name, _, arity = signature.partition("/")
        values = clues.values() if clues and signature in CLUE_PREDICATES else [None]
        given[signature] += (Compound(name, (*[None] * (int(arity) - 1), value)[: int(arity)]) for value in values)
    for _, rule in rules:
        for atom in _derived_atoms(rule):
            given[signature_of(atom)].append(shapes.of(atom, {}))

    unread = {pattern: shape for pattern, shape in clues.items() if pattern != UNKNOWN}
    warnings: dict[tuple[str, int], str] = {}
    for file, rule in rules:
        bindings = shapes.bindings(rule)
        for atom in _conditions(rule):
            signature, shape = signature_of(atom), shapes.of(atom, bindings)
            is_clue = signature in CLUE_PREDICATES
            if is_clue and isinstance(shape, Compound):
                unread = {pattern: clue for pattern, clue in unread.items() if not fits(shape.arguments[-1], clue)}
            is_users = not Path(file.name).resolve().is_relative_to(BUNDLED.resolve())
            if is_users and signature and given[signature] and not any(fits(shape, each) for each in given[signature]):
                why = _how_clues_look(declared) if is_clue else f"no rule derives such a {signature}"
                line = rule.location.begin.line
                warnings.setdefault((file.name, line), f"{file.name}:{line}: warning: {atom} can never hold: {why}")
    yield from warnings.values()
    for pattern, clue in unread.items():
        fault = "no number lies in this range" if clue == range(0) else f"no rule reads {_example(pattern, declared)}"
        yield f"{script.name}: warning: `%@ clues {pattern}` has no effect: {fault}"


def fits(one: TermShape, other: TermShape) -> bool:
    """Whether some term has both shapes."""
    if isinstance(one, range) and isinstance(other, range):
        return max(one.start, other.start) < min(one.stop, other.stop)
    if isinstance(one, Compound) and isinstance(other, Compound):
        is_alike = one.name == other.name and len(one.arguments) == len(other.arguments)
        return is_alike and all(map(fits, one.arguments, other.arguments))
    return range(0) not in (one, other) and (one is None or other is None)


class _ShapeReader:
    """Reads the shapes of terms. A `#const` may be given any value, so it may have any shape."""

    def __init__(self, constants: set[str]) -> None:
        self._constants = constants

    def of(self, term: AST, bindings: Mapping[str, TermShape]) -> TermShape:
        match term.ast_type:
            case ASTType.Variable:
                return bindings.get(term.name)
            case ASTType.SymbolicTerm if str(term) not in self._constants:
                return _shape_of_symbol(term.symbol, exact=True)
            case ASTType.Function if not term.external:
                return Compound(term.name, tuple(self.of(each, bindings) for each in term.arguments))
            case ASTType.Interval | ASTType.BinaryOperation:
                return ANY_NUMBER
        return None

    def bindings(self, rule: AST) -> dict[str, TermShape]:
        """The shapes that variables get from equations in a rule's body, such as `V = (A,B)`."""
        found = {}
        for literal in rule.body:
            is_positive = literal.ast_type == ASTType.Literal and literal.sign == Sign.NoSign
            if is_positive and literal.atom.ast_type == ASTType.Comparison:
                left, guard = literal.atom.term, literal.atom.guards[0]
                for variable, value in (left, guard.term), (guard.term, left):
                    if guard.comparison == ComparisonOperator.Equal and variable.ast_type == ASTType.Variable:
                        found[variable.name] = self.of(value, {})
        return found


def _shape_of_symbol(symbol: Symbol, exact: bool) -> TermShape:
    """Unless it is `exact`, each number in the symbol stands for any number."""
    if symbol.type == SymbolType.Number:
        return range(symbol.number, symbol.number + 1) if exact else ANY_NUMBER
    if symbol.type == SymbolType.Function:
        return Compound(symbol.name, tuple(_shape_of_symbol(each, exact) for each in symbol.arguments))
    return Compound(str(symbol))


def _shape_of_clue(pattern: str, declared: Declarations) -> TermShape:
    if bounds := RANGE.fullmatch(pattern):
        return range(int(bounds[1]), int(bounds[2]) + 1 if bounds[2] else ANY_NUMBER.stop)
    return _shape_of_symbol(parse_term(term(_sample(pattern), declared.clues)), exact=not is_compound(pattern))


def _sample(pattern: str) -> str:
    """A clue that a declared pattern matches."""
    if is_compound(pattern):
        return pattern.replace("N", "2", 1).replace("N", "3")
    return pattern.partition("..")[0] if RANGE.fullmatch(pattern) else pattern


def _example(pattern: str, declared: Declarations) -> str:
    written, value = _sample(pattern), term(_sample(pattern), declared.clues)
    return f"a clue such as {written}" + (f", which is the term {value}" if value != written else "")


def _how_clues_look(declared: Declarations) -> str:
    samples = (_sample(pattern) for pattern in declared.clues if is_compound(pattern))
    compound = (f"{sample} is the term {term(sample, declared.clues)}" for sample in samples)
    return f"the clues are declared as `{' '.join(declared.clues)}`" + "".join(f"; {each}" for each in compound)


def _unpooled_rules(file: Script) -> Iterator[AST]:
    kinds = ASTType.Rule, ASTType.External, ASTType.ShowTerm, ASTType.Minimize
    return (rule for statement in in_parts(file) if statement.ast_type in kinds for rule in statement.unpool())


def _derived_atoms(rule: AST) -> list[AST]:
    if rule.ast_type == ASTType.External:
        return [rule.atom.symbol]
    literals = head_elements(rule.head) if rule.ast_type == ASTType.Rule else []
    return [literal.atom.symbol for literal, _ in literals if is_atom(literal, Sign.NoSign)]


def _conditions(rule: AST) -> list[AST]:
    """The atoms that a rule reads, in its body and in the conditions of its head."""
    atoms = _AtomCollector()
    in_head = head_elements(rule.head) if rule.ast_type == ASTType.Rule else []
    for literal in *rule.body, *(each for _, condition in in_head for each in condition):
        atoms(literal)
    return atoms.found


class _AtomCollector(Transformer):
    def __init__(self) -> None:
        self.found: list[AST] = []

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        self.found.append(atom.symbol)
        return atom
