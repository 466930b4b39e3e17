"""Temporary files that a library or another program writes, and that we read back.

Neither clingo nor PySAT reports a failed write, and the first half of a ground program looks like a whole one with
other answers. So nothing is read from such a file unless there is room for more than it holds.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solver.errors import TemporaryFileError


class ScratchFile:
    """On Linux the file has no name in any folder, so a run that is killed leaves nothing behind."""

    def __init__(self) -> None:
        with _explaining():
            if sys.platform == "linux":
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
                self.path, self.close = f"/proc/{os.getpid()}/fd/{self._file.fileno()}", self._file.close
            else:  # Windows would let no other program open a NamedTemporaryFile.
                folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
                self.path, self.close = str(Path(folder.name, "scratch")), folder.cleanup

    def write(self, data: bytes) -> None:
        with _explaining():
            Path(self.path).write_bytes(data)

    def read(self, ending: bytes = b"") -> bytes:
        """Return all that was written, unless it may have been cut short. A whole file ends with `ending`."""
        with _explaining(), Path(self.path).open("r+b", buffering=0) as file:
            data = file.read()
            file.write(b"\n")  # A write that ran out of room took all that there was, so then this one fails too.
            file.truncate(len(data))
            if not data.endswith(ending):
                raise OSError(0, "it was cut short")
        return data


def require_room(size: int) -> None:
    """Make sure that a temporary file can be larger than `size`, since one of that size may have been cut short."""
    with _explaining(), tempfile.TemporaryFile() as file:
        file.seek(size)
        file.write(b"\n")


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        folder = f" in {tempfile.tempdir}" if tempfile.tempdir else ""
        cure = "Make room there, set TMPDIR to another folder, or raise `ulimit -f`"
        raise TemporaryFileError(f"cannot write a temporary file{folder}: {error.strerror}. {cure}") from None
