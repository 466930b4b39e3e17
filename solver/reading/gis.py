"""GeoTIFF and GDAL's other raster formats, through rasterio."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from solver.core.arrays import Array
from solver.core.imports import deferred_imports
from solver.core.raster import Encoded, Place, Raster
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits

with deferred_imports():
    from rasterio import Affine, DatasetReader, Env, MemoryFile

# Only formats that hold their own data. Others, such as VRT and WMS, name further files or addresses.
DRIVERS = (
    "GTiff HFA GPKG netCDF GRIB JP2OpenJPEG SRTMHGT DTED USGSDEM GSAG GSBG GS7BG BT HF2 Terragen Leveller PCRaster "
    "SIGDEM NWT_GRD ZMap GXF GTX RMF"
)
# GDAL gets the file's bytes alone, looks for nothing beside them, and may open no address.
SEALED = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PAM_ENABLED": "NO", "CPL_VSIL_CURL_ALLOWED_FILENAME": "-"}
NETCDF = b"CDF", b"\x89HDF"
INSTALL = 'in the project folder, run: pip install ".[gis]"'
UNKNOWN = "this is a binary file of no known kind; save the grid as text in UTF-8, or as .npy, PNG or GeoTIFF"


def open_gis(source: Source, data: bytes) -> Encoded:
    is_tiff = data.startswith((b"II*", b"MM\0", b"II+"))
    if not find_spec("rasterio"):
        what = "this TIFF file" if is_tiff else "this is a binary file; save it as text, .npy or PNG. A GIS raster"
        raise InputError(f"{what} needs rasterio; {INSTALL}", None, 1, 1)
    with _opened(source.name, data, None if is_tiff else UNKNOWN) as dataset:
        shape = dataset.height, dataset.width
        if not dataset.count:
            raise InputError("this file holds several rasters, or none; save one as GeoTIFF, as gdal_translate does")
        if "complex" in dataset.dtypes[0] or dataset.colorinterp[0].name == "red":
            raise InputError("this raster holds colours or complex numbers; save a single band of heights")
    size_limits.require_cells(*shape)

    def decode() -> Raster:
        with _opened(source.name, data) as dataset:
            if dataset.count > 1:
                source.skipped.append("the bands after the first")
            return Raster(_heights(dataset), _place(dataset))

    return Encoded(shape, decode)


def geotiff(values: Array, place: Place, no_data: int) -> bytes:
    if not find_spec("rasterio"):
        raise InputError(f"a TIFF file with a place on the map needs rasterio; {INSTALL}")
    rows, columns = values.shape
    layout = {"driver": "GTiff", "height": rows, "width": columns, "count": 1, "dtype": values.dtype}
    on_the_map = {"transform": Affine(*place.transform), "crs": place.crs or None, "nodata": no_data}
    with warnings.catch_warnings(action="ignore"), MemoryFile() as file:
        try:
            with file.open(**layout, **on_the_map, compress="deflate", zlevel=1) as dataset:
                dataset.write(values, 1)
        except ValueError as error:
            raise InputError(f"cannot write the coordinate system of this grid: {error}") from None
        return bytes(file.getbuffer())


@contextmanager
def _opened(name: str, data: bytes, unknown: str | None = None) -> Iterator[Any]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Env(**SEALED),
            _copy(name, data) as path,
            DatasetReader(path, driver=DRIVERS.split()) as dataset,
        ):
            yield dataset
    except (InputError, MemoryError):
        raise
    except Exception:  # rasterio has errors of several families, whose messages name our copy
        raise InputError(unknown or "this raster is damaged or cut short; save it again", None, 1, 1) from None


@contextmanager
def _copy(name: str, data: bytes) -> Iterator[str]:
    if data.startswith(NETCDF):  # its library reads only from a disk
        with TemporaryDirectory() as folder:
            Path(folder, "grid.nc").write_bytes(data)
            yield str(Path(folder, "grid.nc"))
        return
    with MemoryFile(data, filename=re.sub(r"[^\w.]", "_", Path(name).name)) as file:  # an SRTM tile's name is its place
        yield file.name


def _heights(dataset: Any) -> Array:
    heights: Array = dataset.read(1)
    missing = ~np.isfinite(heights)
    if [flag.name for flag in dataset.mask_flag_enums[0]] != ["all_valid"]:
        missing |= dataset.read_masks(1) == 0
    if (dataset.scales[0], dataset.offsets[0]) != (1, 0):
        heights = (heights * np.float64(dataset.scales[0]) + dataset.offsets[0]).round(10)  # so that 3 × 0.1 is 0.3
    return np.where(missing, np.float32("nan"), heights) if missing.any() else heights


def _place(dataset: Any) -> Place | None:
    crs = dataset.crs
    if dataset.transform.is_identity and not crs:
        return None
    return Place(dataset.transform[:6], bool(crs and crs.is_geographic), crs.to_wkt() if crs else "")
