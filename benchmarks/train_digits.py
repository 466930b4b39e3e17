"""Makes solver/scan/digits.npz, the weights of the network that reads digits. It takes about four minutes.

Usage: python benchmarks/train_digits.py FOLDER

FOLDER holds the fonts, at any depth. The shipped weights were made from these Debian packages, each unpacked there with
`apt-get download` and `dpkg -x`:

    fonts-cabin fonts-cantarell fonts-comic-neue fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core
    fonts-inter fonts-jura fonts-lato fonts-liberation2 fonts-open-sans fonts-play fonts-quicksand fonts-roboto-slab
    fonts-roboto-unhinted fonts-urw-base35 fonts-yanone-kaffeesatz

No photograph is used. Each example is a glyph that is bent, blurred and made noisy at random.
"""

import re
import sys
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.scan.digits import GLYPHS, WEIGHTS, features
from solver.scan.ink import INSIDE, central_ink
from solver.scan.straighten import SIDE

EXAMPLES, HELD_OUT = 200_000, 5_000
HIDDEN, EPOCHS, BATCH = 160, 14, 256
OTHER = len(GLYPHS)  # the output for anything that is no glyph
OTHER_SIGNS = "ABCDEFGHKMNPRUVWXYacdehkmnuvwxy+=<>#*%&@×"  # those that look like a digit are left out
UNFIT_FONTS = re.compile(r"italic|oblique|ita\b|thin|hairline|extralight|display|symbols|D050000L", re.IGNORECASE)
CANVAS = 128

random = np.random.default_rng(0)


def pick(items):
    return items[random.integers(len(items))]


@cache
def printed(text, font):
    image = Image.new("L", (CANVAS, CANVAS))
    ImageDraw.Draw(image).text((CANVAS / 2, CANVAS / 2), text, 255, ImageFont.truetype(font, 80), "mm")
    return np.asarray(image)


def drawn(*strokes):
    image = np.zeros((CANVAS, CANVAS), np.uint8)
    points = [np.array(stroke, np.int32) for stroke in strokes]
    return cv2.polylines(image, points, False, 255, int(random.integers(4, 13)))


def glyph(text, font):
    """Few free fonts have a 1 that is a plain bar, or a 4 that is open at the top, so those are drawn."""
    if text == "1" and random.random() < 0.1:
        return drawn([(64, 34), (64, 94)])
    if text == "4" and random.random() < 0.15:
        bar = random.integers(72, 82)
        return drawn([(random.integers(46, 68), 34), (44, bar), (84, bar)], [(74, random.integers(40, 62)), (74, 94)])
    return printed(text, font)


def other_sign(font):
    """A letter, a digit on its side or head, two digits, a part of one, a blot, a disc or a scribble."""
    match random.integers(9):
        case 0 | 1:
            return printed(pick(OTHER_SIGNS), font)
        case 2:
            return np.rot90(printed(pick("0123456789"), font), pick([1, 3]))
        case 3:
            return np.rot90(printed(pick("3457"), font), 2)
        case 4:
            return printed(str(random.integers(10, 40)), font)
        case 5:
            is_left = np.arange(CANVAS) < random.integers(58, 70)
            return printed(pick("0235689"), font) * (is_left == pick([True, False]))
        case 6:
            return cv2.fillPoly(np.zeros((CANVAS, CANVAS), np.uint8), [random.integers(30, 98, (7, 2), np.int32)], 255)
        case 7:
            disc = cv2.circle(np.zeros((CANVAS, CANVAS), np.uint8), (64, 64), 30, int(random.integers(130, 256)), -1)
            return cv2.circle(disc, (64, 64), 30, 255, 3)
    return drawn(random.integers(30, 98, (random.integers(4, 7), 2)))


