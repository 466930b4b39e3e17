import io
import math

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from oracles import roof_heights
from support import INSTANCES

import solver
from solver.puzzles.roof import surface
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.plan import plan

CONFIGS = [{"engine": "numpy"}, {"encoding": "sweeps"}, {"encoding": "erosion"}]
FOOTPRINTS = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.booleans(), fill=st.just(True))


@pytest.mark.parametrize("config", CONFIGS, ids=str)
def test_the_examples_match_character_for_character(config):
    examples = sorted((INSTANCES / "roof").glob("*.expected"))
    assert len(examples) == 20
    for expected in examples:
        assert solver.solve(expected.with_suffix(".txt"), **config).render() == expected.read_text()


@pytest.mark.parametrize("config", CONFIGS, ids=str)
@settings(max_examples=60)
@given(covered=FOOTPRINTS)
def test_heights_are_chebyshev_distances(config, covered):
    [result] = pipeline.results(plan(solver.read(covered).instance, Options(**config), 1))  # quicker than a fork
    assert np.array_equal(result.array, roof_heights(covered, 4))


@given(FOOTPRINTS.filter(np.any))
def test_mirroring_a_footprint_mirrors_its_picture(covered):
    def grid(footprint):
        lines = solver.solve(footprint).picture.split("\n")
        return np.array([list(line.ljust(max(map(len, lines)))) for line in lines])

    for turn, swap in (np.fliplr, str.maketrans("/\\<>", "\\/><")), (np.transpose, str.maketrans("-|V>^<", "|->V<^")):
        assert np.array_equal(np.strings.translate(turn(grid(covered)), swap), grid(turn(covered)))


def test_a_roof_drawn_in_bands_equals_one_drawn_whole(monkeypatch):
    result = solver.solve(solver.generate("roof", 1700, 130, 1))
    banded = result.picture
    monkeypatch.setattr(surface, "ROWS_AT_A_TIME", 1000)
    assert result.picture == banded


def test_a_tall_roof_is_drawn_past_256_steps():
    assert solver.solve(np.ones((140, 140), bool)).picture.split("\n")[280] == "|" + "X".center(559) + "|"


def solid(result):
    return trimesh.load_mesh(io.StringIO(result.render("obj")), "obj")


@given(FOOTPRINTS.filter(np.any))
@settings(max_examples=60)
def test_the_mesh_is_a_closed_solid_under_the_true_heights(covered):
    mesh, heights = solid(solver.solve(covered)), roof_heights(covered, 4)
    assert mesh.is_volume
    assert mesh.area_faces.min() > 0
    up = mesh.face_normals[:, 1]
    assert np.allclose(up[up > 0], 0.5**0.5)
    assert np.allclose(up[up <= 0], -1)
    assert mesh.area_faces[up < 0].sum() == pytest.approx(covered.sum())
    # A square of the lattice is flat or has a crease along a diagonal, on which its centre lies.
    corners, centres = heights[::2, ::2], heights[1::2, 1::2]
    around = corners[:-1, :-1] + corners[:-1, 1:] + corners[1:, :-1] + corners[1:, 1:]
    assert mesh.volume == pytest.approx((around / 6 + centres / 3).sum() / 4)


def test_the_mesh_is_in_the_unit_of_the_cell_size():
    mesh = solid(solver.solve("****\n****", cell_size=2.5, pitch=math.degrees(math.atan(0.5))))
    assert mesh.extents == pytest.approx([10, 1.25, 5])


HIP = math.sqrt(3) / 2  # up the corner of a wing that is one cell wide, at 45°


@pytest.mark.parametrize(
    ("footprint", "top", "eaves", "ridges", "hips", "valleys"),
    [
        ("*", 0.5, 4, 0, 4 * HIP, 0),
        ("****\n****", 1, 12, 2, 8 * HIP, 0),
        ("*\n*\n***", 0.5, 12, 4, 5 * HIP, HIP),
        (" *\n***\n *", 0.5, 12, 4, 8 * HIP, 4 * HIP),
        ("***\n* *\n***", 0.5, 16, 8, 4 * HIP, 4 * HIP),
    ],
)
def test_measures_of_shapes_worked_out_on_paper(footprint, top, eaves, ridges, hips, valleys):
    measures = solver.solve(footprint).measures
    names = "sloped_area", "top_height", "eaves", "ridges", "hips", "valleys"
    assert [measures[name] for name in names] == pytest.approx(
        [footprint.count("*") * 2**0.5, top, eaves, ridges, hips, valleys]
    )


def test_pitch_and_cell_size_scale_the_measures():
    # 8 × 16 with a 3-4-5 slope: the top is 3 high, and a hip spans 4, 4 and 3.
    measures = solver.solve("****\n****", pitch=math.degrees(math.atan(3 / 4)), cell_size=4).measures
    expected = {"sloped_area": 160, "top_height": 3, "eaves": 48, "ridges": 8, "hips": 4 * math.sqrt(41), "valleys": 0}
    assert {name: measures[name] for name in expected} == pytest.approx(expected)
