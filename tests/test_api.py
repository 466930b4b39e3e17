import numpy as np
import pytest
from support import classic

import solver

GRID = [[0, 2, 1], [3, 0, 5]]


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (GRID, {"connectivity": 4}),
        (GRID, {"water_level": 2}),
        ("**\n**", {"pitch": 30}),
        ("**\n**", {"cell_size": 2}),
        ("╔═══╗\n╣▒ ▒╠\n║   ║\n║▒ ▒║\n╚═══╝", {"puzzle": "loop"}),
    ],
)
def test_options_apply_to_a_puzzle_that_has_been_read(given, options):
    expected = solver.solve(given, **options)
    assert expected != solver.solve(given)
    assert solver.solve(solver.read(given), **options) == solver.solve(solver.read(given, **options)) == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda: solver.solve(GRID, pitch=30),
        lambda: solver.solve(GRID, array="heights"),
        lambda: solver.solve(GRID, engine="numpy", constants={"k": 1}),
        lambda: solver.solve(classic(1), connectivity=8),
        lambda: solver.solve(solver.read(GRID), puzzle="roof"),
        lambda: solver.read(GRID, engine="clingo"),
        lambda: solver.explain(classic(1), engine="clingo"),
        lambda: solver.export(classic(1), encoding="directed"),
        lambda: solver.export(classic(1), "dimacs", sat_solver="glucose4"),
        lambda: solver.generate("roof", 3, 3, walls=0.5),
    ],
)
def test_an_option_that_does_not_apply_is_refused(call):
    with pytest.raises(solver.InputError, match=r"does not (apply|go with)|already|has no walls"):
        call()


def test_results_can_be_compared():
    result = solver.solve(classic(1))
    assert result == result == solver.solve(classic(1), engine="clingo")
    assert result not in (solver.solve(classic(2)), solver.read(classic(1)), None)


def test_the_array_of_a_large_roof():
    heights = solver.solve(np.ones((2001, 2001), bool)).array
    assert (heights.shape, heights[4002, 4002]) == ((8005, 8005), 1000.5)


def test_decimals_are_not_cut_short():
    assert solver.solve("0.5 2\n3 0").sizes == [1]
