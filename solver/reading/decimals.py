"""Turns many numbers from text into an array at once. All that is read here is read exactly as `float` reads it."""

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.imports import deferred_imports

with deferred_imports():
    from pyarrow import StringArray, py_buffer

WORD_SIZE = 8  # characters that fit in 64 bits
LONGEST = 15  # characters; a float holds that many digits exactly
ZEROS = np.uint64(int.from_bytes(b"0" * WORD_SIZE))
POINT = ord(".") ^ ord("0")
NO_POINT = 64
# By the bits of a word that lie before its point.
DIVISORS = 10.0 ** np.maximum(WORD_SIZE - 1 - np.arange(NO_POINT + 1) // 8, 0)


def short_numbers(data: bytes, starts: Ints, lengths: Ints) -> Array | None:
    """Numbers such as -1234.567, with up to seven decimals, unless any is something else. Eight bytes must follow.

    A number is held in a 64-bit word or two, a digit to a byte, so that numpy works on all of its digits at once.
    """
    raw = np.frombuffer(data, np.uint8)
    if (longest := lengths.max()) == 1:
        digits: Array = raw.take(starts) - np.uint8(ord("0"))
        return digits if digits.max() < 10 else None
    if longest > LONGEST:
        return None
    negative = raw.take(starts) == ord("-") if b"-" in data else None
    if negative is not None:
        starts, lengths = starts + negative, lengths - negative
    leading = None
    if lengths.max() > WORD_SIZE:
        surplus = np.maximum(lengths - WORD_SIZE, 0)
        leading = _words(data, starts, surplus)
        starts, lengths = starts + surplus, lengths - surplus

    words = _words(data, starts, lengths)
    points = _take_out_points(words, lengths) if b"." in data else None
    if lengths.min() < 1 or any(part.view(np.uint8).max() > 9 for part in (words, leading) if part is not None):
        return None
    whole: Array = _joined(words).astype(np.int32)
    if leading is not None:
        scale = 1e8 if points is None else np.where(points == NO_POINT, 1e8, 1e7)
        whole = _joined(leading).astype(np.int32) * scale + whole
    if negative is not None:
        whole *= 1 - 2 * negative.view(np.int8)
    return whole if points is None else whole / DIVISORS.take(points)


def _words(data: bytes, starts: Ints, lengths: Ints) -> Array:
    words: Array = np.ndarray(len(data) - WORD_SIZE + 1, "<u8", data, strides=(1,))[starts]
    words ^= ZEROS
    words <<= ((WORD_SIZE - lengths) << 3).astype(np.uint8)  # drops what follows the number, and puts zeros before it
    return words


def _take_out_points(words: Array, lengths: Ints) -> Ints:
    """Close up the digits, and say where each point was. A second point, or one with no digit, stays in as a fault."""
    points = (words.view(np.uint8) == POINT).view("<u8")
    if lengths.min() == 1:
        points *= lengths > 1
    if (points == points[0]).all():  # as most programs write them
        points = points[:1]
    points &= -points
    before = words & (points - (points > 0))
    before *= np.uint64(255)  # added to itself, that is a move by one byte
    words += before
    words -= points * np.uint64(POINT)
    bits: Ints = np.bitwise_count(points - np.uint64(1))
    return bits


def _joined(words: Array) -> Array:
    """Digits join into pairs, pairs into fours, and fours into the whole number."""
    for size, scale in (2, 10), (4, 100), (8, 10_000):
        parts, half = words.view(f"<u{size}"), 4 * size
        parts *= (scale << half) + 1
        parts >>= half
    return words


def long_numbers(data: bytes, starts: Ints, lengths: Ints) -> Array | None:
    """Numbers of any length, through Arrow, unless one is no number."""
    bounds = np.empty(2 * len(starts), np.int32)
    bounds[::2], bounds[1::2] = starts, starts + lengths
    every_other = b"\x55" * (len(bounds) // 8 + 1)  # what lies between two numbers is marked as null
    strings = StringArray.from_buffers(len(bounds) - 1, py_buffer(bounds), py_buffer(data), py_buffer(every_other))
    try:
        numbers = strings.cast("float64")
    except ValueError:
        return None
    return np.frombuffer(numbers.buffers()[1], np.float64, len(strings))[::2]
