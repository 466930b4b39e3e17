"""Pictures, GIS files, masked arrays and DataFrames, and the measures of ponds."""

import csv
import struct
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import rasterio
import rasterio.shutil
from PIL import Image, ImageDraw

import solver
from solver.reading import gis

FILES = Path(__file__).parent / "rasters"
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
    solver.solve(file).save(tmp_path / "ponds.tif")
    with rasterio.open(file) as land, rasterio.open(tmp_path / "ponds.tif") as ponds:
        assert (ponds.crs, ponds.transform, ponds.nodata) == (land.crs, land.transform, -1)
        assert np.array_equal(ponds.read(1), np.where(TERRAIN == 9, -1, solver.solve(TERRAIN).array))


def test_without_rasterio_the_message_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(gis, "find_spec", lambda name: None)
    with pytest.raises(solver.InputError, match=r'pip install "\.\[gis\]"'):
        solver.solve(raster(tmp_path / "land.tif", TERRAIN))
    solver.solve(TERRAIN).save(tmp_path / "ponds.tif")
    assert np.array_equal(Image.open(tmp_path / "ponds.tif"), solver.solve(TERRAIN).array)


@pytest.mark.parametrize(
    ("name", "options", "sizes", "needs_gis"),
    [
        ("grey16alpha.png", {"puzzle": "ponds"}, [1], True),
        ("bigend_lzw.tif", {"water_level": 1}, [1, 1], True),
        ("int8.tif", {"water_level": 0}, [1, 1], True),
        ("uint32.tif", {"water_level": 10}, [5], True),
        ("packed.nc", {"water_level": 0.3}, [1], True),
        ("pcraster.map", {"water_level": 1}, [1], True),
        ("tfw.tif", {"water_level": 1}, [1], True),
        ("arcinfo.asc", {"water_level": 1}, [1], True),
        ("comment.pgm", {"puzzle": "ponds"}, [1], False),
    ],
)
def test_a_raster_is_read_truly_or_refused_with_the_cure(monkeypatch, name, options, sizes, needs_gis):
    assert solver.solve(FILES / name, **options).sizes == sizes
    monkeypatch.setattr(gis, "find_spec", lambda name: None)
    if needs_gis:
        with pytest.raises(solver.InputError, match=r'pip install "\.\[gis\]"'):
            solver.solve(FILES / name, **options)
    else:
        assert solver.solve(FILES / name, **options).sizes == sizes


PIXEL_TYPES = [
    *(
        ("GTiff", kind, 1, {"endianness": order, "compress": method})
        for kind in ("i1", "u1", "i2", "u2", "i4", "u4", "f4", "f8")
        for order in ("little", "big")
        for method in ("none", "lzw")
    ),
    *((driver, "u1", 1, {"nbits": bits}) for driver in ("GTiff", "PNG") for bits in (2, 4)),
    *((driver, kind, bands, {}) for driver in ("GTiff", "PNG") for kind in ("u1", "u2") for bands in (2, 3, 4)),
    ("GTiff", "u2", 1, {"nbits": 12}),
    ("GTiff", "u1", 1, {"photometric": "miniswhite"}),
    ("GTiff", "f4", 1, {"compress": "deflate", "predictor": 3}),
]


