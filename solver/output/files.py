"""Writing files without harm: never half of one, and never over an input."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from solver.errors import InputError
from solver.settings import FileName


def protect(output: FileName, inputs: Iterable[object]) -> None:
    """Refuses an output file that is one of the inputs, under whatever name."""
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
    """Refuses a file that cannot be written, before any work is done for it. It tries, since only that is sure."""
    protect(output, inputs)
    path = Path(output)
    with explaining(output):
        if path.is_dir() or os.fspath(output).endswith(("/", os.sep)):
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
    """An empty file beside `path`, to be renamed to it. A rename ignores write protection, so that is tested here."""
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
    """Turns a failure to write into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write this file: {error.strerror}", os.fspath(name)) from None


def require_new(path: FileName) -> None:
    if Path(path).is_file():
        message = "this file exists, and new puzzles replace no file; remove it or choose another name"
        raise InputError(message, os.fspath(path))


def is_folder(path: FileName) -> bool:
    """Whether a name stands for a folder, which need not exist yet."""
    return os.fspath(path).endswith(("/", os.sep)) or Path(path).is_dir()


class NumberedFiles:
    """New files in a folder, such as masyu-007.txt. Their numbers go on from the highest that is there."""

    def __init__(self, folder: FileName) -> None:
        """Makes the folder if it is missing, and refuses one that takes no new file."""
        self.folder = Path(folder)
        self.written: list[Path] = []
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._earlier = [path.name for path in self.folder.iterdir()]
            with _draft(self.folder / os.urandom(4).hex()):
                pass
        except OSError as error:
            raise InputError(f"cannot write to this folder: {error.strerror}", os.fspath(folder)) from None

    def add(self, stem: str, suffix: str, content: str | bytes) -> None:
        names = [self.written[-1].name] if self.written else self._earlier
        numbered = (re.match(rf"{re.escape(stem)}-([0-9]{{1,9}})\.", name, re.IGNORECASE) for name in names)
        first = 1 + max((int(found[1]) for found in numbered if found), default=0)
        paths = (self.folder / f"{stem}-{number:03}.{suffix}" for number in count(first))
        path = next(path for path in paths if not os.path.lexists(path))  # another run may be filling the folder too
        write(path, content)
        self.written.append(path)
