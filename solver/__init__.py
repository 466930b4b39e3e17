"""A declarative solver for grid puzzles. `solver.solve(path)` is the place to start; docs/python.md has the rest."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solver.public import *  # noqa: F403
else:
    # The names load at their first use, so that the command line can prepare for numpy before it is imported.
    def __getattr__(name: str) -> Any:
        if name.islower() and find_spec(f"solver.{name}"):  # `from solver import rules` asks here first.
            return import_module(f"solver.{name}")
        public = import_module("solver.public")
        globals().update({each: getattr(public, each) for each in public.__all__}, __all__=public.__all__)
        if name not in globals():
            raise AttributeError(f"module 'solver' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