@pytest.mark.filterwarnings("ignore:Dataset has no geotransform")
def test_no_pixel_type_changes_the_heights(tmp_path):
    for driver, kind, bands, profile in PIXEL_TYPES:
        limits = np.iinfo("i2" if kind[0] == "f" else kind)
        top = 2 ** profile["nbits"] - 1 if "nbits" in profile else limits.max
        heights = np.array([[limits.min, 1, 2], [top - 1, top // 2, top]]).astype(kind)
        planes = [heights] * (1 if bands < 3 else 3) + [np.full_like(heights, top)] * (1 - bands % 2)
        if driver == "GTiff" and bands > 1:
            profile = {"photometric": "rgb" if bands > 2 else "minisblack", "alpha": "no" if bands % 2 else "yes"}
        with rasterio.open(tmp_path / "land", "w", driver, 3, 2, bands, dtype=heights.dtype, **profile) as dataset:
            dataset.write(np.array(planes))
        found = solver.read(tmp_path / "land", puzzle="ponds").instance.problem.heights
        assert found.tolist() == heights.tolist(), (driver, kind, bands, profile)


@pytest.mark.parametrize(
    "content",
    [
        b"P2#a\n3#b\r\n#c\n1 #d\n900#e\n0 5 900",
        b"P5 #a\n3 #b\n1\n900#c\n" + struct.pack(">3H", 0, 5, 900),
        b"P3 3 1 900\n0 0 0 5 5 5 900 900 900",
        b"P6 3 1 900\n" + struct.pack(">9H", 0, 0, 0, 5, 5, 5, 900, 900, 900),
    ],
    ids=["P2", "P5", "P3", "P6"],
)
def test_netpbm_keeps_its_levels_and_may_have_comments(tmp_path, content):
    (tmp_path / "land").write_bytes(content)
    assert solver.read(tmp_path / "land").instance.problem.heights.tolist() == [[0, 5, 900]]


@pytest.mark.parametrize(
    ("name", "area", "slack"),
    [
        *((name, 494_560_225, 1) for name in ("wkt1.asc", "arcinfo.asc", "compound.asc")),
        ("tfw.tif", 900, 0),
        ("grads.tif", 7098, 1),
        ("mercator.tif", 2500, 10),
    ],
)
def test_areas_are_those_on_the_ground(name, area, slack):
    assert solver.solve(FILES / name, water_level=1).ponds[0]["area"] == pytest.approx(area, abs=slack)


@pytest.mark.parametrize(
    ("crs", "half", "area"),
    [
        ("EPSG:3857", (20_037_508.34, 20_037_508.34), 508.15e12),  # the Earth up to 85°
        ("IAU_2015:49900", (180, 90), 4 * np.pi * 3_396_190**2),  # Mars as a sphere
        ("ESRI:54009", (18_040_096, 9_020_048), 4 * 18_040_096 * 9_020_048),  # true to area, with corners off the globe
    ],
)
def test_maps_of_a_whole_globe(tmp_path, crs, half, area):
    place = {"crs": crs, "transform": rasterio.Affine(half[0] / 50, 0, -half[0], 0, -half[1] / 50, half[1])}
    [pond] = solver.solve(raster(tmp_path / "a.tif", np.zeros((100, 100)), **place), water_level=1).ponds
    assert pond["area"] == pytest.approx(area, rel=0.004)


def test_a_roof_in_web_mercator_is_measured_on_the_ground(tmp_path):
    at_60_north = {"crs": "EPSG:3857", "transform": rasterio.Affine(2, 0, 0, 0, -2, 8_399_738)}
    file = raster(tmp_path / "plan.tif", COVERED.astype("u1"), **at_60_north)
    assert solver.solve(file, puzzle="roof").measures["plan_area"] == pytest.approx(COVERED.sum(), rel=0.005)


WORLD_FILE = "30\n0\n0\n-30\n500015\n3999985\n"
PLACED = "<PAMDataset><GeoTransform>500000, 30, 0, 4000000, 0, -30</GeoTransform></PAMDataset>"


@pytest.mark.parametrize(
    ("name", "sidecar", "content", "area"),
    [
        ("a.png", "a.pgw", WORLD_FILE, 900),
        ("a.tif", "a.TFW", WORLD_FILE, 900),
        ("a.bmp", "a.wld", WORLD_FILE, 900),
        ("a.png", "a.png.aux.xml", PLACED, 900),
        ("a.png", "a.png.aux.xml", "<PAMDataset><Metadata/></PAMDataset>", 1),
        ("a.png", "a.pgw", "30\n0\n", None),
        ("a.png", "a.png.aux.xml", PLACED[:-5], None),
        ("a.tif", "a.tif.msk", "II*", None),
        ("a.asc", "a.prj", "somewhere", None),
        ("a.asc", "a.prj", rasterio.CRS.from_epsg(4326).to_wkt(version="WKT2_2019"), 494_560_225),
        (
            "a.asc",
            "a.asc.aux.xml",
            f"<PAMDataset><SRS>{rasterio.CRS.from_epsg(4326).wkt}</SRS></PAMDataset>",
            494_560_225,
        ),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_sidecar_is_honoured_or_refused(tmp_path, name, sidecar, content, area):
    if name.endswith(".asc"):
        (tmp_path / name).write_bytes((FILES / "wkt1.asc").read_bytes())
    else:
        Image.fromarray(np.uint8([[0, 5], [5, 5]])).save(tmp_path / name)
    (tmp_path / sidecar).write_text(content)
    if area:
        assert solver.solve(tmp_path / name).ponds[0]["area"] == pytest.approx(area)
    else:
        with pytest.raises(solver.InputError, match=sidecar):
            solver.solve(tmp_path / name)


def test_a_raster_that_names_a_file_of_overviews_is_refused(tmp_path):
    file = raster(tmp_path / "land.tif", TERRAIN)
    with rasterio.open(file, "r+") as dataset:
        dataset.update_tags(ns="OVERVIEWS", OVERVIEW_FILE=str(raster(tmp_path / "other.tif", TERRAIN)))
    with pytest.raises(solver.InputError, match="names another file"):
        solver.solve(file)


def test_a_south_up_raster_gives_the_same_roof():
    south, north = (solver.solve(FILES / name, puzzle="roof") for name in ("southup.tif", "northup.tif"))
    assert south.render("obj") == north.render("obj")


@pytest.mark.parametrize(("east", "south"), [(1, -1), (-1, 1), (-1, -1)])
def test_a_raster_stored_backwards_is_shown_north_up_and_written_as_it_came(tmp_path, east, south):
    stored = TERRAIN[::south, ::east]
    file = raster(tmp_path / "land.tif", stored, transform=rasterio.Affine(10 * east, 0, 5e5, 0, -10 * south, 4e6))
    result = solver.solve(file)
    assert result.render() == solver.solve(TERRAIN).render()
    result.save(tmp_path / "ponds.tif")
    with rasterio.open(file) as land, rasterio.open(tmp_path / "ponds.tif") as ponds:
        assert ponds.transform == land.transform
        assert np.array_equal(ponds.read(1) > 0, stored == 0)


@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("black", "white"), ("lightyellow", "navy")])
def test_a_picture_of_a_grid_is_no_roof_and_no_terrain(mode, paper, ink):
    picture = Image.new("RGB", (420, 420), paper)
    pen = ImageDraw.Draw(picture)
    for at in range(10, 420, 50):
        pen.line([(10, at), (410, at)], ink, 2)
        pen.line([(at, 10), (at, 410)], ink, 2)
        pen.text((at + 15, 70), "7", ink, font_size=30)
    pen.rectangle((110, 210, 260, 310), ink)
    with pytest.raises(solver.InputError, match="not plainly a footprint or a terrain"):
        solver.solve(picture.convert(mode, dither=Image.Dither.NONE))


def test_large_plain_pictures_need_no_option():
    covered = solver.generate("roof", 300, 300, 1).instance.problem.covered
    colours = np.where(covered[..., None], (120, 0, 0), (250, 250, 220)).astype(np.uint8)
    assert solver.solve(Image.fromarray(~covered)) == solver.solve(Image.fromarray(colours)) == solver.solve(covered)
    hills = (200 * np.outer(*[np.sin(np.arange(200) / 20)] * 2)).clip(0).astype(np.uint8)
    noise = np.random.RandomState(0).randint(0, 256, (200, 200), np.uint8)
    for heights in hills, noise:
        assert solver.solve(Image.fromarray(heights)) == solver.solve(heights)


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


def test_a_projection_that_proj_does_not_know_keeps_the_maps_own_figures(tmp_path):
    known = rasterio.CRS.from_user_input("ESRI:54009").to_wkt()
    (tmp_path / "a.prj").write_text(known.replace("Mollweide", "Unheard").replace(',AUTHORITY["ESRI","54009"]', ""))
    (tmp_path / "a.asc").write_text("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 500\n0 2\n3 1\n")
    assert measures(solver.solve(tmp_path / "a.asc")) == [(250_000, 0, 0)]
