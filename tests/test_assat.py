"""Logic programs on a SAT solver, against clingo's own answer sets."""

from collections import Counter
from contextlib import closing
from itertools import product
from random import Random

import clingo
import dratify
import numpy as np
import pytest
from oracles import random_board, routes, steps
from support import INSTANCES, bundled, classic, drawn, results

import solver
from solver.core.encoding import Script
from solver.engines import stability
from solver.engines.aspif import read_ground_program
from solver.engines.assat import SatSearch, circuit
from solver.engines.assat.completion import rules_of
from solver.engines.grounding import ground
from solver.engines.sat_solver import Sat
from solver.engines.scratch import ScratchFile

ATOMS = "abcdefg"


def random_program(random):
    def literal():
        return random.choice(["", "", "", "", "not ", "not not "]) + random.choice(ATOMS)

    def body():
        parts = [literal() for _ in range(random.randint(1, 2))]
        if random.random() < 0.3:
            terms = "; ".join(f"{random.randint(1, 4)},{i} : {literal()}" for i in range(random.randint(2, 5)))
            parts[0] = f"#sum {{ {terms} }} {random.choice(['>=', '>=', '<=', '='])} {random.randint(1, 6)}"
        return ", ".join(parts)

    def rule():
        one, other = random.sample(ATOMS, 2)
        heads = [one] * 9 + [f"{{ {one}; {other} }}", f"1 {{ {one}; {other} }} 1", f"{one}; {other}", ""]
        return f"{random.choice([*heads, f'#edge ({random.randint(1, 2)},{random.randint(1, 3)}) :'])} :- {body()}."

    external = f"#external i. [{random.choice(['true', 'free', 'false'])}] #external h. [free] g :- h, i."
    rules = [rule().replace(": :-", ":") for _ in range(random.randint(4, 12))]
    return "\n".join(["{ a; b; c }.", *rules, random.choice(["", "", external])])


def ground_program(text):
    with closing(ScratchFile()) as aspif:
        ground(Script("random.lp", text), "", aspif=aspif, solving=False).solve()
        return read_ground_program(aspif)


def shown(program, truth):
    return frozenset(stability.shown_in(program, truth).split())


def by_clingo(text, *arguments):
    control = clingo.Control(["0", *arguments], logger=lambda *_: None)
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return {frozenset(map(str, model.symbols(shown=True))): model.cost for model in models}


def test_answer_sets_of_random_programs_with_positive_loops():
    seen = Counter()
    for seed in range(600):
        text = random_program(Random(seed))
        with Sat() as sat:
            try:
                search = SatSearch(program := ground_program(text), sat)
            except solver.InputError:
                seen["refused"] += 1
                continue
            found = [shown(program, truth) for truth in search.distinct([])]
            seen["needed a loop formula"] += sat.calls > len(found) + 1
        assert Counter(found) == Counter(by_clingo(text).keys()), text
    assert seen["needed a loop formula"] > 100
    assert seen["refused"] < 150


@pytest.mark.parametrize("least_for_arrays", [2, 40])
def test_the_test_of_stability_passes_just_the_answer_sets_of_random_programs(least_for_arrays, monkeypatch):
    """With a head cycle it may reject one, and then another check decides."""
    monkeypatch.setattr(stability, "LEAST_FOR_ARRAYS", least_for_arrays)
    tried = 0
    for text in (random_program(Random(seed)) for seed in range(120)):
        program, passed = ground_program(text), set()
        if program.atoms > 8:
            continue
        check = stability.StabilityCheck(program)
        for values in product([False, True], repeat=program.atoms):
            if (truth := check.answer_set(check.guess((None, *values).__getitem__))) is not None:
                passed.add(shown(program, truth))
        has_disjunction = (~program.choice & (np.diff(program.heads.starts) > 1)).any()
        assert passed <= by_clingo(text).keys() if has_disjunction else passed == by_clingo(text).keys(), text
        tried += 1
    assert tried > 20


