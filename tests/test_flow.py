from collections import Counter

import numpy as np
import pytest
from oracles import random_board
from support import drawn, results

from solver.puzzles.alcazar import plant
from solver.puzzles.alcazar.board import PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.tours import flow
from solver.tours.flow import find_tour, joining

STEPS = {"reroutes", "whole board", "refuted by forced edges", "refuted by flow", "refuted by pieces"}
LOCAL_STEPS = {"windows", "steered", "excerpts", "refuted in a window"}


def varied_board(seed):
    """Random walls, or a planted route: as it is, with some of it given, or with a wall across it."""
    random = np.random.RandomState(seed)
    if seed % 4 == 0:
        return random_board(seed // 4, 10, 4)
    width, height = random.randint(4, 15, 2)
    solved = (
        plant.planted_loop(width, height, random) if seed % 3 == 0 else plant.planted_route(width, height, random, 40)
    )
    board = plant.walled(solved, random.choice([0.2, 0.35, 0.5]), random)
    if seed % 4 == 1:
        return board.with_drawn(solved.drawn & (random.random_sample(solved.drawn.shape) < 0.1))
    return board.with_gaps([random.choice(np.flatnonzero(solved.drawn & (solved.plan == PASSAGE)))], WALL)


@pytest.mark.parametrize(("seeds", "local"), [(range(250), False), (range(1100, 1500), True)])
def test_flow_agrees_with_clingo_while_every_fallback_runs(monkeypatch, seeds, local):
    if local:  # boards this small would go to the steps for the whole board at once
        monkeypatch.setattr(flow, "WINDOW_NODE_COST", 0)
        monkeypatch.setattr(flow, "USUAL_SHARE_LEFT", 10)
        monkeypatch.setattr(joining, "REACH_IN_WINDOWS", 3)
    tally = Counter()
    for seed in seeds:
        board = varied_board(seed)
        graph = graph_of(board)
        tour = find_tour(graph, taken := Counter(), seed, window=(2, 4, 8)[seed // 12 % 3])
        tally += taken
        assert (tour is None) == any(step.startswith("refuted") for step in taken)
        assert (tour is not None) == bool(results(board, engine="clingo")), drawn(board)
        if tour is not None:
            check(board, steps_of(board, graph, tour))
    assert set(+tally) >= (STEPS | LOCAL_STEPS if local else STEPS)


def test_two_rooms_joined_by_gaps_of_one_colour_are_refuted_without_search():
    walls = np.zeros((121, 121), bool)
    walls[:, 60] = True
    walls[[3, 11], 60] = False
    board, tally = ArrayBoard.build(np.ones((60, 60), bool), walls), Counter()
    assert find_tour(graph_of(board), tally) is None
    assert "windows" not in tally
    assert not results(board)
    assert not results(board, 0)


@pytest.mark.parametrize("walls", [0.1, 0.3, 0.5])
def test_a_large_board_is_solved_in_windows(walls):
    random = np.random.RandomState(1)
    [result] = results(plant.walled(plant.planted_route(151, 149, random), walls, random))
    assert (result.engine, len(set(result.path))) == ("flow", 151 * 149)
    assert "whole board" not in result.stats


def test_the_passes_for_large_boards_give_a_route_too(monkeypatch):
    for module in joining, flow:
        monkeypatch.setattr(module, "LEAST_NODES_FOR_SCIPY", 0)
    random = np.random.RandomState(2)
    assert results(plant.walled(plant.planted_route(90, 91, random), 0.5, random), engine="flow")
