"""Writing files without harm: never half of one, and never over an input."""

import os
from collections.abc import Iterable
from contextlib import suppress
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
    """Refuse a name before the work is done, and not after."""
    protect(output, inputs)
    if not Path(output).parent.is_dir():
        raise InputError("cannot write this file: its folder does not exist", os.fspath(output))


def write(name: FileName, content: str | bytes) -> None:
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    path = Path(name)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return
        path = path.resolve()
        draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}")
        try:
            with draft.open("xb") as file:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                file.write(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write this file: {error.strerror}", os.fspath(name)) from None
