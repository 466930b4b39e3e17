"""A puzzle whose answer shows the user's picture, with as few cells changed as will leave it one solution.

`#program picture.` shades the grid as closely to the picture as it can. If the clues of that shading have other
solutions, it is told where those differ, and must find a shading that none of these differences can fool. Every
round only adds what a puzzle with one solution must keep, so the first shading with no rival has the fewest changes.

For a busy picture that proof grows too hard. From then on every change is kept, and each round adds a few more.
"""

from typing import NamedTuple

import numpy as np

from solver.board.facts import cell_term
from solver.core import progress
from solver.core.arrays import Array, Cell
from solver.core.recipe import Motif
from solver.core.shrink import shrink
from solver.core.source import Source
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.errors import InputError
from solver.reading.size_limits import require_cells
from solver.rules.engines import atoms_of
from solver.rules.generating.clues import ClueWriter, PuzzleDraft
from solver.rules.generating.drafts import draft_of, show_truths
from solver.rules.generating.parts import only
from solver.rules.generating.request import MOST_CELLS
from solver.rules.generating.rivals import smallest_differences
from solver.rules.rules import Rules

USUAL_LONGER_SIDE = 20  # in cells, for a picture that has too many pixels to give each a cell
FIGURE_INK = 50  # a cell with so much ink or more belongs to the figure
LEAST_CONTRAST = 16  # of 255 grey levels; a picture with less shows nothing
RIVALS_TO_A_ROUND = 5
MOST_DIFFERING_CELLS_IN_A_PROOF = 250  # of all its rivals together
MOST_ROUNDS = 100
CONFLICTS_FOR_A_ROUND = 3000
TOO_BUSY = "this picture is too busy to give a puzzle with one solution; try a smaller --size or a plainer picture"


class Likeness(NamedTuple):
    draft: PuzzleDraft
    changed: list[Cell]  # where its answer differs from the picture
    is_fewest: bool  # it is proved that no fewer changes would do


def takes_motifs(rules: Rules) -> bool:
    return rules.has_part("picture")


def read_motif(source: Source, width: int, height: int) -> Motif:
    """A small picture gives a cell for each pixel. Any other is cropped to its figure, and scaled to fit the grid."""
    try:
        require_cells(height, width, MOST_CELLS, "a new rule puzzle")
        darkness = 255 - _grey_levels(source)
        if np.ptp(darkness) < LEAST_CONTRAST:
            raise InputError("this picture is blank; it should show a dark figure on a light ground")
    except InputError as error:
        raise InputError(error.message, source.name) from None
    if darkness.shape != (height, width) and (width or darkness.size > MOST_CELLS):
        darkness = _fitted(_cropped(darkness), width, height, ground=int(darkness.min()))
    threshold = _threshold(darkness)
    in_figure = np.interp(darkness, [threshold, darkness.max()], [FIGURE_INK, 99])
    in_ground = np.interp(darkness, [min(darkness.min(), threshold), threshold], [0, FIGURE_INK - 1])
    return Motif(source.name, np.where(darkness > threshold, in_figure, in_ground).astype(int).tolist())


def _grey_levels(source: Source) -> Array:
    from PIL import Image

    assert source.encoded
    if source.encoded.colours:
        return np.asarray(Image.fromarray(source.encoded.colours()).convert("L"))
    raster = source.encoded.raster
    if not raster.white:
        raise InputError("this file holds heights, and is no picture")
    return np.nan_to_num(raster.values * (255 / raster.white), nan=255).astype(np.uint8)


def _threshold(darkness: Array) -> int:
    """The grey level that best parts figure from ground, by Otsu's method. The figure is what is darker."""
    counts = np.bincount(darkness.ravel(), minlength=256).astype(float)
    lighter, sums = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    darker = lighter[-1] - lighter
    spread = (sums[-1] * lighter - sums * lighter[-1]) ** 2 / np.maximum(lighter * darker, 1)
    return int(spread.argmax())


