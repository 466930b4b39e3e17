"""What is printed on a straightened lattice: the ground of each cell, the weight of each line, circles and numbers.

Colours are in CIE Lab, where lightness runs from 0 to 100. Lengths are in cells.
"""

from functools import cached_property
from math import inf
from typing import NamedTuple

import cv2
import numpy as np

from solver.board.model import Spot, beside, cell_of
from solver.core.arrays import Array, Cell, Mask
from solver.scan import digits
from solver.scan.straighten import SIDE, Straightened

_offsets = abs(np.arange(SIDE) + 0.5 - SIDE / 2) / SIDE
# How far each pixel of a cell is from its middle: in a straight line, and along the further axis.
RADIUS, SQUARE_RADIUS = np.hypot.outer(_offsets, _offsets), np.maximum.outer(_offsets, _offsets)
CORNERS = (RADIUS > 0.44) & (SQUARE_RADIUS < 0.38)  # outside any circle, and clear of thick walls
INSIDE = SQUARE_RADIUS < 0.41  # clear of the lines round the cell
LINE_REACH = SIDE // 9  # a line is weighed within so many pixels to each side
CHROMA_WEIGHT = 0.4  # colour counts for less than lightness in fine detail, where JPEG blurs it
FAINTEST_SIGN = 12  # the least contrast of a sign with its ground
LOWEST_SIGN = 0.17  # anything lower is a speck


class PrintedSign(NamedTuple):
    """What stands in a cell. With neither a height nor a circle, the cell is empty."""

    texts: digits.Costs  # what it may say, if it is a number
    height: float = 0
    contrast: float = 0
    circle: str = ""  # white or black, if the sign is a circle or stands in one

    @property
    def cost(self) -> float:
        """The cost of its likeliest text."""
        return min(self.texts.values(), default=inf)


