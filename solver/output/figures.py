"""SVG, PNG and PDF, by way of matplotlib. Its settings belong to the whole process, so nothing here alters them."""

import io
import re
import zlib
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.core.arrays import Array
from solver.errors import InputError
from solver.settings import Options

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = "svg", "png", "pdf"
PANEL = "panel"  # the label of axes that have their place on a page already
PIXELS = 2000  # along the longer side of a large picture
RANDOM_NAME = re.compile(r'( id="|href="#|url\(#)(\w*[0-9a-f]{10})(?=[")])')


class Layout(NamedTuple):
    """What can be asked of a booklet."""

    title: str | None = None
    paper: str | None = None
    per_page: int | None = None
    answers: bool | None = None
    example: bool | None = None

    @classmethod
    def of(cls, options: Options) -> "Layout":
        return cls(*(getattr(options, name) for name in cls._fields))

    @property
    def given(self) -> list[str]:
        """The options that were given, as they are written on the command line."""
        return [f"--{name.replace('_', '-')}" for name, value in self._asdict().items() if value is not None]

    def refuse(self, format: str | None = None) -> None:
        """Refuses the options that a book in this format cannot follow. With no format, the output is no book."""
        taken = {"pdf": self.given, "html": ["--title"]}.get(format or "", [])
        if unused := [name for name in self.given if name not in taken]:
            raise InputError(f"{unused[0]} applies only to a booklet or a walkthrough, as with -o book.pdf")


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError('pictures need matplotlib; in the project folder, run: pip install ".[plot]"')


def picture(draw: Callable[["Axes"], None], format: str) -> str | bytes:
    """Equal pictures make equal files."""
    require_matplotlib()
    from matplotlib.figure import Figure

    stream, figure = io.BytesIO(), Figure(facecolor="white")
    draw(figure.add_subplot())
    metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    figure.savefig(stream, format=format, dpi=PIXELS / 10, bbox_inches="tight", facecolor="white", metadata=metadata)
    return _renamed(stream.getvalue().decode()) if format == "svg" else stream.getvalue()


def _renamed(svg: str) -> str:
    """matplotlib names the parts at random. These names follow from the picture, and so differ from another's."""
    stem = zlib.crc32(RANDOM_NAME.sub("", svg).encode())
    numbers: dict[str, int] = {}
    return RANDOM_NAME.sub(lambda found: f"{found[1]}s{stem:x}-{numbers.setdefault(found[2], len(numbers))}", svg)


def canvas(axes: "Axes", height: int, width: int, margin: float = 0.3) -> float:
    return window(axes, -margin, -margin, width + margin, height + margin)


def window(axes: "Axes", left: float, top: float, right: float, bottom: float) -> float:
    """Set up bare axes on which a cell is one unit and row 0 is on top. Returns a cell's size in points."""
    figure: Any = axes.get_figure(root=True)
    across, down = right - left, bottom - top
    if axes.get_label() == PANEL:
        inches = min(axes.bbox.width / across, axes.bbox.height / down) / float(figure.dpi)
        axes.set_aspect("equal")
    else:
        inches = min(0.45, 10 / max(across, down))
        figure.set_size_inches(max(inches * across, 0.05), max(inches * down, 0.05))
        axes.set_position((0, 0, 1, 1))
    axes.set(xlim=(left, right), ylim=(bottom, top), autoscale_on=False)
    axes.set_axis_off()
    return 72 * inches


def stride(shape: tuple[int, ...]) -> int:
    """Every how many cells to keep, so that a grid has no more cells than the picture has pixels."""
    return max(1, -(-max(shape) // PIXELS))


def show_image(axes: "Axes", image: Array, shape: tuple[int, ...], **colours: Any) -> None:
    """Lay an image over the whole of a grid, without smoothing."""
    axes.imshow(image, extent=(0, shape[1], shape[0], 0), interpolation="none", aspect="auto", **colours)


def literal(text: str) -> str:
    """The user's text, which matplotlib must not take for a formula."""
    return "".join(character for character in text if character.isprintable()).replace("$", r"\$")
