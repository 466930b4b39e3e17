import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.cbook import get_sample_data
from oracles import ponds
from support import INSTANCES

import solver
from solver.puzzles.ponds.check import check
from solver.puzzles.ponds.terrain import Terrain
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.plan import plan

CONFIGS = [{"engine": "numpy"}, {"encoding": "contract"}, {"encoding": "leaders"}, {"encoding": "reach"}]


@st.composite
def terrains(draw):
    random = np.random.RandomState(draw(st.integers(0, 10_000)))
    return 2 * (random.random_sample(random.randint(1, 15, 2)) > draw(st.sampled_from([0.45, 0.6, 0.2, 0, 1])))


@pytest.mark.parametrize("config", CONFIGS, ids=str)
@settings(max_examples=70)
@given(heights=terrains(), connectivity=st.sampled_from([4, 8]))
def test_ponds_are_those_of_a_flood_fill(config, heights, connectivity):
    instance = solver.read(heights, connectivity=connectivity).instance
    [result] = pipeline.results(plan(instance, Options(**config), 1))  # in this process, which is quicker than a fork
    expected, labels = ponds(heights == 0, connectivity == 8), result.array
    assert result.sizes == sorted(map(len, expected))
    for pond, found in zip(expected, result.ponds, strict=True):
        assert pond == set(map(tuple, np.argwhere(labels == found["label"]).tolist()))
        assert (found["size"], found["bbox"]) == (len(pond), [np.min([*pond], 0).tolist(), np.max([*pond], 0).tolist()])


@given(terrains())
@settings(max_examples=30)
def test_turning_a_terrain_turns_its_ponds(heights):
    before, after = solver.solve(heights).array, solver.solve(np.rot90(heights)).array
    assert (
        len(set(zip(np.rot90(before).flat, after.flat, strict=True))) == len(np.unique(before)) == len(np.unique(after))
    )


@given(terrains(), st.booleans(), st.randoms())
def test_the_check_refuses_any_two_ponds_under_one_label(heights, diagonal, random):
    terrain, labels = Terrain(heights, heights == 0, diagonal), np.zeros(heights.shape, int)
    for label, pond in enumerate(ponds(terrain.water, diagonal), 1):
        labels[tuple(np.transpose([*pond]))] = label
    check(terrain, labels)
    if labels.max() > 1:
        one, other = random.sample(range(1, labels.max() + 1), 2)
        with pytest.raises(solver.WrongAnswer, match="no water joins them"):
            check(terrain, np.where(labels == one, other, labels))


def test_the_numpy_engine_is_checked_in_full(monkeypatch):
    monkeypatch.setattr("scipy.ndimage.label", lambda water, neighbours, output: np.copyto(output, water))
    with pytest.raises(solver.WrongAnswer, match="no water joins them"):
        solver.solve(INSTANCES / "ponds/classic.txt", engine="numpy")


def test_the_classic_example():
    assert str(solver.solve(INSTANCES / "ponds/classic.txt")) == "a . . b\na . b .\n. . b .\nc . b .\n1 2 4"


def test_no_water_leaves_the_last_line_empty():
    assert solver.solve("2 3\n4 5").render() == ". .\n. .\n\n"


@pytest.mark.parametrize("engine", ["numpy", "clingo"])
def test_more_ponds_than_16_bits_hold_each_get_a_label(engine):
    heights = np.full((520, 520), 2)
    heights[::2, ::2] = 0
    *rows, sizes = str(solver.solve(heights, engine=engine)).split("\n")
    assert sizes.split() == ["1"] * 67_600
    assert len(set(" ".join(rows).split())) == 67_601


@pytest.mark.parametrize("engine", ["numpy", "clingo"])
def test_a_real_terrain(engine):
    terrain = get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)
    assert solver.solve(terrain, water_level=350, engine=engine).sizes == [1, 1, 1, 1, 1, 2, 2, 3, 5, 5, 8, 9562, 9872]


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("pond(C,(0,0)) :- water(C).", "no water joins them"),
        ("pond(C,C) :- water(C).", "are in different ponds"),
        ("pond((0,0),(0,0)).", "should have 1 pond atoms, but has 0"),
        ("pond((9,9),(0,0)).", "off the grid"),
        ("pond(a,b).", "should have the form"),
    ],
)
def test_wrong_labels_are_caught(tmp_path, rule, fault):
    (tmp_path / "mine.lp").write_text(rule)
    with pytest.raises(solver.WrongAnswer, match=fault):
        solver.solve(INSTANCES / "ponds/classic.txt", encoding=tmp_path / "mine.lp")