def test_optima_of_random_programs():
    for random in map(Random, range(100)):
        costs = "; ".join(f"{random.randint(-3, 5)}@{random.randint(0, 1)},{atom} : {atom}" for atom in ATOMS)
        text = f"{{ {'; '.join(ATOMS)} }} = {random.randint(2, 5)}. :- a, not b. #minimize {{ {costs} }}."
        every = by_clingo(text, "--opt-mode=enum,999,999")
        with Sat() as sat:
            *_, best = SatSearch(program := ground_program(text), sat).improving()
        assert every[shown(program, best)] == min(every.values())


@pytest.mark.parametrize("width", [0, 1000], ids=["adder", "diagram"])
def test_weighted_sums(monkeypatch, width):
    monkeypatch.setattr(circuit, "WIDEST_DIAGRAM", width)
    for random in map(Random, range(30)):
        gates = circuit.Circuit(5)
        terms = [(random.choice([-1, 1]) * random.randint(1, 5), random.randint(-20, 40)) for _ in range(7)]
        bounds = {bound: gates.at_least(bound, terms) for bound in random.sample(range(-30, 120), 4)}
        with Sat() as sat:
            sat.add(gates.clauses)
            for true in product(*((-variable, variable) for variable in range(1, 6))):
                total = sum(weight for literal, weight in terms if literal in true)
                for bound, gate in bounds.items():
                    assert (sat.solve([*true, gate]), sat.solve([*true, -gate])) == (total >= bound, total < bound)


@pytest.mark.parametrize("name", [name for name, path in bundled("alcazar").items() if path.suffix == ".lp"])
def test_each_encoding_of_boards_finds_the_routes_of_brute_force(name):
    for board in map(random_board, range(60)):
        found = results(board, 0, engine="pysat", encoding=name)
        assert Counter(steps(result.path, board.loop) for result in found) == Counter(routes(board)), drawn(board)


@pytest.mark.parametrize("file", ["roof/courtyard.txt", "ponds/classic.txt"])
def test_roofs_and_ponds(file):
    result = solver.solve(INSTANCES / file, engine="pysat", cross_check=True)
    assert (result.engine, result.cross_checked, result) == ("pysat", "numpy", solver.solve(INSTANCES / file))


def test_a_proof(tmp_path):
    assert solver.solve(classic(8), encoding="colours", proof=tmp_path / "8.drat").status == "impossible"
    assert dratify.check_proof(
        dratify.parse_dimacs((tmp_path / "8.cnf").read_text()), (tmp_path / "8.drat").read_text()
    ).ok


@pytest.mark.parametrize(
    ("text", "name"),
    [("a; b. a :- b. b :- a.", "head cycle"), ("#theory t { term {}; &a/0 : term, head }. &a {}.", "theory atoms")],
)
def test_what_is_not_covered_is_refused_by_name(tmp_path, text, name):
    (tmp_path / "more.lp").write_text(text)
    with pytest.raises(solver.InputError, match=name):
        solver.solve(classic(1), engine="pysat", constraints=[tmp_path / "more.lp"])


def test_an_external_that_is_derived_too_is_refused():
    with pytest.raises(solver.InputError, match="#external"):
        rules_of(ground_program("#external e. [free] e :- e."))


def test_an_external_stays_released():
    assert not rules_of(ground_program("#external e. [free] #external e. [release]"))


@pytest.mark.parametrize("engine", ["clingo", "pysat"])
def test_shown_terms_tell_answers_apart_beside_shown_predicates(engine, tmp_path):
    (tmp_path / "own.lp").write_text("{ a; b }. #show a/0. #show (1,2) : b.")
    assert solver.count(puzzle=tmp_path / "own.lp", engine=engine).number == 4


def test_a_small_loop_on_a_large_grid_does_not_bring_up_every_other_loop():
    grid = ". . . . . . . . . .\n" * 8 + ". . . w w . . . . .\n" * 2
    count = solver.count(grid, 2, puzzle="masyu", engine="pysat", time_limit=60)
    assert (count.number, count.exact) == (1, True)
