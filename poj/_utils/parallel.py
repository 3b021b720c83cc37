"""Spread a job's batches over the machine's cores, and give the results in order."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from poj.errors import PojError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_WAITING_PER_WORKER = 2  # Enough that none idles, and few enough that memory stays flat.


def in_processes(
    job: Callable[[Batch], Iterable[Result]], batches: Iterable[Batch], workers: int
) -> Iterator[list[Result]]:
    """Yield what the job gives for each batch. Job, batches and results must be picklable."""
    # A fork would copy the locks of the progress bar's thread, and only some systems have it.
    context = multiprocessing.get_context("spawn")
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a worker would import from the current folder first.
    pool = ProcessPoolExecutor(workers, context, _start_worker)
    waiting: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_run, job, batch))
            if len(waiting) > _WAITING_PER_WORKER * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise PojError("A worker ended, perhaps out of memory. Try --workers 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _run(job: Callable[[Batch], Iterable[Result]], batch: Batch) -> list[Result]:
    return list(job(batch))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
