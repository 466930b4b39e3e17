"""Pictures, GIS files, masked arrays and DataFrames, and the measures of ponds."""

import csv
import struct
import zlib

import numpy as np
import pandas as pd
import pytest
import rasterio
import rasterio.shutil
from PIL import Image
from support import cli

import solver
from solver.reading import gis

TERRAIN = np.array([[0, 3, 2, 0, 5], [0, 4, 0, 7, 5], [6, 2, 0, 1, 5], [9, 1, 0, 8, 0]], np.uint8)
COVERED = np.array([[0, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 0]], bool)
GREY = np.where(COVERED, 0, 255).astype(np.uint8)
UTM = {"crs": "EPSG:32633", "transform": rasterio.Affine(10, 0, 500_000, 0, -20, 4_000_000)}
DRAWINGS = {
    "bits": Image.fromarray(~COVERED),
    "grey": Image.fromarray(GREY),
    "colour": Image.fromarray(np.where(COVERED[..., None], (120, 0, 0), (250, 250, 220)).astype(np.uint8)),
    "palette": Image.fromarray(GREY).convert("P"),
    "clear": Image.fromarray(np.dstack([0 * GREY, ~GREY])),
    "ones": Image.fromarray(COVERED.astype(np.uint8)),
}


def raster(path, values, driver="GTiff", scale=1, offset=0, **profile):
    shape = {"height": len(values), "width": values.shape[1], "count": 1, "dtype": values.dtype}
    with rasterio.open(path, "w", driver, **shape, **UTM | profile) as dataset:
        dataset.write(values, 1)
        dataset.scales, dataset.offsets = [scale], [offset]
    return path


def measures(result):
    return [(pond["area"], pond["max_depth"], pond["volume"]) for pond in result.ponds]


@pytest.mark.parametrize(
    ("kind", "suffix"),
    [*((kind, "png") for kind in DRAWINGS), ("bits", "pbm"), ("grey", "pgm"), ("colour", "bmp"), ("bits", "tif")],
)
def test_what_is_dark_and_opaque_is_covered(tmp_path, kind, suffix):
    DRAWINGS[kind].save(file := tmp_path / f"plan.{suffix}")
    options = {"puzzle": "roof"} if kind == "ones" else {}
    assert solver.solve(file, **options) == solver.solve(DRAWINGS[kind], **options) == solver.solve(COVERED)


@pytest.mark.parametrize(
    ("kind", "suffix"), [("u1", "png"), ("u2", "png"), ("u1", "bmp"), ("u1", "pgm"), ("u2", "pgm"), ("f4", "tif")]
)
def test_grey_levels_are_heights(tmp_path, kind, suffix):
    heights = TERRAIN.astype(kind) * (1 if kind == "u1" else 1000)
    Image.fromarray(heights).save(file := tmp_path / f"land.{suffix}")
    assert np.array_equal(solver.read(file).instance.problem.heights, heights)


def test_a_pgm_keeps_its_own_levels(tmp_path):
    (tmp_path / "land.pgm").write_bytes(b"P5 5 4 9\n" + TERRAIN.tobytes())
    assert solver.solve(tmp_path / "land.pgm", water_level=2) == solver.solve(TERRAIN, water_level=2)


def test_0_and_255_are_a_mask():
    assert solver.solve(~GREY, puzzle="roof") == solver.solve(COVERED)
    with pytest.raises(solver.InputError, match="only 0 and 255 could be a roof"):
        solver.solve(~GREY)


