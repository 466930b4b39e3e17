"""Writing files without harm: never half of one, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.errors import InputError
from solver.settings import FileName


def protect(output: FileName, inputs: Iterable[object]) -> None:
    for name in inputs:
        with suppress(OSError, ValueError):
            if isinstance(name, str | os.PathLike) and Path(output).is_file():
                status = os.fstat(0) if name == "-" else Path(name).stat()
                if os.path.samestat(status, Path(output).stat()):
                    break
    else:
        return
    raise InputError("this is an input too, and will not be overwritten; choose another name", os.fspath(output))


def require_writable(output: FileName, inputs: Iterable[object]) -> None:
    """Refuse a name before the work is done, and not after. Only trying tells for sure."""
    protect(output, inputs)
    path = Path(output)
    with explaining(output):
        if path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        if not path.resolve().parent.is_dir():
            raise FileNotFoundError(0, "its folder does not exist")
        if path.is_file() or not path.exists():
            with _draft(path.resolve()):
                pass


def write(name: FileName, content: str | bytes) -> None:
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    path = Path(name)
    with explaining(name):
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return
        with _draft(path.resolve()) as draft:
            draft.write_bytes(data)
            draft.replace(path.resolve())


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """An empty file that may take the place of another. Replacing would pass over that one's protection."""
    mode = path.stat().st_mode if path.exists() else None
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(0, "it is write-protected")
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}")
    draft.touch(exist_ok=False)
    try:
        if mode is not None:
            draft.chmod(mode)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def explaining(name: FileName) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write this file: {error.strerror}", os.fspath(name)) from None
