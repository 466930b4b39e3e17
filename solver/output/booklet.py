"""Pages to print: titled pictures in rows and columns, as one PDF."""

import io
from collections.abc import Callable, Sequence
from textwrap import fill
from typing import NamedTuple

from solver.core.imports import deferred_imports
from solver.output import figures

with deferred_imports():
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

# All lengths are in inches, and are measured from the top left corner.
WIDTH, HEIGHT = 8.27, 11.69  # A4; the margins leave room for the shorter Letter
LEFT, TOP, BOTTOM = 0.65, 1.4, 0.8
GUTTER, TITLE, LINE = 0.25, 0.2, 0.125
SMALL_PRINT, LETTERS_AN_INCH = 7, 18
GREY = "#555a63"
GRIDS = (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)  # columns and rows, the fullest page first


class Layout(NamedTuple):
    least_cell: float  # a page takes as many pictures as leave a cell this large
    most_columns: int


TO_SOLVE, TO_LOOK_UP, ANNOTATED = Layout(0.21, 2), Layout(0.12, 3), Layout(0.14, 2)


class Panel(NamedTuple):
    title: str
    draw: Callable[[Axes], None]
    words: str = ""  # in small print, under the title
    address: str | None = None  # that the title links to


class Section(NamedTuple):
    heading: str
    preface: str
    panels: Sequence[Panel]
    layout: Layout


def pdf(sections: Sequence[Section]) -> bytes:
    figures.require_matplotlib()
    stream, number = io.BytesIO(), 0
    with rc_context({"font.size": 9}), PdfPages(stream, metadata={"CreationDate": None}) as document:
        for section in sections:
            columns, rows = _grid(section)
            for start in range(0, len(section.panels), columns * rows):
                number += 1
                page = _page(section, number)
                width, height = _box(columns, rows)
                for index, panel in enumerate(section.panels[start : start + columns * rows]):
                    row, column = divmod(index, columns)
                    _place(page, panel, LEFT + column * (width + GUTTER), TOP + row * (height + GUTTER), width, height)
                document.savefig(page, dpi=200)
    return stream.getvalue()


def _box(columns: int, rows: int) -> tuple[float, float]:
    return (WIDTH - 2 * LEFT + GUTTER) / columns - GUTTER, (HEIGHT - TOP - BOTTOM + GUTTER) / rows - GUTTER


def _grid(section: Section) -> tuple[int, int]:
    """A trial picture tells how many cells must fit."""
    trial = Figure().add_subplot()
    section.panels[0].draw(trial)
    across, down = trial.viewLim.width, abs(trial.viewLim.height)
    for columns, rows in GRIDS:
        width, height = _box(columns, rows)
        caption = max(_caption_height(panel, width) for panel in section.panels)
        cell = min(width / across, (height - caption) / down)
        if columns <= section.layout.most_columns and cell >= section.layout.least_cell:
            return columns, rows
    return GRIDS[-1]


def _page(section: Section, number: int) -> Figure:
    page = Figure(figsize=(WIDTH, HEIGHT))
    _write(page, section.heading, LEFT, 0.6, fontsize=18, fontweight="bold")
    _write(page, fill(section.preface, 110), LEFT, 0.95, fontsize=8.5, color=GREY)
    _write(page, str(number), WIDTH / 2, HEIGHT - 0.65, color=GREY, ha="center")
    return page


def _place(page: Figure, panel: Panel, left: float, top: float, width: float, height: float) -> None:
    _write(page, panel.title, left, top, fontsize=10, fontweight="bold", url=panel.address)
    _write(page, _wrapped(panel.words, width), left, top + TITLE, fontsize=SMALL_PRINT, color=GREY)
    room = max(height - _caption_height(panel, width), 1)
    box = left / WIDTH, 1 - (top + height) / HEIGHT, width / WIDTH, room / HEIGHT
    panel.draw(page.add_axes(box, label=figures.PANEL))


def _wrapped(words: str, width: float) -> str:
    return "\n".join(fill(line, int(width * LETTERS_AN_INCH)) for line in words.splitlines())


def _caption_height(panel: Panel, width: float) -> float:
    return TITLE + LINE * len(_wrapped(panel.words, width).splitlines())


def _write(page: Figure, text: str, left: float, top: float, **style: object) -> None:
    if text:
        lines = "\n".join(map(figures.literal, text.splitlines()))
        page.text(left / WIDTH, 1 - top / HEIGHT, lines, dict(style), va="top")
