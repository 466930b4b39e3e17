"""Finds a puzzle's lattice among the other things in a picture.

Squares that are closed in by lines, or else dots, are linked to their like neighbours. The largest groups each give a
perspective map. A group of squares then grows for as long as its lines go on, which takes in black, full and open
cells. This is done for several ways of seeing lines, and the best lattice of them all is taken.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import cv2
import numpy as np

from solver.core.arrays import Array, Mask
from solver.reading import size_limits

WORKING_PIXELS = 900, 1600  # the picture's longer side is brought into this range while the lattice is sought
EDGE_CONTRASTS = 4, 10, 28  # grey levels that make an edge: for faint lines, and above the noise of a JPEG or a scan
VALLEY_DEPTHS = 0.015, 0.04  # a blurred line is darker than the paper beside it by such a share
CLOSINGS = 0, 2, 5, 9  # lines are thickened by so many pixels, which closes the dashed ones
SMALLEST_CELL = 12  # pixels
MOST_CELLS = 2700
MOST_GROUPS_GROWN = 6  # for each way of seeing lines
RIVAL_MERIT = 0.7  # a grid with less than this share of the best merit is some other thing in the picture
LINE_SLACK = 0.15  # a line may lie off the even lattice by this share of a cell


class GridMap(NamedTuple):
    """Where a grid lies in a picture."""

    matrix: Array  # a perspective map from (column, row) to a pixel's (x, y)
    height: int
    width: int
    support: int  # the number of points that it was fitted to

    def pixels(self, places: Array) -> Array:
        """The (x, y) of each (column, row) in an array of any shape."""
        return cv2.perspectiveTransform(places.reshape(-1, 1, 2), self.matrix).reshape(places.shape)

    @property
    def cell_size(self) -> Array:
        """The width and the height of the middle cell, in pixels."""
        corner, *others = self.pixels(np.array([[0, 0], [1, 0], [0, 1]]) + np.array([self.width, self.height]) / 2)
        return np.asarray(np.linalg.norm(others - corner, axis=1))

    @property
    def merit(self) -> float:
        """A grid of many large, square cells ranks first, so a Sudoku's cells beat its boxes and a keypad."""
        shorter, longer = sorted(self.cell_size)
        return float(shorter * (shorter / longer) ** 3 * (self.height * self.width) ** 0.7 * self.support**0.3)

    @property
    def is_slanted(self) -> bool:
        """Whether its outline is plainly no rectangle."""
        corners = self.pixels(np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]]) * (self.width, self.height))
        sides = corners - np.roll(corners, 1, axis=0)
        sides /= np.linalg.norm(sides, axis=1, keepdims=True)
        return bool(abs((sides * np.roll(sides, 1, axis=0)).sum(axis=1)).max() > 0.04)

    def moved(self, top: int, left: int, height: int, width: int) -> "GridMap":
        return GridMap(self.matrix @ [[1, 0, left], [0, 1, top], [0, 0, 1]], height, width, self.support)

    def transposed(self) -> "GridMap":
        return GridMap(self.matrix[:, [1, 0, 2]], self.width, self.height, self.support)

    def followed_by(self, matrix: Array) -> "GridMap":
        return self._replace(matrix=matrix @ self.matrix)


def find_grids(image: Array) -> list[GridMap]:
    """The best grid, and then any of another shape that are nearly as good."""
    scale = float(np.clip(max(image.shape), *WORKING_PIXELS) / max(image.shape))
    working, scaling = scaled(image, scale)
    working = cv2.GaussianBlur(working, (0, 0), 0.7)
    smallest = max(scale, 1) * SMALLEST_CELL
    if not (found := _grids_in(*_levelled(working), smallest)):
        return []
    best = max(found, key=lambda grid: grid.merit)
    if best.is_slanted and best.support < 0.9 * best.height * best.width:
        found += _grids_in(*_faced(working, best), smallest)  # the missing cells may show from the front
    found.sort(key=lambda grid: -grid.merit)
    by_shape: dict[tuple[int, int], GridMap] = {}
    for grid in takewhile(lambda grid: grid.merit > RIVAL_MERIT * found[0].merit, found):
        size_limits.require_cells(grid.height, grid.width, MOST_CELLS, "a grid in a picture")
        by_shape.setdefault((grid.height, grid.width), grid.followed_by(np.linalg.inv(scaling)))
    return list(by_shape.values())


