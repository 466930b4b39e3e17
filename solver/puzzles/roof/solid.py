"""The roof as a closed solid in an OBJ file, such as a slicer takes: each edge belongs to exactly two faces."""

from collections.abc import Iterator

from solver.core.arrays import Ints
from solver.puzzles.roof.footprint import Footprint
from solver.puzzles.roof.mesh import Point, faces
from solver.puzzles.roof.surface import heights

Vertex = tuple[float, float, float]  # row, column and height, in half cells


def obj(footprint: Footprint, depth: Ints) -> str:
    """In the unit of the cell size. y is up, x runs along the rows and z down the columns."""
    roof = list(_seamless_faces(heights(depth, 2)))
    # The floor is the roof pressed flat, so the two meet in the same edges.
    floor = [[(row, column, 0.0) for row, column, _ in reversed(face)] for face in roof]
    number: dict[Vertex, int] = {}
    lines = [
        "f " + " ".join(str(number.setdefault(vertex, len(number) + 1)) for vertex in face) for face in roof + floor
    ]
    run, rise = footprint.cell_size / 2, footprint.cell_size * footprint.slope / 2
    vertices = [f"v {column * run:.12g} {height * rise:.12g} {row * run:.12g}" for row, column, height in number]
    return "".join(f"{line}\n" for line in vertices + lines)


def _seamless_faces(height: Ints) -> Iterator[list[Vertex]]:
    """A face with another's corner on one of its sides is cut into triangles round its centre."""
    polygons = [corners for _, corners in faces(height)]
    all_corners = {point for corners in polygons for point in corners}
    for corners in polygons:
        outline: list[Vertex] = [(*point, height.item(point)) for point in _round(corners) if point in all_corners]
        if len(outline) == len(corners):
            yield outline
            continue
        row, column, level = (sum(values) / len(outline) for values in zip(*outline, strict=True))
        for vertex, following in zip(outline, outline[1:] + outline[:1], strict=True):
            yield [vertex, following, (row, column, level)]


def _round(corners: list[Point]) -> Iterator[Point]:
    """Every point of the lattice on a face's sides, which are straight or diagonal."""
    for (row, column), (next_row, next_column) in zip(corners, corners[1:] + corners[:1], strict=True):
        length = max(abs(next_row - row), abs(next_column - column))
        down, right = (next_row - row) // length, (next_column - column) // length
        for step in range(length):
            yield row + step * down, column + step * right
