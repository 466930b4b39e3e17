"""Bottlenecks, faces and rooms: each must refute only what is impossible, and say why."""

import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from oracles import random_board, routes
from support import drawn, problem, results

from solver.core.spots import cells_beside
from solver.engines.sat_solver import Sat
from solver.puzzles.alcazar.advice.obstacles import why_impossible
from solver.puzzles.alcazar.board import DOOR, PASSAGE, ArrayBoard
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.tours.flow import find_tour
from solver.tours.flow.parity import BACK_END, Itinerary, Refuted, Rooms, faces, first_factor, force_bottlenecks
from solver.tours.graph import components

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import inputs


def small_house(seed):
    """Rooms of any size with a gap or two in each wall. Some have doors, also to a courtyard, or drawn steps."""
    random = np.random.RandomState(seed)
    heights, widths = (random.choice([2, 2, 3, 4, 4], random.randint(2, 4)) for _ in range(2))
    rows, columns = (2 * np.append(0, sides.cumsum()) for sides in (heights, widths))
    walls = np.zeros((rows[-1] + 1, columns[-1] + 1), bool)
    walls[rows] = walls[:, columns] = True
    for view, across, along in (walls, rows, columns), (walls.T, columns, rows):
        for line in across[1:-1]:
            for begin, end in pairwise(along):
                view[line, random.choice(range(begin + 1, end, 2), random.choice([1, 1, 2]))] = False
    cells = np.ones((heights.sum(), widths.sum()), bool)
    if seed % 5 == 0:
        cells[heights[0], widths[0] : widths[0] + 2] = False
    doors = random.random_sample(walls.shape) < random.choice([0, 0.1, 0.3])
    board = ArrayBoard.build(cells, walls, doors)
    given = random.random_sample(walls.shape) < random.choice([0, 0.03])
    return board.with_drawn(given & np.isin(board.plan, (PASSAGE, DOOR)))


def reason_about(graph):
    used, free = first_factor(graph, 0)
    force_bottlenecks(graph, used, free)
    if (rooms := Rooms(graph, used | free)).number > 1:
        with Sat(BACK_END) as sat:
            assert Itinerary(rooms, sat, used, free).plan()
    return used & ~free, ~used & ~free


def test_pieces_are_numbered_by_their_first_nodes():
    assert components(7, np.array([5, 6, 1, 3, 2]), np.array([3, 0, 5, 3, 6])).tolist() == [0, 1, 0, 1, 2, 1, 0]


def test_faces_obey_eulers_formula_unless_doors_lead_to_a_courtyard():
    flat = Counter()
    for seed in range(200):
        graph = graph_of(small_house(seed))
        if graph.degree.min() > 1 and not components(graph.size, *graph.ends.T).any():
            flat[(drawing := faces(graph, np.ones(len(graph.ends), bool))) is not None] += 1
            if drawing is not None:
                assert graph.size - (graph.hubs == 2) - len(drawing[0]) + drawing[1].max() + 1 == 2
    assert flat[True] > flat[False] > 0


def test_what_is_deduced_holds_for_every_route_that_brute_force_finds():
    solvable = 0
    for seed in range(700):
        board = random_board(seed, 5, 3, walls=0.15)
        if board.size > 20:
            continue
        graph = graph_of(board)
        try:
            certain, excluded = (steps_of(board, graph, edges) for edges in reason_about(graph))
        except Refuted:
            assert not routes(board), drawn(board)
            continue
        for route in routes(board):
            solvable += 1
            assert {board.beside(gap) for gap in np.flatnonzero(certain)} <= route, drawn(board)
            assert not {board.beside(gap) for gap in np.flatnonzero(excluded)} & route, drawn(board)
    assert solvable > 300


def test_flow_agrees_with_clingo_on_small_houses():
    tally = Counter()
    for seed in range(250):
        board = small_house(seed)
        graph = graph_of(board)
        tour = find_tour(graph, tally, seed, window=4)
        assert (tour is not None) == bool(results(board, engine="clingo")), drawn(board)
        if tour is not None:
            check(board, steps_of(board, graph, tour))
            reason_about(graph)
    assert set(+tally) >= {"plans", "refuted by bottlenecks", "refuted by rooms"}


def test_a_wall_that_helps_touches_the_cells_that_a_bottleneck_marks():
    seen = 0
    for seed in range(300):
        board = small_house(seed).with_drawn(False)
        if not results(board) and (reason := why_impossible(board)).kind == "bottlenecks":
            seen += 1
            for wall in np.flatnonzero(board.inner_walls & (cells_beside(reason.cells) == 0)):
                assert not results(board.with_gaps([wall], PASSAGE)), drawn(board)
    assert seen > 2


@pytest.mark.parametrize("walls", [0, 0.2])
def test_theta_is_impossible_by_parity_over_a_cut(walls):
    board = problem(inputs.theta(96, walls, 1))
    assert not results(board)
    reason = why_impossible(board)
    assert reason.kind == "bottlenecks"
    assert "3 is odd" in reason.words


def test_a_third_gap_in_each_room_of_theta_leaves_it_to_the_plan_of_rooms():
    board = problem(inputs.theta(30, 0, 1))
    gaps = np.flatnonzero(board.plan[:, 20] == PASSAGE)
    same_colour = [gap + 4 if gap % 20 < 10 else gap - 4 for gap in gaps]
    board = board.with_gaps([row * 61 + 20 for row in same_colour], PASSAGE)
    tally = Counter()
    assert find_tour(graph_of(board), tally) is None
    assert tally["refuted by rooms"]
    assert why_impossible(board).kind == "rooms"


def test_a_honeycomb_of_an_even_number_of_bricks_is_impossible_by_its_faces():
    assert not results(problem(inputs.honeycomb(8, 5)), engine="clingo")
    assert results(problem(inputs.honeycomb(30, 9)), engine="flow")
    board = problem(inputs.honeycomb(60, 21))
    assert not results(board)
    assert "multiple of 4" in why_impossible(board).words


@pytest.mark.parametrize("room", [4, 6])
def test_a_house_is_solved_by_a_plan_of_its_rooms(room):
    [result] = results(problem(inputs.house(24 * room, room, 1)))
    assert result.stats["plans"]
    assert "whole board" not in result.stats