def _cropped(darkness: Array) -> Array:
    figure = darkness > _threshold(darkness)
    rows, columns = np.flatnonzero(figure.any(axis=1)), np.flatnonzero(figure.any(axis=0))
    return darkness[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _fitted(darkness: Array, width: int, height: int, ground: int) -> Array:
    """Scales a picture without stretching it, and centres it. With no size, the grid takes the picture's shape."""
    from PIL import Image

    scale = min((height or USUAL_LONGER_SIDE) / darkness.shape[0], (width or USUAL_LONGER_SIDE) / darkness.shape[1])
    down, across = (max(round(side * scale), 1) for side in darkness.shape)
    scaled = Image.fromarray(darkness).resize((across, down), Image.Resampling.BOX)
    grid = Image.new("L", (width or across, height or down), ground)
    grid.paste(scaled, ((grid.width - across) // 2, (grid.height - down) // 2))
    return np.asarray(grid)


class Retoucher:
    """Changes cells of a picture until its clues have one solution."""

    def __init__(self, writer: ClueWriter, motif: Motif) -> None:
        self.writer, self.rules, self.file = writer, writer.rules, motif.file
        self.ink = {(row, column): motif.ink[row][column] for row, column in writer.sketch.cells}
        self.figure = {cell for cell in self.ink if self.ink[cell] >= FIGURE_INK}

    def likeness(self) -> Likeness:
        changed: list[Cell] = []
        all_rivals: list[list[Cell]] = []
        new_rivals: list[list[Cell]] = []
        is_fewest = True
        for _ in range(MOST_ROUNDS):
            is_fewest &= sum(map(len, all_rivals)) <= MOST_DIFFERING_CELLS_IN_A_PROOF
            if not is_fewest or (draft := self._closest([], all_rivals)) is None:
                is_fewest, draft = False, self._closest(changed, new_rivals)
            if draft is None or (differences := smallest_differences(self.rules, draft.full, draft.answer)) is None:
                break
            changed = sorted(self.figure ^ draft.answer.shaded)
            if not differences:
                return Likeness(draft, changed, True) if is_fewest else self._without_spare(changed)
            progress.report(f"{len(changed)} changed cells still leave several solutions")
            new_rivals = sorted(differences, key=len)[:RIVALS_TO_A_ROUND]
            all_rivals += new_rivals
        raise InputError(TOO_BUSY, self.file)

    def _without_spare(self, changed: list[Cell]) -> Likeness:
        """A later change may have made an earlier one needless, so each is tried once more."""

        def suffice(some: list[Cell]) -> bool:
            draft = self._closest(some, [])
            return draft is not None and smallest_differences(self.rules, draft.full, draft.answer, most=1) == []

        changed = shrink(changed, suffice, chunk=1)
        draft = self._closest(changed, [])
        assert draft
        return Likeness(draft, changed, is_fewest=False)

    def _closest(self, changed: list[Cell], rivals: list[list[Cell]]) -> PuzzleDraft | None:
        """The best shading that has these changes and none of these rivals. None if it is too hard to find."""
        lines = [atoms_of(self.rules).facts(self.writer.sketch), "#show shaded/1."]
        lines += (f"ink({cell_term(cell)},{amount})." for cell, amount in self.ink.items())
        lines += (f"differs({number},{cell_term(cell)})." for number, cells in enumerate(rivals) for cell in cells)
        lines += (f":- {'' if cell in self.figure else 'not '}shaded({cell_term(cell)})." for cell in changed)
        options = ["--opt-strategy=usc", "--warn=none", f"--solve-limit={CONFLICTS_FOR_A_ROUND}"]
        control = ground(only(self.rules.extended, "picture"), "\n".join(lines), options)
        show_truths(control, self.rules)
        found: list[str] = []
        result = control.solve(on_last=lambda model: found.append(shown_atoms(model)))
        return draft_of(self.writer, found[0]) if result.satisfiable and result.exhausted else None