def _grids_in(view: Array, viewing: Array, smallest_cell: float) -> list[GridMap]:
    """The grids in a turned or warped view of a picture. `viewing` maps the picture's pixels to the view's."""
    found = []
    for upright, level in _ways_of_seeing_lines(view):
        lines = upright | level
        groups = sorted(_groups_of_squares(lines), key=lambda grid: -grid.merit)
        found += [_grown(grid, upright, level) for grid in groups[:MOST_GROUPS_GROWN]]
        found += _groups_of_dots(lines)
    found = [grid for grid in found if min(grid.height, grid.width) > 1 and grid.cell_size.min() >= smallest_cell]
    return [grid.followed_by(np.linalg.inv(viewing)) for grid in found]


def scaled(image: Array, scale: float) -> tuple[Array, Array]:
    """The picture at another size, and the map from the old pixels to the new."""
    size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
    across, down = np.divide(size, image.shape[1::-1])
    matrix = [[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]]  # a pixel lies at its centre
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR), np.array(matrix)


def largest_channel(image: Array) -> Array:
    red, green, blue = cv2.split(cv2.convertScaleAbs(image))
    return cv2.max(cv2.max(red, green), blue)


def _levelled(image: Array) -> tuple[Array, Array]:
    """The picture turned so that most of its edges are about level or upright, and the map to its new pixels."""
    grey = cv2.pyrDown(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    strength, angle = cv2.cartToPolar(cv2.Scharr(grey, cv2.CV_32F, 1, 0), cv2.Scharr(grey, cv2.CV_32F, 0, 1))
    # Four times the angle is the same for all four sides of a square.
    degrees = np.degrees(np.arctan2((strength * np.sin(4 * angle)).sum(), (strength * np.cos(4 * angle)).sum())) / 4
    turning = cv2.getRotationMatrix2D((0, 0), 4 * round(degrees / 4), 1)
    height, width = image.shape[:2]
    corners = turning @ [[0, width, 0, width], [0, 0, height, height], [1] * 4]
    turning[:, 2] -= corners.min(axis=1)
    size = np.ptp(corners, axis=1).round().astype(int).tolist()
    return cv2.warpAffine(image, turning, size, borderMode=cv2.BORDER_REPLICATE), np.vstack([turning, [0, 0, 1]])


def _faced(image: Array, grid: GridMap) -> tuple[Array, Array]:
    """A grid and the four cells round it as they look from the front, and the map to those pixels."""
    pitch, wider = float(grid.cell_size.min()), grid.moved(-4, -4, grid.height + 8, grid.width + 8)
    facing = np.diag([pitch, pitch, 1]) @ np.linalg.inv(wider.matrix)
    size = round(pitch * wider.width), round(pitch * wider.height)
    return cv2.warpPerspective(image, facing, size, borderMode=cv2.BORDER_REPLICATE), facing


def _ways_of_seeing_lines(image: Array) -> Iterator[tuple[Mask, Mask]]:
    """Masks of the upright lines and of the level ones: first as sharp edges, and then as blurred, dark valleys."""
    across, down = (largest_channel(cv2.Sobel(image, cv2.CV_16S, 1 - axis, axis, ksize=1)) for axis in (0, 1))
    for contrast in EDGE_CONTRASTS:
        yield across > contrast, down > contrast
    grey = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32) + 1, (0, 0), 1.2)
    upright, level = cv2.blur(grey, (1, 9)), cv2.blur(grey, (9, 1))  # noise evens out along a line
    across, down = upright / cv2.blur(upright, (19, 1)), level / cv2.blur(level, (1, 19))
    for depth in VALLEY_DEPTHS:
        yield across < 1 - depth, down < 1 - depth


def _blobs(mask: Mask, least: float, most_oblong: float, least_filled: float) -> tuple[Array, Array]:
    """The centres and sizes of the largest components that are roughly square."""
    boxes = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)[2][1:].astype(np.float32)
    sides = boxes[:, 2:4]
    fit = (sides.min(axis=1) >= least) & (sides.max(axis=1) <= most_oblong * sides.min(axis=1))
    boxes = boxes[fit & (boxes[:, 4] >= least_filled * sides.prod(axis=1))]
    boxes = boxes[np.argsort(-boxes[:, 4])[:MOST_CELLS]]
    return boxes[:, :2] + (boxes[:, 2:4] - 1) / 2, boxes[:, 2:4].mean(axis=1)


def _groups_of_squares(lines: Mask) -> Iterator[GridMap]:
    distance = cv2.distanceTransform((~lines).view(np.uint8), cv2.DIST_C, 3)
    for closing in CLOSINGS:
        step = 2 if closing else 1  # thickened lines stay closed at half the size, which is quicker
        centres, sizes = _blobs(distance[::step, ::step] > closing, SMALLEST_CELL / 2 / step, 1.45, 0.35)
        for places, points in _linked(step * centres, step * sizes + 2 * closing + 3):
            if grid := _fitted(places + 0.5, points, *(places.max(axis=0)[::-1] + 1)):
                yield grid


