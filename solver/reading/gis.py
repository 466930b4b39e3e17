"""GeoTIFF and GDAL's other raster formats, through rasterio.

GDAL sees a copy of the file and of its known sidecars in a folder of their own, and opens nothing that they name.
"""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Encoded, Place, Raster, Source, Transform
from solver.errors import InputError
from solver.reading import size_limits

# Only formats that hold their own data. Others, such as VRT and WMS, name further files or addresses.
DRIVERS = (
    "GTiff PNG BMP JPEG HFA GPKG netCDF GRIB JP2OpenJPEG SRTMHGT DTED USGSDEM GSAG GSBG GS7BG BT HF2 Terragen Leveller "
    "PCRaster SIGDEM NWT_GRD ZMap GXF GTX RMF AAIGrid"
)
SEALED = {"GDAL_DISABLE_READDIR_ON_OPEN": "NO", "GDAL_PAM_ENABLED": "YES", "CPL_VSIL_CURL_ALLOWED_FILENAME": "-"}
ON_DISK = b"CDF", b"\x89HDF", b"RUU CROSS"  # the libraries of netCDF and PCRaster read only from a disk
INSTALL = 'in the project folder, run: pip install ".[gis]"'
UNKNOWN = "this is a binary file of no known kind; save the grid as text in UTF-8, or as .npy, PNG or GeoTIFF"
DAMAGED = "this raster is damaged or cut short; save it again"

PROJECTION, WORLD, AUXILIARY = ".prj", ".wld", ".aux.xml"
SIDECAR_BYTES = 2**24
# An .aux.xml file often has only statistics, which change nothing.
MATTERS = rb"<(SRS|GeoTransform|GCPList|GeodataXform|NoDataValue|Scale|Offset)\b"

# Makes a picture's raster from its grey or its three colours, and its level of white.
OfBands = Callable[[Sequence[Array], float | None], Raster]


def open_gis(source: Source, data: bytes, of_bands: OfBands | None = None) -> Encoded:
    beside = sidecars(source.name)
    is_known = bool(of_bands) or data.startswith((b"II*", b"MM\0", b"II+"))
    if not is_known:
        require_rasterio("this is a binary file; save it as text, .npy or PNG. A GIS raster")
    require_rasterio(_named(beside) if beside else "this kind of picture" if of_bands else "this TIFF file")
    with _opened(source.name, data, beside, DAMAGED if is_known else UNKNOWN) as dataset:
        shape = dataset.height, dataset.width
        if not dataset.count:
            raise InputError("this file holds several rasters, or none; save one as GeoTIFF, as gdal_translate does")
        if "complex" in dataset.dtypes[0] or (dataset.colorinterp[0].name == "red" and not of_bands):
            raise InputError("this raster holds colours or complex numbers; save a single band of heights")
    size_limits.require_cells(*shape)

    def decode() -> Raster:
        with _opened(source.name, data, beside) as dataset:
            raster = _picture(dataset, of_bands) if of_bands else Raster(_heights(dataset, 1))
            if sum(band.name not in ("alpha", "green", "blue") for band in dataset.colorinterp) > 1:
                source.skipped.append("the bands after the first")
            place = _place(dataset, beside)
        return _north_up(raster, place) if place else raster

    return Encoded(shape, decode)


def require_rasterio(what: str) -> None:
    if not find_spec("rasterio"):
        raise InputError(f"{what} needs rasterio; {INSTALL}")


def sidecars(name: str) -> dict[str, Path]:
    """The files beside a raster that bear on its place or its values, by their kind."""
    if not os.path.isfile(name):
        return {}
    file = Path(name)
    stem, suffix = str(file.with_suffix("")), file.suffix.lower()
    candidates = [  # each with what it must hold to count
        (PROJECTION, stem, PROJECTION, rb"\S"),
        *((WORLD, stem, ending, rb"\S") for ending in (f"{suffix[:2]}{suffix[-1:]}w", f"{suffix}w", WORLD) if suffix),
        (AUXILIARY, name, AUXILIARY, MATTERS),
        (".msk", name, ".msk", rb"\A(II|MM)"),
        (".aux", name, ".aux", rb"\AEHFA"),
        (".aux", stem, ".aux", rb"\AEHFA"),
        (".tab", stem, ".tab", rb'(?i)Type\s+"RASTER"'),
    ]
    found: dict[str, Path] = {}
    for kind, start, ending, content in candidates:
        for other in start + ending, start + ending.upper():
            if os.path.isfile(other) and re.search(content, _content(Path(other))):
                found.setdefault(kind, Path(other))
    return found


