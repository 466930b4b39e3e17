"""Reads a printed number. A small neural network judges each digit by the directions of its outline.

benchmarks/train_digits.py makes the network's weights from free fonts.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from solver.core.arrays import Array

WEIGHTS = Path(__file__).with_name("digits.npz")
GLYPHS = "0123456789?"  # the network has one more output, for anything else
BOX = 32  # a glyph is scaled into a square of so many pixels a side
ZONES, DIRECTIONS = 6, 12  # its outline is summed up in so many zones a side, for so many directions
FAINTEST_STROKE = 0.34  # a stroke has at least this share of the glyph's darkest ink
WIDEST_DIGIT = 0.9  # ink that is wider than this share of its height may be two digits
MOST_PIECES = 6  # ink in more pieces from left to right is no number
MOST_TEXTS = 6  # only so many of the likeliest texts are kept
QUESTION_MARK_COST = 2.0  # it is a rare clue, and a blurred 2 or 7 looks like it

# What some ink may say. A cost is the negative logarithm of a chance, so costs add up and 0 is certain.
Costs = dict[str, float]


def read_number(ink: Array) -> Costs:
    """The likeliest texts. `ink` runs from 0 to 1, and holds nothing but the number."""
    columns = np.flatnonzero((ink > 0.5).any(axis=0))
    runs = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)
    if not len(columns) or len(runs) > MOST_PIECES:
        return {}
    # Entry n has the texts of the first n runs. A hairline may have broken one digit into several runs.
    texts: list[Costs] = [{"": 0}]
    for last, run in enumerate(runs):
        pieces = [ink[:, max(first[0] - 1, 0) : run[-1] + 2] for first in runs[: last + 1]]
        firsts = [first for first, piece in enumerate(pieces) if first == last or _is_slim(piece)]
        texts.append(_cheapest([_joined(texts[first], _touching(pieces[first])) for first in firsts]))
    return texts[-1]


def _touching(ink: Array) -> Costs:
    """One digit, or two that have run together."""
    ways, width = [_glyph(ink)], ink.shape[1]
    if not _is_slim(ink):
        cuts = range(int(0.25 * width) + 1, int(0.7 * width), max(width // 16, 1))
        ways += [_joined(_glyph(ink[:, :cut]), _glyph(ink[:, cut:])) for cut in cuts]
    return _cheapest(ways)


def _joined(left: Costs, right: Costs) -> Costs:
    return {start + end: left[start] + right[end] for start in left for end in right}


def _cheapest(ways: list[Costs]) -> Costs:
    """The cheapest texts of several ways to cut the same ink into digits."""
    found: Costs = {}
    for cost, text in sorted((cost, text) for way in ways for text, cost in way.items()):
        if len(found) < MOST_TEXTS:
            found.setdefault(text, cost)
    return found


def _glyph(ink: Array) -> Costs:
    if not (ink > 0.5).any():
        return {}
    weights = _weights()
    hidden = np.maximum(features(ink) @ weights["hidden"] + weights["hidden_bias"], 0)
    scores = hidden @ weights["output"] + weights["output_bias"]
    costs = dict(zip(GLYPHS, (np.logaddexp.reduce(scores) - scores[:-1]).tolist(), strict=True))
    costs["?"] += QUESTION_MARK_COST
    return costs


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}


def _is_slim(ink: Array) -> bool:
    _, _, width, height = cv2.boundingRect((ink > FAINTEST_STROKE).view(np.uint8))
    return width < WIDEST_DIGIT * height


def features(ink: Array) -> Array:
    """How much of the outline faces each way in each zone of a glyph, and then a small copy of the glyph."""
    left, top, width, height = cv2.boundingRect((ink > FAINTEST_STROKE).view(np.uint8))
    # Narrow and wide fonts come out alike, but a 1 stays slim.
    down = (BOX - 6) / height
    across = down * min(max(0.7 * height / width, 0.75), 1.3)
    centre = left + (width - 1) / 2, top + (height - 1) / 2
    placing = [[across, 0, (BOX - 1) / 2 - across * centre[0]], [0, down, (BOX - 1) / 2 - down * centre[1]]]
    box = cv2.GaussianBlur(cv2.warpAffine(ink, np.array(placing), (BOX, BOX)), (0, 0), 0.7)
    strength, angle = cv2.cartToPolar(cv2.Sobel(box, cv2.CV_32F, 1, 0), cv2.Sobel(box, cv2.CV_32F, 0, 1))
    apart = abs(angle * (DIRECTIONS / (2 * np.pi)) - np.arange(DIRECTIONS, dtype=np.float32)[:, None, None])
    facing = strength * np.maximum(1 - np.minimum(apart, DIRECTIONS - apart), 0)
    outline = np.sqrt(_pooling() @ facing @ _pooling().T).ravel()
    small = cv2.resize(box, (BOX // 2, BOX // 2), interpolation=cv2.INTER_AREA)[1:-1, 2:-2]
    return np.concatenate([outline / np.sqrt(np.mean(outline**2)), small.ravel() ** 2 * 2])


@cache
def _pooling() -> Array:
    """The share that each row or column of the box has in each zone."""
    centres = np.linspace(3, BOX - 4, ZONES)
    return np.exp(-0.5 * ((np.arange(BOX) - centres[:, None]) / (0.42 * BOX / ZONES)) ** 2).astype(np.float32)
