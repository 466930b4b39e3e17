"""Imports that wait until they are needed. Start-up is most of a small puzzle's time.

    with deferred_imports():
        from scipy import ndimage

To mypy and an editor that is an ordinary import. At run time `ndimage` is a stand-in, which imports the real thing
when it is called or asked for an attribute. So it serves for functions and modules, but not in `except`,
`isinstance`, a base class or a type alias.
"""

import builtins
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace
from typing import Any

importing = threading.RLock()
_replacing = threading.RLock()


def _unlock_in_child() -> None:
    global importing
    importing = threading.RLock()


if hasattr(os, "register_at_fork"):  # a child that is forked in the middle of an import would hang on it
    os.register_at_fork(
        before=lambda: importing.acquire(), after_in_parent=lambda: importing.release(), after_in_child=_unlock_in_child
    )

loaded: dict[tuple[str, str], Any] = {}
_seconds_importing = 0.0


class _StandIn:
    def __init__(self, module: str, name: str) -> None:
        self._origin = module, name

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return load(*self._origin)(*arguments, **keywords)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):  # pickle, typing and others probe for such names
            raise AttributeError(attribute)
        return getattr(load(*self._origin), attribute)


@contextmanager
def deferred_imports() -> Iterator[None]:
    caller = sys._getframe(2).f_globals

    def stand_ins(module: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if scope is not caller:  # another thread's import
            return real_import(module, scope, local, fromlist, level)
        return SimpleNamespace(**{name: _StandIn(module, name) for name in fromlist})

    with _replacing:
        real_import = builtins.__import__
        builtins.__import__ = stand_ins  # type: ignore[assignment]
        try:
            yield
        finally:
            builtins.__import__ = real_import


def load(module: str, name: str) -> Any:
    global _seconds_importing
    if (module, name) not in loaded:
        with importing:
            started = clock()
            found = getattr(__import__(module, fromlist=[name]), name)
            if isinstance(found, _StandIn):  # a package has deferred a module of its own
                found = import_module(f"{module}.{name}")
            loaded[module, name] = found
            _seconds_importing += clock() - started
    return loaded[module, name]


def clock() -> float:
    """Seconds that stand still during deferred imports, to time an engine by."""
    return time.perf_counter() - _seconds_importing
