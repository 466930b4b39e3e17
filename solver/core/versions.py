"""The versions that a result rests on."""

import platform
from functools import cache
from importlib.metadata import version

DISTRIBUTION = "solve-grid-puzzles"


@cache
def versions() -> str:
    libraries = (f"{name} {version(name)}" for name in ("clingo", "python-sat", "numpy", "scipy"))
    return "; ".join((f"solve {version(DISTRIBUTION)}", *libraries, f"python {platform.python_version()}"))