def photographed(shape, most_blur):
    """The contrast of a cell in which the shape stands. Blur is measured against the shape's height."""
    shape = pick([cv2.dilate, cv2.erode])(shape.copy(), np.ones((pick([1, 1, 2, 3]),) * 2, np.uint8))
    left, top, width, height = cv2.boundingRect(shape)
    size = random.uniform(14, 42)
    bend = np.diag([random.uniform(0.8, 1.15), 1]) + random.normal(0, 0.04, (2, 2))
    bend *= size / max(height, 0.9 * width, 1)
    placing = np.column_stack([bend, SIDE / 2 + random.normal(0, 1, 2) - bend @ [left + width / 2, top + height / 2]])
    cell = cv2.warpAffine(cv2.blur(shape, (2, 2)), placing, (SIDE, SIDE)).astype(np.float32)
    blur = 0.4 + size * most_blur * random.random()
    cell = cv2.GaussianBlur(cell, (0, 0), blur * random.uniform(0.7, 1.2), sigmaY=blur * random.uniform(0.7, 1.2))
    if random.random() < 0.3:
        cell = shaken(cell, size * most_blur * random.uniform(0.3, 1.1))
    cell += random.uniform(0, 0.8) ** 2 * (cell - cv2.GaussianBlur(cell, (0, 0), 3))  # cameras sharpen
    cell = (np.maximum(cell, 0) / max(cell.max(), 1)) ** random.uniform(0.8, 1.3)
    cell *= 1 + noise(random.uniform(2, 6)) * random.uniform(0, 0.15)  # ink is uneven
    return abs(cell + noise(random.uniform(0.8, 2.2)) * random.uniform(0, 0.27) ** 2) * INSIDE


def shaken(cell, reach):
    angle = random.uniform(0, np.pi)
    way = np.rint(reach * np.array([np.cos(angle), np.sin(angle)])).astype(int)
    trail = cv2.line(np.zeros((15, 15), np.float32), (7 - way).tolist(), (7 + way).tolist(), 1)
    return cv2.filter2D(cell, -1, trail / trail.sum())


def noise(grain):
    specks = cv2.GaussianBlur(random.standard_normal((SIDE, SIDE), np.float32), (0, 0), grain)
    return specks / specks.std()


def example(fonts):
    while True:
        label, font = min(random.integers(OTHER + 4), OTHER), pick(fonts)
        # A blurred B is like an 8, and must not teach the network to doubt the 8.
        cell = (
            photographed(other_sign(font), 0.06) if label == OTHER else photographed(glyph(GLYPHS[label], font), 0.14)
        )
        if ((ink := central_ink(cell)) > 0.5).sum() > 10:
            return features(ink).astype(np.float16), label


def trained(inputs, labels):
    """A network with one hidden layer, fitted by Adam with dropout."""
    weights = {
        "hidden": random.normal(0, inputs.shape[1] ** -0.5, (inputs.shape[1], HIDDEN)).astype(np.float32),
        "hidden_bias": np.zeros(HIDDEN, np.float32),
        "output": random.normal(0, HIDDEN**-0.5, (HIDDEN, OTHER + 1)).astype(np.float32),
        "output_bias": np.zeros(OTHER + 1, np.float32),
    }
    mean = inputs.mean(axis=0, dtype=np.float32)
    momenta, squares = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    steps = EPOCHS * len(inputs) // BATCH
    for step in range(steps):
        batch = random.integers(len(inputs), size=BATCH)
        given = inputs[batch] - mean
        kept = (random.random((BATCH, HIDDEN), np.float32) > 0.2) / np.float32(0.8)
        hidden = np.maximum(given @ weights["hidden"] + weights["hidden_bias"], 0) * kept
        scores = hidden @ weights["output"] + weights["output_bias"]
        errors = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        errors[np.arange(BATCH), labels[batch]] -= 1
        blame = (errors @ weights["output"].T) * (hidden > 0) * kept
        slopes = given.T @ blame, blame.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)
        rate = 0.002 * (1 - step / steps)
        for name, slope in zip(weights, slopes, strict=True):
            momenta[name] = 0.9 * momenta[name] + 0.1 * slope
            squares[name] = 0.99 * squares[name] + 0.01 * slope**2
            weights[name] -= rate * (momenta[name] / (np.sqrt(squares[name]) + 1e-6) + 0.1 * weights[name])
    weights["hidden_bias"] -= mean @ weights["hidden"]
    return weights


def main(folder):
    fonts = sorted(str(path) for path in Path(folder).rglob("*.[ot]tf") if not UNFIT_FONTS.search(path.name))
    inputs, labels = map(np.array, zip(*(example(fonts) for _ in range(EXAMPLES + HELD_OUT)), strict=True))
    weights = trained(inputs[HELD_OUT:], labels[HELD_OUT:])
    np.savez_compressed(WEIGHTS, **{name: values.astype(np.float16) for name, values in weights.items()})
    hidden = np.maximum(inputs[:HELD_OUT] @ weights["hidden"] + weights["hidden_bias"], 0)
    found = (hidden @ weights["output"] + weights["output_bias"]).argmax(axis=1)
    print(f"{len(fonts)} fonts; {np.mean(found == labels[:HELD_OUT]):.1%} of the examples held out are read rightly")


if __name__ == "__main__":
    main(*sys.argv[1:])
