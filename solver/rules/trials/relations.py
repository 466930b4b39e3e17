"""Instances that are facts, such as a graph with a bound. All that is known of them is some examples.

A made-up instance must be regular in every way in which all the examples are: if each edge there joins two nodes,
or each item has one weight, the same holds here. An instance's features are the ways in which it is irregular.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import lru_cache, partial
from itertools import permutations, product
from math import prod
from random import Random
from typing import NamedTuple

from clingo import Function, Number, Symbol, SymbolType, parse_term

from solver.board.model import Board
from solver.core.encoding import Script
from solver.core.trials import Space
from solver.engines.grounding import ground

Facts = tuple[str, ...]
DOMAIN_SIZES = 2, 3, 4, 4, 5, 5, 6, 6, 7, 8  # A space has one of these numbers of values of each sort, such as nodes.
MOST_CANDIDATES = 300  # A space may choose among at most so many facts of one predicate.
LARGE_DOMAINS = 25, 120  # An instance is also copied until it has about so many nodes, or whatever it speaks of.
WEIGHT_FACTORS = 13, 130  # Its weights and bounds are also multiplied by these.


class Predicate(NamedTuple):
    name: str
    arity: int

    def __call__(self, *arguments: object) -> str:
        """The atom that begins with these arguments, and has any others."""
        filled = [*map(str, arguments), *"_" * (self.arity - len(arguments))]
        return f"{self.name}({','.join(filled)})" if filled else self.name

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"

    @property
    def variables(self) -> list[str]:
        return [f"X{place}" for place in range(self.arity)]


Tables = dict[Predicate, list[tuple[Symbol, ...]]]


@lru_cache(64)
def _tables(facts: Facts) -> Tables:
    tables = defaultdict(list)
    for symbol in map(parse_term, facts):
        tables[Predicate("-" * symbol.negative + symbol.name, len(symbol.arguments))].append(tuple(symbol.arguments))
    return dict(sorted(tables.items()))


def _facts(tables: Tables) -> Facts:
    """Write tables as facts, in the order that reading a file gives."""
    atoms = {Function(name.lstrip("-"), row, name[0] != "-") for (name, _), rows in tables.items() for row in rows}
    return tuple(map(str, sorted(atoms)))


def _is_number(value: Symbol) -> bool:
    return value.type == SymbolType.Number


def size(facts: Facts) -> tuple[int, ...]:
    values = (value for rows in _tables(facts).values() for row in rows for value in row)
    return len(facts), sum(abs(value.number) for value in values if _is_number(value))


# Regularities


def features(facts: Facts) -> set[str]:
    if not facts:
        return set()
    predicates = tuple(_tables(facts))
    control = ground(Script("<regularities>", _irregularities(predicates)), "".join(f"{fact}." for fact in facts))
    odd = {str(atom.symbol.arguments[0]) for atom in control.symbolic_atoms.by_signature("__odd", 1)}
    return odd | {f"facts of {' and '.join(map(str, predicates))}"}


@lru_cache(16)
def _irregularities(predicates: tuple[Predicate, ...]) -> str:
    relations = [predicate for predicate in predicates if predicate.arity]
    rules = [rule for predicate in relations for rule in _within(predicate)]
    rules += [rule for pair in permutations(relations, 2) for rule in _between(*pair)]
    return "".join(f"__odd({name}) :- {body}.\n" for name, body in rules)


def _several(relation: Predicate, key: int) -> str:
    """Write a body that holds if the first `key` arguments of a relation do not determine the rest."""
    variables = relation.variables
    return f"{relation(*variables[:key])}, #count {{ {','.join(variables[key:])} : {relation(*variables)} }} > 1"


def _within(relation: Predicate) -> Iterator[tuple[str, str]]:
    variables = relation.variables
    atom = relation(*variables)
    for place, variable in enumerate(variables):
        yield f'several("{relation}",{place})', _several(relation, place)
        yield f'zero("{relation}",{place})', f"{atom}, {variable} = 0"
        yield f'negative("{relation}",{place})', f"{atom}, {variable} < 0"
    if relation.arity == 1:
        yield f'gaps("{relation}")', f"#count {{ X0 : {atom}, not {relation('X0-1')} }} > 1"
        yield f'starts("{relation}",First)', f"First = #min {{ X0 : {atom} }}, {relation('First+1')}"
    else:
        reverse = relation("X1", "X0", *variables[2:])
        yield from ((f'order("{relation}","{sign}")', f"{atom}, X0 {sign} X1") for sign in "<=>")
        yield f'both_ways("{relation}")', f"{atom}, {reverse}, X0 != X1"
        yield f'one_way("{relation}")', f"{atom}, not {reverse}"


def _between(one: Predicate, other: Predicate) -> Iterator[tuple[str, str]]:
    variables, both = one.variables, f'"{one}","{other}"'
    atom = one(*variables)
    if other.arity == 1:
        for place, variable in enumerate(variables):
            yield f"outside({both},{place})", f"{atom}, not {other(variable)}"
        yield f"overlap({both})", f"{atom}, {other('X0')}"
        yield f"miscounted({both})", f"{other('N')}, #count {{ {','.join(variables)} : {atom} }} != N"
    for key in range(1, min(one.arity, other.arity) + 1) if other.arity > 1 else ():
        # The other has just one fact for each of these, as for the cost of each edge.
        yield f"partial({both},{key})", f"{atom}, not {other(*variables[:key])}"
        if key < other.arity:
            yield f"partial({both},{key})", _several(other, key)


# New instances


def space(example: Board, random: Random, allowed: Set[str]) -> Space[Board]:
    """Make the space of all regular instances that have the predicates of an example, and a few values of each sort."""
    tables, number, lines = _tables(example.further), random.choice(DOMAIN_SIZES), []
    columns = [set(column) for rows in tables.values() for column in zip(*rows, strict=True)]
    for predicate, rows in tables.items():
        pools = [_pool(set(column), columns, number) for column in zip(*rows, strict=True)]
        pools[2:] = (random.sample(pool, min(len(pool), 3)) for pool in pools[2:])
        candidates: Iterable[Sequence[Symbol]] = product(*pools)
        if prod(map(len, pools)) > MOST_CANDIDATES:
            candidates = zip(*(random.choices(pool, k=MOST_CANDIDATES) for pool in pools), strict=True)
        atom = predicate(*predicate.variables)
        lines += [f"{{ __chosen({predicate(*row)}) }}." for row in candidates]
        lines += f"{atom} :- __chosen({atom}).", f":- not {predicate()}."
    lines += [f"__allowed({feature})." for feature in sorted(allowed) if feature.endswith(")")]
    lines += _irregularities(tuple(tables)), ":- __odd(Way), not __allowed(Way)."
    lines += [f"#const {name}={value}. [override]" for name, value in example.constants.items()]
    return Space("\n".join(lines), lambda chosen: replace(example, further=_facts(_tables(tuple(chosen)))))


def _pool(column: set[Symbol], columns: Sequence[set[Symbol]], number: int) -> list[Symbol]:
    """The lowest values that a column may take.

    They come from it and from the columns that share most of its values.
    """
    sort = sorted(column.union(*(other for other in columns if 2 * len(column & other) >= len(column))))
    if not all(map(_is_number, sort)):
        return sort[:number]
    numbers = [value.number for value in sort]
    if len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1:
        numbers = list(range(numbers[0], numbers[0] + number))
    values = set(numbers[:number])
    if len(column) == 1:  # A single value is a bound, which must shrink with the instance.
        values |= {(min(column).number + 1) * share // number for share in range(1, number + 1)}
    return list(map(Number, sorted(values)))


def varied(facts: Facts, random: Random) -> Facts:
    """A copy of some facts without one constant or one fact, or with a further fact, or with one number changed."""
    tables = _tables(facts)
    predicate, rows = random.choice(list(tables.items()))
    row, way = random.choice(rows), random.choice(("constant", "constant", "drop", "add", "number"))
    others = [other for other in rows if other != row]
    if way == "constant" and (domains := _domains(tables)):
        domain = random.choice(domains)
        return _facts(_without(tables, domain, random.choice(domain)))
    if way == "add":
        return _facts(tables | {predicate: [*rows, tuple(map(random.choice, zip(*rows, strict=True)))]})
    if way == "number" or not others:
        return _facts(tables | {predicate: [*others, random.choice([*_shifted(row, random.choice((1, -1)))] or [row])]})
    return _facts(tables | {predicate: others})


def enlarged(facts: Facts) -> Iterator[Facts]:
    """Yield an instance with larger weights, and as many copies side by side, to pass any bound in an encoding."""
    tables = _tables(facts)
    domains = [domain for domain in _domains(tables) if all(map(_is_number, domain))]
    # The length of a domain is the distance from one copy of its values to the next.
    strides = {
        predicate: [
            max((_length(domain) for domain in domains if _ranges_over(rows, column, domain)), default=0)
            for column in zip(*rows, strict=True)
        ]
        for predicate, rows in tables.items()
    }

    def changed(copies: int, factor: int) -> Facts:
        def value_in(copy: int, value: Symbol, stride: int) -> Symbol:
            if not _is_number(value) or abs(value.number) > 10**4:  # Sums of these could pass clingo's 32 bits.
                return value
            return Number(value.number + copy * stride if stride else value.number * factor)

        return _facts({
            predicate: [
                tuple(map(partial(value_in, copy), row, strides[predicate])) for row in rows for copy in range(copies)
            ]
            for predicate, rows in tables.items()
        })  # fmt: skip

    for factor, wanted in zip(WEIGHT_FACTORS, LARGE_DOMAINS, strict=True):
        yield changed(1, factor)
        if domains:
            yield changed(max(wanted // max(map(_length, domains)), 1), 1)


def _length(domain: list[Symbol]) -> int:
    return domain[-1].number - domain[0].number + 1


def _ranges_over(rows: Sequence[object], column: Sequence[Symbol], domain: list[Symbol]) -> bool:
    """Whether a column holds values of a domain. A single fact with one argument is a parameter, whatever its value."""
    return set(column) <= set(domain) and rows != [tuple(column[:1])]


def smaller(facts: Facts) -> Iterator[Facts]:
    tables = _tables(facts)
    for domain in _domains(tables):
        yield from (_facts(_without(tables, domain, value)) for value in reversed(domain))
    for gone in facts:
        yield tuple(fact for fact in facts if fact != gone)
    for predicate, rows in tables.items():
        for place, row in enumerate(rows):
            for lower in _shifted(row, -1):
                yield _facts(tables | {predicate: [*rows[:place], lower, *rows[place + 1 :]]})


def _shifted(row: tuple[Symbol, ...], step: int) -> Iterator[tuple[Symbol, ...]]:
    for place, value in enumerate(row):
        if _is_number(value):
            yield *row[:place], Number(value.number + step), *row[place + 1 :]


def _domains(tables: Tables) -> list[list[Symbol]]:
    """The values of each predicate such as node/1. If there is none, take the first two columns of each relation."""
    unary = [rows for predicate, rows in tables.items() if predicate.arity == 1 and len(rows) > 1]
    found = [sorted({value for row in rows for value in row[:2]}) for rows in unary or tables.values()]
    return [domain for domain in found if len(domain) > 1]


def _without(tables: Tables, domain: list[Symbol], gone: Symbol) -> Tables:
    """Remove a constant and the facts that speak of it. The constants after it move up to close the gap."""
    renamed = dict(zip((value for value in domain if value != gone), domain, strict=False))
    left = {}
    for predicate, rows in tables.items():
        # A single fact is a parameter, and stays.
        places = [place for place, column in enumerate(zip(*rows, strict=True)) if set(column) <= set(domain)]
        kept = (row for row in rows if len(rows) == 1 or all(row[place] != gone for place in places))
        left[predicate] = [
            tuple(
                renamed.get(value, min(value, domain[-2])) if place in places else value
                for place, value in enumerate(row)
            )
            for row in kept
        ]
    return left
