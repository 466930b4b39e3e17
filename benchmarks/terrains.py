"""One large terrain in each form that is read."""

import json

import numpy as np
from harness import OUT, SEEDS

SIDE = 4000
BAND = 250  # rows that differ; formatting all of them would take longer than the race
ESRI = f"ncols {SIDE}\nnrows {SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n"


def _band():
    """Heights of up to four digits, 30% of them 0."""
    return (np.random.RandomState(SEEDS[0]).random_sample((BAND, SIDE)) * 2000 - 600).clip(0)


def _whole():
    return np.tile(_band(), (SIDE // BAND, 1))


def _table(number, separator=" ", header="", columns=SIDE, scale=1):
    def write(path):
        values = (_band() * scale).ravel()
        row = separator.join([number] * columns) + "\n"
        band = row * (len(values) // columns) % tuple(values[: len(values) // columns * columns].tolist())
        path.write_text(header + band * (SIDE // BAND))

    return write


def _list(path):
    path.write_text("[" + ", ".join([json.dumps(_band().round(1).tolist())[1:-1]] * (SIDE // BAND)) + "]")


def _points(path):
    rows = ["".join(f"{x} Y {z:.1f}\n" for x, z in enumerate(row, 500_000)) for row in _band().tolist()]
    path.write_text("".join(rows[y % BAND].replace("Y", str(4_000_000 - y)) for y in range(SIDE)))


def _png(path):
    from PIL import Image

    Image.fromarray(_whole().astype(np.uint16)).save(path, compress_level=1)


def _geotiff(path):
    import rasterio

    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000)}
    with rasterio.open(path, "w", "GTiff", SIDE, SIDE, 1, dtype="float32", nodata=-9999, **place) as dataset:
        dataset.write(_whole().astype(np.float32), 1)


FORMS = {
    "one digit": ("digit.txt", _table("%d", scale=1 / 140)),
    "whole numbers": ("whole.txt", _table("%d")),
    "one decimal": ("decimal.txt", _table("%.1f")),
    "six decimals": ("decimals.txt", _table("%.6f")),
    "np.savetxt's 19 digits": ("savetxt.txt", _table("%.18e")),
    "CSV": ("decimal.csv", _table("%.1f", ",")),
    "ESRI ASCII": ("decimal.asc", _table("%.1f", header=ESRI)),
    "JSON": ("decimal.json", _list),
    "XYZ points": ("decimal.xyz", _points),
    "5,333,328 rows of three": ("narrow.txt", _table("%.1f", columns=3)),
    "16-bit PNG": ("grey.png", _png),
    "GeoTIFF": ("float.tif", _geotiff),
}


def terrain(form):
    name, write = FORMS[form]
    path = OUT / f"terrain-{name}"
    if not path.exists():
        write(path)
    return path
