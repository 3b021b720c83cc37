"""The one count of cores, for threads and worker processes alike."""

import os
import sys

# `ProcessPoolExecutor` refuses more on Windows.
MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize


def usable_cores() -> int:
    """Count the cores that this process may run on, which a container or `taskset` can limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)
