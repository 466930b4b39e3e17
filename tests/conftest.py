import ctypes
import gc
import multiprocessing
import os
import platform
import sys

import pytest
from hypothesis import HealthCheck, settings

# Hundreds of tests start the program, which would otherwise compile its source anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# pytest's own threads would make every worker a new Python, which takes far longer than a fork.
if sys.platform == "linux":
    multiprocessing.set_start_method("fork")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # The libraries that were loaded stay for good, so no collection needs to walk over them.


@pytest.fixture(autouse=True, scope="module")
def lean_process():
    """Thousands of workers are forked from this process, and each fork takes longer the more memory it holds."""
    yield
    gc.collect()
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
