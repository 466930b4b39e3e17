import json
import re
from itertools import combinations, islice
from random import Random

import clingo
import networkx as nx
import numpy as np
import pytest
from graph_oracles import random_graph, steps_along, visits
from pysat.formula import CNF
from pysat.solvers import Solver
from support import INSTANCES, ROOT, bundled, cli, problem

import solver
from solver.core.encoding import PATH_INPUTS
from solver.puzzles.graph import facts
from solver.puzzles.graph.output import read_text, text
from solver.puzzles.graph.problem import check
from solver.settings import Options
from solver.solving import catalogue, pipeline
from solver.solving.plan import plan
from solver.tours import search

GRAPHS = INSTANCES / "graphs"
CONFIGS = [{"encoding": name} for name in bundled("graph")] + [{"engine": "frontier"}, {"engine": "auto"}]


def small_case(seed):
    random = Random(-seed)
    size, edges = random_graph(seed, most=6)
    if directed := random.random() < 0.4:
        edges = [arc for edge in edges for arc in (edge, edge[::-1]) if random.random() < 0.8]
    graph = nx.empty_graph(size, nx.DiGraph if directed else nx.Graph)
    graph.add_edges_from(edges)
    start, *others = random.sample(range(size), size)
    finish = others[0] if others else None
    ends = random.choice([None, None, (start, finish), (start, None), (None, start), (None, None)])
    return graph, ends, visits(size, edges, directed, ends)


def wish(ends):
    if ends is None or None not in ends:
        return {"ends": ends}
    return {"start": ends[0], "finish": ends[1], "path": True}


SMALL = [small_case(seed) for seed in range(170)]


def answers(graph, limit=1, **options):
    """In this process, which is quicker than the API's fork."""
    options = Options(**options)
    return list(pipeline.results(plan(catalogue.read(graph, options), options, limit)))


def is_cycle_of(graph, path):
    return sorted(path) == sorted(graph) and nx.is_path(graph, [*path, path[0]])


def test_the_random_graphs_are_of_every_kind():
    kinds = {(graph.is_directed(), ends and ends.count(None), bool(found)) for graph, ends, found in SMALL}
    assert len(kinds) == 16
    assert len({(ends and ends.count(None), nx.is_bipartite(graph), bool(found)) for graph, ends, found in SMALL}) > 13
    assert "colours" not in bundled("graph")


@pytest.mark.parametrize("config", CONFIGS, ids=str)
def test_each_engine_and_encoding_finds_exactly_the_answers_of_brute_force(config):
    for graph, ends, expected in SMALL:
        walks = [result.path for result in answers(graph, 0, **wish(ends), **config) if result.status == "solved"]
        found = [steps_along(walk if ends else [*walk, walk[0]], graph.is_directed()) for walk in walks]
        assert (len(found), set(found)) == (len(expected), expected), (graph.edges, ends)
        assert not ends or all(ends[0] in (None, walk[0]) and ends[1] in (None, walk[-1]) for walk in walks)


def test_counts_agree_with_brute_force_also_after_an_export():
    def counted(graph, **options):
        options = Options(puzzle="graph", **options)
        return pipeline.count(plan(catalogue.read(graph, options), options, 0)).number

    for graph, ends, expected in SMALL:
        assert counted(graph, **wish(ends)) == len(expected), (graph.edges, ends)
        if graph.edges:
            assert counted(facts.graph_facts(problem(graph, **wish(ends)))) == len(expected), (graph.edges, ends)


def test_the_checker_accepts_exactly_the_answers():
    for graph, ends, expected in [case for case in SMALL if len(case[0].edges) < 9]:
        read = problem(graph, **wish(ends))
        edges = [tuple(edge) for edge in read.edges.tolist()]
        accepted = set()
        for some in (some for number in range(len(edges) + 1) for some in combinations(edges, number)):
            try:
                check(read, used := np.array([edge in some for edge in edges], bool))
            except solver.WrongAnswer:
                continue
            accepted.add(frozenset(some))
            assert np.array_equal(read_text(read, text(read, used, None)), used)
        assert accepted == expected, (graph.edges, ends)


