import multiprocessing
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Hundreds of tests start the program, which would otherwise compile its source anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# pytest's own threads would make every worker a new Python, which takes far longer than a fork.
if sys.platform == "linux":
    multiprocessing.set_start_method("fork")

# The tests already use every core, so numpy's own threads would only cost each process time at its start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


# These modules test what is answered, and not where the work runs. The others keep their workers.
IN_THIS_PROCESS = """addresses advice alcazar artwork clingo_modes debugging doors drawing encodings forms frontier
    generating graph_readers graphs hard_boards hints levels mismatches page paper ponds programs rasters readers
    released_0_3 roof rule_files rule_puzzles rule_readers setting several techniques terrain_files"""


@pytest.fixture(autouse=True)
def without_forks(request, monkeypatch):
    """A fork of this large process takes longer than most small puzzles. A call with a limit still gets one."""
    if request.module.__name__.removeprefix("test_") in IN_THIS_PROCESS.split():
        monkeypatch.setattr("solver.api.is_in_worker", lambda: True)
