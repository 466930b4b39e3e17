"""Reruns the figures of docs/benchmarks.md: whole process against whole process, every answer checked.

Usage: python benchmarks/run.py [SUITE...]

Inputs and rows go to benchmarks/out/. An interrupted run resumes; delete the CSV files to measure afresh.
"""

import subprocess
import sys
from importlib import import_module

from harness import HERE, OUT

MODULES = [import_module(f"suites.{path.stem}") for path in sorted((HERE / "suites").glob("*.py"))]
SUITES = {suite.__name__: suite for module in MODULES for suite in module.SUITES}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"no suite is called {unknown.pop()}; choose from {', '.join(SUITES)}")
    OUT.mkdir(exist_ok=True)
    if len(sys.argv) == 2:
        SUITES[sys.argv[1]]()
    else:  # each in a fresh process, because a child's peak memory is never below its parent's size
        for name in sys.argv[1:] or SUITES:
            subprocess.run([sys.executable, __file__, name], check=True)