def _content(sidecar: Path) -> bytes:
    try:
        with sidecar.open("rb") as file:
            return file.read(SIDECAR_BYTES).removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise _unhonoured(sidecar, error.strerror or "it cannot be read") from None


def _named(beside: Mapping[str, Path]) -> str:
    return f"reading {' and '.join(file.name for file in beside.values())} beside it"


def _unhonoured(sidecar: Path, cause: str) -> InputError:
    return InputError(f"cannot honour {sidecar.name} beside it: {cause}; mend that file or move it away")


@contextmanager
def _opened(name: str, data: bytes, beside: Mapping[str, Path], failure: str = DAMAGED) -> Iterator[Any]:
    from rasterio import DatasetReader, Env

    name = re.sub(r"[^\w.]", "_", Path(name).name)  # kept, as an SRTM tile's name is its place
    files = {name: data}
    for kind, sidecar in beside.items():
        files[name + kind if kind == AUXILIARY else Path(name).stem + kind] = _admitted(kind, sidecar)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Env(**SEALED),
            _copied(files, on_disk=data.startswith(ON_DISK)) as folder,
            DatasetReader(f"{folder}/{name}", driver=DRIVERS.split()) as dataset,
        ):
            if dataset.get_tag_item("OVERVIEW_FILE", "OVERVIEWS"):  # GDAL may open that with any driver
                raise InputError("this raster names another file for its overviews; save it as a plain GeoTIFF")
            yield dataset
    except (InputError, MemoryError):
        raise
    except Exception:  # rasterio has errors of several families, whose messages name our copy
        raise InputError(failure, None, 1, 1) from None


def _admitted(kind: str, sidecar: Path) -> bytes:
    from xml.etree import ElementTree

    if kind not in (PROJECTION, WORLD, AUXILIARY):  # GDAL would open these with any driver
        raise InputError(f"{sidecar.name} beside it is not read; join the two in a GeoTIFF, as gdal_translate does")
    content = _content(sidecar).strip()
    if kind == AUXILIARY:
        try:
            ElementTree.fromstring(content)  # GDAL passes over a damaged one in silence
        except ElementTree.ParseError as error:
            raise _unhonoured(sidecar, str(error)) from None
    return content


@contextmanager
def _copied(files: Mapping[str, bytes], on_disk: bool) -> Iterator[str]:
    from tempfile import TemporaryDirectory

    from rasterio import MemoryFile

    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory()) if on_disk else os.urandom(16).hex()
        for name, content in files.items():
            if on_disk:
                Path(folder, name).write_bytes(content)
            else:
                stack.enter_context(MemoryFile(content, dirname=folder, filename=name))
        yield folder if on_disk else f"/vsimem/{folder}"


def _picture(dataset: Any, of_bands: OfBands) -> Raster:
    kind, first = np.dtype(dataset.dtypes[0]), dataset.colorinterp[0].name
    zero_is_white = dataset.tags(ns="IMAGE_STRUCTURE").get("MINISWHITE")
    if first == "palette" and not zero_is_white:
        palette = np.array(list(dataset.colormap(1).values()), np.float32)
        palette[palette[:, 3] < 128] = np.nan
        indexes = dataset.read(1)
        return of_bands([palette[indexes, colour] for colour in range(3)], 255)
    bands = [_heights(dataset, band) for band in ((1, 2, 3) if first == "red" else (1,))]
    if kind.kind != "u" or kind.itemsize > 2 or (dataset.scales[0], dataset.offsets[0]) != (1, 0):
        return of_bands(bands, None)
    white = 2 ** int(dataset.tags(1, ns="IMAGE_STRUCTURE").get("NBITS", 8 * kind.itemsize)) - 1
    raster = of_bands(bands, white)
    return raster._replace(values=white - raster.values) if zero_is_white and raster.drawing else raster


def _heights(dataset: Any, band: int) -> Array:
    heights: Array = dataset.read(band)
    missing = ~np.isfinite(heights)
    if [flag.name for flag in dataset.mask_flag_enums[band - 1]] != ["all_valid"]:
        missing |= dataset.read_masks(band) < 128
    scale, offset = _as_meant(dataset.scales[band - 1]), _as_meant(dataset.offsets[band - 1])
    if (scale, offset) != (1, 0):
        unpacked = (heights * np.float64(scale) + offset).round(10)  # so that 3 × 0.1 is 0.3
        heights = unpacked.astype(heights.dtype) if heights.dtype.kind == "f" else unpacked
    return np.where(missing, np.float32("nan"), heights) if missing.any() else heights


