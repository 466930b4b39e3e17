"""Where a grid lies on the map, and how large its cells are on the ground."""

import math
from typing import Any

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.source import Place, Source
from solver.errors import InputError
from solver.reading import gis

LARGEST_IN_DEGREES = 0.1  # Coordinates are taken for degrees only if a cell's side is less than this.
WGS_84 = 6_378_137.0, 0.006_694_379_990_14  # the radius in metres, and the square of the eccentricity
TRUE_TO_SCALE = 0.01  # Within this error in area, as in a UTM zone, people use the map's own figures.
SAMPLES = 65  # A projection's distortion is measured at so many points along each side of the grid.
STEP = 10  # It is measured over this many map units.
GEOCENTRIC = [
    {"name": f"Geocentric {axis}", "abbreviation": axis, "direction": f"geocentric{axis}", "unit": "metre"}
    for axis in "XYZ"
]


def of_text_grid(
    source: Source, corner: tuple[float, float], cell: tuple[float, float], shape: tuple[int, int]
) -> Place:
    """The place of a grid with this lower left corner. Only a file beside it can name the coordinate system."""
    (west, south), (width, height) = corner, cell
    east, north = west + shape[1] * width, south + shape[0] * height
    transform = width, 0.0, west, 0.0, -height, north
    beside = {kind: file for kind, file in gis.sidecars(source.name).items() if kind in (gis.PROJECTION, gis.AUXILIARY)}
    if beside:
        return gis.of_sidecars(transform, beside)
    on_the_globe = west > -181 and east < 361 and south > -91 and north < 91
    at_the_origin = abs(west) < width and abs(south) < height
    degrees = on_the_globe and not at_the_origin and max(cell) < LARGEST_IN_DEGREES
    if degrees:
        source.notes.append("took the coordinates for degrees; if they are not, give --cell-size")
    return Place(transform, degrees)


def cell_areas(place: Place, shape: tuple[int, ...], rows: Ints, columns: Ints) -> Array:
    """The area on the ground of some cells, in the square of the map's unit, or in square metres for degrees."""
    a, b, _, d, e, f = place.transform
    area = abs(a * e - b * d)
    if place.degrees:
        radians, radius, squared = _globe(place.crs) if place.crs else (math.radians(1), *WGS_84)
        latitude = radians * (d * (columns + 0.5) + e * (rows + 0.5) + f)
        # The two radii of curvature of the ellipsoid, multiplied.
        radii = radius**2 * (1 - squared) / (1 - squared * np.sin(latitude) ** 2) ** 2
        return np.asarray(area * radians**2 * radii * abs(np.cos(latitude)))
    if place.crs and len(rows):
        from scipy.ndimage import map_coordinates

        mesh = np.meshgrid(*(np.linspace(0, side - 1, min(side, SAMPLES)) for side in shape), indexing="ij")
        scale = np.linalg.norm(np.cross(*_ground_steps(place, *mesh)), axis=-1) / area
        if (abs(scale - 1) > TRUE_TO_SCALE).any():
            scale = np.where(scale > 0, scale, np.nanmedian(scale))  # the corners of a world map lie off the globe
            samples_per_cell = (np.array(scale.shape) - 1) / np.maximum(np.array(shape) - 1, 1)
            at = rows * samples_per_cell[0], columns * samples_per_cell[1]
            return np.asarray(area * np.exp(map_coordinates(np.log(scale), at, order=1, mode="nearest")))
    return np.full(len(rows), float(area))


def cell_side(place: Place, shape: tuple[int, ...]) -> float | None:
    """The side of the middle cell on the ground, in the map's unit, if that cell is a square."""
    a, b, _, d, e, _ = place.transform
    width, height = math.hypot(a, d), math.hypot(b, e)
    if place.degrees:
        return None
    if place.crs:
        across, down = np.linalg.norm(_ground_steps(place, *(np.array([side // 2]) for side in shape)), axis=-1).ravel()
        if abs(across * down / (width * height) - 1) > TRUE_TO_SCALE:
            return float(f"{math.sqrt(across * down):.6g}") if math.isclose(across, down, rel_tol=0.01) else None
    return width if math.isclose(width, height, rel_tol=1e-3) else None


def _systems(wkt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The horizontal system, and the geographic one under it, as PROJJSON. Datum shifts, which name files, go."""
    from rasterio import CRS

    system = CRS.from_wkt(wkt).to_dict(projjson=True)
    while "source_crs" in system or "components" in system:
        system = system.get("source_crs") or system["components"][0]
    return system, system.get("base_crs", system)


def _globe(wkt: str) -> tuple[float, float, float]:
    """Radians in the unit of angle, the radius, and the square of the eccentricity."""
    from rasterio import CRS

    system, base = _systems(wkt)
    shape = (base.get("datum") or base["datum_ensemble"])["ellipsoid"]
    radius = _metres(shape.get("radius") or shape["semi_major_axis"])
    minor = _metres(shape.get("semi_minor_axis", radius))
    flattening = 1 / shape["inverse_flattening"] if shape.get("inverse_flattening") else 1 - minor / radius
    return CRS.from_dict(system).units_factor[1], radius, flattening * (2 - flattening)


def _metres(length: Any) -> float:
    return float(length["value"] * length["unit"]["conversion_factor"] if isinstance(length, dict) else length)


def _ground_steps(place: Place, rows: Array, columns: Array) -> Array:
    """At each cell, the vectors in space that lead one column and one row on, in map units; NaN off the globe."""
    from rasterio import CRS, Env

    system, base = _systems(place.crs)
    if system["type"] != "ProjectedCRS":  # a site's own grid
        return np.full((2, *rows.shape, 3), np.nan)
    datum = {key: base[key] for key in ("datum", "datum_ensemble") if key in base}
    space = {"type": "GeodeticCRS", "name": "", "coordinate_system": {"subtype": "Cartesian", "axis": GEOCENTRIC}}
    a, b, c, d, e, f = place.transform
    x, y = a * (columns + 0.5) + b * (rows + 0.5) + c, d * (columns + 0.5) + e * (rows + 0.5) + f
    with Env():
        flat = CRS.from_dict(system)
        on_the_map = np.column_stack([np.ravel([x, x + STEP, x]), np.ravel([y, y, y + STEP])])
        points = _transformed(flat, CRS.from_dict(space | datum), on_the_map)
    here, east, north = np.where(np.isfinite(points), points, np.nan).reshape(3, *rows.shape, 3)
    east, north = ((there - here) / (STEP * flat.linear_units_factor[1]) for there in (east, north))
    return np.array([a * east + d * north, b * east + e * north])


def _transformed(flat: Any, space: Any, points: Array) -> Array:
    """The points of a map in space, with NaN for those off the globe."""
    from rasterio.warp import transform

    def of_some(some: Array) -> Array:
        """One point off the globe fails the whole call, so such points are found by halving."""
        try:
            return np.transpose(transform(flat, space, *some.T, np.zeros(len(some))))
        except Exception:  # rasterio exports no class for GDAL's errors
            halves = np.array_split(some, 2)
            return np.vstack(list(map(of_some, halves))) if len(some) > 1 else np.full((1, 3), np.nan)

    try:
        transform(flat, space, [np.nan], [np.nan], [0])  # this fails only if no point at all can be transformed
    except Exception:
        raise InputError("PROJ does not know this grid's projection, so cannot measure it; give --cell-size") from None
    return of_some(points)
