"""Finds encodings. Bundled or the user's own, one is a file: `.lp` for clingo, `.py` for PySAT."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.reading.load import read_text
from solver.settings import EncodingChoice, FileName, Options, Script

ENGINE_BY_SUFFIX = {".lp": "clingo", ".py": "pysat"}
COMMENT_OR_INCLUDE = re.compile(r'%\*[\s\S]*?\*%|%.*|#include\s*"([^"]+)"\s*\.')


class Encoding(NamedTuple):
    name: str
    engine: str
    script: Script
    bundled: bool = False
    function: Callable[[Any], object] | None = None

    @property
    def summary(self) -> str:
        return self.script.text.partition("\n")[0].strip('%" ')


@cache
def bundled(puzzle: str) -> dict[str, Encoding]:
    package = Path(__file__).parent.parent
    # A wheel carries the folder inside the package; a checkout has it beside the package.
    root = package / "encodings" if (package / "encodings").is_dir() else package.parent / "encodings"
    return {
        path.stem: Encoding(path.stem, engine, Script(path.name, path.read_text("utf-8")), bundled=True)
        for suffix, engine in ENGINE_BY_SUFFIX.items()
        for path in sorted((root / puzzle).glob(f"*{suffix}"))
    }


def find(puzzle: str, choice: EncodingChoice) -> Encoding:
    if callable(choice):
        name = getattr(choice, "__name__", "function")
        return Encoding(name, "pysat", Script(name, ""), function=choice)
    name = choice.name if isinstance(choice, Script) else os.fspath(choice)
    if engine := ENGINE_BY_SUFFIX.get(Path(name).suffix.lower()):
        return Encoding(name, engine, script_of(choice))
    if name not in bundled(puzzle):
        choices = ", ".join(bundled(puzzle))
        raise InputError(f"{puzzle} has no encoding called {name!r}; choose from {choices}, or give a .lp or .py file")
    return bundled(puzzle)[name]


def is_constraints(name: str) -> bool:
    return name.lower().endswith(".lp")


def own_scripts(options: Options) -> list[Script]:
    """Every file of the user's that some options rest on."""
    choice = options.encoding
    named = isinstance(choice, str | os.PathLike) and Path(choice).suffix.lower() in ENGINE_BY_SUFFIX
    own = [choice] if not callable(choice) and choice and (named or isinstance(choice, Script)) else []
    return flattened(map(script_of, [*own, *options.constraints]))


def script_of(file: FileName | Script, including: frozenset[Path] = frozenset()) -> Script:
    """A file with those that it includes. Its `#include` directives are taken out."""
    if isinstance(file, Script):
        return file
    text, includes, including = read_text(os.fspath(file)), [], including | {Path(file).resolve()}

    def take(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        beside = Path(file).parent / found[1]
        path = beside if beside.exists() else Path(found[1])
        if path.resolve() not in including:
            includes.append(script_of(path, including))
        return "\n" * found[0].count("\n")

    text = text if Path(file).suffix.lower() == ".py" else COMMENT_OR_INCLUDE.sub(take, text)
    return Script(os.fspath(file), text, tuple(includes))


def flattened(scripts: Iterable[Script]) -> list[Script]:
    """Some files and all that they include, each once."""
    found: dict[str, Script] = {}
    for script in scripts:
        for each in script, *flattened(script.includes):
            found.setdefault(each.text, each)
    return list(found.values())
