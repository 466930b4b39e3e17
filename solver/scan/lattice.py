"""Finds a puzzle's lattice among the other things in a picture, and straightens it.

Squares that are closed in by edges, or else dots, are linked to their like neighbours. The largest groups each give an
affine map. A group of squares then grows for as long as its lines go on, which takes in black, full and open cells.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solver.core.arrays import Array, Mask
from solver.reading import size_limits

SIDE = 64  # pixels of a straightened cell
WORKING = 900, 1600  # the least and the most pixels along the picture's longer side, while the lattice is sought
CONTRASTS = 4, 10, 28  # grey levels that make an edge: for faint lines, and above the noise of a JPEG or a scan
CLOSINGS = 0, 2, 5, 9  # pixels by which edges are thickened, which closes dashed lines
SMALLEST = 12  # pixels of a cell
MOST_POINTS, MOST_GROUPS = 2700, 6
SLACK = 0.15  # of a cell, by which a line may lie off the even lattice


class Straightened(NamedTuple):
    image: Array  # with a margin of one cell
    height: int
    width: int


class Lattice(NamedTuple):
    affine: Array  # from (column, row, 1) to a pixel's (x, y)
    height: int
    width: int
    support: int  # the points that it was fitted to

    @property
    def pitch(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(self.affine[:, :2]))))

    @property
    def merit(self) -> float:
        """Large, fine, square and well founded: a Sudoku's cells go before its boxes, and before a keypad."""
        shorter, longer = sorted(np.hypot(*self.affine[:, :2]))
        return float(shorter * (shorter / longer) ** 3 * (self.height * self.width) ** 0.7 * self.support**0.1)

    def moved(self, top: float, left: float, height: int, width: int) -> "Lattice":
        return Lattice(self.affine @ [[1, 0, left], [0, 1, top], [0, 0, 1]], height, width, self.support)


def straighten(image: Array) -> Straightened | None:
    scale = float(np.clip(max(image.shape), *WORKING) / max(image.shape))
    working = cv2.GaussianBlur(_scaled(image, scale), (0, 0), 0.7)
    steps = [_largest_channel(cv2.Sobel(working, cv2.CV_16S, 1 - axis, axis, ksize=1)) for axis in (0, 1)]
    found = []
    for contrast in CONTRASTS:
        upright, level = (step > contrast for step in steps)
        edges = upright | level
        groups = sorted(_groups_of_squares(edges), key=lambda lattice: -lattice.merit)
        found += [_grown(lattice, upright, level) for lattice in groups[:MOST_GROUPS]]
        found += _groups_of_dots(edges)
    if not (found := [lattice for lattice in found if min(lattice.height, lattice.width) > 1]):
        return None
    best = max(found, key=lambda lattice: lattice.merit)
    size_limits.require_cells(best.height, best.width, MOST_POINTS, "a grid in a picture")
    final = min(1.0, SIDE * scale / best.pitch)
    affine = best.affine * final / scale
    affine[:, 2] += (final / scale - 1) / 2  # a pixel's coordinates are those of its centre
    return Straightened(_sampled(_scaled(image, final), best._replace(affine=affine)), best.height, best.width)


def _scaled(image: Array, scale: float) -> Array:
    size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _largest_channel(image: Array) -> Array:
    red, green, blue = cv2.split(cv2.convertScaleAbs(image))
    return cv2.max(cv2.max(red, green), blue)


def _blobs(mask: Mask, least: float, most_oblong: float, least_filled: float) -> tuple[Array, Array]:
    """The centres and sizes of the largest components that are roughly square."""
    boxes = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)[2][1:].astype(np.float32)
    sides = boxes[:, 2:4]
    fit = (sides.min(axis=1) >= least) & (sides.max(axis=1) <= most_oblong * sides.min(axis=1))
    boxes = boxes[fit & (boxes[:, 4] >= least_filled * sides.prod(axis=1))]
    boxes = boxes[np.argsort(-boxes[:, 4])[:MOST_POINTS]]
    return boxes[:, :2] + (boxes[:, 2:4] - 1) / 2, boxes[:, 2:4].mean(axis=1)


def _groups_of_squares(edges: Mask) -> Iterator[Lattice]:
    distance = cv2.distanceTransform((~edges).view(np.uint8), cv2.DIST_C, 3)
    for closing in CLOSINGS:
        centres, sizes = _blobs(distance > closing, SMALLEST / 2, 1.3, 0.35)
        for places, points in _linked(centres, sizes + 2 * closing + 3):
            if lattice := _fitted(places + 0.5, points, *(places.max(axis=0)[::-1] + 1)):
                yield lattice


def _groups_of_dots(edges: Mask) -> Iterator[Lattice]:
    centres, sizes = _blobs(edges, 3, 1.35, 0.3)
    if len(centres) < 2:
        return
    distances = np.hypot(*(axis - axis[:, None] for axis in centres.T))
    distances[~_alike(sizes + 2) | (distances == 0)] = np.inf
    nearest = distances.min(axis=1)
    small = np.isfinite(nearest) & (nearest > 2.2 * sizes)
    for places, points in _linked(centres[small], 0.87 * nearest[small]):
        full = np.ones(len(places), bool)
        for axis in places.T:  # a stray speck makes no row
            counts = np.bincount(axis)
            full &= counts[axis] > counts.max() / 2
        if not full.any():
            continue
        places = places[full] - places[full].min(axis=0)
        is_dense = len(places) > 0.7 * np.prod(places.max(axis=0) + 1)
        if is_dense and (lattice := _fitted(places, points[full], *places.max(axis=0)[::-1])):
            yield lattice


def _alike(sizes: Array) -> Mask:
    return np.asarray(abs(sizes - sizes[:, None]) < 0.14 * (sizes + sizes[:, None]))


