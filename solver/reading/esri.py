"""ESRI ASCII grids: a header of keys and values, then the cells, wrapped in any way."""

import re

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.table import parse_rows

KEY = re.compile(r"\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata_value)\s+(\S+)$", re.IGNORECASE)
DEFAULT_NODATA = "-9999"
STAND_IN = "1e308"  # for a NODATA of nan, which the table reader would call missing


def is_esri(source: Source) -> bool:
    return any(KEY.match(line.text) and "ncols" in line.text.lower() for line in source.lines[:20])


def read_esri(source: Source) -> Array:
    """The heights, with NaN for NODATA."""
    lines = [line for line in source.lines if line.text]
    header = {
        match[1].lower(): (index, match[2]) for index, line in enumerate(lines[:20]) if (match := KEY.match(line.text))
    }
    last = max(index for index, _ in header.values())
    shape = []
    for key in "nrows", "ncols":
        index, value = header.get(key, (last, ""))
        if not re.fullmatch("[1-9][0-9]{0,17}", value):
            raise lines[index].error(f"the header needs {key} with a whole number above 0")
        shape.append(int(value))
    size_limits.require_cells(shape[0], shape[1])
    index, nodata = header.get("nodata_value", (last, DEFAULT_NODATA))
    body = [line._replace(text=line.text.replace(",", ".")) for line in lines[last + 1 :]]
    if nodata.lower() == "nan":
        body, nodata = ([line._replace(text=line.text.lower().replace("nan", STAND_IN)) for line in body], STAND_IN)
    counts = [len(line.text.split()) for line in body]
    if sum(counts) != shape[0] * shape[1]:
        raise InputError(
            f"the header promises {shape[0]} rows of {shape[1]} values, but {sum(counts)} values follow. "
            "Is the file cut short, or a value missing?",
            line=next(
                (line.number for line, count in zip(body, counts, strict=True) if count != shape[1]), lines[-1].number
            ),
            column=1,
        )
    heights = np.empty(sum(counts))
    starts = np.cumsum(counts) - counts
    for count in set(counts):  # lines of one length make a table
        alike = np.flatnonzero(np.equal(counts, count))
        heights[starts[alike, None] + np.arange(count)] = parse_rows([body[i] for i in alike], digits_are_cells=False)
    missing = parse_rows([lines[index]._replace(text=nodata)], digits_are_cells=False).item()
    # The lowest float32 is a common NODATA, and header and body may print it to different lengths.
    heights[abs(heights - missing) <= (1e-6 * abs(missing) if abs(missing) > 1e30 else 0)] = np.nan
    return heights.reshape(shape)
