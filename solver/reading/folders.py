"""The puzzle files that some paths stand for."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from solver.core.encoding import LOGIC_SUFFIXES
from solver.errors import InputError
from solver.settings import FileName

SUFFIXES = (
    ".txt", ".az", ".csv", ".tsv", ".json", ".asc", ".npy", ".npz", ".url", ".tif", ".tiff",
    ".xyz", ".pbm", ".pgm", ".bmp", ".hcp", ".col", ".edges", ".edgelist", ".mtx", *LOGIC_SUFFIXES,
)  # fmt: skip
# How the files begin that `compare` and `grade` write. They often lie among the puzzles.
RESULTS = re.compile(rb'\W*(file\W+(config|verdict)\b|puzzle,config,|(instance|folder),puzzle,|comparisons":)')
# An instance in ASP has a fact, and neither chooses, forbids nor shows anything, as an encoding does.
FACT = re.compile(rb"(?m)^[ \t]*([a-z]\w*(\([^%\n]*\))? *\.|#const)")
ENCODING = re.compile(rb"(?m)^[ \t]*:[-~]|^[^%\n\"]*(\{|#(show|include|program))")


def puzzle_files(paths: Sequence[FileName] | FileName) -> list[str]:
    names = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        if not Path(path).is_dir():
            names.append(os.fspath(path))
        elif found := [str(file) for file in sorted(Path(path).rglob("*")) if _holds_puzzle(file)]:
            names += found
        else:
            raise InputError(f"this folder has no puzzle files ({' '.join(SUFFIXES)})", os.fspath(path))
    return list(dict.fromkeys(names))


def is_encoding(file: FileName) -> bool:
    return Path(file).suffix.lower() in LOGIC_SUFFIXES and bool(ENCODING.search(_start(Path(file))))


def _holds_puzzle(file: Path) -> bool:
    suffix = file.suffix.lower()
    if suffix not in SUFFIXES or file.name.startswith(".") or not file.is_file():
        return False
    if suffix in LOGIC_SUFFIXES and os.access(file, os.R_OK):
        return bool(FACT.search(_start(file))) and not is_encoding(file)
    return not RESULTS.match(_start(file))


def _start(file: Path) -> bytes:
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(20_000).removeprefix(BOM_UTF8)
    return b""  # reading it will say what is wrong