def _linked(points: Array, spans: Array) -> Iterator[tuple[Array, Array]]:
    """Groups of points that lie a little over their span apart: each one's column and row, and where it is."""
    offsets = [axis - axis[:, None] for axis in points.T]
    span, alike = (spans + spans[:, None]) / 2, _alike(spans)
    links: list[list[tuple[int, tuple[int, int]]]] = [[] for _ in points]
    for (along, aside), (right, down) in (offsets, (1, 0)), (offsets[::-1], (0, 1)):
        beside = alike & (along > 0.88 * span) & (along < 1.4 * span) & (abs(aside) < 0.12 * along)
        for one, other in np.argwhere(beside).tolist():
            links[one].append((other, (right, down)))
            links[other].append((one, (-right, -down)))
    places: dict[int, tuple[int, int]] = {}
    for first in (point for point, near in enumerate(links) if near and point not in places):
        places[first], group = (0, 0), [first]
        for point in group:
            for other, (right, down) in links[point]:
                if other not in places:
                    places[other] = places[point][0] + right, places[point][1] + down
                    group.append(other)
        found = np.array([places[point] for point in group])
        if len(group) > 2 and np.ptp(found, axis=0).all():
            yield found - found.min(axis=0), points[group]


def _fitted(places: Array, points: Array, height: int, width: int) -> Lattice | None:
    known = np.column_stack([places, np.ones(len(places))])
    lattice = Lattice(np.linalg.lstsq(known, points)[0].T, int(height), int(width), len(points))
    off = np.hypot(*(known @ lattice.affine.T - points).T)
    return lattice if lattice.pitch >= SMALLEST and np.median(off) < SLACK / 2 * lattice.pitch else None


def _grown(lattice: Lattice, upright: Mask, level: Mask) -> Lattice:
    rows, columns = upright.shape
    corners = cv2.invertAffineTransform(lattice.affine) @ [[0, columns, 0, columns], [0, 0, rows, rows], [1] * 4]
    first = np.minimum(np.floor(corners.min(axis=1)), 0).astype(int) - 1
    count = np.maximum(np.ceil(corners.max(axis=1)), (lattice.width, lattice.height)).astype(int) + 2 - first
    whole = lattice.moved(first[1], first[0], count[1], count[0])
    sides, tops = _lines(whole, upright, axis=0), _lines(whole, level, axis=1).T
    (left, top), (right, bottom) = -first, (lattice.width, lattice.height) - first

    def goes_on(crossing: Mask, far: Mask) -> bool:
        """The lines run on into a further row, or that row is one block."""
        return bool(crossing.mean() > 0.6 or (crossing[0] and crossing[-1] and far.mean() > 0.8))

    before = None
    while before != (before := (top, bottom, left, right)):
        top -= top > 0 and goes_on(sides[top - 1, left : right + 1], tops[top - 1, left:right])
        bottom += bottom + 1 < whole.height and goes_on(sides[bottom, left : right + 1], tops[bottom + 1, left:right])
        left -= left > 0 and goes_on(tops[top : bottom + 1, left - 1], sides[top:bottom, left - 1])
        right += right + 1 < whole.width and goes_on(tops[top : bottom + 1, right], sides[top:bottom, right + 1])
    return whole.moved(top, left, int(bottom - top), int(right - left))


def _lines(lattice: Lattice, edges: Mask, axis: int) -> Mask:
    """Whether a line, solid or dashed, runs down each cell's left side. On axis 1, the same of the transpose."""
    affine, (count, length) = lattice.affine, (lattice.width, lattice.height)
    if axis:
        affine, (count, length) = affine[:, [1, 0, 2]], (length, count)
    across, along = int(lattice.pitch), 24
    placed = affine @ [[1 / across, 0, -0.5], [0, 1 / along, 0.5 / along], [0, 0, 1]]
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    seen = cv2.warpAffine(edges.view(np.uint8), placed, (count * across, length * along), flags=flags)
    near = slice(int((0.5 - SLACK) * across), int((0.5 + SLACK) * across) + 2)
    thirds = seen.reshape(length, along, count, across)[:, 3:-3, :, near].reshape(length, 3, 6, count, -1).sum(axis=2)
    return np.asarray((thirds.min(axis=1) >= 1).any(axis=-1) & (thirds.sum(axis=1) >= 7).any(axis=-1))


def _sampled(image: Array, lattice: Lattice) -> Array:
    """Lines are seldom evenly spaced, as thick ones take more room. So each is moved to where it is found."""

    def sample(columns: Array, rows: Array) -> Array:
        x, y = (np.add.outer(b * rows, a * columns + c, dtype=np.float32) for a, b, c in lattice.affine)
        return cv2.remap(image, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)

    evens = [(np.arange((count + 2) * SIDE) + 0.5) / SIDE - 1 for count in (lattice.width, lattice.height)]
    even, reach, trues = sample(*evens), int(1.3 * SLACK * SIDE), []
    for axis, places in enumerate(evens):
        steps = _largest_channel(cv2.Sobel(even, cv2.CV_16S, 1 - axis, axis, ksize=1))
        along = evens[1 - axis]
        by_corners = (abs(along % 1 - 0.5) > 0.36) & (along > 0) & (along < along[-1] - 1)  # where no circle comes near
        profile = np.moveaxis(steps, axis, 0)[by_corners].mean(axis=0)
        windows = np.arange(SIDE, len(places), SIDE)[:, None] + np.arange(-reach, reach)
        weights = profile[windows] - profile[windows].min(axis=1, keepdims=True) + 0.05
        lines = np.arange(len(windows))
        shifts = np.average(places[windows], axis=1, weights=weights) - lines
        trues.append(places + np.interp(places, lines, shifts))
    return sample(*trues)
