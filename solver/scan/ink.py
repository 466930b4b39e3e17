"""What is printed on a straightened lattice: the ground of each cell, the weight of each line, circles and numbers.

Colours are in CIE Lab, where lightness runs from 0 to 100. Lengths are in cells.
"""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from solver.board.model import Spot, beside, cell_of
from solver.core.arrays import Array, Cell, Mask
from solver.scan import digits
from solver.scan.lattice import SIDE, Straightened

_offsets = abs(np.arange(SIDE) + 0.5 - SIDE / 2) / SIDE
RADIUS, SQUARE_RADIUS = np.hypot.outer(_offsets, _offsets), np.maximum.outer(_offsets, _offsets)
CORNERS = (RADIUS > 0.44) & (SQUARE_RADIUS < 0.38)  # outside any circle, and clear of thick walls
INSIDE = SQUARE_RADIUS < 0.41
REACH = SIDE // 9  # pixels to each side of a line
CHROMA = 0.4  # counts for less in fine detail, where JPEG blurs it
FAINTEST = 14  # contrast of a sign with its ground
LOWEST = 0.2  # height of a number
UNLIKE = 0.74  # no digit is so little like its model


class Sign(NamedTuple):
    """What stands in a cell."""

    number: str = ""
    circle: str = ""  # white or black
    doubt: float = 0
    size: tuple[float, float] = 0, 0  # the number's height and contrast


class Print:
    def __init__(self, straightened: Straightened) -> None:
        image, self.height, self.width = straightened
        self.lab = cv2.cvtColor(image.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
        self._tiles = self.lab.reshape(self.height + 2, SIDE, self.width + 2, SIDE, 3).swapaxes(1, 2)
        self._grounds = np.median(self._tiles[:, :, CORNERS], axis=2)

    def ground(self, cell: Cell) -> Array:
        """Also of the cells just outside the grid."""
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
        """Of the line between two cells: its width times its contrast. A dashed line has next to none."""
        y, x = ((place + 2) * SIDE // 2 for place in gap)
        along = 3 * SIDE // 8
        if gap[0] % 2:
            strip = self.lab[y - along : y + along, x - REACH : x + REACH]
        else:
            strip = self.lab[y - REACH : y + REACH, x - along : x + along].swapaxes(0, 1)
        one, other = (self.ground(cell_of(side)) for side in beside(gap))
        between = np.clip(strip, np.minimum(one, other), np.maximum(one, other))
        utmost = max(100 - abs(one[0] - other[0]), 40)  # a line beside a grey cell cannot stand out as much
        return float(np.sort(_contrast(strip, between).sum(axis=1))[along // 3] / SIDE / utmost)

    def sign(self, cell: Cell, smallest_circle: float) -> Sign:
        tile, ground = np.ascontiguousarray(self._tiles[cell[0] + 1, cell[1] + 1]), self.ground(cell)
        contrast = _contrast(tile, ground)
        if not (radius := _circle(contrast, smallest_circle)):
            return _number(contrast * INSIDE)
        face = np.median(tile[abs(RADIUS / radius - 0.6) < 0.2], axis=0)
        contrast = _contrast(tile, face)
        # JPEG leaves an echo of the rim on the face.
        faintest = max(FAINTEST, 0.35 * float(np.median(_rays(contrast)[:, int(0.7 * radius * SIDE) :].max(axis=1))))
        number = _number(contrast * _hull((contrast < faintest) & (radius - 0.02 > RADIUS)), 0.5 * radius, faintest)
        return number._replace(circle="white" if face[0] > 55 else "black")


def _contrast(colours: Array, ground: Array) -> Array:
    lightness, a, b = np.moveaxis(colours - ground, -1, 0)
    return np.asarray(np.sqrt(lightness**2 + CHROMA**2 * (a**2 + b**2)))


def _rays(contrast: Array) -> Array:
    """By direction, and by distance from the middle of a cell."""
    centre = (SIDE - 1) / 2, (SIDE - 1) / 2
    return cv2.warpPolar(contrast, (SIDE // 2, 72), centre, SIDE / 2, cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS)


def _circle(contrast: Array, smallest: float) -> float:
    """The radius of a ring or a disc round the middle of a cell, or 0."""
    radii, inked = np.arange(SIDE // 2) / SIDE, (_rays(contrast) > FAINTEST).view(np.uint8)
    closed = cv2.dilate(inked, np.ones((1, 3), np.uint8)).mean(axis=0) > 0.93
    found = radii[closed & (radii >= smallest) & (radii < 0.47)]
    return float(found[-1]) if len(found) else 0


def _hull(bare: Mask) -> Array:
    """Of a circle's face. It holds the number even if that touches the rim."""
    _, blobs = cv2.connectedComponents(bare.view(np.uint8), connectivity=4)
    face = bare & np.isin(blobs, blobs[0.7 * RADIUS[bare].max(initial=0) > RADIUS])
    hull = np.zeros(face.shape, np.uint8)
    if face.any():
        cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(face.view(np.uint8))), 1)
    return cv2.erode(hull, np.ones((3, 3), np.uint8))


def _number(contrast: Array, lowest: float = LOWEST, faintest: float = FAINTEST) -> Sign:
    """The number in the middle. Scraps of lines at the sides are passed over, and anything else is a doubt."""
    peak = float(contrast[SQUARE_RADIUS < 0.3].max())
    if peak < faintest:
        return Sign()
    ink = np.minimum(contrast / (0.9 * peak), 1).astype(np.float32)
    _, blobs, boxes, centres = cv2.connectedComponentsWithStats((ink > 0.45).view(np.uint8))
    central = (abs(centres - SIDE / 2).max(axis=1) < 0.33 * SIDE) & (boxes[:, 4] > 4)
    kept = [blob for blob in np.unique(blobs[SQUARE_RADIUS < 0.33]) if blob and central[blob]]
    if (height := boxes[kept, 3].max(initial=0) / SIDE) < lowest:
        return Sign(doubt=0.4 if height else 0)
    ink *= cv2.dilate(np.isin(blobs, kept).view(np.uint8), np.ones((3, 3), np.uint8))
    rows = np.flatnonzero((ink > 0.5).any(axis=1)) / SIDE
    if not len(rows) or abs(rows.mean() - 0.5) > 0.2 or (guess := digits.read_number(ink)).likeness < UNLIKE:
        return Sign(doubt=1, size=(height, peak))
    if guess.doubt < 0.5:  # pieces above each other are a broken digit, and not several pencil marks
        inked = (ink > 0.5)[:, (ink > 0.5).any(axis=0)]
        height = 1 - (inked.argmax(axis=0) + inked[::-1].argmax(axis=0)).min() / SIDE
    return Sign(guess.text, doubt=guess.doubt, size=(height, peak))