class Print:
    """Measures a straightened grid."""

    def __init__(self, straightened: Straightened) -> None:
        self.shape = height, width = straightened.shape
        self.is_photograph = straightened.is_photograph
        self.lab = cv2.cvtColor(straightened.image.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
        self._tiles = self.lab.reshape(height + 2, SIDE, width + 2, SIDE, 3).swapaxes(1, 2)
        self._grounds = np.median(self._tiles[:, :, CORNERS], axis=2)

    def ground(self, cell: Cell) -> Array:
        """The colour behind a cell's sign. The cell may lie just outside the grid."""
        return np.asarray(self._grounds[cell[0] + 1, cell[1] + 1])

    @cached_property
    def fills(self) -> Array:
        """The colour of each cell, by its whole inside, into which the colours of its neighbours bleed least."""
        return np.asarray(np.median(self._tiles[1:-1, 1:-1, SQUARE_RADIUS < 0.36][:, :, ::3], axis=2))

    @cached_property
    def paper(self) -> float:
        """The lightness of an ordinary cell."""
        dark, light = np.percentile(self._grounds[1:-1, 1:-1, 0], (25, 75))
        return float(light if light > 50 else dark)

    def weight(self, gap: Spot) -> float:
        """The width times the contrast of the line between two cells. A dashed line has next to none."""
        strip = self._strip(gap, LINE_REACH)
        one, other = (self.ground(cell_of(side)) for side in beside(gap))
        between = np.clip(strip, np.minimum(one, other), np.maximum(one, other))
        utmost = max(100 - abs(one[0] - other[0]), 40)  # a line beside a grey cell cannot stand out as much
        return float(np.sort(_contrast(strip, between).sum(axis=1))[len(strip) // 6] / SIDE / utmost)

    def has_sign_on(self, gap: Spot) -> bool:
        """Whether a small sign, such as = or a dot, stands on the middle of the line between two cells."""
        strip = self._strip(gap, SIDE // 5)
        bare_line = np.median(np.concatenate([strip[:8], strip[-8:]]), axis=0)
        inked = _contrast(strip, bare_line) > 2 * FAINTEST_SIGN
        left, top, width, height = cv2.boundingRect(inked.view(np.uint8))
        off_centre = max(abs(2 * left + width - inked.shape[1]), abs(2 * top + height - len(inked))) / 2
        # Dashes fill the strip's length, and what stands in the cells reaches in from its sides.
        is_apart = width < inked.shape[1] - 1 and height < len(inked) / 2
        return bool(is_apart and min(width, height) >= 3 and inked.sum() >= 14 and off_centre <= 2.5)

    def _strip(self, gap: Spot, reach: int) -> Array:
        """The colours round the line between two cells, without its ends: along the line, and then across it."""
        y, x = ((place + 2) * SIDE // 2 for place in gap)
        along = 3 * SIDE // 8
        if gap[0] % 2:
            return self.lab[y - along : y + along, x - reach : x + reach]
        return self.lab[y - reach : y + reach, x - along : x + along].swapaxes(0, 1)

    def sign(self, cell: Cell, smallest_circle: float) -> PrintedSign:
        """What stands in a cell. A ring with a radius below `smallest_circle` may be a 0, and is no circle."""
        tile, ground = np.ascontiguousarray(self._tiles[cell[0] + 1, cell[1] + 1]), self.ground(cell)
        contrast = _contrast(tile, ground)
        if not (radius := _circle(contrast, smallest_circle)):
            return _number(_without_lines(contrast))
        face = np.median(tile[abs(RADIUS / radius - 0.6) < 0.2], axis=0)
        contrast = _contrast(tile, face)
        rim = float(np.median(_rays(contrast)[:, int(0.7 * radius * SIDE) :].max(axis=1)))
        faintest = max(FAINTEST_SIGN, 0.35 * rim)  # JPEG leaves an echo of the rim on the face
        number = _number(contrast * _hull((contrast < faintest) & (radius - 0.02 > RADIUS)), 0.5 * radius, faintest)
        return number._replace(circle="white" if face[0] > 55 else "black")


def _contrast(colours: Array, ground: Array) -> Array:
    lightness, a, b = np.moveaxis(colours - ground, -1, 0)
    return np.asarray(np.sqrt(lightness**2 + CHROMA_WEIGHT**2 * (a**2 + b**2)))


def _without_lines(contrast: Array) -> Array:
    """Blurred lines reach into a cell. Unlike a number, they darken whole rows and columns of its pixels."""
    rest = contrast - np.percentile(contrast, 10, axis=1, keepdims=True)
    rest -= np.percentile(rest, 10, axis=0, keepdims=True)
    return np.asarray(np.maximum(rest, 0) * INSIDE)


def _rays(contrast: Array) -> Array:
    """A cell in polar form: by direction, and then by distance from its middle."""
    centre = (SIDE - 1) / 2, (SIDE - 1) / 2
    return cv2.warpPolar(contrast, (SIDE // 2, 72), centre, SIDE / 2, cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS)


def _circle(contrast: Array, smallest: float) -> float:
    """The radius of a ring or a disc round the middle of a cell, or 0."""
    radii, inked = np.arange(SIDE // 2) / SIDE, (_rays(contrast) > FAINTEST_SIGN).view(np.uint8)
    closed = cv2.dilate(inked, np.ones((1, 3), np.uint8)).mean(axis=0) > 0.93
    found = radii[closed & (radii >= smallest) & (radii < 0.47)]
    return float(found[-1]) if len(found) else 0


def _hull(bare: Mask) -> Array:
    """The convex hull of a circle's bare face, which holds the number even if that touches the rim."""
    _, blobs = cv2.connectedComponents(bare.view(np.uint8), connectivity=4)
    face = bare & np.isin(blobs, blobs[0.7 * RADIUS[bare].max(initial=0) > RADIUS])
    hull = np.zeros(face.shape, np.uint8)
    if face.any():
        cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(face.view(np.uint8))), 1)
    return cv2.erode(hull, np.ones((3, 3), np.uint8))


def _number(contrast: Array, lowest: float = LOWEST_SIGN, faintest: float = FAINTEST_SIGN) -> PrintedSign:
    """The sign in the middle of a cell, read as a number, unless it is too low or too faint to be one."""
    if (peak := float(contrast[SQUARE_RADIUS < 0.3].max())) < faintest:
        return PrintedSign({})
    ink = central_ink(contrast)
    inked = ink > digits.FAINTEST_STROKE
    if not inked.any():
        return PrintedSign({})
    texts = digits.read_number(ink) if abs(np.flatnonzero(inked.any(axis=1)).mean() / SIDE - 0.5) < 0.2 else {}
    # The pieces of a broken digit lie close and count as one, but pencil marks above each other do not.
    joined = cv2.morphologyEx(inked.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    height = cv2.connectedComponentsWithStats(joined)[2][1:, cv2.CC_STAT_HEIGHT].max() / SIDE
    return PrintedSign(texts, float(height), peak) if height >= lowest else PrintedSign({})


def central_ink(contrast: Array) -> Array:
    """The ink in the middle of a cell, from 0 to 1. Scraps of the lines round it are left out."""
    ink = np.minimum(contrast / contrast[SQUARE_RADIUS < 0.3].max(), 1).astype(np.float32)
    _, blobs, boxes, centres = cv2.connectedComponentsWithStats((ink > digits.FAINTEST_STROKE).view(np.uint8))
    is_central = (abs(centres - SIDE / 2).max(axis=1) < 0.33 * SIDE) & (boxes[:, cv2.CC_STAT_AREA] > 4)
    is_central &= np.bincount(blobs[SQUARE_RADIUS < 0.33], minlength=len(boxes)) > 0
    is_central[0] = False  # the ground
    return np.asarray(ink * cv2.dilate(is_central[blobs].view(np.uint8), np.ones((5, 5), np.uint8)))
