import json
from collections import Counter
from itertools import islice
from random import Random

import networkx as nx
import numpy as np
import pytest
from graph_oracles import cycles, random_graph
from oracles import random_board, routes, steps, turned
from support import cli, drawn, instance, results

import solver
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.graph import graph_of
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.plan import plan
from solver.tours import frontier
from solver.tours.frontier import Census, tables
from solver.tours.frontier.orders import Network, NodeOrder
from solver.tours.graph import Graph, TooWide


def open_loop(height, width):
    return f"{height} {width}\n" + ("- " * width + "\n") * height


def counted(board, **options):
    return pipeline.count(plan(instance(board), Options(**options), 0)).number


@pytest.mark.parametrize(("side", "loops"), [(2, 1), (4, 6), (6, 1072), (10, 467260456608), (12, 1076226888605605706)])
def test_open_grids_have_the_loops_of_oeis_a003763(side, loops):
    count = solver.count(open_loop(side, side))
    assert (count.number, count.exact) == (loops, True)
    assert count.summary["engine"] == "frontier" or loops == 1  # so few may as well be listed


@pytest.mark.parametrize("lying", [False, True])
def test_a_thin_board_has_a_count_of_any_length(lying):
    loops = [0, 1, 2, 6]  # of 4 × n, by the recurrence of OEIS A006864
    while len(loops) < 600:
        loops.append(2 * loops[-1] + 2 * loops[-2] - 2 * loops[-3] + loops[-4])
    assert solver.count(open_loop(4, 600) if lying else open_loop(600, 4)).number == loops[-1] > 2**64


def test_counts_of_boards_agree_with_brute_force():
    for board in map(random_board, range(1000, 1300)):
        assert counted(board, engine="frontier") == counted(board) == len(routes(board)), drawn(board)


def test_counts_of_larger_boards_agree_with_listing_however_they_are_turned():
    numbers = []
    for board in (random_board(seed, 7, 5, walls=0.13) for seed in range(80)):
        numbers.append(number := counted(board, engine="frontier"))
        assert counted(turned(board, np.rot90), engine="frontier") == number
        assert len(results(board, 150, engine="pysat")) == min(number, 150), drawn(board)
    assert sum(1 < number < 150 for number in numbers) > 5


def test_a_tree_and_a_line_count_a_walled_board_alike():
    for seed in range(3):
        graph = graph_of(solver.generate("alcazar", 13, 13, seed, walls=0.35).instance.problem)
        tree, line = Census(graph), Census(graph)
        line.order = NodeOrder(0, 15, list(range(graph.size)))
        assert tree.order.nodes != line.order.nodes
        assert tree.count() == line.count() > 1000


def test_doors_all_round_do_not_widen_the_frontier():
    board = ArrayBoard.build(np.ones((6, 60), bool), doors=True)
    [result] = results(board, engine="frontier")
    assert result.stats["width"] <= 8


def graph_with_cycles(seed):
    size, edges = random_graph(seed)
    forced = np.random.RandomState(seed).random_sample(len(edges)) < 0.08
    needed = {edge for edge, is_forced in zip(edges, forced, strict=True) if is_forced}
    graph = Graph(size=size, ends=np.array(edges, np.int32).reshape(-1, 2), forced=forced)
    return graph, edges, {cycle for cycle in cycles(size, edges) if needed <= cycle}


def test_any_order_of_visits_gives_every_cycle_once():
    for seed in range(250):
        graph, edges, expected = graph_with_cycles(seed)
        census = Census(graph)
        census.order = NodeOrder(0, graph.size, Random(seed).sample(range(graph.size), graph.size))
        found = [frozenset(edges[edge] for edge in np.flatnonzero(tour)) for tour in census.tours()]
        assert (census.count(), len(found), set(found)) == (len(expected), len(expected), expected), seed
        assert (census.find() is not None) == bool(expected)


def test_weak_spots_are_those_that_networkx_finds():
    for seed in range(200):
        graph = nx.k_core(nx.gnp_random_graph(9, 0.3 + seed / 700, seed=seed), 3)
        graph = nx.disjoint_union(graph, nx.complete_graph(4))
        graph.add_edges_from((len(graph) - 1 - step * (seed % 2), step) for step in range(seed % 3) if len(graph) > 4)
        ends = np.array(graph.edges)
        network = Network(Graph(size=len(graph), ends=ends, forced=np.zeros(len(ends), bool)))
        assert network.falls_apart() != nx.is_biconnected(graph)


