"""How many cores and how much memory this process may use."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

CGROUPS = Path("/sys/fs/cgroup")


def cores() -> int:
    """A batch system or a container may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@cache
def memory() -> int:
    """The bytes that the machine has, or the fewest that a container or another control group allows."""
    from psutil import virtual_memory

    sizes, groups = [virtual_memory().total], [Path()]
    with suppress(OSError):
        groups += (Path(line.partition(":/")[2]) for line in Path("/proc/self/cgroup").read_text().splitlines())
    for folder in {folder for group in groups for folder in (group, *group.parents)}:
        for file in CGROUPS / folder / "memory.max", CGROUPS / "memory" / folder / "memory.limit_in_bytes":
            with suppress(OSError, ValueError):
                sizes.append(int(file.read_text()))
    return min(sizes)
