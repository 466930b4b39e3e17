"""Which planned runs a saved table has already made."""

import json
from collections.abc import Sequence
from pathlib import Path

from solver.compare.config import fingerprint_of
from solver.compare.rows import Row
from solver.compare.runs import Run

# A row's hash covers the bundled encoding too. These texts tell a new release from a change in the user's own files.
FIRST_RELEASE, ITS_ENCODINGS = "solve 0.1.0;", Path(__file__).with_name("encodings-0.1.0.json")


def resume(runs: Sequence[Run], history: Sequence[Row]) -> tuple[list[Row], list[Run]]:
    """The saved rows that still count, and the runs that are left to make."""
    saved = {row.key: row for row in history}
    earlier = {key: row for key, row in saved.items() if row.versions.startswith(FIRST_RELEASE)}
    texts = json.loads(ITS_ENCODINGS.read_text("utf-8")).values() if earlier else []
    settled, todo = [], []
    for run in runs:
        candidates = [saved.get(run.row.key)]
        if earlier:
            hashes = [fingerprint_of(bundled, run.config.scripts) for bundled in ([], *([text] for text in texts))]
            candidates += [earlier.get(run.row._replace(encoding_hash=old).key) for old in hashes]
        if row := next((row for row in candidates if row and row.settles(run.row)), None):
            settled.append(row)
        else:
            todo.append(run)
    # A report shows one hash for each file and configuration, so earlier rows take that of the new ones beside them.
    renewed = {(run.row.file, run.row.config): run.row.encoding_hash for run in todo}
    rows = [row._replace(encoding_hash=renewed.get((row.file, row.config), row.encoding_hash)) for row in settled]
    return rows, todo
