"""The forms in which people and programs write a grid of numbers. Each takes an array and gives its text."""

import io
import json

import numpy as np
import pandas as pd


def rows(grid, separator=" ", before="", after=""):
    return "".join(before + separator.join(map(str, row)) + after + "\n" for row in grid.tolist())


def saved(grid, **options):
    stream = io.StringIO()
    np.savetxt(stream, grid, **options)
    return stream.getvalue()


def named(grid, stem="c"):
    return pd.DataFrame(grid, columns=[f"{stem}{column + 1}" for column in range(grid.shape[1])])


def r_printout(grid):
    header = "      " + "".join(f"[,{column + 1}]".rjust(9) for column in range(grid.shape[1]))
    lines = [f"[{number},]".rjust(6) + "".join(f"{v:>9}" for v in row) for number, row in enumerate(grid.tolist(), 1)]
    return "\n".join([header, *lines]) + "\n"


def r_csv(grid):
    header = '""' + "".join(f',"V{column + 1}"' for column in range(grid.shape[1]))
    return "\n".join([header, *(f'"{number}",{row}' for number, row in enumerate(rows(grid, ",").split(), 1))]) + "\n"


def points(grid, separator=" "):
    cells = np.ndenumerate(grid)
    return "".join(f"{500_000 + 2.5 * x}{separator}{4_000_000 - 2.5 * y}{separator}{z}\n" for (y, x), z in cells)


def esri(grid):
    return "ncols {1}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 5\nNODATA_value -99999\n".format(*grid.shape)


def grass(grid):
    return "north: 40\nsouth: 0\neast: 50\nwest: 0\nrows: {}\ncols: {}\n".format(*grid.shape)


FORMS = {
    "spaces": rows,
    "commas": lambda grid: rows(grid, ","),
    "commas and spaces": lambda grid: rows(grid, ", ", after=","),
    "tabs": lambda grid: rows(grid, "\t"),
    "decimal commas": lambda grid: rows(grid, ";", after=";").replace(".", ","),
    "spreadsheet margins": lambda grid: ",,,\n" + rows(grid, ",", before=",,", after=",") + ",,,\n",
    "quotes": lambda grid: rows(grid, '","', '"', '"'),
    "savetxt": lambda grid: saved(grid, header="heights"),
    "aligned": lambda grid: saved(grid, fmt="%12.4f"),
    "json": lambda grid: json.dumps(grid.tolist()),
    "indented json": lambda grid: json.dumps({"name": "pond", "heights": grid.tolist()}, indent=1),
    "quoted list": lambda grid: f"grid = {grid.astype(str).tolist()}",
    "printed rows": lambda grid: rows(grid, ", ", "[", "]"),
    "numpy": lambda grid: np.array_repr(grid, max_line_width=60),
    "c": lambda grid: "int a[{}][{}] = {{\n".format(*grid.shape) + rows(grid, ", ", "  {", "}, // row") + "};\n",
    "flat c": lambda grid: "double a[{}][{}] = {{".format(*grid.shape) + rows(grid.reshape(1, -1), ", ") + "};\n",
    "matlab": lambda grid: "% heights\nA = [" + rows(grid) + "];\n",
    "matlab semicolons": lambda grid: "A = [" + "; ".join(rows(grid, ", ").splitlines()) + "];\n",
    "pandas": lambda grid: pd.DataFrame(grid).to_csv(),
    "pandas tabs": lambda grid: pd.DataFrame(grid).to_csv(sep="\t"),
    "pandas header": lambda grid: pd.DataFrame(grid).to_csv(index=False),
    "pandas index": lambda grid: pd.DataFrame(grid).to_csv(header=False),
    "pandas printout": lambda grid: pd.DataFrame(grid).to_string(),
    "names": lambda grid: named(grid).to_csv(index=False),
    "names and index": lambda grid: named(grid).to_csv(),
    "named index": lambda grid: named(grid).to_csv(index_label="row"),
    "named rows": lambda grid: named(grid).rename(index="r{}".format).to_csv(),
    "named printout": lambda grid: named(grid).to_string(),
    "r": r_printout,
    "r csv": r_csv,
    "size line": lambda grid: "{} {}\n".format(*grid.shape) + rows(grid),
    "width first": lambda grid: "{1} x {0}\n".format(*grid.shape) + rows(grid),
    "size lines": lambda grid: "{}\n{}\n".format(*grid.shape) + rows(grid),
    "points": lambda grid: "x y z\n" + points(grid),
    "bare points": lambda grid: points(grid, ","),
    "esri": lambda grid: esri(grid) + rows(grid),
    "wrapped esri": lambda grid: esri(grid) + rows(grid.reshape(-1, 1)).replace(".", ","),
    "grass": lambda grid: grass(grid) + rows(grid),
}
DIGIT_FORMS = {
    "digits": lambda grid: rows(grid, ""),
    "digit strings": lambda grid: json.dumps(rows(grid, "").split()),
    "size line and digits": lambda grid: "{} {}\n".format(*grid.shape) + rows(grid, ""),
    "size lines and digits": lambda grid: "{}\n{}\n".format(*grid.shape) + rows(grid, ""),
    "pgm": lambda grid: "P2\n# by hand\n{1} {0}\n9\n".format(*grid.shape) + rows(grid),
}