def _groups_of_dots(edges: Mask) -> Iterator[GridMap]:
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
        if is_dense and (grid := _fitted(places, points[full], *places.max(axis=0)[::-1])):
            yield grid


def _alike(sizes: Array) -> Mask:
    return np.asarray(abs(sizes - sizes[:, None]) < 0.14 * (sizes + sizes[:, None]))


def _linked(points: Array, spans: Array) -> Iterator[tuple[Array, Array]]:
    """Groups of points that lie a little over their span apart: each one's column and row, and where it is."""
    offsets = [axis - axis[:, None] for axis in points.T]
    span, alike = (spans + spans[:, None]) / 2, _alike(spans)
    links: list[list[tuple[int, tuple[int, int]]]] = [[] for _ in points]
    for (along, aside), (right, down) in (offsets, (1, 0)), (offsets[::-1], (0, 1)):
        beside = alike & (along > 0.8 * span) & (along < 1.4 * span) & (abs(aside) < 0.2 * along)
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


def _fitted(places: Array, points: Array, height: int, width: int) -> GridMap | None:
    """The map that takes places to points, if there is one. It has perspective only if that fits far better."""
    places = places.astype(float)
    affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), points)[0].T
    grid = GridMap(np.vstack([affine, [0, 0, 1]]), int(height), int(width), len(points))

    def error(grid: GridMap) -> float:
        return float(np.median(np.hypot(*(grid.pixels(places) - points).T)))

    if len(points) >= 12 and min(height, width) > 2 and (matrix := cv2.findHomography(places, points)[0]) is not None:
        slanted = grid._replace(matrix=matrix)
        grid = slanted if error(slanted) < 0.8 * error(grid) else grid
    pitch = grid.cell_size.min()
    slack = (
        LINE_SLACK if len(points) >= 30 else LINE_SLACK / 2
    )  # so many points are no chance, but may be on bent paper
    return grid if pitch >= SMALLEST_CELL and error(grid) < slack * pitch else None


def _grown(grid: GridMap, upright: Mask, level: Mask) -> GridMap:
    while grid.height * grid.width <= MOST_CELLS:
        up, down = _further_rows(grid, upright, level)
        left, right = _further_rows(grid.transposed(), level, upright)
        if not (up or down or left or right):
            break
        grid = grid.moved(-up, -left, grid.height + up + down, grid.width + left + right)
    return grid


def _further_rows(grid: GridMap, upright: Mask, level: Mask) -> Iterator[bool]:
    """Whether there is a row above the grid, and whether there is one below: its lines run on, or it is one block."""
    for row, far_side in (-1, 0), (grid.height, 1):
        strip = grid.moved(row, 0, 1, grid.width)
        crossing = _round_lines(strip, upright)[0]
        # Text and noise have edges everywhere, but a row has them mostly where the grid's lines are.
        shares = crossing.mean(axis=(0, 1))
        clutter, is_seen = np.median(shares), _has_line(crossing)
        runs_on = is_seen.mean() > 0.6 and _middle(shares).max() > 0.2 + 1.5 * clutter
        is_closed = _has_line(_round_lines(strip.transposed(), level)[:, far_side]).mean() > 0.8
        yield bool(runs_on or (is_seen[0] and is_seen[-1] and is_closed and shares.mean() < 0.1))


def _round_lines(grid: GridMap, upright: Mask) -> Array:
    """The mask round the left and right sides of the cells: by row, by side, down the side, and across it."""
    rows, sides = grid.height, grid.width + 1
    across, along = int(np.clip(grid.cell_size[0], SMALLEST_CELL, 200)), 24
    placed = grid.matrix @ [[1 / across, 0, -0.5], [0, 1 / along, 0.5 / along], [0, 0, 1]]
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    seen = cv2.warpPerspective(upright.view(np.uint8), placed, (sides * across, rows * along), flags=flags)
    return seen.reshape(rows, along, sides, across).swapaxes(1, 2)[:, :, 3:-3]


def _middle(seen: Array) -> Array:
    """The part of the last axis in which a line may lie."""
    across = seen.shape[-1]
    return seen[..., int((0.5 - LINE_SLACK) * across) : int((0.5 + LINE_SLACK) * across) + 2]


def _has_line(sides: Array) -> Mask:
    """Whether a line, solid or dashed, runs down each of some sides."""
    thirds = _middle(sides).reshape(len(sides), 3, 6, -1).sum(axis=2)
    return np.asarray((thirds.min(axis=1) >= 1).any(axis=-1) & (thirds.sum(axis=1) >= 7).any(axis=-1))
