"""The labels as a TIFF file, which lies on the terrain in a GIS if that had a place on the map."""

import io

import numpy as np

from solver.core.arrays import Ints
from solver.core.imports import deferred_imports
from solver.errors import InputError
from solver.puzzles.ponds.terrain import Terrain

with deferred_imports():
    from PIL import Image

    from solver.reading.gis import geotiff

NO_DATA = -1
NO_DATA_TAG = 42113  # GDAL's


def tiff(terrain: Terrain, labels: Ints) -> bytes:
    if not labels.size:
        raise InputError("a TIFF file cannot hold a grid with no cells")
    missing = np.isnan(terrain.heights)
    values = np.where(missing, NO_DATA, labels).astype(np.int32, copy=False)
    if terrain.place:
        return geotiff(values, terrain.place, NO_DATA)
    stream = io.BytesIO()
    tags = {NO_DATA_TAG: str(NO_DATA)} if missing.any() else {}
    Image.fromarray(values).save(stream, "TIFF", tiffinfo=tags)
    return stream.getvalue()