def _as_meant(number: float) -> float:
    """Undo single precision, in which netCDF often keeps a scale, and in which 0.1 is 0.10000000149."""
    short = float(f"{number:.7g}")
    return short if float(np.float32(short)) == number else number


def _place(dataset: Any, beside: Mapping[str, Path]) -> Place | None:
    if dataset.transform.is_identity:
        if WORLD in beside:
            raise _unhonoured(beside[WORLD], "a world file has six numbers, one to a line")
        if AUXILIARY in beside and re.search(b"<GeoTransform|<GCPList", _content(beside[AUXILIARY])):
            raise _unhonoured(beside[AUXILIARY], "it gives no regular grid")
        return None
    transform, crs = dataset.transform[:6], dataset.crs
    if dataset.transform.is_degenerate or not np.isfinite(transform).all():
        raise InputError("the cells of this raster have no extent on the map; mend its geotransform")
    if not crs and PROJECTION in beside:
        return Place(transform, *of_sidecars(transform, {PROJECTION: beside[PROJECTION]})[1:])
    if not crs and AUXILIARY in beside and re.search(rb"<SRS[^>]*>\s*[^<\s]", _content(beside[AUXILIARY])):
        raise _unhonoured(beside[AUXILIARY], "its coordinate system is not known")
    return Place(transform, bool(crs and crs.is_geographic), crs.to_wkt(version="WKT2_2019") if crs else "")


def of_sidecars(transform: Transform, beside: Mapping[str, Path]) -> Place:
    """The place of a text grid. GDAL reads every form of .prj only beside an ESRI grid, so it gets one of one cell."""
    require_rasterio(_named(beside))
    from rasterio import CRS

    width, _, west, _, height, north = map(float, transform)
    cell = f"ncols 1\nnrows 1\nxllcorner {west}\nyllcorner {north - abs(height)}\ndx {width}\ndy {abs(height)}\n0\n"
    with _opened("cell.asc", cell.encode(), beside) as dataset:
        if (dataset.scales[0], dataset.offsets[0], dataset.nodata) != (1, 0, None):
            raise _unhonoured(beside[AUXILIARY], "a text grid takes no scale or NODATA from outside")
        crs, transform = dataset.crs, dataset.transform[:6]  # a .prj may say that the unit is seconds of arc
        for kind, form in (PROJECTION, r"(?s)(.+)"), (AUXILIARY, r"<SRS[^>]*>([^<]+)"):
            if not crs and kind in beside and (text := re.search(form, _content(beside[kind]).decode("latin-1"))):
                try:
                    crs = CRS.from_wkt(text[1].strip().replace("&quot;", '"'))
                except ValueError:
                    raise _unhonoured(beside[kind], "its coordinate system is not known") from None
        return Place(transform, bool(crs and crs.is_geographic), crs.to_wkt(version="WKT2_2019") if crs else "")


def _north_up(raster: Raster, place: Place) -> Raster:
    """Flip a raster so that east is to the right and the map is not mirrored."""
    a, b, _, d, e, _ = place.transform
    backwards = a < 0
    axes = tuple(axis for axis, flip in enumerate(((a * e - b * d > 0) != backwards, backwards)) if flip)
    values, transform = _flipped(raster.values, place.transform, axes)
    return raster._replace(values=values, place=place._replace(transform=transform, flipped=axes))


def _flipped(values: Array, transform: Transform, axes: tuple[int, ...]) -> tuple[Array, Transform]:
    a, b, c, d, e, f = transform
    rows, columns = values.shape
    if 0 in axes:
        b, c, e, f = -b, c + b * rows, -e, f + e * rows
    if 1 in axes:
        a, c, d, f = -a, c + a * columns, -d, f + d * columns
    return np.flip(values, axes), (a, b, c, d, e, f)


def geotiff(values: Array, place: Place, no_data: int) -> bytes:
    """The values as a GeoTIFF, whose rows and columns run as in the file that the place came from."""
    require_rasterio("a TIFF file with a place on the map")
    from rasterio import Affine, MemoryFile

    values, transform = _flipped(values, place.transform, place.flipped)
    rows, columns = values.shape
    layout = {"driver": "GTiff", "height": rows, "width": columns, "count": 1, "dtype": values.dtype}
    on_the_map = {"transform": Affine(*transform), "crs": place.crs or None, "nodata": no_data}
    with warnings.catch_warnings(action="ignore"), MemoryFile() as file:
        try:
            with file.open(**layout, **on_the_map, compress="deflate", zlevel=1) as dataset:
                dataset.write(values, 1)
        except ValueError as error:
            raise InputError(f"cannot write the coordinate system of this grid: {error}") from None
        return bytes(file.getbuffer())
