import pickle

import numpy as np
import pytest
from support import INSTANCES, classic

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
        lambda: solver.explain(classic(1), constants={"k": 1}),
        lambda: solver.export(classic(1), encoding="directed"),
        lambda: solver.export(classic(1), "dimacs", sat_solver="glucose4"),
        lambda: solver.generate("roof", 3, 3, walls=0.5),
    ],
)
def test_an_option_that_does_not_apply_is_refused(call):
    with pytest.raises(solver.InputError, match=r"does not (apply|go with)|already|has no walls|no constant"):
        call()


def test_explain_takes_the_constants_of_a_rules_file(tmp_path):
    (tmp_path / "pick.lp").write_text("#const n=1. { pick(1..n) } = 1.")
    uniques = [solver.explain(puzzle=tmp_path / "pick.lp", constants={"n": n}).details["unique"] for n in (1, 2)]
    assert uniques == [True, False]


def test_results_can_be_compared():
    result = solver.solve(classic(1))
    assert result == result == solver.solve(classic(1), engine="clingo")
    assert result not in (solver.solve(classic(2)), solver.read(classic(1)), None)


def test_the_array_of_a_large_roof():
    heights = solver.solve(np.ones((2001, 2001), bool)).array
    assert (heights.shape, heights[4002, 4002]) == ((8005, 8005), 1000.5)


def test_decimals_are_not_cut_short():
    assert solver.solve("0.5 2\n3 0").sizes == [1]


def test_options_may_be_numpy_numbers_or_the_command_lines_words():
    assert solver.solve(GRID, water_level=np.float32(2), connectivity=np.int64(4), seed=np.int64(1)).sizes == [4]
    assert solver.solve("**\n**", pitch="6:12", memory_limit="4G").measures["top_height"] == 0.5
    assert solver.generate("roof", np.int64(4), 4, np.int64(1)) == solver.generate("roof", 4, 4, 1)


@pytest.mark.parametrize(
    "options", [{"seed": 1.5}, {"time_limit": "soon"}, {"constraints": "more.lp"}, {"clingo_options": "--seed=1"}]
)
def test_a_value_of_the_wrong_kind_is_refused(options):
    with pytest.raises(solver.InputError, match=r"must be|cannot be|should be a list"):
        solver.solve(classic(1), **options)


@pytest.mark.parametrize(
    "name", ["alcazar/classic-1.txt", "ponds/classic.txt", "roof/classic-1.txt", "masyu/small.txt", "graphs/knight.lp"]
)
def test_a_result_can_be_pickled(name):
    result = solver.solve(INSTANCES / name)
    assert pickle.loads(pickle.dumps(result)) == result


def test_saving_replaces_no_constraints_and_no_answer_by_unknown(tmp_path):
    more = tmp_path / "more.lp"
    more.write_text(":- 1 = 2.")
    with pytest.raises(solver.InputError, match="an input too"):
        solver.solve(classic(1), constraints=[more]).save(more)
    with pytest.raises(solver.InputError, match="left as it was"):
        solver.solve(classic(1), clingo_options=["--solve-limit=0"]).save(more, "text")
    assert more.read_text() == ":- 1 = 2."


def test_clingos_options_for_optimising_are_obeyed_or_refused(tmp_path):
    (tmp_path / "least.lp").write_text("#minimize { 1,C,D : step(C,D) }.")
    options = {"constraints": [tmp_path / "least.lp"], "clingo_options": ["--opt-mode=opt,1"]}
    assert "within the bound" in solver.solve(classic(1), **options).message
    with pytest.raises(solver.InputError, match="for one answer"):
        solver.count(classic(1), **options)


def test_a_count_with_further_constraints_is_cross_checked(tmp_path):
    (tmp_path / "more.lp").write_text(":- step((1,1),(1,2)).")
    loop = "4 4\n" + "- - - -\n" * 4
    count = solver.count(loop, constraints=[tmp_path / "more.lp"], cross_check=True)
    assert (count.number, count.summary["cross_checked"]) == (2, "pysat")  # one H and one U