@pytest.mark.parametrize("engine", ["auto", "pysat"])
def test_colours_decide_the_open_ends_of_a_wide_graph(engine):
    def status(graph, **options):
        return answers(graph, engine=engine, **options)[0].status

    odd = nx.grid_2d_graph(21, 21)
    assert (
        status(odd, path=True) == status(odd, start=(1, 1)) == status(nx.grid_2d_graph(20, 21), path=True) == "solved"
    )
    assert status(odd, finish=(0, 1)) == status(odd.to_directed()) == "impossible"
    assert status(nx.complete_bipartite_graph(30, 32), path=True) == "impossible"


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (nx.cycle_graph(3), {"directed": True}, "no direction"),
        (nx.cycle_graph(3), {"ends": (0, 1), "start": 0}, "leave out"),
        (nx.cycle_graph(3), {"start": 0, "finish": 0}, "different ends"),
        ("2 2\n- -\n- -\n", {"puzzle": "loop", "path": True}, "does not apply"),
    ],
)
def test_options_that_do_not_fit_are_refused(graph, options, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.read(graph, **options)


def test_a_large_easy_graph_is_solved_before_its_width_is_estimated(monkeypatch):
    monkeypatch.setattr(search, "MOST_NODES_WITHOUT_GLANCE", 100)
    assert [answers(graph)[0].engine for graph in (nx.cycle_graph(200), nx.grid_2d_graph(6, 40))] == ["pysat"] * 2
    assert answers(nx.generalized_petersen_graph(303, 2))[0].engine == "frontier"


def test_other_facts_reach_the_rules_of_the_user_and_spoil_no_encoding(tmp_path):
    graph = "edge(X,Y) :- X = 1..4, Y = X+1..4. forbidden(1,2). start(3). reached(1..4). -tolled(2)."
    (rule := tmp_path / "not.lp").write_text(":- forbidden(X,Y), step(X,Y), start(3), -tolled(2).")
    assert [len(answers(graph, 0, engine="clingo", constraints=more)) for more in ([], [rule])] == [3, 1]
    assert "passed on -tolled/1, forbidden/2, start/1" in solver.read(graph).reading


def test_no_fact_that_is_passed_on_is_derived_by_a_bundled_encoding():
    for name in bundled("graph"):
        for file in (ROOT / "encodings" / "alcazar").glob(f"{name}.lp"):
            control = clingo.Control(["--warn=none"])
            control.add(file.read_text())
            control.ground()
            known = {*facts.DERIVED, *PATH_INPUTS, *facts.NODES, "arc/2"}
            assert {f"{name}/{arity}" for name, arity, _ in control.symbolic_atoms.signatures} <= known


@pytest.mark.parametrize("form", ["a {0}\n{0} c\nc a\n", 'edge(a,"{0}"). edge("{0}",c). edge(c,a). big("{0}").'])
def test_control_characters_in_names_are_spelled_out(form):
    graph = form.format("b\x1b[2J\x07\x9b\x7f")
    [result] = answers(graph, puzzle="graph", engine="clingo")
    with pytest.raises(solver.InputError) as refusal:
        solver.read(graph, puzzle="graph", start="d\x1b")
    shown = [result.render(format) for format in ("text", "json", "tour")]
    for each in (
        *shown,
        str(solver.read(graph, puzzle="graph")),
        solver.export(graph, puzzle="graph"),
        str(refusal.value),
    ):
        assert "x1b" in each or "u001b" in each
        assert not re.search(r"[\0-\x09\x0b-\x1f\x7f-\x9f]", each)


@pytest.mark.parametrize(("name", "number"), [("dodecahedron.hcp", 30), ("petersen.col", 0), ("knight.lp", 9862)])
def test_known_counts(name, number):
    assert cli("count", GRAPHS / name).stdout == f"{number}\n"


def shuffled(graph):
    names = Random(0).sample(range(len(graph)), len(graph))
    return nx.relabel_nodes(graph, dict(zip(graph, names, strict=True)))


def test_narrow_graphs_are_counted_whatever_their_numbering():
    assert solver.count(shuffled(nx.grid_2d_graph(10, 10))).number == 467260456608
    assert solver.count(shuffled(nx.wheel_graph(500))).number == 499
    assert solver.count(nx.complete_graph(8), cross_check=True).number == 2520


@pytest.mark.parametrize(
    ("graph", "engine"),
    [
        (nx.generalized_petersen_graph(303, 2), "frontier"),
        (nx.random_regular_graph(3, 300, seed=1), "pysat"),
        (nx.gnp_random_graph(150, 0.5, seed=1), "pysat"),
        (nx.hypercube_graph(7), "pysat"),
    ],
)
def test_auto_chooses_by_width(graph, engine):
    [result] = answers(graph)
    assert result.engine == engine
    assert is_cycle_of(graph, result.path)


def test_a_dense_graph_is_not_impossible_just_because_thinning_fails():
    graph = nx.disjoint_union(nx.complete_graph(40), nx.complete_graph(40))
    graph.add_edges_from([(0, 40), (1, 41)])
    assert is_cycle_of(graph, answers(graph)[0].path)


@pytest.mark.parametrize(
    "graph", [nx.generalized_petersen_graph(101, 2), nx.complete_bipartite_graph(30, 31), nx.barbell_graph(25, 0)]
)
def test_graphs_without_a_cycle(graph):
    assert answers(graph)[0].status == "impossible"


def test_a_cut_node_or_a_bridge_is_seen_in_a_wide_graph():
    assert answers(nx.windmill_graph(2, 50))[0].status == "impossible"
    assert answers(nx.barbell_graph(12, 0), engine="pysat")[0].status == "impossible"


@pytest.mark.parametrize("engine", ["auto", "clingo", "pysat"])
@pytest.mark.parametrize(
    "names",
    [["a", 'b"\\ c', "Ü", "not"], [2**32, 2**33, 0, -5], ["out", "in", "outside", "1"], [(0, 1), 1.5, "1.5", 2]],
)
def test_nodes_keep_their_names(engine, names):
    graph = nx.path_graph(names)
    assert answers(graph, engine=engine, ends=(names[0], names[-1]))[0].path == names


def test_pairs_from_python():
    assert solver.solve([(7, 5), (5, 6), (6, 7)], puzzle="graph").path == [5, 6, 7]
    assert solver.solve([("a", "b"), ("b", "c"), ("c", "a")]).path == ["a", "b", "c"]
    assert solver.count(list(nx.grid_2d_graph(4, 4).edges), puzzle="graph").number == 6


def test_a_path_as_text_json_and_tour(tmp_path):
    file = GRAPHS / "towns.edges"
    path = ["Aachen", "Cologne", "Bonn", "Frankfurt", "Essen", "Duisburg"]
    assert cli(file, "--ends", "Aachen", "Duisburg").stdout.split() == path
    assert json.loads(cli(file, "--format", "json", "--cross-check").stdout)["path"] == path
    assert "no node called Paris" in cli(file, "--ends", "Aachen", "Paris").stderr

    printed = cli(GRAPHS / "dodecahedron.hcp").stdout
    cli(GRAPHS / "dodecahedron.hcp", "-o", tmp_path / "a.tour")
    head, nodes = (tmp_path / "a.tour").read_text().split("TOUR_SECTION\n")
    assert "TYPE : TOUR\nDIMENSION : 20\n" in head
    assert nodes.split() == [*printed.split(), "-1", "EOF"]
    graph = problem(GRAPHS / "dodecahedron.hcp")
    check(graph, read_text(graph, printed))


def test_further_constraints_use_the_names_of_the_file(tmp_path):
    (tmp_path / "not.lp").write_text(":- step(1,2).")
    assert cli("count", GRAPHS / "dodecahedron.hcp", tmp_path / "not.lp").stdout == "10\n"


def test_exports_are_solved_outside_and_checked():
    file = GRAPHS / "knight.lp"
    with Solver(bootstrap_with=CNF(from_string=solver.export(file, "dimacs"))) as sat:
        assert sat.solve()
        [result] = solver.check_model(file, f"v {' '.join(map(str, sat.get_model()))} 0")
    assert len(set(result.path)) == 36

    control, models = clingo.Control(), []
    control.add(solver.export(file, "lp"))
    control.ground()
    control.solve(on_model=lambda model: models.append(str(model)))
    assert solver.check_model(file, f"Answer: 1\n{models[0]}\n")[0].status == "solved"
    assert solver.count(solver.export(GRAPHS / "petersen.col", ends=(1, 3))).number == 4


def test_a_proof_comes_with_an_unsatisfiable_formula(tmp_path):
    assert solver.solve(GRAPHS / "petersen.col", proof=tmp_path / "p.drat").status == "impossible"
    with Solver(bootstrap_with=CNF(from_file=str(tmp_path / "p.cnf"))) as sat:
        assert not sat.solve()
    assert (tmp_path / "p.drat").read_text().endswith("0\n")


def test_compare_runs_every_engine():
    done = cli("compare", GRAPHS / "petersen.col", GRAPHS / "dodecahedron.hcp")
    assert done.returncode == 0
    assert all(engine in done.stdout for engine in ("clingo", "pysat", "frontier"))


def test_a_picture_keeps_names_as_text():
    svg = solver.solve([("$x^$", "b"), ("b", "c"), ("c", "$x^$")]).render("svg")
    assert "#d1495b" in svg
    assert "x^" in svg


@pytest.mark.parametrize(
    "text",
    [
        "1.0 2\n2 3.0\n3.000000000000000000e+00 1\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n% a triangle\n3 3 3\n2 1\n3 1\n3 2\n",
    ],
)
def test_edges_as_numerical_programs_save_them(text):
    assert solver.solve(text, puzzle="graph").path == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1 1\n1 0 1\n1 1 0\n", "adjacency matrix"),
        ("1,2\n#N/A,3\n3,1\n", "spreadsheet"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 4 3\n2 1\n3 1\n3 2\n", "square matrix"),
        ("%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0\n", "banner"),
        ("digraph {\n}\n", "NetworkX"),
        ("1 2 4\n2 1 3\n3 2 4\n4 1 3\n", "each node's neighbours"),
        ("1 2 3 4\n2 1 3\n3 1 2 4\n4 1 3\n", "adjacency list"),
        ("\n".join(nx.generate_gml(nx.cycle_graph(3))), "NetworkX"),
        ("\n".join(nx.generate_graphml(nx.cycle_graph(3))), "NetworkX"),
        ("\n".join(nx.generate_pajek(nx.cycle_graph(3))), "NetworkX"),
    ],
)
def test_other_forms_of_a_graph_are_not_taken_for_edges(text, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.read(text, puzzle="graph")


def test_trials_have_direction_and_open_ends_only_where_they_are_wanted():
    trials = catalogue.puzzle_named("graph").trials()
    rare = {"directed graphs", "paths with an open end"}
    for wanted, expected in (None, set()), ({"cycles"}, set()), ({"cycles", "paths", *rare}, rare):
        graphs = list(islice(trials.random(Random(0), wanted, []), 40))
        features = set().union(*map(trials.features, graphs))
        assert features & rare == expected
        assert ("paths" in features) == (wanted != {"cycles"})
    for graph in (each for whole in graphs[:12] for each in islice(trials.smaller(whole), 12) if each.size < 7):
        arcs = [tuple(edge) for edge in graph.edges.tolist()]
        assert len(list(trials.solutions(graph))) == len(visits(graph.size, arcs, graph.directed, graph.ends))
