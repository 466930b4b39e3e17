"""The puzzle files that some paths stand for."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from solver.core import progress
from solver.core.encoding import LOGIC_SUFFIXES
from solver.errors import InputError
from solver.settings import FileName

SUFFIXES = (
    ".txt", ".sdm", ".sdk", ".ss", ".non", ".az", ".csv", ".tsv", ".json", ".jsonl", ".asc", ".npy", ".npz",
    ".url", ".tif", ".tiff", ".xyz", ".pbm", ".pgm", ".bmp", ".hcp", ".col", ".edges", ".edgelist", ".mtx",
    *LOGIC_SUFFIXES,
)  # fmt: skip
# The files that `compare` and `grade` write begin like this. They often lie among the puzzles.
RESULTS = re.compile(rb'\W*(file\W+(config|verdict)\b|puzzle,config,|(instance|folder),puzzle,|comparisons":)')
# An instance in ASP may derive, forbid and show, but only an encoding guesses.
FACT = re.compile(rb"(?m)^[ \t]*([a-z]\w*(\([^%\n]*\))? *\.|#const)")
GUESS = re.compile(rb"\{|\) *\| *[a-z]|:~|[\w)] *:-[^.]*\bnot\b|#include *<|#program +(?!base)")
NO_CODE = re.compile(rb'%\*(?s:.*?)(\*%|\Z)|%.*|"(\\.|[^"\\])*"')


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
    if Path(file).suffix.lower() not in LOGIC_SUFFIXES or not os.access(file, os.R_OK):
        return False
    code = NO_CODE.sub(b"", _start(Path(file)))
    return bool(GUESS.search(code)) or not FACT.search(code)


def _holds_puzzle(file: Path) -> bool:
    if file.suffix.lower() not in SUFFIXES or file.name.startswith(".") or not file.is_file():
        return False
    if is_encoding(file):
        progress.tell(f"{file}: passed over, as it looks like an encoding; name it to have it read as an instance")
        return False
    return not RESULTS.match(_start(file))


def _start(file: Path) -> bytes:
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(20_000).removeprefix(BOM_UTF8)
    return b""  # Reading the file later will say what is wrong.
