"""Every line of JSON is built here."""

import json
import sys
from typing import Any

from solver.core.puzzle import Instance
from solver.errors import SolveError, Stopped
from solver.settings import Options


def record(
    file: str, puzzle: str | None, engine: str | None, encoding: str | None, status: str, seconds: float, **notes: Any
) -> dict[str, Any]:
    """The fields that every line has, and those of the notes that are filled in."""
    fields = {"file": file, "puzzle": puzzle, "engine": engine, "encoding": encoding, "status": status}
    return fields | {"seconds": round(seconds, 6)} | {name: note for name, note in notes.items() if note}


def of_instance(
    instance: Instance, engine: str | None, encoding: str | None, status: str, seconds: float, **notes: Any
) -> dict[str, Any]:
    return record(instance.file, instance.kind, engine, encoding, status, seconds, reading=instance.reading, **notes)


def of_failure(file: str, options: Options, error: SolveError) -> dict[str, Any]:
    stopped = isinstance(error, Stopped)
    timed_out = isinstance(error, Stopped) and error.cause == "timeout"
    seconds = (options.time_limit or 0) if timed_out else 0
    encoding = options.encoding and str(options.encoding)
    status = "unknown" if stopped else "error"
    return record(file, options.puzzle, options.engine, encoding or None, status, seconds, message=str(error))


def line(fields: Any) -> str:
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # A count may be longer than Python cares to print.
    try:
        return json.dumps(fields, default=str) + "\n"
    finally:
        sys.set_int_max_str_digits(digits)
