"""Makes a grid in a picture look like a scan: square cells of one size, in even light, and nothing but the grid."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.core.arrays import Array
from solver.scan.lattice import LINE_SLACK, GridMap, largest_channel, scaled

SIDE = 64  # pixels of a straightened cell
REACH = int(1.3 * LINE_SLACK * SIDE)  # a line is sought so many pixels to each side of where it should be
NARROWEST_BREAK = 0.07  # a gap across all lines that is this share of a cell parts the grid from its buttons
MOST_SHARE_CUT_OFF = 0.3  # a gap further in than this lies between the boxes of one grid
LEAST_UNEVENNESS = 2  # in a photograph, the corners of most cells differ by more grey levels than this
DEEPEST_SHADOW = 0.35  # what has less than this share of the brightest light is ink


class Straightened(NamedTuple):
    """A grid with a margin of one cell."""

    image: Array
    is_photograph: bool

    @property
    def shape(self) -> tuple[int, int]:
        return _shape(self.image)

    def turned(self, quarters: int) -> "Straightened":
        return self._replace(image=np.ascontiguousarray(np.rot90(self.image, quarters)))


def straighten(image: Array, grid: GridMap) -> Straightened:
    image, scaling = scaled(image, min(1.0, SIDE / grid.cell_size.min()))
    grid = grid.followed_by(scaling)
    whole = _evenly_lit(_sampled(image, grid))
    rows, columns = _joined_rows(whole.image), _joined_rows(whole.image.swapaxes(0, 1))
    if (len(rows), len(columns)) == whole.shape:
        return whole
    return _evenly_lit(_sampled(image, grid.moved(rows[0], columns[0], len(rows), len(columns))))


def _shape(image: Array) -> tuple[int, int]:
    """The rows and columns of a straightened grid."""
    return image.shape[0] // SIDE - 2, image.shape[1] // SIDE - 2


def _sampled(image: Array, grid: GridMap) -> Array:
    """Paper bends, and thick lines take more room than thin ones. So each line is moved to where it is found."""
    evens = [(np.arange((count + 2) * SIDE, dtype=np.float32) + 0.5) / SIDE - 1 for count in (grid.width, grid.height)]
    places = np.stack(np.meshgrid(*evens), axis=-1)

    def sample() -> Array:
        return cv2.remap(image, grid.pixels(places), None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)

    for _ in range(2):  # a line that lies far off is at first seen only in part
        even = sample()
        places[..., 0] += _shifts(even)
        places[..., 1] += _shifts(even.swapaxes(0, 1)).T
    return sample()


def _shifts(image: Array) -> Array:
    """For each pixel, by how many cells the upright lines near it lie to the right of their places."""
    rows, columns = _shape(image)
    # Lines are seen near the corners of cells, where no circle comes close.
    near_corners = np.r_[2:10, SIDE - 10 : SIDE - 2]
    bands = image[SIDE:-SIDE].reshape(rows, SIDE, -1, 3)[:, near_corners].reshape(2 * rows, 8, -1, 3).mean(axis=1)
    steps = np.linalg.norm(np.gradient(bands, axis=1), axis=-1)
    offsets = np.arange(-REACH, REACH)
    profiles = steps[:, SIDE * np.arange(1, columns + 2)[:, None] + offsets]  # by band, line and offset
    profiles = np.maximum(profiles - 0.25 * profiles.max(axis=-1, keepdims=True), 0) + 0.01
    found = (profiles @ (offsets + 0.5)) / profiles.sum(axis=-1) / SIDE
    weights = np.sqrt(np.minimum(profiles.sum(axis=-1), np.median(profiles.sum(axis=-1), axis=0)))
    # Each line is a smooth curve through what was found, which is known at every corner of the margin too.
    heights = np.add.outer(np.arange(rows), [6 / SIDE, 1 - 6 / SIDE]).ravel()
    corners, degree = np.clip(np.arange(-1, rows + 2), 0, rows), min(rows // 3, 3)
    curves = [np.polyfit(heights, shifts, degree, w=weight) for shifts, weight in zip(found.T, weights.T, strict=True)]
    at_corners = np.pad(np.array([np.polyval(curve, corners) for curve in curves]).T, ((0, 0), (1, 1)), "edge")
    enlarging = np.array([[SIDE, 0, -0.5], [0, SIDE, -0.5]])
    return cv2.warpAffine(at_corners.astype(np.float32), enlarging, image.shape[1::-1])


def _evenly_lit(image: Array) -> Straightened:
    """A photograph of paper is divided by its light. A screenshot is kept as it is, as its greys are meant."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    if not _is_photographed_paper(grey):
        return Straightened(image, is_photograph=False)
    small = cv2.medianBlur(cv2.pyrDown(cv2.pyrDown(grey)), 3)
    wider_than_a_cell = np.ones((SIDE // 4 + 3, SIDE // 4 + 3), np.uint8)
    bare_paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, wider_than_a_cell)
    light = cv2.GaussianBlur(bare_paper.astype(np.float32), (0, 0), 1.5)
    light = cv2.resize(np.maximum(light, DEEPEST_SHADOW * np.percentile(light, 90) + 1), grey.shape[::-1])
    # In poor light the colours are far noisier than the greys, so only the greys keep their fine detail.
    shade = cv2.GaussianBlur(grey / light, (0, 0), 0.9)
    tint = cv2.GaussianBlur(image.astype(np.float32), (0, 0), 3) / light[..., None]
    tint /= np.percentile(tint[SIDE:-SIDE:4, SIDE:-SIDE:4], 75, axis=(0, 1)) + 0.01  # the paper turns white
    tint += (shade - cv2.cvtColor(tint, cv2.COLOR_RGB2GRAY))[..., None]
    return Straightened(np.clip(245 * tint, 0, 255).astype(np.uint8), is_photograph=True)


def _is_photographed_paper(grey: Array) -> bool:
    """Whether the light changes within cells, and the print is darker than its ground."""
    inside = grey[SIDE:-SIDE, SIDE:-SIDE]
    cells = inside.reshape(len(inside) // SIDE, SIDE, -1, SIDE).swapaxes(1, 2)
    ends = slice(9, 17), slice(-17, -9)
    corners = [np.median(cells[:, :, rows, columns], axis=(2, 3)) for rows in ends for columns in ends]
    ground = np.median(corners, axis=0)[..., None, None]
    return bool(np.median(np.ptp(corners, axis=0)) > LEAST_UNEVENNESS and (cells - ground).mean() < 0)


def _joined_rows(image: Array) -> range:
    """The rows of the grid itself. Buttons and keys may line up with it, but a gap runs between it and them."""
    rows, columns = _shape(image)
    windows = image[:, SIDE * np.arange(1, columns + 2)[:, None] + np.arange(-REACH, REACH)]
    lines = largest_channel(np.ptp(windows, axis=2))  # the contrast of each upright line, from top to bottom
    is_bare = lines < 0.2 * np.median(lines[SIDE:-SIDE].max(axis=1))
    round_level_lines = is_bare[SIDE + SIDE // 2 :][: (rows - 1) * SIDE].reshape(rows - 1, SIDE, -1)
    breaks = {row: min(map(_longest_run, bare.T)) / SIDE for row, bare in enumerate(round_level_lines, 1)}
    usual = np.median(list(breaks.values()))  # dashes, dots and tiles have gaps everywhere
    cuts = [row for row, length in breaks.items() if length > NARROWEST_BREAK + 1.5 * usual]
    top = max((row for row in cuts if row < MOST_SHARE_CUT_OFF * rows), default=0)
    bottom = min((row for row in cuts if rows - row < MOST_SHARE_CUT_OFF * rows), default=rows)
    return range(top, bottom)


def _longest_run(flags: Array) -> int:
    return int(np.diff(np.flatnonzero(~np.r_[False, flags, False])).max()) - 1
