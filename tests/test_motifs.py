"""Nonograms of the user's pictures."""

from itertools import combinations, groupby, islice, product
from operator import eq

import numpy as np
import pytest
from PIL import Image, ImageDraw

import solver
from solver.core.recipe import Recipe
from solver.rules.generating import motifs
from solver.solving import generating


def generated(picture, path, *size, **keywords):
    picture.save(path)
    return generating.generate(Recipe("nonogram", *size, sketch=path, **keywords))


def runs(line):
    return [len(list(run)) for is_dark, run in groupby(line) if is_dark]


def is_unique(dark):
    """By brute force: every way to fill each row, against the columns."""
    lines = list(product([False, True], repeat=dark.shape[1]))
    ways = [[line for line in lines if runs(line) == runs(row)] for row in dark.tolist()]
    columns = list(map(runs, dark.T.tolist()))
    fitting = (grid for grid in product(*ways) if all(map(eq, map(runs, zip(*grid, strict=True)), columns)))
    return len(list(islice(fitting, 2))) == 1


def flipped(dark, cells):
    dark = dark.copy()
    for cell in cells:
        dark[cell] ^= True
    return dark


@pytest.mark.parametrize(
    "picture",
    [
        "##./.#./.##",
        "#../.#./..#",
        "#..../.#.../..#../...#./....#",
        ".#.#/#.#./.#.#/#.#.",
        "#...#./.#...#/.#..../#.....",
    ],
)
def test_the_fewest_cells_are_changed(picture, tmp_path):
    dark = np.array([[sign == "#" for sign in row] for row in picture.split("/")])
    puzzle = generated(Image.fromarray(~dark), tmp_path / "small.png")
    changed = set(map(tuple, np.argwhere(dark))) ^ puzzle.made.answer.shaded
    assert (set(puzzle.details["changed"]), puzzle.details["fewest"]) == (changed, True)
    assert is_unique(flipped(dark, changed))
    cells = list(np.ndindex(dark.shape))
    assert not any(is_unique(flipped(dark, some)) for size in range(len(changed)) for some in combinations(cells, size))


def test_a_busy_picture_is_not_said_to_have_the_fewest_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(motifs, "MOST_DIFFERING_CELLS_IN_A_PROOF", 0)
    dark = np.eye(5, dtype=bool)
    puzzle = generated(Image.fromarray(~dark), tmp_path / "line.png")
    assert (puzzle.details["fewest"], "fewer may do" in puzzle.made.remark) == (False, True)
    assert is_unique(flipped(dark, puzzle.details["changed"]))


def test_a_picture_is_cropped_and_fitted_without_stretching(tmp_path):
    picture = Image.new("RGBA", (300, 200))  # transparent
    ImageDraw.Draw(picture).rectangle((30, 40, 109, 79), fill="orange")
    puzzle = generated(picture, tmp_path / "bar.png", 8, 8)
    assert puzzle.made.answer.shaded == set(product(range(2, 6), range(8)))
    assert solver.solve(str(puzzle)).answer == puzzle.made.answer
    assert generated(picture, tmp_path / "bar.png").instance.cells == 20 * 10


@pytest.mark.parametrize(
    ("colour", "size", "keywords", "words"),
    [
        ("white", (5, 5), {}, "blank"),
        ("black", (40, 40), {}, "limit"),
        ("black", (), {"difficulty": "easy"}, "neither"),
    ],
)
def test_refusals(colour, size, keywords, words, tmp_path):
    picture = Image.new("RGB", (9, 9), "white")
    ImageDraw.Draw(picture).point((4, 4), colour)
    with pytest.raises(solver.InputError, match=words):
        generated(picture, tmp_path / "dot.png", *size, **keywords)
