"""SVG and PNG, by way of matplotlib."""

import io
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from solver.core.arrays import Array
from solver.core.imports import deferred_imports
from solver.errors import InputError

with deferred_imports():
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = "svg", "png", "pdf"
PANEL = "panel"  # the label of axes that have their place on a page already
PIXELS = 2000  # along the longer side of a large picture


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError('pictures need matplotlib; in the project folder, run: pip install ".[plot]"')


def picture(draw: Callable[[Axes], None], format: str) -> str | bytes:
    require_matplotlib()
    stream = io.BytesIO()
    # The salt and the missing date make equal pictures equal files.
    with rc_context({"svg.hashsalt": "solve", "font.size": 9}):
        figure = Figure()
        draw(figure.add_subplot())
        metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
        figure.savefig(stream, format=format, dpi=PIXELS / 10, bbox_inches="tight", metadata=metadata)
    return stream.getvalue().decode() if format == "svg" else stream.getvalue()


def canvas(axes: Axes, height: int, width: int, margin: float = 0.3) -> float:
    """Set up bare axes on which a cell is one unit and row 0 is on top. Returns a cell's size in points."""
    figure: Any = axes.get_figure(root=True)
    across, down = width + 2 * margin, height + 2 * margin
    if axes.get_label() == PANEL:
        inches = min(axes.bbox.width / across, axes.bbox.height / down) / float(figure.dpi)
        axes.set_aspect("equal", anchor="NW")
    else:
        inches = min(0.45, 10 / max(across, down))
        figure.set_size_inches(max(inches * across, 0.05), max(inches * down, 0.05))
        axes.set_position((0, 0, 1, 1))
    axes.set(xlim=(-margin, width + margin), ylim=(height + margin, -margin), autoscale_on=False)
    axes.set_axis_off()
    return 72 * inches


def stride(shape: tuple[int, ...]) -> int:
    """Every how many cells to keep, so that a grid has no more cells than the picture has pixels."""
    return max(1, -(-max(shape) // PIXELS))


def show_image(axes: Axes, image: Array, shape: tuple[int, ...], **colours: Any) -> None:
    """Lay an image over the whole of a grid, without smoothing."""
    axes.imshow(image, extent=(0, shape[1], shape[0], 0), interpolation="none", aspect="auto", **colours)


def literal(text: str) -> str:
    """The user's text, which matplotlib must not take for a formula."""
    return "".join(character for character in text if character.isprintable()).replace("$", r"\$")
