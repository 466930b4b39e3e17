"""Pages to print: titled pictures in rows and columns, as one PDF. Lengths are in inches, from the top left corner."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from textwrap import shorten, wrap
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from solver.board.declarations import Declarations
from solver.board.model import Board, Layer, Mark, Tone, is_cell
from solver.board.symbols import COLOURS, HUES, Ink
from solver.core.arrays import Array
from solver.output import figures, picture
from solver.output.figures import Layout

PAPERS = {"a3": (11.69, 16.54), "a4": (8.27, 11.69), "a5": (5.83, 8.27), "letter": (8.5, 11), "legal": (8.5, 14)}
MARGIN, FOOT, GUTTER = 0.6, 0.8, 0.25
HEADING, TITLE, LINE, LEGEND = 0.38, 0.2, 0.125, 0.36  # the heights of these
SMALL_PRINT, PREFACE_PRINT = 7, 8.5  # in points
LETTERS_AN_INCH = 18.5  # of the small print
LARGEST_CELL = 0.6
EXAMPLE_SIDE = 0.95  # of the square that a solved example stands in
GREY = "#444444"
GRIDS = (3, 4), (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)  # columns and rows, the fullest page first

# What is drawn already is pale and what is new is dark, which a printer without colours keeps.
PALE_PEN = {
    **COLOURS,
    **dict.fromkeys([Ink.PEN, Ink.SHADE, Ink.GIVEN, *HUES], "#8fa0bb"),
    Ink.NEW: "#066b3a",
}
TONE_MEANINGS = {Tone.NEW: "new", Tone.SUPPOSED: "supposed", Tone.WRONG: "cannot be"}
LAYER_MEANINGS = {
    **dict.fromkeys([Layer.STEP, Layer.FENCE, Layer.SHADE, Layer.LABEL], "known"),
    Layer.NOTE: "ruled out",
    Layer.PENCIL: "possible",
    Layer.FOCUS: "look here",
    Layer.NUMERAL: "in this order",
    Layer.TINT: "counted together",
}


class Density(NamedTuple):
    least_cell: float  # a page takes as many pictures as leave a cell this large
    most_columns: int


TO_SOLVE, TO_LOOK_UP, ANNOTATED = Density(0.21, 2), Density(0.12, 3), Density(0.19, 3)


class Panel(NamedTuple):
    title: str
    draw: Callable[[Axes], None]
    size: tuple[float, float]  # across and down, in cells
    words: str = ""  # in small print, under the title
    address: str | None = None  # that the title links to
    example: "Panel | None" = None  # a small solved puzzle, beside the words

    @classmethod
    def of_board(
        cls, title: str, board: Board, palette: Mapping[Ink, str] = picture.BLACK_AND_WHITE, numbered: bool = False
    ) -> "Panel":
        left, top, right, bottom = picture.bounds(board, numbered)
        return cls(
            title, partial(picture.draw, board, numbered=numbered, palette=palette), (right - left, bottom - top)
        )

    @classmethod
    def of_drawing(cls, title: str, draw: Callable[[Axes], None]) -> "Panel":
        """For what is no board, such as a roof. A trial picture tells its size."""

        def in_greys(axes: Axes) -> None:
            draw(axes)
            axes.set(rasterized=True, agg_filter=_greyed)

        draw(trial := Figure().add_subplot())
        return cls(title, in_greys, (trial.viewLim.width, abs(trial.viewLim.height)))


class Section(NamedTuple):
    heading: str
    preface: str
    panels: Sequence[Panel]
    density: Density
    per_page: int | None = None
    legend: Sequence[Panel] = ()  # if there is a legend, all the pictures are drawn at one size
    example: Panel | None = None  # a small solved puzzle, beside the preface


def walkthrough(steps: Sequence[tuple[str, str, Board]], layout: Layout) -> bytes:
    """Each step has a title, some words and a board."""
    panels = [Panel.of_board(title, board, PALE_PEN, True)._replace(words=words) for title, words, board in steps]
    boards = [board for _, _, board in steps]
    heading = layout.title or boards[0].title or "Walkthrough"
    return pdf([Section(heading, boards[0].task, panels, ANNOTATED, layout.per_page, _legend(boards))], layout)


def _legend(boards: Sequence[Board]) -> list[Panel]:
    """A sample of each kind of mark that is used."""
    samples: dict[str, Mark] = {}
    for mark in sorted(
        {mark for board in boards for mark in board.marks if mark.layer in LAYER_MEANINGS}, reverse=True
    ):
        meaning = LAYER_MEANINGS[mark.layer]
        if mark.layer != Layer.NOTE or mark.tone != Tone.NEW:
            meaning = TONE_MEANINGS.get(mark.tone, meaning)
        samples.setdefault(meaning, mark._replace(spot=(1, 1) if is_cell(mark.spot) else (1, 2)))
    declared = Declarations(looks=boards[0].declared.looks, styles=(("grid", "dashes"),))
    meanings = dict.fromkeys([*TONE_MEANINGS.values(), *LAYER_MEANINGS.values()])
    shown = ((meaning, samples[meaning]) for meaning in meanings if meaning in samples)
    return [
        Panel.of_board(meaning, Board(1, mark.spot[1], frozenset([mark]), declared), PALE_PEN)
        for meaning, mark in shown
    ]


def pdf(sections: Sequence[Section], layout: Layout) -> bytes:
    stream, paper = io.BytesIO(), PAPERS[layout.paper or "a4"]
    with PdfPages(stream, metadata={"CreationDate": None, "Title": sections[0].heading}) as document:
        pages = (page for section in sections for page in _Pages(section, *paper))
        for number, page in enumerate(pages, 1):
            _write(page, [str(number)], paper[0] / 2, paper[1] - 0.6, 9, ha="center")
            document.savefig(page, dpi=200, facecolor="white", bbox_inches=page.bbox_inches)
    return stream.getvalue()


class _Pages:
    """The pages of one section."""

    def __init__(self, section: Section, width: float, height: float) -> None:
        self.section, self.paper = section, (width, height)
        self.width = width - 2 * MARGIN
        self.text_width = _width_beside(section.example, self.width)
        self.preface = _lines(section.preface, self.text_width * SMALL_PRINT / PREFACE_PRINT)
        self.legend_top = MARGIN + max(HEADING + 1.2 * LINE * len(self.preface), _height_of(section.example))
        self.in_a_row = int(self.width / 1.35)  # of the legend
        self.top = self.legend_top + LEGEND * ceil(len(section.legend) / self.in_a_row) + 0.15
        self.height = height - self.top - FOOT

    def __iter__(self) -> Iterator[Figure]:
        waiting, alike = list(self.section.panels), bool(self.section.legend)
        common = self._grid(waiting, alike) if alike else None
        while waiting:
            grid = common or self._grid(waiting, alike)
            count = self.section.per_page or grid[0] * grid[1]
            panels, waiting = waiting[:count], waiting[count:]
            yield self._page(panels, grid, self.section.panels if alike else panels)

    def _grid(self, waiting: Sequence[Panel], for_all: bool) -> tuple[int, int]:
        """The columns and rows of the next page."""

        def least_cell(grid: tuple[int, int]) -> float:
            panels = waiting if for_all else waiting[: self.section.per_page or grid[0] * grid[1]]
            width, height = self._room(panels, grid)
            return min(min(width / across, height / down) for across, down in {panel.size for panel in panels})

        if count := self.section.per_page:
            return max(((columns, ceil(count / columns)) for columns in range(1, count + 1)), key=least_cell)
        density = self.section.density
        allowed = (grid for grid in GRIDS if grid[0] <= density.most_columns)
        return next((grid for grid in allowed if least_cell(grid) >= density.least_cell), GRIDS[-1])

    def _box(self, grid: tuple[int, int]) -> tuple[float, float]:
        return (self.width + GUTTER) / grid[0] - GUTTER, (self.height + GUTTER) / grid[1] - GUTTER

    def _room(self, panels: Sequence[Panel], grid: tuple[int, int]) -> tuple[float, float]:
        """What the longest caption leaves of a box."""
        width, height = self._box(grid)
        caption = max(
            _caption_height(words, example, width) for words, example in {(p.words, p.example) for p in panels}
        )
        return width, max(height - caption, height / 3)

    def _page(self, panels: Sequence[Panel], grid: tuple[int, int], peers: Sequence[Panel]) -> Figure:
        page, section = Figure(figsize=self.paper), self.section
        heading_size = min(18, 72 * self.text_width / (0.7 * len(section.heading) + 1))
        _write(page, [section.heading], MARGIN, MARGIN, heading_size, color="black", weight="bold")
        _write(page, self.preface, MARGIN, MARGIN + HEADING - 0.04, PREFACE_PRINT)
        if section.example:
            _place_example(page, section.example, MARGIN + self.width, MARGIN)
        for index, sample in enumerate(section.legend):
            row, column = divmod(index, self.in_a_row)
            left, top = MARGIN + 1.35 * column, self.legend_top + LEGEND * row
            _place(page, sample, left, top, 0.22)
            _write(page, [sample.title], left + 0.22 * sample.size[0], top + 0.12, SMALL_PRINT)

        (width, height), (_, room) = self._box(grid), self._room(peers, grid)
        for index, panel in enumerate(panels):
            row, column = divmod(index, grid[0])
            left, top = MARGIN + column * (width + GUTTER), self.top + row * (height + GUTTER)
            caption = _write_caption(page, panel, left, top, width, height - room)
            cell = min(width / panel.size[0], room / panel.size[1], LARGEST_CELL)
            indent = (width - cell * panel.size[0]) / 2 if grid[0] == 1 else 0
            _place(page, panel, left + indent, top + caption, cell)
        return page


def _caption_height(words: str, example: Panel | None, width: float) -> float:
    return max(TITLE + LINE * len(_lines(words, _width_beside(example, width))), _height_of(example))


def _write_caption(page: Figure, panel: Panel, left: float, top: float, width: float, most_height: float) -> float:
    """Writes a panel's title, words and example, and returns the height that they take."""
    # On a crowded page the example is left out, and the words are set smaller.
    has_room = _height_of(panel.example) <= most_height + 0.01 and width >= 2 * EXAMPLE_SIDE
    example = panel.example if has_room else None
    if example:
        _place_example(page, example, left + width, top)
    width = _width_beside(example, width)
    title = shorten(panel.title, max(int(11.5 * width), 4), placeholder="…")
    _write(page, [title], left, top, 10, color="black", weight="bold", url=panel.address)
    lines, scale = _lines(panel.words, width), 1.0
    while len(lines) * scale > round((most_height - TITLE) / LINE) and scale > 0.3:
        scale *= 0.9
        lines = _lines(panel.words, width / scale)
    _write(page, lines, left, top + TITLE, SMALL_PRINT * scale)
    return max(TITLE + LINE * scale * len(lines), _height_of(example))