def png_header(side, depth):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIB4x", side, side, depth)) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (png_header(9000, 8), {}, "limit"),
        (png_header(90_000, 8), {}, "limit"),
        (png_header(6000, 1), {}, "limit for a roof"),
        (png_header(6000, 8), {"puzzle": "roof"}, "limit for a roof"),
        (b"P5 9000 9000 255\n", {}, "limit"),
        (b"P1 6000 6000\n", {}, "limit for a roof"),
        (png_header(60, 8), {}, "cut short"),
        (b"II*\0" + bytes(40), {}, "cut short"),
        (b'<VRTDataset rasterXSize="2" rasterYSize="2"></VRTDataset>', {}, "refers to other data"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_header_is_judged_before_any_pixel(tmp_path, content, options, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(solver.InputError, match=cause):
        solver.solve(tmp_path / "file", **options)


def test_a_large_geotiff_is_refused_by_its_header(tmp_path):
    with rasterio.open(tmp_path / "big.tif", "w", "GTiff", 9000, 9000, 1, dtype="uint8", sparse_ok=True, **UTM):
        pass
    with pytest.raises(solver.InputError, match="limit"):
        solver.solve(tmp_path / "big.tif")


@pytest.mark.filterwarnings("ignore:Dataset has no geotransform")
def test_gdal_opens_no_file_that_another_names(tmp_path):
    source = f"<SourceFilename>{raster(tmp_path / 'land.tif', TERRAIN)}</SourceFilename>"
    band = f'<VRTRasterBand dataType="Byte" band="1"><SimpleSource>{source}</SimpleSource></VRTRasterBand>'
    (file := tmp_path / "link.hgt").write_text(f'<VRTDataset rasterXSize="5" rasterYSize="4">{band}</VRTDataset>')
    with rasterio.open(file) as followed:
        assert np.array_equal(followed.read(1), TERRAIN)
    with pytest.raises(solver.InputError):
        solver.solve(file)


@pytest.mark.parametrize(("driver", "suffix"), [("GTiff", "tif"), ("HFA", "img"), ("GS7BG", "grd"), ("BT", "bt")])
def test_gis_formats(tmp_path, driver, suffix):
    result = solver.solve(raster(tmp_path / f"land.{suffix}", TERRAIN.astype("f4"), driver))
    assert [area for area, _, _ in measures(result)] == [400, 800, 200]


@pytest.mark.parametrize(("driver", "suffix"), [("netCDF", "nc"), ("GSAG", "grd")])
def test_gis_formats_that_are_made_by_copying(tmp_path, driver, suffix):
    rasterio.shutil.copy(raster(tmp_path / "land.tif", TERRAIN.astype("f4")), tmp_path / f"land.{suffix}", driver)
    assert solver.solve(tmp_path / f"land.{suffix}").sizes == [1, 2, 4]


def test_nodata_scale_offset_and_cell_size(tmp_path):
    file = raster(tmp_path / "land.tif", np.int16([[3, 1, -1, 2, 9]]), nodata=-1, scale=0.1, offset=100)
    assert measures(solver.solve(file, water_level=100.3)) == [(400, 0.2, 40), (200, 0.1, 20)]
    assert measures(solver.solve(file, water_level=100.3, cell_size=2)) == [(8, 0.2, 0.8), (4, 0.1, 0.4)]


def test_areas_in_degrees_add_up_to_the_earth(tmp_path):
    globe = {"crs": "EPSG:4326", "transform": rasterio.Affine(1, 0, -180, 0, -1, 90)}
    [(area, _, volume)] = measures(
        solver.solve(raster(tmp_path / "a.tif", np.zeros((180, 360)), **globe), water_level=2)
    )
    assert (area, volume) == pytest.approx((510_065_622e6, 2 * 510_065_622e6), rel=1e-4)


def test_a_text_grid_in_degrees(tmp_path):
    (file := tmp_path / "land.asc").write_text("ncols 2\nnrows 1\nxllcorner 10\nyllcorner 60\ncellsize 0.001\n0 5\n")
    result = solver.solve(file)
    assert "degrees" in result.reading
    assert result.ponds[0]["area"] == pytest.approx(55.8 * 111.41, rel=1e-3)
    (tmp_path / "land.prj").write_text(rasterio.CRS.from_epsg(32633).to_wkt())
    assert solver.solve(file).ponds[0]["area"] == 1e-6


def test_labels_lie_on_the_input(tmp_path):
    file = raster(tmp_path / "land.tif", TERRAIN, nodata=9)
    assert cli(file, "-o", tmp_path / "ponds.tif").returncode == 0
    with rasterio.open(file) as land, rasterio.open(tmp_path / "ponds.tif") as ponds:
        assert (ponds.crs, ponds.transform, ponds.nodata) == (land.crs, land.transform, -1)
        assert np.array_equal(ponds.read(1), np.where(TERRAIN == 9, -1, solver.solve(TERRAIN).array))


def test_without_rasterio_the_message_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(gis, "find_spec", lambda name: None)
    with pytest.raises(solver.InputError, match=r'pip install "\.\[gis\]"'):
        solver.solve(raster(tmp_path / "land.tif", TERRAIN))
    solver.solve(TERRAIN).save(tmp_path / "ponds.tif")
    assert np.array_equal(Image.open(tmp_path / "ponds.tif"), solver.solve(TERRAIN).array)


class Survey(np.ma.MaskedArray):
    pass


MASKED = np.ma.array([[0, 0, 0, 5]], mask=[[0, 1, 0, 0]])


@pytest.mark.parametrize(
    "given",
    [
        MASKED,
        MASKED.view(Survey),
        list(MASKED),
        [[0, np.nan, 0, 5]],
        [[0, -np.inf, 0, 5]],
        pd.DataFrame([[0, np.nan, 0, 5]]),
        pd.DataFrame([[0, None, 0, 5]], dtype="Int64"),
    ],
)
def test_missing_data_is_never_water(given):
    assert solver.solve(given).sizes == solver.solve(given, water_level=1).sizes == [1, 1]


def test_csv_lists_the_ponds():
    result = solver.solve([[1, 2, 9], [9, 9, 9], [9, 9, 0.5]], water_level=3, cell_size=2)
    rows = [[float(value) for value in row.values()] for row in csv.DictReader(result.render("csv").splitlines())]
    assert rows == [[1, 2, 8, 2, 12, 0, 0, 0, 1], [2, 1, 4, 2.5, 10, 2, 2, 2, 2]]
    assert measures(result) == [(8, 2, 12), (4, 2.5, 10)]
