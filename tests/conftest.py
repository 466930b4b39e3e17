import multiprocessing
import os
import sys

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