def _width_beside(example: Panel | None, width: float) -> float:
    return width - EXAMPLE_SIDE - 0.1 if example else width


def _height_of(example: Panel | None) -> float:
    return LINE + EXAMPLE_SIDE if example else 0


def _place_example(page: Figure, example: Panel, right: float, top: float) -> None:
    cell = EXAMPLE_SIDE / max(example.size)
    left = right - cell * example.size[0]
    _write(page, [example.title], (left + right) / 2, top, SMALL_PRINT, ha="center")
    _place(page, example, left, top + LINE, cell)


def _place(page: Figure, panel: Panel, left: float, top: float, cell: float) -> None:
    (across, down), (width, height) = panel.size, page.get_size_inches()
    box = left / width, 1 - (top + cell * down) / height, cell * across / width, cell * down / height
    panel.draw(page.add_axes(box, label=figures.PANEL))


def _lines(words: str, width: float) -> list[str]:
    return [line for paragraph in words.splitlines() for line in wrap(paragraph, max(int(width * LETTERS_AN_INCH), 8))]


def _write(page: Figure, lines: Sequence[str], left: float, top: float, size: float, **style: Any) -> None:
    if lines:
        width, height = page.get_size_inches()
        font = {"color": GREY, "family": picture.FONT.get_family(), "size": size, "usetex": False} | style
        page.text(left / width, 1 - top / height, "\n".join(map(figures.literal, lines)), font, va="top")


def _greyed(image: Array, dpi: float) -> tuple[Array, int, int]:
    image[..., :3] = (image[..., :3] @ np.array([0.3, 0.59, 0.11]))[..., None]
    return image, 0, 0