def test_neither_equal_hashes_nor_a_full_memo_change_a_count(monkeypatch):
    monkeypatch.setattr(tables, "_MULTIPLIERS", [np.uint64(1 << 61)] * 8)
    monkeypatch.setattr(tables, "MOST_MEMO_BYTES", 5000)
    assert counted(ArrayBoard.build(np.ones((6, 6), bool), doors=False), engine="frontier") == 1072


def test_joined_tables_multiply_beyond_64_bits():
    """A ring of 70 blocks, each of which is crossed from its first node to its last in two ways."""
    block = np.array([(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4)])
    ends = np.concatenate([block + 4 * number for number in range(70)]) % 280
    census = Census(Graph(size=280, ends=ends, forced=np.zeros(len(ends), bool)))
    census.order = NodeOrder(0, 6, sorted(range(280), key=lambda node: (node + 1) & -(node + 1)))
    assert census.count() == 2**70
    assert len({tour.tobytes() for tour in islice(census.tours(Random(1)), 20)}) == 20


def test_samples_are_uniform():
    board = ArrayBoard.build(np.ones((3, 4), bool), doors=True)
    expected, draws = routes(board), 12
    seen = Counter(
        steps(result.path, False)
        for seed in range(draws * len(expected))
        for result in results(board, sample=True, seed=seed)
    )
    assert set(seen) == expected
    chi_squared = sum((times - draws) ** 2 / draws for times in seen.values())
    assert abs(chi_squared - len(expected)) < 4 * (2 * len(expected)) ** 0.5


def test_counts_that_are_worked_out_again_give_the_same_samples_and_few_are_held(monkeypatch):
    strip = Census(graph_of(ArrayBoard.build(np.ones((300, 4), bool), doors=False)))
    tree = Census(graph_of(solver.generate("alcazar", 13, 13, 0, walls=0.35).instance.problem))

    def samples():
        return [tour.tobytes() for census in (strip, tree) for tour in islice(census.tours(Random(1)), 2)]

    expected = samples()
    monkeypatch.setattr(frontier, "BLOCK_BYTES", 0)
    monkeypatch.setattr(frontier, "SHORT_BYTES", -1)
    assert samples() == expected
    counts = frontier.Counts(steps := list(strip._steps()))
    assert len(counts.checkpoints) + max(np.diff([*counts.checkpoints])) < len(steps) / 4


def test_samples_differ_unless_a_seed_is_given():
    def sample(**options):
        return [str(result) for result in solver.solutions(open_loop(8, 8), 3, sample=True, **options)]

    assert sample(seed=5) == sample(seed=5)
    assert len({*sample(), *sample()}) > 3
    assert len(set(map(str, solver.solutions(open_loop(4, 4), sample=True)))) == 6


def test_a_budget_is_no_verdict():
    graph, _, expected = next(case for case in map(graph_with_cycles, range(99)) if len(case[2]) > 20)
    with pytest.raises(TooWide):
        Census(graph, budget=10).count()
    assert Census(graph).count() == len(expected)


def test_a_wide_board_is_listed_or_refused():
    wide = open_loop(50, 50)
    assert cli("count", "-", "--limit", 30, stdin=wide).stdout == "30+\n"
    for words in ["count", "-", "--engine", "frontier"], ["-", "--sample"]:
        done = cli(*words, stdin=wide)
        assert (done.returncode, "too wide" in done.stderr) == (2, True)
    done = cli("count", "-", "--time-limit", 2, stdin=wide)
    assert (done.returncode, "too wide" in done.stderr) == (3, True)


def test_a_count_is_cross_checked_and_cut_at_its_limit():
    line = json.loads(cli("count", "-", "--cross-check", "--format", "json", stdin=open_loop(4, 6)).stdout)
    assert (line["count"], line["engine"], line["cross_checked"]) == (37, "frontier", "clingo")
    assert str(solver.count(open_loop(8, 8), 1000)) == "1000+"
