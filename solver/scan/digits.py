"""Reads a printed number, by the directions of its outline, against the digits of fonts that come with matplotlib."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.core.arrays import Array

FONTS = (
    "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif", "DejaVuSerif-Bold", "STIXGeneral",
    "STIXGeneralBol", "cmss10", "cmr10", "cmtt10",
)  # fmt: skip
GLYPHS = "0123456789?"
BOX, ZONES, DIRECTIONS = 32, 6, 12
WIDEST = 0.9  # of a single digit, against its height
MOST_PIECES = 6
GOOD, POOR = 0.9, 0.78  # likeness to the nearest model
CLEAR = 0.03  # the lead over the nearest model of another glyph


class Guess(NamedTuple):
    text: str
    doubt: float  # from 0 to 1
    likeness: float = 1


def read_number(ink: Array) -> Guess:
    """`ink` is from 0 to 1, and holds nothing but the number."""
    columns = np.flatnonzero((ink > 0.5).any(axis=0))
    runs = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)
    if len(runs) > MOST_PIECES:
        return Guess("", 1, 0)
    best: list[list[Guess]] = [[]]  # for the first so many runs; a hairline may have broken a digit into several
    for last, run in enumerate(runs):
        pieces = [(first, ink[:, max(runs[first][0] - 1, 0) : run[-1] + 2]) for first in range(last + 1)]
        readings = [[*best[first], _touching(piece)] for first, piece in pieces if first == last or _is_slim(piece)]
        best.append(max(readings, key=lambda reading: _joined(reading).likeness))
    return _joined(best[-1])


def _touching(ink: Array) -> Guess:
    """One digit, or two that have run together."""
    guesses, width = [_glyph(ink)], ink.shape[1]
    if not _is_slim(ink):
        cuts = range(int(0.25 * width) + 1, int(0.7 * width), max(width // 16, 1))
        guesses += [_joined([_glyph(ink[:, :cut]), _glyph(ink[:, cut:])]) for cut in cuts]
    return max(guesses, key=lambda guess: guess.likeness)


def _joined(guesses: Sequence[Guess]) -> Guess:
    texts, doubts, likenesses = zip(*guesses, strict=True)
    return Guess("".join(texts), max(doubts), min(likenesses))


def _glyph(ink: Array) -> Guess:
    if not (ink > 0.5).any():
        return Guess("", 1, 0)
    likeness = (_models() @ _features(ink)).max(axis=0)
    second, best = np.argsort(likeness)[-2:]
    doubt = max((GOOD - likeness[best]) / (GOOD - POOR), 1 - (likeness[best] - likeness[second]) / (2 * CLEAR))
    return Guess(GLYPHS[best], float(np.clip(doubt, 0, 1)), float(likeness[best]))


def _is_slim(ink: Array) -> bool:
    _, _, width, height = cv2.boundingRect((ink > 0.5).view(np.uint8))
    return width < WIDEST * height


def _features(ink: Array) -> Array:
    """How much of the outline faces each way, in each zone of the glyph."""
    left, top, width, height = cv2.boundingRect((ink > 0.5).view(np.uint8))
    # Narrow and wide fonts come out alike, but a 1 stays slim.
    down = (BOX - 6) / height
    across = down * np.clip(0.7 * height / width, 0.75, 1.3)
    centre = left + (width - 1) / 2, top + (height - 1) / 2
    placing = [[across, 0, (BOX - 1) / 2 - across * centre[0]], [0, down, (BOX - 1) / 2 - down * centre[1]]]
    box = cv2.GaussianBlur(cv2.warpAffine(ink, np.array(placing), (BOX, BOX)), (0, 0), 0.9)
    strength, angle = cv2.cartToPolar(cv2.Sobel(box, cv2.CV_32F, 1, 0), cv2.Sobel(box, cv2.CV_32F, 0, 1))
    turns = (angle * (DIRECTIONS / (2 * np.pi)) - np.arange(DIRECTIONS, dtype=np.float32)[:, None, None]) % DIRECTIONS
    facing = strength * np.maximum(abs(turns - DIRECTIONS / 2) - (DIRECTIONS / 2 - 1), 0)
    features = np.sqrt(_pooling() @ facing @ _pooling().T).ravel()
    return np.asarray(features / np.linalg.norm(features))


@cache
def _pooling() -> Array:
    centres = np.linspace(3, BOX - 4, ZONES)
    return np.exp(-0.5 * ((np.arange(BOX) - centres[:, None]) / (0.42 * BOX / ZONES)) ** 2).astype(np.float32)


@cache
def _models() -> Array:
    """By typeface and glyph. Each font comes thinner and bolder too, and once with a plain bar for 1."""
    matplotlib = find_spec("matplotlib")  # which is slow to import
    assert matplotlib
    folder = Path(matplotlib.origin or "").parent / "mpl-data" / "fonts" / "ttf"
    fonts = [ImageFont.load_default(56), *(ImageFont.truetype(folder / f"{name}.ttf", 56) for name in FONTS)]
    faces = [[_printed(glyph, font) for glyph in GLYPHS] for font in fonts]
    faces.append([_printed(glyph, fonts[0]) for glyph in GLYPHS.replace("1", "I")])
    thin, bold = np.power(faces, 3), np.minimum(4 * np.array(faces), 1)
    return np.array([[_features(ink) for ink in face] for face in (*thin, *faces, *bold)])


def _printed(glyph: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Array:
    image = Image.new("L", (64, 72))
    ImageDraw.Draw(image).text((32, 36), glyph, 255, font, "mm")
    ink = cv2.GaussianBlur(np.asarray(image, np.float32), (0, 0), 1.2)
    return np.asarray(ink / ink.max())
