"""Where output goes: answers to standard output or a file, and all else to standard error."""

import os
import re
import sys
from pathlib import Path

from solver.core.puzzle import Style
from solver.core.words import printable
from solver.errors import InputError
from solver.output import files

SECONDS_BEFORE_PROGRESS = 1.5  # A run that is quicker than this shows no progress line.
COLOUR = re.compile(r"(\033\[[\d;]*m)")


class Console:
    def __init__(self, output: str | None = None, ascii: bool = False) -> None:
        self.output = None if output == "-" else output
        self._parts: list[bytes] = []
        self._status = ""
        colour = (
            not self.output
            and sys.stdout.isatty()
            and not os.environ.get("NO_COLOR")
            and os.environ.get("TERM") != "dumb"
        )
        has_boxes = self.output or len("║▒┌●×".encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding)) == 5
        self.style = Style(colour, ascii or not has_boxes or str(output).lower().endswith(".az"))

    def answer(self, content: str | bytes) -> None:
        self.clear()
        if self.output:
            self._parts.append(content.encode(errors="replace") if isinstance(content, str) else content)
            return
        if isinstance(content, bytes) and content and sys.stdout.isatty():
            raise InputError("this format is not text; write it to a file with -o")
        _print(content.encode(sys.stdout.encoding, "replace") if isinstance(content, str) else content)

    def tell(self, message: str) -> None:
        self.clear()
        pieces = COLOUR.split(message.rstrip("\n")) if self.style.colour else [message.rstrip("\n")]
        shown = "".join(piece if index % 2 else printable(piece) for index, piece in enumerate(pieces))
        print(shown, file=sys.stderr, flush=True)

    def progress(self, seconds: float, activity: str) -> None:
        if seconds >= SECONDS_BEFORE_PROGRESS and sys.stderr.isatty():
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            if (status := f"{seconds:.0f} s  {printable(activity)}"[: columns - 1]) != self._status:
                self._status = status
                print(f"\r{status}\033[K", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._status:
            self._status = ""
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def finish(self, failed: bool) -> None:
        """Write the output file, now that all of it is known. The output of a failed run never replaces a file."""
        if not self.output or not (content := b"".join(self._parts)):
            return
        if failed and Path(self.output).is_file():
            self.tell(f"{self.output} is left as it was, since the run failed")
            _rescue(content)
            return
        try:
            files.write(self.output, content)
        except InputError:
            _rescue(content)
            raise


def _rescue(content: bytes) -> None:
    """Print output that cannot go to its file, unless that would garble a terminal."""
    if b"\0" not in content or not sys.stdout.isatty():
        _print(content)


def _print(data: bytes) -> None:
    left = memoryview(data)
    while left:  # A pipe may take only a part of it.
        left = left[os.write(sys.stdout.fileno(), left) :]
