import json
from itertools import combinations
from random import Random

import clingo
import networkx as nx
import numpy as np
import pytest
from graph_oracles import cycles, edges_along, paths, random_graph
from pysat.formula import CNF
from pysat.solvers import Solver
from support import INSTANCES, bundled, cli, problem

import solver
from solver.puzzles.graph.check import check
from solver.puzzles.graph.text import read_text
from solver.settings import Options
from solver.solving import catalogue, pipeline
from solver.solving.plan import plan

GRAPHS = INSTANCES / "graphs"
CONFIGS = [{"encoding": name} for name in bundled("graph")] + [{"engine": "frontier"}, {"engine": "auto"}]


def small_case(seed):
    size, edges = random_graph(seed, most=7)
    graph = nx.empty_graph(size)
    graph.add_edges_from(edges)
    ends = tuple(Random(seed).sample(range(size), 2)) if size > 1 and seed % 3 == 0 else None
    return graph, ends, paths(size, edges, *ends) if ends else cycles(size, edges)


SMALL = [small_case(seed) for seed in range(130)]


def answers(graph, limit=1, **options):
    """In this process, which is quicker than the API's fork."""
    options = Options(**options)
    return list(pipeline.results(plan(catalogue.read(graph, options), options, limit)))


def is_cycle_of(graph, path):
    return sorted(path) == sorted(graph) and nx.is_path(graph, [*path, path[0]])


def test_the_random_graphs_are_of_every_kind():
    assert len({(bool(ends), nx.is_bipartite(graph), bool(found)) for graph, ends, found in SMALL}) == 8
    assert "colours" not in bundled("graph")


@pytest.mark.parametrize("config", CONFIGS, ids=str)
def test_each_engine_and_encoding_finds_exactly_the_answers_of_brute_force(config):
    for graph, ends, expected in SMALL:
        walks = [result.path for result in answers(graph, 0, ends=ends, **config) if result.status == "solved"]
        found = [edges_along(walk if ends else [*walk, walk[0]]) for walk in walks]
        assert (len(found), set(found)) == (len(expected), expected), (graph.edges, ends)
        assert not ends or all((walk[0], walk[-1]) == ends for walk in walks)


def test_the_checker_accepts_exactly_the_answers():
    for graph, ends, expected in [case for case in SMALL if 4 < len(case[0].edges) < 11]:
        read = problem(graph, ends=ends)
        edges = [tuple(edge) for edge in read.edges.tolist()]
        accepted = set()
        for some in combinations(edges, len(graph) - bool(ends)):
            try:
                check(read, np.array([edge in some for edge in edges]))
                accepted.add(frozenset(some))
            except solver.WrongAnswer:
                pass
        assert accepted == expected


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
        ("Source,Target,Type\n1,2,Directed\n2,3,Directed\n1,3,Directed\n", "directed graph"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 3\n2 1\n3 1\n3 2\n", "symmetric"),
        ("\n".join(nx.generate_gml(nx.cycle_graph(3))), "NetworkX"),
        ("\n".join(nx.generate_graphml(nx.cycle_graph(3))), "NetworkX"),
        ("\n".join(nx.generate_pajek(nx.cycle_graph(3))), "NetworkX"),
    ],
)
def test_other_forms_of_a_graph_are_not_taken_for_edges(text, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.read(text, puzzle="graph")
