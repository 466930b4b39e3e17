"""Finds encodings, bundled or the user's own."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from solver.core.encoding import BESIDE_RULES, LANGUAGES, LOGIC_SUFFIXES, Encoding, Script, flattened
from solver.core.puzzle import Puzzle
from solver.errors import InputError
from solver.reading.load import read_text
from solver.settings import EncodingChoice, FileName, Options


def bundled(puzzle: Puzzle[Any, Any]) -> dict[str, Path]:
    files = _files_in(puzzle.encodings_folder)
    return {name: path for name, path in files.items() if name not in (*puzzle.unfit_encodings, *BESIDE_RULES)}


@cache
def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for language in LANGUAGES for path in sorted(folder.glob(f"*{language}"))}


def find(puzzle: Puzzle[Any, Any], choice: EncodingChoice) -> Encoding:
    if callable(choice):
        name = getattr(choice, "__name__", "function")
        return Encoding(name, ".py", Script(name, ""), function=choice)
    name = choice.name if isinstance(choice, Script) else os.fspath(choice)
    for script in puzzle.scripts:  # The puzzle's own files are read already, and may not be on this machine.
        if name == script.name and not isinstance(choice, Script):
            return Encoding(name, ".lp", script)
    if language := language_of(name):
        return Encoding(name, language, script_of(choice))
    if name not in bundled(puzzle):
        choices = ", ".join([*bundled(puzzle), "or give a .lp or .py file"])
        raise InputError(f"{puzzle.name} has no encoding called {name!r}; choose from {choices}")
    return _bundled_encoding(bundled(puzzle)[name])


@cache
def _bundled_encoding(path: Path) -> Encoding:
    return Encoding(path.stem, path.suffix, script_of(path)._replace(name=path.name), bundled=True)


def language_of(name: object) -> str | None:
    lowered = os.fspath(name)[-9:].lower() if isinstance(name, str | os.PathLike) else ""
    return ".lp" if lowered.endswith(LOGIC_SUFFIXES) else ".py" if lowered.endswith(".py") else None


def script_of(file: FileName | Script) -> Script:
    if isinstance(file, Script):
        return file
    name = os.fspath(file)
    if language_of(name) == ".py":
        return Script(name, read_text(name))
    from solver.engines.scripts import read_program

    return read_program(name)


def own_scripts(options: Options) -> list[Script]:
    """Every file of the user's that some options rest on."""
    files: list[Any] = [file for file in (options.encoding,) if isinstance(file, Script) or language_of(file)]
    return flattened(map(script_of, [*files, *options.constraints]))
