"""A declarative solver for grid puzzles. `solver.solve(path)` is the place to start; docs/python.md has the rest."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solver.public import *  # noqa: F403
else:
    from solver.core.imports import load

    # The names load at their first use, so that the command line can prepare for numpy before it is imported.
    def __getattr__(name: str) -> Any:
        names = load("solver.public", "__all__")
        globals().update({each: load("solver.public", each) for each in names}, __all__=names)
        if name not in globals():
            raise AttributeError(f"module 'solver' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
