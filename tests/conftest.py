import os

import pytest
from hypothesis import HealthCheck, settings

from solver.solving import worker

# Hundreds of tests start the program, which would otherwise compile its source anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_workers():
    """A shared worker would miss what the next test patches, and keep what this one did."""
    yield
    for idle in worker._idle.pop(os.getpid(), []):
        idle.kill()
